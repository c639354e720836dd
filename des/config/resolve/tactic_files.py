"""This module reads a tactic file, with all that it extends."""

from __future__ import annotations

from pathlib import Path

from des.config.resolve import library
from des.config.resolve.house_rules import check_chain
from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import (
    NO_CODE,
    Section,
    as_list,
    as_table,
    merged,
    row,
    slug,
    text,
    where_of,
)
from des.documents.problems import input_error, quote
from des.formats import values

_LISTS = ("lines", "reactions")
_MAX_NAME_SHOWN = 80  # characters


def gather(path: Path, name: str, diagnostics: Diagnostics) -> Section:
    """Return the tactic in this file, with the lines of all that it extends."""
    return with_parents(
        library.read(path, diagnostics), name, [str(path.resolve())], Section(), diagnostics
    )


def with_parents(
    tactic: Section,
    name: str,
    chain: list[str],
    scenario_tactics: Section,
    diagnostics: Diagnostics,
) -> Section:
    """Return a tactic with the lines of all that it extends added after its own.

    The result has `places`, with a label such as "archer line 2" for each of the `lines` and then
    for each of the `reactions`. `scenario_tactics` has the tactics that are written in the same
    scenario, and `chain` those visited so far, to catch a cycle.
    """
    if tactic.find("places") is not None:  # it was gathered before it was stored
        return tactic
    lists: dict[str, list[object]] = {}  # its `lines`, and its `reactions`
    places: dict[str, list[str]] = {}  # a label for each of those
    for key in _LISTS:
        lists[key] = [line for line in as_list(tactic.find(key)) if line is not None]
        places[key] = [_line_label(name, key, index, line) for index, line in enumerate(lists[key])]
    if (extends := tactic.find("extends")) is not None:
        parent = _gather_parent(values.word(extends), chain, scenario_tactics, diagnostics)
        for key in ("offers", "params"):
            inherited, own = (as_table(one.find(key), f"`{key}`") for one in (parent, tactic))
            if both := merged(inherited, own):
                tactic = tactic.put(key, both)
        parent_places = iter(as_list(parent.find("places")))
        for key in _LISTS:
            lists[key] += as_list(parent.find(key))
            places[key] += [next(parent_places, name) for _ in as_list(parent.find(key))]
    if sum(map(len, lists.values())) > limits.ORDERS:
        raise input_error(tactic, f"a tactic has more than the limit of {limits.ORDERS:,} lines")
    gathered = tactic.without("extends").put(
        "places", row(places["lines"] + places["reactions"], None)
    )
    for key in _LISTS:
        gathered = gathered.put(key, row(lists[key], tactic.where))
    return gathered


def _gather_parent(
    name: str, chain: list[str], scenario_tactics: Section, diagnostics: Diagnostics
) -> Section:
    """Return the tactic that another extends, from the same scenario or from a file."""
    key = scenario_tactics.key(name)
    # A scenario's `archer` may extend the file called `archer`, directly or through other tactics.
    names_itself = key == chain[-1]
    returns_to_bundled = key in chain and slug(name) in library.bundled("agent")
    if key is not None and not (names_itself or returns_to_bundled):
        check_chain(chain, key, name, "extends")
        return with_parents(
            as_table(scenario_tactics[key], "a tactic"),
            key,
            [*chain, key],
            scenario_tactics,
            diagnostics,
        )
    path = _parent_file(name, diagnostics)
    check_chain(chain, str(path.resolve()), name, "extends")
    return with_parents(
        library.read(path, diagnostics),
        path.stem,
        [*chain, str(path.resolve())],
        Section(),
        diagnostics,
    )


def _line_label(name: str, key: str, index: int, line: object) -> str:
    """Return the name of a tactic's line, such as "archer line 2", with its place in the file."""
    return text(f"{name[:_MAX_NAME_SHOWN]} {key.removesuffix('s')} {index + 1}", where_of(line))


def _parent_file(name: str, diagnostics: Diagnostics) -> Path:
    """Return the file of a tactic to extend, and refuse a Python agent."""
    if (
        name.strip().lower().endswith(".py")
        or library.find("agent", name, diagnostics).suffix == ".py"
    ):
        raise input_error(name, f"{quote(name)} is Python, and {NO_CODE}", "Extend a tactic file")
    return library.find("agent", name, diagnostics)
