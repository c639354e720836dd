"""This module cuts a study into batches, and brings their samples back in fight order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from time import monotonic

from des.study.executor import Executor
from des.study.stopping import Looks
from des.study.workers.batch import LONGEST_SECONDS, MAX_LOG_BYTES, Batch, Claim
from des.study.workers.sample import Sample

_FIRST_SIZE = 250  # fights in a batch, until the pace of play is known
_LARGEST = 2_500  # fights in a batch
_AHEAD = 3  # batches under way for each worker
_MOST_SHRINKING = 8  # the last batches may be so many times smaller than the usual size


@dataclass
class _Queued:
    """A batch in the queue. Once it is submitted, calling `claim` waits for its sample."""

    batch: Batch
    claim: Claim | None = None


def in_order(
    work: Iterator[Batch],
    fights: int,
    looks: Looks | None,
    executor_for: Callable[[float], Executor],
) -> Iterator[Sample]:
    """Play `work` in batches that are sized to the pace of play, and yield the samples in order.

    `work` has one uncut batch for each variant, and `fights` is their total. No batch runs past one
    of the `looks`. `executor_for` is told how many seconds of play seem to be left, and returns the
    executor to use.
    """
    queue: deque[_Queued] = deque()
    size = _FIRST_SIZE
    done = 0
    began = monotonic()
    while True:
        seconds_left = (monotonic() - began) / done * (fights - done) if done else 0
        executor = executor_for(seconds_left)
        ahead = 1 if executor.workers == 1 else _AHEAD * executor.workers  # batches under way
        max_size = _size_limit(size, done, fights - done, ahead, looks)
        _submit_front(queue, work, executor, ahead, max_size, looks)
        if not queue:
            return
        earliest = queue.popleft()
        assert earliest.claim is not None
        sample = earliest.claim()
        done += len(sample.winners)
        size = _next_size(sample)
        if sample.stop < earliest.batch.stop:  # the worker stopped early
            queue.appendleft(_Queued(replace(earliest.batch, start=sample.stop)))
        yield sample


def _submit_front(
    queue: deque[_Queued],
    work: Iterator[Batch],
    executor: Executor,
    count: int,
    max_size: int,
    looks: Looks | None,
) -> None:
    """Make sure that the first `count` batches of the queue have been submitted.

    The queue is refilled from `work`. A batch that is too long is cut, and its rest queued next.
    """
    for index in range(count):  # by index, because the queue grows along the way
        if index == len(queue):
            uncut = next(work, None)
            if uncut is None:
                return
            queue.append(_Queued(uncut))
        if queue[index].claim is None:
            batch, rest = _split(queue[index].batch, max_size, looks)
            if rest is not None:
                queue.insert(index + 1, _Queued(rest))
            queue[index] = _Queued(batch, executor.submit(batch))


def _size_limit(usual_size: int, done: int, left: int, ahead: int, looks: Looks | None) -> int:
    """Return the most fights to put in a batch, when `ahead` batches are under way at once.

    `done` fights have been played, and `left` are still to play.
    """
    # Batches shrink near the end, so that the workers finish together.
    even_share = left // ahead
    smallest = usual_size // _MOST_SHRINKING
    limit = max(smallest, min(usual_size, even_share))
    if looks:  # the study may stop at any look, and what is under way by then is wasted
        limit = min(limit, (done + looks.first) // ahead)
    return max(1, limit)


def _split(batch: Batch, max_size: int, looks: Looks | None) -> tuple[Batch, Batch | None]:
    """Cut a batch at `max_size` fights or at the next look. Return its start, and any rest."""
    stop = batch.start + max_size
    if looks:
        stop = min(stop, looks.after(batch.start))
    if stop >= batch.stop:
        return batch, None
    return replace(batch, stop=stop), replace(batch, start=stop)


def _next_size(sample: Sample) -> int:
    """Return how many fights to put in the next batch, judging by the latest sample.

    The aim is half of a batch's limits on time and log size, so that few batches are cut short.
    """
    played = len(sample.winners)
    seconds_per_fight = max(sample.took, 1e-6) / played  # a coarse timer can read 0
    size = min(_LARGEST, int(LONGEST_SECONDS / 2 / seconds_per_fight))
    if sample.log:
        size = min(size, played * MAX_LOG_BYTES // 2 // len(sample.log))
    return max(1, size)
