"""What every bundled agent has to do, under every ruleset."""

from collections import Counter
from functools import cache

import pytest
from arena import RULESETS, duel, play

import des
from des.config.resolve import library

AGENTS = list(library.bundled("agent"))
USES = {"shortbow": 3, "fireball": 1, "magic-missile": 2, "sleep": 1, "potion-of-healing": 1}
REACH = {"dagger": 5, "shortsword": 5, "halberd": 10}
BAND = {
    "pike": {"base": "guard", "hp": 8, "level": 6, "guards": "hexer"},
    "bow": {"hp": 6, "level": 6, "weapons": [{"base": "shortbow", "ammo": 3}, "shortsword"]},
    "hexer": {
        "base": "mage",
        "hp": 6,
        "spells": [
            {"base": "fireball", "damage": 2},
            {"base": "magic-missile", "uses": 2},
            "sleep",
        ],
        "items": "potion-of-healing",
    },
}
FOES = {"orc": {"base": "orc", "count": 2}, "adept": {"hp": 5, "spells": "magic-missile"}}


@cache
def given(agent):
    """The agent, with a small purse if it keeps one."""
    found = des.load(duel({"agent": agent})).python_agents.get(agent)
    if found is None or not hasattr(found.kind, "purse"):
        return agent
    return type("Thrifty", (found.kind,), {"purse": 30, "probes": 1, "most_rounds": 1})


def check_legal(log):
    places, down, used, swings = {}, set(), set(), {}
    for line in log:
        event, actor = line["event"], line.get("actor")
        if event in ("join", "move", "up"):
            places[actor] = line["x"], line["y"]
        if event == "down":
            down.add(actor)
        elif event == "heal" and line["hp"] > 0:
            down.discard(line["target"])
        elif event == "action":
            assert actor not in down, line
            if line["action"] == "attack":
                assert line["target"] not in down, line
                assert (line["target"] in BAND) != (actor in BAND), line
                swings[line["action_id"]] = line
        # An instant blow comes before its first phase, and may knock its target back.
        if event in ("phase", "attack") and (swing := swings.pop(line["action_id"], None)):
            gaps = [abs(a - b) for a, b in zip(places[actor], places[swing["target"]], strict=True)]
            assert max(gaps) <= REACH.get(swing["ability"], 10_000), swing
        if event in ("attack", "cast") and actor in BAND:
            used.add((line["ability"], line["action_id"]))  # a channel's pulses are one use
    spent = Counter(ability for ability, _ in used)
    assert all(spent[name] <= most for name, most in USES.items()), spent


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("agent", AGENTS)
def test_it_plays_legally_and_the_same_from_the_same_seed_and_the_fight_ends(agent, ruleset):
    sides = {"band": {"agent": given(agent), "members": BAND}, "foes": {"members": FOES}}
    scenario = des.load({"ruleset": ruleset, "distance": 40, "sides": sides})
    logs = [play(scenario, fight=fight) for fight in (0, 1, 0)]
    assert logs[0] == logs[2] != logs[1]
    for log in logs[:2]:
        check_legal(log)
        assert log[-1]["reason"] in ("last_standing", "all_down")
    acted = any(line["actor"] in BAND for log in logs for line in log.of("action"))
    assert acted == (agent != "idle")


@pytest.mark.parametrize("agent", [name for name in AGENTS if name not in ("idle", "random")])
def test_it_finishes_a_foe_who_only_stands_there(agent):
    foe = {"agent": "idle", "members": {"adept": FOES["adept"] | {"hp": 40}}}
    sides = {"band": {"agent": given(agent), "members": BAND}, "foes": foe}
    assert play({"sides": sides})[-1]["winner"] == "band"


@pytest.mark.parametrize("name", library.bundled("scenario"))
def test_each_bundled_scenario_is_fought_out_under_each_ruleset(name):
    ticks = ["0.7s", "native", "2s", "1s", "0.1s", "native", "2s", "0.3s", "2s"]
    for ruleset, tick in zip(RULESETS, ticks, strict=True):
        end = des.run(name, seed=1, ruleset=ruleset, tick=tick)
        assert end.reason in ("last_standing", "all_down", "rout"), ruleset
