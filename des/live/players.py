"""A fight's events as the players may know them. Only what is listed here is let through."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from des.engine.state.fight import Event
from des.live.recent import as_loss, renumbered
from des.show.causes import subject_of
from des.show.story.ends import OVER

GRADES = ("out", "bloodied", "hurt", "unhurt")  # an index here replaces a monster's hit points
_ALWAYS = ("event", "variant", "fight", "seq", "tick", "seconds", "actor", "action_id")
# By kind of event, the fields that anyone at the table could see or work out.
_VISIBLE_FIELDS = {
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
_SECRET_ACTIONS = ("cast", "use", "other")


def for_players(
    events: Sequence[Event], heroes: Collection[str], hidden: Collection[str]
) -> list[Event]:
    """Return the events with the `hidden` left out, and monsters' hit points as grades.

    A monster's spell has no name until it lands, and its phases no length until they end. An action
    that the game master makes up for a monster has no name at all.
    """
    visible: list[Event] = []
    max_hp: dict[str, int] = {}  # the most that each monster has had so far stands for its maximum
    secret_actions = _secret_action_ids(events)
    for original in events:
        if original["event"] not in _VISIBLE_FIELDS:
            continue
        event = _without_the_hidden(original, hidden)
        if event is None:
            continue
        subject = subject_of(event)
        event = _with_visible_fields(event)
        if subject is not None and subject not in heroes:  # it is about a monster
            if "hp" in event:
                max_hp[subject] = max(max_hp.get(subject, 0), event["hp"])
                event["hp"] = _grade(event["hp"], max_hp[subject])
            event = _without_amounts_or_lengths(event, events)
            if event.get("action_id") in secret_actions:
                event["ability"] = None
        if event["event"] == "fight_end" and event["winner"] not in (None, *_sides_in(visible)):
            event |= {"winner": None, "reason": OVER}  # the winners are all hidden
        visible.append(event)
    return renumbered(visible)


def _with_visible_fields(event: Event) -> Event:
    """Return a copy of an event, with each field that the players may not see made blank."""
    allowed = (*_ALWAYS, *_VISIBLE_FIELDS[event["event"]].split())
    return {key: event[key] if key in allowed else _BLANK.get(key) for key in event}


def _without_amounts_or_lengths(event: Event, events: Sequence[Event]) -> Event:
    """Return an event about a monster, without the numbers that a player could not have seen.

    Those are how much it heals or bleeds, how long its phase is to last, and a condition's terms.
    """
    kind = event["event"]
    if kind in ("heal", "bleed"):
        return as_loss(event, amount=0)
    if kind == "phase" and event["ticks"] is not None:
        return event | {"ticks": min(event["ticks"], _ticks_elapsed(event, events))}
    if kind == "condition":
        return event | {"ticks": None, "amount": 1}
    return event


def _secret_action_ids(events: Sequence[Event]) -> set[int]:
    """Return the ids of the spells, uses of items and made-up actions that no `cast` has shown."""
    secret = {
        event["action_id"]
        for event in events
        if event["event"] == "action" and event["action"] in _SECRET_ACTIONS
    }
    revealed = {event["action_id"] for event in events if event["event"] == "cast"}
    return secret - revealed


def _sides_in(events: Sequence[Event]) -> set[str]:
    """Return the sides of all who join in these events."""
    return {event["side"] for event in events if event["event"] == "join"}


def _without_the_hidden(event: Event, hidden: Collection[str]) -> Event | None:
    """Return the event with no sign of anyone hidden, or None if nothing is left of it."""
    if subject_of(event) in hidden:
        return None
    kind = event["event"]
    if event.get("actor") in hidden:
        if "hp" not in event:
            return None
        # A hidden combatant changed someone's hit points: show the change, but not who made it.
        return as_loss(event, event["amount"] if kind == "damage" else 0)
    if event.get("source") in hidden:
        if kind in ("save", "contact"):
            return None  # the event would give away that someone is there
        if kind == "condition":  # its action and its gear are the hidden giver's too
            return event | {"source": None, "action_id": None, "ability": None}
        return event | {"source": None}
    needs_its_target = kind in ("attack", "loose", "cast", "switch", "stable")
    if needs_its_target and event["target"] in hidden:
        return None
    return event | {key: None for key in ("target", "old_target") if event.get(key) in hidden}


def _grade(hp: int, max_hp: int) -> int:
    """Return the index in `GRADES` that the players see in place of these hit points."""
    if hp <= 0:
        return GRADES.index("out")
    if hp <= max_hp / 2:
        return GRADES.index("bloodied")
    return GRADES.index("hurt" if hp < max_hp else "unhurt")


def _ticks_elapsed(phase: Event, events: Sequence[Event]) -> int:
    """Return the ticks from a phase's start until it was broken off, or else until now."""
    for later in events[phase["seq"] + 1 :]:
        is_its_own = later.get("actor") == phase["actor"]
        if is_its_own and later["event"] in ("interrupt", "abort", "down"):
            return int(later["tick"] - phase["tick"])
        if later["tick"] > phase["tick"] + phase["ticks"]:  # it ran its full length
            break
    return int(events[-1]["tick"] - phase["tick"])
