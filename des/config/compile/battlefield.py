"""The battlefield is the terrain, with each combatant's starting place on it."""

from __future__ import annotations

import math
from functools import cache

from des.config.compile.maps import bordered, mapped, read_map
from des.config.resolve.lineup import Lineup, MemberGroup
from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import where_of
from des.documents.problems import input_error, quote
from des.engine.plan.floor import Floor
from des.engine.plan.terrain import FEET, WALL, Terrain
from des.formats.scenario_file import ScenarioFile

Point = tuple[int, int]  # in squares
Front = tuple[Point, Point]  # the middle of a front rank, and the way that it faces

_EAST: Point = (1, 0)
_WEST: Point = (-1, 0)


class Battlefield:
    """This builds the terrain, and works out where everyone starts.

    A post is a side's starting position: three or more sides take theirs at random in each fight.
    `posts[combatant][post]` is a starting place. A span is a body's width in squares, and a
    combatant's point is its top left square.
    """

    def __init__(
        self,
        scenario: ScenarioFile,
        lineup: Lineup,
        spans: list[int],
        margin: int,
        diagnostics: Diagnostics,
    ) -> None:
        """Lay out the sides. `spans` has one for each group; `margin` is open ground, in feet."""
        self.diagnostics = diagnostics
        self._spans = [  # by combatant
            span for group, span in zip(lineup.groups, spans, strict=True) for _ in group.indexes
        ]
        self.lineup = lineup
        self.scenario = scenario
        rows = None
        with self.diagnostics.continue_on_error():
            rows = None if scenario.map is None else read_map(scenario.map, self.diagnostics)
        # For each side with anyone in it, those who have no `at` of their own.
        self._ranked_by_side: dict[int, list[int]] = {}
        for index, group in enumerate(lineup.group_of):
            ranked = self._ranked_by_side.setdefault(group.side, [])
            if not group.file.has("at"):
                ranked.append(index)
        side_count = len(self._ranked_by_side)
        placed = any(group.file.has("at") or group.side_file.has("at") for group in lineup.group_of)
        self.draws_posts = side_count > 2 and not placed
        fronts = self._in_a_ring(rows) if side_count > 2 else self._face_to_face(rows)
        post_count = side_count if self.draws_posts else 1
        points = [self._starting_points(fronts, post) for post in range(post_count)]
        self.terrain = self._open_field(points, margin // FEET) if rows is None else mapped(rows)
        self._cached_floor = cache(lambda span, flies: Floor(self.terrain, span, flies))
        self.floors = [  # by group
            self.floor_for(group, span) for group, span in zip(lineup.groups, spans, strict=True)
        ]
        self._floor_of = [  # by combatant
            floor
            for group, floor in zip(lineup.groups, self.floors, strict=True)
            for _ in group.indexes
        ]
        self._check_written(points[0])
        self.posts = [
            [self._starting_place(combatant, post[combatant]) for post in points]
            for combatant in range(len(lineup.actors))
        ]
        # Whether a combatant may find its starting place taken.
        self.shares_posts = (
            self.draws_posts
            or not self._all_fit()
            or any(group.file.has("joins") for group in lineup.groups)
        )
        if rows:
            self._check_room()

    def floor_for(self, group: MemberGroup, span: int) -> Floor:
        """Return the terrain as it is for a member of this group who is `span` squares across."""
        return self._cached_floor(span, group.file.fly > 0)

    def _face_to_face(self, rows: list[bytes] | None) -> list[Front]:
        """Return the front ranks of two sides that face each other, `distance` apart."""
        apart = self.scenario.distance // FEET
        if rows and apart >= len(rows[0]):
            if self.scenario.has("distance"):
                cause = f"the map is too narrow for a distance of {self.scenario.distance} ft"
                self.diagnostics.record(input_error(self.scenario.place("distance"), cause))
            apart = len(rows[0]) - 1
        x = y = 0
        if rows:  # centre the two sides on the map
            x = (len(rows[0]) - 1 - apart) // 2
            y = len(rows) // 2
        return [((x, y), _EAST), ((x + apart, y), _WEST)]

    def _in_a_ring(self, rows: list[bytes] | None) -> list[Front]:
        """Return the front ranks of three or more sides in a ring, neighbours `distance` apart."""
        count = len(self._ranked_by_side)
        apart = self.scenario.distance // FEET
        x, y = (len(rows[0]) // 2, len(rows) // 2) if rows else (0, 0)
        radius = apart / (2 * math.sin(math.pi / count))  # of a regular polygon with such sides
        fronts = []
        for post in range(count):
            angle = math.tau * post / count
            # Rounding removes floating-point noise, which would break the ring's symmetry.
            east, south = round(-math.cos(angle), 9), round(-math.sin(angle), 9)
            middle = (x + round(radius * east), y + round(radius * south))
            fronts.append((middle, _inward(east, south)))
        return fronts

    def _starting_points(self, fronts: list[Front], post: int) -> list[Point]:
        """Return each combatant's starting point: its own `at`, or its place in the ranks.

        If posts are drawn at random, every side is drawn up at `fronts[post]`, as any may get it.
        """
        points: dict[int, Point] = {}
        for group in self.lineup.groups:
            if group.file.has("at"):
                left, top = _in_squares(group.file.at)
                spans = [self._spans[index] for index in group.indexes]
                span = max(spans, default=1)
                # `at` is a top left square, and `_ranks` takes the middle of the front edge.
                middle = left + span - 1, top + span // 2
                ranks = _ranks(middle, _EAST, spans, group.side_file.frontage)
                points.update(zip(group.indexes, ranks, strict=True))
        taken: set[Point] = set()
        for index, point in points.items():
            taken.update(_covered_squares(point, self._spans[index]))
        for number, members in enumerate(self._ranked_by_side.values()):
            if not members:
                continue
            file = self.lineup.group_of[members[0]].side_file
            middle, facing = fronts[post if self.draws_posts else number]
            middle = _in_squares(file.at) if file.has("at") else middle
            ranks = _ranks(middle, facing, [self._spans[index] for index in members], file.frontage)
            for index, (x, y) in zip(members, ranks, strict=True):
                # Step back until clear of those who have an `at`.
                while not taken.isdisjoint(_covered_squares((x, y), self._spans[index])):
                    x, y = x - facing[0], y - facing[1]
                points[index] = (x, y)
        return [points[index] for index in range(len(points))]

    def _open_field(self, posts: list[list[Point]], margin: int) -> Terrain:
        """Return open ground that holds every starting point, with a margin round them."""
        squares: list[Point] = []
        for points in posts:
            for index, point in enumerate(points):
                squares += _covered_squares(point, self._spans[index])
        xs = [x for x, _ in squares] or [0]
        ys = [y for _, y in squares] or [0]
        width = max(xs) - min(xs) + 1 + 2 * margin
        height = max(ys) - min(ys) + 1 + 2 * margin
        if width * height > limits.FIELD_SQUARES:
            cause = f"the field is over the limit of {limits.FIELD_SQUARES:,} squares"
            raise input_error(self.scenario.place("sides"), cause, "Bring the sides closer")
        return bordered([bytes(width)] * height, min(xs) - margin, min(ys) - margin, is_drawn=False)

    def _starting_place(self, index: int, point: Point) -> int:
        """Return a combatant's starting place on the map.

        A rank that runs off it is crowded in at the edge.
        """
        terrain, floor = self.terrain, self._floor_of[index]
        if self.lineup.group_of[index].file.has("at"):
            square = terrain.square_at(point[0] * FEET, point[1] * FEET)
            is_on_map = square >= 0
            # A large body that has no room at its `at` squeezes in there, if it can.
            if is_on_map and not floor.allows(square) and floor.allows(floor.squeezed(square)):
                return floor.squeezed(square)
        # Keep the whole body inside the wall, one square thick, that borders the terrain.
        x = max(min(point[0] - terrain.left, terrain.width - 2 - floor.extra), 1)
        y = max(min(point[1] - terrain.top, terrain.height - 2 - floor.extra), 1)
        return y * terrain.width + x

    def _all_fit(self) -> bool:
        """Return whether everyone fits at its starting place, with no two on one square.

        Also warn of each large creature whose `at` has no room for it.
        """
        occupants: dict[int, int] = {}
        misfits: set[int] = set()
        for index, floor in enumerate(self._floor_of):
            place = self.posts[index][0]
            if not floor.allows(place):
                misfits.add(index)
            for square in self.terrain.body(floor.square_of(place), floor.extra_at(place)):
                first_there = occupants.setdefault(square, index)
                if first_there != index:
                    misfits |= {index, first_there}
        for index in sorted(misfits):
            group = self.lineup.group_of[index]
            feet = self._spans[index] * FEET
            is_large = feet > FEET
            if is_large and group.file.has("at") and not group.file.joins.amount:
                cause = f"{quote(group.name)} is {feet} ft across, and has no room"
                self.diagnostics.warn(
                    f"{cause} at {list(group.file.at)}, so it or its neighbour is moved aside"
                )
        return not misfits

    def _check_room(self) -> None:
        """Refuse a map that is too small for everyone, or where a large creature fits nowhere."""
        place = self.scenario.place("map")
        # Kinds of terrain are numbered so that those below a floor's `barrier` can be entered.
        barrier = max((floor.barrier for floor in self._floor_of), default=WALL)
        room = sum(self.terrain.squares.count(kind) for kind in range(barrier))
        needed = sum((floor.squeezed_extra + 1) ** 2 for floor in self._floor_of)
        if room < needed:
            self.diagnostics.record(
                input_error(place, f"the map has room for {room}, not {needed}")
            )
        for group, floor in zip(self.lineup.groups, self.floors, strict=True):
            if group.actors and floor.extra and not any(map(floor.allows, range(floor.places))):
                cause = f"{quote(group.name)} fits nowhere on the map, even if it squeezes"
                self.diagnostics.record(input_error(place, cause))

    def _check_written(self, points: list[Point]) -> None:
        """Refuse an `at` that is blocked or shared, and a `distance` that would change nothing."""
        holders: dict[Point, MemberGroup] = {}
        for group in self.lineup.groups:
            place = group.file.place("at")
            if group.actors and group.file.has("at"):
                self._check_open(group.name, group.file.at, place, group)
                # One who joins later finds the nearest free square.
                if not group.file.joins.amount and not self.diagnostics.is_invalid(place):
                    _take_squares(group, points, holders, self.diagnostics)
        # One group stands for each side that has anyone in its ranks.
        sides = [
            self.lineup.group_of[ranked[0]] for ranked in self._ranked_by_side.values() if ranked
        ]
        for group in sides:
            if (file := group.side_file).has("at"):
                self._check_open(self.lineup.sides[group.side], file.at, file.place("at"), group)
        uses_distance = any(not group.side_file.has("at") for group in sides)
        distance = self.scenario.place("distance")
        given = where_of(distance)
        is_from_user = given and given.trusted  # given in person
        if is_from_user and self._ranked_by_side and not uses_distance:
            self.diagnostics.record(
                input_error(distance, "`distance` changes nothing here, as everyone has an `at`")
            )

    def _check_open(self, name: str, feet: Point, place: object, group: MemberGroup) -> None:
        """Refuse a starting point that is off the map, in a wall or in the water."""
        square = self.terrain.square_at(*feet)
        is_off_map = square < 0
        if is_off_map or not self._floor_of[group.first].can_cross(square):
            blocked = "in a wall" if self.terrain.squares[square] == WALL else "in the water"
            cause = f"{quote(name)} at {list(feet)} is {'off the map' if is_off_map else blocked}"
            fix = "Choose an open square: [0, 0] is the top left, and each character is 5 ft"
            self.diagnostics.record(input_error(place, cause, fix))


def _take_squares(
    group: MemberGroup,
    points: list[Point],
    holders: dict[Point, MemberGroup],
    diagnostics: Diagnostics,
) -> None:
    """Record the squares that a group starts on, and refuse one that another group holds."""
    for index in group.indexes:
        holder = holders.setdefault(points[index], group)
        if holder is not group:
            feet = [FEET * squares for squares in points[index]]
            cause = f"{quote(holder.name)} and {quote(group.name)} are both at {feet}"
            diagnostics.record(input_error(group.file.place("at"), cause, "A square holds one"))
            return


def _inward(east: float, south: float) -> Point:
    """Return the step toward the centre from this offset, along its longer axis."""
    if abs(east) >= abs(south):
        return (-1 if east > 0 else 1), 0
    return 0, (-1 if south > 0 else 1)


def _in_squares(feet: Point) -> Point:
    """Convert a point from feet to squares."""
    return feet[0] // FEET, feet[1] // FEET


def _covered_squares(point: Point, span: int) -> list[Point]:
    """Return the squares that a body of this width covers, from its north-west corner."""
    return [(point[0] + east, point[1] + south) for south in range(span) for east in range(span)]


def _ranks(middle: Point, facing: Point, spans: list[int], frontage: int) -> list[Point]:
    """Return the points of a side drawn up in ranks, each rank as deep as its largest member.

    `middle` is the middle of the front rank, and `frontage` is how many stand in each rank.
    """
    points = []
    faces_east_or_south = sum(facing) > 0
    depth = 0  # from the front to the current rank
    for first in range(0, len(spans), frontage):
        rank = spans[first : first + frontage]
        along = -(sum(rank) // 2)  # sideways from the middle
        for span in rank:
            # A point is a top left square, which is at the back of one who faces east or south.
            back = depth + (span - 1 if faces_east_or_south else 0)
            # `back` runs against the way that the side faces, and `along` on the other axis.
            x = middle[0] - back * facing[0] + along * abs(facing[1])
            y = middle[1] - back * facing[1] + along * abs(facing[0])
            points.append((x, y))
            along += span
        depth += max(rank)
    return points
