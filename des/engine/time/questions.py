"""Keeping track of who has to be asked for a choice, why, and what they answered."""

from __future__ import annotations

from des.engine.plan.lists import is_among
from des.engine.plan.orders import Choice, CompiledOrder, Wake
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_REASONS, Lane, Rethink


def ask(fight: Fight, lane: Lane) -> None:
    """The lane chooses in this wave."""
    if not lane.question.asked:
        lane.question.asked = True
        fight.tick.asking.append(lane)


def ask_to_react(fight: Fight, lane: Lane, reason: Wake) -> None:
    if not is_among(reason, lane.question.reasons):
        lane.question.reasons = [*lane.question.reasons, reason]
    ask(fight, lane)


def ask_as_if_free(fight: Fight, lane: Lane, why: Rethink) -> None:
    lane.question.rethink = why
    ask(fight, lane)


def stop_rethinking(lane: Lane) -> None:
    lane.question.rethink = Rethink.NO


def answer(fight: Fight, lane: Lane, choice: Choice | None) -> None:
    """None waits until something happens or, in mid-action, carries on."""
    question = lane.question
    question.answered, question.choice, question.seen = True, choice, fight.changes
    lane.combatant.count_choice()


def forget_answer(lane: Lane) -> None:
    lane.question.answered, lane.question.choice = False, None


def close(fight: Fight, lane: Lane) -> Choice | None:
    """Gives the answer, which is about to be acted on."""
    question, choice = lane.question, lane.question.choice
    forget_answer(lane)
    question.asked, question.reasons, question.said_at = False, NO_REASONS, fight.now
    if choice is None or not choice.holds_back:
        if choice is not None and choice.begins is not None and not choice.begins.beside:
            question.held_back = None
    elif question.held_back is not choice.goal:
        question.held_back, question.held_since = choice.goal, fight.now
    return choice


def queue(lane: Lane, order: CompiledOrder | None) -> None:
    """The order is to be given once a penalty, or the blow before it in a routine, is over."""
    lane.question.queued = order


def set_alert(lane: Lane, alert: bool) -> None:
    lane.question.alert = alert


def watch(fight: Fight, lane: Lane) -> None:
    """Have the referee look at this lane whenever something has happened."""
    if not lane.question.watched:
        lane.question.watched = True
        fight.tick.watching.append(lane)


def catch_up(fight: Fight, lane: Lane) -> None:
    """The lane has seen all that has happened so far."""
    lane.question.seen = fight.changes


def take_watchers(fight: Fight) -> list[Lane]:
    """All who were watching. Those who go on doing so have to `watch` again."""
    lanes, fight.tick.watching = fight.tick.watching, []
    for lane in lanes:
        lane.question.watched = False
    return lanes
