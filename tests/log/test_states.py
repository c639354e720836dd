"""The view `states` agrees with the replay at every tick."""

from itertools import pairwise
from pathlib import Path

import pytest
from arena import JAB, brawl, duel, tickfight

import des
from des.log import batches, phases
from des.show.pages.tracks import tracks
from des.show.story.day import parts_of
from des.show.wording import spoken

RELEASED = Path(__file__).parents[1] / "released"


def at(track, tick, default=None):
    return next((value for start, value in reversed(track) if start <= tick), default)


def replayed(scenario, events):
    """Yield what the replay shows of each combatant, at each tick near one that has an event."""
    last, played = events[-1]["tick"], phases.phases(events)
    ticks = {event["tick"] for event in events} | {phase.end for phase in played}
    ticks = sorted({near for tick in ticks for near in (tick - 1, tick, tick + 1) if near <= last})
    for name, history in tracks(scenario, events)[0].items():
        own = [one for one in played if one.action["actor"] == name and not one.action["beside"]]
        for tick in ticks:
            if (place := at(history.places, tick)) is None:
                yield name, tick, None
                continue
            x, y = (feet - (place[2] - 5) / 2 if place[2:] else feet for feet in place[:2])
            phase = at([(one.start, one) for one in own], tick)
            is_cut_off = phase and tick == last == phase.end != phase.due and not phase.cut
            doing = phase.phase if phase and (tick < phase.end or is_cut_off) else None
            conditions = set(filter(None, at(history.conditions, tick, "").split(", ")))
            health = at(history.health, tick), at(history.states, tick)
            yield name, tick, (*health, x, y, conditions, doing)


def shown(row):
    conditions = set(map(spoken, row["conditions"]))
    return row["hp"], row["state"], row["x"], row["y"], conditions, row["phase"]


def agreed_rows(log):
    """Check a log's `states` against the replay of each of its fights, and return its rows."""
    rows = list(des.analyze(log, sql="FROM states ORDER BY fight_id, actor, tick"))
    fights = []
    for fight in des.LogReader(log):
        scenario = fight.header.scenario
        parts = parts_of(scenario, fight.events) if scenario.is_day else []
        fights += [(one.scenario, one.events) for one in parts] or [(scenario, fight.events)]
    for fight_id, fight in zip(sorted({row["fight_id"] for row in rows}), fights, strict=True):
        by_actor = {}
        for row in rows:
            if row["fight_id"] == fight_id:
                by_actor.setdefault(row["actor"], []).append(row)
        for name, tick, expected in replayed(*fight):
            found = [
                one for one in by_actor.get(name, []) if one["tick"] <= tick < one["until_tick"]
            ]
            assert list(map(shown, found)) == [expected] * bool(expected), (fight_id, name, tick)
        for own in by_actor.values():
            assert all(shown(one) != shown(after) for one, after in pairwise(own))
    return rows


@pytest.mark.parametrize(
    ("scenario", "ruleset"),
    [
        *(("skirmish", name) for name in ("action-times", "cast-bar", "combat-time", "phased")),
        *(("skirmish", name) for name in ("count-up", "splinter", "tccs", "rounds")),
        *((name, None) for name in ("ambush", "troll-den", "dragon-lair", "day")),
    ],
)
def test_states_agree_with_the_replay(scenario, ruleset):
    des.odds(des.load(scenario, ruleset=ruleset), 2, seed=1, workers=1, log="l.jsonl")
    assert {"up", "down"} <= {row["state"] for row in agreed_rows("l.jsonl")}


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
@pytest.mark.parametrize("name", ["log.jsonl", "log.parquet"])
def test_states_of_released_logs_agree_with_the_replay(version, name):
    assert agreed_rows(RELEASED / version / name)


def test_a_summoned_creature_has_rows_from_its_coming_until_it_has_gone():
    call = {"name": "call", "level": 0, "range": 0}
    call["on_cast"] = {"summon": {"member": "wolf", "lasts": 20}}
    caster = {"spells": [call], "orders": [{"do": "cast", "with": "call"}]}
    scenario = brawl({"a": caster, "wolf": {"summoned": True}}, {"b": {}}, time_limit="5s")
    des.odds(scenario, 1, seed=1, workers=1, log="l.jsonl")
    rows = [row for row in agreed_rows("l.jsonl") if row["actor"] == "wolf"]
    assert [(row["tick"], row["state"]) for row in rows] == [(15, "up"), (35, "fled")]


def stacked(stacks):
    """`b` is hurt, and given 1 of a mark on ticks 15 and 45, and 2 on 30. Each lasts 40 ticks."""
    spells = [
        JAB | {"name": f"hex{amount}", "uses": 9}
        | {"on_cast": {"gives": {"mark": "hexed", "amount": amount, "lasts": 40}}}
        for amount in (1, 2)
    ]  # fmt: skip
    orders = [{"do": "cast", "with": f"hex{amount}", "target": "b"} for amount in (1, 2, 1)]
    ruleset = {"extends": "action-times", "marks": {"Hexed": {"ac": "-amount", "stacks": stacks}}}
    return duel({"spells": spells, "orders": orders}, ruleset=ruleset, time_limit="12s")


@pytest.mark.parametrize("stacks", ["greatest", "separate", "add", "replace"])
def test_a_condition_lasts_until_its_last_stack_ends(stacks):
    des.odds(stacked(stacks), 1, seed=1, workers=1, log="l.jsonl")
    rows = [row for row in agreed_rows("l.jsonl") if row["conditions"]]
    assert [(row["tick"], row["until_tick"]) for row in rows] == [(15, 30), (30, 45), (45, 85)]


def test_a_batch_knows_the_ruleset_of_a_header_in_an_earlier_one(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 1)
    des.odds(stacked("separate"), 200, seed=1, workers=1, log="l.jsonl")
    query = "SELECT DISTINCT until_tick FROM states WHERE 'Hexed' IN conditions AND tick >= 45"
    assert des.analyze("l.jsonl", sql=query).rows == [(85,)]


def test_one_join_says_where_everyone_was_when_a_spell_landed():
    orders = [{"do": "cast", "with": "jab", "target": "b"}]
    caster = {"spells": [JAB | {"damage": 4}], "orders": orders, "at": [0, 0], "hp": 7}
    des.run(duel(caster, {"at": [30, 5], "hp": 4}), seed=1, log="l.jsonl")
    query = """SELECT s.actor, s.x, s.y, s.hp FROM events e JOIN states s USING (fight_id)
        WHERE e.event = 'cast' AND e.tick >= s.tick AND e.tick < s.until_tick ORDER BY 1"""
    assert tickfight("analyze", "l.jsonl", "--sql", query, "--json").json == [
        {"actor": "a", "x": 0, "y": 0, "hp": 7},
        {"actor": "b", "x": 30, "y": 5, "hp": 0},
    ]
    for name in ("states.csv", "states.parquet"):
        assert tickfight("analyze", "l.jsonl", "--sql", "FROM states", "-o", name).status == 0
