"""Aiming is worth the damage that it adds, set against the time that it takes.

A ruleset can have it in two forms. A phase of the attack may last as long as the order asks, or an
action of its own may give a mark that improves the next attack.
"""

from __future__ import annotations

from typing import Final

from des.engine.choice import foresight
from des.engine.plan.lists import is_among
from des.engine.plan.rules import Moment, Stacking
from des.engine.rules import marks
from des.engine.space.distance import gap_between
from des.engine.state.combatant import Combatant
from des.engine.state.outcome import Given, Outcome
from des.engine.utility import cost
from des.engine.utility.decision import DecisionContext
from des.engine.utility.options import Option

_LONGEST_AIM: Final = 4  # in rounds, or in lengths of the action itself if that is longer
_MAX_LENGTHS: Final = 8  # the most lengths of one attack that are weighed against one enemy
_MAX_REPEATS: Final = 10  # the most times running that an action to aim is weighed
_CACHE_SIZE: Final = 1_000  # a cache with more entries is emptied


def longer_attacks(decision: DecisionContext, attack: Option) -> list[Option]:
    """Return the longer forms of an attack that are worth weighing, against any of the enemies."""
    forms: list[Option] = []
    for enemy in decision.enemies:
        for form in _longer_forms(decision, attack, enemy):
            if not is_among(form, forms):
                forms.append(form)
    return forms


def gain_from_aiming(
    decision: DecisionContext, aim: Option, attack: Option, target: Combatant
) -> tuple[Option, float]:
    """Return the best form of an action that aims, and the factor by which it scales an attack.

    That is the factor for the attack's damage a tick, and is 0 if the action does not aim.
    """
    best_form = aim
    best_gain = _gain_from_form(decision, aim, attack, target)
    if aim.ability.uses_asked and not decision.fight.rounds.has_turns:
        for form in _longer_forms(decision, aim, target):
            gain = _gain_from_form(decision, form, attack, target)
            if gain > best_gain:
                best_form = form
                best_gain = gain
    return best_form, best_gain


def _gain_from_form(
    decision: DecisionContext, aim: Option, attack: Option, target: Combatant
) -> float:
    """Return the most by which taking an action, once or more, scales an attack's damage a tick."""
    best_gain = 0.0
    for given in decision.outcome(aim, target).gives:
        is_for_next_attack = given.mark.on_target or is_among(Moment.ATTACKS, given.mark.ends_on)
        if given.on_me and is_for_next_attack and given.lasts > attack.landing:
            best_gain = max(best_gain, _gain_from_mark(decision, aim, given, attack, target))
    return best_gain


def _gain_from_mark(
    decision: DecisionContext, aim: Option, given: Given, attack: Option, target: Combatant
) -> float:
    """Return the most by which more of a mark from `aim` scales an attack's damage a tick."""
    me = decision.me
    mark = given.mark
    held = marks.amount_of(me, mark)
    step = given.whole_amount()
    adds_up = mark.stacking is Stacking.ADD
    damage_now = decision.outcome(attack, target).harm
    if step <= 0 or damage_now <= 0 or (held and not adds_up):
        return 0.0
    aim_ticks = cost.ticks(decision, aim)
    # The time aimed so far counts too, as the next shot will take it again.
    shot_ticks = cost.ticks(decision, attack) + aim_ticks * held / step
    gap = gap_between(me, target)
    best_gain = 0.0
    amount = held
    for repeats in range(1, _MAX_REPEATS + 1 if adds_up else 2):
        if amount >= mark.most:
            break
        amount = min(mark.most, amount + step)
        aimed = decision.evaluator.outcome_with(
            decision.fight.plan, attack, me, target, gap, given.of_amount(amount)
        )
        gain = aimed.harm / damage_now * shot_ticks / (shot_ticks + repeats * aim_ticks)
        best_gain = max(best_gain, gain)
    return best_gain


def _longer_forms(decision: DecisionContext, option: Option, target: Combatant) -> list[Option]:
    """Return the shortest form of an option for each better outcome on a target, with caching."""
    key = int(decision.outcome(option, target).key)
    forms = option.longer_forms.get(key)
    if forms is None:
        own_ticks = option.ticks(decision.fight, decision.me, afresh=True)
        longest = _LONGEST_AIM * max(decision.fight.rounds.length, int(own_ticks))
        forms = _improvements(decision, option, target, 0, longest)
        if option.ability.harmful:
            forms = _more_efficient(decision, option, forms, target)
        if len(option.longer_forms) > _CACHE_SIZE:
            option.longer_forms.clear()
        option.longer_forms[key] = forms
    return forms


def _improvements(
    decision: DecisionContext, option: Option, target: Combatant, shortest: int, longest: int
) -> list[Option]:
    """Return each form in a range of lengths whose outcome differs from that a tick shorter.

    The range is halved until its ends have the same outcome, so few lengths have to be tried.
    """
    long_form = _form(decision, option, longest)
    short_outcome = decision.outcome(_form(decision, option, shortest), target)
    if _size_of(short_outcome) == _size_of(decision.outcome(long_form, target)):
        return []
    if longest - shortest == 1:
        return [long_form]
    middle = (shortest + longest) // 2
    shorter_half = _improvements(decision, option, target, shortest, middle)
    return shorter_half + _improvements(decision, option, target, middle, longest)


def _more_efficient(
    decision: DecisionContext, attack: Option, forms: list[Option], target: Combatant
) -> list[Option]:
    """Return the forms of an attack that do more in a tick than any shorter form does."""
    kept: list[Option] = []
    best_rate = _rate(decision, attack, target)
    for form in forms:
        rate = _rate(decision, form, target)
        if rate > best_rate:
            best_rate = rate
            kept.append(form)
    stride = 1 + len(kept) // _MAX_LENGTHS
    return kept[::-stride]  # from the end, so that the best is among them


def _rate(decision: DecisionContext, attack: Option, target: Combatant) -> float:
    """Return the size of an attack's outcome for each tick that it takes."""
    ticks = attack.ticks(decision.fight, decision.me, afresh=True)
    return _size_of(decision.outcome(attack, target)) / ticks


def _size_of(outcome: Outcome) -> float:
    """Return a number that grows with an outcome's damage and the marks that it gives."""
    return outcome.harm + sum([given.chance * given.amount for given in outcome.gives])


def _form(decision: DecisionContext, option: Option, asked: int) -> Option:
    """Return the option whose order asks for so many `ticks`, making it on first use."""
    if asked == 0:
        return option
    form = option.forms.get(asked)
    if form is None:
        order = option.order.with_ticks(asked)
        more_ticks = foresight.ticks_asked_for(decision.fight, decision.me, order, first_phase=0)
        option.forms[asked] = form = Option(order, option.name, more_ticks)
    return form
