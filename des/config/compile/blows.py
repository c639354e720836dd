"""Routines such as claw, claw and bite: which blows a member strikes for one order to attack."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from des.config.compile.abilities import Abilities, Carried
from des.config.formulas.arithmetic import Value
from des.documents import limits
from des.documents.document import slug
from des.documents.problems import InputError, input_error, unknown
from des.engine.plan.tables import Ability
from des.formats import printed
from des.formats.scenario_file import ALWAYS_IN_HAND, MELEE, WeaponFile


class Blows(NamedTuple):
    """A routine as a ruleset plays it: all in one action, or with no `together`, one by one."""

    abilities: list[Ability]
    together: Ability | None


def routines_of(abilities: Abilities) -> list[list[Carried]]:
    """Return a member's routines: those written or its natural weapons, and each weapon that
    repeats.
    """
    member = abilities.group.file
    weapons = [gear for gear in abilities.carried if isinstance(gear.file, WeaponFile)]
    found: list[list[Carried]] = []
    for names in member.all_routines:
        with abilities.ruleset.diagnostics.continue_on_error():
            if len(names) > limits.BLOWS:
                raise input_error(names[0], f"a routine is past the limit of {limits.BLOWS} blows")
            found.append(_named(names, weapons))
    if not member.all_routines:
        natural = [one for gear in weapons if gear.kind == "natural" for one in _counted(gear)]
        if 1 < len(natural) < member.attacks and member.attacks.denominator == 1:
            natural = list(islice(cycle(natural), min(int(member.attacks), limits.BLOWS)))
        found += [natural] if len(natural) > 1 else []
    for gear in weapons:
        is_repeated = len(_counted(gear)) > 1 or _later_attacks(abilities, gear)
        if is_repeated and not any(gear in routine for routine in found):
            found.append(_counted(gear))
    return found


def blows_of(
    abilities: Abilities, routine: list[Carried], verb: str, holds: bool, gait: str = ""
) -> Blows | None:
    """Return a routine as the ruleset plays it, or None if one of the weapons has no such action.

    An action whose landings grow with `routine` strikes them all, at the slowest weapon's speed.
    """
    held = [gear for gear in routine if gear.kind in MELEE and gear.kind not in ALWAYS_IN_HAND]
    if len({gear.index for gear in held}) > 1:
        routine = [_in_two_hands(gear, held) for gear in routine]
    every = [one for gear in routine for one in _with_later_attacks(abilities, gear)]
    derived = partial(_derived, abilities, verb=verb, gait=gait, holds=holds)
    singly = derived(routine)
    if singly is None:
        return None
    slowest = max(range(len(routine)), key=lambda at: (_length(singly[at]), -at))
    rate = abilities.group.file.attacks
    whole = _given(
        routine[slowest],
        routine=Fraction(len(every)),
        attacks=Fraction(1) if rate == len(every) else rate,  # it only counts the routine's blows
    )
    once = _given(whole, routine=Fraction(1), attacks=Fraction(1))
    pair = derived([whole, _given(once, routine=Fraction(2 * len(every)))])
    if pair is None or _landings(pair[1]) < 2 * len(every):
        # One order is paid for once.
        return Blows([singly[0], *(replace(one, costs=[]) for one in singly[1:])], None)
    return Blows(derived(every) or singly, pair[0])


def _named(names: list[str], weapons: list[Carried]) -> list[Carried]:
    """Return the weapon for each name in a routine.

    `claw, claw` takes two claws, if there are two.
    """
    found: list[Carried] = []
    for name in names:
        wanted = {slug(name), printed.singular(slug(name))}
        matches = [gear for gear in weapons if slug(gear.file.name) in wanted]
        matches = matches or [
            gear for gear in weapons if {slug(gear.name), gear.file.type} & wanted
        ]
        if not matches:
            raise unknown(name, "weapon", [gear.name for gear in weapons])
        found.append(min(matches, key=found.count))
    return found


def _counted(gear: Carried) -> list[Carried]:
    """Return a weapon once for each time that it strikes: twice if it is named `2 claws`."""
    with suppress(InputError):
        return [gear] * min(printed.weapon_name(gear.file.name).count, limits.BLOWS)
    return [gear]


def _later_attacks(abilities: Abilities, gear: Carried) -> list[int]:
    """Return how far the bonus of each later attack falls below the first: [-5] for +11/+6."""
    file, member = gear.file, abilities.group.file
    assert isinstance(file, WeaponFile)
    if file.has("attack_bonus"):
        return [bonus - file.attack_bonus for bonus in file.later_attacks]
    is_held = gear.kind != "natural" and "off_hand" not in gear.given
    return [bonus - member.attack_bonus for bonus in member.later_attacks if is_held]


def _with_later_attacks(abilities: Abilities, gear: Carried) -> Iterator[Carried]:
    """Yield a weapon, and then a copy with the lower bonus of each of its later attacks."""
    yield gear
    for change in _later_attacks(abilities, gear):
        yield _given(gear, later_attack=Fraction(change))


def _in_two_hands(gear: Carried, held: list[Carried]) -> Carried:
    """Return a weapon that is one of two in hand, marked as such and perhaps as the off hand's."""
    if gear not in held:
        return gear
    gear = _given(gear, two_weapons=Fraction(1))
    return gear if gear.index == held[0].index else _given(gear, off_hand=Fraction(1))


def _given(gear: Carried, **values: Value) -> Carried:
    """Return a copy of some gear whose formulas see these extra values."""
    scope, marked = gear.scope.within(**values), gear.marked.within(**values)
    return replace(gear, scope=scope, marked=marked, given={**gear.given, **values})


def _derived(
    abilities: Abilities, weapons: list[Carried], verb: str, gait: str, holds: bool
) -> list[Ability] | None:
    """Return each weapon's ability for this verb, or None if any of them has none."""
    found = [abilities.get(verb, gear, gait, holds and not at) for at, gear in enumerate(weapons)]
    return None if None in found else [one.ability for one in found if one is not None]


def _length(ability: Ability) -> int:
    """Return the total ticks of an ability's phases."""
    return sum(phase.ticks for phase in ability.schedules[0].phases)


def _landings(ability: Ability) -> int:
    """Return how many times an ability takes effect."""
    return sum(phase.lands for phase in ability.schedules[0].phases)
