"""Hearing the answers of all who are asked, and then acting on them together."""

from __future__ import annotations

from mypy_extensions import i64

from des.engine.choice.consider import NEEDLESS, consider, is_same_action, may_abort, may_step
from des.engine.choice.targets import target_trouble
from des.engine.plan.lists import is_among
from des.engine.plan.orders import NOBODY, Choice, CompiledOrder, Heading, Wake
from des.engine.plan.rules import Kind, Moment
from des.engine.plan.tables import UNLIMITED, Ends
from des.engine.rules import marks, triggers
from des.engine.space.distance import in_range
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.context import preview_context
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane, Rethink
from des.engine.state.pending import Alarm, Source, Timer
from des.engine.time import phases, questions, waiting
from des.engine.time.breaks import abort, costs_time
from des.engine.time.movement import begin_move
from des.engine.time.process import start_process
from des.engine.time.watching import has_time_limit


def hear_answers(fight: Fight) -> bool:
    """Get an answer from each lane that is asked. Return False if one has to come from outside."""
    for lane in fight.tick.asking:
        if lane.question.answered:
            continue
        choice: Choice | None = None
        if _may_answer(fight, lane):
            choice, policy = _standing_order(fight, lane), fight.policy_of(lane)
            if choice is None:
                if policy.is_outside:
                    return False
                choice = policy.decide(preview_context(fight, lane))
        questions.answer(fight, lane, choice)
    return True


def act_on_answers(fight: Fight) -> None:
    """Carry out the answers of all the lanes that were asked,
    and then warn those who are targeted.
    """
    lanes, fight.tick.asking = fight.tick.asking, []
    began = fight.actions
    for lane in lanes:
        choice = questions.close(fight, lane)
        if lane.combatant.able():
            _act(fight, lane, choice)
    if fight.warns_targets:
        for lane in lanes:
            _warn_target(fight, lane, began)


def open_side_lane(fight: Fight, lane: Lane) -> Lane:
    """Return a combatant's side lane, starting a process for it if it is new."""
    if lane.side is None:
        lane.side = Lane(lane.combatant, is_side=True)
        start_process(fight, lane.side)
    return lane.side


def _may_answer(fight: Fight, lane: Lane) -> bool:
    """Return whether a lane may choose: not on the last tick, while helpless, or with a delay to
    serve.
    """
    is_delayed = lane.owed != 0 and not lane.is_busy()
    return fight.now < fight.plan.time_limit and lane.combatant.able() and not is_delayed


def _standing_order(fight: Fight, lane: Lane) -> Choice | None:
    """Return the choice that comes before the agent's: to flee, a queued order, or the member's
    `orders`.
    """
    me, queued = lane.combatant, lane.question.queued
    if me.marks and not lane.is_side and marks.must_flee(me):
        away = consider(preview_context(fight, lane), me.sheet.flee) if lane.is_free() else ""
        return away if isinstance(away, Choice) else Choice(me.sheet.flee, None, NOBODY, 0)
    if queued is not None and not lane.is_busy():
        questions.queue(lane, None)
        if (queued_choice := _carry_on(fight, lane, queued)) is not None:
            return queued_choice
    while me.sheet.script and me.script.at < len(me.sheet.script) and not lane.is_side:
        ways, trouble = me.sheet.script[me.script.at], ""
        for order in ways:
            choice = consider(preview_context(fight, lane), order)
            if isinstance(choice, Choice):
                if choice.trouble and me.script.get_stuck():
                    words = f"waits with {order.reason} ({choice.trouble})"
                    events.note(fight, Source(me.index, 0, None, ""), me, words)
                return choice
            trouble = choice
        if trouble != NEEDLESS:
            events.wasted(fight, lane, ways[-1], trouble)
        me.script.skip()
    return None


def _carry_on(fight: Fight, lane: Lane, order: CompiledOrder | None) -> Choice | None:
    """Return the choice for a queued order.

    An attack in a routine takes another target if it must, and is skipped if it has none.
    """
    while order is not None:
        choice = consider(preview_context(fight, lane), order)
        if not isinstance(choice, Choice) and order.instead is not None and order.is_later_blow:
            choice = consider(preview_context(fight, lane), order.instead)
        if isinstance(choice, Choice):
            return choice
        order = order.follows if order.is_later_blow else None
    return None


def _act(fight: Fight, lane: Lane, choice: Choice | None) -> None:
    """Carry out one lane's answer: begin an action beside, change its mind, wait, or begin an
    action.
    """
    order, current = None if choice is None else choice.begins, lane.action.order
    if choice is not None and order is not None and order.beside:
        _begin(fight, open_side_lane(fight, lane), choice, order)
        if lane.is_free():
            questions.ask(fight, lane)
    elif current is not None and not _change_mind(fight, lane, current, choice):
        return
    elif choice is None or order is None:
        waiting.wait(fight, lane, choice)
    else:
        _begin(fight, lane, choice, order)


def _begin(fight: Fight, lane: Lane, choice: Choice, order: CompiledOrder) -> None:
    """Begin an action on a lane: log it, set off its triggers, and enter its free step or first
    phase.
    """
    me, ability, target = lane.combatant, order.ability, fight.combatant(choice.target)
    fight.changed()
    phases.begin_action(fight, lane, order, target)
    questions.set_alert(lane, False)
    is_ordered = order.scripted and order is choice.goal
    begin_move(lane, is_ordered and _takes_rounds(fight, me, order))
    if is_ordered and not lane.move.resumes:
        me.script.count(order)
    marks.happen_again(fight, me, Moment.BEGINS_ACTION, target)
    events.action(fight, lane, order, choice)
    if ability.on_begin is not None:
        triggers.fire_for_action(fight, lane, ability.on_begin)
    _watch_over(fight, lane, order)
    if _steps_first(fight, me, order, target):
        phases.begin_free_step(fight, lane, order)
    else:
        phases.begin_phases(fight, lane, order)


def _takes_rounds(fight: Fight, me: Combatant, order: CompiledOrder) -> bool:
    """Return whether an order is a move of so many steps a round, which may go on into the next."""
    if order.ability.kind is not Kind.MOVE or order.ticks != UNLIMITED:
        return False
    return marks.schedule_of(fight, me, order.ability).most_steps > 0


def _watch_over(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """Have the referee watch a new action, if it has a time limit,
    an `until` or a restless agent.
    """
    is_restless = fight.has_restless and is_among(Wake.ANYTHING, fight.policy_of(lane).reacts_to)
    if has_time_limit(order):
        fight.set_timer(fight.after(order.ticks), Timer(Alarm.LOOK, NOBODY))
    elif order.until is None and not is_restless:
        return
    questions.catch_up(fight, lane)
    questions.watch(fight, lane)


def _steps_first(
    fight: Fight, me: Combatant, order: CompiledOrder, target: Combatant | None
) -> bool:
    """Return whether an action begins with a free step."""
    if not may_step(fight, me, order):
        return False
    if order.step is not Heading.TOWARD or target is None:
        return True
    return not in_range(fight, me, target, order.ability.reach if order.ability.melee else i64(1))


def _warn_target(fight: Fight, lane: Lane, began: int) -> None:
    """Wake the target of each harmful action on this lane that is newer than number `began`."""
    action = lane.action
    if action.id > began and action.order is not None and action.order.ability.harmful:
        if action.target is not None:
            waiting.tell(fight, fight.lane_of(action.target), Wake.TARGETED)
    if lane.side is not None:
        _warn_target(fight, lane.side, began)


def _change_mind(fight: Fight, lane: Lane, current: CompiledOrder, choice: Choice | None) -> bool:
    """Weigh a busy combatant's answer against its action. True if it is now free to act on it."""
    rethink, order = lane.question.rethink, None if choice is None else choice.begins
    questions.stop_rethinking(lane)
    if choice is None or order is None:
        leaves_gate = rethink is Rethink.AT_GATE and choice is not None and choice.wait > 0
        if rethink is not Rethink.ABORTING and not leaves_gate:
            return False
    elif order.ability.kind is Kind.LOOSE:
        if not lane.is_due():
            events.choice(fight, lane, choice)
            phases.loose(fight, lane)
        return False
    elif is_same_action(current, order):
        target = fight.combatant(choice.target)
        if target is None or target is lane.action.target:
            return False
        is_waiting = lane.action.phase.ends is Ends.HOLD or rethink is Rethink.AT_GATE
        if is_waiting or _has_lost_target(fight, lane, current):
            events.choice(fight, lane, choice)
            phases.switch_target(fight, lane, target)
            return False
    return _give_up(fight, lane, choice, order is not None and order.ability.kind is Kind.ABORT)


def _give_up(fight: Fight, lane: Lane, choice: Choice | None, only_stops: bool) -> bool:
    """Abort a lane's action if the rules allow, and return whether it is free
    to begin another now.
    """
    rule = lane.action.phase.on_abort
    if rule is None or not may_abort(fight, lane):
        return False
    penalised = costs_time(fight, lane, rule)
    if choice is not None and (only_stops or penalised):
        events.choice(fight, lane, choice)
    if only_stops and not penalised:
        # Choose first: choosing the same again is no change of mind, and gets no new roll.
        questions.ask_as_if_free(fight, lane, Rethink.ABORTING)
        return False
    abort(fight, lane)
    if lane.is_busy() and not only_stops:
        questions.queue(lane, None if choice is None else choice.goal)
    if only_stops and not lane.is_busy():
        waiting.set_free(fight, lane)
        return False
    return not lane.is_busy()


def _has_lost_target(fight: Fight, lane: Lane, order: CompiledOrder) -> bool:
    """Return whether the action may take a new target: it is a move,
    or it cannot land on its own.
    """
    target, ability = lane.action.target, order.ability
    if target is None or not (ability.aimed or ability.moves or ability.kind is Kind.STABILIZE):
        return False
    return ability.moves or bool(target_trouble(fight, lane, order, target))
