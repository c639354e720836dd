"""Many fights of one scenario: who wins, how surely, how fast and at what cost."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Unpack

from des.config.document import slug, text, where_of
from des.config.problems import Where, gathering, mistake, noting, unknown
from des.config.scenario import Scenario, ScenarioLike
from des.study import limits
from des.study.ledger import Ledger
from des.study.odds_result import Odds
from des.study.sample import Sample
from des.study.seeds import settle_seed
from des.study.session import Options, Session, Variant, load_with
from des.study.stopping import Goal


def odds(
    scenario: ScenarioLike,
    n: int | None = None,
    *,
    precision: float | None = None,
    seed: int | None = None,
    measures: str | Iterable[str] = (),
    side: str | None = None,
    **options: Unpack[Options],
) -> Odds:
    """Play `n` fights, or else until every rate is known to within `precision` (0.01).

    `side` is the one whose best and worst fights are picked: by default, the players'.
    """
    goal, seed = Goal.of(n, precision), settle_seed(seed)
    loaded = load_with(scenario, options)
    names = measure_names(measures)
    check_measures(loaded, names)
    if side is not None:
        side = side_called(loaded, side)
    counter = Count(names, lambda ledger: goal.met(ledger.wins, ledger.measures.values()))
    with Session(options, names, side) as session:
        session.play([Variant("", loaded, {})], seed, goal.fights, counter.take, goal.looks)
    found = counter.ledger.odds(seed, complete=not session.interrupted)
    return session.finish(replace(found, scenario=loaded.text))


class Count:
    """Keeps the ledger of the variant being played, and says when it holds enough."""

    ledger: Ledger

    def __init__(self, measures: list[str], enough: Callable[[Ledger], bool]) -> None:
        self._measures, self._enough = measures, enough

    def take(self, sample: Sample) -> bool:
        if sample.start == 0:
            self.ledger = Ledger(sample, self._measures)
        self.ledger.add(sample)
        return self._enough(self.ledger)


def measure_names(measures: str | Iterable[str]) -> list[str]:
    names = list(dict.fromkeys([measures] if isinstance(measures, str) else measures))
    if len(names) > limits.MEASURES:
        raise mistake(None, f"{len(names):,} measures is over the limit of {limits.MEASURES}")
    return names


def check_measures(scenario: Scenario, names: list[str]) -> None:
    with gathering():
        for name in names:
            with noting():
                scenario.measure(text(name, where_of(name) or Where(f"--measure {name[:80]}")))


def side_called(scenario: Scenario, name: str) -> str:
    alike = [side for side in scenario.sides if slug(side) == slug(name)]
    if not alike:
        raise unknown(name, "side", scenario.sides)
    return str(name if name in alike else alike[0])
