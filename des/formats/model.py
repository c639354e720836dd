"""The base of every file format: keys in any spelling, and each mistake noted with its line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationInfo,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import CoreSchema, PydanticUseDefault, core_schema

from des.documents import limits
from des.documents.cache import Cache
from des.documents.diagnostics import STRICT, Diagnostics, collect_errors
from des.documents.document import Section, Text, as_list, as_table, slug, table, text, where_of
from des.documents.problems import InputError, input_error, quote, unknown
from des.engine.plan.dice import Dice
from des.formats import values

T = TypeVar("T")
Scalar = str | float | bool


@dataclass(frozen=True, eq=False)
class Reader:
    """Reads a field in place of its type. `written` is the type that an editor is told of.

    Pydantic's `PlainValidator` builds a schema for both types, which took a fifth of start-up.
    """

    read: Callable[[Any, ValidationInfo], object]
    written: Any

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        metadata = {"written": self.written}
        return core_schema.with_info_plain_validator_function(self.read, metadata=metadata)


def diagnostics_of(info: ValidationInfo) -> Diagnostics:
    """Return the diagnostics that were given to `Model.read`."""
    diagnostics: Diagnostics = info.context or STRICT
    return diagnostics


def read_with(parse: Callable[[Any], object], written: Any = Scalar) -> Reader:
    """Return a field that is read by `parse`.

    If it is wrong, that is noted and the default stands.
    """

    def validate(value: object, info: ValidationInfo) -> object:
        try:
            return parse(value)
        except InputError as error:
            diagnostics = diagnostics_of(info)
            diagnostics.record(with_key_in_front(error, (info.field_name or "").rstrip("_"), value))
            diagnostics.mark_invalid(value)
            raise PydanticUseDefault from None

    return Reader(validate, written)


def with_key_in_front(error: InputError, key: str, value: object) -> InputError:
    """Return the error of reading a value, with its key in the message and its line if none is."""
    problems = [
        replace(problem, where=problem.where or where_of(value), cause=f"{key}: {problem.cause}")
        for problem in error.problems
    ]
    return InputError(*problems)


def one_of(choices: Sequence[str]) -> Reader:
    """Return a field that takes one of these words, in any spelling."""
    written = Annotated[str, Field(examples=list(choices))]
    return read_with(lambda value: values.choice(value, choices), written)


def between(least: int, most: int) -> Reader:
    """Return a field that takes a whole number in this range."""
    return read_with(lambda value: values.whole(value, least, most))


def respelled(
    written: Section, known: Iterable[str], what: str, diagnostics: Diagnostics
) -> Section:
    """Return a mapping with its plain typos corrected, and record an error for each unknown key."""
    names = {slug(name): name for name in known}
    if all(slug(key) in names for key in written):
        return written
    mended = table({}, written.where)
    for key, value in written.items():
        if slug(key) in names:
            mended[key] = value
            continue
        error = unknown(key, f"key of {what}", names.values())
        if value is None and re.search(r"\d", key):
            fix = "Inside { }, quote a value that has a comma in it"
            error = InputError(replace(error.problems[0], fix=fix, guess=""))
        diagnostics.record(error)
        if (guess := error.problems[0].guess) and not (written.key(guess) or mended.key(guess)):
            mended[text(guess, where_of(key))] = value
    return mended


def _each(value: object) -> list[Any]:
    """Return a value as a list, without its empty items."""
    return [item for item in as_list(value) if item is not None]


def _mapping(value: object, info: ValidationInfo) -> Section:
    """Return a value as a mapping, or report it and return an empty one."""
    with diagnostics_of(info).continue_on_error():
        return as_table(value, f"`{info.field_name}`")
    return Section()


def _formula(value: object) -> Text:
    """Read a formula's text, which may not be empty."""
    if not values.word(value).strip():
        raise input_error(value, "a formula cannot be empty")
    return values.word(value)


def length(value: object) -> Text:
    """Return a formula in ticks, which may end in a unit, as `1d4 rounds` does."""
    found = re.fullmatch(r"(.*[0-9)¼-¾]) ?([a-z]+)\.?", _formula(value).strip(), re.IGNORECASE)
    unit = found and values.unit_of_time(found[2])
    if not found or not unit:
        return _formula(value)
    size = {"ticks": "", "rounds": " * ruleset.round", "seconds": " / ruleset.tick"}[unit.unit]
    amount = found[1]
    with suppress(InputError):  # a number as people type it, such as 1,5 or 1 1/2
        amount = str(values.number(text(amount, None)))
    return text(f"({amount}) * {unit.amount}{size}", where_of(value))


def _formulas(value: object, read: Callable[[object], Text] = _formula) -> dict[str, Text]:
    """Read a mapping of names to formulas, without its empty entries."""
    found = as_table(value, "it")
    return {key: read(item) for key, item in found.items() if item is not None}


Kept = Reader(lambda value, _: value, Any)
Key = Annotated[str, Reader(lambda value, _: value, str)]
Name = Annotated[str, read_with(values.name)]
Words = Annotated[str, read_with(values.word)]
IS_FORMULA = object()  # such a field is read when its names are known
Written = Annotated[str, read_with(_formula), IS_FORMULA]
Length = Annotated[str, read_with(length), IS_FORMULA]
IS_REFERENCE = object()  # such a field names rules: by its values or, in a mapping, by its keys
RuleName = Annotated[str, read_with(values.name), IS_REFERENCE]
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
Formulas = Annotated[dict[str, str], read_with(_formulas, dict[str, Scalar]), IS_FORMULA]
RuleNames = Annotated[Names, IS_REFERENCE]
FormulasByRule = Annotated[Formulas, IS_REFERENCE]
Lengths = Annotated[
    dict[str, str], read_with(lambda value: _formulas(value, length), dict[str, Scalar]), IS_FORMULA
]
Several = Annotated[list[T], BeforeValidator(_each)]
ByName = Annotated[dict[Key, T], BeforeValidator(_mapping)]


class Model(BaseModel):
    """A mapping in a file. Its class variables say which keys go together."""

    model_config = ConfigDict(frozen=True, defer_build=True, arbitrary_types_allowed=True)

    what: ClassVar[str] = "this"
    short_for: ClassVar[str] = ""  # the key that a lone value stands for
    required: ClassVar[str] = ""
    takes_own_keys: ClassVar[bool] = False
    keys_name_rules: ClassVar[bool] = False  # as a stat block's `evasion` does
    rivals: ClassVar[tuple[tuple[str, ...], ...]] = ()  # of each set, only one may be written
    depends: ClassVar[dict[str, str]] = {}  # a key, and the key without which it means nothing

    written: SkipJsonSchema[Annotated[Section, Kept]] = Field(default_factory=Section, repr=False)
    own_keys: SkipJsonSchema[Annotated[Section, Kept]] = Field(default_factory=Section, repr=False)

    @classmethod
    @cache
    def spellings(cls) -> dict[str, str]:
        """Return each key of the format, by its slug."""
        names = [field.alias or name for name, field in cls.model_fields.items()]
        return {slug(name): name for name in names if name not in Model.model_fields}

    @classmethod
    def read(cls, value: object, diagnostics: Diagnostics = STRICT) -> Self:
        """Validate a part of a document. A value with an error gets its default."""
        if diagnostics.is_collecting:
            return cls.model_validate(value, context=diagnostics)
        with collect_errors() as own:
            return cls.model_validate(value, context=own)

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, value: object, info: ValidationInfo) -> dict[str, Any]:
        """Normalize the spelling of the keys, before the fields are read."""
        return cls.spelled(value, diagnostics_of(info))

    @classmethod
    def spelled(cls, value: object, diagnostics: Diagnostics) -> dict[str, Any]:
        """Return what is written, under the format's own spelling of each key."""
        if cls.short_for and isinstance(value, Text):
            value = table({cls.short_for: value}, value.where)
        found: dict[str, Any] = {"written": Section(), "own_keys": Section()}
        try:
            found["written"] = as_table(value, cls.what)
        except InputError as error:
            diagnostics.record(error)
            diagnostics.mark_invalid(found["written"])
        if not cls.takes_own_keys:
            found["written"] = respelled(
                found["written"], cls.spellings().values(), cls.what, diagnostics
            )
        seen: set[str] = set()
        for key, item in found["written"].items():
            name = cls.spellings().get(slug(key))
            if slug(key) in seen:
                diagnostics.record(input_error(key, f"{quote(key)} is written twice", "Keep one"))
            elif name is None:
                is_formula = isinstance(item, Text) and item.strip()
                found["own_keys"][key] = length(item) if is_formula else item
            elif item is not None:
                found[name] = item
            seen.add(slug(key))
        cls._refuse_idle_keys(found, diagnostics)
        return found

    @classmethod
    def _refuse_idle_keys(cls, found: dict[str, Any], diagnostics: Diagnostics) -> None:
        """Record an error for rival keys, a missing key, or a key that needs another to mean
        anything.
        """
        for rivals in cls.rivals:
            if len(both := [key for key in rivals if key in found]) > 1:
                cause = f"{cls.what} has `{both[0]}` or `{both[1]}`, not both"
                last = [value for key, value in found.items() if key in both][-1]
                diagnostics.record(input_error(last, cause, "Remove one, or leave its value empty"))
        if cls.required and cls.required not in found:
            diagnostics.record(input_error(found["written"], f"{cls.what} needs `{cls.required}`"))
        for key, needed in cls.depends.items():
            if key in found and needed not in found:
                diagnostics.record(
                    input_error(found[key], f"`{key}` does nothing without `{needed}`")
                )

    def place(self, key: str) -> object:
        """Return what to point at in a message about this key."""
        value = self.written.find(key)
        return value if value is not None else text(key, self.written.where)

    @cached_property
    def _present(self) -> set[str]:
        """Return the keys that were written with a value."""
        return {slug(key) for key, value in self.written.items() if value is not None}

    def models(self) -> Iterator[Model]:
        """Yield this model, and all that are written inside it."""
        yield self
        for part in self.parts:
            yield from part.models()

    @cached_property
    def parts(self) -> list[Model]:
        """Return the models that are written directly inside it."""
        fields = (getattr(self, name) for name in self._written_fields())
        return [one for field in fields for one in _parts_of(field) if isinstance(one, Model)]

    def formulas(self) -> Iterator[str]:
        """Return every formula that is written in it, at any depth."""
        return (formula for model in self.models() for formula in model.own_formulas)

    @cached_property
    def own_formulas(self) -> list[str]:
        """Return the formulas in its own fields, and not those in its parts."""
        fields = type(self).model_fields
        names = [name for name in self._written_fields() if IS_FORMULA in fields[name].metadata]
        written = [one for name in names for one in _parts_of(getattr(self, name))]
        return [one for one in (*written, *self.own_keys.values()) if one and isinstance(one, str)]

    @cached_property
    def own_references(self) -> list[str]:
        """Return the rules that its own fields name, such as a condition, a roll or a pool."""
        fields = type(self).model_fields
        found: list[str] = list(self.written) if self.keys_name_rules else []
        for name in self._written_fields():
            if IS_REFERENCE in fields[name].metadata:
                value = getattr(self, name)
                found += [value] if isinstance(value, str) else value
        return found

    def _written_fields(self) -> set[str]:
        """Return the names of the fields that were set from the file."""
        return self.model_fields_set - {"written", "own_keys"}

    def has(self, key: str) -> bool:
        """Return whether the key was written, rather than left to its default."""
        return slug(key) in self._present


def _parts_of(value: object) -> Iterable[Any]:
    """Return the values of a mapping, the items of a list, or a lone value."""
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else [value]


_parts = Cache(4096)


class SharedModel(Model):
    """A part of a file that is read once, for all the scenarios and variants that share it."""

    @model_validator(mode="wrap")
    @classmethod
    def _read_once(
        cls, value: object, read: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        """Read a part of a document, or reuse the model if this same part has been read before."""
        if not isinstance(value, Section | Text):
            return read(value)
        return _parts.by_identity((cls, value), lambda: read(value), diagnostics_of(info))
