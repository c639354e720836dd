"""From a tactic file to one member's priority list, with the reason that each line logs."""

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
    for at, line in enumerate([*file.lines, *file.reactions]):
        with orders.ruleset.diagnostics.continue_on_error():
            is_reaction = at >= len(file.lines)
            if not is_reaction and (line.has("when") or slug(line.do) in REACTIONS):
                cause = "this line reacts in mid-action"
                raise input_error(line.place("do"), cause, "Put it under `reactions`")
            ways = orders.ways(line, line_reason(name, file, at), scripted=False)
            if is_reaction:
                reactions += [ReactionLine(line.when or _USUAL_REASONS, way) for way in ways]
            else:
                lines += ways
    offers = dict(filter(None, (orders.when_to_take(*entry) for entry in file.offers.items())))
    if not file.lines and not reactions and not offers:
        return Policy(name)
    tactic = Tactic(name, lines, reactions, offers)
    if orders.abilities.has_timed_needs:
        tactic.patience = 1
    return tactic


def line_reason(name: str, file: TacticFile, at: int) -> str:
    """Return what the log gives as the reason for a line, counting on into the reactions."""
    line = file.lines[at] if at < len(file.lines) else file.reactions[at - len(file.lines)]
    return f"{file.places[at] if at < len(file.places) else name}: {line.in_words}"
