"""Finding the lines of a tactic that can never be used, whatever happens in a fight."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from des.config.compile.build import Built
from des.config.compile.order_compiler import OrderCompiler
from des.config.resolve import library
from des.documents.document import slug
from des.engine.plan.orders import CompiledOrder, Prefers
from des.engine.plan.rules import Kind
from des.formats.order_file import OrderFile

# These say what happens once a line is chosen, and not whether it can be.
_AFTERWARDS = ("ticks", "for", "until")


@dataclass(frozen=True)
class _Line:
    """A line as one stat block would carry it out."""

    file: OrderFile
    ways: list[CompiledOrder]
    condition: str


def dead_lines(built: Built) -> Iterator[str]:
    """Yield a note for each of the user's tactic lines that a line above always comes before."""
    for name, tactic in built.file.agents.items():
        compilers = [
            compiler for compiler in built.order_compilers if compiler.abilities.group.agent == name
        ]
        for files in (tactic.lines, tactic.reactions):
            own = [at for at, file in enumerate(files) if not library.is_from_bundle(file.written)]
            verdicts = [_shut_out(compiler, files) for compiler in compilers] if own else []
            for at in own:
                causes = [verdict[at] for verdict in verdicts if at in verdict]
                if causes and all(causes) and (above := causes[0]) is not None:
                    yield (
                        f"{files[at].written.where}: `{files[at].in_words}` is never used, as"
                        f" `{above.in_words}` above it always fires first"
                    )


def _shut_out(compiler: OrderCompiler, files: list[OrderFile]) -> dict[int, OrderFile | None]:
    """Return, for each line that this stat block can use, the line above that always wins,
    if any.
    """
    found: dict[int, OrderFile | None] = {}
    certain: list[_Line] = []
    alike: dict[str, list[_Line]] = {}
    for at, file in enumerate(files):
        gist = {slug(k): slug(str(v)) for k, v in file.written.without("if", *_AFTERWARDS).items()}
        line = _Line(file, compiler.ways(file, "", scripted=False), " ".join(file.if_.split()))
        if not line.ways:
            continue
        twins = alike.setdefault(str(sorted(gist.items())), [])
        above = [one for one in certain if one.file.when == file.when]
        above += [one for one in twins if _covers(one, line)]
        found[at] = above[0].file if above else None
        if not above:
            (certain if any(map(_always_fires, line.ways)) else twins).append(line)
    return found


def _always_fires(way: CompiledOrder) -> bool:
    """Return whether an order can always be carried out, so that no later line is ever tried."""
    if way.chooser is not None:  # `best` may find nothing worth doing
        return False
    ability = way.ability
    is_plain = ability.kind in (Kind.NOTHING, Kind.WAIT, Kind.ABORT) and not ability.slots
    is_free = way.selector is None and ability.needs is None and not (way.beside or ability.costs)
    return way.when is None and way.for_gear is None and (way.passes or (is_plain and is_free))


def _covers(above: _Line, line: _Line) -> bool:
    """Return whether the upper of two lines that differ only in `if` fires whenever the lower
    could.
    """
    if above.condition and (above.condition != line.condition or _is_chancy(above.condition)):
        return False
    # With another target, a move may have somewhere to go, or the rules may allow the action.
    picky = any(way.ability.moves or way.ability.needs is not None for way in line.ways)
    by_lot = any(way.selector and way.selector.prefers is Prefers.ANY for way in line.ways)
    same_targets = bool(above.condition) or all(way.suits is None for way in line.ways)
    return not picky or (same_targets and not by_lot)


def _is_chancy(condition: str) -> bool:
    """Return whether a condition rolls dice, so that it may hold one time and not the next."""
    return re.search(r"(?<![a-z_])[0-9]*[dw][0-9]", condition, re.IGNORECASE) is not None
