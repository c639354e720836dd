"""`check` finds the mistakes in a file of any kind, without playing it."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from des.config.check.dead_lines import dead_lines
from des.config.compile.unused_keys import unused_keys
from des.config.resolve import library
from des.config.scenario import Changes, Scenario, all_changes, load
from des.documents.diagnostics import Diagnostics, collect_errors
from des.documents.document import Section, as_table, where_of
from des.documents.problems import InputError, Problem, Where, input_error, quote
from des.formats.kinds import kinds_of
from des.formats.scenario_file import ScenarioFile
from des.wording import counted


@dataclass(frozen=True)
class Checked:
    """This is what `check` found. `problems` keep the file from being used, and `notes` do not."""

    file: str
    kind: str | None  # None if it could not be read
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]

    @property
    def ok(self) -> bool:
        """Return whether the file can be used."""
        return not self.problems

    def to_dict(self) -> dict[str, object]:
        """Return what `check --json` prints."""
        problems = [
            {
                "file": problem.where.source if problem.where else None,
                "line": (problem.where.line or None) if problem.where else None,
                "cause": problem.cause,
                "fix": problem.fix or None,
            }
            for problem in self.problems
        ]
        summary = {"file": self.file, "kind": self.kind, "ok": self.ok}
        return {**summary, "problems": problems, "notes": list(self.notes)}

    def verdict(self) -> str:
        """Return the last line of the report."""
        if self.problems:
            return f"{self.file}: {counted(len(self.problems), 'mistake')}"
        return f"{self.file}: a valid {self.kind}"

    def __str__(self) -> str:
        notes = (f"note: {note}" for note in self.notes)
        return "\n".join(
            [*(f"error: {problem}" for problem in self.problems), *notes, self.verdict()]
        )


def check(
    file: str | os.PathLike[str],
    *,
    game: str | os.PathLike[str] | None = None,
    ruleset: str | os.PathLike[str] | None = None,
    tick: str | float | None = None,
    set: Changes | None = None,
) -> Checked:
    """Find every mistake in a scenario, ruleset, catalog or tactic, given by path or by name."""
    changes = all_changes(game, ruleset, tick, set)
    name = os.fspath(file)
    kind = None
    notes: list[str] = []
    try:
        with collect_errors(notes) as diagnostics:
            path = _locate(name, diagnostics)
            name = name if library.is_bundled(path) else str(path)
            if path.suffix.lower() == ".py":
                kind = "Python file"
                notes += _check_python_syntax(path)
            else:
                document = library.read(path, diagnostics)
                kind = _kind(document, diagnostics)
                if kind == "scenario":
                    source = path if path.is_file() else document  # a pipe is read only once
                    notes += _notes_on(load(source, set=changes), document)
                else:
                    from des.config.check.alone import CHECKS, is_game

                    if kind == "ruleset" and is_game(path, diagnostics):
                        kind = "game"
                    notes += CHECKS[kind](path, document, dict(changes), diagnostics)
    except InputError as error:
        return Checked(name, kind, error.problems, ())
    return Checked(name, kind, (), tuple(dict.fromkeys(notes)))


def _locate(name: str, diagnostics: Diagnostics) -> Path:
    """Return the file to check, given its path or its name."""
    if os.path.lexists(name):
        return Path(name)
    if library.is_path(name):
        return library.at_path("such", name)  # its error then says "no such file"
    return library.find(library.kind_named(name), name, diagnostics)


def _kind(document: Section, diagnostics: Diagnostics) -> str:
    """Return which kind of file a document is.

    If it could be a tactic or a ruleset, the file that it `extends` decides.
    """
    kinds = kinds_of(document)
    parent = document.find("extends")
    if "tactic" in kinds and "ruleset" in kinds and isinstance(parent, str):
        try:
            library.find("agent", parent, diagnostics)  # only to see whether there is one
        except InputError as error:
            # A near miss of an agent's name is taken for a typo in a tactic.
            return "tactic" if error.problems[0].guess else "ruleset"
        return "tactic"
    return kinds[0]


def _check_python_syntax(path: Path) -> list[str]:
    """Check the syntax of a Python file without running it, and return a note that says so."""
    try:
        ast.parse(path.read_bytes(), str(path))
    except (SyntaxError, ValueError, OSError, RecursionError, MemoryError) as error:
        where = Where(str(path), getattr(error, "lineno", 0) or 0)
        raise input_error(where, f"cannot read it: {getattr(error, 'msg', error)}") from None
    return ["only its syntax is checked, as `check` runs no code from the file that it is given"]


def _notes_on(scenario: Scenario, document: Section) -> Iterator[str]:
    """Yield a scenario's warnings, and a note for each part of it that has no effect."""
    built = scenario.built
    yield from scenario.warnings
    yield from map(str, scenario.notes)
    unused = [
        path
        for path, value in unused_keys(built.order_compilers)
        if path not in built.unread_keys and not _is_from_bundled_base(value)
    ]
    if unused:
        yield f"{scenario.ruleset} has no use for {', '.join(unused)}"
    for fight in scenario.encounters or [scenario]:
        groups = [group for group in fight.built.lineup.groups if group.actors]
        all_placed = all(group.file.has("at") or group.side_file.has("at") for group in groups)
        if fight.built.file.has("distance") and all_placed:
            where = f"in {fight.name}, " if scenario.is_day else ""
            yield f"{where}`distance` changes nothing, as everyone has an `at`"
    yield from _unused_agents(built.file, document)
    yield from dead_lines(built)


def _unused_agents(file: ScenarioFile, document: Section) -> Iterator[str]:
    """Yield a note for each agent written in a scenario that nobody has, even by inheritance."""
    # A line's place is its tactic's name and two more words, as in "archer line 2".
    places = [place for tactic in file.agents.values() for place in tactic.places]
    tactics_in_use = {place.rsplit(" ", 2)[0] for place in places}
    for name in as_table(document.find("agents"), "`agents`"):
        if name not in file.agents and name not in tactics_in_use:
            yield f"{where_of(name)}: nobody has the agent {quote(name)}, so it is not checked"


def _is_from_bundled_base(value: object) -> bool:
    """Return whether a value came from the bundled catalog, whose keys need not all be used."""
    where = where_of(value)
    return where is not None and where.folder == library.bundle() / library.FOLDERS["catalog"]
