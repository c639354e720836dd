"""This module finds Bradley-Terry ratings on the Elo scale, and the cycles that they hide."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from des.study.stats import Z, wilson, z_for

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

    Every two agents are given one more fight, a draw, which keeps an unbeaten one finite. Zero is
    the mean weighted by how well each is known, so that a hopeless agent blurs no other's rating.
    """
    import numpy as np

    count = len(agents)
    place = {agent: index for index, agent in enumerate(agents)}
    won = (1 - np.eye(count)) / 2  # each row's points against each column, from the extra draw
    for pair in (*pairs, *(pair.turned() for pair in pairs)):
        won[place[pair.a], place[pair.b]] += pair.wins + pair.draws / 2
    played = won + won.T
    strength = np.zeros(count)  # in log odds
    for _ in range(_MAX_STEPS):  # of Newton's method, toward the likeliest strengths
        # The chance that each row beats each column, at these strengths.
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weight = played * chance * chance.T  # the variance of each pair's points
        precision = weight.sum(axis=1)  # how well each agent is known
        # Only differences matter, so the information is inverted with the weighted mean held still.
        information = np.diag(precision) - weight + np.outer(precision, precision) / precision.sum()
        covariance = np.linalg.inv(information) - 1 / precision.sum()
        points_above_expected = (won - played * chance).sum(axis=1)
        step = covariance @ points_above_expected
        longest = np.abs(step).max()
        strength += step / max(1, longest)  # a long step could overshoot
        if longest < _NEGLIGIBLE_STEP:
            break
    strength -= precision @ strength / precision.sum()  # make the weighted mean zero
    ratings = {}
    for agent, index in place.items():
        elo = _ELO * float(strength[index])
        margin = _ELO * Z * math.sqrt(abs(covariance[index, index]))
        # Adding 0.0 turns -0.0 into 0.0.
        ratings[agent] = Rating(*(round(elo + offset, 2) + 0.0 for offset in (0, -margin, margin)))
    return dict(sorted(ratings.items(), key=lambda entry: -entry[1].rating))


def cycles(agents: Sequence[str], pairs: Sequence[Pair]) -> list[list[str]]:
    """Return rings of agents in which each detectably beats the next, the shortest rings first."""
    z = z_for(len(pairs))
    beats: dict[str, list[str]] = {agent: [] for agent in agents}
    for pair in (*pairs, *(pair.turned() for pair in pairs)):
        if wilson(pair.wins, pair.wins + pair.losses, z).low > 0.5:
            beats[pair.a].append(pair.b)
    rings: dict[tuple[str, ...], None] = {}
    for start in agents:
        # Search breadth first for chains of wins that lead back to `start`.
        paths = {start: [start]}
        queue = deque([start])
        while queue:
            path = paths[queue.popleft()]
            for beaten in beats[path[-1]]:
                if beaten == start:
                    # Rotate the ring to its earliest agent, so that it is listed only once.
                    first = path.index(min(path, key=agents.index))
                    rings[(*path[first:], *path[:first])] = None
                elif beaten not in paths:
                    paths[beaten] = [*path, beaten]
                    queue.append(beaten)
    return sorted(map(list, rings), key=len)
