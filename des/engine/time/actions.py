"""These functions collect the answers of all who are asked, and then act on them together."""

from __future__ import annotations

from mypy_extensions import i64

from des.engine.choice.consider import NEEDLESS, consider, is_same_action, may_abort, may_step
from des.engine.choice.targets import target_trouble
from des.engine.plan.dice import LENGTH
from des.engine.plan.lists import is_among
from des.engine.plan.orders import NOBODY, Choice, CompiledOrder, Heading, Wake
from des.engine.plan.rules import Kind, Moment
from des.engine.plan.tables import UNLIMITED, Ends, Shape
from des.engine.rules import marks, triggers
from des.engine.space.distance import gap_between, in_range
from des.engine.space.routes import is_menaced_at
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context, preview_context
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane, Rethink
from des.engine.state.pending import Alarm, Source, Timer
from des.engine.time import phases, questions, waiting
from des.engine.time.breaks import abort, costs_time
from des.engine.time.movement import begin_move
from des.engine.time.process import start_process
from des.engine.time.watching import has_time_limit, time_limit_of


def hear_answers(fight: Fight) -> bool:
    """Get an answer from each lane that is asked what to do, and record it.

    Return False, to pause the fight, if an answer has to come from outside. The answers so far are
    kept, so a second call goes on from that lane.
    """
    for lane in fight.tick.asking:
        if lane.question.answered:
            continue
        choice: Choice | None = None
        if _may_answer(fight, lane):
            choice = _standing_order(fight, lane)
            policy = fight.policy_of(lane)
            if choice is None:
                if policy.is_outside:  # a person or a caller answers, so the fight pauses
                    return False
                choice = policy.decide(preview_context(fight, lane))
        questions.answer(fight, lane, choice)
    return True


def act_on_answers(fight: Fight) -> None:
    """Carry out the answers of all the lanes that were asked, and then warn their targets."""
    lanes = fight.tick.asking
    fight.tick.asking = []
    last_old_id = fight.actions  # actions that begin below will have higher ids
    for lane in lanes:
        choice = questions.close(fight, lane)
        if lane.combatant.able():
            _act(fight, lane, choice)
    if fight.warns_targets:
        for lane in lanes:
            _warn_target(fight, lane, last_old_id)


def open_side_lane(fight: Fight, lane: Lane) -> Lane:
    """Return a combatant's side lane, starting a process for it if it is new."""
    if lane.side is None:
        lane.side = Lane(lane.combatant, is_side=True)
        start_process(fight, lane.side)
    return lane.side


def _may_answer(fight: Fight, lane: Lane) -> bool:
    """Return whether a lane may choose: not on the last tick, while helpless or while delayed."""
    is_delayed = lane.owed != 0 and not lane.is_busy()
    return fight.now < fight.plan.time_limit and lane.combatant.able() and not is_delayed


def _standing_order(fight: Fight, lane: Lane) -> Choice | None:
    """Return the choice that takes the place of the agent's, or None if the agent is to choose.

    Fleeing comes first, then a queued order, and then the member's scripted `orders`.
    """
    me = lane.combatant
    queued = lane.question.queued
    if me.marks and not lane.is_side and marks.must_flee(me):
        if lane.is_free():
            escape = consider(preview_context(fight, lane), me.sheet.flee)
            if isinstance(escape, Choice):
                return escape
        # It is busy or cannot run: begin nothing, and do not let its agent choose.
        return Choice(me.sheet.flee, begins=None, target=NOBODY, wait=0)
    if queued is not None and not lane.is_busy():
        questions.queue(lane, None)
        queued_choice = _choice_for_queued(fight, lane, queued)
        if queued_choice is not None:
            return queued_choice
    if me.sheet.script and not lane.is_side:
        return _choice_from_script(fight, lane)
    return None


def _choice_from_script(fight: Fight, lane: Lane) -> Choice | None:
    """Return the choice for the member's next scripted order, or None once the script is over.

    An order that cannot be carried out is skipped, and is logged as wasted unless it was needless.
    """
    me = lane.combatant
    while me.script.at < len(me.sheet.script):
        alternatives = me.sheet.script[me.script.at]  # the ways to carry out one order
        trouble = ""
        put_off: Choice | None = None  # it waits for this only if no other way is open now
        for order in alternatives:
            choice = consider(preview_context(fight, lane), order)
            if not isinstance(choice, Choice):
                trouble = choice  # `consider` gives words in place of a choice that cannot be made
            elif not choice.trouble:
                return choice
            elif put_off is None:
                put_off = choice
        if put_off is not None:
            if me.script.mark_waiting():
                words = f"waits with {put_off.goal.reason} ({put_off.trouble})"
                events.note(fight, Source(me.index, action_id=0, ability=None, cause=""), me, words)
            return put_off
        if trouble != NEEDLESS:
            events.wasted(fight, lane, alternatives[-1], trouble)
        me.script.skip()
    return None


def _choice_for_queued(fight: Fight, lane: Lane, order: CompiledOrder | None) -> Choice | None:
    """Return the choice for a queued order, or None if it cannot be carried out.

    A later attack of a routine that has lost its target looks for another, by `order.instead`. If
    it finds none, the attack that `follows` it is tried.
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
    """Carry out one lane's answer: begin a side action, change its mind, wait or begin anew."""
    order = None if choice is None else choice.begins
    if choice is not None and order is not None and order.beside:
        _begin(fight, open_side_lane(fight, lane), choice, order)
        if lane.is_free():  # the main lane still has nothing to do
            questions.ask(fight, lane)
        return
    current = lane.action.order
    if current is not None:
        has_become_free = _change_mind(fight, lane, current, choice)
        if not has_become_free:
            return
    if choice is None or order is None:
        waiting.wait(fight, lane, choice)
    else:
        _begin(fight, lane, choice, order)


def _begin(fight: Fight, lane: Lane, choice: Choice, order: CompiledOrder) -> None:
    """Begin an action: log it, set off its triggers, and enter its free step or first phase."""
    me = lane.combatant
    ability = order.ability
    target = fight.combatant(choice.target)
    is_scripted = order.scripted and order is choice.goal  # and is not a step that leads up to it
    if order.ticks_formula is not None:
        ticks = order.ticks_formula.value(Context(fight, lane, order, target, LENGTH))
        order = order.with_ticks(max(0, ticks))
    fight.changed()
    phases.begin_action(fight, lane, order, target)
    questions.set_alert(lane, False)
    may_span_rounds = is_scripted and _may_span_rounds(fight, me, order)
    begin_move(lane, resumes=may_span_rounds)
    if is_scripted and not may_span_rounds:  # such a move is counted only when it arrives
        me.script.count(order)
    steps_first = _begins_with_free_step(fight, me, order, target)
    # In a turn, a free step comes before the action, and so before all that the action sets off.
    sets_off_now = not (steps_first and fight.rounds.has_turns)
    if sets_off_now:
        marks.happen_if_awaited(fight, me, Moment.BEGINS_ACTION, target)
    events.action(fight, lane, order, choice)
    if ability.has_phase_costs and ability.aimed and not lane.is_side:
        me.acted_at = fight.now  # it has used this turn to attack, cast or the like
    if sets_off_now and ability.on_begin is not None:
        triggers.fire_for_action(fight, lane, ability.on_begin)
    _watch_if_needed(fight, lane, order)
    if steps_first:
        phases.begin_free_step(fight, lane, order)
    else:
        phases.begin_phases(fight, lane, order)


def _may_span_rounds(fight: Fight, me: Combatant, order: CompiledOrder) -> bool:
    """Return whether an order is a move that may have to go on in the next round.

    That is so if the rules limit its steps, and the order gives it no time limit.
    """
    if order.ability.kind is not Kind.MOVE or order.ticks != UNLIMITED:
        return False
    has_step_allowance = marks.schedule_of(fight, me, order.ability).most_steps > 0
    return has_step_allowance


def _watch_if_needed(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """Have the referee watch a new action that may be cut short.

    Such an action has a time limit, an `until`, or an agent that reacts to anything that happens.
    """
    is_restless = fight.has_restless and is_among(Wake.ANYTHING, fight.policy_of(lane).reacts_to)
    if has_time_limit(order):
        # This timer only makes the referee visit the tick on which the time is up.
        fight.set_timer(fight.after(time_limit_of(order)), Timer(Alarm.LOOK, NOBODY))
    elif order.until is None and not is_restless:
        return  # nothing can cut it short
    questions.catch_up(fight, lane)
    questions.watch(fight, lane)


def _begins_with_free_step(
    fight: Fight, me: Combatant, order: CompiledOrder, target: Combatant | None
) -> bool:
    """Return whether an action begins with a free step."""
    if not may_step(fight, me, order):
        return False
    if order.step is Heading.AWAY and fight.rounds.has_turns and not order.scripted:
        return _is_worth_backing_away(fight, me, order, target)
    if order.step is not Heading.TOWARD or target is None:
        return True
    # Step toward a target only if it is not near enough already.
    reach = order.ability.reach if order.ability.melee else i64(1)
    return not in_range(fight, me, target, reach)


def _is_worth_backing_away(
    fight: Fight, me: Combatant, order: CompiledOrder, target: Combatant | None
) -> bool:
    """Return whether `me` is threatened, and would keep its target in range after a step back."""
    if order.ability.shape is not Shape.BURST:
        return False  # a cone or a line from another square might catch a friend
    stays_in_range = target is None or gap_between(me, target) + 1 < order.ability.reach
    return (stays_in_range or target is me) and is_menaced_at(fight, me, me.place)


def _warn_target(fight: Fight, lane: Lane, last_old_id: int) -> None:
    """Wake the target of a harmful action that has just begun, in this lane or its side lane.

    Ids count up, and `last_old_id` is that of the last action before this wave's choices.
    """
    action = lane.action
    is_new = action.id > last_old_id
    if is_new and action.order is not None and action.order.ability.harmful:
        if action.target is not None:
            waiting.tell(fight, fight.lane_of(action.target), Wake.TARGETED)
    if lane.side is not None:
        _warn_target(fight, lane.side, last_old_id)


def _change_mind(fight: Fight, lane: Lane, current: CompiledOrder, choice: Choice | None) -> bool:
    """Act on a busy lane's answer: carry on, release a hold, switch target or abort.

    Return whether the `current` action has been given up, so that the lane can take up `choice`.
    """
    rethink = lane.question.rethink
    order = None if choice is None else choice.begins
    questions.stop_rethinking(lane)
    if choice is None or order is None:
        # Beginning nothing means carrying on, unless it is aborting or leaves a gate to wait.
        leaves_gate = rethink is Rethink.AT_GATE and choice is not None and choice.wait > 0
        if rethink is not Rethink.ABORTING and not leaves_gate:
            return False
    elif order.ability.kind is Kind.LOOSE:
        if not lane.is_due():  # otherwise its hold has just ended by itself
            events.choice(fight, lane, choice)
            phases.loose(fight, lane)
        return False
    elif is_same_action(current, order):
        target = fight.combatant(choice.target)
        if target is None or target is lane.action.target:  # it chose what it is doing already
            return False
        is_waiting = lane.action.phase.ends is Ends.HOLD or rethink is Rethink.AT_GATE
        if is_waiting or _may_switch_target(fight, lane, current):
            events.choice(fight, lane, choice)
            phases.switch_target(fight, lane, target)
            return False
        # Otherwise it has to abort, and begin the same action again on the new target.
    only_stops = order is not None and order.ability.kind is Kind.ABORT
    return _give_up(fight, lane, choice, only_stops)


def _give_up(fight: Fight, lane: Lane, choice: Choice | None, only_stops: bool) -> bool:
    """Abort a lane's action if the rules allow, and return whether it can begin another now.

    `only_stops` is true if the choice is a bare `abort`, with no new action.
    """
    rule = lane.action.phase.on_abort
    if rule is None or not may_abort(fight, lane):
        return False
    penalised = costs_time(fight, lane, rule)
    if choice is not None and (only_stops or penalised):  # no new action will log the reason
        events.choice(fight, lane, choice)
    if only_stops and not penalised:
        # Choose first: choosing the same again is no change of mind, and gets no new roll.
        questions.ask_as_if_free(fight, lane, Rethink.ABORTING)
        return False
    abort(fight, lane)
    if lane.is_busy() and not only_stops:  # it is playing a penalty, so the new order waits
        questions.queue(lane, None if choice is None else choice.goal)
    if only_stops and not lane.is_busy():  # there is no new order, so it is asked for one
        waiting.set_free(fight, lane)
        return False
    return not lane.is_busy()


def _may_switch_target(fight: Fight, lane: Lane, order: CompiledOrder) -> bool:
    """Return whether an action may switch target: it moves, or cannot land on its target."""
    target = lane.action.target
    ability = order.ability
    if target is None or not (ability.aimed or ability.moves or ability.kind is Kind.STABILIZE):
        return False
    return ability.moves or bool(target_trouble(fight, lane, order, target))
