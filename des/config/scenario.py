"""A scenario, loaded and ready to play."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from des.config import library
from des.config.agents import Roster
from des.config.arithmetic import Live, live
from des.config.build import Built, build
from des.config.changes import set_path
from des.config.document import Table, Text, as_table, from_python, text
from des.config.flatten import flatten
from des.config.problems import Where, gathering, mistake, noting
from des.engine.tables import Plan

DEFAULT_SCENARIO = "skirmish"


class Scenario:
    """It never changes: `changed` makes a variant. It pickles as its `text`."""

    def __init__(self, written: Table, changes: Mapping[str, object] | None = None) -> None:
        self.notes: list[str] = []
        with gathering():
            for path, value in (changes or {}).items():
                given = (
                    path
                    if isinstance(path, Text)
                    else text(path, Where(f"set {path}", trusted=True))
                )
                with noting():
                    written = set_path(
                        written, given, from_python(value, given.where or Where(path))
                    )
            self._written = written
            roster = Roster(as_table(written.find("agents"), "`agents`"))
            self._flat = flatten(written, roster, self.notes)
            self.built: Built = build(self._flat, {})
        self.plan: Plan = self.built.plan

    @classmethod
    def from_text(cls, written: str, source: str = "the stored scenario") -> Scenario:
        """The scenario that `text` describes."""
        where = Where(source)
        try:
            return cls(as_table(from_python(json.loads(written), where), "a scenario"))
        except (json.JSONDecodeError, RecursionError) as error:
            raise mistake(where, f"the scenario is damaged: {error}") from None

    @cached_property
    def text(self) -> str:
        """One string of JSON with all that is needed to play it, and no reference to a file."""
        return json.dumps(self._flat, ensure_ascii=False, separators=(",", ":"))

    @property
    def name(self) -> str:
        return str(self.built.file.name)

    @property
    def ruleset(self) -> str:
        return str(self.built.book.file.name)

    @property
    def sides(self) -> list[str]:
        return self.plan.sides

    def changed(self, changes: Mapping[str, object]) -> Scenario:
        """A variant, with values set by PATH."""
        return Scenario(self._written, changes) if changes else self

    def measure(self, name: str) -> Live:
        """A figure of a finished fight: `node.value(any lane) / over`."""
        return live(
            self.built.measures.amount(
                name if isinstance(name, Text) else text(name, Where("measure"))
            )
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Scenario.from_text, (self.text,)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r} under {self.ruleset}: {' against '.join(self.sides)}>"


ScenarioLike = Scenario | str | os.PathLike[str] | Mapping[str, Any]


def load(
    scenario: ScenarioLike = DEFAULT_SCENARIO,
    *,
    ruleset: str | os.PathLike[str] | None = None,
    tick: str | float | None = None,
    set: Mapping[str, object] | None = None,
) -> Scenario:
    """Load a scenario from a path, a bundled name or a mapping, and set values in it by PATH."""
    chosen = {"ruleset": ruleset, "tick": tick}
    changes = {key: value for key, value in chosen.items() if value is not None} | dict(set or {})
    if isinstance(scenario, Scenario):
        return scenario.changed(changes)
    with gathering():
        if isinstance(scenario, Mapping):
            written, name = from_python(scenario, Where("the scenario")), "scenario"
        else:
            path = (
                scenario
                if isinstance(scenario, Path)
                else library.find("scenario", os.fspath(scenario))
            )
            written, name = library.read(path), path.stem
        if written.find("name") is None:
            written = written.put("name", text(name, None))
        return Scenario(written, changes)
