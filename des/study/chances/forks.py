"""Forking a fight at each eventful tick, and playing the forks on with fresh dice."""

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
from des.study.workers.sample import YES_OR_NO

_MOST_POINTS = 60
_MOST_TURNS = 5
_MOST_HALVINGS = 6  # of a stretch that was passed over, and in which a chance swung
_LEAST_SWING = 0.1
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

    Every point plays the same dice, so the swing from one to the next is sharp.
    """
    eventful = _eventful(run.events)
    points = _Points(session, run, [run.events[0]["tick"], *eventful], forks)
    kept = set(_thinned(eventful))
    points.play([0, *(at for at, tick in enumerate(eventful, start=1) if tick in kept)])
    # Between points that are not neighbours, no one tick can be given the credit.
    for _ in range(_MOST_HALVINGS):
        largest = _largest(points.swings())
        points.play([(first + last) // 2 for first, last in largest if last > first + 1])
    swings = {(a, b): one for (a, b), one in points.swings().items() if b == a + 1}
    chances = [points.chance(at) for at in sorted(points.winners)]
    return chances, [swings[pair] for pair in sorted(_largest(swings))]


class _Points:
    """Who won each fork, by its place in `ticks`. The first is before any die; the last is sure."""

    def __init__(self, session: Session, run: RunData, ticks: list[int], forks: int) -> None:
        self._session, self._run, self._ticks, self._forks = session, run, ticks, forks
        self._sides = [*map(str, run.scenario.sides)]
        winner = -1 if run.winner is None else self._sides.index(run.winner)
        self.winners = {len(ticks) - 1: [winner] * forks}

    def play(self, places: list[int]) -> None:
        """Play the forks of these points, and record who won each."""
        if not places:
            return
        run, first = self._run, self._session.variants
        origins = [Origin(run.seed, run.fight, self._ticks[at]) if at else None for at in places]
        self.winners |= {at: [] for at in places}
        self._session.play(
            [Variant("", run.scenario, {}, origin=origin) for origin in origins],
            seed_for(f"chances {run.fight}", run.seed),
            self._forks,
            lambda sample: self.winners[places[sample.variant - first]].extend(sample.winners),
        )

    def chance(self, at: int) -> Chance:
        """Return each side's chance at one point, from the winners of its forks."""
        tick, won = self._ticks[at], self.winners[at]
        rate = _certain if at == len(self._ticks) - 1 else wilson
        rates = {side: rate(won.count(n), self._forks) for n, side in enumerate(self._sides)}
        seconds = float(tick * self._run.scenario.plan.clock.tick)
        return Chance(tick, seconds, rates, rate(won.count(-1), self._forks))

    def swings(self) -> dict[tuple[int, int], Swing]:
        """Return the swings in a side's chance from each point that has been played to the next."""
        followed, z, found = chosen_side(self._run.scenario, None), z_for(len(self.winners)), {}
        for first, last in pairwise(sorted(self.winners)):
            at = _swung(self.winners[first], self.winners[last], followed, len(self._sides), z)
            if at is not None:
                side, before, after = self._sides[at], self.chance(first), self.chance(last)
                rates = before.sides[side].rate, after.sides[side].rate
                found[first, last] = Swing(after.tick, after.seconds, side, *rates)
        return found


def _largest(swings: dict[tuple[int, int], Swing]) -> list[tuple[int, int]]:
    """Return the pairs of points with the largest swings."""
    return sorted(swings, key=lambda at: -abs(swings[at].after - swings[at].before))[:_MOST_TURNS]


def _outline(events: Sequence[Event]) -> list[tuple[object, ...]]:
    """Return the parts of each event that are the same in a log of any batch or format."""
    return [(one["event"], one["tick"], one.get("actor"), one.get("hp")) for one in events]


def _eventful(events: Sequence[Event]) -> dict[int, int]:
    """Return the weight of each tick that may have moved the chances, in order, up to the last."""
    weights = Counter({events[-1]["tick"]: 1 << 30})
    for event in events:
        if event["event"] in _WEIGHTS:
            weights[event["tick"]] += _WEIGHTS[event["event"]]
    # Hit points and delays are rolled unseen, and the first blow must not be credited with them.
    start, first = events[0]["tick"], min(weights)
    if first - 1 > start:
        weights.update({start + 1, first - 1})
    return dict(sorted(weights.items()))


def _thinned(eventful: dict[int, int]) -> list[int]:
    """Return the most eventful ticks, each with the one before it. The last tick needs no forks."""
    earlier = {tick: last for last, tick in pairwise(eventful)}
    kept: set[int] = set()
    for tick in sorted(eventful, key=lambda tick: -eventful[tick]):
        if len(kept) < _MOST_POINTS:
            kept |= {tick, earlier.get(tick, tick)}
    return sorted(kept)[:-1]


def _certain(count: int, forks: int) -> Rate:
    """Return a rate that is known exactly, and so has an interval of no width."""
    share = count / forks
    return Rate(count, share, share, share)


def _swung(before: list[int], after: list[int], followed: int, sides: int, z: float) -> int | None:
    """Return the followed side if its chance moved far, and by more than luck; or else any that
    did.
    """
    for side in sorted(range(sides), key=lambda side: side != followed):
        swing = Difference(*[Sums(1, YES_OR_NO)] * 2)
        swing.add(map(side.__eq__, before), map(side.__eq__, after))
        if abs(swing.estimate().mean) >= _LEAST_SWING and swing.is_detectable(z):
            return side
    return None
