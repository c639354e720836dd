"""This module checks that a log has each of its fights exactly once."""

from __future__ import annotations

from collections import defaultdict

from des.documents.problems import InputError, Where, input_error
from des.engine.state.fight import Event
from des.log.header import Header
from des.wording import counted

ENDS = ("fight_end", "day_end", "log_end")
BOUNDARIES = ("header", *ENDS)  # the events that frame fights and logs
_FIRST_WITH_AN_END = 2  # a log of format 1 has no `log_end`


def damage(where: Where, cause: str) -> InputError:
    """Return the error for a log that is damaged at this place."""
    return input_error(where, f"the log is damaged: {cause}", "The same seed writes the log again")


class Completeness:
    """This class finds the fights that are missing, doubled or cut off in one file.

    It is given the file's `BOUNDARIES` lines in order. The file may be several logs, end to end.
    """

    def __init__(self, name: str) -> None:
        """Start at the top of the file that messages call `name`."""
        self.fights = 0  # finished fights so far, in the whole file
        self._name = name
        self._faults: dict[str, str] = {}  # the first message of each sort of fault
        self._header: Header | None = None  # of the current variant; None between two logs
        self._next_fight = 0  # the number of the fight that should end next
        self._fights_before = 0  # in the file's earlier logs
        self._line = 0  # the number of the last line that was added
        # The fight numbers under earlier headers, by scenario, version, seed and variant.
        self._fights_seen: dict[tuple[object, ...], list[range]] = defaultdict(list)
        self._earlier: list[range] = []  # the entry of `_fights_seen` for the current header

    def add(self, number: int, line: Event) -> None:
        """Record the next of the `BOUNDARIES` lines of the file."""
        where = Where(self._name, number)
        if line["event"] == "header":
            self._begin_variant(Header.of(line, where))
        elif self._header is None:
            raise damage(where, "it goes on after its `log_end`, with no new `header`")
        elif line["event"] == "fight_end" and self._header.is_day:
            pass  # a day is counted once, at its own end
        elif line["event"] in ("fight_end", "day_end"):
            self._count_fight(self._header, where, line.get("variant"), line.get("fight"))
        else:
            self._end_log(where, line.get("fights"))
        self._line = number

    def faults(self, cut: str) -> str:
        """Return the file's faults as one message, which is empty if the file is whole.

        `cut` is the message for a file that breaks off in the middle of a fight, or else empty.
        """
        if cut:
            self._faults["cut"] = cut
        self._end_unclosed_log(Where(self._name, self._line))
        return "; ".join(self._faults.values())

    def _begin_variant(self, header: Header) -> None:
        """Begin a variant, and note any variant that was skipped."""
        if self._header is not None and header.variant <= self._header.variant:
            # Variants only go up within a log, so another log begins here.
            self._end_unclosed_log(Where(self._name, self._line))
        expected_variant = 0 if self._header is None else self._header.variant + 1
        if header.variant > expected_variant:
            self._note_fault("missing", header.where, f"variant {expected_variant} is missing")
        self._end_variant()
        self._header = header
        self._next_fight = header.fight
        # Two headers that agree in all of these stand for the same series of fights.
        series = (hash(header.text), header.version, header.seed, header.variant)
        self._earlier = self._fights_seen[series]

    def _count_fight(self, header: Header, where: Where, variant: object, fight: object) -> None:
        """Count a finished fight, and note if one is missing before it or it is a duplicate.

        `variant` and `fight` are the fields of its `fight_end` line, which have not been checked.
        """
        if variant != header.variant or not isinstance(fight, int):
            raise damage(where, f"this is no fight of variant {header.variant}, as its header is")
        this_fight = f"fight {fight} of variant {variant}"
        if fight < self._next_fight:
            raise damage(
                where, f"{this_fight} is doubled or out of order: {self._next_fight} comes next"
            )
        if fight > self._next_fight:
            gap = f"fight {self._next_fight} is" if fight == self._next_fight + 1 else "fights are"
            self._note_fault("missing", where, f"{gap} missing before {this_fight}")
        if any(fight in earlier for earlier in self._earlier):
            self._note_fault(
                "doubled", where, f"{this_fight} is doubled: an earlier log in the file has it"
            )
        self._next_fight = fight + 1
        self.fights += 1

    def _end_log(self, where: Where, written: object) -> None:
        """End a log, comparing the fights found with the number that it says were written."""
        found = self.fights - self._fights_before
        if not isinstance(written, int) or found > written:
            raise damage(where, f"it has {counted(found, 'fight')}, more than its `log_end` says")
        if found < written:
            self._note_fault(
                "missing", where, f"fights are missing: it has {found:,} of {written:,}"
            )
        self._end_variant()
        self._header = None
        self._fights_before = self.fights

    def _end_unclosed_log(self, where: Where) -> None:
        """End the current log, if there is one, although no `log_end` line has closed it.

        That is a fault, except in the first log format, which had no such line.
        """
        if self._header is not None and self._header.format >= _FIRST_WITH_AN_END:
            self._note_fault("cut", where, "the log is cut off: no `log_end` line follows")
        found = self.fights - self._fights_before
        self._end_log(where, written=found)  # with no count to compare with, none is missing

    def _end_variant(self) -> None:
        """Remember which fights this variant held, to find duplicates later in the file."""
        if self._header is not None:
            self._earlier.append(range(self._header.fight, self._next_fight))

    def _note_fault(self, sort: str, where: Where, fault: str) -> None:
        """Record a fault, unless one of its sort has been recorded already."""
        self._faults.setdefault(sort, f"{where}: {fault}")
