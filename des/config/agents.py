"""Finding the agents that a scenario names."""

from __future__ import annotations

from pathlib import Path

from des.config import library, limits, values
from des.config.document import NO_CODE, Table, as_list, as_table, row, table, text, where_of
from des.config.house_rules import check_chain
from des.config.problems import mistake, quote

_LISTS = ("lines", "reactions")


class Roster:
    """The agents of one scenario, each under the name that the log will use."""

    def __init__(self, written: Table) -> None:
        self.written = written
        self.tactics = table({}, written.where)
        self._names: dict[Path, str] = {}

    def enlist(self, agent: object) -> str:
        """Gather an agent that is given by name or by path, and give its name."""
        name = values.word(agent)
        if (key := self.written.key(name)) is not None:
            if key not in self.tactics:
                self.tactics[key] = _gather(as_table(self.written[key], "a tactic"), key, [])
            return text(key, name.where)
        path = _find(name)
        if path.resolve() not in self._names:
            label = path.stem
            while label in self.tactics or label in self.written:
                label += "'"
            self.tactics[label] = _gather(library.read(path), label, [str(path.resolve())])
            self._names[path.resolve()] = label
        return text(self._names[path.resolve()], name.where)


def _find(name: str) -> Path:
    if name.strip().lower().endswith(".py"):
        raise mistake(name, f"{quote(name)} is Python, and {NO_CODE}")
    return library.find("agent", name)


def _gather(tactic: Table, name: str, chain: list[str]) -> Table:
    """One document with the lines of all that the tactic extends, and where each came from."""
    if tactic.find("places") is not None:
        return tactic
    lists = {
        key: [line for line in as_list(tactic.find(key)) if line is not None] for key in _LISTS
    }
    places = {
        key: [_place(name, key, at, line) for at, line in enumerate(lists[key])] for key in _LISTS
    }
    if (extends := tactic.find("extends")) is not None:
        path = _find(values.word(extends))
        check_chain(chain, str(path.resolve()), extends, "extends")
        parent = _gather(library.read(path), path.stem, [*chain, str(path.resolve())])
        inherited = iter(as_list(parent.find("places")))
        for key in _LISTS:
            lists[key] += as_list(parent.find(key))
            places[key] += [next(inherited, name) for _ in as_list(parent.find(key))]
    if sum(map(len, lists.values())) > limits.ORDERS:
        raise mistake(tactic, f"a tactic has more than the limit of {limits.ORDERS:,} lines")
    whole = tactic.without("extends").put(
        "places", row(places["lines"] + places["reactions"], None)
    )
    for key in _LISTS:
        whole = whole.put(key, row(lists[key], tactic.where))
    return whole


def _place(name: str, key: str, at: int, line: object) -> str:
    return text(f"{name[:80]} {key.removesuffix('s')} {at + 1}", where_of(line))
