"""What an attack or a harmful spell is worth: the strength that it takes from the enemy."""

from __future__ import annotations

from math import sqrt
from typing import Final

from des.engine.choice import foresight
from des.engine.plan.lists import is_among
from des.engine.plan.rules import Moment
from des.engine.rules import marks
from des.engine.space import areas
from des.engine.state.fighter import Fighter
from des.engine.worth.options import Option
from des.engine.worth.scene import Scene
from des.engine.worth.sparring import SHARES, Outcome

_SPELL_BROKEN: Final = 0.4  # of its caster's strength
_CHECK_FAILS: Final = 0.6
_HELD: Final = 0.8  # one who cannot act is less pressing
_ASLEEP: Final = 0.01  # and one whom damage would wake is left till last
_FLEEING: Final = 0.02  # so is one who has been put to flight
_MISJUDGED: Final = 0.15  # at most
_WOKEN: Final = 0.7  # of a sleep is lost on the last enemy, who has to be struck in the end


def worth(scene: Scene, option: Option, enemy: Fighter, is_in_reach: bool) -> float:
    if option.ability.area < 0 or not is_in_reach:
        return _to_one(scene, option, enemy, is_in_reach)
    total = 0.0
    if not areas.falls_short(scene.me, option.ability, enemy):
        aim = areas.best_aim(scene.fight, scene.me, option.ability, enemy, option.order.lore)
        for one in aim.caught():
            total += _to_one(scene, option, one, True)
    return total


def _to_one(scene: Scene, option: Option, enemy: Fighter, is_in_reach: bool) -> float:
    outcome, hp = scene.outcome(option, enemy), float(max(1, enemy.health.hp))
    whole, left = sqrt(hp), 0.0
    for harm in outcome.harms:
        left += sqrt(hp - harm) if harm < hp else 0.0
    left = outcome.hurts * left / SHARES + (1 - outcome.hurts) * whole
    if not outcome.is_plain:
        left *= _share_left(scene, option, enemy, outcome)
    taken = whole - left
    if enemy.kit.has_spells and is_in_reach and _is_in_time(scene, option, enemy):
        taken += left * _SPELL_BROKEN * max(outcome.breaks, outcome.hurts * _frailty(scene, enemy))
    if enemy.helpless:
        taken *= _ASLEEP if marks.has_one_ended_by(enemy, Moment.DAMAGED) else _HELD
    elif marks.must_flee(enemy):
        taken *= _FLEEING
    is_overkill = outcome.harm > hp and option.ability.area < 0 and len(scene.enemies) > 1
    if is_overkill and option.is_limited(scene.me):
        taken *= hp / outcome.harm  # it would be better spent on another
    return taken * scene.strength(enemy) * _impression(scene, enemy)


def _impression(scene: Scene, enemy: Fighter) -> float:
    """In each fight, each stat block looks a little more or less dangerous than it is.

    Otherwise one hit point could settle which of two like enemies is picked in every fight, and
    the odds would jump with it.
    """
    return 1 + _MISJUDGED * (2 * scene.fight.cup.share(enemy.recruit.shared_dice) - 1)


def _share_left(scene: Scene, option: Option, enemy: Fighter, outcome: Outcome) -> float:
    """Of its strength, harm aside."""
    share = (1 - min(1.0, outcome.ends)) * sqrt(max(0.0, 1 - outcome.delay / scene.horizon()))
    for given in outcome.gives:
        if not given.on_me and not enemy.helpless and scene.is_new(enemy, given.mark):
            after = scene.with_mark(enemy, scene.me, given, option.landing)
            loss = min(1.0, given.chance) * (1 - after)
            if given.mark.helpless and is_among(Moment.DAMAGED, given.mark.ends_on):
                loss *= 1 - _WOKEN / float(len(scene.enemies))
            share *= 1 - loss
    return share


def _is_in_time(scene: Scene, option: Option, enemy: Fighter) -> bool:
    """To land before the enemy's spell."""
    fight, ability = scene.fight, scene.fight.lane_of(enemy).action.ability()
    if ability is None or not ability.is_spell() or scene.must_draw(option):
        return False
    mine = foresight.would_land_in(fight, scene.me, option.ability)
    mine += foresight.flight_to(option.ability, scene.me, enemy)
    return mine < foresight.lands_in(fight, enemy) < foresight.LONG


def _frailty(scene: Scene, enemy: Fighter) -> float:
    rule = scene.fight.lane_of(enemy).action.phase.on_hit
    return 0.0 if rule is None else 1.0 if rule.save is None else _CHECK_FAILS
