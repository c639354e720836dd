"""This module finds what an action takes from its owner's pools, and how often they can pay."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from des.engine.plan.formulas import Node
from des.engine.plan.lineup import Plan
from des.engine.plan.rules import Cost, Pool
from des.study.timing.odds import Unknowable, outcomes


@dataclass(frozen=True)
class CostTiming:
    """One cost and its pool, with dice at their mean, for one who is unhurt and has no marks."""

    pool: str
    amount: float | None  # the cost of one use
    most: float | None  # the pool's capacity
    refill: float | None  # what the pool gains each time
    every: float | None  # seconds between refills
    start: float | None  # what the pool holds as the fight starts

    @property
    def cooldown(self) -> float | None:
        """Return the seconds until the cost can be paid again, or None if it is no cooldown.

        It is a cooldown if the pool refills, and holds just one use or starts with no more.
        """
        if not (self.amount and self.refill and self.every):
            return None
        refills = self.amount / self.refill
        holds_one_use = self.amount == self.most
        if holds_one_use:
            # A refill of less than 1 is a chance of one, and the mean wait for that is not whole.
            return (refills if self.refill < 1 else math.ceil(refills)) * self.every
        starts_low = self.start is not None and self.start <= self.amount
        return refills * self.every if starts_low else None

    def period(self, paid_at: float) -> float:
        """Return the least seconds from one use to the next that the cooldown allows.

        The cost is paid `paid_at` seconds into each use. The pool refills meanwhile, but any of
        that time for which it is already full is lost, and is added to the cooldown.
        """
        if not (self.cooldown and self.amount and self.refill and self.every):
            return 0  # with no cooldown, the cost holds nothing up
        spare_capacity = (self.most or 0) - self.amount
        seconds_until_full = spare_capacity / self.refill * self.every
        return self.cooldown + max(0, paid_at - seconds_until_full)

    @property
    def per_minute(self) -> float | None:
        """Return how many uses a minute the pool's refill pays for."""
        if not (self.amount and self.refill and self.every):
            return None
        return 60 * self.refill / (self.every * self.amount)


def cost_timing(cost: Cost, pool: Pool, plan: Plan, at_start: Callable[[Node], int]) -> CostTiming:
    """Work out a cost, and how its pool refills, in means and seconds.

    `at_start` gives the value of a part of a formula that reads the fight, such as a condition.
    """

    def mean(node: Node) -> float | None:
        """Return a formula's mean value, or None if it cannot be worked out."""
        try:
            return float(sum(value * chance for value, chance in outcomes(node, at_start).items()))
        except Unknowable:
            return None

    seconds_between_refills = None
    if (mean_ticks := mean(pool.every)) is not None:
        native_ticks = max(1, math.ceil(mean_ticks))
        seconds_between_refills = plan.clock.seconds(plan.clock.span(native_ticks))
    return CostTiming(
        pool=pool.name,
        amount=mean(cost.amount),
        most=mean(pool.most),
        refill=0 if pool.refill is None else mean(pool.refill),
        every=seconds_between_refills,
        start=mean(pool.start),
    )
