"""This module fills in a creature that grows with its `level`, as a character class does."""

from __future__ import annotations

from des.config.resolve import features
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, as_list, as_table, row, slug, table
from des.documents.problems import Where, input_error
from des.formats import values


def at_its_level(member: Section, diagnostics: Diagnostics) -> Section:
    """Return a member with the values that its `by_level` gives at its level.

    Each key of `by_level` has a list with a value for each level, or a mapping keyed by level.
    The highest level reached wins, except that `spells` and `features` add up.
    """
    _refuse_level_out_of_range(member)
    growth = as_table(member.find("by_level"), "`by_level`")
    if not growth:
        return member.without("by_level") if member.key("by_level") else member
    written_level = member.find("level")
    level = 1 if written_level is None else values.whole(written_level, 0)
    member = member.without("by_level")
    for key, steps in growth.items():
        reached = _values_up_to(max(1, level), key, steps)  # level 0 has the values of level 1
        if slug(key) in ("spells", "features"):
            reached = [_added_up(slug(key), reached[::-1], growth.where)]
        if reached and member.find(key) is None:  # a value that the member writes itself wins
            member = member.put(key, reached[-1])
    list_lengths = [len(steps) for steps in growth.values() if isinstance(steps, list)]
    top_level = min(list_lengths, default=level)
    if top_level < level:
        warning = f"this creature grows only to level {top_level}, so write its `hp` yourself"
        diagnostics.warn(f"{written_level.where}: {warning}")
    return member


def _refuse_level_out_of_range(member: Section) -> None:
    """Raise an error if a member with a `max_level` has a `level` above that, or below 1."""
    written_level = member.find("level")
    if written_level is None or member.find("max_level") is None:
        return
    level = values.whole(written_level)
    last_level = values.whole(member.find("max_level"), 1)
    if not 1 <= level <= last_level:
        cause = f"this class has levels 1 to {last_level}, so there is no level {level}"
        nearest = min(max(level, 1), last_level)
        fix = f"Use `level: {nearest}`, and write the numbers that differ, such as `hp`"
        raise input_error(written_level, cause, fix)


def _values_up_to(level: int, key: str, steps: object) -> list[object]:
    """Return the values that one key of `by_level` takes up to this level, the lowest first.

    At level 2, both `[8, 13, 18]` and `{1: 8, 2: 13, 5: 30}` give `[8, 13]`.
    """
    if isinstance(steps, list) and steps:
        return steps[:level]
    if isinstance(steps, Section):
        ordered = sorted(steps, key=values.whole)
        return [steps[start] for start in ordered if values.whole(start) <= level]
    raise input_error(key, f"`{key}` needs a value for each level", "Write [8, 13] or {1: 8}")


def _added_up(key: str, steps: list[object], where: Where | None) -> list[object]:
    """Join the `spells` or `features` of several levels, which come highest first in `steps`.

    A feature that several levels give has the value of the highest.
    """
    if key == "spells":
        return row([spell for step in steps for spell in as_list(step)], where)
    latest: dict[str, Section] = {}
    for step in steps:
        for name, value in features.listed(step):
            latest.setdefault(slug(name), table({name: value}, where))
    return row(list(latest.values()), where)


def at_every_level(member: Section, key: str) -> list[object]:
    """Return every value that a member's key takes, as written or at any level of `by_level`."""
    growth = member.find("by_level")
    steps = growth.find(key) if isinstance(growth, Section) else None
    grown = steps.values() if isinstance(steps, Section) else as_list(steps)
    return [value for value in (member.find(key), *grown) if value]
