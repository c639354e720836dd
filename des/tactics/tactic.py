"""A priority list: the first line that can be carried out is."""

from __future__ import annotations

from typing import final

from des.engine.choices import propose
from des.engine.lane import Lane
from des.engine.orders import Mind, Order


@final
class Reaction:
    def __init__(self, concerns: int, order: Order) -> None:
        self.concerns = concerns
        self.order = order


@final
class Tactic(Mind):
    """It has no memory, so all who share a stat block share one."""

    def __init__(
        self, name: str, lines: list[Order], reactions: list[Reaction], patience: int
    ) -> None:
        super().__init__(name)
        self.lines = lines
        self.reactions = reactions
        self.patience = patience
        for reaction in reactions:
            self.cares |= reaction.concerns

    def decide(self, lane: Lane) -> bool:
        if lane.is_free():
            for order in self.lines:
                if not propose(lane, order):
                    break
        else:
            for reaction in self.reactions:
                if reaction.concerns & lane.concerns:
                    lane.subject = lane.target
                    if not propose(lane, reaction.order):
                        break
        return True
