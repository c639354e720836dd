"""`des.sheet` shows a member's whole sheet as it will be played."""

from __future__ import annotations

import html
import os
from dataclasses import asdict, dataclass
from typing import Any

from des.config.scenario import Changes, ScenarioLike, load
from des.show.character_sheet import describe
from des.study.character_sheet import sheet_of
from des.study.character_sheet.data import SheetData


@dataclass(frozen=True, kw_only=True)
class Sheet(SheetData):
    """A member's numbers, gear and features, with where each number comes from."""

    def to_dict(self) -> dict[str, Any]:
        """Return the sheet as the JSON values that `--json` prints."""
        return asdict(self)

    def __str__(self) -> str:
        return describe(self)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"


def sheet(
    scenario: ScenarioLike,
    member: str,
    *,
    game: str | os.PathLike[str] | None = None,
    ruleset: str | os.PathLike[str] | None = None,
    tick: str | float | None = None,
    set: Changes | None = None,
) -> Sheet:
    """Return the sheet of one member of a scenario, as it enters the fight."""
    loaded = load(scenario, game=game, ruleset=ruleset, tick=tick, set=set)
    return Sheet(**vars(sheet_of(loaded, member)))
