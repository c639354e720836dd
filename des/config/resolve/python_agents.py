"""This module loads agents written in Python, and packs them with their code for workers."""

from __future__ import annotations

import hashlib
import importlib.metadata
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from des.agent.errors import describe
from des.collecting import keep_last_collection
from des.config.resolve import library, user_code
from des.documents.problems import InputError, input_error, quote, suggest

if TYPE_CHECKING:  # only a scenario with a Python agent waits for that package to load
    from des.agent.policy import Agent

GROUP = "tickfight.agents"
_PROTOCOL = "An agent is a class with a method `choose(self, view)` that gives a des.Order or None"


class PythonAgent:
    """A Python agent is a class and the hash that a log knows it by. It pickles with its code."""

    def __init__(self, kind: type[Agent], digest: str = "", packed: bytes = b"") -> None:
        """Wrap an agent's class, and hash its code.

        Only unpickling passes `digest` and `packed`: the hash and the pickled class that were sent.
        """
        self.kind = kind
        keep_last_collection()  # the agent may have a `__del__` that has to run at exit
        self.digest = digest or user_code.digest(kind)
        self._packed = packed

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the agent with its code, or with the same bytes that it was unpickled from."""
        # The result of `_pack` is not kept, since a notebook may change what the class uses.
        return _unpack, (self._packed or _pack(self.kind), self.digest)


def from_class(kind: object, at: object) -> PythonAgent:
    """Return the agent for a class that the user gave, if it has a `choose` method."""
    if not isinstance(kind, type) or not _is_agent(kind):
        raise input_error(at, f"{quote(kind)} is not the class of an agent", _PROTOCOL)
    return PythonAgent(kind)


def from_file(path: Path, wanted: str, at: object) -> PythonAgent:
    """Return the agent class called `wanted` in a file. Errors point to `at`.

    If `wanted` is empty, return the one agent that no other in the file is derived from.
    """
    classes = classes_in(path, at)
    if wanted:
        if wanted not in classes:
            raise input_error(
                at, f"{quote(path)} has no agent {quote(wanted)}", suggest(wanted, classes)
            )
        return _cached_agent(classes[wanted])
    bases = {base for kind in classes.values() for base in kind.__mro__[1:]}
    leaves = [name for name, kind in classes.items() if kind not in bases]
    if len(leaves) > 1:
        cause = f"{quote(path)} has several agents: {', '.join(leaves)}"
        raise input_error(at, cause, f"Choose one, as in {path}:{leaves[0]}")
    return _cached_agent(classes[leaves[0]])


@cache
def _cached_agent(kind: type[Agent]) -> PythonAgent:
    """Return the agent for a class from a file. It is hashed once, before play can change it."""
    return PythonAgent(kind)


def classes_in(path: Path, at: object) -> dict[str, type[Agent]]:
    """Run a Python file, and return the agent classes that it defines, by name."""
    try:
        module = _run_as_module(path.resolve(), path.read_bytes())
    except (Exception, SystemExit) as error:
        raise input_error(at, f"{quote(path)} failed to load, with {describe(error)}") from error
    kinds = {
        name: kind
        for name, kind in vars(module).items()
        if isinstance(kind, type) and _is_agent(kind) and kind.__module__ == module.__name__
    }
    if not kinds:
        raise input_error(at, f"{quote(path)} has no agent", _PROTOCOL)
    return kinds


def installed() -> dict[str, importlib.metadata.EntryPoint]:
    """Return the agents that other packages offer, by name."""
    return {point.name: point for point in importlib.metadata.entry_points(group=GROUP)}


def from_entry_point(point: importlib.metadata.EntryPoint, at: object) -> PythonAgent:
    """Load an agent that another installed package offers."""
    try:
        kind = point.load()
    except Exception as error:
        raise input_error(
            at, f"{quote(point.value)} failed to load, with {describe(error)}"
        ) from error
    return from_class(kind, at)


def _is_agent(kind: type) -> bool:
    """Return whether a class has the `choose` method of an agent."""
    return callable(getattr(kind, "choose", None))


@cache
def _run_as_module(path: Path, source: bytes) -> ModuleType:
    """Run a file as a module with a unique name, so that even `random.py` hides no module."""
    module = ModuleType(f"_agent_{hashlib.sha256(bytes(path) + source).hexdigest()[:16]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    with _importing_from([] if library.is_bundled(path) else [str(path.parent)]):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


@contextmanager
def _importing_from(folders: list[str]) -> Iterator[None]:
    """Let the code inside the block import from these folders."""
    before = sys.path.copy()
    sys.path += folders
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path[:] = before


def _pack(kind: type) -> bytes:
    """Pickle an agent's class with its code, or raise an error that says why it cannot be."""
    import pickle

    from des.config.resolve.packing import pack

    try:
        return pack(kind)
    except (TypeError, pickle.PicklingError) as error:
        raise _unsendable(kind.__name__, error) from None


def _unpack(packed: bytes, digest: str) -> PythonAgent:
    """Unpickle an agent on a worker."""
    import pickle

    try:
        return PythonAgent(pickle.loads(packed), digest, packed)
    except (ImportError, AttributeError) as error:
        raise _unsendable("an agent", error) from None


def _unsendable(name: str, error: Exception) -> InputError:
    """Return the error for an agent that cannot be pickled."""
    fix = "Make what cannot be pickled in its `__init__`, or use one worker"
    return input_error(None, f"{name} cannot be sent to workers: {error}", fix)
