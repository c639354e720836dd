"""Area spells: who is caught, and where to aim so that no friend is."""

from __future__ import annotations

from des.engine.fighter import DOWN, Fighter
from des.engine.tables import Ability
from des.engine.terrain import WALL, gap


def caught_in(caster: Fighter, centre: int, radius: int) -> list[Fighter]:
    """Everyone, up or dying, within the radius and in sight of the centre."""
    fight = caster.lane.fight
    terrain = fight.terrain
    x, y = centre % terrain.width, centre // terrain.width
    caught = [
        other
        for other in fight.fallen
        if other.state == DOWN and gap(other.x - x, other.y - y) <= radius
    ]
    for zone in fight.ground.zones:
        if zone.gap(x, y) <= radius:
            for other in zone.members:
                if gap(other.x - x, other.y - y) <= radius:
                    caught.append(other)
    if terrain.walled:
        return [other for other in caught if terrain.sees(centre, other.square)]
    return caught


def aim_burst(caster: Fighter, ability: Ability, target: Fighter) -> tuple[int, list[int]]:
    """How many enemies a burst can catch with the target and no friend, and the best centres.

    It is tried on the target, and then off to each side, so that only its edge touches the target.
    """
    assert ability.spell is not None
    radius, terrain = ability.spell.area, caster.lane.fight.terrain
    around = caught_in(caster, target.square, 2 * radius)
    friends = [other for other in around if other.side == caster.side]
    most = _enemies_caught(caster, around, friends, target.x, target.y, radius)
    centres = [target.square] if most else []
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            x, y = target.x + dx * radius, target.y + dy * radius
            centre = y * terrain.width + x
            if not terrain.holds(x, y) or terrain.squares[centre] == WALL:
                continue
            if gap(x - caster.x, y - caster.y) > ability.reach:
                continue
            count = _enemies_caught(caster, around, friends, x, y, radius)
            if count == 0 or count < most or (count == most and centres[0] == target.square):
                continue
            if terrain.sees(caster.square, centre) and terrain.sees(centre, target.square):
                if count > most:
                    most, centres = count, []
                centres.append(centre)
    return most, centres


def _enemies_caught(
    caster: Fighter, around: list[Fighter], friends: list[Fighter], x: int, y: int, radius: int
) -> int:
    fight = caster.lane.fight
    # A friend may be hidden from the target but not from the centre, so walls need a fresh look.
    if fight.terrain.walled:
        around = friends = caught_in(caster, y * fight.terrain.width + x, radius)
    for other in friends:
        if other.side == caster.side and gap(other.x - x, other.y - y) <= radius:
            return 0
    count = 0
    for other in around:
        if other.state != DOWN and gap(other.x - x, other.y - y) <= radius:
            count += 1
    return count
