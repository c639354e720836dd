"""Acting on an answer: beginning an action, waiting, or changing one's mind."""

from __future__ import annotations

from des.engine import conditions
from des.engine.breaks import CHOICE, Upset, costs_time, interrupt
from des.engine.choices import may_step
from des.engine.clock import NEVER
from des.engine.concerns import ask, may_abort
from des.engine.effects import switch_target, target_trouble
from des.engine.fight import LOOK, Timer
from des.engine.fighter import Fighter
from des.engine.lane import ABORTING, AT_GATE, Lane
from des.engine.movement import FREE_STEP
from des.engine.orders import ANYTHING, TARGETED, TOWARD, Order
from des.engine.phases import report, rest, rouse, start_routine, watch
from des.engine.process import begin_life
from des.engine.tables import ABORT, HOLD, LOOSE, MOVE, NOTHING, ON_ACTION, UNLIMITED
from des.engine.targets import in_range


def act(lane: Lane) -> None:
    order = lane.answer
    if order is not None and order.beside:
        _begin_beside(lane, order)
    elif lane.order is not None and not _change_mind(lane, lane.order, order):
        return
    elif order is None:
        _wait(lane)
    else:
        _begin(lane, order, lane.answer_target)


def begin_phases(lane: Lane, order: Order) -> None:
    me, ability = lane.fighter, order.ability
    routine, stage = me.routine(ability), 0
    if ability.strike is not None or ability.spell is not None:
        gear = me.gear[ability.gear]
        gear.begun += 1
        stage = gear.stage
        gear.put_away()
    start_routine(lane, routine, stage)


def abort(lane: Lane) -> None:
    interrupt(lane, Upset(CHOICE, lane.phase.on_abort, None))


def loose(lane: Lane) -> None:
    rouse(lane)
    lane.due = lane.fight.now
    report(lane)


def _begin(lane: Lane, order: Order, target: Fighter | None) -> None:
    me, fight = lane.fighter, lane.fight
    rouse(lane)
    fight.actions += 1
    fight.news += 1
    lane.order, lane.action_id, lane.began = order, fight.actions, fight.now
    lane.aim_at(target)
    lane.worked_from = fight.now
    lane.landed = lane.alert = False
    lane.damage_taken = lane.steps_taken = lane.sidesteps = 0
    lane.came_from = -1
    lane.resumes = lane.held_up = False
    if order.scripted and order is lane.answer_for:
        capped = order.ability.effect == MOVE and me.routine(order.ability).most_steps > 0
        lane.resumes = capped and order.ticks == UNLIMITED
        if not lane.resumes:
            me.count_order(order)
    conditions.end_on(me, ON_ACTION)
    if fight.journal is not None:
        fight.journal.action(lane, order, (lane.answer_for or order).reason)
    if order.ticks != UNLIMITED and not order.ability.uses_asked:
        fight.set_timer(fight.after(order.ticks), Timer(LOOK, me.index))
        watch(lane)
    elif order.until is not None or me.mind.cares & ANYTHING:
        watch(lane)
    if fight.cares & TARGETED and target is not None and order.ability.harmful:
        fight.targeted.append(target.lane)
    if _steps_first(lane, order, target):
        lane.routine, lane.phase = me.routine(order.ability), FREE_STEP
        lane.entered = lane.due = fight.now
        report(lane)
    else:
        begin_phases(lane, order)


def _steps_first(lane: Lane, order: Order, target: Fighter | None) -> bool:
    if not may_step(lane, order):
        return False
    if order.step != TOWARD or target is None:
        return True
    strike = order.ability.strike
    melee = strike is not None and not strike.missile
    return not in_range(lane.fighter, target, order.ability.reach if melee else 1)


def _begin_beside(lane: Lane, order: Order) -> None:
    me = lane.fighter
    if me.side_lane is None:
        me.side_lane = Lane(lane.fight, me, lane.index + 1)
        begin_life(me.side_lane)
    me.side_lane.answer_for = lane.answer_for
    _begin(me.side_lane, order, lane.answer_target)
    if lane.is_free():
        ask(lane)


def _wait(lane: Lane) -> None:
    fight, patience = lane.fight, lane.fighter.mind.patience
    until = lane.ask_again
    if not lane.alert and lane.answer_for is not None and lane.answer_for.passes:
        _note_choice(lane)
    if not until:
        if patience == UNLIMITED and lane.answer_for is None:
            lane.alert = False
            rest(lane, NEVER)
            return
        wait = patience if patience > 0 else fight.rules.round
        until = fight.after(min(wait, fight.rules.round - fight.slot()) if fight.slotted else wait)
    lane.alert = True
    seen = lane.seen
    watch(lane)
    lane.seen = seen  # what the others chose in this wave is news to it
    rest(lane, until)


def _change_mind(lane: Lane, current: Order, order: Order | None) -> bool:
    """Weigh a busy combatant's answer against its action. True if it is now free to act on it."""
    rethink, lane.rethink = lane.rethink, 0
    if order is None:
        if rethink != ABORTING and not (rethink == AT_GATE and lane.ask_again):
            return False
    elif order.ability.effect == LOOSE:
        if not lane.ended:
            _note_choice(lane)
            loose(lane)
        return False
    elif _is_same_action(current, order):
        target = lane.answer_target
        if target is None or target is lane.target:
            return False
        if lane.phase.ends == HOLD or rethink == AT_GATE or _has_lost_target(lane, current):
            _note_choice(lane)
            switch_target(lane, target)
            return False
    rule = lane.phase.on_abort
    if rule is None or not may_abort(lane):
        return False
    stopping = order is not None and order.ability.effect == ABORT
    penalised = costs_time(lane, rule)
    if stopping or penalised:
        _note_choice(lane)
    if stopping and not penalised:
        # Choose first: choosing the same again is no change of mind, and gets no new roll.
        lane.rethink = ABORTING
        ask(lane)
        return False
    abort(lane)
    if lane.is_busy() and not stopping:
        lane.queued = lane.answer_for
    return not lane.is_busy()


def _note_choice(lane: Lane) -> None:
    if lane.fight.journal is not None:
        lane.fight.journal.choice(lane)


def _is_same_action(current: Order, order: Order) -> bool:
    one, other = current.ability, order.ability
    if one.effect != other.effect or one.gear != other.gear or one.action != other.action:
        return False
    return current.heading == order.heading and current.spot == order.spot


def _has_lost_target(lane: Lane, order: Order) -> bool:
    target = lane.target
    if target is None or order.ability.effect == NOTHING:
        return False
    return order.ability.moves or bool(target_trouble(lane, order, target))
