"""Bettering a tactic one change at a time. Candidates race in heats, and most drop out early."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from des.config.scenario import Scenario
from des.study.run import play_one
from des.study.seeds import seed_for
from des.study.session import Session
from des.study.tune.draft import Draft
from des.study.tune.lines import (
    Line,
    candidate_lines,
    candidate_reactions,
    in_turn,
    usable,
    variations,
)
from des.study.tune.results import Change
from des.study.tune.trials import Seat, Trial, play

LEAST_BUDGET = 100
_EVENTS = 25_000_000  # about a minute of play on two cores
_USUAL_BUDGETS = (1_000, 300_000)
# Shares of the budget.
_ROUNDS = (0.32, 0.18, 0.14, 0.12)
_SHORTENING = 0.08
CHECK = 0.08  # before, and again after

_FEWEST_FIGHTS = 8  # of a candidate in a heat
_MOST_CANDIDATES = 150
_CUT = 4  # one in so many goes on to the next heat
_KEPT = 8  # lines that did well, to be tried again beside the next change
_VARIED = 2  # and the best of those are tried with other targets and thresholds


def usual_budget(scenario: Scenario, seed: int) -> int:
    """Return about a minute's fights.

    It goes by the events in a few, so that one seed has one answer.
    """
    lengths = [len(play_one(scenario, seed, fight).events) for fight in range(3)]
    least, most = _USUAL_BUDGETS
    return min(max(least, round(_EVENTS * len(lengths) // sum(lengths), -3)), most)


class Search:
    """Looks for a better tactic, and keeps the `best` so far. Each heat has a seed of its own."""

    def __init__(self, session: Session, seat: Seat, seed: int, budget: int) -> None:
        self._session, self._seat, self._seed, self._budget = session, seat, seed, budget
        self.best = seat.start
        self.changes: list[Change] = []
        self._tried = {str(seat.start)}

    @property
    def tried(self) -> int:
        """Return how many other tactics have been played."""
        return len(self._tried) - 1

    def improve(self) -> None:
        """Race the tactics that are one change away, and keep a winner, for a few rounds."""
        seat = self._seat
        lines = usable(candidate_lines(seat.scenario, seat.side), seat.members)
        for number, share in enumerate(_ROUNDS):
            before, fights = self.best, int(share * self._budget)
            ranked = self._race(self._candidates(lines, _VARIED if number else 0), fights)
            added = (line for one in ranked for line in one.lines if line not in before.lines)
            good = [line for line in usable(added, seat.members) if line not in self.best.lines]
            untried = [line for line in lines if str(before.with_line(line)) not in self._tried]
            lines = [*good[:_KEPT], *untried]

    def shorten(self) -> None:
        """Take out each addition that the others have made needless, and weigh the rest."""
        additions = [words for words, _ in self.best.additions_to(self._seat.start)]
        fights = max(1, int(_SHORTENING * self._budget) // max(1, 2 * len(additions)))
        for words in additions:
            shorter = dict(self.best.additions_to(self._seat.start))[words]
            whole, without = self._play([self.best, shorter], fights)
            if whole.score > without.score or shorter == self._seat.start:
                self.changes.append(Change(words, whole.gain_on(without).estimate()))
            else:
                self.best = shorter

    def _candidates(self, lines: list[Line], varied: int) -> Iterable[Draft]:
        """Return the tactics that are one change away from the best so far."""
        best, seat = self.best, self._seat
        others = usable(chain(*map(variations, lines[:varied])), seat.members)
        places = sorted({0, len(best.lines)})
        kinds: list[Iterable[Draft]] = [
            (best.with_line(one, at) for at in places for one in lines if one not in best.lines),
            (best.with_line(one) for one in others if one not in best.lines),
            (
                best.without_line(at).with_line(other, at)
                for at, line in enumerate(best.lines)
                for other in usable(variations(line), seat.members)
                if other not in best.lines
            ),
            best.rearranged(),
            (
                best.with_offer(str(name), takes)
                for name in seat.scenario.built.ruleset.file.offers
                for takes in (True, False)
            ),
            (
                best.with_reaction(line)
                for line in candidate_reactions(seat.scenario, seat.side)
                if line not in best.reactions
            ),
        ]
        return in_turn(kinds)

    def _race(self, candidates: Iterable[Draft], fights: int) -> list[Draft]:
        """Rank them, and take the first as `best` if it beats that in the last heat."""
        fresh = {str(one): one for one in candidates if str(one) not in self._tried}
        field = list(fresh.values())[:_MOST_CANDIDATES]
        while field and fights // _heats(len(field)) // (len(field) + 1) < _FEWEST_FIGHTS:
            field.pop()
        self._tried |= {str(one) for one in field}
        leads, out = {str(one): 0.0 for one in field}, list[Draft]()
        for heats_left in range(_heats(len(field)), 0, -1):
            if not field:
                break
            each = fights // heats_left // (len(field) + 1)
            fights -= each * (len(field) + 1)
            usual, *trials = self._play([self.best, *field], each)
            # Of those that play alike the first is enough, and none that plays like `best`.
            runners: dict[str, tuple[Draft, Trial]] = {}
            for draft, trial in zip(field, trials, strict=True):
                leads[str(draft)] += each * (trial.score - usual.score)
                runners.setdefault(trial.course, (draft, trial))
            runners.pop(usual.course, None)
            ranked = sorted(runners.values(), key=lambda runner: -leads[str(runner[0])])
            if heats_left == 1 and ranked and ranked[0][1].seems_better_than(usual):
                self.best = ranked[0][0]
            drafts, going_on = [draft for draft, _ in ranked], _CUT ** (heats_left - 1)
            field, out = drafts[:going_on], drafts[going_on:] + out
        return field + out

    def _play(self, drafts: list[Draft], fights: int) -> list[Trial]:
        """Play each draft for so many fights, on a seed that no other heat has."""
        first, trials = self._session.variants, list[Trial]()
        variants = [self._seat.variant(f"trial {at}", one) for at, one in enumerate(drafts, first)]
        play(self._session, variants, seed_for(f"tune {first}", self._seed), fights, trials)
        return trials


def _heats(runners: int) -> int:
    """Return how many heats it takes to narrow down so many candidates."""
    return 1 if runners <= _CUT else 2 if runners <= _CUT**2 * 2 else 3
