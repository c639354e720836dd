"""Keeping Python's search for cycles out of work that has no need of it."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

START_UP = 400_000  # objects: more than a command makes before it sets to work


@contextmanager
def collecting_seldom(objects: int = 50_000) -> Iterator[None]:
    """Run the garbage collector rarely in this block.

    Start-up keeps all that it makes, and a closed fight frees itself.
    """
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], objects) if usual[0] else 0)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def skip_last_collection() -> None:
    """Skip the garbage collection at exit, since the process's memory goes anyway."""
    # For good: going back to the usual threshold would set off a search of all that was made.
    gc.set_threshold(START_UP)
    atexit.register(gc.freeze)


def keep_last_collection() -> None:
    """Restore the garbage collection at exit, as a user's `__del__` may count on it."""
    atexit.unregister(gc.freeze)
