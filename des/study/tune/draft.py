"""A draft is a tactic that is being tuned. Its methods return copies with one change."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import yaml

from des.config.resolve import library
from des.config.resolve.tactic_files import gather
from des.documents.diagnostics import STRICT
from des.documents.document import plain_copy
from des.formats.order_file import TacticFile
from des.study.axes import with_numbers
from des.study.tune.lines import Line
from des.study.tune.params import Settings, as_number

_DEFAULT_TACTIC = "default"
_NO_WRAPPING = 10_000  # a line width that nothing reaches


@dataclass(frozen=True)
class Draft:
    """A tactic in the making. Only its own lines change; those that it `extends` follow them."""

    extends: str
    lines: list[Line]
    reactions: list[Line]
    offers: dict[str, Any]  # the condition under which each offer is taken, by name
    params: dict[str, Any] = field(default_factory=dict)  # the tactic's own values
    settings: Settings = field(default_factory=dict)  # tuned values, which override those

    @classmethod
    def of(cls, file: TacticFile) -> Draft:
        """Return a draft of a tactic file.

        If the tactic ends with all of the default tactic, the draft extends that instead.
        """
        whole = cls._with_all_lines(file)
        default_path = library.bundled("agent")[_DEFAULT_TACTIC]
        default_file = TacticFile.read(gather(default_path, _DEFAULT_TACTIC, STRICT))
        base = cls._with_all_lines(default_file)
        lines = _without_ending(whole.lines, base.lines)
        reactions = _without_ending(whole.reactions, base.reactions)
        lacks_an_offer = bool(base.offers.keys() - whole.offers.keys())
        if lines is None or reactions is None or lacks_an_offer:
            return whole
        offers = {
            name: test for name, test in whole.offers.items() if base.offers.get(name) != test
        }
        return cls(_DEFAULT_TACTIC, lines, reactions, offers, whole.params)

    @classmethod
    def _with_all_lines(cls, file: TacticFile) -> Draft:
        """Return a draft that holds all of a tactic's lines, and extends nothing."""
        lines = [line.written for line in file.lines]
        reactions = [reaction.written for reaction in file.reactions]
        return cls(
            extends="",
            lines=with_numbers(plain_copy(lines)),
            reactions=with_numbers(plain_copy(reactions)),
            offers=with_numbers(plain_copy(file.offers)),
            params={str(name): as_number(value) for name, value in file.params.items()},
        )

    def written(self) -> dict[str, Any]:
        """Return the draft in the form that a scenario's `agents` holds."""
        keys = ("extends", "params", "lines", "reactions", "offers")
        filled_in = {key: value for key in keys if (value := getattr(self, key))}
        return filled_in or {"lines": []}  # an empty draft is a tactic with no lines

    def text(self, about: str) -> str:
        """Return the YAML of a tactic file for this draft, with each rule on one line.

        `about` is the file's description.
        """
        parts = []
        for key, value in ({"about": about} | self.written()).items():
            if isinstance(value, list) and value:
                parts += [f"{key}:", *(f"  - {inline(line)}" for line in value)]
            else:
                parts.append(f"{key}: {inline(value)}")
        return "\n".join(parts) + "\n"

    def with_line(self, line: Line, index: int = 0) -> Draft:
        """Return a copy with a line inserted."""
        return replace(self, lines=[*self.lines[:index], line, *self.lines[index:]])

    def without_line(self, index: int) -> Draft:
        """Return a copy with a line removed."""
        return replace(self, lines=self.lines[:index] + self.lines[index + 1 :])

    def with_reaction(self, line: Line) -> Draft:
        """Return a copy with a reaction added before the others."""
        return replace(self, reactions=[line, *self.reactions])

    def with_offer(self, name: str, test: object) -> Draft:
        """Return a copy that takes the named offer when `test` holds."""
        return replace(self, offers=self.offers | {name: test})

    def rearranged(self) -> Iterator[Draft]:
        """Yield a copy with each line left out, and a copy with each line moved up one."""
        for index, line in enumerate(self.lines):
            yield self.without_line(index)
            if index > 0:
                yield self.without_line(index).with_line(line, index - 1)

    def additions_to(self, start: Draft) -> Iterator[tuple[str, Draft]]:
        """Yield each setting, line, reaction or offer that this draft has and `start` lacks.

        Each item is the addition as YAML text, and a copy of this draft without that addition.
        """
        for path, value in self.settings.items():
            rest = {other: setting for other, setting in self.settings.items() if other != path}
            yield f"{path}={value}", replace(self, settings=rest)
        for index, line in enumerate(self.lines):
            if line not in start.lines:
                yield inline(line), self.without_line(index)
        for line in self.reactions:
            if line not in start.reactions:
                others = [reaction for reaction in self.reactions if reaction is not line]
                yield inline(line), replace(self, reactions=others)
        for name, test in self.offers.items():
            if start.offers.get(name) != test:
                kept = {key: condition for key, condition in self.offers.items() if key != name}
                yield f"offers: {inline({name: test})}", replace(self, offers=start.offers | kept)


def inline(value: object) -> str:
    """Return a value as one line of YAML.

    It is dumped inside a list, whose brackets are cut off. YAML would follow a lone scalar with
    `...`, which ends the document.
    """
    style: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": _NO_WRAPPING}
    return str(yaml.safe_dump([value], default_flow_style=True, **style)).strip()[1:-1]


def _without_ending(lines: list[Line], ending: list[Line]) -> list[Line] | None:
    """Return the lines before this ending, or None if they do not end with it."""
    split_at = len(lines) - len(ending)
    return lines[:split_at] if split_at >= 0 and lines[split_at:] == ending else None
