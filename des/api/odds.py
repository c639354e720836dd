"""`des.odds` plays many fights to find who wins, and how surely."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Unpack

from des.api.result import Result
from des.api.studies import Options, finish, load_with, open_session
from des.config.scenario import ScenarioLike
from des.show.notes import on_totals
from des.study.odds import RunningTotals, check_measures, measure_names, side_called
from des.study.results import OddsData
from des.study.seeds import settle_seed
from des.study.session import Variant
from des.study.stopping import Goal
from des.study.totals import Totals
from des.study.unused import unused_gear


@dataclass(frozen=True, kw_only=True, repr=False)
class Odds(OddsData, Result):
    """The odds say who wins, how surely, how fast and at what cost."""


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
    goal = Goal.of(n, precision)
    seed = settle_seed(seed)
    loaded = load_with(scenario, options)
    names = measure_names(measures)
    check_measures(loaded, names)
    if side is not None:
        side = side_called(loaded, side)
    counter = RunningTotals(names, lambda totals: goal.met(totals.wins, totals.measures.values()))
    with open_session(options, names, side) as session:
        session.play([Variant("", loaded, {})], seed, goal.fights, counter.take, goal.looks)
    result = odds_of(counter.totals, seed, complete=not session.interrupted)
    unused = unused_gear(loaded, counter.totals)
    return finish(session, replace(result, scenario=loaded.text, unused=unused))


def odds_of(totals: Totals, seed: int, *, complete: bool) -> Odds:
    """Return the odds of one variant, with their notes."""
    figures = totals.odds(seed, complete=complete)
    return replace(Odds(**vars(figures)), notes=on_totals(totals))
