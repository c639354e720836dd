"""`des.run` plays one fight."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from des.api.chances import forecaster
from des.config.scenario import DEFAULT_SCENARIO, ScenarioLike, load
from des.outputs import LOG, output, refuse_to_overwrite
from des.show import fight_text
from des.show.story import Line, tell
from des.show.story.day import parts_of, tell_day
from des.show.story.turns import Outlook, TurningPoint, with_turns
from des.study.chances.results import Chance
from des.study.run import RunData, play_one
from des.study.seeds import MAX_FIGHTS, in_range, settle_seed


@dataclass(frozen=True)
class Run(RunData):
    """A run is a fight that has been played. `events` are its log's lines, after the header."""

    outlook: Outlook | None = field(default=None, repr=False)

    @property
    def chances(self) -> list[Chance]:
        """Return each side's chance through the fight.

        Empty unless `run` was asked for `chances`.
        """
        return self.outlook.chances if self.outlook else []

    @property
    def turning_points(self) -> list[TurningPoint]:
        """Return the moments at which the chances swung most, if `chances` were asked for."""
        return self.outlook.turning_points if self.outlook else []

    @cached_property
    def story(self) -> list[Line]:
        """Return the lines that tell the fight, with any turning points."""
        if self.scenario.is_day:
            return tell_day(self.scenario, self.events)
        return with_turns(tell(self.scenario, self.events), self.turning_points)

    @cached_property
    def sheets(self) -> dict[str, dict[str, Any]]:
        """Return the stat block that each survivor ends with, ready for another fight."""
        from des.study.sheets import sheets_after

        return sheets_after(self.scenario, self.seed, self.fight)

    @property
    def encounters(self) -> list[dict[str, Any]]:
        """Return the name and the result of each fight of a day that was reached."""
        parts = parts_of(self.scenario, self.events) if self.scenario.is_day else []
        return [
            {"name": part.scenario.name}
            | {key: part.events[-1][key] for key in ("winner", "reason", "seconds")}
            for part in parts
        ]

    def to_dict(self) -> dict[str, Any]:
        """Return the fight as the JSON values that `--json` prints."""
        return {
            "scenario": self.scenario.name,
            "game": self.scenario.game,
            "ruleset": self.scenario.ruleset,
            "seed": self.seed,
            "fight": self.fight,
            "winner": self.winner,
            "reason": self.reason,
            "seconds": self.seconds,
            "story": [asdict(line) for line in self.story],
            **({"encounters": self.encounters} if self.scenario.is_day else {}),
            **(asdict(self.outlook) if self.outlook else {}),
        }

    def __str__(self) -> str:
        return fight_text.describe(self, self.story)

    def _repr_html_(self) -> str:
        from html import escape

        from des.show import bars, bars_of

        if self.scenario.is_day:
            return f"<pre>{escape(str(self))}</pre>"

        return bars.in_notebook(bars_of.fight(self), str(self))

    def picture(self, path: str | os.PathLike[str]) -> None:
        """Draw everyone's phases as bars, in an .svg or .png file."""
        from des.show import bars, bars_of

        self.scenario.refuse_a_day("a picture")
        bars.save(bars_of.fight(self), path)

    def page(self, path: str | os.PathLike[str]) -> None:
        """Write the fight as one HTML page, with a replay."""
        from des.show.pages.fight_page import fight_page
        from des.show.pages.render import check_page, save_page

        check_page(path)
        save_page(
            fight_page(self.scenario, self.seed, self.fight, self.events, outlook=self.outlook),
            path,
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the log."""
        from des.log.writer import encode, header, log_end

        header_line = header(self.scenario, self.seed, fight=self.fight)
        last_line = log_end(1, 0, self.fight)  # 1 fight, which is of variant 0
        with output(path, LOG) as file:
            file.write(encode([header_line, *self.events, last_line]))


def run(
    scenario: ScenarioLike = DEFAULT_SCENARIO,
    *,
    seed: int | None = None,
    fight: int = 0,
    log: str | os.PathLike[str] | None = None,
    game: str | os.PathLike[str] | None = None,
    ruleset: str | os.PathLike[str] | None = None,
    tick: str | float | None = None,
    set: Mapping[str, object] | None = None,
    chances: bool = False,
    forks: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Run:
    """Play one fight: number `fight` of the batch with this seed.

    With `chances`, the fight is copied `forks` times (400) at each eventful tick, and each copy
    is played on with fresh dice.
    """
    forecast = forecaster(chances, forks, workers, cluster)
    loaded = load(scenario, game=game, ruleset=ruleset, tick=tick, set=set)
    if chances:
        loaded.refuse_a_day("--chances")
    seed = settle_seed(seed)
    fight = in_range(fight, "the fight's number", 0, MAX_FIGHTS)
    if log is not None:
        refuse_to_overwrite(log, LOG)  # refuses to replace a file that is not a log
    played = play_one(loaded, seed, fight)
    result = Run(**vars(played), outlook=forecast(played) if forecast else None)
    if log is not None:
        result.save(log)
    return result
