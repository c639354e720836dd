"""A fight's events as the players may know them. Only what is listed here is let through."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from des.engine.state.fight import Event
from des.live.recent import as_loss, renumbered
from des.show.causes import subject_of
from des.show.story.ends import OVER

GRADES = ("out", "bloodied", "hurt", "unhurt")  # a place here stands in for a monster's hit points
_ALWAYS = ("event", "variant", "fight", "seq", "tick", "seconds", "actor", "action_id")
# By kind of event, the fields that anyone at the table could see or work out.
_PLAIN = {
    "join": "side x y space hp",
    "slot": "round slot",
    "action": "ability action target beside",
    "phase": "ability action phase ticks",
    "loose": "ability target x y ticks",
    "attack": "ability target missile hit critical",
    "cast": "ability target x y area shape",
    "save": "ability source saved",
    "damage": "ability target amount type cause hp",
    "heal": "ability target amount cause hp",
    "push": "ability target amount",
    "delay": "ability target ticks",
    "interrupt": "ability source cause phase ticks_lost spent restarts",
    "abort": "ability phase ticks_lost",
    "stop": "ability phase",
    "switch": "ability target old_target",
    "wasted": "ability action target cause ticks_lost",
    "move": "ability x y space",
    "contact": "source",
    "draw": "ability",
    "condition": "ability source condition amount ticks",
    "condition_end": "condition",
    "bleed": "amount hp",
    "stable": "ability target",
    "down": "source hp",
    "dead": "hp cause",
    "fled": "hp cause",
    "up": "x y space hp",
    "fight_end": "winner reason",
    "now": "",
}
_BLANK = {"reason": "", "agent": ""}  # any other field that is held back is None
_SECRET = ("cast", "use", "other")


def for_players(
    events: Sequence[Event], heroes: Collection[str], hidden: Collection[str]
) -> list[Event]:
    """Return the events with the `hidden` left out, and monsters' hit points as grades.

    A monster's spell has no name until it lands, and its phases no length until they end. What
    the game master makes up for it to do has no name at all.
    """
    seen: list[Event] = []
    full: dict[str, int] = {}
    unnamed = {e["action_id"] for e in events if e["event"] == "action" and e["action"] in _SECRET}
    unnamed -= {e["action_id"] for e in events if e["event"] == "cast"}
    for original in events:
        event = _without_the_hidden(original, hidden) if original["event"] in _PLAIN else None
        if event is None:
            continue
        kind, subject = event["event"], subject_of(event)
        allowed = (*_ALWAYS, *_PLAIN[kind].split())
        event = {key: event[key] if key in allowed else _BLANK.get(key) for key in event}
        if subject is not None and subject not in heroes:
            if "hp" in event:
                full[subject] = max(full.get(subject, 0), event["hp"])  # a new total can raise it
                event["hp"] = _grade(event["hp"], full[subject])
            if kind in ("heal", "bleed"):
                event = as_loss(event, 0)
            elif kind == "phase" and event["ticks"] is not None:
                event["ticks"] = min(event["ticks"], _until_next(original, events))
            elif kind == "condition":
                event |= {"ticks": None, "amount": 1}
            if event.get("action_id") in unnamed:
                event["ability"] = None
        if kind == "fight_end" and event["winner"] not in (None, *_sides_in(seen)):
            event |= {"winner": None, "reason": OVER}
        seen.append(event)
    return renumbered(seen)


def _sides_in(events: Sequence[Event]) -> set[str]:
    """Return the sides of all who join in these events."""
    return {event["side"] for event in events if event["event"] == "join"}


def _without_the_hidden(event: Event, hidden: Collection[str]) -> Event | None:
    """Return the event with no sign of anyone hidden, or None if nothing is left of it."""
    if subject_of(event) in hidden:
        return None
    kind = event["event"]
    if event.get("actor") in hidden:
        return as_loss(event, event["amount"] * (kind == "damage")) if "hp" in event else None
    if event.get("source") in hidden:
        if kind in ("save", "contact"):
            return None
        its_action = {"action_id": None, "ability": None} if kind == "condition" else {}
        return event | {"source": None} | its_action
    if kind in ("attack", "loose", "cast", "switch", "stable") and event["target"] in hidden:
        return None
    return event | {key: None for key in ("target", "old_target") if event.get(key) in hidden}


def _grade(hp: int, full: int) -> int:
    """Return the index in `GRADES` that the players see in place of these hit points."""
    return (hp > 0) + (2 * hp > full) + (hp >= full)


def _until_next(phase: Event, events: Sequence[Event]) -> int:
    """Return the ticks until the phase was broken off, or until now."""
    for later in events[phase["seq"] + 1 :]:
        is_its_own = later.get("actor") == phase["actor"]
        if is_its_own and later["event"] in ("interrupt", "abort", "down"):
            return int(later["tick"] - phase["tick"])
        if later["tick"] > phase["tick"] + phase["ticks"]:
            break
    return int(events[-1]["tick"] - phase["tick"])
