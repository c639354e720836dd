"""This module works out, in SQL, each combatant's state at the end of each tick."""

from __future__ import annotations

from des.log import phases

_TRUE = ("true", "yes", "on", "y", "1")  # the ways to write it in a ruleset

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


def _slug(name: str) -> str:
    """Return SQL that normalizes a name, as the keys of a ruleset are."""
    return f"lower(regexp_replace(trim({name}), '[\\s_-]+', '-', 'g'))"


# How each header's ruleset stacks its conditions. A header has a row even if it sets none.
STACKING = f"""
    SELECT fight_id AS header_id, {_slug("mark.key")} AS name, CASE
            WHEN bool_or(setting = 'stacks' AND choice = 'separate') THEN 'separate'
            WHEN bool_or(setting = 'stacks' AND choice <> 'greatest') THEN 'single'
            WHEN bool_or(setting = 'on-target' AND choice IN {_TRUE}) THEN 'single'
        END AS stacks
    FROM (
        SELECT fight_id, try(scenario -> '$.ruleset.marks') AS marks
        FROM events WHERE event = 'header'
    ) LEFT JOIN json_each(marks) mark ON true LEFT JOIN LATERAL (
        SELECT {_slug("key")} AS setting, lower(value ->> '$') AS choice FROM json_each(mark.value)
    ) ON true
    GROUP BY ALL
"""

# The ticks during which each condition is held. One can be held several times over, and then a
# `condition_end` ends only the stack that runs out first, as in `des.show.combatants`. A step is a
# list of one stack, or an empty list for an end.
_CONDITIONS = f"""
    WITH given AS (
        SELECT fight_id, actor, condition, seq, tick, event, stacks,
            CASE event WHEN 'condition' THEN [(coalesce(tick + ticks, 1e18), amount)] ELSE [] END
                AS step,
            CASE WHEN stacks IS NULL THEN min(amount) OVER whole <> max(amount) OVER whole
                ELSE stacks = 'separate' END AS may_stack
        FROM (FROM events WHERE event IN ('condition', 'condition_end')) e
        ASOF LEFT JOIN (SELECT DISTINCT header_id FROM stacking) h ON fight_id > h.header_id
        LEFT JOIN stacking s ON s.header_id = h.header_id AND s.name = {_slug("condition")}
        WINDOW whole AS (PARTITION BY fight_id, actor, condition)
    ), steps AS (
        SELECT *, lead(tick) OVER so_far AS until_tick,
            list(step) FILTER (may_stack) OVER so_far AS steps
        FROM given WINDOW so_far AS (PARTITION BY fight_id, actor, condition ORDER BY seq)
    )
    SELECT fight_id, actor, condition, tick, until_tick FROM steps
    WHERE event = 'condition' OR len(list_reduce(steps, lambda held, new: CASE
        WHEN len(new) = 0 THEN list_sort(held)[2:]
        WHEN stacks = 'separate' THEN held || new
        ELSE list_filter(held, lambda old: old[2] <> new[1][2]) || new
    END)) > 0
"""


# This needs `stacking` as well as `events`.
FROM_STACKING = f"""
    WITH bodies AS ({HEALTH_AND_PLACE}), held AS ({_CONDITIONS}), acting AS (
        SELECT fight_id, actor, phase, start_tick,
            end_tick + (cut_by IS NOT DISTINCT FROM 'fight_end')::INT AS until_tick
        FROM ({phases.VIEW}) WHERE NOT beside AND until_tick > start_tick
    ), moments AS (
        SELECT fight_id, actor, tick FROM bodies
        UNION SELECT fight_id, actor, unnest([tick, until_tick]) FROM held
        UNION SELECT fight_id, actor, unnest([start_tick, until_tick]) FROM acting
    ), listed AS (
        SELECT m.*, list_sort(list_distinct(list(condition))) AS conditions
        FROM moments m LEFT JOIN held h ON h.fight_id = m.fight_id AND h.actor = m.actor
            AND h.tick <= m.tick AND m.tick < coalesce(h.until_tick, m.tick + 1)
        GROUP BY ALL
    ), changed AS (
        SELECT m.*, hp, x, y, state, CASE WHEN m.tick < a.until_tick THEN a.phase END AS phase_now,
            (hp, x, y, state, conditions, phase_now) AS all_of_it
        FROM listed m
        ASOF JOIN bodies b ON b.fight_id = m.fight_id AND b.actor = m.actor AND m.tick >= b.tick
        ASOF LEFT JOIN acting a
            ON a.fight_id = m.fight_id AND a.actor = m.actor AND m.tick >= a.start_tick
        QUALIFY all_of_it IS DISTINCT FROM
            lag(all_of_it) OVER (PARTITION BY m.fight_id, m.actor ORDER BY m.tick)
    )
    SELECT e.log, e.variant, e.fight, fight_id, c.actor, j.side, c.tick,
        lead(c.tick, 1, e.tick + 1) OVER (PARTITION BY fight_id, c.actor ORDER BY c.tick)
            AS until_tick,
        c.hp, c.x, c.y, conditions, phase_now AS phase, state
    FROM changed c JOIN (FROM events WHERE event = 'join') j USING (fight_id, actor)
    JOIN (FROM events WHERE event = 'fight_end') e USING (fight_id) WHERE c.tick <= e.tick
"""
VIEW = f"WITH stacking AS ({STACKING}) FROM ({FROM_STACKING})"
