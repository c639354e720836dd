"""This module forks a fight at each eventful tick, and plays the forks on with fresh dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from des.documents.problems import input_error, quote
from des.engine.state.fight import Event
from des.study.chances.results import Chance, Swing
from des.study.run import RunData, play_one
from des.study.seeds import seed_for
from des.study.session import Session, Variant
from des.study.stats import Difference, Rate, Sums, wilson, z_for
from des.study.workers.batch import chosen_side
from des.study.workers.origin import Origin
from des.study.workers.sample import DRAW, YES_OR_NO, Sample

_MAX_POINTS = 60
_MAX_SWINGS = 5
_MAX_HALVINGS = 6  # of a stretch that was passed over, and in which a chance swung
_LEAST_SWING = 0.1
_OUTWEIGHS_ALL = 1 << 30
# Only dice move a chance, and these events show them. The weightier are kept in a long fight.
_WEIGHTS = {"down": 8, "fled": 8, "up": 8, "interrupt": 4, "backfire": 4, "cast": 4, "condition": 2}
_WEIGHTS |= dict.fromkeys(("attack", "save", "roll", "damage", "heal", "tie", "trigger"), 1)


def check_repeatable(run: RunData) -> None:
    """Refuse a fight that does not play the same again, as its forks would be of another."""
    scenario = run.scenario
    if missing := scenario.missing_agents:
        cause = f"chances need the Python agent {quote(missing[0])}, and its code is not stored"
        raise input_error(None, cause, "Play the fight again with `run --chances`")
    if _outline(play_one(scenario, run.seed, run.fight).events) != _outline(run.events):
        cause = "this fight goes another way when it is played again, so it has no chances"
        fix = "It may be from another version, or an agent may roll dice of its own"
        raise input_error(None, cause, fix)


def play_forks(session: Session, run: RunData, forks: int) -> tuple[list[Chance], list[Swing]]:
    """Return the chances at each point of a fight, and its largest swings.

    A point is a tick from which `forks` copies of the fight are played on, and a swing is a large
    change in a side's chance from one point to the next. Every point plays the same dice, so luck
    blurs a swing very little.
    """
    eventful = _eventful(run.events)
    points = _Points(session, run, [run.events[0]["tick"], *eventful], forks)
    kept_ticks = set(_thinned(eventful))
    kept_points = [point for point, tick in enumerate(eventful, start=1) if tick in kept_ticks]
    points.play([0, *kept_points])
    # A swing across points that were skipped cannot be put down to one tick. So play the point
    # halfway, and in the end keep only the swings between neighbours.
    for _ in range(_MAX_HALVINGS):
        largest = _largest(points.swings())
        points.play([(first + last) // 2 for first, last in largest if last > first + 1])
    swings = {
        (first, last): swing
        for (first, last), swing in points.swings().items()
        if last == first + 1
    }
    chances = [points.chance(point) for point in sorted(points.winners)]
    return chances, [swings[pair] for pair in sorted(_largest(swings))]


class _Points:
    """This class plays forks from points of one fight, and records who won each fork.

    A point is an index into `ticks`. The first is before any die is rolled; the last is the end.
    """

    def __init__(self, session: Session, run: RunData, ticks: list[int], forks: int) -> None:
        """Start with only the last point known, where every fork ends as the fight did."""
        self._session = session
        self._run = run
        self._ticks = ticks
        self._forks = forks  # how many are played from each point
        self._sides = [str(side) for side in run.scenario.sides]
        winner = DRAW if run.winner is None else self._sides.index(run.winner)
        self.winners = {len(ticks) - 1: [winner] * forks}  # by point, then by fork

    def play(self, points: list[int]) -> None:
        """Play the forks of these points, and record who won each."""
        if not points:
            return
        run = self._run
        first_variant = self._session.variants
        variants = []
        for point in points:
            # Forks of the first point are simply new fights.
            origin = Origin(run.seed, run.fight, self._ticks[point]) if point else None
            variants.append(Variant("", run.scenario, {}, origin=origin))
            self.winners[point] = []

        def record(sample: Sample) -> None:
            self.winners[points[sample.variant - first_variant]].extend(sample.winners)

        seed = seed_for(f"chances {run.fight}", run.seed)
        self._session.play(variants, seed, self._forks, record)

    def chance(self, point: int) -> Chance:
        """Return each side's chance at one point, from the winners of its forks."""
        tick = self._ticks[point]
        winners = self.winners[point]
        is_last = point == len(self._ticks) - 1
        rate = _certain if is_last else wilson
        rates = {
            side: rate(winners.count(index), self._forks) for index, side in enumerate(self._sides)
        }
        seconds = float(tick * self._run.scenario.plan.clock.tick)
        return Chance(tick, seconds, rates, draws=rate(winners.count(DRAW), self._forks))

    def swings(self) -> dict[tuple[int, int], Swing]:
        """Return the swings from each point that has been played to the next, by the two points."""
        followed = chosen_side(self._run.scenario, None)
        z = z_for(len(self.winners))
        swings = {}
        for first, last in pairwise(sorted(self.winners)):
            side_index = _side_that_swung(
                self.winners[first], self.winners[last], followed, len(self._sides), z
            )
            if side_index is not None:
                side = self._sides[side_index]
                before, after = self.chance(first), self.chance(last)
                rates = before.sides[side].rate, after.sides[side].rate
                swings[first, last] = Swing(after.tick, after.seconds, side, *rates)
        return swings


def _largest(swings: dict[tuple[int, int], Swing]) -> list[tuple[int, int]]:
    """Return the pairs of points with the largest swings."""
    by_size = sorted(swings, key=lambda pair: -abs(swings[pair].after - swings[pair].before))
    return by_size[:_MAX_SWINGS]


def _outline(events: Sequence[Event]) -> list[tuple[object, ...]]:
    """Return the parts of each event that are the same in a log of any batch or format."""
    return [
        (event["event"], event["tick"], event.get("actor"), event.get("hp")) for event in events
    ]


def _eventful(events: Sequence[Event]) -> dict[int, int]:
    """Return the weight of each tick that may have moved the chances, in order, up to the last."""
    weights = Counter({events[-1]["tick"]: _OUTWEIGHS_ALL})  # so the last tick is always kept
    for event in events:
        if event["event"] in _WEIGHTS:
            weights[event["tick"]] += _WEIGHTS[event["event"]]
    # Hit points and delays are rolled unseen, and the first blow must not be credited with them.
    start, first_eventful = events[0]["tick"], min(weights)
    if first_eventful - 1 > start:
        quiet_ticks = {start + 1, first_eventful - 1}
        weights.update(dict.fromkeys(quiet_ticks, 1))
    return dict(sorted(weights.items()))


def _thinned(eventful: dict[int, int]) -> list[int]:
    """Return the most eventful ticks, each with the one before it. The last tick needs no forks."""
    tick_before = {tick: previous for previous, tick in pairwise(eventful)}
    kept: set[int] = set()
    for tick in sorted(eventful, key=lambda tick: -eventful[tick]):
        if len(kept) < _MAX_POINTS:
            kept |= {tick, tick_before.get(tick, tick)}
    return sorted(kept)[:-1]


def _certain(count: int, forks: int) -> Rate:
    """Return a rate that is known exactly, and so has an interval of no width."""
    share = count / forks
    return Rate(count, share, share, share)


def _side_that_swung(
    before: list[int], after: list[int], followed: int, side_count: int, z: float
) -> int | None:
    """Return a side whose chance moved far and by more than luck, trying `followed` first.

    `before` and `after` are the winners of the forks at two points. Luck is ruled out at `z`
    standard errors. None means that no side's chance moved so.
    """
    for side in sorted(range(side_count), key=lambda side: side != followed):
        swing = Difference(Sums(1, YES_OR_NO), Sums(1, YES_OR_NO))
        swing.add((winner == side for winner in before), (winner == side for winner in after))
        if abs(swing.estimate().mean) >= _LEAST_SWING and swing.is_detectable(z):
            return side
    return None
