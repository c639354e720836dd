"""An action reaches its target at once or, if it is a missile or a spell that flies, later."""

from __future__ import annotations

from typing import Final, final

from des.engine.choice.targets import is_target
from des.engine.effects import strays
from des.engine.plan.clock import NEVER
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Effect, Moment, Trigger
from des.engine.plan.tables import Ability
from des.engine.rules import marks, rolls
from des.engine.space import areas, motion
from des.engine.space.distance import gap_between, gap_to_square, has_cover, sees
from des.engine.state import events
from des.engine.state.area import Area
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.pending import Alarm, Fired, Timer
from des.engine.state.shots import Shot

_LEAD_MARGIN: Final = 1.5  # squares; one who holds its course is up to a step from its mean place


def loose(context: Context, ability: Ability, area: Area | None, is_first: bool) -> bool:
    """Send a shot or a spell on its flight, or return False if it would arrive at once.

    A burst is aimed as it leaves. `is_first` says that this is the action's first landing.
    """
    fight = context.fight
    me = context.me
    target = context.target
    source = context.source
    if area is not None:
        squares = gap_to_square(fight, me, area.y * fight.terrain.width + area.x)
    else:
        squares = 0 if target is None else gap_between(me, target)
    ticks = ability.flight_over(squares)
    if ticks == 0:
        return False
    assert source is not None
    aimed_at = NOBODY if target is None else target.index
    shot = Shot(source, ability, aimed_at, fight.after(ticks), me.marks)
    shot.is_first = is_first
    shot.before_contact = me.tally.contact_at == NEVER
    shot.place = me.place
    shot.range = 0 if target is None else gap_between(me, target)
    shot.ticks_aimed = context.lane.action.time_aimed(fight.now)
    shot.ticks_held = context.lane.action.time_held(fight.now)
    if area is not None:
        shot.burst = area.x, area.y, area.extra
    elif ability.is_led and target is not None:
        _lead(context, shot, target)
    fight.shots = [*fight.shots, shot]
    # A timer goes off as it arrives, and `_Arrival` then rolls its effects.
    fired = Fired(_ARRIVAL, me.index, aimed_at, amount=0, source=source)
    fired.order = context.order
    fight.set_timer(shot.due, Timer(Alarm.FIRE, me.index, which=0, fired=fired))
    events.loose(fight, shot, point_of(area, target))
    return True


def _lead(context: Context, shot: Shot, target: Combatant) -> None:
    """Aim a shot at the point that its target will have reached, if it holds its course."""
    fight = context.fight
    east, south = motion.velocity(fight, target)
    ticks = fight.clock.in_native(shot.due - fight.now)
    x, y = strays.middle_of(target)
    shot.led_to = x + east * ticks, y + south * ticks
    shot.lead_margin = _LEAD_MARGIN + float(target.extra) / 2
    # Where a tick has several steps, the shot may leave or arrive before or after any of them.
    steps_in_a_tick = max(abs(east), abs(south)) * fight.clock.in_native(1)
    if steps_in_a_tick > 1:
        shot.lead_margin += steps_in_a_tick
    shot.had_cover = has_cover(fight, target, context.me)


def take_effect(
    context: Context, ability: Ability, area: Area | None, is_first: bool, before_contact: bool
) -> None:
    """Roll an action's effects where it arrives, whether at once or after its flight.

    The flags are for the counters: whether this is the action's first landing, and whether it left
    before the actor was ever in an enemy's reach.
    """
    fight = context.fight
    source = context.source
    target = context.target
    uses_gear = ability.aimed and ability.gear >= 0
    if uses_gear:
        gear = context.me.gear_at(ability.gear)
        if is_first:
            gear.finished += 1
        if before_contact and ability.missile:
            gear.before_contact += 1
    if ability.is_spell() and (area is not None or target is not None):
        assert source is not None
        events.cast(fight, source, target, ability, point_of(area, target))
        if area is not None:
            catch(context, ability, area)
    if ability.strays is None or target is None:
        rolls.work_out(ability.effects, context)
    else:
        _roll_and_fly_on(context, ability, target)


def _roll_and_fly_on(context: Context, ability: Ability, target: Combatant) -> None:
    """Roll a shot's effects and, if it misses, let it stray."""
    gear = context.me.gear_at(ability.gear)
    hits_before = gear.hits
    rolls.work_out(ability.effects, context)
    if gear.hits == hits_before:
        x, y = strays.middle_of(target)
        strays.fly_on(context, ability, x, y)


def catch(context: Context, ability: Ability, area: Area) -> None:
    """Note in the context whom an area catches: everyone if it is harmful, or else only friends."""
    context.area = area
    if ability.max_targets:  # the caster picks up to this many of those in the area
        spell_info = None if context.order is None else context.order.spell_info
        target = context.target or context.me
        context.caught = areas.chosen_from(
            context.fight, context.me, ability, area, target, spell_info
        )
        return
    caught = areas.caught_in(context.fight, area)
    context.caught = [other for other in caught if ability.harmful or other.side == context.me.side]


def point_of(area: Area | None, target: Combatant | None) -> tuple[float, float]:
    """Return the point, in squares, that an action is aimed at."""
    if area is not None:
        return area.point()
    assert target is not None
    return float(target.x), float(target.y)


@final
class _Arrival(Effect):
    """The effect of a shot or a spell that comes to the end of its flight."""

    def work_out(self, context: Context) -> None:
        """Take the shot out of the air and roll its effects, as its shooter was when it left."""
        fight, me = context.fight, context.me
        [shot] = [flying for flying in fight.shots if flying.source is context.source]
        fight.shots = [flying for flying in fight.shots if flying is not shot]
        # Its aim was settled as it left, whatever its shooter has done or suffered since.
        marks_now = marks.swap(me, shot.marks)
        area = areas.burst_of(shot)
        context.shot = shot
        if area is not None:  # a burst can catch its caster, so the caster stays where it is now
            take_effect(context, shot.ability, area, shot.is_first, shot.before_contact)
        else:
            place_now = me.place
            fight.ground.locate(me, shot.place)
            _reach_target(context, shot)
            fight.ground.locate(me, place_now)
        marks.swap(me, marks_now)


def _reach_target(context: Context, shot: Shot) -> None:
    """Roll a shot's effects, or log it as wasted if its target is down, gone or out of sight."""
    fight = context.fight
    target = context.target
    if target is not None and not is_target(shot.ability, target):
        events.wasted_shot(fight, shot, context.order, "target down")
    elif target is not None and not sees(fight, context.me, target):
        events.wasted_shot(fight, shot, context.order, "out of sight")
    elif target is not None and shot.led_to is not None and _has_evaded(context, shot, target):
        x, y = shot.led_to
        cause = "target changed course" if _is_off_course(shot, target) else "target reached cover"
        events.wasted_shot(fight, shot, context.order, cause)
        strays.fly_on(context, shot.ability, x, y)
    else:
        take_effect(
            context,
            shot.ability,
            area=None,
            is_first=shot.is_first,
            before_contact=shot.before_contact,
        )


def _has_evaded(context: Context, shot: Shot, target: Combatant) -> bool:
    """Return whether the target of a shot that was led is elsewhere, or has reached cover."""
    has_reached_cover = not shot.had_cover and has_cover(context.fight, target, context.me)
    return has_reached_cover or _is_off_course(shot, target)


def _is_off_course(shot: Shot, target: Combatant) -> bool:
    """Return whether a target is too far from the point that a shot was led to, to be hit."""
    assert shot.led_to is not None
    x, y = shot.led_to
    target_x, target_y = strays.middle_of(target)
    return max(abs(target_x - x), abs(target_y - y)) > shot.lead_margin


_ARRIVAL: Final = Trigger(name="arrival", moment=Moment.EVERY, effects=[_Arrival()], quiet=True)
