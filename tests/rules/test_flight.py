"""Missiles and spells that take time to arrive."""

import math

import pytest
from arena import RULESETS, brawl, duel, play, play_with_dice
from hypothesis import given, settings
from hypothesis import strategies as st

import des
from des.config.resolve.catalog import Catalog
from des.documents.diagnostics import STRICT
from des.engine import referee
from des.engine.arrivals import start_fight
from des.engine.ending import whole_fight
from des.engine.fork import fork

FLIGHT = {"rules": {"flight": True}}
BOW = {"base": "longbow", "flight_speed": 200, "damage": 5, "crit": "none"}
SHOOT = {"do": "attack", "with": "longbow", "target": "b"}
ARCHER = {"weapons": [BOW], "attack_bonus": 50, "orders": [SHOOT]}
LOOSED = 45  # draw, nock, pull and aim


def caster(ticks, target="a", **spell):
    """Its spell is finished on this tick."""
    rules = {"spell": {"cast": ticks}}
    orders = [{"do": "cast", "with": "zap", "target": target}]
    return {"spells": [{"name": "zap", "level": 0} | spell], "orders": orders, "rules": rules}


def paused(scenario, tick):
    fight = start_fight(des.load(scenario).plan, 1, 0)
    fight.pause_after = tick
    referee.play(fight)
    return fight


def fact(scenario, tick, name):
    return des.load(scenario).measure(name).node.value(whole_fight(paused(scenario, tick)))


@settings(max_examples=20, deadline=None)
@given(st.integers(2, 100), st.integers(50, 200))
def test_an_arrow_takes_its_distance_over_its_speed(squares, speed):
    archer = ARCHER | {"weapons": [BOW | {"flight_speed": speed}]}
    log = play(duel(archer, distance=5 * squares, **FLIGHT))
    flight = math.ceil(50 * squares / speed)
    assert log.of("loose").pick("tick", "target", "ticks") == [(LOOSED, "b", flight)]
    assert log.ticks("attack") == [LOOSED + flight]


def test_by_default_it_arrives_at_once():
    log = play(duel(ARCHER, distance=200))
    assert (log.ticks("loose"), log.ticks("attack")) == ([], [LOOSED])


def test_under_half_a_tick_is_no_time():
    log = play(duel(ARCHER, distance=200, ruleset="tccs", **FLIGHT))
    assert log.of("attack")
    assert not log.of("loose")


def test_every_missile_in_the_catalog_has_a_speed():
    for name in Catalog(STRICT).names("weapons"):
        loaded = des.load(duel({"weapons": [name]}, **FLIGHT))
        attack = loaded.plan.recruits[0].sheet.attacks[0]
        assert bool(attack.flight_top) == attack.missile, name


def test_a_missile_with_no_speed_is_reported():
    rock = {"name": "rock", "kind": "thrown", "damage": 1}
    [warning] = des.load(duel({"weapons": [rock]}, **FLIGHT)).warnings
    assert "a's rock has no `flight_speed`" in warning


@pytest.mark.parametrize(
    "gear",
    [
        {"weapons": [{"base": "longsword", "flight_speed": 9}]},
        {"spells": [{"name": "blast", "damage": 1, "cone": 15, "flight_speed": 9}]},
    ],
)
def test_a_speed_for_what_cannot_fly_is_refused(gear):
    with pytest.raises(des.InputError, match="flight_speed"):
        des.load(duel(gear))


def test_the_spell_is_finished_while_the_arrow_flies():
    scenario = duel(ARCHER, caster(50, damage=1, range=500), distance=200)
    for flight, casts in ((False, []), (True, [50])):
        rules = {"rules.flight": flight, "rules.interruption": "always"}
        assert play_with_dice(scenario, then=10, set=rules).ticks("cast") == casts


def test_it_is_rolled_against_the_target_as_it_then_is():
    shield = caster(50, "b", condition="shielded", amount=4, range=0)
    log = play(duel(ARCHER, shield, distance=200, **FLIGHT))
    assert log.of("attack").pick("tick", "ac") == [(55, 4)]


def test_it_keeps_the_aim_that_it_was_loosed_with():
    rules = {"flight": True, "marks": {"steady": {"attack": 3, "ends_on": "attack"}}}
    steady = {"triggers": {"settle": {"when": "start", "then": {"gives": "steady"}}}}
    log = play(duel(ARCHER | steady, distance=100, rules=rules))
    assert log.ticks("condition_end") == [LOOSED]
    assert log.of("attack").pick("tick", "bonus") == [(50, 53)]


@pytest.mark.parametrize(
    ("hp", "winner", "reason"), [(5, None, "all_down"), (6, "east", "last_standing")]
)
def test_it_lands_though_the_archer_has_fallen_and_the_fight_waits(hp, winner, reason):
    killer = caster(47, damage=50, range=500) | {"hp": hp}
    log = play_with_dice(duel(ARCHER | {"hp": 1}, killer, distance=200, **FLIGHT), then=10)
    assert log.ticks("down", actor="a") == [47]
    assert log.of("fight_end").pick("tick", "winner", "reason") == [(55, winner, reason)]


def test_it_is_wasted_if_its_target_has_fallen():
    west = {"a": ARCHER, "c": caster(47, "b", damage=5, range=500)}
    log = play(brawl(west, {"b": {"hp": 1}}, distance=200, **FLIGHT))
    assert log.of("wasted").pick("tick", "cause") == [(55, "target down")]
    assert log.of("fight_end").pick("tick", "winner") == [(55, "west")]


def test_a_burst_goes_off_where_it_was_aimed():
    bomb = caster(10, "b", damage=1, area=5, range=500, flight_speed=20)
    runner = {"orders": [{"do": "wait", "ticks": 12}, {"do": "move", "toward": "a"}]}
    stays, runs = (play(duel(bomb, b, distance=100, **FLIGHT)) for b in ({}, runner))
    assert stays.ticks("cast") == runs.ticks("cast") == [10 + 50]
    assert runs.of("cast").pick("x", "y") == runs.of("loose").pick("x", "y")
    assert stays.of("save")
    assert not runs.of("save")


@pytest.mark.parametrize("tick", [20, 50])
@pytest.mark.parametrize("name", ["a.lands_in", "b.danger_in"])
def test_facts_count_the_flight(tick, name):
    scenario = duel(ARCHER, distance=200, **FLIGHT)
    now = paused(scenario, tick).now
    assert fact(scenario, tick, name) == 55 - now


@pytest.mark.parametrize(("flight", "ticks"), [(False, 45), (True, 55)])
def test_my_ticks_counts_the_flight(flight, ticks):
    agents = {"sure": {"lines": [SHOOT | {"if": f"my_ticks == {ticks}"}]}}
    archer = {"weapons": [BOW], "agent": "sure"}
    scenario = duel(archer, distance=200, agents=agents, rules={"flight": flight}, time_limit="6s")
    assert play(scenario).ticks("attack") == [ticks]


def test_a_fork_keeps_the_shots_in_flight():
    fight = paused(duel(ARCHER, {"hp": 5}, distance=200, **FLIGHT), 50)
    for one in (fork(fight), fight):
        one.pause_after = 99
        referee.play(one)
        assert one.combatants[0].gear[0].attacks == 1


def test_timing_and_the_story_tell_of_it():
    scenario = duel(ARCHER, distance=200, **FLIGHT)
    assert "then flies at 200 ft a second: 1 s over 200 ft" in str(des.timing(scenario))
    story = [(line.time, line.text) for line in des.run(scenario, seed=1).story]
    assert ("4.5 s", "a's arrow flies at b, to land at 5.5 s.") in story


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_shot_arrives_and_the_log_replays(ruleset):
    slow = {"rules.flight": True, "Ilsa.longbow.flight_speed": 5, "cult.fireball.flight_speed": 5}
    scenario = des.load("skirmish", ruleset=ruleset, set=slow)
    for fight in range(3):
        run = des.run(scenario, seed=1, fight=fight, log="one.jsonl")
        arrivals = {
            (one["action_id"], one["tick"])
            for one in run.events
            if one["event"] in ("attack", "cast", "wasted")
        }
        shots = [one for one in run.events if one["event"] == "loose"]
        assert shots
        assert any(" flies " in line.text for line in run.story)
        assert all((one["action_id"], one["tick"] + one["ticks"]) in arrivals for one in shots)
        assert des.verify("one.jsonl")
