"""These functions keep track of who has to be asked for a choice, why, and what they answered."""

from __future__ import annotations

from des.engine.plan.lists import is_among
from des.engine.plan.orders import Choice, CompiledOrder, Wake
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_REASONS, Lane, Rethink


def ask(fight: Fight, lane: Lane) -> None:
    """Have a lane make a choice in this wave."""
    if not lane.question.asked:
        lane.question.asked = True
        fight.tick.asking.append(lane)


def ask_to_react(fight: Fight, lane: Lane, reason: Wake) -> None:
    """Ask a busy lane whether it wants to react, for this reason."""
    if not is_among(reason, lane.question.reasons):
        lane.question.reasons = [*lane.question.reasons, reason]
    ask(fight, lane)


def ask_as_if_free(fight: Fight, lane: Lane, why: Rethink) -> None:
    """Ask a busy lane what it would do if it were free."""
    lane.question.rethink = why
    ask(fight, lane)


def stop_rethinking(lane: Lane) -> None:
    """Stop treating a busy lane as though it were free."""
    lane.question.rethink = Rethink.NO


def answer(fight: Fight, lane: Lane, choice: Choice | None) -> None:
    """Record a lane's answer. None waits until something happens or, in mid-action, carries on."""
    question = lane.question
    question.answered = True
    question.choice = choice
    question.seen = fight.changes  # nothing up to now is news to it any more
    lane.combatant.count_choice()


def forget_answer(lane: Lane) -> None:
    """Clear a lane's answer."""
    lane.question.answered = False
    lane.question.choice = None


def close(fight: Fight, lane: Lane) -> Choice | None:
    """Close the question to a lane, and return its answer to be acted on.

    If the answer holds an order back until its `hold_until`, note when that wait began.
    """
    question = lane.question
    choice = lane.question.choice
    forget_answer(lane)
    question.asked = False
    question.reasons = NO_REASONS
    question.said_at = fight.now
    if choice is None:
        return None
    if choice.holds_back:
        if question.held_back is not choice.goal:
            question.held_back = choice.goal
            question.held_since = fight.now
    elif choice.begins is not None and not choice.begins.beside:  # a main action ends the wait
        question.held_back = None
    return choice


def queue(lane: Lane, order: CompiledOrder | None) -> None:
    """Set the order that a lane takes up next, as after a penalty or an attack of a routine."""
    lane.question.queued = order


def set_alert(lane: Lane, alert: bool) -> None:
    """Set whether a lane with no action is asked again when something happens."""
    lane.question.alert = alert


def watch(fight: Fight, lane: Lane) -> None:
    """List a lane among those that `watching.last_call` checks when something has happened."""
    if not lane.question.watched:
        lane.question.watched = True
        fight.tick.watching.append(lane)


def catch_up(fight: Fight, lane: Lane) -> None:
    """Record that a lane has seen all that has happened so far, so only later news wakes it."""
    lane.question.seen = fight.changes


def take_watchers(fight: Fight) -> list[Lane]:
    """Remove and return all the lanes that are watching.

    A lane that is to go on watching has to be passed to `watch` again.
    """
    lanes = fight.tick.watching
    fight.tick.watching = []
    for lane in lanes:
        lane.question.watched = False
    return lanes
