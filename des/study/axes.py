"""This module reads the values of a PATH in a sweep: `a,b,c`, `LO..HI` or `LO..HI:STEP`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from des.documents.diagnostics import STRICT
from des.documents.document import slug, text, where_of
from des.documents.problems import Where, input_error, quote
from des.documents.yaml_reader import parse
from des.engine.plan.terrain import FEET
from des.study import limits

Values = str | Iterable[object]

_NUMBER = r"[+-]?\d{1,12}(?:\.\d{1,9})?"
_END = rf"\s*({_NUMBER})\s*([a-z]*)\s*"  # a number and its unit
# Such as `1..5` or `10ft..60ft:10ft`.
_RANGE = re.compile(rf"{_END}\.\.{_END}(?::{_END})?", re.IGNORECASE)
# A quoted string that starts a value, as in `a, "b,c"` but not in `it's`, or else one character.
_PIECE = re.compile(r"""(?<![^\s,\[{:])(?:"[^"]*"|'[^']*')|.""", re.DOTALL)
_LONGEST_INTEGER = 9  # characters; `with_numbers` leaves anything longer as text
_IN_SQUARES = ("distance", "speed")  # these go in steps of 5 ft unless told otherwise


@dataclass(frozen=True)
class Axis:
    """One PATH, and the values that it takes."""

    path: str
    values: list[object]


def read_axes(vary: Mapping[str, Values]) -> list[Axis]:
    """Return an axis for each PATH, with its ranges spelt out."""
    if not vary:
        raise input_error(None, "there is nothing to vary", "Give one, as in --vary distance=30,60")
    return [_axis(path, values) for path, values in vary.items()]


def _axis(path: str, values: Values) -> Axis:
    """Read the values of one PATH, from text or from a Python iterable."""
    where = where_of(path) or Where(f"vary {path[:80]}", trusted=True)
    expanded: list[object] = []
    if isinstance(values, str):
        for item in split(values):
            expanded += _expand(item, path, where)
            _check_count(len(expanded), where)
    else:
        for value in values if isinstance(values, Iterable) else [values]:
            expanded.append(value)
            _check_count(len(expanded), where)  # as it goes, since the iterable may never end
    if not expanded:
        raise input_error(where, f"{quote(path)} has no values", "Write a,b,c or LO..HI:STEP")
    return Axis(text(path, where), expanded)


def split(written: str) -> list[str]:
    """Split a list at the commas that are not inside brackets or quotes."""
    items = [""]
    depth = 0
    for piece in _PIECE.findall(written):
        if piece in ("[", "{", "("):
            depth += 1
        elif piece in ("]", "}", ")"):
            depth -= 1
        if piece == "," and depth <= 0:
            items.append("")
        else:
            items[-1] += piece
    return [item.strip() for item in items if item.strip()]


def _expand(item: str, path: str, where: Where) -> list[object]:
    """Return the values that one item of a list stands for, with a range spelled out."""
    if item.startswith(("[", "{", '"', "'")):
        return [parse(item, where, STRICT, lines=False)]  # one value, written in YAML
    if not (match := _RANGE.fullmatch(item)):
        starts_like_a_range = re.match(rf"{_NUMBER}\w*\s*\.\.", item)  # as `1..x` does
        if starts_like_a_range:
            raise input_error(where, f"{quote(item)} is not a range", "Write LO..HI or LO..HI:STEP")
        return [text(item, where)]
    return _spell_out(match, path, where)


def _spell_out(match: re.Match[str], path: str, where: Where) -> list[object]:
    """Return each value of a range that `_RANGE` has matched, as text with its unit.

    For example, `10ft..30ft:10ft` gives "10ft", "20ft" and "30ft".
    """
    item = match[0]
    first_text, first_unit, last_text, last_unit, step_text, step_unit = match.groups()
    units = {unit for unit in (first_unit, last_unit, step_unit) if unit}
    if len(units) > 1:
        raise input_error(where, f"{quote(item)} mixes units", "Use the same one throughout")
    first, last = Decimal(first_text), Decimal(last_text)
    step = abs(Decimal(step_text)) if step_text else _default_step(path, first, last)
    if not step:
        raise input_error(where, f"{quote(item)} has a step of 0", "Use a step above 0")
    count = int(abs(last - first) / step) + 1
    _check_count(count, where)
    step = step.copy_sign(last - first)  # a range may run downward
    unit = units.pop() if units else ""
    # Keep a plus sign, because `save: +3` is surely a bonus, where `save: 3` may not be.
    style = "+f" if first_text.startswith("+") or last_text.startswith("+") else "f"
    numbers = (format((first + index * step).normalize(), style) for index in range(count))
    return [text(number + unit, where) for number in numbers]


def _default_step(path: str, first: Decimal, last: Decimal) -> Decimal:
    """Return the step of a range that gives none.

    A distance or a speed steps by one square. Anything else steps by the last decimal place that is
    written: 1 for `1..5`, and 0.1 for `1..2.5`.
    """
    key = slug(path.split(".")[-1])
    if key in _IN_SQUARES:
        return Decimal(FEET)
    exponent = min(int(end.as_tuple().exponent) for end in (first, last))  # -1 for 2.5
    return Decimal(10) ** exponent


def _check_count(count: int, where: Where) -> None:
    """Refuse an axis with more values than the limit."""
    if count > limits.VARIANTS:
        cause = f"{count:,} values is over the limit of {limits.VARIANTS:,}"
        raise input_error(where, cause, "Use a narrower range, or a longer step")


def as_json(value: object) -> Any:
    """Return a value as plain JSON data, in which text that spells a number becomes that number."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    written = str(getattr(value, "__name__", value))  # a Python agent's class goes by its name
    has_leading_zero = re.match(r"0\d", written)  # as "007" has, which a number would lose
    if re.fullmatch(_NUMBER, written) and not has_leading_zero:
        return float(written) if "." in written else int(written)
    return written


def is_numeric(values: Sequence[object]) -> bool:
    """Return whether every value is written as a number."""
    return all(type(as_json(value)) in (int, float) for value in values)


def as_text(value: object) -> str:
    """Return a value of an axis, as it would be typed."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def label_of(values: Mapping[str, object]) -> str:
    """Return a variant's label in logs and results, such as "distance=30, ilsa.dex=18"."""
    return ", ".join(f"{path}={as_text(value)}" for path, value in values.items())


def with_numbers(value: object) -> Any:
    """Return a document with integers and booleans parsed, so that YAML will not quote them."""
    if isinstance(value, dict):
        return {key: with_numbers(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [with_numbers(item) for item in value]
    if not isinstance(value, str):
        return value
    if value.isascii() and value.removeprefix("-").isdigit():
        is_plain_integer = (
            len(value) <= _LONGEST_INTEGER and str(int(value)) == value
        )  # unlike "007"
        return int(value) if is_plain_integer else value
    return {"true": True, "false": False}.get(value, value)
