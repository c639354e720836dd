"""Loading agents that are written in Python, and packing them with their code for workers."""

from __future__ import annotations

import hashlib
import importlib.metadata
import pickle
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from des.agent.mind import Agent, describe
from des.config import library
from des.config.problems import mistake, quote, suggest

GROUP = "tickfight.agents"
_PROTOCOL = "An agent is a class with a method `choose(self, view)` that gives a des.Order or None"
_PLAIN = (bool, int, float, str, bytes, type(None))


class PythonAgent:
    """A class, and the hash that a log knows it by. It pickles with its code."""

    def __init__(self, kind: type[Agent], digest: str = "", packed: bytes = b"") -> None:
        self.kind = kind
        self.digest = digest or _digest(kind)
        self._packed = packed

    def __reduce__(self) -> tuple[Any, ...]:
        self._packed = self._packed or _pack(self.kind)
        return _unpack, (self._packed, self.digest)


def from_class(kind: object, at: object) -> PythonAgent:
    if not isinstance(kind, type) or not _is_agent(kind):
        raise mistake(at, f"{quote(kind)} is not the class of an agent", _PROTOCOL)
    return PythonAgent(kind)


def from_file(path: Path, wanted: str, at: object) -> PythonAgent:
    """The class of this name, or the one that the file leads up to."""
    kinds = classes_in(path, at)
    if wanted:
        if wanted not in kinds:
            raise mistake(at, f"{quote(path)} has no agent {quote(wanted)}", suggest(wanted, kinds))
        return PythonAgent(kinds[wanted])
    bases = {base for kind in kinds.values() for base in kind.__mro__[1:]}
    last = [name for name, kind in kinds.items() if kind not in bases]
    if len(last) > 1:
        cause = f"{quote(path)} has several agents: {', '.join(last)}"
        raise mistake(at, cause, f"Choose one, as in {path}:{last[0]}")
    return PythonAgent(kinds[last[0]])


def classes_in(path: Path, at: object) -> dict[str, type[Agent]]:
    try:
        module = _run(path.resolve(), path.read_bytes())
    except (Exception, SystemExit) as error:
        raise mistake(at, f"{quote(path)} failed to load, with {describe(error)}") from error
    kinds = {
        name: kind
        for name, kind in vars(module).items()
        if isinstance(kind, type) and _is_agent(kind) and kind.__module__ == module.__name__
    }
    if not kinds:
        raise mistake(at, f"{quote(path)} has no agent", _PROTOCOL)
    return kinds


def installed() -> dict[str, importlib.metadata.EntryPoint]:
    """The agents that other packages offer, by name."""
    return {point.name: point for point in importlib.metadata.entry_points(group=GROUP)}


def from_entry_point(point: importlib.metadata.EntryPoint, at: object) -> PythonAgent:
    try:
        kind = point.load()
    except Exception as error:
        raise mistake(at, f"{quote(point.value)} failed to load, with {describe(error)}") from error
    return from_class(kind, at)


def _is_agent(kind: type) -> bool:
    return callable(getattr(kind, "choose", None))


@cache
def _run(path: Path, source: bytes) -> ModuleType:
    """Run a file as a module whose name clashes with none, though the file be `random.py`."""
    module = ModuleType(f"_agent_{hashlib.sha256(bytes(path) + source).hexdigest()[:16]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    with _importing_from([] if library.is_bundled(path) else [str(path.parent)]):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


@contextmanager
def _importing_from(folders: list[str]) -> Iterator[None]:
    before = sys.path.copy()
    sys.path += folders
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path[:] = before


def _own_modules(kind: type) -> list[ModuleType]:
    """The class's module, and all that it draws on that are the user's own and not installed."""
    found = [sys.modules[kind.__module__]] if kind.__module__ in sys.modules else []
    for module in found:
        for value in list(vars(module).values()):
            home = value if isinstance(value, ModuleType) else _home(value)
            if home is not None and home not in found and _is_own(home):
                found.append(home)
    return found


def _home(value: object) -> ModuleType | None:
    maker = value if isinstance(value, type | FunctionType) else type(value)
    return sys.modules.get(maker.__module__)


def _is_own(module: ModuleType) -> bool:
    file = str(getattr(module, "__file__", ""))
    ours = module.__name__.partition(".")[0] == "des"
    return file.endswith(".py") and not ours and not file.startswith(_installed_folders())


@cache
def _installed_folders() -> tuple[str, ...]:
    return sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()


def _digest(kind: type) -> str:
    """Of the files that the class comes from, and of what sets it apart from others in them."""
    paths = [Path(getattr(module, "__file__", None) or "") for module in _own_modules(kind)]
    sources = [path.read_bytes().replace(b"\r\n", b"\n") for path in paths if path.is_file()]
    # A class from a notebook has no file, so its bytecode has to stand in.
    bytecode = not paths or not paths[0].is_file()
    traits = [
        (name, _trait(value, bytecode))
        for base in kind.__mro__[:-1]
        for name, value in sorted(vars(base).items())
        if not name.startswith("__") or name == "__init__"
    ]
    return hashlib.sha256(repr((sorted(sources), kind.__name__, traits)).encode()).hexdigest()


def _trait(value: object, bytecode: bool) -> object:
    if isinstance(value, FunctionType):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return [cell for cell in cells if type(cell) in _PLAIN], _trait(value.__code__, bytecode)
    if isinstance(value, CodeType) and bytecode:
        return value.co_code, value.co_names, _trait(value.co_consts, bytecode)
    if isinstance(value, tuple):
        return [_trait(item, bytecode) for item in value]
    return value if type(value) in _PLAIN else None


def _pack(kind: type) -> bytes:
    import cloudpickle

    already = cloudpickle.list_registry_pickle_by_value()
    modules = [module for module in _own_modules(kind) if module.__name__ not in already]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(kind))
    except (TypeError, pickle.PicklingError) as error:
        fix = "Make what cannot be pickled in its `__init__`, or use one worker"
        raise mistake(None, f"{kind.__name__} cannot be sent to workers: {error}", fix) from None
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def _unpack(packed: bytes, digest: str) -> PythonAgent:
    return PythonAgent(pickle.loads(packed), digest, packed)
