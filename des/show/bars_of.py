"""This module builds the bar chart of a fight, and that of a timing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from des.engine.state.fight import Event
from des.log.phases import Played
from des.show.bars import Bar, Chart, Row
from des.show.fight_text import dice, title
from des.show.spans import spans
from des.show.story.ends import outcome
from des.show.story.time import TimeWords
from des.show.timing import compared, rate, spread
from des.show.wording import figure

if TYPE_CHECKING:
    from des.study.run import RunData
    from des.study.timing import TimingData
    from des.study.timing.lengths import ActionTiming

_MARKS = {"cast": "takes effect", "interrupt": "interrupted", "down": "falls", "fled": "flees"}


def fight(run: RunData) -> Chart:
    """Return the chart of a fight, with a row for each lane of each combatant."""
    main_rows: dict[str, Row] = {}  # by combatant
    beside_rows: dict[str, Row] = {}  # only for those who act beside their main action
    sides: dict[str, list[str]] = {}
    for event in run.events:
        if event["event"] == "join":
            main_rows[event["actor"]] = Row(event["actor"])
            sides.setdefault(event["side"], []).append(event["actor"])
        elif mark := _mark(event):
            main_rows[event["actor"]].marks.append((event["seconds"], mark))
    for action, bar in _bars_of_fight(run):
        if action["beside"]:
            beside_rows.setdefault(action["actor"], Row("  and beside it")).bars.append(bar)
        else:
            main_rows[action["actor"]].bars.append(bar)
    rows = []
    for side, actors in sides.items():
        rows.append(Row(side, is_heading=True))
        for actor in actors:
            rows.append(main_rows[actor])
            if actor in beside_rows:
                rows.append(beside_rows[actor])
    ending = f"{outcome(run.winner, run.reason)}, at {figure(run.seconds)} s ({dice(run)})."
    return Chart(title(run), ending, rows)


def _bars_of_fight(run: RunData) -> Iterator[tuple[Event, Bar]]:
    """Yield a bar for each phase of a fight, with the `action` event that it belongs to."""
    tick_seconds = float(run.scenario.plan.clock.tick)
    interrupts = _interrupts_by_action(run.events)
    for span in spans(run.events):
        own_interrupts = interrupts.get(span.action["action_id"], [])
        lost = any(_is_lost(span, interrupt) for interrupt in own_interrupts)
        start, end = span.start * tick_seconds, span.end * tick_seconds
        yield span.action, Bar(span.phase, start, end, _label(span), lost)


def actions(timing: TimingData) -> Chart:
    """Return the chart of a timing, with a row for each action under each ruleset."""
    first = timing.scenarios[0]
    rows = []
    for (member, _), by_label in compared(timing.actions).items():
        timed = {  # only an action that has a rate under some ruleset is drawn
            label: by_ruleset
            for label, by_ruleset in by_label.items()
            if any(action.per_minute for action in by_ruleset.values())
        }
        # With one ruleset, a member heads its actions. With several, an action heads its rulesets.
        if len(timing.scenarios) == 1 and timed:
            rows.append(Row(member, is_heading=True))
            rows += [_row(label, by_ruleset[first.ruleset]) for label, by_ruleset in timed.items()]
            continue
        for label, by_ruleset in timed.items():
            rows.append(Row(f"{member}: {label}", is_heading=True))
            rows += [_row(ruleset, action) for ruleset, action in by_ruleset.items()]
    subtitle = "From the start of each action to the start of the next."
    if any(row.reach for row in rows):
        subtitle += " Rolled phases are drawn at their mean, over a line from soonest to latest."
    if len(timing.scenarios) > 1:
        return Chart(first.name, subtitle, rows)
    return Chart(f"{first.name}, {first.rules}", f"{TimeWords(first).scale}. {subtitle}", rows)


def _interrupts_by_action(events: Iterable[Event]) -> dict[int, list[Event]]:
    """Return each action's interrupts by `action_id`, but not those from falling or fleeing."""
    interrupts: dict[int, list[Event]] = {}
    for event in events:
        if event["event"] == "interrupt" and event["cause"] not in ("down", "fled"):
            interrupts.setdefault(event["action_id"], []).append(event)
    return interrupts


def _mark(event: Event) -> str | None:
    """Return the marker that an event gets on the bars, if any."""
    if event["event"] == "attack":
        return "takes effect" if event["hit"] else "misses"
    if event.get("cause") in ("down", "fled"):
        return None  # the fall or the flight that caused this interrupt has its own marker
    return _MARKS.get(event["event"])


def _is_lost(span: Played, interrupt: Event) -> bool:
    """Return whether a phase is among the work that this interrupt threw away."""
    lost_from = interrupt["tick"] - interrupt["ticks_lost"]
    began_before_interrupt = span.seq < interrupt["seq"]
    return bool(began_before_interrupt and span.start >= lost_from)


def _label(span: Played) -> str:
    """Return the text on a bar: the spell or item for a phase that uses one, or else the phase."""
    ability: str | None = span.action["ability"]
    return ability if ability and span.phase in ("cast", "ready", "use") else span.phase


def _row(label: str, action: ActionTiming) -> Row:
    """Return the row of one action, with each phase drawn at its mean length."""
    row = Row(label)
    if action.instant:
        row.marks.append((0.0, "takes effect"))
    if action.length is None:
        row.remark = "varies"
        return row
    now = 0.0
    for phase in action.phases:
        assert phase.length is not None
        end = now + phase.length.seconds.mean
        row.bars.append(Bar(phase.name, now, end, f"{phase.name} {spread(phase.length.ticks)}"))
        if phase.lands:
            row.marks.append((end, "takes effect"))
        now = end
    seconds = action.length.seconds
    row.reach = None if seconds.low == seconds.high else (seconds.low, seconds.high)
    row.remark = f"{spread(seconds)} s, {rate(action)}"
    return row
