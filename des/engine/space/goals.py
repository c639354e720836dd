"""A goal is where a mover wants to be, and how far that is if nobody is in the way.

A *place* is where a body stands (see `plan/floor.py`). A body's `extra` is its width in squares,
less one.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.plan.floor import Distances
from des.engine.plan.orders import Among, CompiledOrder
from des.engine.plan.terrain import gap, offset
from des.engine.space.distance import around_place, gap_from
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight

NO_SPOT: Final = -1  # in place of a square, for a goal that is a combatant
_NOT_WORKED_OUT: Final = -1
_LAGS: Final = [4096, 512, 64, 8]  # how many steps out of date a far target's position may be
_STEPS_A_LAG: Final = 4  # a walk must be over this many times as long as its lag


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Goal:
    """A mover's goal is to have a target in range and in sight, or else to stand on a square."""

    def __init__(
        self, fight: Fight, me: Combatant, target: Combatant | None, spot: i64, within: i64
    ) -> None:
        """Aim to be `within` squares of `target` or, with no target, of the square `spot`."""
        self.fight: Final = fight
        self.me: Final = me
        self.floor: Final = me.sheet.floor
        self.target = target
        self.within = within
        self.any_enemy = False  # having any enemy in reach will do as well
        self.square: i64 = spot if target is None else target.square  # the goal's top left square
        self.extra: i64 = i64(0) if target is None else target.extra  # its width, less one
        self.y: i64 = self.square // fight.terrain.width
        self.x: i64 = self.square - self.y * fight.terrain.width
        self._cached_enemy_gap: i64 = _NOT_WORKED_OUT
        self.distances: Distances | None = None  # None on open ground, where the gap is the walk
        if fight.terrain.has_obstacles and target is not None:
            self.distances = walk_to(fight, me, target)
        elif fight.terrain.has_obstacles:
            self.distances = self.floor.walk(me.place, spot, 0)

    def walk_from(self, place: i64) -> i64:
        """Return the steps from a place to the goal, round walls but not round other combatants.

        The place must be no farther off than the mover is, as the search has gone only that far.
        """
        if self.distances is not None:
            return self.distances.steps[place]
        return self.gap_from(place)

    def gap_from(self, place: i64) -> i64:
        """Return the squares from a place to the goal, ignoring walls."""
        east, south = self.way_from(place)
        return gap(east, south)

    def way_from(self, place: i64) -> tuple[i64, i64]:
        """Return how many squares east and south the goal is from a place, edge to edge."""
        square = self.floor.square_of(place)
        extra = self.floor.extra_at(place)
        y = square // self.fight.terrain.width
        x = square - y * self.fight.terrain.width
        return offset(x, extra, self.x, self.extra), offset(y, extra, self.y, self.extra)

    def is_beyond_reach(self) -> bool:
        """Return whether walls or water keep the mover from getting within range of the goal."""
        return self.distances is not None and self.distances.short > self.within

    def is_met_at(self, place: i64) -> bool:
        """Return whether a place has the goal in range or, with `any_enemy`, an enemy in reach."""
        fight = self.fight
        me = self.me
        target = self.target
        away = self.gap_from(place)
        if away <= self.within:
            if target is None or gap_from(fight, me, place, target, target.place) <= self.within:
                return True
        # A place that is farther from the goal than any enemy, plus its reach, needs no search.
        if not self.any_enemy or away > self._farthest_enemy_gap() + self.enemy_reach():
            return False
        return self._has_enemy_in_reach_at(place)

    def enemy_reach(self) -> i64:
        """Return how near another enemy has to be to stand in for the target."""
        return min(self.me.reach(), self.within)

    def _has_enemy_in_reach_at(self, place: i64) -> bool:
        """Return whether the mover would have any enemy in reach and in sight from a place."""
        me = self.me
        reach = self.enemy_reach()
        for other in around_place(self.fight, me, place, reach):
            if other.side != me.side:
                if gap_from(self.fight, me, place, other, other.place) <= reach:
                    return True
        return False

    def _farthest_enemy_gap(self) -> i64:
        """Return how far from the goal the farthest edge of any enemy is, with caching."""
        if self._cached_enemy_gap == _NOT_WORKED_OUT:
            for other in self.fight.combatants:
                if other.side != self.me.side and other.is_up():
                    away = gap(other.x - self.x, other.y - self.y) + other.extra
                    self._cached_enemy_gap = max(self._cached_enemy_gap, away)
        return self._cached_enemy_gap


def goal_of(fight: Fight, me: Combatant, order: CompiledOrder, target: Combatant | None) -> Goal:
    """Return the goal of an order to move to a square, or toward a target."""
    if target is None:
        return Goal(fight, me, target=None, spot=order.spot, within=0)
    goal = Goal(fight, me, target, NO_SPOT, stopping_range(me, order, target))
    goal.any_enemy = is_after_anyone(order)
    return goal


def stopping_range(me: Combatant, order: CompiledOrder, target: Combatant) -> i64:
    """Return the range at which a move stops: the order's own, else reach for an enemy, else 1."""
    if order.within:
        return order.within
    return me.reach() if target.side != me.side else i64(1)


def is_after_anyone(order: CompiledOrder) -> bool:
    """Return whether an order is for just any enemy, so that its move stops at the first met."""
    selector = order.selector
    return selector is not None and selector.among is Among.ENEMIES and order.suits is None


def walk_to(fight: Fight, me: Combatant, target: Combatant) -> Distances:
    """Return the walking distances to a target, on a map with walls or water.

    A large map is not searched anew at each of a far-off target's steps. The walk leads to where
    it was a while ago: the longer the walk, the longer the while.
    """
    floor = me.sheet.floor
    if fight.terrain.is_large and fight.now - target.moved_at <= _two_rounds(fight):
        trail = fight.ground.trail_of(target)  # the squares that it has left, in order
        for lag in _LAGS:  # the stalest square that will do is the likeliest to be cached
            old_step = len(trail) // lag * lag  # rounded down, so it changes once in `lag` steps
            if old_step < len(trail):  # or else that step is the target's present square
                old_square = trail[old_step]
                walk = floor.walk(me.place, old_square, 0)
                gets_there = walk.short == 0
                if gets_there and walk.steps[me.place] > _STEPS_A_LAG * lag:
                    return walk
    return floor.walk(me.place, target.square, target.extra)


def _two_rounds(fight: Fight) -> int:
    """Return the length of two rounds, in ticks of the clock."""
    return fight.clock.span(2 * fight.rounds.length)
