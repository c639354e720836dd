"""Lists whose items are equal only to themselves. Compiled, these are several times as quick."""

from __future__ import annotations

from typing import Any


def is_among(item: object, items: list[Any]) -> bool:
    """Return whether this very object is in the list."""
    for other in items:
        if other is item:
            return True
    return False


def drop(items: list[Any], item: object) -> None:
    """Remove this very object from the list."""
    at = 0
    while items[at] is not item:
        at += 1
    items.pop(at)
