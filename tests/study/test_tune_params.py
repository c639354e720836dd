"""`tune` finds the parameters that exact arithmetic says are best."""

from math import comb
from pathlib import Path

import pytest
import yaml
from arena import tickfight
from duels import duel, swordsman

import des

DOOM = {"name": "doom", "level": 0, "damage": 100}


def waiting_game(params, blows, /, hp, **member):
    """`a` kills `b` with a spell, but only after `b` has struck so many `blows` at it."""
    tactic = {"params": params, "lines": [{"do": "cast", "if": f"b.attacks >= {blows}"}]}
    field = duel({"hp": hp, "ac": 11, "spells": [DOOM], **member}, swordsman(1))
    field["sides"]["west"]["agent"] = "patient"
    return field | {"agents": {"patient": tactic}}


def survives(blows, hp):
    """Each blow hits half the time, for one hit point."""
    return sum(comb(blows, hits) for hits in range(hp)) / 2**blows


def is_near(rate, exact):
    """The exact chance is within the 95% interval, widened by half."""
    return abs(rate.rate - exact) <= 0.75 * (rate.high - rate.low)


def test_two_parameters_are_found_among_hundreds_of_settings():
    field = waiting_game({"x": 9, "y": 4}, "5 + ceil((abs(x - 13) + abs(y - 7)) / 2)", hp=3)
    vary = {"west.params.x": "0..24", "a.params.y": "0..15"}
    found = des.tune(field, "west", 5000, vary=vary, seed=1, workers=1)
    assert found.params == {"west.params.x": 13, "a.params.y": 7}
    assert is_near(found.before, survives(9, hp=3))
    assert is_near(found.after, survives(5, hp=3))
    assert found.fights <= 5000
    assert yaml.safe_load(found.tactic)["params"] == {"x": 13, "y": 7}
    assert found.notes == []


def test_the_command_writes_a_tactic_that_plays_as_it_says():
    field = waiting_game({"x": 4, "third": "1/3"}, "1 + 3 * third * abs(x - 2)", hp=1)
    Path("field.yaml").write_text(yaml.safe_dump(field, sort_keys=False))
    flags = ["--vary", "west.params.x=0..6", "--budget", 1500, "--seed", 2, "--workers", 1]
    files = ["-o", "better.yaml", "-o", "all.json", "--log", "all.jsonl"]
    ran = tickfight("tune", "field.yaml", "--side", "west", *flags, *files)
    assert "# Play it with --set west.params.x=2\n" in ran.out
    found = des.load_result("all.json")
    again = des.odds("field.yaml", 120, seed=2, set={"west.agent": "better.yaml"}, workers=1)
    assert again.sides["west"] == found.after
    assert is_near(found.after, 1 / 2)
    assert tickfight("verify", "all.jsonl").status == 0
    assert "0 to 6" in des.write_report("all.json").read_text("utf-8")


def test_with_no_ranges_it_searches_around_each_value_and_skips_impossible_ones():
    field = waiting_game({"x": 2, "share": 0.5}, "floor(5 / x) if share < 2 else 9", hp=1)
    found = des.tune(field, "west", 1500, seed=1, workers=1)
    assert found.searched["west.params.x"] == list(range(11))
    assert found.searched["west.params.share"][::10] == [0, 0.5, 1]
    assert found.after.rate == 1
    assert found.params["west.params.x"] > 5  # so that it waits for no blow
    assert [change.line for change in found.changes] == [
        f"west.params.x={found.params['west.params.x']}"
    ]


def test_one_seed_has_one_answer_with_any_workers():
    field = waiting_game({"x": 50}, "x / 20", hp=1)
    vary = {"a.params.x": "0..99"}
    one, two = (des.tune(field, "west", 400, vary=vary, seed=3, workers=n) for n in (1, 2))
    assert one.to_json() == two.to_json()


def test_it_claims_nothing_when_the_value_is_best_already():
    field = waiting_game({"x": 3}, "1 + abs(x - 3)", hp=1)
    found = des.tune(field, "west", 600, vary={"a.params.x": "0..6"}, seed=1, workers=1)
    assert (found.found, found.params, found.after) == (False, {}, found.before)


def test_it_says_when_the_scenario_hides_the_files_value():
    field = waiting_game({"x": 0}, "3 - x", hp=1, params={"x": 1})
    found = des.tune(field, "west", 400, vary={"a.params.x": "0..3"}, seed=1, workers=1)
    assert found.notes == [
        "a.params.x=3 is the greatest that was tried. --vary can search further.",
        "The tactic's file alone does not give the tuned values. Use --set a.params.x=3",
    ]


def test_a_member_with_an_agent_of_its_own_is_tuned_if_it_is_named():
    field = waiting_game({"x": 3}, "x", hp=1, agent="patient")
    field["sides"]["west"]["agent"] = "idle"
    field["sides"]["west"]["members"]["far"] = {"hp": 1, "joins": "5 rounds"}
    found = des.tune(field, "west", 400, vary={"a.params.x": "0..3"}, seed=1, workers=1)
    assert (found.paths, found.params) == (["west.a.agent"], {"a.params.x": 0})


def test_a_day_has_its_parameters_tuned():
    day = waiting_game({"x": 4}, "1 + abs(x - 6)", hp=1, spells=[DOOM | {"uses": 2}])
    fight = {"sides": {"east": day["sides"].pop("east")}}
    day |= {"encounters": [fight, fight], "saves_resources": False}
    found = des.tune(day, "west", 2000, seed=1, workers=1)
    assert found.params == {"west.params.x": 6}
    assert is_near(found.after, 1 / 4)


@pytest.mark.parametrize(
    ("side", "vary", "words"),
    [
        ("west", {"a.hp": "1..3"}, "is not a parameter of a tactic"),
        ("west", {"a.params.wat": "1..3"}, "Did you mean 'wait'?"),
        ("west", {"a.params.wait": "2"}, "changes nothing"),
        ("west", {"a.params.wait": "1,lots"}, "'lots' is not a number"),
        ("east", {"a.params.wait": "1..3"}, "is not a parameter of east"),
    ],
)
def test_bad_ranges_are_refused(side, vary, words):
    with pytest.raises(des.InputError) as refused:
        des.tune(waiting_game({"wait": 1}, "wait", hp=1), side, vary=vary)
    assert words in str(refused.value)
