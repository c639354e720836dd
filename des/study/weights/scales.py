"""Playing a member's steps against the member as it is, on the same seeds."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from des.config.scenario import Scenario
from des.study.axes import as_json
from des.study.seeds import seed_for
from des.study.session import Session, Variant
from des.study.stats import Difference, Estimate, Sums, z_for
from des.study.stopping import Goal
from des.study.totals import Totals
from des.study.weights.results import Weight
from des.study.weights.steps import Changes, Step
from des.study.workers.sample import YES_OR_NO, Sample

_FIRST_ROUND = 600  # the fewest that can show a step to be worth nothing, to half a point
_LONGEST_ROUND = 20_000
_CHECK = 300  # fights of the search for breakpoints, which has only large ones to find
_FAR = 3  # so many times as much is far more
_STAGGER = "1d10"  # ticks


class Scales:
    """This class measures steps in rounds.

    Each round has its own seed, and plays only the steps that are not yet known well.
    """

    totals: Totals  # of the first round, with no step taken

    def __init__(
        self, session: Session, base: Scenario, steps: list[Step], measure: str | None, seed: int
    ) -> None:
        self._session, self._base, self._steps = session, base, steps
        self._measure, self._seed = measure, seed
        self._as_it_is = Variant("", base, {})
        self._stepped = [self._variant(step.label, step.take(step.size)) for step in steps]
        self._gaps: dict[int, Difference] = {}
        self._first_round: dict[int, list[int]] = {}  # by variant, the first few figures
        self._next: dict[int, Estimate] = {}
        self._staggered: dict[int, Estimate] = {}
        self._z = z_for(len(steps))

    def weigh(self, goal: Goal) -> None:
        """Play `goal.fights` of each step or, given a precision, as many as each takes."""
        wanted, done = list(range(len(self._steps))), 0
        fights = goal.fights if goal.precision is None else _FIRST_ROUND
        while True:
            self._play_round(wanted, fights, done)
            done += fights
            if goal.precision is None:
                return
            # A difference of two rates can take four times the fights of one rate.
            needed = {at: min(self._needed(at, goal.precision), 4 * goal.fights) for at in wanted}
            if not (wanted := [at for at in wanted if needed[at] > done]):
                return
            fewest = min(needed[at] for at in wanted) - done
            fights = min(max(fewest * 3 // 4, done // 12), 2 * done, _LONGEST_ROUND)

    def find_breakpoints(self) -> None:
        """Take each step twice, and see whether the second is worth far more or less."""
        wanted = [at for at, step in enumerate(self._steps) if step.has_next]
        steps = [self._steps[at] for at in wanted]
        twice = [self._variant(f"{one.label}, twice", one.take(2 * one.size)) for one in steps]
        for at, figures in zip(wanted, self._play_check(twice), strict=True):
            if found := self._unlike(at, self._first_round[at + 1], figures):
                self._next[at] = found

    def stagger(self) -> None:
        """Check whether each step that matters still does when the combatants
        start at odd times.
        """
        wanted = [at for at, gap in self._gaps.items() if gap.is_detectable(self._z)]
        if not wanted or not self.totals.info.could_jitter or not _start_together(self._base):
            return
        jitter: Changes = {"rules.start_jitter": _STAGGER}
        variants = [self._as_it_is, *(self._stepped[at] for at in wanted)]
        without, *stepped = self._play_check(
            [
                self._variant(f"{one.label} staggered".strip(), jitter | {**one.changes})
                for one in variants
            ]
        )
        for at, figures in zip(wanted, stepped, strict=True):
            if found := self._unlike(at, without, figures):
                self._staggered[at] = found

    def weights(self) -> list[Weight]:
        """Return the weight of each step that has been played."""
        found = [
            Weight(
                path=self._steps[at].path,
                step=self._steps[at].size,
                label=self._steps[at].label,
                diff=gap.estimate(),
                fights=gap.count,
                differs=gap.is_detectable(),
                set=as_json(self._stepped[at].changes),
                in_hit_points=None,
                next_step=self._next.get(at),
                staggered=self._staggered.get(at),
            )
            for at, gap in self._gaps.items()
        ]
        return [
            replace(one, in_hit_points=one.diff.mean / found[0].diff.mean)
            if one.differs and found[0].differs and found[0].diff.mean
            else one
            for one in found
        ]

    def _variant(self, label: str, changes: Changes) -> Variant:
        """Return a variant of the base scenario with these changes."""
        return Variant(label, self._base, changes)

    def _play_round(self, wanted: list[int], fights: int, done: int) -> None:
        """Play the wanted steps and the unchanged member on one seed,
        and add up the differences.
        """
        without: list[int] = []

        def take(place: int, sample: Sample) -> None:
            if not done and not place:
                if not sample.start:
                    self.totals = Totals(sample, [self._measure] if self._measure else [])
                self.totals.add(sample)
            figures = self._figures(sample)
            if not done and sample.start < _CHECK:
                self._first_round.setdefault(place, []).extend(figures[: _CHECK - sample.start])
            if place:
                gap = self._gaps.setdefault(wanted[place - 1], self._difference())
                gap.add(without[sample.start : sample.stop], figures)
            else:
                without.extend(figures)

        seed = seed_for(f"weights {done}", self._seed) if done else self._seed
        self._play([self._as_it_is, *(self._stepped[at] for at in wanted)], seed, fights, take)

    def _play_check(self, variants: list[Variant]) -> list[list[int]]:
        """Return each variant's figures, for the first few fights of the first round."""
        found: list[list[int]] = [[] for _ in variants]
        fights = len(self._first_round[0])
        self._play(variants, self._seed, fights, lambda at, s: found[at].extend(self._figures(s)))
        return found

    def _play(
        self, variants: list[Variant], seed: int, fights: int, take: Callable[[int, Sample], None]
    ) -> None:
        """Play variants, and pass each sample to `take` with its variant's index in the list."""
        first = self._session.variants
        self._session.play(variants, seed, fights, lambda one: take(one.variant - first, one))

    def _figures(self, sample: Sample) -> list[int]:
        """Return each fight's measure or, with no measure, 1 for a win and 0 otherwise."""
        side = self.totals.info.side
        return sample.figures[0] if self._measure else [int(one == side) for one in sample.winners]

    def _sums(self) -> Sums:
        """Return sums that have the units and bounds of the figure being weighed."""
        return self.totals.measures[self._measure] if self._measure else Sums(1, YES_OR_NO)

    def _difference(self) -> Difference:
        """Return an empty difference of the figure being weighed."""
        return Difference(self._sums(), self._sums())

    def _needed(self, at: int, precision: float) -> int:
        """Return how many fights this step seems to take.

        A measure is known to a share of its range.
        """
        gap, sums = self._gaps[at], self._sums()
        found = gap.estimate()
        if found.low is None or found.high is None:
            return 0
        span = 1 if sums.is_rate else max((sums.most - sums.least) / sums.over, gap.span)
        return math.ceil(gap.count * ((found.high - found.low) / (2 * precision * span)) ** 2)

    def _unlike(self, at: int, before: Sequence[int], after: Sequence[int]) -> Estimate | None:
        """Return the worth of going from `before` to `after`,
        if that is far from the step's own.
        """
        other, between = self._difference(), Difference(*[Sums(self._sums().over)] * 2)
        other.add(before, after)
        between.add(_gains(self._first_round[0], self._first_round[at + 1]), _gains(before, after))
        small, large = sorted((self._gaps[at].estimate().mean, other.estimate().mean), key=abs)
        is_far = small * large <= 0 or abs(large) >= _FAR * abs(small)
        return other.estimate() if is_far and between.is_detectable(self._z) else None


def _gains(before: Sequence[int], after: Sequence[int]) -> list[int]:
    """Return the change in the figure, fight by fight."""
    return [second - first for first, second in zip(before, after, strict=True)]


def _start_together(scenario: Scenario) -> bool:
    """Return whether nobody has an opening delay, so that all start on one tick."""
    return not any(roster_entry.sheet.opening for roster_entry in scenario.plan.recruits)
