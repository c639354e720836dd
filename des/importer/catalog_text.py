"""This module writes imported creatures as YAML, with a line for each key, weapon or spell."""

from __future__ import annotations

from functools import lru_cache

import yaml

from des.importer.creatures import Creature

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_ONE_A_LINE = ("weapons", "spells", "auras", "when_hit", "on_death", "left_out", "guessed")
_NO_WRAPPING = 10_000


def catalog_text(creatures: list[Creature]) -> str:
    """Return imported creatures as the text of a catalog file."""
    entries = []
    for creature in creatures:
        lines = [f"  {_inline(creature.key)}:"]
        for key, value in creature.entry.items():
            if key in _ONE_A_LINE:
                lines += [f"    {key}:", *(f"      - {_inline(item)}" for item in value)]
            else:
                lines.append(f"    {key}: {_inline(value)}")
        entries.append("\n".join(lines) + "\n")
    return "creatures:\n" + "\n".join(entries)


def _inline(value: object) -> str:
    """Return a value as YAML on one line. Brackets are added here, as the dumper is slow."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_scalar(k)}: {_inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    assert isinstance(value, str | int)
    return _scalar(value)


@lru_cache(maxsize=4096, typed=True)  # `typed` keeps True apart from 1
def _scalar(value: str | int) -> str:
    """Return a scalar as YAML, with quotes if it needs them."""
    # It is dumped inside a list, so that a comma or a bracket in it gets quotes.
    written: str = yaml.dump(
        [value], Dumper=_DUMPER, default_flow_style=True, allow_unicode=True, width=_NO_WRAPPING
    )
    return written.strip()[1:-1]  # without the list's brackets
