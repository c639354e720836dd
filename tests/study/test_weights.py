"""Weights, against duels that can be solved."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from arena import RULESETS
from duels import duel, swordsman, wins
from hypothesis import given, settings
from hypothesis import strategies as st

import des
from des.cli.main import main
from des.study.weights.steps import member_called, steps_of


def by_path(result):
    return {one.path: one for one in result.weights}


@pytest.fixture(scope="module")
def even():
    return des.weights(duel(swordsman(2), swordsman(2)), "a", 1500, seed=1, workers=1)


@pytest.mark.parametrize(
    ("path", "step", "with_it"),
    [
        ("a.hp", 1, wins(2, 3)),
        ("a.rules.overall_ac_modifier", 1, wins(2, 2, b_hits=Fraction(9, 20))),
        ("a.rules.overall_attack_modifier", 1, wins(2, 2, a_hits=Fraction(11, 20))),
        ("a.rules.weapon_damage_modifier", 1, wins(1, 2)),
        ("a.speed", 5, wins(2, 2)),
        # It takes 14 swings for a tick a swing to gain a whole one, which few fights last.
        ("a.rules.melee.swing", -1, wins(2, 2, a_first=True)),
    ],
)
def test_a_weight_is_what_arithmetic_gives(even, path, step, with_it):
    weight = by_path(even)[path]
    assert weight.step == step
    assert abs(weight.diff.mean - (with_it - wins(2, 2))) <= weight.diff.high - weight.diff.low
    assert weight.diff.high - weight.diff.low < 0.06


def test_exchange_rates_are_in_hit_points(even):
    exact = (wins(1, 2) - wins(2, 2)) / (wins(2, 3) - wins(2, 2))
    weights = by_path(even)
    assert weights["a.rules.weapon_damage_modifier"].in_hit_points == pytest.approx(exact, rel=0.25)
    assert weights["a.speed"].in_hit_points is None


def test_it_points_out_a_breakpoint(even):
    """Two damage fells in one blow, so three is no better. One tick breaks the tie, as two do."""
    at_breakpoints = {one.path for one in even.weights if one.next_step}
    assert at_breakpoints == {"a.rules.weapon_damage_modifier", "a.rules.melee.swing"}
    assert by_path(even)["a.rules.weapon_damage_modifier"].next_step.mean == 0


def test_it_points_out_what_hangs_on_starting_together(even):
    assert [one.path for one in even.weights if one.staggered] == ["a.rules.melee.swing"]
    assert "depends on everyone starting on one tick" in repr(even.tables()[1])


def test_a_step_that_is_worth_nothing_can_lead_to_one_that_is():
    found = by_path(des.weights(duel(swordsman(1, 2), swordsman(2, 2)), "a", 300, seed=1))["a.hp"]
    assert found.diff.mean == 0
    assert found.next_step.mean == pytest.approx(wins(1, 2) - wins(1, 1), abs=0.13)


def test_a_measure_takes_the_place_of_wins():
    post = {"hp": 1000, "ac": 0, "agent": "idle"}
    scenario = duel(swordsman(5), post, until="a.attacks >= 3")
    weights = by_path(des.weights(scenario, "a", 30, seed=1, measure="seconds"))
    assert weights["a.rules.melee.swing"].diff.mean == pytest.approx(-0.3)
    assert weights["a.hp"].diff.mean == 0


def test_each_step_is_played_until_it_is_known_well_enough():
    scenario = duel(swordsman(1), swordsman(1))
    result = des.weights(scenario, "a", precision=0.03, seed=1, workers=1)
    assert all(one.diff.high - one.diff.low <= 0.06 for one in result.weights)
    assert by_path(result)["a.speed"].fights < by_path(result)["a.rules.melee.swing"].fights


def test_one_seed_gives_one_answer_and_a_sweep_agrees(scrap, small_batches):
    one, two = (des.weights(scrap, "a", 30, seed=3, workers=n) for n in (1, 2))
    assert one.to_json() == two.to_json()
    swept = des.sweep(scrap, {"a.hp": [8, 9]}, 30, seed=3)
    assert one.weights[0].set == {"a.hp": 9}
    assert one.weights[0].diff.mean == swept.rows[1].diff["west"].mean


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("member", ["Ilsa", "Morwen"])
def test_every_step_can_be_taken_twice(ruleset, member):
    # No step changes the others, who would be most of each load.
    written = json.loads(json.dumps(des.load("skirmish").written))
    for side, kept in (("rangers", "Ilsa"), ("cult", "Morwen")):
        block = written["sides"][side]["members"][kept] if kept == member else {"hp": 1}
        written["sides"][side] |= {"agent": "idle", "members": {kept: block}}
    scenario = des.load(written, ruleset=ruleset, set={f"{member}.agent": "default"})
    for step in steps_of(member_called(scenario, member)):
        changed = scenario.changed(step.take(step.size * (1 + step.has_next)))
        assert changed.text != scenario.text
        assert list(step.take(step.size)) == [step.path]


@settings(max_examples=10, deadline=None)
@given(st.integers(1, 9), st.integers(-1, 3))
def test_a_hit_point_is_added_to_hit_dice(count, bonus):
    old = {"hit_dice": f"{count}{bonus:+}", "thac0": 17, "save": "+2", "weapons": ["longsword"]}
    scenario = des.load(duel(old, swordsman(1)))
    steps = steps_of(member_called(scenario, "a"))
    mean = scenario.changed(steps[0].take(1)).built.lineup.groups[0].file.hp.mean()
    assert mean == 4.5 * count + bonus + 1
    assert not scenario.changed(next(s for s in steps if s.path == "a.speed").take(5)).warnings


@pytest.mark.parametrize(
    ("name", "message"),
    [("Ilse", "Did you mean 'Ilsa'"), ("cult", "not one member"), ("Zealot-1", "shares its stat")],
)
def test_it_takes_one_member(name, message):
    with pytest.raises(des.InputError, match=message):
        des.weights("skirmish", name, 1)


def test_the_command_saves_what_can_be_read_back_and_replaced(scrap, capsys):
    Path("scrap.yaml").write_text(json.dumps(scrap))
    files = ["-o", "w.json", "-o", "w.csv", "--plot", "w.svg"]
    for _ in range(2):
        with pytest.raises(SystemExit) as stop:
            main(["weights", "scrap.yaml", "a", "-n", "5", "--json", "--log", "w.jsonl", *files])
        assert stop.value.code == 0
        printed = json.loads(capsys.readouterr().out)
    assert des.load_result("w.json").to_json() == printed
    assert "+1 hit point" in Path("w.svg").read_text()
    assert "+1 hit point" in des.write_report("w.json").read_text()
    assert des.analyze("w.jsonl").fights == printed["fights"]


def test_a_modifier_that_a_house_rule_has_split_is_weighed_in_parts():
    rules = {"melee_attack_modifier": {"by": "size", "small": 1, "otherwise": 0}}
    scenario = des.load(duel(swordsman(1), swordsman(1), rules=rules))
    steps = {one.path: one for one in steps_of(member_called(scenario, "a"))}
    assert "a.rules.overall_attack_modifier" not in steps
    path = "a.rules.melee_attack_modifier.otherwise"
    assert steps[path].take(1) == {path: "1"}
