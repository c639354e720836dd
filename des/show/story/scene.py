"""The scene is what the narrator tracks: the time, each combatant's state, and each action."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from des.config.compile.abilities import Carried
from des.config.scenario import Scenario
from des.documents.document import slug
from des.engine.state.fight import Event
from des.formats.effect_file import EffectFile, OfferFile
from des.formats.printed import singular
from des.show.causes import causes, doer_of
from des.show.combatants import Combatants
from des.show.story.time import TimeWords
from des.show.wording import spoken

_LANDINGS = ("loose", "attack", "cast", "backfire", "wasted", "draw", "stable")
_COUNTED_NAME = re.compile(r"\d+ (?:[x×] )?(.+)")  # "2 claws" or "2 x claw"


@dataclass
class LoggedAction:
    """This is one action with all its events, including those still to be told."""

    start: Event
    events: list[Event] = field(default_factory=list)
    steps: list[Event] = field(default_factory=list)
    delays: list[Event] = field(default_factory=list)  # those that its actor suffered

    @property
    def due(self) -> int | None:
        """Return the tick on which the action was first due to land, or None if that is unknown.

        The log does not hold it, so it is worked back from the landing, or from an interrupt's
        `ticks_short`, which says how long the action still had to go.
        """
        for event in self.events:
            if event["event"] in _LANDINGS:
                return int(event["tick"]) - self._delay_before(event)
            if event["event"] == "interrupt" and event["ticks_short"] is not None:
                return int(event["tick"] + event["ticks_short"]) - self._delay_before(event)
            if event["event"] == "phase" and event["ticks"] is None:
                break  # it was held, so no time was set for it
        return None

    @property
    def is_instant(self) -> bool:
        """Return whether none of the action's phases takes any time."""
        return all(event["ticks"] == 0 for event in self.events if event["event"] == "phase")

    @property
    def is_stopped_short(self) -> bool:
        """Return whether this is a charge or the like that ends before it can strike."""
        has_weapon = self.start["ability"] is not None
        return has_weapon and not any(event["event"] in _LANDINGS for event in self.events)

    def lands_anyway(self, broken: Event) -> bool:
        """Return whether the action lands after an `interrupt` or `abort`, and not before it."""
        landings = (event for event in self.events if event["event"] in ("loose", "attack", "cast"))
        first = next(landings, None)
        return first is not None and first["seq"] > broken["seq"]

    def _delay_before(self, until: Event) -> int:
        """Return the ticks by which the action was delayed before this event."""
        return sum(delay["ticks"] or 0 for delay in self.delays if delay["seq"] < until["seq"])


def _logged_actions(events: Sequence[Event]) -> dict[int, LoggedAction]:
    """Group a fight's events into actions, by `action_id`."""
    actions: dict[int, LoggedAction] = {}
    main_action: dict[str, LoggedAction] = {}  # the latest of each combatant
    for event in events:
        kind = event["event"]
        if kind == "action":
            begun = LoggedAction(event)
            actions[event["action_id"]] = begun
            if not event["beside"]:
                main_action[event["actor"]] = begun
        elif kind == "delay" and event["target"] in main_action:
            main_action[event["target"]].delays.append(event)
        elif event.get("action_id") in actions:
            action = actions[event["action_id"]]
            if kind == "move":
                action.steps.append(event)
            else:
                action.events.append(event)
    return actions


def _gear_by_owner(scenario: Scenario) -> dict[str, dict[str, Carried]]:
    """Return every weapon, spell and item, by its owner's name and then by its own."""
    gear_by_owner = {}
    for compiler in scenario.built.order_compilers:  # there is one for each stat block
        carried = {gear.name: gear for gear in compiler.abilities.carried}
        for owner in compiler.abilities.group.actors:
            gear_by_owner[owner] = carried
    return gear_by_owner


def _penalty_phases(scenario: Scenario) -> set[str]:
    """Return the names of the phases that the rules add after a broken action, as a penalty."""
    names: set[str] = set()
    for compiler in scenario.built.order_compilers:  # a stat block may have rules of its own
        for rule in compiler.ruleset.break_files.values():
            names.update(map(slug, rule.penalty))
    return names


def _is_for_oneself(offer: OfferFile, scenario: Scenario) -> bool:
    """Return whether an offer follows its taker's own deed, and affects nobody else."""
    effects = [model for model in offer.models() if isinstance(model, EffectFile)]
    affects_another = any(effect.to not in ("", "me") or effect.strike for effect in effects)
    marks = scenario.built.ruleset.mark_files
    given = [slug(grant.mark) for effect in effects for grant in effect.gives]
    picks_an_enemy = any(marks[name].on_target for name in given if name in marks)
    return not (offer.during or offer.of or affects_another or picks_an_enemy)


class Scene:
    """A scene is the fight as it stands after the events that it has followed."""

    def __init__(self, scenario: Scenario, events: Sequence[Event]) -> None:
        """Index all the fight's events, so that the story can look ahead as well as back."""
        # What the scenario says.
        self.clock = TimeWords(scenario)
        self.gear = _gear_by_owner(scenario)
        self.stat_blocks = {
            name: compiler.abilities.group.file
            for compiler in scenario.built.order_compilers
            for name in compiler.abilities.group.actors
        }
        self.penalties = _penalty_phases(scenario)
        rolls = scenario.built.ruleset.file.rolls
        self._counts_as = {slug(name): str(roll.counts_as) for name, roll in rolls.items()}
        self._rule_names = {slug(name): str(told) for name, told in self.clock.words.names.items()}
        offers = scenario.built.ruleset.file.offers
        self._offers_for_oneself = {
            slug(name) for name, offer in offers.items() if _is_for_oneself(offer, scenario)
        }
        self.words_for_offers = {slug(name): str(offer.told_as) for name, offer in offers.items()}
        pools = scenario.built.ruleset.file.pools
        self.absorbing_pools = {slug(name) for name, pool in pools.items() if pool.absorbs}
        self.has_turns = scenario.plan.rounds.has_turns
        self._rolls_by_tick = not scenario.plan.ranked_by_round
        # Indexes of the whole fight.
        self.causes = causes(events)
        self.actions = _logged_actions(events)
        self._falls = {
            (event["actor"], event["tick"]) for event in events if event["event"] == "down"
        }
        self._wounds = {
            (event["target"], event["tick"]) for event in events if event["event"] == "damage"
        }
        self.turns = [event for event in events if event["event"] == "turn"]
        self._by_seq = {event["seq"]: event for event in events}
        self._times = dict(zip(self._by_seq, self.clock.of_each(events), strict=True))
        self._landing_ticks = {event["tick"] for event in events if event["event"] in _LANDINGS}
        # How things stand, which `follow` keeps up to date.
        self.combatants = Combatants(scenario)
        self._tick = -1
        self._time = ""
        self._acting_roll = ""  # the initiative roll of whoever is acting, in words
        self._initiative_rolls: dict[str, str] = {}  # of those yet to act on this tick, by name

    @property
    def time(self) -> str:
        """Return the current time in the ruleset's words, with any initiative roll."""
        return f"{self._time}, {self._acting_roll}" if self._acting_roll else self._time

    def follow(self, event: Event) -> None:
        """Update the time and the state of the combatants from the next event."""
        self._follow_time(event)
        self.combatants.follow(event)

    def at(self, seq: int) -> Event:
        """Return the event with this sequence number, or an empty event if there is none."""
        return self._by_seq.get(seq, {"event": ""})

    def is_down_or_falling(self, name: str, event: Event) -> bool:
        """Return whether the named combatant falls on this event's tick, or is down already.

        Hit points alone do not tell, as some fight on with none.
        """
        combatant = self.combatants[name]
        return combatant.hp <= 0 and (combatant.state != "up" or self.falls_on(name, event))

    def falls_on(self, name: str, event: Event) -> bool:
        """Return whether the named combatant falls at any point of this event's tick."""
        return (name, event["tick"]) in self._falls

    def was_just_hurt(self, name: str, event: Event) -> bool:
        """Return whether the named combatant takes damage at any point of this event's tick."""
        return (name, event["tick"]) in self._wounds

    def moved_at(self, name: str) -> int:
        """Return the `seq` of the named combatant's last move, or -1 if it has not moved."""
        return self.combatants[name].moved_at

    def cause_of(self, event: Event) -> Event | None:
        """Return the event that caused this one, if the log shows one."""
        return self.causes.get(event["seq"])

    def rule_name(self, name: str) -> str:
        """Return what the story calls a trigger, an offer, a roll or a named effect."""
        return self._rule_names.get(slug(name)) or spoken(name)

    def concerns_target(self, offer: Event) -> bool:
        """Return whether an offer that is taken does anything to the other party, or answers it."""
        return slug(offer["cause"]) not in self._offers_for_oneself

    def counts_as(self, roll: Event) -> str:
        """Return what the ruleset treats this roll as, such as an "attack" or a "save"."""
        return self._counts_as.get(slug(roll["rolled_for"]), "nothing")

    def action_of(self, event: Event) -> LoggedAction | None:
        """Return the action that the event belongs to, if any."""
        action_id = event.get("action_id")
        return None if action_id is None else self.actions.get(action_id)

    def carried(self, event: Event) -> Carried | None:
        """Return the weapon, spell or item that was used in the event, if any."""
        return self.gear[self._owner_of_gear(event)].get(event.get("ability") or "")

    def name_used(self, event: Event) -> str:
        """Return the name to show for the event's gear or, if it has none, for its action."""
        gear = self.carried(event)
        action = self.action_of(event)
        if gear is None:
            start = event if action is None else action.start
            return spoken(start.get("action", "blow"))
        if gear.verb == "attack" and (counted := _COUNTED_NAME.fullmatch(gear.name)):
            return singular(counted[1])  # each of `2 claws` is a claw
        # A key such as `magic-missile` loses its hyphens. A name that a user chose keeps them.
        bare_name = gear.name.partition(" (")[0]  # without a suffix such as " (level 3)"
        if slug(bare_name) in self._rule_names:
            return self.rule_name(bare_name) + gear.name.removeprefix(bare_name)
        if gear.verb == "attack" and self._is_numbered_twin(gear, event):
            return gear.name.rpartition("-")[0]
        is_catalog_key = bare_name == slug(gear.file.type)
        return gear.name.replace("-", " ") if is_catalog_key else gear.name

    def _is_numbered_twin(self, weapon: Carried, event: Event) -> bool:
        """Return whether a weapon is such as `claw-2`: the owner's `claw`, with other numbers."""
        name, _, number = weapon.name.rpartition("-")
        return number.isdigit() and name in self.gear[self._owner_of_gear(event)]

    def _owner_of_gear(self, event: Event) -> str:
        """Return the name of the combatant whose weapon, spell or item an event is about."""
        action = self.action_of(event)
        return doer_of(event) if action is None else str(action.start["actor"])

    def _follow_time(self, event: Event) -> None:
        """Advance the time, and track which initiative roll is acting within the tick.

        Where dice order those who act on one tick, the story shows each one's roll by the time.
        A roll is kept from its `tie` event until its roller acts.
        """
        kind = event["event"]
        self._time = self._times[event["seq"]]
        if event["tick"] != self._tick or kind == "slot":
            self._tick = event["tick"]
            self._acting_roll = ""
            self._initiative_rolls.clear()
        # A `tie` event is an initiative roll. It is worth showing only if something lands.
        if kind == "tie" and self._rolls_by_tick and event["tick"] in self._landing_ticks:
            self._initiative_rolls.setdefault(
                event["actor"], f"{event['rolled_for']} {event['roll']}"
            )
        elif kind in ("abort", "interrupt"):
            self._initiative_rolls.pop(event["actor"], None)  # it reacts now, ahead of its own roll
        elif kind in (*_LANDINGS, "move", "action"):
            self._acting_roll = self._initiative_rolls.pop(event["actor"], self._acting_roll)
