"""This module finds and loads the agents that a scenario names."""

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

_PYTHON_FILE = re.compile(r"(.*\.py)(?::(\w+))?", re.IGNORECASE | re.DOTALL)  # FILE.py[:CLASS]


class Given(Text):
    """This text is the name of an agent's class that was given in a Python call."""

    kind: object  # the class itself


def mark_trusted(value: object, where: Where, depth: int = 0) -> object:
    """Wrap each agent's class in a `Given`, and mark each Path as trusted, through nested mappings.

    No data file can hold a class or a Path, so these can only come from the user's own code.
    """
    if isinstance(value, type) or hasattr(value, "choose"):
        given = Given(getattr(value, "__name__", type(value).__name__))
        given.kind = value
        given.where = where
        return given
    if isinstance(value, Path):
        return text(str(value), replace(where, trusted=True))
    if isinstance(value, Mapping) and not isinstance(value, Section) and depth < limits.NESTING:
        return {key: mark_trusted(item, where, depth + 1) for key, item in value.items()}
    return value


def supplied(agents: Iterable[object]) -> list[tuple[str, PythonAgent]]:
    """Load Python agents from paths and classes, and return them as (name, agent) pairs.

    A log may know an agent by its class's name or its file's, so an agent from a file is listed
    under both.
    """
    named_agents = []
    for agent in agents:
        where = Where(f"agent {agent}", trusted=True)
        if not isinstance(agent, str | Path):
            loaded = python_agents.from_class(agent, where)
            named_agents.append((loaded.kind.__name__, loaded))
        elif match := _PYTHON_FILE.fullmatch(str(agent).strip()):
            path = library.find("agent", text(match[1], where), STRICT)
            classes = python_agents.classes_in(path, where)
            class_names = [match[2]] if match[2] else list(classes)
            for name in class_names:
                loaded = python_agents.from_file(path, name, where)
                named_agents += [(name, loaded), (path.stem, loaded)]
        else:
            raise input_error(
                where, f"{quote(agent)} is not a .py file", "A log holds its tactics itself"
            )
    return named_agents


class Roster:
    """A roster holds the agents of one scenario, each under its label: its name in the log."""

    def __init__(
        self,
        scenario: Section,
        supplied_agents: list[tuple[str, PythonAgent]],
        notes: list[str],
        diagnostics: Diagnostics,
    ) -> None:
        """Start an empty roster, to which `enlist` adds each agent that the scenario uses."""
        self.diagnostics = diagnostics
        self.written = as_table(scenario.find("agents"), "`agents`")  # tactics written in place
        self.recorded = as_table(scenario.find("python_agents"), "`python_agents`")  # code hashes
        self.supplied_agents = supplied_agents
        self.notes = notes
        self.tactics = table({}, self.written.where)  # the tactics enlisted so far
        # The value is None for an agent that the scenario records and nobody has supplied.
        self.python: dict[str, PythonAgent | None] = {}
        self._labels: dict[object, str] = {}  # by an agent's class, or by a tactic's path

    def enlist(self, agent: object) -> str:
        """Add an agent that is given by name, by path or as a class, and return its label."""
        name = values.word(agent)
        return text(self._load(name), name.where)

    def hashes(self) -> Section:
        """Return the hash of each Python agent's code by the agent's label, for the log."""
        hashes = Section()
        for label, agent in self.python.items():
            # An agent whose code was not supplied keeps the hash that the scenario recorded.
            hashes[label] = self.recorded[label] if agent is None else text(agent.digest, None)
        return hashes

    def _load(self, name: Text) -> str:
        """Add the agent that a name, a path or a class stands for, and return its label."""
        if isinstance(name, Given):  # a class from a Python call
            return self._add_users_agent(python_agents.from_class(name.kind, name), name)
        if name in self.recorded:  # a Python agent that a stored scenario knows by its hash
            if name not in self.python:
                self.python[name] = self._find_recorded(name)
            return name
        if (key := self.written.key(name)) is not None:  # a tactic written in the scenario
            if key not in self.tactics:
                tactic = as_table(self.written[key], "a tactic")
                self.tactics[key] = with_parents(tactic, key, [key], self.written, self.diagnostics)
            return key
        if match := _PYTHON_FILE.fullmatch(name.strip()):
            path = _trusted_file(text(match[1], name.where), self.diagnostics)
            agent = python_agents.from_file(path, match[2] or "", name)
            return self._add_users_agent(agent, match[2] or path.stem)
        if known := _bundled_or_installed_agent(name, self.diagnostics):
            label, agent = known
            return self._add(agent, label)
        return self._add_tactic_file(library.find("agent", name, self.diagnostics))

    def _add_tactic_file(self, path: Path) -> str:
        """Add the tactic in a file, unless it has been added already, and return its label."""
        if path.resolve() not in self._labels:
            label = self._unused_label(path.stem)
            self._labels[path.resolve()] = label
            self.tactics[label] = gather(path, label, self.diagnostics)
        return self._labels[path.resolve()]

    def _add_users_agent(self, agent: PythonAgent, name: str) -> str:
        """Add a user's Python agent and return its label, with a ' if that name is bundled."""
        # A log must not pass the user's `random.py` off as the bundled one.
        return self._add(agent, f"{name}'" if name in library.bundled("agent") else str(name))

    def _add(self, agent: PythonAgent, name: str) -> str:
        """Add a Python agent under a unique label, unless it has one, and return that label."""
        if agent.kind not in self._labels:
            label = self._unused_label(name)
            self._labels[agent.kind] = label
            self.python[label] = agent
        return self._labels[agent.kind]

    def _unused_label(self, label: str) -> str:
        """Add primes (') to a label until no other agent has it."""
        sections = (self.tactics, self.written, self.python, self.recorded)
        while any(label in section for section in sections):
            label += "'"
        return label

    def _find_recorded(self, name: Text) -> PythonAgent | None:
        """Return the code for a Python agent that a stored scenario names, or None if it is lost.

        An agent with the recorded hash is best. Failing that, an agent of the same name is used,
        with a note that its code has changed.
        """
        digest = values.word(self.recorded[name])
        for _, agent in self.supplied_agents:
            if agent.digest == digest:
                return agent
        original_name = name.rstrip("'")  # without the primes that made its label unique
        namesake = dict(self.supplied_agents).get(original_name)
        if namesake is None:
            known = _bundled_or_installed_agent(name, self.diagnostics)
            if known is None:
                return None
            _, namesake = known
        if namesake.digest != digest:
            self.notes.append(
                f"the code of the agent {quote(name)} has changed since it was logged"
            )
        return namesake


def _trusted_file(name: Text, diagnostics: Diagnostics) -> Path:
    """Return the path of a Python agent's file. Raise an error if a data file gave the name."""
    if name.where is None or not name.where.trusted:
        fix = "Give it with --set SIDE.agent=PATH or, in Python, as a pathlib.Path or a class"
        raise input_error(name, f"{quote(name)} is Python, and {NO_CODE}", fix)
    return library.find("agent", name, diagnostics)


def _bundled_or_installed_agent(
    name: Text, diagnostics: Diagnostics
) -> tuple[str, PythonAgent] | None:
    """Return the bundled or installed Python agent of this name, as (label, agent), or None.

    These are the only Python agents that a data file may name.
    """
    try:
        path = library.find("agent", name, diagnostics)
    except InputError:  # no file has this name, so try the agents that other packages offer
        installed = {slug(known): point for known, point in python_agents.installed().items()}
        entry_point = installed.get(slug(name))
        if entry_point is None:
            return None
        return entry_point.name, python_agents.from_entry_point(entry_point, name)
    is_bundled = path == library.bundled("agent").get(slug(name))
    if is_bundled and path.suffix == ".py":
        return path.stem, python_agents.from_file(path, "", name)
    return None
