"""Adding up one variant's samples, in memory that does not grow with their number."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import fsum
from operator import add

from des.study.results import FightLength, Member, OddsData, Outcome, Replay
from des.study.stats import Sums, wilson
from des.study.workers.sample import Ending, GearTotals, MemberTotals, Sample, Standing

_BINS = 30


class Totals:
    """The running totals of one variant."""

    def __init__(self, first: Sample, measures: Sequence[str]) -> None:
        assert first.info is not None
        self.info = info = first.info
        self.fights = 0
        self.wins = [0] * (len(info.sides) + 1)  # and last, the draws
        kinds = zip(measures, info.overs, info.bounds, strict=True)
        self.measures = {str(name): Sums(over, bounds) for name, over, bounds in kinds}
        self.endings: dict[tuple[int, str, float], Ending] = {}
        self.tallies = [MemberTotals(*[0] * len(MemberTotals._fields))] * len(info.members)
        self.gear = [GearTotals(*[0] * len(GearTotals._fields))] * len(first.gear)
        self.contacts = [0] * len(info.members)
        self._any_death = [0] * len(info.sides)
        self._best, self._worst = first.best, first.worst

    def add(self, sample: Sample) -> None:
        """Add a sample's fights to the totals."""
        self.fights += len(sample.winners)
        for sums, figures in zip(self.measures.values(), sample.figures, strict=True):
            sums.add(figures)
        for ending in sample.endings:
            self.wins[ending.winner] += ending.fights
            key = ending[:3]
            if old := self.endings.get(key):
                ending = Ending(*key, old.fights + ending.fights, old.first)
            self.endings[key] = ending
        pairs = zip(self.tallies, sample.tallies, strict=True)
        self.tallies = [MemberTotals(*map(add, old, new)) for old, new in pairs]
        self.gear = list(map(GearTotals.of, zip(self.gear, sample.gear, strict=True)))
        self.contacts = list(map(add, self.contacts, sample.contacts))
        self._any_death = list(map(add, self._any_death, sample.any_death))
        self._best = max(self._best, sample.best, key=lambda standing: standing[:2])
        self._worst = min(self._worst, sample.worst, key=lambda standing: standing[:2])

    def odds(self, seed: int, *, complete: bool = True) -> OddsData:
        """Return the odds that the totals give, with a typical, a best and a worst fight."""
        info, fights = self.info, self.fights

        def replay(fight: int, of: Ending | Standing) -> Replay:
            command = str(fight).join(info.replay.rsplit("0", 1))
            return Replay(seed, fight, self._name(of.winner), of.seconds, info.label, command)

        endings = sorted(self.endings.values(), key=lambda one: (one.seconds, one.first))
        commonest = self.wins.index(max(self.wins)) if max(self.wins) > self.wins[-1] else -1
        typical = _quantile([one for one in endings if one.winner == commonest], 50)
        outcomes: Counter[tuple[int, str]] = Counter()
        for ending in endings:
            outcomes[ending[:2]] += ending.fights
        return OddsData(
            name=info.name,
            ruleset=info.ruleset,
            seed=seed,
            fights=fights,
            complete=complete,
            sides={side: wilson(self.wins[at], fights) for at, side in enumerate(info.sides)},
            draws=wilson(self.wins[-1], fights),
            measures={name: sums.estimate() for name, sums in self.measures.items()},
            outcomes=[Outcome(self._name(w), why, n) for (w, why), n in outcomes.most_common()],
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
        return None if side < 0 else self.info.sides[side]

    def _member(self, side: int, tally: MemberTotals) -> Member:
        """Turn a member's totals into chances and means for one fight."""
        falls, deaths, *totals = tally
        chances = wilson(falls, self.fights), wilson(deaths, self.fights)
        return Member(self.info.sides[side], *chances, *(sum / self.fights for sum in totals))


def _quantile(endings: list[Ending], percentile: int) -> Ending:
    """Return the ending at a percentile of the fights. `endings` are in order of length."""
    reached = list(accumulate(100 * ending.fights for ending in endings))
    return endings[bisect_left(reached, reached[-1] // 100 * percentile)]


def _length(endings: list[Ending], fights: int) -> FightLength:
    """Return the mean, the quantiles and the histogram of the fights' lengths."""
    least, p5, p25, median, p75, p95, most = (
        _quantile(endings, at).seconds for at in (0, 5, 25, 50, 75, 95, 100)
    )
    bins = min(_BINS, len({ending.seconds for ending in endings}))
    histogram = [0] * bins
    for ending in endings:
        place = (ending.seconds - least) / (most - least or 1)
        histogram[min(bins - 1, int(place * bins))] += ending.fights
    mean = round(fsum(ending.seconds * ending.fights for ending in endings) / fights, 9)
    return FightLength(mean, least, p5, p25, median, p75, p95, most, histogram)
