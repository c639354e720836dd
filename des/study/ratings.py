"""This module finds Bradley-Terry ratings on the Elo scale, and the cycles that they hide."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from des.study.stats import Z, wilson, z_for

if TYPE_CHECKING:
    from numpy.typing import NDArray

_ELO = 400 / math.log(10)  # a lead of 400 points is odds of ten to one
_MAX_STEPS = 200
_NEGLIGIBLE_STEP = 1e-9


@dataclass(frozen=True)
class Pair:
    """The fights between two agents, as `a` saw them."""

    a: str
    b: str
    wins: int
    draws: int
    losses: int

    @property
    def fights(self) -> int:
        """Return how many fights the two agents played."""
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """Return the first agent's share of the points, where a draw is half a win."""
        return (self.wins + self.draws / 2) / self.fights

    def turned(self) -> Pair:
        """Return the same fights as the other agent saw them."""
        return Pair(self.b, self.a, self.losses, self.draws, self.wins)


@dataclass(frozen=True)
class Rating:
    """Elo points above the middle of the field, with a 95% interval."""

    rating: float
    low: float
    high: float


def rate(agents: Sequence[str], pairs: Sequence[Pair]) -> dict[str, Rating]:
    """Return each agent's rating, the best first.

    Every two agents are given one extra fight, a draw, to keep an unbeaten agent's rating finite.
    """
    import numpy as np

    index_of = {agent: index for index, agent in enumerate(agents)}
    # `points[a, b]` is what agent a scored against agent b. It starts with the extra draw.
    points = np.full((len(agents), len(agents)), 0.5)
    np.fill_diagonal(points, 0)
    for pair in _both_ways(pairs):
        points[index_of[pair.a], index_of[pair.b]] += pair.wins + pair.draws / 2
    strength, covariance = _fit_strengths(points)
    ratings = {}
    for agent, index in index_of.items():
        elo = _ELO * float(strength[index])
        margin = _ELO * Z * math.sqrt(abs(covariance[index, index]))
        ratings[agent] = Rating(_rounded(elo), _rounded(elo - margin), _rounded(elo + margin))
    return dict(sorted(ratings.items(), key=lambda entry: -entry[1].rating))


def _fit_strengths(points: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Fit the Bradley-Terry model by Newton's method, and return the strengths and covariance.

    `points[a, b]` is what agent a scored against agent b. The difference of two strengths is the
    log odds that one beats the other. Zero is the mean strength, weighted by how well each is
    known, so that a hopeless agent does not widen the others' intervals.
    """
    import numpy as np

    played = points + points.T
    strength = np.zeros(len(points))
    for _ in range(_MAX_STEPS):
        # The chance that each row beats each column, at these strengths.
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weight = played * chance * chance.T  # the variance of each pair's points
        precision = weight.sum(axis=1)  # how well each agent is known
        # Only differences matter, so the information is inverted with the weighted mean held still.
        information = np.diag(precision) - weight + np.outer(precision, precision) / precision.sum()
        covariance = np.linalg.inv(information) - 1 / precision.sum()
        points_above_expected = (points - played * chance).sum(axis=1)
        step = covariance @ points_above_expected
        longest = np.abs(step).max()
        strength += step / max(1, longest)  # a long step could overshoot
        if longest < _NEGLIGIBLE_STEP:
            break
    weighted_mean = precision @ strength / precision.sum()
    return strength - weighted_mean, covariance


def _rounded(elo: float) -> float:
    """Round a rating to two decimal places."""
    return round(elo, 2) + 0.0  # adding 0.0 turns -0.0 into 0.0


def _both_ways(pairs: Sequence[Pair]) -> list[Pair]:
    """Return each pair as its first agent saw it, and then as its second agent did."""
    return [*pairs, *(pair.turned() for pair in pairs)]


def cycles(agents: Sequence[str], pairs: Sequence[Pair]) -> list[list[str]]:
    """Return rings of agents in which each beats the next, as in rock, paper, scissors.

    Only leads that are more than luck count. The shortest rings come first.
    """
    z = z_for(len(pairs))
    beats: dict[str, list[str]] = {agent: [] for agent in agents}
    for pair in _both_ways(pairs):
        if wilson(pair.wins, pair.wins + pair.losses, z).low > 0.5:
            beats[pair.a].append(pair.b)
    rings: list[list[str]] = []
    for start in agents:
        for path in _paths_back_to(start, beats):
            # Rotate the ring to begin with its earliest agent, so that it is listed only once.
            first = path.index(min(path, key=agents.index))
            ring = path[first:] + path[:first]
            if ring not in rings:
                rings.append(ring)
    return sorted(rings, key=len)


def _paths_back_to(start: str, beats: dict[str, list[str]]) -> Iterator[list[str]]:
    """Yield the shortest chain of wins from `start` to each agent that in turn beats `start`.

    `beats` lists the agents that each agent beats. The search is breadth first.
    """
    paths = {start: [start]}
    queue = deque([start])
    while queue:
        agent = queue.popleft()
        for beaten in beats[agent]:
            if beaten == start:
                yield paths[agent]
            elif beaten not in paths:
                paths[beaten] = [*paths[agent], beaten]
                queue.append(beaten)
