"""What healing or a helpful mark is worth: the strength that it gives a friend."""

from __future__ import annotations

from math import sqrt
from typing import Final

from des.engine.choice.foresight import LONG
from des.engine.choice.targets import is_target
from des.engine.plan.dice import CHOICE
from des.engine.space import areas
from des.engine.state.combatant import Combatant
from des.engine.state.context import value_for
from des.engine.state.outcome import Given, Outcome
from des.engine.state.pending import HeldMark
from des.engine.utility.decision import DecisionContext
from des.engine.utility.options import Option

_WELL_USED: Final = 0.6  # of a healing spell that runs out, unless the need is dire
_DIRE: Final = 1 / 3  # of its hit points
_LASTS_OUT: Final = 0.75  # a mark is lost if its bearer falls, or never comes to blows
_RAISED: Final = 0.5  # one who is healed back up has yet to stand


def utility(decision: DecisionContext, option: Option, friend: Combatant) -> float:
    """Return the strength that a helpful option would give a friend, and any others in its area."""
    if option.ability.area < 0:
        return _to_one(decision, option, friend)
    total = 0.0
    for one in areas.caught_in(decision.fight, areas.burst_round(friend, option.ability.area)):
        if one.side == decision.me.side and is_target(option.ability, one):
            total += _to_one(decision, option, one)
    return total


def _to_one(decision: DecisionContext, option: Option, friend: Combatant) -> float:
    """Return the strength that an option would give one friend by healing, marks, pools and
    summons.
    """
    health = friend.health
    if option.ability.heals and not option.ability.gives and health.hp >= health.max_hp:
        return 0.0
    outcome, whole = decision.outcome(option, friend), sqrt(float(max(0, health.hp)))
    gain = _healing(decision, option, friend, outcome.healing) if outcome.healing > 0 else 0.0
    foe = decision.enemy_nearest_to(friend) if friend.is_up() and not outcome.is_plain else None
    if foe is not None:
        for given in outcome.gives:
            if not given.on_me and decision.is_new(friend, given.mark):
                share = decision.with_mark(friend, foe, given, option.landing) - 1
                gain += whole * given.chance * share * _LASTS_OUT
        for held in friend.marks:
            if held.mark in outcome.removes:
                gain += whole * outcome.removes[held.mark] * _burden(decision, friend, foe, held)
        if option.ability.aimed:  # it rests only when a pool is too low for what it would do
            gain += whole * decision.gain_from_pools(friend, outcome)
    return gain * decision.strength(friend) + _summoned(decision, outcome)


def _summoned(decision: DecisionContext, outcome: Outcome) -> float:
    """Return the strength of the creatures that would come."""
    fight, total = decision.fight, 0.0
    for members in outcome.summons:
        for index in members:
            creature = fight.combatants[index]
            if creature.is_in_reserve():
                hp = value_for(fight, creature, creature.sheet.hp, CHOICE)
                total += sqrt(float(max(1, hp))) * decision.strength(creature) * _LASTS_OUT
                break
    return total


def _healing(decision: DecisionContext, option: Option, friend: Combatant, healing: float) -> float:
    """Return what healing adds to the root of a friend's hit points, or 0 if it is better kept."""
    hp, most = float(friend.health.hp), float(friend.health.max_hp)
    for spell in decision.spells_coming_to(friend):
        hp += healing if spell.heals else 0.0
    healed = min(most, hp + healing)
    is_needed = healed - hp >= _WELL_USED * healing or hp <= _DIRE * most
    if healed <= max(0.0, hp) or (option.is_limited(decision.me) and not is_needed):
        return 0.0
    gain = sqrt(healed) - sqrt(max(0.0, hp))
    return gain * _RAISED if friend.is_down() else gain


def _burden(decision: DecisionContext, friend: Combatant, foe: Combatant, held: HeldMark) -> float:
    """Return the share of its strength that a mark is costing it."""
    given, fight = Given(held.mark, False), decision.fight
    given.amount = float(held.amount)
    given.lasts = float(fight.clock.in_native(min(LONG, held.expires - fight.now)))
    return 1 - decision.with_mark(friend, foe, given, 0.0)
