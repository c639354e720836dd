"""A creature that grows with its `level`, as a class does."""

from __future__ import annotations

from des.config.resolve import features
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, as_list, as_table, row, slug, table
from des.documents.problems import Where, input_error
from des.formats import values


def at_its_level(member: Section, diagnostics: Diagnostics) -> Section:
    """Return a member with the values that its `by_level` gives at its level.

    A key there has a list with a value for each level, or a mapping from levels.

    Each takes the place of the one before, except that `spells` and `features` add up.
    """
    growth = as_table(member.find("by_level"), "`by_level`")
    if not growth:
        return member.without("by_level") if member.key("by_level") else member
    written = member.find("level")
    level = 1 if written is None else values.whole(written, 0)
    member, last = member.without("by_level"), level
    for key, steps in growth.items():
        if isinstance(steps, list) and steps:
            reached, last = steps[: max(1, level)], min(last, len(steps))
        elif isinstance(steps, Section):
            ordered = sorted(steps, key=values.whole)
            reached = [steps[start] for start in ordered if values.whole(start) <= max(1, level)]
        else:
            raise input_error(
                key, f"`{key}` needs a value for each level", "Write [8, 13] or {1: 8}"
            )
        if slug(key) in ("spells", "features"):
            reached = [_added_up(slug(key), reached[::-1], growth.where)]
        if reached and member.find(key) is None:
            member = member.put(key, reached[-1])
    if last < level:
        diagnostics.warn(
            f"{written.where}: this creature grows only to level {last}, so write its `hp` yourself"
        )
    return member


def _added_up(key: str, steps: list[object], where: Where | None) -> list[object]:
    """Join lists, the highest level first. A feature has the value of its highest level."""
    if key == "spells":
        return row([one for step in steps for one in as_list(step)], where)
    latest: dict[str, Section] = {}
    for step in steps:
        for name, value in features.listed(step):
            latest.setdefault(slug(name), table({name: value}, where))
    return row(list(latest.values()), where)


def at_every_level(member: Section, key: str) -> list[object]:
    """Return each value that the key has, at one level or another."""
    growth = member.find("by_level")
    steps = growth.find(key) if isinstance(growth, Section) else None
    grown = steps.values() if isinstance(steps, Section) else as_list(steps)
    return [value for value in (member.find(key), *grown) if value]
