"""What was true of each combatant and each side, as lists of changes in order of time."""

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
    """One combatant's history. Each track is the ticks on which a thing changed, and to what."""

    agent: str = ""
    full: int = 0  # hit points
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
    found = {roster_entry.name: Tracks() for roster_entry in scenario.plan.recruits}
    sides: dict[str, Track] = {side: [] for side in scenario.sides}
    side_of = {
        roster_entry.name: scenario.sides[roster_entry.side]
        for roster_entry in scenario.plan.recruits
    }
    side_actions = {e["action_id"] for e in events if e["event"] == "action" and e["beside"]}
    for event in events:
        name = subject_of(event) or ""
        before = _counted(combatants.get(name))
        combatants.follow(event)
        if name in combatants:
            _follow(found[name], combatants[name], event)
            if event["event"] in ("action", "switch") and event["action_id"] not in side_actions:
                _note(found[name].aims, event["tick"], event["target"])
            if gain := _counted(combatants[name]) - before:
                total = sides[side_of[name]]
                _note(total, event["tick"], (total[-1][1] if total else 0) + gain)
    return found, sides


def _follow(own: Tracks, now: CombatantState, event: Event) -> None:
    """Add to a combatant's tracks whatever an event has changed."""
    kind, tick = event["event"], event["tick"]
    if kind == "join":
        own.agent = event["agent"]
    own.full = max(own.full, now.max_hp)
    if kind in ("join", "move"):
        space = event.get("space") or FEET
        middle = (space - FEET) / 2
        own.places.append(
            (tick, (now.x + middle, now.y + middle, space) if middle else (now.x, now.y))
        )
    elif kind in ("condition", "condition_end"):
        _note(own.conditions, tick, ", ".join(map(spoken, now.marks)))
    elif kind == "pool":
        name = spoken(event["pool"]) + (f" ({event['ability']})" if event["ability"] else "")
        at_first = (own.states[0][0], event["remaining"] - event["amount"])
        _note(own.pools.setdefault(name, [at_first]), tick, event["remaining"])
    if "hp" in event:
        _note(own.health, tick, now.hp)
        _note(own.states, tick, now.state)


def _counted(combatant: CombatantState | None) -> int:
    """Return the hit points that a combatant adds to its side's total."""
    return 0 if combatant is None or combatant.state == "fled" else max(0, combatant.hp)


def _note(track: Track, tick: int, value: object) -> None:
    """Add a point to a track, if its value has changed."""
    if not track or track[-1][1] != value:
        track.append((tick, value))
