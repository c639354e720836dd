"""The squares that a burst, a cone or a line covers."""

from __future__ import annotations

import math
from typing import final

from mypy_extensions import i64

from des.engine.plan.tables import Shape
from des.engine.plan.terrain import Terrain, gap, is_ahead, offset


@final
class Area:
    """An area spreads `size` squares from a square, or from the edge of a body, up to any wall.

    A cone is a quarter of a circle, and a line takes in each square that it passes through.
    Both go from the middle of the body, in the direction `east`, `south`.
    """

    def __init__(self, shape: Shape, size: i64, x: i64, y: i64, extra: i64) -> None:
        self.shape = shape
        self.size = size
        self.x = x
        self.y = y
        self.extra = extra
        self.east: i64 = 0
        self.south: i64 = 0

    def overlaps(self, terrain: Terrain, left: i64, top: i64, extra: i64) -> bool:
        """Return whether the area holds any square of a body that is `extra` + 1 squares wide."""
        if extra == 0 and not terrain.walled:
            return self._holds(left, top)
        for y in range(top, top + extra + 1):
            for x in range(left, left + extra + 1):
                if self._holds(x, y) and terrain.sees_any(
                    self.y * terrain.width + self.x, self.extra, y * terrain.width + x, 0
                ):
                    return True
        return False

    def point(self) -> tuple[float, float]:
        """Return the middle of a burst, or the far end of a cone or a line, in squares."""
        middle = int(self.extra) / 2
        east, south = float(self.east), float(self.south)
        scale = (int(self.size) + middle) / (math.hypot(east, south) or 1)
        return int(self.x) + middle + east * scale, int(self.y) + middle + south * scale

    def _holds(self, x: i64, y: i64) -> bool:
        """Return whether the area's shape covers a square, ignoring walls."""
        dx, dy = offset(self.x, self.extra, x, 0), offset(self.y, self.extra, y, 0)
        if not is_within(dx * dx + dy * dy, self.size):
            return False
        if self.shape is Shape.BURST:
            return True
        if dx == 0 and dy == 0:
            return False
        if self.shape is Shape.EMANATION:
            return True
        east, south = 2 * (x - self.x) - self.extra, 2 * (y - self.y) - self.extra
        if self.shape is Shape.CONE:
            return is_ahead(self.east, self.south, east, south)
        aside = gap(east * self.south - south * self.east, 0)
        is_forward = east * self.east + south * self.south > 0
        return is_forward and aside < gap(self.east, 0) + gap(0, self.south)


def is_within(length_squared: i64, size: i64) -> bool:
    """Return whether a length, given squared, rounds to no more than `size` squares."""
    return length_squared <= size * size + size
