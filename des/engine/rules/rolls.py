"""These effects hold other effects: a roll, an `if`, effects on a group, and delayed effects.

To *work out* an effect is to roll its dice and queue its changes, which the referee applies later.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.dice import RULE
from des.engine.plan.formulas import FightError, Node
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Effect, Moment, Offer, Trigger
from des.engine.rules import offers, triggers
from des.engine.space.areas import burst_round, caught_in
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.pending import Alarm, Fired, Source, Timer

_MAX_DELAYED: Final = 10_000  # delayed effects that are waiting at once
_EXTRA_DELAYED_PER_COMBATANT: Final = 100


def work_out(effects: list[Effect], context: Context) -> None:
    """Roll each of these effects, in order."""
    for effect in effects:
        effect.work_out(context)


def work_out_trigger(fight: Fight, fired: Fired) -> None:
    """Roll the effects of a fired trigger, if its test holds and any offer in it is taken."""
    trigger = fired.trigger
    me = fight.combatants[fired.me]
    target = fight.combatant(fired.target)
    context = Context(fight, fight.lane_of(me), fired.order, target, RULE)
    context.amount = fired.amount
    context.source = fired.source
    # A delayed effect gets back the values and the victims of the roll that scheduled it.
    if fired.values is not None:
        context.values = fired.values.copy()
    if fired.caught is not None:
        context.caught = [fight.combatants[index] for index in fired.caught]
        context.area = fired.area
    if trigger.test is not None and not trigger.test.value(context):
        return
    if trigger.offer is not None:
        if not offers.is_taken(context, trigger.offer):
            return
    elif not trigger.quiet:
        events.trigger(fight, me, target, trigger.name)
    work_out(trigger.effects, context)


@final
class Assignment:
    """A formula, and the place of the named value that it sets or adds to."""

    def __init__(self, slot: int, node: Node) -> None:
        self.slot = slot  # an index in `context.values`
        self.node: Final = node


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Reaction:
    """An offer that is made in the middle of a roll."""

    offer: Offer
    by_target: bool  # the offer is made to the target, and not to `me`
    adds: list[Assignment]  # what taking it adds to the roll's named values
    effects: list[Effect]

    def make(self, context: Context) -> None:
        """Make the offer and, if it is taken, add to the roll's values and roll its effects."""
        taker = context.target if self.by_target else context.me
        if taker is None:
            return
        taker_context = context.seen_by(taker)
        if offers.is_taken(taker_context, self.offer):
            for addition in self.adds:
                context.values[addition.slot] += addition.node.value(taker_context)
            outer_source = taker_context.source
            taker_context.source = Source(
                taker.index, action_id=0, ability=None, cause=self.offer.name
            )
            work_out(self.effects, taker_context)
            taker_context.source = outer_source


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Let:
    """One named value of a roll, and the offers that are made once it is known."""

    name: str
    slot: i64
    node: Node
    reactions: list[Reaction]


class CountsAs(Enum):
    """These are the things that a roll can count as, for the log, the tally and triggers."""

    NOTHING = "nothing"
    ATTACK = "attack"
    SAVE = "save"


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Roll(Effect):
    """Named values, each rolled once and in order, whose outcome picks the effects."""

    name: str
    by_target: bool  # the log names the target as the roller
    lets: list[Let]
    blanks: list[int]  # a 0 for each value that there must be room for
    succeeds: Node | None  # None if it always succeeds
    then: list[Effect]
    otherwise: list[Effect]
    counts_as: CountsAs
    figures: list[Node]  # what the log's `attack` or `save` event holds
    told: list[Let]  # the values that the log shows
    label: str = ""  # what the log says that a save is against, such as the name of a rider
    spare: list[int] | None = None  # its last list of values, kept for reuse

    def work_out(self, context: Context) -> None:
        """Roll each named value, make its offers, and roll the effects of success or failure."""
        outer_values = context.values  # those of the roll that this one is inside, if any
        # Make room for this roll's values after those. An outermost roll reuses its last list.
        if outer_values or self.spare is None:
            context.values = outer_values + self.blanks[len(outer_values) :]
        else:
            context.values = self.spare
            self.spare = None
        for let in self.lets:
            context.values[let.slot] = let.node.value(context)
            for reaction in let.reactions:
                reaction.make(context)
        success = self.succeeds is None or self.succeeds.value(context) != 0
        if context.fight.journal is not None:
            self._log(context, success)
        if self.counts_as is CountsAs.ATTACK and context.target is not None:
            _count_attack(context, context.target, success)
        work_out(self.then if success else self.otherwise, context)
        if not outer_values:  # keep the list for next time, which saves allocating one
            self.spare = context.values
        context.values = outer_values

    def _log(self, context: Context, success: bool) -> None:
        """Log the roll as an attack or a save, and log the values that it `tells`."""
        fight = context.fight
        source = context.source
        target = context.target
        assert source is not None
        roller = target if self.by_target and target is not None else context.me
        figures = [node.value(context) for node in self.figures]
        if self.counts_as is CountsAs.ATTACK and target is not None:
            events.attack(fight, source, target, success, figures)
        elif self.counts_as is CountsAs.SAVE:
            events.save(fight, source, roller, success, figures, self.label)
        if self.told:
            values = json.dumps({let.name: context.values[let.slot] for let in self.told})
            outcome = None if self.succeeds is None else success
            events.roll(fight, source, roller, self.name, outcome, values)


def _count_attack(context: Context, target: Combatant, hit: bool) -> None:
    """Add an attack to its weapon's tally, and set off the triggers for a hit or a miss."""
    fight = context.fight
    me = context.me
    source = context.source
    # The index of the gear is -1 for an ability that uses none.
    if source is not None and source.ability is not None and source.ability.gear >= 0:
        gear = fight.combatants[source.actor].gear_at(source.ability.gear)
        gear.attacks += 1
        gear.hits += int(hit)
    if fight.plan.has_busy_triggers:  # most scenarios have no trigger for such frequent moments
        triggers.fire(fight, me, Moment.HITS if hit else Moment.MISSES, target)
        triggers.fire(fight, target, Moment.ATTACKED, me)
        triggers.fire(fight, target, Moment.HIT if hit else Moment.MISSED, me)


@final
class If(Effect):
    """An effect that picks one of two lists of effects by a test."""

    def __init__(self, test: Node, then: list[Effect], otherwise: list[Effect]) -> None:
        self.test = test
        self.then: Final = then
        self.otherwise: Final = otherwise

    def work_out(self, context: Context) -> None:
        """Roll the `then` effects if the test holds, and otherwise the others."""
        work_out(self.then if self.test.value(context) else self.otherwise, context)


class Crowd(Enum):
    """The groups of combatants that an effect can be applied to."""

    CAUGHT = "caught"  # by a spell
    ENEMIES = "enemies"
    ALLIES = "allies"  # oneself included
    FRIENDS = "friends"  # oneself left out
    OTHERS = "others"
    SIDE = "side"  # all its allies, however far off


@final
class ForEach(Effect):
    """Effects with each of a group as their target. `within` is a radius round `me`."""

    def __init__(self, group: Crowd, within: int, effects: list[Effect]) -> None:
        self.group: Final = group
        self.within = within
        self.effects = effects
        # With these, only those whose prices the budget covers are affected, the cheapest first.
        self.budget: Node | None = None
        self.price: Node | None = None

    def work_out(self, context: Context) -> None:
        """Roll the effects once for each of the group, with that one as the target."""
        outer_target = context.target
        members = self._members(context)
        if self.budget is not None and self.price is not None:
            members = _within_budget(context, members, self.budget, self.price)
        for other in members:
            context.target = other
            work_out(self.effects, context)
        context.target = outer_target

    def _members(self, context: Context) -> list[Combatant]:
        """Return the combatants who are in the group now."""
        fight = context.fight
        me = context.me
        group = self.group
        if group is Crowd.CAUGHT:
            if context.caught is not None:
                return context.caught
            return [] if context.target is None else [context.target]
        if group is Crowd.SIDE:
            return [other for other in fight.combatants if other.side == me.side and other.is_up()]
        in_radius = caught_in(fight, burst_round(me, self.within))
        nearby = [other for other in in_radius if other.is_up()]
        if group is Crowd.ENEMIES:
            return [other for other in nearby if other.side != me.side]
        if group is Crowd.ALLIES:
            return [other for other in nearby if other.side == me.side]
        others = [other for other in nearby if other is not me]
        if group is Crowd.OTHERS:
            return others
        return [other for other in others if other.side == me.side]


def _within_budget(
    context: Context, members: list[Combatant], budget: Node, price: Node
) -> list[Combatant]:
    """Return the combatants whom a budget covers, taking the cheapest first.

    For example, a sleep spell's budget is hit dice. This changes `context.target`, as the price is
    a formula about the target.
    """
    left = budget.value(context)
    priced: list[tuple[int, int]] = []
    for member in members:
        context.target = member
        if member.is_up():
            priced.append((price.value(context), member.index))
    covered: list[Combatant] = []
    for cost, index in sorted(priced):
        left -= cost
        if left >= 0:
            covered.append(context.fight.combatants[index])
    return covered


@final
class Later(Effect):
    """Effects that are rolled after `ticks`, from the fight as it then is.

    With no `ticks`, they are rolled in the next wave of this tick. They may hold a `Later` with the
    same trigger, and so repeat. `keeps` are named values that are worked out now and used then.
    With `only_one`, nothing is scheduled while a trigger of the same name awaits the target, unless
    it is from an earlier action of the same actor, which this one replaces.
    """

    def __init__(
        self, ticks: Node | None, trigger: Trigger, keeps: list[Assignment], only_one: bool
    ) -> None:
        self.ticks = ticks
        self.trigger: Final = trigger
        self.keeps: Final = keeps
        self.only_one = only_one

    def work_out(self, context: Context) -> None:
        """Schedule the effects, with the values and the victims that they will need then."""
        fight = context.fight
        source = context.source
        assert source is not None
        target = NOBODY if context.target is None else context.target.index
        if self.only_one:
            _drop_from_earlier_action(fight, self.trigger.name, target, source)
            if _is_scheduled(fight, self.trigger.name, target):
                return
        _check_delayed_limit(context, source)
        fired = self._record_for_later(context, source, target)
        if self.ticks is None:
            fight.tick.fired.append(fired)
        else:
            due = fight.after(max(1, self.ticks.value(context)))
            fight.set_timer(due, Timer(Alarm.FIRE, fired.me, which=0, fired=fired))

    def _record_for_later(self, context: Context, source: Source, target: int) -> Fired:
        """Return the trigger as fired, with the context's order, named values and victims."""
        fired = Fired(self.trigger, context.me.index, target, context.amount, source)
        values = context.values.copy()
        for kept in self.keeps:
            missing_slots = kept.slot + 1 - len(values)
            values += [0] * missing_slots
            values[kept.slot] = kept.node.value(context)
        fired.order = context.order
        fired.values = values
        if context.caught is not None:
            fired.caught = [victim.index for victim in context.caught]
            fired.area = context.area
        return fired


def _check_delayed_limit(context: Context, source: Source) -> None:
    """Raise a FightError if so many delayed effects are waiting that a rule must be looping."""
    limit = _MAX_DELAYED + _EXTRA_DELAYED_PER_COMBATANT * len(context.fight.combatants)
    if context.fight.delayed_effects >= limit:
        cause = f"more than the limit of {limit:,} delayed effects are waiting"
        origin = source.cause or (source.ability.name if source.ability else None)
        raise FightError(f"{cause}: {context.me.name}'s {origin!r} multiplies without end")


def _drop_from_earlier_action(fight: Fight, name: str, target: int, source: Source) -> None:
    """Drop the delayed effects of this name that an earlier action of the same actor has left.

    So a spell that is cast again goes on with its new dice and DC.
    """
    for timers in fight.timers.values():
        for timer in timers:
            fired = timer.fired
            if fired is None or fired.target != target or fired.trigger.name != name:
                continue
            # Actions are numbered from 1 as they begin, and 0 stands for no action.
            is_earlier_action = 0 < fired.source.action_id < source.action_id
            if fired.source.actor == source.actor and is_earlier_action:
                fight.drop_delayed_effect(timers, timer)
                return


def _is_scheduled(fight: Fight, name: str, target: int) -> bool:
    """Return whether delayed effects of this name are still to come for the target."""
    due_now = fight.tick.timers or []  # these have been taken out of `fight.timers`
    for timers in (*fight.timers.values(), due_now):
        for timer in timers:
            fired = timer.fired
            if fired is not None and fired.target == target and fired.trigger.name == name:
                return True
    return False
