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
    """Return each combatant's tracks by name, and a track of each side's total hit points."""
    combatants = Combatants(scenario)
    roster = scenario.plan.recruits
    by_name = {roster_entry.name: Tracks() for roster_entry in roster}
    side_of = {roster_entry.name: scenario.sides[roster_entry.side] for roster_entry in roster}
    side_tracks: dict[str, Track] = {side: [] for side in scenario.sides}
    side_hp = dict.fromkeys(scenario.sides, 0)
    beside_action_ids = {
        event["action_id"] for event in events if event["event"] == "action" and event["beside"]
    }
    for event in events:
        name = subject_of(event) or ""
        hp_before = _hp_for_side(combatants.get(name))
        combatants.follow(event)
        if name not in combatants:
            continue  # the event is about nobody, as `fight_end` is
        _update_tracks(by_name[name], combatants[name], event)
        sets_target = event["event"] in ("action", "switch")
        if sets_target and event["action_id"] not in beside_action_ids:
            _record(by_name[name].aims, event["tick"], event["target"])
        gain = _hp_for_side(combatants[name]) - hp_before
        if gain:
            side = side_of[name]
            side_hp[side] += gain
            _record(side_tracks[side], event["tick"], side_hp[side])
    return by_name, side_tracks


def _update_tracks(history: Tracks, combatant: CombatantState, event: Event) -> None:
    """Add to a combatant's tracks whatever an event has changed."""
    kind, tick = event["event"], event["tick"]
    if kind == "join":
        history.agent = event["agent"]
    history.full = max(history.full, combatant.max_hp)
    if kind in ("join", "move"):
        history.places.append((tick, _place(combatant, event.get("space") or FEET)))
    elif kind in ("condition", "condition_end"):
        _record(history.conditions, tick, ", ".join(map(spoken, combatant.marks)))
    elif kind == "pool":
        _record_pool(history, event)
    if "hp" in event:
        _record(history.health, tick, combatant.hp)
        _record(history.states, tick, combatant.state)


def _place(combatant: CombatantState, width: int) -> tuple[float, ...]:
    """Return the x and y of a combatant's middle in feet, and its `width` if it is large."""
    if width == FEET:  # it fills one square
        return combatant.x, combatant.y
    offset = (width - FEET) / 2  # from its first square to its middle
    return combatant.x + offset, combatant.y + offset, width


def _record_pool(history: Tracks, event: Event) -> None:
    """Add a `pool` event to the track of its pool, and start that track if there is none."""
    name = spoken(event["pool"]) + (f" ({event['ability']})" if event["ability"] else "")
    if name not in history.pools:
        # The log does not say what a pool starts with, so its first change is undone to find that.
        joined_tick, _ = history.states[0]
        history.pools[name] = [(joined_tick, event["remaining"] - event["amount"])]
    _record(history.pools[name], event["tick"], event["remaining"])


def _hp_for_side(combatant: CombatantState | None) -> int:
    """Return the hit points that a combatant adds to its side's total."""
    return 0 if combatant is None or combatant.state == "fled" else max(0, combatant.hp)


def _record(track: Track, tick: int, value: object) -> None:
    """Add a point to a track, if its value has changed."""
    if not track or track[-1][1] != value:
        track.append((tick, value))
