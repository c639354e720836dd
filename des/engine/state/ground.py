"""Who stands where, indexed so that finding a neighbour takes no longer in a crowd."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.floor import Floor
from des.engine.plan.lineup import Plan
from des.engine.plan.lists import drop
from des.engine.state.fighter import Fighter

_ZONE_BITS: Final = 2
_WHOLE_FIELD_BITS: Final = 20
_ROW: Final = 1 << 16
_PAGE_BITS: Final = 6
_PAGE: Final = 1 << _PAGE_BITS
_NOBODY: Final[list[Fighter | None]] = [None] * _PAGE


@final
class Zone:
    """One side's combatants in one block of squares. Large ones may stick out by `margin`."""

    def __init__(self, side: i64, left: i64, top: i64, size: i64, margin: i64) -> None:
        self.side: i64 = side
        self.left = left
        self.top = top
        self.right = left + size - 1
        self.bottom = top + size - 1
        self.margin = margin
        self.members: Final[list[Fighter]] = []
        self.nearby: Final[list[Zone]] = []  # other sides', in this block and the eight round it

    def gap(self, x: i64, y: i64) -> i64:
        """Nobody in the zone is nearer than this to a body whose top left square is there."""
        outside = max(max(self.left - x, x - self.right), max(self.top - y, y - self.bottom))
        return outside - self.margin


@final
class DeadEnd:
    """Places that nobody can get out of, for as long as someone stands on each of `barred`."""

    def __init__(self, floor: Floor, places: set[int], barred: list[int]) -> None:
        self.floor: Final = floor
        self.places: Final = places
        self.barred: Final = barred
        self.checked_at: i64 = -1  # the count of moves when that was last seen to be so
        self.unmet: Final[set[tuple[int, int, int, int]]] = set()  # goals that none of them meets
        self.unmet_at: i64 = -1  # the count of the enemy's moves for which that holds


@final
class Ground:
    """The one writer of every combatant's place."""

    def __init__(self, plan: Plan, crowded: bool) -> None:
        terrain = plan.terrain
        self.terrain: Final = terrain
        self.most_extra: i64 = plan.widest - 1
        # These only save time, so a fork needs no copy.
        self.dead_ends: Final[dict[int, DeadEnd]] = {}  # the last that each side has met
        self.moves: i64 = 0
        self.moves_by_side: Final = [0] * len(plan.sides)
        self.searched_at: i64 = -1  # the count of moves when the blocked last looked for a way
        self._trails: dict[int, list[int]] | None = None
        if terrain.walled and terrain.is_large:
            self._trails = {}
        self.fallen: list[Fighter] = []  # they lie where they fell, and take no room
        # Squares in pages, made when first stood on: an open field is large and mostly empty.
        self._pages: Final = [_NOBODY] * (len(terrain.squares) // _PAGE + 1)
        self.headcount: i64 = 0  # of those who stand on it
        self.headcounts: Final = [0] * len(plan.sides)
        self.zones: Final[list[Zone]] = []
        self._zone_of: Final[list[Zone | None]] = [None] * len(plan.recruits)
        self._blocks: Final[dict[int, list[Zone]]] = {}
        # A few combatants are quicker to scan than to index: each side gets one zone.
        self._bits: i64 = _ZONE_BITS if crowded else _WHOLE_FIELD_BITS
        while 1 << self._bits < plan.longest_reach + self.most_extra:
            self._bits += 1
        # `Zone.nearby` holds every enemy within this range.
        self.near: i64 = (1 << self._bits) - self.most_extra

    def at(self, square: i64) -> Fighter | None:
        return self._pages[square >> _PAGE_BITS][square & (_PAGE - 1)]

    def zone_of(self, fighter: Fighter) -> Zone | None:
        """None if it is not standing on the field."""
        return self._zone_of[fighter.index]

    def trail_of(self, fighter: Fighter) -> list[int]:
        """Every square that it has left, in order. They are kept only on a large map."""
        return [] if self._trails is None else self._trails.get(fighter.index, [])

    def locate(self, fighter: Fighter, place: i64) -> None:
        """Set its coordinates without taking up any squares, so as to measure from there."""
        floor = fighter.kit.floor
        fighter.place, fighter.extra = place, floor.extra_at(place)
        fighter.square = square = floor.square_of(place)
        fighter.y = square // self.terrain.width
        fighter.x = square - fighter.y * self.terrain.width

    def place(self, fighter: Fighter, place: i64) -> None:
        self.locate(fighter, place)
        x, y = fighter.x, fighter.y
        self._fill(fighter, fighter)
        zone = self.zone_of(fighter)
        if zone is not None:
            if zone.gap(x, y) <= -zone.margin:
                return
            drop(zone.members, fighter)
        else:
            self._count(fighter, 1)
        self._zone_of[fighter.index] = zone = self._zone_at(fighter.side, x, y)
        zone.members.append(fighter)

    def move(self, fighter: Fighter, place: i64) -> None:
        if self._trails is not None:
            self._trails.setdefault(fighter.index, []).append(fighter.square)
        self._fill(fighter, None)
        self.place(fighter, place)

    def lift(self, fighter: Fighter) -> None:
        self._fill(fighter, None)
        zone = self.zone_of(fighter)
        if zone is not None:
            drop(zone.members, fighter)
            self._count(fighter, -1)
        self._zone_of[fighter.index] = None

    def pose(self, fighter: Fighter, east: i64) -> None:
        """For sparring: so far to the east of the others, and in nobody's way."""
        fighter.square = fighter.place = self.terrain.width + 1
        fighter.x, fighter.y, fighter.extra = 1 + east, 1, 0

    def add_posed(self, fighter: Fighter) -> None:
        """Let areas find a combatant that is posed, and so takes up no square."""
        self._zone_at(fighter.side, fighter.x, fighter.y).members.append(fighter)

    def remove_posed(self, fighter: Fighter) -> None:
        drop(self._zone_at(fighter.side, fighter.x, fighter.y).members, fighter)

    def is_free(self, me: Fighter, place: i64) -> bool:
        """Whether nobody else is on any square that it would take there."""
        floor = me.kit.floor
        if floor.extra == 0:
            other = self.at(place)
            return other is None or other is me
        square, extra = floor.square_of(place), floor.extra_at(place)
        for down in range(extra + 1):
            for across in range(extra + 1):
                other = self.at(square + down * self.terrain.width + across)
                if other is not None and other is not me:
                    return False
        return True

    def copy_from(self, other: Ground, fighters: list[Fighter]) -> None:
        self.fallen = [fighters[fighter.index] for fighter in other.fallen]
        # Zone by zone, as the order of the members decides who gets which lot.
        for zone in other.zones:
            self._zone_at(zone.side, zone.left, zone.top)
            for member in zone.members:
                self.place(fighters[member.index], member.place)
        if other._trails is not None:
            self._trails = {index: trail.copy() for index, trail in other._trails.items()}

    def _zone_at(self, side: i64, x: i64, y: i64) -> Zone:
        column, row = x >> self._bits, y >> self._bits
        block = self._blocks.get(row * _ROW + column)
        if block is None:
            self._blocks[row * _ROW + column] = block = []
        for zone in block:
            if zone.side == side:
                return zone
        zone = Zone(side, column << self._bits, row << self._bits, 1 << self._bits, self.most_extra)
        around = 0 if self._bits == _WHOLE_FIELD_BITS else 1
        for other_row in range(row - around, row + around + 1):
            for other_column in range(column - around, column + around + 1):
                self._introduce(zone, other_row * _ROW + other_column)
        block.append(zone)
        self.zones.append(zone)
        return zone

    def close(self) -> None:
        for zone in self.zones:
            zone.nearby.clear()

    def _count(self, fighter: Fighter, change: int) -> None:
        self.headcount += change
        self.headcounts[fighter.side] += change

    def _fill(self, body: Fighter, holder: Fighter | None) -> None:
        self.moves += 1
        self.moves_by_side[body.side] += 1
        for down in range(body.extra + 1):
            for across in range(body.extra + 1):
                self._put(body.square + down * self.terrain.width + across, holder)

    def _put(self, square: i64, fighter: Fighter | None) -> None:
        if self._pages[square >> _PAGE_BITS] is _NOBODY:
            self._pages[square >> _PAGE_BITS] = _NOBODY.copy()
        self._pages[square >> _PAGE_BITS][square & (_PAGE - 1)] = fighter

    def _introduce(self, zone: Zone, key: i64) -> None:
        block = self._blocks.get(key)
        if block is not None:
            for other in block:
                if other.side != zone.side:
                    zone.nearby.append(other)
                    other.nearby.append(zone)
