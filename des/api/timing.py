"""`des.timing` shows how long each action takes."""

from __future__ import annotations

import html
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from des.config.resolve import library
from des.config.scenario import DEFAULT_SCENARIO, Scenario, ScenarioLike, load
from des.documents.document import slug
from des.documents.problems import InputError, Problem, input_error, quote
from des.outputs import PICTURE, output
from des.show import against as show_against
from des.show.timing import describe
from des.study.against import Damage, across_armor_classes, damage_against
from des.study.timing import TimingData, time_actions

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Rulesets = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None


@dataclass(frozen=True)
class Timing(TimingData):
    """A timing says how long each action takes. `scenarios` has the scenario under each ruleset.

    `damage` is what the actions do to the member that they were timed `against`, if any.
    """

    against: str | None = None
    damage: list[Damage] = field(default_factory=list, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the timings as the JSON values that `--json` prints."""
        timings = super().to_dict()
        if not self.damage:
            return timings
        return timings | {"against": self.against, "damage": [asdict(row) for row in self.damage]}

    def __str__(self) -> str:
        if self.against is not None:
            return show_against.describe(self.scenarios, self.against, self.damage)
        return describe(self.scenarios, self.actions)

    def _repr_html_(self) -> str:
        from des.show import bars, bars_of

        if self.against is not None:
            return f"<pre>{html.escape(str(self))}</pre>"
        return bars.in_notebook(bars_of.actions(self), str(self))

    def across_armor_classes(self, rows: Sequence[Damage] | None = None) -> list[list[Damage]]:
        """Return a curve for each of `rows`: its damage from 10 below the target's AC to 10 above.

        By default, the rows are all those of `damage`.
        """
        if (name := self.against) is None:
            raise input_error(None, "a plot of damage needs a target", "Name one with --against")
        if rows is None:
            rows = self.damage
        wanted = {(row.ruleset, row.member, row.option) for row in rows}
        actions = [
            action
            for action in self.actions
            if (action.ruleset, action.member, action.label) in wanted
        ]
        return [
            curve
            for scenario in self.scenarios
            for curve in across_armor_classes(scenario, name, actions)
        ]

    def plot(self, path: str | os.PathLike[str] | None = None) -> Figure:
        """Plot damage a second across armor classes. With a path, it is saved as .svg or .png."""
        from des.show import bars, canvas, plots

        file_format = None if path is None else bars.format_of(path)  # refuses a bad name early
        title, best = show_against.to_plot(self.scenarios[0].name, str(self.against), self.damage)
        curves = show_against.plotted(self.across_armor_classes(best), len(self.scenarios) > 1)
        target_acs = {row.armor_class for row in self.damage}
        figure = plots.across_armor_classes(title, curves, target_acs)
        if path is not None and file_format is not None:
            with output(path, PICTURE) as file:
                file.write(canvas.picture(figure, file_format))
        return figure

    def picture(self, path: str | os.PathLike[str]) -> None:
        """Draw the phases as bars, in an .svg or .png file."""
        from des.show import bars, bars_of

        bars.save(bars_of.actions(self), path)


def timing(
    scenario: ScenarioLike = DEFAULT_SCENARIO,
    *names: str,
    against: str | None = None,
    game: str | os.PathLike[str] | None = None,
    ruleset: Rulesets = None,
    tick: str | float | None = None,
    set: Mapping[str, object] | None = None,
) -> Timing:
    """Time every action, or those of the sides, members, gear and actions in `names`.

    `ruleset` may be several, as a list or with commas, or `all`. `against` names a member, and
    adds what each of its enemies' attacks and spells does to it.
    """
    loaded = under_each(
        ruleset, lambda name: load(scenario, game=game, ruleset=name, tick=tick, set=set)
    )
    return timing_of(loaded, names, against)


def timing_of(
    scenarios: list[Scenario], names: Sequence[str] = (), against: str | None = None
) -> Timing:
    """Time the actions of one scenario that is already loaded under each ruleset."""
    actions = time_actions(scenarios, names)
    if against is None:
        return Timing(scenarios, actions)
    damage = [row for scenario in scenarios for row in damage_against(scenario, against, actions)]
    if not damage:
        among = " of those named" if names else ""
        cause = f"no attack or spell{among} is aimed at {quote(against)}"
        raise input_error(None, cause, "Only its enemies' weapons, spells and items are tried")
    return Timing(scenarios, actions, against, damage)


def under_each(ruleset: Rulesets, load_under: Callable[[str | None], Scenario]) -> list[Scenario]:
    """Return a scenario under each ruleset that is named, by calling `load_under` with each name.

    The name `all` stands for every bundled ruleset that suits the scenario's game.
    """
    loaded: dict[str | None, Scenario] = {}  # by name, so that none is listed twice
    for name in _names_in(ruleset):
        if name is None or slug(name) != "all":
            loaded[name] = load_under(name)
            continue
        for bundled in library.bundled("ruleset"):
            try:
                loaded[bundled] = load_under(bundled)
            except InputError as error:
                # A bundled ruleset that does not suit the game is skipped. But if nothing has
                # loaded yet, or the problem is in the user's file, the scenario is at fault.
                if not loaded or any(map(_is_in_users_file, error.problems)):
                    raise
    return list(loaded.values())


def _is_in_users_file(problem: Problem) -> bool:
    """Return whether a problem lies in the user's own file, and not in a bundled one."""
    return problem.where is not None and not library.is_bundled(problem.where.source)


def _names_in(ruleset: Rulesets) -> list[str | None]:
    """Return the rulesets' names, from a list or a text with commas. None is the scenario's own."""
    if ruleset is None:
        return [None]
    if isinstance(ruleset, os.PathLike):
        return [os.fspath(ruleset)]
    if not isinstance(ruleset, str):
        return [os.fspath(name) for name in ruleset] or [None]
    names: list[str | None] = [part.strip() for part in ruleset.split(",") if part.strip()]
    return names or [ruleset]  # a blank name is passed on, for loading to report
