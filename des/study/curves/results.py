"""These classes hold the curves of a set of fights. Times are in seconds."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from des.log.header import Header
from des.log.seeking import Place

QUANTILES = (10, 25, 50, 75, 90)  # of hit points, in percent


@dataclass(frozen=True)
class Group:
    """A group is a side, or those of a side who share a name, as `goblin-1` and `goblin-2` do.

    Each figure is the group's total, as a mean over all the fights. Each array has a value for each
    of its set's `seconds`. A fight that is over counts as it ended.
    """

    side: str
    member: str | None  # None for the whole side
    size: float  # how many join a fight
    up: np.ndarray
    hp: np.ndarray  # the fallen and the fled have 0
    hp_quantiles: dict[int, np.ndarray]  # by each of `QUANTILES`
    damage: np.ndarray  # dealt from this time until just before the next
    interrupts: np.ndarray  # suffered in the same stretch
    time_spent: dict[str, float]  # seconds in each phase of a main action, `idle`, `down` or `fled`
    # For a side: by x and y in feet, the seconds stood there while up, and the falls there.
    squares: dict[tuple[int, int], tuple[float, float]]


@dataclass(frozen=True)
class Ending:
    """An ending counts the fights that ended alike, and says where the first of them is."""

    winner: str | None
    reason: str
    seconds: float
    fights: int
    header: Header
    place: Place


@dataclass(frozen=True)
class CurveSet:
    """A set has the curves of one log, one variant or one encounter of a day."""

    label: str  # what sets it apart from the others; empty if it is alone
    fights: int
    seconds: np.ndarray = field(repr=False)  # evenly spaced, from 0 to past the longest fight
    going: np.ndarray = field(repr=False)  # the share of fights that last beyond each time
    groups: list[Group] = field(repr=False)  # in order of joining
    endings: list[Ending] = field(repr=False)
    encounter: str | None
    header: Header = field(repr=False)  # that of its first fight
    has_one_map: bool  # it pools no variants that have different maps
    variants: int = 1  # how many it pools

    @property
    def step(self) -> float:
        """Return the seconds from one time to the next."""
        return float(self.seconds[1])
