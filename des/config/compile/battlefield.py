"""Drawing the sides up on the battlefield."""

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


class Battlefield:
    """The terrain, and where everyone starts.

    `posts[member][post]` is a starting place: three sides or more draw for their posts.
    `spans` and `floors` go by group. A member's point is its top left square.
    """

    def __init__(
        self,
        scenario: ScenarioFile,
        lineup: Lineup,
        spans: list[int],
        margin: int,
        diagnostics: Diagnostics,
    ) -> None:
        self.diagnostics = diagnostics
        self._spans = [
            span for group, span in zip(lineup.groups, spans, strict=True) for _ in group.indexes
        ]
        self.lineup = lineup
        self.scenario = scenario
        rows = None
        with self.diagnostics.continue_on_error():
            rows = None if scenario.map is None else read_map(scenario.map, self.diagnostics)
        # For each side with anyone in it, those who have no `at` of their own.
        self._sides: dict[int, list[int]] = {}
        for at, group in enumerate(lineup.group_of):
            ranked = self._sides.setdefault(group.side, [])
            if not group.file.has("at"):
                ranked.append(at)
        placed = any(group.file.has("at") or group.side_file.has("at") for group in lineup.group_of)
        self.draws_posts = len(self._sides) > 2 and not placed
        fronts = self._in_a_ring(rows) if len(self._sides) > 2 else self._face_to_face(rows)
        posts = len(self._sides) if self.draws_posts else 1
        points = [self._points(fronts, post) for post in range(posts)]
        self.terrain = self._open_field(points, margin // FEET) if rows is None else mapped(rows)
        self._floor = cache(lambda span, flies: Floor(self.terrain, span, flies))
        self.floors = [
            self.floor_for(group, span) for group, span in zip(lineup.groups, spans, strict=True)
        ]
        self._floor_of = [
            one
            for group, one in zip(lineup.groups, self.floors, strict=True)
            for _ in group.indexes
        ]
        self._check_written(points[0])
        self.posts = [
            [self._place(at, post[at]) for post in points] for at in range(len(lineup.actors))
        ]
        self.shares_posts = (
            self.draws_posts
            or not self._all_fit()
            or any(group.file.has("joins") for group in lineup.groups)
        )
        if rows:
            self._check_room()

    def floor_for(self, group: MemberGroup, span: int) -> Floor:
        """Return the terrain as it is for one of this group, who is so many squares across."""
        return self._floor(span, group.file.fly > 0)

    def _face_to_face(self, rows: list[bytes] | None) -> list[Front]:
        """Return the front ranks of two sides that face each other, `distance` apart."""
        apart = self.scenario.distance // FEET
        if rows and apart >= len(rows[0]):
            if self.scenario.has("distance"):
                cause = f"the map is too narrow for a distance of {self.scenario.distance} ft"
                self.diagnostics.record(input_error(self.scenario.place("distance"), cause))
            apart = len(rows[0]) - 1
        x, y = ((len(rows[0]) - 1 - apart) // 2, len(rows) // 2) if rows else (0, 0)
        return [((x, y), (1, 0)), ((x + apart, y), (-1, 0))]

    def _in_a_ring(self, rows: list[bytes] | None) -> list[Front]:
        """Return the front ranks of three or more sides in a ring,
        each `distance` from the next.
        """
        count, apart = len(self._sides), self.scenario.distance // FEET
        x, y = (len(rows[0]) // 2, len(rows) // 2) if rows else (0, 0)
        radius = apart / (2 * math.sin(math.pi / count))
        fronts = []
        for post in range(count):
            angle = math.tau * post / count
            east, south = round(-math.cos(angle), 9), round(-math.sin(angle), 9)
            middle = (x + round(radius * east), y + round(radius * south))
            fronts.append((middle, _inward(east, south)))
        return fronts

    def _points(self, fronts: list[Front], post: int) -> list[Point]:
        """Return each combatant's starting point: its own `at`,
        or its place in its side's ranks.
        """
        points: dict[int, Point] = {}
        for group in self.lineup.groups:
            if group.file.has("at"):
                middle, frontage = _in_squares(group.file.at), group.side_file.frontage
                spans = [self._spans[at] for at in group.indexes]
                span = max(spans, default=1)
                middle = middle[0] + span - 1, middle[1] + span // 2
                points.update(
                    zip(group.indexes, _ranks(middle, (1, 0), spans, frontage), strict=True)
                )
        taken = {one for at, point in points.items() for one in _body(point, self._spans[at])}
        for number, members in enumerate(self._sides.values()):
            if not members:
                continue
            file = self.lineup.group_of[members[0]].side_file
            middle, facing = fronts[post if self.draws_posts else number]
            middle = _in_squares(file.at) if file.has("at") else middle
            ranks = _ranks(middle, facing, [self._spans[at] for at in members], file.frontage)
            for at, (x, y) in zip(members, ranks, strict=True):
                while not taken.isdisjoint(_body((x, y), self._spans[at])):
                    x, y = x - facing[0], y - facing[1]
                points[at] = (x, y)
        return [points[at] for at in range(len(points))]

    def _open_field(self, posts: list[list[Point]], margin: int) -> Terrain:
        """Return open ground that holds every starting point, with a margin round them."""
        points = [
            one
            for post in posts
            for at, point in enumerate(post)
            for one in _body(point, self._spans[at])
        ] or [(0, 0)]
        xs, ys = [x for x, _ in points], [y for _, y in points]
        width, height = (max(one) - min(one) + 1 + 2 * margin for one in (xs, ys))
        if width * height > limits.FIELD_SQUARES:
            cause = f"the field is over the limit of {limits.FIELD_SQUARES:,} squares"
            raise input_error(self.scenario.place("sides"), cause, "Bring the sides closer")
        return bordered([bytes(width)] * height, min(xs) - margin, min(ys) - margin, False)

    def _place(self, at: int, point: Point) -> int:
        """Return a combatant's starting place on the map.

        A rank that runs off it is crowded in at the edge.
        """
        terrain, floor = self.terrain, self._floor_of[at]
        if self.lineup.group_of[at].file.has("at"):
            square = terrain.square_at(point[0] * FEET, point[1] * FEET)
            if square >= 0 and not floor.allows(square) and floor.allows(floor.squeezed(square)):
                return floor.squeezed(square)
        x = max(min(point[0] - terrain.left, terrain.width - 2 - floor.extra), 1)
        y = max(min(point[1] - terrain.top, terrain.height - 2 - floor.extra), 1)
        return y * terrain.width + x

    def _all_fit(self) -> bool:
        """Return whether everyone has a starting place to itself, and warn of a large one with no
        room.
        """
        holders: dict[int, int] = {}
        misfits: set[int] = set()
        for at, ((place, *_), floor) in enumerate(zip(self.posts, self._floor_of, strict=True)):
            if not floor.allows(place):
                misfits.add(at)
            for square in self.terrain.body(floor.square_of(place), floor.extra_at(place)):
                if holders.setdefault(square, at) != at:
                    misfits |= {at, holders[square]}
        for at in sorted(misfits):
            group, feet = self.lineup.group_of[at], self._spans[at] * FEET
            if feet > FEET and group.file.has("at") and not group.file.joins.amount:
                cause = f"{quote(group.name)} is {feet} ft across, and has no room"
                self.diagnostics.warn(
                    f"{cause} at {list(group.file.at)}, so it or its neighbour is moved aside"
                )
        return not misfits

    def _check_room(self) -> None:
        """Refuse a map that is too small for everyone, or on which a large
        creature fits nowhere.
        """
        floors, place = set(self._floor_of), self.scenario.place("map")
        barrier = max((floor.barrier for floor in floors), default=WALL)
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
        sides = [self.lineup.group_of[ranked[0]] for ranked in self._sides.values() if ranked]
        for group in sides:
            if (file := group.side_file).has("at"):
                self._check_open(self.lineup.sides[group.side], file.at, file.place("at"), group)
        uses_distance = any(not group.side_file.has("at") for group in sides)
        given = where_of(distance := self.scenario.place("distance"))
        if given and given.trusted and self._sides and not uses_distance:
            self.diagnostics.record(
                input_error(distance, "`distance` changes nothing here, as everyone has an `at`")
            )

    def _check_open(self, name: str, feet: Point, place: object, group: MemberGroup) -> None:
        """Refuse a starting point that is off the map, in a wall or in the water."""
        square = self.terrain.square_at(*feet)
        if square < 0 or not self._floor_of[group.first].can_cross(square):
            blocked = "in a wall" if self.terrain.squares[square] == WALL else "in the water"
            cause = f"{quote(name)} at {list(feet)} is {'off the map' if square < 0 else blocked}"
            fix = "Choose an open square: [0, 0] is the top left, and each character is 5 ft"
            self.diagnostics.record(input_error(place, cause, fix))


def _take_squares(
    group: MemberGroup,
    points: list[Point],
    holders: dict[Point, MemberGroup],
    diagnostics: Diagnostics,
) -> None:
    """Record the squares that a group starts on, and refuse one that another group holds."""
    for at in group.indexes:
        holder = holders.setdefault(points[at], group)
        if holder is not group:
            feet = [FEET * squares for squares in points[at]]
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


def _body(point: Point, span: int) -> list[Point]:
    """Return the squares that a body of this width covers, from its north-west corner."""
    return [(point[0] + east, point[1] + south) for south in range(span) for east in range(span)]


def _ranks(middle: Point, facing: Point, spans: list[int], frontage: int) -> list[Point]:
    """Return the points of a side drawn up in ranks, each rank as deep as its largest member."""
    points, depth = [], 0
    for first in range(0, len(spans), frontage):
        rank = spans[first : first + frontage]
        along = -(sum(rank) // 2)
        for span in rank:
            back = depth + (span - 1 if sum(facing) > 0 else 0)
            x = middle[0] - back * facing[0] + along * abs(facing[1])
            y = middle[1] - back * facing[1] + along * abs(facing[0])
            points.append((x, y))
            along += span
        depth += max(rank)
    return points
