"""A detour takes a mover round those in its way: past a friend, or through another door.

A *place* is where a body stands (see `plan/floor.py`). A *dead end* is the set of places that a
failed search could reach, which is remembered so that those queueing behind need not search again.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.clock import NEVER
from des.engine.plan.floor import Places
from des.engine.plan.tables import Ends
from des.engine.plan.terrain import FAR
from des.engine.space.distance import around_place
from des.engine.space.goals import NO_SPOT, Goal
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.ground import DeadEnd
from des.engine.state.lane import NO_PLACE, State

_MAX_PLACES_IN_THE_OPEN: Final = 2000  # a search on open ground gives up after so many
_SMALL_POCKET: Final = 3  # steps across; it is quicker to search again than to remember
_EFFORT_WEIGHT: Final = 1 << 28  # so large that not squeezing counts before any distance


@final
class _Flood:
    """A breadth-first search from the mover for places that meet its goal.

    Others block the way, unless the mover flies.
    """

    def __init__(self, goal: Goal) -> None:
        """Run the search, until it meets the goal or runs out of places."""
        self.goal: Final = goal
        self.rings: Final = [[int(goal.me.place)]]  # the places at each number of steps
        self.ends: list[int] = []  # the free places found that meet the goal
        self.barred: Final[list[int]] = []  # places where someone stands
        places_left = FAR if goal.fight.terrain.has_obstacles else _MAX_PLACES_IN_THE_OPEN
        seen = goal.floor.borrow_set()
        seen.add(goal.me.place)
        while self.rings[-1] and not self.ends and places_left > 0:
            self.rings.append(self._spread(self.rings[-1], seen))
            places_left -= len(self.rings[-1])
        goal.floor.give_back(seen)

    def _spread(self, ring: list[int], seen: Places) -> list[int]:
        """Return the new places one step beyond a ring, and add to `barred` and `ends`."""
        goal = self.goal
        reached: list[int] = []
        for place in ring:
            for beyond in goal.floor.exits(place):
                if seen.add(beyond):
                    is_free = goal.fight.ground.is_free(goal.me, beyond)
                    if is_free or goal.floor.flies:
                        reached.append(beyond)
                    else:
                        self.barred.append(beyond)
                    if is_free and goal.is_met_at(beyond):
                        self.ends.append(beyond)
        return reached


def is_clear(goal: Goal, most_steps: i64) -> bool:
    """Return whether some shortest walk is clear, as far as the goal or for `most_steps` steps.

    Those who are walking on do not count as being in the way.
    """
    # Search depth first, taking only steps that shorten the walk.
    far_enough = goal.walk_from(goal.me.place) - most_steps  # the steps left after `most_steps`
    seen = goal.floor.borrow_set()
    to_visit = [int(goal.me.place)]
    is_found = False
    while to_visit and not is_found:
        place = to_visit.pop()
        steps_left = goal.walk_from(place)
        is_found = steps_left <= far_enough or goal.is_met_at(place)
        for beyond in goal.floor.exits(place):
            if not seen.has(beyond) and goal.walk_from(beyond) < steps_left:
                seen.add(beyond)
                is_free = goal.fight.ground.is_free(goal.me, beyond)
                if is_free or _has_only_walkers(goal, beyond, only_if_not_held_up=False):
                    to_visit.append(beyond)
    goal.floor.give_back(seen)
    return is_found


def is_behind_a_walker(goal: Goal, has_waited: bool) -> bool:
    """Return whether a step toward the goal is blocked only by others who are walking on.

    If the mover `has_waited` already, walkers who are themselves held up do not count.
    """
    steps_left = goal.walk_from(goal.me.place)
    for beyond in goal.floor.exits(goal.me.place):
        if goal.walk_from(beyond) < steps_left and _has_only_walkers(goal, beyond, has_waited):
            return True
    return False


def steps_round(goal: Goal) -> int:
    """Return the length of the shortest way that is open now; FAR if there is none."""
    flood = _search(goal)
    return FAR if flood is None else len(flood.rings) - 1  # the first ring is the mover's place


def way_round(context: Context, goal: Goal) -> list[int]:
    """Return the places of the shortest open way, from its end back to the mover; [] if none."""
    flood = _search(goal)
    if flood is None:
        return []
    way = [_straightest(context, goal, flood.ends)]
    # Trace the way back, through one place in each ring of the search.
    for ring in reversed(flood.rings[:-1]):
        before = [place for place in goal.floor.exits(way[-1]) if place in ring]
        way.append(_straightest(context, goal, before))
    return way


def is_hopeless(goal: Goal) -> bool:
    """Return whether it is plain, with no search, that no way is open.

    A queue asks the same question over and over, so the last dead end is remembered.
    """
    if goal.is_beyond_reach() or _is_surrounded(goal):
        return True
    if not goal.fight.terrain.has_obstacles:
        return False  # open ground has no dead ends
    dead_end = goal.fight.ground.dead_ends.get(goal.me.side)
    return dead_end is not None and _is_shut_in(goal, dead_end) and _is_goal_outside(goal, dead_end)


def _search(goal: Goal) -> _Flood | None:
    """Search outward for an open way to the goal.

    If there is none, remember the dead end and return None.
    """
    fight, me = goal.fight, goal.me
    if is_hopeless(goal):
        return None
    flood = _Flood(goal)
    if flood.ends:
        return flood
    is_one_square = goal.floor.extra == 0
    if fight.terrain.has_obstacles and is_one_square and len(flood.rings) > _SMALL_POCKET:
        fight.ground.dead_ends[me.side] = _dead_end_of(flood)
    return None


def _dead_end_of(flood: _Flood) -> DeadEnd:
    """Return the dead end that a failed search found.

    It takes in any queue of friends, so that it stays valid for as long as the head of the queue
    stands still.
    """
    goal = flood.goal
    inside = [place for ring in flood.rings for place in ring]
    seen = goal.floor.borrow_set()
    edge = flood.barred.copy()
    for place in inside + edge:
        seen.add(place)
    barred: list[int] = []
    while edge:  # spread on from where the search was blocked, through the friends who queue
        place = edge.pop()
        holder = goal.fight.ground.at(place)
        if holder is not None and holder is not goal.me and _blocks_for_good(goal, holder, place):
            barred.append(place)
        elif holder is None and goal.is_met_at(place):
            # The goal is open beyond the queue, so keep to what the search itself reached.
            goal.floor.give_back(seen)
            reached = {searched for ring in flood.rings for searched in ring}
            return DeadEnd(goal.floor, reached, flood.barred)
        else:
            inside.append(place)
            edge += [beyond for beyond in goal.floor.exits(place) if seen.add(beyond)]
    goal.floor.give_back(seen)
    return DeadEnd(goal.floor, set(inside), barred)


def _blocks_for_good(goal: Goal, holder: Combatant, place: int) -> bool:
    """Return whether the holder of a place cannot be expected to get out of the way.

    Only a friend who is still walking, and has not reached the goal, will move on.
    """
    is_queueing = goal.fight.lane_of(holder).action.phase.ends is Ends.STEPS
    return holder.side != goal.me.side or not is_queueing or goal.is_met_at(place)


def _is_shut_in(goal: Goal, dead_end: DeadEnd) -> bool:
    """Return whether a dead end is still closed, and every step open to the mover leads into it."""
    ground = goal.fight.ground
    if goal.floor is not dead_end.floor:
        return False  # it was found for a body of another size, or one that moves another way
    has_anyone_moved = dead_end.checked_at != ground.moves
    if has_anyone_moved:
        if any(ground.at(place) is None for place in dead_end.barred):
            return False  # one who blocked it has gone
        dead_end.checked_at = ground.moves
    for beyond in goal.floor.exits(goal.me.place):
        if (goal.floor.flies or ground.at(beyond) is None) and beyond not in dead_end.places:
            return False
    return True


def _is_goal_outside(goal: Goal, dead_end: DeadEnd) -> bool:
    """Return whether no place in a dead end meets the goal.

    Goals that are found to be outside are cached in `dead_end.unmet`, until an enemy moves.
    """
    ground = goal.fight.ground
    enemy_moves = ground.moves - ground.moves_by_side[goal.me.side]
    if enemy_moves != dead_end.unmet_at:
        dead_end.unmet_at = enemy_moves
        dead_end.unmet.clear()
    reach = goal.enemy_reach() if goal.any_enemy else i64(0)
    # The key holds all that decides whether a place meets this goal.
    key = int(goal.square), int(goal.extra), int(goal.within), int(reach)
    if goal.within <= reach and goal.any_enemy:
        key = NO_SPOT, 0, 0, int(reach)  # any enemy will do, so the target is no part of the key
    if key not in dead_end.unmet:
        if any(goal.is_met_at(place) for place in dead_end.places):
            return False
        dead_end.unmet.add(key)
    return True


def _is_surrounded(goal: Goal) -> bool:
    """Return whether every square at or beside the goal is taken, which spares a search."""
    if goal.any_enemy or goal.within > 1:
        return False  # such a goal can be met from other squares too
    fight = goal.fight
    beyond = goal.extra + goal.within
    for square in fight.terrain.block(
        goal.x - goal.within, goal.y - goal.within, goal.x + beyond, goal.y + beyond
    ):
        holder = fight.ground.at(square)
        if goal.floor.can_cross(square) and (holder is None or holder is goal.me):
            return False
    return True


def _has_only_walkers(goal: Goal, place: int, only_if_not_held_up: bool) -> bool:
    """Return whether all who stand in a place are walking on, and so will soon leave it.

    With `only_if_not_held_up`, a walker who lost its last step does not count as walking.
    """
    for other in around_place(goal.fight, goal.me, place, reach=0):
        lane = goal.fight.lane_of(other)
        if lane.action.phase.ends is not Ends.STEPS or lane.state is State.BLOCKED:
            return False
        if only_if_not_held_up and lane.move.held_up:
            return False
    return True


def _straightest(context: Context, goal: Goal, places: list[int]) -> int:
    """Return the place nearest the goal in a straight line, preferring not to squeeze.

    A tie is broken at random.
    """
    best = NO_PLACE
    ties = 0
    best_score: i64 = NEVER
    for place in places:
        east, south = goal.way_from(place)
        score = east * east + south * south + goal.floor.effort(place) * _EFFORT_WEIGHT
        if score <= best_score:
            # Taking the nth of the ties with a chance of 1 in n makes all equally likely.
            ties = ties + 1 if score == best_score else 1
            if ties == 1 or context.random_index(ties) == 0:
                best = place
                best_score = score
    return best
