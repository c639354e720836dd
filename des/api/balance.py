"""`des.balance`"""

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
from des.study.results import BalanceData, Trial
from des.study.seeds import seed_for, settle_seed
from des.study.session import Variant
from des.study.totals import Totals


@dataclass(frozen=True, kw_only=True, repr=False)
class Balance(BalanceData, Result):
    """The value that meets a target, and the odds with it."""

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
    goal, seed = check_goal(n, precision), settle_seed(seed)
    if len(vary) != 1 or len(target) != 1:
        fix = "Give one --vary and one --target, or use `sweep`"
        raise input_error(None, "a search changes one value, to meet one target", fix)
    [axis], base = read_axes(vary), load_with(scenario, options)
    changes = [{axis.path: value} for value in axis.values]
    variants = [Variant(label_of(as_json(one)), base, one) for one in changes]
    first, _ = variants[0].build(), variants[-1].build()
    aim = read_target(first, *next(iter(target.items())))
    names = measure_names(measures)
    check_measures(first, names)
    names = names if aim.is_side or aim.name in names else [aim.name, *names]
    fresh = seed_for("balance", seed)

    def enough(totals: Totals) -> bool:
        if not goal.met(totals.wins, totals.measures.values()):
            return False
        sums = sums_for(totals, aim)
        return sums is None or is_near(sums, aim.value) is not None

    check = RunningTotals(names, enough)
    with open_session(options, names, aim.name if aim.is_side else None) as session:
        search = Search(session, variants, names, aim, search_goal(goal), seed)
        chosen = variants[search.run()]
        again = Variant(f"{chosen.label}, fresh seed", base, chosen.changes)
        session.play([again], fresh, goal.fights, check.take, goal.looks)
    nearest, complete = search.nearest(), not session.interrupted
    totals, used = (check.totals, fresh) if complete else (search.totals_at[nearest], seed)
    odds, sums = odds_of(totals, used, complete=complete), sums_for(totals, aim)
    verdict = is_near(sums, aim.value) if sums and complete else None
    value = as_json(axis.values[nearest])
    result = Balance(
        name=base.name,
        seed=seed,
        fights=session.fights,
        complete=complete,
        notes=odds.notes,
        typical=odds.typical,
        scenario=variants[nearest].build().text,
        path=str(axis.path),
        target=aim,
        value=value if verdict or search.crossed() else None,
        nearest=value,
        reached=verdict is True,
        settled=verdict is not None,
        achieved=estimate_for(totals, aim),
        odds=odds,
        trials=[
            Trial(as_json(axis.values[at]), one.fights, estimate_for(one, aim))
            for at, one in sorted(search.totals_at.items())
        ],
    )
    return finish(session, result)
