"""From YAML to a document, within the limits, with each syntax error explained."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import yaml

from des.documents import limits
from des.documents.cache import Cache
from des.documents.diagnostics import Diagnostics
from des.documents.document import (
    NO_CODE,
    Section,
    Text,
    as_list,
    as_table,
    row,
    slug,
    table,
    text,
    too_deep,
)
from des.documents.problems import InputError, Where, input_error, quote

SAFE_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PLAIN_TAGS = {f"tag:yaml.org,2002:{t}" for t in ("str", "int", "float", "bool", "map", "seq")}
_NULLS = {"", "~", "null", "Null", "NULL"}
_TAB_INDENT = re.compile(rb"^[ \t]*\t[ \t]*(?=\S)", re.MULTILINE)
_SURROGATE_PAIR = re.compile(rb"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
_MOST_TABS_SHOWN = 5
_files = Cache(16)


def read_bytes(source: Path | BinaryIO, where: Where) -> bytes:
    """Return all of a file or a stream, unless it is over the limit."""
    try:
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise input_error(where, f"cannot read it: {getattr(error, 'strerror', error)}") from None
    if len(data) > limits.FILE_BYTES:
        raise input_error(where, f"the file is over the limit of {limits.FILE_BYTES:,} bytes")
    return data


def decode(data: bytes, where: Where) -> str:
    """Return a file's text. It is in UTF-8, or in UTF-16 with a byte order mark."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if is_wide else "utf-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        upto = data[: error.start].decode(encoding).encode() + b"?"
        raise _not_text(error, replace(where, line=len(upto.splitlines()))) from None


def _not_text(error: Exception, at: Where) -> InputError:
    """Return the error for a file that cannot be decoded."""
    cause = f"this is not plain text ({getattr(error, 'reason', error)})"
    return input_error(at, cause, "Save the file as UTF-8, or copy the text out of it")


def read_file(path: Path, diagnostics: Diagnostics) -> Section:
    """Read a YAML file that holds a mapping. An unchanged file is parsed only once."""
    where = Where(str(path), folder=path.parent)
    data = read_bytes(path, where)
    document = _files.by_value(
        (where, data), lambda: parse(decode(data, where).encode(), where, diagnostics), diagnostics
    )
    if document is None:
        raise input_error(replace(where, line=1), "the file is empty", "`tickfight new` starts one")
    return as_table(document, "the file")


def parse(data: bytes | str, where: Where, diagnostics: Diagnostics, lines: bool = True) -> Any:
    """Parse YAML into a document. Without `lines`, its values remember only their source."""
    if isinstance(data, bytes) and data.lstrip().startswith(b"{"):
        # JSON escapes an emoji as two halves, which YAML refuses.
        data = _SURROGATE_PAIR.sub(lambda pair: json.loads(b'"%b"' % pair[0]).encode(), data)
    try:
        # Only the parser's events are used, so no tag is constructed and nesting cannot overflow.
        return _Reader(yaml.parse(data, Loader=SAFE_LOADER), where, lines, diagnostics).document()
    except yaml.MarkedYAMLError as error:
        raise _bad_syntax(error, data, where, lines) from None
    except (yaml.reader.ReaderError, UnicodeError) as error:
        upto = data[: getattr(error, "position", 0) + 1]
        at = replace(where, line=len(upto.splitlines()) if lines else 0)
        raise _not_text(error, at) from None


def _bad_syntax(
    error: yaml.MarkedYAMLError, data: bytes | str, where: Where, lines: bool
) -> InputError:
    """Return the error for a YAML syntax fault, with the fix that its line suggests."""
    mark, opened = error.problem_mark, error.context_mark
    line = mark.line if mark else 0
    rows = (data.encode() if isinstance(data, str) else data).splitlines()
    written, fix = b"".join(rows[line : line + 1]), "Check the indentation, brackets and quotes"
    if "nesting depth" in str(error.problem):  # libyaml looks ahead, and has a limit of its own
        return too_deep(replace(where, line=line + 1 if lines else 0))
    if _TAB_INDENT.match(written) and lines:
        tabbed = [number for number, one in enumerate(rows, start=1) if _TAB_INDENT.match(one)]
        others = ", ".join(str(n) for n in tabbed[: _MOST_TABS_SHOWN + 1] if n != line + 1)
        more = " ..." if len(tabbed) > _MOST_TABS_SHOWN + 1 else ""
        fix = "Indent with spaces" + (f", here and on line {others}{more}" if others else "")
        return input_error(replace(where, line=line + 1), "YAML does not allow tabs to indent", fix)
    if re.search(rb"[0-9] ?\[", written):
        fix = 'Inside { } or [ ], quote a value that has brackets, as in "7 [12]"'
    elif written.startswith(b"```"):
        fix = "Remove the ``` lines"
    elif "\u00a0".encode() in b"".join(rows[max(0, line - 1) : line + 1]):
        fix = "Replace the no-break spaces, here or just above, with plain ones"
    elif re.search(rb"^[^{#]*: [^{#]*: ", written):
        fix = "Quote a value that has a colon in it"
    elif opened and opened.line != line:
        fix += f" from line {opened.line + 1}"
    at = replace(where, line=min(line + 1, max(1, len(rows))) if lines else 0)
    return input_error(at, f"this is not valid YAML: {error.problem}", fix)


def _scalar(event: Any, where: Where, is_key: bool) -> Text | None:
    """Convert a YAML scalar to text that remembers its line, or to None for a null."""
    is_null = event.value in _NULLS and not event.style and not is_key
    return None if is_null else text(event.value, where)


class _Reader:
    """A builder of one document from the events of the YAML parser, which enforces the limits."""

    def __init__(
        self, events: Iterator[Any], where: Where, lines: bool, diagnostics: Diagnostics
    ) -> None:
        self.diagnostics = diagnostics
        self.events = events
        self.start = self.where = where
        self.lines = lines
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # value, size, height
        self.size = 0
        self.deepest = 0

    def document(self) -> Any:
        """Return the one document in the stream, or None if the stream is empty."""
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self._node(event, 0)
                if found is not None and value is not None:
                    raise input_error(value, "a second document starts here", "Remove the `---`")
                found = value if found is None else found
        return found

    def _node(self, event: Any, depth: int, is_key: bool = False) -> Any:
        """Return the scalar, list, mapping or alias that starts with this event."""
        line = event.start_mark.line + 1 if self.lines else 0
        if line != self.where.line:
            self.where = Where(self.start.source, line, self.start.folder, self.start.trusted)
        where, size, deepest = self.where, self.size, self.deepest
        is_scalar = isinstance(event, yaml.ScalarEvent)
        if is_scalar and not event.anchor and not event.tag:  # as nearly all are
            self._count(1 + len(event.value) // 100, depth)
            return _scalar(event, where, is_key)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise input_error(where, f"*{event.anchor} names no finished anchor above it")
            value, size, height = self.anchors[event.anchor]
            self._count(size, depth + height)
            return value
        self.deepest = 0
        self._count(1 + len(getattr(event, "value", "")) // 100, depth)
        if event.tag and event.tag not in _PLAIN_TAGS:
            raise input_error(where, f"the tag {quote(event.tag)} is not allowed: {NO_CODE}")
        if is_scalar:
            value = _scalar(event, where, is_key)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = row([self._node(item, depth + 1) for item in self._items()], where)
        else:
            value = self._mapping(where, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - size, self.deepest - depth)
        self.deepest = max(self.deepest, deepest)
        return value

    def _items(self) -> Iterator[Any]:
        """Yield the parser's events up to the end of the current list or mapping."""
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, where: Where, depth: int) -> Section:
        """Read a mapping's entries, applying `<<` merges and refusing a key
        that is written twice.
        """
        own, inherited = table({}, where), table({}, where)
        firsts: dict[str, Text] = {}
        for event in self._items():
            key = self._node(event, depth, is_key=True)
            value = self._node(next(self.events), depth)
            if not isinstance(key, Text):
                raise input_error(
                    key or where, f"a key must be a name, not {quote(key)}", "Quote it"
                )
            if key == "<<":
                for parent in as_list(value):
                    parent = as_table(parent, "what `<<` merges").without(*inherited)
                    inherited.update(parent)
            elif slug(key) in firsts:
                fix = f"Keep this or the one at {firsts[slug(key)].where}"
                self.diagnostics.record(input_error(key, f"{quote(key)} is written twice", fix))
            elif key.startswith("\u00a0"):
                raise input_error(key, "it is indented with no-break spaces", "Use plain spaces")
            else:
                firsts[slug(key)], own[key] = key, value
        if not inherited:
            return own
        kept = {k: v for k, v in inherited.items() if k in own or slug(k) not in firsts}
        return table({**kept, **own}, where)

    def _count(self, values: int, depth: int) -> None:
        """Add to the count of values read, and refuse a document that is too large or too deep."""
        self.size += values
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            raise too_deep(self.where)
        if self.size > limits.VALUES:
            raise input_error(self.where, f"it expands past the limit of {limits.VALUES:,} values")
