"""This module finds what a printed value says beyond its key: other keys, or unplayed parts."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress

from des.config.resolve import features, library
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, Text, as_list, row, slug, text, where_of
from des.documents.problems import InputError, quote
from des.formats import printed, traits, values
from des.wording import possessive


def _unplayed_speeds(value: object) -> printed.Reading:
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
    "speed": _unplayed_speeds,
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
    """Return an entry with the keys that its printed values imply, unless it has them already.

    For example, `1d8/x3` sets `crit`, and `17 (touch 12)` sets `touch_ac`.
    """
    with suppress(InputError):  # it is reported when the key is read
        if section in _GEAR_READERS:
            entry = _with_damage_types(entry, section)
        if section == "weapons":
            entry = _with_crit(entry)
        if section == "creatures":
            entry = _with_fly_speed(entry)
            entry = _with_touch_ac(entry)
    return entry


def _with_crit(weapon: Section) -> Section:
    """Return a weapon with `crit` set from damage such as `1d8/19-20`, if it has no `crit`."""
    damage = weapon.find("damage") or weapon.find("dice")
    if weapon.find("crit") is not None or not _is_book_notation(damage):
        return weapon
    crit = printed.damage(damage).crit
    if crit is None:
        return weapon
    threat, multiplier = crit
    return weapon.put("crit", text(f"{threat}-20/x{multiplier}", damage.where))


def _with_fly_speed(creature: Section) -> Section:
    """Return a creature with `fly` set from a speed such as `fly 60 ft.`, if it has no `fly`."""
    speed = creature.find("speed")
    if creature.find("fly") is not None or not _is_book_notation(speed):
        return creature
    fly = printed.speed(speed).modes.get("fly")
    return creature.put("fly", text(str(fly), speed.where)) if fly else creature


def _with_touch_ac(creature: Section) -> Section:
    """Return a creature with `touch_ac` set from an AC such as `17 (touch 12)`, if it has none."""
    ac = creature.find("ac")
    if creature.find("touch_ac") is not None or not _is_book_notation(ac):
        return creature
    touch = printed.armor_class(ac).touch
    return creature if touch is None else creature.put("touch_ac", text(str(touch), ac.where))


def _with_damage_types(gear: Section, section: str) -> Section:
    """Split damage such as `1d8 slashing plus 1d6 fire` into dice, a `damage_type` and a rider."""
    key = "damage" if gear.find("damage") is not None else "dice"
    written = gear.find(key)
    if not _is_book_notation(written):
        return gear
    damage = printed.damage(written)
    if damage.type and gear.find("damage_type") is None:
        gear = gear.put("damage_type", text(damage.type, written.where))
    if not damage.extra or section != "weapons":
        return gear
    # The extra dice move to `plus`, so the damage is written again without them.
    main_damage = str(damage.dice)
    if damage.crit is not None:
        threat, multiplier = damage.crit
        main_damage += f"/{threat}-20/x{multiplier}"
    riders = [text(f"{dice} {kind}", written.where) for dice, kind in damage.extra]
    gear = gear.put(key, text(" ".join([main_damage, *damage.left_out]), written.where))
    return gear.put("plus", row([*riders, *as_list(gear.find("plus"))], written.where))


def with_weapon_bonuses_shifted(member: Section, attack_bonus: object) -> Section:
    """Return a member whose weapons' bonuses are shifted so that the first is `attack_bonus`.

    With an `attack_bonus` of +7, weapons at +5 and +3 become +7 and +5. Nothing changes if some
    weapon has no bonus of its own, or if `attack_bonus` lists several attacks, as `+7/+2` does.
    """
    with suppress(InputError):  # it is reported when the key is read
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
            # Stat blocks often repeat one weapon's bonus as the member's, which needs no warning.
            if key == "thac0" or not _is_among(printed.attack_bonus(value), bonuses):
                cause = "changes none of its weapons, as each has an `attack_bonus` of its own"
                diagnostics.warn(f"{where_of(value)}: {possessive(name)} `{key}` {cause}")


def _is_among(bonus: printed.AttackBonus, others: list[printed.AttackBonus]) -> bool:
    """Return whether an attack bonus matches any of these others. `+11` matches `+11/+6`."""
    for other in others:
        later_attacks_match = not bonus.later or bonus.later == other.later
        if bonus.value == other.value and later_attacks_match:
            return True
    return False


def _weapon_bonuses(member: Section) -> list[printed.AttackBonus]:
    """Return the attack bonus of each of a member's weapons, or [] unless every weapon has one."""
    weapons = as_list(member.find("weapons"))
    written = [
        weapon.find("attack_bonus") if isinstance(weapon, Section) else None for weapon in weapons
    ]
    return [] if None in written else list(map(printed.attack_bonus, written))


def report_left_out(
    name: str, member: Section, types: Section, defined_features: Section, diagnostics: Diagnostics
) -> None:
    """Give one warning that lists all that a member's stat block says and that is not played.

    `types` has the types of creature that the game knows.
    """
    parts = [note for note in as_list(member.find("left_out")) if isinstance(note, str)]
    parts += features.notes_of_left_out(member, defined_features)
    parts += _left_out(member, _READERS)
    parts += _left_out_of_immunities(member, types)
    parts += _left_out_of_gear(member)
    if parts:
        diagnostics.warn(f"not played for {name}: {'; '.join(parts)}")


def _left_out_of_immunities(member: Section, types: Section) -> list[str]:
    """Return a note for each immunity such as `plant traits` whose type is not in `types`."""
    parts = []
    with suppress(InputError):  # it is reported when the key is read
        for immunity in traits.immunities(member.find("immune")):
            creature_type = traits.type_with_traits(immunity.against)
            if creature_type and not types.key(creature_type):
                parts.append(f"immune {quote(f'{creature_type} traits')}")
    return parts


def _left_out_of_gear(member: Section) -> list[str]:
    """Return a note for each part of a member's weapons, spells and items that is not played."""
    parts = []
    member_has_bonus = member.find("attack_bonus") or member.find("thac0")
    for section, readers in _GEAR_READERS.items():
        for gear in as_list(member.find(section)):
            gear_name = gear.find("name") or section.removesuffix("s")
            parts += [f"{gear_name} {part}" for part in _left_out(gear, readers)]
            # A printed attack bonus already includes the +1 of a masterwork weapon.
            has_printed_bonus = member_has_bonus or gear.find("attack_bonus")
            if section == "weapons" and not has_printed_bonus and _is_masterwork(gear):
                parts.append(f"{gear_name} +1 to hit")
            notes = ", ".join(map(str, as_list(gear.find("left_out"))))
            if notes:
                parts.append(f"part of {gear_name} ({notes})")
    return parts


def refuse_unclear_numbers(member: Section, diagnostics: Diagnostics) -> None:
    """Report an AC, save or speed in an old-school stat block that could mean two things.

    For example, `ac: 5` beside `thac0` may be on the descending scale or the ascending one.
    """
    old_school_key = next(
        (key for key in ("thac0", "hit_dice") if member.find(key) is not None), None
    )
    if old_school_key is None:
        return
    for key in ("ac", "save", "speed"):
        value = member.find(key)
        if isinstance(value, Text) and not library.is_from_bundle(value):
            with diagnostics.continue_on_error():
                if fix := _advice_if_ambiguous(key, value):
                    cause = f"beside `{old_school_key}`, {key} {quote(value)} could mean two things"
                    values.refuse_ambiguous(value, cause, fix)


def _advice_if_ambiguous(key: str, value: Text) -> str:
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
        if slug(key) in readers and _is_book_notation(value):
            with suppress(InputError):
                parts += [f"{key} {quote(part)}" for part in readers[slug(key)](value).left_out]
    return parts


def _is_masterwork(weapon: Section) -> bool:
    """Return whether a weapon's name says that it is masterwork, as `mwk longsword` does."""
    try:
        return printed.weapon_name(weapon.find("name")).masterwork
    except InputError:  # it has no valid name
        return False


def _is_book_notation(value: object) -> bool:
    """Return whether a value is in a book's notation, and not a plain number."""
    return isinstance(value, Text) and not _PLAIN.fullmatch(value)
