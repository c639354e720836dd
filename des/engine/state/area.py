"""An area is the set of squares that a burst, an emanation, a cone or a line covers."""

from __future__ import annotations

import math
from typing import final

from mypy_extensions import i64, mypyc_attr

from des.engine.plan.tables import Shape
from des.engine.plan.terrain import Terrain, gap, is_ahead, offset


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Area:
    """An area spreads `size` squares from a square, or from the edge of a body, up to any wall.

    A cone is a quarter of a circle, and a line takes in each square that it passes through.
    Both go from the middle of the body, in the direction `east`, `south`.
    """

    def __init__(self, shape: Shape, size: i64, x: i64, y: i64, extra: i64) -> None:
        self.shape = shape
        self.size = size
        self.x = x  # `x` and `y` are the top left square of the body that it spreads from
        self.y = y
        self.extra = extra  # that body's squares across, beyond the first
        self.east: i64 = 0
        self.south: i64 = 0

    def overlaps(self, terrain: Terrain, left: i64, top: i64, extra: i64) -> bool:
        """Return whether the area holds any square of a body that is `extra` + 1 squares wide."""
        if not terrain.has_obstacles:
            if extra == 0:
                return self._covers(left, top)
            if self.shape is Shape.BURST:  # the body's nearest square settles it
                dx = offset(self.x, self.extra, left, extra)
                dy = offset(self.y, self.extra, top, extra)
                return is_within(dx * dx + dy * dy, self.size)
        origin = self.y * terrain.width + self.x
        for y in range(top, top + extra + 1):
            for x in range(left, left + extra + 1):
                square = y * terrain.width + x
                if self._covers(x, y) and terrain.sees_any(origin, self.extra, square, end_extra=0):
                    return True
        return False

    def point(self) -> tuple[float, float]:
        """Return the middle of a burst, or the far end of a cone or a line, in squares.

        Either way that is the middle of the body, moved along the direction by the area's length.
        """
        middle = int(self.extra) / 2  # from the body's top left square to its middle
        east = float(self.east)
        south = float(self.south)
        direction_length = math.hypot(east, south) or 1  # a burst has no direction
        scale = (int(self.size) + middle) / direction_length
        return int(self.x) + middle + east * scale, int(self.y) + middle + south * scale

    def _covers(self, x: i64, y: i64) -> bool:
        """Return whether the area's shape covers a square, ignoring walls."""
        dx = offset(self.x, self.extra, x, 0)
        dy = offset(self.y, self.extra, y, 0)
        if not is_within(dx * dx + dy * dy, self.size):
            return False
        if self.shape is Shape.BURST:
            return True
        if dx == 0 and dy == 0:
            return False  # only a burst covers the body that it spreads from
        if self.shape is Shape.EMANATION:
            return True
        # From the middle of the body, in half squares, so that the numbers stay whole.
        east = 2 * (x - self.x) - self.extra
        south = 2 * (y - self.y) - self.extra
        if self.shape is Shape.CONE:
            return is_ahead(self.east, self.south, east, south)
        # A line covers the squares that are ahead, and that its centre passes through.
        cross_product = east * self.south - south * self.east
        dot_product = east * self.east + south * self.south
        aside = gap(cross_product, 0)  # its absolute value: how far the square is off the line
        max_aside = gap(self.east, 0) + gap(0, self.south)  # if the line just touches a corner
        return dot_product > 0 and aside < max_aside


def is_within(length_squared: i64, size: i64) -> bool:
    """Return whether a length, given squared, rounds to no more than `size` squares."""
    # This is length < size + 1/2 with both sides squared, in whole numbers.
    return length_squared <= size * size + size
