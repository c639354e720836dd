"""The ground records who stands where, indexed so that neighbours are quick to find in a crowd.

A body's `extra` is its width in squares, less one. Its *place* is explained in `plan/floor.py`. The
field is cut into square *blocks*, and a *sector* holds one side's combatants in one block.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.floor import Floor
from des.engine.plan.lineup import Plan
from des.engine.plan.lists import drop
from des.engine.state.combatant import Combatant

_SECTOR_BITS: Final = 2  # in a crowd, a sector is at least 2 ** this squares wide
_WHOLE_FIELD_BITS: Final = 20  # makes a sector wider than any field
_KEYS_PER_ROW: Final = 1 << 16  # a block's key is its row times this, plus its column
_PAGE_BITS: Final = 6
_PAGE_SIZE: Final = 1 << _PAGE_BITS  # squares in a page of the grid
_EMPTY_PAGE: Final[list[Combatant | None]] = [None] * _PAGE_SIZE  # the shared empty page


@final
class Sector:
    """One side's combatants in one block of squares. Large ones may stick out by `margin`."""

    def __init__(self, side: i64, left: i64, top: i64, size: i64, margin: i64) -> None:
        self.side: i64 = side
        self.left = left
        self.top = top
        self.right = left + size - 1
        self.bottom = top + size - 1
        self.margin = margin
        self.members: Final[list[Combatant]] = []
        self.nearby: Final[list[Sector]] = []  # other sides', in this block and the eight round it

    def gap(self, x: i64, y: i64) -> i64:
        """Return a lower bound on the gap from a body at `x`, `y` to anyone in the sector."""
        # How far outside the block it is on each axis; 0 or less if it is inside.
        outside_x = max(self.left - x, x - self.right)
        outside_y = max(self.top - y, y - self.bottom)
        return max(outside_x, outside_y) - self.margin


@final
class DeadEnd:
    """Places that nobody can get out of, for as long as someone stands on each of `barred`."""

    def __init__(self, floor: Floor, places: set[int], barred: list[int]) -> None:
        self.floor: Final = floor
        self.places: Final = places
        self.barred: Final = barred
        self.checked_at: i64 = -1  # `ground.moves` when `barred` was last seen to be occupied
        self.unmet: Final[set[tuple[int, int, int, int]]] = set()  # goals that no place in it meets
        self.unmet_at: i64 = -1  # the count of the enemy's moves for which `unmet` holds


@final
class Ground:
    """The ground knows who is on each square, and is the one writer of every combatant's place."""

    def __init__(self, plan: Plan, crowded: bool) -> None:
        """Create an empty field. If it is `crowded`, it is divided into small sectors."""
        terrain = plan.terrain
        self.terrain: Final = terrain
        self.most_extra: i64 = plan.widest - 1  # the widest body's squares across, beyond the first
        # These only save time, so a fork needs no copy.
        self.dead_ends: Final[dict[int, DeadEnd]] = {}  # the last that each side has met
        self.moves: i64 = 0  # goes up whenever a body takes or frees its squares
        self.moves_by_side: Final = [0] * len(plan.sides)
        self.searched_at: i64 = -1  # the count of moves when the blocked last looked for a way
        self._trails: dict[int, list[int]] | None = None  # see `trail_of`
        if terrain.has_obstacles and terrain.is_large:
            self._trails = {}
        self.fallen: list[Combatant] = []  # they lie where they fell, and take no room
        # Squares in pages, made when first stood on: an open field is large and mostly empty.
        self._pages: Final = [_EMPTY_PAGE] * (len(terrain.squares) // _PAGE_SIZE + 1)
        self.headcount: i64 = 0  # how many stand on the field
        self.headcounts: Final = [0] * len(plan.sides)  # the same, by side
        self.sectors: Final[list[Sector]] = []
        self._sector_of: Final[list[Sector | None]] = [None] * len(plan.recruits)  # by combatant
        self._blocks: Final[dict[int, list[Sector]]] = {}  # each block's sectors, one for each side
        # A few combatants are quicker to scan than to index: each side gets one sector.
        self._sector_bits: i64 = _SECTOR_BITS if crowded else _WHOLE_FIELD_BITS
        # Widen the sectors until no melee attack can reach beyond the next one.
        while 1 << self._sector_bits < plan.longest_reach + self.most_extra:
            self._sector_bits += 1
        # `Sector.nearby` holds every enemy within this range.
        self.near: i64 = (1 << self._sector_bits) - self.most_extra

    def at(self, square: i64) -> Combatant | None:
        """Return the combatant who stands on a square, or None."""
        # The high bits of a square's number pick a page of the grid, and the low bits its entry.
        page = self._pages[square >> _PAGE_BITS]
        return page[square & (_PAGE_SIZE - 1)]

    def sector_of(self, combatant: Combatant) -> Sector | None:
        """Return the sector that a combatant is in, or None if it is not standing on the field."""
        return self._sector_of[combatant.index]

    def trail_of(self, combatant: Combatant) -> list[int]:
        """Return every square that a combatant has left, in order.

        They are kept only on a large map.
        """
        return [] if self._trails is None else self._trails.get(combatant.index, [])

    def locate(self, combatant: Combatant, place: i64) -> None:
        """Set a combatant's coordinates to a place, without taking up any squares there."""
        floor = combatant.sheet.floor
        combatant.place = place
        combatant.extra = floor.extra_at(place)
        combatant.square = square = floor.square_of(place)
        combatant.y = square // self.terrain.width
        combatant.x = square - combatant.y * self.terrain.width

    def place(self, combatant: Combatant, place: i64) -> None:
        """Put a combatant at a place: fill its squares, and file it under the sector there."""
        self.locate(combatant, place)
        x = combatant.x
        y = combatant.y
        self._set_squares(combatant, holder=combatant)
        sector = self.sector_of(combatant)
        if sector is not None:
            is_still_inside = sector.gap(x, y) <= -sector.margin  # `gap` takes off the margin
            if is_still_inside:
                return
            drop(sector.members, combatant)
        else:
            self._count(combatant, 1)
        self._sector_of[combatant.index] = sector = self._sector_at(combatant.side, x, y)
        sector.members.append(combatant)

    def move(self, combatant: Combatant, place: i64) -> None:
        """Move a combatant from its place to another."""
        if self._trails is not None:
            self._trails.setdefault(combatant.index, []).append(combatant.square)
        self._set_squares(combatant, holder=None)
        self.place(combatant, place)

    def lift(self, combatant: Combatant) -> None:
        """Take a combatant off the map, and free its squares."""
        self._set_squares(combatant, holder=None)
        sector = self.sector_of(combatant)
        if sector is not None:
            drop(sector.members, combatant)
            self._count(combatant, -1)
        self._sector_of[combatant.index] = None

    def set_position(self, combatant: Combatant, east: i64) -> None:
        """Put a combatant `east` squares east of the square at (1, 1), without occupying squares.

        Agents use this to estimate an action at a given range. Only `x` goes east: `square` and
        `place` stay at (1, 1).
        """
        combatant.square = combatant.place = self.terrain.width + 1
        combatant.x = 1 + east
        combatant.y = 1
        combatant.extra = 0

    def add_to_index(self, combatant: Combatant) -> None:
        """Let areas find a combatant that is placed for an estimate, and so takes up no square."""
        self._sector_at(combatant.side, combatant.x, combatant.y).members.append(combatant)

    def remove_from_index(self, combatant: Combatant) -> None:
        """Undo `add_to_index`."""
        drop(self._sector_at(combatant.side, combatant.x, combatant.y).members, combatant)

    def is_free(self, me: Combatant, place: i64) -> bool:
        """Return whether nobody else is on any square that a combatant would cover at a place."""
        floor = me.sheet.floor
        if floor.extra == 0:  # a body of one square, whose place is that square
            other = self.at(place)
            return other is None or other is me
        square = floor.square_of(place)
        extra = floor.extra_at(place)
        for down in range(extra + 1):
            for across in range(extra + 1):
                other = self.at(square + down * self.terrain.width + across)
                if other is not None and other is not me:
                    return False
        return True

    def copy_from(self, other: Ground, combatants: list[Combatant]) -> None:
        """Put a fork's combatants where their originals are on the other ground."""
        self.fallen = [combatants[combatant.index] for combatant in other.fallen]
        # Sector by sector, as the order of the members decides the random tie-breaks.
        for sector in other.sectors:
            self._sector_at(sector.side, sector.left, sector.top)  # creates it, even if empty
            for member in sector.members:
                self.place(combatants[member.index], member.place)
        if other._trails is not None:
            self._trails = {index: trail.copy() for index, trail in other._trails.items()}

    def _sector_at(self, side: i64, x: i64, y: i64) -> Sector:
        """Return a side's sector at a square. A new one is created and linked to its neighbours."""
        column = x >> self._sector_bits
        row = y >> self._sector_bits
        block = self._blocks.get(row * _KEYS_PER_ROW + column)
        if block is None:
            self._blocks[row * _KEYS_PER_ROW + column] = block = []
        for sector in block:
            if sector.side == side:
                return sector
        left = column << self._sector_bits
        top = row << self._sector_bits
        size = 1 << self._sector_bits
        sector = Sector(side, left, top, size, self.most_extra)
        # Link it within its own block and the eight round that, unless one block is the field.
        around = 0 if self._sector_bits == _WHOLE_FIELD_BITS else 1
        for other_row in range(row - around, row + around + 1):
            for other_column in range(column - around, column + around + 1):
                self._link_neighbours(sector, other_row * _KEYS_PER_ROW + other_column)
        block.append(sector)
        self.sectors.append(sector)
        return sector

    def close(self) -> None:
        """Unlink the sectors, so that a finished fight leaves no reference cycle."""
        for sector in self.sectors:
            sector.nearby.clear()

    def _count(self, combatant: Combatant, change: int) -> None:
        """Add to the number of combatants on the field, in all and on this one's side."""
        self.headcount += change
        self.headcounts[combatant.side] += change

    def _set_squares(self, body: Combatant, holder: Combatant | None) -> None:
        """Mark each square that a body covers as taken by `holder`, or as free if that is None.

        This counts as a move, which makes cached searches out of date.
        """
        self.moves += 1
        self.moves_by_side[body.side] += 1
        if body.extra == 0:
            self._put(body.square, holder)
            return
        for down in range(body.extra + 1):
            for across in range(body.extra + 1):
                self._put(body.square + down * self.terrain.width + across, holder)

    def _put(self, square: i64, combatant: Combatant | None) -> None:
        """Record who is on a square, allocating that page of the grid on first use."""
        page_index = square >> _PAGE_BITS
        if self._pages[page_index] is _EMPTY_PAGE:
            self._pages[page_index] = _EMPTY_PAGE.copy()
        self._pages[page_index][square & (_PAGE_SIZE - 1)] = combatant

    def _link_neighbours(self, sector: Sector, key: i64) -> None:
        """Make a new sector and the other sides' sectors in block `key` each other's neighbours."""
        block = self._blocks.get(key)
        if block is not None:
            for other in block:
                if other.side != sector.side:
                    sector.nearby.append(other)
                    other.nearby.append(sector)
