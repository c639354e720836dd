"""A tactic is a priority list: a combatant follows the first line that it can carry out."""

from __future__ import annotations

from typing import Final, final

from des.engine.choice.consider import TURN_SPENT, consider, is_same_action, untimely
from des.engine.plan.formulas import Node
from des.engine.plan.lists import is_among
from des.engine.plan.orders import Choice, CompiledOrder, Policy, Wake
from des.engine.plan.rules import Kind, Offer
from des.engine.rules.offers import is_usual
from des.engine.state.context import Context


@final
class ReactionLine:
    """An order that a busy combatant gives for one of these reasons."""

    def __init__(self, reasons: list[Wake], order: CompiledOrder) -> None:
        self.reasons = reasons
        self.order = order


@final
class Tactic(Policy):
    """A policy that follows the first of its lines that can be carried out.

    It has no memory, so all who share a stat block share a tactic.
    """

    def __init__(
        self,
        name: str,
        lines: list[CompiledOrder],
        reactions: list[ReactionLine],
        offers: dict[str, Node],
    ) -> None:
        """Keep the lines, and work out from them when the tactic has to be woken."""
        super().__init__(name)
        self.lines: Final = lines  # tried in order when the combatant is free
        self.reactions: Final = reactions  # tried in order when it is busy
        self.offers: Final = offers  # by an offer's name, the condition for taking it
        self.reacts_to = [wake for wake in Wake if any(wake in line.reasons for line in reactions)]
        self.reacts_beside = any(line.order.beside for line in reactions)
        # Where the clock alone can make a condition true, it has to look on every tick.
        orders = lines + [line.order for line in reactions]
        self.patience = 1 if any(order.condition_is_timed for order in orders) else 0

    def decide(self, context: Context) -> Choice | None:
        """Return the choice of the first usable line or, if busy, of the first usable reaction.

        If a line fails only because too little of this turn is left, the combatant means to carry
        it out next turn. So later lines that would only walk it away are skipped.
        """
        if not context.lane.is_free():
            return self._react(context)
        awaits_next_turn = False  # an earlier line will be carried out then
        waiting_line = ""  # that line's `reason`, which all the orders of one line share
        for order in self.lines:
            if order.ability.kind is Kind.STAND and not context.me.marks:
                continue  # nearly every tactic begins with it, so it is worth a short cut
            if awaits_next_turn and order.ability.kind is Kind.MOVE and order.when is None:
                continue  # a move with no `if` is for when there is nothing else to do
            if awaits_next_turn and order.reason == waiting_line:
                continue  # the same line with another weapon, which would only walk up to use it
            choice = consider(context, order)
            if isinstance(choice, Choice):
                return choice
            if context.fight.rounds.has_turns and choice == TURN_SPENT:
                awaits_next_turn = True
                waiting_line = order.reason
        return None

    def accepts(self, context: Context, offer: Offer) -> bool:
        """Return whether to take an offer, by the tactic's test or else the ruleset's advice."""
        test = self.offers.get(offer.name)
        return is_usual(context, offer) if test is None else test.value(context) != 0

    def _react(self, context: Context) -> Choice | None:
        """Return the choice of the first usable reaction that fits why the lane was woken."""
        lane = context.lane
        current = context.lane.action.order
        assert current is not None
        for line in self.reactions:
            if any(is_among(reason, line.reasons) for reason in lane.question.reasons):
                choice = consider(context, line.order)
                order = line.order
                if isinstance(choice, Choice):
                    # Going on with the same action is always allowed; another has to be timely.
                    if is_same_action(current, order) or not untimely(context.fight, lane, order):
                        return choice
        return None
