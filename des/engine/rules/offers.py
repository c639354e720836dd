"""These functions let a combatant take or leave an offer, such as a parry."""

from __future__ import annotations

from des.engine.plan.rules import Offer
from des.engine.rules import pools, saving
from des.engine.state import events
from des.engine.state.context import Context


def is_taken(context: Context, offer: Offer) -> bool:
    """Put an offer to `context.me`, and return whether it accepts. If it does, it pays at once."""
    fight = context.fight
    me = context.me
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
    """Return whether the ruleset advises taking an offer, for an agent with no view of its own.

    In a day of fights, it also has to be worth its cost now and not later.
    """
    fight = context.fight
    if fight.day is not None and saving.holds_back(fight, context.me, gear=-1, costs=offer.costs):
        return False
    return offer.usually is None or offer.usually.value(context) != 0
