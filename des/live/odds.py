"""The odds from where a table stands, worked out a little at a time so that play never waits."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from des.engine.arrivals import start_fight
from des.engine.fork import branch
from des.engine.plan.lineup import Plan
from des.engine.referee import take_step
from des.engine.state.combatant import Status
from des.engine.state.dice_source import DiceSource
from des.engine.state.fight import Fight
from des.study.stats import wilson

_SEED = 1 << 63  # no real fight has it, so the odds give away no roll that is to come
_DRAW = -1  # the `winner` of a fight that nobody won


class LiveOdds:
    """A running count of fights that agents play out."""

    def __init__(self, begin: Callable[[int], Fight], sides: list[str], heroes: list[str]) -> None:
        """Start with no fights. `begin` takes a fight's number, and returns that fight to play."""
        self.fights = 0
        self._sides = sides
        self._heroes = heroes
        self._wins = Counter[int]()  # by the index of the side, or `_DRAW`
        self._falls = Counter[str]()
        self._deaths = Counter[str]()
        self._steps = self._play(begin)

    @classmethod
    def from_the_start(cls, plan: Plan, heroes: list[str]) -> LiveOdds:
        """Return odds that play each fight from its start."""
        return cls(lambda number: start_fight(plan, _SEED, number), plan.sides, heroes)

    @classmethod
    def from_here(cls, fight: Fight, heroes: list[str]) -> LiveOdds:
        """Return odds that play each fight on from this state, with fresh dice."""

        def begin(number: int) -> Fight:
            # In the copy, each combatant is played by a fresh instance of its own agent.
            policies = [
                combatant.sheet.policy.enlist(_SEED, number, combatant.index)
                for combatant in fight.combatants
            ]
            return branch(fight, DiceSource(_SEED, number), policies)

        return cls(begin, fight.plan.sides, heroes)

    def work(self, fights: int, seconds: float = float("inf")) -> None:
        """Play until the count reaches `fights` or `seconds` have passed, even in mid-fight."""
        deadline = time.perf_counter() + seconds
        for _ in self._steps:  # each pass plays one step of a fight
            if self.fights >= fights or time.perf_counter() > deadline:
                return

    def to_dict(self) -> dict[str, Any]:
        """Return the rates so far, with their intervals, as JSON values."""

        def rate(count: int) -> dict[str, Any]:
            return asdict(wilson(count, self.fights))

        return {
            "fights": self.fights,
            "sides": {side: rate(self._wins[index]) for index, side in enumerate(self._sides)},
            "draws": rate(self._wins[_DRAW]),
            "heroes": {
                name: {"falls": rate(self._falls[name]), "dies": rate(self._deaths[name])}
                for name in self._heroes
            },
        }

    def _play(self, begin: Callable[[int], Fight]) -> Iterator[None]:
        """Play fights without end, yielding after each step so that the caller can pause."""
        while True:
            fight = begin(self.fights)
            while not fight.score.reason:  # a fight has a reason once it has ended
                take_step(fight)
                yield
            self._count(fight)
            fight.close()
            yield

    def _count(self, fight: Fight) -> None:
        """Add a finished fight's winner, falls and deaths to the counts."""
        self.fights += 1
        self._wins[fight.score.winner] += 1
        for combatant in fight.combatants:
            if combatant.tally.falls > 0:
                self._falls[combatant.name] += 1
            if combatant.health.status is Status.DEAD:
                self._deaths[combatant.name] += 1
