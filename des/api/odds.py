"""`des.odds` plays many fights to find who wins, and how surely."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Unpack

from des.api.result import Result
from des.api.studies import Interrupted, Options, finish, load_with, open_session
from des.config.scenario import Scenario, ScenarioLike
from des.documents.problems import InputError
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
    If the scenario has a game's creatures and names no timing, it is also played in ordinary
    rounds, for comparison.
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
    result = finish(session, replace(result, scenario=loaded.text, unused=unused))

    in_rounds = _under_rounds(loaded)  # the same fight in ordinary rounds, to compare with
    if in_rounds is None:
        return result
    where_to_play: Options = {
        "workers": options.get("workers"),
        "cluster": options.get("cluster"),
        "progress": options.get("progress"),
    }
    try:
        comparison = odds(in_rounds, n, precision=precision, seed=seed, **where_to_play)
    except Interrupted:
        return result  # what was asked for is complete
    return replace(result, under_rounds=comparison.sides)


def _under_rounds(scenario: Scenario) -> Scenario | None:
    """Return the scenario in ordinary rounds, or None if that comparison is not wanted.

    It is wanted if a member is a creature of some game, and the user has not chosen a timing.
    """
    asks_for_timing = any(scenario.written.find(key) for key in ("ruleset", "tick", "until"))
    has_game_creatures = any(group.file.game for group in scenario.built.lineup.groups)
    if asks_for_timing or not has_game_creatures:
        return None
    try:
        return scenario.changed({"ruleset": "rounds"})
    except InputError:  # it is written for a timeline, such as with times in ticks
        return None


def odds_of(totals: Totals, seed: int, *, complete: bool) -> Odds:
    """Return the odds of one variant, with their notes."""
    figures = totals.odds(seed, complete=complete)
    return replace(Odds(**vars(figures)), notes=on_totals(totals))
