"""A system that is unlike any bundled one can be written in YAML alone."""

import json
from pathlib import Path

import pytest
from arena import duel, many, play, play_with_dice
from exact import assert_follows
from icepool import d10

RULESET = str(Path(__file__).with_name("ticks-and-pools.yaml"))
SWORD = {"name": "sword", "kind": "one-handed", "damage": 3}
CHECK = d10.map(lambda face: (face >= 7) + (face == 10))


def combatant(*orders, **more):
    return {"weapons": [SWORD], "orders": list(orders)} | more


def bout(a, b, **rules):
    return duel(a, b, ruleset=RULESET, rules={"opening": 0} | rules)


def dice_of(log):
    return [json.loads(line["values"])["dice"] for line in log.of("roll", actor="a")]


def test_join_battle_follows_its_pool():
    logs = many(duel(combatant("guard", wits=3, awareness=2), ruleset=RULESET, time_limit=7), 1000)
    first = [log.ticks("action", actor="a")[0] for log in logs]
    assert_follows(first, (5 @ CHECK).map(lambda found: max(0, 6 - found)))


def test_damage_follows_extra_successes_and_soak():
    def harm(found):
        return max(2, 2 + 3 + found - 3 - 6) @ (d10 >= 7) if found > 3 else 0

    a = combatant({"do": "attack", "repeat": 2000}, dexterity=4, fencing=4, essence=2)
    log = play(bout(a, {"soak": 6}, wounds=0))
    done = {line["action_id"]: line["amount"] for line in log.of("damage")}
    assert_follows([line["roll"] for line in log.of("attack")], 8 @ CHECK)
    assert_follows(
        [done.get(line["action_id"], 0) for line in log.of("attack")], (8 @ CHECK).map(harm)
    )


def test_a_ten_is_two_successes_to_hit_and_one_for_damage():
    log = play_with_dice(bout(combatant("attack"), {}), 10, 10, 6, 1, 10, 7, 6, 1, 1, 1)
    assert log.of("attack").pick("roll", "ac") == [(4, 3)]
    assert log.of("damage").pick("amount") == [(2,)]


def test_the_defence_is_lower_until_the_next_action():
    a = combatant({"do": "wait", "ticks": 1}, {"do": "attack", "repeat": 2})
    log = play_with_dice(bout(a, combatant("attack", "guard")), then=1)
    assert [(line["tick"], line["ac"]) for line in log.of("attack", actor="a")] == [(1, 2), (6, 3)]


def test_a_flurry_costs_dice_and_wears_the_defence_down():
    log = play_with_dice(bout(combatant("flurry", "attack"), {}), then=1)
    assert log.of("attack").pick("tick", "ac") == [(0, 3), (0, 2), (5, 3)]
    assert dice_of(log) == [2, 1, 4]


def test_aim_adds_a_die_a_tick_to_one_attack():
    assert dice_of(play(bout(combatant("aim", "attack", "attack"), {}))) == [7, 4]


def test_motes_buy_dice_until_they_run_out():
    a = combatant({"do": "attack", "repeat": 3}, most_motes=5, agent="patient")
    log = play(bout(a, {}) | {"agents": {"patient": {"lines": ["wait"]}}})
    assert dice_of(log) == [6, 6, 4]


@pytest.mark.parametrize(("lost", "penalty"), [*enumerate([0, 0, 1, 1, 2, 2, 4])])
def test_wounds_take_dice_away(lost, penalty):
    hurt = {"cut": {"when": "start", "then": {"bleed": lost}}}
    a = combatant({"do": "wait", "ticks": 1}, "attack", hp=7, fencing=5, triggers=hurt)
    assert dice_of(play(bout(a, {}))) == [7 - penalty]


def test_a_parry_goes_by_the_weapon_in_hand():
    staff = {"name": "staff", "kind": "two-handed", "damage": 1, "defence": 6}
    b = combatant({"do": "draw", "with": "staff"}, "guard", weapons=[SWORD | {"defence": 4}, staff])
    a = combatant({"do": "wait", "ticks": 1}, {"do": "attack", "repeat": 2})
    sword, staff_drawn = play_with_dice(bout(a, b), then=1).of("attack").pick("ac")
    assert (sword, staff_drawn) == ((4 - 1,), (5,))  # drawing leaves it exposed
