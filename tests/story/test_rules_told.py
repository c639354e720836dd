"""Rolls, triggers, offers and effects, in the ruleset's own words."""

import re

import pytest
from every_rule import FIGHTS, POKER, RULESET, chanter, fight
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import des
from des.config.resolve import library

TOLD = {
    "thrust": [(4, "a's dagger hits b for 3 (edge 2)."), (4, "Thorns: a takes 1.")],
    "parry": [
        (4, "b uses parry against a and is delayed by 3 s."),
        (4, "a's dagger misses b (edge -3)."),
        (13, "b's hex hits a for 1."),
    ],
    "stagger": [
        (0, "b begins casting hex at a, to land at 10 s."),
        (4, "Stagger: b is delayed by 2 s."),
        (12, "b's hex hits a for 1."),
    ],
    "rout": [
        (
            4,
            "Morale: b fails the nerve roll (pluck 2),"
            " flees and never finishes the hex, 6 s short.",
        ),
        (4, "Victory for west in a rout."),
        (4, "east: b fled."),
    ],
    "poison": [
        (10, "a casts hex at b. b is poisoned for 10 s."),
        (15, "Poisoned: b takes 2 poison damage."),
        (20, "Poisoned: b takes 2 poison damage."),
        (20, "b is no longer poisoned."),
    ],
    "gash": [(15, "Gash: b loses 4 hp."), (20, "Gash: b loses 4 hp and falls.")],
    "sap": [
        (10, "a casts hex at b. b is drained to 4 max hp and loses 3 hp."),
        (40, "east: b (4 of 4 hp) standing."),
    ],
    "fuse": [(10, "a casts hex at b."), (15, "a's hex: b takes 6 fire damage.")],
    "taunt": [(10, "a casts hex at b. b blushes.")],
    "shove": [(0, "a uses shove against b. b is pushed 10 ft.")],
    "hush": [(3, "a uses hush against b. b has to break off the hex, 7 s short, but keeps it.")],
}


def story(scenario):
    return [(line.tick, line.text) for line in des.run(scenario, seed=1).story]


@pytest.mark.parametrize("name", FIGHTS)
def test_each_rule_is_told_by_its_name_and_in_order(name):
    assert [line for line in story(FIGHTS[name]) if line in TOLD[name]] == TOLD[name]


def with_trigger(**trigger):
    rules = RULESET | {"triggers": {"answer": {"for": "thorny", "when": "hit", **trigger}}}
    return fight(POKER, {"thorny": 1, "weapons": ["club"]}) | {"ruleset": rules}


def test_a_blow_with_no_action_behind_it_is_told_under_its_trigger():
    told = [text for _, text in story(with_trigger(then="strike"))]
    assert sum(bool(re.match(r"Answer: b's club (hits|misses) a", text)) for text in told) == 1


def test_a_quiet_trigger_is_named_only_by_its_damage():
    told = story(with_trigger(quiet=True, then={"to": "target", "harm": 2}))
    assert (4, "b's answer: a takes 2.") in told


def test_a_trigger_with_nothing_to_tell_is_left_out():
    assert not any("Answer" in text for _, text in story(with_trigger(then={"gain": {"focus": 1}})))


def test_a_mark_that_is_held_twice_ends_once():
    twice = [{"gives": {"mark": "cursed", "amount": n, "lasts": 5 * n}} for n in (1, 2)]
    told = story(fight(chanter(*twice)))
    assert [tick for tick, text in told if "no longer" in text] == [20]


@settings(max_examples=30, phases=[Phase.generate])
@given(
    st.sampled_from(["skirmish", "mirror", "brawl"]),
    st.sampled_from(sorted(library.bundled("ruleset"))),
    st.sampled_from(["native", "1s", "7s"]),
    st.integers(0, 1000),
)
def test_nothing_is_told_before_what_brought_it_about(name, ruleset, tick, seed):
    run = des.run(name, seed=seed, ruleset=ruleset, tick=tick, set={"time_limit": "8 rounds"})
    place = {seq: at for at, line in enumerate(run.story) for seq in line.seqs}
    last_wound = {}
    for event in run.events:
        if event["event"] in ("offer", "roll", "delay", "push", "damage"):
            assert run.story[place[event["seq"]]].tick == event["tick"]
        if event["event"] == "damage":
            last_wound[event["target"]] = place[event["seq"]]
        if event["event"] == "down":
            assert place[event["seq"]] >= last_wound[event["actor"]]
