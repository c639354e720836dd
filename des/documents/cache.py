"""A cache keeps results computed from documents, which the variants of a sweep mostly share."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from des.documents.diagnostics import Diagnostics

T = TypeVar("T")


class Cache:
    """A cache of bounded size, which is emptied when it is full.

    It stores nothing new once a load has an error, so that each load reports its own errors.
    """

    def __init__(self, max_size: int) -> None:
        self._max_size = max_size
        self._entries: dict[Hashable, tuple[Any, object]] = {}  # a result, and what it keeps alive

    def by_value(
        self,
        key: Hashable,
        compute: Callable[[], T],
        diagnostics: Diagnostics,
        keep_alive: object = None,
    ) -> T:
        """Return the cached result for `key`, calling `compute` if there is none.

        If the key holds an object's `id`, pass that object as `keep_alive` so the id is not reused.
        """
        entry = self._entries.get(key)
        if entry is not None:
            cached: T = entry[0]
            return cached
        result = compute()
        if not diagnostics.has_errors:
            if len(self._entries) >= self._max_size:
                self._entries.clear()
            self._entries[key] = (result, keep_alive)
        return result

    def by_identity(
        self, inputs: tuple[object, ...], compute: Callable[[], T], diagnostics: Diagnostics
    ) -> T:
        """Return the result of `compute`, cached by the ids of `inputs`, which must not change."""
        return self.by_value(tuple(map(id, inputs)), compute, diagnostics, keep_alive=inputs)
