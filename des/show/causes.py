"""This module finds what caused each event. The story and the replay both follow these links."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from des.engine.state.fight import Event

_LANDINGS = ("attack", "cast", "backfire")
_REACTIONS = ("trigger", "offer")
_ON_TARGET = ("damage", "heal", "delay", "push")
_ON_ACTOR = ("save", "roll", "condition", "note")


def subject_of(event: Event) -> str | None:
    """Return the name of the combatant whom the event affects, if any."""
    name: str | None = event.get("target" if event["event"] in _ON_TARGET else "actor")
    return name


def doer_of(event: Event) -> str:
    """Return the name of the combatant who brought the event about."""
    return str(event.get("source") or event["actor"])


def causes(events: Sequence[Event]) -> dict[int, Event]:
    """Return the earlier event that caused each event, by the `seq` of the one caused."""
    finder = _CauseFinder()
    cause_by_seq = {}
    for event in events:
        if (cause := finder.follow(event)) is not None:
            cause_by_seq[event["seq"]] = cause
    return cause_by_seq


def changes_of_mind(events: Sequence[Event]) -> dict[int, str]:
    """Return the reason for each `abort` and `switch` that has one, by its `seq`.

    It is in the `choice` just before, or else in the `action` that takes the aborted one's place.
    """
    reasons: dict[int, str] = {}
    # Both are by actor and tick: the reason of a choice, and the `seq` of an abort.
    choice_reasons: dict[tuple[str, int], str] = {}
    unexplained_aborts: dict[tuple[str, int], int] = {}
    for event in events:
        kind = event["event"]
        moment = (event.get("actor", ""), event["tick"])
        if kind == "choice":
            choice_reasons[moment] = event["reason"]
        elif kind in ("abort", "switch") and moment in choice_reasons:
            reasons[event["seq"]] = choice_reasons.pop(moment)
        elif kind == "abort":
            unexplained_aborts[moment] = event["seq"]
        elif kind == "action" and moment in unexplained_aborts:
            reasons[unexplained_aborts.pop(moment)] = event["reason"]
    return reasons


class _CauseFinder:
    """This class follows a fight's events in order, and finds the cause of each.

    A wave is logged as all its rolls and then all its effects, so a cause may lie well back.
    A deed is an event that can have effects: an attack, a spell, a trigger or an offer.
    """

    def __init__(self) -> None:
        self._tick = -1
        self._latest_of_action: dict[int, Event] = {}  # its last landing, or else its start
        self._main_action: dict[str, Event] = {}  # the start of the latest, by actor
        self._in_flight: dict[tuple[int, int], list[Event]] = defaultdict(list)  # by action and due
        # What each combatant did and what happened to it, on this tick alone:
        self._deeds: dict[str, list[Event]] = defaultdict(list)
        self._happened_to: dict[str | None, list[Event]] = defaultdict(list)

    def follow(self, event: Event) -> Event | None:
        """Take in the next event, and return its cause if it has one."""
        kind = event["event"]
        if event["tick"] != self._tick or kind == "slot":
            self._tick = event["tick"]
            self._deeds.clear()
            self._happened_to.clear()
        cause = self._cause_of(event)
        # A shot that arrives is caused by the `loose` that sent it, which was due on this tick.
        if kind == "loose":
            self._in_flight[event["action_id"], event["tick"] + event["ticks"]].append(event)
        elif kind in ("attack", "cast", "wasted"):
            shots = self._in_flight.get((event["action_id"], event["tick"]))
            if shots:
                cause = shots.pop(0)
        self._remember(event)
        return cause

    def _remember(self, event: Event) -> None:
        """File an event wherever a later one may look for its cause."""
        kind = event["event"]
        if kind == "action" and not event["beside"]:
            self._main_action[event["actor"]] = event
        if kind in ("action", *_LANDINGS) and event["action_id"] is not None:
            self._latest_of_action[event["action_id"]] = event
        if kind in (*_LANDINGS, *_REACTIONS):
            self._deeds[event["actor"]].append(event)
            self._happened_to[event.get("target")].append(event)
        if kind == "trigger" and event["target"] is not None:
            self._deeds[event["target"]].append(event)  # a mark acts for whoever gave it
        if kind in (*_ON_TARGET, *_ON_ACTOR, *_REACTIONS, "bleed", "fled"):
            self._happened_to[subject_of(event)].append(event)

    def _cause_of(self, event: Event) -> Event | None:
        """Return the earlier event that brought an event about, by the rule for its kind."""
        kind = event["event"]
        is_attack_by_rule = kind == "attack" and event["action_id"] is None  # a trigger's, say
        if kind in (*_ON_TARGET, *_ON_ACTOR) or is_attack_by_rule:
            return self._deed_behind(event)
        if kind == "interrupt" and event["cause"] == "fled":
            return self._last_on_actor(event, "fled")
        if kind == "interrupt" and event["cause"] in ("effect", "helpless"):
            source = event["source"]
            cause = self._last_on_actor(event, "condition", *_LANDINGS, *_REACTIONS, by=source)
            return cause or self._main_action.get(source)
        if kind in ("interrupt", "down", "dead"):
            damage = self._last_on_actor(event, "damage", by=event.get("source"))
            return damage or self._last_on_actor(event, "damage", "bleed")
        if kind in ("bleed", "wither", "fled"):
            return self._last_on_actor(event, *_REACTIONS, "attack", "cast", "save", "roll")
        return self._last_on_actor(event, "heal") if kind == "up" else None

    def _last_on_actor(self, event: Event, *kinds: str, by: str | None = None) -> Event | None:
        """Return the last event of these kinds to happen to the event's actor on this tick.

        Given `by`, only what that combatant did is counted.
        """
        for earlier in reversed(self._happened_to[event["actor"]]):
            if earlier["event"] in kinds and by in (None, doer_of(earlier)):
                return earlier
        return None

    def _deed_behind(self, effect: Event) -> Event | None:
        """Return the attack, spell, trigger or offer that is likeliest to have had this effect.

        Best is one aimed at the effect's subject, then one by the effect's doer, then the latest.
        With none on this tick, it is the latest landing or the start of the effect's own action.
        """
        doer, subject = doer_of(effect), subject_of(effect)

        def likelihood(deed: Event) -> tuple[bool, bool, int]:
            reaches_subject = deed["event"] == "cast" or subject in (
                deed["actor"],
                deed.get("target"),
            )
            return reaches_subject, deed["actor"] == doer, deed["seq"]

        deeds = [deed for deed in self._deeds[doer] if _may_cause(deed, effect)]
        return max(deeds, key=likelihood, default=self._latest_of_action.get(effect["action_id"]))


def _may_cause(deed: Event, effect: Event) -> bool:
    """Return whether an attack, a spell, a trigger or an offer could have had this effect."""
    action_id = effect["action_id"]
    # `cause` names the rule that did it, or is null if an action did. A note's is only its text.
    has_cause_field = "cause" in effect and effect["event"] != "note"
    is_outside_any_action = action_id is None
    if deed["event"] in _LANDINGS:
        # An attack or a spell causes only effects of its own action, and never another attack.
        if deed["action_id"] != action_id or effect["event"] == "attack":
            return False
        names_a_rule = has_cause_field and effect["cause"]
        return is_outside_any_action or not names_a_rule
    # The deed is a trigger or an offer. Match it by name if possible, or else by whose it is.
    if has_cause_field:
        return bool(effect["cause"] == deed["cause"])
    if deed["actor"] == doer_of(effect):
        return is_outside_any_action
    return bool(deed["actor"] == subject_of(effect))
