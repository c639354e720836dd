"""The phased sequence of play, rule by rule. Phase p of round n is tick 4(n - 1) + p - 1."""

from collections import Counter

import pytest
from arena import JAB, brawl, duel, many, play

AXE = {"name": "axe", "damage": 1}
SURE = {"attack_bonus": 100}


def fight(a, b=None, **scenario):
    return play(duel(a, b, ruleset="phased", **scenario))


def doing(*orders, **member):
    return {"orders": list(orders), **member}


@pytest.mark.parametrize(
    ("order", "event", "phase"),
    [
        ({"do": "attack", "with": "longbow"}, "attack", 1),
        ({"do": "attack", "with": "longbow", "hold_until": "slot == 'attack'"}, "attack", 3),
        ({"do": "move", "away_from": "b", "distance": 5}, "move", 2),
        ({"do": "cast", "with": "jab"}, "cast", 4),
        ({"do": "use", "with": "wand-of-magic-missile"}, "cast", 4),
        ({"do": "use", "with": "potion-of-healing"}, "cast", 4),
        ({"do": "take_cover"}, "condition", 4),
    ],
)
def test_each_thing_has_its_phase_and_is_done_once_a_round(order, event, phase):
    items = ["wand-of-magic-missile", {"base": "potion-of-healing", "uses": 2}]
    log = fight(
        doing(order | {"repeat": 2}, weapons="longbow", spells=[JAB], items=items), distance=30
    )
    assert log.of(event).pick("tick", "seconds") == [(t, 1.5 * t) for t in (phase - 1, phase + 3)]


def test_melee_is_in_phase_3_and_a_whole_routine_is_one_thing():
    assert fight(doing({"do": "attack", "repeat": 2}, attacks=2)).ticks("attack") == [2, 2, 6, 6]


def test_whoever_has_moved_does_not_attack_that_round():
    log = fight(doing({"do": "move", "toward": "b"}, "attack"), distance=15)
    assert (log.ticks("move"), log.ticks("attack")) == ([1, 1], [6])


@pytest.mark.parametrize(
    ("speed", "pace", "feet"),
    [(None, "blessed", 30), (20, "blessed", 20), (30, "haste", 60), (30, "slow", 15)],
)
def test_a_move_is_the_members_speed(speed, pace, feet):
    charm = {"name": "charm", "condition": pace, "harmful": False}
    log = fight(doing("cast", {"do": "move", "to": [-200, 0]}, speed=speed, spells=[charm]))
    assert log.of("move", tick=5)[-1]["x"] == -feet


def test_a_charge_moves_in_phase_2_and_attacks_in_phase_3_with_no_bonus():
    log = fight(doing("charge", attack_bonus=2), distance=35)
    assert log.ticks("move") == [1] * 6
    assert log.of("attack").pick("tick", "bonus") == [(2, 2)]


def test_a_charge_needs_its_target_still_in_reach():
    flee = doing({"do": "move", "away_from": "a"})
    logs = many(duel(doing("charge"), flee, ruleset="phased", distance=35, time_limit=4), 20)
    charged = [log for log in logs if log.of("action", action="charge")]
    assert not any(log.of("attack") for log in logs)
    assert {tuple(log.of("wasted").pick("tick", "cause")) for log in charged} == {
        ((2, "out of range"),)
    }


def test_the_defender_strikes_first_15_times_in_36_and_with_the_charger_6():
    frail = SURE | {"hp": 1, "weapons": [AXE]}
    scenario = duel(
        doing("charge", **frail),
        doing("attack", **frail),
        ruleset="phased",
        distance=30,
        time_limit=4,
    )
    logs = [log for log in many(scenario, 2000) if not log.of("attack", roll=1)]
    for log in logs:
        rolls = dict(log.of("tie", rolled_for="initiative").pick("actor", "roll"))
        assert log[-1]["winner"] == (
            None if rolls["a"] == rolls["b"] else "west" if rolls["a"] > rolls["b"] else "east"
        )
    # A natural 1 misses: once in 20 for a lone blow, and 39 times in 400 for one of a pair.
    weights = {"east": 15 * 19 / 20, "west": 15 * 19 / 20, None: 6 * 361 / 400}
    counts = Counter(log[-1]["winner"] for log in logs)
    assert counts == pytest.approx(
        {side: 2000 * weight / 36 for side, weight in weights.items()}, abs=65
    )


@pytest.mark.parametrize(("initiative", "shared"), [("group", 1), ("individual", 1 / 6)])
def test_initiative_is_rolled_each_round_by_side_or_by_member(initiative, shared):
    bow = doing({"do": "attack", "repeat": 300}, weapons=[{"base": "longbow", "ammo": 300}])
    log = play(
        brawl(
            {"a": bow, "c": bow},
            {"b": bow},
            ruleset="phased",
            distance=30,
            rules={"initiative": initiative},
        )
    )
    rolls = {actor: dict(log.of("tie", actor=actor).pick("tick", "roll")) for actor in "abc"}
    rounds = range(0, 1200, 4)
    assert sum(rolls["a"][t] == rolls["c"][t] for t in rounds) / 300 == pytest.approx(
        shared, abs=0.07
    )
    order = [(line["tick"], -rolls[line["actor"]][line["tick"]]) for line in log.of("attack")]
    assert order == sorted(order)


def test_everyone_finishes_a_phase_before_the_next_begins():
    archer = doing("attack", weapons=[{"base": "longbow", "damage": 5}], **SURE)
    for log in many(duel(archer, doing("charge", hp=1), ruleset="phased", distance=30), 30):
        assert bool(log.of("move")) == bool(log.of("attack", actor="a", roll=1))


def test_an_archer_who_holds_fire_picks_a_target_in_phase_3():
    archer = doing(
        {"do": "attack", "target": "nearest enemy", "hold_until": "slot == 'attack'"},
        weapons="longbow",
    )
    east = {"near": {"at": [40, 0]}, "far": doing({"do": "move", "toward": "a"}, at=[50, 10])}
    log = play(brawl({"a": archer}, east, ruleset="phased"))
    assert log.of("attack").pick("tick", "target") == [(2, "far")]


def test_nobody_shoots_with_an_enemy_adjacent():
    shoots = doing({"do": "attack", "with": "longbow"}, weapons="longbow")
    assert not fight(shoots, time_limit=40).of("attack")


@pytest.mark.parametrize(("disruption", "casts"), [("spoil", [7]), ("lose", []), ("none", [3])])
def test_damage_before_phase_4_stops_a_cast(disruption, casts):
    caster = doing({"do": "cast", "repeat": 2}, spells=[JAB | {"uses": 1}])
    log = fight(caster, doing("attack", weapons=[AXE]), rules={"disruption": disruption})
    assert log.ticks("damage", target="a") == [2]
    assert log.ticks("cast") == casts


def test_whoever_was_damaged_cannot_begin_a_cast_that_round():
    caster = doing({"do": "wait", "ticks": 2}, "cast", spells=[JAB])
    log = fight(caster, doing("attack", weapons="longbow"), distance=30)
    assert (log.ticks("damage", target="a"), log.ticks("cast")) == ([0], [7])


def test_a_cast_may_be_given_up_for_something_else():
    tactic = {"lines": [{"do": "attack"}, {"do": "cast"}]}
    caster = {"spells": [JAB], "agent": "own"}
    log = fight(
        caster,
        doing({"do": "move", "toward": "a"}),
        distance=30,
        agents={"own": tactic},
        time_limit=4,
    )
    assert log.phases()[0] == ("cast", 0, 3)
    assert log.ticks("attack") == [2]
    assert not log.of("cast")


def test_spells_of_one_initiative_land_together_whenever_they_were_begun():
    early = doing("cast", hp=1, spells=[JAB])
    late = doing({"do": "wait", "ticks": 3}, "cast", hp=1, spells=[JAB])
    logs = many(duel(early, late, ruleset="phased"), 60)
    tied = [log for log in logs if len(set(log.of("tie").pick("roll"))) == 1]
    assert {log[-1]["reason"] for log in tied} == {"all_down"}


def test_a_flipped_table_is_cover_until_its_owner_moves():
    hider = doing("take_cover", {"do": "move", "away_from": "b", "distance": 5}, ac=10)
    log = fight(hider, doing({"do": "attack", "repeat": 3}, weapons="longbow"), distance=30)
    assert log.of("attack").pick("tick", "ac") == [(0, 10), (4, 14), (8, 10)]


def test_being_woken_gives_no_second_action_in_a_round():
    archer = {"weapons": "longbow", "agent": "default"}
    nap = {
        "name": "nap",
        "kind": "wand",
        "condition": "held",
        "duration": 1,
        "harmful": True,
        "uses": 9,
    }
    rules = {"item": {"slots": "move"}}
    log = fight(
        archer,
        doing({"do": "use", "repeat": 3}, items=[nap]),
        distance=200,
        rules=rules,
        time_limit=12,
    )
    assert log.ticks("attack") == [0, 4, 8]
