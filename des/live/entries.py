"""The inputs of a table, as the page sends them and the saved file keeps them.

They name combatants, and never number them, so they mean the same once a newcomer has joined.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, TypeAdapter, ValidationError

from des.documents.limits import FEET, FORMULA_LENGTH, NAME_LENGTH
from des.documents.problems import InputError, Problem, quote
from des.live import limits

_MAX_MESSAGE_LENGTH = 300
GRANTED_HP = "granted-hp"  # the extra whose mark turns into temporary hit points

# The pattern refuses control characters, such as a line break.
Word = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH, pattern=r"^\P{Cc}*$")]
Who = Annotated[str, Field(min_length=1, max_length=3 * NAME_LENGTH)]  # with its side and number
Words = Annotated[str, Field(max_length=FORMULA_LENGTH)]
Length = Words | StrictInt  # ticks, or such as "2s" and "1 round"
Amount = Annotated[StrictInt, Field(ge=1, le=limits.AMOUNT)]
Feet = Annotated[StrictInt, Field(ge=-FEET, le=FEET, multiple_of=5)]
Point = tuple[Feet, Feet]
Several = Annotated[list[Who], Field(min_length=1, max_length=limits.COMBATANTS)]
Squares = Annotated[StrictInt, Field(ge=2, le=limits.MAP_SIDE)]


class Entry(BaseModel):
    """One input. Its `do` says which kind it is."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class OfOne(Entry):
    """An input about one combatant."""

    who: Who


# At any time.


class Add(Entry):
    """Add a catalog's creature, or all those in some pasted stat blocks."""

    do: Literal["add"]
    side: Word
    creature: Word | None = None
    stat_block: str | None = None
    name: Word | None = None
    count: Annotated[StrictInt, Field(ge=1, le=limits.ADDED_AT_ONCE)] = 1
    at: Point | None = None
    hidden: bool = False


class Remove(OfOne):
    """Take a combatant out of the encounter, or off the field."""

    do: Literal["remove"]


class Place(OfOne):
    """Put a combatant on a square."""

    do: Literal["place"]
    at: Point


class Hand(Entry):
    """Set who plays some combatants, whether they roll real dice, and whether they are hidden."""

    do: Literal["hand"]
    who: Several
    person: bool | None = None
    real_dice: bool | None = None
    hidden: bool | None = None


# While setting up.


class Change(OfOne):
    """Set one key of a combatant's stat block."""

    do: Literal["change"]
    key: Word
    value: Words | StrictInt


class Rename(OfOne):
    """Give a combatant a new name."""

    do: Literal["rename"]
    name: Word


class Choose(Entry):
    """Set the ruleset, the starting distance, or whether positions are off."""

    do: Literal["choose"]
    ruleset: Word | None = None
    distance: Feet | None = None
    time_only: bool | None = None


class Map(Entry):
    """Lay a blank map of `size` squares or, with no size, go back to an open field."""

    do: Literal["map"]
    size: tuple[Squares, Squares] | None = None


class Draw(Entry):
    """Paint squares of the map."""

    do: Literal["draw"]
    ground: Literal[".", "#", "~", "+"]
    squares: Annotated[list[Point], Field(max_length=limits.MAP_SIDE**2)]


class Start(Entry):
    """End the setting up and start the fight."""

    do: Literal["start"]


# Answers.


class Give(Entry):
    """Give an order, written as a line of a tactic.

    With positions off, `feet` is the distance to the target or of a move, and `caught` lists those
    in the order's area.
    """

    do: Literal["order"]
    order: dict[Word, Words | StrictInt | bool | Point]
    feet: Annotated[StrictInt, Field(ge=5, le=FEET)] | None = None
    caught: Several | None = None


class Roll(Entry):
    """Give the dice that were thrown or, with none, leave the roll to the program."""

    do: Literal["roll"]
    dice: Annotated[list[StrictInt], Field(max_length=1000)] | None = None


class Offer(Entry):
    """Take or decline an offer, such as a parry."""

    do: Literal["offer"]
    take: bool


# Overrulings.


class Hurt(OfOne):
    """Take hit points away, or give them back."""

    do: Literal["hurt", "heal"]
    amount: Amount


class SetHp(OfOne):
    """Set a combatant's hit points."""

    do: Literal["hp"]
    hp: Annotated[StrictInt, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]


class TemporaryHp(OfOne):
    """Give a combatant temporary hit points, in place of any that it has."""

    do: Literal["temporary_hp"]
    amount: Amount


class Condition(OfOne):
    """Give a mark, for a time or until it is cured."""

    do: Literal["condition"]
    name: Word
    amount: Amount = 1
    length: Length | None = None


class Cure(OfOne):
    """Take a mark away."""

    do: Literal["cure"]
    name: Word


class Delay(OfOne):
    """Put off whatever a combatant is doing."""

    do: Literal["delay"]
    length: Length


class Act(OfOne):
    """Have a combatant spend some time on something that the rules do not cover."""

    do: Literal["act"]
    name: Word
    length: Length


class Rethink(OfOne):
    """Have a combatant drop its action and choose again."""

    do: Literal["rethink"]


class Stop(Entry):
    """End the fight here, with no winner."""

    do: Literal["stop"]


Edit = Change | Rename | Choose | Map | Draw
Answer = Give | Roll | Offer
Overruling = Hurt | SetHp | TemporaryHp | Condition | Cure | Delay | Act | Rethink | Stop
AnyEntry = Add | Remove | Place | Hand | Start | Edit | Answer | Overruling
_READER: TypeAdapter[AnyEntry] = TypeAdapter(Annotated[AnyEntry, Field(discriminator="do")])


def read_entry(written: Mapping[str, object]) -> AnyEntry:
    """Check an input, and return it as an instance of the class that its `do` names."""
    try:
        return _READER.validate_python(written)
    except ValidationError as error:
        first = error.errors()[0]
        # `loc` is the kind of input and then the field, as in ("hurt", "amount").
        place = f"{quote(first['loc'][1])}: " if len(first["loc"]) > 1 else ""
        cause = first["msg"][:_MAX_MESSAGE_LENGTH]
        raise InputError(Problem(None, place + cause[0].lower() + cause[1:])) from None
