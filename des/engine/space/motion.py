"""These functions say how fast a combatant is moving, and which way.

A *stride* is all the steps that a combatant took on the last tick on which it moved. Its direction
is taken to be the combatant's course.
"""

from __future__ import annotations

from math import ceil, hypot

from des.engine.plan.tables import Ends, Schedule
from des.engine.plan.terrain import FEET, gap
from des.engine.space.distance import east_of, south_of
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane, State


def moving_lane(fight: Fight, who: Combatant) -> Lane | None:
    """Return the lane in which a combatant is taking steps, or None."""
    lane = fight.lane_of(who)
    if lane.action.phase.ends is Ends.STEPS:
        return lane
    side_lane = lane.side
    if side_lane is not None and side_lane.action.phase.ends is Ends.STEPS:
        return side_lane
    return None


def step_time(schedule: Schedule) -> float:
    """Return the native ticks that one step of a move takes, with any haste or slowness."""
    top = schedule.step_top * schedule.scale_top
    return top / (schedule.step_bottom * schedule.scale_bottom)


def velocity(fight: Fight, who: Combatant) -> tuple[float, float]:
    """Return the squares that a combatant covers in a native tick, to the east and to the south.

    Where steps take no time, as in turns, a stride counts as spread over the round that follows it.
    """
    width = fight.terrain.width
    east = int(who.x - who.stride_from % width)
    south = int(who.y - who.stride_from // width)
    squares = int(gap(east, south))
    since_stride = fight.clock.in_native(fight.now - who.moved_at)
    if squares == 0 or since_stride >= fight.rounds.length or not who.is_up():
        return 0.0, 0.0
    if who.sheet.run.schedules[0].step_top == 0:
        return east / fight.rounds.length, south / fight.rounds.length
    lane = moving_lane(fight, who)
    if lane is None or lane.state is State.BLOCKED:
        return 0.0, 0.0
    ticks_a_step = step_time(lane.action.schedule)
    if ticks_a_step == 0 or fight.now - who.moved_at > fight.clock.span(ceil(ticks_a_step)):
        return 0.0, 0.0  # that stride was part of an earlier move
    stride_time = ticks_a_step * float(squares)
    return east / stride_time, south / stride_time


def speed(fight: Fight, who: Combatant) -> float:
    """Return a combatant's present speed in feet a second, where a diagonal step is 5 ft too."""
    east, south = velocity(fight, who)
    return max(abs(east), abs(south)) * float(FEET) / float(fight.clock.native)


def speed_seen_by(fight: Fight, who: Combatant, watcher: Combatant) -> tuple[float, float]:
    """Return how fast a combatant comes toward a watcher, and crosses its view, in feet a second.

    The first is negative for one who is going away. The watcher's own motion is not counted.
    """
    east, south = velocity(fight, who)
    to_east = float(east_of(watcher, who))
    to_south = float(south_of(watcher, who))
    lengths = hypot(east, south) * hypot(to_east, to_south)
    if lengths == 0:
        return 0.0, 0.0
    # These are the cosine and the sine of the angle between its course and the watcher.
    closing = (east * to_east + south * to_south) / lengths
    crossing = abs(east * to_south - south * to_east) / lengths
    feet_a_second = speed(fight, who)
    return closing * feet_a_second, crossing * feet_a_second
