"""Cutting a study into batches, and bringing their samples back in fight order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from time import monotonic

from des.study.executor import Executor
from des.study.stopping import Looks
from des.study.workers.batch import LONGEST_SECONDS, MOST_LOG_BYTES, Batch, Claim
from des.study.workers.sample import Sample

_FIRST_SIZE = 250
_LARGEST = 2_500
_AHEAD = 3  # batches under way for each worker


@dataclass
class _Slot:
    """A slot holds a batch that is waiting, and its claim once it has been submitted."""

    batch: Batch
    claim: Claim | None = None


def in_order(
    work: Iterator[Batch], fights: int, looks: Looks | None, executor: Callable[[float], Executor]
) -> Iterator[Sample]:
    """Play `work`, which holds so many fights in all, in batches that follow the pace of play.

    `executor` is told how many seconds of play seem to be left, and gives the one to use.
    """
    line: deque[_Slot] = deque()
    size, done, began = _FIRST_SIZE, 0, monotonic()
    while True:
        chosen = executor((monotonic() - began) / done * (fights - done) if done else 0)
        ahead = 1 if chosen.workers == 1 else _AHEAD * chosen.workers
        # Batches shrink near the end, so that the workers finish together.
        most = max(1, size // 8, min(size, (fights - done) // ahead))
        if looks:  # any look may be the last, and what is under way by then is wasted
            most = min(most, max(1, (done + looks.first) // ahead))
        for at in range(ahead):
            if at == len(line):
                if (whole := next(work, None)) is None:
                    break
                line.append(_Slot(whole))
            if line[at].claim is None:
                batch = line[at].batch
                stop = min(batch.stop, batch.start + most)
                stop = min(stop, looks.after(batch.start)) if looks else stop
                if stop < batch.stop:
                    line.insert(at + 1, _Slot(replace(batch, start=stop)))
                    batch = replace(batch, stop=stop)
                line[at] = _Slot(batch, chosen.submit(batch))
        if not line:
            return
        slot = line.popleft()
        assert slot.claim is not None
        sample = slot.claim()
        played = len(sample.winners)
        done, pace = done + played, max(sample.took, 1e-6) / played
        size = max(1, min(_LARGEST, int(LONGEST_SECONDS / 2 / pace)))
        if sample.stop < slot.batch.stop:
            line.appendleft(_Slot(replace(slot.batch, start=sample.stop)))
        if sample.log:
            size = min(size, max(1, played * MOST_LOG_BYTES // 2 // len(sample.log)))
        yield sample
