"""The results of studies in words and tables."""

from __future__ import annotations

import itertools
from dataclasses import replace

from des.show import tune, weights
from des.show.table import Table, print_table
from des.show.terminal import printable
from des.show.wording import NO_INTERVAL, amount, between, percent, with_interval
from des.study.axes import as_text
from des.study.ratings import Pair
from des.study.results import (
    BalanceData,
    OddsData,
    ResultData,
    RowData,
    SweepData,
    Target,
    TournamentData,
)
from des.study.stats import Estimate, Rate
from des.study.tune.results import TuneData
from des.study.weights.results import WeightsData
from des.wording import counted, possessive

_MOST_SHOWN = 100
_MEANS = {
    "damage": "Deals",
    "damage_taken": "Takes",
    "interrupts_given": "Breaks",
    "interrupts_taken": "Broken",
    "missiles_spent": "Arrows",
    "spells_spent": "Spells",
}

NO_DIFFERENCE = "no detectable difference"


def headline(result: ResultData) -> str:
    """Return a study's answer, in a line or two."""
    match result:
        case OddsData():
            return _odds_headline(result)
        case SweepData():
            return _sweep_headline(result)
        case BalanceData():
            return _balance_headline(result)
        case TournamentData():
            return _tournament_headline(result)
        case TuneData():
            return tune.headline(result)
        case WeightsData():
            return weights.headline(result)
    raise TypeError(result.kind)


def tables(result: ResultData) -> list[Table]:
    """Return the tables of a study's details, as they are shown."""
    match result:
        case OddsData():
            return _odds_tables(result)
        case SweepData():
            return [_sweep_table(result, subject) for subject in result.subjects]
        case BalanceData():
            return _balance_tables(result)
        case TournamentData():
            return _tournament_tables(result)
        case TuneData():
            return tune.tables(result)
        case WeightsData():
            return weights.tables(result)
    raise TypeError(result.kind)


def print_result(result: ResultData) -> None:
    """Print a study's headline and tables, and the commands that replay the
    fights worth watching.
    """
    print(printable(headline(result)))
    for table in tables(result):
        print()
        print_table(table)
    if isinstance(result, TuneData):
        print(printable(f"\n{tune.tactic(result)}"))
        return
    replays = {"A typical fight": result.typical}
    if isinstance(odds := getattr(result, "odds", result), OddsData):
        replays[f"The best for {odds.side}"] = odds.best
        replays[f"The worst for {odds.side}"] = odds.worst
    if lines := [f"{what}:  {one.command}" for what, one in replays.items() if one.command]:
        print(printable("\n".join(["", *lines])))


def subject_of(target: Target) -> str:
    """Return what a search tries to bring to its target."""
    return f"{possessive(target.name)} share of decided fights" if target.is_side else target.name


def _table(title: str, columns: list[str], rows: list[list[str]], labels: int = 1) -> Table:
    """Return a table of text, whose first `labels` columns are aligned left."""
    return Table(columns, rows, title, labels=labels)


def _odds_headline(odds: OddsData) -> str:
    """Return the line that says who wins how often or, for a race, what the first measure is."""
    leader = max(odds.sides, key=lambda side: odds.sides[side].count)
    if odds.measures and odds.timing_only:
        name, figure = next(iter(odds.measures.items()))
        answer = f"{name} is {with_interval(figure)}"
    elif odds.sides[leader].count:
        answer = f"{with_interval(odds.sides[leader])} won by {leader}"
    else:
        answer = "nobody wins"
    played = f"{counted(odds.fights, 'fight')}, seed {odds.seed}"
    return f"{odds.name} ({odds.ruleset}, {played}): {answer}."


def _odds_tables(odds: OddsData) -> list[Table]:
    """Return the tables of odds that have any rows: outcomes, measures, length, members and unused
    gear.
    """
    measures = [[name, amount(m.mean), between(m)] for name, m in odds.measures.items()]
    length = odds.seconds
    times = (length.min, length.p5, length.p25, length.median, length.p75, length.p95)
    found = [
        _outcomes(odds),
        _table("Measures", ["Measure", "Mean", "95% interval"], measures),
        _table(
            "Length in seconds",
            ["Shortest", "5%", "25%", "Median", "75%", "95%", "Longest", "Mean"],
            [[f"{round(time, 2):,g}" for time in (*times, length.max, length.mean)]],
            labels=0,
        ),
        _members(odds),
        _unused(odds),
    ]
    return [table for table in found if table.rows]


def _outcomes(odds: OddsData) -> Table:
    """Return the table of each side's wins, with how they came and the chance of a death."""

    def row(name: str, rate: Rate, winner: str | None) -> list[str]:
        ways = [one for one in odds.outcomes if one.winner == winner]
        reasons = ", ".join(
            one.reason.replace("_", " ") + (f" {one.count:,}" if len(ways) > 1 else "")
            for one in ways
        )
        deaths = "" if winner is None else percent(odds.any_death[winner].rate)
        return [name, reasons, f"{rate.count:,}", percent(rate.rate), between(rate), deaths]

    rows = [row(side, rate, side) for side, rate in odds.sides.items()]
    rows.append(row("(draw)", odds.draws, None))
    columns = ["Winner", "By", "Fights", "Share", "95% interval", "Any death"]
    return _table("Outcomes", columns, rows, labels=2)


def _members(odds: OddsData) -> Table:
    """Return the table of each member's chances to fall and to die, and its means for a fight."""
    members = odds.members.values()
    used = [mean for mean in _MEANS if any(getattr(member, mean) for member in members)]
    rows = [
        [name, member.side, percent(member.falls.rate), percent(member.dies.rate)]
        + [f"{getattr(member, mean):,.{1 if 'damage' in mean else 2}f}" for mean in used]
        for name, member in itertools.islice(odds.members.items(), _MOST_SHOWN)
    ]
    title = "Members: chances, and means for a fight"
    if len(members) > _MOST_SHOWN:
        title += f" (the first {_MOST_SHOWN}; --json and --out have all {len(members):,})"
    columns = ["Member", "Side", "Falls", "Dies", *(_MEANS[mean] for mean in used)]
    return _table(title, columns, rows, labels=2)


def _unused(odds: OddsData) -> Table:
    """Return the table of gear that was never used, and why."""
    unused, title = odds.unused or [], "Never used"
    if len(unused) > _MOST_SHOWN:
        title += f" (the first {_MOST_SHOWN}; --json has all {len(unused):,})"
    rows = [[one.member, one.ability, one.reason] for one in unused[:_MOST_SHOWN]]
    return _table(title, ["Member", "Gear", "Why"], rows, labels=3)


def _sweep_headline(sweep: SweepData) -> str:
    """Return a line that says what a sweep varied and how many fights it played."""
    each = counted(sweep.rows[0].odds.fights, "fight")
    played = f"{counted(len(sweep.rows), 'variant')} of {each}, seed {sweep.seed}"
    return f"{sweep.name} by {' and '.join(sweep.axes)} ({played})."


def _sweep_table(sweep: SweepData, subject: str) -> Table:
    """Return the table of one subject in each variant, with the rows that differ from the first
    marked.
    """
    wins = subject not in sweep.rows[0].odds.measures
    rows = []
    for at, row in enumerate(sweep.rows):
        cells = [as_text(row.values[path]) for path in sweep.axes]
        if isinstance(figure := row.figure(subject), Rate):
            cells += [percent(figure.rate), between(figure)]
        else:
            cells += [amount(figure.mean), between(figure)] if figure else ["", ""]
        if wins:
            cells += [percent(row.odds.draws.rate), f"{row.odds.seconds.median:,g}"]
        rows.append([*cells, _difference(row, subject, wins) if at else ""])
    heads = ["Wins", "95% interval", "Draws", "Median s"] if wins else ["Mean", "95% interval"]
    title = f"Wins for {subject}" if wins else subject
    table = _table(title, [*sweep.axes, *heads, "Against the first row"], rows, len(sweep.axes))
    marked = [at for at, row in enumerate(sweep.rows) if at and subject in (row.differs or ())]
    return replace(
        table, marked=marked, legend="Marked rows differ from the first by more than luck."
    )


def _difference(row: RowData, subject: str, in_points: bool) -> str:
    """Return how a variant differs from the first, or that no difference can be detected."""
    if (diff := row.diff.get(subject)) is None:
        return ""
    if subject not in (row.differs or ()):
        return NO_DIFFERENCE
    if diff.low is None or diff.high is None:
        return f"{amount(diff.mean, '+')} (hardly varies)"
    figures = (diff.mean, diff.low, diff.high)
    if in_points:
        return "{:+z.1f} points ({:+z.1f} to {:+z.1f})".format(*(100 * one for one in figures))
    return "{} ({} to {})".format(*(amount(one, "+") for one in figures))


def _balance_headline(balance: BalanceData) -> str:
    """Return the sentence that gives a search's answer, or says how near it came."""
    target, figure = balance.target, balance.achieved
    subject = subject_of(target)
    opening = f"{balance.name} (seed {balance.seed}):"
    if figure is None:
        return f"{opening} no value of {balance.path} that was tried gave a decided fight."
    answer = f"{balance.path}={as_text(balance.nearest)}"
    gives = f"{_in_units(target, figure.mean)} ({_interval(target, figure)})"
    if not balance.complete:
        return f"{opening} the nearest so far is {answer}, where {subject} is {gives}."
    if balance.reached:
        return f"{opening} with {answer}, {subject} is {gives}."
    wanted = _in_units(target, target.value)
    nearest = f"{opening} the nearest is {answer}, where {subject} is {gives}."
    if balance.value is not None and (rival := balance.rival()) is not None:
        nearest += f" {balance.path}={as_text(rival.value)} may be as near."
    if not balance.settled:
        return f"{nearest} It takes more fights to tell whether that meets {wanted}."
    if balance.value is not None:
        return f"{nearest} It seems that it jumps past {wanted} from one value to the next."
    miss = f"no value in the range was found to bring {subject} to {wanted}"
    return f"{opening} {miss}. The nearest is {answer}, with {gives}."


def _balance_tables(balance: BalanceData) -> list[Table]:
    """Return the table of the values that a search tried, and the tables of odds for its answer."""
    target = balance.target

    def row(value: object, fights: int, found: Estimate | None, remark: str) -> list[str]:
        cells = [_in_units(target, found.mean), _interval(target, found)] if found else []
        return [as_text(value), f"{fights:,}", *(cells or ["no winner", ""]), remark]

    answer = "the answer" if balance.reached else "the nearest"
    rows = [
        row(one.value, one.fights, one.figure, answer if one.value == balance.nearest else "")
        for one in balance.trials
    ]
    legend = f"The marked row is {answer} so far."
    if balance.complete:
        rows.append(
            row(balance.nearest, balance.odds.fights, balance.achieved, "its check, on fresh dice")
        )
        legend = (
            "The value that wins a search has usually been lucky, so it is checked on fresh dice."
            " The headline and the other figures are from that check."
        )
    columns = [balance.path, "Fights", "Share" if target.is_side else "Mean", "95% interval", ""]
    search = _table(f"The search: {subject_of(target)}", columns, rows)
    marked = [at for at, cells in enumerate(rows) if cells[-1]]
    return [replace(search, marked=marked, legend=legend), *_odds_tables(balance.odds)]


def _in_units(target: Target, figure: float) -> str:
    """Format the goal of a balance search: a side's win rate as a percentage,
    or a measure's mean.
    """
    return percent(figure) if target.is_side else amount(figure)


def _interval(target: Target, figure: Estimate) -> str:
    """Format a figure's interval in the units of a balance search's goal."""
    if figure.low is None or figure.high is None:
        return NO_INTERVAL
    return f"{_in_units(target, figure.low)} to {_in_units(target, figure.high)}"


def _tournament_headline(tournament: TournamentData) -> str:
    """Return a line that names the best-rated agent, and any that may be as good."""
    (best, first), *others = tournament.ranked().items()
    rival = next((agent for agent, other in others if first.low <= other.high), None)
    doubt = "" if rival is None else f", but not detectably above {rival}"
    played = f"{counted(tournament.fights, 'fight')}, seed {tournament.seed}"
    return f"{tournament.name} ({played}): {best} is rated highest{doubt}."


def _tournament_tables(tournament: TournamentData) -> list[Table]:
    """Return a tournament's tables: ratings, head to head, and any venues, measures and cycles."""
    agents, matrix = list(tournament.ranked()), tournament.matrix()
    ratings = [
        [
            agent,
            f"{one.rating:+z.0f}",
            f"{one.low:+z.0f} to {one.high:+z.0f}",
            _score(agent, tournament.pairs),
        ]
        for agent, one in tournament.ranked().items()
    ]
    records = {key: f"{one.wins}-{one.draws}-{one.losses}" for key, one in matrix.items()}
    found = [
        _table("Ratings", ["Agent", "Rating", "95% interval", "Score"], ratings),
        _table(
            "Wins, draws and losses of each row against each column",
            ["Agent", *agents],
            [[a, *(records.get((a, b), "") for b in agents)] for a in agents],
        ),
    ]
    if len(tournament.venues) > 1:
        rows = [
            [venue.name, venue.ruleset, *(_score(agent, venue.pairs) for agent in agents)]
            for venue in tournament.venues
        ]
        found.append(_table("Scores by venue", ["Scenario", "Ruleset", *agents], rows, 2))
    if tournament.seatings:
        rows = [
            [one.label, *map(with_interval, one.measures.values())] for one in tournament.seatings
        ]
        found.append(_table("Measures", ["Seating", *tournament.seatings[0].measures], rows))
    if tournament.cycles:
        rows = [[" beats ".join([*ring, ring[0]])] for ring in tournament.cycles]
        found.append(_table("Rock, paper, scissors", ["Cycle"], rows))
    return found


def _score(agent: str, pairs: list[Pair]) -> str:
    """Return an agent's percentage of the points in all its fights."""
    own = [one for pair in pairs for one in (pair, pair.turned()) if one.a == agent]
    fights = sum(pair.fights for pair in own)
    return percent(sum(pair.wins + pair.draws / 2 for pair in own) / fights) if own else ""
