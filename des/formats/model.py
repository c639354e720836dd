"""Every file format builds on `Model`, which takes keys in any spelling and reports errors."""

# This module has no `from __future__ import annotations`. With it, pydantic would compile the
# annotations of `Model` again for each subclass.
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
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
    """An annotation that makes pydantic read a field with the function `read`.

    `written` is the type that the JSON schema gives for the field, for editors. Pydantic's own
    `PlainValidator` builds a schema for both types, which would take a fifth of start-up.
    """

    read: Callable[[Any, ValidationInfo], object]
    written: Any

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        metadata = {"written": self.written}
        return core_schema.with_info_plain_validator_function(self.read, metadata=metadata)


def _prepared_by(prepare: Callable[[Any, ValidationInfo], object]) -> GetPydanticSchema:
    """Return an annotation that passes a field's value through `prepare` before it is validated.

    Pydantic's own `BeforeValidator` would inspect the function again for every such field.
    """
    return GetPydanticSchema(
        lambda kind, handler: core_schema.with_info_before_validator_function(
            prepare, handler(kind)
        )
    )


def _read_on_demand(model: type["Model"], handler: object) -> CoreSchema:
    """Return a schema for a nested model that builds the model's own only once one is written."""
    reader = Reader(lambda value, info: model.model_validate(value, context=info.context), model)
    return reader.__get_pydantic_core_schema__(model, handler)


def diagnostics_of(info: ValidationInfo) -> Diagnostics:
    """Return the diagnostics that were given to `Model.read`."""
    diagnostics: Diagnostics = info.context or STRICT
    return diagnostics


def read_with(parse: Callable[[Any], object], written: Any = Scalar) -> Reader:
    """Return an annotation for a field that is read by `parse`.

    If `parse` raises an InputError, the error is recorded and the field keeps its default.
    `written` is the type that the JSON schema gives for the field.
    """

    def validate(value: object, info: ValidationInfo) -> object:
        try:
            return parse(value)
        except InputError as error:
            diagnostics = diagnostics_of(info)
            key = (info.field_name or "").rstrip("_")  # the field `if_` is the key `if`
            diagnostics.record(with_key_in_front(error, key, value))
            diagnostics.mark_invalid(value)
            raise PydanticUseDefault from None

    return Reader(validate, written)


def with_key_in_front(error: InputError, key: str, value: object) -> InputError:
    """Return a copy of an error with `key: ` in front of each message.

    A problem that has no file and line gets those of `value`.
    """
    problems = [
        replace(problem, where=problem.where or where_of(value), cause=f"{key}: {problem.cause}")
        for problem in error.problems
    ]
    return InputError(*problems)


def one_of(choices: Sequence[str]) -> Reader:
    """Return an annotation for a field that takes one of these words, in any spelling."""
    written = Annotated[str, Field(examples=list(choices))]
    return read_with(lambda value: values.choice(value, choices), written)


def between(minimum: int, maximum: int) -> Reader:
    """Return an annotation for a field that takes a whole number in this range."""
    return read_with(lambda value: values.whole(value, minimum, maximum))


def correct_keys(
    written: Section, known: Iterable[str], what: str, diagnostics: Diagnostics
) -> Section:
    """Record an error for each key that is not in `known`, and return the mapping without those.

    A key that is an obvious typo is corrected instead of dropped, so its value is still checked.
    `what` names the mapping in the errors.
    """
    names = {slug(name): name for name in known}
    if all(slug(key) in names for key in written):
        return written
    corrected = table({}, written.where)
    for key, value in written.items():
        if slug(key) in names:
            corrected[key] = value
            continue
        error = unknown(key, f"key of {what}", names.values())
        if value is None and re.search(r"\d", key):  # YAML reads `{at: 5, 10}` as two keys
            fix = "Inside { }, quote a value that has a comma in it"
            error = InputError(replace(error.problems[0], fix=fix, guess=""))
        diagnostics.record(error)
        guess = error.problems[0].guess
        if guess and not written.key(guess) and not corrected.key(guess):
            corrected[text(guess, where_of(key))] = value
    return corrected


def _nonempty_items(value: object) -> list[Any]:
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
    """Read a length of time, and return it as a formula in ticks.

    It may end in a unit: `1d4 rounds` becomes `(1d4) * 1 * ruleset.round`.
    """
    formula = _formula(value)
    # An amount that ends in a digit, a bracket or a fraction, then a word: `(level) rounds`.
    with_unit = re.fullmatch(r"(.*[0-9)¼-¾]) ?([a-z]+)\.?", formula.strip(), re.IGNORECASE)
    if not with_unit:
        return formula
    amount, unit_name = with_unit.groups()
    unit = values.unit_of_time(unit_name)
    if unit is None:
        return formula
    if unit_name.lower().startswith("turn"):  # games differ over its length
        ticks_per_unit = "1 * ruleset.turn"
    else:
        to_ticks = {"ticks": "", "rounds": " * ruleset.round", "seconds": " / ruleset.tick"}
        ticks_per_unit = f"{unit.amount}{to_ticks[unit.unit]}"
    with suppress(InputError):  # a number as people type it, such as 1,5 or 1 1/2
        amount = str(values.number(text(amount, None)))
    return text(f"({amount}) * {ticks_per_unit}", where_of(value))


def _formulas(value: object, read: Callable[[object], Text] = _formula) -> dict[str, Text]:
    """Read a mapping of names to formulas, without its empty entries."""
    section = as_table(value, "it")
    return {key: read(item) for key, item in section.items() if item is not None}


# The types of fields. Each says how a field's value is read from a document.
Unparsed = Reader(lambda value, _: value, Any)  # left as it is written
Key = Annotated[str, Reader(lambda value, _: value, str)]
Name = Annotated[str, read_with(values.name)]
Words = Annotated[str, read_with(values.word)]
IS_FORMULA = object()  # marks a field that is parsed later, once the names in it are known
Written = Annotated[str, read_with(_formula), IS_FORMULA]  # a formula, not yet parsed
Length = Annotated[str, read_with(length), IS_FORMULA]  # a formula for a length of time
IS_REFERENCE = object()  # marks a field that names rules: by its values or a mapping's keys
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
    list[str],
    read_with(lambda value: list(map(values.name, _nonempty_items(value))), str | list[str]),
]
Formulas = Annotated[dict[str, str], read_with(_formulas, dict[str, Scalar]), IS_FORMULA]
RuleNames = Annotated[Names, IS_REFERENCE]
FormulasByRule = Annotated[Formulas, IS_REFERENCE]
Lengths = Annotated[
    dict[str, str], read_with(lambda value: _formulas(value, length), dict[str, Scalar]), IS_FORMULA
]
# A list, or a lone item.
Several = Annotated[list[T], _prepared_by(lambda value, _: _nonempty_items(value))]
ByName = Annotated[dict[Key, T], _prepared_by(_mapping)]
Seldom = Annotated[T, GetPydanticSchema(_read_on_demand)]  # a model that few files have


class Model(BaseModel):
    """A mapping in a file. Its class variables say which keys go together."""

    model_config = ConfigDict(
        frozen=True, defer_build=True, arbitrary_types_allowed=True, protected_namespaces=()
    )

    what: ClassVar[str] = "this"  # what error messages call this mapping
    short_for: ClassVar[str] = ""  # the key that a lone value stands for
    required: ClassVar[str] = ""  # a key that must be written
    takes_own_keys: ClassVar[bool] = False  # unknown keys go in `own_keys`, and are not errors
    keys_name_rules: ClassVar[bool] = False  # a key may name a rule, as a member's `evasion` does
    rivals: ClassVar[tuple[tuple[str, ...], ...]] = ()  # of each set, only one may be written
    depends: ClassVar[dict[str, str]] = {}  # a key, and the key without which it means nothing

    # The mapping from the document, whose values remember their lines.
    written: SkipJsonSchema[Annotated[Section, Unparsed]] = Field(
        default_factory=Section, repr=False
    )
    # The entries that are not fields of the format, such as keys that a game declares.
    own_keys: SkipJsonSchema[Annotated[Section, Unparsed]] = Field(
        default_factory=Section, repr=False
    )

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
        # Pydantic would wrap an error that is raised inside it, so errors are raised afterwards.
        with collect_errors() as new_diagnostics:
            return cls.model_validate(value, context=new_diagnostics)

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, value: object, info: ValidationInfo) -> dict[str, Any]:
        """Normalize the spelling of the keys, before the fields are read."""
        return cls.spelled(value, diagnostics_of(info))

    @classmethod
    def spelled(cls, value: object, diagnostics: Diagnostics) -> dict[str, Any]:
        """Turn a written mapping into pydantic's input, with each key as the format spells it.

        So `Hit Dice` becomes `hit_dice`. The result also has `written`, the mapping itself, and
        `own_keys`, its entries that are not fields. Errors in the keys are recorded.
        """
        if cls.short_for and isinstance(value, Text):
            value = table({cls.short_for: value}, value.where)
        try:
            written = as_table(value, cls.what)
        except InputError as error:
            written = Section()
            diagnostics.record(error)
            diagnostics.mark_invalid(written)
        spellings = cls.spellings()
        if not cls.takes_own_keys and not all(slug(key) in spellings for key in written):
            written = correct_keys(written, spellings.values(), cls.what, diagnostics)

        own_keys = Section()
        fields: dict[str, Any] = {"written": written, "own_keys": own_keys}
        seen: set[str] = set()
        for key, item in written.items():
            key_slug = slug(key)
            name = spellings.get(key_slug)
            if key_slug in seen:
                diagnostics.record(input_error(key, f"{quote(key)} is written twice", "Keep one"))
            elif name is None:  # a key that a game declares; its formula may end in a unit of time
                is_formula = isinstance(item, Text) and item.strip()
                own_keys[key] = length(item) if is_formula else item
            elif item is not None:
                fields[name] = item
            seen.add(key_slug)
        cls._check_key_combinations(fields, diagnostics)
        return fields

    @classmethod
    def _check_key_combinations(cls, fields: dict[str, Any], diagnostics: Diagnostics) -> None:
        """Record an error for keys that conflict, and for each needed key that is missing."""
        for rivals in cls.rivals:
            conflicting = [key for key in rivals if key in fields]
            if len(conflicting) > 1:
                cause = f"{cls.what} has `{conflicting[0]}` or `{conflicting[1]}`, not both"
                # The error points at whichever was written last.
                last = [value for key, value in fields.items() if key in conflicting][-1]
                diagnostics.record(input_error(last, cause, "Remove one, or leave its value empty"))
        if cls.required and cls.required not in fields:
            diagnostics.record(input_error(fields["written"], f"{cls.what} needs `{cls.required}`"))
        for key, needed in cls.depends.items():
            if key in fields and needed not in fields:
                cause = f"`{key}` does nothing without `{needed}`"
                diagnostics.record(input_error(fields[key], cause))

    def place(self, key: str) -> object:
        """Return a value for an error about this key to point at.

        That is the key's written value or, if it has none, text with the line of the whole mapping.
        """
        value = self.written.find(key)
        return value if value is not None else text(key, self.written.where)

    @cached_property
    def _keys_with_values(self) -> set[str]:
        """Return the keys that were written with a value."""
        return {slug(key) for key, value in self.written.items() if value is not None}

    def models(self) -> Iterator["Model"]:
        """Yield this model, and all that are written inside it."""
        yield self
        for part in self.parts:
            yield from part.models()

    @cached_property
    def parts(self) -> list["Model"]:
        """Return the models that are written directly inside this model."""
        parts: list[Model] = []
        for name in self._written_fields():
            parts += [item for item in _values_in(getattr(self, name)) if isinstance(item, Model)]
        return parts

    def formulas(self) -> Iterator[str]:
        """Return every formula that is written in this model, at any depth."""
        return (formula for model in self.models() for formula in model.own_formulas)

    @cached_property
    def own_formulas(self) -> list[str]:
        """Return the formulas in this model's fields and `own_keys`, but not in nested models."""
        formula_fields = self._fields_marked(IS_FORMULA)
        candidates: list[object] = []
        for name in self._written_fields():
            if name in formula_fields:
                candidates += _values_in(getattr(self, name))
        candidates += self.own_keys.values()
        return [formula for formula in candidates if isinstance(formula, str) and formula]

    @cached_property
    def own_references(self) -> list[str]:
        """Return the names of the rules, such as conditions or pools, that this model refers to.

        Those in nested models are not included.
        """
        reference_fields = self._fields_marked(IS_REFERENCE)
        references: list[str] = list(self.written) if self.keys_name_rules else []
        for name in self._written_fields():
            if name in reference_fields:
                value = getattr(self, name)
                references += [value] if isinstance(value, str) else value
        return references

    @classmethod
    @cache
    def _fields_marked(cls, marker: object) -> set[str]:
        """Return the names of the fields whose annotations have this marker."""
        return {name for name, field in cls.model_fields.items() if marker in field.metadata}

    def _written_fields(self) -> set[str]:
        """Return the names of the fields that were set from the file."""
        return self.model_fields_set - {"written", "own_keys"}

    def has(self, key: str) -> bool:
        """Return whether the key was written, rather than left to its default."""
        return slug(key) in self._keys_with_values


def _values_in(value: object) -> Iterable[Any]:
    """Return the values of a mapping, the items of a list, or a lone value."""
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else [value]


_model_cache = Cache(4096)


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
        return _model_cache.by_identity((cls, value), lambda: read(value), diagnostics_of(info))
