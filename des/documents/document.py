"""A document as typed: every scalar stays text, and everything remembers its line."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from des.documents import limits
from des.documents.problems import InputError, Where, input_error, quote

NO_CODE = "data files cannot run code"
NAMED = "named"  # what follows is a name of the user's, though it may be one of our words too


class Text(str):
    """A scalar, with where it was written."""

    where: Where | None = None


class Section(dict[str, Any]):
    """A mapping, with where it was written."""

    where: Where | None = None

    def key(self, name: str) -> str | None:
        """Return the key as it is written here, whatever its case and separators."""
        wanted, similar = slug(name), None
        for key in self:
            if key == name:
                return key
            if similar is None and slug(key) == wanted:
                similar = key
        return similar

    def find(self, name: str) -> Any:
        """Return the value of a key in any spelling, or None."""
        key = name if name in self else self.key(name)
        return None if key is None else self[key]

    def put(self, name: str, value: object) -> Section:
        """Return a copy with one key set.

        Documents are shared, so they are never changed in place.
        """
        return table({**self, self.key(name) or name: value}, self.where)

    def without(self, *names: str) -> Section:
        """Return a copy without these keys, in any spelling."""
        dropped = {slug(name) for name in names}
        return table({k: v for k, v in self.items() if slug(k) not in dropped}, self.where)


class Items(list[Any]):
    """A list, with where it was written."""

    where: Where | None = None


def text(value: str, where: Where | None) -> Text:
    """Return a scalar that remembers where it was written."""
    found = Text(value)
    found.where = where
    return found


def table(items: Mapping[str, Any], where: Where | None) -> Section:
    """Return a mapping of these items that remembers where it was written."""
    found = Section(items)
    found.where = where
    return found


def row(items: list[Any], where: Where | None) -> Items:
    """Return a list of these items that remembers where it was written."""
    found = Items(items)
    found.where = where
    return found


def where_of(value: object) -> Where | None:
    """Return where a value was written, or None if it does not say."""
    return getattr(value, "where", None)


@lru_cache(maxsize=65536)
def slug(name: str) -> str:
    """Return a name's one spelling: `Light Crossbow` and `light_crossbow` are `light-crossbow`."""
    return re.sub(r"[\s_\-‐-―]+", "-", unicodedata.normalize("NFKC", name).strip()).casefold()


def after_named(written: str) -> str:
    """Return the `enemy` of `named enemy`, or "" if it does not start with that word."""
    word, _, name = slug(written).partition("-")
    return name if word == NAMED else ""


def as_table(value: object, what: str, at: object = None) -> Section:
    """Return the value as a mapping, which is empty for None. `what` names it in the error."""
    if value is None:
        return table({}, where_of(at))
    if not isinstance(value, Section):
        fix = "Put a space after each colon" if isinstance(value, str) and ":" in value else ""
        raise input_error(
            value, f"{what} must be a mapping of `key: value`, not {quote(value)}", fix
        )
    return value


def as_list(value: object) -> list[Any]:
    """Return a list, a list of one, or none."""
    return [] if value is None else value if isinstance(value, list) else [value]


def nested(path: str, value: object) -> Section:
    """Return `{a: {b: value}}` for the path `a.b` and a value."""
    where, keys = where_of(path), path.split(".")
    if len(keys) > limits.NESTING:
        raise too_deep(where)
    for key in reversed(keys[1:]):
        value = table({text(key, where): value}, where)
    return table({text(keys[0], where): value}, where)


def merged(base: Section, changes: Section) -> Section:
    """Return `base` with `changes` laid over it, merging mappings at every depth."""
    result = table(base, changes.where or base.where)
    keys = {slug(key): key for key in base}
    for key, value in changes.items():
        old = keys.pop(slug(key), None)
        if old is None:
            result[key] = value
        elif isinstance(base[old], Section) and isinstance(value, Section):
            result[old] = merged(base[old], value)
        else:
            result[old] = value
    return result


def from_python(value: object, where: Where, depth: int = 0) -> Any:
    """Convert Python values to a document, in which every scalar is text with a place."""
    if depth > limits.NESTING:
        raise too_deep(where)
    if value is None or isinstance(value, Text | Section | Items):
        return value
    if isinstance(value, Mapping):
        return table(
            {text(str(k), where): from_python(v, where, depth + 1) for k, v in value.items()}, where
        )
    if isinstance(value, list | tuple):
        return row([from_python(item, where, depth + 1) for item in value], where)
    if isinstance(value, float):  # never with an exponent
        return text(format(Decimal(str(value)), "f"), where)
    return text(str(value).lower() if isinstance(value, bool) else str(value), where)


def too_deep(where: Where | None) -> InputError:
    """Return the error to raise for a document that is nested past the limit."""
    return input_error(where, f"it is nested deeper than the limit of {limits.NESTING}")
