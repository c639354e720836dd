"""This module adds up one variant's samples, in memory that does not grow with their number."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import fsum
from operator import add, attrgetter

from des.study.results import FightLength, Member, OddsData, Outcome, Replay
from des.study.stats import Sums, wilson
from des.study.workers.sample import (
    DRAW,
    FIGHT_NUMBER,
    Ending,
    GearTotals,
    MemberTotals,
    Sample,
    Standing,
)

_BINS = 30


class Totals:
    """The running totals of one variant."""

    def __init__(self, first: Sample, measures: Sequence[str]) -> None:
        """Start every total at zero, sized to fit the `first` sample, which is not yet added."""
        assert first.info is not None
        self.info = info = first.info
        self.fights = 0
        self.wins = [0] * (len(info.sides) + 1)  # by side, and last the draws, at index `DRAW`
        kinds = zip(measures, info.overs, info.bounds, strict=True)
        self.measures = {str(name): Sums(over, bounds) for name, over, bounds in kinds}
        self.endings: dict[tuple[int, str, float], Ending] = {}  # by winner, reason and seconds
        empty_tally = MemberTotals(*[0] * len(MemberTotals._fields))
        self.tallies = [empty_tally] * len(info.members)
        unused_gear = GearTotals(*[0] * len(GearTotals._fields))
        self.gear = [unused_gear] * len(first.gear)  # by member, then by what it carries
        # By member: fights in which an enemy came within reach.
        self.contacts = [0] * len(info.members)
        self._any_death = [0] * len(info.sides)  # by side: fights in which any of it died
        self._best, self._worst = first.best, first.worst

    def add(self, sample: Sample) -> None:
        """Add a sample's fights to the totals."""
        self.fights += len(sample.winners)
        for sums, figures in zip(self.measures.values(), sample.figures, strict=True):
            sums.add(figures)
        for ending in sample.endings:
            self.wins[ending.winner] += ending.fights
            key = ending.winner, ending.reason, ending.seconds
            if old := self.endings.get(key):  # samples come in order, so its first fight stands
                ending = Ending(*key, old.fights + ending.fights, old.first)
            self.endings[key] = ending
        pairs = zip(self.tallies, sample.tallies, strict=True)
        self.tallies = [MemberTotals(*map(add, old, new)) for old, new in pairs]
        self.gear = list(map(GearTotals.of, zip(self.gear, sample.gear, strict=True)))
        self.contacts = list(map(add, self.contacts, sample.contacts))
        self._any_death = list(map(add, self._any_death, sample.any_death))
        how_well = attrgetter("outcome", "margin")
        self._best = max(self._best, sample.best, key=how_well)
        self._worst = min(self._worst, sample.worst, key=how_well)

    def odds(self, seed: int, *, complete: bool = True) -> OddsData:
        """Return the odds that the totals give, with a typical, a best and a worst fight."""
        info, fights = self.info, self.fights

        def replay(fight: int, of: Ending | Standing) -> Replay:
            before, _, after = info.replay.rpartition(FIGHT_NUMBER)
            command = f"{before}{fight}{after}"
            return Replay(seed, fight, self._name(of.winner), of.seconds, info.label, command)

        endings = sorted(self.endings.values(), key=lambda ending: (ending.seconds, ending.first))
        # The typical fight is the median of those with the commonest winner, or of the draws.
        draws = self.wins[DRAW]
        commonest = self.wins.index(max(self.wins)) if max(self.wins) > draws else DRAW
        typical = _quantile([ending for ending in endings if ending.winner == commonest], 50)
        outcomes: Counter[tuple[int, str]] = Counter()
        for ending in endings:
            outcomes[ending.winner, ending.reason] += ending.fights
        return OddsData(
            name=info.name,
            game=info.game,
            ruleset=info.ruleset,
            seed=seed,
            fights=fights,
            complete=complete,
            sides={side: wilson(self.wins[index], fights) for index, side in enumerate(info.sides)},
            draws=wilson(draws, fights),
            measures={name: sums.estimate() for name, sums in self.measures.items()},
            outcomes=[
                Outcome(self._name(winner), reason, times)
                for (winner, reason), times in outcomes.most_common()
            ],
            seconds=_length(endings, fights),
            any_death={
                side: wilson(count, fights)
                for side, count in zip(info.sides, self._any_death, strict=True)
            },
            members={
                name: self._member(side, tally)
                for (name, side), tally in zip(info.members, self.tallies, strict=True)
            },
            side=info.sides[info.side],
            typical=replay(typical.first, typical),
            best=replay(self._best.fight, self._best),
            worst=replay(self._worst.fight, self._worst),
            scenario="",
        )

    def _name(self, side: int) -> str | None:
        """Return a side's name, or None for a draw."""
        return None if side == DRAW else self.info.sides[side]

    def _member(self, side: int, tally: MemberTotals) -> Member:
        """Turn a member's totals into chances and means for one fight."""
        falls, deaths, *totals = tally
        chances = wilson(falls, self.fights), wilson(deaths, self.fights)
        return Member(self.info.sides[side], *chances, *(total / self.fights for total in totals))


def _quantile(endings: list[Ending], percentile: int) -> Ending:
    """Return the ending at a percentile of the fights. `endings` are in order of length."""
    # Counts are scaled by 100, so that the arithmetic stays in whole numbers.
    cumulative = list(accumulate(100 * ending.fights for ending in endings))
    fights = cumulative[-1] // 100
    return endings[bisect_left(cumulative, fights * percentile)]


def _length(endings: list[Ending], fights: int) -> FightLength:
    """Return the mean, the quantiles and the histogram of the fights' lengths."""
    shortest, p5, p25, median, p75, p95, longest = (
        _quantile(endings, percentile).seconds for percentile in (0, 5, 25, 50, 75, 95, 100)
    )
    bins = min(_BINS, len({ending.seconds for ending in endings}))
    histogram = [0] * bins
    for ending in endings:
        share_of_range = (ending.seconds - shortest) / (longest - shortest or 1)
        histogram[min(bins - 1, int(share_of_range * bins))] += ending.fights
    mean = round(fsum(ending.seconds * ending.fights for ending in endings) / fights, 9)
    return FightLength(mean, shortest, p5, p25, median, p75, p95, longest, histogram)
