"""Keeping what was worked out from a document, as every variant of a sweep starts from the same."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from des.documents.problems import error_count

T = TypeVar("T")


class Cache:
    """A bounded cache. It keeps nothing once a mistake is noted, so each load reports its own."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Hashable, tuple[Any, object]] = {}

    def by_value(self, key: Hashable, work: Callable[[], T], holding: object = None) -> T:
        """The result of `work` for this key. `holding` is kept alive along with it."""
        kept = self._kept.get(key)
        found: T = work() if kept is None else kept[0]
        if kept is None and not error_count():
            if len(self._kept) >= self._most:
                self._kept.clear()
            self._kept[key] = found, holding
        return found

    def by_identity(self, parts: tuple[object, ...], work: Callable[[], T]) -> T:
        """The result of `work` for these very objects, which must never change."""
        return self.by_value(tuple(map(id, parts)), work, parts)
