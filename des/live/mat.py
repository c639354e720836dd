"""Playing with positions off: the figures are on a real mat, and the game master says what reaches.

The engine still has its field, which nobody sees. Each order moves its giver to agree with what was
said, so that rules which ask who is in reach of whom get the mat's answer.
"""

from __future__ import annotations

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

    def as_said(
        self, fight: Fight, me: Combatant, order: Order, choice: Choice, feet: int | None
    ) -> Choice | OrderFrom:
        """Return the choice, with a square to make it from if the distance has to change.

        The square is `feet` from the target or, if `feet` is None, within reach of the target.
        """
        target = fight.combatant(choice.target)
        if target is None or target is me:
            return choice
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
    begins = goal if choice.begins is choice.goal else choice.begins
    return Choice(goal, begins, choice.target, choice.wait)


def point_away(fight: Fight, me: Combatant, feet: int) -> tuple[int, int]:
    """Return a point so many feet off, in the direction with the fewest others near the way."""
    terrain = fight.terrain
    x, y = terrain.feet(me.square)
    steps = _in_squares(feet)
    paths = [
        [terrain.square_at(x + east * FEET * n, y + south * FEET * n) for n in range(1, steps + 1)]
        for east, south in _DIRECTIONS
    ]
    paths = [path for path in paths if path[-1] >= 0]  # those that end on the field
    # Prefer those that end where there is room to stand.
    paths = [path for path in paths if distance.can_stand(fight, me, path[-1])] or paths
    if not paths:
        raise input_error(None, f"{feet} ft is too far for one move", "Make it two")
    best = max(paths, key=lambda path: sum(_clearance(fight, me, square, me) for square in path))
    return terrain.feet(best[-1])


def _in_squares(feet: int) -> int:
    """Convert feet to squares, rounding up."""
    return -(-feet // FEET)


def _clearance(fight: Fight, me: Combatant, square: int, ignored: Combatant) -> int:
    """Return the squares from `square` to the nearest combatant but `me` and `ignored`, capped."""
    others = (other for other in fight.combatants if other.is_up() and other not in (me, ignored))
    return min(
        [_AMPLE_CLEARANCE, *(distance.gap_to_square(fight, other, square) for other in others)]
    )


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
