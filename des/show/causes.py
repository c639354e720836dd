"""This module finds what caused each event. The story and the replay both follow these links."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from des.engine.state.fight import Event

_LANDINGS = ("attack", "cast", "backfire")
_REACTIONS = ("trigger", "offer")
# The effects that happen to an event's `target`, and those that happen to its `actor`.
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
    """Return the agent's reason for each `abort` and `switch` that has one, by the event's `seq`.

    Those events hold no reason themselves. It is in the `choice` just before, or else in the
    `action` that takes the aborted one's place.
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
        is_new_moment = event["tick"] != self._tick or kind == "slot"  # slots can share a tick
        if is_new_moment:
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
        if kind == "interrupt":
            return self._cause_of_interrupt(event)
        if kind in ("down", "dead"):
            return self._wound_behind(event)
        if kind in ("bleed", "wither", "fled"):  # these name no doer, so the latest is taken
            return self._last_on_actor(event, *_REACTIONS, "attack", "cast", "save", "roll")
        return self._last_on_actor(event, "heal") if kind == "up" else None

    def _cause_of_interrupt(self, interrupt: Event) -> Event | None:
        """Return the event that broke an action: its actor's flight, an effect, or a wound."""
        if interrupt["cause"] == "fled":
            return self._last_on_actor(interrupt, "fled")
        if interrupt["cause"] in ("effect", "helpless"):
            source = interrupt["source"]
            effect = self._last_on_actor(interrupt, "condition", *_LANDINGS, *_REACTIONS, by=source)
            return effect or self._action_without_landing(source)
        return self._wound_behind(interrupt)

    def _action_without_landing(self, actor: str) -> Event | None:
        """Return the start of a combatant's action, if it can have effects with no landing logged.

        A wait or a move has none, and one that uses gear has them only as it begins.
        """
        action = self._main_action.get(actor)
        if action is None or action["action"] == "wait" or action.get("heading"):
            return None
        return action if action["ability"] is None or action["tick"] == self._tick else None

    def _wound_behind(self, event: Event) -> Event | None:
        """Return the last damage that the event's `source` did to its actor, or else any loss."""
        from_source = self._last_on_actor(event, "damage", by=event.get("source"))
        return from_source or self._last_on_actor(event, "damage", "bleed")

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

        def likelihood(deed: Event) -> tuple[bool, bool, bool, int]:
            names_subject = subject in (deed["actor"], deed.get("target"))
            reaches_subject = names_subject or deed["event"] == "cast"  # it may have an area
            # These are logged after all the rolls of their wave, of which the last may be a miss.
            is_after_a_miss = effect["event"] in ("push", "delay") and deed.get("hit") is False
            return reaches_subject, deed["actor"] == doer, not is_after_a_miss, deed["seq"]

        deeds = [deed for deed in self._deeds[doer] if _may_cause(deed, effect)]
        return max(deeds, key=likelihood, default=self._latest_of_action.get(effect["action_id"]))


def _may_cause(deed: Event, effect: Event) -> bool:
    """Return whether an attack, a spell, a trigger or an offer could have had this effect."""
    if deed["event"] in _LANDINGS:
        return _landing_may_cause(deed, effect)
    return _reaction_may_cause(deed, effect)


def _landing_may_cause(landing: Event, effect: Event) -> bool:
    """Return whether an attack or a spell could have had this effect."""
    if landing["action_id"] != effect["action_id"] or effect["event"] == "attack":
        return False  # it causes only effects of its own action, and never another attack
    if effect["action_id"] is None:
        return True  # a rule made the attack, so the effect may well name that rule
    is_by_a_rule = _has_rule_field(effect) and effect["cause"]
    return not is_by_a_rule


def _reaction_may_cause(reaction: Event, effect: Event) -> bool:
    """Return whether a trigger or an offer could have had this effect."""
    if _has_rule_field(effect):
        return bool(effect["cause"] == reaction["cause"])
    # With no name to go by, go by whose reaction it is.
    if reaction["actor"] == doer_of(effect):
        return effect["action_id"] is None  # or else one of the doer's actions did it
    return bool(reaction["actor"] == subject_of(effect))  # as for a mark on the subject


def _has_rule_field(effect: Event) -> bool:
    """Return whether an effect has the field `cause`, which names any rule behind it.

    A note has a `cause` too, but that is only its text.
    """
    return "cause" in effect and effect["event"] != "note"
