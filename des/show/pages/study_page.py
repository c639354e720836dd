"""This module makes a study's page: its plots and tables, and one fight to replay."""

from __future__ import annotations

import math
from typing import Any

from des.config.scenario import Scenario
from des.documents.problems import InputError, input_error
from des.show.canvas import NARROW
from des.show.pages.fight_page import REPLAY_ASSETS, ending, replay_values, unknown_name_in
from des.show.pages.images import images
from des.show.pages.played_study import commands_of_study, facts_of_study
from des.show.pages.render import render
from des.show.plots import figures
from des.show.results import headline, is_race, tables
from des.show.story.turns import Forecast
from des.study.results import BalanceCurveData, BalanceData, ResultData, SweepData, TournamentData
from des.study.run import RunData, play_one
from des.study.tune.results import TuneData
from des.study.weights.results import WeightsData
from des.version import VERSION
from des.wording import counted

_NO_CODE = "There is no replay: a result does not hold a Python agent's code."


def study_page(
    result: ResultData, fight: int | None = None, forecast: Forecast | None = None
) -> str:
    """Return a study's page, with its typical fight or, given a number, another of that variant.

    `forecast` works out each side's chances through that fight, if the page is to show them.
    """
    scenario = Scenario.from_text(result.scenario)
    typical = result.typical
    number = typical.fight if fight is None else fight
    if number == typical.fight:
        played, notes = _typical_fight(result, scenario)
    else:
        played, notes = _numbered_fight(result, scenario, number)
    if forecast and not played:
        raise input_error(None, "there is no fight to work out the chances of", " ".join(notes))
    unit = "day" if scenario.is_day else "fight"
    replay_about = None
    replay_data: dict[str, Any] = {"replay": None}
    if played:
        outlook = forecast(played) if forecast else None
        replay_data = replay_values(scenario, played.events, outlook)
        variant = f", {typical.label}" if typical.label else ""
        fight_name = f"{unit.capitalize()} {number} of seed {typical.seed}{variant}"
        replay_about = f"{fight_name}, {scenario.rules}. {ending(scenario, played.events)}"
    return render(
        "study.html",
        ("study.css", "study.js", *(REPLAY_ASSETS if played else ())),
        title=result.name,
        headline=headline(result),
        facts=facts_of_study(result, scenario),
        commands=commands_of_study(result),
        credit=scenario.built.ruleset.file.credit,
        notes=[*_notes_if_stopped(result), *result.notes, *notes],
        plots=images(figures(result), figures(result, NARROW)),
        tables=tables(result),
        replay_title=f"A typical {unit}" if fight is None else f"One {unit}",
        replay_about=replay_about,
        **replay_data,
    )


def _notes_if_stopped(result: ResultData) -> list[str]:
    """Return a note that a study was stopped early, or no notes if it finished."""
    if result.complete:
        return []
    played = counted(result.fights, "fight")
    if isinstance(result, SweepData):
        variants = math.prod(map(len, result.axes.values()))
        played += f", in {len(result.rows):,} of its {variants:,} variants"
    return [f"This study was stopped before it had finished. The figures are from {played}."]


def _typical_fight(result: ResultData, scenario: Scenario) -> tuple[RunData | None, list[str]]:
    """Return a study's typical fight and no notes, or else None and a note that says why."""
    typical = result.typical
    if unknown := unknown_name_in(scenario, result.events):
        index, cause = unknown
        raise input_error(None, f"the result is damaged at 'events.{index}': {cause}")
    if result.events:
        played: RunData | None = RunData(scenario, typical.seed, typical.fight, result.events)
    elif result.version == VERSION:
        played = _play(scenario, typical.seed, typical.fight)
    else:
        note = (
            f"There is no replay. The typical fight was played by Tickfight {result.version}, which"
            f" did not save its events, and {VERSION} plays differently."
            f" `tickfight report` in {result.version} shows it."
        )
        return None, [note]
    if played is None:
        hint = f" To watch it: {typical.command}" if typical.command else ""
        return None, [_NO_CODE + hint]
    if not typical.ends_as(played):
        return None, ["There is no replay: it does not end as the fight in the study did."]
    return played, []


def _numbered_fight(
    result: ResultData, scenario: Scenario, number: int
) -> tuple[RunData | None, list[str]]:
    """Play fight `number` of a study again, and refuse a number that the study did not play.

    Return the fight and no notes, or else None and a note that says why.
    """
    if result.version != VERSION:
        cause = (
            f"this study was played by Tickfight {result.version}, and {VERSION} plays differently"
        )
        raise input_error(
            None, cause, f"Leave out --fight, or use {result.version} to see fight {number}"
        )
    count = _fights_of_variant(result)
    if not 0 <= number < count:
        raise input_error(None, f"the study played no fight {number}", f"Use 0 to {count - 1}")
    played = _play(scenario, result.typical.seed, number)
    return played, [] if played else [_NO_CODE]


def _fights_of_variant(result: ResultData) -> int:
    """Return how many fights the study played of the typical fight's variant."""
    if isinstance(result, TournamentData):
        # A pair of agents plays half its fights with each of them on the first side.
        both_seatings = result.venues[0].pairs[0].fights
        return both_seatings // 2 if result.complete else both_seatings
    if isinstance(result, SweepData):
        return result.rows[0].odds.fights
    if isinstance(result, BalanceCurveData):
        return result.rows[0].balance.odds.fights
    if is_race(result):
        return result.rows[0].fights
    if isinstance(result, BalanceData | TuneData | WeightsData):
        return result.odds.fights
    return result.fights


def _play(scenario: Scenario, seed: int, number: int) -> RunData | None:
    """Play one fight again, or return None if its scenario cannot be played."""
    try:
        return play_one(scenario, seed, number)
    except InputError:
        return None  # the scenario has loaded, so all that can be missing is the code of an agent
