"""Keeping what was worked out from a document, as every variant of a sweep starts from the same."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from des.documents.diagnostics import Diagnostics

T = TypeVar("T")


class Cache:
    """A bounded cache. It keeps nothing once there is an error, so each load reports its own."""

    def __init__(self, max_size: int) -> None:
        self._max_size = max_size
        self._entries: dict[Hashable, tuple[Any, object]] = {}

    def by_value(
        self, key: Hashable, work: Callable[[], T], diagnostics: Diagnostics, holding: object = None
    ) -> T:
        """Return the result of `work` for this key. `holding` is kept alive along with it."""
        entry = self._entries.get(key)
        result: T = work() if entry is None else entry[0]
        if entry is None and not diagnostics.has_errors:
            if len(self._entries) >= self._max_size:
                self._entries.clear()
            self._entries[key] = result, holding
        return result

    def by_identity(
        self, parts: tuple[object, ...], work: Callable[[], T], diagnostics: Diagnostics
    ) -> T:
        """Return the result of `work` for these very objects, which must never change."""
        return self.by_value(tuple(map(id, parts)), work, diagnostics, parts)
