"""The last stretch of a fight, so that showing an input costs no more late in it than early."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from des.engine.state.fight import Event
from des.show.causes import subject_of

RECENT = 400  # events
_STATES = ("up", "down", "dead", "fled")


def recent(events: Sequence[Event]) -> tuple[int, list[Event]]:
    """Return the first tick on show, and the events from then on,
    after those that set the scene.
    """
    start = max(0, len(events) - RECENT)
    while start and events[start - 1]["tick"] == events[start]["tick"]:
        start -= 1
    if not start:
        return events[0]["tick"] if events else 0, list(events)
    shown = events[start:]
    return shown[0]["tick"], renumbered([*_scene(events[:start], shown), *shown])


def renumbered(events: Iterable[Event]) -> list[Event]:
    """Return copies of the events, with `seq` counting from 0 again."""
    return [event | {"seq": seq} for seq, event in enumerate(events)]


def _scene(past: Sequence[Event], shown: Sequence[Event]) -> list[Event]:
    """Return the past events that still matter: the latest on each state and unfinished action."""
    going_on = {event.get("action_id") for event in shown}
    last: dict[tuple[object, ...], Event] = {}
    for event in past:
        kind = event["event"]
        if kind == "phase":
            last[kind, event["action_id"]] = event
        elif kind == "action":
            last[kind, event["action_id"]] = last[event["actor"], event["beside"]] = event
        elif kind in ("join", "slot", "wither"):
            last[kind, event.get("actor")] = event
        elif kind == "move":
            last[kind, event["actor"]] = event | {"action_id": None}
        elif kind == "condition":
            last[kind, event["actor"], event["condition"]] = event | {"action_id": None}
        elif kind == "condition_end":
            last.pop(("condition", event["actor"], event["condition"]), None)
        elif kind == "pool":
            last[kind, event["actor"], event["pool"], event["ability"]] = event
        elif kind in _STATES:
            last["state", event["actor"]] = event
        elif "hp" in event:
            who = subject_of(event)
            last["hp", who] = as_loss(event, 0)
            if event["hp"] > last.get(("most", who), last["join", who])["hp"]:
                last["most", who] = last["hp", who]
    going_on |= {one["action_id"] for key, one in last.items() if isinstance(key[1], bool)}
    wanted = (
        event
        for event in last.values()
        if event["event"] not in ("action", "phase") or event["action_id"] in going_on
    )
    return sorted({event["seq"]: event for event in wanted}.values(), key=lambda one: one["seq"])


def as_loss(event: Event, amount: int) -> Event:
    """Return the event as a bare `bleed`, which shows the hit points left and not the cause."""
    kept = {key: event[key] for key in ("variant", "fight", "seq", "tick", "seconds", "hp")}
    return {"event": "bleed", **kept, "actor": subject_of(event), "amount": amount}
