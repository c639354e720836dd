"""These SQL views over `events` serve both the default answers and users' own queries."""

from __future__ import annotations

from collections.abc import Iterable

from des.log import phases, states
from des.log.database import Connection

VIEWS = {
    "fights": """
        SELECT e.log, e.variant, e.fight, e.fight_id, h.label, h.seed,
            e.winner, e.reason, e.tick AS ticks, e.seconds, e.seq + 1 AS events,
            n.label AS encounter
        FROM (FROM events WHERE event = 'fight_end') e
        LEFT JOIN (FROM events WHERE event = 'encounter') n ON n.fight_id = e.fight_id
        ASOF LEFT JOIN (FROM events WHERE event = 'header') h ON e.fight_id > h.fight_id
    """,
    # Time down is the sum of the times of getting up, less the sum of the times of falling.
    "combatants": """
        WITH lives AS (
            SELECT fight_id, actor, any_value(side) AS side, any_value(agent) AS agent,
                min(tick) AS joined,
                min(seq) FILTER (event = 'contact') AS contact_seq,
                min(tick) FILTER (event = 'fled') AS fled_at,
                count(*) FILTER (event = 'down') AS falls,
                falls - count(*) FILTER (event = 'up') AS is_down,
                sum(CASE event WHEN 'up' THEN tick WHEN 'down' THEN -tick ELSE 0 END) AS lain
            FROM events WHERE event IN ('join', 'contact', 'down', 'up', 'fled')
            GROUP BY fight_id, actor
        )
        SELECT e.log, e.variant, e.fight, fight_id, c.actor, c.side, c.agent,
            coalesce(c.side = e.winner, false) AS won, joined, falls, contact_seq,
            e.tick - joined AS ticks, (lain + is_down * e.tick)::BIGINT AS ticks_down,
            fled_at IS NOT NULL AS fled, coalesce(e.tick - fled_at, 0) AS ticks_fled,
            e.seconds / greatest(e.tick, 1) AS tick_seconds
        FROM lives c JOIN events e USING (fight_id) WHERE e.event = 'fight_end'
    """,
    "phases": phases.VIEW,
    "states": states.VIEW,
    "actions": """
        WITH results AS (
            SELECT fight_id, action_id, max(tick) AS last_tick,
                min(tick) FILTER (event IN ('attack', 'cast')) AS landed_tick,
                count(*) FILTER (event = 'attack') AS attacks,
                count(*) FILTER (hit) AS hits,
                coalesce(sum(amount) FILTER (event = 'damage'), 0)::BIGINT AS damage,
                count(*) FILTER (event = 'interrupt') AS interrupts,
                coalesce(sum(ticks_lost), 0)::BIGINT AS ticks_lost,
                arg_min(event, seq) FILTER (
                    event IN ('backfire', 'wasted', 'abort') OR NOT restarts
                ) AS mishap
            FROM events WHERE event NOT IN ('condition', 'save', 'roll')
            GROUP BY fight_id, action_id
        ), spans AS (
            SELECT fight_id, action_id, max(end_tick) AS end_tick, sum(seconds) AS seconds,
                bool_or(cut_by = 'fight_end') AS cut_off
            FROM phases GROUP BY fight_id, action_id
        )
        SELECT log, variant, fight, fight_id, seq, actor, action_id, action, ability, target,
            reason, beside, tick AS start_tick, coalesce(s.end_tick, last_tick) AS end_tick,
            coalesce(s.end_tick, last_tick) - tick AS ticks,
            round(coalesce(s.seconds, 0), 9) AS seconds, landed_tick,
            CASE
                WHEN landed_tick IS NOT NULL THEN 'finished'
                WHEN mishap = 'interrupt' THEN 'interrupted'
                WHEN mishap = 'abort' THEN 'aborted'
                WHEN mishap = 'backfire' THEN 'backfired'
                WHEN mishap = 'wasted' THEN 'wasted'
                WHEN cut_off OR action IN ('attack', 'cast', 'use') THEN 'unfinished'
                ELSE 'finished'
            END AS outcome,
            attacks, hits, damage, interrupts, r.ticks_lost
        FROM events JOIN results r USING (fight_id, action_id)
        LEFT JOIN spans s USING (fight_id, action_id)
        WHERE event = 'action'
    """,
}


def add_views(connection: Connection, names: Iterable[str] = VIEWS) -> None:
    """Create these views over the connection's `events` table."""
    for name in names:
        connection.execute(f"CREATE OR REPLACE TEMP VIEW {name} AS {VIEWS[name]}")
