"""All studies share these keywords, and these steps for starting and finishing."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypedDict, TypeVar

from des.api.result import Result
from des.config.scenario import Scenario, ScenarioLike, load
from des.show.notes import NOT_REPEATABLE
from des.show.progress import ProgressBar
from des.study.checkpoint import Checkpoint
from des.study.session import Session

R = TypeVar("R", bound=Result)
MAX_EVENTS = 200_000  # kept in a result. With many more, it would be too large to read back


class Options(TypedDict, total=False):
    """Every study takes these keywords."""

    game: str | os.PathLike[str] | None
    ruleset: str | os.PathLike[str] | None
    tick: str | float | None
    set: Mapping[str, object] | None
    workers: int | None  # by default every core, once a study proves long enough to need them
    cluster: str | None  # the address of a Dask scheduler
    log: str | os.PathLike[str] | None
    progress: bool | None  # by default, if standard error is a terminal
    on_warning: Callable[[str], object] | None  # is given each of the variants' `warnings`, once


def load_with(scenario: ScenarioLike, options: Options) -> Scenario:
    """Load a scenario with the options `game`, `ruleset`, `tick` and `set`.

    Every study passes its `**options` here, so this is also where a misspelled keyword is refused.
    """
    if unexpected := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unexpected)!r}")
    game, ruleset, tick = options.get("game"), options.get("ruleset"), options.get("tick")
    return load(scenario, game=game, ruleset=ruleset, tick=tick, set=options.get("set"))


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a study. `result` holds what was known by then."""

    def __init__(self, result: Result) -> None:
        super().__init__("the study was stopped; this exception's `result` has what is known")
        self.result = result


def open_session(
    options: Options,
    measures: Sequence[str],
    side: str | None = None,
    checkpoint: Checkpoint | None = None,
) -> Session:
    """Return a session with the workers, the log and the progress bar that the options ask for."""
    bar = ProgressBar(options.get("progress"), options.get("on_warning"))
    workers, cluster, log = options.get("workers"), options.get("cluster"), options.get("log")
    return Session(bar, measures, side, checkpoint, workers=workers, cluster=cluster, log=log)


def finish(session: Session, result: R) -> R:
    """Return the result with its typical fight's events, or raise `Interrupted` after Ctrl-C.

    The events are kept because a later version could not play that fight again.
    """
    if session.interrupted:
        raise Interrupted(result)
    fight = session.play_again(result.typical)
    if fight is None:  # it went differently this time
        return replace(result, notes=[*result.notes, NOT_REPEATABLE])
    if len(fight.events) > MAX_EVENTS:
        return result
    return replace(result, events=fight.events)
