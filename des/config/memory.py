"""Keeping what was worked out from a document, as every variant of a sweep starts from the same."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from des.config.problems import mistakes_so_far

T = TypeVar("T")


class Memory:
    """It keeps only what was worked out with no mistake, so that each load notes its own."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Hashable, tuple[Any, object]] = {}

    def by_value(self, key: Hashable, work: Callable[[], T], holding: object = None) -> T:
        kept = self._kept.get(key)
        found: T = work() if kept is None else kept[0]
        if kept is None and not mistakes_so_far():
            if len(self._kept) >= self._most:
                self._kept.clear()
            self._kept[key] = found, holding
        return found

    def by_identity(self, parts: tuple[object, ...], work: Callable[[], T]) -> T:
        """Documents never change. Holding on to them keeps their ids from being used again."""
        return self.by_value(tuple(map(id, parts)), work, parts)
