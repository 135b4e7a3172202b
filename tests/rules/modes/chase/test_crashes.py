import pytest

from tests.rules.modes.chase.kit import chase, occupant, structure, vehicle

pytestmark = pytest.mark.rule("chase.crash")


def bare(name, **details):
    return vehicle(name, armour=0, structure=1000, **details)


def crash(game, other, **form):
    game.do("crash", "Car").pick(other).fill(**form)
    while game.question:
        game.skip()
    return game


def losses(game):
    return tuple(1000 - structure(game, name) for name in ("Car", "Van"))


def test_90_into_the_side_of_a_1200_kg_car_is_45_and_the_car_takes_the_rammers_factor():
    game = chase(bare("Car", speed=90, mass=200), bare("Van", mass=1200))
    assert losses(crash(game, "Van", impact="side")) == (45, 30)


def test_60_against_40_head_on_with_an_8_t_truck_is_100_to_both():
    game = chase(bare("Car", speed=60), bare("Van", speed=40, mass=8000))
    assert losses(crash(game, "Van", impact="head-on")) == (100, 100)


def test_being_rammed_goes_by_the_others_speed():
    game = chase(bare("Car", speed=0), bare("Van", speed=60, mass=8000))
    assert losses(crash(game, "Van", impact="rammed")) == (40, 30)


@pytest.mark.parametrize(
    ("kilos", "damage"),
    [(24, 5), (25, 10), (100, 10), (101, 20), (500, 20), (501, 30), (5000, 30), (5001, 40)],
)
@pytest.mark.rule("chase.mass")
def test_both_sides_of_each_mass_band(kilos, damage):
    game = crash(chase(bare("Car"), bare("Van")), "other", mass_b=kilos)
    assert losses(game) == (damage, 0)


def test_only_the_end_result_is_rounded_down():
    game = chase(bare("Car", speed=59), bare("Van"))
    assert losses(crash(game, "Van")) == (29, 29)


def test_a_wall_stands_still_and_has_factor_4():
    assert losses(crash(chase(bare("Car"), bare("Van")), "wall")) == (60, 0)
    assert losses(crash(chase(bare("Car"), bare("Van")), "wall", impact="side")) == (40, 0)


def test_a_pedestrian_s_damage_is_logged():
    game = crash(chase(), "pedestrian")
    assert game.logged("chase.crash") == [
        "Crash: Car rams a pedestrian, taking 10 = 60 / 6 x 1, and doing 30 = 60 / 6 x 3"
    ]
    assert structure(game, "Car") == 95


def test_someone_who_has_bailed_out_can_be_run_down():
    game = chase(second=vehicle("Van", occupant("Bo", armour=8))).do("bail", "Bo")
    assert crash(game, "Bo").wounds("Bo") == 30 - (30 - 8)


def test_the_rammer_is_hit_from_the_front_and_the_other_from_the_side():
    game = chase().do("crash", "Car").pick("Van").enter()
    assert (game.question.text, game.question.bonus) == ("Where is Car hit?", 0)
    game.dice(5, 10)
    assert (game.question.text, game.question.bonus) == ("Where is Van hit?", -1)


def test_neither_need_be_a_vehicle():
    game = chase().do("other-crash").fill(speed_a=30, mass_a=10, mass_b=6000)
    assert "taking 20 = 30 / 6 x 4, and doing 2 = 30 / 6 x 1/2" in game.logged("chase.crash")[0]
