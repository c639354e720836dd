"""This module matches an old-school block's line of attacks with its line of damage."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from des.formats import printed
from des.importer.clauses import (
    ABOUT_A_SAVE,
    LIMIT,
    MOST_ATTACKS,
    STARTS_A_QUALIFIER,
    with_plain_count,
    with_qualifiers_in_brackets,
)
from des.importer.facts import any_of
from des.importer.prose import items_of

# `1d6+1`, `2-8` or `3`, but not `30'` or `2 levels`
DAMAGE = re.compile(
    r"(?<![\w+-])(?:\d{0,2}d\d{1,3}|\d{1,2} ?- ?\d{1,3}(?!d)"
    r"|\d{1,2}(?!\d| ?(?:d\d|'|%|x\b|levels?|turns?)))"
    r"(?: ?[+-] ?\d{1,2}(?![\dd/%]| levels?| ?-\d))?"
)
_COUNT = re.compile(r"(\d{1,2})(?: |$)")
# `(see below)`, `or special`, `each`
_NOISE = re.compile(
    r"\(?\b(?:or )?(?:see (?:below|above|text)|special)\b\)?|^att |\beach\b"
    r"|\bper\b(?! (?:day|turn|hour|head|\d))"
)
# `or by weapon type +1`
_BY_WEAPON = re.compile(r"(?:or )?(?:by|as) weapon(?: type)?(?: ?[+-] ?\d)?|or weapon")
# the ` or breath` of `1 bite or breath/1 tail`
_BREATH_AMID = re.compile(r" or (?:1 )?breath(?= ?[,/])")
# what parts `2 claws, 1 bite`, `2 claws/1 bite` or `2 claws + 1 bite`
_NEXT_ATTACK = (
    r"[,;] ?| and |(?<=[a-z)]) ?/ ?(?=\d)"
    rf"| \+ (?=\d (?:x )?{any_of(printed.NATURAL_WEAPONS)})"
)
# what parts `1d6 + poison` or `1d6 plus poison`
_NEXT_EXTRA = r"(?<!\bat )(?<!\bwith )\+| plus | and |,"  # but not the + of `save at +2`
# the `or` between two routines, but not that of `save or die`
_NEXT_CHOICE = r",? or (?!(?:die|be|become|take|suffer|fall|lose)\b)"
# `claws (1d4) + hug (2d8)`, with groups for what is before, in and after the first brackets
_BRACKETS = re.compile(r"([^(]*)\(((?:[^()]|\([^()]*\))*)\)?(.*)")


@dataclass(frozen=True)
class Blow:
    """One attack as it is printed, such as `2 claws (1d4 + poison)`, or one entry of damage."""

    name: str
    count: int = 1
    damage: str = ""  # as printed
    extras: tuple[str, ...] = ()  # such as `poison`


def routines_in(attacks: str, damage: str, guess: Callable[[str], None]) -> list[list[Blow]]:
    """Return a routine for each printed choice of attacks, with the damage of each attack.

    The damage may be in `damage`, or in brackets in `attacks`. `guess` records each guess.
    """
    attacks = _NOISE.sub("", attacks.lower()).strip(" ,.")
    attacks = with_qualifiers_in_brackets(attacks)
    damage = with_qualifiers_in_brackets(damage.lower())
    attacks = re.sub(r"^1 or ([2-9])(?= ?x | [a-z]+s\b)", r"1 to \1", attacks)  # `1 or 2 claws`
    # In `2 claws/1 bite or breath/1 tail`, the tail goes with the bite.
    if _BREATH_AMID.search(attacks):
        attacks = f"{_BREATH_AMID.sub('', attacks)} or breath"
        damage = _BREATH_AMID.sub("", damage.lower())
    # `3 (2 claws, bite)`
    if listed := re.fullmatch(r"\d+(?: or \d+)* ?\(([^()]*[a-z]{3}[^()]*)\)", attacks):
        brackets_hold_damage = DAMAGE.match(listed[1]) and not damage  # `1 (1d6 + poison)`
        if not brackets_hold_damage:
            attacks = listed[1]
    choices = []
    for choice in _choices(attacks or "1"):
        items = items_of(choice.strip("[] "), _NEXT_ATTACK)
        choices.append([_read_attack(item, bool(damage), guess) for item in items])
    damage_lists = _damage_lists(damage)
    first = damage_lists[0] if damage_lists else []
    # The attacks may be a bare number, such as `3`, beside damage such as `1-4/1-4/1-8`.
    if attacks.isdecimal() and len(first) > 1 and all(blow.damage for blow in first):
        fitted = _fit_to_count(min(int(attacks), MOST_ATTACKS), first, guess)
        damage_lists = fitted + damage_lists[1:]
    return [_with_saves_settled(routine) for routine in _with_damage(choices, damage_lists)]


def _with_saves_settled(routine: list[Blow]) -> list[Blow]:
    """Move a `save at +2` from an attack that has no effect to the last effect before it."""
    settled: list[Blow] = []
    for blow in routine:
        with_effects = [index for index, earlier in enumerate(settled) if earlier.extras]
        is_stray = blow.damage and len(blow.extras) == 1 and ABOUT_A_SAVE.match(blow.extras[0])
        if with_effects and is_stray and "breath" not in blow.name:
            owner = settled[with_effects[-1]]
            effect = f"{owner.extras[-1]} ({blow.extras[0].strip('()')})"
            settled[with_effects[-1]] = replace(owner, extras=(*owner.extras[:-1], effect))
            settled.append(replace(blow, extras=()))
        else:
            settled.append(blow)
    return settled


def _damage_lists(damage: str) -> list[list[Blow]]:
    """Read a line of damage such as `1d4/1d4 or 1d8` into a list of entries for each choice."""
    damage = _BY_WEAPON.sub(" weapon", _NOISE.sub("", damage.lower()))
    lists = []
    for choice in items_of(damage, _NEXT_CHOICE):
        # `1d4/1d4`, but not `1d4/round`
        items = items_of(choice, r"[,;] ?| ?/ ?(?!r(?:oun)?d|turn)")
        entries = [_read_damage("", copy) for item in items for copy in _repeated(item)]
        if entries:
            lists.append(entries)
    return lists


def _fit_to_count(
    count: int, damages: list[Blow], guess: Callable[[str], None]
) -> list[list[Blow]]:
    """Return the routines for `count` unnamed attacks, whatever the number of `damages` listed.

    One attack with several damages is a choice of them. With too few damages, the first repeats.
    """
    if count == 1:
        guess(f"its one attack is any of {'/'.join(blow.damage for blow in damages)}")
        return [[blow] for blow in damages]
    if count != len(damages):
        missing = max(0, count - len(damages))
        damages = [damages[0]] * missing + damages
        guess(f"its {count} attacks do {'/'.join(blow.damage for blow in damages)}")
    if _is_claw_claw_bite(damages):
        guess("its attacks are claw, claw and bite")
        claw, _, bite = damages
        damages = [replace(claw, name="claw")] * 2 + [replace(bite, name="bite")]
    return [damages]


def _is_claw_claw_bite(damages: list[Blow]) -> bool:
    """Return whether unnamed damages are a pair and a different third, as in `1-4/1-4/1-8`."""
    if len(damages) != 3 or any(blow.name for blow in damages):
        return False
    first, second, third = damages
    return first == second and third != first


def _choices(attacks: str) -> list[str]:
    """Split a line of attacks at each `or`. But `1 x talons or beak (1d2)` is one attack."""
    attacks = re.sub(r"(\d ?x [a-z ]{1,20}) or [a-z ]{1,20}(?= \()", r"\1", attacks)
    return items_of(attacks, _NEXT_CHOICE)


def _repeated(item: str) -> list[str]:
    """Repeat an item that is printed with a count, such as `1d4 (x2)`."""
    times = re.search(r"\(x ?(\d)\)|\bx ?(\d)$", item)
    if not times:
        return [item]
    return [item.replace(times[0], "")] * int(times[1] or times[2])


def _read_attack(written: str, has_damage_line: bool, guess: Callable[[str], None]) -> Blow:
    """Read one printed attack: how many, its name, and any damage and effects."""
    if not has_damage_line and re.fullmatch(r"\d*d\d\S*(?: (?!x )[^()]*(?<!s))?", written):
        return _read_damage("", written)  # the dice of `1d6 bite` are its damage, and not its count
    written = with_plain_count(written, guess)
    if " per head" in written:
        guess(f"it has one head, for {written}")
        written = written.replace(" per head", "")
    count = _COUNT.match(written)
    named, detail = _name_and_rest(written[count.end() :] if count else written)
    # `bite + poison`, but not `sword +1`
    name, *extras = [part.strip() for part in re.split(r"\+(?! ?\d)| plus ", named)]
    if extras and STARTS_A_QUALIFIER.match(detail):  # `bite + poison (save at +2)`
        extras[-1] += f" ({detail})"
        detail = ""
    blow = _read_damage(name, _BY_WEAPON.sub("", detail)) if detail else Blow(name)
    times = int(count[1]) if count else 1
    return replace(blow, count=times, extras=(*blow.extras, *filter(None, extras)))


def _name_and_rest(written: str) -> tuple[str, str]:
    """Split `bite (1d6) + poison` into `bite` and `1d6 + poison`. A limit is no part of a name."""
    parts = _BRACKETS.fullmatch(re.sub(r"^([a-z ]+)\((\+\d)\)", r"\1\2", written))  # `sword (+1)`
    name, rest = (parts[1], parts[2] + parts[3]) if parts else (written, "")
    limit = LIMIT.search(name)
    if limit and "+" not in name:
        name, rest = name[: limit.start()], f"{rest} {name[limit.start() :]}"
    return name.strip(" .*"), rest.strip(" .*")


def _read_damage(name: str, written: str) -> Blow:
    """Read damage such as `1d6 bite + poison`.

    Words beside the dice name an attack that has no name.
    """
    dice = DAMAGE.search(re.split(r"\+ ?(?=[a-z]{3})", written)[0])  # only before `+ poison`
    rest = written[: dice.start()] + " " + written[dice.end() :] if dice else written
    # The dash stands for the words before the first `+`, as an empty item would be dropped.
    words, *extras = items_of(f"-{rest}", _NEXT_EXTRA)
    words = words[1:]
    if not name and (limit := LIMIT.search(words)):  # `2d6 when charging` names no attack
        extras.insert(0, words[limit.start() :].strip("() "))
        words = words[: limit.start()]
    remark = re.search(r"(?<=[a-z] )\(.*", words)
    if not name and remark and ABOUT_A_SAVE.match(remark[0]):  # `1d6 bite (save or die)`
        extras.insert(0, remark[0].strip("() "))
        words = words[: remark.start()]
    # `points of damage`
    words = re.sub(r"\b(?:points?|damage|hp|of|all)\b|[()]", "", words).strip()
    is_second_figure = re.match(r"/ ?\d", words)  # the `/1d8` of `1d6/1d8`
    if name and words and not is_second_figure:
        extras.insert(0, words)  # the attack has a name already, so the words are an effect
    extras = [extra for extra in extras if extra not in ("", "and")]
    return Blow(name or words, damage=dice[0] if dice else "", extras=tuple(extras))


def _with_damage(choices: list[list[Blow]], damage_lists: list[list[Blow]]) -> list[list[Blow]]:
    """Match each listed damage to its attack, by name or else by position.

    `choices` are the alternative routines, and `damage_lists` the alternative lists of damage.
    Return the routines with their damage filled in.
    """
    damages = [listed for damage_list in damage_lists for listed in damage_list]
    if not damages:
        return choices
    if all(not blow.name for choice in choices for blow in choice):
        return _from_damage_alone(choices, damage_lists)
    matcher = _DamageMatcher([blow for choice in choices for blow in choice], damages)
    routines = []
    for choice in choices:
        routines.append([matcher.with_damage(blow) for blow in choice])
    spare = matcher.spare()
    # Damage that belongs to no attack becomes an attack with no dice, which is then reported.
    unmatched = [
        [Blow(f"damage of {listed.damage} {listed.name}".strip())]
        for listed in spare
        if listed.damage and not _is_for_an_extra(listed, matcher.blows)
    ]
    return [*(_with_spare(routine, spare) for routine in routines), *unmatched]


class _DamageMatcher:
    """This hands out the entries of a line of damage to the attacks, in their printed order."""

    def __init__(self, blows: list[Blow], damages: list[Blow]) -> None:
        """Start at the first entry. `blows` are the attacks of all the alternative routines."""
        self.blows = blows
        self._damages = damages
        self._position = 0  # the index of the entry for the next attack, if none names it
        self._used: set[int] = set()  # the indexes of the entries that have been handed out
        counts = [blow.count for blow in blows if "breath" not in blow.name]
        of_hits = [listed for listed in damages if "/round" not in listed.name]
        # For `2 claws, 1 bite`, this is true of `1d4/1d4/1d8` and false of `1d4/1d8`.
        self._lists_each_hit = len(of_hits) >= sum(counts) > len(counts)

    def with_damage(self, blow: Blow) -> Blow:
        """Return the next attack with the damage and extras of its entry, if it has one."""
        index = self._index_for(blow)
        entries_taken = blow.count if self._lists_each_hit else 1
        self._position += entries_taken
        if index is None:
            return blow
        self._used.update(range(index, index + entries_taken))
        listed = self._damages[index]
        extras = dict.fromkeys((*blow.extras, *listed.extras, *_effect(listed, blow)))
        return replace(blow, damage=blow.damage or listed.damage, extras=tuple(extras))

    def spare(self) -> list[Blow]:
        """Return the entries that no attack has taken."""
        return [listed for index, listed in enumerate(self._damages) if index not in self._used]

    def _index_for(self, blow: Blow) -> int | None:
        """Return the index of the entry that names an attack, or else of the next one if free."""
        for index, listed in enumerate(self._damages):
            if _is_damage_of(blow.name, listed):
                return index
        index = min(self._position, len(self._damages) - 1)  # the last entry serves for the rest
        names_another_attack = any(
            _is_damage_of(other.name, self._damages[index])
            for other in self.blows
            if other.name not in (blow.name, "weapon")
        )
        # A claw may share the damage of a bite, but a gaze or the like may not.
        is_taken = index in self._used and not _is_natural_or_generic(blow.name)
        return None if names_another_attack or is_taken else index


def _is_for_an_extra(listed: Blow, blows: list[Blow]) -> bool:
    """Return whether an entry of damage, such as `2d8 hug` or `1d4/round`, is that of an extra."""
    extras = [extra for blow in blows for extra in blow.extras]
    return "/round" in listed.name or any(extra in listed.name for extra in extras)


def _from_damage_alone(
    choices: list[list[Blow]], damage_lists: list[list[Blow]]
) -> list[list[Blow]]:
    """Return the routines for attacks with no names, such as `3` with damage of `1-4/1-4/2-12`."""
    only, *others = (listed for damage_list in damage_lists for listed in damage_list)
    if not others and not only.damage and only.name != "weapon":
        # In `D paralysis`, the word is an effect and not the name of an attack.
        damage_lists = [[Blow("", extras=(only.name, *only.extras))]]
    counts = [choice[0].count for choice in choices if choice] or [1]
    routines = []
    for position, damage_list in enumerate(damage_lists):
        first = damage_list[0]
        if position > 0 and first.name == "weapon" and not first.damage:
            continue  # `or by weapon`
        count = counts[min(position, len(counts) - 1)]  # the last count serves for the rest
        # A single damage is that of every attack.
        routines.append([replace(first, count=count)] if len(damage_list) == 1 else damage_list)
    return routines


def _with_spare(routine: list[Blow], spare: list[Blow]) -> list[Blow]:
    """Return a routine with the `spare` damage, which matched no attack, added to its extras.

    `2d8 hug` goes to the attack with `+ hug`, and a lone `+ paralysis` goes to every attack.
    """
    printed_extras = [extra for blow in routine for extra in blow.extras]
    for_all: list[str] = []
    for leftover in spare:
        if not leftover.damage and not leftover.name:
            for_all += leftover.extras
    for leftover in spare:
        is_claimed = any(extra in leftover.name for extra in printed_extras)
        if "/round" in leftover.name and not is_claimed:
            for_all.append(leftover.damage + leftover.name)

    def with_dice(extra: str) -> str:
        """Turn `hug` into `2d8 hug`, if a spare entry gives its dice."""
        for leftover in spare:
            if leftover.damage and extra in leftover.name:
                return f"{leftover.damage} {leftover.name}"
        return extra

    return [replace(blow, extras=(*map(with_dice, blow.extras), *for_all)) for blow in routine]


def _effect(listed: Blow, blow: Blow) -> list[str]:
    """Return the words of a damage entry with no dice, such as `stun`, as an extra for `blow`."""
    words = listed.name.replace(blow.name, "").strip()
    return [words] if words and not listed.damage and words != "weapon" else []


def _is_natural_or_generic(name: str) -> bool:
    """Return whether an attack's name is a natural weapon, or just "weapon"."""
    return bool(_words(name) & {*printed.NATURAL_WEAPONS, "weapon"})


def _is_damage_of(name: str, listed: Blow) -> bool:
    """Return whether an attack's name shares a word with the label of a figure of damage."""
    return bool(_words(name) & _words(listed.name or " ".join(listed.extras[-1:])))


def _words(name: str) -> set[str]:
    """Return the words of a name, each in the singular."""
    return {printed.singular(word) for word in re.findall(r"[a-z]{3,}", name)}
