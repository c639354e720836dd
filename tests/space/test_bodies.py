"""Large creatures, flyers, flanking and taking cover."""

from collections import Counter
from itertools import pairwise
from math import sqrt

import pytest
from arena import RULESETS, TIMELINES, play
from grounds import at, covered_by, path, posed, scene
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import des
from des.engine import referee
from des.engine.arrivals import start_fight
from des.engine.plan.formulas import FightError
from des.engine.space.distance import gap_between, is_flanked

CHASE = {"orders": [{"do": "move", "toward": "b"}]}


@pytest.mark.parametrize(
    ("size", "feet"),
    [("small", None), ("large", 10), ("huge", 15), ("gargantuan", 20), ("colossal", 30)],
)
def test_ranks_are_drawn_up_edge_to_edge(size, feet):
    fight = scene({"a": {"size": size, "count": 2}}, {"b": {"size": size}}, distance=20)
    assert play(fight).of("join").pick("space") == [(feet,)] * 3
    _, who = posed(fight)
    assert (gap_between(who["a-1"], who["a-2"]), gap_between(who["a-1"], who["b"])) == (1, 4)


def test_the_squares_for_a_size_are_a_rule():
    fight = scene({"a": {"size": "huge"}}, {"b": {}}, rules={"squares_across": 1})
    assert play(fight).of("join").pick("space") == [(None,)] * 2


@pytest.mark.parametrize(
    ("x", "y", "blows"), [(2, 2, 1), (-1, 1, 1), (2, -1, 1), (3, 0, 0), (0, -2, 0)]
)
def test_reach_runs_from_edge_to_edge(x, y, blows):
    ogre = at(0, 0, size="large", orders=["attack"])
    log = play(scene({"a": ogre}, {"b": at(x, y, orders=["attack"])}))
    assert [len(log.of("attack", actor=name)) for name in "ab"] == [blows] * 2


def test_a_large_creature_is_seen_by_the_part_that_sticks_out():
    archer = at(0, 1, weapons="shortbow", orders=["attack"])
    rows = ["..#...", "......", "......"]
    for size, shots in (("large", 1), ("medium", 0)):
        log = play(scene({"a": archer}, {"b": at(3, 0, size=size)}, map=rows))
        assert len(log.of("attack")) == shots


def test_a_squeeze_is_at_half_speed():
    rows = ["..####...", ".........", "..####..."]
    log = play(
        scene(
            {"a": at(0, 0, size="large", **CHASE)}, {"b": at(8, 1)}, map=rows, ruleset="combat-time"
        )
    )
    assert log.of("move").pick("x", "space") == [*((x, None) for x in (10, 15, 20, 25)), (30, 10)]
    ticks = [log.ticks("phase", phase="step")[0], *log.ticks("move")]
    # Running takes 6 ticks a square.
    assert [after - before for before, after in pairwise(ticks)] == [12, 12, 12, 12, 6]


@pytest.mark.parametrize(("door", "passes"), [(1, False), (2, True)])
def test_a_huge_creature_needs_a_gap_of_two_squares(door, passes):
    rows = ["........."] * door + ["....#...."] * (4 - door)
    log = play(scene({"a": at(0, 1, size="huge", **CHASE)}, {"b": at(8, 3)}, map=rows))
    assert bool(log.of("contact")) == passes


def test_a_creature_that_fits_nowhere_is_refused():
    with pytest.raises(des.InputError, match="fits nowhere"):
        des.load(scene({"a": {"size": "huge"}}, {"b": {}}, map=["." * 20]))


def test_a_push_stops_when_any_part_meets_someone():
    shove = {"name": "shove", "level": 0, "harmful": True, "then": {"push": 30}}
    me = at(-1, 0, spells=[shove], orders=[{"do": "cast", "target": "b"}])
    log = play(scene({"a": me}, {"b": at(3, 0, size="large"), "c": at(7, 1)}))
    assert path(log, "b") == [(4, 0), (5, 0)]


def test_a_flyer_crosses_water_at_its_flying_speed():
    fight = scene({"a": at(0, 0, speed=5, fly=60, **CHASE)}, {"b": at(5, 0)}, map=[".~~~.."])
    walker = scene({"a": at(0, 0, speed=60, **CHASE)}, {"b": at(5, 0)}, map=["......"])
    assert path(play(fight), "a") == [(1, 0), (2, 0), (3, 0), (4, 0)]
    assert play(fight).ticks("move") == play(walker).ticks("move")


def test_a_wall_stops_a_flyer():
    log = play(scene({"a": at(0, 0, fly=60, **CHASE)}, {"b": at(4, 0)}, map=["..#.."]))
    assert path(log, "a") == [(1, 0)]


@pytest.mark.parametrize("ruleset", TIMELINES)
def test_a_flyer_passes_over_others_in_the_time_that_the_distance_takes(ruleset):
    def flight(others):
        east = {"b": at(9, 0)} | {f"c{x}": at(x, 0) for x in others}
        return play(scene({"a": at(0, 0, fly=30, **CHASE)}, east, map=["." * 10], ruleset=ruleset))

    over, alone = flight(range(2, 8)), flight([])
    assert path(over, "a") == [(1, 0), (8, 0)]
    assert over.ticks("move")[-1] == alone.ticks("move")[-1]


@pytest.mark.parametrize(
    ("size", "friend", "flanked"),
    [
        ("medium", (1, 0), True),
        ("medium", (1, 1), False),
        ("medium", (2, 0), False),
        ("large", (2, 0), True),
        ("large", (2, 1), True),
        ("large", (1, 2), False),
    ],
)
def test_flanking_takes_opposite_sides(size, friend, flanked):
    fight, who = posed(scene({"a": at(-1, 0), "c": at(*friend)}, {"b": at(0, 0, size=size)}))
    assert is_flanked(fight, who["b"], who["a"]) == flanked


def armor_against(attacker, hider, **scenario):
    me = attacker | {"orders": [{"do": "wait", "ticks": "3 rounds"}, "attack"]}
    log = play(scene({"a": me}, {"b": hider | {"ac": 10, "orders": ["take_cover"]}}, **scenario))
    return log.of("attack")[0]["ac"], bool(log.of("condition", condition="covered"))


@pytest.mark.parametrize("ruleset", [name for name in RULESETS if name != "count-up-opposed"])
def test_cover_needs_something_to_hide_behind_and_stops_only_missiles(ruleset):
    bow, rules = {"weapons": "shortbow"}, {"ruleset": ruleset}
    assert armor_against(at(0, 1, **bow), at(4, 1), **rules) == (14, True)
    assert armor_against(at(3, 1), at(4, 1), **rules) == (10, True)
    assert armor_against(at(0, 1, **bow), at(4, 1), map=["." * 9] * 2, **rules) == (10, False)
    corner = ["...#.....", "........."]
    assert armor_against(at(0, 1, **bow), at(4, 1), map=corner, **rules) == (14, True)
    assert armor_against(at(8, 1, **bow), at(4, 1), map=corner, **rules) == (10, True)


BODIES = st.fixed_dictionaries(
    {"size": st.sampled_from(["medium", "large", "huge"]), "fly": st.sampled_from([0, 0, 40])}
)
ROWS = st.lists(st.text("........#~", min_size=14, max_size=14), min_size=9, max_size=9)


@settings(max_examples=40)
@given(st.none() | ROWS, st.lists(BODIES, min_size=2, max_size=5), st.sampled_from(RULESETS))
def test_no_two_ever_share_a_square_and_none_stands_in_a_wall(rows, bodies, ruleset):
    members = [{"base": "orc", "hp": 9, "agent": "default", **body} for body in bodies]
    west, east = ({f"{n}{k}": one for n, one in enumerate(members[k::2])} for k in (0, 1))
    fight = scene(west, east, map=rows, distance=35, ruleset=ruleset, time_limit="12 rounds")
    try:
        log = play(fight)
    except (des.InputError, FightError) as error:
        assume("room" not in str(error) and "fits nowhere" not in str(error))
        raise
    held = {}
    for line in log:
        if line["event"] in ("join", "move", "up"):
            held[line["actor"]] = squares = covered_by(line)
            assert max(Counter(one for body in held.values() for one in body).values()) == 1
            barriers = "#" if (west | east)[line["actor"]]["fly"] else "#~"
            assert rows is None or all(rows[y][x] not in barriers for x, y in squares)
        elif line["event"] == "down":
            del held[line["actor"]]


HALL = ["......#..#......", "................", "......#..#......", "......####......"]
HALL += [".......~~.......", "......#..#......"]
BREATH = {"name": "breath", "damage": "1d6", "cone": 20}


@pytest.mark.parametrize("ruleset", ["action-times", "phased"])
@pytest.mark.parametrize("rows", [None, HALL], ids=["open", "hall"])
def test_a_mirror_of_large_creatures_and_flyers_is_even(rows, ruleset):
    def side(name):
        sheets = [{"size": "large", "spells": [BREATH]}, {}, {"fly": 40}]
        return {
            "members": {
                f"{name}{n}": {"base": "orc", "hp": 7} | sheet for n, sheet in enumerate(sheets)
            }
        }

    sides = {"west": side("w"), "east": side("e")}
    plan = des.load({"sides": sides, "map": rows, "distance": 55}, ruleset=ruleset).plan
    ends = Counter()
    for number in range(300):
        fight = start_fight(plan, 3, number)
        referee.play(fight)
        ends[fight.score.winner if fight.score.winner >= 0 else fight.score.reason] += 1
    assert not ends["stalemate"]
    assert abs(ends[0] - ends[1]) <= 3.5 * sqrt(ends[0] + ends[1])
