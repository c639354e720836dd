"""What brought each event about. The story and the replay both follow these links."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from des.engine.state.fight import Event

_LANDINGS = ("attack", "cast", "backfire")
_REACTIONS = ("trigger", "offer")
_ON_TARGET = ("damage", "heal", "delay", "push")
_ON_ACTOR = ("save", "roll", "condition", "note")


def subject_of(event: Event) -> str | None:
    """Return whom the event affects."""
    name: str | None = event.get("target" if event["event"] in _ON_TARGET else "actor")
    return name


def doer_of(event: Event) -> str:
    """Return whose doing an effect is."""
    return str(event.get("source") or event["actor"])


def causes(events: Sequence[Event]) -> dict[int, Event]:
    """Return the earlier event that caused each event, by the `seq` of the one caused."""
    finder, found = _Finder(), {}
    for event in events:
        if (cause := finder.follow(event)) is not None:
            found[event["seq"]] = cause
    return found


def changes_of_mind(events: Sequence[Event]) -> dict[int, str]:
    """Return the reason for each `abort` and `switch` that has one, by its `seq`.

    It is in the `choice` just before, or else in the `action` that takes the aborted one's place.
    """
    found: dict[int, str] = {}
    chose: dict[tuple[str, int], str] = {}
    unexplained: dict[tuple[str, int], int] = {}
    for event in events:
        kind, moment = event["event"], (event.get("actor", ""), event["tick"])
        if kind == "choice":
            chose[moment] = event["reason"]
        elif kind in ("abort", "switch") and moment in chose:
            found[event["seq"]] = chose.pop(moment)
        elif kind == "abort":
            unexplained[moment] = event["seq"]
        elif kind == "action" and moment in unexplained:
            found[unexplained.pop(moment)] = event["reason"]
    return found


class _Finder:
    """A wave is logged as all its rolls and then all its effects, so a cause may lie well back."""

    def __init__(self) -> None:
        self._tick = -1
        self._latest_of_action: dict[int, Event] = {}  # its last landing, or else its start
        self._main_action: dict[str, Event] = {}
        self._in_flight: dict[tuple[int, int], list[Event]] = defaultdict(list)  # by action and due
        # By name, and for this tick alone:
        self._deeds: dict[str, list[Event]] = defaultdict(list)
        self._befell: dict[str | None, list[Event]] = defaultdict(list)

    def follow(self, event: Event) -> Event | None:
        """Take in the next event, and return its cause if it has one."""
        kind = event["event"]
        if event["tick"] != self._tick or kind == "slot":
            self._tick = event["tick"]
            self._deeds.clear()
            self._befell.clear()
        cause = self._cause_of(event)
        if kind == "loose":
            self._in_flight[event["action_id"], event["tick"] + event["ticks"]].append(event)
        elif kind in ("attack", "cast", "wasted"):
            shots = self._in_flight.get((event["action_id"], event["tick"]))
            cause = shots.pop(0) if shots else cause
        if kind == "action" and not event["beside"]:
            self._main_action[event["actor"]] = event
        if kind in ("action", *_LANDINGS) and event["action_id"] is not None:
            self._latest_of_action[event["action_id"]] = event
        if kind in (*_LANDINGS, *_REACTIONS):
            self._deeds[event["actor"]].append(event)
            self._befell[event.get("target")].append(event)
        if kind == "trigger" and event["target"] is not None:
            self._deeds[event["target"]].append(event)  # a mark acts for whoever gave it
        if kind in (*_ON_TARGET, *_ON_ACTOR, *_REACTIONS, "bleed", "fled"):
            self._befell[subject_of(event)].append(event)
        return cause

    def _cause_of(self, event: Event) -> Event | None:
        """Return the earlier event on this tick that brought an event about, by the rule for its
        kind.
        """
        kind = event["event"]
        if kind in (*_ON_TARGET, *_ON_ACTOR) or (kind == "attack" and event["action_id"] is None):
            return self._deed_behind(event)
        if kind == "interrupt" and event["cause"] == "fled":
            return self._last(event, "fled")
        if kind == "interrupt" and event["cause"] in ("effect", "helpless"):
            by = event["source"]
            found = self._last(event, "condition", *_LANDINGS, *_REACTIONS, by=by)
            return found or self._main_action.get(by)
        if kind in ("interrupt", "down", "dead"):
            worst = self._last(event, "damage", by=event.get("source"))
            return worst or self._last(event, "damage", "bleed")
        if kind in ("bleed", "wither", "fled"):
            return self._last(event, *_REACTIONS, "attack", "cast", "save", "roll")
        return self._last(event, "heal") if kind == "up" else None

    def _last(self, event: Event, *kinds: str, by: str | None = None) -> Event | None:
        """Return the last thing of these kinds to happen to the event's actor on this tick."""
        for one in reversed(self._befell[event["actor"]]):
            if one["event"] in kinds and by in (None, doer_of(one)):
                return one
        return None

    def _deed_behind(self, effect: Event) -> Event | None:
        """Return the attack, spell, trigger or offer that is likeliest to have had this effect."""
        doer, subject = doer_of(effect), subject_of(effect)

        def likelihood(deed: Event) -> tuple[bool, bool, int]:
            concerns = deed["event"] == "cast" or subject in (deed["actor"], deed.get("target"))
            return concerns, deed["actor"] == doer, deed["seq"]

        deeds = [deed for deed in self._deeds[doer] if _may_cause(deed, effect)]
        return max(deeds, key=likelihood, default=self._latest_of_action.get(effect["action_id"]))


def _may_cause(deed: Event, effect: Event) -> bool:
    """Return whether an attack, a spell, a trigger or an offer could have had this effect."""
    action_id, has_cause = effect["action_id"], "cause" in effect and effect["event"] != "note"
    if deed["event"] in _LANDINGS:
        is_its_own = action_id is None or not (has_cause and effect["cause"])
        return deed["action_id"] == action_id and is_its_own and effect["event"] != "attack"
    if has_cause:
        return bool(effect["cause"] == deed["cause"])
    if deed["actor"] == doer_of(effect):
        return action_id is None
    return bool(deed["actor"] == subject_of(effect))
