"""An option is one way to spend one's time: a weapon or a routine, a spell, or another action."""

from __future__ import annotations

from dataclasses import replace
from typing import Final, final

from des.engine.choice.foresight import LONG
from des.engine.effects.kinds import Give
from des.engine.plan.formulas import Number
from des.engine.plan.orders import CompiledOrder, Heading, SpellInfo
from des.engine.plan.rules import Kind, Mark, Stacking
from des.engine.plan.tables import UNLIMITED, Ability, Break, Ends, Phase, Schedule
from des.engine.rules import pools
from des.engine.rules.marks import schedule_of, schedules_of
from des.engine.state.combatant import Combatant
from des.engine.state.context import preview_context
from des.engine.state.fight import Fight
from des.engine.state.outcome import Outcome
from des.engine.utility.turn_plan import TurnPlan

# A move stops at the first enemy met only if its order has no `suits`. This one rules out nobody.
_ALWAYS_TRUE: Final = Number(1)
_MINOR_ACTION: Final = 0.25  # the share of a turn that standing up or drawing is taken to cost


@final
class Option:
    """One weapon, spell or other action that `best` can pick.

    It caches its outcomes for all the fights of a scenario.
    """

    def __init__(self, order: CompiledOrder, name: str, more_ticks: int = 0) -> None:
        """Gather what is known of the order before any fight, and start with empty caches.

        `more_ticks` is the time that the order's own `ticks` adds to its action.
        """
        self.more_ticks = more_ticks
        self.order = order
        self.ability: Final = order.ability
        self.name: Final = name
        self.actions = [order]  # the order, and those that follow it in a routine
        following = order.follows
        while following is not None:
            self.actions.append(following)
            following = following.follows
        # An order for each time that the option lands.
        self.blows = [blow for action in self.actions for blow in _blows_of(action)]
        self.can_break = any(_break_of(action.ability) for action in self.actions)
        self.is_exclusive = _gives_exclusive_mark(order.ability)  # it ends any like spell before it
        self.reuse_marks: list[Mark] = []  # while its user has one, an earlier casting is running
        # It is a shot or a ray, which an enemy nearby makes harder or riskier.
        is_ray = order.ability.rolls_to_hit and order.ability.reach > 1
        self.is_shot = order.ability.missile or is_ray
        # The native ticks until it first takes effect.
        self.landing = _ticks_to_land(order.ability) + more_ticks
        # The order without its free step, which would end a mark such as cover.
        self.standing = order if order.step is Heading.STAY else replace(order, step=Heading.STAY)
        self._past_others: CompiledOrder | None = None
        self._short_walks: dict[int, CompiledOrder] = {}  # a cache, by the steps
        self.outcomes: dict[int, Outcome] = {}  # a cache, by `evaluator._outcome_key`
        # The one last used against each stat block, which is quicker to find and usually right.
        self.latest: list[Outcome | None] = []
        self.break_chances: dict[int, float] = {}  # a cache, by the damage taken
        # For an action that lasts as long as its order asks: see `aiming`.
        self.forms: dict[int, Option] = {}  # by the order's `ticks`
        self.longer_forms: dict[int, list[Option]] = {}  # those worth weighing, by outcome key

    def with_order(self, order: CompiledOrder) -> Option:
        """Return the same option for another line of a tactic, sharing this one's caches."""
        twin = Option(order, self.name)
        twin.latest = self.latest
        twin.outcomes = self.outcomes
        twin.break_chances = self.break_chances
        return twin

    def use_spell_info(self, spell_info: SpellInfo) -> None:
        """Let the option's orders ask whom its spell can affect."""
        for order in (self.order, self.standing):
            order.spell_info = spell_info
            if order.instead is not None:
                order.instead.spell_info = spell_info

    def past_others(self) -> CompiledOrder:
        """Return the option's order with a walk that does not stop at the first enemy met."""
        if self._past_others is None:
            approach = self.order.approach
            walk = None if approach is None else replace(approach, suits=_ALWAYS_TRUE)
            self._past_others = replace(self.order, suits=_ALWAYS_TRUE, approach=walk)
        return self._past_others

    def shortened(self, steps: int) -> CompiledOrder:
        """Return the walk to the option's target, cut off after so many steps."""
        walk = self._short_walks.get(steps)
        if walk is None:
            approach = self.past_others().approach
            assert approach is not None
            self._short_walks[steps] = walk = replace(approach, most_steps=steps)
        return walk

    def stepping_to(self, square: int) -> CompiledOrder:
        """Return the option's order with a free step to this square."""
        return replace(self.order, step=Heading.TO, step_to=square)

    def is_limited(self, me: Combatant) -> bool:
        """Return whether the option is a spell or an item whose uses run out.

        Arrows are too many to matter.
        """
        return self.ability.is_spell() and me.gear_at(self.ability.gear).item.uses != UNLIMITED

    def on_hit(self) -> Break | None:
        """Return the break that damage causes before the option lands, or None."""
        return _break_of(self.ability)

    def ticks(self, fight: Fight, me: Combatant, afresh: bool) -> float:
        """Return the native ticks that the option takes.

        Unless `afresh`, leave out what is done already.
        """
        ticks = 0.0
        for action in self.actions:
            is_later_blow = action is not self.order  # none of that can have been done already
            ticks += length_of(fight, me, action.ability, afresh or is_later_blow)
        if self.more_ticks:
            ticks += _scaled(self.more_ticks, schedule_of(fight, me, self.ability))
        return ticks

    def landings(self, fight: Fight, me: Combatant) -> float:
        """Return how many times the option lands in one use, on average.

        An action has two schedules, which alternate, as for 3 attacks in 2 rounds.
        """
        schedules = [
            schedule
            for action in self.actions
            for schedule in schedules_of(fight, me, action.ability)
        ]
        landings_in_two_uses = sum([_landings(schedule) for schedule in schedules])
        return max(1.0, float(landings_in_two_uses)) / 2

    def exposed(self, fight: Fight, me: Combatant) -> float:
        """Return the native ticks during which damage can interrupt the option."""
        schedule = schedule_of(fight, me, self.ability)
        ticks = self.more_ticks
        for phase in schedule.phases:
            is_yet_to_land = phase.to_landing >= 0
            if phase.on_hit is not None and is_yet_to_land:
                # A wait for a slot is guessed at a round, and one for a turn at half a round.
                ticks += fight.rounds.length if phase.ends is Ends.SLOT else phase.ticks
                ticks += fight.rounds.length // 2 if phase.ends is Ends.OWN_TURN else 0
        return _scaled(ticks, schedule)


def length_of(fight: Fight, me: Combatant, ability: Ability, afresh: bool) -> float:
    """Return the native ticks that an ability takes.

    Unless `afresh`, leave out what is done already.
    """
    # An attack that needs no action still comes only once in a turn.
    if fight.rounds.has_turns and (ability.has_phase_costs or ability.kind is Kind.ATTACK):
        return _length_in_turns(fight, me, ability)
    schedule = schedule_of(fight, me, ability)
    ticks = 0
    stage = 0  # the first that is still to do
    uses_gear = ability.gear >= 0
    if not afresh and uses_gear and ability.aimed:
        stage = me.gear_at(ability.gear).stage
    for phase in schedule.phases:
        if phase.ends is Ends.NEXT_ROUND:  # the action takes up the whole round
            return float(max(ticks, fight.rounds.length))
        if phase.stage >= stage:
            ticks += phase.ticks or _length_now(fight, me, phase)
    return max(1.0, _scaled(ticks, schedule))


def _length_in_turns(fight: Fight, me: Combatant, ability: Ability) -> float:
    """Return the native ticks of the turns that an ability takes, beginning with a fresh one."""
    if ability.kind is Kind.STAND or ability.kind is Kind.DRAW:
        return fight.rounds.length * _MINOR_ACTION
    plan = TurnPlan(preview_context(fight, fight.lane_of(me)), pools.full_for_turn(fight, me))
    plan.act(ability, first_stage=0)
    return float(fight.rounds.length * (1 + plan.later_turns))


def _length_now(fight: Fight, me: Combatant, phase: Phase) -> int:
    """Return the length that a phase would have now, for one that depends on more than dice."""
    if phase.rolled is None:
        return 0
    length = phase.rolled.value(preview_context(fight, fight.lane_of(me)))
    return max(0, min(LONG, length))


def _scaled(ticks: int, schedule: Schedule) -> float:
    """Apply a schedule's scale, such as haste, to a number of ticks."""
    return float(ticks * schedule.scale_top) / float(schedule.scale_bottom)


def link_reused_spells(options: list[Option]) -> None:
    """Fill in the `reuse_marks` of each spell with later uses, from its forms at all levels."""
    reused = [option for option in options if option.ability.can_be_reused]
    for option in reused:
        for form in reused:
            grant = form.ability.effects[-1]
            is_same_spell = form.name.split(" (")[0] == option.name.split(" (")[0]
            if is_same_spell and isinstance(grant, Give):
                option.reuse_marks.append(grant.mark)


def _gives_exclusive_mark(ability: Ability) -> bool:
    """Return whether an ability gives its user an exclusive mark, as concentration does."""
    for effect in ability.effects:
        if isinstance(effect, Give) and effect.on_me and effect.mark.stacking is Stacking.EXCLUSIVE:
            return True
    return False


def _ticks_to_land(ability: Ability) -> float:
    """Return the ticks from the start of an ability until it first takes effect."""
    first = ability.schedules[0].phases[0]
    return float(max(0, first.ticks + first.to_landing))


def _blows_of(order: CompiledOrder) -> list[CompiledOrder]:
    """Return an order for each time that an action lands, taking its `blows` in turn."""
    blows = order.blows or [order]
    landings = max(1, _landings(order.ability.schedules[0]))
    return [blows[index % len(blows)] for index in range(landings)]


def _landings(schedule: Schedule) -> int:
    """Return how many of a schedule's phases end in an effect."""
    return len([phase for phase in schedule.phases if phase.lands])


def _break_of(ability: Ability) -> Break | None:
    """Return the last break that damage can cause before an ability lands, or None."""
    last_break: Break | None = None
    for phase in ability.schedules[0].phases:
        is_yet_to_land = phase.to_landing >= 0
        if phase.on_hit is not None and is_yet_to_land:
            last_break = phase.on_hit
    return last_break
