"""Who stands where, indexed so that finding a neighbour takes no longer in a crowd."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from des.engine.dice import Cup
from des.engine.nodes import FightError
from des.engine.terrain import Terrain

if TYPE_CHECKING:
    from des.engine.fighter import Fighter

_ZONE_BITS: Final = 2
_WHOLE_FIELD_BITS: Final = 20
_ROW: Final = 1 << 16
_PAGE: Final = 64
_NOBODY: Final[list[Fighter | None]] = [None] * _PAGE


@final
class Zone:
    """One side's combatants in one block of squares."""

    def __init__(self, side: int, left: i64, top: i64, size: i64) -> None:
        self.side = side
        self.left = left
        self.top = top
        self.right = left + size - 1
        self.bottom = top + size - 1
        self.members: list[Fighter] = []
        self.nearby: list[Zone] = []  # other sides' zones, in this block and the eight round it

    def gap(self, x: i64, y: i64) -> i64:
        """Nobody in the zone is nearer than this."""
        return max(max(self.left - x, x - self.right), max(self.top - y, y - self.bottom))


@final
class Ground:
    def __init__(self, terrain: Terrain, crowded: bool) -> None:
        self.terrain = terrain
        # Squares in pages, made when first stood on: an open field is large and mostly empty.
        self._pages = [_NOBODY] * (len(terrain.squares) // _PAGE + 1)
        self.zones: list[Zone] = []
        self._blocks: dict[int, list[Zone]] = {}
        # A few combatants are quicker to scan than to index: each side gets one zone.
        self._bits = _ZONE_BITS if crowded else _WHOLE_FIELD_BITS
        self.near = 1 << self._bits  # `Zone.nearby` holds every enemy within this range

    def at(self, square: i64) -> Fighter | None:
        return self._pages[square // _PAGE][square % _PAGE]

    def place(self, fighter: Fighter, square: int) -> None:
        fighter.square = square
        fighter.y = y = square // self.terrain.width
        fighter.x = x = square - y * self.terrain.width
        self._put(square, fighter)
        zone = fighter.zone
        if zone is not None:
            if zone.gap(x, y) <= 0:
                return
            zone.members.remove(fighter)
        fighter.zone = zone = self.zone_at(fighter.side, x, y)
        zone.members.append(fighter)

    def move(self, fighter: Fighter, square: int) -> None:
        self._put(fighter.square, None)
        self.place(fighter, square)

    def lift(self, fighter: Fighter) -> None:
        self._put(fighter.square, None)
        if fighter.zone is not None:
            fighter.zone.members.remove(fighter)
        fighter.zone = None

    def is_free(self, square: int) -> bool:
        return self.at(square) is None and self.terrain.is_open(square)

    def nearest_free(self, square: int, lots: Cup) -> int:
        terrain = self.terrain
        if self.is_free(square):
            return square
        x, y = square % terrain.width, square // terrain.width
        for radius in range(1, max(terrain.width, terrain.height)):
            free = [
                other
                for other in terrain.ring(x, y, radius)
                if self.is_free(other)
                and (not terrain.is_open(square) or terrain.joined(square, other))
            ]
            if free:
                return free[lots.roll(len(free)) - 1]
        raise FightError(f"there is no free square near {terrain.feet(square)}")

    def zone_at(self, side: int, x: int, y: int) -> Zone:
        column, row = x >> self._bits, y >> self._bits
        block = self._blocks.get(row * _ROW + column)
        if block is None:
            self._blocks[row * _ROW + column] = block = []
        for zone in block:
            if zone.side == side:
                return zone
        zone = Zone(side, column << self._bits, row << self._bits, self.near)
        around = 1 if self._bits == _ZONE_BITS else 0
        for other_row in range(row - around, row + around + 1):
            for other_column in range(column - around, column + around + 1):
                self._introduce(zone, other_row * _ROW + other_column)
        block.append(zone)
        self.zones.append(zone)
        return zone

    def close(self) -> None:
        for zone in self.zones:
            zone.nearby.clear()

    def _put(self, square: i64, fighter: Fighter | None) -> None:
        if self._pages[square // _PAGE] is _NOBODY:
            self._pages[square // _PAGE] = _NOBODY.copy()
        self._pages[square // _PAGE][square % _PAGE] = fighter

    def _introduce(self, zone: Zone, key: int) -> None:
        block = self._blocks.get(key)
        if block is not None:
            for other in block:
                if other.side != zone.side:
                    zone.nearby.append(other)
                    other.nearby.append(zone)
