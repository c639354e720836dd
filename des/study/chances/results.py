"""These classes hold the chances through a fight, as plain numbers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # a fight with no chances need not wait for this to load
    from des.study.stats import Rate


@dataclass(frozen=True)
class Chance:
    """How the fight would end, once this tick is played. The first is from before any die."""

    tick: int
    seconds: float
    sides: dict[str, Rate]
    draws: Rate


@dataclass(frozen=True)
class Swing:
    """A tick on which a side's chance moved far."""

    tick: int
    seconds: float
    side: str
    before: float
    after: float
