"""Only these two small subclasses of SimPy's classes touch what SimPy keeps protected."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr
from simpy import Environment, Timeout


@mypyc_attr(native_class=False)
class TickEnvironment(Environment):
    """A SimPy environment that its owner runs one tick at a time."""

    def __init__(self, now: int) -> None:
        super().__init__(now)
        #: SimPy's own heap of `(tick, priority, id, event)`, as `peek` is too slow to call often.
        self.queue: list[tuple[Any, ...]] = self._queue

    def skip_to(self, tick: int) -> None:
        """Move the clock to a tick on which no event need be due."""
        self._now = tick


@mypyc_attr(native_class=False)
class PhaseTimeout(Timeout):
    """A timeout that a process yields before its length is known.

    SimPy's own `Timeout` schedules itself as it is created. This one is scheduled later, with
    `env.schedule(timeout, delay=ticks)`. Once it has fired it can be yielded again, if it is first
    given a new list of `callbacks`.
    """

    _value: Any = None  # no such timeout has a value

    def __init__(self, env: Environment, callbacks: list[Any]) -> None:
        """Create an unscheduled timeout, which keeps its callbacks in the given list."""
        # `Timeout.__init__` is not called, as it would schedule the timeout.
        self.env = env
        self.callbacks = callbacks
        self._ok = True  # SimPy reads this twice an event, which is quicker on the instance

    def _desc(self) -> str:
        """Describe the timeout in SimPy's `repr`."""
        return "PhaseTimeout()"
