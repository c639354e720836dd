"""Reading a weapon's key where no weapon is in use, as a parry does: it is the one in hand."""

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

_IN_HAND = Live(FactOf(Who.ME, lambda combatant, context: combatant.in_hand, 0))


def armed(scope: Scope, keys: Mapping[str, str], weapons: Sequence[WeaponFile]) -> Scope:
    """Return the member's scope, with each of the ruleset's weapon `keys` read
    off what it holds.
    """
    if not keys or not weapons:
        return scope
    return scope.within(
        "", {plain(key): partial(_held, scope, plain(key), weapons) for key in keys}
    )


def _held(scope: Scope, key: str, weapons: Sequence[WeaponFile]) -> Value:
    """Return the value of a weapon's key for whichever weapon is in hand in play."""
    found, *others = (_of_weapon(scope, key, weapon) for weapon in weapons)
    first = found
    for at, value in enumerate(others, start=1):
        if value != first:
            is_held = arithmetic.combine("==", _IN_HAND, Fraction(at))
            found = arithmetic.choose(is_held, lambda: value, lambda: found)  # noqa: B023
    return found


def _of_weapon(scope: Scope, key: str, weapon: WeaponFile) -> Value:
    """Return the value of one of the ruleset's weapon keys for this weapon."""
    names = stat_names.of_weapon(weapon)
    own = scope.within(
        f"{possessive(scope.owner)} {weapon.name}", own_terms(weapon.own_keys), **names
    )
    formula = own.terms[key]
    assert isinstance(formula, str)
    # The formula and not the key, as what marks add to the key is added once, by the caller.
    return own.value(formula)
