"""This module reads a large YAML file of named entries, and parses each only when it is wanted.

It is for bundled files, which are known to be valid and to have one layout: a top-level key starts
its line, and each entry under it starts a line with two spaces and its name.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from des.documents.document import Section, as_table, table
from des.documents.problems import Where
from des.documents.yaml_reader import Anchors, decode, parse_part, read_bytes

# The start of a top-level key, or of an entry with its indentation.
_KEY = re.compile(r"^(  )?([^\s#:][^:\n]*):(?=\s)", re.MULTILINE | re.ASCII)
_ALIAS = re.compile(r"\*([\w-]+)", re.ASCII)


class LazyFile:
    """A file that is cut into parts: each entry of some sections, and each other top-level key."""

    def __init__(self, path: Path, sections: Iterable[str]) -> None:
        """Find the entries under the top-level keys in `sections`, without parsing any."""
        self._where = Where(str(path), folder=path.parent)
        self._text = decode(read_bytes(path, self._where), self._where)
        # For each section, a function for each entry's name that returns the entry.
        self.entries: dict[str, dict[str, Callable[[], Any]]] = {}
        self._other_keys: dict[str, int] = {}  # the part that has each other top-level key
        self._starts: list[int] = []  # where each part starts in the text
        self._parsed: dict[int, tuple[Section, Anchors]] = {}
        entries = None
        for key in _KEY.finditer(self._text):
            indentation, name = key.groups()
            part = len(self._starts)
            if not indentation:
                entries = self.entries.setdefault(name, {}) if name in sections else None
                if entries is None:
                    self._other_keys[name] = part
            elif entries is None:
                continue  # a line inside another top-level key
            else:
                entries[name] = partial(self._entry, part, name)
            self._starts.append(key.start())
        self._starts.append(len(self._text))

    def without_entries(self, *skipped: str) -> Section:
        """Parse the top-level keys that are neither sections nor `skipped`."""
        parts = (part for name, part in self._other_keys.items() if name not in skipped)
        items = (item for part in parts for item in self._parse(part)[0].items())
        return table(dict(items), self._where)

    def _entry(self, part: int, name: str) -> Any:
        """Return the entry of this name, which is the whole of one part."""
        return self._parse(part)[0][name]

    def _parse(self, part: int) -> tuple[Section, Anchors]:
        """Return one part as a mapping of one key, together with the anchors that it knows."""
        if part not in self._parsed:
            start = self._starts[part]
            source = self._text[start : self._starts[part + 1]]
            anchors: Anchors = {}
            for name in _ALIAS.findall(source):
                anchors |= self._anchor_above(name, start)
            lines_above = self._text.count("\n", 0, start)
            mapping = parse_part(source, self._where, lines_above, anchors)
            self._parsed[part] = as_table(mapping, "an entry"), anchors
        return self._parsed[part]

    def _anchor_above(self, name: str, end: int) -> Anchors:
        """Return the last anchor of this name before a place in the text, if there is one."""
        while (place := self._text.rfind(f"&{name}", 0, end)) >= 0:
            part = bisect_right(self._starts, place) - 1
            _, anchors = self._parse(part)
            if name in anchors:
                return {name: anchors[name]}
            end = place  # that was a longer name, or a comment
        return {}
