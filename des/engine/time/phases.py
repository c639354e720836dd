"""These functions move a lane from one phase to the next, and work out when each one ends.

This is the one module that changes a lane's `state` and its `action`.

An action's times are counted in native ticks from `action.origin`, and only then rounded to the
clock. So adding to `origin` puts off all that is still to come.
"""

from __future__ import annotations

from mypy_extensions import i64

from des.engine.plan.clock import NEVER, ceil_div
from des.engine.plan.dice import LENGTH, RULE
from des.engine.plan.formulas import FightError
from des.engine.plan.lists import drop
from des.engine.plan.orders import NOBODY, CompiledOrder
from des.engine.plan.rules import Kind, Mark
from des.engine.plan.tables import FREE_STEP, NO_PHASE, NO_RESTART, UNLIMITED, Ends, Phase, Schedule
from des.engine.rules import marks, pools
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.context import acting, preview_context, source_of
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane, State
from des.engine.time import questions


def begin_action(fight: Fight, lane: Lane, order: CompiledOrder, target: Combatant | None) -> None:
    """Make this order the lane's action, with a new number and a fresh record."""
    action = lane.action
    lane.process.cancel()
    fight.actions += 1
    action.order = order
    action.id = fight.actions
    action.began = action.worked_from = fight.now
    action.landed = action.damage_taken = 0
    action.ticks_aimed = action.ticks_held = 0
    action.paid = action.is_identified = False
    aim_at(fight, lane, target)


def aim_at(fight: Fight, lane: Lane, target: Combatant | None) -> None:
    """Set the target of a lane's action, and update the index of who targets whom."""
    old = lane.action.target
    if target is not old:
        if old is not None:
            drop(fight.targeted_by[old.index], lane)
        if target is not None:
            fight.targeted_by[target.index].append(lane)
        lane.action.target = target


def switch_target(fight: Fight, lane: Lane, target: Combatant) -> None:
    """Turn an action to another target, and log it."""
    old = lane.action.target
    if target is not old:
        aim_at(fight, lane, target)
        events.switch(fight, lane, old)


def begin_free_step(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """Put a lane in the free step before its action, which the next wave takes."""
    action = lane.action
    action.schedule = marks.schedule_of(fight, lane.combatant, order.ability)
    action.phase = FREE_STEP
    action.entered = lane.due = fight.now
    report(fight, lane)


def begin_phases(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """Enter an action's first phase, skipping any that its gear has done already."""
    me = lane.combatant
    ability = order.ability
    stage = 0
    uses_gear = ability.gear >= 0 and ability.kind is not Kind.DRAW
    if uses_gear:
        gear = me.gear_at(ability.gear)
        gear.begun += 1
        stage = gear.stage
        gear.put_away()  # only the phases that keep stay done if this action is dropped
    _start_schedule(fight, lane, marks.schedule_of(fight, me, ability), stage)


def leads_straight_on(fight: Fight, lane: Lane) -> bool:
    """Return whether the phase that has just ended leads to the next without the referee."""
    phase = lane.action.phase
    # A quiet phase concerns nobody else. A wait for a slot that has come already is passed at once
    # too, so that the action lands in the same wave as the others that were chosen with it.
    return phase.quiet or (phase.ends is Ends.SLOT and lane.action.entered == fight.now)


def go_straight_on(fight: Fight, lane: Lane) -> None:
    """Enter the next phase at once, without waiting for the referee."""
    fight.changed()
    go_on(fight, lane)


def retime(fight: Fight, lane: Lane) -> None:
    """Cancel a lane's timeout, and queue the lane to be scheduled for its new `due` tick."""
    lane.process.cancel()
    if not lane.process.needs_scheduling:
        lane.process.needs_scheduling = True
        fight.retimed.append(lane)


def report(fight: Fight, lane: Lane) -> None:
    """Mark the lane's phase as over, and queue the lane for the referee's next wave."""
    lane.state = State.DUE
    fight.tick.due.append(lane)


def loose(fight: Fight, lane: Lane) -> None:
    """End a lane's hold, so that its held shot or spell goes on in the next wave."""
    lane.process.cancel()
    lane.due = fight.now
    report(fight, lane)


def join_wave(lane: Lane) -> None:
    """Mark a lane as being in the wave that the referee is playing."""
    lane.state = State.LANDING


def note_landing(lane: Lane, order: CompiledOrder) -> None:
    """Count a landing of the lane's action."""
    _flip_beat_once(lane, order)
    lane.action.landed += 1


def _flip_beat_once(lane: Lane, order: CompiledOrder) -> None:
    """Flip an attacker's `beat` between 0 and 1, unless this attack has done so by landing.

    Attacks alternate between two schedules, and the beat picks the schedule of the next attack.
    """
    if not lane.action.landed and order.ability.kind is Kind.ATTACK:
        lane.combatant.beat ^= 1


def note_payment(lane: Lane) -> None:
    """Record that the lane's action has been paid for."""
    lane.action.paid = True


def note_identified(lane: Lane) -> None:
    """Record that the enemy has made out the spell that the lane is casting."""
    lane.action.is_identified = True


def note_damage(lane: Lane, amount: int) -> None:
    """Add to the damage taken during the lane's action."""
    lane.action.damage_taken += amount


def note_lost_work(fight: Fight, lane: Lane, since: int) -> None:
    """Take the work done since the tick `since` off the action's total, as it has been lost.

    The total is the time since `worked_from`, so that tick is moved later.
    """
    ticks_lost = fight.now - since
    lane.action.worked_from = min(fight.now, lane.action.worked_from + ticks_lost)


def go_on(fight: Fight, lane: Lane) -> None:
    """Leave a finished phase for the next one, or finish the action."""
    action = lane.action
    phase = lane.action.phase
    order = lane.action.order
    assert order is not None
    if phase.keeps:  # such as loading a crossbow, which stays done if the action is dropped
        lane.combatant.gear_at(order.ability.gear).ready_to(phase.stage + 1)
    has_next_phase = action.at + 1 < len(action.schedule.phases)
    is_out_of_turn = fight.rounds.has_turns and fight.tick.turn_of != lane.combatant.index
    if phase.lands and is_out_of_turn and phase.to_end == 0:
        has_next_phase = False  # a readied action lands only once, unless it is channelled

    if has_next_phase and can_pay(fight, lane, action.schedule.phases[action.at + 1]):
        _leave_phase(fight, lane)
        if phase.ends is not Ends.TIMED:  # its length was not counted in `action.elapsed`
            _reset_origin(fight, lane)
        action.followed_on = True
        _enter_phase(fight, lane, action.at + 1)
    elif action.schedule_to_resume is not None:  # a penalty is over
        go_back(fight, lane, action.back_stage)
    else:
        _finish_action(fight, lane, order)


def _finish_action(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """End an action that has no more phases to play, and queue the next attack of its routine."""
    was_interrupted = lane.action.schedule.is_penalty  # then only its penalty has finished
    if not was_interrupted:
        _flip_beat_once(lane, order)  # even an attack that never landed takes its beat
        if order.follows is not None:
            questions.queue(lane, order.follows)
    drop_action(fight, lane)


def can_pay(fight: Fight, lane: Lane, phase: Phase) -> bool:
    """Return whether a lane can pay what a phase, or one step of it, costs."""
    return phase.costs is None or not pools.short_of(acting(fight, lane, RULE), phase.costs)


def pay_for(fight: Fight, lane: Lane, phase: Phase) -> None:
    """Pay what a phase, or one step of it, costs."""
    if phase.costs is not None:
        pools.pay(acting(fight, lane, RULE), phase.costs)


def go_back(fight: Fight, lane: Lane, stage: i64) -> None:
    """Start the action over from a stage: the index of a phase in the ruleset's list."""
    action = lane.action
    _leave_phase(fight, lane)
    action.ticks_aimed = action.ticks_held = 0
    # If a penalty is being played, the action's own schedule was put aside.
    schedule = action.schedule_to_resume or action.schedule
    action.schedule_to_resume = None
    _start_schedule(fight, lane, schedule, stage)


def pay_penalty(fight: Fight, lane: Lane, penalty: Schedule, back_to: int) -> None:
    """Play a penalty's phases in place of the rest of the action.

    Afterwards the action starts over from the stage `back_to`, or ends if that is NO_RESTART.
    """
    action = lane.action
    # A penalty may last until the broken action would have ended, so note when that is.
    action.planned_end = lane.due
    if action.phase.ends is Ends.TIMED:
        action.planned_end = action.tick_after(action.elapsed + action.phase.to_end, fight.clock)
    starts_over = back_to != NO_RESTART
    if starts_over and action.schedule_to_resume is None:  # a second penalty keeps the first's
        action.schedule_to_resume = action.schedule
        action.back_stage = back_to
    _leave_phase(fight, lane)
    questions.stop_rethinking(lane)
    _start_schedule(fight, lane, penalty, stage=0)


def drop_action(fight: Fight, lane: Lane) -> None:
    """End a lane's action where it stands, and leave the lane to choose again."""
    if fight.journal is not None:
        _log_remarks(fight, lane)
    _leave_phase(fight, lane)
    lane.action.order = None
    lane.action.phase = NO_PHASE
    lane.action.schedule_to_resume = None
    lane.state = State.CHOOSING
    questions.stop_rethinking(lane)


def _log_remarks(fight: Fight, lane: Lane) -> None:
    """Log each remark of an action that is ending, if its test holds."""
    ability = lane.action.ability()
    if ability is not None and ability.remarks is not None:
        for remark in ability.remarks:
            if remark.test.value(preview_context(fight, lane)):
                events.note(fight, source_of(lane), lane.combatant, remark.words)


def end_rest(lane: Lane) -> None:
    """Mark a lane as ready to choose again, if its rest has run out."""
    if lane.state is State.DUE:
        lane.state = State.CHOOSING


def rest(fight: Fight, lane: Lane, until: int) -> None:
    """Do nothing until a tick. It is no action, so the log says nothing."""
    is_unchanged = lane.state is State.RESTING and lane.due == until
    if not is_unchanged:
        lane.state = State.RESTING
        lane.due = until
        retime(fight, lane)


def use_up_round(fight: Fight, lane: Lane) -> None:
    """Keep a combatant from acting until the round after the one in which its action began.

    This is for an action that takes the whole round, and is cut short after it has moved or landed.
    """
    began = lane.action.began
    fight.lane_of(lane.combatant).free_at = began + fight.rounds.until_next(began)


def delay(fight: Fight, lane: Lane, native_ticks: int) -> None:
    """Delay a lane by some native ticks.

    A timed phase, a step or a fixed rest ends that much later. Otherwise the delay is added to
    `lane.owed`, and is served before whatever comes next.
    """
    action = lane.action
    span = fight.clock.span(native_ticks)
    is_timed = action.phase.ends is Ends.TIMED or action.phase.ends is Ends.STEPS
    is_running = lane.state is State.PLAYING or lane.state is State.DUE
    has_end = lane.due != NEVER
    is_instant = not action.phase.name
    is_fixed_rest = lane.state is State.RESTING and not lane.question.alert  # news cannot end it
    if is_running and not is_instant and is_timed and has_end:
        action.origin += span
        _play_until(fight, lane, lane.due + span)
    elif is_fixed_rest and has_end:
        rest(fight, lane, lane.due + span)
    else:
        lane.owed += native_ticks


def serve_delay(fight: Fight, lane: Lane) -> int:
    """Clear the delay that a lane owes, and return it in ticks for the caller to wait out."""
    owed = lane.owed
    lane.owed = 0
    return fight.clock.span(owed)


def take_next_step(fight: Fight, lane: Lane, schedule: Schedule, blocked: bool) -> None:
    """Time a move's next step or, if the mover is `blocked`, have it sleep until there is room.

    `schedule` is the move's schedule at the mover's present speed.
    """
    action = lane.action
    action.entered = fight.now
    _change_pace(fight, lane, schedule)
    if lane.owed:  # a delay puts off this step and all the later ones
        action.origin += serve_delay(fight, lane)
    # Several steps can fall on one tick, and a blocked mover tries them all before it sleeps.
    if blocked and _tick_of_step(fight, lane, action.steps + 1) > fight.now:
        _sleep_until_room(fight, lane)
    else:
        _play_until(fight, lane, count_next_step(fight, lane))


def _change_pace(fight: Fight, lane: Lane, schedule: Schedule) -> None:
    """Switch a move to a new schedule, if the mover has been hasted or slowed on the way.

    A move that began with an allowance of steps keeps its schedule, and so its allowance.
    """
    has_step_allowance = lane.action.schedule.most_steps > 0
    if schedule is not lane.action.schedule and not has_step_allowance:
        lane.action.schedule = schedule
        _reset_origin(fight, lane)


def _sleep_until_room(fight: Fight, lane: Lane) -> None:
    """Mark a mover as blocked. It has no timeout until `unblock` gives it one."""
    fight.has_blocked = True
    lane.state = State.BLOCKED
    lane.due = NEVER
    events.phase(fight, lane)


def count_next_step(fight: Fight, lane: Lane) -> int:
    """Add one to a move's count of steps, and return the tick on which that step is due."""
    lane.action.steps += 1
    return _tick_of_step(fight, lane, lane.action.steps)


def _tick_of_step(fight: Fight, lane: Lane, step: int) -> int:
    """Return the tick on which a move's step is due. Step 1 is the first after `action.origin`."""
    schedule = lane.action.schedule
    # One step takes the fraction `step_top / step_bottom` of a native tick.
    native_ticks = ceil_div(step * schedule.step_top, schedule.step_bottom)
    return lane.action.tick_after(native_ticks, fight.clock)


def rejoin_move(fight: Fight, lane: Lane) -> int:
    """Skip the steps that a blocked mover has slept through, and return the tick of its next."""
    action = lane.action
    schedule = lane.action.schedule
    # Turn the time since the origin into steps, by the inverse of `_tick_of_step`.
    waited = fight.clock.in_native(fight.now - 1 - action.origin)
    waited_at_pace = waited * schedule.scale_bottom // schedule.scale_top
    steps_passed = waited_at_pace * schedule.step_bottom // schedule.step_top
    # Jump to just short of the present, and count the last steps one by one, as they are rounded.
    action.steps = max(action.steps, steps_passed - 1)
    due = count_next_step(fight, lane)
    while due < fight.now:
        due = count_next_step(fight, lane)
    return due


def unblock(fight: Fight, lane: Lane, due: int) -> None:
    """Hand a blocked mover back to its process, to take its next step on the tick `due`."""
    lane.action.entered = fight.now
    _play_until(fight, lane, due)


def _start_schedule(fight: Fight, lane: Lane, schedule: Schedule, stage: i64) -> None:
    """Begin a schedule at its first phase whose stage is `stage` or later."""
    lane.action.schedule = schedule
    lane.action.followed_on = False  # no earlier phase of this schedule has led up to it
    _reset_origin(fight, lane)
    index: i64 = 0
    while schedule.phases[index].stage < stage:
        index += 1
    _enter_phase(fight, lane, index)


def _reset_origin(fight: Fight, lane: Lane) -> None:
    """Make the present tick the origin from which the action's time and steps are counted."""
    lane.action.origin = fight.now
    lane.action.elapsed = lane.action.steps = 0


def _enter_phase(fight: Fight, lane: Lane, index: i64) -> None:
    """Enter the phase at this index: work out when it ends, give its mark, and set its timeout."""
    action = lane.action
    action.at = index
    action.entered = fight.now
    action.phase = phase = action.schedule.phases[index]
    if not phase.name:  # an instant, which lands without taking time
        lane.due = fight.now
        report(fight, lane)
        return
    if phase.ends is Ends.TIMED and phase.rolled is None:
        action.elapsed += phase.ticks
        due = action.tick_after(action.elapsed, fight.clock)
    else:
        due = _variable_end(fight, lane, phase)
    # A delay that could not be served before makes this phase longer.
    if lane.owed and due != NEVER and (phase.ends is Ends.TIMED or phase.ends is Ends.STEPS):
        owed = serve_delay(fight, lane)
        action.origin += owed
        due += owed
    if phase.costs is not None and phase.ends is not Ends.STEPS:  # a move pays step by step
        pay_for(fight, lane, phase)
    if phase.mark is not None:
        _give_phase_mark(fight, lane, phase.mark)
    if phase.open:  # the agent may think again during this phase, so it is told of any news
        questions.catch_up(fight, lane)
        questions.watch(fight, lane)
    _play_until(fight, lane, due)


def _give_phase_mark(fight: Fight, lane: Lane, mark: Mark) -> None:
    """Give a combatant the mark of the phase that it enters. `_leave_phase` removes the mark."""
    target = lane.action.target
    against = NOBODY if target is None else target.index
    marks.give(
        fight,
        lane.combatant,
        mark,
        amount=1,
        lasts=UNLIMITED,
        source=source_of(lane),
        against=against,
        ends_on=mark.ends_on,
    )


def _leave_phase(fight: Fight, lane: Lane) -> None:
    """Add up the time of a phase that is over, if it is counted, and remove its mark."""
    if lane.action.phase.is_counted:
        _count_time(fight, lane)
    mark = lane.action.phase.mark
    if mark is not None:
        marks.remove(fight, lane.combatant, mark)


def _count_time(fight: Fight, lane: Lane) -> None:
    """Add the time in an aim or a hold that is over to the action's totals."""
    action = lane.action
    action.ticks_aimed = action.time_aimed(fight.now)
    action.ticks_held = action.time_held(fight.now)
    action.entered = fight.now  # or the same time would be counted again


def _play_until(fight: Fight, lane: Lane, due: int) -> None:
    """Hand the lane back to its process, which will wait until `due`."""
    lane.state = State.PLAYING
    lane.due = due
    retime(fight, lane)
    if due == fight.now:
        fight.tick.has_instant_phase = True
    events.phase(fight, lane)


def _variable_end(fight: Fight, lane: Lane, phase: Phase) -> int:
    """Return the tick on which a phase ends, for one whose length is known only now.

    This also starts the count of a move's steps, and lists a hold among those to be watched.
    """
    action = lane.action
    order = lane.action.order
    assert order is not None
    if phase.ends is Ends.STEPS:
        _reset_origin(fight, lane)
        return count_next_step(fight, lane)
    if phase.ends is Ends.HOLD:  # `watching` ends it sooner if its condition comes true
        if lane not in fight.tick.holding:
            fight.tick.holding.append(lane)
        return NEVER if order.hold_for == UNLIMITED else fight.after(order.hold_for)
    if phase.ends is Ends.OWN_TURN:
        return NEVER  # `turns` ends it
    if phase.ends is Ends.SLOT:
        slot_as_bit = 1 << phase.slot
        return fight.now + fight.rounds.until_slot(fight.now, slot_as_bit)
    if phase.ends is Ends.NEXT_ROUND:
        return fight.now + fight.rounds.until_next(fight.now)
    if phase.ends is Ends.PLANNED_END:
        return max(action.planned_end, fight.now)
    return _rolled_end(fight, lane, phase)


def _rolled_end(fight: Fight, lane: Lane, phase: Phase) -> int:
    """Roll a phase's length, add it to `action.elapsed`, and return the tick on which it ends."""
    action = lane.action
    assert phase.rolled is not None
    ticks = phase.rolled.value(acting(fight, lane, LENGTH))
    if ticks < 0:
        raise FightError(f"{lane.combatant.name}'s {phase.name} would take {ticks} ticks")
    if ticks >= NEVER:  # as for a wait that only its order's `until` ends
        return NEVER
    ticks_left_in_action = ticks + phase.to_end
    if ticks_left_in_action == 0 and action.began == fight.now:
        ticks = 1  # every action takes at least one tick
    action.elapsed += ticks
    return action.tick_after(action.elapsed, fight.clock)
