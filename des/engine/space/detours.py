"""Ways round those who stand in a mover's way: past a friend, or through another door."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.clock import NEVER
from des.engine.plan.floor import Places
from des.engine.plan.tables import Ends
from des.engine.plan.terrain import FAR
from des.engine.space.distance import around_place
from des.engine.space.goals import Goal
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.ground import DeadEnd
from des.engine.state.lane import State

_MOST_PLACES_IN_THE_OPEN: Final = 2000
_SMALL_POCKET: Final = 3  # steps across; it is quicker to search again than to remember
_SQUEEZED: Final = 1 << 28


@final
class _Flood:
    """Steps from the mover, outward until some places meet its goal. A flyer passes over anyone."""

    def __init__(self, goal: Goal) -> None:
        self.goal: Final = goal
        self.rings: Final = [[int(goal.me.place)]]  # the places at each number of steps
        self.ends: list[int] = []
        self.barred: Final[list[int]] = []  # places where someone stands
        room = FAR if goal.fight.terrain.walled else _MOST_PLACES_IN_THE_OPEN
        seen = goal.floor.borrow_set()
        seen.add(goal.me.place)
        while self.rings[-1] and not self.ends and room > 0:
            self.rings.append(self._spread(self.rings[-1], seen))
            room -= len(self.rings[-1])
        goal.floor.give_back(seen)

    def _spread(self, ring: list[int], seen: Places) -> list[int]:
        """Return the new places one step beyond this ring, and note those that are taken or meet
        the goal.
        """
        goal, reached = self.goal, list[int]()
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
    """Return whether some shortest walk meets the goal, or goes so far,
    with nobody standing in it.
    """
    far_enough = goal.walk_from(goal.me.place) - most_steps
    seen, places, found = goal.floor.borrow_set(), [int(goal.me.place)], False
    while places and not found:
        place = places.pop()
        here = goal.walk_from(place)
        found = here <= far_enough or goal.is_met_at(place)
        for beyond in goal.floor.exits(place):
            if not seen.has(beyond) and goal.walk_from(beyond) < here:
                seen.add(beyond)
                is_free = goal.fight.ground.is_free(goal.me, beyond)
                if is_free or _has_only_walkers(goal, beyond, False):
                    places.append(beyond)
    goal.floor.give_back(seen)
    return found


def is_behind_a_walker(goal: Goal, has_waited: bool) -> bool:
    """Return whether a step toward the goal is blocked only by others who are walking on."""
    here = goal.walk_from(goal.me.place)
    for beyond in goal.floor.exits(goal.me.place):
        if goal.walk_from(beyond) < here and _has_only_walkers(goal, beyond, has_waited):
            return True
    return False


def steps_round(goal: Goal) -> int:
    """Return the length of the shortest way that is open now; FAR if there is none."""
    flood = _search(goal)
    return FAR if flood is None else len(flood.rings) - 1


def way_round(context: Context, goal: Goal) -> list[int]:
    """Return the shortest open way, from its end back to the mover's place,
    or [] if there is none.
    """
    flood = _search(goal)
    if flood is None:
        return []
    way = [_straightest(context, goal, flood.ends)]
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
    known = goal.fight.ground.dead_ends.get(goal.me.side) if goal.fight.terrain.walled else None
    return known is not None and _is_shut_in(goal, known) and _is_outside(goal, known)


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
    if fight.terrain.walled and goal.floor.extra == 0 and len(flood.rings) > _SMALL_POCKET:
        fight.ground.dead_ends[me.side] = _dead_end(flood)
    return None


def _dead_end(flood: _Flood) -> DeadEnd:
    """Return the dead end that a failed search found.

    It takes in any queue of friends, so that it stays valid for as long as the head of the queue
    stands still.
    """
    goal = flood.goal
    inside = [place for ring in flood.rings for place in ring]
    seen, edge = goal.floor.borrow_set(), flood.barred.copy()
    for place in inside + edge:
        seen.add(place)
    barred: list[int] = []
    while edge:
        place = edge.pop()
        holder = goal.fight.ground.at(place)
        if holder is not None and holder is not goal.me and _is_a_stopper(goal, holder, place):
            barred.append(place)
        elif holder is None and goal.is_met_at(place):
            goal.floor.give_back(seen)
            return DeadEnd(goal.floor, {one for ring in flood.rings for one in ring}, flood.barred)
        else:
            inside.append(place)
            edge += [beyond for beyond in goal.floor.exits(place) if seen.add(beyond)]
    goal.floor.give_back(seen)
    return DeadEnd(goal.floor, set(inside), barred)


def _is_a_stopper(goal: Goal, holder: Combatant, place: int) -> bool:
    """Return whether the holder of a place blocks the way, and is not a friend who will move on."""
    is_queueing = goal.fight.lane_of(holder).action.phase.ends is Ends.STEPS
    return holder.side != goal.me.side or not is_queueing or goal.is_met_at(place)


def _is_shut_in(goal: Goal, dead_end: DeadEnd) -> bool:
    """Return whether each step that it could take leads into the dead end, which is still one."""
    ground = goal.fight.ground
    if goal.floor is not dead_end.floor:
        return False
    if dead_end.checked_at != ground.moves:
        if any(ground.at(place) is None for place in dead_end.barred):
            return False
        dead_end.checked_at = ground.moves
    for beyond in goal.floor.exits(goal.me.place):
        if (goal.floor.flies or ground.at(beyond) is None) and beyond not in dead_end.places:
            return False
    return True


def _is_outside(goal: Goal, dead_end: DeadEnd) -> bool:
    """Return whether no place in a dead end meets the goal.

    The answer is cached until an enemy moves.
    """
    ground = goal.fight.ground
    if (enemy_moves := ground.moves - ground.moves_by_side[goal.me.side]) != dead_end.unmet_at:
        dead_end.unmet_at = enemy_moves
        dead_end.unmet.clear()
    reach = goal.me.reach() if goal.any_enemy else i64(0)
    key = int(goal.square), int(goal.extra), int(goal.within), int(reach)
    if goal.within <= reach and goal.any_enemy:
        key = -1, 0, 0, int(reach)  # its own target is just one of them
    if key not in dead_end.unmet:
        if any(goal.is_met_at(place) for place in dead_end.places):
            return False
        dead_end.unmet.add(key)
    return True


def _is_surrounded(goal: Goal) -> bool:
    """Return whether every square beside it is taken.

    That is quicker to see than to find by a flood.
    """
    if goal.any_enemy or goal.within > 1:
        return False
    fight, beyond = goal.fight, goal.extra + goal.within
    for square in fight.terrain.block(
        goal.x - goal.within, goal.y - goal.within, goal.x + beyond, goal.y + beyond
    ):
        holder = fight.ground.at(square)
        if goal.floor.can_cross(square) and (holder is None or holder is goal.me):
            return False
    return True


def _has_only_walkers(goal: Goal, place: int, in_stride: bool) -> bool:
    """Return whether all who stand in a place are walking on.

    With `in_stride`, none may be held up.
    """
    for other in around_place(goal.fight, goal.me, place, 0):
        lane = goal.fight.lane_of(other)
        if lane.action.phase.ends is not Ends.STEPS or lane.state is State.BLOCKED:
            return False
        if in_stride and lane.move.held_up:
            return False
    return True


def _straightest(context: Context, goal: Goal, places: list[int]) -> int:
    """Return the place that is nearest the goal in a straight line, and not squeezed.

    Ties are random.
    """
    best, ties = -1, 0
    least: i64 = NEVER
    for place in places:
        east, south = goal.way_from(place)
        score = east * east + south * south + goal.floor.effort(place) * _SQUEEZED
        if score <= least:
            ties = ties + 1 if score == least else 1
            if ties == 1 or context.random_index(ties) == 0:
                best, least = place, score
    return best
