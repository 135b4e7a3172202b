from tableside.engine.messages import Labelled, say, say_as
from tableside.engine.ruleset import RuleSet
from tableside.engine.view import View
from tableside.rules.tabletop.melees import foes

RULES = RuleSet("second", say("2nd edition"), needs=("miniatures",))


class SecondDeed(Labelled):
    """What a mark can forbid, besides the deeds of the base game."""

    PARRY = "parry", say_as("deed", "parry")
    WIELD = "use weapons", say_as("deed", "use weapons")
    CAST = "use psychic powers", say_as("deed", "use psychic powers")
    BREAK_OFF = "break off", say_as("deed", "break off")
    """Forbidden to a model that is in close combat with a creature."""


def in_combat(view: View, model: str) -> bool:
    """With an enemy or with a creature."""
    return bool(foes(view, model) or view.barred(model, SecondDeed.BREAK_OFF))
