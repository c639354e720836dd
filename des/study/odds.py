"""This module counts the fights of one variant, and checks what a study is asked to measure."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from des.config.scenario import Scenario
from des.documents.diagnostics import collect_errors
from des.documents.document import slug, text, where_of
from des.documents.problems import Where, input_error, unknown
from des.study import limits
from des.study.totals import Totals
from des.study.workers.sample import Sample


class RunningTotals:
    """This class keeps the totals of the variant being played, and asks `enough` when to stop."""

    totals: Totals

    def __init__(self, measures: list[str], enough: Callable[[Totals], bool]) -> None:
        self._measures, self._enough = measures, enough

    def take(self, sample: Sample) -> bool:
        """Add a sample to the totals, and return whether they now hold enough fights."""
        if sample.start == 0:  # a new variant begins
            self.totals = Totals(sample, self._measures)
        self.totals.add(sample)
        return self._enough(self.totals)


def measure_names(measures: str | Iterable[str]) -> list[str]:
    """Return the measures as a list, each once."""
    names = list(dict.fromkeys([measures] if isinstance(measures, str) else measures))
    if len(names) > limits.MEASURES:
        raise input_error(None, f"{len(names):,} measures is over the limit of {limits.MEASURES}")
    return names


def check_measures(scenario: Scenario, names: list[str]) -> None:
    """Report every name that is not a measure of this scenario."""
    with collect_errors() as diagnostics:
        for name in names:
            with diagnostics.continue_on_error():
                where = where_of(name) or Where(f"--measure {name[:80]}")
                scenario.measure(text(name, where))  # compiling it raises any error


def side_called(scenario: Scenario, name: str) -> str:
    """Return the side that a user means, as the scenario spells it."""
    matches = [side for side in scenario.sides if slug(side) == slug(name)]
    if not matches:
        raise unknown(name, "side", scenario.sides)
    return str(name if name in matches else matches[0])  # an exact spelling wins
