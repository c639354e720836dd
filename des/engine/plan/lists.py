"""These list operations compare by identity, which is several times as quick when compiled."""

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
    index = 0
    while items[index] is not item:
        index += 1
    items.pop(index)
