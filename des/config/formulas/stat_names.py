"""This module names the values of a member's stat block and gear for a ruleset's formulas."""

from __future__ import annotations

from fractions import Fraction

from des.config.formulas import dice
from des.config.formulas.arithmetic import Value, Word, exact
from des.documents.document import slug
from des.engine.plan.dice import Dice
from des.formats.ruleset_file import RulesetFile
from des.formats.scenario_file import (
    ARMOR_WEIGHTS,
    DEVICES,
    MELEE,
    MISSILE,
    POWERS,
    QUALITIES,
    SIZES,
    MemberFile,
    SpellFile,
    WeaponFile,
)
from des.formats.traits import Chance

Gear = WeaponFile | SpellFile
_KINDS = (*MELEE, *MISSILE, *POWERS, *DEVICES, "none")

# A table with no row for a size uses the first of these that it has.
_KIN = {
    "fine": ("diminutive", "tiny"),
    "diminutive": ("tiny",),
    "giant": ("gargantuan",),
    "gargantuan": ("giant",),
    "colossal": ("gargantuan", "giant"),
}

SAVES = ("none", "half", "negates")
_MAY_BE_WRITTEN = ("level", "hit_dice", "attack_bonus", "dr", "save_targets", "size", "attacks")

# With no gear, as for a move, these still have a value.
NO_GEAR: dict[str, Value] = {
    "kind": Word("none", _KINDS),
    "type": Word("none"),
    "weapon_size": Word("medium", SIZES),
    "quality": Word("normal", QUALITIES),
    **dict.fromkeys(("melee", "missile", "weight", "str_rating", "magic_bonus"), Fraction(0)),
    **dict.fromkeys(("spell_level", "casting_time", "has_casting_time"), Fraction(0)),
    **dict.fromkeys(("quickened", "metamagic", "pace", "beat", "gait_speed"), Fraction(0)),
    **dict.fromkeys(("weapon.damage", "weapon.has_damage", "weapon.multiplier"), Fraction(0)),
    **dict.fromkeys(("weapon.attack_bonus", "weapon.has_attack_bonus"), Fraction(0)),
    **dict.fromkeys(("weapon.threat", "weapon.range"), Fraction(0)),
    **dict.fromkeys(("action.to_hit", "action.moves"), Fraction(0)),
    **dict.fromkeys(("spell.damage", "spell.has_damage", "spell.dc", "spell.has_dc"), Fraction(0)),
    **dict.fromkeys(("spell.healing", "spell.has_healing", "spell.area"), Fraction(0)),
    **dict.fromkeys(("spell.harmful", "spell.has_condition"), Fraction(0)),
    "spell.save": Word("none", SAVES),
    **dict.fromkeys(("later_attack", "two_weapons", "off_hand"), Fraction(0)),
    **dict.fromkeys(("light_off_hand", "attack_number", "weapon.damage_bonus"), Fraction(0)),
    **dict.fromkeys(("routine", "written_attacks", "written_firsts"), Fraction(1)),
    "spell.save_name": Word("none"),
    **dict.fromkeys(("spell.target_save", "spell.touch", "spell.is_magic"), Fraction(0)),
    **dict.fromkeys(("spell.attack_bonus", "spell.has_attack_bonus"), Fraction(0)),
    **dict.fromkeys(("spell.caster_level", "spell.range"), Fraction(0)),
    **dict.fromkeys(("weapon.touch", "weapon.sure", "weapon.rends"), Fraction(0)),
    "weapon.has_str_rating": Fraction(0),
    **dict.fromkeys(("weapon.does_harm", "spell.affects_target"), Fraction(1)),
}

# The key behind each name that is not the key's own.
KEY_OF = {
    "weapon_size": "size",
    "magic_bonus": "bonus",
    "spell_level": "level",
    "armor_bonus": "armor.bonus",
    "armor_weight": "armor.weight",
    "max_dex": "armor.max_dex",
}


def of_member(member: MemberFile, players: bool) -> dict[str, Value]:
    """Return the values that a stat block gives to formulas in any game, by name."""
    numbers: dict[str, int | Fraction] = {
        "level": member.level,
        "save": member.save_bonus,
        "speed": max(member.speed, member.fly),
        "players": players,
        "block.is_hero": players,
        "armor_bonus": member.armor.bonus,
        "max_dex": member.armor.max_dex,
        "block.hp": Fraction(member.written_hp.mean()),
        "block.dr": 0 if member.dr.unless else member.dr.less,  # only if nothing bypasses it
        "block.fly": member.fly,
        "block.hit_dice": member.hit_dice_count,
        "block.hit_dice_bonus": member.hit_dice_rating.bonus,
        "block.hit_dice_stars": member.hit_dice_rating.stars,
        "block.attack_bonus": member.attack_bonus,
        **{f"block.has_{key}": member.has(key) for key in _MAY_BE_WRITTEN},
    }
    first_weapon = kind_of(member.weapons[0], "weapons") if member.weapons else "unarmed"
    return {
        **{name: exact(number) for name, number in numbers.items()},
        "attacks": member.attacks,
        **of_chance("block.surprised", member.surprised),
        **of_chance("block.side_surprised", Chance()),
        "size": _size(member.size),
        "block.first_weapon": Word(first_weapon, _KINDS),
        "armor_weight": Word(member.armor.weight, ARMOR_WEIGHTS),
    }


def of_chance(name: str, chance: Chance) -> dict[str, Value]:
    """Return a chance as three values: its probability, `NAME_roll` and `NAME_on`.

    For 2 in 6 these are 1/3, 1d6 and 2. A chance that is certain either way rolls no die.
    """
    is_certain = chance.needed in (0, chance.faces)
    die = Fraction(chance.faces) if is_certain else dice.plain(1, chance.faces)
    return {name: chance.probability, f"{name}_roll": die, f"{name}_on": exact(chance.needed)}


def _size(size: str) -> Word:
    """Return a size as a word that formulas can compare with other sizes."""
    return Word(size, SIZES, _KIN.get(size, ()))


def kind_of(gear: Gear, section: str) -> str:
    """Return the gear's `kind`, or the usual one for its section."""
    if gear.kind:
        return gear.kind
    if isinstance(gear, WeaponFile):
        return "thrown" if gear.has("range") else "one-handed"
    return "spell" if section == "spells" else "misc"


def _of_any_gear(gear: Gear, kind: str) -> dict[str, Value]:
    """Return the values that weapons, spells and items all give to formulas."""
    return {
        "kind": Word(kind, _KINDS),
        "type": Word(slug(gear.type or gear.name)),
        "weight": gear.weight,
    }


def of_weapon(weapon: WeaponFile) -> dict[str, Value]:
    """Return the values that a weapon gives to formulas, by name."""
    kind = kind_of(weapon, "weapons")
    damage = weapon.damage if weapon.has("damage") else weapon.dice
    threat, multiplier = weapon.crit
    return _of_any_gear(weapon, kind) | {
        "weapon_size": _size(weapon.size),
        "quality": Word(weapon.quality, QUALITIES),
        "melee": exact(kind in MELEE),
        "missile": exact(kind in MISSILE),
        "str_rating": exact(weapon.str_rating),
        "weapon.has_str_rating": exact(weapon.has("str_rating")),
        "magic_bonus": exact(weapon.bonus),
        "weapon.damage": dice.printed(damage),
        "weapon.damage_bonus": exact(damage.bonus),
        "weapon.does_harm": exact(bool(damage.faces or damage.bonus)),
        "weapon.touch": exact(weapon.touch),
        "weapon.sure": exact(weapon.sure),
        "weapon.rends": exact(weapon.rends),
        "weapon.has_damage": exact(weapon.has("damage")),
        "weapon.attack_bonus": exact(weapon.attack_bonus),
        "weapon.has_attack_bonus": exact(weapon.has("attack_bonus")),
        "weapon.threat": exact(threat),
        "weapon.multiplier": exact(multiplier),
        "weapon.range": exact(weapon.range),
    }


def of_spell(
    gear: SpellFile, kind: str, game: RulesetFile, casting_time: int, harmful: bool
) -> dict[str, Value]:
    """Return the values that a spell or an item gives to formulas, by name.

    The caller has worked out its `kind`, its `casting_time`, and whether it is `harmful`.
    """
    if gear.has("save"):
        save = gear.save.outcome
    elif gear.has_area and gear.has("damage"):
        save = "half"
    else:
        save = "none"
    is_natural = kind == "breath" or (kind == "innate" and not gear.has("level"))
    values = _of_any_gear(gear, kind)
    for key, amount in (("damage", gear.damage), ("healing", gear.healing)):
        if isinstance(amount, Dice):  # and not a formula, which has yet to be evaluated
            values[f"spell.{key}"] = dice.printed(amount)
    return values | {
        "spell.save_name": Word(gear.save.name or game.usual_save(kind, save)),
        "spell.touch": exact(gear.attack == "touch"),
        "spell.is_magic": exact(not is_natural),
        "spell.attack_bonus": exact(gear.attack_bonus),
        "spell.dc": exact(gear.dc),
        "spell.range": exact(gear.range),
        "spell.caster_level": exact(gear.caster_level),
        "spell.area": exact(gear.area or gear.cone or gear.line),
        "spell.harmful": exact(harmful),
        # Nobody resists a spell that helps, unless its `harmful` is written out.
        "spell.save": Word(save if harmful or gear.has("harmful") else "none", SAVES),
        **{
            f"spell.has_{key_name}": exact(gear.has(key_name))
            for key_name in ("damage", "healing", "dc", "condition", "attack_bonus")
        },
        "spell_level": exact(gear.level),
        "casting_time": exact(casting_time),
        "has_casting_time": exact(gear.has("casting_time")),
        "quickened": exact(gear.quickened),
        "metamagic": exact(gear.metamagic),
    }
