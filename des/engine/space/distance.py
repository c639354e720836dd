"""This module measures distance, in squares from edge to edge, and what can be seen from where.

A body's `extra` is its width in squares, less one. Its *place* is explained in `plan/floor.py`.
A *sector* holds those of one side who are in one block of the map, so that far ones can be skipped.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from des.engine.plan.formulas import FightError
from des.engine.plan.terrain import COVER, FAR, WALL, gap, is_ahead, offset
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight

_NOBODY: Final[list[Combatant]] = []  # shared, so that finding nobody allocates nothing


def gap_between(one: Combatant, other: Combatant) -> i64:
    """Return the squares between two combatants, edge to edge, where 1 is touching."""
    east, south = other.x - one.x, other.y - one.y
    # `x` and `y` are a body's top left, so the width of whichever lies first is taken off.
    gap_after = max(east, south) - one.extra
    gap_before = -min(east, south) - other.extra
    return max(max(gap_after, 0), gap_before)


def gap_from(fight: Fight, one: Combatant, place: i64, other: Combatant, other_place: i64) -> i64:
    """Return the squares between two combatants at these places, or FAR if a wall is between."""
    terrain = fight.terrain
    floor = one.sheet.floor
    other_floor = other.sheet.floor
    square = floor.square_of(place)
    extra = floor.extra_at(place)
    other_square = other_floor.square_of(other_place)
    other_extra = other_floor.extra_at(other_place)
    if not terrain.sees_any(square, extra, other_square, other_extra):
        return FAR
    return terrain.gap(square, extra, other_square, other_extra)


def gap_to_square(fight: Fight, me: Combatant, square: i64) -> i64:
    """Return the squares from a combatant's edge to a square."""
    return fight.terrain.gap(me.square, me.extra, square, 0)


def straight_line(one: Combatant, other: Combatant) -> i64:
    """Return the squared straight distance between two combatants, for ranking equal gaps."""
    dx = offset(one.x, one.extra, other.x, other.extra)
    dy = offset(one.y, one.extra, other.y, other.extra)
    return dx * dx + dy * dy


def east_of(one: Combatant, other: Combatant) -> i64:
    """Return how far the one's middle is to the east of the other's, in half squares."""
    return 2 * (one.x - other.x) + one.extra - other.extra


def south_of(one: Combatant, other: Combatant) -> i64:
    """Return how far the one's middle is to the south of the other's, in half squares."""
    return 2 * (one.y - other.y) + one.extra - other.extra


def sees(fight: Fight, me: Combatant, other: Combatant) -> bool:
    """Return whether any part of one combatant has a line of sight to any part of the other."""
    terrain = fight.terrain
    return not terrain.has_obstacles or terrain.sees_any(
        me.square, me.extra, other.square, other.extra
    )


def sees_square(fight: Fight, me: Combatant, square: i64) -> bool:
    """Return whether a combatant has a line of sight to a square."""
    return fight.terrain.sees_any(me.square, me.extra, square, end_extra=0)


def in_range(fight: Fight, me: Combatant, other: Combatant, reach: i64) -> bool:
    """Return whether the other is within `reach` squares, and in sight."""
    return gap_between(me, other) <= reach and sees(fight, me, other)


def squares_of(fight: Fight, me: Combatant) -> list[int]:
    """Return the squares that a combatant covers."""
    return fight.terrain.body(me.square, me.extra)


def has_cover(fight: Fight, me: Combatant, attacker: Combatant) -> bool:
    """Return whether the map gives `me` cover from the attacker.

    Between large bodies, every line of sight from square to square has to meet cover.
    """
    terrain = fight.terrain
    if not terrain.has_cover:
        return False
    are_one_square_each = me.extra + attacker.extra == 0
    if are_one_square_each:
        return terrain.covers(attacker.square, me.square)
    is_seen = False
    for start in squares_of(fight, attacker):
        for end in squares_of(fight, me):
            if terrain.sees(start, end):
                if not terrain.covers(start, end):
                    return False
                is_seen = True
    return is_seen


def has_shelter(fight: Fight, me: Combatant, attacker: Combatant | None) -> bool:
    """Return whether `me` is beside cover or a wall, on the attacker's side if one is given.

    With no map, there is always something to duck behind.
    """
    terrain = fight.terrain
    if not terrain.is_drawn:
        return True
    for square in terrain.block(me.x - 1, me.y - 1, me.x + me.extra + 1, me.y + me.extra + 1):
        if terrain.squares[square] == COVER or terrain.squares[square] == WALL:
            east = offset(me.x, me.extra, square % terrain.width, 0)
            south = offset(me.y, me.extra, square // terrain.width, 0)
            is_standing_in_it = east == 0 and south == 0
            if attacker is None or is_standing_in_it:
                return True
            if is_ahead(east, south, east_of(attacker, me), south_of(attacker, me)):
                return True
    return False


def has_enemy_within(fight: Fight, me: Combatant, reach: i64) -> bool:
    """Return whether any enemy is in sight and within a melee reach."""
    my_sector = fight.ground.sector_of(me)
    if my_sector is not None:
        for sector in my_sector.nearby:
            if sector.gap(me.x, me.y) <= reach:
                for enemy in sector.members:
                    if in_range(fight, me, enemy, reach):
                        return True
    return False


def threats_to(fight: Fight, me: Combatant) -> list[Combatant]:
    """Return the enemies who have `me` in reach."""
    near = enemies_near(fight, me, fight.plan.longest_reach)
    return [enemy for enemy in near if in_range(fight, me, enemy, enemy.reach())]


def is_flanked(fight: Fight, victim: Combatant, me: Combatant) -> bool:
    """Return whether `me` and a friend threaten the victim from over 135 degrees apart."""
    if victim.side == me.side or not in_range(fight, me, victim, me.reach()):
        return False
    return has_friend_opposite(fight, victim, me, east_of(me, victim), south_of(me, victim))


def has_friend_opposite(fight: Fight, victim: Combatant, me: Combatant, x: i64, y: i64) -> bool:
    """Return whether a friend of `me` threatens the victim from across the point `x`, `y`.

    The point is in half squares, east and south of the victim's middle.
    """
    for friend in threats_to(fight, victim):
        other_x, other_y = east_of(friend, victim), south_of(friend, victim)
        dot_product = x * other_x + y * other_y
        cross_product = x * other_y - y * other_x
        # The friend is farther behind the victim than it is off to one side.
        is_opposite = -dot_product > gap(cross_product, 0)
        if friend.side == me.side and is_opposite and friend is not me:
            if friend.is_a_threat_to(victim):
                return True
    return False


def enemies_near(fight: Fight, me: Combatant, reach: i64) -> list[Combatant]:
    """Return the enemies within a melee reach, even through walls. The list must not be changed."""
    enemies = _NOBODY
    my_sector = fight.ground.sector_of(me)
    if my_sector is not None:
        for sector in my_sector.nearby:
            if sector.gap(me.x, me.y) <= reach:
                for enemy in sector.members:
                    if gap_between(me, enemy) <= reach:
                        if enemies is _NOBODY:
                            enemies = []
                        enemies.append(enemy)
    return enemies


def around_place(fight: Fight, me: Combatant, place: i64, reach: i64) -> list[Combatant]:
    """Return the others within `reach` of `me` if it stood at `place`.

    A large combatant is listed once for each of its squares that is so near.
    """
    terrain = fight.terrain
    floor = me.sheet.floor
    others: list[Combatant] = []
    square = floor.square_of(place)
    beyond = floor.extra_at(place) + reach + 1  # from its top left to just past its reach
    y = square // terrain.width
    x = square - y * terrain.width
    # Row and column 0 are the map's border.
    for row in range(max(y - reach, 1), min(y + beyond, terrain.height)):
        for column in range(max(x - reach, 1), min(x + beyond, terrain.width)):
            other = fight.ground.at(row * terrain.width + column)
            if other is not None and other is not me:
                others.append(other)
    return others


def can_stand(fight: Fight, me: Combatant, place: int) -> bool:
    """Return whether the combatant fits at a place, and nobody else is there."""
    return me.sheet.floor.allows(place) and fight.ground.is_free(me, place)


def nearest_free(fight: Fight, me: Combatant, place: int) -> int:
    """Return the nearest place to this one where the combatant can stand.

    A tie is broken at random.
    """
    terrain = fight.terrain
    floor = me.sheet.floor
    if can_stand(fight, me, place):
        return place
    for radius in range(max(terrain.width, terrain.height)):  # try ever wider rings
        for first_place in range(0, floor.places, floor.squares):  # at full size, then squeezed
            free = _free_places_in_ring(fight, me, place, radius, first_place)
            if free:
                return free[fight.random_index(me, len(free))]
    raise FightError(f"there is no room for {me.name} near {terrain.feet(floor.square_of(place))}")


def _free_places_in_ring(
    fight: Fight, me: Combatant, centre: int, radius: int, first_place: int
) -> list[int]:
    """Return the places `radius` squares from the place `centre` where a combatant can stand.

    `first_place` is added to a square to make a place: 0 at full size, or `floor.squares` squeezed.
    If the body fits at `centre`, only places that can be walked to from there count.
    """
    terrain = fight.terrain
    floor = me.sheet.floor
    square = floor.square_of(centre)
    x = square % terrain.width
    y = square // terrain.width
    # A place is a top left square, so a change of width stretches the ring on one side.
    narrower_by = floor.extra_at(centre) - floor.extra_at(first_place)
    before = radius - min(narrower_by, 0)
    after = radius + max(narrower_by, 0)
    squares_in = terrain.ring if radius else terrain.block
    fits_at_centre = floor.allows(centre)
    free: list[int] = []
    for corner in squares_in(x - before, y - before, x + after, y + after):
        place = first_place + corner
        if can_stand(fight, me, place) and (not fits_at_centre or floor.joins(centre, place)):
            free.append(place)
    return free
