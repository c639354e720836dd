"""These records hold a member's sheet as plain values. They are the fields of its JSON."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Addend:
    """One part of a number, such as `Str 4` or `1d8`."""

    label: str
    value: float
    dice: str
    where: str | None  # the file and line, if the user wrote it


@dataclass(frozen=True)
class Figure:
    """A number on the sheet, which is `dice` plus `value`, and where it comes from."""

    value: float
    dice: str
    source: str  # written, stat block, class, catalog, default or derived
    where: str | None  # the file and line, if it is written or in a stat block
    parts: list[Addend]  # empty unless it is derived


@dataclass(frozen=True)
class Blow:
    """One attack of a round."""

    weapon: str
    bonus: Figure | None  # None if the game's attack roll has no `bonus`
    damage: Figure
    damage_type: list[str]
    plus: str  # the weapon's riders, as they are written


@dataclass(frozen=True)
class Attack:
    """What one order to attack comes to, with a weapon or a routine."""

    name: str
    per_round: float | None  # None if only the fight can tell
    blows: list[Blow]
    ammo: int | None
    ac_lost: float  # what the member's AC loses with it in hand, such as a shield's bonus


@dataclass(frozen=True)
class Spell:
    """A spell, a power or an item."""

    name: str
    kind: str
    level: int | None  # None if it is not magic
    damage: Figure | None
    damage_type: list[str]
    healing: Figure | None
    varies: list[str]  # `damage` or `healing`, if the target decides it and so there is no figure
    condition: str | None
    condition_words: str | None  # None if they would only repeat the spell's name
    save: str | None
    dc: Figure | None
    attack_bonus: Figure | None
    uses: int | None  # None if they are unlimited, or it is cast from slots
    from_slots: bool
    form_of: str | None  # the spell whose uses it shares
    needs: str | None  # the condition for using it
    recharge: str | None
    costs: list[str]  # the pools that it spends


@dataclass(frozen=True)
class Supply:
    """A pool, or the slots of one level."""

    name: str
    left: int
    most: int | None  # None if it has no limit
    restored_by: str | None
    source: str
    where: str | None


@dataclass(frozen=True)
class Feature:
    """A feat, a class feature or a trait."""

    name: str
    value: str | None  # None if it is simply there
    about: str
    played: bool
    source: str
    where: str | None


@dataclass(frozen=True, kw_only=True)
class SheetData:
    """A member's whole sheet, as it enters the fight."""

    name: str
    side: str
    game: str
    ruleset: str
    base: str | None
    level: Figure
    scores: dict[str, Figure]
    hp: Figure
    current_hp: Figure | None
    ac: Figure
    touch_ac: Figure | None  # None if it is the same
    descending_from: int | None  # less the AC it is the descending AC, and less a bonus the THAC0
    speed: Figure
    initiative: Figure | None
    saves: dict[str, Figure]
    saves_against: int | None  # the DC of every save, in a game that prints the roll needed
    defences: dict[str, str]
    attacks: list[Attack]
    spells: list[Spell]
    slots: list[Supply]
    pools: list[Supply]
    features: list[Feature]
    conditions: list[str]
    not_played: list[str]
