"""What an action takes from its owner's pools, and how often that lets it be done."""

from __future__ import annotations

import math
from dataclasses import dataclass

from des.engine.plan.formulas import Node
from des.engine.plan.lineup import Plan
from des.engine.plan.rules import Cost, Pool
from des.study.timing.odds import Unknowable, outcomes


@dataclass(frozen=True)
class CostTiming:
    """One cost and its pool, with dice at their mean. What only the fight can tell is None."""

    pool: str
    amount: float | None
    most: float | None
    refill: float | None
    every: float | None  # seconds

    @property
    def cooldown(self) -> float | None:
        """The seconds until it can be paid again, if one use takes all that the pool holds."""
        if not (self.amount and self.refill and self.every) or self.amount != self.most:
            return None
        refills = self.amount / self.refill
        # A refill of less than 1 is a chance of one, and the mean wait for that is not whole.
        return (refills if self.refill < 1 else math.ceil(refills)) * self.every

    @property
    def per_minute(self) -> float | None:
        """How many uses the refill pays for."""
        if not (self.amount and self.refill and self.every):
            return None
        return 60 * self.refill / (self.every * self.amount)


def cost_timing(cost: Cost, pool: Pool, plan: Plan) -> CostTiming:
    """Work out a cost, and how its pool refills, in means and seconds."""
    every, clock = _mean(pool.every), plan.clock
    if every is not None:
        every = clock.seconds(clock.span(max(1, math.ceil(every))))
    refill = 0 if pool.refill is None else _mean(pool.refill)
    return CostTiming(pool.name, _mean(cost.amount), _mean(pool.most), refill, every)


def _mean(node: Node) -> float | None:
    try:
        return float(sum(value * chance for value, chance in outcomes(node).items()))
    except Unknowable:
        return None
