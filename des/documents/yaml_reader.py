"""This module parses YAML into a document, enforces the limits and explains syntax errors."""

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
from des.documents.diagnostics import STRICT, Diagnostics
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
# A line's indentation, if it has a tab in it.
_TAB_INDENT = rb"(?m)^[ \t]*\t[ \t]*(?=\S)"
# Two JSON escapes that make one character, such as `\ud83d\ude00`.
_SURROGATE_PAIR = rb"(?i)(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}"
_MAX_TABS_SHOWN = 5
_CHARACTERS_PER_VALUE = 100  # a long scalar counts as several values toward the limit
_file_cache = Cache(16)
# For each `&anchor`: its value, how many values that holds, and how many levels it nests.
Anchors = dict[str, tuple[Any, int, int]]


def read_bytes(source: Path | BinaryIO, where: Where) -> bytes:
    """Return all the bytes of a file or a stream, and refuse one that is over the size limit."""
    try:
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise input_error(where, f"cannot read it: {reason}") from None
    if len(data) > limits.FILE_BYTES:
        raise input_error(where, f"the file is over the limit of {limits.FILE_BYTES:,} bytes")
    return data


def decode(data: bytes, where: Where) -> str:
    """Decode a file's bytes as UTF-8, or as UTF-16 if they start with its byte order mark."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if is_utf16 else "utf-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        # The "?" stands for the bad byte, so that its line counts even if it starts that line.
        up_to_error = data[: error.start].decode(encoding).encode() + b"?"
        line = len(up_to_error.splitlines())
        raise _not_text(error, replace(where, line=line)) from None


def _not_text(error: Exception, where: Where) -> InputError:
    """Return the error for a file that cannot be decoded."""
    cause = f"this is not plain text ({getattr(error, 'reason', error)})"
    return input_error(where, cause, "Save the file as UTF-8, or copy the text out of it")


def read_file(path: Path, diagnostics: Diagnostics) -> Section:
    """Read a YAML file that holds a mapping. An unchanged file is parsed only once."""
    where = Where(str(path), folder=path.parent)
    data = read_bytes(path, where)

    def parse_data() -> Any:
        return parse(decode(data, where).encode(), where, diagnostics)

    document = _file_cache.by_value((where, data), parse_data, diagnostics)
    if document is None:
        raise input_error(replace(where, line=1), "the file is empty", "`tickfight new` starts one")
    return as_table(document, "the file")


def parse(data: bytes | str, where: Where, diagnostics: Diagnostics, lines: bool = True) -> Any:
    """Parse YAML into a document. If `lines` is false, values remember their source but no line."""
    if isinstance(data, bytes) and data.lstrip().startswith(b"{"):
        # JSON escapes an emoji as two halves, which YAML refuses.
        data = re.sub(_SURROGATE_PAIR, lambda pair: json.loads(b'"%b"' % pair[0]).encode(), data)
    try:
        # Only the parser's events are used, so no tag is constructed and nesting cannot overflow.
        events = yaml.parse(data, Loader=SAFE_LOADER)
        return _Reader(events, where, lines, diagnostics).document()
    except yaml.MarkedYAMLError as error:
        raise _bad_syntax(error, data, where, lines) from None
    except (yaml.reader.ReaderError, UnicodeError) as error:
        up_to_error = data[: getattr(error, "position", 0) + 1]
        line = len(up_to_error.splitlines()) if lines else 0
        raise _not_text(error, replace(where, line=line)) from None


def parse_part(source: str, where: Where, lines_above: int, anchors: Anchors) -> Any:
    """Parse some lines of a valid file. They may use these `anchors`, and add their own to them."""
    reader = _Reader(yaml.parse(source, Loader=SAFE_LOADER), where, True, STRICT)
    reader.first_line += lines_above
    reader.anchors = anchors
    return reader.document()


def _bad_syntax(
    error: yaml.MarkedYAMLError, data: bytes | str, where: Where, track_lines: bool
) -> InputError:
    """Return the error to raise for invalid YAML, with the fix that the faulty line suggests."""
    index = error.problem_mark.line if error.problem_mark else 0  # YAML counts lines from 0
    line_number = index + 1
    if "nesting depth" in str(error.problem):  # libyaml looks ahead, and has a limit of its own
        return too_deep(replace(where, line=line_number if track_lines else 0))

    lines = (data.encode() if isinstance(data, str) else data).splitlines()
    if track_lines and index < len(lines) and re.match(_TAB_INDENT, lines[index]):
        cause = "YAML does not allow tabs to indent"
        return input_error(replace(where, line=line_number), cause, _tab_fix(lines, line_number))

    last_line = max(1, len(lines))
    place = replace(where, line=min(line_number, last_line) if track_lines else 0)
    fix = _syntax_fix(error, lines, index)
    return input_error(place, f"this is not valid YAML: {error.problem}", fix)


def _tab_fix(lines: list[bytes], line_number: int) -> str:
    """Return the fix for a tab on this line, which lists the other lines indented with tabs."""
    tabbed = [number for number, line in enumerate(lines, start=1) if re.match(_TAB_INDENT, line)]
    shown = tabbed[: _MAX_TABS_SHOWN + 1]  # one more, as this line is usually among them
    others = ", ".join(str(number) for number in shown if number != line_number)
    if not others:
        return "Indent with spaces"
    ellipsis = " ..." if len(tabbed) > len(shown) else ""
    return f"Indent with spaces, here and on line {others}{ellipsis}"


def _syntax_fix(error: yaml.MarkedYAMLError, lines: list[bytes], index: int) -> str:
    """Return the likely fix for a syntax error in `lines[index]`, or at the end of the file."""
    line = lines[index] if index < len(lines) else b""
    with_line_above = b"".join(lines[max(0, index - 1) : index + 1])
    if re.search(rb"[0-9] ?\[", line):  # `{ac: 7 [12]}`
        return 'Inside { } or [ ], quote a value that has brackets, as in "7 [12]"'
    if line.startswith(b"```"):
        return "Remove the ``` lines"
    if "\u00a0".encode() in with_line_above:
        return "Replace the no-break spaces, here or just above, with plain ones"
    if re.search(rb"^[^{#]*: [^{#]*: ", line):  # `about: Note: it flies`
        return "Quote a value that has a colon in it"
    fix = "Check the indentation, brackets and quotes"
    block_start = error.context_mark
    if block_start and block_start.line != index:
        fix += f" from line {block_start.line + 1}"
    return fix


def _scalar(event: Any, where: Where, is_key: bool) -> Text | None:
    """Convert a YAML scalar to text that remembers its line, or to None for a null."""
    is_plain = not event.style  # neither quoted nor a block
    is_null = event.value in _NULLS and is_plain and not is_key
    return None if is_null else text(event.value, where)


class _Reader:
    """A builder of one document from the events of the YAML parser, which enforces the limits."""

    def __init__(
        self, events: Iterator[Any], where: Where, track_lines: bool, diagnostics: Diagnostics
    ) -> None:
        """Prepare to read the parser's `events`, which come from the source that `where` names."""
        self.diagnostics = diagnostics
        self.events = events
        self.origin = where  # the file or flag being read
        self.where = where  # the line being read, which all the values on that line share
        self.track_lines = track_lines
        self.first_line = 1  # the line of the source at which the events begin
        self.anchors: Anchors = {}
        self.value_count = 0  # so far, with aliases expanded
        self.max_depth = 0  # the deepest level reached in the node being read

    def document(self) -> Any:
        """Return the one document in the stream, or None if the stream is empty."""
        document = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self._node(event, 0)
                if document is not None and value is not None:
                    raise input_error(value, "a second document starts here", "Remove the `---`")
                if document is None:
                    document = value
        return document

    def _node(self, event: Any, depth: int, is_key: bool = False) -> Any:
        """Return the scalar, list, mapping or alias that starts with this event."""
        line = event.start_mark.line + self.first_line if self.track_lines else 0
        if line != self.where.line:
            self.where = Where(self.origin.source, line, self.origin.folder, self.origin.trusted)
        where = self.where
        is_scalar = isinstance(event, yaml.ScalarEvent)
        if is_scalar and not event.anchor and not event.tag:  # the fast path, for most nodes
            self._count(1 + len(event.value) // _CHARACTERS_PER_VALUE, depth)
            return _scalar(event, where, is_key)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor, depth)
        return self._measured_node(event, where, depth, is_key)

    def _measured_node(self, event: Any, where: Where, depth: int, is_key: bool) -> Any:
        """Read a list, a mapping, or a scalar with a tag or an `&anchor`, and record any anchor."""
        # Measure this node by itself, as each alias of it will count toward the limits again.
        count_before = self.value_count
        max_depth_before = self.max_depth
        self.max_depth = 0
        self._count(1 + len(getattr(event, "value", "")) // _CHARACTERS_PER_VALUE, depth)
        if event.tag and event.tag not in _PLAIN_TAGS:
            raise input_error(where, f"the tag {quote(event.tag)} is not allowed: {NO_CODE}")
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event, where, is_key)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = row([self._node(item, depth + 1) for item in self._items()], where)
        else:
            value = self._mapping(where, depth + 1)
        if event.anchor:
            size = self.value_count - count_before
            height = self.max_depth - depth
            self.anchors[event.anchor] = (value, size, height)
        self.max_depth = max(self.max_depth, max_depth_before)
        return value

    def _alias(self, anchor: str | None, depth: int) -> Any:
        """Return the value that `*anchor` stands for, and count it toward the limits again."""
        if anchor is None or anchor not in self.anchors:
            raise input_error(self.where, f"*{anchor} names no finished anchor above it")
        value, size, height = self.anchors[anchor]
        self._count(size, depth + height)
        return value

    def _items(self) -> Iterator[Any]:
        """Yield the parser's events up to the end of the current list or mapping."""
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, where: Where, depth: int) -> Section:
        """Read a mapping's entries, applying `<<` merges and refusing any duplicate key."""
        entries = table({}, where)
        inherited = table({}, where)  # from `<<` merges
        seen_keys: dict[str, Text] = {}  # each key as it was first written, by its slug
        for event in self._items():
            key = self._node(event, depth, is_key=True)
            value = self._node(next(self.events), depth)
            if not isinstance(key, Text):
                raise input_error(
                    key or where, f"a key must be a name, not {quote(key)}", "Quote it"
                )
            if key == "<<":
                for parent in as_list(value):  # of several parents, the first to have a key wins
                    parent = as_table(parent, "what `<<` merges").without(*inherited)
                    inherited.update(parent)
            elif (key_slug := slug(key)) in seen_keys:
                fix = f"Keep this or the one at {seen_keys[key_slug].where}"
                self.diagnostics.record(input_error(key, f"{quote(key)} is written twice", fix))
            elif key.startswith("\u00a0"):
                raise input_error(key, "it is indented with no-break spaces", "Use plain spaces")
            else:
                seen_keys[key_slug] = key
                entries[key] = value
        if not inherited:
            return entries
        # Drop an inherited key that this mapping overrides in a different spelling.
        kept = {
            name: item
            for name, item in inherited.items()
            if name in entries or slug(name) not in seen_keys
        }
        return table({**kept, **entries}, where)

    def _count(self, values: int, depth: int) -> None:
        """Add to the count of values read, and refuse a document that is too large or too deep."""
        self.value_count += values
        if depth > self.max_depth:
            self.max_depth = depth
            if depth > limits.NESTING:
                raise too_deep(self.where)
        if self.value_count > limits.VALUES:
            raise input_error(self.where, f"it expands past the limit of {limits.VALUES:,} values")
