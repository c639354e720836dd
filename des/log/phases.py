"""When each phase really began and ended: one rule, for the `phases` view and for the bars.

The log gives a phase's planned length as it starts. What happens next may cut it short or put it
off. A page is drawn without loading DuckDB, so the rule is spelt for a database and for a list.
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

    action: Event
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
    found: list[Played] = []
    actions: dict[int, Event] = {}
    latest: dict[int, Played] = {}  # by action
    in_lane: dict[tuple[str, bool], int] = {}
    for event in events:
        kind, tick, number = event["event"], event["tick"], event.get("action_id") or 0
        last = latest.get(number)
        if kind == "action":
            lane = event["actor"], event["beside"]
            if before := latest.get(in_lane.get(lane, 0)):
                before.end_by(tick)
            actions[number], in_lane[lane] = event, number
        elif kind == "phase" and number in actions:
            due = None if event["ticks"] is None else tick + event["ticks"]
            end = events[-1]["tick"] if due is None else min(due, events[-1]["tick"])
            if last and last.phase == event["phase"] and (last.due or 0) > tick:
                last.due, last.end = due, end  # it has been put off
                continue
            if last:
                last.end_by(tick)
            played = Played(actions[number], event["phase"], event["seq"], tick, end, due, due)
            found.append(played)
            latest[number] = played
        elif last and kind in CUTS:
            last.cut = event if tick <= last.end else None
            latest.pop(number).end_by(tick)
        elif last and kind in LANDINGS and (last.due is None or last.phase == HOLD):
            last.end_by(tick)
    return found
