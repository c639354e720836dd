"""Healing or a helpful mark is worth the strength that it gives a friend."""

from __future__ import annotations

from math import ceil, sqrt
from typing import Final

from des.engine.choice.foresight import LONG
from des.engine.choice.targets import is_target
from des.engine.plan.dice import CHOICE
from des.engine.plan.lists import is_among
from des.engine.plan.rules import Moment
from des.engine.space import areas
from des.engine.space.distance import straight_line
from des.engine.state.combatant import Combatant
from des.engine.state.context import value_for
from des.engine.state.outcome import Given, Outcome
from des.engine.state.pending import HeldMark
from des.engine.utility.decision import DecisionContext
from des.engine.utility.options import Option

# the share of a limited healing spell that must count, unless the need is dire
_WELL_USED: Final = 0.6
_DIRE: Final = 1 / 3  # the need is dire at this share of maximum hit points
_WORTH_A_TURN: Final = 0.6  # nobody with more than this share of them is worth a turn of healing
_LASTS_OUT: Final = 0.75  # discounts a mark or a summons, which may be lost before it is of use
_RAISED: Final = 0.5  # discounts healing a fallen friend, who has yet to stand


def utility(
    decision: DecisionContext,
    option: Option,
    friend: Combatant,
    gain_cache: dict[int, float] | None,
) -> float:
    """Return the strength that a helpful option would give a friend, and any others in its area.

    For an option with an area, `gain_cache` holds what it gives each combatant, by index, and
    is filled in here. It is None for an option with one target.
    """
    if gain_cache is None:
        return _utility_for(decision, option, friend)
    total = 0.0
    area = areas.burst_round(friend, option.ability.area)
    if option.ability.max_targets:
        caught = areas.chosen_from(
            decision.fight, decision.me, option.ability, area, friend, spell_info=None
        )
    else:
        caught = areas.caught_in(decision.fight, area)
    covered = helped = 0
    for other in caught:
        if other.side == decision.me.side and is_target(option.ability, other):
            gain = gain_cache.get(other.index)
            if gain is None:
                gain = _utility_for(decision, option, other)
                gain_cache[other.index] = gain
            total += gain
            covered += 1
            helped += 1 if gain > 0 else 0
    is_buff = bool(option.ability.gives) and option.is_limited(decision.me)
    if is_buff and helped and decision.fight.rounds.has_turns:
        total *= helped / covered  # it is not cast again for the one friend whom it missed
    return total


def steps_to_cover(me: Combatant, option: Option, friend: Combatant) -> int:
    """Return about how many steps bring a friend into the burst that an option lays round `me`."""
    return max(0, ceil(sqrt(float(straight_line(me, friend)))) - option.ability.area)


def _utility_for(decision: DecisionContext, option: Option, friend: Combatant) -> float:
    """Return the strength that an option gives a friend by healing, marks, pools and summons."""
    health = friend.health
    if option.ability.heals and not option.ability.gives and health.hp >= health.max_hp:
        return 0.0  # it only heals, and the friend is unhurt
    if friend.marks and _is_repeat(decision, option, friend):
        return 0.0
    outcome = decision.outcome(option, friend)
    # Strength is `decision.strength` times the root of hit points, so `gain` is added to that root.
    gain = _healing(decision, option, friend, outcome.healing) if outcome.healing > 0 else 0.0
    does_more_than_heal = not outcome.is_plain
    foe = decision.enemy_nearest_to(friend) if does_more_than_heal and friend.is_up() else None
    if foe is not None:  # marks and pools are judged by what they would do against that enemy
        root_hp = sqrt(float(max(0, health.hp)))
        for given in outcome.gives:
            if _is_of_use(decision, friend, given) and decision.has_active_enemy():
                share_gained = decision.with_mark(friend, foe, given, _wait(decision, option)) - 1
                if decision.fight.rounds.has_turns:
                    share_gained *= decision.worth_of_marks()
                gain += root_hp * given.chance * share_gained * _LASTS_OUT
        for held in friend.marks:
            if held.mark in outcome.removes:
                gain += root_hp * outcome.removes[held.mark] * _burden(decision, friend, foe, held)
        if option.ability.aimed:  # resting is chosen elsewhere, only when a pool is too low
            gain += root_hp * decision.gain_from_pools(friend, outcome)
        gain += _shielding(friend, outcome)
    return gain * decision.strength(friend) + _summoned(decision, outcome)


def _is_repeat(decision: DecisionContext, option: Option, friend: Combatant) -> bool:
    """Return whether a turn would go on a spell whose conditions a friend has already."""
    ability = option.ability
    if not decision.fight.rounds.has_turns or ability.heals or not ability.gives:
        return False
    for mark in ability.gives:
        if decision.is_new(friend, mark):
            return False
    return True


def _wait(decision: DecisionContext, option: Option) -> float:
    """Return the native ticks until an option's marks begin to be of use."""
    rounds = decision.fight.rounds
    if rounds.has_turns and not option.ability.is_quickened:
        return option.landing + float(rounds.length) / 2  # on average, until its bearer's next turn
    return option.landing


def _is_of_use(decision: DecisionContext, friend: Combatant, given: Given) -> bool:
    """Return whether a mark goes to the friend, adds to what it has, and would not end at once."""
    if given.on_me or _is_lost_at_once(decision, friend, given):
        return False
    return decision.is_new(friend, given.mark)


def _is_lost_at_once(decision: DecisionContext, friend: Combatant, given: Given) -> bool:
    """Return whether a caster would spend a turn on a mark that its own next attack ends."""
    is_on_itself = friend is decision.me and decision.fight.rounds.has_turns
    return is_on_itself and is_among(Moment.ATTACKS, given.mark.ends_on)


def _shielding(friend: Combatant, outcome: Outcome) -> float:
    """Return what temporary hit points add to the square root of a friend's hit points."""
    gained = 0.0
    for index, change in outcome.pools.items():
        if friend.sheet.pools[index].absorbs:
            gained += max(0.0, change - friend.pool_level(index))
    hp = float(max(0, friend.health.hp))
    return sqrt(hp + gained) - sqrt(hp)


def _summoned(decision: DecisionContext, outcome: Outcome) -> float:
    """Return the strength of the creatures that an outcome would summon."""
    fight = decision.fight
    total = 0.0
    for candidates, count in outcome.summons.items():
        reserves = [index for index in candidates if fight.combatants[index].is_in_reserve()]
        for index in reserves[: max(1, round(count))]:
            creature = fight.combatants[index]
            hp = value_for(fight, creature, creature.sheet.hp, CHOICE)
            total += sqrt(float(max(1, hp))) * decision.strength(creature) * _LASTS_OUT
    return total


def _healing(decision: DecisionContext, option: Option, friend: Combatant, healing: float) -> float:
    """Return what healing adds to the square root of a friend's hit points.

    Healing that is already on its way counts first. A limited spell that would be largely wasted is
    worth 0.
    """
    hp = float(friend.health.hp)
    max_hp = float(friend.health.max_hp)
    for spell in decision.spells_under_way():
        if spell.ability.heals and spell.will_reach(friend):
            hp += healing  # taken to heal as much as this one
    hp_after = min(max_hp, hp + healing)
    is_needed = hp_after - hp >= _WELL_USED * healing or hp <= _DIRE * max_hp
    takes_a_turn = decision.fight.rounds.has_turns and not option.ability.is_quickened
    if takes_a_turn and option.ability.area < 0 and hp > _WORTH_A_TURN * max_hp:
        is_needed = False
    is_useless = hp_after <= max(0.0, hp)  # it heals nothing, or too little to get above 0
    is_scarce = option.is_limited(decision.me) or _drains_pool(decision, option)
    if is_useless or (is_scarce and not is_needed):
        return 0.0
    gain = sqrt(hp_after) - sqrt(max(0.0, hp))
    return gain * _RAISED if friend.is_down() else gain


def _drains_pool(decision: DecisionContext, option: Option) -> bool:
    """Return whether an option is paid for, in a fight with turns, from a pool with no refill."""
    if decision.fight.rounds.has_turns:
        for price in option.ability.costs:
            pool = decision.me.sheet.pools[price.pool]
            if pool.refill is None and not pool.per_turn:
                return True
    return False


def _burden(decision: DecisionContext, friend: Combatant, foe: Combatant, held: HeldMark) -> float:
    """Return the share of its strength against `foe` that a held mark is costing a friend."""
    # Price the rest of the mark as though it were being given now.
    given = Given(held.mark, on_me=False)
    fight = decision.fight
    given.amount = float(held.amount)
    given.lasts = float(fight.clock.in_native(min(LONG, held.expires - fight.now)))
    return 1 - decision.with_mark(friend, foe, given, 0.0)
