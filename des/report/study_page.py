"""The page of a study: its plots and tables, and one of its fights to replay."""

from __future__ import annotations

import base64

from des.config.problems import InputError
from des.config.scenario import Scenario
from des.report.page import REPLAY_ASSETS, ending, facts
from des.report.plots import figures, svg
from des.report.render import render
from des.report.replay import replay
from des.study.result import Result
from des.study.run import Run, run
from des.study.seeds import MOST_FIGHTS, in_range


def study_page(result: Result, fight: int | None = None) -> str:
    """The fight is the typical one, unless another number of the same variant is given."""
    scenario, typical = Scenario.from_text(result.scenario), result.typical
    number = (
        typical.fight if fight is None else in_range(fight, "the fight's number", 0, MOST_FIGHTS)
    )
    played, notes = _play_again(result, scenario, number)
    which = f"Fight {number} of seed {typical.seed}" + (typical.label and f", {typical.label}")
    return render(
        "study.html",
        ("study.css", *(REPLAY_ASSETS if played else ())),
        title=result.name,
        headline=result.headline(),
        facts={"Study": result.kind, "Fights": f"{result.fights:,}"} | facts(scenario, result.seed),
        credit=scenario.built.book.file.credit,
        notes=[*result.notes, *notes],
        plots={title: _image(svg(figure)) for title, figure in figures(result).items()},
        tables=result.tables(),
        replay_title="A typical fight" if fight is None else "One fight",
        replay_about=played and f"{which}. {ending(scenario, played.events)}",
        replay=played and replay(scenario, played.events),
    )


def _play_again(result: Result, scenario: Scenario, number: int) -> tuple[Run | None, list[str]]:
    """A result holds no events. The fight, if it can be had, and what the reader should know."""
    typical = result.typical
    try:
        played = run(scenario, seed=typical.seed, fight=number)
    except InputError:
        # The scenario has loaded, so all that can be missing is the code of an agent.
        how = typical.command and f" To watch it: {typical.command}"
        return None, [f"There is no replay: a result does not hold a Python agent's code.{how}"]
    counted = (typical.winner, typical.seconds)
    if number == typical.fight and (played.winner, played.seconds) != counted:
        saved = f"The study was saved by Tickfight {result.version}"
        return played, [f"The replay does not end as the fight in the study did. {saved}."]
    return played, []


def _image(drawing: str) -> str:
    """As an image, a plot keeps its styles and ids to itself."""
    return "data:image/svg+xml;base64," + base64.b64encode(drawing.encode()).decode()
