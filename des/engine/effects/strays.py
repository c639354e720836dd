"""A shot that misses flies on, and may hit someone else who stands along its line."""

from __future__ import annotations

from math import hypot
from typing import Final

from des.engine.plan.tables import Ability
from des.engine.rules import rolls
from des.engine.space.distance import sees
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context

_OVERSHOOT: Final = 6  # the squares that a miss flies on, past the point that it was aimed at


def fly_on(context: Context, ability: Ability, x: float, y: float) -> None:
    """Roll a missed shot against those along its line to the point (x, y), until it hits one.

    The ruleset says whether it strays toward each of them.
    """
    source = context.source
    if ability.strays is None or source is None:
        return
    missed = context.target
    gear = context.me.gear_at(ability.gear)
    hits_before = gear.hits
    for bystander in _along_line(context, x, y):
        context.target = bystander
        if bystander is not missed and ability.strays.value(context):
            events.note(context.fight, source, bystander, "is in the way of the stray shot")
            rolls.work_out(ability.effects, context)
            if gear.hits > hits_before:
                break
    context.target = missed


def middle_of(who: Combatant) -> tuple[float, float]:
    """Return the middle of a combatant's body, in squares."""
    return float(who.x) + float(who.extra) / 2, float(who.y) + float(who.extra) / 2


def _along_line(context: Context, x: float, y: float) -> list[Combatant]:
    """Return those who are up and on the line from `me` through a point, the nearest first."""
    me = context.me
    start_x, start_y = middle_of(me)
    length = hypot(x - start_x, y - start_y)
    if length == 0:
        return []
    east = (x - start_x) / length
    south = (y - start_y) / length
    found: list[tuple[float, int]] = []  # how far along the line each one is, and its index
    for other in context.fight.combatants:
        other_x, other_y = middle_of(other)
        along = (other_x - start_x) * east + (other_y - start_y) * south
        aside = abs((other_x - start_x) * south - (other_y - start_y) * east)
        is_on_line = 0 < along <= length + _OVERSHOOT and aside <= float(1 + other.extra) / 2
        if is_on_line and other.is_up() and sees(context.fight, me, other):
            found.append((along, int(other.index)))
    return [context.fight.combatants[index] for _, index in sorted(found)]
