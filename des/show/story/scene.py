"""What a storyteller keeps track of: the time, who is where and how hurt, and each action."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from des.config.compile.abilities import Carried
from des.config.scenario import Scenario
from des.documents.document import slug
from des.engine.state.fight import Event
from des.formats.printed import singular
from des.show.causes import causes, doer_of
from des.show.combatants import Combatants
from des.show.story.time import TimeWords
from des.show.wording import spoken

_LANDINGS = ("loose", "attack", "cast", "backfire", "wasted", "draw", "stable")


@dataclass
class LoggedAction:
    """One action, with all the events that belong to it, those still to be told included."""

    start: Event
    events: list[Event] = field(default_factory=list)
    steps: list[Event] = field(default_factory=list)
    delays: list[Event] = field(default_factory=list)  # those that its actor suffered

    @property
    def due(self) -> int | None:
        """Return the tick on which it landed, or would have but for delays and an interrupt."""
        for event in self.events:
            if event["event"] in _LANDINGS:
                return int(event["tick"]) - self._put_off(event)
            if event["event"] == "interrupt" and event["ticks_short"] is not None:
                return int(event["tick"] + event["ticks_short"]) - self._put_off(event)
            if event["event"] == "phase" and event["ticks"] is None:
                break  # it was held, so no time was set for it
        return None

    def lands_anyway(self, broken: Event) -> bool:
        """Return whether it first lands after this break,
        as it does under a penalty that `lands`.
        """
        landings = (one for one in self.events if one["event"] in ("loose", "attack", "cast"))
        return bool(next(landings, broken)["seq"] > broken["seq"])

    def _put_off(self, until: Event) -> int:
        """Return the ticks by which the action was delayed before this event."""
        return sum(one["ticks"] or 0 for one in self.delays if one["seq"] < until["seq"])


class Scene:
    """The fight as it stands after the events that it has followed."""

    def __init__(self, scenario: Scenario, events: Sequence[Event]) -> None:
        self.clock = TimeWords(scenario)
        self.combatants = Combatants(scenario)
        self.causes = causes(events)
        self.actions: dict[int, LoggedAction] = {}
        self.gear: dict[str, dict[str, Carried]] = {}
        self.penalties: set[str] = set()  # the names of their phases
        for orders in scenario.built.order_compilers:
            breaks = orders.ruleset.break_files.values()
            self.penalties.update(slug(name) for one in breaks for name in one.penalty)
            carried = {gear.name: gear for gear in orders.abilities.carried}
            self.gear |= dict.fromkeys(orders.abilities.group.actors, carried)
        rolls = scenario.built.ruleset.file.rolls
        self._counts_as = {slug(name): str(roll.counts_as) for name, roll in rolls.items()}
        under_way: dict[tuple[str, bool], LoggedAction] = {}
        for event in events:
            if event["event"] == "action":
                begun = self.actions[event["action_id"]] = LoggedAction(event)
                under_way[event["actor"], event["beside"]] = begun
            elif event["event"] == "delay" and (event["target"], False) in under_way:
                under_way[event["target"], False].delays.append(event)
            elif action := self.actions.get(event.get("action_id") or 0):
                (action.steps if event["event"] == "move" else action.events).append(event)
        self._falls = {(one["actor"], one["tick"]) for one in events if one["event"] == "down"}
        self._by_seq = {event["seq"]: event for event in events}
        self._times = dict(zip(self._by_seq, self.clock.of_each(events), strict=True))
        self._eventful = {event["tick"] for event in events if event["event"] in _LANDINGS}
        self._tick = -1
        self._time = self._rank = ""
        self._rolls: dict[str, str] = {}
        self._rolls_by_tick = not scenario.plan.ranked_by_round

    @property
    def time(self) -> str:
        """Return the current time in the ruleset's words,
        with the initiative roll if there is one.
        """
        return f"{self._time}, {self._rank}" if self._rank else self._time

    def follow(self, event: Event) -> None:
        """Update the time and the state of the combatants from the next event."""
        self._follow_time(event)
        self.combatants.follow(event)

    def at(self, seq: int) -> Event:
        """Return the event with this sequence number, or an empty event if there is none."""
        return self._by_seq.get(seq, {"event": ""})

    def falls_now(self, name: str, event: Event) -> bool:
        """Return whether it falls on this tick or is down already.

        Some fight on with no hit points.
        """
        one = self.combatants[name]
        return one.hp <= 0 and (one.state != "up" or (name, event["tick"]) in self._falls)

    def moved_at(self, name: str) -> int:
        """Return the tick on which the named combatant last moved."""
        return self.combatants[name].moved_at

    def cause_of(self, event: Event) -> Event | None:
        """Return the event that caused this one, if the log shows one."""
        return self.causes.get(event["seq"])

    def counts_as(self, roll: Event) -> str:
        """Return what the ruleset says that this roll counts as."""
        return self._counts_as.get(slug(roll["rolled_for"]), "nothing")

    def action_of(self, event: Event) -> LoggedAction | None:
        """Return the action that the event belongs to, if any."""
        return self.actions.get(event.get("action_id") or 0)

    def carried(self, event: Event) -> Carried | None:
        """Return the weapon, spell or item that the event comes of."""
        action = self.action_of(event)
        owner = doer_of(event) if action is None else action.start["actor"]
        return self.gear[owner].get(event.get("ability") or "")

    def called(self, event: Event) -> str:
        """Return that gear's name, without the catalog's hyphens; or else the action's."""
        gear, action = self.carried(event), self.action_of(event)
        if gear is None:
            return spoken((event if action is None else action.start).get("action", "blow"))
        if gear.verb == "attack" and (counted := re.fullmatch(r"\d+ (?:[x×] )?(.+)", gear.name)):
            return singular(counted[1])  # each of `2 claws` is a claw
        return gear.name.replace("-", " ") if gear.name == slug(gear.file.type) else gear.name

    def _follow_time(self, event: Event) -> None:
        """Advance the time, and track which initiative roll is acting within the tick."""
        kind, self._time = event["event"], self._times[event["seq"]]
        if event["tick"] != self._tick or kind == "slot":
            self._tick, self._rank = event["tick"], ""
            self._rolls.clear()
        if kind == "tie" and self._rolls_by_tick and event["tick"] in self._eventful:
            self._rolls.setdefault(event["actor"], f"{event['rolled_for']} {event['roll']}")
        elif kind in ("abort", "interrupt"):
            self._rolls.pop(event["actor"], None)  # it reacts now, ahead of its own roll
        elif kind in (*_LANDINGS, "move", "action"):
            self._rank = self._rolls.pop(event["actor"], self._rank)
