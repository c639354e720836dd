"""These queries find what changes when, in a batch of fights. Curves and maps are their sums."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from des.log.database import Connection
from des.log.states import HEALTH_AND_PLACE
from des.log.views import add_views

FIELDS = ("x", "y")  # needed here, besides those that the default answers count
Rows = list[tuple[Any, ...]]
Columns = dict[str, np.ndarray]

# Each combatant is in two groups: its side, whose `member` is null, and its member of that side.
_TABLES = {
    "ends": """
        SELECT fight_id, e.fight, {variant} AS variant, n.label AS encounter,
            e.variant AS own_variant, e.winner, e.reason, e.tick AS last_tick, e.seconds,
            e.seq + 1 AS events, 1e6 * e.seconds / greatest(e.tick, 1) AS tick_microseconds,
            headers
        FROM (
            SELECT *, count(*) FILTER (event = 'header')
                OVER (PARTITION BY variant ORDER BY fight_id) AS headers
            FROM events WHERE event = 'header' OR (event = 'fight_end' AND {wanted})
            QUALIFY event = 'fight_end'
        ) e
        LEFT JOIN (FROM events WHERE event = 'encounter') n USING (fight_id)
    """,
    "roster": """
        SELECT *, dense_rank() OVER (ORDER BY variant, encounter, side, member) AS group_id FROM (
            SELECT e.*, j.seq, j.actor, j.side, j.tick AS joined, unnest([NULL, {member}]) AS member
            FROM (FROM events WHERE event = 'join') j JOIN ends e USING (fight_id)
        )
    """,
    "stretches": f"""
        SELECT *, CASE state WHEN 'fled' THEN 0 ELSE greatest(hp, 0) END AS counted_hp,
            (state = 'up')::INT AS up,
            counted_hp - lag(counted_hp, 1, 0) OVER so_far AS hp_gain,
            up - lag(up, 1, 0) OVER so_far AS up_gain
        FROM ({HEALTH_AND_PLACE}) WINDOW so_far AS (PARTITION BY fight_id, actor ORDER BY tick)
    """,
}
_MEMBER = {
    "actor": "regexp_replace(j.actor, '(.)-[0-9]+$', '\\1')",  # goblin-1 and goblin-2 are goblin
    "agent": "j.agent",
    "side": "",
}
_TIME = "round(tick * tick_microseconds)::BIGINT AS time"
_LENGTH = "(coalesce(next_tick, last_tick) - tick) * tick_microseconds / 1e6"

_GROUPS = """
    SELECT group_id, variant, encounter, side, member, count(*), list(DISTINCT actor) FROM roster
    GROUP BY ALL ORDER BY min((fight_id, seq)), member NULLS FIRST
"""
# `headers` is how many of its variant's come before the fight in the batch. Joined logs have more.
_ENDINGS = """
    SELECT variant, encounter, headers, winner, reason, seconds, count(*),
        min((fight_id, own_variant, fight, events))
    FROM ends GROUP BY variant, own_variant, encounter, headers, winner, reason, seconds ORDER BY 8
"""
_HEALTH = f"""
    SELECT group_id, {_TIME}, sum(up_gain)::BIGINT AS up, sum(hp_gain)::BIGINT AS gain,
        (sum(gain) OVER (PARTITION BY fight_id, group_id ORDER BY tick))::BIGINT AS hp
    FROM (FROM stretches WHERE hp_gain <> 0 OR up_gain <> 0) JOIN roster USING (fight_id, actor)
    GROUP BY fight_id, group_id, tick, tick_microseconds ORDER BY group_id
"""
_BLOWS = f"""
    SELECT group_id, {_TIME},
        sum(CASE event WHEN 'damage' THEN amount ELSE 0 END)::BIGINT AS damage,
        count(*) FILTER (event = 'interrupt') AS interrupts
    FROM (FROM events WHERE event IN ('damage', 'interrupt')) JOIN roster USING (fight_id, actor)
    GROUP BY ALL ORDER BY group_id
"""
# With turns, actions take no time. So the time from one's turn to its next goes to the main thing
# done in that turn, for as long as one is up.
_TURNS = """
    SELECT fight_id, actor, tick AS start_tick,
        lead(tick) OVER (PARTITION BY fight_id, actor ORDER BY tick) AS end_tick,
        arg_min(action, (action NOT IN ('attack', 'cast', 'use'), action = 'move', seq)) AS deed
    FROM events WHERE event IN ('turn', 'action')
        AND fight_id IN (SELECT fight_id FROM events WHERE event = 'turn')
    GROUP BY fight_id, actor, tick HAVING bool_or(event = 'turn')
"""
_TIME_SPENT = f"""
    WITH turns AS ({_TURNS})
    SELECT group_id, activity, sum(spent) FROM (
        SELECT group_id, CASE state WHEN 'up' THEN 'idle' WHEN 'dead' THEN 'down' ELSE state END,
            {_LENGTH}
        FROM stretches JOIN roster USING (fight_id, actor)
        UNION ALL  -- time in a phase is taken off that spent idle
        SELECT group_id, unnest([phase, 'idle']), unnest([spent, -spent]) FROM (
            SELECT group_id, phase, sum(p.seconds) AS spent
            FROM phases p JOIN roster USING (fight_id, actor) ANTI JOIN turns USING (fight_id)
            WHERE NOT beside GROUP BY ALL
            UNION ALL
            SELECT group_id, deed, sum(tick_microseconds / 1e6 * greatest(
                0, least(end_tick, next_tick, last_tick) - greatest(start_tick, tick)
            ))
            FROM turns JOIN stretches USING (fight_id, actor) JOIN roster USING (fight_id, actor)
            WHERE state = 'up' AND deed IS NOT NULL GROUP BY ALL
        )
    ) AS parts(group_id, activity, spent) GROUP BY ALL
"""
_SQUARES = f"""
    SELECT group_id, x, y, sum(up * {_LENGTH}), sum(coalesce(falls, 0))::BIGINT
    FROM stretches JOIN roster USING (fight_id, actor) LEFT JOIN (
        SELECT fight_id, actor, tick, count(*) AS falls
        FROM events WHERE event = 'down' GROUP BY ALL
    ) USING (fight_id, actor, tick)
    WHERE member IS NULL GROUP BY ALL
"""


@dataclass(frozen=True)
class Changes:
    """This is what the queries of the same names find in one batch. Times are in microseconds."""

    groups: Rows
    endings: Rows
    health: Columns
    blows: Columns
    time_spent: Rows
    squares: Rows


def changes(connection: Connection, who: str, by_variant: bool, variant: int | None) -> Changes:
    """Find the changes in the table `events`, for one `variant` or, with None, for all.

    `who` is "actor", "agent" or "side". Without `by_variant`, every variant is given as 0.
    """
    add_views(connection, ["phases"])
    choices = {
        "variant": "e.variant" if by_variant else "0",
        "wanted": "true" if variant is None else f"variant = {variant:d}",
        "member": _MEMBER[who],
    }
    for name, query in _TABLES.items():
        connection.execute(f"CREATE TEMP TABLE {name} AS {query.format(**choices)}")

    def columns(query: str) -> Columns:
        return {name: np.asarray(one) for name, one in connection.sql(query).fetchnumpy().items()}

    def rows(query: str) -> Rows:
        return connection.sql(query).fetchall()

    return Changes(
        rows(_GROUPS),
        rows(_ENDINGS),
        columns(_HEALTH),
        columns(_BLOWS),
        rows(_TIME_SPENT),
        rows(_SQUARES),
    )
