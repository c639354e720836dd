"""This module tells the user's code from installed code, and hashes all that an agent uses."""

from __future__ import annotations

import copyreg
import dis
import hashlib
import inspect
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary

_SCALARS = (bool, int, float, complex, str, bytes, type(None))
_PICKLE_PROTOCOL = 4


def own_modules(kind: type) -> list[ModuleType]:
    """Return a class's module, and all the user's own modules that it uses, however indirectly."""
    modules = [sys.modules[kind.__module__]] if kind.__module__ in sys.modules else []
    for module in modules:  # the list grows as it is walked
        for value in list(vars(module).values()):
            used = _defining_module(value)
            if used is not None and used not in modules and _is_users_file(vars(used)):
                modules.append(used)
    return modules


def is_own_function(function: Any) -> bool:
    """Return whether a function is the user's own, rather than installed."""
    inner = inspect.unwrap(function)
    return isinstance(inner, FunctionType) and _is_users_code(inner.__globals__)


def digest(kind: type) -> str:
    """Return a hash of a class's source files, and of every value that its code can reach."""
    paths = [Path(getattr(module, "__file__", None) or "") for module in own_modules(kind)]
    sources = [path.read_bytes().replace(b"\r\n", b"\n") for path in paths if path.is_file()]
    hashed = hashlib.sha256(repr(sorted(sources)).encode())
    for token in _value_tokens(kind):
        hashed.update(token.encode() + b"\n")
    return hashed.hexdigest()


def _value_tokens(kind: type) -> Iterator[str]:
    """Yield a line of text for each value that a class can reach, breadth first.

    A value that is reached again is given as the index of its first visit, so cycles end.
    """
    classes = kind.__mro__[:-1]  # all but `object`
    # The queue is never shortened. It keeps each value alive, so that no two ever share an id.
    queue: list[Any] = [kind.__name__, *map(_attributes, classes)]
    first_index = {id(kind): -1}  # the class itself comes before the queue
    for index, value in enumerate(queue):
        if type(value) in _SCALARS:  # not a subclass, which may have code and state of its own
            yield repr(value)
        elif id(value) in first_index:
            yield f"<as {first_index[id(value)]}>"
        else:
            first_index[id(value)] = index
            parts = list(_parts(value))
            queue += parts
            yield f"<{type(value).__name__} of {len(parts)}>"


def _parts(value: Any) -> Iterable[object]:
    """Return what a value is made of. Installed code is known by its name alone.

    Only a plain list, tuple or dict is taken apart directly. A subclass may hold more than its
    items, so it is described as pickle would store it.
    """
    if isinstance(value, ModuleType):
        return _attributes(value) if _is_users_file(vars(value)) else [value.__name__]
    if isinstance(value, type):
        module = sys.modules.get(value.__module__)
        if module is None or _is_users_code(vars(module)):
            return [value.__qualname__, *value.__bases__, *_attributes(value)]
        return [value.__module__, value.__qualname__]
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, *value.co_consts]
    if isinstance(value, property):
        return [value.fget]
    if type(value) in (list, tuple):
        return list(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)  # its own order changes from run to run
    if type(value) is dict:
        return [part for item in value.items() for part in item]
    if isinstance(value, WeakKeyDictionary):
        return []  # a cache, as in `functools.singledispatch`
    return [_wrapped(value), *_as_pickled(value)]


def _function_parts(function: FunctionType) -> Iterator[object]:
    """Yield what a function's behavior depends on: its code, defaults, globals and closure."""
    code = function.__code__
    namespace = function.__globals__
    yield from (code.co_qualname, function.__defaults__, function.__kwdefaults__, vars(function))
    if not _is_users_code(namespace):
        yield function.__module__
    else:
        # Bytecode differs between versions of Python, so it is used only where there is no file.
        has_source_file = code.co_filename == namespace.get("__file__")
        yield code.co_firstlineno if has_source_file else code
        yield {name: namespace[name] for name in _globals_read(code) if name in namespace}
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:  # it has not been assigned yet
            yield None


def _globals_read(code: CodeType) -> Iterator[str]:
    """Yield the global names that this code, and the code nested in it, reads."""
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _globals_read(inner)


def _attributes(owner: type | ModuleType) -> list[object]:
    """Return the attributes of a class or a module, without those that Python keeps for itself."""
    return [
        (name, value)
        for name, value in sorted(vars(owner).items())
        if not name.startswith("__") or isinstance(value, FunctionType)
    ]


def _as_pickled(value: Any) -> list[object]:
    """Return the parts that pickle would store of a value."""
    reducer = copyreg.dispatch_table.get(type(value))
    try:
        recipe = reducer(value) if reducer else value.__reduce_ex__(_PICKLE_PROTOCOL)
    except Exception:  # a lock or an open file, say: each refuses in its own way
        return [dict(value)] if isinstance(value, Mapping) else []
    if isinstance(recipe, str):  # it is pickled by this global name
        return [recipe]
    # A recipe has a factory, its arguments and the state, then iterators of list and dict items.
    construction, item_iterators = recipe[:3], recipe[3:5]
    return [*construction, *(list(items or ()) for items in item_iterators)]


def _wrapped(value: object) -> object:
    """Return the function inside a wrapper such as a cache or a static method, or else None."""
    if isinstance(value, staticmethod | classmethod):
        return value.__func__
    return getattr(value, "__dict__", {}).get("__wrapped__")


def _defining_module(value: object) -> ModuleType | None:
    """Return the module that a value, or its class, is defined in."""
    if isinstance(value, ModuleType):
        return value
    value = _wrapped(value) or value
    maker = value if isinstance(value, type | FunctionType) else type(value)
    return sys.modules.get(maker.__module__)


def _is_users_code(module_globals: Mapping[str, Any]) -> bool:
    """Return whether a module's globals are those of the user's code, and not of a library.

    A module with no `__spec__` was never imported, so it is a script, a notebook or an agent's
    file.
    """
    return module_globals.get("__spec__") is None or _is_users_file(module_globals)


def _is_users_file(module_globals: Mapping[str, Any]) -> bool:
    """Return whether a module's globals are those of a user's file, and not of a library."""
    file = str(module_globals.get("__file__", ""))
    is_tickfight = str(module_globals.get("__name__")).partition(".")[0] == "des"
    return file.endswith(".py") and not is_tickfight and not file.startswith(_installed_folders())


@cache
def _installed_folders() -> tuple[str, ...]:
    """Return the folders of the standard library and of installed packages."""
    return sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()
