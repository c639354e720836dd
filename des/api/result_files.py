"""A sweep or a tournament is saved to these files, and resumes from their checkpoint."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from des.api.result import Result
from des.api.saved import TABLES, check_targets, stamp_of
from des.outputs import PROGRESS, check_target, has_content
from des.study.checkpoint import Checkpoint, checkpoint_path, read_stamp, refusal
from des.study.seeds import settle_seed

R = TypeVar("R", bound=Result)
Stamp = tuple[str, int]  # the fingerprint and the seed of the study that wrote a file
Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None


class ResultFiles:
    """This class holds the files that a study is saved as, with its seed and its checkpoint."""

    def __init__(
        self, out: Paths, kind: str, study: str, seed: int | None, overwrite: bool
    ) -> None:
        """Check the paths in `out`, and refuse any that holds a different study.

        `study` is the study's fingerprint. With no `seed`, the one in the saved files is used.
        """
        given = [out] if isinstance(out, str | os.PathLike) else out or []
        check_targets(given, kind)
        self.paths = [Path(path) for path in given]
        # A pipe or a device can be written to, but not resumed from.
        files = [path for path in self.paths if path.is_file() or not path.exists()]
        checkpoint_file = checkpoint_path(files[0]) if files else None
        if checkpoint_file is not None:
            check_target(checkpoint_file, PROGRESS)
        is_resuming = checkpoint_file is not None and not overwrite and has_content(checkpoint_file)
        stamps: dict[Path, Stamp | None]
        if checkpoint_file and is_resuming:  # the other files were checked when the study began
            stamps = {checkpoint_file: read_stamp(checkpoint_file)}
        elif overwrite:
            stamps = {}
        else:
            tables = [path for path in files if path.suffix.lower() in TABLES]
            stamps = {path: stamp_of(path) for path in tables if has_content(path)}
        self.seed = settle_seed(_agreed_seed(stamps, study, seed))
        self.checkpoint = (
            Checkpoint(checkpoint_file, study, self.seed, is_resuming) if checkpoint_file else None
        )

    def save(self, result: R) -> R:
        """Write the result to each file, then delete the checkpoint, and return the result."""
        for path in self.paths:
            result.save(path)
        if self.checkpoint is not None:
            self.checkpoint.path.unlink(missing_ok=True)
        return result


def _agreed_seed(stamps: dict[Path, Stamp | None], study: str, seed: int | None) -> int | None:
    """Return `seed`, or else the files' own. Refuse a file from another study or another seed."""
    for path, stamp in stamps.items():
        if stamp is None or stamp[0] != study:
            raise refusal(path, "it is from a different study")
        _, saved_seed = stamp
        if seed not in (None, saved_seed):
            raise refusal(path, f"it is from a different study, with seed {saved_seed}")
        seed = saved_seed
    return seed
