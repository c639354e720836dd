"""`des.weights` finds what a step of each of a member's numbers is worth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Unpack

from des.api.odds import Odds, odds_of
from des.api.result import Result
from des.api.studies import Options, finish, load_with, open_session
from des.config.scenario import ScenarioLike
from des.study import limits
from des.study.odds import check_measures
from des.study.seeds import in_range, settle_seed
from des.study.stopping import Goal
from des.study.weights.results import WeightsData
from des.study.weights.scales import StepWeigher
from des.study.weights.steps import member_called, steps_of

DEFAULT_PRECISION = 0.005


@dataclass(frozen=True, kw_only=True, repr=False)
class Weights(WeightsData, Result):
    """The weights say what a step of each of a member's numbers is worth."""

    odds: Odds


def weights(
    scenario: ScenarioLike,
    member: str,
    n: int | None = None,
    *,
    precision: float | None = None,
    seed: int | None = None,
    measure: str | None = None,
    **options: Unpack[Options],
) -> Weights:
    """Find what one step of each of a member's numbers, such as +1 to hit, is worth.

    Play `n` fights of each step, or else until its worth is known to `precision` (0.005).

    The worth is in wins for the member's side, or in the `measure`.
    """
    if n is not None:
        n = in_range(n, "the number of fights", 1, limits.PAIRED_FIGHTS)
    elif precision is None:
        precision = DEFAULT_PRECISION
    goal = Goal.of(n, precision)
    seed = settle_seed(seed)
    loaded = load_with(scenario, options)
    loaded.refuse_a_day("`weights`")
    abilities = member_called(loaded, member)
    measured = [] if measure is None else [measure]
    check_measures(loaded, measured)
    side = str(loaded.sides[abilities.group.side])
    with open_session(options, measured, side) as session:
        weigher = StepWeigher(session, loaded, steps_of(abilities), measure, seed)
        weigher.weigh(goal)
        weigher.find_breakpoints()  # is a second step worth far more, or less, than the first?
        weigher.check_staggered_starts()
    odds = odds_of(weigher.totals, seed, complete=not session.interrupted)
    result = Weights(
        name=loaded.name,
        game=loaded.game,
        seed=seed,
        fights=session.fights,
        complete=not session.interrupted,
        notes=odds.notes,
        typical=odds.typical,
        scenario=loaded.text,
        member=abilities.group.name,
        side=side,
        measure=None if measure is None else str(measure),
        odds=odds,
        weights=weigher.weights(),
    )
    return finish(session, result)
