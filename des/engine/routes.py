"""Where a mover's next step goes, and whether it has arrived."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from des.engine.clock import NEVER
from des.engine.fighter import Fighter
from des.engine.lane import Lane
from des.engine.orders import AWAY, ENEMIES, TO, Order
from des.engine.targets import has_enemy_within, in_range
from des.engine.terrain import gap, sign

_MOST_SIDESTEPS: Final = 4
_STRAIGHT: Final = 1 << 28


def has_arrived(lane: Lane, order: Order, target: Fighter | None) -> bool:
    me, fight = lane.fighter, lane.fight
    if order.heading == TO or target is None:
        goal = order.spot
        if goal == me.square:
            return True
    elif order.heading == AWAY:
        return 0 < order.within <= me.gap_to(target)
    else:
        goal = target.square
        within = order.within or (me.reach() if target.side != me.side else 1)
        if in_range(me, target, within):
            return True
        # Whoever is after just any enemy stops at the first one that it meets.
        anyone = order.selector is not None and order.selector.among == ENEMIES
        if anyone and order.suits is None and has_enemy_within(me, me.reach()):
            return True
    if fight.terrain.joined(me.square, goal):
        return False
    return fight.terrain.walk(me.square, goal).steps[me.square] == 0


def step_toward(lane: Lane, goal: int, draw: bool) -> int:
    """The free square that shortens the walk most, then the straight line; -1 if there is none.

    Unless `draw` is set, no lot is drawn and any of the best will do.
    """
    me, fight = lane.fighter, lane.fight
    terrain, ground = fight.terrain, fight.ground
    goal_y = goal // terrain.width
    to_x, to_y = goal - goal_y * terrain.width - me.x, goal_y - me.y
    steps: list[int] | None = None
    straight: i64 = 1
    here = gap(to_x, to_y)
    if terrain.walled:
        steps = terrain.walk(me.square, goal).steps
        here = steps[me.square]
        if draw:
            # Two who chase each other round a wall can mirror each other for ever.
            straight = 0 if here == lane.last_walk and here > gap(to_x, to_y) else 1
            lane.last_walk = here
    else:
        ahead = me.square + sign(to_y) * terrain.width + sign(to_x)
        if ground.at(ahead) is None:
            lane.sidesteps = 0
            return ahead
    best, ties = -1, 0
    best_score: i64 = NEVER
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            square = me.square + dy * terrain.width + dx
            x, y = to_x - dx, to_y - dy
            walk = gap(x, y)
            if steps is not None:
                walk = steps[square]
            if walk > here or (walk == here and not _may_sidestep(lane, square)):
                continue
            score = walk * _STRAIGHT + straight * (x * x + y * y)
            if score > best_score or not terrain.can_step(me.square, dx, dy) or ground.at(square):
                continue
            ties = ties + 1 if score == best_score else 1
            if ties == 1 or (draw and fight.lots.roll(ties) == 1):
                best, best_score = square, score
    if draw and best >= 0:
        lane.sidesteps = lane.sidesteps + 1 if best_score >= here * _STRAIGHT else 0
    return best


def step_away(lane: Lane, threat: Fighter, draw: bool) -> int:
    """The free square farthest from the threat, most nearly straight away from it; -1 if none."""
    me, fight = lane.fighter, lane.fight
    terrain = fight.terrain
    from_x, from_y = me.x - threat.x, me.y - threat.y
    here = from_x * from_x + from_y * from_y
    best, ties = -1, 0
    best_score: i64 = -NEVER
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            square = me.square + dy * terrain.width + dx
            x, y = from_x + dx, from_y + dy
            score = gap(x, y) * _STRAIGHT - gap(dx * from_y - dy * from_x, 0)
            if x * x + y * y <= here or score < best_score:
                continue
            if terrain.can_step(me.square, dx, dy) and not fight.ground.at(square):
                ties = ties + 1 if score == best_score else 1
                if ties == 1 or (draw and fight.lots.roll(ties) == 1):
                    best, best_score = square, score
    return best


def _may_sidestep(lane: Lane, square: int) -> bool:
    """A few steps sideways get round a friend; any more would be pacing."""
    return lane.sidesteps < _MOST_SIDESTEPS and square != lane.came_from


def in_the_way(me: Fighter, order: Order) -> Fighter | None:
    """Whoever stands on the square that the mover wants, if that is its next."""
    other = me.lane.fight.ground.at(order.spot) if order.heading == TO else None
    return other if other is not None and me.gap_to(other) == 1 else None
