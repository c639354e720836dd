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
from des.study.stats import Difference, Rate, wilson, z_for
from des.study.workers.batch import chosen_side
from des.study.workers.origin import Origin
from des.study.workers.sample import DRAW, Sample

_MAX_POINTS = 60
_MAX_SWINGS = 5
_MAX_HALVINGS = 6  # of a stretch that was passed over, and in which a chance swung
_LEAST_SWING = 0.1
_OUTWEIGHS_ALL = 1 << 30
# Only dice move a chance, and these events show them. The weightier are kept in a long fight.
_WEIGHTS = {"down": 8, "fled": 8, "up": 8, "interrupt": 4, "backfire": 4, "cast": 4, "condition": 2}
_WEIGHTS |= dict.fromkeys(("attack", "save", "roll", "damage", "heal", "tie", "trigger"), 1)


def check_repeatable(run: RunData) -> None:
    """Raise an error unless playing the fight again from its seed gives the same events.

    Forks are made by playing the fight again, so they would otherwise belong to a different fight.
    """
    scenario = run.scenario
    if missing := scenario.missing_agents:
        cause = f"chances need the Python agent {quote(missing[0])}, and its code is not stored"
        raise input_error(None, cause, "Play the fight again with `run --chances`")
    replayed = play_one(scenario, run.seed, run.fight)
    if _outline(replayed.events) != _outline(run.events):
        cause = "this fight goes another way when it is played again, so it has no chances"
        fix = "It may be from another version, or an agent may roll dice of its own"
        raise input_error(None, cause, fix)


def play_forks(session: Session, run: RunData, forks: int) -> tuple[list[Chance], list[Swing]]:
    """Return the chances at each point of a fight, and its largest swings.

    A point is a tick from which `forks` copies of the fight are played on, and a swing is a large
    change in a side's chance from one point to the next. Every point plays the same dice, so luck
    blurs a swing very little.
    """
    eventful = _weigh_ticks(run.events)
    points = _Points(session, run, [run.events[0]["tick"], *eventful], forks)
    kept_ticks = set(_ticks_to_fork(eventful))
    kept_points = [point for point, tick in enumerate(eventful, start=1) if tick in kept_ticks]
    points.play([0, *kept_points])  # point 0 is the start of the fight
    # A swing across points that were skipped cannot be put down to one tick. So play the point
    # halfway, and in the end keep only the swings between neighbours.
    for _ in range(_MAX_HALVINGS):
        largest = _largest_swings(points.swings())
        midpoints = [(first + last) // 2 for first, last in largest if last > first + 1]
        points.play(midpoints)
    swings = {
        (first, last): swing
        for (first, last), swing in points.swings().items()
        if last == first + 1
    }
    chances = [points.chance(point) for point in sorted(points.winners)]
    return chances, [swings[pair] for pair in sorted(_largest_swings(swings))]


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
            point = points[sample.variant - first_variant]
            self.winners[point].extend(sample.winners)

        seed = seed_for(f"chances {run.fight}", run.seed)
        self._session.play(variants, seed, self._forks, record)

    def chance(self, point: int) -> Chance:
        """Return each side's chance at one point, from the winners of its forks."""
        tick = self._ticks[point]
        winners = self.winners[point]
        is_last = point == len(self._ticks) - 1
        rate = _certain if is_last else wilson  # once the fight is over, no doubt is left
        rates = {
            side: rate(winners.count(index), self._forks) for index, side in enumerate(self._sides)
        }
        seconds = float(tick * self._run.scenario.plan.clock.tick)
        return Chance(tick, seconds, rates, draws=rate(winners.count(DRAW), self._forks))

    def swings(self) -> dict[tuple[int, int], Swing]:
        """Return the large changes in a side's chance between consecutive played points.

        The key of each swing is the point before it and the point after it.
        """
        followed = chosen_side(self._run.scenario, None)  # the players' side, or else the first
        z = z_for(len(self.winners))  # stricter with more points, as each is a chance of a fluke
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


def _largest_swings(swings: dict[tuple[int, int], Swing]) -> list[tuple[int, int]]:
    """Return the pairs of points with the largest swings."""
    by_size = sorted(swings, key=lambda pair: -abs(swings[pair].after - swings[pair].before))
    return by_size[:_MAX_SWINGS]


def _outline(events: Sequence[Event]) -> list[tuple[object, ...]]:
    """Return the kind, tick, actor and hit points of each event, for comparing two fights.

    Other fields are left out, because they can differ with the log's variant or format.
    """
    return [
        (event["event"], event["tick"], event.get("actor"), event.get("hp")) for event in events
    ]


def _weigh_ticks(events: Sequence[Event]) -> dict[int, int]:
    """Return a weight for each tick that may have moved the chances, in order of tick.

    The heavier a tick, the likelier it is to have mattered. The fight's last tick is always there.
    """
    last_tick = events[-1]["tick"]
    weights = Counter({last_tick: _OUTWEIGHS_ALL})
    for event in events:
        if event["event"] in _WEIGHTS:
            weights[event["tick"]] += _WEIGHTS[event["event"]]
    # Hit points and opening delays are rolled with no event, and they move the chances too. Add the
    # first and last quiet ticks, so that the first blow is not credited with those rolls.
    start, first_eventful = events[0]["tick"], min(weights)
    if first_eventful - 1 > start:
        for quiet_tick in (start + 1, first_eventful - 1):
            weights[quiet_tick] = 1
    return dict(sorted(weights.items()))


def _ticks_to_fork(weights: dict[int, int]) -> list[int]:
    """Return about `_MAX_POINTS` of the heaviest ticks, in order.

    Each comes with the weighted tick before it, so that the swing between the two can be measured.
    """
    tick_before = {tick: previous for previous, tick in pairwise(weights)}
    kept: set[int] = set()
    for tick in sorted(weights, key=lambda tick: weights[tick], reverse=True):
        if len(kept) < _MAX_POINTS:
            kept |= {tick, tick_before.get(tick, tick)}
    return sorted(kept)[:-1]  # the last tick needs no forks, because the fight is over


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
    other_sides = [side for side in range(side_count) if side != followed]
    for side in (followed, *other_sides):
        swing = Difference.of_wins()
        swing.add((winner == side for winner in before), (winner == side for winner in after))
        if abs(swing.estimate().mean) >= _LEAST_SWING and swing.is_detectable(z):
            return side
    return None
