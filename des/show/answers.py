"""This module turns the counts of some logs into the tables that `analyze` shows."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from des.log.counts import Counts, add
from des.log.events import parse_roll_values
from des.show.table import Table
from des.show.wording import figure
from des.study.analysis import LogCounts, Row
from des.study.stats import apart, wilson

_SCRIPTED = re.compile(r"order \d+: ")  # a scripted order's reason, as in "order 2: ..."
_FIRSTS = {"damage": "blood", "interrupt": "interrupt", "cast": "spell", "down": "enemy felled"}
_SETBACKS = {
    "delay": ("delayed", "ticks"),
    "push": ("pushed", "feet"),
    "bleed": ("bled", "hit points"),
    "fled": ("fled", None),
}


class _Use(NamedTuple):
    """These are the figures of the `gear` count: how one weapon, spell or item was used."""

    begun: int
    finished: int
    interrupted: int
    aborted: int
    backfired: int
    wasted: int
    attacks: int
    hits: int
    criticals: int
    shots: int
    before_contact: int
    damage: int
    healing: int
    as_spell: int  # above 0 for a spell or an item


class _Presence(NamedTuple):
    """These are the figures of the `present` count: a combatant's time in its fights."""

    fights: int
    ticks: int
    seconds: float
    ticks_down: int
    seconds_down: float
    ticks_fled: int
    seconds_fled: float


class Answers:
    """This class builds an analysis's tables. Each public method makes the table of its name.

    Every key of a count opens with a `part`: the tuple of its values in the columns that split
    the tables, such as the log and the variant. `beside` is true of an action beside the main one.
    """

    def __init__(self, log_counts: LogCounts) -> None:
        """Keep the counts, and add up the totals that several tables need."""
        counts = log_counts.counts
        self._counts = counts
        self._lines = log_counts.lines  # each tactic's lines, by part and agent
        self._split = log_counts.split  # the names of a part's columns
        self._who = log_counts.who  # the column that combatants are pooled by
        self._present = {key: _Presence(*figures) for key, figures in counts["present"].items()}
        self._fights: Counts = {}  # by part: the fights, their seconds and their events
        for (part, *_), figures in counts["outcomes"].items():
            add(self._fights, part, figures)
        self._in_use: Counts = {}  # the number, ticks and seconds of each ability's phases
        for (part, name, ability, _, beside), figures in counts["phases"].items():
            add(self._in_use, (part, name, ability, beside), figures)
        self._gear = {key: _Use(*figures) for key, figures in counts["gear"].items()}

    def outcomes(self) -> Table:
        """Return how many fights ended in each way, and how long those took."""
        rows = []
        for (part, winner, reason), (fights, seconds, _) in self._counts["outcomes"].items():
            all_fights, _seconds, _events = self._fights[part]
            rows.append((part, winner, reason, fights, fights / all_fights, seconds / fights))
        columns = "winner reason fights share mean_seconds"
        return self._table("How the fights ended", columns, rows, sort_by="fights", name_columns=0)

    def encounters(self) -> Table:
        """Return who won the days, and each of their fights."""
        counts = self._counts["encounters"]
        played: Counter[Row] = Counter()
        for (part, name, _), (fights, _) in counts.items():
            played[part, name] += fights
        rows = [
            (
                part,
                name or "(the whole day)",
                winner,
                fights,
                fights / played[part, name],
                time / fights,
            )
            for (part, name, winner), (fights, time) in counts.items()
        ]
        columns = "encounter winner fights share mean_seconds"
        return self._table("The days, and their fights", columns, rows, sort_by="fights")

    def firsts(self) -> Table:
        """Return how often a side won when it had a first, and when it did not.

        A first is doing something before the enemy does, such as drawing blood or casting a spell.
        """

        def row(part: Row, side: str, event: str, fights: int, wins: int) -> Row:
            all_fights, all_wins = self._counts["sides"][part, side]
            fights_without = all_fights - fights
            with_first = wilson(wins, fights)
            without_first = wilson(all_wins - wins, fights_without)
            cells = (part, side, _FIRSTS[event], fights, with_first.rate, fights_without)
            if not fights_without:  # there is nothing to compare with
                return (*cells, None, None, None, None)
            gap = apart(with_first, without_first)
            return (*cells, without_first.rate, gap.mean, gap.low, gap.high)

        rows = (row(*key, *figures) for key, figures in self._counts["firsts"].items())
        columns = (
            "side first fights_with wins_with fights_without wins_without gap gap_low gap_high"
        )
        title = "What goes with winning (association, not cause)"
        return self._table(title, columns, rows, sort_by="wins_with")

    def time(self) -> Table:
        """Return how each combatant's time was shared among its phases, idling and being down."""
        spent: Counts = {}  # ticks and seconds
        for (part, name), present in self._present.items():
            add(spent, (part, name, "down"), (present.ticks_down, present.seconds_down))
            add(spent, (part, name, "fled"), (present.ticks_fled, present.seconds_fled))
            # All other time counts as idle, until the phases of main actions are taken off below.
            ticks_up = present.ticks - (present.ticks_down + present.ticks_fled)
            seconds_up = present.seconds - (present.seconds_down + present.seconds_fled)
            add(spent, (part, name, "idle"), (ticks_up, seconds_up))
        for (part, name, _, phase, beside), (_, ticks, seconds) in self._counts["phases"].items():
            add(spent, (part, name, f"{phase} (beside)" if beside else phase), (ticks, seconds))
            if not beside:
                add(spent, (part, name, "idle"), (-ticks, -seconds))
        rows = (
            (part, name, phase, ticks, seconds, _ratio(seconds, self._present[part, name].seconds))
            for (part, name, phase), (ticks, seconds) in spent.items()
            if ticks
        )
        columns = f"{self._who} phase ticks seconds share"
        return self._table("Where the time went", columns, rows, sort_by="ticks")

    def interrupts(self) -> Table:
        """Return which actions were interrupted, in which phase and by whom."""
        rows = self._rows("interrupts")
        columns = f"{self._who} ability phase source cause times ticks_lost"
        return self._table("What was interrupted, and by whom", columns, rows, sort_by="ticks_lost")

    def spells(self) -> Table:
        """Return how often each spell or item was begun, finished or lost, and what it did."""

        def row(key: Row, use: _Use) -> Row:
            finish_rate = _ratio(use.finished, use.begun)
            losses = (use.interrupted, use.aborted, use.backfired, use.wasted)
            return (*key, use.begun, use.finished, finish_rate, *losses, use.damage, use.healing)

        rows = (row(key, use) for key, use in self._gear.items() if use.as_spell)
        columns = (
            f"{self._who} ability begun finished finish_rate"
            " interrupted aborted backfired wasted damage healing"
        )
        return self._table("Spells and items", columns, rows, sort_by="begun")

    def shots(self) -> Table:
        """Return each missile weapon's shots: how many, how fast, and how many before contact."""

        def row(key: Row, use: _Use) -> Row:
            part, name, _ = key
            per_minute = self._per_second(key, 60 * use.shots)
            per_fight = use.before_contact / self._present[part, name].fights
            return (*key, use.shots, *per_minute, use.before_contact, per_fight)

        rows = (row(key, use) for key, use in self._gear.items() if use.shots)
        columns = (
            f"{self._who} ability shots shots_a_minute while_in_use"
            " before_contact before_contact_a_fight"
        )
        return self._table("Shots", columns, rows, sort_by="shots")

    def weapons(self) -> Table:
        """Return each weapon's attacks, hits and damage."""

        def row(key: Row, use: _Use) -> Row:
            accuracy = (use.attacks, use.hits, use.hits / use.attacks, use.criticals)
            return (*key, *accuracy, use.damage, *self._per_second(key, use.damage))

        rows = (row(key, use) for key, use in self._gear.items() if use.attacks)
        columns = (
            f"{self._who} ability attacks hits hit_rate criticals damage"
            " damage_a_second while_in_use"
        )
        return self._table("Weapons", columns, rows, sort_by="damage")

    def wasted(self) -> Table:
        """Return the time that each combatant wasted, by its cause."""
        lost = dict(self._counts["wasted"])
        for (part, name, _, phase, _), figures in self._counts["phases"].items():
            if phase == "blocked":  # a mover's wait for room
                add(lost, (part, name, phase), figures)
        rows = []
        for (part, name, cause), (times, ticks, seconds) in lost.items():
            share = _ratio(seconds, self._present[part, name].seconds)
            rows.append((part, name, cause, times, ticks, seconds, share))
        columns = f"{self._who} cause times ticks seconds share"
        return self._table("Time wasted", columns, rows, sort_by="ticks")

    def rolls(self) -> Table:
        """Return how often each of the ruleset's own rolls was made, and its mean values."""
        # Rolls were counted apart for each set of values that they gave, so they are pooled here.
        rolled: Counts = {}
        value_sums: dict[Row, Counter[str]] = defaultdict(Counter)
        for (part, who, roll, values), figures in self._counts["rolls"].items():
            add(rolled, (part, who, roll), figures)
            times, _tests, _successes = figures
            for name, value in parse_roll_values(values).items():
                value_sums[part, who, roll][name] += value * times
        rows = []
        for key, (times, tests, successes) in rolled.items():  # a test is a roll that can fail
            means = [f"{name} {figure(total / times)}" for name, total in value_sums[key].items()]
            rows.append((*key, times, _ratio(successes, tests), ", ".join(means)))
        columns = f"{self._who} roll times success_rate means"
        return self._table("Rolls", columns, rows, sort_by="times")

    def triggers(self) -> Table:
        """Return how often each trigger went off and each offer was taken."""
        columns = f"{self._who} kind name times fights"
        return self._table("Triggers and offers", columns, self._rows("triggers"), sort_by="times")

    def effects(self) -> Table:
        """Return the damage and healing that each combatant dealt, by cause and type."""
        columns = f"{self._who} ability cause type times damage healing"
        title = "Damage and healing, by cause and type"
        return self._table(title, columns, self._rows("effects"), sort_by="damage")

    def pools(self) -> Table:
        """Return how much each pool spent and gained."""
        columns = f"{self._who} pool ability spent gained"
        return self._table("Pools", columns, self._rows("pools"), sort_by="spent")

    def setbacks(self) -> Table:
        """Return how often each combatant was delayed, pushed or otherwise set back."""

        def row(part: Row, name: str, event: str, times: int, amount: int) -> Row:
            setback, unit = _SETBACKS[event]
            return part, name, setback, times, amount if unit else None, unit

        rows = (row(*values) for values in self._rows("setbacks"))
        return self._table(
            "Setbacks", f"{self._who} setback times amount unit", rows, sort_by="times"
        )

    def tactics(self) -> Table:
        """Return how often each line of each tactic fired."""
        return self._table("Tactic lines", "agent line fired fights", self._tactic_rows())

    def _rows(self, count: str) -> Iterator[Row]:
        """Return one of the counts as rows: its key's values, and then its figures."""
        return ((*key, *figures) for key, figures in self._counts[count].items())

    def _tactic_rows(self) -> Iterator[Row]:
        """Yield a row for each line of each agent, including the lines that never fired."""
        # By part and agent, and then by line: how many times it fired, and in how many fights.
        fired = {}
        for part, agent in sorted(self._counts["agents"]):
            fired[part, agent] = dict.fromkeys(self._lines.get((part, agent), ()), (0, 0))
        # An action's `reason` is the line that chose it. A Python agent has only its reasons.
        for (part, agent, reason), (times, fights) in sorted(self._counts["reasons"].items()):
            is_tactic_line = reason in fired[part, agent]
            is_scripted_order = not is_tactic_line and _SCRIPTED.match(reason)
            if not is_scripted_order:
                fired[part, agent][reason] = times, fights
        for key, lines in fired.items():
            yield from ((*key, line, *figures) for line, figures in lines.items())

    def _per_second(self, key: Row, amount: int) -> tuple[float | None, float | None]:
        """Return `amount` a second: while the gear's owner was up, and while the gear was in use.

        `key` is the part, the owner's name and the gear's name.
        """
        part, name, _ = key
        present = self._present[part, name]
        seconds_up = present.seconds - present.seconds_down - present.seconds_fled
        # A weapon that is at work in both lanes at once is in use for the longer of the two.
        lanes = [self._in_use.get((*key, beside), [0, 0, 0]) for beside in (False, True)]
        seconds_in_use = max(seconds for _, _, seconds in lanes)
        return _ratio(amount, seconds_up), _ratio(amount, seconds_in_use)

    def _table(
        self,
        title: str,
        columns: str,
        rows: Iterable[Row],
        sort_by: str = "",
        name_columns: int = 1,
    ) -> Table:
        """Build a table from rows that each hold a `part`, and then a cell for each of `columns`.

        `columns` has the names between spaces. Given `sort_by`, rows are grouped by their part and
        their first `name_columns` cells. Each group is sorted by that column, largest first.
        """
        names = columns.split()

        def sort_key(row: Row) -> tuple[Row, list[str], float, str]:
            part, cells = row[0], row[1:]
            group = _natural_sort_key(cells[:name_columns])
            return part, group, -cells[names.index(sort_by)], str(row)  # the text settles ties

        if sort_by:
            rows = sorted(rows, key=sort_key)
        flat = [(*part, *map(_rounded, cells)) for part, *cells in rows]
        return Table([*self._split, *names], flat, title)


def _ratio(amount: float, total: float) -> float | None:
    """Divide an amount by a total, or return None if the total is 0."""
    return amount / total if total > 1e-9 else None  # less is only noise from summing floats


def _rounded(value: object) -> object:
    """Drop the noise that summing leaves in a float."""
    # Twice, or the order in which a sum was taken could tip an exact half either way.
    return round(round(value, 10), 6) if isinstance(value, float) else value


def _natural_sort_key(names: Row) -> list[str]:
    """Return a sort key for names in which orc-2 comes before orc-10."""
    keys = []
    for name in names:
        padded = re.sub(r"\d+", lambda digits: digits.group().zfill(9), name.casefold())
        keys.append(padded + name)  # the name itself settles ties, as between "Orc" and "orc"
    return keys
