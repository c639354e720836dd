"""This module finds who a burst, cone or line catches, and how to aim it clear of friends.

A combatant's `extra` is its width in squares, less one.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.plan.orders import SpellInfo
from des.engine.plan.tables import Ability, Shape
from des.engine.plan.terrain import FAR, WALL, gap, offset
from des.engine.space.distance import (
    east_of,
    gap_between,
    gap_to_square,
    sees_square,
    south_of,
    squares_of,
    straight_line,
)
from des.engine.state.area import Area, is_within
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight
from des.engine.state.shots import Shot

# The turns that are tried to either side of the target, as squares aside for `_AHEAD` ahead.
_CONE_TURNS: Final = [-12, -5, 5, 12]
_LINE_TURNS: Final = [-3, -1, 1, 3]
_AHEAD: Final = 12


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Aim:
    """The best ways to lay an area over a target. There are none if each would catch a friend."""

    def __init__(
        self, fight: Fight, caster: Combatant, around: list[Combatant], spell_info: SpellInfo | None
    ) -> None:
        """Sort those `around` whom the spell can affect into friends and foes."""
        self.fight: Final = fight
        self.caster: Final = caster
        self.friends: Final[list[Combatant]] = []
        self.foes: Final[list[Combatant]] = []
        for other in around:
            is_friend = other.side == caster.side
            if not (is_friend or other.is_up()):
                continue  # a fallen friend is to be spared, but a fallen enemy counts for nothing
            if spell_info is None or spell_info.affects(fight, caster, other):
                group = self.friends if is_friend else self.foes
                group.append(other)
        self.enemies = 0  # how many foes each of the best areas catches
        self.areas: list[Area] = []  # the best so far
        self.is_direct = False  # those areas are aimed straight at the target

    def caught(self) -> list[Combatant]:
        """Return the foes whom the first of the best areas catches."""
        return _caught(self.fight, self.areas[0], self.foes) if self.areas else []

    def weigh(self, area: Area, is_direct: bool) -> None:
        """Keep an area if it catches no friend, and at least as many enemies as the best so far.

        An area aimed off the target replaces direct ones only if it catches more.
        """
        for friend in self.friends:
            if catches(self.fight, area, friend):
                return
        count = 0
        for foe in self.foes:
            if catches(self.fight, area, foe):
                count += 1
        if count > self.enemies:
            self.enemies = count
            self.areas = [area]
            self.is_direct = is_direct
        elif count and count == self.enemies and is_direct == self.is_direct:
            self.areas.append(area)


def catches(fight: Fight, area: Area, combatant: Combatant) -> bool:
    """Return whether any square that the combatant stands on is in the area."""
    return area.overlaps(fight.terrain, combatant.x, combatant.y, combatant.extra)


def burst_of(shot: Shot) -> Area | None:
    """Return the area in which a shot in flight will burst, or None if it has no burst."""
    if shot.burst is None:
        return None
    x, y, extra = shot.burst
    return Area(Shape.BURST, shot.ability.area, x, y, extra)


def best_aim(
    fight: Fight,
    caster: Combatant,
    ability: Ability,
    target: Combatant,
    spell_info: SpellInfo | None = None,
) -> Aim:
    """Return the ways to lay an area that catch the target, the most enemies, and no friend."""
    is_burst = ability.shape is Shape.BURST
    centre = target if is_burst else caster
    # A burst may have the target at its edge, and so catch those twice its radius away.
    reach = 2 * ability.area if is_burst else ability.area
    around = _combatants_near(fight, centre.x, centre.y, centre.extra, reach)
    aim = Aim(fight, caster, around, spell_info)
    for area in aimed_at(fight, caster, ability, target):
        if catches(fight, area, target):
            aim.weigh(area, is_direct=True)
    could_catch_more = aim.enemies < len(aim.foes)
    if could_catch_more:
        if is_burst:
            _try_bursts(aim, ability, target)
        elif ability.shape is not Shape.EMANATION:
            _try_turning(aim, ability, target)
    return aim


def aimed_at(fight: Fight, caster: Combatant, ability: Ability, target: Combatant) -> list[Area]:
    """Return the areas aimed straight at a target.

    A burst has one for each of a large target's nearest squares, preferring those in sight.
    """
    if ability.shape is not Shape.BURST:
        return [_directed_area(caster, ability, east_of(target, caster), south_of(target, caster))]
    is_one_square = target.extra == 0
    if is_one_square or target is caster:
        return [burst_round(target, ability.area)]
    areas: list[Area] = []
    nearest: i64 = FAR + 1
    for square in squares_of(fight, target):
        distance = (
            gap_to_square(fight, caster, square) if sees_square(fight, caster, square) else FAR
        )
        if distance < nearest:
            areas = []
            nearest = distance
        if distance == nearest:
            areas.append(aimed_at_square(fight, caster, ability, square))
    return areas


def aimed_at_square(fight: Fight, caster: Combatant, ability: Ability, square: i64) -> Area:
    """Return the area of a spell that is aimed at a square."""
    x, y = square % fight.terrain.width, square // fight.terrain.width
    if ability.shape is Shape.BURST:
        return Area(Shape.BURST, ability.area, x, y, extra=0)
    # The direction is in half squares, from the middle of the caster.
    east, south = 2 * (x - caster.x) - caster.extra, 2 * (y - caster.y) - caster.extra
    return _directed_area(caster, ability, east, south)


def burst_round(me: Combatant, radius: i64) -> Area:
    """Return a burst that spreads from the edge of a combatant."""
    return Area(Shape.BURST, radius, me.x, me.y, me.extra)


def caught_in(fight: Fight, area: Area) -> list[Combatant]:
    """Return everyone in an area, whether up or dying."""
    return _caught(fight, area, _combatants_near(fight, area.x, area.y, area.extra, area.size))


def chosen_from(
    fight: Fight,
    caster: Combatant,
    ability: Ability,
    area: Area,
    target: Combatant,
    spell_info: SpellInfo | None,
) -> list[Combatant]:
    """Return those whom a caster picks from an area: up to `max_targets`, nearest to the target.

    A harmful spell picks enemies whom it can affect, and a helpful one picks friends.
    """
    candidates: list[Combatant] = []
    for other in caught_in(fight, area):
        is_friend = other.side == caster.side
        if ability.harmful:
            is_wanted = not is_friend and other.is_up() and not caster.must_spare(other)
            if is_wanted and spell_info is not None:
                is_wanted = spell_info.affects(fight, caster, other)
        else:
            is_wanted = is_friend and (other.is_up() or ability.heals)
            only_heals = ability.heals and not ability.gives
            if only_heals and other.health.hp >= other.health.max_hp:
                is_wanted = False  # picking the unhurt would waste one of its targets
        if is_wanted and not (ability.picks_in_range and falls_short(caster, ability, other)):
            candidates.append(other)
    candidates.sort(key=lambda other: (straight_line(target, other), other.index))
    return candidates[: ability.max_targets]


def falls_short(caster: Combatant, ability: Ability, target: Combatant) -> bool:
    """Return whether a target is out of range.

    A cone or a line is measured straight, and not in steps.
    """
    if ability.shape is Shape.BURST:  # which is also the shape of an ability with no area
        return gap_between(caster, target) > ability.reach
    return not is_within(straight_line(caster, target), ability.area)


def _directed_area(caster: Combatant, ability: Ability, east: i64, south: i64) -> Area:
    """Return the area of a cone, a line or an emanation from the caster, pointed this way."""
    area = Area(ability.shape, ability.area, caster.x, caster.y, caster.extra)
    if ability.shape is not Shape.EMANATION:
        area.east, area.south = east, south
    return area


def _try_bursts(aim: Aim, ability: Ability, target: Combatant) -> None:
    """Weigh the bursts that are centred away from the target, and just catch it at their edge.

    They are tried in all eight directions. One may catch more enemies, or spare a friend.
    """
    radius: i64 = ability.area
    diagonal = _diagonal_reach(radius)
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            if dx != 0 and dy != 0:  # one burst off this corner of the target
                x = target.x + _beyond_edge(dx, diagonal, target.extra)
                y = target.y + _beyond_edge(dy, diagonal, target.extra)
                _try_burst_at(aim, ability, target, x, y)
            elif dx != 0 or dy != 0:
                _try_bursts_off_side(aim, ability, target, dx, dy)


def _try_bursts_off_side(aim: Aim, ability: Ability, target: Combatant, dx: i64, dy: i64) -> None:
    """Weigh a burst opposite each square of one side of the target. `dx`, `dy` is that way."""
    for along in range(target.extra + 1):
        east = along if dx == 0 else _beyond_edge(dx, ability.area, target.extra)
        south = along if dy == 0 else _beyond_edge(dy, ability.area, target.extra)
        _try_burst_at(aim, ability, target, target.x + east, target.y + south)


def _try_burst_at(aim: Aim, ability: Ability, target: Combatant, x: i64, y: i64) -> None:
    """Weigh a burst centred on `x`, `y`, if the caster can aim there and it catches the target."""
    fight = aim.fight
    caster = aim.caster
    terrain = fight.terrain
    centre = y * terrain.width + x
    if not terrain.holds(x, y) or terrain.squares[centre] == WALL:
        return
    if _gap_to(caster, x, y, extra=0) <= ability.reach and sees_square(fight, caster, centre):
        area = Area(Shape.BURST, ability.area, x, y, extra=0)
        if catches(fight, area, target):
            aim.weigh(area, is_direct=False)


def _diagonal_reach(radius: i64) -> i64:
    """Return how many diagonal steps a burst reaches: 3 for a radius of 4 squares."""
    steps = radius
    while not is_within(2 * steps * steps, radius):
        steps -= 1
    return steps


def _beyond_edge(direction: i64, distance: i64, extra: i64) -> i64:
    """Return the offset, on one axis, from a body's top left to `distance` squares off its edge.

    `direction` is -1 for west or north, and 1 for east or south, where the body's width is added.
    """
    return -distance if direction < 0 else extra + distance


def _try_turning(aim: Aim, ability: Ability, target: Combatant) -> None:
    """Weigh cones or lines turned a little to each side of the target, or at another enemy."""
    fight = aim.fight
    caster = aim.caster
    east, south = east_of(target, caster), south_of(target, caster)
    # (-south, east) is at right angles to the way to the target, so adding some of it turns.
    areas = [
        _directed_area(caster, ability, _AHEAD * east - turn * south, _AHEAD * south + turn * east)
        for turn in (_CONE_TURNS if ability.shape is Shape.CONE else _LINE_TURNS)
    ]
    for other in aim.foes:
        if other is not target:
            areas.append(
                _directed_area(caster, ability, east_of(other, caster), south_of(other, caster))
            )
    for area in areas:
        if catches(fight, area, target):
            aim.weigh(area, is_direct=False)


def _caught(fight: Fight, area: Area, around: list[Combatant]) -> list[Combatant]:
    """Return those of these combatants who are inside the area."""
    return [other for other in around if catches(fight, area, other)]


def _combatants_near(fight: Fight, x: i64, y: i64, extra: i64, reach: i64) -> list[Combatant]:
    """Return everyone, up or dying, within `reach` of a body at `x`, `y`, `extra` + 1 wide."""
    around: list[Combatant] = []
    for other in fight.ground.fallen:
        if _gap_to(other, x, y, extra) <= reach:
            around.append(other)
    for sector in fight.ground.sectors:
        if sector.gap(x, y) <= reach:
            for other in sector.members:
                if _gap_to(other, x, y, extra) <= reach:
                    around.append(other)
    return around


def _gap_to(other: Combatant, x: i64, y: i64, extra: i64) -> i64:
    """Return the distance in squares from a combatant to a body at this place."""
    return gap(offset(x, extra, other.x, other.extra), offset(y, extra, other.y, other.extra))
