"""A sweep finds the odds over a grid of variants, on the same seeds so differences are sharp."""

from __future__ import annotations

import json
from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import permutations
from typing import Any

from des.config.scenario import Scenario
from des.documents.diagnostics import collect_errors
from des.documents.document import slug
from des.documents.problems import InputError, input_error, quote
from des.study import limits
from des.study.axes import Axis, as_json, is_numeric
from des.study.session import Variant
from des.study.stats import Difference, Estimate, z_for
from des.study.totals import Totals
from des.study.workers.sample import Sample

_SAME = Estimate(0.0, 0.0, 0.0)  # the first variant's difference from itself


def check_variants(count: int) -> None:
    """Refuse a study of too many variants."""
    if count > limits.VARIANTS:
        cause = f"{count:,} variants is over the limit of {limits.VARIANTS:,}"
        raise input_error(None, cause, "Try fewer values at a time")


def try_out(axes: list[Axis], variants: list[Variant]) -> list[Scenario]:
    """Build and return a few of the variants, to find errors before any fight is played.

    These are the first variant, and some that differ from it along one axis. The scenarios include
    any files that the values name, so they also serve for the study's fingerprint.
    """
    places = {0}  # indexes into `variants`, in which the last axis changes fastest
    stride = len(variants)  # from one value of an axis to its next, in `variants`
    for axis in axes:
        stride //= len(axis.values)
        places |= {index * stride for index in _indexes_to_try(axis)}
    built = [variants[0].build()]  # a mistake that all variants share is reported just once
    with collect_errors() as diagnostics:
        for place in sorted(places - {0}):
            with diagnostics.continue_on_error():
                built.append(variants[place].build())
    return built


def warn_of_idle_rules(axes: list[Axis], tried: list[Scenario]) -> None:
    """Warn of each axis that is everyone's rule for an action that nobody can take.

    The warning is added to the first of the `tried` scenarios, which reports it when it is played.
    """
    fights = [fight for scenario in tried for fight in scenario.encounters or [scenario]]
    members = [compiler.abilities for fight in fights for compiler in fight.built.order_compilers]
    for axis in axes:
        head, *keys = map(slug, axis.path.split("."))
        if head != "rules" or not keys:
            continue
        action = keys[1] if keys[0] == "actions" and keys[1:] else keys[0]
        takes = [
            member.can_take(name)
            for member in members
            for name in member.ruleset.file.actions
            if slug(name) == action
        ]
        if takes and not any(takes) and not _is_copied(action, tried):
            cause = f"the action {quote(action)} is not for anyone here or their gear"
            tried[0].warnings.append(f"varying {quote(axis.path)} has no effect, as {cause}")


def _is_copied(action: str, tried: list[Scenario]) -> bool:
    """Return whether another action differs among these scenarios, as one `like` it would."""
    first, *others = (scenario.built.ruleset.file.actions for scenario in tried)
    return any(
        slug(name) != action and name in actions and actions[name].written != file.written
        for actions in others
        for name, file in first.items()
    )


def _indexes_to_try(axis: Axis) -> Iterable[int]:
    """Return the indexes of an axis's least and greatest numbers, or else of all its values."""
    if not is_numeric(axis.values):
        return range(len(axis.values))
    numbers = as_json(axis.values)
    return numbers.index(min(numbers)), numbers.index(max(numbers))


def refuse_overridden(base: Scenario, axes: list[Axis]) -> None:
    """Refuse an axis that changes the scenario without another axis, but never together with it.

    The axes are in the order in which their values are set.
    """
    firsts = {axis.path: axis.values[0] for axis in axes}
    for axis, other in permutations(axes, 2):
        with_other = (firsts | {other.path: other.values[at]} for at in _indexes_to_try(other))
        without_other = {path: value for path, value in firsts.items() if path != other.path}
        is_overridden = False
        with suppress(InputError):  # one PATH may lead nowhere without the other
            is_idle = not any(_has_effect(base, changes, axis) for changes in with_other)
            is_overridden = is_idle and _has_effect(base, without_other, axis)
        if is_overridden:
            cause = f"varying {quote(axis.path)} changes nothing: {quote(other.path)} overrides it"
            raise input_error(axis.path, cause, "Vary only one of them")


def _has_effect(base: Scenario, changes: dict[str, object], axis: Axis) -> bool:
    """Return whether the scenario with these changes depends on an axis, which is one of them."""

    def document(values: dict[str, object]) -> object:
        return json.loads(base.draft(values).text, object_hook=_without_replaced_rules)

    first = document(changes)
    if len(axis.values) == 1:
        return first != document({path: one for path, one in changes.items() if path != axis.path})
    others = (axis.values[index] for index in _indexes_to_try(axis) if index)
    return any(document(changes | {axis.path: value}) != first for value in others)


def _without_replaced_rules(owner: dict[str, Any]) -> dict[str, Any]:
    """Return a part of a scenario without those of its `rules` that a later one replaces."""
    layers = owner.get("rules")
    if not isinstance(layers, list) or not all(isinstance(layer, dict) for layer in layers):
        return owner
    kept: list[tuple[str, object]] = []
    for layer in layers:
        for path, value in layer.items():
            if not isinstance(value, dict):  # a mapping is merged, and replaces only a part
                kept = [rule for rule in kept if rule[0] != path]
            kept.append((path, value))
    return owner | {"rules": kept}


class Comparison:
    """This class compares each variant with the first, whose results it keeps fight by fight.

    Given a `row_length`, it starts afresh with a new first after so many variants.

    `on_row` is given each variant's totals, its differences, and the names of those that are more
    than luck.
    """

    def __init__(
        self,
        variants: int,
        names: list[str],
        fights: int,
        on_row: Callable[[Totals, dict[str, Estimate], list[str]], None],
        row_length: int | None = None,
    ) -> None:
        """Prepare to compare `variants` variants of `fights` fights, in wins and named measures."""
        self._names = names
        self._fights = fights
        self._on_row = on_row
        self._row_length = row_length or variants
        self._finished = 0  # variants
        self._first_winners = array("b")  # by fight, at one byte each
        self._first_figures: list[list[int]] = [[] for _ in names]  # by measure, then by fight
        self._totals: Totals | None = None  # of the variant being played
        # The tables set each later row against the first, in each measure and in one side's wins.
        firsts = variants // self._row_length
        self._z = z_for((variants - firsts) * (len(names) + 1))

    @property
    def _is_first(self) -> bool:
        """Return whether the variant being played is one that others are compared with."""
        return self._finished % self._row_length == 0

    def take(self, sample: Sample) -> None:
        """Add a sample to its variant's totals and to the differences from the first variant."""
        totals = self._totals or self._begin_variant(sample)
        if self._is_first:
            self._first_winners.extend(sample.winners)
            for kept, figures in zip(self._first_figures, sample.figures, strict=True):
                kept.extend(figures)
        totals.add(sample)
        self._add_differences(sample, totals.info.sides)
        if sample.stop == self._fights:  # that was the variant's last sample
            self.close()

    def _add_differences(self, sample: Sample, sides: list[str]) -> None:
        """Compare each fight of a sample with the same fight of the first variant.

        `sides` are those of the sample's variant, which may not be the same as the first's.
        """
        same_fights = slice(sample.start, sample.stop)
        for side, difference in self._wins.items():
            index_in_first = self._first.info.sides.index(side)
            index_here = sides.index(side)
            difference.add(
                (winner == index_in_first for winner in self._first_winners[same_fights]),
                (winner == index_here for winner in sample.winners),
            )
        for index, name in enumerate(self._names):
            self._measures[name].add(self._first_figures[index][same_fights], sample.figures[index])

    def close(self) -> None:
        """Pass the current variant's row to `on_row`, even if not all its fights were played."""
        totals = self._totals
        if totals is None:  # no variant is under way
            return
        gaps = self._wins | self._measures
        diff = {
            name: _SAME if self._is_first else gap.estimate(self._z) for name, gap in gaps.items()
        }
        differs = [name for name, gap in gaps.items() if gap.is_detectable(self._z)]
        self._on_row(totals, diff, differs)
        self._totals = None
        self._finished += 1

    def _begin_variant(self, sample: Sample) -> Totals:
        """Begin the totals and the differences of a new variant."""
        totals = self._totals = Totals(sample, self._names)
        if self._is_first:
            self._first = totals
            for kept in (self._first_winners, *self._first_figures):
                del kept[:]
        sides = [side for side in totals.info.sides if side in self._first.info.sides]
        self._wins = {str(side): Difference.of_wins() for side in sides}
        self._measures = {
            name: Difference(self._first.measures[name], sums)
            for name, sums in totals.measures.items()
        }
        return totals
