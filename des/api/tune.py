"""`des.tune` searches for a better tactic for one side."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Unpack

from des.api.odds import Odds, odds_of
from des.api.result import Result
from des.api.saved import check_targets, is_tactic
from des.api.studies import Options, finish, load_with, open_session
from des.config.scenario import ScenarioLike
from des.outputs import TACTIC, output
from des.study import limits
from des.study.axes import Values
from des.study.odds import side_called
from des.study.seeds import in_range, settle_seed
from des.study.session import Variant
from des.study.stats import wilson
from des.study.tune.draft import Draft
from des.study.tune.results import TuneData
from des.study.tune.search import CHECK_SHARE, LEAST_BUDGET, Search, usual_budget
from des.study.tune.trials import Seat, Trial, play
from des.wording import listed


@dataclass(frozen=True, kw_only=True, repr=False)
class Tune(TuneData, Result):
    """This result holds a better tactic for one side, if the search found one."""

    odds: Odds

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the tactic alone if the path ends in .yaml, and otherwise the whole result.

        A tactic never replaces an existing file, because that may have been edited.
        """
        if is_tactic(path, self.kind):
            check_targets([path], self.kind)
            with output(path, TACTIC) as file:
                file.write(self.tactic.encode())
        else:
            Result.save(self, path)


def tune(
    scenario: ScenarioLike,
    side: str,
    budget: int | None = None,
    *,
    vary: Mapping[str, Values] | None = None,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Tune:
    """Search for a tactic that wins more fights for `side`, in at most `budget` fights.

    It searches the tactic's `params` and lines or, given `vary`, only those parameters over those
    values. `before` and `after` are from fights that the search never saw.
    """
    seed = settle_seed(seed)
    loaded = load_with(scenario, options)
    seat = Seat(loaded, side_called(loaded, side), vary)  # its `start` is the side's own tactic
    if budget is None:
        budget = usual_budget(loaded, seed)
    budget = in_range(budget, "the budget", LEAST_BUDGET, limits.PAIRED_FIGHTS)
    checks: list[Trial] = []  # of the original tactic, and then of the tuned one if it differs
    check_fights = int(CHECK_SHARE * budget)
    with open_session(options, [], seat.side) as session:
        search = Search(session, seat, seed, budget)
        play(session, [Variant("", loaded, {})], seed, check_fights, checks)
        search.improve()
        search.shorten()
        tuned = seat.variant("tuned", search.best)
        if search.best != seat.start:
            play(session, [tuned], seed, check_fights, checks)
    complete = not session.interrupted
    before, latest = checks[0], checks[-1]  # the same trial, if the search changed nothing
    gain = latest.gain_on(before) if complete else None
    improved = gain is not None and gain.is_detectable() and gain.estimate().mean > 0
    after = latest if improved else before
    odds = odds_of(after.totals, seed, complete=complete)
    # A stopped search keeps its best so far. A finished one keeps it only if the check bore it out.
    best = search.best if improved or not complete else seat.start
    how = "As it was" if best == seat.start else "Tuned"
    notes = [f"These keep their own agents: {listed(seat.others)}."] if seat.others else []
    if best.settings:
        notes += _notes_on_params(seat, best)
        best = seat.with_own_values(best)
    result = Tune(
        name=loaded.name,
        game=loaded.game,
        seed=seed,
        fights=session.fights,
        complete=complete,
        notes=[*notes, *odds.notes],
        typical=odds.typical,
        scenario=tuned.build().text if improved else loaded.text,
        side=seat.side,
        found=improved,
        before=wilson(sum(before.wins), len(before.wins)),
        after=odds.sides[seat.side] if complete else None,
        gain=gain.estimate() if gain and improved else None,
        tactic=best.text(f"{how} for {seat.side} in {loaded.name}, {loaded.rules}."),
        paths=seat.paths,
        changes=search.changes if improved else [],
        tried=search.tried,
        odds=odds,
        params=best.settings,
        searched={one.path: one.values for one in seat.ranges},
        params_only=seat.params_only,
    )
    return finish(session, result)


def _notes_on_params(seat: Seat, best: Draft) -> list[str]:
    """Return notes on values at the top of their range, and on any that the file cannot give."""
    notes = [
        f"{one.path}={one.values[-1]} is the greatest that was tried. --vary can search further."
        for one in seat.ranges
        if best.settings.get(one.path) == one.values[-1]
    ]
    if seat.needs_settings(best):
        flags = " ".join(f"--set {path}={value}" for path, value in best.settings.items())
        notes.append(f"The tactic's file alone does not give the tuned values. Use {flags}")
    return notes
