"""Playing with positions off: the figures are on a real mat, and the game master says what reaches.

The engine still has its field, which nobody sees. Each order moves its giver to agree with what was
said, so that rules which ask who is in reach of whom get the mat's answer.
"""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache

from des.agent.order import Order
from des.config.compile.agent_orders import AgentOrders
from des.documents.problems import input_error
from des.engine.inputs import OrderFrom
from des.engine.overrulings import Catching
from des.engine.plan.orders import Choice, CompiledOrder
from des.engine.plan.tables import ANYWHERE
from des.engine.plan.terrain import FEET
from des.engine.space import distance
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight

_USUAL_RANGE = 6  # squares, for a shot or a spell of which nothing else is said
_AMPLE_CLEARANCE = 3  # squares; more room than this is no better
_DIRECTIONS = [(x, y) for x in (0, -1, 1) for y in (0, -1, 1) if x or y]


class MatOrders(AgentOrders):
    """Orders that reach anyone, and never turn to another target by themselves."""

    def ways(self, order: Order) -> list[CompiledOrder]:
        """Return the ways to carry an order out, each with unlimited reach."""
        return [_unbounded(way) for way in super().ways(order)]

    def at_distance(
        self, fight: Fight, me: Combatant, order: Order, choice: Choice, feet: int | None
    ) -> Choice | OrderFrom:
        """Return the choice, with a square to make it from if its giver is at the wrong distance.

        The square is `feet` from the target or, if `feet` is None, within reach of the target.
        """
        target = fight.combatant(choice.target)
        if target is None or target is me:
            return choice
        # The parent class gives the order's true reach, which this class has lifted.
        reach = min((way.ability.reach for way in super().ways(order)), default=ANYWHERE)
        gap = distance.gap_between(me, target)
        wanted = min(gap, reach, _USUAL_RANGE) if feet is None else _in_squares(feet)
        if wanted > reach:
            raise input_error(None, f"{feet} ft is out of range: it reaches {reach * FEET} ft")
        if wanted == gap or reach == ANYWHERE:  # it is there already, or distance does not matter
            return choice
        x, y = target.x, target.y
        # A position is a top left corner, so the two sides of the ring allow for different sizes.
        before = wanted + me.extra
        after = wanted + target.extra
        squares = [
            square
            for square in fight.terrain.ring(x - before, y - before, x + after, y + after)
            if distance.can_stand(fight, me, square)
        ]
        if not squares:
            return choice
        # Keep clear of the others, so as not to come into anyone's reach by accident.
        roomiest = max(squares, key=lambda square: _clearance(fight, me, square, target))
        return OrderFrom(roomiest, choice)


def catching(choice: Choice, caught: list[int]) -> Choice:
    """Return a copy of a choice whose area catches exactly these combatants."""
    ability = choice.goal.ability
    has_area = ability.area >= 0
    if not has_area:
        raise input_error(None, f"{ability.name or ability.action} has no area to catch anyone in")
    goal = replace(
        choice.goal, ability=replace(ability, effects=[Catching(caught, ability.effects)])
    )
    # A choice begins with its goal, unless something such as drawing a weapon must come first.
    begins = goal if choice.begins is choice.goal else choice.begins
    return Choice(goal, begins, choice.target, choice.wait)


def point_away(fight: Fight, me: Combatant, feet: int) -> tuple[int, int]:
    """Return a point `feet` away from a combatant, for a move whose direction does not matter.

    Of the eight straight paths, it takes the one that keeps clearest of other combatants.
    """
    terrain = fight.terrain
    x, y = terrain.feet(me.square)
    distances = [FEET * step for step in range(1, _in_squares(feet) + 1)]
    paths = []
    for east, south in _DIRECTIONS:
        path = [terrain.square_at(x + east * far, y + south * far) for far in distances]
        ends_on_the_field = path[-1] >= 0
        if ends_on_the_field:
            paths.append(path)
    if not paths:
        raise input_error(None, f"{feet} ft is too far for one move", "Make it two")
    with_room_to_stand = [path for path in paths if distance.can_stand(fight, me, path[-1])]

    def total_clearance(path: list[int]) -> int:
        return sum(_clearance(fight, me, square, ignored=me) for square in path)

    best = max(with_room_to_stand or paths, key=total_clearance)
    return terrain.feet(best[-1])


def _in_squares(feet: int) -> int:
    """Convert feet to squares, rounding up."""
    return math.ceil(feet / FEET)


def _clearance(fight: Fight, me: Combatant, square: int, ignored: Combatant) -> int:
    """Return the distance in squares to the nearest other combatant, up to `_AMPLE_CLEARANCE`.

    Neither `me`, nor `ignored`, nor anyone who is down counts.
    """
    others = (other for other in fight.combatants if other.is_up() and other not in (me, ignored))
    gaps = [distance.gap_to_square(fight, other, square) for other in others]
    return min([_AMPLE_CLEARANCE, *gaps])


@lru_cache(maxsize=4096)
def _unbounded(way: CompiledOrder) -> CompiledOrder:
    """Return a copy of an order that reaches any distance and keeps its target."""
    ability = way.ability
    if ability.moves or ability.reach == 0:  # a move, or something done to oneself
        return way
    return replace(
        way,
        ability=replace(ability, reach=ANYWHERE),
        blows=way.blows and [_unbounded(blow) for blow in way.blows],
        follows=way.follows and _unbounded(way.follows),
        instead=None,
        spares_friends=False,
    )
