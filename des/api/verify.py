"""`des.verify` checks that a log replays identically."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from des.show.verdict import describe
from des.study.verify import VerdictData, replay_log


class Verdict(VerdictData):
    """A verdict is true if the log is whole and replays identically. As text, it says why."""

    def __str__(self) -> str:
        return describe(self)


def verify(log: str | os.PathLike[str], *, agents: Iterable[Any] = ()) -> Verdict:
    """Play each fight again, and stop at the first line that differs.

    A log names a user's Python agent and never loads it: give its path or its class in `agents`.
    """
    return Verdict(**vars(replay_log(log, agents)))
