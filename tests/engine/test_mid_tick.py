"""What happens between the waves and ranks of one tick."""

import pytest
from arena import JAB, RULESETS, brawl, duel, many, play

KILLER = {"hp": 1, "weapons": "dagger", "attack_bonus": 50}
CORRIDOR = "." * 14


def move(x, y=0, **order):
    return {"do": "move", "to": [x, y], **order}


def wait(ticks):
    return {"do": "wait", "ticks": ticks}


def test_those_woken_in_mid_tick_still_go_by_the_tie_rule():
    waiter = KILLER | {"orders": [{"do": "attack", "hold_until": "c.up"}]}
    scenario = brawl(
        {"a": waiter}, {"b": waiter, "c": {"joins": 20, "at": [50, 0]}}, ruleset="combat-time"
    )
    for log in many(scenario, 30, set={"east.players": True}):
        assert log.of("attack").pick("actor", "tick")[0] == ("b", 20)
        assert log[-1]["winner"] == "east" or not log.of("attack")[0]["hit"]


@pytest.mark.parametrize("ruleset", ["tccs", "combat-time"])
def test_where_ties_are_ranked_a_condition_ends_before_every_rank(ruleset):
    ward = {"name": "ward", "condition": "shielded", "amount": 4, "duration": 11}
    archer = {"weapons": [{"base": "dart", "ammo": 99}], "orders": [{"do": "attack", "repeat": 9}]}
    warded = {"ac": 10, "spells": [ward], "orders": ["cast"]}
    scenario = brawl(
        {"a": warded},
        {"b": archer | {"count": 6}},
        ruleset=ruleset,
        distance=20,
        rules={"interruption": "never", "disrupt": {"if": "false"}},
    )
    last = [
        line["ac"]
        for log in many(scenario, 20)
        for end in log.ticks("condition_end")
        for line in log.of("attack", tick=end)
    ]
    assert set(last) == {10}


def test_a_sleeper_who_wakes_has_its_say_in_that_slot():
    nap = {"name": "nap", "condition": "held", "duration": 3, "harmful": True}
    logs = many(
        duel(
            {"spells": [nap], "orders": ["cast"]},
            {"orders": [wait(4), "attack"], "agent": "default"},
            ruleset="phased",
            time_limit=8,
        ),
        20,
    )
    assert {tuple(log.ticks("attack")) for log in logs} == {(6,)}


def test_a_blocked_mover_takes_its_step_if_its_rank_comes_after_the_square_is_left():
    west = {
        "a": {"at": [0, 0], "priority": 2, "orders": [move(10)]},
        "c": {"at": [5, 0], "priority": 1, "orders": [wait(12), move(30)]},
    }
    scenario = brawl(
        west, {"b": {"at": [65, 0]}}, ruleset="combat-time", map=CORRIDOR, rules={"opening": 0}
    )
    assert play(scenario, set={"west.players": True}).ticks("move", actor="a")[0] == 18
    assert (
        play(scenario, set={"west.players": True, "c.priority": 3}).ticks("move", actor="a")[0]
        == 24
    )


def test_a_blocked_mover_loses_only_the_first_of_several_steps_on_a_tick():
    west = {
        "a": {"at": [0, 0], "speed": 150, "orders": [move(40)]},
        "c": {"at": [5, 0], "speed": 150, "orders": [wait(2), move(60)]},
    }
    log = play(brawl(west, {"b": {"at": [65, 0]}}, map=CORRIDOR))
    assert log.ticks("move", actor="a")[:3] == [3, 3, 4]


def test_whoever_loses_a_square_gives_up_on_the_same_tick():
    both = {"orders": [move(5), "swift"]}
    logs = many(duel(both, both, map="...", distance=10), 20)
    assert {tuple(log.ticks("action", action="swift")) for log in logs} == {(2, 4)}


def test_two_who_want_each_others_square_give_up():
    log = play(duel({"orders": [move(5), "swift"]}, {"orders": [move(0), "swift"]}, map=".."))
    assert log.ticks("action", action="swift") == [4, 4]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("order", [move(-70), {"do": "move", "away_from": "b", "distance": 70}])
def test_a_scripted_move_goes_all_the_way_before_the_next_order(ruleset, order):
    log = play(duel({"orders": [order, "defend"]}, ruleset=ruleset))
    assert log.of("move")[-1]["x"] == -70
    assert log.of("move")[-1]["seq"] < log.of("action", action="defend")[0]["seq"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_charge_from_afar_closes_first(ruleset):
    assert len(play(duel({"orders": ["charge"]}, ruleset=ruleset, distance=100)).of("attack")) == 1


def test_a_side_action_chosen_as_a_reaction_leaves_the_main_one_alone():
    tactic = {"lines": ["attack"], "reactions": [{"when": "hit", "do": "other", "beside": True}]}
    jabber = {"spells": [JAB], "orders": ["cast"]}
    scenario = duel(
        {"weapons": "halberd", "agent": "own"},
        jabber,
        ruleset="tccs",
        agents={"own": tactic},
        time_limit=18,
    )
    log = play(scenario)
    assert log.of("action", beside=True)
    assert not log.of("abort")


def test_a_skipped_phase_cannot_be_dodged_by_a_change_of_mind():
    orders = ["attack", {"do": "attack", "ticks": 1}, "attack"]
    assert len(play(duel({"attacks": "1/2", "orders": orders}, ruleset="tccs")).of("attack")) == 1


@pytest.mark.parametrize("first", ["brief", "long"])
def test_two_bonuses_of_one_kind_do_not_stack_and_each_keeps_its_own_time(first):
    def giver(amount, duration):
        spell = {
            "name": "ward",
            "level": 0,
            "condition": "shielded",
            "amount": amount,
            "duration": duration,
        }
        return {"spells": [spell], "orders": [{"do": "cast", "target": "a"}]}

    givers = {"brief": giver(8, 10), "long": giver(1, 500)}
    west = {first: givers[first], **givers, "a": {"ac": 10, "at": [50, 0]}}
    log = play(brawl(west, {"b": {"at": [55, 0], "orders": [{"do": "attack", "repeat": 3}]}}))
    assert log.of("attack").pick("tick", "ac") == [(10, 10), (20, 18), (30, 11)]


def test_a_bow_that_was_put_away_is_no_longer_ready():
    orders = [{"do": "draw", "with": "dagger"}, {"do": "attack", "with": "longbow"}]
    log = play(duel({"weapons": ["longbow", "dagger"], "ready": True, "orders": orders}))
    assert log.ticks("attack") == [10 + 10 + 45]


def test_two_who_step_into_reach_together_can_react():
    tactic = {"lines": [move(100)], "reactions": [{"when": "contact", "do": "defend"}]}
    log = play(
        duel(
            {"at": [0, 0], "agent": "own"},
            {"at": [10, 5], "orders": [move(-100, 5)]},
            agents={"own": tactic},
        )
    )
    assert log.of("contact").pick("tick", "actor", "source") == [(2, "a", "b"), (2, "b", "a")]
    assert log.ticks("action", action="defend") == [2]


def test_drawing_a_pole_arm_makes_contact():
    guard = {"weapons": ["dagger", "halberd"], "orders": [{"do": "draw", "with": "halberd"}]}
    assert play(duel(guard, distance=10)).of("contact").pick("tick", "actor") == [(10, "b")]
