"""This module shows timings as text: in full for one ruleset, and side by side for several."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from des.config.compile.ruleset import Ruleset
from des.config.scenario import Scenario
from des.show.story.time import TimeWords
from des.show.table import aligned_under_headings
from des.show.wording import figure
from des.study.timing.costs import CostTiming
from des.study.timing.lengths import ActionTiming, PhaseTiming
from des.study.timing.sources import Part, member_path
from des.study.timing.walk import Length, Spread
from des.wording import listed, possessive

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
    return "\n".join(_FullReport(scenarios[0]).lines(actions))


def spread(numbers: Spread) -> str:
    """Return one number, or a range such as 3-8. Where dice explode it has no end, as in 1-15+."""
    text = figure(numbers.low)
    if numbers.low != numbers.high:
        text += f"-{figure(numbers.high)}"
    return f"{text}+" if numbers.endless else text


def rate(action: ActionTiming) -> str:
    """Return an action's rate as text: its feet or its uses a minute, or nothing if unknown."""
    if action.feet_per_minute is not None:
        return f"{figure(action.feet_per_minute, 1)} ft a minute"
    return "" if action.per_minute is None else f"{figure(action.per_minute, 1)} a minute"


def needs_first(preparations: Sequence[str]) -> str:
    """Return the remark on an action that is allowed only after these others."""
    return f"needs {', then '.join(preparations)} first, which these figures leave out"


class _FullReport:
    """This class lays out the full timing of every action under one ruleset."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.tick_word = str(scenario.built.ruleset.file.words.tick)  # such as "segment"
        # A clock whose tick differs from the ruleset's gets a column of its own.
        self.has_clock = scenario.plan.clock.tick != scenario.plan.clock.native

    def lines(self, actions: Sequence[ActionTiming]) -> Iterator[str]:
        """Yield the lines of the report: the main actions by member, and then the others."""
        scenario = self.scenario
        yield f"{scenario.name}, {scenario.rules} ({TimeWords(scenario).scale})"
        yield from self._opening_delay()
        # A row is a label, a length in each of these units, and then a remark.
        ticks = f"{self.tick_word}s"
        units = [ticks, "clock", "seconds"] if self.has_clock else [ticks, "seconds"]
        rows: list[Row | str] = ["", ["", *units, ""]]
        main_actions = [action for action in actions if action.is_main]
        minor_actions = [action for action in actions if not action.is_main]
        rows += self._main_action_rows(main_actions)
        if minor_actions:
            if main_actions:
                rows.append("")
            rows += ["Other actions", *self._minor_action_rows(minor_actions)]
        yield from aligned_under_headings(rows, right=range(1, 1 + len(units)))
        yield from ("", _KEY)

    def _main_action_rows(self, actions: Sequence[ActionTiming]) -> Iterator[Row | str]:
        """Yield a heading for each member and the rows of its actions, with a gap between two."""
        for index, (member, group) in enumerate(groupby(actions, lambda action: action.member)):
            own_actions = list(group)
            if index > 0:
                yield ""
            yield f"{member} ({own_actions[0].side})"
            # Gaits, such as a walk and a run, are calculated alike, so only the first shows how.
            follows_a_gait = False
            for action in own_actions:
                is_further_gait = follows_a_gait and action.gait
                yield from self._action_rows(action, with_calculation=not is_further_gait)
                follows_a_gait = bool(action.gait)

    def _opening_delay(self) -> Iterator[str]:
        """Yield a line that names the settings which delay each first action, if any do."""
        built = self.scenario.built
        settings: dict[str, None] = {}  # an ordered set
        sheets = [roster_entry.sheet for roster_entry in self.scenario.plan.recruits]
        for index in sorted({sheet.index for sheet in sheets if sheet.opening}):
            abilities = built.order_compilers[index].abilities
            setting = _delay_setting(abilities.ruleset)
            if setting != _delay_setting(built.ruleset):  # this member has rules of its own
                setting = f"{member_path(abilities)}.{setting}"
            settings[setting] = None
        if settings:
            yield f"Each first action comes after a delay: {', '.join(settings)}"

    def _action_rows(self, action: ActionTiming, with_calculation: bool) -> Iterator[Row]:
        """Yield the rows of one action: its total, its costs and how each phase is calculated."""
        label = f"  {action.label}"
        if action.instant:  # how many times it takes effect as it begins
            label += " " + "*" * action.instant
        is_move = action.feet_per_minute is not None
        cells = self._cells(action.length, otherwise="" if is_move else "varies")
        yield [label, *cells, rate(action) + _hasted_and_slowed(action)]
        notes = list(action.notes)
        if action.automatic:
            notes.insert(0, "repeats by itself, beside all else")
        if notes:
            yield from self._remark_rows(["; ".join(notes)])
        if action.preparations:
            yield from self._remark_rows(_wrap(needs_first(action.preparations)))
        for cost in action.costs:
            yield from self._remark_rows(_wrap(_cost(cost)))
        if with_calculation:
            yield from self._phase_rows(action.phases, is_move)
        if action.scale is not None:
            yield from self._remark_rows(_wrap(_describe_part(action.scale)))

    def _remark_rows(self, lines: Sequence[str]) -> list[Row]:
        """Return a row for each line of text, with the line in the last column and nothing else."""
        return [["", *self._cells(None, otherwise=""), line] for line in lines]

    def _phase_rows(self, phases: Sequence[PhaseTiming], is_move: bool) -> Iterator[Row]:
        """Yield each phase's length and, unless it repeats an earlier one, how it is calculated."""
        shown: list[tuple[str, list[Part]]] = []
        for phase in phases:
            is_repeat = (phase.name, phase.parts) in shown
            first_line, *more_lines = [""] if is_repeat else _calculation(phase)
            cells = self._cells(phase.length, otherwise="" if is_move else "varies")
            yield [f"    {phase.name}{_signs(phase)}", *cells, first_line]
            yield from self._remark_rows(more_lines)
            shown.append((phase.name, phase.parts))

    def _minor_action_rows(self, actions: Sequence[ActionTiming]) -> Iterator[Row]:
        """Yield a row for each minor action, shared by all members whose numbers are the same."""
        by_verb: dict[str, dict[str, list[ActionTiming]]] = {}
        for action in actions:
            # As text, the list of its phases' lengths can be a key.
            lengths = repr([(phase.name, phase.length) for phase in action.phases])
            by_verb.setdefault(action.action, {}).setdefault(lengths, []).append(action)
        for verb, by_lengths in by_verb.items():
            for alike in by_lengths.values():
                first = alike[0]
                explanation = _brief_calculation(first)
                if len(by_lengths) > 1:  # the verb has several rows, so say whose each one is
                    owners = dict.fromkeys(action.ability or action.member for action in alike)
                    explanation += f" (for {listed(list(owners))})"
                if first.preparations:
                    explanation += f"; {needs_first(first.preparations)}"
                yield [f"  {verb}", *self._cells(first.length), explanation]

    def _cells(self, length: Length | None, otherwise: str = "varies") -> Row:
        """Return a length as cells: native ticks, ticks of the clock if it differs, and seconds.

        With no length, the first cell says `otherwise` and the rest are blank.
        """
        if length is None:
            return [otherwise, "", ""] if self.has_clock else [otherwise, ""]
        if self.has_clock:
            return [spread(length.ticks), spread(length.clock_ticks), spread(length.seconds)]
        return [spread(length.ticks), spread(length.seconds)]


def _brief_calculation(action: ActionTiming) -> str:
    """Explain an action's length in one line: by its settings, or else by what each phase does."""
    parts = [part for phase in action.phases for part in phase.parts if part.value != 0]
    if parts:
        return "; ".join(map(_brief_setting, parts))
    return ", then ".join(_calculation(phase)[0] for phase in action.phases)


def _hasted_and_slowed(action: ActionTiming) -> str:
    """Describe an action's rate when hasted and slowed, if those differ."""
    hasted, slowed = action.per_minute_hasted, action.per_minute_slowed
    if hasted is None or slowed is None or hasted == slowed:
        return ""
    return f" ({figure(hasted, 1)} hasted, {figure(slowed, 1)} slowed)"


def _cost(cost: CostTiming) -> str:
    """Describe an action's cooldown, or what it takes from a pool."""
    if cost.cooldown is not None:
        return f"cooldown {figure(cost.cooldown)} s: {cost.pool}"
    amount, maximum, refill, every = (
        "?" if number is None else figure(number)
        for number in (cost.amount, cost.most, cost.refill, cost.every)
    )
    text = f"costs {amount} of {maximum} {cost.pool}"
    if cost.refill != 0:
        text += f", which regains {refill} every {every} s"
    if cost.per_minute is not None:
        text += f": enough for {figure(cost.per_minute, 1)} uses a minute"
    return text


def _signs(phase: PhaseTiming) -> str:
    """Return a phase's markers: "!" if a hit can break it, and "*" for each effect."""
    signs = "!" if phase.on_hit else ""
    signs += "*" * phase.lands
    return f" {signs}" if signs else ""


def _calculation(phase: PhaseTiming) -> list[str]:
    """Return the lines that show how a phase's length is calculated."""
    amounts = [f"{figure(cost.amount)} of {cost.pool}" for cost in phase.costs if cost.amount]
    lines = [f"costs {listed(amounts)}"] if amounts else []
    if phase.until:
        return [*lines, f"until {phase.until}"]
    for part in phase.parts:
        neutral_value = 1 if part.label == "times" else 0  # "1 times" and "+0" are left out
        if part.value != neutral_value:
            lines += _wrap(_describe_part(part))
    return lines or ["the least an action takes"]


def _describe_part(part: Part) -> str:
    """Describe one number that goes into a phase's length, and say which settings change it."""
    number = _labelled_value(part)
    settings = _settings(part)
    if not settings:  # the formula reads no other setting, so it is itself the one to change
        setting = f"{part.path}={part.formula}"
        return setting if number == part.formula else f"{number}: {setting}"
    formula = part.spelled_out or part.formula
    is_one_name = formula.isidentifier()  # so it would only repeat the name of its setting
    if _is_modifier(part):  # its label says what it is, so it needs no PATH
        return f"{number}: {settings}" if is_one_name else f"{number}: {formula}, with {settings}"
    if is_one_name or part.label == "gait_speed":
        return f"{number}: {part.path} from {settings}"
    return f"{number}: {part.path} is {formula}, with {settings}"


def _is_modifier(part: Part) -> bool:
    """Return whether a number is added to a phase's length, under the phase's key `plus`."""
    return ".plus." in part.path


def _labelled_value(part: Part) -> str:
    """Return a number with its role in the phase, as in "5", "3 a step" or "+2 armor"."""
    if_unknown = part.dice or "?"  # a number has no value if it is rolled, or known only in play
    value = if_unknown if part.value is None else figure(part.value)
    if _is_modifier(part):
        sign = "" if value.startswith("-") else "+"
        return f"{sign}{value} {part.label}"
    if part.label in _FORMS:
        return _FORMS[part.label].format(value)
    return f"{part.label} {value}"


def _settings(part: Part) -> str:
    """Return the settings behind a number, as `PATH=VALUE`."""
    return ", ".join(f"{setting.path}={setting.value}" for setting in part.settings)


def _delay_setting(ruleset: Ruleset) -> str:
    """Return the `PATH=VALUE` behind the delay before a first action.

    If the ruleset's `opening` only names a term, that term is the setting to change.
    """
    formula = str(ruleset.file.opening)
    term = ruleset.scope.terms.get(formula)
    return f"rules.{formula}={term}" if isinstance(term, str) else f"rules.opening={formula}"


def _brief_setting(part: Part) -> str:
    """Return the shortest `PATH=VALUE` that explains a number."""
    only_names_a_value = part.formula.isidentifier() and not part.spelled_out
    if only_names_a_value and part.settings:
        return _settings(part)
    return f"{part.path}={part.formula}"


def _side_by_side(scenarios: Sequence[Scenario], actions: Sequence[ActionTiming]) -> Iterator[str]:
    """Yield the lines of a table that compares each action under several rulesets."""
    title = f"{scenarios[0].name}, in {scenarios[0].game}"
    yield f"{title}: seconds until it first takes effect, and how many a minute"
    rulesets = [scenario.ruleset for scenario in scenarios]
    scales = [TimeWords(scenario).scale.replace("on a clock of", "clock") for scenario in scenarios]
    rows: list[Row | str] = ["", ["", *rulesets], ["", *scales]]
    remarks: list[str] = []
    for (member, side), by_label in compared(actions).items():
        rows += ["", f"{member} ({side})"]
        for label, by_ruleset in by_label.items():
            rows.append([f"  {label}", *(_cell(by_ruleset.get(name)) for name in rulesets)])
            remarks += [
                f"Under {name}, {possessive(member)} {label} {needs_first(action.preparations)}."
                for name, action in by_ruleset.items()
                if action.preparations
            ]
    yield from aligned_under_headings(rows, right=())
    if remarks:
        yield from ("", *remarks)


def compared(
    actions: Sequence[ActionTiming],
) -> dict[tuple[str, str], dict[str, dict[str, ActionTiming]]]:
    """Group timings by member and side, then by the action's label, then by ruleset.

    Of several gaits, the fastest is the one compared.
    """
    by_member: dict[tuple[str, str], dict[str, dict[str, ActionTiming]]]
    by_member = {(action.member, action.side): {} for action in actions}
    main = [action for action in actions if action.is_main] or actions
    moves_last = sorted(main, key=lambda action: action.gait is not None)
    for action in moves_last:
        # A move's gaits share one label, and `setdefault` keeps the first that is listed.
        label = action.action if action.gait else action.label
        by_label = by_member.setdefault((action.member, action.side), {})
        by_label.setdefault(label, {}).setdefault(action.ruleset, action)
    return {member: by_label for member, by_label in by_member.items() if by_label}


def _cell(action: ActionTiming | None) -> str:
    """Return one action's timing as a cell of the comparison table."""
    if action is None:
        return "-"
    if action.feet_per_minute is not None:
        return f"{figure(action.feet_per_minute, 1)} ft/min"
    if action.lands_after is None or action.per_minute is None:
        return "varies"
    return f"{spread(action.lands_after.seconds)} s, {figure(action.per_minute, 1)}/min"
