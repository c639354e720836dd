"""This module lays a member's sheet out as text, with where each number comes from."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from des.show.wording import spoken
from des.study.character_sheet.data import Addend, Attack, Feature, Figure, SheetData, Spell, Supply
from des.wording import counted, rules_named

_WIDTH = 116  # columns
_HEADING_WIDTH = 12


def describe(sheet: SheetData) -> str:
    """Return the text that `check --sheet` prints."""
    level = "" if sheet.level.source == "default" else f"level {_explained(sheet.level)}"
    what = ", ".join(filter(None, (sheet.base, level)))
    title = f"{sheet.name} of {sheet.side}{f': {what}' if what else ''}"
    sections = {
        "Scores": [_by_source((name.capitalize(), score) for name, score in sheet.scores.items())],
        "Hit points": [_explained(sheet.hp)],
        "AC": [_armor_class(sheet)],
        "Touch AC": [_explained(sheet.touch_ac)] if sheet.touch_ac else [],
        "Speed": [_explained(sheet.speed, unit=" ft")],
        "Initiative": [_explained(sheet.initiative)] if sheet.initiative else [],
        "Saves": [_saves(sheet)],
        "Defences": ["; ".join(f"{spoken(key)} {it}" for key, it in sheet.defences.items())],
        "Attacks": [line for attack in sheet.attacks for line in _attack(attack, sheet)],
        "Spells": list(_spells(sheet, [spell for spell in sheet.spells if spell.kind == "spell"])),
        "Powers": list(_spells(sheet, [spell for spell in sheet.spells if spell.kind != "spell"])),
        "Slots": [_slots(sheet.slots)],
        "Pools": ["; ".join(map(_pool, sheet.pools))],
        "Features": [_feature(feature) for feature in sheet.features if feature.played],
        "Starts with": [_start(sheet)],
        "Not played": sheet.not_played,
    }
    lines = [f"{title}; {rules_named([sheet.game], [sheet.ruleset])}"]
    for heading, entries in sections.items():
        for place, entry in enumerate(filter(None, entries)):
            lines += textwrap.wrap(
                entry,
                _WIDTH,
                initial_indent=f"{'' if place else heading:{_HEADING_WIDTH}}",
                subsequent_indent=" " * (_HEADING_WIDTH + 4),
                break_on_hyphens=False,
            )
    return "\n".join(lines)


def _amount(figure: Figure, signed: bool = False) -> str:
    """Return a figure as a sheet prints it: `19`, `+8` or `1d8+5`."""
    if figure.dice and signed:
        return f"{figure.value:+g}+{figure.dice}".replace("+-", "-")
    if figure.dice:
        return figure.dice + (f"{figure.value:+g}" if figure.value else "")
    return f"{figure.value:+g}" if signed else f"{figure.value:g}"


def _place(source: str, where: str | None) -> str:
    """Return where a value is from, such as `class` or `party.yaml:7`."""
    if where is None:
        return source
    place = Path(where).name if Path(where).is_absolute() else where
    return place if source == "written" else f"{source}, {place}"


def _explained(figure: Figure, signed: bool = False, unit: str = "") -> str:
    """Return a figure and then its parts, or where it is from."""
    amount = _amount(figure, signed) + unit
    if figure.source != "derived":
        return f"{amount} ({_place(figure.source, figure.where)})"
    if not any(part.label for part in figure.parts):
        return amount
    first, *others = figure.parts
    if not others and first.label.startswith("("):
        return f"{amount} = {first.label[1:-1]}"
    if not others:
        return f"{amount} ({first.label})"
    text = _addend(first, signed=True)
    for part in others:
        is_negative = part.value < 0 or part.dice.startswith("-")
        text += f" {'-' if is_negative else '+'} {_addend(part, signed=False)}"
    return f"{amount} = {text}"


def _addend(part: Addend, signed: bool) -> str:
    """Return one part of a figure, as in `Str 4`. Unless it is `signed`, a minus is left off."""
    amount = part.dice or f"{part.value:g}"
    amount = amount if signed else amount.removeprefix("-")
    if part.label.startswith("("):  # it is the arithmetic behind the amount
        return f"{amount} {part.label}"
    if part.label == "written" and part.where:
        return f"{amount} ({_place('written', part.where)})"
    if part.dice and part.label:
        return f"{amount} ({part.label})"
    return f"{part.label} {amount}".strip()


def _by_source(figures: Iterable[tuple[str, Figure]], signed: bool = False) -> str:
    """Return named figures on one line. Neighbours from one place name it once."""
    groups = []
    for (source, where), alike in groupby(figures, lambda pair: (pair[1].source, pair[1].where)):
        if source == "derived":
            groups += [f"{name} {_explained(figure, signed)}" for name, figure in alike]
        else:
            amounts = ", ".join(f"{name} {_amount(figure, signed)}" for name, figure in alike)
            groups.append(f"{amounts} ({_place(source, where)})")
    return "; ".join(groups)


def _armor_class(sheet: SheetData) -> str:
    """Return the AC. A game that counts it downward has that first, as in `2 [17]`."""
    explained = _explained(sheet.ac)
    if sheet.descending_from is None:
        return explained
    ascending, _, parts = explained.partition(" ")
    both = f"{sheet.descending_from - sheet.ac.value:g} [{ascending}]"
    return f"{both}; ascending {explained}" if parts.startswith("=") else f"{both} {parts}".strip()


def _saves(sheet: SheetData) -> str:
    """Return the saves as bonuses or, if the game prints them so, as the rolls that they need."""
    if sheet.saves_against is None:
        named = ((name.capitalize(), save) for name, save in sheet.saves.items())
        return _by_source(named, signed=True)
    needed = []
    for name, save in sheet.saves.items():
        labels = ", ".join(part.label for part in save.parts if part.label)
        source = labels or _place(save.source, save.where)
        needed.append((f"{name} {sheet.saves_against - save.value:g}", source))
    return "; ".join(
        f"{', '.join(roll for roll, _ in alike)} ({source})"
        for source, alike in groupby(needed, lambda pair: pair[1])
    )


def _attack(attack: Attack, sheet: SheetData) -> Iterator[str]:
    """Yield a line for a weapon or a routine, and one for each of its attacks that differs."""
    rate = "timed in play" if attack.per_round is None else f"{attack.per_round:g} a round"
    ammo = "" if attack.ammo is None else f", {counted(attack.ammo, 'shot')}"
    bonuses = [_amount(blow.bonus, signed=True) for blow in attack.blows if blow.bonus]
    in_turn = f" ({'/'.join(bonuses)})" if len(set(bonuses)) > 1 else ""
    ac = sheet.ac.value - attack.ac_lost
    both = f"{sheet.descending_from - ac:g} [{ac:g}]" if sheet.descending_from else f"{ac:g}"
    in_hand = f", AC {both} while in hand" if attack.ac_lost else ""
    opening = f"{spoken(attack.name)}, {rate}{in_turn}{ammo}{in_hand}:"
    firsts = {blow.weapon: blow for blow in reversed(attack.blows)}
    weapons = list(dict.fromkeys(blow.weapon for blow in attack.blows))
    if len(weapons) > 1:
        yield opening
    for blow in map(firsts.__getitem__, weapons):
        kind = "".join(f" {word}" for word in blow.damage_type)
        start_of_thac0 = sheet.descending_from
        details = [
            f"THAC0 {start_of_thac0 - blow.bonus.value:g}" if start_of_thac0 and blow.bonus else "",
            f"to hit {_explained(blow.bonus, signed=True)}" if blow.bonus else "",
            f"damage {_explained(blow.damage, unit=kind)}",
            f"plus {blow.plus}" if blow.plus else "",
        ]
        start = f"  {spoken(blow.weapon)}:" if len(weapons) > 1 else opening
        yield f"{start} {'; '.join(filter(None, details))}"


def _spells(sheet: SheetData, spells: list[Spell]) -> Iterator[str]:
    """Yield a line for each spell. Only the first DC and the first attack bonus show their parts.

    A later one shows them too if it has other parts than those before it.
    """
    seen: set[tuple[str, ...]] = set()

    def once(figure: Figure, signed: bool) -> str:
        labels = (str(signed), figure.where or "", *(part.label for part in figure.parts))
        is_new = labels not in seen
        seen.add(labels)
        return _explained(figure, signed) if is_new else _amount(figure, signed)

    def difficulty(spell: Spell) -> str:
        if spell.dc is None:
            return ""
        if sheet.saves_against is None:
            return f"DC {once(spell.dc, signed=False)}"
        if modifier := sheet.saves_against - spell.dc.value:  # such a game has no DCs
            return f"save at {modifier:+g}"
        return "" if spell.save else "allows a save"

    for spell in sorted(spells, key=lambda spell: spell.level or 0):
        details = [
            " ".join([_amount(spell.damage), *spell.damage_type]) if spell.damage else "",
            f"heals {_amount(spell.healing)}" if spell.healing else "",
            *(f"{amount} depends on the target" for amount in spell.varies),
            spoken(spell.condition_words or ""),
            f"to hit {once(spell.attack_bonus, signed=True)}" if spell.attack_bonus else "",
            spell.save or "",
            difficulty(spell),
            _limit(spell),
        ]
        level = "" if spell.level is None else f" (level {spell.level})"
        yield f"{spoken(spell.name)}{level}: {', '.join(filter(None, details))}".rstrip(": ")


def _limit(spell: Spell) -> str:
    """Return what limits the uses of a spell."""
    if spell.form_of:
        return f"in place of {spoken(spell.form_of)}"
    limits = [
        "a slot" if spell.from_slots else "",
        "" if spell.uses is None else counted(spell.uses, "use"),
        f"recharge {spell.recharge}" if spell.recharge else "",
        *(f"spends {spoken(pool)}" for pool in spell.costs),
    ]
    return ", ".join(filter(None, limits)) or ("" if spell.needs else "at will")


def _left(supply: Supply) -> str:
    """Return how much of a supply there is, as in `3` or `1 of 3`."""
    is_full = supply.most in (None, supply.left)
    return str(supply.left) if is_full else f"{supply.left} of {supply.most}"


def _slots(slots: list[Supply]) -> str:
    """Return the slots of every level on one line."""
    if not slots:
        return ""
    levels = ", ".join(f"level {slot.name}: {_left(slot)}" for slot in slots)
    return f"{levels} ({_place(slots[0].source, slots[0].where)}; {slots[0].restored_by})"


def _pool(pool: Supply) -> str:
    """Return a pool's level, where that is written, and the rest that fills it."""
    notes = "; ".join(
        filter(None, (pool.where and _place(pool.source, pool.where), pool.restored_by))
    )
    return f"{spoken(pool.name)} {_left(pool)}" + (f" ({notes})" if notes else "")


def _feature(feature: Feature) -> str:
    """Return a feature's line, which says where it is written unless it comes with the class."""
    value = "" if feature.value is None else f" {feature.value}"
    place = f" ({_place(feature.source, feature.where)})" if feature.where else ""
    return f"{spoken(feature.name)}{value}{place}: {feature.about}".removesuffix(": ")


def _start(sheet: SheetData) -> str:
    """Return the wounds and the conditions that the member enters the fight with."""
    wounds = [_explained(sheet.current_hp, unit=" hp")] if sheet.current_hp else []
    return "; ".join([*wounds, *map(spoken, sheet.conditions)])
