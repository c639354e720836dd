"""`des.run` and `des.write_report` use this to work out the chances through a fight."""

from __future__ import annotations

from collections.abc import Callable

from des.documents.problems import input_error
from des.show.story.turns import Forecast, Outlook, name_swings
from des.study import limits
from des.study.run import RunData
from des.study.seeds import in_range

DEFAULT_FORKS = 400


def forecaster(
    chances: bool,
    forks: int | None,
    workers: int | None,
    cluster: str | None,
    on_chances: Callable[[Outlook], object] | None = None,
) -> Forecast | None:
    """Return a function that works out a fight's chances, or None if `chances` are not wanted.

    The options are checked at once, before any fight is played. The function plays `forks` copies
    of the fight from each eventful tick, and passes its result to `on_chances` too.
    """
    if not chances:
        for name, value in (("forks", forks), ("workers", workers), ("cluster", cluster)):
            if value is not None:
                raise input_error(None, f"--{name} does nothing without --chances", "Add --chances")
        return None
    # These are imported late, so that a fight without chances starts quickly.
    from des.api.studies import Options, open_session
    from des.study.chances.forks import check_repeatable, play_forks

    count = DEFAULT_FORKS if forks is None else forks
    count = in_range(count, "the number of forks", 1, limits.FORKS)

    def forecast(run: RunData) -> Outlook:
        run.scenario.refuse_a_day("--chances")
        check_repeatable(run)
        with open_session(Options(workers=workers, cluster=cluster), ()) as session:
            points, swings = play_forks(session, run, count)
        if session.interrupted:  # the session swallowed a Ctrl-C, but partial chances are no use
            raise KeyboardInterrupt
        outlook = Outlook(points, name_swings(run.scenario, run.events, swings))
        if on_chances is not None:
            on_chances(outlook)
        return outlook

    return forecast
