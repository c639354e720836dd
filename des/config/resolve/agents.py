"""Finding the agents that a scenario names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from des.config.resolve import library, python_agents
from des.config.resolve.python_agents import PythonAgent
from des.config.resolve.tactic_files import gather, with_parents
from des.documents import limits
from des.documents.diagnostics import STRICT, Diagnostics
from des.documents.document import NO_CODE, Section, Text, as_table, slug, table, text
from des.documents.problems import InputError, Where, input_error, quote
from des.formats import values

_PYTHON_FILE = re.compile(r"(.*\.py)(?::(\w+))?", re.IGNORECASE | re.DOTALL)


class Given(Text):
    """A class that was given in a Python call, in the place of an agent's name."""

    kind: object


def keeping_code(value: object, where: Where, depth: int = 0) -> object:
    """Return Python values with each class and Path marked as trusted, as no data file can hold
    one.
    """
    if isinstance(value, type) or hasattr(value, "choose"):
        given = Given(getattr(value, "__name__", type(value).__name__))
        given.kind, given.where = value, where
        return given
    if isinstance(value, Path):
        return text(str(value), replace(where, trusted=True))
    if isinstance(value, Mapping) and not isinstance(value, Section) and depth < limits.NESTING:
        return {key: keeping_code(item, where, depth + 1) for key, item in value.items()}
    return value


def supplied(agents: Iterable[object]) -> list[tuple[str, PythonAgent]]:
    """Load agents from paths and classes, and return each under every name that it may have had."""
    found = []
    for agent in agents:
        at = Where(f"agent {agent}", trusted=True)
        if not isinstance(agent, str | Path):
            one = python_agents.from_class(agent, at)
            found.append((one.kind.__name__, one))
        elif match := _PYTHON_FILE.fullmatch(str(agent).strip()):
            path = library.find("agent", text(match[1], at), STRICT)
            kinds = python_agents.classes_in(path, at)
            for name in [match[2]] if match[2] else kinds:
                one = python_agents.from_file(path, name, at)
                found += [(name, one), (path.stem, one)]
        else:
            raise input_error(
                at, f"{quote(agent)} is not a .py file", "A log holds its tactics itself"
            )
    return found


class Roster:
    """The agents of one scenario, each under the name that the log will use.

    `python` has None for an agent that the scenario records and nobody has supplied.
    """

    def __init__(
        self,
        scenario: Section,
        at_hand: list[tuple[str, PythonAgent]],
        notes: list[str],
        diagnostics: Diagnostics,
    ) -> None:
        self.diagnostics = diagnostics
        self.written = as_table(scenario.find("agents"), "`agents`")
        self.recorded = as_table(scenario.find("python_agents"), "`python_agents`")
        self.at_hand = at_hand
        self.notes = notes
        self.tactics = table({}, self.written.where)
        self.python: dict[str, PythonAgent | None] = {}
        self._names: dict[object, str] = {}

    def enlist(self, agent: object) -> str:
        """Gather an agent that is given by name, by path or as a class, and give its name."""
        name = values.word(agent)
        return text(self._label_of(name), name.where)

    def hashes(self) -> Section:
        """Return the hash of each Python agent's code, for the log."""
        return table(
            {
                name: self.recorded[name] if agent is None else text(agent.digest, None)
                for name, agent in self.python.items()
            },
            None,
        )

    def _label_of(self, name: Text) -> str:
        """Load the agent that a name, a path or a class stands for,
        and return its name in the log.
        """
        if isinstance(name, Given):
            return self._add_own(python_agents.from_class(name.kind, name), name)
        if name in self.recorded:
            if name not in self.python:
                self.python[name] = self._recall(name)
            return name
        if (key := self.written.key(name)) is not None:
            if key not in self.tactics:
                tactic = as_table(self.written[key], "a tactic")
                self.tactics[key] = with_parents(tactic, key, [key], self.written, self.diagnostics)
            return key
        if match := _PYTHON_FILE.fullmatch(name.strip()):
            path = _trusted_file(text(match[1], name.where), self.diagnostics)
            agent = python_agents.from_file(path, match[2] or "", name)
            return self._add_own(agent, match[2] or path.stem)
        if known := _known_python(name, self.diagnostics):
            return self._add(known[1], known[0])
        path = library.find("agent", name, self.diagnostics)
        if path.resolve() not in self._names:
            label = self._names[path.resolve()] = self._unused(path.stem)
            self.tactics[label] = gather(path, label, self.diagnostics)
        return self._names[path.resolve()]

    def _add_own(self, agent: PythonAgent, name: str) -> str:
        """Add a user's agent, with a prime after its name if a bundled one has that name."""
        # A log must not pass the user's `random.py` off as the bundled one.
        return self._add(agent, f"{name}'" if name in library.bundled("agent") else str(name))

    def _add(self, agent: PythonAgent, name: str) -> str:
        """Register a Python agent under a name that no other has, and return that name."""
        if agent.kind not in self._names:
            label = self._names[agent.kind] = self._unused(name)
            self.python[label] = agent
        return self._names[agent.kind]

    def _unused(self, label: str) -> str:
        """Add primes to a label until no other agent has it."""
        while any(label in one for one in (self.tactics, self.written, self.python, self.recorded)):
            label += "'"
        return label

    def _recall(self, name: Text) -> PythonAgent | None:
        """Return the agent with the recorded hash or, failing that, the recorded name."""
        digest = values.word(self.recorded[name])
        for _, agent in self.at_hand:
            if agent.digest == digest:
                return agent
        namesakes = [agent for label, agent in self.at_hand if label == name.rstrip("'")]
        if not namesakes and (known := _known_python(name, self.diagnostics)):
            namesakes = [known[1]]
        if namesakes and namesakes[-1].digest != digest:
            self.notes.append(
                f"the code of the agent {quote(name)} has changed since it was logged"
            )
        return namesakes[-1] if namesakes else None


def _trusted_file(name: Text, diagnostics: Diagnostics) -> Path:
    """Return the path of a Python agent's file, unless it was a data file that named it."""
    if name.where is None or not name.where.trusted:
        fix = "Give it with --set SIDE.agent=PATH or, in Python, as a pathlib.Path or a class"
        raise input_error(name, f"{quote(name)} is Python, and {NO_CODE}", fix)
    return library.find("agent", name, diagnostics)


def _known_python(name: Text, diagnostics: Diagnostics) -> tuple[str, PythonAgent] | None:
    """Return the Python agents that any file may name: those bundled, and those installed."""
    try:
        if (path := library.find("agent", name, diagnostics)) != library.bundled("agent").get(
            slug(name)
        ):
            return None
    except InputError:
        points = {slug(known): point for known, point in python_agents.installed().items()}
        if (point := points.get(slug(name))) is None:
            return None
        return point.name, python_agents.from_entry_point(point, name)
    return (path.stem, python_agents.from_file(path, "", name)) if path.suffix == ".py" else None
