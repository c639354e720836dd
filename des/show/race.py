"""This module puts a race into words and tables, and draws its timelines as text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from des.engine.state.fight import Event
from des.show.spans import spans
from des.show.table import Table
from des.show.wording import figure, percent
from des.study.race.judge import NOT_LANDED, Runner
from des.study.race.results import RaceData, Racer, RaceRow, RulesetRace, Span, Timeline
from des.wording import counted, listed, possessive, rules_named

_COLUMNS = 60  # of a timeline in the terminal
_CHANCES = ["First", "Tie", "Second", "Interrupts"]
_SHADES = {"always": "#", "usually": "+", "sometimes": ":"}


class Stretch(NamedTuple):
    """A stretch of the window: if the first begins between these seconds, it has this chance."""

    start: float
    end: float
    rate: float

    @property
    def level(self) -> str:
        """Return how often that is, in a word."""
        return "always" if self.rate == 1 else "usually" if self.rate >= 0.5 else "sometimes"


def timeline_of(runner: Runner, events: Sequence[Event], zero: float) -> Timeline:
    """Return what a runner did until its action last landed, in seconds after `zero`."""
    clock, name = runner.fight.clock, runner.me.name
    has_landed = runner.landed_on != NOT_LANDED
    last_tick = clock.shown(runner.goes_on_until if has_landed else runner.fight.now)

    def seconds(tick: int) -> float:
        return round(float(min(tick, last_tick) * clock.tick) - zero, 9)

    # Phases are cut off at the last event, and a landing may have none.
    played = spans([*events, {"event": "end", "tick": last_tick}])
    own = [span for span in played if span.action["actor"] == name and not span.action["beside"]]
    phases = [(span.phase, span.start, span.end) for span in own]
    interrupted = []
    for event in events:
        if event["event"] == "loose" and event["action_id"] == runner.action_id:
            left = event["tick"]  # its flight is drawn in place of whatever it does meanwhile
            phases = [phase for phase in phases if phase[1] < left]
            phases.append(("flight", left, left + event["ticks"]))
        elif event["event"] == "interrupt" and event["actor"] == name:
            interrupted += [seconds(event["tick"])] if event["tick"] <= last_tick else []
    drawn = [Span(phase, seconds(start), seconds(end)) for phase, start, end in phases]
    lands = seconds(clock.shown(runner.landed_at)) if has_landed else None
    return Timeline([span for span in drawn if span.end > span.start], lands, interrupted)


def called(racer: Racer) -> str:
    """Return a racer's action in words, as in "Ilsa's longbow"."""
    return f"{possessive(racer.member)} {racer.action}"


def headline(race: RaceData) -> str:
    """Return a race's answer in a line, and under one ruleset the latest start in another."""
    rules = rules_named([race.game], [ruleset.name for ruleset in race.rulesets])
    played = f"{counted(race.rows[0].fights, 'fight')} a row, seed {race.seed}"
    opening = f"{race.name} ({rules}, {played}):"
    first, second = called(race.first), called(race.second)
    ruleset, *others = race.rulesets
    row = _main_row(race, next((each for each in race.rulesets if each.tick_seconds), ruleset))
    when = f"with a head start of {row.head_start}" if row.head_start else "begun together"
    if others:
        rates = [
            f"under {each.name} {percent(_main_row(race, each).first.rate)}"
            for each in race.rulesets
        ]
        rates[0] += " of the time"
        return f"{opening} {when}, {first} lands before {second} {listed(rates)}."
    if ruleset.tick_seconds is None:
        when = "by initiative"
    answer = f"{when}, {first} {_how_often(row.first.rate, f'lands before {second}')}"
    if row.tie.count:
        answer += f", {_how_often(row.tie.rate, 'ties')}"
    answer += f", and {_how_often(row.interrupts.rate, 'interrupts it')}"
    if ruleset.tick_seconds is None:
        return f"{opening} {answer}."
    return f"{opening} {answer}.\n{_latest_line(race, ruleset)}"


def _main_row(race: RaceData, ruleset: RulesetRace) -> RaceRow:
    """Return the row in which the two begin together, or as nearly together as any."""
    return min(race.rows_under(ruleset), key=lambda row: abs(row.head_start))


def _how_often(rate: float, happens: str) -> str:
    """Return "always ties", "never ties" or "ties 16.7% of the time"."""
    if rate in (0, 1):
        return f"{'always' if rate else 'never'} {happens}"
    return f"{happens} {percent(rate)} of the time"


def _offset(head_start: int, race: RaceData, ruleset: RulesetRace) -> str:
    """Return a head start in words, as in "3 ticks (0.3 s) after Morwen"."""
    if not head_start:
        return f"together with {race.second.member}"
    ticks = abs(head_start)
    time = f"{counted(ticks, ruleset.tick_name)} ({figure(ticks * (ruleset.tick_seconds or 0))} s)"
    return f"{time} {'before' if head_start > 0 else 'after'} {race.second.member}"


def _latest_line(race: RaceData, ruleset: RulesetRace) -> str:
    """Return the line that says how late the first can begin, and still land first."""
    least_tried = race.rows_under(ruleset)[0].head_start
    parts: dict[int, str] = {}  # of two levels with one head start, only the surer is told
    for level, head_start in vars(ruleset.latest).items():
        if head_start is not None:
            edge = ", the latest that was tried" if head_start == least_tried else ""
            when = _offset(head_start, race, ruleset)
            parts.setdefault(head_start, f"{when} to {level} be first{edge}")
    if not parts:
        return f"{called(race.first)} is not first at any head start that was tried."
    return f"The latest that {race.first.member} can begin: {'; '.join(parts.values())}."


def tables(race: RaceData) -> list[Table]:
    """Return a comparison of the rulesets, if there are several, and the rows under each."""
    by_ruleset = [_rows_table(race, ruleset) for ruleset in race.rulesets if ruleset.tick_seconds]
    if len(race.rulesets) == 1:
        return by_ruleset or [_rows_table(race, race.rulesets[0])]
    rows = []
    for ruleset in race.rulesets:
        row = _main_row(race, ruleset)
        latest = [_in_seconds(head_start, ruleset) for head_start in vars(ruleset.latest).values()]
        rows.append([ruleset.name, *_chances(row), *latest])
    columns = ["Ruleset", *_CHANCES, "Always from", "Usually from", "Sometimes from"]
    title = "Those chances, and the least head start that lands first"
    return [Table(columns, rows, title, labels=1), *by_ruleset]


def _chances(row: RaceRow) -> list[str]:
    """Return a row's four chances as percentages."""
    return [percent(rate.rate) for rate in (row.first, row.tie, row.second, row.interrupts)]


def _in_seconds(head_start: int | None, ruleset: RulesetRace) -> str:
    """Return a head start in seconds with its sign, or a dash if there is none."""
    if head_start is None or ruleset.tick_seconds is None:
        return "-"
    return f"{'+' if head_start > 0 else ''}{figure(head_start * ruleset.tick_seconds)} s"


def _rows_table(race: RaceData, ruleset: RulesetRace) -> Table:
    """Return one ruleset's chances at each head start. Neighbours that agree share a line."""
    own_rows = race.rows_under(ruleset)
    lines = []
    for chances, alike in groupby(own_rows, key=_chances):
        head_starts = [row.head_start for row in alike]
        ends = sorted({head_starts[0], head_starts[-1]})
        ticks = " to ".join(f"{end:+}" if end else "0" for end in ends)
        lines.append([ticks, " to ".join(_in_seconds(end, ruleset) for end in ends), *chances])
    rates = [rate for row in own_rows for rate in (row.first, row.tie, row.interrupts)]
    margin = max(max(rate.high - rate.rate, rate.rate - rate.low) for rate in rates)
    title = f"Under {ruleset.name}, each to ±{100 * margin:.1f} points or better"
    columns = [f"Head start in {ruleset.tick_name}s", "In seconds", *_CHANCES]
    if ruleset.tick_seconds is None:
        return Table(_CHANCES, [line[2:] for line in lines], title, labels=0)
    return Table(columns, lines, title, labels=0)


def extent(ruleset: RulesetRace) -> tuple[float, float]:
    """Return the first and the last second to draw, so that both timelines and the window fit."""
    times = [0.0]
    for timeline in (ruleset.first, ruleset.second):
        times += [span.end for span in timeline.spans] + [timeline.lands or 0]
    if tick := ruleset.tick_seconds:
        first_takes = (ruleset.first.lands or 0) + ruleset.drawn * tick
        head_starts = [ruleset.drawn, *filter(None, vars(ruleset.latest).values())]
        times += [-first_takes - tick, *(-head_start * tick for head_start in head_starts)]
    return min(times), max(times)


def windows(race: RaceData, ruleset: RulesetRace) -> dict[str, list[Stretch]]:
    """Return, by label, the times at which the first can begin to land first, and to interrupt."""
    if (tick := ruleset.tick_seconds) is None:
        return {}
    low, high = extent(ruleset)
    rows = race.rows_under(ruleset)[::-1]  # the greatest head start is the earliest start
    starts = [-row.head_start * tick for row in rows]
    middles = [(before + after) / 2 for before, after in pairwise(starts)]
    edges = [starts[0] - tick / 2, *middles, starts[-1] + tick / 2]
    edges = [min(high, max(low, edge)) for edge in edges]

    def stretches(name: str) -> Iterator[Stretch]:
        by_row = zip((getattr(row, name).rate for row in rows), pairwise(edges), strict=True)
        for rate, alike in groupby(by_row, key=lambda entry: entry[0]):
            times = [time for _, ends in alike for time in ends]
            if rate and times[-1] > times[0]:
                yield Stretch(times[0], times[-1], rate)

    return {
        "begin here to be first": list(stretches("first")),
        "begin here to interrupt": list(stretches("interrupts")),
    }


def caption(race: RaceData, ruleset: RulesetRace) -> str:
    """Return which fight a ruleset's timelines are of, and what their times count from."""
    if ruleset.tick_seconds is None:
        return f"One fight under {ruleset.name}"
    return (
        f"One fight under {ruleset.name} with a head start of {ruleset.drawn},"
        f" timed from {possessive(race.second.member)} start"
    )


def ending(timeline: Timeline) -> str:
    """Return when a timeline's action landed, or that it did not."""
    if timeline.lands is None:
        return "is interrupted" if timeline.interrupted else "does not land"
    is_cut_short = any(time > timeline.lands for time in timeline.interrupted)
    return f"lands at {figure(timeline.lands)} s{', then is interrupted' if is_cut_short else ''}"


def drawings(race: RaceData) -> str:
    """Return each timeline ruleset's two timelines and its window, drawn in plain characters."""
    drawn = [_drawing(race, ruleset) for ruleset in race.rulesets if ruleset.tick_seconds]
    shades = ", ".join(f"{shade} {level}" for level, shade in _SHADES.items())
    return "\n\n".join(drawn) + f"\n  (* lands, X is interrupted; {shades})" if drawn else ""


def _drawing(race: RaceData, ruleset: RulesetRace) -> str:
    """Return one ruleset's timelines and window, over a scale of seconds."""
    low, high = extent(ruleset)

    def write(line: list[str], letters: str, start: float, end: float | None = None) -> None:
        """Write on a line from the time `start`, and up to `end` by repeating the last letter."""
        left, right = (round((time - low) / (high - low) * _COLUMNS) for time in (start, end or 0))
        if end is not None:
            width = max(1, right - left)
            letters = letters.ljust(width, letters[-1])[:width]
        line[left : left + len(letters)] = letters

    lines: list[tuple[str, list[str], str]] = []  # a label, the characters and a remark
    for racer, timeline in ((race.first, ruleset.first), (race.second, ruleset.second)):
        line = [" "] * (_COLUMNS + 1)
        for span in timeline.spans:
            write(line, f"|{span.phase}-", span.start, span.end)
        for time in timeline.interrupted:
            write(line, "X", time)
        if timeline.lands is not None:
            write(line, "*", timeline.lands)
        lines.append((called(racer), line, ending(timeline)))
    for label, stretches in windows(race, ruleset).items():
        line = [" "] * (_COLUMNS + 1)
        for stretch in stretches:
            write(line, _SHADES[stretch.level], stretch.start, stretch.end)
        lines.append((label, line, "" if stretches else "never"))
    scale = [" "] * (_COLUMNS + 1)
    has_room_for_zero = 0.15 < -low / (high - low) < 0.9
    for time in (low, 0, high) if has_room_for_zero else (low, high):
        write(scale, f"{figure(time)} s", time)
    lines.append(("", scale, ""))
    width = max(len(label) for label, _, _ in lines)
    body = [f"  {label:{width}}  {''.join(line)}  {remark}" for label, line, remark in lines]
    return "\n".join([caption(race, ruleset), *map(str.rstrip, body)])
