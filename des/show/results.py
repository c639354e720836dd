"""This module puts the results of studies into words and tables."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, TypeGuard

from des.show import days, tune, weights
from des.show.table import Table, print_table
from des.show.terminal import printable
from des.show.wording import NO_INTERVAL, amount, between, in_points, percent, spoken, with_interval
from des.study.axes import as_text
from des.study.difficulty import Difficulty
from des.study.ratings import Pair
from des.study.results import (
    BalanceCurveData,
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
from des.wording import counted, listed, possessive, rules_named

if TYPE_CHECKING:
    from des.study.compare.results import ComparisonData
    from des.study.race.results import RaceData

_MAX_ROWS_SHOWN = 100
_MEANS = {
    "damage": "Deals",
    "damage_taken": "Takes",
    "interrupts_given": "Interrupts",
    "interrupts_taken": "Interrupted",
    "missiles_spent": "Missiles",
    "spells_spent": "Spells/powers",
}

NO_DIFFERENCE = "no detectable difference"


def is_race(result: ResultData) -> TypeGuard[RaceData]:
    """Return whether a result is a race, without making other studies load that code."""
    return result.kind == "race"


def is_comparison(result: ResultData) -> TypeGuard[ComparisonData]:
    """Return whether a result is a comparison, without making other studies load that code."""
    return result.kind == "compare"


def headline(result: ResultData) -> str:
    """Return a study's answer, in a line or two."""
    match result:
        case OddsData():
            return _odds_headline(result)
        case SweepData():
            return _sweep_headline(result)
        case BalanceData():
            return _balance_headline(result)
        case BalanceCurveData():
            return _curve_headline(result)
        case TournamentData():
            return _tournament_headline(result)
        case TuneData():
            return tune.headline(result)
        case WeightsData():
            return weights.headline(result)
    if is_race(result):
        from des.show import race

        return race.headline(result)
    if is_comparison(result):
        from des.show import comparison

        return comparison.headline(result)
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
        case BalanceCurveData():
            return _curve_tables(result)
        case TournamentData():
            return _tournament_tables(result)
        case TuneData():
            return tune.tables(result)
        case WeightsData():
            return weights.tables(result)
    if is_race(result):
        from des.show import race

        return race.tables(result)
    if is_comparison(result):
        from des.show import comparison

        return [comparison.table(result)] if result.differences else []
    raise TypeError(result.kind)


def print_result(result: ResultData) -> None:
    """Print a study's headline and tables, and the commands that replay its notable fights."""
    if is_comparison(result):
        from des.show.comparison import print_comparison

        print_comparison(result)
        return
    print(printable(headline(result)))
    for table in tables(result):
        print()
        print_table(table)
    if isinstance(result, TuneData):
        print(printable(f"\n{tune.tactic(result)}"))
        return
    if is_race(result):
        from des.show import race

        if drawings := race.drawings(result):
            print(printable(f"\n{drawings}"))
        return
    odds = getattr(result, "odds", result)  # a search or a weighing holds its odds inside
    first_odds = result.rows[0].odds if isinstance(result, SweepData) else odds
    if isinstance(result, BalanceCurveData):
        first_odds = result.rows[0].balance.odds
    replays = {f"A typical {days.unit(first_odds)}": result.typical}
    if isinstance(odds, OddsData):
        replays[f"The best for {odds.side}"] = odds.best
        replays[f"The worst for {odds.side}"] = odds.worst
    lines = [f"{label}:  {fight.command}" for label, fight in replays.items() if fight.command]
    if lines:
        print(printable("\n".join(["", *lines])))


def subject_of(target: Target) -> str:
    """Return the name of the figure that a balance search tries to bring to its target."""
    return f"{possessive(target.name)} share of decided fights" if target.is_side else target.name


def _table(title: str, columns: list[str], rows: list[list[str]], labels: int = 1) -> Table:
    """Return a table of text, whose first `labels` columns are aligned left."""
    return Table(columns, rows, title, labels=labels)


def _odds_headline(odds: OddsData) -> str:
    """Return a line on who wins how often or, if only timing matters, on the first measure."""
    leader = max(odds.sides, key=lambda side: odds.sides[side].count)
    if odds.measures and odds.timing_only:
        name, figure = next(iter(odds.measures.items()))
        answer = f"{name} is {with_interval(figure)}"
    elif odds.sides[leader].count:
        answer = f"{with_interval(odds.sides[leader])} won by {leader}"
    else:
        answer = "nobody wins"
    played = f"{counted(odds.fights, days.unit(odds))}, seed {odds.seed}"
    line = f"{odds.name} ({odds.rules}, {played}): {answer}."
    if odds.difficulty is not None and not odds.timing_only:
        line += f"\n{_difficulty_line(odds.difficulty)}"
    if odds.under_rounds is None:
        return line
    in_rounds = with_interval(odds.under_rounds[leader])
    return f"{line}\nIn the game's ordinary rounds (--ruleset rounds): {in_rounds} won by {leader}."


def _difficulty_line(difficulty: Difficulty) -> str:
    """Return the line that says how hard an encounter is, as played and by the book."""
    line = (
        f"{difficulty.verdict.capitalize()} for {listed(difficulty.sides)}:"
        f" {percent(difficulty.any_death.rate)} chance of a death,"
        f" {percent(difficulty.wipe_out.rate)} of a wipe-out,"
        f" {difficulty.spent:.0%} of resources spent."
    )
    if difficulty.book is None:
        return line
    return f"{line} By the book: {difficulty.book} ({difficulty.book_basis})."


def _odds_tables(odds: OddsData) -> list[Table]:
    """Return those tables that have rows: outcomes, measures, length, members, unused gear."""
    measures = [
        [name, amount(estimate.mean), between(estimate)] for name, estimate in odds.measures.items()
    ]
    length = odds.seconds
    times = (length.min, length.p5, length.p25, length.median, length.p75, length.p95)
    candidates = [
        _outcomes(odds),
        days.encounters_table(odds),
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
    return [table for table in candidates if table.rows]


def _outcomes(odds: OddsData) -> Table:
    """Return the table of each side's wins, with how they came and the chance of a death."""

    def row(name: str, rate: Rate, winner: str | None) -> list[str]:
        ways = [outcome for outcome in odds.outcomes if outcome.winner == winner]
        if len(ways) == 1:  # its count is the row's own
            reasons = spoken(ways[0].reason)
        else:
            reasons = ", ".join(f"{spoken(way.reason)} {way.count:,}" for way in ways)
        deaths = "" if winner is None else percent(odds.any_death[winner].rate)
        return [name, reasons, f"{rate.count:,}", percent(rate.rate), between(rate), deaths]

    rows = [row(side, rate, side) for side, rate in odds.sides.items()]
    rows.append(row("(draw)", odds.draws, None))
    columns = [
        "Winner",
        "By",
        f"{days.unit(odds).capitalize()}s",
        "Share",
        "95% interval",
        "Any death",
    ]
    return _table("Outcomes", columns, rows, labels=2)


def _members(odds: OddsData) -> Table:
    """Return the table of each member's chances to fall and to die, and its means for a fight."""
    members = odds.members.values()
    nonzero_means = [mean for mean in _MEANS if any(getattr(member, mean) for member in members)]
    rows = []
    for name, member in itertools.islice(odds.members.items(), _MAX_ROWS_SHOWN):
        cells = [name, member.side, percent(member.falls.rate), percent(member.dies.rate)]
        for mean in nonzero_means:
            places = 1 if "damage" in mean else 2
            cells.append(f"{getattr(member, mean):,.{places}f}")
        rows.append(cells)
    title = f"Members: chances, and means for a {days.unit(odds)}"
    if len(members) > _MAX_ROWS_SHOWN:
        title += f" (the first {_MAX_ROWS_SHOWN}; --json and --out have all {len(members):,})"
    columns = ["Member", "Side", "Falls", "Dies", *(_MEANS[mean] for mean in nonzero_means)]
    return _table(title, columns, rows, labels=2)


def _unused(odds: OddsData) -> Table:
    """Return the table of gear that was never used, and why."""
    unused = odds.unused or []
    title = "Never used"
    if len(unused) > _MAX_ROWS_SHOWN:
        title += f" (the first {_MAX_ROWS_SHOWN}; --json has all {len(unused):,})"
    rows = [[gear.member, gear.ability, gear.reason] for gear in unused[:_MAX_ROWS_SHOWN]]
    return _table(title, ["Member", "Gear", "Why"], rows, labels=3)


def _sweep_headline(sweep: SweepData) -> str:
    """Return a line that says what a sweep varied and how many fights it played."""
    each = counted(sweep.rows[0].odds.fights, days.unit(sweep.rows[0].odds))
    played = f"{counted(len(sweep.rows), 'variant')} of {each}, seed {sweep.seed}"
    variants = [row.odds for row in sweep.rows]
    rules = rules_named((odds.game for odds in variants), (odds.ruleset for odds in variants))
    return f"{sweep.name} by {' and '.join(sweep.axes)} ({rules}, {played})."


def _sweep_table(sweep: SweepData, subject: str) -> Table:
    """Return the table of a side's wins, or of a measure, in each variant of a sweep.

    `subject` names the side or the measure. Rows that differ from the first are marked.
    """
    is_wins = subject not in sweep.rows[0].odds.measures
    rows, marked = [], []
    for index, row in enumerate(sweep.rows):
        cells = [as_text(row.values[path]) for path in sweep.axes]
        cells += _figure_cells(row.figure(subject))
        if is_wins:
            cells += [percent(row.odds.draws.rate), f"{row.odds.seconds.median:,g}"]
        is_first = index % sweep.row_length == 0  # the row that the others are compared with
        rows.append([*cells, "" if is_first else _difference(row, subject, is_wins)])
        if not is_first and subject in (row.differs or ()):
            marked.append(index)
    if is_wins:
        title, headings = f"Wins for {subject}", ["Wins", "95% interval", "Draws", "Median s"]
    else:
        title, headings = subject, ["Mean", "95% interval"]
    *_, (last_path, last_values) = sweep.axes.items()
    first = f"{last_path}={as_text(last_values[0])}" if sweep.within_rows else "the first row"
    columns = [*sweep.axes, *headings, f"Against {first}"]
    legend = f"Marked rows differ from {first} by more than luck."
    return Table(columns, rows, title, labels=len(sweep.axes), marked=marked, legend=legend)


def _figure_cells(figure: Rate | Estimate | None) -> list[str]:
    """Return two cells: a rate or a mean, and its interval. With no figure, both are blank."""
    if figure is None:
        return ["", ""]
    middle = percent(figure.rate) if isinstance(figure, Rate) else amount(figure.mean)
    return [middle, between(figure)]


def _difference(row: RowData, subject: str, is_wins: bool) -> str:
    """Return how a variant differs from the first, or that no difference can be detected."""
    diff = row.diff.get(subject)
    if diff is None:
        return ""
    if subject not in (row.differs or ()):
        return NO_DIFFERENCE
    if diff.low is None or diff.high is None:
        return f"{amount(diff.mean, '+')} (hardly varies)"
    if is_wins:
        return in_points(diff.mean, diff.low, diff.high)
    return f"{amount(diff.mean, '+')} ({amount(diff.low, '+')} to {amount(diff.high, '+')})"


def _balance_headline(balance: BalanceData) -> str:
    """Return the sentence that gives a search's answer, or says how near it came."""
    target = balance.target
    figure = balance.achieved
    subject = subject_of(target)
    opening = f"{balance.name} ({balance.odds.rules}, seed {balance.seed}):"
    if figure is None:
        return f"{opening} no value of {balance.path} that was tried gave a decided fight."
    answer = f"{balance.path}={as_text(balance.nearest)}"
    gives = f"{_in_units(target, figure.mean)} ({_interval(target, figure)})"
    if not balance.complete:  # the search was stopped early
        return f"{opening} the nearest so far is {answer}, where {subject} is {gives}."
    if balance.reached:
        return f"{opening} with {answer}, {subject} is {gives}."
    wanted = _in_units(target, target.value)
    nearest = f"{opening} the nearest is {answer}, where {subject} is {gives}."
    found_both_sides = balance.value is not None  # values below the target, and above it
    if found_both_sides and (rival := balance.rival()) is not None:
        nearest += f" {balance.path}={as_text(rival.value)} may be as near."
    if not balance.settled:  # the figure is too rough to call a miss
        return f"{nearest} It takes more fights to tell whether that meets {wanted}."
    if balance.jumps_to is not None:
        ends = f"{as_text(balance.nearest)} and {as_text(balance.jumps_to)}"
        return f"{nearest} It jumps past {wanted} between {ends}."
    if found_both_sides:
        return f"{nearest} That misses {wanted}, but a value that was not checked may meet it."
    miss = f"no value in the range was found to bring {subject} to {wanted}"
    return f"{opening} {miss}. The nearest is {answer}, with {gives}."


def _balance_tables(balance: BalanceData) -> list[Table]:
    """Return the table of the values that a search tried, and the tables of odds for its answer."""
    target = balance.target

    def row(value: object, fights: int, estimate: Estimate | None, remark: str) -> list[str]:
        if estimate is None:
            figures = ["no winner", ""]
        else:
            figures = [_in_units(target, estimate.mean), _interval(target, estimate)]
        return [as_text(value), f"{fights:,}", *figures, remark]

    answer = "the answer" if balance.reached else "the nearest"
    rows = []
    for trial in balance.trials:
        remark = answer if trial.value == balance.nearest else ""
        rows.append(row(trial.value, trial.fights, trial.figure, remark))
    if balance.complete:
        remark = "its check, on fresh dice"
        rows.append(row(balance.nearest, balance.odds.fights, balance.achieved, remark))
        legend = (
            "The value that wins a search has usually been lucky, so it is checked on fresh dice."
            " The headline and the other figures are from that check."
        )
    else:
        legend = f"The marked row is {answer} so far."
    columns = [balance.path, "Fights", "Share" if target.is_side else "Mean", "95% interval", ""]
    title = f"The search: {subject_of(target)}"
    marked = [index for index, cells in enumerate(rows) if cells[-1]]  # those with a remark
    search = Table(columns, rows, title, labels=1, marked=marked, legend=legend)
    return [search, *_odds_tables(balance.odds)]


def _curve_headline(curve: BalanceCurveData) -> str:
    """Return the sentences that say which values meet a target, and where none was found."""
    searches = [row.balance.odds for row in curve.rows]
    rules = rules_named((odds.game for odds in searches), (odds.ruleset for odds in searches))
    subject, wanted = subject_of(curve.target), _in_units(curve.target, curve.target.value)
    opening = f"{curve.name} ({rules}, seed {curve.seed}):"
    done = [row for row in curve.rows if row.balance.complete]
    found = [row for row in done if row.balance.value is not None]
    lacking = [as_text(row.at) for row in done if row.balance.value is None]
    none_at = f"at {curve.across}={', '.join(lacking)}"
    if not done:
        return f"{opening} it was stopped before any value of {curve.path} was checked."
    if not found:
        miss = f"no value of {curve.path} was found to bring {subject} to {wanted}"
        return f"{opening} {miss} {none_at}."
    ends = found[:1] + found[1:][-1:]
    answers = [f"{as_text(row.balance.value)} at {curve.across}={as_text(row.at)}" for row in ends]
    line = f"{opening} {subject} is nearest to {wanted} with {curve.path}={listed(answers)}."
    return f"{line} No value in the range was found to reach it {none_at}." if lacking else line


def _curve_tables(curve: BalanceCurveData) -> list[Table]:
    """Return the table of each search's answer, and one of any measures at those answers."""
    target = curve.target
    rows, measures = [], []
    for row in curve.rows:
        found, figure = row.balance, row.balance.achieved
        value = "none" if found.value is None else as_text(found.value)
        cells = [_in_units(target, figure.mean), _interval(target, figure)] if figure else ["", ""]
        rows.append([as_text(row.at), value, *cells, f"{found.fights:,}", _curve_remark(found)])
        means = map(with_interval, found.odds.measures.values())
        measures.append([as_text(row.at), as_text(found.nearest), *means])
    names = list(curve.rows[0].balance.odds.measures)
    paths = [curve.across, curve.path]
    columns = [*paths, "Share" if target.is_side else "Mean", "95% interval", "Fights", ""]
    answers = _table(f"The answers, checked on fresh dice: {subject_of(target)}", columns, rows, 2)
    if names in ([], [target.name]):
        return [answers]
    return [answers, _table("Measures", [*paths, *names], measures, labels=2)]


def _curve_remark(found: BalanceData) -> str:
    """Return how one search of a curve fell short of its target, or "" if it did not."""
    if found.achieved is None:
        return "no fight was decided"
    if not found.complete:
        return f"stopped; the nearest so far is {as_text(found.nearest)}"
    if found.value is None:
        doubt = "" if found.settled else ", and it takes more fights to tell"
        return f"the nearest is {as_text(found.nearest)}{doubt}"
    if not found.settled:
        return "it takes more fights to tell"
    if found.jumps_to is not None:
        return "it jumps past the target here"
    return "" if found.reached else "it misses; another value may not"


def _in_units(target: Target, figure: float) -> str:
    """Format a figure in the target's units: a percentage for a side, or a measure's mean."""
    return percent(figure) if target.is_side else amount(figure)


def _interval(target: Target, figure: Estimate) -> str:
    """Format a figure's interval in the units of a balance search's goal."""
    if figure.low is None or figure.high is None:
        return NO_INTERVAL
    return f"{_in_units(target, figure.low)} to {_in_units(target, figure.high)}"


def _tournament_headline(tournament: TournamentData) -> str:
    """Return a line that names the best-rated agent, and any that may be as good."""
    (best, best_rating), *others = tournament.ranked().items()
    # A rival is an agent whose interval overlaps that of the best.
    rival = next((agent for agent, rating in others if best_rating.low <= rating.high), None)
    doubt = "" if rival is None else f", but not detectably above {rival}"
    played = f"{counted(tournament.fights, 'fight')}, seed {tournament.seed}"
    venues = tournament.venues
    rules = rules_named((venue.game for venue in venues), (venue.ruleset for venue in venues))
    return f"{tournament.name} ({rules}, {played}): {best} is rated highest{doubt}."


def _tournament_tables(tournament: TournamentData) -> list[Table]:
    """Return a tournament's tables: ratings, head to head, and any venues, measures and cycles."""
    tables = [_ratings_table(tournament), _head_to_head_table(tournament)]
    if len(tournament.venues) > 1:  # a venue is a scenario under one ruleset
        agents = list(tournament.ranked())
        rows = [
            [venue.name, venue.ruleset, *(_score(agent, venue.pairs) for agent in agents)]
            for venue in tournament.venues
        ]
        columns = ["Scenario", "Ruleset", *agents]
        tables.append(_table("Scores by scenario", columns, rows, labels=2))
    if tournament.seatings:  # a seating is one pair of agents, on one pair of sides
        rows = [
            [seating.label, *map(with_interval, seating.measures.values())]
            for seating in tournament.seatings
        ]
        tables.append(_table("Measures", ["Match", *tournament.seatings[0].measures], rows))
    if tournament.cycles:  # in a cycle, A beats B, B beats C and C beats A
        rows = [[" beats ".join([*cycle, cycle[0]])] for cycle in tournament.cycles]
        tables.append(_table("Rock, paper, scissors", ["Cycle"], rows))
    return tables


def _ratings_table(tournament: TournamentData) -> Table:
    """Return the table of each agent's rating and score, the best first."""
    rows = []
    for agent, rated in tournament.ranked().items():
        interval = f"{rated.low:+z.0f} to {rated.high:+z.0f}"
        rows.append([agent, f"{rated.rating:+z.0f}", interval, _score(agent, tournament.pairs)])
    return _table("Ratings", ["Agent", "Rating", "95% interval", "Score"], rows)


def _head_to_head_table(tournament: TournamentData) -> Table:
    """Return the table of each agent's wins, draws and losses against each other agent."""
    agents = list(tournament.ranked())
    records = {
        both_agents: f"{pair.wins}-{pair.draws}-{pair.losses}"
        for both_agents, pair in tournament.matrix().items()
    }
    rows = []
    for agent in agents:
        rows.append([agent, *(records.get((agent, opponent), "") for opponent in agents)])
    title = "Wins, draws and losses of each row against each column"
    return _table(title, ["Agent", *agents], rows)


def _score(agent: str, pairs: list[Pair]) -> str:
    """Return an agent's percentage of the points in all its fights."""
    # Each pair is stored once, from the side of its agent `a`, so it is also turned round.
    both_ways = [*pairs, *(pair.turned() for pair in pairs)]
    agents_pairs = [pair for pair in both_ways if pair.a == agent]
    if not agents_pairs:
        return ""
    points = sum(pair.wins + pair.draws / 2 for pair in agents_pairs)
    return percent(points / sum(pair.fights for pair in agents_pairs))
