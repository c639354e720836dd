"""The referee plays each tick rank by rank, and each rank in waves.

In a wave, every effect is rolled from one state, and then all are applied. The triggers that they
set off are rolled and applied in the same way, until none is left. Then each action goes on, and
all who are free choose, without seeing one another's choices.

A *rank* is those who act together within a tick. A *lane* is one combatant's place in its action.
"""

from __future__ import annotations

from typing import Final

from des.engine.arrivals import arrive
from des.engine.effects import landing, wounds, zones
from des.engine.ending import check_end, end, is_closing_in, stalemate_at
from des.engine.plan.formulas import FightError
from des.engine.plan.orders import NOBODY
from des.engine.plan.tables import FREE_STEP, Ends
from des.engine.rules import marks, pools, rolls, triggers
from des.engine.state import events
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_PLACE, Lane, State
from des.engine.state.pending import Alarm, Timer
from des.engine.state.tick import NO_LANES, Step
from des.engine.time import movement, phases, questions, ranks, slots, turns, waiting, watching
from des.engine.time.actions import act_on_answers, hear_answers
from des.engine.time.process import schedule_timeouts

_MAX_WAVES: Final = 100_000  # on one tick
_MAX_TRIGGERS: Final = 10_000  # from one wave
_EXTRA_TRIGGERS_PER_COMBATANT: Final = 100


def play(fight: Fight) -> bool:
    """Play to the end and return True, or return False at a pause. Call again to go on.

    A fight pauses after the tick `pause_after`, and when a policy leaves its answer to the caller.
    """
    while not fight.score.reason:  # the reason for its end, which is empty until then
        if not take_step(fight):
            return False
    return True


def take_step(fight: Fight) -> bool:
    """Do the referee's next piece of work, and return False if the fight pauses instead.

    The branches are in order of urgency. A fight can be forked between any two steps.
    """
    tick = fight.tick
    if tick.step is Step.ROLLED:
        _apply_wave(fight)
    elif tick.fired:
        _roll_triggers(fight)
    elif tick.step is Step.APPLIED:
        _finish_wave(fight)
    elif tick.asking:
        return _choose(fight)
    elif tick.has_instant_phase:  # a phase of no length has begun
        tick.has_instant_phase = False
        schedule_timeouts(fight)
    elif tick.is_new:
        _open_tick(fight)
    elif tick.holding and _are_holds_to_be_tested(fight):
        watching.loose_held_shots(fight)
    elif tick.due or tick.timers is not None:
        _roll_wave(fight)
    elif tick.later:
        ranks.call_next_rank(fight)
    elif tick.watching and tick.watchers_saw != fight.changes:
        watching.last_call(fight)
    elif tick.turns:
        turns.begin_or_end(fight)
    else:
        return _advance(fight)
    return True


def _are_holds_to_be_tested(fight: Fight) -> bool:
    """Return whether something has happened that may release a held shot or spell.

    A hold answers what others do, so it is not tested while the tick's first wave is still due.
    """
    tick = fight.tick
    is_first_wave_due = tick.waves == 0 and bool(tick.due)
    return tick.holders_saw != fight.changes and not is_first_wave_due


def waiting_for_answer(fight: Fight) -> Lane | None:
    """Return the lane that a paused fight is asking. Reply with `questions.answer`."""
    for lane in fight.tick.asking:
        if not lane.question.answered:
            return lane
    return None


def settle_triggers(fight: Fight) -> None:
    """Roll and apply the triggers that have been set off, and all that they lead to.

    This is for a fight that is over. In one that is not, `take_step` does it between other work.
    """
    while fight.tick.fired:
        _roll_triggers(fight)
        apply_pending(fight)
    fight.tick.chain.clear()


def _advance(fight: Fight) -> bool:
    """Run SimPy to the next tick with work for the referee. Return False at a pause.

    If the time limit or a stalemate comes first, the fight may end there.
    """
    if fight.plan.until_timed:  # the clock alone can make the scenario's `until` true
        fight.visit_next_tick()
    upcoming = schedule_timeouts(fight)
    # With turns, the tick of the time limit is not played, as it would begin another round.
    limit = fight.plan.time_limit
    last_tick = limit - 1 if fight.rounds.has_turns else limit
    while upcoming <= min(last_tick, stalemate_at(fight)):
        if upcoming > fight.pause_after:
            return False
        fight.now = upcoming
        changes_before = fight.changes
        fight.timeline.go_to(upcoming)
        upcoming = schedule_timeouts(fight)
        tick = fight.tick
        has_news = fight.changes != changes_before
        if tick.due or fight.now in fight.timers or (has_news and _is_watched(fight)):
            tick.is_new = True
            return True
    _end_unless_closing_in(fight)
    return True


def _end_unless_closing_in(fight: Fight) -> None:
    """End a fight at its stalemate or its time limit, whichever comes first.

    A stalemate is put off instead while anyone is still closing in on an enemy.
    """
    limit = fight.plan.time_limit
    stalemate = stalemate_at(fight)
    if stalemate <= limit and is_closing_in(fight):
        fight.score.progress(stalemate)
    else:
        fight.now = min(limit, stalemate)
        end(fight, "stalemate" if stalemate <= limit else "time_limit")


def _is_watched(fight: Fight) -> bool:
    """Return whether a lane, a held shot or the scenario's `until` waits on a condition."""
    return bool(fight.tick.watching or fight.tick.holding) or fight.plan.until is not None


def _open_tick(fight: Fight) -> None:
    """Begin a tick: bring in arrivals, take up its timers, and open its slot of the round."""
    tick = fight.tick
    tick.is_new = False
    tick.waves = 0
    ranks.begin_tick(fight)
    if fight.rounds.slotted:
        events.slot(fight)
    tick.timers = timers = fight.take_timers()
    if timers is not None:
        fight.changed()
        if any(timer.alarm is Alarm.ARRIVE for timer in timers):
            arriving = [
                fight.combatants[timer.combatant] for timer in timers if timer.alarm is Alarm.ARRIVE
            ]
            arrive(fight, arriving)
        if fight.rounds.has_turns:
            turns.take_up(fight, timers)
        if fight.plan.ranked:
            apply_pending(fight)  # before all ranks, so that none of them is special
    if fight.rounds.slotted:
        slots.open_slot(fight)
    check_end(fight)


def _roll_wave(fight: Fight) -> None:
    """Make a wave of the lanes that are due: roll each action that lands, and plan each step."""
    tick = fight.tick
    # With slots, the lanes are ranked for the first wave, and `slots` ranks any who come later.
    if fight.plan.ranked and (tick.waves == 0 or not fight.rounds.slotted):
        ranks.keep_to_ranks(fight)
    wave = tick.take_due() if tick.due else NO_LANES
    if tick.turn_of != NOBODY and len(wave) > 1:  # someone may be acting out of turn
        wave = turns.readied_actions_first(fight, wave)
    tick.wave = tick.landing = wave
    ranks.sort_lanes(wave)
    _count_wave(fight, wave)
    for lane in wave:
        order = lane.action.order
        phase = lane.action.phase
        if order is None or lane.state is not State.DUE:
            continue  # only a rest has ended, or the lane has been dealt with since it reported
        phases.join_wave(lane)
        fight.changed()
        if phase.lands:
            landing.work_out(fight, lane, order)
        elif phase.ends is Ends.STEPS or phase is FREE_STEP:
            movement.plan_step(fight, lane, order)
    tick.step = Step.ROLLED


def _roll_triggers(fight: Fight) -> None:
    """Roll the effects of every trigger that has been set off, and refuse a chain without end."""
    tick = fight.tick
    all_fired = tick.fired
    tick.fired = []
    for fired in all_fired:
        tick.chain.append(fired.trigger.name)
        rolls.work_out_trigger(fight, fired)
    if len(tick.chain) > _MAX_TRIGGERS + _EXTRA_TRIGGERS_PER_COMBATANT * len(fight.combatants):
        looping = tick.chain[len(tick.chain) // 2 :]  # the first half may only lead to the loop
        names = ", ".join(sorted({repr(name) for name in looping}))
        raise FightError(f"time has stopped: triggers set each other off without end: {names}")
    if tick.hurt or tick.pending:
        fight.changed()
    tick.step = Step.ROLLED


def _apply_wave(fight: Fight) -> None:
    """Move the wave's movers, and then apply all the effects that the wave has rolled."""
    tick = fight.tick
    wave = tick.landing
    tick.landing = NO_LANES
    for lane in wave:
        if lane.move.wants != NO_PLACE:
            movement.take_steps(fight, wave)  # one call moves all of them
            break
    for lane in wave:
        action = lane.action
        if lane.state is State.LANDING and action.phase.lands and action.order is not None:
            landing.apply(fight, lane, action.order)
    apply_pending(fight)
    tick.step = Step.APPLIED


def apply_pending(fight: Fight) -> None:
    """Run any timers that are due, and then apply all damage, pending effects, falls and zones."""
    tick = fight.tick
    timers = tick.timers
    tick.timers = None
    if timers is not None:
        _run_timers(fight, timers)
    if tick.hurt or tick.pending:
        wounds.take_damage(fight)
        for pending in tick.pending:
            pending.effect.apply(fight, pending)
        tick.pending.clear()
        wounds.apply_falls(fight)
    if fight.zones and not tick.fired:  # a trigger that is still to come may end a zone
        zones.update(fight)


def _run_timers(fight: Fight, timers: list[Timer]) -> None:
    """Roll the delayed and repeating effects that are due, and then refill pools and end marks.

    In that order, a mark that repeats, such as poison, takes effect once more on the tick that it
    ends.
    """
    for timer in timers:
        fired = timer.fired
        if fired is not None and timer.alarm is Alarm.REPEAT:
            fired = triggers.repeat(fight, timer, fired)
        if fired is not None:
            rolls.work_out_trigger(fight, fired)
    for timer in timers:
        if timer.alarm is Alarm.REFILL:
            pools.refill(fight, fight.combatants[timer.combatant], timer.which)
        elif timer.alarm is Alarm.EXPIRE:
            marks.expire(fight, fight.combatants[timer.combatant])
            waiting.wake_if_able(fight, fight.combatants[timer.combatant])


def _finish_wave(fight: Fight) -> None:
    """Check whether the fight is over and, if it is not, let each action in the wave go on."""
    tick = fight.tick
    wave = tick.wave
    tick.wave = NO_LANES
    tick.step = Step.NONE
    if tick.chain:
        tick.chain.clear()
    check_end(fight)
    if not fight.score.reason:
        for lane in wave:
            _go_on(fight, lane)


def _go_on(fight: Fight, lane: Lane) -> None:
    """Move a lane on to its next phase or step after a wave, or free it if its action is over."""
    order = lane.action.order
    phase = lane.action.phase
    stepped = movement.end_step(lane)
    if order is not None and lane.state is State.LANDING:
        if phase is FREE_STEP:
            movement.end_free_step(fight, lane, order)
        elif phase.ends is Ends.STEPS:
            movement.keep_moving(fight, lane, order, stepped)
        else:
            phases.go_on(fight, lane)
        main = fight.lane_of(lane.combatant)
        if lane.is_side and phase.lands and main.question.alert and not main.with_referee():
            questions.ask(fight, main)  # it was waiting on its other hand, and keeps its rank
    elif order is not None and phase.open:  # it waits at a gate, and may change its mind
        waiting.think_again(fight, lane)
    # A lane with no action chooses, unless it is in a rest that news cannot end.
    if not lane.is_busy() and (lane.with_referee() or lane.question.alert):
        phases.end_rest(lane)
        waiting.set_free(fight, lane)


def _choose(fight: Fight) -> bool:
    """Ask each lane that has a choice to make, and then act on all the answers.

    Return False at a pause.
    """
    if not hear_answers(fight):
        return False
    if fight.rounds.has_turns:  # an action that is interrupted as it begins makes no wave
        _count_wave(fight, fight.tick.asking)
    act_on_answers(fight)
    if fight.plan.until is not None:
        check_end(fight)
    return True


def _count_wave(fight: Fight, wave: list[Lane]) -> None:
    """Count a wave, and raise an error if one tick has so many that time has stopped."""
    fight.tick.waves += 1
    if fight.tick.waves > _MAX_WAVES:
        lane = wave[0]
        reason = "" if lane.action.order is None else f" ({lane.action.order.reason})"
        raise FightError(
            f"time has stopped: {lane.combatant.name} keeps acting on one tick{reason}"
        )
