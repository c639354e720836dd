"""A sample is what a worker brings back from a batch of fights."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

Bounds = tuple[float, float]  # the least and the most that a figure can be
YES_OR_NO: Bounds = (0, 1)
ANYTHING: Bounds = (-math.inf, math.inf)

DRAW = -1  # in place of the index of the side that won
FIGHT_NUMBER = "FIGHT_NUMBER"  # a placeholder in the command that replays a fight


class Stakes(NamedTuple):
    """What the heroes have to spend in a fight, and how the game's book rates it."""

    sides: list[str]
    supplies: list[int]  # the size of each: one hero's spells, or one of its powers or pools
    book: str | None
    book_basis: str | None


class Toll(NamedTuple):
    """What some fights cost the heroes, added up."""

    deaths: int  # fights in which any of them died
    wipe_outs: int  # fights that ended with all of them down or dead
    hp_at_start: int
    hp_at_end: int
    supplies_left: list[int]  # in the order of `Stakes.supplies`

    def plus(self, other: Toll) -> Toll:
        """Return the toll of these fights and those of `other` together."""
        return Toll(
            self.deaths + other.deaths,
            self.wipe_outs + other.wipe_outs,
            self.hp_at_start + other.hp_at_start,
            self.hp_at_end + other.hp_at_end,
            [a + b for a, b in zip(self.supplies_left, other.supplies_left, strict=True)],
        )


@dataclass(frozen=True)
class VariantInfo:
    """What the numbers in a variant's samples stand for."""

    name: str
    label: str
    replay: str  # the command that replays a fight, with `FIGHT_NUMBER` for its number
    game: str
    ruleset: str
    sides: list[str]
    side: int  # the index of the side whose best and worst fights are kept
    members: list[tuple[str, int]]  # each one's name and side
    stakes: Stakes | None  # None if there are no heroes
    overs: list[int]  # each measure's denominator
    bounds: list[Bounds]  # of each measure
    could_jitter: bool  # no opening delay is rolled, and the rules have a `start_jitter`
    encounters: list[str] = field(default_factory=list)  # the names of a day's fights


class Ending(NamedTuple):
    """An ending counts all the fights that ended in one way, at one time."""

    winner: int  # a side's index, or `DRAW`
    reason: str
    seconds: float
    fights: int
    first: int  # the number of the first such fight


class Standing(NamedTuple):
    """How well a fight went for the chosen side."""

    outcome: int  # 1 for a win, 0 for a draw and -1 for a loss
    margin: int  # its hit points left, less its enemies'
    fight: int
    winner: int
    seconds: float


class MemberTotals(NamedTuple):
    """What one member did and suffered, over many fights."""

    falls: int
    deaths: int
    damage: int
    damage_taken: int
    interrupts_given: int
    interrupts_taken: int
    missiles_spent: int
    spells_spent: int


class GearTotals(NamedTuple):
    """How often one member's weapon, spell or item was used, over many fights."""

    spent: int
    begun: int
    interrupted: int
    finished: int
    attacks: int

    @classmethod
    def of(cls, parts: Iterable[tuple[int, ...]]) -> GearTotals:
        """Add up several totals, field by field."""
        return cls(*map(sum, zip(*parts, strict=True)))


@dataclass(frozen=True)
class Sample:
    """Some fights of one variant, in order from `start`."""

    variant: int
    start: int
    info: VariantInfo | None  # only with the first
    winners: list[int]  # by fight: a side's index, or `DRAW`
    figures: list[list[int]]  # by measure, then by fight
    endings: list[Ending]
    tallies: list[MemberTotals]
    gear: list[GearTotals]  # by member, then by what it carries
    toll: Toll
    contacts: list[int]  # for each member, the fights in which an enemy came within reach
    any_death: list[int]  # for each side, the fights in which any of it died
    best: Standing
    worst: Standing
    # For each fight of a day: the days on which it was reached, was won, and cost a life.
    encounters: list[list[int]] = field(default_factory=list)
    took: float = 0.0  # seconds that the worker spent
    log: bytes = b""  # the fights' lines, if the study is logged

    @property
    def stop(self) -> int:
        """Return the number of the fight after the sample's last."""
        return self.start + len(self.winners)
