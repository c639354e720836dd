"""This finds the lines of a tactic that can never be used, whatever happens in a fight."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from des.config.compile.build import Built
from des.config.compile.order_compiler import OrderCompiler
from des.config.resolve import library
from des.documents.document import slug
from des.engine.plan.orders import CompiledOrder, Prefers
from des.engine.plan.rules import Kind
from des.formats.order_file import OrderFile

# These say what happens once a line is chosen, and not whether it can be.
_AFTERWARDS = ("ticks", "for", "until")
# The start of dice, as in `d6`, `2d10` or `3w6`, but not the end of a name such as `round2`.
_DICE = re.compile(r"(?<![a-z_])[0-9]*[dw][0-9]", re.IGNORECASE)


class _Line(NamedTuple):
    """This is a tactic's line as one stat block would carry it out."""

    file: OrderFile
    ways: list[CompiledOrder]  # the ways to carry it out; none if this stat block cannot
    condition: str  # its `if`, with the spacing made regular


def dead_lines(built: Built) -> Iterator[str]:
    """Yield a note for each of the user's tactic lines that a line above keeps from being used."""
    for name, tactic in built.file.agents.items():
        compilers = [
            compiler for compiler in built.order_compilers if compiler.abilities.group.agent == name
        ]
        for files in (tactic.lines, tactic.reactions):
            for dead, above in _dead_among(files, compilers):
                yield (
                    f"{dead.written.where}: `{dead.in_words}` is never used, as"
                    f" `{above.in_words}` above it always fires first"
                )


def _dead_among(
    files: list[OrderFile], compilers: list[OrderCompiler]
) -> Iterator[tuple[OrderFile, OrderFile]]:
    """Yield each of the user's lines that is never used, with a line above that blocks it.

    `compilers` has one for each stat block that plays by these lines.
    """
    users_lines = [
        index for index, file in enumerate(files) if not library.is_from_bundle(file.written)
    ]
    if not users_lines:
        return
    by_stat_block = [_blocking_lines(compiler, files) for compiler in compilers]
    for index in users_lines:
        # A line is dead only if it is blocked for every stat block that can use it.
        blockers = [blocking[index] for blocking in by_stat_block if index in blocking]
        found = [blocker for blocker in blockers if blocker is not None]
        if found and len(found) == len(blockers):
            yield files[index], found[0]


def _blocking_lines(compiler: OrderCompiler, files: list[OrderFile]) -> dict[int, OrderFile | None]:
    """Map the index of each line this stat block can use to the line that blocks it, or None."""
    blocking: dict[int, OrderFile | None] = {}
    always_firing: list[_Line] = []
    by_order: dict[str, list[_Line]] = {}  # lines that give the same order, whatever their `if`
    for index, file in enumerate(files):
        ways = compiler.ways(file, "", scripted=False)
        if not ways:
            continue
        line = _Line(file, ways, condition=" ".join(file.if_.split()))
        same_order = by_order.setdefault(_order_signature(file), [])
        # A reaction competes only with those that have the same `when`.
        blockers = [above for above in always_firing if above.file.when == file.when]
        blockers += [above for above in same_order if _covers(above, line)]
        blocking[index] = blockers[0].file if blockers else None
        if blockers:
            continue
        if any(map(_always_fires, line.ways)):
            always_firing.append(line)
        else:
            same_order.append(line)
    return blocking


def _order_signature(file: OrderFile) -> str:
    """Return text that is equal for lines that differ only in their `if` or how long they last."""
    keys = file.written.without("if", *_AFTERWARDS)
    normalized = {slug(key): slug(str(value)) for key, value in keys.items()}
    return str(sorted(normalized.items()))


def _always_fires(way: CompiledOrder) -> bool:
    """Return whether an order can always be carried out, so that no later line is ever tried."""
    if way.chooser is not None:  # `best` may find nothing worth doing
        return False
    ability = way.ability
    has_no_condition = way.when is None and way.for_gear is None  # no `if`, no gear to run out
    is_idling = ability.kind in (Kind.NOTHING, Kind.WAIT, Kind.ABORT)
    needs_nothing = (
        way.selector is None  # no target
        and ability.needs is None
        and ability.can_use is None
        and not (ability.slots or ability.costs or way.beside)
    )
    return has_no_condition and (way.passes or (is_idling and needs_nothing))


def _covers(above: _Line, line: _Line) -> bool:
    """Return whether `above` fires whenever `line` could, given that they differ only in `if`."""
    if above.condition and (above.condition != line.condition or _rolls_dice(above.condition)):
        return False  # its `if` may fail where that of `line` holds
    # With another target, a move may have somewhere to go, or the rules may allow the action.
    target_matters = any(way.ability.moves or way.ability.needs is not None for way in line.ways)
    if not target_matters:
        return True
    picks_at_random = any(way.selector and way.selector.prefers is Prefers.ANY for way in line.ways)
    # An `if` on the target narrows the choice, which is then the same only if `above` has it too.
    same_targets = bool(above.condition) or all(way.suits is None for way in line.ways)
    return same_targets and not picks_at_random


def _rolls_dice(condition: str) -> bool:
    """Return whether a condition rolls dice, so that it may hold one time and not the next."""
    return _DICE.search(condition) is not None
