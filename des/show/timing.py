"""Timings as plain text: in full under one ruleset, and side by side under several."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence

from des.config.compile.ruleset import Ruleset
from des.config.scenario import Scenario
from des.show.story.time import TimeWords
from des.show.table import aligned_under_headings
from des.show.wording import figure
from des.study.timing.costs import CostTiming
from des.study.timing.lengths import ActionTiming, PhaseTiming
from des.study.timing.sources import Part, member_path
from des.study.timing.walk import Length, Spread
from des.wording import listed

Row = list[str]
_wrap = textwrap.TextWrapper(
    68, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
).wrap
_FORMS = {"base": "{}", "step": "{} a step", "scale": "x {}", "times": "{} times"}
_KEY = "* takes effect   ! a hit can break it   Change a number with --set PATH=VALUE."


def describe(scenarios: Sequence[Scenario], actions: Sequence[ActionTiming]) -> str:
    """Return the text that the `timing` command prints."""
    if len(scenarios) > 1:
        return "\n".join(_side_by_side(scenarios, actions))
    return "\n".join(_InFull(scenarios[0]).lines(actions))


def spread(numbers: Spread) -> str:
    """Return one number, or a range such as 3-8. Where dice explode it has no end, as in 1-15+."""
    low, high = figure(numbers.low), figure(numbers.high)
    return (low if numbers.low == numbers.high else f"{low}-{high}") + "+" * numbers.endless


def rate(action: ActionTiming) -> str:
    """Return how much of it is done in a minute."""
    if action.feet_per_minute is not None:
        return f"{figure(action.feet_per_minute, 1)} ft a minute"
    return "" if action.per_minute is None else f"{figure(action.per_minute, 1)} a minute"


class _InFull:
    """This class lays out the full timing of every action under one ruleset."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.word = str(scenario.built.ruleset.file.words.tick)
        self.has_clock = scenario.plan.clock.tick != scenario.plan.clock.native

    def lines(self, actions: Sequence[ActionTiming]) -> Iterator[str]:
        """Yield the lines of the report: the main actions by member, and then the others."""
        scenario = self.scenario
        yield f"{scenario.name}, under {scenario.ruleset} ({TimeWords(scenario).scale})"
        yield from self._opening()
        head = ["", f"{self.word}s", *["clock"] * self.has_clock, "seconds", ""]
        rows: list[Row | str] = ["", head]
        last: ActionTiming | None = None
        for action in (one for one in actions if one.is_main):
            if last is None or action.member != last.member:
                rows += [""] * bool(last) + [f"{action.member} ({action.side})"]
                last = None
            # A member's gaits are all worked out in one way.
            rows += self._in_full(action, with_working=not (last and last.gait and action.gait))
            last = action
        if others := list(self._others([one for one in actions if not one.is_main])):
            rows += [""] * bool(last) + ["Other actions", *others]
        yield from aligned_under_headings(rows, right=range(1, len(head) - 1))
        yield from ("", _KEY)

    def _opening(self) -> Iterator[str]:
        """Yield a line that names the settings which delay each first action, if any do."""
        built, settings = self.scenario.built, dict[str, None]()
        delayed = {one.sheet.index for one in self.scenario.plan.recruits if one.sheet.opening}
        for abilities in (built.order_compilers[at].abilities for at in sorted(delayed)):
            own, shared = _delay(abilities.ruleset), _delay(built.ruleset)
            settings[own if own == shared else f"{member_path(abilities)}.{own}"] = None
        if settings:
            yield f"Each first action comes after a delay: {', '.join(settings)}"

    def _in_full(self, action: ActionTiming, with_working: bool) -> Iterator[Row]:
        """Yield the rows of one action: its total, its costs and how each phase is calculated."""
        blank = self._cells(None, "")
        label = f"  {action.label}{' ' + '*' * action.instant if action.instant else ''}"
        is_move = action.feet_per_minute is not None
        cells = self._cells(action.length, "" if is_move else "varies")
        yield [label, *cells, rate(action) + _paces(action)]
        notes = ["repeats by itself, beside all else"] * action.automatic + action.notes
        if notes:
            yield ["", *blank, "; ".join(notes)]
        yield from (["", *blank, line] for cost in action.costs for line in _wrap(_cost(cost)))
        shown: list[tuple[str, list[Part]]] = []
        for phase in action.phases if with_working else ():
            first, *more = _working(phase) if (phase.name, phase.parts) not in shown else [""]
            cells = blank if is_move and phase.length is None else self._cells(phase.length)
            yield [f"    {phase.name}{_signs(phase)}", *cells, first]
            yield from (["", *blank, line] for line in more)
            shown.append((phase.name, phase.parts))
        if action.scale is not None:
            yield from (["", *blank, line] for line in _wrap(_part(action.scale)))

    def _others(self, actions: Sequence[ActionTiming]) -> Iterator[Row]:
        """Yield a row for each minor action, shared by all members whose numbers are the same."""
        verbs: dict[str, dict[str, list[ActionTiming]]] = {}
        for action in actions:
            key = repr([(phase.name, phase.length) for phase in action.phases])
            verbs.setdefault(action.action, {}).setdefault(key, []).append(action)
        for verb, kinds in verbs.items():
            for alike in kinds.values():
                first = alike[0]
                timed = [part for phase in first.phases for part in phase.parts if part.value != 0]
                said = "; ".join(map(_briefly, timed))
                said = said or ", then ".join(_working(phase)[0] for phase in first.phases)
                if len(kinds) > 1:
                    whose = dict.fromkeys(one.ability or one.member for one in alike)
                    said += f" (for {listed(list(whose))})"
                yield [f"  {verb}", *self._cells(first.length), said]

    def _cells(self, length: Length | None, otherwise: str = "varies") -> Row:
        """Return a length as cells: native ticks, ticks of the clock if it differs, and seconds."""
        if length is None:
            return [otherwise, *[""] * (1 + self.has_clock)]
        clock = [spread(length.clock_ticks)] * self.has_clock
        return [spread(length.ticks), *clock, spread(length.seconds)]


def _paces(action: ActionTiming) -> str:
    """Describe an action's rate when hasted and slowed, if those differ."""
    hasted, slowed = action.per_minute_hasted, action.per_minute_slowed
    if hasted is None or slowed is None or hasted == slowed:
        return ""
    return f" ({figure(hasted, 1)} hasted, {figure(slowed, 1)} slowed)"


def _cost(cost: CostTiming) -> str:
    """Describe an action's cooldown, or what it takes from a pool."""
    if cost.cooldown is not None:
        return f"cooldown {figure(cost.cooldown)} s: {cost.pool}"
    amount, most, refill, every = (
        "?" if number is None else figure(number)
        for number in (cost.amount, cost.most, cost.refill, cost.every)
    )
    said = f"costs {amount} of {most} {cost.pool}"
    said += "" if cost.refill == 0 else f", which regains {refill} every {every} s"
    rate = cost.per_minute
    return said if rate is None else f"{said}: enough for {figure(rate, 1)} uses a minute"


def _signs(phase: PhaseTiming) -> str:
    """Return a phase's markers: "!" if a hit can break it, and "*" for each effect."""
    signs = "!" * bool(phase.on_hit) + "*" * phase.lands
    return f" {signs}" if signs else ""


def _working(phase: PhaseTiming) -> list[str]:
    """Return the lines that show how a phase's length is calculated."""
    if phase.until:
        return [f"until {phase.until}"]
    parts = [part for part in phase.parts if part.value != (1 if part.label == "times" else 0)]
    return [line for part in parts for line in _wrap(_part(part))] or ["the least an action takes"]


def _part(part: Part) -> str:
    """Return the number, then the PATH that sets it or those of the numbers behind it."""
    value = (part.dice or "?") if part.value is None else figure(part.value)
    is_added = ".plus." in part.path
    if is_added:
        said = f"{'' if value.startswith('-') else '+'}{value} {part.label}"
    else:
        said = _FORMS.get(part.label, part.label + " {}").format(value)
    formula, settings = part.spelled_out or part.formula, _settings(part)
    if not settings:
        return f"{'' if said == part.formula else f'{said}: '}{part.path}={part.formula}"
    if is_added:
        return f"{said}: {'' if formula.isidentifier() else f'{formula}, with '}{settings}"
    is_worked = not formula.isidentifier() and part.label != "gait_speed"
    return f"{said}: {part.path} {f'is {formula}, with' if is_worked else 'from'} {settings}"


def _settings(part: Part) -> str:
    """Return the settings behind a number, as `PATH=VALUE`."""
    return ", ".join(f"{one.path}={one.value}" for one in part.settings)


def _delay(ruleset: Ruleset) -> str:
    """Return the setting behind the opening delay."""
    formula = str(ruleset.file.opening)
    term = ruleset.scope.terms.get(formula)
    return f"rules.{formula}={term}" if isinstance(term, str) else f"rules.opening={formula}"


def _briefly(part: Part) -> str:
    """Return the shortest `PATH=VALUE` that explains a number."""
    is_plain = part.formula.isidentifier() and not part.spelled_out
    return (is_plain and _settings(part)) or f"{part.path}={part.formula}"


def _side_by_side(scenarios: Sequence[Scenario], actions: Sequence[ActionTiming]) -> Iterator[str]:
    """Yield the lines of a table that compares each action under several rulesets."""
    yield f"{scenarios[0].name}: seconds until it first takes effect, and how many a minute"
    rulesets = [scenario.ruleset for scenario in scenarios]
    rows: list[Row | str] = ["", ["", *rulesets]]
    rows.append(
        [
            "",
            *(
                TimeWords(scenario).scale.replace("on a clock of", "clock")
                for scenario in scenarios
            ),
        ]
    )
    for (member, side), lines in compared(actions).items():
        rows += ["", f"{member} ({side})"]
        for label, under in lines.items():
            rows.append([f"  {label}", *(_cell(under.get(name)) for name in rulesets)])
    yield from aligned_under_headings(rows, right=range(0))


def compared(
    actions: Sequence[ActionTiming],
) -> dict[tuple[str, str], dict[str, dict[str, ActionTiming]]]:
    """Group timings by member, action and ruleset.

    Of several gaits, the fastest is the one compared.
    """
    found: dict[tuple[str, str], dict[str, dict[str, ActionTiming]]]
    found = {(one.member, one.side): {} for one in actions}
    main = [one for one in actions if one.is_main] or actions
    for action in sorted(main, key=lambda one: one.gait is not None):
        label = action.action if action.gait else action.label
        lines = found.setdefault((action.member, action.side), {})
        lines.setdefault(label, {}).setdefault(action.ruleset, action)
    return {member: lines for member, lines in found.items() if lines}


def _cell(action: ActionTiming | None) -> str:
    """Return one action's timing as a cell of the comparison table."""
    if action is None:
        return "-"
    if action.feet_per_minute is not None:
        return f"{figure(action.feet_per_minute, 1)} ft/min"
    if action.lands_after is None or action.per_minute is None:
        return "varies"
    return f"{spread(action.lands_after.seconds)} s, {figure(action.per_minute, 1)}/min"
