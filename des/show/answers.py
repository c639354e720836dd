"""From counts to the tables that `analyze` shows."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from des.log.counts import Counts, add
from des.log.events import told_values
from des.show.table import Table
from des.show.wording import figure
from des.study.analysis import LogCounts, Row
from des.study.stats import apart, wilson

_SCRIPTED = re.compile(r"order \d+: ")
_FIRSTS = {"damage": "blood", "interrupt": "interrupt", "cast": "spell", "down": "enemy felled"}
_SETBACKS = {
    "delay": ("delayed", "ticks"),
    "push": ("pushed", "feet"),
    "bleed": ("bled", "hit points"),
    "fled": ("fled", None),
}


class _Use(NamedTuple):
    """The figures of the count `gear`."""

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


class Answers:
    """The tables of an analysis. Each public method makes the table of that name."""

    def __init__(self, found: LogCounts) -> None:
        counts = self._counts = found.counts
        self._lines, self._split, self._who = found.lines, found.split, found.who
        self._fights: Counts = {}
        for (part, *_), figures in counts["outcomes"].items():
            add(self._fights, part, figures)
        self._in_use: Counts = {}
        for (part, name, ability, _, beside), figures in counts["phases"].items():
            add(self._in_use, (part, name, ability, beside), figures)
        self._gear = {key: _Use(*figures) for key, figures in counts["gear"].items()}

    def outcomes(self) -> Table:
        """Return how many fights ended in each way, and how long those took."""
        rows = (
            (part, winner, reason, fights, fights / self._fights[part][0], seconds / fights)
            for (part, winner, reason), (fights, seconds, _) in self._counts["outcomes"].items()
        )
        columns = "winner reason fights share mean_seconds"
        return self._table("How the fights ended", columns, rows, most="fights", within=0)

    def firsts(self) -> Table:
        """Return how often a side won with and without each first, such as first blood."""

        def row(part: Row, side: str, event: str, fights: int, wins: int) -> Row:
            in_all, won = self._counts["sides"][part, side]
            had, lacked = wilson(wins, fights), wilson(won - wins, in_all - fights)
            row = (part, side, _FIRSTS[event], fights, had.rate, in_all - fights)
            if fights == in_all:
                return (*row, None, None, None, None)
            gap = apart(had, lacked)
            return (*row, lacked.rate, gap.mean, gap.low, gap.high)

        rows = (row(*key, *figures) for key, figures in self._counts["firsts"].items())
        columns = (
            "side first fights_with wins_with fights_without wins_without gap gap_low gap_high"
        )
        title = "What goes with winning (association, not cause)"
        return self._table(title, columns, rows, most="wins_with")

    def time(self) -> Table:
        """Return how each combatant's time was shared among its phases, idling and being down."""
        present = self._counts["present"]
        spent: Counts = {}
        for (part, name), (_, ticks, seconds, *out) in present.items():
            add(spent, (part, name, "down"), out[:2])
            add(spent, (part, name, "fled"), out[2:])
            add(spent, (part, name, "idle"), (ticks - sum(out[::2]), seconds - sum(out[1::2])))
        for (part, name, _, phase, beside), (_, ticks, seconds) in self._counts["phases"].items():
            add(spent, (part, name, f"{phase} (beside)" if beside else phase), (ticks, seconds))
            if not beside:
                add(spent, (part, name, "idle"), (-ticks, -seconds))
        rows = (
            (part, name, phase, ticks, seconds, _over(seconds, present[part, name][2]))
            for (part, name, phase), (ticks, seconds) in spent.items()
            if ticks
        )
        columns = f"{self._who} phase ticks seconds share"
        return self._table("Where the time went", columns, rows, most="ticks")

    def interrupts(self) -> Table:
        """Return which actions were interrupted, in which phase and by whom."""
        rows = self._rows("interrupts")
        columns = f"{self._who} ability phase source cause times ticks_lost"
        return self._table("What was interrupted, and by whom", columns, rows, most="ticks_lost")

    def spells(self) -> Table:
        """Return how often each spell or item was begun, finished or lost, and what it did."""
        rows = (
            (*key, *use[:2], _over(use.finished, use.begun), *use[2:6], use.damage, use.healing)
            for key, use in self._gear.items()
            if use.as_spell
        )
        columns = (
            f"{self._who} ability begun finished finish_rate"
            " interrupted aborted backfired wasted damage healing"
        )
        return self._table("Spells and items", columns, rows, most="begun")

    def shots(self) -> Table:
        """Return how many shots each missile weapon loosed, how fast,
        and how many before contact.
        """

        def row(key: Row, use: _Use) -> Row:
            each = use.before_contact / self._counts["present"][key[:2]][0]
            return (*key, use.shots, *self._rates(key, 60 * use.shots), use.before_contact, each)

        rows = (row(key, use) for key, use in self._gear.items() if use.shots)
        columns = (
            f"{self._who} ability shots shots_a_minute while_in_use"
            " before_contact before_contact_a_fight"
        )
        return self._table("Shots", columns, rows, most="shots")

    def weapons(self) -> Table:
        """Return each weapon's attacks, hits and damage."""

        def row(key: Row, use: _Use) -> Row:
            aim = (use.attacks, use.hits, use.hits / use.attacks, use.criticals)
            return (*key, *aim, use.damage, *self._rates(key, use.damage))

        rows = (row(key, use) for key, use in self._gear.items() if use.attacks)
        columns = (
            f"{self._who} ability attacks hits hit_rate criticals damage"
            " damage_a_second while_in_use"
        )
        return self._table("Weapons", columns, rows, most="damage")

    def wasted(self) -> Table:
        """Return the time that each combatant wasted, by its cause."""
        lost = dict(self._counts["wasted"])
        for (part, name, _, phase, _), figures in self._counts["phases"].items():
            if phase == "blocked":
                add(lost, (part, name, phase), figures)
        rows = (
            (*key, times, ticks, seconds, _over(seconds, self._counts["present"][key[:2]][2]))
            for key, (times, ticks, seconds) in lost.items()
        )
        columns = f"{self._who} cause times ticks seconds share"
        return self._table("Time wasted", columns, rows, most="ticks")

    def rolls(self) -> Table:
        """Return how often each of the ruleset's own rolls was made, and its mean values."""
        rolled: Counts = {}
        sums: dict[Row, Counter[str]] = defaultdict(Counter)
        for (*key, values), figures in self._counts["rolls"].items():
            add(rolled, tuple(key), figures)
            sums[tuple(key)].update({k: v * figures[0] for k, v in told_values(values).items()})

        def means(key: Row, times: int) -> str:
            return ", ".join(f"{name} {figure(sum_ / times)}" for name, sum_ in sums[key].items())

        rows = (
            (*key, times, _over(successes, tests), means(key, times))
            for key, (times, tests, successes) in rolled.items()
        )
        return self._table(
            "Rolls", f"{self._who} roll times success_rate means", rows, most="times"
        )

    def triggers(self) -> Table:
        """Return how often each trigger went off and each offer was taken."""
        columns = f"{self._who} kind name times fights"
        return self._table("Triggers and offers", columns, self._rows("triggers"), most="times")

    def effects(self) -> Table:
        """Return the damage and healing that each combatant dealt, by cause and type."""
        columns = f"{self._who} ability cause type times damage healing"
        title = "Damage and healing, by cause and type"
        return self._table(title, columns, self._rows("effects"), most="damage")

    def pools(self) -> Table:
        """Return how much each pool spent and gained."""
        columns = f"{self._who} pool ability spent gained"
        return self._table("Pools", columns, self._rows("pools"), most="spent")

    def setbacks(self) -> Table:
        """Return how often each combatant was delayed, pushed or otherwise set back."""

        def row(part: Row, name: str, event: str, times: int, amount: int) -> Row:
            setback, unit = _SETBACKS[event]
            return part, name, setback, times, amount if unit else None, unit

        rows = (row(*one) for one in self._rows("setbacks"))
        return self._table("Setbacks", f"{self._who} setback times amount unit", rows, most="times")

    def tactics(self) -> Table:
        """Return how often each line of each tactic fired."""
        return self._table("Tactic lines", "agent line fired fights", self._tactic_rows())

    def _rows(self, count: str) -> Iterator[Row]:
        """Return one of the counts as rows: its key's values, and then its figures."""
        return ((*key, *figures) for key, figures in self._counts[count].items())

    def _tactic_rows(self) -> Iterator[Row]:
        """Yield a row for each line of each agent, including the lines that never fired."""
        fired = {key: dict.fromkeys(self._lines.get(key, ()), (0, 0)) for key in self._agents()}
        # A Python agent has no list of lines, only the reasons that it gave.
        for (part, agent, reason), (times, fights) in sorted(self._counts["reasons"].items()):
            if reason in fired[part, agent] or not _SCRIPTED.match(reason):
                fired[part, agent][reason] = times, fights
        for key, lines in fired.items():
            yield from ((*key, line, *figures) for line, figures in lines.items())

    def _agents(self) -> list[tuple[Row, str]]:
        """Return each agent that appears, with the part of the logs that it is in."""
        return [(part, agent) for part, agent in sorted(self._counts["agents"])]

    def _rates(self, key: Row, amount: int) -> tuple[float | None, float | None]:
        """Return an amount for each second that its owner was up, and each that this gear was in
        use.
        """
        _, _, seconds, _, down, _, fled = self._counts["present"][key[:2]]
        # A weapon that is at work in both lanes at once is in use for the longer of the two.
        in_use = max(self._in_use.get((*key, beside), [0])[-1] for beside in (False, True))
        return _over(amount, seconds - down - fled), _over(amount, in_use)

    def _table(
        self, title: str, columns: str, rows: Iterable[Row], most: str = "", within: int = 1
    ) -> Table:
        """Build a table. Each row opens with a tuple of the values that `--by` splits it by.

        Given `most`, rows are sorted by that tuple, then by their first `within` columns, and then
        by the column `most`, largest first.
        """
        names = columns.split()
        if most:
            at = names.index(most) + 1
            rows = sorted(
                rows, key=lambda row: (row[0], _natural(row[1 : within + 1]), -row[at], str(row))
            )
        flat = [(*part, *map(_tidy, rest)) for part, *rest in rows]
        return Table([*self._split, *names], flat, title)


def _over(amount: float, whole: float) -> float | None:
    """Divide an amount by a whole, or return None if the whole is 0."""
    return amount / whole if whole > 1e-9 else None


def _tidy(value: object) -> object:
    """Drop the noise that summing leaves in a float."""
    # Twice, or the order in which a sum was taken could tip an exact half either way.
    return round(round(value, 10), 6) if isinstance(value, float) else value


def _natural(names: Row) -> list[str]:
    """Return a sort key for names in which orc-2 comes before orc-10."""
    return [
        re.sub(r"\d+", lambda found: found[0].zfill(9), name.casefold()) + name for name in names
    ]
