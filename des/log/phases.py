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
    tracker = _PhaseTracker(last_tick=events[-1]["tick"] if events else 0)
    for event in events:
        kind = event["event"]
        if kind == "action":
            tracker.begin_action(event)
        elif kind == "phase":
            tracker.begin_phase(event)
        elif kind in CUTS:
            tracker.cut_phase(event)
        elif kind in LANDINGS:
            tracker.land(event)
    return tracker.all_phases


class _PhaseTracker:
    """This class lists phases as they begin, and shortens each when a later event ends it early."""

    def __init__(self, last_tick: int) -> None:
        """Start with no phases. No phase will run past `last_tick`, where the events end."""
        self.all_phases: list[Played] = []
        self._last_tick = last_tick
        self._actions: dict[int, Event] = {}  # each `action` event, by action id
        self._latest_phase: dict[int, Played] = {}  # by action id
        self._action_in_lane: dict[tuple[str, bool], int] = {}  # its id, by actor and `beside`

    def begin_action(self, action: Event) -> None:
        """Record a new action, which ends whatever phase its lane was in."""
        lane = action["actor"], action["beside"]
        previous_id = self._action_in_lane.get(lane)
        if previous_id in self._latest_phase:
            self._latest_phase[previous_id].end_by(action["tick"])
        self._actions[action["action_id"]] = action
        self._action_in_lane[lane] = action["action_id"]

    def begin_phase(self, event: Event) -> None:
        """Record a `phase` event, which begins a new phase or else puts off the current one."""
        action_id, tick = event["action_id"], event["tick"]
        if action_id not in self._actions:
            return  # the events are only part of a fight, and lack the start of this action
        due = None if event["ticks"] is None else tick + event["ticks"]
        end = self._last_tick if due is None else min(due, self._last_tick)
        current = self._latest_phase.get(action_id)
        if current is not None:
            # A phase that is logged again before it is due has been put off by a delay.
            is_before_due = current.due is not None and tick < current.due
            if current.phase == event["phase"] and is_before_due:
                current.due = due
                current.end = end
                return
            current.end_by(tick)
        action = self._actions[action_id]
        played = Played(action, event["phase"], event["seq"], tick, end, planned=due, due=due)
        self.all_phases.append(played)
        self._latest_phase[action_id] = played

    def cut_phase(self, cut: Event) -> None:
        """End an action's current phase at an `interrupt`, an `abort` or a `stop`."""
        current = self._latest_phase.pop(cut["action_id"], None)
        if current is not None and cut["tick"] <= current.end:  # or else it was already over
            current.cut = cut
            current.end_by(cut["tick"])

    def land(self, landing: Event) -> None:
        """End the current phase of an action that lands, if the phase was only a wait to land.

        An archer's hold is such a phase: it ends when the shot is loosed.
        """
        current = self._latest_phase.get(landing["action_id"])
        if current is not None and (current.due is None or current.phase == HOLD):
            current.end_by(landing["tick"])
