"""The story says what the rules say happened."""

import re

import pytest
from arena import JAB, RULESETS, brawl, duel
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import des
from des.config.resolve import library
from des.show.story.time import TimeWords

FIREBALL = {"spells": "fireball", "orders": [{"do": "cast", "with": "fireball", "target": "a"}]}
SWORD = {"weapons": [{"base": "longsword", "damage": 7, "crit": "none"}]}


def jabber(**more):
    return {"spells": [JAB], "orders": [{"do": "cast", "with": "jab", "target": "b"}]} | more


def story(scenario, seed=1, **options):
    return [(line.time, line.text) for line in des.run(scenario, seed=seed, **options).story]


def test_an_arrow_spoils_a_fireball():
    bow = {"base": "shortbow", "str_rating": 3, "damage": 7, "crit": "none"}
    archer = {"weapons": [bow], "orders": [{"do": "attack", "target": "b"}]}
    scenario = duel(archer, FIREBALL, distance=60, rules={"interruption": "always"}, time_limit=50)
    # The shot takes 35 + 3 ticks, and the spell 15 + 30.
    assert story(scenario)[:4] == [
        ("0.0 s", "a (west) against b (east)."),
        ("0.0 s", "a readies the shortbow for a shot at b, to land at 3.8 s."),
        ("0.0 s", "b begins casting fireball at a, to land at 4.5 s."),
        ("3.8 s", "a's arrow hits b for 7. b loses the fireball, 0.7 s short."),
    ]


def test_an_archer_who_is_hit_while_aiming_loses_the_pull_too():
    archer = {"weapons": "shortbow", "orders": [{"do": "attack", "target": "a"}]}
    late = [{"do": "wait", "ticks": 15}, {"do": "cast", "with": "jab", "target": "b"}]
    scenario = duel(jabber(orders=late), archer, rules={"interruption": "always"})
    # Pulling began on tick 15, and the jab lands on tick 30.
    told = "a's jab hits b for 1. b is interrupted in the aim, losing 1.5 s."
    assert ("3.0 s", told) in story(scenario)


def test_a_run_of_steps_is_one_line_shared_by_all_who_make_it():
    def runner(y):
        return {"at": [0, y], "orders": [{"do": "move", "toward": "b", "distance": 30}]}

    scenario = brawl({"a": runner(50), "c": runner(-50)}, {"b": {"at": [200, 0]}})
    assert story(scenario)[1:-3] == [("0.0 s", "a and c move 30 ft toward b, taking 1.0 s.")]


def test_a_retreat_is_told_as_one():
    coward = {"orders": [{"do": "move", "away_from": "b", "distance": 15, "gait": "jog"}]}
    assert story(duel(coward))[1] == ("0.0 s", "a moves 15 ft away from b, taking 1.0 s.")


def test_it_ends_with_the_outcome_and_who_is_left():
    scenario = brawl({"a": jabber(hp=9)}, {"b": {"hp": 1}})
    assert [text for _, text in story(scenario)[-5:]] == [
        "a's jab hits b for 1. b falls.",
        "b is left to die.",
        "Victory for west.",
        "west: a (9 of 9 hp) standing.",
        "east: b dead.",
    ]


def test_two_who_fell_each_other_draw():
    other = {"hp": 1, "spells": [JAB], "orders": [{"do": "cast", "with": "jab", "target": "a"}]}
    assert [text for _, text in story(duel(jabber(hp=1), other))[-6:-2]] == [
        "a's jab hits b for 1. b falls.",
        "In the same instant, b's jab hits a for 1. a falls.",
        "b and a are left to die.",
        "A draw: nobody is left standing.",
    ]


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({}, "the fight is getting nowhere"),
        ({"time_limit": 5}, "time is up"),
        ({"until": "seconds >= 1"}, "`until` is true"),
    ],
)
def test_a_draw_gives_its_reason(more, said):
    assert said in story(duel({}, **more))[-3][1]


def test_a_burst_names_together_all_who_fare_alike():
    bomb = {"name": "bomb", "level": 0, "damage": 6, "area": 10, "dc": 50}
    thrower = {"spells": [bomb], "orders": [{"do": "cast", "with": "bomb", "target": "c"}]}
    scenario = brawl({"a": thrower}, {"b": {"count": 2}, "c": {"save": 99}}, distance=60)
    told = dict(story(scenario))["1.5 s"]
    assert told.startswith("a's bomb bursts near c.")
    assert re.search(r"b-. and b-. take 6\.", told)
    assert "c saves and takes 3." in told


def test_sleep_and_waking_are_told():
    nap = {"name": "nap", "level": 0, "condition": "asleep", "duration": "2s", "harmful": True}
    caster = {"spells": [nap], "orders": [{"do": "cast", "with": "nap", "target": "b"}]}
    told = story(duel(caster, FIREBALL))
    lost = "never finishes the fireball, 3.0 s short"
    assert ("1.5 s", f"a casts nap at b. b is asleep for 2.0 s and {lost}.") in told
    assert ("3.5 s", "b is no longer asleep.") in told


def test_the_fallen_are_healed_or_bleed_to_death():
    cure = {"name": "cure", "level": 3, "healing": 5}
    healer = {"spells": [cure], "orders": [{"do": "cast", "with": "cure", "target": "b"}]}
    told = story(brawl({"a": jabber()}, {"b": {"hp": 1}, "c": {}}))
    assert ("61.5 s", "b bleeds to death.") in told  # ten rounds of 6 s after falling
    told = story(brawl({"a": jabber()}, {"b": {"hp": 1}, "c": healer}))
    assert ("4.5 s", "c casts cure on b. b regains 1 hp and regains consciousness.") in told


def test_latecomers_are_announced():
    told = story(brawl({"a": {}, "c": {"count": 2, "joins": "6s"}}, {"b": {}}))
    assert told[:2] == [
        ("0.0 s", "a (west) against b (east)."),
        ("6.0 s", "c-1 and c-2 join west."),
    ]


def test_initiatives_are_told_with_the_second_that_broke_a_tie():
    def swings(target):
        return SWORD | {"orders": [{"do": "attack", "target": target}]}

    scenario = duel(swings("b"), swings("a"), ruleset="tccs", rules={"initiative_die": 2})
    for seed in range(5):
        fight = des.run(scenario, seed=seed)
        rolls = {
            e["actor"]: e["roll"] for e in fight.events if e["event"] == "tie" and e["tick"] == 7
        }
        blows = [line for line in fight.story if line.kind in ("hit", "miss")]
        assert [line.time for line in blows] == [
            f"Initiative 7, second {roll}" for roll in sorted(rolls.values())
        ]


def test_the_count_wraps_from_100_to_0():
    clock = TimeWords(des.load(duel({}), ruleset="combat-time"))
    assert [clock.time(tick) for tick in (100, 101, 205)] == ["tick 100", "tick 0", "tick 3"]
    assert [clock.span(ticks) for ticks in (1, 150)] == ["1 tick", "150 ticks"]


@pytest.mark.parametrize("tick", ["native", "0.1s", "1s", "1min"])
def test_rounds_and_phases_are_told_at_any_tick(tick):
    attacker = SWORD | {"orders": [{"do": "attack", "target": "b", "repeat": 2}]}
    fight = des.run(duel(attacker), seed=1, ruleset="phased", tick=tick)
    blows = [line.time for line in fight.story if line.kind in ("hit", "miss")]
    assert blows == ["round 1, attack", "round 2, attack"]
    assert re.fullmatch(r"Initiative: west \d, east \d\.", fight.story[1].text)


def test_a_ruleset_of_ones_own_has_its_own_words():
    ruleset = {"extends": "count-up", "opening": 0, "words": {"time": "rounds", "tick": "beat"}}
    late = [{"do": "wait", "ticks": 7}, {"do": "cast", "with": "jab", "target": "b"}]
    told = dict(story(duel(jabber(orders=late), ruleset=ruleset)))
    assert told["round 2, beat 3"].startswith("a's jab hits b for 1.")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_finer_tick_tells_the_very_same_story(ruleset):
    assert story("skirmish", ruleset=ruleset, tick="0.05s") == story("skirmish", ruleset=ruleset)


@settings(max_examples=20, phases=[Phase.generate])
@given(
    st.sampled_from(sorted(set(library.bundled("scenario")) - {"day"})),
    st.sampled_from(RULESETS),
    st.sampled_from(["native", "0.7s", "10s"]),
    st.integers(0, 1000),
)
def test_every_wound_and_fall_is_told_once_and_in_order(name, ruleset, tick, seed):
    fight = des.run(name, seed=seed, ruleset=ruleset, tick=tick, set={"time_limit": "8 rounds"})
    line_of = {seq: line for line in fight.story for seq in line.seqs}
    assert len(line_of) == sum(len(line.seqs) for line in fight.story)
    assert [line.tick for line in fight.story] == sorted(line.tick for line in fight.story)
    assert not any("None" in line.text for line in fight.story)
    for event in fight.events:
        if event["event"] in ("attack", "cast", "damage", "heal", "down", "dead", "fight_end"):
            assert line_of[event["seq"]].tick == event["tick"]
        if event["event"] == "damage" and event["amount"]:
            assert re.search(rf"(for|takes?) {event['amount']}\b", line_of[event["seq"]].text)
        if event["event"] == "down":
            assert " fall" in line_of[event["seq"]].text


def test_closing_with_several_is_one_line():
    runner = {"orders": [{"do": "move", "toward": "b-2"}]}
    told = [text for _, text in story(brawl({"a": runner}, {"b": {"count": 3}}, distance=30))]
    (closing,) = [text for text in told if "closes" in text]
    assert closing.startswith("a closes with ")
    assert sorted(re.findall(r"b-\d", closing)) == ["b-1", "b-2", "b-3"]


def test_closing_with_one_of_longer_reach_is_told_once():
    runner = {"weapons": "dagger", "orders": [{"do": "move", "toward": "b"}]}
    scenario = duel(runner, {"weapons": "halberd"}, distance=30)
    assert [one["event"] for one in des.run(scenario, seed=1).events].count("contact") == 2
    assert [text for _, text in story(scenario) if "closes" in text] == ["a closes with b."]


def test_a_held_shot_and_an_open_wait_are_told():
    hold = {"do": "attack", "target": "b", "hold_until": "target.casting"}
    archer = {"weapons": "shortbow", "ready": True, "orders": [hold]}
    told = story(duel(archer, {"orders": [{"do": "wait", "until": "a.down"}]}, time_limit=20))
    assert ("1.0 s", "a holds the shot, and waits.") in told
    assert ("0.0 s", "b waits.") in told


def test_a_backfire_is_told_with_its_chance():
    caster = {"spells": [{"name": "zap", "level": 1, "damage": 3}], "orders": [{"do": "cast"}]}
    scenario = duel(caster, ruleset="tccs", rules={"spell": {"backfire": 100}})
    told = [text for _, text in story(scenario)]
    assert "a's zap backfires, on a 100% chance. a takes 3." in told


def test_a_runner_who_doubles_back_is_still_told_as_running_away():
    coward = {"lines": [{"do": "move", "away_from": "nearest enemy", "within": 100}]}
    fight = duel({"base": "orc", "hp": 400, "agent": "coward"}, {}, distance=15)
    fight["sides"]["east"] = {"members": {"b": {"base": "fighter", "attack_bonus": -20}}}
    told = [text for _, text in story(fight | {"agents": {"coward": coward}})]
    walks = [text for text in told if text.startswith("a moves")]
    assert walks
    assert all("away from b" in text for text in walks)
