from tableside.engine.ruleset import RuleSet
from tableside.engine.view import View
from tableside.rules.tabletop.melees import foes

RULES = RuleSet("second", "2nd edition", needs=("miniatures",))

PSYCHIC = "psychic"

# What a mark can forbid, besides the deeds of the base game.
PARRY, WIELD, CAST = "parry", "use weapons", "use psychic powers"
BREAK_OFF = "break off"
"""Forbidden to a model that is in close combat with a creature."""


def in_combat(view: View, model: str) -> bool:
    """With an enemy or with a creature."""
    return bool(foes(view, model) or view.barred(model, BREAK_OFF))
