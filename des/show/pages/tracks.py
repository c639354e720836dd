"""A track lists the changes to one value of a combatant or a side, in order of time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from des.config.scenario import Scenario
from des.engine.plan.terrain import FEET
from des.engine.state.fight import Event
from des.show.causes import subject_of
from des.show.combatants import Combatants, CombatantState
from des.show.wording import spoken

Track = list[tuple[int, Any]]  # a tick, and the value from then on


@dataclass
class Tracks:
    """This is one combatant's history. Each track has the ticks on which a value changed."""

    agent: str = ""
    full: int = 0  # its highest maximum of hit points
    places: Track = field(default_factory=list)  # its middle and, if it is large, its width
    health: Track = field(default_factory=list)
    states: Track = field(default_factory=list)
    conditions: Track = field(default_factory=list)
    aims: Track = field(default_factory=list)  # the target of its main action
    pools: dict[str, Track] = field(default_factory=dict)


def tracks(
    scenario: Scenario, events: Sequence[Event]
) -> tuple[dict[str, Tracks], dict[str, Track]]:
    """Return each combatant's tracks, and each side's hit points. Those who are out count as 0."""
    combatants = Combatants(scenario)
    by_name = {roster_entry.name: Tracks() for roster_entry in scenario.plan.recruits}
    sides: dict[str, Track] = {side: [] for side in scenario.sides}
    side_of = {
        roster_entry.name: scenario.sides[roster_entry.side]
        for roster_entry in scenario.plan.recruits
    }
    beside_action_ids = {
        event["action_id"] for event in events if event["event"] == "action" and event["beside"]
    }
    for event in events:
        name = subject_of(event) or ""
        hp_before = _hp_for_side(combatants.get(name))
        combatants.follow(event)
        if name in combatants:
            _update_tracks(by_name[name], combatants[name], event)
            if (
                event["event"] in ("action", "switch")
                and event["action_id"] not in beside_action_ids
            ):
                _record(by_name[name].aims, event["tick"], event["target"])
            if gain := _hp_for_side(combatants[name]) - hp_before:
                side_track = sides[side_of[name]]
                total_before = side_track[-1][1] if side_track else 0
                _record(side_track, event["tick"], total_before + gain)
    return by_name, sides


def _update_tracks(history: Tracks, combatant: CombatantState, event: Event) -> None:
    """Add to a combatant's tracks whatever an event has changed."""
    kind, tick = event["event"], event["tick"]
    if kind == "join":
        history.agent = event["agent"]
    history.full = max(history.full, combatant.max_hp)
    if kind in ("join", "move"):
        space = event.get("space") or FEET
        offset = (space - FEET) / 2  # from its first square to its middle
        if offset:  # it is larger than one square
            history.places.append((tick, (combatant.x + offset, combatant.y + offset, space)))
        else:
            history.places.append((tick, (combatant.x, combatant.y)))
    elif kind in ("condition", "condition_end"):
        _record(history.conditions, tick, ", ".join(map(spoken, combatant.marks)))
    elif kind == "pool":
        name = spoken(event["pool"]) + (f" ({event['ability']})" if event["ability"] else "")
        joined_tick, _ = history.states[0]
        # The log does not say what a pool starts with, so its first change is undone to find that.
        first_point = (joined_tick, event["remaining"] - event["amount"])
        _record(history.pools.setdefault(name, [first_point]), tick, event["remaining"])
    if "hp" in event:
        _record(history.health, tick, combatant.hp)
        _record(history.states, tick, combatant.state)


def _hp_for_side(combatant: CombatantState | None) -> int:
    """Return the hit points that a combatant adds to its side's total."""
    return 0 if combatant is None or combatant.state == "fled" else max(0, combatant.hp)


def _record(track: Track, tick: int, value: object) -> None:
    """Add a point to a track, if its value has changed."""
    if not track or track[-1][1] != value:
        track.append((tick, value))
