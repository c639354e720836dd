"""Letting a combatant take an offer, such as a parry, or leave it."""

from __future__ import annotations

from des.engine.plan.rules import Offer
from des.engine.rules import pools
from des.engine.state import events
from des.engine.state.context import Context


def is_taken(context: Context, offer: Offer) -> bool:
    """Put the offer to `context.me`, who pays at once if it accepts."""
    fight, me = context.fight, context.me
    if not me.can_act() or (offer.allowed is not None and not offer.allowed.value(context)):
        return False
    if pools.short_of(context, offer.costs):
        return False
    taken = fight.policies[me.index].accepts(context.as_preview(), offer)
    me.count_choice()
    if taken:
        events.offer(fight, me, context.target, offer.name)
        pools.pay(context, offer.costs)
    return taken


def is_usual(context: Context, offer: Offer) -> bool:
    """Return the ruleset's advice to an agent that has no view of its own."""
    return offer.usually is None or offer.usually.value(context) != 0
