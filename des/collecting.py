"""These helpers keep Python's garbage collector out of work that has no need of it."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

START_UP = 400_000  # objects: more than a command makes before it sets to work


@contextmanager
def collecting_seldom(objects: int = 50_000) -> Iterator[None]:
    """Run the garbage collector in this block only after at least `objects` new objects.

    There is little for it to find: start-up keeps all that it makes, and a closed fight is freed
    without it. A collector that has been turned off stays off.
    """
    thresholds = gc.get_threshold()
    is_enabled = thresholds[0] != 0
    gc.set_threshold(max(thresholds[0], objects) if is_enabled else 0)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def skip_last_collection() -> None:
    """Skip the garbage collection that Python runs at exit, which would only waste time."""
    # Raise the threshold for good. Going back to the usual one after a `collecting_seldom` block
    # would at once set off a collection of everything that the block made.
    gc.set_threshold(START_UP)
    atexit.register(_leave_all_to_the_system)


def _leave_all_to_the_system() -> None:
    """Keep Python from freeing each object as it exits, as the system frees the memory at once."""
    modules = list(sys.modules.values())
    cycle: list[object] = [dict(getattr(module, "__dict__", {})) for module in modules]
    cycle.append(cycle)  # only the collector could free this, and it ignores frozen objects
    gc.freeze()


def keep_last_collection() -> None:
    """Restore the garbage collection at exit, as a user's `__del__` may count on it."""
    atexit.unregister(_leave_all_to_the_system)
