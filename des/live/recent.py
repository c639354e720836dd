"""The last stretch of a fight, so that showing an input costs no more late in it than early."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from des.engine.state.fight import Event
from des.show.causes import subject_of

RECENT = 400  # events
_STATES = ("up", "down", "dead", "fled")


def recent(events: Sequence[Event]) -> tuple[int, list[Event]]:
    """Return the first tick that the page shows, and the recent events.

    They are preceded by the earlier events that are needed to set the scene.
    """
    start = max(0, len(events) - RECENT)
    # Go back to the first event of that tick, so that no tick is shown in part.
    while start > 0 and events[start - 1]["tick"] == events[start]["tick"]:
        start -= 1
    if start == 0:
        first_tick = events[0]["tick"] if events else 0
        return first_tick, list(events)
    shown = events[start:]
    return shown[0]["tick"], renumbered([*_scene_setting(events[:start], shown), *shown])


def renumbered(events: Iterable[Event]) -> list[Event]:
    """Return copies of the events, with `seq` counting from 0 again."""
    return [event | {"seq": seq} for seq, event in enumerate(events)]


def _scene_setting(past: Sequence[Event], shown: Sequence[Event]) -> list[Event]:
    """Return the `past` events that the page needs, to draw how things stand as `shown` begins.

    They are the last event on each topic, less those of actions that no longer matter.
    """
    latest = _latest_by_topic(past)
    # An action matters if a shown event belongs to it, or if it is the last in its lane.
    action_ids = {event.get("action_id") for event in shown}
    action_ids |= {event["action_id"] for topic, event in latest.items() if topic[0] == "lane"}
    by_seq = {}  # so that an event under two topics is kept once
    for event in latest.values():
        is_of_action = event["event"] in ("action", "phase")
        if not is_of_action or event["action_id"] in action_ids:
            by_seq[event["seq"]] = event
    return [by_seq[seq] for seq in sorted(by_seq)]


def _latest_by_topic(past: Sequence[Event]) -> dict[tuple[object, ...], Event]:
    """Return the last event on each topic, such as ("move", "ogre") or ("hp", "ilsa").

    Moves, conditions and hit points lose their link to an action, which may not be kept.
    """
    latest: dict[tuple[object, ...], Event] = {}
    for event in past:
        kind = event["event"]
        if kind == "phase":
            latest[kind, event["action_id"]] = event
        elif kind == "action":
            latest[kind, event["action_id"]] = event
            latest["lane", event["actor"], event["beside"]] = event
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
            latest["hp", who] = as_loss(event, amount=0)
            # The highest is kept too, as the players' view takes it for the maximum.
            highest = latest.get(("highest hp", who), latest["join", who])
            if event["hp"] > highest["hp"]:
                latest["highest hp", who] = latest["hp", who]
    return latest


def as_loss(event: Event, amount: int) -> Event:
    """Return the event as a bare `bleed`, which shows the hit points left and not the cause."""
    kept = {key: event[key] for key in ("variant", "fight", "seq", "tick", "seconds", "hp")}
    return {"event": "bleed", **kept, "actor": subject_of(event), "amount": amount}
