"""This module decides whether an order can be carried out now, later or never, and on whom.

Considering changes nothing in the fight, so an agent may consider as many orders as it likes.

A *trouble* is the reason why an order is refused, in words, and is empty if there is none. A
`Choice` that begins nothing means waiting, for its `wait` in native ticks or, with 0, for news.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from des.engine.choice.reasons import about_target, why_selected
from des.engine.choice.targets import pick
from des.engine.plan.dice import CHOICE
from des.engine.plan.lists import is_among
from des.engine.plan.orders import NOBODY, Among, Choice, CompiledOrder, Heading, Selector
from des.engine.plan.rules import Kind, Moment
from des.engine.plan.tables import ANYWHERE, UNLIMITED, Ability, Ends, Shape
from des.engine.rules import marks, pools
from des.engine.space.areas import falls_short
from des.engine.space.distance import gap_between, gap_from, gap_to_square, in_range
from des.engine.space.routes import free_step, has_arrived, in_the_way, step_away, steps_to_reach
from des.engine.state.combatant import Combatant, Status
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_PLACE, Lane

# Not a fault in the order: it has nothing left to do.
NEEDLESS: Final = "nothing to do"
TOO_LATE: Final = "its slot in this round has passed"
TURN_SPENT: Final = "too little of this turn is left"


def consider(context: Context, order: CompiledOrder) -> Choice | str:
    """Pick the order's target and return the choice, or the reason why the order is refused."""
    lane = context.lane
    trouble = _trouble_without_target(context.fight, lane, order)
    if trouble:
        return trouble
    context.order = order
    context.target = lane.action.target
    if order.when is not None and not order.when.value(context):
        return "its condition is false"
    if order.passes:  # it asks to do nothing until something happens
        return Choice(order, begins=None, target=NOBODY, wait=0)
    if order.chooser is not None:  # `do: best`
        return order.chooser.decide(context) or "nothing is worth doing"
    if order.selector is None:
        return consider_on(context, order, target=None)
    reach = _reach_for_choosing(context, order)
    target = pick(context, order, reach)
    if order.tells_why_target and context.fight.journal is not None and target is not None:
        return _explained_choice(context, order, order.selector, target, reach)
    return consider_on(context, order, target)


def _explained_choice(
    context: Context, order: CompiledOrder, selector: Selector, target: Combatant, reach: i64
) -> Choice | str:
    """Return what `consider_on` does, with the reason for the target added for the log."""
    choice = consider_on(context, order, target)
    if isinstance(choice, Choice) and choice.target == target.index:
        words = why_selected(context.fight, context.me, selector, target, reach)
        choice.why = about_target(context.fight, words)
    return choice


def consider_on(context: Context, order: CompiledOrder, target: Combatant | None) -> Choice | str:
    """Return the choice for an order on a given target, or the reason why it is refused.

    The choice begins the order, begins a step that must come first (such as drawing), or waits.
    """
    fight = context.fight
    context.order = order
    first_step = _first_step(context, order, target)
    # A script is judged when its slot comes, as the field may look different by then.
    slot_wait = fight.rounds.until_slot(fight.now, first_step.ability.slots)
    if order.scripted and slot_wait:
        return Choice(order, begins=None, target=NOBODY, wait=slot_wait)
    if order.selector is not None and target is None:
        return _refuse_or_wait_for_target(context, order)
    if first_step.ability.kind is Kind.MOVE and _goes_nowhere(context, first_step, target):
        return NEEDLESS
    context.target = target
    # While casters declare their spells, any other action has to wait for its turn.
    if fight.tick.is_declaring and not first_step.ability.is_declared and not context.lane.is_side:
        return Choice(order, begins=None, target=NOBODY, wait=1)
    trouble = _beginning_trouble(context, order, first_step)
    if trouble:
        return _put_off(order, trouble) if order.scripted else trouble
    if first_step is order and _is_held_back(context, order):
        return _begin_or_hold_back(context, order, target, slot_wait)
    return _begin_in_slot(fight, order, first_step, target, slot_wait)


def _begin_or_hold_back(
    context: Context, order: CompiledOrder, target: Combatant | None, slot_wait: int
) -> Choice | str:
    """Return the choice to begin an order if its `hold_until` is true now, or else to wait.

    An order that takes a target turns to whichever target makes the condition true.
    """
    assert order.hold_until is not None
    if order.selector is not None:
        target = pick(context, order, _reach_for_choosing(context, order), test=order.hold_until)
        if target is None:
            return _hold_back(context, order)
    elif target is None and not order.hold_until.value(context):  # it is aimed at nobody
        return _hold_back(context, order)
    return _begin_in_slot(context.fight, order, order, target, slot_wait)


def _begin_in_slot(
    fight: Fight,
    order: CompiledOrder,
    first_step: CompiledOrder,
    target: Combatant | None,
    slot_wait: int,
) -> Choice | str:
    """Return the choice to begin `first_step` now, or to wait `slot_wait` ticks for its slot.

    If that slot comes only in the next round, the order is refused.
    """
    if not slot_wait:
        return Choice(order, first_step, NOBODY if target is None else target.index, wait=0)
    if slot_wait >= fight.rounds.until_next(fight.now):
        return TOO_LATE
    return Choice(order, begins=None, target=NOBODY, wait=slot_wait)


def untimely(fight: Fight, lane: Lane, order: CompiledOrder) -> str:
    """Return why this is the wrong time for the order, or "" if the lane can take it up now."""
    kind = order.ability.kind
    is_reaction = order.under_way_only or kind is Kind.ABORT or kind is Kind.LOOSE
    if lane.is_free():
        return "it is only for reacting in mid-action" if is_reaction else ""
    leaves_action_running = order.passes or order.beside
    if leaves_action_running or may_abort(fight, lane):
        return ""
    if is_reaction and kind is not Kind.ABORT:
        return ""  # loosing, or switching target, gives nothing up
    return "the action under way cannot be given up now"


def may_abort(fight: Fight, lane: Lane) -> bool:
    """Return whether the lane's action may be given up now."""
    # Not on the tick that it began, or an agent could stop the clock or fish for a good roll.
    return lane.action.phase.on_abort is not None and lane.action.began < fight.now


def may_step(fight: Fight, me: Combatant, order: CompiledOrder) -> bool:
    """Return whether the combatant may take the free step that this order asks for."""
    interval = me.sheet.free_step_every
    if order.step is Heading.STAY or not interval:
        return False
    if order.ability.moves or marks.forbid(me, Kind.MOVE):
        return False
    test = me.sheet.can_take_free_step
    if test is not None and not test.value(Context(fight, fight.lane_of(me), None, None, CHOICE)):
        return False
    if fight.rounds.has_turns:  # a free step is the only movement of its turn
        return me.moved_at != fight.now and not order.ability.is_declared
    return fight.now >= me.stepped_at + fight.clock.span(interval)


def is_same_action(current: CompiledOrder, order: CompiledOrder) -> bool:
    """Return whether two orders use the same action and gear, and head for the same place."""
    old = current.ability
    new = order.ability
    if old.kind is not new.kind or old.gear != new.gear or old.action != new.action:
        return False
    return current.heading is order.heading and current.spot == order.spot


def _trouble_without_target(fight: Fight, lane: Lane, order: CompiledOrder) -> str:
    """Return why the order is impossible or needless whoever its target is, or an empty string."""
    me = lane.combatant
    ability = order.ability
    uses_gear = ability.gear >= 0
    if uses_gear:
        return _gear_trouble(lane, order)
    if order.for_gear is not None:  # it serves other gear, some of which must have a use left
        for index in order.for_gear:
            if me.gear[index].left != 0:
                return ""
        return "none left"
    if ability.kind is Kind.STAND:
        return "" if marks.has_one_ended_by(me, Moment.STANDS) else NEEDLESS
    if ability.kind is Kind.STABILIZE:
        return "" if order.scripted or fight.ground.fallen else NEEDLESS
    if ability.kind is Kind.LOOSE:
        return "" if lane.action.phase.ends is Ends.HOLD else "nothing is being held"
    if ability.kind is Kind.ABORT:
        return "" if lane.is_busy() else "nothing is under way"
    return ""


def _gear_trouble(lane: Lane, order: CompiledOrder) -> str:
    """Return why the order's weapon, spell or item rules the order out, or an empty string."""
    me = lane.combatant
    ability = order.ability
    if ability.kind is Kind.DRAW:
        return NEEDLESS if me.in_hand == ability.gear else ""
    if me.gear_at(ability.gear).left == 0:
        return "none left"
    if order.in_hand_only and me.in_hand != order.weapon():
        return "it is not in hand"
    if order.under_way_only:
        current = lane.action.ability()
        if current is None or current.gear != ability.gear:
            return "it is not in use"
    return ""


def _beginning_trouble(context: Context, order: CompiledOrder, first: CompiledOrder) -> str:
    """Return why `first`, the order's first step, cannot begin now, or an empty string.

    A script waits for such a reason to pass.
    """
    lane = context.lane
    ability = first.ability
    if context.me.marks and marks.forbid_use(context.me, ability):
        return "a condition forbids it"
    if context.me.marks and ability.moves and _approaches_feared(context, first):
        return "a condition forbids it"
    if ability.has_phase_costs:
        trouble = _turn_trouble(context, ability)
        if trouble:
            return trouble
    is_preparation = first is not order  # such as drawing, or walking up
    if is_preparation and lane.is_side:
        return "it has to get ready first"
    if ability.needs is not None and not ability.needs.value(context):
        return "the rules forbid it"
    # A weapon is not drawn for an attack that could not be made with it from here.
    is_draw_for_attack = first is order.draw and order.approach is None
    can_use = order.ability.can_use if is_draw_for_attack else ability.can_use
    if can_use is not None and not can_use.value(context):
        return "the rules forbid it"
    if ability.costs:
        short_pool = pools.short_of(context, ability.costs)
        if short_pool:
            return f"not enough {short_pool}"
    return "" if is_preparation else _other_lane_trouble(lane, order)


def _other_lane_trouble(lane: Lane, order: CompiledOrder) -> str:
    """Return why an order clashes with what else the combatant is doing, or an empty string."""
    side_lane = lane.side  # for an action that runs beside the main one
    if order.beside and side_lane is not None and side_lane.is_busy():
        return "both hands are busy"
    # The other lane goes on meanwhile, and only one of the two may move.
    other: Ability | None = None
    if order.beside:
        other = lane.action.ability()
    elif side_lane is not None:
        other = side_lane.action.ability()
    if order.ability.moves and other is not None and other.moves:
        return "it is moving already"
    return ""


def _approaches_feared(context: Context, move: CompiledOrder) -> bool:
    """Return whether a move would take `me` nearer to someone whom it has to keep away from.

    For example, a frightened combatant may not approach whoever frightened it.
    """
    me = context.me
    goal = context.target
    names_square = move.spot >= 0
    if goal is not None and move.heading is Heading.TOWARD:
        destination = goal.square
    elif goal is None and names_square:
        destination = move.spot
    else:
        return False
    for held in me.marks:
        if held.mark.keeps_away and held.source.actor != me.index:
            giver = context.fight.combatants[held.source.actor]
            gap_there = gap_to_square(context.fight, giver, destination)
            if giver.is_up() and gap_there < gap_between(me, giver):
                return True
    return False


def _turn_trouble(context: Context, ability: Ability) -> str:
    """Return why an ability whose phases have costs cannot begin now, or an empty string."""
    fight, me = context.fight, context.me
    if ability.is_declared and not fight.tick.is_declaring:
        return "it has to be declared before initiative is rolled"
    if ability.moves and fight.rounds.has_turns:
        if me.stepped_at == fight.now or me.stuck_at == fight.now:
            return TURN_SPENT  # a free step or a blocked move ends the movement of a turn
    # Only the first phase that is still to do has to be affordable now.
    uses_gear = ability.gear >= 0
    stage = me.gear_at(ability.gear).stage if ability.aimed and uses_gear else i64(0)
    for phase in marks.schedule_of(fight, me, ability).phases:
        if phase.stage >= stage:
            short_pool = "" if phase.costs is None else pools.short_of(context, phase.costs)
            if not short_pool:
                return ""
            return TURN_SPENT if fight.rounds.has_turns else f"not enough {short_pool}"
    return ""


def _put_off(order: CompiledOrder, trouble: str) -> Choice:
    """Return a choice that waits a tick, and says why a scripted order cannot begin yet."""
    choice = Choice(order, begins=None, target=NOBODY, wait=1)
    choice.trouble = "" if trouble == TURN_SPENT else trouble  # the end of a turn is not logged
    return choice


def _is_held_back(context: Context, order: CompiledOrder) -> bool:
    """Return whether an order with `hold_until` has to wait before it begins.

    That is so if its action has no phase to hold in, and its `hold_for` has not run out.
    """
    if order.hold_until is None or order.ability.holds:
        return False
    return order.hold_for == UNLIMITED or _ticks_held_back(context, order) < order.hold_for


def _hold_back(context: Context, order: CompiledOrder) -> Choice:
    """Return a choice to wait until the order's `hold_until` is to be tested again."""
    wait = 0  # until something happens
    if order.timed:
        wait = 1  # the clock alone can make it true, so it is tested on every tick
    elif order.hold_for != UNLIMITED:
        wait = max(1, order.hold_for - _ticks_held_back(context, order))
    choice = Choice(order, begins=None, target=NOBODY, wait=wait)
    choice.holds_back = True
    return choice


def _ticks_held_back(context: Context, order: CompiledOrder) -> int:
    """Return the native ticks for which this order has been held back."""
    fight = context.fight
    question = context.lane.question
    if question.held_back is not order:
        return 0
    return fight.clock.in_native(fight.now - question.held_since)


def _reach_for_choosing(context: Context, order: CompiledOrder) -> i64:
    """Return how far off, in squares, the order's target may be when it is picked."""
    ability = order.ability
    if order.approach is not None:
        return ANYWHERE  # it will walk there
    if ability.reach > 1 and not ability.melee:
        # Range and sight are checked as a shot or spell lands: a script or a hold may bet on them.
        return i64(ANYWHERE) if order.scripted or ability.holds else ability.reach
    if order.step is Heading.TOWARD or order.step is Heading.TO:
        return _reach_with_step(context, order)
    return ability.reach


def _reach_with_step(context: Context, order: CompiledOrder) -> i64:
    """Return the order's reach, plus one square if its free step is needed to reach a target."""
    fight = context.fight
    me = context.me
    reach = order.ability.reach
    if not may_step(fight, me, order):
        return reach
    target = pick(context, order, reach + 1)
    if target is None or in_range(fight, me, target, reach):
        return reach
    return reach + 1 if _free_step_reaches(context, order, target) else reach


def _free_step_reaches(context: Context, order: CompiledOrder, target: Combatant) -> bool:
    """Return whether the order's free step would bring the target within reach."""
    fight = context.fight
    me = context.me
    reach = order.ability.reach
    if gap_between(me, target) > reach + 1 or not may_step(fight, me, order):
        return False
    place = free_step(context, order, target)
    has_step = place != NO_PLACE
    return has_step and gap_from(fight, me, place, target, target.place) <= reach


def _first_step(context: Context, order: CompiledOrder, target: Combatant | None) -> CompiledOrder:
    """Return the order itself, or what has to be done before it: stand up, draw, or close in."""
    fight = context.fight
    me = context.me
    ability = order.ability
    if me.marks and _must_stand_for(fight, me, order, target):
        return me.sheet.stand
    if order.draw is not None and me.in_hand != order.weapon():
        return order.draw
    if order.approach is not None and target is not None:
        if ability.moves:
            max_steps = marks.schedule_of(fight, me, ability).most_steps
            is_limited = max_steps != UNLIMITED
            if is_limited and max_steps < steps_to_reach(fight, me, target, ability.reach):
                return order.approach  # the target is too far for the action's own move
            return order
        is_in_range = in_range(fight, me, target, ability.reach)
        if is_in_range and ability.shape is not Shape.BURST and falls_short(me, ability, target):
            return order.approach  # a cone or a line covers fewer squares along a diagonal
        if not is_in_range and not _free_step_reaches(context, order, target):
            return order.approach
    return order


def _must_stand_for(
    fight: Fight, me: Combatant, order: CompiledOrder, target: Combatant | None
) -> bool:
    """Return whether a mark that standing up would end forbids this order."""
    is_near = target is not None and in_range(fight, me, target, order.ability.reach)
    moves = order.ability.moves or (order.approach is not None and not is_near)
    for held in me.marks:
        forbids = held.mark.forbids
        if is_among(order.ability.kind, forbids) or (moves and is_among(Kind.MOVE, forbids)):
            if is_among(Moment.STANDS, held.ends_on):
                return True
    return False


def _refuse_or_wait_for_target(context: Context, order: CompiledOrder) -> Choice | str:
    """Return why an order with no target in reach is refused or, in a script, a choice to wait."""
    selector = order.selector
    combatants = context.fight.combatants
    if not order.scripted:
        return "no target in reach"
    if selector is not None and selector.among is Among.NAMED:
        for index in selector.named:
            named = combatants[index]
            if named.health.status is Status.TO_COME and not named.is_in_reserve():
                return Choice(order, begins=None, target=NOBODY, wait=0)  # until that one joins
    if pick(context, order, ANYWHERE) is None:
        return "no target"
    waits = order.hold_until is not None and (order.ability.holds or _is_held_back(context, order))
    return _hold_back(context, order) if waits else "out of reach"


def _goes_nowhere(context: Context, order: CompiledOrder, target: Combatant | None) -> bool:
    """Return whether a move would take no step: the mover is stuck, blocked or there already."""
    fight, me = context.fight, context.me
    if marks.schedule_of(fight, me, order.ability).most_steps == 0:
        return True  # it has no speed
    if me.stuck_at == fight.now and not order.scripted:
        return True  # a move of its own has been blocked already in this turn
    if (
        order.heading is Heading.AWAY
        and target is not None
        and step_away(context, target) == NO_PLACE
    ):
        return True  # it is cornered
    if not order.scripted and in_the_way(fight, me, order) is not None:
        return True  # someone beside it stands on the square that it wants
    return has_arrived(fight, me, order, target)
