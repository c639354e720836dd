"""This module finds what a printed value says beyond its key: other keys, or unplayed parts."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress

from des.config.resolve import library
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, Text, as_list, row, slug, text, where_of
from des.documents.problems import InputError, quote
from des.formats import printed, traits, values
from des.wording import possessive


def _speed(value: object) -> printed.Reading:
    """Return the parts of a printed speed that are not played. Flight is played, through `fly`."""
    speed = printed.speed(value)
    only_flies = speed.modes.keys() == {"fly"}
    left_out = []
    for part in speed.left_out:
        if only_flies and re.search(r"\bfl", part):  # `fl`, `fly` or `flying`
            continue
        left_out.append(re.sub(_FLIGHT, "", part).strip(", "))
    return printed.Reading(left_out=tuple(left_out))


_WORST_DESCENDING_AC = 10
_FLIGHT = r"\bfly \d+[^,;]*[,;]? ?"  # `fly 60 ft. (good), `
_READERS: dict[str, Callable[[object], printed.Reading]] = {
    "hp": printed.hit_points,
    "hit-dice": printed.hit_dice,
    "ac": printed.armor_class,
    "attack-bonus": printed.attack_bonus,
    "save-target": printed.save_target,
    "speed": _speed,
    "cmb": printed.cmb,
    "cmd": printed.cmd,
    **dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), printed.score),
}
_DAMAGE = dict.fromkeys(("damage", "dice"), printed.damage)
_GEAR_READERS: dict[str, dict[str, Callable[[object], printed.Reading]]] = {
    "weapons": {**_DAMAGE, "attack-bonus": printed.attack_bonus, "range": printed.weapon_range},
    "spells": {"damage": printed.damage},
    "items": {"damage": printed.damage},
}
_PLAIN = re.compile(r"[+-]?\d+|\d*d\d+(?:[+-]\d+)?")  # most values; they need no second reading


def with_implied_keys(entry: Section, section: str) -> Section:
    """Return an entry with the keys that its printed values imply.

    For example, `1d8/x3` sets `crit`, and `17 (touch 12)` sets `touch_ac`.
    """
    with suppress(InputError):  # it is told when the key is read
        if section in _GEAR_READERS:
            entry = _with_damage_types(entry, section)
        if section == "creatures" and entry.find("fly") is None:
            speed = entry.find("speed")
            if _is_printed(speed) and (fly := printed.speed(speed).modes.get("fly")):
                entry = entry.put("fly", text(str(fly), speed.where))
        if section == "creatures" and entry.find("touch_ac") is None:
            ac = entry.find("ac")
            if _is_printed(ac) and (touch := printed.armor_class(ac).touch) is not None:
                return entry.put("touch_ac", text(str(touch), ac.where))
        if section == "weapons" and entry.find("crit") is None:
            damage = entry.find("damage") or entry.find("dice")
            if _is_printed(damage) and (crit := printed.damage(damage).crit) is not None:
                threat, multiplier = crit
                return entry.put("crit", text(f"{threat}-20/x{multiplier}", damage.where))
    return entry


def _with_damage_types(gear: Section, section: str) -> Section:
    """Split damage such as `1d8 slashing plus 1d6 fire` into dice, a `damage_type` and a rider."""
    key = "damage" if gear.find("damage") is not None else "dice"
    written = gear.find(key)
    if not _is_printed(written):
        return gear
    damage = printed.damage(written)
    if damage.type and gear.find("damage_type") is None:
        gear = gear.put("damage_type", text(damage.type, written.where))
    if not damage.extra or section != "weapons":
        return gear
    crit = "" if damage.crit is None else f"/{damage.crit[0]}-20/x{damage.crit[1]}"
    riders = [text(f"{dice} {kind}", written.where) for dice, kind in damage.extra]
    gear = gear.put(key, text(" ".join([f"{damage.dice}{crit}", *damage.left_out]), written.where))
    return gear.put("plus", row([*riders, *as_list(gear.find("plus"))], written.where))


def with_weapons_following(member: Section, attack_bonus: object) -> Section:
    """Shift all of a member's weapon bonuses alike, so that the first equals `attack_bonus`."""
    with suppress(InputError):  # it is told when the key is read
        new = printed.attack_bonus(attack_bonus)
        bonuses = _weapon_bonuses(member)
        if bonuses and not new.later:
            shift = new.value - bonuses[0].value
            where = where_of(attack_bonus)
            weapons = [
                weapon.put("attack_bonus", text(bonus.moved_by(shift), where))
                for weapon, bonus in zip(as_list(member.find("weapons")), bonuses, strict=True)
            ]
            return member.put("weapons", row(weapons, where))
    return member


def warn_of_hidden_bonus(name: str, member: Section, diagnostics: Diagnostics) -> None:
    """Warn of a member's attack bonus that does nothing, as each of its weapons has its own."""
    for key in ("attack_bonus", "thac0"):
        if (value := member.find(key)) is None or library.is_from_bundle(value):
            continue
        with suppress(InputError):
            bonuses = _weapon_bonuses(member)
            if not bonuses:  # a weapon with no bonus of its own would use the member's
                continue
            if key == "thac0" or not _is_among(printed.attack_bonus(value), bonuses):
                cause = "changes none of its weapons, as each has an `attack_bonus` of its own"
                diagnostics.warn(f"{where_of(value)}: {possessive(name)} `{key}` {cause}")


def _is_among(bonus: printed.AttackBonus, others: list[printed.AttackBonus]) -> bool:
    """Return whether an attack bonus matches any of these others. `+11` matches `+11/+6`."""
    return any(other.value == bonus.value and bonus.later in ((), other.later) for other in others)


def _weapon_bonuses(member: Section) -> list[printed.AttackBonus]:
    """Return the attack bonus of each of a member's weapons, or [] unless every weapon has one."""
    weapons = as_list(member.find("weapons"))
    written = [
        weapon.find("attack_bonus") if isinstance(weapon, Section) else None for weapon in weapons
    ]
    return [] if None in written else list(map(printed.attack_bonus, written))


def report_left_out(name: str, member: Section, types: Section, diagnostics: Diagnostics) -> None:
    """Warn of all that a member's printed values say and that is not played."""
    parts = [note for note in as_list(member.find("left_out")) if isinstance(note, str)]
    parts += _left_out(member, _READERS)
    with suppress(InputError):
        immunities = traits.immunities(member.find("immune"))
        kinds = [traits.type_with_traits(immunity.against) for immunity in immunities]
        parts += [
            f"immune {quote(f'{kind} traits')}" for kind in kinds if kind and not types.key(kind)
        ]
    attack_is_final = any(member.find(key) for key in ("attack_bonus", "thac0"))
    for section, readers in _GEAR_READERS.items():
        for gear in as_list(member.find(section)):
            gear_parts = _left_out(gear, readers)
            if section == "weapons":
                gear_parts += _left_out_of_name(
                    gear, attack_is_final or bool(gear.find("attack_bonus"))
                )
            gear_name = gear.find("name") or section.removesuffix("s")
            parts += [f"{gear_name} {part}" for part in gear_parts]
            notes = ", ".join(map(str, as_list(gear.find("left_out"))))
            if notes:
                parts.append(f"part of {gear_name} ({notes})")
    if parts:
        diagnostics.warn(f"not played for {name}: {'; '.join(parts)}")


def refuse_unclear_numbers(member: Section, diagnostics: Diagnostics) -> None:
    """Refuse a bare AC, save or speed in an old-school block, where it may be on another scale."""
    old_school_key = next(
        (key for key in ("thac0", "hit_dice") if member.find(key) is not None), None
    )
    if old_school_key is None:
        return
    for key in ("ac", "save", "speed"):
        value = member.find(key)
        if isinstance(value, Text) and not library.is_from_bundle(value):
            with diagnostics.continue_on_error():
                if fix := _both_meanings(key, value):
                    cause = f"beside `{old_school_key}`, {key} {quote(value)} could mean two things"
                    values.refuse_ambiguous(value, cause, fix)


def _both_meanings(key: str, value: Text) -> str:
    """Return advice on the two ways to write an ambiguous number, or an empty string if clear."""
    with suppress(InputError):
        if key == "ac":
            ac = printed.armor_class(value)
            if ac.value <= _WORST_DESCENDING_AC and not ac.is_ascending:
                return f"Write `descending_ac: {ac.value}`, or `ac: {ac.value} ascending`"
        elif values.tidy(value).isdecimal():
            number = values.whole(value)
            if key == "save" and number > 1:
                return f"Write `save_target: {number}` for the roll needed, or `save: +{number}`"
            could_be_inches = 0 < number < 25  # AD&D prints rates such as 6, 12 and 24
            could_be_per_turn = number >= 60 and number % 30 == 0  # B/X prints 60, 90 and 120
            if key == "speed" and could_be_inches:
                return f'Write `speed: {number}"` for a movement rate, or `speed: {number} ft`'
            if key == "speed" and could_be_per_turn:
                by_turn = f"`speed: {number}' ({number // 3}')`"
                return f"Write {by_turn} for feet a turn, or `speed: {number} ft`"
    return ""


def _left_out(entry: Section, readers: dict[str, Callable[[object], printed.Reading]]) -> list[str]:
    """Return the parts of an entry's printed values that are read but not played."""
    parts = []
    for key, value in entry.items():
        if slug(key) in readers and _is_printed(value):
            with suppress(InputError):
                parts += [f"{key} {quote(part)}" for part in readers[slug(key)](value).left_out]
    return parts


def _left_out_of_name(weapon: Section, attack_is_final: bool) -> list[str]:
    """Return what a weapon's name says and is not played, which is a masterwork bonus.

    `attack_is_final` says that a printed attack bonus is given, which already includes that.
    """
    parts = []
    with suppress(InputError):
        name = printed.weapon_name(weapon.find("name"))
        if name.masterwork and not attack_is_final:
            parts.append("+1 to hit")
    return parts


def _is_printed(value: object) -> bool:
    """Return whether a value is in a book's notation, and not a plain number."""
    return isinstance(value, Text) and not _PLAIN.fullmatch(value)
