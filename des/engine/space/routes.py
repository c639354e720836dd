"""This module finds a mover's next step, whether it has arrived, and the steps that it needs.

A *place* is where a body stands (see `plan/floor.py`), or NO_PLACE for none. A body's `extra` is
its width in squares, less one. A *free step* is the single step that may come before an action.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from des.engine.plan.clock import NEVER
from des.engine.plan.orders import CompiledOrder, Heading
from des.engine.plan.terrain import FAR, gap, offset, sign
from des.engine.space import detours
from des.engine.space.distance import (
    can_stand,
    east_of,
    enemies_near,
    gap_between,
    gap_from,
    gap_to_square,
    has_enemy_within,
    in_range,
    sees,
    south_of,
)
from des.engine.space.goals import NO_SPOT, Goal, goal_of, is_after_anyone, stopping_range, walk_to
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_PLACE, Move

LOOK_AHEAD: Final = 24  # steps; whoever stands farther off may well have gone by then
_MAX_SIDESTEPS: Final = 4
_STEP_WEIGHT: Final = 1 << 28  # so large that straightness only breaks ties in a score
_SQUEEZE_PENALTY: Final = 4  # in squares of distance, so that a retreat squeezes as a last resort
_LOWEST_SCORE: Final = -NEVER
_FRESH_MOVE: Final = Move()  # stands in for the history of a move, which a free step lacks


def steps_by_map(fight: Fight, me: Combatant, target: Combatant, reach: i64) -> i64:
    """Return the steps to have a target in reach if nobody were in the way; FAR if cut off.

    This is quick. Out of sight it is a guess, as the corner may come sooner or later.
    """
    steps = gap_between(me, target) - reach
    if not fight.terrain.has_obstacles or (steps <= 0 and sees(fight, me, target)):
        return max(steps, 0)
    walk = walk_to(fight, me, target)
    if walk.short > reach:  # the nearest that it can get is still too far off
        return FAR
    # The walk ends `walk.short` squares from the target. It is not in reach yet, so at least 1.
    return max(walk.steps[me.place] + walk.short - reach, 1)


def steps_to_reach(fight: Fight, me: Combatant, target: Combatant, reach: i64) -> i64:
    """Return the steps to have a target in reach and in sight, round whoever stands in the way.

    FAR if there is no way: it is across water, or others have taken all the room.
    """
    steps = steps_by_map(fight, me, target, reach)
    if steps == 0 or steps > LOOK_AHEAD:  # from far off, it is too soon to say who will block it
        return steps
    if not fight.terrain.has_obstacles and not has_enemy_within(fight, target, reach=1):
        return steps  # on open ground, only a melee round the target is taken to block the way
    goal = Goal(fight, me, target, NO_SPOT, reach)
    # The count by the map is only a guess if a longer reach might end round a corner.
    is_count_sure = reach == 1 or sees(fight, me, target)
    if is_count_sure and detours.is_clear(goal, FAR):
        return steps
    return detours.steps_round(goal)


def walk_between(fight: Fight, me: Combatant, other: Combatant, reach: i64) -> i64:
    """Return the length of the walk from `me` to `other`, on a map with walls or water.

    If no walk gets within `reach`, return FAR plus the gap, so that such targets still rank by
    distance.
    """
    floor = me.sheet.floor
    if floor.extra == 0 and other.sheet.floor is floor and floor.joins(me.place, other.place):
        # It is the same both ways, and one search from here serves for all the others.
        return walk_to(fight, other, me).steps[other.place]
    walk = walk_to(fight, me, other)
    return FAR + gap_between(me, other) if walk.short > reach else walk.steps[me.place] + walk.short


def has_arrived(
    fight: Fight, me: Combatant, order: CompiledOrder, target: Combatant | None
) -> bool:
    """Return whether a mover is where its order wants it, or is as near as the map allows."""
    if order.heading is Heading.TO or target is None:
        target = None  # the goal is the order's square
        if gap_to_square(fight, me, order.spot) == 0:
            return True
    elif order.heading is Heading.AWAY:
        has_safe_range = order.within > 0  # with none, it keeps running
        return has_safe_range and gap_between(me, target) >= order.within
    elif in_range(fight, me, target, stopping_range(me, order, target)):
        return True
    elif is_after_anyone(order):  # then any enemy in reach will do
        farthest = order.within or FAR  # an order with no range of its own has 0
        if has_enemy_within(fight, me, min(me.reach(), farthest)):
            return True
    return _can_get_no_nearer(fight, me, order, target)


def _can_get_no_nearer(
    fight: Fight, me: Combatant, order: CompiledOrder, target: Combatant | None
) -> bool:
    """Return whether a mover that is short of its goal is as near as walls and water allow."""
    if not fight.terrain.has_obstacles:
        return False
    floor = me.sheet.floor
    if floor.extra == 0 and floor.joins(me.place, order.spot if target is None else target.square):
        return False  # a walk leads all the way there
    goal = goal_of(fight, me, order, target)
    is_at_end_of_walk = goal.walk_from(me.place) == 0
    return is_at_end_of_walk and detours.steps_round(goal) == FAR


def is_straight_run_clear(fight: Fight, me: Combatant, target: Combatant) -> bool:
    """Return whether nothing and nobody is on the straight line that brings a target in reach."""
    square = me.square
    for _ in range(gap_between(me, target) - me.reach()):
        square = step_along_line(fight, me, me.square, square, target)
        if square == NO_PLACE:
            return False
    return True


def step_along_line(fight: Fight, me: Combatant, start: i64, here: i64, target: Combatant) -> i64:
    """Return the square after `here` on the straight line from the square `start` to a target.

    Return NO_PLACE if a wall or a body bars it, or the target has moved and taken the line away.
    """
    width = fight.terrain.width
    start_x, start_y = start % width, start // width
    east = offset(start_x, me.extra, target.x, target.extra)
    south = offset(start_y, me.extra, target.y, target.extra)
    length = gap(east, south)
    step = gap(here % width - start_x, here // width - start_y) + 1
    if step >= length:
        return NO_PLACE
    # Each step is to the square nearest the line. Adding half of `length` rounds the division.
    x = start_x + (2 * east * step + length) // (2 * length)
    y = start_y + (2 * south * step + length) // (2 * length)
    ahead = y * width + x
    if gap(x - here % width, y - here // width) > 1 or not can_stand(fight, me, ahead):
        return NO_PLACE
    cuts_a_corner = fight.terrain.has_obstacles and ahead not in me.sheet.floor.exits(here)
    return i64(NO_PLACE) if cuts_a_corner else ahead


def step_straight(fight: Fight, me: Combatant, target: Combatant) -> i64:
    """Return the next square straight toward a target, as a short cut on open ground.

    Return NO_PLACE if the map has walls, the mover is large, or the square is taken.
    """
    terrain = fight.terrain
    if terrain.has_obstacles or me.sheet.floor.extra:
        return NO_PLACE
    east, south = offset(me.x, 0, target.x, target.extra), offset(me.y, 0, target.y, target.extra)
    ahead = me.square + sign(south) * terrain.width + sign(east)
    return ahead if fight.ground.at(ahead) is None else i64(NO_PLACE)


def step_toward(context: Context, goal: Goal, move: Move) -> int:
    """Return the free place next to the mover that shortens its walk most, or NO_PLACE.

    Ties go to the place nearest the goal in a straight line, and then at random.
    """
    me = goal.me
    floor = goal.floor
    ground = goal.fight.ground
    walk_now = goal.walk_from(me.place)
    # Two who chase each other round a wall can mirror each other for ever. So if a walk round
    # something got no shorter with the last step, straightness is ignored and chance decides.
    goes_straight = walk_now != move.last_walk or walk_now <= goal.gap_from(me.place)
    # In the open, a few steps sideways get round a friend; any more would be pacing.
    may_sidestep = goal.distances is None and not floor.flies and move.sidesteps < _MAX_SIDESTEPS
    best = NO_PLACE
    ties = 0
    best_score: i64 = NEVER
    for place in floor.exits(me.place):
        east, south = goal.way_from(place)
        walk = gap(east, south) if goal.distances is None else goal.walk_from(place)
        is_sidestep = walk == walk_now and may_sidestep and place != move.came_from
        if walk >= walk_now and not is_sidestep:
            continue
        score = (walk + floor.effort(place)) * _STEP_WEIGHT
        if goes_straight:
            score += east * east + south * south
        if score <= best_score and ground.is_free(me, place):
            # Taking the nth of the ties with a chance of 1 in n makes all equally likely.
            ties = ties + 1 if score == best_score else 1
            if ties == 1 or context.random_index(ties) == 0:
                best = place
                best_score = score
    return best


def looks_for_a_way_round(goal: Goal) -> bool:
    """Return whether a blocked mover should search for a detour.

    On a map with obstacles it always does, and so does a flyer. In the open it does not if its
    square is taken, or its target is in a melee: it waits for room instead.
    """
    fight = goal.fight
    target = goal.target
    if fight.terrain.has_obstacles or goal.floor.flies:
        return True
    if target is None:
        return fight.ground.at(goal.square) is None
    for other in enemies_near(fight, target, reach=1):
        is_fighting = fight.lane_of(other).action.target is not None
        if is_fighting:
            return False
    return True


def step_away(context: Context, threat: Combatant) -> int:
    """Return the free place next to `me` that is farthest from the threat, or NO_PLACE.

    Only a step that gains distance counts. Ties go to the place most nearly straight away from the
    threat, and then at random.
    """
    me = context.me
    ground = context.fight.ground
    width = context.fight.terrain.width
    floor = me.sheet.floor
    from_x = east_of(me, threat)
    from_y = south_of(me, threat)
    distance_squared = from_x * from_x + from_y * from_y
    best = NO_PLACE
    ties = 0
    best_score: i64 = _LOWEST_SCORE
    for place in floor.exits(me.place):
        square = floor.square_of(place)
        extra = floor.extra_at(place)
        # From the threat's middle to the mover's, in half squares, as `from_x` and `from_y` are.
        x = 2 * (square % width - threat.x) + extra - threat.extra
        y = 2 * (square // width - threat.y) + extra - threat.extra
        sideways = gap(x * from_y - y * from_x, 0)  # the size of the cross product
        edge_distance = gap(x, y) - extra
        score = edge_distance * _STEP_WEIGHT - sideways
        score -= _SQUEEZE_PENALTY * floor.effort(place) * _STEP_WEIGHT
        is_farther = x * x + y * y > distance_squared
        if is_farther and score >= best_score and ground.is_free(me, place):
            # Taking the nth of the ties with a chance of 1 in n makes all equally likely.
            ties = ties + 1 if score == best_score else 1
            if ties == 1 or context.random_index(ties) == 0:
                best = place
                best_score = score
    return best


def free_step(context: Context, order: CompiledOrder, target: Combatant | None) -> int:
    """Return the place that the order's free step would go to, or NO_PLACE. It never squeezes."""
    fight = context.fight
    me = context.me
    place = NO_PLACE
    if order.step is Heading.TO:
        is_there_already = gap_to_square(fight, me, order.step_to) == 0
        if not is_there_already:
            goal = Goal(fight, me, target=None, spot=order.step_to, within=0)
            place = step_toward(context, goal, _FRESH_MOVE)
    elif order.step is Heading.AWAY and fight.rounds.has_turns and not order.scripted:
        if target is None or in_range(fight, me, target, order.ability.reach):
            place = step_out_of_reach(context, target, order.ability.reach)
    elif target is not None and order.step is Heading.AWAY:
        place = step_away(context, target)
        if place != NO_PLACE and order.ability.missile:
            if gap_from(fight, me, place, target, target.place) > order.ability.reach:
                return NO_PLACE  # the shot would be lost, out of range or behind a wall
    elif target is not None:  # it steps toward the target
        place = _step_to_strike(context, target, order.ability.reach)
    return NO_PLACE if me.sheet.floor.is_squeezed(place) else place


def step_out_of_reach(context: Context, target: Combatant | None, reach: i64) -> int:
    """Return a free place next to `me` that no enemy menaces, or NO_PLACE.

    Any `target` has to be within `reach` of it. The place farthest from the enemies nearby is
    taken, and ties go at random.
    """
    fight = context.fight
    me = context.me
    floor = me.sheet.floor
    near = enemies_near(fight, me, fight.plan.longest_reach + 1)
    best = NO_PLACE
    ties = 0
    best_score: i64 = _LOWEST_SCORE
    for place in floor.exits(me.place):
        if not fight.ground.is_free(me, place) or floor.is_squeezed(place):
            continue
        if target is not None and target is not me:
            if gap_from(fight, me, place, target, target.place) > reach:
                continue
        if is_menaced_at(fight, me, place):
            continue
        score: i64 = 0
        for enemy in near:
            score += gap_from(fight, me, place, enemy, enemy.place)
        if score >= best_score:
            ties = ties + 1 if score == best_score else 1
            if ties == 1 or context.random_index(ties) == 0:
                best = place
                best_score = score
    return best


def is_menaced_at(fight: Fight, me: Combatant, place: i64) -> bool:
    """Return whether an enemy who could strike would have `me` in reach, here or a step away."""
    for enemy in enemies_near(fight, me, fight.plan.longest_reach + 1):
        if gap_from(fight, me, place, enemy, enemy.place) <= enemy.reach():
            if enemy.is_a_threat_to(me):
                return True
    return False


def _step_to_strike(context: Context, target: Combatant, reach: i64) -> int:
    """Return a step toward the target, or NO_PLACE. A place to strike from is preferred."""
    fight = context.fight
    me = context.me
    floor = context.me.sheet.floor
    goal = Goal(fight, me, target, NO_SPOT, within=1)
    place = step_toward(context, goal, _FRESH_MOVE)
    if place == NO_PLACE or not fight.terrain.has_obstacles or gap_between(me, target) > reach + 1:
        return place
    # A wall may hide the target from that place, so look for a step from which it can be struck.
    in_reach = [
        beyond
        for beyond in floor.exits(me.place)
        if goal.walk_from(beyond) < goal.walk_from(me.place)
        and fight.ground.is_free(me, beyond)
        and not floor.is_squeezed(beyond)
        and gap_from(fight, me, beyond, target, target.place) <= reach
    ]
    if not in_reach or place in in_reach:
        return place
    return in_reach[context.random_index(len(in_reach))]


def gains_a_step(context: Context, order: CompiledOrder, target: Combatant) -> bool:
    """Return whether the order's free step would shorten the walk to the target."""
    goal = Goal(context.fight, context.me, target, NO_SPOT, within=1)
    place = free_step(context, order, target)
    has_step = place != NO_PLACE
    return has_step and goal.walk_from(place) < goal.walk_from(context.me.place)


def in_the_way(fight: Fight, me: Combatant, order: CompiledOrder) -> Combatant | None:
    """Return whoever stands on the square that the mover wants, if the mover is beside them."""
    other = fight.ground.at(order.spot) if order.heading is Heading.TO else None
    return other if other is not None and gap_between(me, other) == 1 else None


def away_from(fight: Fight, me: Combatant, other: Combatant) -> int:
    """Return the step, of the eight, that leads most nearly straight away from `other`.

    The step is given as the number to add to a square.
    """
    dx, dy = east_of(me, other), south_of(me, other)
    # Step along an axis only if the distance on it is at least half that on the longer one.
    longest = gap(dx, dy)
    step_x = sign(dx) if 2 * gap(dx, 0) >= longest else 0
    step_y = sign(dy) if 2 * gap(0, dy) >= longest else 0
    return step_y * fight.terrain.width + step_x


def slide(fight: Fight, me: Combatant, way: int, squares: int) -> list[int]:
    """Return the places that a shoved combatant crosses, for up to `squares` or until stopped.

    `way` is one step, as `away_from` gives it.
    """
    place = int(me.place)
    crossed: list[int] = []
    while len(crossed) < squares and place + way in me.sheet.floor.exits(place):
        place += way
        if not fight.ground.is_free(me, place):
            break
        crossed.append(place)
    return crossed
