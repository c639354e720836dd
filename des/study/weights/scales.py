"""This module plays a member with each step against the unchanged member, on the same seeds."""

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
_CHECK_FIGHTS = 300  # fights of the search for breakpoints, which has only large ones to find
_FAR_FACTOR = 3  # so many times as much is far more
_STAGGER = "1d10"  # ticks


class StepWeigher:
    """This class measures what each step, such as +1 AC, is worth to a member.

    It plays in rounds. Each has its own seed, and plays only the steps that are not yet known well.
    A fight's figure is its measure or, with no measure, 1 for a win and 0 otherwise.
    """

    totals: Totals  # of the first round, with no step taken

    def __init__(
        self, session: Session, base: Scenario, steps: list[Step], measure: str | None, seed: int
    ) -> None:
        """Make a variant for each step. With no `measure`, steps are weighed by wins."""
        self._session = session
        self._base = base
        self._steps = steps
        self._measure = measure
        self._seed = seed
        self._baseline = Variant("", base, {})
        self._stepped = [self._variant(step.label, step.take(step.size)) for step in steps]
        # The figures of the first `_CHECK_FIGHTS` fights, whose dice the later checks use again.
        self._early_baseline: list[int] = []
        self._early_stepped: list[list[int]] = [[] for _ in steps]  # by step, then by fight
        # These three are keyed by the step's index.
        self._gaps: dict[int, Difference] = {}  # from the baseline
        self._second_steps: dict[int, Estimate] = {}  # where worth far more or less than the first
        # The worth with uneven starts, where far different.
        self._staggered: dict[int, Estimate] = {}
        self._z = z_for(len(steps))

    def weigh(self, goal: Goal) -> None:
        """Play rounds of fights until the worth of every step is known well enough.

        If the goal has no precision, there is a single round of `goal.fights` fights for each step.
        """
        wanted = list(range(len(self._steps)))  # the steps that need more fights
        done = 0
        fights = goal.fights if goal.precision is None else _FIRST_ROUND
        while True:
            self._play_round(wanted, fights, done)
            done += fights
            if goal.precision is None:
                return
            # A difference of two rates can take four times the fights of one rate.
            limit = 4 * goal.fights
            needed = {
                index: min(self._fights_needed(index, goal.precision), limit) for index in wanted
            }
            wanted = [index for index in wanted if needed[index] > done]
            if not wanted:
                return
            fewest_left = min(needed[index] for index in wanted) - done
            fights = _next_round_size(fewest_left, done)

    def find_breakpoints(self) -> None:
        """Take each step twice, and record any whose second is worth far more or far less.

        For example, 1 more hit point may do nothing, where 2 more let a member survive another
        blow.
        """
        wanted = [index for index, step in enumerate(self._steps) if step.has_next]
        steps = [self._steps[index] for index in wanted]
        twice = [self._variant(f"{step.label}, twice", step.take(2 * step.size)) for step in steps]
        for index, figures in zip(wanted, self._play_check(twice), strict=True):
            if worth := self._gain_if_far_from_step(index, self._early_stepped[index], figures):
                self._second_steps[index] = worth

    def check_staggered_starts(self) -> None:
        """Record each step whose worth changes greatly if the combatants start at different times.

        When all start on one tick, being one tick faster always wins the race, which can make a
        step look better than it is. Only steps that make a difference are checked.
        """
        wanted = [index for index, gap in self._gaps.items() if gap.is_detectable(self._z)]
        if not wanted:
            return
        can_stagger = self.totals.info.could_jitter and _start_together(self._base)
        if not can_stagger:
            return
        jitter: Changes = {"rules.start_jitter": _STAGGER}
        staggered = []
        for variant in (self._baseline, *(self._stepped[index] for index in wanted)):
            label = f"{variant.label} staggered".strip()
            staggered.append(self._variant(label, {**jitter, **variant.changes}))
        baseline_figures, *stepped_figures = self._play_check(staggered)
        for index, figures in zip(wanted, stepped_figures, strict=True):
            if worth := self._gain_if_far_from_step(index, baseline_figures, figures):
                self._staggered[index] = worth

    def weights(self) -> list[Weight]:
        """Return the weight of each step that has been played."""
        weights = [
            Weight(
                path=self._steps[index].path,
                step=self._steps[index].size,
                label=self._steps[index].label,
                diff=gap.estimate(),
                fights=gap.count,
                differs=gap.is_detectable(),
                set=as_json(self._stepped[index].changes),
                in_hit_points=None,
                next_step=self._second_steps.get(index),
                staggered=self._staggered.get(index),
            )
            for index, gap in self._gaps.items()
        ]
        return _priced_in_hit_points(weights)

    def _variant(self, label: str, changes: Changes) -> Variant:
        """Return a variant of the base scenario with these changes."""
        return Variant(label, self._base, changes)

    def _play_round(self, wanted: list[int], fights: int, done: int) -> None:
        """Play the baseline and the wanted steps on one seed, and add up the differences.

        `wanted` holds indexes of steps, and `done` counts each step's fights in earlier rounds.
        """
        is_first_round = done == 0
        baseline_figures: list[int] = []  # by fight

        def take_baseline(sample: Sample) -> None:
            if is_first_round:
                if sample.start == 0:
                    self.totals = Totals(sample, [self._measure] if self._measure else [])
                self.totals.add(sample)
                self._keep_early_figures(sample, self._early_baseline)
            baseline_figures.extend(self._figures(sample))

        def take_step(index: int, sample: Sample) -> None:
            if is_first_round:
                self._keep_early_figures(sample, self._early_stepped[index])
            gap = self._gaps.setdefault(index, self._empty_difference())
            gap.add(baseline_figures[sample.start : sample.stop], self._figures(sample))

        def take(place: int, sample: Sample) -> None:
            if place == 0:  # the baseline is played first, and the wanted steps follow it
                take_baseline(sample)
            else:
                take_step(wanted[place - 1], sample)

        seed = self._seed if is_first_round else seed_for(f"weights {done}", self._seed)
        variants = [self._baseline, *(self._stepped[index] for index in wanted)]
        self._play(variants, seed, fights, take)

    def _keep_early_figures(self, sample: Sample, kept: list[int]) -> None:
        """Append to `kept` the sample's figures for any of the first `_CHECK_FIGHTS` fights."""
        room = _CHECK_FIGHTS - sample.start
        if room > 0:
            kept.extend(self._figures(sample)[:room])

    def _play_check(self, variants: list[Variant]) -> list[list[int]]:
        """Play the variants on the dice of the first round's early fights.

        Return their figures, by variant and then by fight.
        """
        figures: list[list[int]] = [[] for _ in variants]
        fights = len(self._early_baseline)
        self._play(
            variants,
            self._seed,
            fights,
            lambda index, sample: figures[index].extend(self._figures(sample)),
        )
        return figures

    def _play(
        self, variants: list[Variant], seed: int, fights: int, take: Callable[[int, Sample], None]
    ) -> None:
        """Play variants, and pass each sample to `take` with its variant's index in the list."""
        first = self._session.variants
        self._session.play(
            variants, seed, fights, lambda sample: take(sample.variant - first, sample)
        )

    def _figures(self, sample: Sample) -> list[int]:
        """Return each fight's measure or, with no measure, 1 for a win and 0 otherwise."""
        side = self.totals.info.side
        return (
            sample.figures[0]
            if self._measure
            else [int(winner == side) for winner in sample.winners]
        )

    def _sums(self) -> Sums:
        """Return sums that have the units and bounds of the figure being weighed."""
        return self.totals.measures[self._measure] if self._measure else Sums(1, YES_OR_NO)

    def _empty_difference(self) -> Difference:
        """Return an empty difference of the figure being weighed."""
        return Difference(self._sums(), self._sums())

    def _fights_needed(self, index: int, precision: float) -> int:
        """Estimate how many fights in all the step at this index needs to reach the precision.

        For a measure, the precision is a share of the range of its values.
        """
        gap, sums = self._gaps[index], self._sums()
        estimate = gap.estimate()
        if estimate.low is None or estimate.high is None:
            return 0  # the step does the same in nearly every fight, so it is known already
        span = 1 if sums.is_rate else max((sums.most - sums.least) / sums.denominator, gap.span)
        times_too_wide = (estimate.high - estimate.low) / (2 * precision * span)
        # An interval narrows with the square root of the number of fights.
        return math.ceil(gap.count * times_too_wide**2)

    def _gain_if_far_from_step(
        self, index: int, before: Sequence[int], after: Sequence[int]
    ) -> Estimate | None:
        """Return the gain from `before` to `after`, if it is far from the worth of step `index`.

        Far means of the other sign or `_FAR_FACTOR` times larger or smaller, and by more than luck.
        `before` and `after` are figures of the same fights as those in `_early_baseline`.
        """
        gain = self._empty_difference()
        gain.add(before, after)
        step_worth = self._gaps[index].estimate().mean
        small, large = sorted((step_worth, gain.estimate().mean), key=abs)
        signs_differ = small * large <= 0
        is_far = signs_differ or abs(large) >= _FAR_FACTOR * abs(small)
        # To rule out luck, compare the two gains fight by fight.
        step_gains = _gains(self._early_baseline, self._early_stepped[index])
        unbounded = Sums(self._sums().denominator)
        between_gains = Difference(unbounded, unbounded)
        between_gains.add(step_gains, _gains(before, after))
        return gain.estimate() if is_far and between_gains.is_detectable(self._z) else None


def _priced_in_hit_points(weights: list[Weight]) -> list[Weight]:
    """Return the weights, with `in_hit_points` filled in for each that makes a difference.

    The first weight is always that of a hit point. If it is worth nothing, it cannot be the unit.
    """
    if not weights or not weights[0].differs or weights[0].diff.mean == 0:
        return weights
    hit_point = weights[0].diff.mean
    priced = []
    for weight in weights:
        in_hit_points = weight.diff.mean / hit_point if weight.differs else None
        priced.append(replace(weight, in_hit_points=in_hit_points))
    return priced


def _next_round_size(fights_left: int, done: int) -> int:
    """Return the next round's fights, when `done` are played and `fights_left` seem needed."""
    most_of_the_way = fights_left * 3 // 4  # as the need is only an estimate
    worth_a_round = done // 12  # or the rounds would dwindle to a few fights each
    longest = min(2 * done, _LONGEST_ROUND)
    return min(max(most_of_the_way, worth_a_round), longest)


def _gains(before: Sequence[int], after: Sequence[int]) -> list[int]:
    """Return the change in the figure, fight by fight."""
    return [second - first for first, second in zip(before, after, strict=True)]


def _start_together(scenario: Scenario) -> bool:
    """Return whether nobody has an opening delay, so that all start on one tick."""
    return not any(roster_entry.sheet.opening for roster_entry in scenario.plan.recruits)
