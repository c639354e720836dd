"""This is the SimPy side of a fight: its clock, and a handle on each combatant's process."""

from __future__ import annotations

from collections.abc import Generator
from heapq import heappop, heappush
from typing import Any, Final, final

from simpy import Event, Process, Timeout
from simpy.events import NORMAL

from des.engine.plan.clock import NEVER
from des.engine.plan.lists import drop
from des.engine.state.simpy_extensions import PhaseTimeout, TickEnvironment

Callbacks = list[Any]  # of a timeout. Each resumes one process
_NO_CALLBACKS: Final[Callbacks] = []  # never added to
# When compiled, an imported name is looked up at each use, and a `Final` one is not.
_NORMAL: Final = NORMAL
_heappush: Final[Any] = heappush
_heappop: Final[Any] = heappop


@final
class _SharedTimeout:
    """One SimPy timeout that several processes wait on, as their waits end on the same tick."""

    def __init__(self, env: TickEnvironment) -> None:
        self.callbacks: Callbacks = []
        self.timeout: Final = PhaseTimeout(env, self.callbacks)

    def renew(self) -> None:
        """Make a timeout that has fired ready to be scheduled again."""
        self.callbacks = []
        self.timeout.callbacks = self.callbacks


@final
class Timeline:
    """A timeline runs SimPy one tick at a time, so that the referee can act between ticks."""

    def __init__(self, now: int, crowded: bool) -> None:
        """Create a SimPy environment at tick `now`, and keep its methods at hand for speed."""
        env = TickEnvironment(now)
        self.env: Final = env
        self._step: Final = env.step
        self._schedule: Final = env.schedule
        self._skip_to: Final = env.skip_to
        self._queue: Final[list[tuple[Any, ...]]] = env.queue
        self._now = now
        self._crowded = crowded  # phases that end on one tick share a timeout
        self._stops: Final = [NEVER]  # a heap of the ticks that have timers
        self._shared: Final[dict[int, _SharedTimeout]] = {}  # by the tick on which each fires
        self._fired: Final[list[_SharedTimeout]] = []  # kept for reuse

    def start_process(self, generator: Generator[Event, object, None]) -> Process:
        """Create a process, and run it as far as its first `yield`."""
        process = Process(self.env, generator)
        self._step()  # one by one, as SimPy's queue is slow to sort a crowd that is due together
        return process

    def schedule(self, timeout: Timeout, tick: int) -> None:
        """Put a timeout into SimPy's queue, to fire on this tick."""
        self._schedule(timeout, _NORMAL, tick - self._now)

    def shared_callbacks(self, tick: int, may_share: bool) -> Callbacks | None:
        """Return the callbacks of this tick's shared timeout, or None if a process needs its own.

        `may_share` is true for a process that rests or takes a step. Those share one timeout for
        each tick, as they often stop waiting early or keep in step with others, and leaving a list
        is much quicker than an interrupt. In a crowd all phases share, to keep SimPy's queue short.
        """
        if tick == self._now or not (may_share or self._crowded):
            return None
        shared = self._shared.get(tick)
        if shared is None:
            if self._fired:
                shared = self._fired.pop()
                shared.renew()
            else:
                shared = _SharedTimeout(self.env)
            self._shared[tick] = shared
            self.schedule(shared.timeout, tick)
        return shared.callbacks

    def stop_at(self, tick: int) -> None:
        """Make sure that this tick is visited, for a timer that no process waits on."""
        if tick > self._now:
            _heappush(self._stops, tick)

    def upcoming(self) -> int:
        """Return the next tick on which anything is due, which may be this one."""
        return min(self._next_event(), self._stops[0])

    def go_to(self, tick: int) -> None:
        """Move the clock to the tick that `upcoming` gave, and resume every process that is due."""
        self._now = tick
        if self._stops[0] == tick:  # a timer is due, and SimPy may have no event to move its clock
            self._skip_to(_heappop(self._stops))
        if self._next_event() == tick:
            # A shared timeout that is about to fire can be joined by nobody else.
            shared = self._shared.pop(tick, None) if self._shared else None
            self.catch_up()
            if shared is not None:
                self._fired.append(shared)

    def catch_up(self) -> None:
        """Run SimPy through all that is due on this tick."""
        while self._next_event() == self._now:
            self._step()

    def close(self) -> None:
        """Drop the timeouts, which form reference cycles with the environment and the processes."""
        self._fired.clear()
        self._queue.clear()

    def _next_event(self) -> int:
        """Return the tick of the first event in SimPy's queue, or NEVER."""
        if not self._queue:
            return NEVER
        tick: int = self._queue[0][0]  # the queue is a heap of tuples that start with the time
        return tick


@final
class ProcessHandle:
    """A lane's SimPy process, and the timeout that it waits on.

    The process yields a timeout at once, and it is scheduled when the referee has settled how long
    the phase takes. So a process is resumed once a phase, and not again to be told what is next.
    """

    def __init__(self) -> None:
        self.needs_scheduling = False  # it is in the fight's list of those to be scheduled
        self._process: Process | None = None
        self._timeout: Timeout | None = None  # its own, which the process yields
        self._callbacks = _NO_CALLBACKS  # those of its own timeout
        self._spare = _list_with_room()  # its previous list of callbacks, kept for reuse
        self._shared: Callbacks | None = None  # those of a shared timeout, while it waits on one
        self._resume: object = None  # the callback that resumes it, while in `_shared`
        self._is_queued = False  # its own timeout is in SimPy's queue

    def start(self, timeline: Timeline, generator: Generator[Event, object, None]) -> None:
        """Start the process."""
        self._process = timeline.start_process(generator)

    def next_timeout(self, timeline: Timeline) -> Timeout:
        """Return the timeout for the process to yield. The last one is used again if it is free."""
        timeout = self._timeout
        if timeout is None:
            self._callbacks = _list_with_room()
            self._timeout = timeout = PhaseTimeout(timeline.env, self._callbacks)
        return timeout

    def schedule(self, timeline: Timeline, tick: int, may_share: bool) -> None:
        """Make the process wake on this tick, by its own timeout or by one that others share.

        `may_share` is as for `Timeline.shared_callbacks`.
        """
        assert self._timeout is not None
        self._shared = timeline.shared_callbacks(tick, may_share)
        if self._shared is None:
            timeline.schedule(self._timeout, tick)
            self._is_queued = True
        else:
            # Move the process's callback from its own timeout to the shared one.
            self._resume = self._callbacks.pop()
            self._shared.append(self._resume)

    def timeout_fired(self) -> None:
        """Note that the wait is over, and make the timeout ready to be yielded again.

        SimPy takes away a timeout's list of callbacks as it fires, so the timeout needs another.
        """
        if self._is_queued and self._timeout is not None:
            # SimPy is still looping over the old list, so the two lists take turns.
            callbacks = self._spare
            self._spare = self._callbacks
            if callbacks:
                callbacks.pop()  # left over from the last time that this list was used
            self._timeout.callbacks = self._callbacks = callbacks
        self._is_queued = False
        self._shared = None

    def cancel(self) -> None:
        """Stop the process's timeout from firing, as its tick is out of date."""
        self._leave_shared_timeout()
        if self._is_queued:
            self.interrupt(None)  # SimPy cannot unqueue an event, so take the process off it

    def interrupt(self, cause: object) -> None:
        """Send the process a SimPy interrupt."""
        assert self._process is not None
        self._leave_shared_timeout()  # SimPy looks for the process at the timeout that it yielded
        if self._is_queued:
            self._timeout = None  # it stays in the queue, with no callback
            self._is_queued = False
        self._process.interrupt(cause)

    def close(self) -> None:
        """Let go of the process, so that a finished fight leaves no reference cycle."""
        self._callbacks.clear()
        self._spare.clear()
        if self._shared is not None:
            self._shared.clear()
        self._process = self._shared = self._resume = None

    def _leave_shared_timeout(self) -> None:
        """Move the process's callback from a shared timeout back to its own."""
        if self._shared is not None:
            self._callbacks.append(self._resume)
            drop(self._shared, self._resume)
            self._shared = None


def _list_with_room() -> Callbacks:
    """Return an empty list with room for exactly one item.

    CPython reallocates an ordinary list each time that it goes from no items to one, and back.
    """
    callbacks: Callbacks = [None]
    callbacks.pop()
    return callbacks
