"""This module builds the bar chart of a race: its two timelines and its window."""

from __future__ import annotations

from des.show.bars import Bar, Chart, Row
from des.show.race import called, ending, windows
from des.show.wording import percent
from des.study.race.results import RaceData, Racer, Timeline
from des.wording import possessive

_COLOURS = {"always": "#4b2e83", "usually": "#a48fd0", "sometimes": "#e0d7f1", "flight": "#dde1e7"}


def chart(race: RaceData) -> Chart:
    """Return the chart of a race, in which each ruleset has a scale of seconds of its own."""
    rows = []
    for ruleset in race.rulesets:
        heading = ruleset.name
        if ruleset.tick_seconds:
            heading += f", head start {ruleset.drawn}"
        rows.append(Row(heading, is_heading=True, starts_panel=True))
        rows += [_row(race.first, ruleset.first), _row(race.second, ruleset.second)]
        for label, stretches in windows(race, ruleset).items():
            bars = [Bar(each.level, each.start, each.end, _label(each.rate)) for each in stretches]
            rows.append(Row(label, bars, remark="" if bars else "never"))
    subtitle = (
        f"{race.name}. One fight, timed from {possessive(race.second.member)} start,"
        f" over the chances if {race.first.member} begins at each moment."
    )
    if not any(ruleset.tick_seconds for ruleset in race.rulesets):
        subtitle = f"{race.name}. One fight, with its turns spread over the round."
    return Chart(f"{called(race.first)} against {called(race.second)}", subtitle, rows, _COLOURS)


def _label(rate: float) -> str:
    """Return a chance as a whole percentage, unless that would make it look certain."""
    return f"{rate:.0%}" if rate == 1 or 0.01 <= rate <= 0.99 else percent(rate)


def _row(racer: Racer, timeline: Timeline) -> Row:
    """Return the row of one racer's timeline."""
    bars = [Bar(span.phase, span.start, span.end, span.phase) for span in timeline.spans]
    marks = [(time, "interrupted") for time in timeline.interrupted]
    if timeline.lands is not None:
        marks.append((timeline.lands, "takes effect"))
    return Row(called(racer), bars, marks, remark=ending(timeline))
