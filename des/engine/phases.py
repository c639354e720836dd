"""Moving a lane from one phase to the next, and working out when each one ends."""

from __future__ import annotations

from des.engine import conditions
from des.engine.clock import NEVER, ceil_div
from des.engine.lane import NO_PHASE, Lane
from des.engine.nodes import FightError
from des.engine.tables import (
    ATTACK,
    HOLD,
    NEXT_ROUND,
    PLANNED_END,
    SLOT,
    STEPS,
    TIMED,
    UNLIMITED,
    Phase,
    Routine,
)


def start_routine(lane: Lane, routine: Routine, stage: int) -> None:
    """Begin at the first phase of this stage or a later one."""
    lane.routine = routine
    lane.followed_on = False
    restart_count(lane)
    at = 0
    while routine.phases[at].stage < stage:
        at += 1
    enter(lane, at)


def restart_count(lane: Lane) -> None:
    lane.origin = lane.fight.now
    lane.elapsed = lane.steps = 0


def enter(lane: Lane, at: int) -> None:
    fight = lane.fight
    lane.at = at
    lane.phase = phase = lane.routine.phases[at]
    lane.entered = fight.now
    if not phase.name:
        lane.due = fight.now
        report(lane)
        return
    if phase.ends == TIMED and phase.rolled is None:
        lane.elapsed += phase.ticks
        due = tick_after(lane, lane.elapsed)
    else:
        due = _end_of(lane, phase)
    if phase.mark is not None:
        conditions.give(lane.fighter, phase.mark, 1, UNLIMITED, lane)
    if phase.open:
        watch(lane)
    time_phase(lane, due)


def time_phase(lane: Lane, due: int) -> None:
    """Hand the lane back to its process, which will wait until `due`."""
    fight = lane.fight
    lane.due = due
    lane.with_referee = lane.ended = False
    if due == fight.now:
        fight.hurry = True
    if fight.journal is not None:
        fight.journal.phase(lane)


def tick_after(lane: Lane, native_ticks: int) -> int:
    """The first tick at or after so many native ticks from the origin, at the lane's pace."""
    routine = lane.routine
    scaled = ceil_div(native_ticks * routine.scale_top, routine.scale_bottom)
    return lane.origin + lane.fight.clock.span(scaled)


def next_step_due(lane: Lane) -> int:
    lane.steps += 1
    routine = lane.routine
    return tick_after(lane, ceil_div(lane.steps * routine.step_top, routine.step_bottom))


def _end_of(lane: Lane, phase: Phase) -> int:
    fight, order = lane.fight, lane.order
    assert order is not None
    if phase.ends == STEPS:
        restart_count(lane)
        return next_step_due(lane)
    if phase.ends == HOLD:
        if lane not in fight.holding:
            fight.holding.append(lane)
        return NEVER if order.hold_for == UNLIMITED else fight.after(order.hold_for)
    if phase.ends == SLOT:
        return fight.now + fight.until_slot(1 << phase.slot)
    if phase.ends == NEXT_ROUND:
        return fight.now + fight.rules.round - fight.slot()
    if phase.ends == PLANNED_END:
        return max(lane.due, fight.now)
    assert phase.rolled is not None
    lane.trial, lane.subject = order, lane.target
    ticks = phase.rolled.value(lane)
    if ticks < 0:
        raise FightError(f"{lane.fighter.name}'s {phase.name} would take {ticks} ticks")
    if ticks >= NEVER:
        return NEVER
    # Every action takes at least one tick.
    lane.elapsed += 1 if ticks + phase.to_end == 0 and lane.began == fight.now else ticks
    return tick_after(lane, lane.elapsed)


def end_phase(lane: Lane) -> None:
    """The phase's time is up. Go straight on, unless the referee has a part in it."""
    phase = lane.phase
    # A gate that was open already lets the action land with those chosen beside it.
    if phase.quiet or (phase.ends == SLOT and lane.entered == lane.fight.now):
        lane.fight.news += 1
        go_on(lane)
    else:
        report(lane)


def report(lane: Lane) -> None:
    lane.with_referee = lane.ended = True
    lane.fight.due.append(lane)


def go_on(lane: Lane) -> None:
    """Leave a finished phase for the next one, or finish the action."""
    phase, order = lane.phase, lane.order
    if phase.keeps and order is not None:
        lane.fighter.gear[order.ability.gear].stage = phase.stage + 1
    if lane.at + 1 == len(lane.routine.phases):
        if not lane.landed and order is not None and order.ability.effect == ATTACK:
            # A routine with no blow in it has been waited out; a penalty does not count.
            lane.fighter.beat ^= 1 if lane.routine in order.ability.routines else 0
        drop_action(lane)
        return
    leave_phase(lane)
    if phase.ends != TIMED:
        restart_count(lane)
    lane.followed_on = True
    enter(lane, lane.at + 1)


def leave_phase(lane: Lane) -> None:
    if lane.phase.mark is not None:
        conditions.remove(lane.fighter, lane.phase.mark)
    if lane.blocked:
        lane.blocked = False
        lane.fight.blocked -= 1


def drop_action(lane: Lane) -> None:
    leave_phase(lane)
    lane.order = None
    lane.phase = NO_PHASE
    lane.with_referee = True
    lane.ended = False
    lane.rethink = 0


def rest(lane: Lane, until: int) -> None:
    """Do nothing until a tick. It is no action, so the log says nothing."""
    if lane.with_referee or lane.due != until:
        rouse(lane)
        lane.due = until
        lane.with_referee = lane.ended = False


def rouse(lane: Lane) -> None:
    """Make the process stop waiting and read its lane again."""
    if lane.awake:
        return
    lane.awake = True
    if lane.alarm is not None:
        lane.alarm.succeed()
    elif lane.process is not None:
        lane.process.interrupt()


def watch(lane: Lane) -> None:
    """Have the referee look at this lane whenever something has happened."""
    lane.seen = lane.fight.news
    if not lane.watched:
        lane.watched = True
        lane.fight.watching.append(lane)


def lands_at(lane: Lane) -> int:
    """When the action will next take effect, if all goes to plan; NEVER if it will not."""
    phase, fight = lane.phase, lane.fight
    if lane.order is None or phase.to_landing < 0:
        return NEVER
    if phase.ends == HOLD:
        return fight.now
    if phase.ends != TIMED:
        return min(NEVER, lane.due + fight.clock.span(phase.to_landing))
    return max(lane.due, tick_after(lane, lane.elapsed + phase.to_landing))
