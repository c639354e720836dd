"""A routine, such as claw, claw and bite, is the attacks that one order to attack makes."""

from __future__ import annotations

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


class Routine(NamedTuple):
    """A routine is played as one action, or as one action for each attack."""

    abilities: list[Ability]  # one for each attack
    together: Ability | None  # the action that makes them all, or None if they come one by one


def routines_of(abilities: Abilities) -> list[list[Carried]]:
    """Return a member's routines, each as the weapon for every attack in it.

    They are those written, or else its natural weapons and its pair of weapons; and then each
    weapon that repeats.
    """
    member = abilities.group.file
    weapons = [gear for gear in abilities.carried if isinstance(gear.file, WeaponFile)]
    routines: list[list[Carried]] = []
    for names in member.all_routines:
        with abilities.ruleset.diagnostics.continue_on_error():
            if len(names) > limits.BLOWS:
                raise input_error(names[0], f"a routine is past the limit of {limits.BLOWS} blows")
            routines.append(_weapons_named(names, weapons))
    if not member.all_routines:
        natural = [
            strike
            for gear in weapons
            if gear.kind == "natural"
            for strike in _once_per_strike(gear)
        ]
        is_whole_number = member.attacks.denominator == 1  # and not a rate such as 3/2
        if is_whole_number and 1 < len(natural) < member.attacks:
            # Go round the natural weapons again to make up the number of `attacks`.
            natural = list(islice(cycle(natural), min(int(member.attacks), limits.BLOWS)))
        if len(natural) > 1:
            routines.append(natural)
        pairs_weapons = abilities.ruleset.term_or("pairs_weapons", "0")
        pair = [gear for gear in weapons if gear.scope.number(pairs_weapons)][:2]
        if len(pair) == 2:
            routines.append(pair)
    for gear in weapons:
        is_repeated = len(_attacks_of(abilities, _once_per_strike(gear))) > 1
        if is_repeated and not any(gear in routine for routine in routines):
            routines.append(_once_per_strike(gear))
    return routines


def compile_routine(
    abilities: Abilities, routine: list[Carried], verb: str, holds: bool, gait: str = ""
) -> Routine | None:
    """Return a routine as the ruleset plays it, or None if one of the weapons has no such action.

    A ruleset's formulas can read `routine`, the number of attacks. If the action then lands once
    for each, they are all made in that one action, at the slowest weapon's speed. Otherwise each
    attack is an action of its own.
    """
    held = [gear for gear in routine if gear.kind in MELEE and gear.kind not in ALWAYS_IN_HAND]
    fights_with_two_weapons = len({gear.index for gear in held}) > 1
    if fights_with_two_weapons:
        routine = [_as_one_of_two_weapons(gear, held) for gear in routine]
    attacks = _attacks_of(abilities, routine)
    compile_each = partial(_abilities_for, abilities, verb=verb, gait=gait, holds=holds)
    singly = compile_each(routine)
    if singly is None:
        return None
    lengths = [_length(ability) for ability in singly]
    slowest = routine[lengths.index(max(lengths))]
    rate = abilities.group.file.attacks
    if rate == len(attacks):
        rate = Fraction(1)  # the stat block's `attacks` only counts the routine's attacks
    combined = _with_values(slowest, routine=Fraction(len(attacks)), attacks=rate)
    # Try a routine twice as long, to see whether the action's landings grow with `routine`.
    doubled = _with_values(combined, routine=Fraction(2 * len(attacks)), attacks=Fraction(1))
    compiled = compile_each([combined, doubled])
    if compiled is not None:
        together, twice_as_long = compiled
        if _landings(twice_as_long) >= 2 * len(attacks):
            return Routine(compile_each(attacks) or singly, together=together)
    # The attacks come one by one, and only the first is paid for.
    later = [replace(ability, costs=[]) for ability in singly[1:]]
    return Routine([singly[0], *later], together=None)


def _weapons_named(names: list[str], weapons: list[Carried]) -> list[Carried]:
    """Return the weapon for each name in a routine.

    A name is matched with the weapons' written names, and failing that with their full names or
    types. `claw, claw` takes two different claws, if there are two.
    """
    routine: list[Carried] = []
    for name in names:
        wanted = {slug(name), printed.singular(slug(name))}
        matches = [gear for gear in weapons if slug(gear.file.name) in wanted]
        matches = matches or [
            gear for gear in weapons if {slug(gear.name), gear.file.type} & wanted
        ]
        if not matches:
            raise unknown(name, "weapon", [gear.name for gear in weapons])
        routine.append(min(matches, key=routine.count))  # the least used so far
    return routine


def _once_per_strike(gear: Carried) -> list[Carried]:
    """Return a weapon once for each time that it strikes: twice if it is named `2 claws`."""
    with suppress(InputError):  # a name that cannot be parsed has no count
        return [gear] * min(printed.weapon_name(gear.file.name).count, limits.BLOWS)
    return [gear]


def _later_attacks(abilities: Abilities, gear: Carried) -> list[int]:
    """Return how far the bonus of each later attack falls below the first: [-5] for +11/+6."""
    file, member = gear.file, abilities.group.file
    assert isinstance(file, WeaponFile)
    if file.has("attack_bonus"):
        return [bonus - file.attack_bonus for bonus in file.later_attacks]
    # With no bonus of its own, only a weapon in the main hand gets the member's later attacks.
    is_in_main_hand = gear.kind != "natural" and "off_hand" not in gear.given
    return [bonus - member.attack_bonus for bonus in member.later_attacks if is_in_main_hand]


def _attacks_of(abilities: Abilities, routine: list[Carried]) -> list[Carried]:
    """Return the weapon for each attack of a routine: those written, and those the game adds."""
    written = [(gear, _later_attacks(abilities, gear)) for gear in routine]
    written_count = sum(1 + len(later) for _, later in written)
    can_add = "added_attacks" in abilities.scope.terms
    attacks: list[Carried] = []
    for gear, later in written:
        if can_add:
            firsts = sum(other.index == gear.index for other in routine) + later.count(0)
            gear = _with_values(
                gear, written_attacks=Fraction(written_count), written_firsts=Fraction(firsts)
            )
            later = sorted([*later, *_added_attacks(abilities, gear)], reverse=True)
        attacks += [gear, *(_with_values(gear, later_attack=Fraction(change)) for change in later)]
    if not can_add:  # attacks that are alike then share one compiled ability
        return attacks
    numbered = enumerate(attacks, start=1)
    return [_with_values(gear, attack_number=Fraction(number)) for number, gear in numbered]


def _added_attacks(abilities: Abilities, gear: Carried) -> list[int]:
    """Return how far the bonus of each attack that the game adds falls below the first."""
    count = gear.scope.whole(abilities.ruleset.term_or("added_attacks", "0"), 0, limits.BLOWS)
    penalty = abilities.ruleset.term_or("added_attack_penalty", "0")
    return [
        -gear.scope.within(attack_number=Fraction(number)).whole(penalty)
        for number in range(1, count + 1)
    ]


def _as_one_of_two_weapons(gear: Carried, held: list[Carried]) -> Carried:
    """Return a weapon flagged `two_weapons` if it is `held`, and `off_hand` unless it is first."""
    if gear not in held:
        return gear
    is_light = all(other.kind == "light" for other in held if other.index != held[0].index)
    gear = _with_values(gear, two_weapons=Fraction(1), light_off_hand=Fraction(is_light))
    return gear if gear.index == held[0].index else _with_values(gear, off_hand=Fraction(1))


def _with_values(gear: Carried, **values: Value) -> Carried:
    """Return a copy of some gear whose formulas see these extra values."""
    scope, marked = gear.scope.within(**values), gear.marked.within(**values)
    return replace(gear, scope=scope, marked=marked, given={**gear.given, **values})


def _abilities_for(
    abilities: Abilities, weapons: list[Carried], verb: str, gait: str, holds: bool
) -> list[Ability] | None:
    """Return each weapon's ability for this verb, or None if any of them has none."""
    results = [
        abilities.get(verb, gear, gait, holds and index == 0)  # only the first attack is held
        for index, gear in enumerate(weapons)
    ]
    if None in results:
        return None
    return [derived.ability for derived in results if derived is not None]


def _length(ability: Ability) -> int:
    """Return the total ticks of an ability's phases."""
    return sum(phase.ticks for phase in ability.schedules[0].phases)


def _landings(ability: Ability) -> int:
    """Return how many times an ability takes effect."""
    return sum(phase.lands for phase in ability.schedules[0].phases)
