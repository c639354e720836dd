"""`timing --against` agrees with exact arithmetic, and routines are timed as they are played."""

import json

import icepool
import pytest
from arena import RULESETS, brawl, duel, play, tickfight
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d4, d6, d8, d10, d20

import des
from des.engine.utility.estimator import OutcomeEstimator

SWORD = {"name": "blade", "base": "longsword", "damage": "1d8+2", "attack_bonus": 5}
BEAST = {
    "weapons": [
        {"name": "claw", "kind": "natural", "damage": "1d4+1", "attack_bonus": 6},
        {"name": "bite", "kind": "natural", "damage": "2d6", "attack_bonus": 1},
    ],
    "routine": ["claw", "claw", "bite"],
}
BLAST = {"name": "blast", "damage": "4d6", "damage_type": "fire", "save": "half", "dc": 14}
NO_CRITICALS = {"rules.criticals": False}


def rows(member, target, **options):
    result = des.timing(duel(member, target), against="b", **options)
    return {one.option: one for one in result.damage}


def exactly(die):
    return pytest.approx(float(die.mean()))


def hits(bonus, ac):
    return d20.map(lambda roll: roll == 20 or (roll != 1 and roll + bonus >= ac))


@pytest.mark.parametrize("ruleset", ["action-times", "tccs", "combat-time", "phased", "count-up"])
def test_a_plain_blow(ruleset):
    sword = rows({"weapons": [SWORD]}, {"ac": 15}, ruleset=ruleset, set=NO_CRITICALS)["blade"]
    assert (sword.to_hit, sword.per_use) == (pytest.approx(0.55), pytest.approx(0.55 * 6.5))
    assert (sword.exact, sword.armor_class, sword.uses) == (True, 15, None)


@settings(max_examples=8, deadline=None)
@given(st.integers(-5, 25), st.integers(0, 35), st.integers(0, 12), st.integers(17, 20))
def test_criticals_and_damage_reduction(bonus, ac, dr, threat):
    weapon = SWORD | {"attack_bonus": bonus, "crit": f"{threat}-20/x2"}
    sword = rows({"weapons": [weapon]}, {"ac": ac, "dr": dr})["blade"]

    def blow(roll, confirmed):
        if roll == 1 or (roll != 20 and roll + bonus < ac):
            return 0
        return ((2 if roll >= threat and confirmed else 1) @ (d8 + 2) - dr).clip(0, None)

    assert sword.per_use == exactly(icepool.map(blow, d20, hits(bonus, ac)))
    assert sword.to_hit == exactly(hits(bonus, ac))


@pytest.mark.parametrize("ruleset", ["action-times", "tccs", "count-up", "phased"])
@pytest.mark.parametrize(
    ("defence", "felt"),
    [
        ({}, lambda harm: harm),
        ({"resist": {"fire": 10}}, lambda harm: max(0, harm - 10)),
        ({"resist": ["fire"]}, lambda harm: harm // 2),
        ({"immune": ["fire"]}, lambda harm: 0),
    ],
)
def test_a_save_and_resistance(ruleset, defence, felt):
    blast = rows({"spells": [BLAST]}, {"save": "+3"} | defence, ruleset=ruleset)["blast"]
    harm = icepool.map(lambda force, saved: force // 2 if saved else force, 4 @ d6, hits(3, 14))
    assert (blast.per_use, blast.to_hit, blast.uses) == (exactly(harm.map(felt)), None, 1)


def test_degrees_of_success():
    def blow(roll):
        if roll <= 3 or (roll + 5 < 18 and roll < 19):
            return 0
        return d8 + 2 + max(0, roll + 5 - 18) // 3 + 3 * (roll >= 19)

    rules = {"rules.attack_roll": "2d10", "rules.likely_gain": 0, "rules.ac_to_beat": 18}
    sword = rows({"weapons": [SWORD]}, {}, ruleset="splinter", set=rules)["blade"]
    assert sword.per_use == exactly((2 @ d10).map(blow))


def test_exploding_dice_are_marked_and_near():
    rules = NO_CRITICALS | {"rules.weapon_harm": "3d6!"}
    result = des.timing(duel({"weapons": [SWORD]}, {"ac": 15}), against="b", set=rules)
    [sword] = result.damage
    assert (sword.exact, sword.per_use) == (False, pytest.approx(0.55 * 3 * 4.2, rel=0.01))
    assert "~55.0%" in str(result)


@pytest.mark.parametrize("ruleset", ["action-times", "tccs", "phased", "count-up"])
def test_a_routine_is_the_sum_of_its_blows(ruleset):
    routine = rows(BEAST, {"ac": 14}, ruleset=ruleset, set=NO_CRITICALS)["claw, claw, bite"]
    assert routine.per_use == exactly(2 @ (hits(6, 14) * (d4 + 1)) + hits(1, 14) * (2 @ d6))
    assert (routine.to_hit, routine.exact) == (pytest.approx((0.65 + 0.65 + 0.4) / 3), True)


@pytest.mark.parametrize("ruleset", ["action-times", "combat-time", "phased", "count-up"])
def test_a_routine_is_timed_as_it_is_played(ruleset):
    beast = BEAST | {"orders": [{"do": "attack", "target": "b", "repeat": 3}]}
    result = des.timing(duel(beast), "a", "bite", ruleset=ruleset)
    [routine] = [one for one in result.actions if one.label == "claw, claw, bite"]
    ticks = play(duel(beast), ruleset=ruleset).ticks("attack")
    seconds = (ticks[6] - ticks[3]) * float(result.scenarios[0].plan.clock.tick)
    assert routine.per_minute == pytest.approx(3 * 60 / seconds)
    assert routine.instant + sum(phase.lands for phase in routine.phases) == 3


def test_later_attacks_are_each_at_their_own_bonus():
    weapon = SWORD | {"attack_bonus": "+11/+6"}
    found = rows({"weapons": [weapon]}, {"ac": 20}, ruleset="phased", set=NO_CRITICALS)
    assert "blade" not in found
    assert found["blade, blade"].per_use == pytest.approx((0.6 + 0.35) * 6.5)


def test_three_attacks_in_two_rounds():
    sword = rows({"weapons": [SWORD], "attacks": "3/2"}, {"ac": 15}, ruleset="phased")["blade"]
    assert sword.per_use == pytest.approx(1.5 * 0.55 * 6.5)
    assert sword.per_second == pytest.approx(sword.per_use / 6)


def test_the_rate_minds_cooldowns_and_mana():
    bolt = {"name": "bolt", "damage": 10, "casting_time": "2s", "uses": "unlimited"}
    spells = [bolt | {"mana_cost": 8}, bolt | {"name": "nova", "mana_cost": 0, "cooldown": 80}]
    found = rows({"level": 4, "spells": spells}, {}, ruleset="cast-bar")
    assert (found["bolt"].per_second, found["nova"].per_second) == pytest.approx((5, 1))
    assert (found["bolt"].sustained, found["nova"].sustained) == (pytest.approx(1), None)


def test_the_mean_wait_for_a_recharge_is_not_rounded():
    breath = BLAST | {"recharge": "3-6"}
    [cost] = des.timing(duel({"spells": [breath]}), "blast").actions[0].costs
    assert cost.cooldown == pytest.approx(6 / (4 / 6))


def test_a_shot_is_taken_from_the_starting_distance():
    bow = {"base": "shortbow", "range": 60, "attack_bonus": 5}
    shot = rows({"weapons": [bow]}, {"ac": 15}, set={"distance": 130})["shortbow"]
    assert (shot.feet, shot.to_hit) == (130, pytest.approx(0.35))


def test_the_chance_of_a_mark():
    spell = {"name": "bind", "save": "negates", "dc": 14, "condition": "held", "duration": 10}
    assert rows({"spells": [spell]}, {"save": "+3"})["bind"].gives == {"held": pytest.approx(0.5)}


@pytest.mark.parametrize("ruleset", [one for one in RULESETS if one != "count-up-opposed"])
def test_the_default_agent_has_the_same_figures(ruleset):
    result = des.timing(duel(BEAST | {"spells": [BLAST]}, {"ac": 14}), against="b", ruleset=ruleset)
    [scenario], shown = result.scenarios, [one.per_use for one in result.damage]
    estimator = OutcomeEstimator(scenario.plan, 50_000)
    estimator.set_up(0, [], 1, [], 1)
    options = scenario.built.order_compilers[0].options.with_gear
    assert len(options) >= 2
    for option in options:
        assert pytest.approx(sum(estimator.blows([blow]).harm for blow in option.blows)) in shown


def test_across_armor_classes():
    result = des.timing(duel({"weapons": [SWORD]}, {"ac": 15}), against="b", set=NO_CRITICALS)
    [curve] = result.across_armor_classes()
    assert [one.armor_class for one in curve] == list(range(5, 26))
    for one in curve:
        assert one.per_use == exactly(hits(5, one.armor_class) * (d8 + 2))


def test_the_command(tmp_path):
    scenario, plot = tmp_path / "s.json", tmp_path / "ac.svg"
    scenario.write_text(json.dumps(duel({"weapons": [SWORD]}, {"ac": 15})))
    ran = tickfight("timing", str(scenario), "--against", "b", "--plot", str(plot), "--json")
    said = json.loads(ran.out)
    assert (said["against"], said["damage"][0]["to_hit"]) == ("b", pytest.approx(0.55))
    assert "a: blade" in plot.read_text()


@pytest.mark.parametrize(
    ("names", "against", "said"),
    [
        ((), "d", "unknown member"),
        ((), "east", "is not one member"),
        (("move",), "b", "of those named"),
        ((), "gone", "is not in the fight"),
    ],
)
def test_mistakes(names, against, said):
    east = {"b": {}, "c": {}, "gone": {"count": 0}}
    scenario = brawl({"a": {"weapons": [SWORD]}}, east)
    with pytest.raises(des.InputError, match=said):
        des.timing(scenario, *names, against=against)


def test_a_plot_needs_a_target():
    with pytest.raises(des.InputError, match="--against"):
        des.timing(duel({})).plot()


def test_a_small_figure_keeps_two_digits():
    # It hits on a 20 alone, for 1, once in 1.6 s.
    feeble = SWORD | {"damage": 1, "attack_bonus": 0, "crit": "none"}
    said = str(des.timing(duel({"weapons": [feeble]}, {"ac": 30}), against="b"))
    assert ["blade", "5.0%", "0.05", "0.031"] in [line.split() for line in said.splitlines()]


def test_curves_that_are_the_same_share_a_line_and_its_name():
    blades = [SWORD, SWORD | {"name": "twin"}, SWORD | {"name": "big", "damage": 99}]
    figure = des.timing(duel({"weapons": blades}), against="b").plot()
    names = [" ".join(one.get_text().split()) for one in figure.legends[0].get_texts()]
    assert names == ["a: blade and a: twin", "a: big", "its own AC"]
