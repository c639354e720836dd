"""Every field of a fight, found by walking it, so that a new field needs no new test."""

from enum import Enum
from functools import cache

from des.engine.plan.orders import Choice, Policy
from des.engine.state.timeline import ProcessHandle, Timeline

# A fork has processes and a SimPy queue of its own, keeps no log, and is paused by its own caller.
OWN_KINDS = (ProcessHandle, Timeline, Policy)
# What it remembers of dead ends only saves time.
OWN_FIELDS = {
    "journal",
    "pause_after",
    "retimed",
    "dead_ends",
    "moves",
    "moves_by_side",
    "searched_at",
}
_VALUES = {int, bool, str, float, type(None)}


def fields_of(fight):
    """The fight as nested plain values. Two fights in the same state give equal ones."""
    return _plain(fight, {})


def _plain(value, seen):
    kind = type(value)
    if kind in _VALUES:
        return value
    if kind is list or kind is tuple:
        if not any(value):  # most of the ground is empty
            return list(value)
        return [one if type(one) in _VALUES else _plain(one, seen) for one in value]
    if kind is dict:
        return {key: _plain(value[key], seen) for key in sorted(value)}
    if _is_fixed(kind):
        return kind.__name__ if isinstance(value, OWN_KINDS) else value
    if id(value) in seen:
        # A fork that points into its original has two objects where there should be one.
        return kind.__name__, seen[id(value)]
    seen[id(value)] = len(seen)
    return {name: _plain(getattr(value, name), seen) for name in names_in(value)}


def names_in(record):
    # A compiled class lists its fields, and has no `__dict__`.
    names = getattr(record, "__mypyc_attrs__", None) or vars(record)
    return [name for name in names if name not in OWN_FIELDS]


@cache
def _is_fixed(kind):
    """The plan never changes, so it is compared by identity."""
    is_state = kind.__module__.startswith("des.engine.state") or kind is Choice
    return issubclass(kind, (Enum, *OWN_KINDS)) or not is_state
