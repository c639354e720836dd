"""This module finds the measures in which two variants differ by more than luck, and ranks them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from des.documents.problems import Where, input_error
from des.log.tallies import Key
from des.study.compare.logged import Column, LoggedVariant, Mask, Page
from des.study.compare.measures import CHANCES, Measure
from des.study.compare.results import Finding
from des.study.stats import Difference, Estimate, Rate, Sums, Unpaired, wilson, z_for
from des.study.workers.sample import ANYTHING, YES_OR_NO

# The wins have a 1% chance of a false alarm, and so have all the measures together.
_FIFTHS = 5
_SCALE = 1_000_000  # `Sums` takes whole numbers, so values are counted in millionths
_FEWEST_FOR_A_RATIO = 30  # fights of each variant that add to what the ratio is divided by
_MOST_STEADY_FIRST = 3  # of differences that hardly vary. Any more go last
_NOTABLE_SHARE = 1 / 3  # of the actions that are lost, for an interrupter to be named with them


class Fights:
    """These are the fights that are compared: those that pair up, or else all of each variant."""

    def __init__(self, first: LoggedVariant, second: LoggedVariant) -> None:
        """Count the variants' fights, and decide whether to pair them."""
        self.variants = first, second
        self.is_paired = False
        self.logged = [0, 0]  # how many fights each variant has
        shared = 0
        for _, (_, in_first), (_, in_second) in self.pages():
            self.logged[0] += int(in_first.sum())
            self.logged[1] += int(in_second.sum())
            shared += int((in_first & in_second).sum())
        for variant, count in zip(self.variants, self.logged, strict=True):
            if not count:
                cause = f"variant {variant.header.variant} has no whole fight"
                raise input_error(Where(variant.log.name), cause)
        dice = {(variant.header.seed, variant.header.version) for variant in self.variants}
        self.share_members = not set(first.members).isdisjoint(second.members)
        # Pairing leaves out the fights that have no partner, which is not worth it for a few pairs.
        self.is_paired = len(dice) == 1 and self.share_members and 2 * shared >= min(self.logged)
        self.counts = [shared, shared] if self.is_paired else self.logged

    def pages(self) -> Iterator[tuple[int, tuple[Page, Mask], tuple[Page, Mask]]]:
        """Yield each page's number and, for each variant, its tallies and the fights to compare."""
        first, second = self.variants
        for number in sorted(first.pages | second.pages):
            a, b = first.page(number), second.page(number)
            in_first, in_second = first.played(a), second.played(b)
            if self.is_paired:
                in_first = in_second = in_first & in_second
            yield number, (a, in_first), (b, in_second)

    def means(self, key: Key) -> list[float]:
        """Return the mean of one tally in each variant."""
        sums = [[page[key][mask].sum() for page, mask in pair] for _, *pair in self.pages()]
        return [float(mean) for mean in np.sum(sums, axis=0) / self.counts]

    def difference(self, is_rate: bool) -> Difference | Unpaired:
        """Return an empty difference, of a yes-or-no figure or else of one in millionths."""
        units = (1, YES_OR_NO) if is_rate else (_SCALE, ANYTHING)
        return (Difference if self.is_paired else Unpaired)(Sums(*units), Sums(*units))


def wins_of(fights: Fights, side: str) -> tuple[list[Rate], Estimate]:
    """Return a side's wins in each variant, and the second's less the first's."""
    difference = fights.difference(is_rate=True)
    totals = [0, 0]
    for _, *pages in fights.pages():
        won = [
            variant.wins(page, side)[mask].astype(int).tolist()
            for variant, (page, mask) in zip(fights.variants, pages, strict=True)
        ]
        difference.add(*won)
        totals = [total + sum(more) for total, more in zip(totals, won, strict=True)]
    return list(map(wilson, totals, fights.counts)), difference.estimate(z_for(_FIFTHS))


def draws_of(fights: Fights) -> list[Rate]:
    """Return the share of each variant's fights, or days, that no side won."""
    return wins_of(fights, "")[0]


@dataclass
class _Totals:
    """This class adds up one measure over one variant's fights."""

    measure: Measure
    fights: int
    total: float = 0.0
    per: float = 0.0  # what the total is divided by
    fights_counted: int = 0  # those that added to `per`
    most: float = 0.0
    usual: float | None = None  # the median for one fight, among the first that have a value

    def add(self, page: Page, mask: Mask) -> None:
        """Add the chosen fights of a page."""
        values, weights = self._columns(page, mask)
        self.total += float(values.sum())
        self.per += float(weights.sum())
        self.fights_counted += int(np.count_nonzero(weights))
        self.most = max(self.most, float(values.max(initial=0)))
        if self.usual is None and (has_value := weights > 0).any():
            self.usual = round(float(np.median(values[has_value] / weights[has_value])), 6)

    @property
    def mean(self) -> float:
        """Return the mean or the ratio, without the last digits, which are rounding error."""
        return round(self.total / self.per, 9)

    def values(self, page: Page, mask: Mask, is_rate: bool) -> list[int]:
        """Return a value for each chosen fight of a page, once all pages have been added.

        For a ratio, it is the ratio plus how far that fight pulls it. The mean of those values is
        the ratio, and their spread gives its interval. This is the delta method.
        """
        values, weights = self._columns(page, mask)
        if self.measure.per is not None:
            pull = (values - self.total / self.per * weights) * self.fights / self.per
            values = round(self.mean, 6) + pull.round(6)
        whole: list[int] = np.rint(values * (1 if is_rate else _SCALE)).astype(np.int64).tolist()
        return whole

    def _columns(self, page: Page, mask: Mask) -> tuple[Column, Column]:
        """Return what each chosen fight adds to the total, and to what that is divided by."""
        values = self.measure.column(page)[mask]
        per = self.measure.per
        return values, np.ones_like(values) if per is None else page[per][mask]


def differences(fights: Fights, measures: Sequence[Measure]) -> tuple[list[Finding], int]:
    """Return the detectable differences, the clearest first, and how many measures were tested."""
    totals = [[_Totals(measure, count) for count in fights.counts] for measure in measures]
    for _, first, second in fights.pages():
        for a, b in totals:
            a.add(*first)
            b.add(*second)
    tests = []
    for a, b in totals:
        if a.measure.per is None or min(a.fights_counted, b.fights_counted) >= _FEWEST_FOR_A_RATIO:
            is_rate = a.measure.key.counter in CHANCES and max(a.most, b.most) <= 1
            tests.append((a, b, is_rate, fights.difference(is_rate)))
    for _, first, second in fights.pages():
        for a, b, is_rate, difference in tests:
            difference.add(a.values(*first, is_rate), b.values(*second, is_rate))
    z = z_for(_FIFTHS * len(tests))
    found: dict[object, Finding] = {}
    for a, b, is_rate, difference in tests:
        key, diff = a.measure.key, difference.estimate(z)
        # A few odd fights move a steady ratio a little, and with it the value of every fight.
        is_from_odd_fights = diff.low is None and a.measure.per and a.usual == b.usual
        if difference.is_detectable(z) and diff.mean and not is_from_odd_fights:
            finding = Finding(key.name, a.mean, b.mean, diff, *key, is_chance=is_rate)
            # Two measures may be one in all but name, as `attacks` and `finished` often are.
            is_blame = key.counter == "interrupted_by"
            found.setdefault((key.who, a.mean, b.mean, diff, is_blame), finding)
    ranked = _with_interrupters(sorted(found.values(), key=_clarity, reverse=True))
    # One change in a fixed opening shifts all of it, which would crowd out what comes of that.
    steady = sum(finding.diff.low is None for finding in ranked)
    leading = min(steady, _MOST_STEADY_FIRST)
    return [*ranked[:leading], *ranked[steady:], *ranked[leading:steady]], len(tests)


def _clarity(finding: Finding) -> tuple[float, float]:
    """Return what a difference is ranked by: its size over its margin of error, then its share.

    One that is the same in nearly every fight has no margin, and so comes first.
    """
    diff = finding.diff
    size = abs(diff.mean)
    share = size / (max(abs(finding.a), abs(finding.b)) or 1)
    if diff.low is None or diff.high is None:
        return math.inf, share
    margin = size - min(abs(diff.low), abs(diff.high))  # on the side of zero
    return size / max(margin, 1 / _SCALE**2), share


def _with_interrupters(ranked: list[Finding]) -> list[Finding]:
    """Move each difference in who interrupts an action into the finding that it helps explain.

    That is the clearest one that goes the other way, in how often the action is finished, or the
    same way, in how often it is interrupted.
    """
    blames = [finding for finding in ranked if finding.counter == "interrupted_by"]
    findings = [finding for finding in ranked if finding.counter != "interrupted_by"]
    for finding in findings:
        sign = {"attacks": -1, "finished": -1, "interrupted": 1}.get(finding.counter, 0)
        for blame in sorted(blames, key=lambda blame: -abs(blame.diff.mean)):
            is_same_gear = (blame.who, blame.what) == (finding.who, finding.what)
            if is_same_gear and sign * blame.diff.mean / finding.diff.mean >= _NOTABLE_SHARE:
                finding.along_with.append(blame)
                blames.remove(blame)
                break
    # If one member makes all the difference in interrupts, that has been said already.
    said = [
        (blame.who, blame.what, "interrupted", blame.diff)
        for finding in findings
        if finding.counter != "interrupted"
        for blame in finding.along_with
    ]
    return [one for one in findings if (one.who, one.what, one.counter, one.diff) not in said]
