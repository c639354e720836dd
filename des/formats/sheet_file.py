"""The format of a game's character sheet: the keys that it declares, and how each is written."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import Field

from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, Text, as_table, slug, table, text
from des.documents.problems import InputError, input_error, unknown
from des.engine.plan.dice import Dice
from des.formats import printed, traits, values
from des.formats.model import (
    ByName,
    Kept,
    Name,
    SharedModel,
    Words,
    one_of,
    read_with,
    respelled,
    with_key_in_front,
)

Part = int | Dice | list[str]
Parts = dict[str, Part]  # what one written value says. `value` is its main part
NO_DICE = Dice([], 0)
IMMUNITIES = "immunities"  # a part of this name is added to the member's `immune`
_SHIELDS = {"true": 2, "yes": 2, "heavy": 2, "light": 1, "buckler": 1, "tower": 4}
_SHIELDS |= dict.fromkeys(("false", "no", "none"), 0)


def _shield(value: object) -> int:
    """Read a shield as its bonus to armor class, from a word or a number."""
    found = _SHIELDS.get(values.tidy(value))
    return values.whole(value, 0) if found is None else found


def _maneuvers(read: printed.Maneuvers) -> Parts:
    """Return the parts of a printed CMB or CMD: its value, and what it adds for each maneuver."""
    return {
        "value": read.value,
        "trip": read.edges.get("trip", 0),
        "grapple": read.edges.get("grapple", 0),
        "has_grapple": "grapple" in read.edges,
        IMMUNITIES: list(read.barred),
    }


def _morale(value: object) -> Parts:
    """Read a morale score, with the dice that it is rolled on."""
    morale = traits.morale(value)
    if morale is None:
        return {"value": 0, "roll": NO_DICE, "can_fail": False}
    return {"value": morale.score, "roll": morale.dice, "can_fail": True}


def _spell_resistance(value: object) -> Parts:
    """Read spell resistance as the values that formulas can name."""
    read = traits.spell_resistance(value)
    return {"value": read.number, "percent": read.percent, "advantage": read.advantage}


def _one(read: Callable[[object], Part]) -> Callable[[object], Parts]:
    """Wrap the reader of a single value, so that it returns that under the name `value`."""
    return lambda value: {"value": read(value)}


# The ways that a value may be written, each with its reader and its usual default.
FORMS: dict[str, tuple[Callable[[object], Parts], str]] = {
    "number": (_one(lambda value: values.whole(value, -1000, 1000)), "0"),
    "rating": (_one(lambda value: values.whole(value, 0, 1000)), "0"),
    "count": (_one(lambda value: values.whole(value, 0, limits.NUMBER)), "0"),
    "flag": (_one(values.flag), "false"),
    "words": (_one(traits.tags), ""),
    "ability-score": (_one(lambda value: printed.score(value).value), "10"),
    "armor-class": (_one(lambda value: printed.armor_class(value).value), "10"),
    "descending-armor-class": (_one(printed.descending_armor_class), "9"),
    "thac0": (_one(printed.thac0), "19"),
    "shield": (_one(_shield), "0"),
    "maneuver-bonus": (lambda value: _maneuvers(printed.cmb(value)), "0"),
    "maneuver-defence": (lambda value: _maneuvers(printed.cmd(value)), "0"),
    "morale": (_morale, "none"),
    "spell-resistance": (_spell_resistance, "0"),
}


def _formula_names(value: object) -> dict[str, str]:
    """Read the name by which formulas call each part of a key's value."""
    return {part: values.name(name) for part, name in as_table(value, "it").items()}


class SheetKeyFile(SharedModel):
    """One key that a game gives to members, or one field of such a key."""

    what = "a key of the sheet"
    short_for = "form"
    rivals = (("form", "fields"), ("default", "same_as"))

    about: Words = ""
    form: Annotated[str, one_of(list(FORMS))] = Field("number", description="How it is written")
    default: Annotated[Any, Kept] = Field(None, description="By default, its form's")
    same_as: Name = Field("", description="A stat whose value it has, if it is not written")
    instead_of: Name = Field("", description="A key that says the same in another way")
    names: Annotated[dict[str, str], read_with(_formula_names, dict[str, str])] = Field(
        {}, description="What formulas call its `value`, whether it is `written`, and other parts"
    )
    fields: ByName[SheetKeyFile] = Field(
        {}, description="It is a mapping. The first may stand alone"
    )


def read_sheet(
    declared: Mapping[str, SheetKeyFile], member: Section, diagnostics: Diagnostics
) -> list[tuple[str, Part]]:
    """Return each part of each declared key of a stat block, with the name that formulas use.

    A value that is wrong is reported, and its default stands.
    """
    found: list[tuple[str, Part]] = []
    for key, one in declared.items():
        written = member.find(key)
        if written is not None and one.instead_of and member.find(one.instead_of) is not None:
            both = (slug(key), slug(one.instead_of))
            last = [value for name, value in member.items() if slug(name) in both][-1]
            cause = f"a member has `{one.instead_of}` or `{key}`, not both"
            diagnostics.record(input_error(last, cause, "Remove one, or leave its value empty"))
        if one.fields:
            found += read_sheet(one.fields, _fields_of(key, one, written, diagnostics), diagnostics)
            continue
        parts = _parts_of(key, one, written, diagnostics) | {"written": written is not None}
        for part, name in ({"value": key} | one.names).items():
            if part in parts:
                found.append((name, parts[part]))
            else:
                diagnostics.record(unknown(part, f"part of the form {one.form}:", parts))
        if IMMUNITIES in parts:
            found.append((IMMUNITIES, parts[IMMUNITIES]))
    return found


def _parts_of(key: str, declared: SheetKeyFile, written: object, diagnostics: Diagnostics) -> Parts:
    """Read a key's value in its declared form. If it is missing or wrong, use its default."""
    read, usual = FORMS[declared.form]
    for value in (written, declared.default):
        if value is not None:
            try:
                return read(value)
            except InputError as error:
                diagnostics.record(with_key_in_front(error, key, value))
    return read(text(usual, None))


def _fields_of(
    key: str, declared: SheetKeyFile, written: object, diagnostics: Diagnostics
) -> Section:
    """Return the mapping that is written for a key with fields, or that a lone value stands for."""
    first = next(iter(declared.fields))
    if isinstance(written, Text):
        return table({first: written}, written.where)
    try:
        fields = respelled(as_table(written, key), declared.fields, key, diagnostics)
    except InputError as error:
        diagnostics.record(error)
        return Section()
    if written is not None and fields.find(first) is None:
        diagnostics.record(input_error(written, f"{key} needs `{first}`"))
    return fields
