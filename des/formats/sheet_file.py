"""A game's character sheet declares the keys of its members, and how each key is written."""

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
    Name,
    SharedModel,
    Unparsed,
    Words,
    correct_keys,
    one_of,
    read_with,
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
    bonus = _SHIELDS.get(values.tidy(value))
    return values.whole(value, 0) if bonus is None else bonus


def _maneuver_parts(reading: printed.Maneuvers) -> Parts:
    """Return the parts of a printed CMB or CMD: its value, and what it adds for each maneuver."""
    return {
        "value": reading.value,
        "trip": reading.edges.get("trip", 0),
        "grapple": reading.edges.get("grapple", 0),
        "has_grapple": "grapple" in reading.edges,
        IMMUNITIES: list(reading.barred),
    }


def _morale(value: object) -> Parts:
    """Read a morale score, with the dice that it is rolled on."""
    morale = traits.morale(value)
    if morale is None:
        return {"value": 0, "roll": NO_DICE, "can_fail": False}
    highest_roll = sum(morale.dice.faces) + morale.dice.bonus
    can_fail = morale.score < highest_roll
    return {"value": morale.score, "roll": morale.dice, "can_fail": can_fail}


def _spell_resistance(value: object) -> Parts:
    """Read spell resistance as the values that formulas can name."""
    resistance = traits.spell_resistance(value)
    return {
        "value": resistance.number,
        "percent": resistance.percent,
        "advantage": resistance.advantage,
    }


def _single_part(read: Callable[[object], Part]) -> Callable[[object], Parts]:
    """Wrap a reader of one value, so that it returns its result as the part named `value`."""
    return lambda value: {"value": read(value)}


# The ways that a value may be written, each with its reader and its usual default.
FORMS: dict[str, tuple[Callable[[object], Parts], str]] = {
    "number": (_single_part(lambda value: values.whole(value, -1000, 1000)), "0"),
    "rating": (_single_part(lambda value: values.whole(value, 0, 1000)), "0"),
    "count": (_single_part(lambda value: values.whole(value, 0, limits.NUMBER)), "0"),
    "flag": (_single_part(values.flag), "false"),
    "words": (_single_part(traits.tags), ""),
    "ability-score": (_single_part(lambda value: printed.score(value).value), "10"),
    "armor-class": (_single_part(lambda value: printed.armor_class(value).value), "10"),
    "descending-armor-class": (_single_part(printed.descending_armor_class), "9"),
    "thac0": (_single_part(printed.thac0), "19"),
    "shield": (_single_part(_shield), "0"),
    "maneuver-bonus": (lambda value: _maneuver_parts(printed.cmb(value)), "0"),
    "maneuver-defence": (lambda value: _maneuver_parts(printed.cmd(value)), "0"),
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
    default: Annotated[Any, Unparsed] = Field(None, description="By default, its form's")
    same_as: Name = Field("", description="A stat whose value it has, if it is not written")
    instead_of: Name = Field("", description="A key that says the same in another way")
    names: Annotated[dict[str, str], read_with(_formula_names, dict[str, str])] = Field(
        {}, description="What formulas call its `value`, whether it is `written`, and other parts"
    )
    fields: "ByName[SheetKeyFile]" = Field(
        {}, description="It is a mapping. The first may stand alone"
    )


def read_sheet(
    declared: Mapping[str, SheetKeyFile], member: Section, diagnostics: Diagnostics
) -> list[tuple[str, Part]]:
    """Read the keys that a game declares from a stat block, as (name in formulas, value) pairs.

    One key may give several pairs, as morale has both a score and the dice that it is rolled on.
    A value that is wrong is reported, and its default is used.
    """
    pairs: list[tuple[str, Part]] = []
    for key, declaration in declared.items():
        written = member.find(key)
        if written is not None and declaration.instead_of:
            _refuse_both_keys(member, key, declaration.instead_of, diagnostics)
        if declaration.fields:
            fields = _fields_of(key, declaration, written, diagnostics)
            pairs += read_sheet(declaration.fields, fields, diagnostics)
            continue
        parts = _parts_of(key, declaration, written, diagnostics) | {"written": written is not None}
        # Formulas see the main value under the key's own name, and the parts listed in `names`.
        formula_names = {"value": key} | declaration.names
        for part, name in formula_names.items():
            if part in parts:
                pairs.append((name, parts[part]))
            else:
                diagnostics.record(unknown(part, f"part of the form {declaration.form}:", parts))
        if IMMUNITIES in parts:
            pairs.append((IMMUNITIES, parts[IMMUNITIES]))
    return pairs


def _refuse_both_keys(member: Section, key: str, rival: str, diagnostics: Diagnostics) -> None:
    """Record an error if a member that has `key` also has `rival`, which says the same thing."""
    if member.find(rival) is None:
        return
    both = (slug(key), slug(rival))
    last = [value for name, value in member.items() if slug(name) in both][-1]
    cause = f"a member has `{rival}` or `{key}`, not both"
    diagnostics.record(input_error(last, cause, "Remove one, or leave its value empty"))


def _parts_of(key: str, declared: SheetKeyFile, written: object, diagnostics: Diagnostics) -> Parts:
    """Read a key's value in its declared form. If it is missing or wrong, use its default."""
    read, form_default = FORMS[declared.form]
    for value in (written, declared.default):
        if value is not None:
            try:
                return read(value)
            except InputError as error:
                diagnostics.record(with_key_in_front(error, key, value))
    return read(text(form_default, None))


def _fields_of(
    key: str, declared: SheetKeyFile, written: object, diagnostics: Diagnostics
) -> Section:
    """Return the mapping written for a key that has fields. A lone value is its first field."""
    first_field = next(iter(declared.fields))
    if isinstance(written, Text):
        return table({first_field: written}, written.where)
    try:
        fields = correct_keys(as_table(written, key), declared.fields, key, diagnostics)
    except InputError as error:
        diagnostics.record(error)
        return Section()
    if written is not None and fields.find(first_field) is None:
        diagnostics.record(input_error(written, f"{key} needs `{first_field}`"))
    return fields
