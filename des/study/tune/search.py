"""This module improves a tactic one change at a time, by racing candidates in knockout heats."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, product

from des.config.scenario import Scenario
from des.documents.problems import InputError
from des.study.run import play_one
from des.study.seeds import seed_for
from des.study.session import Session
from des.study.tune.draft import Draft
from des.study.tune.lines import (
    Line,
    candidate_lines,
    candidate_reactions,
    interleave,
    usable,
    variations,
)
from des.study.tune.params import Settings, evolve, settings_of
from des.study.tune.results import Change
from des.study.tune.trials import Seat, Trial, play

LEAST_BUDGET = 100
_EVENTS_IN_A_MINUTE = 25_000_000  # about a minute of play on two cores
_USUAL_BUDGETS = (1_000, 300_000)
# Shares of the budget.
_ROUND_SHARES = (0.32, 0.18, 0.14, 0.12)
_PARAMS_SHARE = 0.5  # of those rounds' fights, if there are both parameters and lines to search
_SHORTENING_SHARE = 0.08
CHECK_SHARE = 0.08  # before, and again after

_FEWEST_FIGHTS = 8  # of a candidate in a heat
_MAX_CANDIDATES = 150
_FINALISTS = 32  # settings of parameters. If there are no more in all, each is raced
_CUT = 4  # one in so many goes on to the next heat
_KEPT = 8  # lines that did well, to be tried again beside the next change
_VARIED = 2  # and the best of those are tried with other targets and thresholds


def usual_budget(scenario: Scenario, seed: int) -> int:
    """Return how many fights take about a minute to play.

    It counts the events in a few fights, and not their time, so one seed always has one answer.
    """
    event_counts = [len(play_one(scenario, seed, fight).events) for fight in range(3)]
    least, most = _USUAL_BUDGETS
    fights = _EVENTS_IN_A_MINUTE * len(event_counts) // sum(event_counts)
    whole_thousands = round(fights, -3)
    return min(max(least, whole_thousands), most)


class Search:
    """A search looks for a better tactic, and keeps the `best` so far."""

    def __init__(self, session: Session, seat: Seat, seed: int, budget: int) -> None:
        self._session = session
        self._seat = seat
        self._seed = seed
        self._budget = budget  # in fights
        self.best = seat.start
        # The additions that `shorten` kept, with what each is worth.
        self.changes: list[Change] = []
        self._tried = {str(seat.start)}  # the drafts that have been played, as text
        self._raced = set(self._tried)  # those of them that have been in a race

    @property
    def tried(self) -> int:
        """Return how many other tactics have been played."""
        return len(self._tried) - 1

    def improve(self) -> None:
        """Improve `best`: first its parameters, and then its lines."""
        budget = float(self._budget)
        if self._seat.ranges:
            share = 1 if self._seat.params_only else _PARAMS_SHARE
            self._improve_params(int(share * sum(_ROUND_SHARES) * budget))
            budget *= 1 - share
        if budget:
            self._improve_lines(budget)

    def _improve_params(self, fights: int) -> None:
        """Give `best` the parameters that win a race of all the settings, or of the likeliest."""
        ranges = self._seat.ranges
        count = math.prod(len(one.values) for one in ranges)
        if count <= _FINALISTS and _can_afford(count, fights):
            grid = product(*(one.values for one in ranges))
            likely = [settings_of(ranges, chosen) for chosen in grid]
        else:
            played_before = self._session.fights
            likely = evolve(ranges, 2 * fights // 3, seed_for("params", self._seed), self._scores)
            fights -= self._session.fights - played_before
        self._race(self._playable(likely)[:_FINALISTS], fights)

    def _playable(self, population: list[Settings]) -> list[Draft]:
        """Return a draft for each distinct setting, except any that the tactic cannot take.

        One such is a 0 that a formula divides by.
        """
        drafts = []
        for settings in {str(settings): settings for settings in population}.values():
            draft = replace(self.best, settings=settings)
            if str(draft) not in self._tried:
                try:
                    self._seat.variant("", draft).build()
                except InputError:
                    continue
            drafts.append(draft)
        return drafts

    def _scores(self, population: list[Settings], fights: int) -> list[float]:
        """Play each of these settings on the same dice, and return their scores."""
        drafts = self._playable(population)
        self._tried |= {str(draft) for draft in drafts}
        trials = zip(drafts, self._play(drafts, fights), strict=True)
        scores = {str(draft.settings): trial.score for draft, trial in trials}
        return [scores.get(str(settings), -1) for settings in population]  # a score is 0 or more

    def _improve_lines(self, budget: float) -> None:
        """Improve `best` over a few rounds, by at most one change in each.

        Each round races tactics that differ from `best` by one change, on its share of `budget`.
        """
        seat = self._seat
        lines = usable(candidate_lines(seat.scenario, seat.side), seat.members)
        for round_number, share in enumerate(_ROUND_SHARES):
            before = self.best
            fights = int(share * budget)
            varied = _VARIED if round_number > 0 else 0  # at first, no line is known to be good
            ranked = self._race(self._candidates(lines, varied), fights)
            # The next round tries the runners-up again, and then the lines that did not fit in.
            added = (line for draft in ranked for line in draft.lines if line not in before.lines)
            good = [line for line in usable(added, seat.members) if line not in self.best.lines]
            untried = [line for line in lines if str(before.with_line(line)) not in self._tried]
            lines = [*good[:_KEPT], *untried]

    def shorten(self) -> None:
        """Remove from `best` each addition that no longer helps, and record the rest in `changes`.

        Each addition is tested by playing `best` with it and without it.
        """
        fights = int(_SHORTENING_SHARE * self._budget)
        if self.best.settings:
            # Parameters work together, so their worth is measured after the needless have gone.
            fights //= 2
            self._weigh_additions(fights, may_remove=True)
        self._weigh_additions(fights, may_remove=not self.best.settings)

    def _weigh_additions(self, budget: int, may_remove: bool) -> None:
        """Set `changes` to what each addition is worth, in `budget` fights."""
        additions = [addition for addition, _ in self.best.additions_to(self._seat.start)]
        self.changes = []
        if not additions:
            return
        trials = 2 * len(additions)  # with each, and without it
        fights = max(1, budget // trials)
        for addition in additions:
            # Look it up afresh, because `best` may have lost an earlier addition.
            shorter = dict(self.best.additions_to(self._seat.start))[addition]
            with_it, without_it = self._play([self.best, shorter], fights)
            is_only_addition = shorter == self._seat.start  # the final check will judge that
            if with_it.score > without_it.score or is_only_addition or not may_remove:
                self.changes.append(Change(addition, with_it.gain_on(without_it).estimate()))
            else:
                self.best = shorter

    def _candidates(self, lines: list[Line], varied: int) -> Iterable[Draft]:
        """Return the tactics that are one change away from the best so far.

        `lines` are those that may be added. Variations of the first `varied` are tried too.
        """
        best, seat = self.best, self._seat
        varied_lines = usable(chain(*map(variations, lines[:varied])), seat.members)
        top_and_bottom = sorted({0, len(best.lines)})
        new_lines = [line for line in lines if line not in best.lines]
        line_added = (best.with_line(line, index) for index in top_and_bottom for line in new_lines)
        variation_added = (best.with_line(line) for line in varied_lines if line not in best.lines)
        line_varied = (
            best.without_line(index).with_line(variation, index)
            for index, line in enumerate(best.lines)
            for variation in usable(variations(line), seat.members)
            if variation not in best.lines
        )
        offer_set = (
            best.with_offer(str(name), takes)
            for name in seat.scenario.built.ruleset.file.offers
            for takes in (True, False)
        )
        reaction_added = (
            best.with_reaction(line)
            for line in candidate_reactions(seat.scenario, seat.side)
            if line not in best.reactions
        )
        return interleave(
            [line_added, variation_added, line_varied, best.rearranged(), offer_set, reaction_added]
        )

    def _race(self, candidates: Iterable[Draft], fights: int) -> list[Draft]:
        """Race the untried candidates in knockout heats, and return them with the best first.

        The heats share `fights` fights. The winner replaces `best` if it beats `best` in the final.
        """
        untried = {str(draft): draft for draft in candidates if str(draft) not in self._raced}
        field = _affordable(list(untried.values())[:_MAX_CANDIDATES], fights)
        self._raced |= {str(draft) for draft in field}
        self._tried |= self._raced
        leads = {str(draft): 0.0 for draft in field}
        eliminated: list[Draft] = []
        for heats_left in range(_heat_count(len(field)), 0, -1):
            if not field:
                break
            entrants = len(field) + 1  # the current best runs in every heat too
            fights_each = fights // heats_left // entrants
            fights -= fights_each * entrants
            ranked = self._heat(field, fights_each, leads, is_final=heats_left == 1)
            advancing = _CUT ** (heats_left - 1)  # 16, then 4, then the winner
            field = ranked[:advancing]
            eliminated = ranked[advancing:] + eliminated
        return field + eliminated

    def _heat(
        self, field: list[Draft], fights_each: int, leads: dict[str, float], is_final: bool
    ) -> list[Draft]:
        """Play each draft and the current best on the same dice, and rank the drafts.

        `leads` has each draft's lead over the current best in the heats so far, and is updated.
        Drafts that play just like another are dropped. The winner of a final may become `best`.
        """
        baseline, *trials = self._play([self.best, *field], fights_each)
        for draft, trial in zip(field, trials, strict=True):
            leads[str(draft)] += fights_each * (trial.score - baseline.score)
        ranked = _distinct(field, trials, baseline)
        ranked.sort(key=lambda pair: leads[str(pair[0])], reverse=True)
        if is_final and ranked:
            winner, winning_trial = ranked[0]
            if winning_trial.seems_better_than(baseline):
                self.best = winner
        return [draft for draft, _ in ranked]

    def _play(self, drafts: list[Draft], fights: int) -> list[Trial]:
        """Play `fights` fights of each draft, on a seed that no other heat has."""
        first_variant = self._session.variants
        trials: list[Trial] = []
        variants = [
            self._seat.variant(f"trial {number}", draft)
            for number, draft in enumerate(drafts, first_variant)
        ]
        play(self._session, variants, seed_for(f"tune {first_variant}", self._seed), fights, trials)
        return trials


def _affordable(candidates: list[Draft], fights: int) -> list[Draft]:
    """Return as many of the first candidates as can each have enough fights in the first heat."""
    for count in range(len(candidates), 0, -1):
        if _can_afford(count, fights):
            return candidates[:count]
    return []


def _can_afford(count: int, fights: int) -> bool:
    """Return whether so many candidates can each have enough fights in a race's first heat."""
    entrants = count + 1  # with the current best
    return fights // _heat_count(count) // entrants >= _FEWEST_FIGHTS


def _distinct(
    drafts: list[Draft], trials: list[Trial], baseline: Trial
) -> list[tuple[Draft, Trial]]:
    """Pair drafts with their trials, less any that played like the baseline or an earlier draft."""
    first_by_signature: dict[str, tuple[Draft, Trial]] = {}
    for draft, trial in zip(drafts, trials, strict=True):
        if trial.signature != baseline.signature:
            first_by_signature.setdefault(trial.signature, (draft, trial))
    return list(first_by_signature.values())


def _heat_count(runners: int) -> int:
    """Return how many knockout heats to hold: 1 for up to 4 runners, 2 for up to 32, or else 3."""
    if runners <= _CUT:
        return 1
    return 2 if runners <= 2 * _CUT**2 else 3
