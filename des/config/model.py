"""The base of every file format: keys in any spelling, and each mistake noted with its line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import PydanticUseDefault

from des.config import limits, values
from des.config.document import Table, Text, as_list, as_table, slug, table, text
from des.config.problems import InputError, mistake, note, noting, quote, unknown
from des.engine.dice import Dice

T = TypeVar("T")
Scalar = str | float | bool


def read_with(parse: Callable[[Any], object], written: Any = Scalar) -> PlainValidator:
    """A field that is read by `parse`. If it is wrong, that is noted and the default stands."""

    def validate(value: object, info: ValidationInfo) -> object:
        try:
            return parse(value)
        except InputError as error:
            key = (info.field_name or "").rstrip("_")
            note(InputError(*(replace(p, cause=f"{key}: {p.cause}") for p in error.problems)))
            raise PydanticUseDefault from None

    return PlainValidator(validate, json_schema_input_type=written)


def one_of(choices: Sequence[str]) -> PlainValidator:
    written = Annotated[str, Field(examples=list(choices))]
    return read_with(lambda value: values.choice(value, choices), written)


def between(least: int, most: int) -> PlainValidator:
    return read_with(lambda value: values.whole(value, least, most))


def _each(value: object) -> list[Any]:
    return [item for item in as_list(value) if item is not None]


def _mapping(value: object, info: ValidationInfo) -> Table:
    with noting():
        return as_table(value, f"`{info.field_name}`")
    return Table()


def _formulas(value: object) -> dict[str, Text]:
    found = as_table(value, "it")
    return {key: values.word(item) for key, item in found.items() if item is not None}


Kept = PlainValidator(lambda value: value, json_schema_input_type=Any)
Key = Annotated[str, PlainValidator(lambda value: value, json_schema_input_type=str)]
Name = Annotated[str, read_with(values.name, str)]
Words = Annotated[str, read_with(values.word, str)]
Written = Annotated[str, read_with(values.word)]  # a formula, read when its names are known
Flag = Annotated[bool, read_with(values.flag, bool | str)]
Whole = Annotated[int, between(-1000, 1000)]
Count = Annotated[int, between(0, limits.NUMBER)]
Feet = Annotated[int, read_with(values.feet)]
Pounds = Annotated[Fraction, read_with(values.pounds)]
Roll = Annotated[Dice, read_with(values.dice)]
Duration = Annotated[values.Time, read_with(values.time)]
Point = Annotated[tuple[int, int], read_with(values.point, tuple[Scalar, Scalar])]
Names = Annotated[
    list[str], read_with(lambda value: list(map(values.name, _each(value))), str | list[str])
]
Formulas = Annotated[dict[str, str], read_with(_formulas, dict[str, Scalar])]
Several = Annotated[list[T], BeforeValidator(_each)]
ByName = Annotated[dict[Key, T], BeforeValidator(_mapping)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, arbitrary_types_allowed=True)

    what: ClassVar[str] = "this"
    short_for: ClassVar[str] = ""  # the key that a lone value stands for
    takes_own_keys: ClassVar[bool] = False

    written: SkipJsonSchema[Annotated[Table, Kept]] = Field(default_factory=Table, repr=False)
    own_keys: SkipJsonSchema[Annotated[Table, Kept]] = Field(default_factory=Table, repr=False)

    @classmethod
    @cache
    def spellings(cls) -> dict[str, str]:
        """Each key of the format, by its slug."""
        names = [field.alias or name for name, field in cls.model_fields.items()]
        return {slug(name): name for name in names if name not in Model.model_fields}

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, value: object) -> dict[str, Any]:
        if cls.short_for and isinstance(value, Text):
            value = table({cls.short_for: value}, value.where)
        found: dict[str, Any] = {"written": Table(), "own_keys": Table()}
        with noting():
            found["written"] = as_table(value, cls.what)
        seen: set[str] = set()
        for key, item in found["written"].items():
            name = cls.spellings().get(slug(key))
            if slug(key) in seen:
                note(mistake(key, f"{quote(key)} is written twice", "Keep one"))
            elif name is None and cls.takes_own_keys:
                found["own_keys"][key] = item
            elif name is None:
                note(unknown(key, f"key of {cls.what}", cls.spellings().values()))
            elif item is not None:
                found[name] = item
            seen.add(slug(key))
        return found

    def place(self, key: str) -> object:
        """What to point at in a message about this key."""
        value = self.written.find(key)
        return value if value is not None else text(key, self.written.where)

    def has(self, key: str) -> bool:
        """Whether the key was written, rather than left to its default."""
        return self.written.find(key) is not None
