"""A summoned reserve joins the fight, and leaves when the spell that brought it ends."""

from __future__ import annotations

from dataclasses import dataclass
from typing import final

from des.engine.arrivals import call_in
from des.engine.effects import wounds
from des.engine.plan.formulas import Node
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Effect, Mark
from des.engine.plan.tables import UNLIMITED
from des.engine.rules import marks
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.outcome import Outcome
from des.engine.state.pending import PendingEffect


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Summon(Effect):
    """An effect that calls in the first `count` of `members` who have not yet come.

    Each creature arrives beside the target, or beside the summoner if `on_me` is set. It bears
    `mark`, whose end dismisses it.
    """

    members: list[int]  # indexes of combatants
    count: Node
    mark: Mark
    lasts: Node | None  # native ticks, or None for no limit
    on_me: bool

    def work_out(self, context: Context) -> None:
        """Queue one pending effect for each creature that is to arrive.

        The effect's `amount` is how long the creature stays, and its `extra` is the square.
        """
        source = context.source
        assert source is not None
        neighbour = context.me if self.on_me or context.target is None else context.target
        burst_centre = context.centre_of_burst()
        has_burst = burst_centre >= 0
        square = burst_centre if has_burst and not self.on_me else neighbour.square
        lasts = UNLIMITED if self.lasts is None else max(0, self.lasts.value(context))
        if lasts == 0:
            return
        for _ in range(min(self.count.value(context), len(self.members))):
            pending = PendingEffect(self, source, neighbour.index, lasts, square, NOBODY)
            context.fight.tick.pending.append(pending)

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Bring one creature into the fight, if any of its kind is still in reserve."""
        reserves = [index for index in self.members if fight.combatants[index].is_in_reserve()]
        if reserves:
            creature = fight.combatants[reserves[0]]
            call_in(fight, creature, pending.extra)
            marks.give(
                fight,
                creature,
                self.mark,
                amount=1,
                lasts=pending.amount,
                source=pending.source,
                against=NOBODY,
                ends_on=[],
            )

    def report(self, outcome: Outcome, pending: PendingEffect, on_me: bool, chance: float) -> None:
        """Add a creature that may be summoned to an action's estimated outcome."""
        kind = tuple(self.members)
        outcome.summons[kind] = outcome.summons.get(kind, 0.0) + chance


@final
class Dismiss(Effect):
    """An effect that takes a summoned creature off the field, whether it is up or down."""

    def work_out(self, context: Context) -> None:
        """Queue the creature's departure as a pending effect."""
        assert context.source is not None
        pending = PendingEffect(
            self, context.source, context.me.index, amount=1, extra=0, other=NOBODY
        )
        context.fight.tick.pending.append(pending)

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Take the creature away."""
        wounds.dismiss(fight, fight.combatants[pending.on])
