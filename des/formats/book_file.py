"""These parts of a game's file change no fight: its sheet's labels, and how it rates encounters."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from des.documents import limits
from des.documents.document import as_list, as_table
from des.documents.problems import input_error, quote
from des.formats import values
from des.formats.model import ByName, Flag, SharedModel, Whole, Words, read_with


def challenge_rating(value: object) -> Fraction:
    """Read a challenge rating, such as `3`, `1/2` or `0.25`."""
    written = values.tidy(value)
    if not re.fullmatch(r"[0-9]{1,3}(?:/[1-9][0-9]?|\.[0-9]{1,3})?", written):
        raise input_error(value, f"{quote(value)} is not a challenge rating", "Write 3, or 1/2")
    return Fraction(written)


def experience(value: object) -> int:
    """Read a number of experience points, which may have commas, as in `1,100`."""
    written = values.tidy(value)
    if not re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}", written):
        raise input_error(value, f"{quote(value)} is not a number of experience points")
    return int(written.replace(",", ""))


def _xp_by_cr(value: object) -> dict[Fraction, int]:
    """Read the experience points for each challenge rating, and put the lowest first."""
    rows = as_table(value, "it").items()
    return dict(sorted((challenge_rating(rating), experience(xp)) for rating, xp in rows))


def _xp_by_level(value: object) -> list[int]:
    """Read a list of experience points, with one number for each level from 1."""
    if not as_list(value):
        raise input_error(value, "it needs a number for each level")
    return list(map(experience, as_list(value)))


def _multipliers(value: object) -> list[Fraction]:
    """Read a list of multipliers, such as `[1, 1.5, 2]`."""
    return list(map(challenge_rating, as_list(value)))  # they are written as ratings are


def _steps_by_count(value: object) -> dict[int, int]:
    """Read a table whose rows each hold from some number of combatants up, the lowest first."""
    rows = as_table(value, "it").items()
    return dict(
        sorted((values.whole(count, 1, limits.NUMBER), values.whole(step)) for count, step in rows)
    )


StepsByCount = Annotated[dict[int, int], read_with(_steps_by_count, dict[str, int])]


class SheetLayoutFile(SharedModel):
    """What `check --sheet` shows of a member, and the words that it uses."""

    what = "a sheet's layout"

    initiative: Words = Field("", description="The term for initiative")
    damage: Words = Field("weapon.damage", description="The term for a weapon's damage")
    dc: Words = Field("spell.dc", description="The term for a spell's DC")
    saves: Words = Field("", description="The saves to show, with commas between them")
    saves_against: Whole = Field(0, description="Show each as the roll that reaches this DC")
    defences: Words = Field("", description="The keys to show as defences, with commas between")
    descending_from: Whole = Field(0, description="Descending AC and THAC0 count down from this")
    touch_ac: Flag = Field(True, description="Show a touch AC that differs from the AC")
    amounts: ByName[Words] = Field({}, description="For a feature, the term for its dice or number")
    labels: ByName[Words] = Field({}, description="Words for the terms that are not broken down")


class EncounterBuildingFile(SharedModel):
    """A book's method of rating an encounter from its enemies' experience points."""

    what = "a method of rating encounters"
    rivals = (("xp_per_hero", "cr_above_level"),)

    xp_by_cr: Annotated[dict[Fraction, int], read_with(_xp_by_cr, dict[str, int])] = {}
    xp_per_hero: ByName[Annotated[list[int], read_with(_xp_by_level, list[int])]] = Field(
        {}, description="For each rating, the least XP for a hero of each level"
    )
    cr_above_level: ByName[Whole] = Field(
        {}, description="For each rating, the encounter's CR less the heroes' average level"
    )
    below: Words = Field("trivial", description="The rating of what reaches none of the others")
    multipliers: Annotated[list[Fraction], read_with(_multipliers, list[float])] = Field(
        [], description="What the XP may be multiplied by; the steps count along it from 0"
    )
    steps_for_enemies: StepsByCount = Field({}, description="From so many enemies up")
    steps_for_heroes: StepsByCount = Field(
        {}, description="From so many heroes up: steps of the multiplier, or of their level"
    )
