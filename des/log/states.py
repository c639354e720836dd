"""This module works out, in SQL, each combatant's state at the end of each tick."""

from __future__ import annotations

# A row for each tick on which a combatant's hit points, square or state are logged.
HEALTH_AND_PLACE = """
    WITH changes AS (
        SELECT fight_id, tick,
            CASE WHEN event IN ('damage', 'heal') THEN target ELSE actor END AS actor,
            arg_max(hp, seq) AS hp,
            arg_max(x, seq) FILTER (event <> 'up') AS x,
            arg_max(y, seq) FILTER (event <> 'up') AS y,
            arg_max(CASE
                WHEN event = 'join' THEN 'up'
                WHEN event IN ('up', 'down', 'dead', 'fled') THEN event
            END, seq) AS state
        FROM events WHERE event = 'move' OR (hp IS NOT NULL AND event <> 'between') GROUP BY ALL
    )
    SELECT fight_id, actor, tick, lead(tick) OVER so_far AS next_tick,
        last_value(hp IGNORE NULLS) OVER so_far AS hp,
        last_value(x IGNORE NULLS) OVER so_far AS x,
        last_value(y IGNORE NULLS) OVER so_far AS y,
        last_value(state IGNORE NULLS) OVER so_far AS state
    FROM changes WINDOW so_far AS (PARTITION BY fight_id, actor ORDER BY tick)
"""
