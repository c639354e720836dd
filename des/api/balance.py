"""`des.balance` searches for the value that gives a win rate or a measure."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Unpack, overload

from des.api.odds import Odds, odds_of
from des.api.result import Result
from des.api.studies import Options, finish, load_with, open_session
from des.api.sweep import note_on_units
from des.config.scenario import Scenario, ScenarioLike
from des.documents.document import slug
from des.documents.problems import input_error, quote
from des.show.notes import VariantNotes
from des.study.axes import Axis, Values, as_json, label_of, read_axes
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
from des.study.results import BalanceCurveData, BalanceData, CurvePoint, Target, Trial
from des.study.seeds import seed_for, settle_seed
from des.study.session import Variant
from des.study.stopping import Goal
from des.study.sweep import refuse_overridden, try_out, warn_of_idle_rules
from des.study.totals import Totals


@dataclass(frozen=True, kw_only=True, repr=False)
class Balance(BalanceData, Result):
    """A balance search gives the value that meets a target, and the odds with that value."""

    odds: Odds


@dataclass(frozen=True)
class CurveRow(CurvePoint):
    """A row holds the search at one value of the second PATH."""

    balance: Balance


@dataclass(frozen=True, kw_only=True, repr=False)
class BalanceCurve(BalanceCurveData, Result):
    """A curve gives the value that meets a target, at each value of a second PATH."""

    rows: list[CurveRow]


@overload
def balance(
    scenario: ScenarioLike,
    vary: Mapping[str, Values],
    target: Mapping[str, float | str],
    n: int | None = None,
    *,
    across: None = None,
    precision: float | None = None,
    seed: int | None = None,
    measures: str | Iterable[str] = (),
    **options: Unpack[Options],
) -> Balance: ...


@overload
def balance(
    scenario: ScenarioLike,
    vary: Mapping[str, Values],
    target: Mapping[str, float | str],
    n: int | None = None,
    *,
    across: Mapping[str, Values],
    precision: float | None = None,
    seed: int | None = None,
    measures: str | Iterable[str] = (),
    **options: Unpack[Options],
) -> BalanceCurve: ...


def balance(
    scenario: ScenarioLike,
    vary: Mapping[str, Values],
    target: Mapping[str, float | str],
    n: int | None = None,
    *,
    across: Mapping[str, Values] | None = None,
    precision: float | None = None,
    seed: int | None = None,
    measures: str | Iterable[str] = (),
    **options: Unpack[Options],
) -> Balance | BalanceCurve:
    """Search for the value of one PATH that gives a side a win rate, or a measure a mean.

    `vary` is the PATH with its values in order, and `target` the side or measure with its figure.
    `n` or `precision` (0.025) says how well the answer's odds are known, as in `odds`. Given a
    second PATH with its values as `across`, it searches at each of those.
    """
    goal = check_goal(n, precision)
    seed = settle_seed(seed)
    if len(vary) != 1 or len(target) != 1:
        fix = "Give one --vary and one --target. For a second PATH, use --across or `sweep`"
        raise input_error(None, "a search changes one value, to meet one target", fix)
    [axis] = read_axes(vary)
    second = None if across is None else _second_axis(across, axis)
    base = load_with(scenario, options)
    rows = [{}] if second is None else [{second.path: value} for value in second.values]
    # The first value is tried in the rows, and the last in the first row, to report mistakes now.
    firsts = [_variant(base, row | {axis.path: axis.values[0]}) for row in rows]
    tried = try_out([second] if second else [], firsts)
    last = base.changed(rows[0] | {axis.path: axis.values[-1]})
    axes = [second, axis] if second else [axis]
    refuse_overridden(base, axes)
    warn_of_idle_rules(axes, [*tried, last])
    [(target_name, target_value)] = target.items()
    measured = measure_names(measures)
    for one in reversed(tried):
        aim = read_target(one, target_name, target_value)
        check_measures(one, measured)
    if not aim.is_side and aim.name not in measured:
        measured = [aim.name, *measured]

    searches: list[_CheckedSearch] = []
    with open_session(options, measured, aim.name if aim.is_side else None) as session:
        if second:
            session.units = tried[0].tick_units
        for row, first in zip(rows, firsts, strict=True):
            others = [_variant(base, row | {axis.path: value}) for value in axis.values[1:]]
            variants = [first, *others]  # only one that is built has the compiler's warnings
            search = Search(session, variants, measured, aim, search_goal(goal), seed)
            searches.append(_CheckedSearch(search, axis, goal))
            searches[-1].run()
    # After Ctrl-C, the last search may not have played a fight.
    found = [search.result() for search in searches if search.search.totals_at]
    if second is None:
        return finish(session, found[0])
    notes = VariantNotes()
    for checked in searches[: len(found)]:
        notes.add(checked.totals)
    curve = BalanceCurve(
        name=base.name,
        game=found[0].game,
        seed=seed,
        fights=session.fights,
        complete=not session.interrupted,
        notes=[*notes.notes(), *note_on_units(tried, measured)],
        typical=found[0].typical,
        scenario=found[0].scenario,
        path=str(axis.path),
        values=as_json(axis.values),
        target=aim,
        across=str(second.path),
        rows=[
            CurveRow(as_json(value), replace(one, scenario=""))
            for value, one in zip(second.values, found, strict=False)
        ],
    )
    return finish(session, curve)


def _variant(base: Scenario, changes: Mapping[str, object]) -> Variant:
    """Return a variant that is labelled with its changes."""
    return Variant(label_of(as_json(changes)), base, changes)


def _second_axis(across: Mapping[str, Values], searched: Axis) -> Axis:
    """Return the axis along which a search is repeated, and refuse more than one."""
    if len(across) != 1:
        raise input_error(None, "a search is repeated across one PATH", "Give one --across")
    [second] = read_axes(across)
    if slug(second.path) == slug(searched.path):
        cause = f"{quote(second.path)} is the PATH that is searched"
        raise input_error(second.path, cause, "Give --across another")
    return second


class _CheckedSearch:
    """The value that wins a search has usually been lucky, so this checks it on fresh dice."""

    def __init__(self, search: Search, axis: Axis, goal: Goal) -> None:
        """Prepare to run a search of `axis`, and to play its answer until `goal` is met."""
        self.search = search
        self._axis = axis
        self._goal = goal
        self._fresh_seed = seed_for("balance", search.seed)
        self._answer: tuple[int, Totals] | None = None  # its place, and its check
        self._fights = 0

    def run(self) -> None:
        """Play the search, and check its answers until one does not miss or none is left."""
        search, session = self.search, self.search.session
        fights_before = session.fights
        try:
            place: int | None = search.run()
            while place is not None:
                check = self._check(place)
                sums = sums_for(check, search.target)
                if sums is None or is_near(sums, search.target.value) is not False:
                    self._answer = place, check
                    return
                place = search.after_miss(place, check)
            place = search.nearest_miss()
            self._answer = place, search.misses[place]
        finally:
            self._fights = session.fights - fights_before

    def _check(self, place: int) -> Totals:
        """Play one value on fresh dice, and return its totals."""
        search, goal = self.search, self._goal
        chosen = search.variants[place]
        recheck = Variant(f"{chosen.label}, fresh seed", chosen.base, chosen.changes)
        check = RunningTotals(search.names, lambda totals: _is_settled(totals, goal, search.target))
        search.session.play([recheck], self._fresh_seed, goal.fights, check.take, goal.looks)
        return check.totals

    @property
    def totals(self) -> Totals:
        """Return the check's totals. After Ctrl-C, the search's own fights stand in for those."""
        search = self.search
        return self._answer[1] if self._answer else search.totals_at[search.nearest()]

    def result(self) -> Balance:
        """Return what has been found."""
        search, axis, totals = self.search, self._axis, self.totals
        aim = search.target
        complete = self._answer is not None
        nearest = self._answer[0] if self._answer else search.nearest()
        odds = odds_of(totals, self._fresh_seed if complete else search.seed, complete=complete)
        sums = sums_for(totals, aim)
        meets_target = is_near(sums, aim.value) if sums and complete else None
        value = as_json(axis.values[nearest])
        variant = search.variants[nearest]
        neighbour = search.across_jump(nearest) if meets_target is False else None
        # The answer's own check is reported apart from its trial.
        other_checks = {place: check for place, check in search.misses.items() if place != nearest}
        return Balance(
            name=variant.base.name,
            game=odds.game,
            seed=search.seed,
            fights=self._fights,
            complete=complete,
            notes=odds.notes,
            typical=odds.typical,
            scenario=variant.draft().text,
            path=str(axis.path),
            target=aim,
            # If the values straddle the target, the nearest is the answer even though it misses.
            value=value if meets_target or search.crossed() else None,
            nearest=value,
            reached=meets_target is True,
            settled=meets_target is not None,
            jumps_to=None if neighbour is None else as_json(axis.values[neighbour]),
            achieved=estimate_for(totals, aim),
            odds=odds,
            trials=[
                Trial(as_json(axis.values[index]), tried.fights, estimate_for(tried, aim))
                for index, tried in sorted((search.totals_at | other_checks).items())
            ],
        )


def _is_settled(totals: Totals, goal: Goal, target: Target) -> bool:
    """Return whether the odds are precise enough, and can tell whether the target is met."""
    if not goal.met(totals.wins, totals.measures.values()):
        return False
    sums = sums_for(totals, target)
    if sums is None:  # no fight was decided, so there is no win rate to judge
        return True
    return is_near(sums, target.value) is not None  # None is "too few fights to tell"
