"""This module plays batches in worker processes on this machine.

The standard library's pools cannot replace one dead worker, nor stop a busy one.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any

from des.documents.problems import InputError
from des.engine.plan.formulas import FightError
from des.study.workers.batch import Batch, Claim, play_batch
from des.study.workers.sample import Sample

_JOBS_PER_WORKER = 2  # batches a worker holds, so that it never waits for the next
_MAX_DEATHS = 4  # over one batch, before the batch itself is blamed


def cores() -> int:
    """Return how many workers this process can keep busy."""
    if multiprocessing.current_process().daemon:
        return 1  # it may not have children
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def start_method() -> str:
    """Return the `multiprocessing` start method to use for workers.

    It is the program's own method, except that a program with several threads spawns and never
    forks, because a fork could copy a lock that another thread holds.
    """
    method = multiprocessing.get_start_method(allow_none=True)
    method = method or multiprocessing.get_all_start_methods()[0]  # the first is the default
    return "spawn" if method == "fork" and threading.active_count() > 1 else method


@dataclass
class _Job:
    """A job is a batch with its outcome, and the number of workers that it has killed."""

    batch: Batch
    deaths: int = 0
    outcome: Sample | Exception | None = None


@dataclass
class _Worker:
    """A worker is a process and the jobs that it has been sent."""

    process: BaseProcess
    jobs: deque[_Job] = field(default_factory=deque)


class WorkerPool:
    """An executor that starts processes as they are needed, and replaces those that die."""

    def __init__(self, workers: int) -> None:
        self.workers = workers  # the most processes to run
        self._running: dict[Connection, _Worker] = {}  # by the pipe to each
        self._waiting: deque[_Job] = deque()  # jobs that no worker has yet

    def submit(self, batch: Batch) -> Claim:
        """Queue a batch, and return a function that waits for its sample."""
        job = _Job(batch)
        self._waiting.append(job)
        self._hand_out()
        return lambda: self._claim(job)

    def close(self) -> None:
        """Kill every worker."""
        for worker in self._running.values():
            worker.process.kill()
        for pipe in list(self._running):
            self._stop_worker(pipe)

    def _claim(self, job: _Job) -> Sample:
        """Receive results until this job has its own, and return it or raise its error."""
        while job.outcome is None:
            ready = wait(list(self._running))
            for pipe in list(self._running):  # a copy, because a dead worker is removed from it
                if pipe in ready:
                    self._receive(pipe)
            self._hand_out()
        if isinstance(job.outcome, Exception):
            raise job.outcome
        return job.outcome

    def _hand_out(self) -> None:
        """Send waiting jobs to the least busy workers, starting more workers as needed."""
        while self._waiting:
            all_busy = all(worker.jobs for worker in self._running.values())
            if all_busy and len(self._running) < self.workers:
                self._start_worker()
            pipe, worker = min(self._running.items(), key=lambda entry: len(entry[1].jobs))
            if len(worker.jobs) >= _JOBS_PER_WORKER:
                return
            worker.jobs.append(self._waiting.popleft())
            message = pickle.dumps(worker.jobs[-1].batch)
            with suppress(OSError):  # it has died, and `_receive` will find that out
                pipe.send_bytes(message)

    def _receive(self, pipe: Connection) -> None:
        """Read one result from a worker, or requeue its jobs if it has died."""
        try:
            outcome = pipe.recv()
        except (EOFError, OSError):
            self._requeue(pipe)
        else:
            job = self._running[pipe].jobs.popleft()  # a worker plays its jobs in order
            job.outcome = outcome

    def _requeue(self, pipe: Connection) -> None:
        """Put a dead worker's jobs back in the queue, and fail one that has killed too many."""
        jobs = self._stop_worker(pipe).jobs
        if jobs:
            jobs[0].deaths += 1  # it is the one that was being played
            if jobs[0].deaths >= _MAX_DEATHS:
                job = jobs.popleft()
                job.outcome = always_dies(job.batch)
        self._waiting.extendleft(reversed(jobs))

    def _start_worker(self) -> None:
        """Start a worker process, with a pipe to it."""
        context: Any = multiprocessing.get_context(start_method())
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with _ctrl_c_blocked(), _without_main():
            process.start()
            self._running[ours] = _Worker(process)
        theirs.close()

    def _stop_worker(self, pipe: Connection) -> _Worker:
        """Kill a worker and close its pipe. Return it, with the jobs that it held."""
        worker = self._running.pop(pipe)
        worker.process.kill()
        worker.process.join()
        pipe.close()
        return worker


def always_dies(batch: Batch) -> FightError:
    """Return the error for a batch that kills each worker that plays it."""
    return FightError(
        f"every worker that plays fights {batch.start} to {batch.stop - 1} of seed {batch.seed} "
        "dies. Look for an agent that crashes, or a lack of memory"
    )


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Hold back Ctrl-C while a worker starts.

    A terminal sends Ctrl-C to every process. The worker inherits the block, so it cannot be
    interrupted before `_serve` has set it to ignore the signal.
    """
    if sys.platform == "win32":  # it has no signal masks
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _without_main() -> Iterator[None]:
    """Hide `__main__` while a worker starts, or a spawned one would run the user's script again."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _serve(pipe: Connection) -> None:
    """Play the batches that arrive on the pipe, until the parent goes. This is a worker's loop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    inbox: queue.SimpleQueue[Batch] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, inbox), daemon=True).start()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(OSError):  # the parent has closed the pipe
        while True:
            pipe.send(_attempt(inbox.get()))


def _attempt(batch: Batch) -> Sample | Exception:
    """Play a batch, and return any error in place of raising it."""
    try:
        return play_batch(batch)
    except (InputError, FightError) as error:
        return error
    except Exception:
        return RuntimeError(f"a worker failed:\n{traceback.format_exc()}")


def _listen(pipe: Connection, inbox: queue.SimpleQueue[Batch]) -> None:
    """Move batches from the pipe to the inbox, on a thread of the worker.

    Without this, the parent could block sending a batch while the worker blocks sending a sample.
    """
    try:
        while True:
            inbox.put(pipe.recv())
    finally:
        os._exit(0)  # the pipe has closed or failed, so end the whole worker, even in mid-batch


def _end_with_parent() -> None:
    """Exit this worker as soon as its parent process ends."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
