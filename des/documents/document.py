"""A document holds YAML as it was typed: scalars stay text, and each value remembers its line."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from des.documents import limits
from des.documents.problems import InputError, Where, input_error, quote

NO_CODE = "data files cannot run code"
NAMED = "named"  # a prefix that marks the next word as a user's name, even if it is a keyword


class Text(str):
    """A scalar, with where it was written."""

    where: Where | None = None


class Section(dict[str, Any]):
    """A mapping, with where it was written."""

    where: Where | None = None
    _keys_by_slug: dict[str, str] | None = None  # made by the first search, as most need none
    _size_when_indexed = 0

    def key(self, name: str) -> str | None:
        """Return the key that matches `name`, ignoring case and separators, or None.

        An exact match wins over any other spelling.
        """
        if name in self:
            keys = list(self)
            return keys[keys.index(name)]  # the key as it was written, which knows its line
        # A section gains keys while it is being built, and never loses one.
        if self._keys_by_slug is None or self._size_when_indexed != len(self):
            self._keys_by_slug = {slug(key): key for key in reversed(self)}  # the first one wins
            self._size_when_indexed = len(self)
        return self._keys_by_slug.get(slug(name))

    def find(self, name: str) -> Any:
        """Return the value of a key in any spelling, or None."""
        key = name if name in self else self.key(name)
        return None if key is None else self[key]

    def put(self, name: str, value: object) -> Section:
        """Return a copy with one key set.

        Documents are shared, so they are never changed in place.
        """
        key = self.key(name) or name
        return table({**self, key: value}, self.where)

    def without(self, *names: str) -> Section:
        """Return a copy without these keys, in any spelling."""
        dropped = {slug(name) for name in names}
        kept = {key: value for key, value in self.items() if slug(key) not in dropped}
        return table(kept, self.where)


class Items(list[Any]):
    """A list, with where it was written."""

    where: Where | None = None


def text(value: str, where: Where | None) -> Text:
    """Return a scalar that remembers where it was written."""
    scalar = Text(value)
    scalar.where = where
    return scalar


def table(items: Mapping[str, Any], where: Where | None) -> Section:
    """Return a mapping of these items that remembers where it was written."""
    section = Section(items)
    section.where = where
    return section


def row(items: list[Any], where: Where | None) -> Items:
    """Return a list of these items that remembers where it was written."""
    located = Items(items)
    located.where = where
    return located


def where_of(value: object) -> Where | None:
    """Return where a value was written, or None if it does not say."""
    return getattr(value, "where", None)


@lru_cache(maxsize=65536)
def slug(name: str) -> str:
    """Normalize a name, so that `Light Crossbow` and `light_crossbow` become `light-crossbow`."""
    normalized = unicodedata.normalize("NFKC", name).strip()
    separators = r"[\s_\-‐-―]+"  # spaces, underscores and every kind of dash
    return re.sub(separators, "-", normalized).casefold()


def after_named(written: str) -> str:
    """Return the `enemy` of `named enemy`, or "" if the text does not start with `named`."""
    word, _, name = slug(written).partition("-")
    return name if word == NAMED else ""


def as_table(value: object, what: str, at: object = None) -> Section:
    """Return the value if it is a mapping, or an empty mapping for None. Refuse anything else.

    `what` names the value in the error. The empty mapping takes its file and line from `at`.
    """
    if value is None:
        return table({}, where_of(at))
    if not isinstance(value, Section):
        fix = "Put a space after each colon" if isinstance(value, str) and ":" in value else ""
        raise input_error(
            value, f"{what} must be a mapping of `key: value`, not {quote(value)}", fix
        )
    return value


def section_of(document: Section, key: str) -> Section:
    """Return the mapping under a key, or an empty one if it is missing. Refuse any other value."""
    return as_table(document.find(key), f"`{key}`", document)


def table_or_empty(value: object) -> Section:
    """Return the value if it is a mapping, and otherwise an empty mapping, with no error."""
    return value if isinstance(value, Section) else Section()


def as_list(value: object) -> list[Any]:
    """Return a list unchanged, None as an empty list, and any other value as a list of one."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def nested(path: str, value: object) -> Section:
    """Return `{a: {b: value}}` for the path `a.b` and a value."""
    where = where_of(path)
    keys = path.split(".")
    if len(keys) > limits.NESTING:
        raise too_deep(where)
    for key in reversed(keys[1:]):
        value = table({text(key, where): value}, where)
    return table({text(keys[0], where): value}, where)


def merged(base: Section, changes: Section) -> Section:
    """Return `base` with `changes` laid over it, merging mappings at every depth."""
    result = table(base, changes.where or base.where)
    base_keys = {slug(key): key for key in base}
    for key, value in changes.items():
        # A key that `base` has in another spelling keeps that spelling.
        base_key = base_keys.pop(slug(key), None)
        if base_key is None:
            result[key] = value
        elif isinstance(base[base_key], Section) and isinstance(value, Section):
            result[base_key] = merged(base[base_key], value)
        else:
            result[base_key] = value
    return result


def from_python(value: object, where: Where, depth: int = 0) -> Any:
    """Convert Python values to a document, in which every scalar is text with a place."""
    if depth > limits.NESTING:
        raise too_deep(where)
    if value is None or isinstance(value, Text | Section | Items):
        return value
    if isinstance(value, Mapping):
        entries: dict[str, Any] = {}
        for key, item in value.items():
            entries[text(str(key), where)] = from_python(item, where, depth + 1)
        return table(entries, where)
    if isinstance(value, list | tuple):
        return row([from_python(item, where, depth + 1) for item in value], where)
    if isinstance(value, float):  # never with an exponent
        return text(format(Decimal(str(value)), "f"), where)
    if isinstance(value, bool):
        return text(str(value).lower(), where)
    return text(str(value), where)


def too_deep(where: Where | None) -> InputError:
    """Return the error to raise for a document that is nested past the limit."""
    return input_error(where, f"it is nested deeper than the limit of {limits.NESTING}")


def plain_copy(document: object) -> Any:
    """Return a deep copy of a document as plain JSON values."""
    return json.loads(json.dumps(document))
