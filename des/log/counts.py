"""These queries count what happens in a batch of fights. Counts from any batches add up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from des.log.database import Connection
from des.log.events import fields_of
from des.log.views import add_views

# The summed figures, by the key that they are grouped under.
Counts = dict[tuple[Any, ...], list[Any]]

# Loading only these takes a quarter less time.
FIELDS_COUNTED = [
    *(field.name for field in fields_of("header")),
    "fights",
    *("actor", "side", "agent", "action_id", "ability", "action", "reason", "beside", "phase"),
    *("ticks", "missile", "hit", "critical", "amount", "source", "cause", "ticks_lost", "winner"),
    *("target", "hp", "type", "pool", "rolled_for", "success", "values"),
]

# Each query is its GROUP BY keys, its figures and its FROM clause. `c` is the actor's combatant,
# and `cast_list` is a stored copy of the view `combatants`.
_QUERIES = {
    "present": (
        "c.{who}",
        "count(DISTINCT fight_id), sum(ticks), sum(ticks * tick_seconds),"
        " sum(ticks_down), sum(ticks_down * tick_seconds),"
        " sum(ticks_fled), sum(ticks_fled * tick_seconds)",
        "cast_list c",
    ),
    "phases": (
        "c.{who}, p.ability, p.phase, p.beside",
        "count(*), sum(p.ticks), sum(p.seconds)",
        "phases p JOIN cast_list c USING (fight_id, actor)",
    ),
    "gear": (
        "c.{who}, ability",
        """count(*) FILTER (event = 'action' AND action <> 'draw'),
        count(DISTINCT (fight_id, action_id)) FILTER (event = 'cast'),
        count(*) FILTER (event = 'interrupt'),
        count(*) FILTER (event = 'abort'),
        count(*) FILTER (event = 'backfire'),
        count(*) FILTER (event = 'wasted' AND action_id IS NOT NULL),
        count(*) FILTER (event = 'attack'),
        count(*) FILTER (hit),
        count(*) FILTER (critical),
        count(*) FILTER (missile),
        count(*) FILTER (missile AND coalesce(seq < contact_seq, true)),
        sum(CASE event WHEN 'damage' THEN amount ELSE 0 END),
        sum(CASE event WHEN 'heal' THEN amount ELSE 0 END),
        count(*) FILTER (event = 'cast' OR action IN ('cast', 'use'))""",
        "(FROM events WHERE ability IS NOT NULL"
        " AND event NOT IN ('phase', 'save', 'roll', 'condition', 'pool', 'between'))"
        " JOIN cast_list c USING (fight_id, actor)",
    ),
    "interrupts": (
        "c.{who}, ability, phase, s.{who}, cause",
        "count(*), sum(ticks_lost)",
        "(FROM events WHERE event = 'interrupt') e JOIN cast_list c USING (fight_id, actor)"
        " LEFT JOIN cast_list s ON s.fight_id = e.fight_id AND s.actor = e.source",
    ),
    "wasted": (
        "c.{who}, why",
        "count(*), sum(lost), sum(lost * tick_seconds)",
        """(
            SELECT fight_id, actor, ticks_lost AS lost, CASE event
                WHEN 'interrupt' THEN 'interrupted: ' || cause WHEN 'abort' THEN 'aborted'
                ELSE cause END AS why
            FROM events WHERE event IN ('interrupt', 'abort', 'wasted')
            UNION ALL
            SELECT fight_id, b.actor, b.tick - a.tick, 'backfired'
            FROM events a JOIN events b USING (fight_id, action_id)
            WHERE a.event = 'action' AND b.event = 'backfire'
        ) JOIN cast_list c USING (fight_id, actor)""",
    ),
    "rolls": (
        "c.{who}, rolled_for, e.values",
        "count(*), count(success), count(*) FILTER (success)",
        "(FROM events WHERE event = 'roll') e JOIN cast_list c USING (fight_id, actor)",
    ),
    "triggers": (
        "c.{who}, event, cause",
        "count(*), count(DISTINCT fight_id)",
        "(FROM events WHERE event IN ('trigger', 'offer'))"
        " JOIN cast_list c USING (fight_id, actor)",
    ),
    "effects": (
        "c.{who}, ability, cause, type",
        "count(*), sum(amount * (event = 'damage')::INT), sum(amount * (event = 'heal')::INT)",
        "(FROM events WHERE event IN ('damage', 'heal')"
        " AND (ability IS NULL OR cause IS NOT NULL OR type IS NOT NULL))"
        " JOIN cast_list c USING (fight_id, actor)",
    ),
    "pools": (
        "c.{who}, pool, ability",
        "sum(greatest(-amount, 0)), sum(greatest(amount, 0))",
        "(FROM events WHERE event = 'pool') JOIN cast_list c USING (fight_id, actor)",
    ),
    # The bleeding of those who are down already is no setback.
    "setbacks": (
        "c.{who}, event",
        "count(*), sum(coalesce(amount, e.ticks, 0))",
        """(
            SELECT fight_id, coalesce(target, actor) AS actor, event, amount, ticks FROM events
            WHERE event IN ('delay', 'push', 'fled') OR (event = 'bleed' AND hp + amount > 0)
        ) e JOIN cast_list c USING (fight_id, actor)""",
    ),
    # A side has a first if it alone does that to an enemy on the earliest tick that any does.
    "firsts": (
        "c.side, what",
        "count(*), count(*) FILTER (won)",
        """(
            SELECT fight_id, any_value(variant) AS variant, what,
                any_value(side) AS side, any_value(won) AS won
            FROM (
                SELECT e.fight_id, c.variant, c.side, c.won, e.tick, e.what FROM (
                    SELECT fight_id, tick, event AS what, coalesce(source, actor) AS doer,
                        CASE event WHEN 'damage' THEN target ELSE actor END AS victim
                    FROM events
                    WHERE event = 'cast' OR (event = 'damage' AND amount > 0)
                        OR (event = 'down' AND source IS NOT NULL)
                        OR (event = 'interrupt' AND cause IN ('damage', 'effect'))
                ) e
                JOIN cast_list c ON c.fight_id = e.fight_id AND c.actor = doer
                JOIN cast_list v ON v.fight_id = e.fight_id AND v.actor = victim
                WHERE what = 'cast' OR v.side <> c.side
                QUALIFY e.tick = min(e.tick) OVER (PARTITION BY e.fight_id, what)
            ) GROUP BY fight_id, what HAVING min(side) = max(side)
        ) c""",
    ),
    "sides": (
        "c.side",
        "count(DISTINCT fight_id), count(DISTINCT fight_id) FILTER (won)",
        "cast_list c",
    ),
    "agents": ("c.agent", "count(DISTINCT fight_id)", "cast_list c"),
    "reasons": (
        "c.agent, reason",
        "count(*), count(DISTINCT fight_id)",
        "(FROM events WHERE event IN ('action', 'choice'))"
        " JOIN cast_list c USING (fight_id, actor)",
    ),
    # The fights of days, and under a null name the days themselves.
    "encounters": (
        "name, winner",
        "count(*), sum(seconds)",
        """(
            SELECT e.variant, e.winner, e.seconds, n.label AS name FROM events e
            LEFT JOIN (FROM events WHERE event = 'encounter') n USING (fight_id)
            WHERE e.event = 'day_end' OR (e.event = 'fight_end' AND n.label IS NOT NULL)
        ) c""",
    ),
    "outcomes": (
        "winner, reason",
        "count(*), sum(seconds), sum(seq + 1)",
        "(FROM events WHERE event = 'fight_end') c",
    ),
}


def count(connection: Connection, who: str) -> dict[str, Counts]:
    """Run every count over the table `events`, pooled by the column `who` of `combatants`.

    `who` is "actor" or "side", say. The result has each count by its name in `_QUERIES`. A count
    maps a key, which is the variant and then the query's own keys, to its list of figures.
    """
    add_views(connection, ("combatants", "phases"))
    connection.execute("CREATE TEMP TABLE cast_list AS FROM combatants")
    counts = {}
    for name, (keys, figures, source) in _QUERIES.items():
        query = f"SELECT c.variant, {keys.format(who=who)}, {figures} FROM {source} GROUP BY ALL"
        key_count = 1 + len(keys.split(","))  # the variant, then the query's own keys
        rows = connection.sql(query).fetchall()
        counts[name] = {row[:key_count]: list(row[key_count:]) for row in rows}
    return counts


def add(counts: Counts, key: tuple[Any, ...], figures: Sequence[Any]) -> None:
    """Add each figure to the matching sum in `counts[key]`."""
    sums = counts.get(key)
    if sums is None:
        counts[key] = list(figures)
    else:
        counts[key] = [total + figure for total, figure in zip(sums, figures, strict=True)]
