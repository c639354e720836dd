"""This module finds when each phase really began and ended.

The log gives a phase's planned length as it starts. What happens next may cut it short or put it
off. A page is drawn without loading DuckDB, so the rule is written twice: in SQL as `VIEW`, and in
Python as `phases`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from des.engine.state.fight import Event

CUTS = ("interrupt", "abort", "stop")
LANDINGS = ("loose", "attack", "cast", "backfire", "wasted")
# A landing ends a hold or an open-ended phase. In any other it is an effect that was put off.
HOLD = "hold"

VIEW = f"""
    WITH marks AS (
        SELECT fight_id, seq, event, action_id, phase, tick, ticks,
            event = 'phase' AND NOT coalesce(
                lag(phase) OVER turn = phase AND lag(tick + ticks) OVER turn > tick, false
            ) AS opens
        FROM events WHERE event = 'phase' OR event IN {CUTS}
        WINDOW turn AS (PARTITION BY fight_id, action_id ORDER BY seq)
    ), numbered AS (
        SELECT *, max(CASE WHEN opens THEN seq END)
            OVER (PARTITION BY fight_id, action_id ORDER BY seq) AS opened
        FROM marks
    ), played AS (
        SELECT fight_id, action_id, opened AS seq, any_value(phase) FILTER (opens) AS phase,
            min(tick) AS tick, any_value(ticks) FILTER (opens) AS planned,
            max(tick + ticks) AS due, min(tick) FILTER (event <> 'phase') AS cut_tick,
            arg_min(event, numbered.seq) FILTER (event <> 'phase') AS cut,
            lead(min(tick)) OVER (PARTITION BY fight_id, action_id ORDER BY opened) AS next_tick
        FROM numbered WHERE opened IS NOT NULL GROUP BY fight_id, action_id, opened
    ), begun AS (
        SELECT fight_id, action_id, actor, action, ability, beside,
            lead(tick) OVER (PARTITION BY fight_id, actor, beside ORDER BY seq) AS next_action
        FROM events WHERE event = 'action'
    ), loosed AS (
        SELECT fight_id, p.seq, min(l.tick) AS landed
        FROM played p JOIN events l USING (fight_id, action_id)
        WHERE (p.due IS NULL OR p.phase = '{HOLD}') AND l.event IN {LANDINGS} AND l.seq > p.seq
        GROUP BY fight_id, p.seq
    ), spans AS (
        SELECT e.log, e.variant, e.fight, p.*, a.actor, a.action, a.ability, a.beside,
            e.seconds / greatest(e.tick, 1) AS tick_seconds,
            least(due, cut_tick, next_tick, next_action, landed) AS over_at,
            least(over_at, e.tick) AS end_tick
        FROM played p JOIN begun a USING (fight_id, action_id)
        LEFT JOIN loosed USING (fight_id, seq)
        JOIN (FROM events WHERE event = 'fight_end') e USING (fight_id)
    )
    SELECT log, variant, fight, fight_id, seq, actor, action_id, action, ability, phase, beside,
        tick AS start_tick, end_tick, planned, coalesce(due - tick - planned, 0) AS delayed,
        end_tick - tick AS ticks, round((end_tick - tick) * tick_seconds, 9) AS seconds,
        CASE
            WHEN cut_tick = end_tick THEN cut
            WHEN over_at IS DISTINCT FROM end_tick THEN 'fight_end'
        END AS cut_by
    FROM spans
"""


@dataclass(slots=True)
class Played:
    """One phase as it was played, in ticks of the clock."""

    action: Event  # the `action` event that the phase belongs to
    phase: str
    seq: int  # of its `phase` event
    start: int
    end: int
    planned: int | None  # when it was to end, as it began; None if it was open-ended
    due: int | None  # the same, after any delays
    cut: Event | None = None  # the `interrupt`, `abort` or `stop` that ended it

    def end_by(self, tick: int) -> None:
        """End the phase at this tick, if it would otherwise end later."""
        self.end = min(self.end, tick)


def phases(events: Sequence[Event]) -> list[Played]:
    """Return the phases of a fight so far, in the order that they began."""
    all_phases: list[Played] = []
    actions: dict[int, Event] = {}  # by action id
    latest_phase: dict[int, Played] = {}  # by action id
    action_in_lane: dict[tuple[str, bool], int] = {}  # its id, by actor and `beside`
    for event in events:
        kind = event["event"]
        tick = event["tick"]
        action_id = event.get("action_id") or 0  # real ids start at 1
        current = latest_phase.get(action_id)
        if kind == "action":
            # A new action ends whatever its lane was doing.
            lane = event["actor"], event["beside"]
            if replaced := latest_phase.get(action_in_lane.get(lane, 0)):
                replaced.end_by(tick)
            actions[action_id] = event
            action_in_lane[lane] = action_id
        elif kind == "phase" and action_id in actions:
            last_tick = events[-1]["tick"]
            due = None if event["ticks"] is None else tick + event["ticks"]
            end = last_tick if due is None else min(due, last_tick)
            # A phase that is logged again before it is due has been put off by a delay.
            if current and current.phase == event["phase"] and (current.due or 0) > tick:
                current.due = due
                current.end = end
                continue
            if current:
                current.end_by(tick)
            played = Played(actions[action_id], event["phase"], event["seq"], tick, end, due, due)
            all_phases.append(played)
            latest_phase[action_id] = played
        elif current and kind in CUTS:
            was_under_way = tick <= current.end
            current.cut = event if was_under_way else None
            latest_phase.pop(action_id).end_by(tick)
        elif current and kind in LANDINGS and (current.due is None or current.phase == HOLD):
            # It was waiting to land, as an archer does who holds a shot.
            current.end_by(tick)
    return all_phases
