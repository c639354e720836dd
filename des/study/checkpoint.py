"""Going on with a study that was killed.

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
from typing import BinaryIO

from des.documents.problems import InputError, Where, input_error, quote
from des.outputs import PROGRESS, output
from des.study.workers.sample import Ending, GearTotals, MemberTotals, Sample, Standing, VariantInfo
from des.version import VERSION

CHECKPOINT_FORMAT = 1


def fingerprint(*design: object) -> str:
    """Return a hash of everything that decides a study's result, except the seed."""
    # The letter keeps a spreadsheet from reading it as a number.
    return "s" + hashlib.sha256(json.dumps([VERSION, *design]).encode()).hexdigest()[:15]


def checkpoint_path(out: str | os.PathLike[str]) -> Path:
    """Return where the checkpoint of a study that is saved as `out` goes."""
    return Path(f"{os.fspath(out)}.progress")


class Checkpoint:
    """A study's samples on disk: a line that names it, then each after its size and checksum."""

    def __init__(self, path: Path, study: str, seed: int, begun: bool) -> None:
        self.path = path
        self._opening = {
            "format": CHECKPOINT_FORMAT,
            "version": VERSION,
            "study": study,
            "seed": seed,
        }
        self._file: BinaryIO | None = None
        self._begun = begun

    def read(self, fights: int, logged: bool) -> Iterator[Sample]:
        """Yield the samples so far, of so many fights a variant. What follows a flaw is dropped."""
        if not self._begun:
            return
        file = self._file = self.path.open("r+b")
        file.readline()
        sound, done = file.tell(), 0
        while (sample := _next_sample(file)) and (sample.log or not logged):
            if (sample.variant, sample.start) != divmod(done, fights):
                break
            sound, done = file.tell(), done + len(sample.winners)
            yield sample
        file.seek(sound)
        file.truncate()

    def write(self, sample: Sample) -> None:
        """Append a sample to the checkpoint, creating the file for the first one."""
        if self._file is None:
            with output(self.path, PROGRESS) as file:
                file.write(json.dumps(self._opening).encode() + b"\n")
            self._file = self.path.open("ab")
        fields = vars(sample) | {"log": None}
        entry = json.dumps(fields, default=vars, separators=(",", ":")).encode() + b"\n"
        entry += zlib.compress(sample.log, 1) if sample.log else b""
        self._file.write(b"%d %d\n%b" % (len(entry), zlib.crc32(entry), entry))
        self._file.flush()

    def close(self) -> None:
        """Close the checkpoint's file, if it is open."""
        if self._file is not None:
            self._file.close()


def _next_sample(file: BinaryIO) -> Sample | None:
    """Read the next sample, or return None if it is cut off or fails its checksum."""
    try:
        size, checksum = map(int, file.readline(40).split())
        entry = file.read(min(size, os.fstat(file.fileno()).st_size))
        if zlib.crc32(entry) != checksum:
            return None
        line, _, log = entry.partition(b"\n")
        read = json.loads(line)
        return replace(
            Sample(**read),
            info=read["info"] and VariantInfo(**read["info"]),
            endings=[Ending(*ending) for ending in read["endings"]],
            tallies=[MemberTotals(*tally) for tally in read["tallies"]],
            gear=[GearTotals(*use) for use in read["gear"]],
            best=Standing(*read["best"]),
            worst=Standing(*read["worst"]),
            log=log and zlib.decompress(log),
        )
    except (ValueError, TypeError, zlib.error):
        return None


def read_stamp(path: Path) -> tuple[str, int] | None:
    """Return the study and the seed that a checkpoint is from, if it says."""
    try:
        with path.open("rb") as file:
            opening = json.loads(file.readline(1000))
        made = opening["format"], opening["version"]
        stamp = str(opening["study"]), int(opening["seed"])
    except (ValueError, KeyError, TypeError):
        return None
    if made != (CHECKPOINT_FORMAT, VERSION):
        raise refusal(path, f"it has format {quote(made[0])}, of tickfight {quote(made[1])}")
    return stamp


def refusal(path: Path, cause: str) -> InputError:
    """Return the error for a file that this study cannot go on from."""
    return input_error(
        Where(str(path)), cause, "Name another file, or add --overwrite to replace it"
    )
