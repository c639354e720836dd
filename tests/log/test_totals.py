"""`analyze` counts from the log and `odds` from the engine's tallies. They must agree."""

from collections import Counter

import pytest
from arena import RULESETS

import des
from des.log import batches

FIGHTS = 6
SOURCES = {
    "attacks": [("weapons", "attacks")],
    "hits": [("weapons", "hits")],
    "shots": [("shots", "shots")],
    "shots_before_contact": [("shots", "before_contact")],
    "spells_begun": [("spells", "begun")],
    "spells_finished": [("spells", "finished")],
    "lost": [("spells", "interrupted")],
    "damage": [("weapons", "damage"), ("spells", "damage")],
    "healing": [("spells", "healing")],
    "interrupts_taken": [("interrupts", "times")],
    "ticks_lost": [("interrupts", "ticks_lost")],
}
PARTY = {
    "distance": 60,
    "sides": {
        side: {"members": {f"{base}{side}": base for base in bases}}
        for side, bases in {
            "x": ["fighter", "archer", "mage", "cleric"],
            "y": ["orc", "archer", "mage", "cleric"],
        }.items()
    },
}


@pytest.mark.parametrize(
    ("ruleset", "tick"), [*((name, None) for name in RULESETS), ("action-times", "0.7s")]
)
def test_totals_equal_the_measures_of_odds(ruleset, tick):
    scenario = des.load(PARTY, ruleset=ruleset, tick=tick)
    actors = [roster_entry.name for roster_entry in scenario.plan.recruits]
    names = [f"{actor}.{measure}" for actor in actors for measure in [*SOURCES, "interrupts_given"]]
    odds = des.odds(
        scenario, FIGHTS, seed=7, measures=[*names, "seconds"], log="l.jsonl", workers=1
    )
    analysis = des.analyze("l.jsonl")

    totals = Counter()
    for measure, sources in SOURCES.items():
        for table, column in sources:
            for row in analysis.tables[table]:
                totals[f"{row['actor']}.{measure}"] += row[column]
    for row in analysis.interrupts:
        totals[f"{row['source']}.interrupts_given"] += row["times"]
    assert {name: totals[name] for name in names} == {
        name: round(odds.measures[name].mean * FIGHTS) for name in names
    }

    for side, rate in odds.sides.items():
        assert (
            sum(row["fights"] for row in analysis.outcomes if row["winner"] == side) == rate.count
        )
    mean = sum(row["share"] * row["mean_seconds"] for row in analysis.outcomes)
    assert mean == pytest.approx(odds.measures["seconds"].mean, rel=1e-4)

    # Nobody does two things at once in one lane, or anything while down.
    assert min(row["ticks"] for row in analysis.time) > 0
    overlaps = """
        SELECT count(*) FROM phases p JOIN events e USING (fight_id, actor)
        WHERE (e.event = 'down' OR e.beside = p.beside)
            AND e.tick > p.start_tick AND e.tick < p.end_tick
    """
    assert analysis.sql(overlaps).rows == [(0,)]


@pytest.mark.parametrize("name", ["l.jsonl", "l.parquet"])
def test_the_size_of_a_batch_changes_nothing(name, monkeypatch):
    des.odds("skirmish", 4, seed=1, log="l.jsonl", workers=1)
    whole = des.analyze("l.jsonl")
    whole.sql("COPY events TO 'l.parquet'")
    monkeypatch.setattr("des.log.reader._READ", 40_000)
    monkeypatch.setattr(batches, "BATCH_BYTES", 1)
    monkeypatch.setattr(batches, "BATCH_ROWS", 300)
    pieces = des.analyze(name)
    assert pieces == whole
    query = "SELECT * EXCLUDE (log) FROM events"
    assert pieces.sql(query) == whole.sql(query)
