"""A tactic file is compiled into one member's priority list, with a log reason for each line."""

from __future__ import annotations

from des.config.compile.order_checks import REACTIONS
from des.config.compile.order_compiler import OrderCompiler
from des.documents.document import slug
from des.documents.problems import input_error
from des.engine.choice.tactic import ReactionLine, Tactic
from des.engine.plan.orders import CompiledOrder, Policy, Wake
from des.formats.order_file import TacticFile

_USUAL_REASONS: list[Wake] = [reason for reason in Wake if reason is not Wake.ANYTHING]


def build_tactic(orders: OrderCompiler, name: str, file: TacticFile) -> Policy:
    """Compile a tactic's lines, reactions and offers into the policy for one member."""
    lines: list[CompiledOrder] = []
    reactions: list[ReactionLine] = []
    for index, line in enumerate([*file.lines, *file.reactions]):
        with orders.ruleset.diagnostics.continue_on_error():
            is_reaction = index >= len(file.lines)
            if not is_reaction and (line.has("when") or slug(line.do) in REACTIONS):
                cause = "this line reacts in mid-action"
                raise input_error(line.place("do"), cause, "Put it under `reactions`")
            ways = orders.ways(line, line_reason(name, file, index), scripted=False)
            if is_reaction:
                reactions += [ReactionLine(line.when or _USUAL_REASONS, way) for way in ways]
            else:
                lines += ways
    tests = [orders.when_to_take(offer, source) for offer, source in file.offers.items()]
    offers = dict(test for test in tests if test is not None)
    if not file.lines and not reactions and not offers:
        return Policy(name)  # the base class, which never does anything
    tactic = Tactic(name, lines, reactions, offers)
    if orders.abilities.has_timed_needs:
        tactic.patience = 1  # think again on every tick
    return tactic


def line_reason(name: str, file: TacticFile, index: int) -> str:
    """Return the log's reason for a tactic's line. `index` counts the lines, then the reactions."""
    is_reaction = index >= len(file.lines)
    line = file.reactions[index - len(file.lines)] if is_reaction else file.lines[index]
    place = file.places[index] if index < len(file.places) else name
    return f"{place}: {line.in_words}"
