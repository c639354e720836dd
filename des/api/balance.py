"""`des.balance` searches for the value that gives a win rate or a measure."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Unpack

from des.api.odds import Odds, odds_of
from des.api.result import Result
from des.api.studies import Options, finish, load_with, open_session
from des.config.scenario import ScenarioLike
from des.documents.problems import input_error
from des.study.axes import Values, as_json, label_of, read_axes
from des.study.balance import (
    Search,
    check_goal,
    estimate_for,
    is_near,
    read_target,
    search_goal,
    sums_for,
)
from des.study.odds import RunningTotals, check_measures, measure_names
from des.study.results import BalanceData, Target, Trial
from des.study.seeds import seed_for, settle_seed
from des.study.session import Variant
from des.study.stopping import Goal
from des.study.totals import Totals


@dataclass(frozen=True, kw_only=True, repr=False)
class Balance(BalanceData, Result):
    """A balance search gives the value that meets a target, and the odds with that value."""

    odds: Odds


def balance(
    scenario: ScenarioLike,
    vary: Mapping[str, Values],
    target: Mapping[str, float | str],
    n: int | None = None,
    *,
    precision: float | None = None,
    seed: int | None = None,
    measures: str | Iterable[str] = (),
    **options: Unpack[Options],
) -> Balance:
    """Search for the value of one PATH that gives a side a win rate, or a measure a mean.

    `vary` is the PATH with its values in order, and `target` the side or measure with its figure.
    `n` or `precision` (0.025) says how well the answer's odds are known, as in `odds`.
    """
    goal = check_goal(n, precision)
    seed = settle_seed(seed)
    if len(vary) != 1 or len(target) != 1:
        fix = "Give one --vary and one --target, or use `sweep`"
        raise input_error(None, "a search changes one value, to meet one target", fix)
    [axis] = read_axes(vary)
    base = load_with(scenario, options)
    changes = [{axis.path: value} for value in axis.values]
    variants = [Variant(label_of(as_json(change)), base, change) for change in changes]
    first = variants[0].build()
    variants[-1].build()  # so that a mistake at either end of the range is reported at once
    [(target_name, target_value)] = target.items()
    aim = read_target(first, target_name, target_value)
    measured = measure_names(measures)
    check_measures(first, measured)
    if not aim.is_side and aim.name not in measured:
        measured = [aim.name, *measured]

    fresh_seed = seed_for("balance", seed)
    check = RunningTotals(measured, enough=lambda totals: _is_settled(totals, goal, aim))
    with open_session(options, measured, aim.name if aim.is_side else None) as session:
        search = Search(session, variants, measured, aim, search_goal(goal), seed)
        chosen = variants[search.run()]
        # The value that wins a search has usually been lucky, so it is checked on fresh dice.
        recheck = Variant(f"{chosen.label}, fresh seed", base, chosen.changes)
        session.play([recheck], fresh_seed, goal.fights, check.take, goal.looks)

    # After Ctrl-C, the search's own fights of the nearest value stand in for the fresh ones.
    nearest = search.nearest()
    complete = not session.interrupted
    totals = check.totals if complete else search.totals_at[nearest]
    odds = odds_of(totals, fresh_seed if complete else seed, complete=complete)
    sums = sums_for(totals, aim)
    meets_target = is_near(sums, aim.value) if sums and complete else None
    value = as_json(axis.values[nearest])
    result = Balance(
        name=base.name,
        game=odds.game,
        seed=seed,
        fights=session.fights,
        complete=complete,
        notes=odds.notes,
        typical=odds.typical,
        scenario=variants[nearest].build().text,
        path=str(axis.path),
        target=aim,
        # If the values straddle the target, the nearest is the answer even though it misses.
        value=value if meets_target or search.crossed() else None,
        nearest=value,
        reached=meets_target is True,
        settled=meets_target is not None,
        achieved=estimate_for(totals, aim),
        odds=odds,
        trials=[
            Trial(as_json(axis.values[index]), trial_totals.fights, estimate_for(trial_totals, aim))
            for index, trial_totals in sorted(search.totals_at.items())
        ],
    )
    return finish(session, result)


def _is_settled(totals: Totals, goal: Goal, target: Target) -> bool:
    """Return whether the odds are precise enough, and can tell whether the target is met."""
    if not goal.met(totals.wins, totals.measures.values()):
        return False
    sums = sums_for(totals, target)
    if sums is None:  # no fight was decided, so there is no win rate to judge
        return True
    return is_near(sums, target.value) is not None  # None is "too few fights to tell"
