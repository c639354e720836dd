"""Under its title, a study's page lists these facts and commands."""

from __future__ import annotations

from des.config import shell
from des.config.scenario import Scenario
from des.show.pages.played import Arguments, facts_of_fight
from des.show.results import is_race
from des.study.axes import as_text
from des.study.results import (
    BalanceCurveData,
    BalanceData,
    OddsData,
    ResultData,
    SweepData,
    TournamentData,
)
from des.study.tune.results import TuneData


def facts_of_study(result: ResultData, scenario: Scenario) -> dict[str, object]:
    """Return what was played, by label. `scenario` is the typical fight's; others may differ."""
    facts = {"Study": result.kind, "Fights": f"{result.fights:,}"} | facts_of_fight(scenario, "")
    rulesets = [scenario.ruleset]
    if isinstance(result, SweepData):
        rulesets = [row.odds.ruleset for row in result.rows]
    elif isinstance(result, BalanceCurveData):
        rulesets = [row.balance.odds.ruleset for row in result.rows]
    elif is_race(result):
        rulesets = [ruleset.name for ruleset in result.rulesets]
    elif isinstance(result, TournamentData):
        rulesets = [venue.ruleset for venue in result.venues]
    facts["Ruleset"] = ", ".join(dict.fromkeys(rulesets))
    has_several_venues = isinstance(result, TournamentData) and len(result.venues) > 1
    is_across_ticks = isinstance(result, BalanceCurveData) and result.across == "tick"
    if isinstance(result, SweepData) and "tick" in result.axes:
        ticks = dict.fromkeys(as_text(row.values["tick"]) for row in result.rows)
        facts["Time"] = f"ticks of {', '.join(ticks)}"
    elif len(set(rulesets)) > 1 or has_several_venues or is_across_ticks:
        facts["Time"] = ""  # the fights may differ in their length of tick
    if (shared := _shared_arguments(result)) is not None:
        facts["Changes"] = shared.changes
    if not result.complete:
        facts["Study"] = f"{result.kind}, stopped early"
    return facts | {"Seed": result.seed}


def commands_of_study(result: ResultData) -> dict[str, str]:
    """Return the commands that repeat a study and its typical fight, by label.

    A command is empty if the result holds too little to write it.
    """
    command = ""
    shared = _shared_arguments(result)
    typical = Arguments.of(result.typical.command)
    if shared is not None and isinstance(result, OddsData):
        command = _study_command(shared, "odds", result)
    elif shared is not None and isinstance(result, SweepData) and result.complete:
        varied = ["--within-rows"] if result.within_rows else []
        for path, values in result.axes.items():
            varied += ["--vary", _vary_argument(path, values)]
        command = _study_command(shared, "sweep", result.rows[0].odds, *varied)
    elif typical is not None and isinstance(result, BalanceData) and result.complete:
        # A search ends with a check of its answer, which is an ordinary `odds` study.
        command = _study_command(typical, "odds", result.odds)
    label = "Play the check again" if isinstance(result, BalanceData) else "Play it again"
    return {label: command, "The typical fight": result.typical.command}


def _shared_arguments(result: ResultData) -> Arguments | None:
    """Return the arguments that all of a study's variants share, or None if it has no command.

    They are the typical fight's, less the options that the study itself added.
    """
    arguments = Arguments.of(result.typical.command)
    if arguments is None:
        return None
    options = arguments.options
    if isinstance(result, TournamentData):
        options = [(flag, value) for flag, value in options if not _sets_an_agent(value)]
    elif added := _options_added_by(result):
        options = options[:-added]
    return Arguments(arguments.scenario, options)


def _sets_an_agent(setting: str) -> bool:
    """Return whether the value of an option has the form `SIDE.agent=NAME`."""
    path, _, _ = setting.partition("=")
    return path.endswith(".agent")


def _options_added_by(result: ResultData) -> int:
    """Return how many options a study put at the end of its typical fight's command."""
    if isinstance(result, TuneData) and result.found:
        for_tactic = 0 if result.params_only else 1 + len(result.paths)  # it, and its PATHs
        return for_tactic + len(result.params)
    if isinstance(result, SweepData):
        return len(result.axes)  # one for each varied PATH
    if isinstance(result, BalanceData):
        return 1  # the value that the search found
    if isinstance(result, BalanceCurveData):
        return 2  # the second PATH's value, and the one that was found there
    return 0


def _study_command(arguments: Arguments, name: str, odds: OddsData, *more: str) -> str:
    """Return the `tickfight NAME` command that repeats a study, with any `more` arguments.

    Return "" if an option would need quotes, as shells differ in how they quote.
    """
    options = [("--measure", measure) for measure in odds.measures]
    first_side = next(iter(odds.sides))
    if odds.side != first_side:
        options.append(("--side", odds.side))
    needs_quotes = any(shell.argument(value) != value for _, value in options)
    if needs_quotes:
        return ""
    words = (word for pair in options for word in pair)
    return arguments.command(name, *more, *words, "-n", odds.fights, "--seed", odds.seed)


def _vary_argument(path: str, values: list[object]) -> str:
    """Return the argument of `--vary` that gives a PATH these values, as in "distance=30,60"."""
    prefix = shell.setting(path, None)  # "PATH="

    def written(value: object) -> str:
        text = shell.setting(path, value).removeprefix(prefix)
        is_quoted = text.startswith(("'", '"'))
        if isinstance(value, str) and "," in text and not is_quoted:
            return "'" + text.replace("'", "''") + "'"  # or its commas would split it
        return text or "null"

    return prefix + ",".join(map(written, values))
