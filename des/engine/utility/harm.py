"""An attack or a harmful spell is worth the strength that it takes from the enemy."""

from __future__ import annotations

from math import sqrt
from typing import Final, final

from mypy_extensions import mypyc_attr

from des.engine.choice import foresight
from des.engine.plan.lists import is_among
from des.engine.plan.rules import Moment
from des.engine.rules import marks
from des.engine.space import areas
from des.engine.state.combatant import Combatant
from des.engine.state.fight import CROWD
from des.engine.state.outcome import Given, Outcome
from des.engine.utility import restraint
from des.engine.utility.decision import DecisionContext
from des.engine.utility.estimator import SHARES
from des.engine.utility.options import Option

_SPELL_BROKEN: Final = 0.4  # the share of a caster's strength that breaking its spell is worth
_CHECK_FAILS: Final = 0.6  # a rough chance of failing a check to keep a spell
_HELD: Final = 0.8  # scales the utility against an enemy who cannot act
_ASLEEP: Final = 0.01  # likewise, if damage would wake it
_OUT_OF_FIGHT: Final = 0.02  # likewise, if it has been put to flight or will be held for long
_PINNED: Final = 0.5  # likewise, if it cannot get at anyone
_ROUSED: Final = 0.5  # the share of its strength that counts against an area which wakes an enemy
_MAX_MISJUDGEMENT: Final = 0.15  # as a share of an enemy's strength
_REUSED: Final = 2.0  # scales the utility of a spell that can be used again in later turns
_LEAST_LOSS: Final = 1e-6  # the share of strength that any condition from a weapon is worth
_UNBOUNDED: Final = float("inf")
_SLEEP_WASTED: Final = 0.7  # the share of a sleep lost on the last enemy, who must be struck anyway


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class AreaValues:
    """The strength that an area spell would take from each enemy, if it caught that one."""

    def __init__(self, decision: DecisionContext, option: Option) -> None:
        self._decision: Final = decision
        self._option: Final = option
        self._values: Final[list[float]] = []  # in the order of `decision.enemies`
        self.total = 0.0  # what it would take if it caught them all
        for enemy in decision.enemies:
            value = _utility_against(decision, option, enemy, is_in_reach=True)
            self._values.append(value)
            self.total += max(0.0, value)

    def has_one_in_range(self) -> bool:
        """Return whether the spell would do anything to an enemy whom it reaches with no walk."""
        me = self._decision.me
        for index, enemy in enumerate(self._decision.enemies):
            if self._values[index] > 0 and not areas.falls_short(me, self._option.ability, enemy):
                return True
        return False

    def of(self, victim: Combatant) -> float:
        """Return the strength that the spell would take from one enemy."""
        for index, enemy in enumerate(self._decision.enemies):
            if enemy is victim:
                return self._values[index]
        return _utility_against(self._decision, self._option, victim, is_in_reach=True)


def utility(
    decision: DecisionContext, option: Option, enemy: Combatant, is_in_reach: bool
) -> float:
    """Return the strength that a harmful option would take from one enemy."""
    taken = _utility_against(decision, option, enemy, is_in_reach)
    if option.ability.area >= 0 and _minds_yield(decision, option):
        taken *= min(1.0, restraint.share_of_yield(decision, option, enemy))
    return _with_spell_gains(decision, option, enemy, taken) if option.ability.is_spell() else taken


def area_utility(
    decision: DecisionContext, option: Option, enemy: Combatant, values: AreaValues
) -> float:
    """Return the strength that an area spell would take from all whom it catches round an enemy."""
    taken = 0.0
    if not areas.falls_short(decision.me, option.ability, enemy):
        minds_yield = _minds_yield(decision, option)
        used = 0.0 if minds_yield else 1.0
        for victim in _victims(decision, option, enemy):
            taken += values.of(victim)
            if used < 1:
                used += restraint.share_of_yield(decision, option, victim)
        taken *= min(1.0, used)
    return _with_spell_gains(decision, option, enemy, taken)


def _minds_yield(decision: DecisionContext, option: Option) -> bool:
    """Return whether an area spell is discounted if it catches too little to be well used."""
    is_blast = not option.ability.picks_in_range
    return is_blast and decision.fight.rounds.has_turns and option.is_limited(decision.me)


def most_area_utility(
    decision: DecisionContext, option: Option, enemy: Combatant, values: AreaValues
) -> float:
    """Return a bound on `area_utility` that is quick to find, as it needs no aiming."""
    if decision.fight.ground.headcount > CROWD:
        return _UNBOUNDED  # it may catch enemies who are not being weighed
    is_better_aimed_elsewhere = values.of(enemy) <= 0
    most_taken = 0.0 if is_better_aimed_elsewhere else values.total
    return _with_spell_gains(decision, option, enemy, most_taken)


def gain_from_breaking(
    decision: DecisionContext, option: Option, caster: Combatant, spell: Option
) -> float:
    """Return the factor by which an option is worth more if it lands while a spell is cast."""
    outcome = decision.outcome(option, caster)
    if outcome.damage_chance <= 0:
        return 1.0
    hp = float(max(1, caster.health.hp))
    before = sqrt(hp)
    after = _mean_root_of_hp_left(outcome, hp, before)
    damage = round(outcome.harm / outcome.damage_chance)
    breaks = decision.evaluator.chance_to_break(decision.fight.plan, spell, caster, damage)
    return 1 + after * _SPELL_BROKEN * outcome.damage_chance * breaks / (before - after)


def _with_spell_gains(
    decision: DecisionContext, option: Option, enemy: Combatant, taken: float
) -> float:
    """Add to the strength that a spell takes what its caster gains: later uses, and marks."""
    if option.ability.can_be_reused:
        taken *= _REUSED
    return taken + _gain_for_caster(decision, option, enemy)


def _gain_for_caster(decision: DecisionContext, option: Option, enemy: Combatant) -> float:
    """Return the strength that a spell's marks on its own caster give it against an enemy."""
    me = decision.me
    share_gained = 0.0
    for given in decision.outcome(option, enemy).gives:
        if given.on_me and given.mark.on_target and decision.is_new(me, given.mark):
            share_with_mark = decision.with_mark(me, enemy, given, option.landing)
            share_gained += given.chance * (share_with_mark - 1)
    if share_gained <= 0:
        return 0.0
    return share_gained * sqrt(float(max(1, me.health.hp))) * decision.strength(me)


def _victims(decision: DecisionContext, option: Option, enemy: Combatant) -> list[Combatant]:
    """Return the enemies whom an area would catch, if it were aimed at this one."""
    fight, me = decision.fight, decision.me
    ability = option.ability
    spell_info = option.order.spell_info
    if ability.max_targets:
        area = areas.aimed_at(fight, me, ability, enemy)[0]
        return areas.chosen_from(fight, me, ability, area, enemy, spell_info)
    return areas.best_aim(fight, me, ability, enemy, spell_info).caught()


def _utility_against(
    decision: DecisionContext, option: Option, enemy: Combatant, is_in_reach: bool
) -> float:
    """Return the strength that an option would take from one enemy.

    Strength goes as the square root of hit points, so that finishing an enemy is worth more than
    scratching a fresh one. Conditions and a broken spell take a share of what the damage leaves.
    """
    outcome = decision.outcome(option, enemy)
    if not outcome.is_plain and decision.fight.zones and _is_in_like_zone(decision, enemy, outcome):
        return 0.0
    hp = float(max(1, enemy.health.hp))
    before = sqrt(hp)
    after = _mean_root_of_hp_left(outcome, hp, before)
    if not outcome.is_plain:
        after *= _share_left(decision, option, enemy, outcome)
    taken = before - after
    if enemy.sheet.has_spells and is_in_reach and _is_in_time(decision, option, enemy):
        breaks_by_damage = outcome.damage_chance * _chance_to_lose_spell(decision, enemy)
        taken += after * _SPELL_BROKEN * max(outcome.breaks, breaks_by_damage)
    if enemy.marks:
        if option.ability.area >= 0 and _is_roused(decision, enemy, outcome):
            return -_ROUSED * after * outcome.damage_chance * decision.strength(enemy)
        taken *= _urgency(decision, enemy)
    has_one_target = option.ability.area < 0
    is_overkill = outcome.harm > hp and has_one_target and len(decision.enemies) > 1
    if is_overkill and option.is_limited(decision.me):
        taken *= hp / outcome.harm  # it would be better spent on another
    return taken * decision.strength(enemy) * _misjudgement(decision, enemy)


def _is_in_like_zone(decision: DecisionContext, enemy: Combatant, outcome: Outcome) -> bool:
    """Return whether an enemy, in turns, is already inside a zone like one that an outcome lays."""
    if decision.fight.rounds.has_turns:
        for zone in decision.fight.zones:
            for given in outcome.gives:
                if given.mark is zone.mark and enemy.index in zone.inside:
                    return True
    return False


def _is_roused(decision: DecisionContext, enemy: Combatant, outcome: Outcome) -> bool:
    """Return whether damage would bring an enemy back into a fight that others keep up."""
    if outcome.damage_chance <= 0 or not marks.is_freed_by_damage(enemy):
        return False
    return marks.has_fighting_enemy(decision.fight, decision.me)


def _urgency(decision: DecisionContext, enemy: Combatant) -> float:
    """Return the share of the usual utility that counts against an enemy, given its marks."""
    fight = decision.fight
    if enemy.helpless and marks.has_one_ended_by(enemy, Moment.DAMAGED):
        return _ASLEEP
    if marks.is_out_of_fight(fight, enemy):
        return _OUT_OF_FIGHT
    if enemy.helpless:
        return _HELD
    return _PINNED if fight.rounds.has_turns and restraint.is_pinned(fight, enemy) else 1.0


def _mean_root_of_hp_left(outcome: Outcome, hp: float, root_of_hp: float) -> float:
    """Return the mean square root of the hit points that an outcome's damage leaves, out of `hp`.

    If there is any damage, each of the `SHARES` amounts in `damage_quartiles` is equally likely.
    """
    sum_if_hurt = 0.0
    for damage in outcome.damage_quartiles:
        if damage < hp:  # otherwise nothing is left
            sum_if_hurt += sqrt(hp - damage)
    return outcome.damage_chance * sum_if_hurt / SHARES + (1 - outcome.damage_chance) * root_of_hp


def _misjudgement(decision: DecisionContext, enemy: Combatant) -> float:
    """Return a factor near 1 by which a stat block's danger is misjudged, all through one fight.

    Otherwise one hit point could settle which of two like enemies is picked in every fight, and
    the odds would jump with it.
    """
    random_share = decision.fight.dice_source.share(enemy.roster_entry.shared_dice)  # 0 to 1
    return 1 + _MAX_MISJUDGEMENT * (2 * random_share - 1)


def _share_left(
    decision: DecisionContext, option: Option, enemy: Combatant, outcome: Outcome
) -> float:
    """Return the share of its strength that the enemy keeps, apart from the damage.

    It loses some by being delayed, pushed back or killed outright, by a drain on its pools or its
    maximum hit points, and by new marks.
    """
    run = enemy.sheet.run.schedules[0]
    ticks_to_walk_back = outcome.pushed * run.step_top / run.step_bottom  # squares * ticks a step
    ticks_lost = outcome.delay + ticks_to_walk_back
    chance_to_stay = 1 - min(1.0, outcome.ends)
    share = chance_to_stay * sqrt(max(0.0, 1 - ticks_lost / decision.horizon()))
    share *= 1 + decision.gain_from_pools(enemy, outcome)
    if outcome.max_hp_lost:
        share *= 1 - _loss_from_lower_max(enemy, outcome)
    for given in outcome.gives:
        if not given.on_me and not enemy.incapacitated and decision.is_new(enemy, given.mark):
            share *= 1 - _loss_from_mark(decision, option, enemy, given)
    return share


def _loss_from_lower_max(enemy: Combatant, outcome: Outcome) -> float:
    """Return the share of strength that an enemy loses if its maximum may fall below its hp."""
    hp = float(max(1, enemy.health.hp))
    chance_to_lower = outcome.lowers_max_hp
    lowered_max = max(1.0, enemy.health.max_hp - outcome.max_hp_lost / chance_to_lower)
    loss_if_lowered = 1 - sqrt(min(hp, lowered_max) / hp)
    return min(1.0, chance_to_lower) * loss_if_lowered


def _loss_from_mark(
    decision: DecisionContext, option: Option, enemy: Combatant, given: Given
) -> float:
    """Return the share of strength that an enemy loses, on average, to a mark from an option."""
    share_with_mark = decision.with_mark(enemy, decision.me, given, option.landing)
    loss = min(1.0, given.chance) * (1 - share_with_mark)
    if not option.ability.is_spell():  # it costs nothing, so it beats standing idle
        loss = max(loss, _LEAST_LOSS)
    is_sleep = given.mark.helpless and is_among(Moment.DAMAGED, given.mark.ends_on)
    if is_sleep:  # the fewer other enemies there are, the sooner the sleeper has to be woken
        loss *= 1 - _SLEEP_WASTED / float(len(decision.enemies))
    return loss


def _is_in_time(decision: DecisionContext, option: Option, enemy: Combatant) -> bool:
    """Return whether an option would land before the spell that an enemy is casting."""
    fight = decision.fight
    ability = decision.fight.lane_of(enemy).action.ability()
    if ability is None or not ability.is_spell() or decision.must_draw(option):
        return False
    my_ticks = foresight.order_lands_in(fight, decision.me, option.order)
    my_ticks += foresight.flight_to(option.ability, decision.me, enemy)
    enemy_ticks = foresight.lands_in(fight, enemy)
    is_spell_coming = enemy_ticks < foresight.LONG
    return is_spell_coming and my_ticks < enemy_ticks


def _chance_to_lose_spell(decision: DecisionContext, enemy: Combatant) -> float:
    """Return a rough chance that a hit now would break the enemy's casting."""
    rule = decision.fight.lane_of(enemy).action.phase.on_hit
    if rule is None:
        return 0.0
    return 1.0 if rule.save is None else _CHECK_FAILS
