"""The SimPy process, pausing for an outside decision, and forking."""

import gc
import json
import os
import subprocess
import sys
import weakref
from pathlib import Path

import pytest
import simpy
from arena import JAB, RULESETS, duel, play

import des
from des.engine import referee
from des.engine.arrivals import start_fight
from des.engine.fork import fork, fork_as_seen_by


@pytest.fixture
def scheduled(monkeypatch):
    """Every event that SimPy schedules, with its delay."""
    seen, schedule = [], simpy.Environment.schedule

    def record(env, event, priority=simpy.events.NORMAL, delay=0):
        seen.append((type(event), env.now, delay))
        schedule(env, event, priority, delay)

    monkeypatch.setattr(simpy.Environment, "schedule", record)
    return lambda kind: [(now, delay) for one, now, delay in seen if issubclass(one, kind)]


def test_each_phase_and_step_is_one_simpy_timeout(scheduled):
    orders = ["attack", {"do": "move", "to": [-15, 0]}, "cast"]
    play(duel({"weapons": "longbow", "spells": [JAB], "orders": orders}))
    assert [delay for _, delay in scheduled(simpy.Timeout)] == [10, 5, 20, 10, 2, 2, 1, 15]
    assert len(scheduled(simpy.events.Initialize)) == 2


@pytest.mark.parametrize(
    ("order", "hit_on", "phase"),
    [
        ({"with": "heavy-crossbow"}, 5, "span"),
        ({"with": "longbow"}, 12, "nock"),
        ({"with": "longbow"}, 20, "pull"),
        ({"with": "longbow"}, 40, "aim"),
        ({"with": "longbow", "hold_until": "target.down"}, 50, "hold"),
        ({"do": "cast"}, 5, "cast"),
    ],
)
def test_damage_breaks_a_phase_with_a_real_interrupt(scheduled, order, hit_on, phase):
    orders = [{"do": "wait", "ticks": 20}, {"do": "attack"} | order]
    victim = {"weapons": order.get("with"), "spells": [JAB], "orders": orders}
    enemy = {"spells": [JAB], "orders": [{"do": "wait", "ticks": hit_on + 5}, "cast"]}
    log = play(duel(victim, enemy, rules={"interruption": "always"}))
    assert log.of("interrupt").pick("tick", "phase") == [(20 + hit_on, phase)]
    assert scheduled(simpy.events.Interruption) == [(20 + hit_on, 0)]


def test_stock_simpy_gives_the_same_logs():
    fights = [("skirmish", ruleset) for ruleset in RULESETS] + [("goblins", "action-times")]
    script = Path(__file__).with_name("stock_timeline.py")
    # A compiled module cannot be replaced, so the stock version runs on the source.
    from_source = os.environ | {"PYTHONPATH": str(script.parents[2])}
    command = [sys.executable, script, json.dumps(fights)]
    printed = subprocess.run(command, env=from_source, stdout=subprocess.PIPE, check=True).stdout
    ours = [des.run(name, ruleset=ruleset, seed=1).events for name, ruleset in fights]
    assert json.loads(printed) == ours


def test_a_fork_in_mid_pull_goes_on_from_there_and_leaves_the_original_alone():
    archer = {"weapons": [{"base": "longbow", "damage": 3, "crit": "none"}], "orders": ["attack"]}
    fight = start_fight(des.load(duel(archer, {"hp": 3})).plan, 1, 0)
    fight.pause_after = 20
    assert not referee.play(fight)
    twin = fork(fight)
    assert twin.lanes[0].action.phase.name == "pull"
    assert referee.play(twin)
    assert (twin.now, twin.score.winner) == (45, 0)
    assert (fight.now, fight.combatants[1].health.hp, fight.score.reason) == (15, 3, "")


def test_an_imagined_fight_has_fresh_dice_and_none_of_the_enemys_orders():
    swings = {
        "weapons": [{"name": "axe", "damage": "1d1000"}],
        "orders": [{"do": "attack", "repeat": 3}],
    }
    fight = start_fight(des.load(duel(swings, swings)).plan, 1, 0)
    fight.pause_after = 5
    referee.play(fight)
    twins = [
        fork_as_seen_by(fight, fight.combatants[0], 9, number, fight.policies)
        for number in range(5)
    ]
    assert all(map(referee.play, twins))
    assert {tuple(f.gear[0].attacks for f in twin.combatants) for twin in twins} == {(3, 1)}
    assert len({twin.combatants[1].health.hp for twin in twins}) == 5


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_closed_fight_leaves_nothing_for_the_garbage_collector(ruleset):
    plan = des.load("skirmish", ruleset=ruleset).plan
    gc.collect()
    gc.disable()
    try:
        for number in range(20):
            fight = start_fight(plan, 1, number)
            referee.play(fight)
            fight.close()
        env = weakref.ref(fight.timeline.env)
        del fight
        assert env() is None
        assert not [
            one for one in gc.get_objects() if type(one).__name__ == "Fight" and one.plan is plan
        ]
    finally:
        gc.enable()


def test_a_scenario_that_was_played_is_freed():
    def plans():
        gc.collect()
        return sum(type(one).__name__ == "Plan" for one in gc.get_objects())

    des.run("skirmish", seed=1)  # whatever is made only once
    before = plans()
    for hp in (20, 21):
        des.run(des.load("skirmish", set={"cult.hp": hp}), seed=1)
    assert plans() <= before


def test_the_log_does_not_depend_on_the_hash_seed(tmp_path):
    code = "import des; des.run('mirror', seed=5, log='{}.jsonl')"
    for name in ("1", "2"):
        env = os.environ | {"PYTHONHASHSEED": name}
        subprocess.run([sys.executable, "-c", code.format(name)], env=env, check=True)
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "2.jsonl").read_bytes()
