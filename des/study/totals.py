"""This module adds up one variant's samples, in memory that does not grow with their number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import fsum
from operator import attrgetter

from des.study.difficulty import difficulty_of
from des.study.results import Encounter, FightLength, Member, OddsData, Outcome, Replay
from des.study.stats import Sums, wilson
from des.study.workers.sample import (
    DRAW,
    FIGHT_NUMBER,
    Ending,
    GearTotals,
    MemberTotals,
    Sample,
    Standing,
    Toll,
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
        self.measures = {
            str(name): Sums(denominator, bounds)
            for name, denominator, bounds in zip(measures, info.overs, info.bounds, strict=True)
        }
        self.endings: dict[tuple[int, str, float], Ending] = {}  # by winner, reason and seconds
        empty_tally = MemberTotals(*[0] * len(MemberTotals._fields))
        self.tallies = [empty_tally] * len(info.members)
        unused_gear = GearTotals(*[0] * len(GearTotals._fields))
        self.gear = [unused_gear] * len(first.gear)  # by member, then by what it carries
        self._toll = Toll(0, 0, 0, 0, [0] * len(first.toll.supplies_left))
        # By member: fights in which an enemy came within reach.
        self.contacts = [0] * len(info.members)
        self._any_death = [0] * len(info.sides)  # by side: fights in which any of it died
        self._encounters = [[0, 0, 0] for _ in info.encounters]  # as a `Sample` has them
        self._best, self._worst = first.best, first.worst

    def add(self, sample: Sample) -> None:
        """Add a sample's fights to the totals."""
        self.fights += len(sample.winners)
        for sums, figures in zip(self.measures.values(), sample.figures, strict=True):
            sums.add(figures)
        for ending in sample.endings:
            self._add_ending(ending)
        self.tallies = [
            MemberTotals(*_added(old, new))
            for old, new in zip(self.tallies, sample.tallies, strict=True)
        ]
        self.gear = [
            GearTotals(*_added(old, new)) for old, new in zip(self.gear, sample.gear, strict=True)
        ]
        self._toll = self._toll.plus(sample.toll)
        self.contacts = _added(self.contacts, sample.contacts)
        self._any_death = _added(self._any_death, sample.any_death)
        self._encounters = list(map(_added, self._encounters, sample.encounters))
        how_well = attrgetter("outcome", "margin")
        self._best = max(self._best, sample.best, key=how_well)
        self._worst = min(self._worst, sample.worst, key=how_well)

    def _add_ending(self, ending: Ending) -> None:
        """Count some fights that ended alike, merging them with earlier ones that ended so."""
        self.wins[ending.winner] += ending.fights
        key = ending.winner, ending.reason, ending.seconds
        if earlier := self.endings.get(key):  # samples come in order, so its first fight stands
            ending = earlier._replace(fights=earlier.fights + ending.fights)
        self.endings[key] = ending

    def odds(self, seed: int, *, complete: bool = True) -> OddsData:
        """Return the odds that the totals give, with a typical, a best and a worst fight."""
        info, fights = self.info, self.fights

        def replay(fight: int, ending: Ending | Standing) -> Replay:
            """Return a fight's number and how it ended, with the command that plays it again."""
            before, _, after = info.replay.rpartition(FIGHT_NUMBER)
            command = f"{before}{fight}{after}"
            winner = self._side_name(ending.winner)
            return Replay(seed, fight, winner, ending.seconds, info.label, command)

        endings = sorted(self.endings.values(), key=lambda ending: (ending.seconds, ending.first))
        typical = self._typical(endings)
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
            draws=wilson(self.wins[DRAW], fights),
            measures={name: sums.estimate() for name, sums in self.measures.items()},
            outcomes=[
                Outcome(self._side_name(winner), reason, times)
                for (winner, reason), times in outcomes.most_common()
            ],
            seconds=_fight_length(endings, fights),
            any_death={
                side: wilson(count, fights)
                for side, count in zip(info.sides, self._any_death, strict=True)
            },
            members={
                name: self._member(side, tally)
                for (name, side), tally in zip(info.members, self.tallies, strict=True)
            },
            difficulty=difficulty_of(info.stakes, self._toll, fights) if info.stakes else None,
            side=info.sides[info.side],
            typical=replay(typical.first, typical),
            best=replay(self._best.fight, self._best),
            worst=replay(self._worst.fight, self._worst),
            scenario="",
            encounters=[
                Encounter(name, *(wilson(count, fights) for count in counts))
                for name, counts in zip(info.encounters, self._encounters, strict=True)
            ],
        )

    def _typical(self, endings: list[Ending]) -> Ending:
        """Return the ending of median length among the fights with the commonest winner.

        A draw counts as a winner here, and takes a tie. `endings` are in order of length.
        """
        most_wins = max(self.wins)
        commonest = DRAW if self.wins[DRAW] == most_wins else self.wins.index(most_wins)
        return _quantile([ending for ending in endings if ending.winner == commonest], 50)

    def _side_name(self, side: int) -> str | None:
        """Return a side's name, or None for a draw."""
        return None if side == DRAW else self.info.sides[side]

    def _member(self, side: int, tally: MemberTotals) -> Member:
        """Turn a member's totals into chances and means for one fight."""
        fights = self.fights
        return Member(
            side=self.info.sides[side],
            falls=wilson(tally.falls, fights),
            dies=wilson(tally.deaths, fights),
            damage=tally.damage / fights,
            damage_taken=tally.damage_taken / fights,
            interrupts_given=tally.interrupts_given / fights,
            interrupts_taken=tally.interrupts_taken / fights,
            missiles_spent=tally.missiles_spent / fights,
            spells_spent=tally.spells_spent / fights,
        )


def _added(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """Add two sequences of numbers, item by item."""
    return [a + b for a, b in zip(first, second, strict=True)]


def _quantile(endings: list[Ending], percentile: int) -> Ending:
    """Return the ending at a percentile of the fights. `endings` are in order of length."""
    all_fights = sum(ending.fights for ending in endings)
    fights_so_far = 0
    for ending in endings:
        fights_so_far += ending.fights
        if 100 * fights_so_far >= percentile * all_fights:
            break
    return ending


def _fight_length(endings: list[Ending], fights: int) -> FightLength:
    """Return the mean, the quantiles and the histogram of the fights' lengths."""
    shortest, p5, p25, median, p75, p95, longest = (
        _quantile(endings, percentile).seconds for percentile in (0, 5, 25, 50, 75, 95, 100)
    )
    bins = min(_BINS, len({ending.seconds for ending in endings}))
    histogram = [0] * bins
    span = longest - shortest
    for ending in endings:
        share_of_range = (ending.seconds - shortest) / span if span else 0
        index = min(int(share_of_range * bins), bins - 1)  # the longest goes in the last bin
        histogram[index] += ending.fights
    mean = round(fsum(ending.seconds * ending.fights for ending in endings) / fights, 9)
    return FightLength(mean, shortest, p5, p25, median, p75, p95, longest, histogram)
