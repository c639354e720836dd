"""The terrain is the map of walls, water, cover and lines of sight that every fight shares.

Geometry is typed `i64`: compiled, a plain int multiplies negative numbers slowly.

A *body* is the squares that a combatant covers. It is given by its top left square and its `extra`,
which is its width in squares, less one.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

OPEN: Final = 0
COVER: Final = 1
WATER: Final = 2  # this and all above it stop movement
WALL: Final = 3  # stops sight too
_UNTRACED: Final = -1  # in the cache of lines, one that has not been followed yet

FEET: Final = 5  # in a square
FAR: Final = 1 << 24  # the distance to what cannot be reached
CACHED_SQUARES: Final = 4_000_000  # about the most entries that a cache of lines or walks may hold


def gap(dx: i64, dy: i64) -> i64:
    """Return the squares between two points `dx`, `dy` apart, where a diagonal counts as one."""
    return max(dx if dx > 0 else -dx, dy if dy > 0 else -dy)


def sign(number: i64) -> i64:
    """Return 1, 0 or -1 for a number that is above, at or below 0."""
    if number > 0:
        return 1
    return -1 if number < 0 else 0


def offset(start: i64, extra: i64, end: i64, end_extra: i64) -> i64:
    """Return the squares from one body's edge to another's along one axis, or 0 if they overlap.

    The first covers `start` to `start + extra`, and the second `end` to `end + end_extra`. The
    result is negative if the second comes first.
    """
    if_after = max(end - start - extra, 0)  # at most one of these two is not 0
    if_before = min(end + end_extra - start, 0)
    return if_after + if_before


def is_ahead(east: i64, south: i64, dx: i64, dy: i64) -> bool:
    """Return whether `dx`, `dy` lies within 45 degrees of the direction `east`, `south`."""
    forward = east * dx + south * dy  # the dot product
    sideways = gap(east * dy - south * dx, 0)  # the absolute value of the cross product
    return forward > 0 and forward >= sideways


@final
class Terrain:
    """A map whose squares are numbered row by row, inside a border of walls.

    `left` and `top` give the position of square 0, in squares.
    """

    def __init__(self, squares: bytes, width: int, left: int, top: int, is_drawn: bool) -> None:
        """Keep the map, and note what it contains so that open ground can take short cuts."""
        self.squares: Final = squares  # OPEN, COVER, WATER or WALL for each square
        self.width: i64 = width
        self.height: i64 = len(squares) // width
        self.left = left
        self.top = top
        self.is_drawn = is_drawn  # it is a map, and not just open ground
        border = 2 * (self.width + self.height) - 4
        # Whether anything inside the border stops movement.
        self.has_obstacles = is_drawn and (WATER in squares or squares.count(WALL) > border)
        self.has_cover = COVER in squares
        self.is_large = len(squares) ** 2 > CACHED_SQUARES  # too large to remember all about it
        # What `_trace` has found, by start and then by end. A large map has no cache.
        self._trace_cache: Final[list[list[int] | None]] = [None] * (
            0 if self.is_large else len(squares)
        )

    def cleared(self) -> Terrain:
        """Return open ground of the same size."""
        return Terrain(bytes(len(self.squares)), self.width, self.left, self.top, is_drawn=False)

    def square_at(self, x_feet: int, y_feet: int) -> int:
        """Return the square at a point, or -1 if that is off the field."""
        x, y = x_feet // FEET - self.left, y_feet // FEET - self.top
        return y * self.width + x if self.holds(x, y) else -1

    def holds(self, x: i64, y: i64) -> bool:
        """Return whether a column and a row are inside the border."""
        return 0 < x < self.width - 1 and 0 < y < self.height - 1

    def feet(self, square: int) -> tuple[int, int]:
        """Return the position of a square, in feet."""
        return (square % self.width + self.left) * FEET, (square // self.width + self.top) * FEET

    def gap(self, square: i64, extra: i64, other: i64, other_extra: i64) -> i64:
        """Return the squares between the edges of two bodies.

        Each is given by its top left square, and its `extra`: its width in squares, less one.
        """
        width = self.width
        east = offset(square % width, extra, other % width, other_extra)
        return gap(east, offset(square // width, extra, other // width, other_extra))

    def sees(self, start: int, end: int) -> bool:
        """Return whether no wall blocks the line between two squares."""
        return not self.has_obstacles or self._cached_trace(start, end) != WALL

    def sees_any(self, start: i64, extra: i64, end: i64, end_extra: i64) -> bool:
        """Return whether any square of one body sees any of the other."""
        are_one_square_each = extra + end_extra == 0
        if not self.has_obstacles or are_one_square_each:
            return self.sees(start, end)
        for start_square in self.body(start, extra):
            for end_square in self.body(end, end_extra):
                if self.sees(start_square, end_square):
                    return True
        return False

    def covers(self, attacker: int, target: int) -> bool:
        """Return whether the target stands in cover, or right behind it."""
        return self.squares[target] == COVER or self._cached_trace(attacker, target) == COVER

    def block(self, left: i64, top: i64, right: i64, bottom: i64) -> list[int]:
        """Return the squares of the field in a box."""
        return [
            y * self.width + x
            for y in range(max(top, 1), min(bottom + 1, self.height - 1))
            for x in range(max(left, 1), min(right + 1, self.width - 1))
        ]

    def ring(self, left: i64, top: i64, right: i64, bottom: i64) -> list[int]:
        """Return the squares of the field along the edge of a box."""
        return [
            *self.block(left, top, right, top),
            *self.block(left, top + 1, left, bottom - 1),
            *self.block(right, top + 1, right, bottom - 1),
            *self.block(left, bottom, right, bottom),
        ]

    def passes(self, square: i64, dx: i64, dy: i64, barrier: i64) -> bool:
        """Return whether a step of `dx`, `dy` from a square is clear.

        Ground of the kind `barrier` (WATER or WALL) or above blocks it.
        """
        squares = self.squares
        down = dy * self.width
        if squares[square + down + dx] >= barrier:
            return False
        # Barriers that touch at a corner leave no gap.
        return squares[square + dx] < barrier or squares[square + down] < barrier

    def body(self, square: i64, extra: i64) -> list[int]:
        """Return the squares that a body covers, given its top left square."""
        x, y = square % self.width, square // self.width
        return self.block(x, y, x + extra, y + extra)

    def _cached_trace(self, start: i64, end: i64) -> int:
        """Return what `_trace` finds between two squares, from a cache if the map is small."""
        if not self._trace_cache:  # the map is too large for one
            return self._trace(start, end)
        lines = self._trace_cache[start]
        if lines is None:
            self._trace_cache[start] = lines = [_UNTRACED] * len(self.squares)
        if lines[end] == _UNTRACED:
            lines[end] = self._trace(start, end)
        return lines[end]

    def _trace(self, square: i64, end: i64) -> int:
        """Follow the line between two squares.

        Return WALL if it is blocked, or else the kind of ground just before `end`.
        """
        width = self.width
        dx, dy = end % width - square % width, end // width - square // width
        across = gap(dx, 0)
        down = gap(0, dy)
        # The line leaves a square by its side if `lean` is below 0, by its top or bottom if it is
        # above 0, and by a corner if it is 0.
        lean = down - across
        last = OPEN
        while square != end:
            step_x = sign(dx) if lean <= 0 else 0
            step_y = sign(dy) if lean >= 0 else 0
            if not self.passes(square, step_x, step_y, WALL):
                return WALL
            # Squaring a step gives 1 if it was taken, in either direction.
            lean += 2 * (step_x * step_x * down - step_y * step_y * across)
            square += step_y * width + step_x
            if square != end:
                last = self.squares[square]
        return last
