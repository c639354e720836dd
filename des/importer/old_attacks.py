"""The lines of attacks and damage of an old-school block, matched up with each other."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from des.formats import printed
from des.importer.facts import any_of
from des.importer.prose import items_of, name_and_detail

DAMAGE = re.compile(
    r"(?<![\w+-])(?:\d{0,2}d\d{1,3}|\d{1,2} ?- ?\d{1,3}(?!d)"
    r"|\d{1,2}(?!\d| ?(?:d\d|'|%|x\b|levels?|turns?)))"
    r"(?: ?[+-] ?\d{1,2}(?![\dd/]| levels?| ?-\d))?"
)
_COUNT = re.compile(r"(\d{1,2})(?: ?(?:to|-) ?\d{1,2})?(?: ?x)?(?: |$)")
_NOISE = re.compile(
    r"\(?\b(?:or )?(?:see (?:below|above|text)|special)\b\)?|^att |\bper\b|\beach\b"
)
_BY_WEAPON = re.compile(r"(?:or )?(?:by|as) weapon(?: type)?(?: ?[+-] ?\d)?|or weapon")
_BREATH_AMID = re.compile(r" or (?:1 )?breath(?= ?[,/])")
_NEXT_ATTACK = (
    r"[,;] ?| and |(?<=[a-z)]) ?/ ?(?=\d)"
    rf"| \+ (?=\d (?:x )?{any_of(printed.NATURAL_WEAPONS)})"
)
_NEXT_EXTRA = r"(?<!\()\+(?!\d\))| plus | and |,"  # but not the + of `(sword +1)`
MOST_ATTACKS = 20


@dataclass(frozen=True)
class Blow:
    """One attack as it is printed, such as `2 claws (1d4 + poison)`."""

    name: str
    count: int = 1
    damage: str = ""  # as printed
    extras: tuple[str, ...] = ()  # such as `poison`


def routines_in(attacks: str, damage: str, guess: Callable[[str], None]) -> list[list[Blow]]:
    """Return each printed choice of attacks with its damage, which may stand in brackets in
    `attacks`.
    """
    attacks = _NOISE.sub("", attacks.lower()).strip(" ,.")
    # In `2 claws/1 bite or breath/1 tail`, the tail goes with the bite.
    if _BREATH_AMID.search(attacks):
        attacks = f"{_BREATH_AMID.sub('', attacks)} or breath"
        damage = _BREATH_AMID.sub("", damage.lower())
    # `3 (2 claws, bite)`
    if listed := re.fullmatch(r"\d+(?: or \d+)* ?\(([^()]*[a-z]{3}[^()]*)\)", attacks):
        attacks = attacks if DAMAGE.match(listed[1]) and not damage else listed[1]
    choices = [
        [_blow(one) for one in items_of(choice.strip("[] "), _NEXT_ATTACK)]
        for choice in _choices(attacks or "1")
    ]
    harms = [
        [
            one
            for item in items_of(way, r"[,;] ?| ?/ ?(?!r(?:oun)?d|turn)")
            for one in _repeated(item)
        ]
        for way in items_of(_BY_WEAPON.sub(" weapon", _NOISE.sub("", damage.lower())), r" or ")
    ]
    ways = [[_harm("", one) for one in way] for way in harms if way]
    if attacks.isdecimal() and ways and all(one.damage for one in ways[0]) and len(ways[0]) > 1:
        ways[:1] = _fitted(min(int(attacks), MOST_ATTACKS), ways[0], guess)
    return _with_damage(choices, ways)


def _fitted(count: int, harms: list[Blow], guess: Callable[[str], None]) -> list[list[Blow]]:
    """Return routines for a bare number of attacks, whose list of damage may be
    longer or shorter.
    """
    if count != len(harms):
        listed = "/".join(one.damage for one in harms)
        if count == 1:
            guess(f"its one attack is any of {listed}")
            return [[one] for one in harms]
        harms = harms[:1] * (count - len(harms)) + harms
        guess(f"its {count} attacks do {'/'.join(one.damage for one in harms)}")
    if len(harms) == 3 and harms[0] == harms[1] != harms[2] and not any(h.name for h in harms):
        guess("its attacks are claw, claw and bite")
        harms = [replace(h, name=n) for h, n in zip(harms, ("claw", "claw", "bite"), strict=True)]
    return [harms]


def _choices(attacks: str) -> list[str]:
    """Split a line of attacks at each `or`, except in `1 x talons or beak (1d2)`, which is one
    attack.
    """
    attacks = re.sub(r"(\d ?x [a-z ]{1,20}) or [a-z ]{1,20}(?= \()", r"\1", attacks)
    return items_of(attacks, r",? or ")


def _repeated(item: str) -> list[str]:
    """Repeat an item that is printed with a count, such as `1d4 (x2)`."""
    times = re.search(r"\(x ?(\d)\)|\bx ?(\d)$", item)
    return [item.replace(times[0], "")] * int(times[1] or times[2]) if times else [item]


def _blow(written: str) -> Blow:
    """Read one printed attack: how many, its name, and any damage and effects."""
    count = _COUNT.match(written)
    named, detail = name_and_detail(written[count.end() :] if count else written)
    name, *extras = [part.strip() for part in re.split(r"\+(?! ?\d)| plus ", named)]
    blow = _harm(name, _BY_WEAPON.sub("", detail)) if detail else Blow(name)
    times = min(int(count[1]), MOST_ATTACKS) if count else 1
    return replace(blow, count=times, extras=(*blow.extras, *filter(None, extras)))


def _harm(name: str, written: str) -> Blow:
    """Read damage such as `1d6 bite + poison`.

    Words beside the dice name an attack that has no name.
    """
    found = DAMAGE.search(re.split(r"\+ ?(?=[a-z]{3})", written)[0])
    rest = written[: found.start()] + " " + written[found.end() :] if found else written
    words, *extras = [part.strip(" ,") for part in re.split(_NEXT_EXTRA, rest)]
    words = re.sub(r"\b(?:points?|damage|hp|of|all)\b|[()]", "", words).strip()
    if name and words and not re.match(r"/ ?\d", words):
        extras.insert(0, words)
    return Blow(
        name or words,
        1,
        found[0] if found else "",
        tuple(one for one in extras if one not in ("", "and")),
    )


def _with_damage(choices: list[list[Blow]], ways: list[list[Blow]]) -> list[list[Blow]]:
    """Match each listed damage to its attack, by name or else by position,
    and return the routines.
    """
    harms = [harm for way in ways for harm in way]
    if not harms:
        return choices
    if all(not blow.name for choice in choices for blow in choice):
        # `3`, with `1-4/1-4/2-12`: the damage is all that tells the attacks apart.
        if len(harms) == 1 and not harms[0].damage and harms[0].name != "weapon":
            ways = [[Blow("", extras=(harms[0].name, *harms[0].extras))]]  # `D paralysis`
        counts = [choice[0].count for choice in choices if choice] or [1]
        return [
            [replace(way[0], count=counts[min(at, len(counts) - 1)])] if len(way) == 1 else way
            for at, way in enumerate(ways)
            if way[0].damage or not at or way[0].name != "weapon"
        ]
    blows = [blow for choice in choices for blow in choice]
    counts = [blow.count for blow in blows if "breath" not in blow.name]
    by_each = len(harms) >= sum(counts) > len(counts)  # `1d4/1d4/1d8`, and not `1d4/1d8`
    found, at, used = [], 0, set()
    for choice in choices:
        routine = []
        for blow in choice:
            named = (n for n, harm in enumerate(harms) if _is_same(blow.name, harm))
            index = next(named, min(at, len(harms) - 1))
            harm = harms[index]
            is_anothers = any(
                _is_same(one.name, harm) for one in blows if one.name not in (blow.name, "weapon")
            )
            is_spent = index in used and not _is_bodily(blow.name)
            if _is_same(blow.name, harm) or not (is_anothers or is_spent):
                extras = tuple(dict.fromkeys((*blow.extras, *harm.extras, *_effect(harm, blow))))
                blow = replace(blow, damage=blow.damage or harm.damage, extras=extras)
                used |= set(range(index, index + (blow.count if by_each else 1)))
            at += blow.count if by_each else 1
            routine.append(blow)
        found.append(routine)
    spare = [harm for at, harm in enumerate(harms) if at not in used]
    named_extras = [extra for blow in blows for extra in blow.extras]
    # Damage that belongs to no attack becomes one with no dice, which is reported.
    odd = [
        [Blow(f"damage of {harm.damage} {harm.name}".strip())]
        for harm in spare
        if harm.damage
        and "/round" not in harm.name
        and not any(extra in harm.name for extra in named_extras)
    ]
    return [*(_with_spare(routine, spare) for routine in found), *odd]


def _with_spare(routine: list[Blow], spare: list[Blow]) -> list[Blow]:
    """Add leftover damage to a routine: `2d8 hug` to its `+ hug`,
    and a lone `+ paralysis` to all.
    """
    found = []
    named = [extra for blow in routine for extra in blow.extras]
    for blow in routine:
        extras = [
            next((f"{h.damage} {h.name}" for h in spare if h.damage and extra in h.name), extra)
            for extra in blow.extras
        ]
        extras += [
            one for harm in spare if not harm.damage and not harm.name for one in harm.extras
        ]
        goes_on = (harm for harm in spare if "/round" in harm.name)
        extras += [h.damage + h.name for h in goes_on if not any(x in h.name for x in named)]
        found.append(replace(blow, extras=tuple(extras)))
    return found


def _effect(harm: Blow, blow: Blow) -> list[str]:
    """Return the words of a damage entry that has no dice, such as `stun`,
    as what the attack does.
    """
    words = harm.name.replace(blow.name, "").strip()
    return [words] if words and not harm.damage and words != "weapon" else []


def _is_bodily(name: str) -> bool:
    """Return whether an attack's name is a natural weapon, or just "weapon"."""
    return bool(_words(name) & {*printed.NATURAL_WEAPONS, "weapon"})


def _is_same(name: str, harm: Blow) -> bool:
    """Return whether an attack's name shares a word with the label of a figure of damage."""
    return bool(_words(name) & _words(" ".join([harm.name, *harm.extras[-1:]])))


def _words(name: str) -> set[str]:
    """Return the words of a name, each in the singular."""
    return {printed.singular(word) for word in re.findall(r"[a-z]{3,}", name)}
