"""These classes hold what `weights` finds, as plain numbers. They are the fields of its JSON."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from des.study.results import OddsData, Record, ResultData
from des.study.stats import Estimate


@dataclass(frozen=True)
class Weight:
    """What one step of one number is worth: the figure with it, less the figure without."""

    path: str
    step: int
    label: str
    diff: Estimate
    fights: int
    differs: bool  # it is more than luck
    set: dict[str, Any]  # the changes that take the step
    in_hit_points: float | None  # None unless it and a hit point both make a difference
    next_step: Estimate | None = None  # only at a breakpoint, where it is worth far more or less
    staggered: Estimate | None = None  # only if it is worth far more or less with uneven starts


@dataclass(frozen=True, kw_only=True, repr=False)
class WeightsData(ResultData):
    """What a step of each of a member's numbers is worth."""

    kind: str = "weights"
    member: str
    side: str
    measure: str | None  # None: the wins of its side
    odds: OddsData  # as the member is, in the first round of fights
    weights: list[Weight]

    def ranked(self) -> list[Weight]:
        """Return the weights, with the largest change first."""
        return sorted(self.weights, key=lambda weight: -abs(weight.diff.mean))

    def records(self) -> list[Record]:
        """Return a row for each step."""
        return [
            {
                "path": weight.path,
                "step": weight.step,
                "fights": weight.fights,
                "diff": weight.diff.mean,
                "diff.low": weight.diff.low,
                "diff.high": weight.diff.high,
                "in_hit_points": weight.in_hit_points,
            }
            for weight in self.weights
        ]
