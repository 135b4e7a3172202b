import pytest

from tableside.rules.core.stats import traits_of
from tests.kit import model
from tests.rules.modes.skirmish import skirmish

ARMOUR = {"power-armour", "autosenses", "respirator"}


@pytest.mark.rule("core.profile")
@pytest.mark.parametrize(
    ("given", "implied"),
    [
        ("marine", ARMOUR),
        ("space-wolf", {"marine", *ARMOUR}),
        ("scout", {"marine"}),
        ("space-wolf scout", {"marine"}),
        ("catachan", {"imperial-guard"}),
    ],
)
def test_traits_bring_others(given, implied):
    game = skirmish(model("Vex", traits=given))
    assert traits_of(game.view, game.id("Vex")) == {*given.split(), *implied}
