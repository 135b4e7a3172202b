"""The map and the road as pictures."""

from markupsafe import Markup

from tableside.engine.view import View
from tableside.present.hazards import chart
from tableside.web.pages import part


def pictures(view: View) -> Markup:
    return part("pictures.html", "pictures", chart(view))
