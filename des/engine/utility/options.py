"""An option is one way to spend one's time: a weapon or a routine, a spell, or another action."""

from __future__ import annotations

from dataclasses import replace
from typing import Final, final

from des.engine.choice.foresight import LONG
from des.engine.plan.formulas import Number
from des.engine.plan.orders import CompiledOrder, Heading, SpellInfo
from des.engine.plan.tables import UNLIMITED, Ability, Break, Ends, Phase, Schedule
from des.engine.rules.marks import schedule_of, schedules_of
from des.engine.state.combatant import Combatant
from des.engine.state.context import preview_context
from des.engine.state.fight import Fight
from des.engine.state.outcome import Outcome

_THAT_ONE: Final = Number(1)  # an order with any test for its target is not after just anyone


@final
class Option:
    """One weapon, spell or other action that `best` can pick.

    It caches its outcomes for all the fights of a scenario.
    """

    def __init__(self, order: CompiledOrder, name: str) -> None:
        self.order = order
        self.ability: Final = order.ability
        self.name: Final = name
        self.actions = [order]
        while (following := self.actions[-1].follows) is not None:
            self.actions.append(following)
        self.blows = [blow for action in self.actions for blow in _blows_of(action)]
        self.can_break = any(_break_of(action.ability) for action in self.actions)
        self.landing = _ticks_to_land(order.ability)
        # The same without its free step, which would end a mark such as cover.
        self.standing = order if order.step is Heading.STAY else replace(order, step=Heading.STAY)
        self._past_others: CompiledOrder | None = None
        self.plain: list[Outcome | None] = []  # close up and with no marks, by stat block
        self.outcomes: dict[int, Outcome] = {}
        self.breaks: dict[int, float] = {}

    def with_order(self, order: CompiledOrder) -> Option:
        """Return the same option for another line of a tactic."""
        twin = Option(order, self.name)
        twin.plain, twin.outcomes, twin.breaks = self.plain, self.outcomes, self.breaks
        return twin

    def use_spell_info(self, spell_info: SpellInfo) -> None:
        """Let the option's orders ask whom its spell can affect."""
        for order in (self.order, self.standing):
            order.spell_info = spell_info
            if order.instead is not None:
                order.instead.spell_info = spell_info

    def past_others(self) -> CompiledOrder:
        """Return the option's order with a walk that does not stop at the first enemy that it
        meets.
        """
        if self._past_others is None:
            walk = self.order.approach and replace(self.order.approach, suits=_THAT_ONE)
            self._past_others = replace(self.order, suits=_THAT_ONE, approach=walk)
        return self._past_others

    def is_limited(self, me: Combatant) -> bool:
        """Return whether it is a spell or an item whose uses run out.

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
            ticks += length_of(fight, me, action.ability, afresh or action is not self.order)
        return ticks

    def landings(self, fight: Fight, me: Combatant) -> float:
        """Return how many times the option lands, averaged over both beats."""
        both = [one for action in self.actions for one in schedules_of(fight, me, action.ability)]
        return max(1.0, float(sum([_landings(schedule) for schedule in both]))) / 2

    def exposed(self, fight: Fight, me: Combatant) -> float:
        """Return native ticks in which damage can break it."""
        schedule, ticks = schedule_of(fight, me, self.ability), 0
        for phase in schedule.phases:
            if phase.on_hit is not None and phase.to_landing >= 0:
                ticks += fight.rounds.length if phase.ends is Ends.SLOT else phase.ticks
        return _scaled(ticks, schedule)


def length_of(fight: Fight, me: Combatant, ability: Ability, afresh: bool) -> float:
    """Return the native ticks that an ability takes.

    Unless `afresh`, leave out what is done already.
    """
    schedule, ticks = schedule_of(fight, me, ability), 0
    stage = 0 if afresh or ability.gear < 0 or not ability.aimed else me.gear_at(ability.gear).stage
    for phase in schedule.phases:
        if phase.ends is Ends.NEXT_ROUND:
            return float(max(ticks, fight.rounds.length))
        if phase.stage >= stage:
            ticks += phase.ticks or _length_now(fight, me, phase)
    return max(1.0, _scaled(ticks, schedule))


def _length_now(fight: Fight, me: Combatant, phase: Phase) -> int:
    """Return the length that a phase would have now, for one that depends on more than dice."""
    if phase.rolled is None:
        return 0
    return max(0, min(LONG, phase.rolled.value(preview_context(fight, fight.lane_of(me)))))


def _scaled(ticks: int, schedule: Schedule) -> float:
    """Apply a schedule's scale, such as haste, to a number of ticks."""
    return float(ticks * schedule.scale_top) / float(schedule.scale_bottom)


def _ticks_to_land(ability: Ability) -> float:
    """Return the ticks from the start of an ability until it first takes effect."""
    first = ability.schedules[0].phases[0]
    return float(max(0, first.ticks + first.to_landing))


def _blows_of(order: CompiledOrder) -> list[CompiledOrder]:
    """Return an order for each time that this one lands, on an even beat."""
    blows = order.blows or [order]
    return [blows[at % len(blows)] for at in range(max(1, _landings(order.ability.schedules[0])))]


def _landings(schedule: Schedule) -> int:
    """Return how many of a schedule's phases end in an effect."""
    return len([phase for phase in schedule.phases if phase.lands])


def _break_of(ability: Ability) -> Break | None:
    """Return the last break that damage can cause before an ability lands, or None."""
    found: Break | None = None
    for phase in ability.schedules[0].phases:
        if phase.on_hit is not None and phase.to_landing >= 0:
            found = phase.on_hit
    return found
