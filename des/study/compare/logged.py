"""Each variant's tallies are kept in temporary files, fight by fight, so that memory stays flat."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from des.documents.problems import Where, input_error
from des.log.batches import each_batch
from des.log.changes import Changes
from des.log.database import Connection, literal
from des.log.header import Header
from des.log.reader import LogReader
from des.log.tallies import FIELDS_TALLIED, Key, Tally, tally
from des.study.compare.results import CURVE_FIGHTS
from des.study.curves.results import CurveSet
from des.study.curves.totals import FIELDS_NEEDED, CurveTotals

PAGE_FIGHTS = 1024  # fights that are kept in one file, and held in memory together
Column = NDArray[np.float64]  # a value for each fight
Mask = NDArray[np.bool_]
_OF_SIDES = ("won", "day_won")
# Neither curves nor tallies read these fields, and a log loads faster without them.
_UNREAD = {"missile", "critical", "ticks_lost", "type", "pool", "rolled_for", "success", "values"}


class Page(dict[Key, Column]):
    """A page has each tally for a run of fights. One that never came up is all zeros."""

    def __missing__(self, key: Key) -> Column:
        return np.zeros(PAGE_FIGHTS)


class LoggedVariant:
    """This class holds the tallies of one variant of a log, by member."""

    def __init__(self, log: LogReader, number: int | None, folder: Path) -> None:
        """Prepare to read the variant of this `number`, or else the log's first, into `folder`."""
        self.log = log
        self.number = log.header.variant if number is None else number
        self.keys: dict[Key, int] = {}  # each with its row in a page
        self.pages: set[int] = set()  # the numbers of those that have fights
        self.others = 0  # how many other variants the log has
        self._header: Header | None = None
        self._folder = folder
        folder.mkdir()

    @property
    def header(self) -> Header:
        """Return the variant's header, or raise an error if the log has none."""
        if self._header is None:
            cause = f"the log has no variant {self.number}"
            fix = f"It has {self.others:,}, and --variants chooses among them"
            if self.others == 1:
                fix = "It has only one. Give a second log, or a scenario and --vary PATH=A,B"
            raise input_error(Where(self.log.name), cause, fix)
        return self._header

    @cached_property
    def member_of(self) -> dict[str, str]:
        """Return the member of each combatant, such as `orc` for `orc-2`."""
        scenario = self.header.scenario
        fights = scenario.encounters if self.header.is_day else [scenario]
        groups = [group for fight in fights for group in fight.built.lineup.groups]
        return {str(actor): str(group.name) for group in groups for actor in group.actors}

    @cached_property
    def sides_of(self) -> dict[str, list[str]]:
        """Return the side of each member, once the log is read. In a day, one may be on several."""
        sides: dict[str, list[str]] = {}
        for key in sorted(self.keys):
            if key.counter == "joins_side":
                sides.setdefault(key.who, []).append(key.what)
        return sides

    @property
    def members(self) -> list[str]:
        """Return the members that joined any fight."""
        return sorted(key.who for key in self.keys if key.counter == "count")

    def note_header(self, header: Header) -> None:
        """Take note of the log's next header."""
        if header.variant != self.number:
            self.others += 1
        elif self._header is None:
            self._header = header
        else:
            cause = "another log begins here, and its fights have the same numbers"
            raise input_error(header.where, cause, "Compare logs that are not joined end to end")

    def add(self, tallies: Iterable[Tally]) -> None:
        """Append this variant's part of a batch's tallies to the files of their pages."""
        own = [one for one in tallies if one.variant == self.number]
        if not own:
            return
        rows = np.repeat([self._row(one.key) for one in own], [len(one.fights) for one in own])
        pages, places = np.divmod(np.concatenate([one.fights for one in own]), PAGE_FIGHTS)
        cells = rows * PAGE_FIGHTS + places
        amounts = np.concatenate([one.amounts for one in own])
        for page in np.unique(pages).tolist():
            self.pages.add(page)
            with (self._folder / str(page)).open("ab") as file:
                np.save(file, cells[pages == page])
                np.save(file, amounts[pages == page])

    def _row(self, key: Key) -> int:
        """Return the row of a page that a tally is added to. A member's combatants share one."""
        if key.counter not in _OF_SIDES:
            who, other = (self.member_of.get(name, name) for name in (key.who, key.other))
            key = Key(who, key.what, key.counter, other)
        return self.keys.setdefault(key, len(self.keys))

    def page(self, number: int) -> Page:
        """Return the tallies of one page of fights. A day's are added up over its fights."""
        cells = np.zeros(len(self.keys) * PAGE_FIGHTS)
        if number in self.pages:
            with (self._folder / str(number)).open("rb") as file:
                while file.peek(1):
                    np.add.at(cells, np.load(file), np.load(file))
        return Page(zip(self.keys, cells.reshape(-1, PAGE_FIGHTS), strict=True))

    def played(self, page: Page) -> Mask:
        """Return which of a page's fights, or days, the log has to their end."""
        return page[Key("", "", "days" if self.header.is_day else "fights")] > 0

    def wins(self, page: Page, side: str) -> Column:
        """Return a 1 for each of a page's fights, or days, that a side won, or "" drew."""
        return page[Key(side, "", "day_won" if self.header.is_day else "won")]


def read(variants: Sequence[LoggedVariant], folder: Path) -> list[list[CurveSet]]:
    """Tally the variants in one pass over each log, and return the curves of each.

    Temporary files go in `folder`.
    """
    curves = CurveTotals(by_variant=True)
    drawn = " OR ".join(
        f"(log = {literal(one.log.name)} AND variant = {one.number}"
        f" AND fight < {one.log.header.fight + CURVE_FIGHTS})"
        for one in variants
    )

    def work(connection: Connection, _batch: int) -> tuple[list[Tally], Changes | None]:
        tallies = list(tally(connection))
        if not connection.sql(f"SELECT 1 FROM events WHERE {drawn} LIMIT 1").fetchall():
            return tallies, None
        connection.execute(f"DELETE FROM events WHERE NOT ({drawn})")
        return tallies, curves.measure(connection)

    logs = list(dict.fromkeys(variant.log for variant in variants))
    columns = sorted({*FIELDS_NEEDED, *FIELDS_TALLIED} - _UNREAD)
    for log, headers, (tallies, changes) in each_batch(logs, folder, work, columns):
        if changes is not None:
            curves.add(log, headers, changes)
        for variant in variants:
            if variant.log is log:
                for header in headers:
                    variant.note_header(header)
                variant.add(tallies)
    sets = curves.sets()
    return [[one for one in sets if one.header == variant.header] for variant in variants]
