"""Where an order would lay its area, and whom that would catch if nobody moved."""

from __future__ import annotations

from typing import Any

from des.engine.plan.orders import Choice
from des.engine.plan.terrain import FEET
from des.engine.space import areas
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight


def area_of(fight: Fight, me: Combatant, choice: Choice) -> dict[str, Any] | None:
    """Return the area, with the fields of a `cast` event.

    None if there is none, or a walk comes first.
    """
    order, ability, target = choice.goal, choice.goal.ability, fight.combatant(choice.target)
    walks = choice.begins is not None and choice.begins is order.approach
    if ability.area < 0 or walks or (target is None and order.spot < 0):
        return None
    if target is None:
        ways = [areas.aimed_at_square(fight, me, ability, order.spot)]
    elif order.spares_friends:
        ways = areas.best_aim(fight, me, ability, target, order.spell_info).areas
    else:
        ways = areas.aimed_at(fight, me, ability, target)
    if not ways:
        return None
    (x, y), (left, top) = ways[0].point(), fight.terrain.feet(0)
    caught = areas.caught_in(fight, ways[0])
    return {
        "actor": me.name,
        "shape": ability.shape.as_drawn(),
        "area": ability.area * FEET,
        "x": left + x * FEET,
        "y": top + y * FEET,
        "caught": [
            one.name
            for one in fight.combatants
            if one in caught and (ability.harmful or one.side == me.side)
        ],
    }
