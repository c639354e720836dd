"""The fight as one combatant sees it, at the moment of a choice."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Protocol

from des.agent.combatant import Combatant
from des.agent.order import FOLLOW, Order
from des.agent.play_outs import PlayOut, as_committed, play_on, with_first_lines
from des.engine.choice.foresight import flight_to, would_land_in
from des.engine.fork import fork_as_seen_by
from des.engine.plan import orders
from des.engine.plan.orders import Choice, Policy
from des.engine.space.distance import gap_between, straight_line
from des.engine.state.combatant import Combatant as CombatantState
from des.engine.state.combatant import Status
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane
from des.engine.time import questions

# No real fight has a seed this large, so a play-out cannot give away the real dice.
_ABOVE_REAL_SEEDS = 1 << 63


class Orders(Protocol):
    """This protocol turns an agent's orders into the engine's, for one stat block."""

    @property
    def menu(self) -> list[Order]:
        """Return every plain order that this stat block could ever be given."""

    @property
    def acts_beside(self) -> bool:
        """Return whether this stat block can act beside its main action."""

    def ways(self, order: Order) -> list[orders.CompiledOrder]:
        """Return the compiled orders that could carry this order out."""

    def consider(self, fight: Fight, lane: Lane, order: Order) -> Choice | str | None:
        """Return the choice that an order comes to, or the reason why it is impossible."""

    def choose(self, fight: Fight, lane: Lane, order: Order) -> Choice | None:
        """Return the choice that an order comes to, or raise `ValueError` if it is malformed."""

    def patience_after(self, lane: Lane, order: Order) -> int:
        """Return how long the combatant waits after this order before it is asked again."""

    def stand_ins_for(self, tactic: str) -> list[Policy]:
        """Return the policy that plays each combatant under this tactic in a play-out."""


class View:
    """A view shows what a fighter could see, and never the dice or another's hidden choice.

    It is good for one choice. To remember a combatant, keep its name.
    """

    def __init__(self, context: Context, orders: Orders, random: Callable[[], Random]) -> None:
        self._context = context
        self._fight = context.fight
        self._lane = context.lane
        self._orders = orders
        self._random = random

    @property
    def me(self) -> Combatant:
        """Return the combatant who is choosing."""
        return Combatant(self._lane.combatant, self._context)

    @property
    def enemies(self) -> list[Combatant]:
        """Return the enemies who are up, the nearest first."""
        return self._standing(allies=False)

    @property
    def allies(self) -> list[Combatant]:
        """Return the others of my side who are up, the nearest first."""
        return self._standing(allies=True)

    @property
    def fallen(self) -> list[Combatant]:
        """Return the combatants of any side who are down or dead."""
        return [
            Combatant(other, self._context)
            for other in self._fight.combatants
            if other.health.status in (Status.DOWN, Status.DEAD)
        ]

    @property
    def tick(self) -> int:
        """Return the time in the ruleset's native ticks, as all counts of ticks are."""
        return self._fight.clock.in_native(self._fight.now)

    @property
    def seconds(self) -> float:
        """Return the time since the fight began, in seconds."""
        return self._fight.clock.seconds(self._fight.now)

    @property
    def round(self) -> int:
        """Return the number of the current round, counted from 1."""
        return self._fight.round() + 1

    @property
    def free(self) -> bool:
        """Return whether I am choosing what to do next, rather than reacting in mid-action."""
        return self._lane.is_free()

    @property
    def concerns(self) -> list[str]:
        """Return why I am asked in mid-action, in the words of `reacts_to`."""
        return [reason.value for reason in orders.Wake if reason in self._lane.question.reasons]

    @property
    def random(self) -> Random:
        """Return this combatant's own source of chance.

        The same fight always gives the same draws.
        """
        return self._random()

    def options(self) -> list[Order]:
        """Return each plain order that is possible now, with each target. `wait` is always one."""
        return [order for order in self._orders.menu if self.can(order)]

    def can(self, order: Order) -> bool:
        """Return whether the order can be carried out now."""
        return not self.why_not(order)

    def why_not(self, order: Order) -> str:
        """Return the reason why the order cannot be carried out now, or "" if it can."""
        considered = self._orders.consider(self._fight, self._lane, order)
        return considered if isinstance(considered, str) else ""

    def is_early(self, order: Order) -> bool:
        """Return whether the order has to wait for its slot in the round. I am then asked again."""
        considered = self._orders.consider(self._fight, self._lane, order)
        return isinstance(considered, Choice) and considered.wait != 0

    def ticks_for(self, order: Order) -> int | None:
        """Return the ticks until an attack, spell or item would take effect, with any weapon draw.

        None if I have no way to do it.
        """
        me = self._lane.combatant
        for way in self._orders.ways(order):  # the first way that I can use decides
            ticks = would_land_in(self._fight, me, way.ability)
            has_flight = way.ability.flight_top != 0
            if has_flight:
                ticks += flight_to(way.ability, me, self._target_of(order))
            if way.draw is None or me.in_hand == way.ability.gear:  # nothing has to be drawn
                return ticks
            if not way.in_hand_only:  # the order allows drawing the weapon first
                return would_land_in(self._fight, me, way.draw.ability) + ticks
        return None

    def play_out(
        self,
        order: Order,
        luck: int = 0,
        rounds: float = 10,
        then: str = "default",
        again: bool = False,
    ) -> PlayOut:
        """Give the order in a copy of the fight, and play on for at most `rounds` rounds.

        After it, everyone follows the bundled tactic `then`. The dice are fresh. Within one choice
        the same `luck` gives the same dice, so that orders can be compared on equal terms.
        With `again`, I give the same order whenever I am free and can.
        """
        if not self._is_choosing_an_order():
            raise ValueError("a play-out starts from a choice of order, and not from an offer")
        me = self._lane.combatant
        policies = self._orders.stand_ins_for(then)
        is_own_order = order.do != FOLLOW  # and not a choice that is left to a tactic
        if again and is_own_order:
            policies = policies.copy()
            policies[me.index] = with_first_lines(policies[me.index], self._orders.ways(order))
        seed = self._play_out_seed + int(luck)
        fight = fork_as_seen_by(self._fight, me, seed, number=0, policies=policies)
        try:
            choice = self._orders.choose(fight, fight.lane_of(me), order)
        except ValueError:
            # The copy's tie-breaks may pick a target that cannot be reached: the real ones count.
            choice = self._orders.choose(self._fight, self._lane, order)
        if choice is not None and is_own_order:
            choice = as_committed(choice)
        questions.answer(fight, fight.lane_of(me), choice)
        return play_on(fight, max(1, int(rounds * fight.rounds.length)))

    def _is_choosing_an_order(self) -> bool:
        """Return whether the fight is waiting for my order, and not for my answer to an offer."""
        question = self._lane.question
        is_mid_wave = bool(self._fight.tick.wave)  # effects are landing, which is when offers come
        return question.asked and not question.answered and not is_mid_wave

    def _target_of(self, order: Order) -> CombatantState | None:
        """Return the combatant whom the order would be aimed at now, if any."""
        considered = self._orders.consider(self._fight, self._lane, order)
        return self._fight.combatant(considered.target) if isinstance(considered, Choice) else None

    @cached_property
    def _play_out_seed(self) -> int:
        """Return the random seed that this choice's play-outs share, before `luck` is added."""
        # Start well above the real seeds, to leave room for a negative `luck`.
        lowest = 2 * _ABOVE_REAL_SEEDS
        return lowest + int(self.random.random() * _ABOVE_REAL_SEEDS)

    def _standing(self, allies: bool) -> list[Combatant]:
        """Return the allies, or else the enemies, who are up, the nearest first."""
        me = self._lane.combatant
        others = [
            other
            for other in self._fight.combatants
            if other.is_up() and (other.side == me.side) == allies and other is not me
        ]
        others.sort(key=lambda other: (gap_between(me, other), straight_line(me, other)))
        return [Combatant(other, self._context) for other in others]
