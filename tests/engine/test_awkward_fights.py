"""Situations that trip up combat simulators."""

import pytest
from arena import JAB, RULESETS, brawl, duel, many, play
from hypothesis import given, settings
from hypothesis import strategies as st

import des

ALWAYS = {"interruption": "always"}
CASTER = {"spells": [JAB | {"level": 3}], "orders": [{"do": "cast", "target": "b"}]}


def jab_on(tick, target="a", damage=1):
    orders = [{"do": "wait", "ticks": tick - 15}, {"do": "cast", "target": target}]
    return {"spells": [JAB | {"damage": damage}], "orders": orders}


def test_two_who_fell_each_other_on_one_tick_draw():
    log = play(duel(jab_on(20, "b") | {"hp": 1}, jab_on(20) | {"hp": 1}))
    assert log.of("fight_end").pick("tick", "winner", "reason") == [(20, None, "all_down")]


def test_a_caster_hit_twice_on_one_tick_checks_once_against_the_total():
    log = play(brawl({"a": CASTER}, {"b": jab_on(20, damage=30), "c": jab_on(20, damage=40)}))
    assert log.of("check").pick("dc") == [(10 + 70 + 3,)]
    assert log.of("interrupt").pick("source") == [("c",)]


def test_a_hit_on_the_tick_that_a_spell_completes_does_not_stop_it():
    log = play(duel(CASTER, jab_on(45), rules=ALWAYS))
    assert log.ticks("cast", actor="a") == [45]
    assert not log.of("interrupt")


def test_a_caster_can_fall_to_its_own_fireball():
    mage = {"hp": 1, "spells": "fireball", "orders": [{"do": "cast", "target": "b"}]}
    log = play(duel(mage, rules=ALWAYS))
    assert log.of("down").pick("actor", "source") == [("a", "a")]
    assert log[-1]["winner"] == "east"


@pytest.mark.parametrize(("target", "event"), [("b", "wasted"), ("nearest enemy", "switch")])
def test_a_target_that_falls_in_mid_cast(target, event):
    mage = CASTER | {"orders": [{"do": "cast", "target": target}]}
    log = play(brawl({"a": mage, "d": jab_on(30, "b")}, {"b": {"hp": 1}, "c": {"at": [50, 0]}}))
    assert log.ticks(event) == [45]
    assert log.of("cast", actor="a").pick("target") == ([("c",)] if event == "switch" else [])


HOLDER = {"weapons": "longbow", "orders": [{"do": "attack", "hold_until": "target.casting"}]}


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    ("member", "field"),
    [
        ({"weapons": "dagger", "dr": 100, "agent": "default"}, {}),
        (  # who could walk would close in, and fight unarmed
            {"weapons": [{"base": "longbow", "ammo": 2}], "speed": 0, "agent": "default"},
            {"distance": 30},
        ),
        (
            {"weapons": ["longbow", "halberd"], "agent": "default"},
            {"map": "...#...", "distance": 30},
        ),
        (HOLDER, {"distance": 30}),
    ],
    ids=["reduction", "arrows", "wall", "holding"],
)
def test_fights_that_nobody_can_win_are_stalemates(ruleset, member, field):
    assert play(duel(member, member, ruleset=ruleset, **field))[-1]["reason"] == "stalemate"


CLOSER = {"hp": 5, "ac": 10, "agent": "default"}


@settings(max_examples=60)
@given(st.sampled_from(RULESETS), st.integers(-25, 25), st.integers(1, 25), st.integers(0, 99))
def test_two_who_close_from_any_gap_and_angle_meet(ruleset, x, y, seed):
    log = play(
        duel(CLOSER | {"at": [0, 0]}, CLOSER | {"at": [5 * x, 5 * y]}, ruleset=ruleset), seed
    )
    assert log[-1]["reason"] in ("last_standing", "all_down")
    assert len(log.of("move", actor="a")) < max(abs(x), y) + 3


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("length", [4, 5])
def test_two_who_close_round_a_wall_meet(ruleset, length):
    rows = [".....", *["..#.."] * length, "....."]
    places = {"at": [5, 10]}, {"at": [15, 5 * length - 5]}
    for log in many(duel(*(CLOSER | at for at in places), ruleset=ruleset, map=rows), 20):
        assert log[-1]["reason"] in ("last_standing", "all_down")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_fifty_a_side_on_a_bridge_fight_to_the_end(ruleset):
    bank, river = "." * 8, "~" * 6
    rows = [bank + ("." * 6 if y == 5 else river) + bank for y in range(11)]
    side = {"frontage": 10, "members": {"orc": {"base": "orc", "count": 50}}}
    scenario = {"map": rows, "distance": 45, "sides": {"west": side, "east": side}}
    log = play(scenario, ruleset=ruleset)
    assert log[-1]["reason"] == "last_standing"
    assert len(log.of("down")) >= 50


def test_two_who_want_one_square_draw_lots():
    step = {"orders": [{"do": "move", "to": [5, 0]}]}
    logs = many(duel(step, step, map="...", distance=10), 60)
    assert {tuple(log.of("move").pick("actor", "tick")) for log in logs} == {
        (("a", 2),),
        (("b", 2),),
    }


def test_nobody_swaps_squares():
    there, back = ({"orders": [{"do": "move", "to": [x, 0]}]} for x in (15, 0))
    assert not play(duel(there, back, map="....")).of("move")


def test_a_blocked_mover_loses_only_its_blocked_steps():
    walker = {"at": [0, 0], "orders": [{"do": "move", "to": [15, 0], "gait": "walk"}]}
    door = {"at": [5, 0], "orders": [{"do": "wait", "ticks": 23}, {"do": "move", "to": [25, 0]}]}
    assert play(duel(walker, door, map="......")).ticks("move", actor="a") == [30, 40, 50]


def test_a_mover_gets_as_near_as_it_can_to_one_who_is_cut_off():
    seeker = {"at": [0, 10], "orders": [{"do": "move", "toward": "b"}, "swift"]}
    log = play(duel(seeker, {"at": [25, 0]}, map=["....~.", "....~~", "....~~"]))
    assert log.of("move")[-1]["x"] == 15
    assert log.of("action", action="swift")


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    "tactic",
    [
        {
            "lines": ["attack", "defend"],
            "reactions": [
                {"when": "anything", "do": "defend"},
                {"when": "anything", "do": "attack"},
            ],
        },
        {"lines": [{"do": "move", "to": [0, 0]}, {"do": "attack", "with": "longbow"}, "stand"]},
        {"lines": [{"do": "wait", "until": "true"}]},
        {"lines": [{"do": "other", "beside": True}]},
    ],
)
def test_time_advances_whatever_a_tactic_does(ruleset, tactic):
    own = {"agent": "own"}
    log = play(duel(own, own, ruleset=ruleset, agents={"own": tactic}, time_limit="3 rounds"))
    assert log[-1]["reason"] == "time_limit"


def test_a_ruleset_that_stops_the_clock_is_an_error_that_names_the_actor_and_line():
    rules = {"actions": {"move": {"phases": {"step": {"step": 0, "most_steps": 1}}}}}
    pace = {"lines": [{"do": "move", "to": [-5, 0]}, {"do": "move", "to": [0, 0]}]}
    with pytest.raises(des.FightError, match=r"time has stopped: a .*pace line"):
        play(duel({"agent": "pace"}, rules=rules, agents={"pace": pace}))


def test_a_charged_archer_changes_weapon_and_pays_the_ticks():
    archer = {"weapons": ["longbow", "shortsword"], "agent": "default", "ac": 50}
    log = play(duel(archer, {"agent": "default", "ac": 50}, distance=200, time_limit=120))
    (began,), (drawn,) = log.ticks("action", action="draw"), log.ticks("draw")
    assert drawn == began + 10
    assert log.of("attack", actor="a", ability="longbow")
    assert log.ticks("attack", ability="shortsword")[0] >= drawn + 10


def test_the_default_agent_lets_a_sleeper_lie_while_another_is_awake():
    nap = {"name": "nap", "condition": "asleep", "harmful": True}
    mage = {
        "spells": [nap, JAB],
        "agent": "default",
        "orders": [{"do": "cast", "with": "nap", "target": "b"}],
    }
    log = play(
        brawl({"a": mage}, {"b": {"at": [30, 0]}, "c": {"hp": 2, "at": [60, 0]}}, time_limit=75)
    )
    assert log.of("damage", target="b")[0]["seq"] > log.of("down", actor="c")[0]["seq"]
