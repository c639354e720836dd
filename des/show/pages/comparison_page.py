"""This module makes a comparison's page: its differences, its curves and two fights."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from des.config.scenario import Scenario
from des.documents.problems import input_error
from des.show import comparison
from des.show.curves import PLOTS, left_out
from des.show.pages.curves_page import curve_images
from des.show.pages.fight_page import PARTS, ending, unknown_name_in
from des.show.pages.render import render
from des.show.pages.replay import replay
from des.show.story import day
from des.study.compare.packed_curves import unpack
from des.study.compare.results import CURVE_FIGHTS, ComparisonData, Parting

_OF_EACH_ENCOUNTER = ("up", "hp")  # all the plots of every fight of a day would be too many
_TOO_LONG = "The two fights are too long for a result to keep. The commands above show them."


def comparison_page(result: ComparisonData) -> str:
    """Return one offline HTML page for a comparison."""
    scenarios = [Scenario.from_text(text) for text in (result.scenario, result.b_scenario)]
    notes = list(result.notes)
    plots = []
    for encounter, same_fight in groupby(unpack(result, in_full=False), lambda one: one.encounter):
        sets = list(same_fight)
        plots += curve_images(sets, PLOTS if encounter is None else _OF_EACH_ENCOUNTER)
        notes += [note for note in left_out(sets) if note not in notes]
    parting = result.parting
    fights = []
    commands = {}
    if parting is not None:
        name = f"{result.unit.capitalize()} {parting.fight}"
        commands = {f"{name} of A": parting.a.command, f"{name} of B": parting.b.command}
        if result.events and parting.events:
            fights = _side_by_side(result, parting, scenarios)
        else:
            notes.append(_TOO_LONG)
    credits = (scenario.built.ruleset.file.credit for scenario in scenarios)
    return render(
        "comparison.html",
        ("study.css", "study.js", *((*PARTS, "comparison.js") if fights else ()), "comparison.css"),
        title=result.name,
        headline=comparison.wins(result),
        facts={"Study": "compare", "Played": comparison.played(result)},
        commands=commands,
        credit=" · ".join(dict.fromkeys(filter(None, credits))),
        notes=notes,
        variants=comparison.variants(result),
        table=comparison.table(result),
        first_rows=len(comparison.table(result, comparison.ON_A_SCREEN)),
        summary=comparison.summary(result),
        plots=plots,
        about_curves=f"Each is a mean over up to {CURVE_FIGHTS:,} {result.unit}s.",
        about_pair="".join(comparison.pair_lines(result)[:1]),
        fights=fights,
        parts_at=parting.seconds if parting else 0,
    )


def _side_by_side(
    result: ComparisonData, parting: Parting, scenarios: list[Scenario]
) -> list[dict[str, Any]]:
    """Return what the page needs of each of the two fights. Of a day, that is where they part."""
    fights = []
    for scenario, events, title, line in zip(
        scenarios,
        (result.events, parting.events),
        (f"A: {result.a.label}", f"B: {result.b.label}"),
        comparison.branches(parting),
        strict=True,
    ):
        if unknown := unknown_name_in(scenario, events):
            raise input_error(None, f"the result is damaged: {unknown[1]}")
        outcome = ending(scenario, events)
        if scenario.is_day:
            part = day.parts_of(scenario, events)[: parting.encounter + 1][-1]
            scenario, events, outcome = part.scenario, part.events, f"{part.title}. {outcome}"
        shown = replay(scenario, events)
        fights.append({"title": title, "ending": outcome, "branch": line, "replay": shown})
    return fights
