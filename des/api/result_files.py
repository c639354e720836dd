"""Where a sweep or a tournament is saved, and the checkpoint from which it goes on."""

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
Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None


class ResultFiles:
    """The files that a study is saved as. With no seed given, it takes the one saved in them."""

    def __init__(
        self, out: Paths, kind: str, study: str, seed: int | None, overwrite: bool
    ) -> None:
        named = [out] if isinstance(out, str | os.PathLike) else out or []
        check_targets(named, kind)
        self.paths = [Path(path) for path in named]
        files = [path for path in self.paths if path.is_file() or not path.exists()]
        place = checkpoint_path(files[0]) if files else None
        if place is not None:
            check_target(place, PROGRESS)
        begun = place is not None and not overwrite and has_content(place)
        stamps = {place: read_stamp(place)} if place and begun else {}
        # An unfinished study's files were let through when it began.
        for path in () if overwrite or begun else files:
            if path.suffix.lower() in TABLES and has_content(path):
                stamps[path] = stamp_of(path)
        for path, stamp in stamps.items():
            if stamp is None or stamp[0] != study:
                raise refusal(path, "it is from a different study")
            if seed not in (None, stamp[1]):
                raise refusal(path, f"it is from a different study, with seed {stamp[1]}")
            seed = stamp[1]
        self.seed = settle_seed(seed)
        self.checkpoint = Checkpoint(place, study, self.seed, begun) if place else None

    def save(self, result: R) -> R:
        """Write each file, and only then delete the checkpoint."""
        for path in self.paths:
            result.save(path)
        if self.checkpoint is not None:
            self.checkpoint.path.unlink(missing_ok=True)
        return result
