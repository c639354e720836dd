"""This module reads a weapon's key from the weapon in hand, for a rule such as a parry."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial

from des.config.formulas import arithmetic, stat_names
from des.config.formulas.arithmetic import Live, Value
from des.config.formulas.scope import Scope, own_terms, plain
from des.engine.choice.readings import FactOf, Who
from des.formats.scenario_file import WeaponFile
from des.wording import possessive

# The index, among a combatant's weapons, of the one that it holds.
_IN_HAND = Live(FactOf(Who.ME, lambda combatant, context: combatant.in_hand, 0))


def armed(scope: Scope, keys: Mapping[str, str], weapons: Sequence[WeaponFile]) -> Scope:
    """Return a copy of a member's scope in which weapon keys are read from the weapon in hand.

    `keys` are those that the ruleset declares for weapons, such as a bonus to parry.
    """
    if not keys or not weapons:
        return scope
    terms = {plain(key): partial(_of_weapon_in_hand, scope, plain(key), weapons) for key in keys}
    return scope.within("", terms)


def _of_weapon_in_hand(scope: Scope, key: str, weapons: Sequence[WeaponFile]) -> Value:
    """Return the value of a weapon's key for whichever weapon is in hand in play."""
    first, *others = (_of_weapon(scope, key, weapon) for weapon in weapons)
    result = first  # each weapon with another value wraps this in a test
    for index, value in enumerate(others, start=1):
        if value != first:
            is_held = arithmetic.combine("==", _IN_HAND, Fraction(index))
            result = arithmetic.choose(is_held, lambda: value, lambda: result)  # noqa: B023
    return result


def _of_weapon(scope: Scope, key: str, weapon: WeaponFile) -> Value:
    """Return the value of one of the ruleset's weapon keys for this weapon."""
    names = stat_names.of_weapon(weapon)
    weapon_scope = scope.within(
        f"{possessive(scope.owner)} {weapon.name}", own_terms(weapon.own_keys), **names
    )
    formula = weapon_scope.terms[key]
    assert isinstance(formula, str)
    # Looking the key up would add what marks give it, which the caller adds too. So its formula
    # is evaluated instead.
    return weapon_scope.value(formula)
