"""This module finds where an order's area would fall, and whom it would catch if nobody moved."""

from __future__ import annotations

from typing import Any

from des.engine.plan.orders import Choice
from des.engine.plan.terrain import FEET
from des.engine.space import areas
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight


def area_of(fight: Fight, me: Combatant, choice: Choice) -> dict[str, Any] | None:
    """Return the area of a choice, with the fields of a `cast` event.

    Return None if the choice has no area, or if a walk comes first.
    """
    order = choice.goal
    ability = order.ability
    target = fight.combatant(choice.target)
    walks = choice.begins is not None and choice.begins is order.approach
    has_area = ability.area >= 0
    aims_at_square = order.spot >= 0
    is_aimed = target is not None or aims_at_square
    if walks or not has_area or not is_aimed:
        return None
    # Place the area as the engine will when the spell lands.
    if target is None:
        placements = [areas.aimed_at_square(fight, me, ability, order.spot)]
    elif order.spares_friends:
        placements = areas.best_aim(fight, me, ability, target, order.spell_info).areas
    else:
        placements = areas.aimed_at(fight, me, ability, target)
    if not placements:
        return None
    x, y = placements[0].point()  # in squares, from the field's top left corner
    left, top = fight.terrain.feet(0)
    caught = areas.caught_in(fight, placements[0])
    return {
        "actor": me.name,
        "shape": ability.shape.as_drawn(),
        "area": ability.area * FEET,
        "x": left + x * FEET,
        "y": top + y * FEET,
        # A helpful area affects only friends.
        "caught": [
            other.name
            for other in fight.combatants
            if other in caught and (ability.harmful or other.side == me.side)
        ],
    }
