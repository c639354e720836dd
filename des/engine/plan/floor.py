"""A floor says where a body of one size can stand and step, and how far it has to walk.

A body's *place* is the number of its top left square. A large body can *squeeze* to half its width
to pass a narrow gap. Its place is then that number plus the number of squares on the map.
A body's `extra` is its width in squares, less one.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.plan.terrain import CACHED_SQUARES, FAR, WALL, WATER, Terrain

_CACHED_PLACES: Final = 1 << 19


@final
class Floor:
    """The terrain as it is for those who are `span` squares across, and who walk or fly."""

    def __init__(self, terrain: Terrain, span: int, flies: bool) -> None:
        """Work out the body's sizes, and set up caches that every fight shares."""
        self.terrain: Final = terrain
        self.flies = flies
        self.extra: i64 = span - 1  # squares across, beyond the first
        self.squeezed_extra: i64 = (span - 1) // 2  # likewise, when squeezed
        self.barrier: i64 = WALL if flies else WATER  # the lowest kind of ground that stops it
        self.squares: i64 = len(terrain.squares)  # how many the map has
        # A large body has two places for each square: at full size, and squeezed.
        self.places = len(terrain.squares) * (1 if span == 1 else 2)
        cache_size = self.places if self.places < _CACHED_PLACES else 0
        self._exit_cache: Final[list[list[int] | None]] = [None] * cache_size
        self._body_cache: Final[list[list[int] | None]] = [None] * cache_size
        self._spare_sets: Final[list[Places]] = []  # for `borrow_set`
        self._squeeze_cache: Final[dict[int, bool]] = {}  # caches `_must_stay_squeezed`
        self._walk_cache: Final[dict[int, Distances]] = {}  # caches `walk`
        # By place; a walk joins the places of one region.
        self._regions: Final[list[int]] = self._find_regions() if terrain.has_obstacles else []

    def is_squeezed(self, place: i64) -> bool:
        """Return whether a place is one at which the body is squeezed."""
        return place >= self.squares

    def squeezed(self, square: i64) -> i64:
        """Return the place of a body that is squeezed on this square."""
        return square + self.squares

    def square_of(self, place: i64) -> i64:
        """Return the top left square of a place."""
        return place - self.squares if place >= self.squares else place

    def extra_at(self, place: i64) -> i64:
        """Return how many squares across the body is at this place, beyond the first."""
        return self.squeezed_extra if place >= self.squares else self.extra

    def effort(self, place: i64) -> i64:
        """Return the time that a step to a place takes, in steps: squeezing counts double."""
        return 2 if place >= self.squares else 1

    def can_cross(self, square: int) -> bool:
        """Return whether the body can pass over this square."""
        return self.terrain.squares[square] < self.barrier

    def allows(self, place: i64) -> bool:
        """Return whether the body fits at a place.

        It squeezes only in a narrow gap, or at the mouth of one.
        """
        square = self.square_of(place)
        if not self._fits(square, self.extra_at(place)):
            return False
        is_full_size = place == square
        if is_full_size:
            return True
        if self.extra == 0:
            return False  # a body of one square cannot squeeze
        if self._must_stay_squeezed(square):
            return True
        # It is at the mouth of a gap if one step leads to a square where it has to be squeezed.
        return any(map(self._must_stay_squeezed, self._neighbours(square, squeezed=True)))

    def exits(self, place: i64) -> list[int]:
        """Return the places that are one step from this one, from a cache if the map is small."""
        if not self._exit_cache:  # the map is too large for a cache
            return self._find_exits(place)
        exits = self._exit_cache[place]
        if exits is None:
            self._exit_cache[place] = exits = self._find_exits(place)
        return exits

    def body(self, place: i64) -> list[int]:
        """Return the squares that the body covers at a place."""
        body = self._body_cache[place] if self._body_cache else None
        if body is None:
            body = self.terrain.body(self.square_of(place), self.extra_at(place))
            if self._body_cache:
                self._body_cache[place] = body
        return body

    def borrow_set(self) -> Places:
        """Lend an empty set of places, which the caller has to pass to `give_back` afterwards.

        A set is as large as the map, so reusing one is much quicker than making one.
        """
        return self._spare_sets.pop() if self._spare_sets else Places(self.places)

    def give_back(self, places: Places) -> None:
        """Empty a borrowed set of places, and keep it for reuse."""
        places.clear()
        self._spare_sets.append(places)

    def joins(self, start: int, end: int) -> bool:
        """Return whether any walk leads from one place to the other."""
        is_open_ground = not self._regions
        return is_open_ground or self._regions[start] == self._regions[end]

    def walk(self, start: i64, goal: i64, goal_extra: i64) -> Distances:
        """Return the walking distances to a goal, worked out at least as far as the place `start`.

        The goal is a body at the square `goal`, `goal_extra` + 1 wide. If it is cut off, the
        distances lead to the places nearest to it.
        """
        region: i64 = self._regions[start]
        key = (goal_extra * self.places + region) * self.squares + goal  # all three in one number
        walk = self._walk_cache.get(key)
        if walk is None:
            if len(self._walk_cache) * self.places > CACHED_SQUARES:
                del self._walk_cache[next(iter(self._walk_cache))]  # the oldest
            self._walk_cache[key] = walk = self._start_search(region, goal, goal_extra)
        walk.spread_to(start)
        return walk

    def _start_search(self, region: int, goal: int, goal_extra: int) -> Distances:
        """Start a search from the places of a region that are at the goal, or nearest to it."""
        terrain = self.terrain
        x = goal % terrain.width
        y = goal // terrain.width
        radius = 0
        while True:  # try ever wider rings round the goal
            goals: list[int] = []
            for first_place in range(0, self.places, self.squares):  # full size, then squeezed
                # A place is a top left square, so above and to the left the body's width is added.
                before = radius + self.extra_at(first_place)
                after = radius + goal_extra
                box = terrain.ring if radius else terrain.block
                for square in box(x - before, y - before, x + after, y + after):
                    if self._regions[first_place + square] == region:
                        goals.append(first_place + square)
            if goals:
                return Distances(self, goals, [FAR] * self.places, radius)
            radius += 1

    def _fits(self, square: i64, extra: i64) -> bool:
        """Return whether a body with its top left on this square covers no barrier."""
        terrain = self.terrain
        if square < 0:
            return False
        for down in range(extra + 1):
            for across in range(extra + 1):
                if terrain.squares[square + down * terrain.width + across] >= self.barrier:
                    return False
        return True

    def _neighbours(self, square: i64, squeezed: bool) -> list[int]:
        """Return the squares that the body can step to without changing its size."""
        terrain = self.terrain
        neighbours: list[int] = []
        extra = self.squeezed_extra if squeezed else self.extra
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                beyond = square + dy * terrain.width + dx
                if beyond != square and terrain.passes(square, dx, dy, self.barrier):
                    if extra == 0 or self._fits(beyond, extra):  # `passes` tests only one square
                        neighbours.append(beyond)
        return neighbours

    def _find_exits(self, place: i64) -> list[int]:
        """Return the places one step from this one, including steps into or out of a squeeze."""
        square = self.square_of(place)
        if self.is_squeezed(place):
            return self._exits_when_squeezed(square)
        exits = self._neighbours(square, squeezed=False)
        if self.extra:  # a large body may squeeze, starting from any part of itself
            x, y = square % self.terrain.width, square // self.terrain.width
            width_lost = self.extra - self.squeezed_extra
            for inside in self.terrain.block(x, y, x + width_lost, y + width_lost):
                for beyond in self._neighbours(inside, squeezed=True):
                    if self.squeezed(beyond) not in exits and self.allows(self.squeezed(beyond)):
                        exits.append(self.squeezed(beyond))
        return exits

    def _exits_when_squeezed(self, square: i64) -> list[int]:
        """Return the places that a squeezed body can step to, still squeezed or at full size."""
        exits: list[int] = []
        for beyond in self._neighbours(square, squeezed=True):
            if self.allows(self.squeezed(beyond)):
                exits.append(self.squeezed(beyond))
            exits += [full for full in self._full_size_places(beyond) if full not in exits]
        return exits

    def _full_size_places(self, square: i64) -> list[int]:
        """Return the full-size places that contain the body as it is squeezed on a square."""
        x, y = square % self.terrain.width, square // self.terrain.width
        width_lost = self.extra - self.squeezed_extra
        # These are the top left squares that the body could have at full size.
        corners = self.terrain.block(x - width_lost, y - width_lost, x, y)
        return [corner for corner in corners if self._fits(corner, self.extra)]

    def _must_stay_squeezed(self, square: int) -> bool:
        """Return whether a body squeezed on a square has no room to take its full size."""
        if square not in self._squeeze_cache:
            self._squeeze_cache[square] = not self._full_size_places(square)
        return self._squeeze_cache[square]

    def _find_regions(self) -> list[int]:
        """Return a region number for each place, or -1. Places that a walk joins share a number."""
        regions = [-1] * self.places
        steps = [FAR] * self.places
        for start in range(self.places):
            has_region = regions[start] >= 0
            if not has_region and self.allows(start):  # flood a new region, numbered `start`
                walk = Distances(self, [start], steps, short=0)
                while walk.edge:
                    for place in walk.edge:
                        regions[place] = start
                    walk.spread()
        return regions


@final
@mypyc_attr(acyclic=True)
class _Stamp:
    """A stamp is a token that is equal only to itself."""


@final
class Places:
    """A set of places that is quick to test and to empty: its members bear the current stamp."""

    def __init__(self, size: int) -> None:
        self._stamp = _Stamp()
        self._stamps: Final[list[object]] = [None] * size

    def has(self, place: i64) -> bool:
        """Return whether a place is in the set."""
        return self._stamps[place] is self._stamp

    def add(self, place: i64) -> bool:
        """Add a place, and return False if it was there already."""
        if self.has(place):
            return False
        self._stamps[place] = self._stamp
        return True

    def clear(self) -> None:
        """Empty the set, by changing the stamp that its members must have."""
        self._stamp = _Stamp()


@final
class Distances:
    """Steps from each place to a goal, worked out only as far as anyone has asked.

    If the goal is cut off, they lead to places that are `short` squares from it.
    """

    def __init__(self, floor: Floor, goals: list[int], steps: list[int], short: int) -> None:
        """Start a breadth-first search from the places `goals`, to fill in `steps`."""
        self.floor: Final = floor
        self.steps: Final = steps  # by place; FAR until the search gets there
        self.short = short
        self.edge = goals  # the places that the search goes on from
        self.reached = 0  # how many steps out the search has got
        for goal in goals:
            steps[goal] = 0

    def spread_to(self, place: int) -> None:
        """Go on with the search until it reaches this place, or can go no farther."""
        while self.steps[place] == FAR and self.edge:
            self.spread()

    def spread(self) -> None:
        """Take the search one step farther from the goal."""
        floor = self.floor
        steps = self.steps
        self.reached += 1
        edge: list[int] = []
        for place in self.edge:
            if steps[place] + floor.effort(place) > self.reached:
                edge.append(place)  # a squeeze takes longer, so it waits for the next pass
                continue
            for beyond in floor.exits(place):
                if steps[beyond] == FAR:
                    steps[beyond] = self.reached
                    edge.append(beyond)
        self.edge = edge
