"""This module reads a log a fight at a time, from JSON Lines, gzip or Parquet."""

from __future__ import annotations

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from des.documents.problems import InputError, Where, input_error
from des.engine.state.fight import Event
from des.log.completeness import BOUNDARIES, ENDS, Completeness, damage
from des.log.events import fault_in, fill_in, misfit_in
from des.log.header import Header
from des.version import LOG_FORMAT
from des.wording import counted

LONGEST_LINE = 32 << 20  # bytes
_READ = 1 << 18  # bytes to read at a time
_HOW_TO_GET_A_LOG = "`tickfight run` writes one, and so does --log on any study"

Line = tuple[int, Event]  # with its number in the file, from 1


@dataclass(frozen=True)
class LoggedFight:
    """A whole fight, or a whole day. `lines` are the numbers of its `events` in the file."""

    header: Header
    events: list[Event] = field(repr=False)
    lines: list[int] = field(repr=False)

    @property
    def number(self) -> int:
        """Return the fight's number within its variant."""
        return int(self.events[0]["fight"])


@dataclass(frozen=True)
class Block:
    """Lines of JSON that stop at the end of a fight, or of a log."""

    first_line: int
    data: bytes


class LogReader:
    """A log file. Looping over it gives every whole fight, in flat memory.

    Once the end is reached, `loss` says what is cut off, missing or doubled.
    It is empty for a whole log.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Check that the file is a log, detect its format, and read its first header."""
        self.path = Path(path)
        self.name = os.fspath(path)  # as the user wrote it, for messages
        self.loss = ""
        self._cut = ""  # the message for a log that breaks off in a fight
        # Each shape is an event's kind, keys and value types, which need checking only once.
        self._valid_shapes: set[tuple[object, ...]] = set()
        if not self.path.is_file():
            cause = "this is not a file" if self.path.exists() else "there is no such file"
            raise input_error(
                Where(self.name), cause, f"Give the path of a log: {_HOW_TO_GET_A_LOG}"
            )
        try:
            with self.path.open("rb") as file:
                magic = file.read(4)
        except OSError as error:
            raise input_error(Where(self.name), f"it cannot be read: {error.strerror}") from None
        self.is_parquet = magic == b"PAR1"
        self._is_gzip = magic.startswith(b"\x1f\x8b")
        self.header = self._first_header()

    def __iter__(self) -> Iterator[LoggedFight]:
        return self.to_fights(self.lines())

    def lines(self) -> Iterator[Line]:
        """Yield every numbered line, except those of an unfinished fight.

        Missing and doubled fights are noted, but the fields of events are not checked.
        """
        check = Completeness(self.name)
        for number, line in self._lines_of_whole_fights():
            if line.get("event") in BOUNDARIES:
                check.add(number, line)
            yield number, line
        self.finish(check)

    def finish(self, check: Completeness) -> None:
        """Set `loss`, now that the whole log has been read."""
        self.loss = check.faults(self._cut)

    def no_fights(self) -> InputError:
        """Return the error for a log that has no whole fight."""
        cause = self.loss or f"{self.name}: the log has only a header"
        return input_error(None, f"{cause}, so it has no whole fight")

    def _lines_of_whole_fights(self) -> Iterator[Line]:
        """Yield the lines of every whole fight, from either JSON Lines or Parquet."""
        if not self.is_parquet:
            for block in self.blocks(_READ):
                yield from self.parse(block)
            return
        unfinished: list[Line] = []
        for number, line in self._parquet_rows():
            unfinished.append((number, line))
            if line["event"] in BOUNDARIES:  # a header or an end, so no fight is under way
                yield from unfinished
                unfinished.clear()
        if unfinished:
            first_line, _ = unfinished[0]
            self.note_loss(first_line, len(unfinished))

    def fight(self, number: int | None = None, variant: int | None = None) -> LoggedFight:
        """Return the first whole fight that has this number and variant. None matches any."""
        last = None
        for fight in self:
            if number in (None, fight.number) and variant in (None, fight.header.variant):
                return fight
            last = fight
        if last is None:
            raise self.no_fights()
        asked = "fight" + ("" if number is None else f" {number}")
        asked += "" if variant is None else f" of variant {variant}"
        fix = f"Its last is fight {last.number} of variant {last.header.variant}"
        raise input_error(Where(self.name), f"the log has no {asked}", fix)

    def blocks(self, size: int) -> Iterator[Block]:
        """Yield the whole fights of a text log, about `size` bytes at a time, not yet parsed.

        Bytes gather in a buffer. Whenever it has grown by `size`, its whole fights are cut off
        and yielded, and the start of the next fight stays behind.
        """
        buffer = bytearray()
        first_line = 1  # the number of the buffer's first line
        searched = 0  # bytes of the buffer that are known to hold no end of a fight
        line_length = 0  # of the last line so far
        is_truncated = False
        try:
            for chunk in self._chunks():
                buffer += chunk
                line_length = _last_line_length(line_length, chunk)
                if line_length > LONGEST_LINE:
                    raise self._too_long(first_line + buffer.count(b"\n"))
                if len(buffer) - searched < size:
                    continue
                whole_lines_end = buffer.rfind(b"\n") + 1
                fights_end = _end_of_last_fight(buffer, searched, whole_lines_end)
                searched = whole_lines_end - fights_end  # once the fights are taken off
                if fights_end:
                    block = Block(first_line, _take_start(buffer, fights_end))
                    first_line += block.data.count(b"\n")
                    yield block
        except EOFError:  # a gzip stream is cut off
            is_truncated = True
        # What is left is the last whole fights, and then the start of any that is unfinished.
        if fights_end := _end_of_last_fight(buffer, 0, len(buffer)):
            block = Block(first_line, _take_start(buffer, fights_end))
            first_line += block.data.count(b"\n")
            yield block
        self._check_tail(Block(first_line, bytes(buffer)), is_truncated)

    def parse(self, block: Block) -> Iterator[Line]:
        """Yield the numbered events in a block of JSON Lines."""
        for number, written in enumerate(block.data.split(b"\n"), block.first_line):
            if line := _parse(written):
                yield number, line
            elif written.strip():
                raise self._damage(number, "the line is not a JSON event")

    def to_fights(self, lines: Iterable[Line]) -> Iterator[LoggedFight]:
        """Yield the fights in these lines, and raise an error at the first damaged line."""
        fight = LoggedFight(self.header, [], [])
        start = 0  # the index of the event whose `seq` is 0. Each fight of a day has one
        for number, line in lines:
            if line.get("event") == "header" and not fight.events:
                fight = LoggedFight(Header.of(line, Where(self.name, number)), [], [])
                continue
            if fight.header.format < LOG_FORMAT:
                fill_in(line)  # an older format lacks some fields
            self._check_fields(number, line)
            if line["seq"] != (expected := len(fight.events) - start):
                cause = f"`seq` is {line['seq']} where {expected} should come next"
                raise self._damage(number, f"{cause}, so lines are missing or out of order")
            if line["event"] == "log_end" and not fight.events:
                continue  # it stands between fights, and is part of none
            fight.events.append(line)
            fight.lines.append(number)
            if line["event"] in ("fight_end", "day_end"):
                if misfit := misfit_in(fight.events[start:]):
                    index, cause = misfit
                    raise self._damage(fight.lines[start + index], cause)
                start = len(fight.events)
                if line["event"] == "day_end" or not fight.header.is_day:
                    yield fight
                    fight, start = LoggedFight(fight.header, [], []), 0

    def note_loss(self, first_line: int, lines: int) -> None:
        """Record that the log is cut off at this line, and how many lines are left out."""
        lost = f"{counted(lines, 'line')} of an unfinished fight left out"
        self._cut = f"{self.name}:{first_line}: the log is cut off"
        self._cut += f"; {lost}" if lines else " where a fight should begin"

    def _check_fields(self, number: int, line: Event) -> None:
        """Raise an error if a field of the line is missing or has the wrong type."""
        # Most lines have the kind, keys and types of one that has already passed.
        shape = (str(line.get("event")), *line, *map(type, line.values()))
        if shape in self._valid_shapes:
            return
        if fault := fault_in(line):
            raise self._damage(number, fault)
        self._valid_shapes.add(shape)

    def _check_tail(self, tail: Block, is_truncated: bool) -> None:
        """Check that what follows the last whole fight is the start of one, and note its loss."""
        # The last line may be cut in the middle, so only those before it have to be valid.
        whole_lines, _, last_line = tail.data.rstrip().rpartition(b"\n")
        for _ in self.to_fights(self.parse(Block(tail.first_line, whole_lines))):
            pass  # reading them raises an error if any is damaged
        lost_lines = [  # a header is no part of a fight, so it does not count as lost
            number
            for number, line in enumerate(tail.data.split(b"\n"), tail.first_line)
            if line.strip() and _parse(line).get("event") != "header"
        ]
        if is_truncated or last_line:
            self.note_loss(lost_lines[0] if lost_lines else tail.first_line, len(lost_lines))

    def _first_header(self) -> Header:
        """Return the header that the file opens with, or refuse a file that is not a log."""
        if self.is_parquet:
            number, line = next(self._parquet_rows(max_rows=1), (1, {}))
        else:
            number, line = self._first_line()
        where = Where(self.name, number)
        if line.get("event") != "header":
            cause = "this is not a Tickfight log: it does not open with a whole `header` line"
            raise input_error(where, cause, _HOW_TO_GET_A_LOG)
        return Header.of(line, where)

    def _first_line(self) -> Line:
        """Return the first line that is not blank, without reading the rest of the file."""
        start = bytearray()
        try:
            for data in self._chunks():
                start += data
                if b"\n" in start.lstrip() or len(start) > LONGEST_LINE:
                    break
        except EOFError:
            pass  # a gzip stream that is cut off may still have a whole first line
        written = start.lstrip()
        blank_lines = start.count(b"\n", 0, len(start) - len(written))
        return blank_lines + 1, _parse(written.partition(b"\n")[0])

    def _chunks(self) -> Iterator[bytes]:
        """Yield the file's bytes in chunks.

        A gzip stream that is cut off raises `EOFError` after all that came before.
        """
        opened = gzip.GzipFile(self.path) if self._is_gzip else self.path.open("rb")
        try:
            with opened as file:
                assert isinstance(file, io.BufferedIOBase)
                yield file.read(len(codecs.BOM_UTF8)).removeprefix(codecs.BOM_UTF8)
                while data := file.read1(_READ):
                    yield data
        except (gzip.BadGzipFile, zlib.error) as error:
            raise input_error(
                Where(self.name), f"the compressed data is damaged: {error}"
            ) from None

    def _parquet_rows(self, max_rows: int | None = None) -> Iterator[Line]:
        """Return the rows of a Parquet log as numbered events."""
        from des.log.database import parquet_lines

        return parquet_lines(self.path, self.name, max_rows)

    def _too_long(self, number: int) -> InputError:
        """Return the error for a line that is longer than `LONGEST_LINE`."""
        cause = f"the line is over the limit of {LONGEST_LINE >> 20} MB"
        return input_error(Where(self.name, number), cause)

    def _damage(self, number: int, cause: str) -> InputError:
        """Return the error for damage on this line of the log."""
        return damage(Where(self.name, number), cause)


def _parse(written: bytes | bytearray) -> Event:
    """Return the JSON object on a line, or an empty one if the line holds something else."""
    try:
        line = orjson.loads(written)
    except orjson.JSONDecodeError:
        return {}
    return line if isinstance(line, dict) else {}


def _last_line_length(length_before: int, chunk: bytes) -> int:
    """Return the length of a file's last line so far, once one more chunk has been read."""
    last_newline = chunk.rfind(b"\n")
    return length_before + len(chunk) if last_newline < 0 else len(chunk) - last_newline


def _take_start(buffer: bytearray, length: int) -> bytes:
    """Remove the first `length` bytes from a buffer, and return them."""
    start = bytes(memoryview(buffer)[:length])  # a plain slice would copy them twice
    del buffer[:length]
    return start


def _end_of_last_fight(data: bytearray, start: int, stop: int) -> int:
    """Return the offset after the last line that ends a fight or a log, or 0 if there is none."""
    # Search backward for the text of `fight_end` or `log_end`, and parse only lines that have it.
    while (match := data.rfind(b'_end"', start, stop)) >= 0:
        line_start = data.rfind(b"\n", 0, match) + 1
        newline = data.find(b"\n", match)
        line_end = len(data) if newline < 0 else newline + 1
        if _parse(data[line_start:line_end]).get("event") in ENDS:
            return line_end
        stop = line_start
    return 0
