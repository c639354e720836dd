"""A session holds what every study needs: the workers, the log, the progress bar and Ctrl-C."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, Self

from des.config.formulas.names import TickUnits
from des.config.scenario import Scenario
from des.documents.problems import InputError
from des.engine.plan.formulas import FightError
from des.files import AnyPath
from des.study import limits
from des.study.executor import Executor, InProcess
from des.study.results import Replay
from des.study.run import RunData, play_one
from des.study.schedule import in_order
from des.study.seeds import in_range
from des.study.stopping import Looks
from des.study.study_log import StudyLog, study_log
from des.study.workers.batch import Batch, Judge, PackedScenario
from des.study.workers.origin import Origin
from des.study.workers.pool import WorkerPool, cores, start_method
from des.study.workers.sample import Sample
from des.version import VERSION

if TYPE_CHECKING:
    from des.study.checkpoint import Checkpoint


class Observer(Protocol):
    """An observer is told how a study is going."""

    def advance(self, done: int, total: int, label: str) -> None:
        """Report that `done` of `total` fights are played, and which variant is under way."""

    def resume(self, done: int) -> None:
        """Report that `done` fights were read back from a checkpoint."""

    def warn(self, warning: str) -> None:
        """Report one of a variant's `warnings`. Other variants may have it too."""

    def close(self) -> None:
        """Report that the study is over."""


@dataclass
class Variant:
    """A scenario with some values changed."""

    label: str
    base: Scenario
    changes: Mapping[str, object]
    origin: Origin | None = None  # its fights are forks of this
    judge: Judge | None = None  # takes its fights' figures, in place of measures
    _built: Scenario | None = None  # the cached result of `build`

    def build(self) -> Scenario:
        """Return the changed scenario, built here so that errors are traced to files and flags."""
        if self._built is None:
            self._built = self.base.changed(self.changes)
        return self._built

    def draft(self) -> Scenario:
        """Return the changed scenario, with the slow building left to whichever worker plays it."""
        if self._built is not None:
            return self._built
        return self.base.draft(self.changes) if self.changes else self.base


class Session:
    """The workers, log and progress bar of one study, as a context manager.

    Ctrl-C ends its block quietly and sets `interrupted`. A sample is taken whole or not at all.
    """

    def __init__(
        self,
        observer: Observer,
        measures: Sequence[str],
        side: str | None = None,
        checkpoint: Checkpoint | None = None,
        *,
        workers: int | None = None,
        cluster: str | None = None,
        log: AnyPath | None = None,
    ) -> None:
        """Store the study's options. No worker or file is opened until the session is entered."""
        self.interrupted = False
        self.fights = 0  # played so far, over all variants
        self.units: TickUnits | None = None  # in which all variants count ticks, if they share one
        self._observer = observer
        self._checkpoint = checkpoint
        self._workers = workers  # None leaves the number to the session
        self._cluster = cluster  # the address of a Dask scheduler
        self._log_path = log
        self._measures = tuple(map(str, measures))
        self._side = side  # whose best and worst fights are kept
        self._variants: list[Variant] = []  # all that have been given to `play`
        self._executor: Executor = InProcess()
        self._may_start_pool = False  # if the work turns out to be long enough
        self._defers_ctrl_c = False  # while a sample is being added, or the session is closing
        self._log: StudyLog | None = None

    def __enter__(self) -> Self:
        """Open the log, start the executor and take over Ctrl-C."""
        with ExitStack() as stack:
            if self._log_path is not None:
                self._log = stack.enter_context(study_log(self._log_path))
            if self._checkpoint is not None:
                stack.callback(self._checkpoint.close)
            self._choose_executor()
            stack.callback(lambda: self._executor.close())  # a pool may have replaced it by then
            stack.callback(self._observer.close)
            is_main_thread = threading.current_thread() is threading.main_thread()
            if is_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                old_handler = signal.signal(signal.SIGINT, self._on_ctrl_c)
                stack.callback(signal.signal, signal.SIGINT, old_handler)
            self._stack = stack.pop_all()  # nothing failed, so leave the closing to `__exit__`
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        """Close everything, and swallow a Ctrl-C if any fights have been played."""
        self._defers_ctrl_c = True  # another Ctrl-C must not cut the closing short
        if isinstance(error, KeyboardInterrupt) and self.fights:
            self.interrupted = True
            error = None
        if self._log is not None:
            self._log.is_whole = not self.interrupted
        self._stack.__exit__(type(error) if error else None, error, None)
        return error is None  # True tells Python to swallow the exception

    @property
    def variants(self) -> int:
        """Return how many variants have been played, which is also the number of the next."""
        return len(self._variants)

    @property
    def is_logged(self) -> bool:
        """Return whether the study's fights are written to a log."""
        return self._log is not None

    def play(
        self,
        variants: Sequence[Variant],
        seed: int,
        fights: int,
        take: Callable[[Sample], bool | None],
        looks: Looks | None = None,
    ) -> None:
        """Play `fights` fights of each variant, and pass the samples to `take` in order.

        Play stops early if `take` returns True. Samples in the checkpoint are not played again.
        """
        first_variant = len(self._variants)
        self._variants += variants
        fights_before = self.fights
        fights_at_end = fights_before + len(variants) * fights
        if self._checkpoint is not None:
            for sample in self._checkpoint.read(fights, logged=self._log is not None):
                self._accept(sample, take, fights_at_end, is_new=False)
        resumed = self.fights - fights_before
        if resumed:
            self._observer.resume(resumed)
        batches = self._batches(variants, first_variant, seed, fights, resumed)
        try:
            for sample in in_order(batches, fights_at_end - self.fights, looks, self._executor_for):
                has_enough = self._accept(sample, take, fights_at_end, is_new=True)
                if has_enough:
                    break
        except InputError:
            # Build the variant here, to raise the error with its file and line. A worker cannot.
            failed = variants[(self.fights - fights_before) // fights]
            failed.build()
            raise

    def play_again(self, replay: Replay) -> RunData | None:
        """Play one of the study's fights again, and return it with its events.

        Return None if it fails or ends differently, as it may if an agent rolls dice of its own.
        """
        variant = next(played for played in self._variants if played.label == replay.label)
        try:
            fight = play_one(variant.build(), replay.seed, replay.fight)
        except FightError:
            return None
        return fight if replay.ends_as(fight) else None

    def _batches(
        self, variants: Sequence[Variant], first_variant: int, seed: int, fights: int, resumed: int
    ) -> Iterator[Batch]:
        """Yield a batch with all the unplayed fights of each variant, and report its warnings.

        The variants are numbered from `first_variant`, and each has `fights` fights. The first
        `resumed` of all their fights were read from the checkpoint.
        """
        for index, variant in enumerate(variants):
            scenario = variant.draft()
            for warning in scenario.warnings:
                self._observer.warn(warning)
            first_unplayed = max(0, resumed - index * fights)
            if first_unplayed < fights:
                yield Batch(
                    scenario=PackedScenario(scenario),
                    variant=first_variant + index,
                    label=variant.label,
                    seed=seed,
                    start=first_unplayed,
                    stop=fights,
                    measures=self._measures,
                    side=self._side,
                    logged=self._log is not None,
                    version=VERSION,
                    origin=variant.origin,
                    units=self.units,
                    judge=variant.judge,
                )

    def _accept(
        self, sample: Sample, take: Callable[[Sample], bool | None], total: int, is_new: bool
    ) -> bool | None:
        """Save and log a sample, pass it to `take`, and return what `take` returned.

        Progress is reported out of `total` fights. Only a sample that `is_new` is added to the
        checkpoint. Ctrl-C is held back until the end, so that no sample is half counted.
        """
        self._defers_ctrl_c = True
        if self._checkpoint is not None and is_new:
            self._checkpoint.write(sample)
        if self._log is not None:
            self._log.write(sample)
        has_enough = take(sample)
        self.fights += len(sample.winners)
        self._observer.advance(self.fights, total, self._variants[sample.variant].label)
        self._defers_ctrl_c = False
        if self.interrupted:
            raise KeyboardInterrupt
        return has_enough

    def _choose_executor(self) -> None:
        """Start a cluster client or a pool if one was asked for, or leave the choice for later."""
        workers, address = self._workers, self._cluster
        if workers is not None:
            workers = in_range(workers, "the number of workers", 1, limits.WORKERS)
        if address is not None:
            from des.study.workers.cluster import Cluster

            self._executor = Cluster(address)
        elif workers is None:
            self._may_start_pool = cores() > 1
        elif workers > 1:
            self._executor = WorkerPool(workers)

    def _executor_for(self, seconds_left: float) -> Executor:
        """Return the executor, starting a pool once the work left is worth its start-up time."""
        if self._may_start_pool:
            # A forked worker starts at once, but a spawned one must first import everything.
            break_even_seconds = 0.15 if start_method() == "fork" else 1.5
            if seconds_left > break_even_seconds:
                self._executor = WorkerPool(min(cores(), limits.WORKERS))
                self._may_start_pool = False
        return self._executor

    def _on_ctrl_c(self, number: int, frame: object) -> None:
        """Record a Ctrl-C, and raise it now unless a sample is being added up."""
        self.interrupted = True
        if not self._defers_ctrl_c:
            raise KeyboardInterrupt
