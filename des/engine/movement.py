"""Steps: planning them from one state, taking them together, and going on to the next."""

from __future__ import annotations

from typing import Final

from des.engine import conditions
from des.engine.clock import NEVER
from des.engine.concerns import tell
from des.engine.fight import Fight
from des.engine.fighter import UP, Fighter
from des.engine.lane import Lane
from des.engine.orders import AWAY, CONTACT, ENEMIES, TO, Order
from des.engine.phases import go_on, next_step_due, restart_count, rouse, time_phase
from des.engine.ranks import rank_of
from des.engine.routes import has_arrived, in_the_way, step_away, step_toward
from des.engine.tables import ANYWHERE, ON_MOVE, STEPS, UNLIMITED, Phase
from des.engine.targets import is_target, pick
from des.engine.terrain import FAR, gap

FREE_STEP: Final = Phase(name="", stage=-1, to_landing=0)


def plan_step(lane: Lane, order: Order) -> None:
    target = lane.target
    if lane.phase is FREE_STEP:
        lane.wants = free_step_to(lane, order, target, True)
    elif lane.steps_taken != lane.routine.most_steps and not _is_done(lane, order):
        if order.heading == AWAY and target is not None:
            lane.wants = step_away(lane, target, True)
        else:
            lane.wants = (
                -1 if _must_wait(lane, order) else step_toward(lane, _goal(order, target), True)
            )


def free_step_to(lane: Lane, order: Order, target: Fighter | None, draw: bool) -> int:
    lane.sidesteps, lane.came_from = 0, -1
    if order.step == TO:
        return (
            -1 if order.step_to == lane.fighter.square else step_toward(lane, order.step_to, draw)
        )
    if target is None:
        return -1
    if order.step == AWAY:
        return step_away(lane, target, draw)
    return step_toward(lane, target.square, draw)


def take_steps(fight: Fight, movers: list[Lane]) -> None:
    """Everyone steps at once. Those who want one square draw lots for it."""
    if len(movers) > 1:
        _draw_for_squares(fight, movers)
    for lane in movers:
        if lane.wants >= 0:
            _step(lane)
    for lane in movers:
        if lane.wants >= 0:
            meet(lane.fighter, lane.came_from)


def keep_moving(lane: Lane, order: Order) -> None:
    """After a step, or a lost one: take another, wait for room, or end the move."""
    me, fight, target = lane.fighter, lane.fight, lane.target
    stuck = lane.wants < 0
    lane.wants, lane.held_up = -1, stuck
    lane.steps_taken += 1 if not stuck or lane.routine.most_steps != UNLIMITED else 0
    done = lane.gives_up or _is_done(lane, order) or (stuck and order.heading == AWAY)
    lane.gives_up = False
    if done or lane.steps_taken == lane.routine.most_steps:
        if lane.resumes:
            me.script_steps += lane.steps_taken
            if done:
                me.count_order(order)
        go_on(lane)
        return
    lane.entered = fight.now
    routine = me.routine(order.ability)
    if routine is not lane.routine and not lane.routine.most_steps > 0:
        lane.routine = routine  # hasted or slowed on the way
        restart_count(lane)
    if stuck and order.selector is not None and order.selector.among == ENEMIES:
        target = pick(lane, order, ANYWHERE) or target
        lane.aim_at(target)
    due = next_step_due(lane)
    hemmed_in = stuck and due > fight.now and in_the_way(me, order) is None
    if hemmed_in and step_toward(lane, _goal(order, target), False) < 0:
        lane.steps -= 1
        _wait_for_room(lane)
    else:
        time_phase(lane, due)


def meet(me: Fighter, came_from: int) -> None:
    """Note who is now within an enemy's reach, and was not a step ago."""
    fight, zone = me.lane.fight, me.zone
    assert zone is not None
    longest, width = fight.plan.longest_reach, fight.terrain.width
    for nearby in zone.nearby:
        if nearby.gap(me.x, me.y) > longest:
            continue
        for other in nearby.members:
            now = me.gap_to(other)
            if now > longest or not fight.terrain.sees(me.square, other.square):
                continue
            was = other.lane.came_from if other.lane.wants >= 0 else other.square
            before = FAR
            if came_from >= 0 and fight.terrain.sees(came_from, was):
                before = gap(came_from % width - was % width, came_from // width - was // width)
            _unblock(other.lane, me)
            _touch(me, other, now, before)
            _touch(other, me, now, before)


def make_room(fighter: Fighter, square: int) -> None:
    """The fighter has left a square: wake those who were waiting for it or for them."""
    fight = fighter.lane.fight
    if fight.blocked:
        for lane in fighter.sought_by:
            _unblock(lane, fighter)
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                other = fight.ground.at(square + dy * fight.terrain.width + dx)
                if other is not None:
                    _unblock(other.lane, fighter)


def _goal(order: Order, target: Fighter | None) -> int:
    return order.spot if target is None else target.square


def _must_wait(lane: Lane, order: Order) -> bool:
    """Someone stands on the square that it came for. Unless they are moving on, it gives up."""
    other = in_the_way(lane.fighter, order)
    if other is None:
        return False
    theirs = other.lane
    lane.gives_up = theirs.phase.ends != STEPS or theirs.blocked or theirs.held_up
    return True


def _is_done(lane: Lane, order: Order) -> bool:
    target = lane.target
    if lane.steps_taken + (lane.fighter.script_steps if lane.resumes else 0) == order.most_steps:
        return True
    if target is not None and target.state != UP:
        if target.side != lane.fighter.side or not is_target(order.ability, target):
            return True
    if order.until is not None:
        lane.trial, lane.subject = order, target
        if order.until.value(lane):
            return True
    return has_arrived(lane, order, target)


def _draw_for_squares(fight: Fight, movers: list[Lane]) -> None:
    claims: dict[int, Lane] = {}
    rivals: dict[int, int] = {}
    for lane in movers:
        square = lane.wants
        holder = claims.get(square)
        if holder is None:
            claims[square] = lane
            continue
        rivals[square] = count = rivals.get(square, 1) + 1
        if fight.lots.roll(count) == 1:
            claims[square], holder.wants = lane, -1
        else:
            lane.wants = -1


def _step(lane: Lane) -> None:
    me, fight = lane.fighter, lane.fight
    lane.came_from = left = me.square
    if lane.phase is FREE_STEP:
        me.stepped_at = fight.now
    fight.ground.move(me, lane.wants)
    me.steps += 1
    if fight.journal is not None:
        fight.journal.move(me, lane)
    conditions.end_on(me, ON_MOVE)
    make_room(me, left)


def _touch(victim: Fighter, enemy: Fighter, now: int, before: int) -> None:
    if now > enemy.reach():
        return
    fight = victim.lane.fight
    if victim.contact_at == NEVER:
        victim.contact_at = fight.now
        if fight.journal is not None:
            fight.journal.contact(victim, enemy)
    if before > enemy.reach():
        tell(victim.lane, CONTACT)


def _wait_for_room(lane: Lane) -> None:
    """Sleep through the steps that would be lost, rather than try each one."""
    lane.blocked = True
    lane.fight.blocked += 1
    time_phase(lane, NEVER)


def _unblock(lane: Lane, waker: Fighter) -> None:
    if not lane.blocked:
        return
    fight, routine = lane.fight, lane.routine
    lane.blocked = False
    fight.blocked -= 1
    # Rejoin the move's own rhythm, at the first step that is still to come.
    gone = (
        fight.clock.in_native(fight.now - 1 - lane.origin)
        * routine.scale_bottom
        // routine.scale_top
    )
    lane.steps = max(lane.steps, gone * routine.step_bottom // routine.step_top - 1)
    due = next_step_due(lane)
    while due < fight.now:
        due = next_step_due(lane)
    missed = _steps_missed(lane, waker) if due == fight.now else 0
    while due == fight.now and missed:
        due, missed = next_step_due(lane), missed - 1
    rouse(lane)
    lane.entered = fight.now
    time_phase(lane, due)


def _steps_missed(lane: Lane, waker: Fighter) -> int:
    """Of the steps due on this tick: one for each wave of the mover's rank that has gone by."""
    fight = lane.fight
    if fight.waves and fight.rules.ranked:
        now = fight.rank or rank_of(waker.lane)
        if rank_of(lane) != now:
            return 0 if rank_of(lane) > now else NEVER
    return fight.waves - fight.rank_began
