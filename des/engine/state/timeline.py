"""The SimPy environment of one fight, and the timeouts that its processes wait on."""

from __future__ import annotations

from collections.abc import Generator
from heapq import heappop, heappush
from typing import Any, Final, final

from mypy_extensions import mypyc_attr
from simpy import Environment, Event, Process, Timeout
from simpy.events import NORMAL

from des.engine.plan.clock import NEVER
from des.engine.plan.lists import drop


@mypyc_attr(native_class=False)
class _Environment(Environment):
    """SimPy binds no shortcuts to a subclass, so it starts sooner and is not a cycle."""


Waiting = list[Any]  # a timeout's callbacks, each of which resumes a process
_NOT_WAITING: Final[Waiting] = []  # never added to
_blank: Final[Any] = object.__new__
# Compiled, an imported name is looked up at each use.
_NORMAL: Final = NORMAL
_push: Final[Any] = heappush
_pop: Final[Any] = heappop
_Timeout: Final = Timeout


@final
class Timeline:
    """Runs SimPy one tick at a time, so that the referee can act between ticks."""

    def __init__(self, now: int, crowded: bool) -> None:
        self.env: Final[Environment] = _Environment(now)
        self._step: Final = self.env.step
        self._schedule: Final = self.env.schedule
        self._queue: Final[list[tuple[Any, ...]]] = self.env._queue  # as `peek` is slow
        self._now = now
        self._crowded = crowded
        self._stops: Final = [NEVER]  # a heap
        self._shared: Final[dict[int, Waiting]] = {}
        self._last_joined, self._last_place = now, _NOT_WAITING  # a rank all joins the same one

    def new_timeout(self, waiting: Waiting) -> Timeout:
        """It is yielded first, and started once the referee has settled its length.

        So a process is resumed once a phase, and not again to be told what comes next.
        """
        timeout: Timeout = _blank(_Timeout)
        timeout.env, timeout.callbacks, timeout._value, timeout._ok = self.env, waiting, None, True
        return timeout

    def start(
        self, timeout: Timeout, waiting: Waiting, until: int, is_phase: bool
    ) -> Waiting | None:
        """A phase has its own place in SimPy's queue. Idlers and crowds share one a tick.

        If the place is another timeout's, this gives its callbacks, for the waiting to join.
        """
        if until == self._now or (is_phase and not self._crowded):
            self._wind(timeout, until)
            return None
        if until == self._last_joined:
            return self._last_place
        shared = self._shared.get(until)
        if shared is None and is_phase:
            self._shared[until] = waiting
            self._wind(timeout, until)
            return None
        if shared is None:
            # Idlers often think again, and it is quick to leave a place that is nobody's own.
            self._shared[until] = shared = []
            self._wind(self.new_timeout(shared), until)
        self._last_joined, self._last_place = until, shared
        return shared

    def stop_at(self, tick: int) -> None:
        """For a timer. No process waits for it, so it needs no timeout."""
        if tick > self._now:
            _push(self._stops, tick)

    def upcoming(self) -> int:
        """The next tick on which anything is due, which may be this one."""
        return min(self._next_event(), self._stops[0])

    def go_to(self, tick: int) -> None:
        self._now = tick
        if self._stops[0] == tick:
            self.env._now = _pop(self._stops)
        if self._next_event() == tick:
            if self._shared and tick in self._shared:
                del self._shared[tick]
            self.catch_up()

    def catch_up(self) -> None:
        """Run SimPy through all that is due on this tick."""
        while self._next_event() == self._now:
            self._step()

    def begin(self, life: Generator[Event, object, None]) -> Process:
        process = Process(self.env, life)
        self._step()  # one by one, as SimPy's queue is slow to sort a crowd that is due together
        return process

    def close(self) -> None:
        """Timeouts that are still to come refer to the environment, which makes a cycle."""
        self._queue.clear()
        self._last_place = _NOT_WAITING

    def _wind(self, timeout: Timeout, until: int) -> None:
        timeout._delay = delay = until - self._now
        self._schedule(timeout, _NORMAL, delay)

    def _next_event(self) -> int:
        if not self._queue:
            return NEVER
        tick: int = self._queue[0][0]
        return tick


@final
class Sleeper:
    """A lane's process, and the timeout that it waits on."""

    def __init__(self) -> None:
        self.is_listed = False  # among those whose timeouts have yet to be started
        self._process: Process | None = None
        self._timeout: Timeout | None = None
        self._waiting = _NOT_WAITING
        self._served: Waiting | None = None  # the callbacks before those, kept for their room
        self._joined: Waiting | None = None  # a shared place, where its process is:
        self._resume: object = None
        self._is_started = False
        self._is_queued = False  # its timeout is in SimPy's queue, and cannot serve again yet

    def begin(self, timeline: Timeline, life: Generator[Event, object, None]) -> None:
        self._process = timeline.begin(life)

    def timeout(self, timeline: Timeline) -> Timeout:
        """For the process to yield. One that has gone off is wound up again."""
        timeout = self._timeout
        if timeout is None or self._is_queued:
            self._waiting = _with_room()
            self._timeout = timeout = timeline.new_timeout(self._waiting)
        self._is_started = self._is_queued = False
        return timeout

    def start(self, timeline: Timeline, until: int, is_phase: bool) -> None:
        assert self._timeout is not None
        self._joined = timeline.start(self._timeout, self._waiting, until, is_phase)
        self._is_started, self._is_queued = True, self._joined is None
        if self._joined is not None:
            self._resume = self._waiting.pop()
            self._joined.append(self._resume)

    def stop(self) -> None:
        """The running timeout no longer holds: leave a shared place, or else yield another."""
        self._leave_place()
        if self._is_started:
            self.interrupt(None)

    def wake(self) -> None:
        if self._is_queued and self._timeout is not None:
            waiting, self._served = self._served, self._waiting
            if waiting is not None and len(waiting) == 1:
                waiting.pop()
            else:
                waiting = _with_room()
            self._timeout.callbacks = self._waiting = waiting
        self._is_started = self._is_queued = False
        self._joined = None

    def interrupt(self, cause: object) -> None:
        assert self._process is not None
        self._leave_place()  # SimPy looks for the process at the timeout that it yielded
        self._is_started = False
        self._process.interrupt(cause)

    def close(self) -> None:
        self._waiting.clear()
        if self._joined is not None:
            self._joined.clear()
        self._process = self._joined = self._resume = self._served = None

    def _leave_place(self) -> None:
        """Go back from a shared place to its own timeout, which has not been started."""
        if self._joined is not None:
            self._waiting.append(self._resume)
            drop(self._joined, self._resume)
            self._joined, self._is_started = None, False


def _with_room() -> Waiting:
    """An empty list that has room for one callback, so is not resized at each phase."""
    waiting: Waiting = [None]
    waiting.pop()
    return waiting
