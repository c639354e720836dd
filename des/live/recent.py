"""The last stretch of a fight, so that showing an input costs no more late in it than early."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from des.engine.state.fight import Event
from des.show.causes import subject_of

RECENT = 400  # events
_STATES = ("up", "down", "dead", "fled")


def recent(events: Sequence[Event]) -> tuple[int, list[Event]]:
    """Return the first tick on show, and the recent events.

    They are preceded by the earlier events that are needed to set the scene.
    """
    start = max(0, len(events) - RECENT)
    while start and events[start - 1]["tick"] == events[start]["tick"]:
        start -= 1
    if not start:
        first_tick = events[0]["tick"] if events else 0
        return first_tick, list(events)
    shown = events[start:]
    return shown[0]["tick"], renumbered([*_scene(events[:start], shown), *shown])


def renumbered(events: Iterable[Event]) -> list[Event]:
    """Return copies of the events, with `seq` counting from 0 again."""
    return [event | {"seq": seq} for seq, event in enumerate(events)]


def _scene(past: Sequence[Event], shown: Sequence[Event]) -> list[Event]:
    """Return the past events that still matter: the latest on each state and unfinished action."""
    ongoing_actions = {event.get("action_id") for event in shown}
    latest: dict[tuple[object, ...], Event] = {}
    for event in past:
        kind = event["event"]
        if kind == "phase":
            latest[kind, event["action_id"]] = event
        elif kind == "action":
            latest[kind, event["action_id"]] = latest[event["actor"], event["beside"]] = event
        elif kind in ("join", "slot", "wither"):
            latest[kind, event.get("actor")] = event
        elif kind == "move":
            latest[kind, event["actor"]] = event | {"action_id": None}
        elif kind == "condition":
            latest[kind, event["actor"], event["condition"]] = event | {"action_id": None}
        elif kind == "condition_end":
            latest.pop(("condition", event["actor"], event["condition"]), None)
        elif kind == "pool":
            latest[kind, event["actor"], event["pool"], event["ability"]] = event
        elif kind in _STATES:
            latest["state", event["actor"]] = event
        elif "hp" in event:
            who = subject_of(event)
            latest["hp", who] = as_loss(event, 0)
            if event["hp"] > latest.get(("highest hp", who), latest["join", who])["hp"]:
                latest["highest hp", who] = latest["hp", who]
    # A key of (actor, beside) holds the latest action in one of that actor's lanes.
    for key, event in latest.items():
        if isinstance(key[1], bool):
            ongoing_actions.add(event["action_id"])
    wanted = (
        event
        for event in latest.values()
        if event["event"] not in ("action", "phase") or event["action_id"] in ongoing_actions
    )
    by_seq = {event["seq"]: event for event in wanted}
    return [by_seq[seq] for seq in sorted(by_seq)]


def as_loss(event: Event, amount: int) -> Event:
    """Return the event as a bare `bleed`, which shows the hit points left and not the cause."""
    kept = {key: event[key] for key in ("variant", "fight", "seq", "tick", "seconds", "hp")}
    return {"event": "bleed", **kept, "actor": subject_of(event), "amount": amount}
