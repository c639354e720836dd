"""A checkpoint lets a study that was killed go on from where it stopped.

Its samples are added to a checkpoint beside the file that it will be saved as. Reading them back is
the same to a study as playing them, so the result does not depend on where it was stopped.
"""

from __future__ import annotations

import hashlib
import json
import os
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from des.documents.problems import InputError, Where, input_error, quote
from des.outputs import PROGRESS, output
from des.study.workers.sample import (
    Ending,
    GearTotals,
    MemberTotals,
    Sample,
    Stakes,
    Standing,
    Toll,
    VariantInfo,
)
from des.version import VERSION

CHECKPOINT_FORMAT = 1
# The most bytes to read as one line, in case the file is damaged.
_LONGEST_SIZE_LINE = 40
_LONGEST_FIRST_LINE = 1000


def fingerprint(*design: object) -> str:
    """Return a hash of everything that decides a study's result, except the seed."""
    digest = hashlib.sha256(json.dumps([VERSION, *design]).encode()).hexdigest()
    return "s" + digest[:15]  # the letter keeps a spreadsheet from reading it as a number


def checkpoint_path(out: str | os.PathLike[str]) -> Path:
    """Return where the checkpoint of a study that is saved as `out` goes."""
    return Path(f"{os.fspath(out)}.progress")


class Checkpoint:
    """A checkpoint is a file of a study's samples.

    Its first line names the study. Each sample follows a line with its size and checksum.
    """

    def __init__(self, path: Path, study: str, seed: int, exists: bool) -> None:
        """Prepare a checkpoint for the study with this fingerprint. Set `exists` to resume it."""
        self.path = path
        self._first_line = {
            "format": CHECKPOINT_FORMAT,
            "version": VERSION,
            "study": study,
            "seed": seed,
        }
        self._file: BinaryIO | None = None
        self._exists = exists

    def read(self, fights: int, logged: bool) -> Iterator[Sample]:
        """Yield the saved samples, and cut the file off at the first that is damaged or misplaced.

        Each variant has `fights` fights. If the study is `logged`, a sample needs its log lines.
        """
        if not self._exists:
            return
        file = self._file = self.path.open("r+b")
        file.readline()  # skip the line that names the study
        valid_size = file.tell()
        fights_read = 0
        while sample := _next_sample(file):
            lacks_log = logged and not sample.log
            next_variant, next_fight = divmod(fights_read, fights)
            is_next = sample.variant == next_variant and sample.start == next_fight
            if lacks_log or not is_next:
                break
            valid_size = file.tell()
            fights_read += len(sample.winners)
            yield sample
        file.seek(valid_size)
        file.truncate()

    def write(self, sample: Sample) -> None:
        """Append a sample to the checkpoint, creating the file for the first one.

        It is a line with the entry's size and checksum, and then the entry: a line of JSON, and any
        log lines, compressed.
        """
        if self._file is None:
            with output(self.path, PROGRESS) as file:
                file.write(json.dumps(self._first_line).encode() + b"\n")
            self._file = self.path.open("ab")
        fields = vars(sample) | {"log": None}
        entry = json.dumps(fields, default=vars, separators=(",", ":")).encode() + b"\n"
        if sample.log:
            entry += zlib.compress(sample.log, zlib.Z_BEST_SPEED)
        size_line = f"{len(entry)} {zlib.crc32(entry)}\n".encode()
        self._file.write(size_line + entry)
        self._file.flush()

    def close(self) -> None:
        """Close the checkpoint's file, if it is open."""
        if self._file is not None:
            self._file.close()


def _next_sample(file: BinaryIO) -> Sample | None:
    """Read the next sample, or return None if it is cut off or fails its checksum."""
    try:
        size, checksum = map(int, file.readline(_LONGEST_SIZE_LINE).split())
        file_size = os.fstat(file.fileno()).st_size
        entry = file.read(min(size, file_size))  # a damaged `size` could be huge
        if zlib.crc32(entry) != checksum:
            return None
        line, _, log = entry.partition(b"\n")
        fields = json.loads(line)
        # JSON has turned the sample's records into lists and dictionaries, so build them again.
        return replace(
            Sample(**fields),
            info=_restored_info(fields["info"]) if fields["info"] else None,
            toll=Toll(*fields["toll"]),
            endings=[Ending(*ending) for ending in fields["endings"]],
            tallies=[MemberTotals(*tally) for tally in fields["tallies"]],
            gear=[GearTotals(*use) for use in fields["gear"]],
            best=Standing(*fields["best"]),
            worst=Standing(*fields["worst"]),
            log=zlib.decompress(log) if log else b"",
        )
    except (ValueError, TypeError, zlib.error):
        return None


def _restored_info(fields: dict[str, Any]) -> VariantInfo:
    """Build a variant's info again from its JSON values."""
    info = VariantInfo(**fields)
    return replace(info, stakes=Stakes(*info.stakes) if info.stakes else None)


def read_stamp(path: Path) -> tuple[str, int] | None:
    """Return the fingerprint and the seed of the study that wrote a checkpoint.

    Return None if its first line is damaged, and raise an error if another version wrote it.
    """
    try:
        with path.open("rb") as file:
            first_line = json.loads(file.readline(_LONGEST_FIRST_LINE))
        file_format, version = first_line["format"], first_line["version"]
        stamp = str(first_line["study"]), int(first_line["seed"])
    except (ValueError, KeyError, TypeError):
        return None
    if file_format != CHECKPOINT_FORMAT or version != VERSION:
        raise refusal(path, f"it has format {quote(file_format)}, of tickfight {quote(version)}")
    return stamp


def refusal(path: Path, cause: str) -> InputError:
    """Return the error for a file that this study cannot go on from."""
    return input_error(
        Where(str(path)), cause, "Name another file, or add --overwrite to replace it"
    )
