"""This module pickles an agent with its code, for workers that have none of the user's files."""

from __future__ import annotations

import functools
import io
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

import cloudpickle

from des.config.resolve.user_code import is_own_function, own_modules

Function = Callable[..., Any]
_CACHED_FUNCTION = type(functools.cache(len))


def pack(kind: type) -> bytes:
    """Return the class, pickled with the user's modules that it draws on."""
    # Cloudpickle copies a module's code only while that module is registered "by value".
    registered = cloudpickle.list_registry_pickle_by_value()
    modules = [module for module in own_modules(kind) if module.__name__ not in registered]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        file = io.BytesIO()
        _Packer(file).dump(kind)
        return file.getvalue()
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """This pickler rebuilds the wrappers of `functools`, which pickle by name or not at all."""

    def reducer_override(self, value: Any) -> Any:
        """Tell pickle how to rebuild the user's cached functions, properties and dispatchers."""
        if isinstance(value, _CACHED_FUNCTION) and is_own_function(value):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, functools.cached_property):
            return functools.cached_property, (value.func,), {"attrname": value.attrname}
        if _is_singledispatch(value) and is_own_function(value):
            cases = dict(vars(value)["registry"])
            # Pickle reads this as: factory, arguments, state, list items, dict items, state setter.
            return functools.singledispatch, (cases[object],), cases, None, None, _register
        return super().reducer_override(value)


def _is_singledispatch(value: object) -> bool:
    """Return whether a value is a function that `functools.singledispatch` made."""
    return (
        isinstance(value, FunctionType) and "dispatch" in vars(value) and "registry" in vars(value)
    )


def _cached(function: Function, parameters: Mapping[str, Any]) -> object:
    """Wrap an unpickled function in its `lru_cache` again."""
    return functools.lru_cache(parameters["maxsize"], parameters["typed"])(function)


def _register(dispatcher: Any, cases: Mapping[type, Function]) -> None:
    """Register the cases of an unpickled `singledispatch` function again."""
    for kind, function in cases.items():
        dispatcher.register(kind, function)
