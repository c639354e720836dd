"""What an option costs: its native ticks, the walk to its target, and the risk of a break."""

from __future__ import annotations

from math import sqrt
from typing import Final

from des.engine.choice import foresight
from des.engine.choice.consider import may_step
from des.engine.plan.lists import is_among
from des.engine.plan.orders import Heading
from des.engine.plan.tables import Ends
from des.engine.rules import marks
from des.engine.space import routes
from des.engine.space.distance import threats_to
from des.engine.state.fighter import Fighter
from des.engine.state.lane import Lane
from des.engine.worth.options import Option, length_of
from des.engine.worth.scene import Scene

_USES: Final = 3.0  # a weapon that is drawn serves about so often
_THRIFT: Final = 0.9  # a spell that runs out has to be clearly better
_HABIT: Final = 0.8  # and so has another weapon, or it would change them back and forth
_BUSY_ELSEWHERE: Final = 0.5  # one who is after someone else is less of a danger
_LONG_SHOT: Final = 0.05


def ticks(scene: Scene, option: Option) -> float:
    """With its share of the time that drawing the weapon takes."""
    fight, me, draw = scene.fight, scene.me, option.order.draw
    whole = option.ticks(fight, me, False)
    if scene.is_under_way(option):
        spent = fight.clock.in_native(fight.now - scene.context.lane.action.worked_from)
        return max(1.0, whole - spent)
    if draw is None or not scene.must_draw(option):
        return whole
    drawing = length_of(fight, me, draw.ability, True)
    if option.ability.missile:  # it has to be put away again when the enemy comes
        left = me.gear_at(option.ability.gear).left
        shots = min(_time_to_contact(scene) / whole, 2 * _USES if left < 0 else float(left))
        return whole + 2 * drawing / max(0.5, min(2 * _USES, shots))
    return whole + drawing / _USES


def steps(scene: Scene, option: Option, target: Fighter) -> int:
    by_map = steps_by_map(scene, option, target)
    if by_map and scene.minds_others:
        return routes.steps_to_reach(scene.fight, scene.me, target, option.ability.reach)
    return by_map


def steps_by_map(scene: Scene, option: Option, target: Fighter) -> int:
    """As though nobody were in the way."""
    if target is scene.me:
        return 0
    return routes.steps_by_map(scene.fight, scene.me, target, option.ability.reach)


def walking(scene: Scene, option: Option, squares: int) -> float:
    """A charge, or a free step, covers some of the way."""
    fight, me, order = scene.fight, scene.me, option.order
    if squares and option.ability.moves:
        squares -= max(0, marks.schedule_of(fight, me, option.ability).most_steps)
    elif squares and order.step is Heading.TOWARD and may_step(fight, me, order):
        squares -= 1
    if squares <= 0:
        return 0.0
    time, a_round = foresight.time_to_run(fight, me, squares), fight.rounds.length
    return float((time // a_round + 1) * a_round if fight.rounds.slotted else time)


def chance_to_catch(scene: Scene, enemy: Fighter) -> float:
    """One who is running away is hardly worth chasing, unless it is slower."""
    fight = scene.fight
    escapes = _is_leaving(fight.lane_of(enemy)) and not foresight.is_slower(fight, enemy, scene.me)
    return _LONG_SHOT if escapes else 1.0


def discount(scene: Scene, option: Option) -> float:
    """The share of its worth that counts."""
    share = _THRIFT if option.is_limited(scene.me) else _HABIT if scene.must_draw(option) else 1.0
    if option.ability.missile and _is_too_late_to_shoot(scene, option):
        share *= _LONG_SHOT
    # What lands late may never land, and the enemy has the use of its strength meanwhile.
    lifetime = scene.judge.lifetime(scene.fight.plan, scene.me)
    share *= lifetime / (lifetime + option.landing)
    # What is broken has cost only a part of its time.
    return share * sqrt(_chance_to_finish(scene, option)) if option.can_break else share


def _is_leaving(lane: Lane) -> bool:
    order = lane.action.order
    return order is not None and order.heading is Heading.AWAY


def _is_too_late_to_shoot(scene: Scene, option: Option) -> bool:
    """One who is coming for it will be there first, and then it would reach for another weapon."""
    fight, me = scene.fight, scene.me
    for lane in fight.seekers[me.index]:
        foe, is_coming = (
            lane.fighter,
            lane.action.phase.ends is Ends.STEPS and not _is_leaving(lane),
        )
        if is_coming and foe.side != me.side and not scene.is_under_way(option):
            arrives = foresight.reaches_in(fight, foe, me, foe.reach())
            if arrives < foresight.would_land_in(fight, me, option.ability):
                return True
    return False


def _time_to_contact(scene: Scene) -> int:
    soonest = foresight.LONG
    for enemy in scene.enemies:
        if not enemy.held.item.missile:
            soonest = min(
                soonest, foresight.reaches_in(scene.fight, enemy, scene.me, enemy.reach())
            )
    return soonest


def _chance_to_finish(scene: Scene, option: Option) -> float:
    """Against those who have it in reach, or are on their way to it."""
    fight, me, judge, chance = scene.fight, scene.me, scene.judge, 1.0
    foes = threats_to(fight, me)
    for lane in fight.seekers[me.index]:
        if lane.is_busy() and lane.fighter.side != me.side and not is_among(lane.fighter, foes):
            foes.append(lane.fighter)
    for foe in foes:
        attack = judge.usual_attack(foe) if foe.able() else None
        if attack is not None and (blow := judge.outcome(fight.plan, attack, foe, me, 1)).hurts > 0:
            damage = round(blow.harm / blow.hurts)
            risk = blow.hurts * judge.chance_to_break(fight.plan, option, me, damage)
            time = option.exposed(fight, me)
            time -= foresight.reaches_in(fight, foe, me, attack.ability.reach)
            blows = max(0.0, time) / attack.ticks(fight, foe, True)
            blows *= 1.0 if fight.lane_of(foe).action.target is me else _BUSY_ELSEWHERE
            chance *= max(0.0, 1 - risk * min(1.0, blows)) ** max(1.0, blows)
    return max(chance, _LONG_SHOT)
