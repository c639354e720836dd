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


@dataclass
class _Slot:
    """A slot holds a batch that is waiting, and its claim once it has been submitted."""

    batch: Batch
    claim: Claim | None = None


def in_order(
    work: Iterator[Batch], fights: int, looks: Looks | None, executor: Callable[[float], Executor]
) -> Iterator[Sample]:
    """Play `work` in batches that are sized to the pace of play, and yield the samples in order.

    `fights` is the total in `work`. No batch runs past one of the `looks`. `executor` is told how
    many seconds of play seem to be left, and returns the executor to use.
    """
    queue: deque[_Slot] = deque()
    size = _FIRST_SIZE
    done = 0
    began = monotonic()
    while True:
        seconds_left = (monotonic() - began) / done * (fights - done) if done else 0
        chosen = executor(seconds_left)
        ahead = 1 if chosen.workers == 1 else _AHEAD * chosen.workers
        # Batches shrink near the end, so that the workers finish together.
        max_size = max(1, size // 8, min(size, (fights - done) // ahead))
        if looks:  # any look may be the last, and what is under way by then is wasted
            max_size = min(max_size, max(1, (done + looks.first) // ahead))
        # Submit the first `ahead` batches of the queue, splitting any that is too long.
        for index in range(ahead):
            if index == len(queue):
                if (uncut := next(work, None)) is None:
                    break
                queue.append(_Slot(uncut))
            if queue[index].claim is None:
                batch = queue[index].batch
                stop = min(batch.stop, batch.start + max_size)
                if looks:
                    stop = min(stop, looks.after(batch.start))
                if stop < batch.stop:
                    queue.insert(index + 1, _Slot(replace(batch, start=stop)))
                    batch = replace(batch, stop=stop)
                queue[index] = _Slot(batch, chosen.submit(batch))
        if not queue:
            return
        slot = queue.popleft()
        assert slot.claim is not None
        sample = slot.claim()
        done += len(sample.winners)
        size = _next_size(sample)
        if sample.stop < slot.batch.stop:  # the worker stopped early
            queue.appendleft(_Slot(replace(slot.batch, start=sample.stop)))
        yield sample


def _next_size(sample: Sample) -> int:
    """Return how many fights like this sample's would use half a batch's time or log space."""
    played = len(sample.winners)
    seconds_per_fight = max(sample.took, 1e-6) / played
    size = min(_LARGEST, int(LONGEST_SECONDS / 2 / seconds_per_fight))
    if sample.log:
        size = min(size, played * MAX_LOG_BYTES // 2 // len(sample.log))
    return max(1, size)
