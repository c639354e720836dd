"""These functions wake a lane for a choice when it is free, or when something concerns it."""

from __future__ import annotations

from des.engine.choice.consider import may_abort
from des.engine.plan.clock import NEVER
from des.engine.plan.lists import is_among
from des.engine.plan.orders import Choice, Wake
from des.engine.plan.tables import UNLIMITED, Ends
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane, Rethink, State
from des.engine.time import phases, questions, slots


def set_free(fight: Fight, lane: Lane) -> None:
    """Ask a lane with no action to choose one, or let it rest if it cannot choose.

    A side lane chooses only if it has an automatic policy. With turns, a main lane chooses only in
    its own.
    """
    me = lane.combatant
    if lane.is_side:
        can_choose = me.sheet.automatic is not None
    else:
        can_choose = not fight.rounds.has_turns or fight.tick.turn_of == me.index
    if not (can_choose and me.able()):
        stop_asking(fight, lane)
    elif fight.rounds.slotted:
        slots.ask_in_turn(fight, lane)
    else:
        questions.ask(fight, lane)


def stop_asking(fight: Fight, lane: Lane) -> None:
    """Let a lane rest until something else wakes it."""
    questions.set_alert(lane, False)
    phases.rest(fight, lane, NEVER)


def wake_if_able(fight: Fight, me: Combatant) -> None:
    """Wake the idle lanes of a combatant who may be able to act again, as after being healed."""
    if not me.able():
        return
    lane = fight.lane_of(me)
    if not lane.is_busy():
        if lane.free_at > fight.now:  # its action for this round is used up
            phases.rest(fight, lane, lane.free_at)
        elif _rests_until_woken(lane):
            set_free(fight, lane)
    if lane.side is not None and _rests_until_woken(lane.side):
        set_free(fight, lane.side)


def think_again(fight: Fight, lane: Lane) -> None:
    """Ask a lane that waits for its slot whether to give its action up for another."""
    order = lane.action.order
    if order is None or not order.scripted:  # a member's scripted `orders` are not reconsidered
        questions.ask_as_if_free(fight, lane, Rethink.AT_GATE)


def tell(fight: Fight, lane: Lane, reason: Wake) -> None:
    """Let a busy lane react, if its policy wakes for this reason and it could do anything."""
    order = lane.action.order
    # With slots or turns, each combatant chooses in those and at no other time.
    if order is None or order.scripted or fight.rounds.slotted or fight.rounds.has_turns:
        return
    policy = fight.policy_of(lane)
    if not is_among(reason, policy.reacts_to):
        return
    can_switch_target = lane.action.phase.ends is Ends.HOLD or reason is Wake.TARGET_LOST
    has_hand_free = policy.reacts_beside and (lane.side is None or not lane.side.is_busy())
    if can_switch_target or has_hand_free or may_abort(fight, lane):
        questions.ask_to_react(fight, lane, reason)


def wait(fight: Fight, lane: Lane, choice: Choice | None) -> None:
    """Rest a lane that has nothing to begin.

    It is asked again when its wait or its policy's patience runs out, or when something happens.
    """
    if lane.owed:  # it has been delayed, and no news can cut that short
        questions.set_alert(lane, False)
        phases.rest(fight, lane, fight.now + phases.serve_delay(fight, lane))
        return
    if choice is not None and choice.goal.passes and not lane.question.alert:
        events.choice(fight, lane, choice)  # only the first of several passes in a row is logged
    if fight.rounds.has_turns and not lane.is_side:
        stop_asking(fight, lane)  # which ends its turn
        return
    if choice is None and fight.policy_of(lane).patience == UNLIMITED:
        stop_asking(fight, lane)  # its policy never wants to be asked again
        return
    questions.set_alert(lane, True)
    questions.watch(fight, lane)  # what the others chose in this wave is new to it
    phases.rest(fight, lane, fight.after(_length_of_wait(fight, lane, choice)))


def _length_of_wait(fight: Fight, lane: Lane, choice: Choice | None) -> int:
    """Return the native ticks that an idle lane rests for, if nothing happens meanwhile.

    That is the choice's own `wait`, or else its policy's patience, or else a round.
    """
    if choice is not None and choice.wait:
        return choice.wait
    patience = fight.policy_of(lane).patience
    ticks = patience if patience > 0 else fight.rounds.length
    if fight.rounds.slotted:  # it must not sleep through the first slot of the next round
        return min(ticks, fight.rounds.until_next(fight.now))
    return ticks


def _rests_until_woken(lane: Lane) -> bool:
    """Return whether a lane is resting until something wakes it."""
    return lane.state is State.RESTING and lane.due == NEVER
