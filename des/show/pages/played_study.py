"""What the page of a study says under its title."""

from __future__ import annotations

from des.config import shell
from des.config.scenario import Scenario
from des.show.pages.played import Arguments, facts_of_fight
from des.study.axes import as_text
from des.study.results import BalanceData, OddsData, ResultData, SweepData, TournamentData
from des.study.tune.results import TuneData


def facts_of_study(result: ResultData, scenario: Scenario) -> dict[str, object]:
    """Return what was played, by label. `scenario` is the typical fight's; others may differ."""
    facts = {"Study": result.kind, "Fights": f"{result.fights:,}"} | facts_of_fight(scenario, "")
    rulesets = [scenario.ruleset]
    if isinstance(result, SweepData):
        rulesets = [row.odds.ruleset for row in result.rows]
    elif isinstance(result, TournamentData):
        rulesets = [venue.ruleset for venue in result.venues]
    facts["Ruleset"] = ", ".join(dict.fromkeys(rulesets))
    if isinstance(result, SweepData) and "tick" in result.axes:
        ticks = dict.fromkeys(as_text(row.values["tick"]) for row in result.rows)
        facts["Time"] = f"ticks of {', '.join(ticks)}"
    elif len(set(rulesets)) > 1 or len(getattr(result, "venues", ())) > 1:
        facts["Time"] = ""
    if (shared := _shared(result)) is not None:
        facts["Changes"] = shared.changes
    if not result.complete:
        facts["Study"] = f"{result.kind}, stopped early"
    return facts | {"Seed": result.seed}


def commands_of_study(result: ResultData) -> dict[str, str]:
    """Return commands to play it again, by label.

    A result holds too little for some to be written.
    """
    again, shared, own = "", _shared(result), Arguments.of(result.typical.command)
    if shared is not None and isinstance(result, OddsData):
        again = _study(shared, "odds", result)
    elif shared is not None and isinstance(result, SweepData) and result.complete:
        varied = [word for axis in result.axes.items() for word in ("--vary", _axis(*axis))]
        again = _study(shared, "sweep", result.rows[0].odds, *varied)
    elif own is not None and isinstance(result, BalanceData) and result.complete:
        again = _study(own, "odds", result.odds)
    what = "Play the check again" if isinstance(result, BalanceData) else "Play it again"
    return {what: again, "The typical fight": result.typical.command}


def _shared(result: ResultData) -> Arguments | None:
    """Return what all the variants have in common. A study sets what it varies last."""
    arguments = Arguments.of(result.typical.command)
    if arguments is None:
        return None
    options = arguments.options
    if isinstance(result, TournamentData):
        options = [pair for pair in options if not pair[1].partition("=")[0].endswith(".agent")]
    elif isinstance(result, TuneData) and result.found:
        options = options[: -1 - len(result.paths)]
    elif isinstance(result, SweepData | BalanceData):
        options = options[: -len(result.axes) if isinstance(result, SweepData) else -1]
    return Arguments(arguments.scenario, options)


def _study(arguments: Arguments, name: str, odds: OddsData, *more: str) -> str:
    """Return the command that repeats a study, or an empty string if it cannot be typed in every
    shell.
    """
    named = [("--measure", measure) for measure in odds.measures]
    named += [("--side", odds.side)] if odds.side != next(iter(odds.sides)) else []
    if any(shell.argument(value) != value for _, value in named):
        return ""
    words = (word for pair in named for word in pair)
    return arguments.command(name, *more, *words, "-n", odds.fights, "--seed", odds.seed)


def _axis(path: str, values: list[object]) -> str:
    """Return the argument of `--vary` that gives a path these values."""
    start = shell.setting(path, None)

    def written(value: object) -> str:
        text = shell.setting(path, value).removeprefix(start)
        is_split = isinstance(value, str) and "," in text and text[0] not in "'\""
        return "'" + text.replace("'", "''") + "'" if is_split else text or "null"

    return start + ",".join(map(written, values))
