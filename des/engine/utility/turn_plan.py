"""Under a ruleset with turns, an option is priced by planning the turns that it would take."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from des.engine.plan.formulas import Number
from des.engine.plan.rules import Cost
from des.engine.plan.tables import Ability, Ends
from des.engine.rules import marks, pools
from des.engine.state.context import Context

_MAX_TURNS: Final = 50  # no plan looks further ahead
_ANY_NUMBER: Final = 1_000_000  # how many times something that is free can be paid for


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class TurnPlan:
    """This pays for a series of actions on paper, and starts a new turn whenever one runs out."""

    def __init__(self, context: Context, levels: list[int], this_turn_only: bool = False) -> None:
        """Start in the present turn, with the pools of `context.me` at these levels.

        With `this_turn_only`, planning stops as soon as a later turn is needed.
        """
        self._this_turn_only = this_turn_only
        self._context: Final = context
        self._levels = levels.copy()
        self.later_turns = 0  # how many more turns it needs, before its last action takes effect
        self.share_landed = 1.0  # the share of that action's attacks that fit into its last turn

    def walk(self, move: Ability, steps: int) -> None:
        """Pay for so many steps of a move."""
        for phase in marks.schedule_of(self._context.fight, self._context.me, move).phases:
            if phase.ends is Ends.STEPS and phase.costs is not None:
                self._pay(phase.costs, steps)

    def act(self, ability: Ability, first_stage: int) -> None:
        """Pay for an action from this stage on, and set `share_landed`.

        Until it first lands, an action may run on into later turns. After that, it is cut short
        at the first phase that the turn cannot pay for, and its remaining attacks are lost.
        """
        fight = self._context.fight
        landings = landed = 0
        is_cut_short = False
        for phase in marks.schedule_of(fight, self._context.me, ability).phases:
            if phase.stage < first_stage:
                continue
            if phase.costs is not None and not is_cut_short:
                is_cut_short = landed > 0 and self._times_affordable(phase.costs) == 0
                if not is_cut_short:
                    self._pay(phase.costs, times=1)
            if not landed:
                self.later_turns += phase.ticks // fight.rounds.length
            if phase.lands:
                landings += 1
                landed += 0 if is_cut_short else 1
        self.share_landed = landed / landings if landings else 1.0

    def _pay(self, costs: list[Cost], times: int) -> None:
        """Pay these costs `times` times, over as many turns as that takes."""
        context = self._context
        while self.later_turns < _MAX_TURNS:
            # All the amounts are found first, as each may read a pool that another takes from.
            amounts = [self._amount(cost) for cost in costs]
            times_now = times
            for index, cost in enumerate(costs):
                if amounts[index] > 0:
                    times_now = min(times_now, self._levels[cost.pool] // amounts[index])
            for index, cost in enumerate(costs):
                self._levels[cost.pool] -= times_now * amounts[index]
            times -= times_now
            if times == 0:
                return
            if self._this_turn_only:
                self.later_turns = _MAX_TURNS  # it does not fit, so nothing more is paid for
                return
            self.later_turns += 1
            self._levels = pools.full_for_turn(context.fight, context.me)

    def _times_affordable(self, costs: list[Cost]) -> int:
        """Return how many times the plan could pay these costs in its present turn."""
        times = _ANY_NUMBER
        for cost in costs:
            amount = self._amount(cost)
            if amount > 0:
                times = min(times, self._levels[cost.pool] // amount)
        return times

    def _amount(self, cost: Cost) -> int:
        """Return what a cost comes to. It may read the pools, so it is shown the plan's levels."""
        if isinstance(cost.amount, Number):
            return cost.amount.number
        me = self._context.me
        real_levels = me.pools
        me.pools = self._levels
        amount = cost.amount.value(self._context)
        me.pools = real_levels
        return amount
