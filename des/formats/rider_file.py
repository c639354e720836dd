"""This module defines the format of riders: extra effects of a hit, an aura or a death."""

import re
from typing import Annotated, Any

from pydantic import Field, ValidationInfo, model_validator

from des.documents.document import Text, table, text
from des.formats import printed, traits, values
from des.formats.effect_file import Effects, Tag, Tags
from des.formats.model import (
    Count,
    Feet,
    Flag,
    Formulas,
    Length,
    Model,
    Name,
    RuleName,
    Seldom,
    Several,
    Whole,
    Words,
    Written,
    between,
    diagnostics_of,
    read_with,
)

Size = Annotated[str, read_with(printed.size, Annotated[str, Field(examples=list(printed.SIZES))])]


_TextListOrMapping = str | list[str] | dict[str, str | float]
Immunities = Annotated[list[traits.Defence], read_with(traits.immunities, str | list[str])]
Resistances = Annotated[list[traits.Defence], read_with(traits.resistances, _TextListOrMapping)]
Vulnerabilities = Annotated[
    list[traits.Defence], read_with(traits.vulnerabilities, _TextListOrMapping)
]
SaveBonuses = Annotated[dict[str, int], read_with(traits.bonuses, dict[str, int | str])]


class Limited(Model):
    """The keys that limit an effect to some creatures, by their type, size or level."""

    affects: Tags = Field([], description="Only creatures of these types")
    spares: Tags = Field([], description="No creature of these types")
    up_to_size: Size = "colossal"
    up_to_level: Count = 0


class RiderFile(Limited):
    """What comes with a hit, an aura or a death, such as poison."""

    what = "a rider"
    takes_own_keys = True  # the flags that the game declares under `rider_keys`
    keys_name_rules = True
    depends = {
        **dict.fromkeys(("lasts", "repeats", "escape", "amount", "hold"), "condition"),
        **dict.fromkeys(("half", "heals"), "damage"),
        **dict.fromkeys(("once", "until_saved", "on_own_turn"), "within"),
        **dict.fromkeys(("times", "cure"), "every"),
    }

    name: Name = Field("", description="What the log calls it")
    if_: Written = Field("1", alias="if", description="Nothing happens unless this holds")
    type: Tag = Field("", description="Of its damage; and who is immune to that is spared")
    roll: RuleName = Field("", description="A roll of the ruleset to make, such as trip or grab")
    save: Annotated[str, read_with(traits.save_name)] = Field("", description="fort, dex, death...")
    dc: Annotated[int, between(1, 1000)] = Field(1, description="Derived if left out")
    save_bonus: Whole = Field(0, description="For the victim")
    damage: Written = ""
    half: Flag = Field(False, description="A save halves the damage")
    heals: Flag = Field(False, description="The attacker gains the damage")
    condition: RuleName = Field("", description="A mark of the ruleset")
    amount: Written = "1"
    lasts: Length = Field("", description="By default, the whole fight")
    repeats: Flag = Field(False, description="A new save each round ends the condition")
    escape: Count = Field(0, description="The DC to break free, tried each round")
    hold: Flag = Field(False, description="The condition ends when its giver cannot hold on")
    kills: Flag = False
    drain: Formulas = Field({}, description="What is lost of a score, of `level` or of `max_hp`")
    push: Feet = 0
    then: Effects = Field(
        [], description="More effects, which can read the save's `total` and `dc`"
    )
    every: Length = Field("", description="It goes on at this interval, until a save ends it")
    times: Count = Field(0, description="The most times in all")
    cure: Annotated[int, between(1, 100)] = Field(1, description="Saves in a row that end it")
    after: Length = Field("", description="Its onset")
    within: Feet = Field(0, description="For an aura or a death: how far it reaches")
    on_own_turn: Flag = Field(False, description="An aura acts on its owner's turn, not a victim's")
    once: Flag = Field(False, description="It is tried only once on each victim")
    until_saved: Flag = Field(False, description="Whoever saves once is not tried again")

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, value: object, info: ValidationInfo) -> dict[str, Any]:
        """Expand a rider's short form into a mapping: `1d6 fire` is damage, and `trip` a roll."""
        if isinstance(value, Text):
            dice_and_type = r"(?P<damage>\d[\dd +-]*?)(?: (?P<type>[a-z][a-z -]+))?"
            match = re.fullmatch(dice_and_type, values.tidy(value))
            keys = match.groupdict() if match else {"roll": value}
            written = {key: text(item, value.where) for key, item in keys.items() if item}
            value = table(written, value.where)
        return cls.spelled(value, diagnostics_of(info))


class RiderKeyFile(Model):
    """What a game makes of a key of riders: one of the format's, or a flag of its own."""

    what = "a key of riders"

    about: Words = ""
    type: Tags = Field([], description="Who is immune to one of these is spared")
    while_: Written = Field("", alias="while", description="An aura works only while this holds")
    if_: Written = Field("", alias="if", description="An aura affects only those for whom it holds")


Riders = Several[Seldom[RiderFile]]
