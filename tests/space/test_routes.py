"""Routes and nearness by the real walk."""

import pytest
from arena import RULESETS, play
from grounds import STRONG, at, path, posed, scene
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from des.engine.plan.terrain import FAR
from des.engine.space.routes import steps_to_reach

HUNTER = STRONG | {"agent": "default"}
DOORS = ["...#...", "...#...", "...#...", ".......", "...#...", "...#...", "...#..."]
DOORS += ["...#...", "...#...", "...#...", "......."]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_goes_straight_to_the_other_door(ruleset):
    west = {"a": at(0, 3, orders=[{"do": "move", "toward": "b"}]), "sentry": at(3, 3)}
    log = play(scene(west, {"b": at(6, 3, hp=1)}, map=DOORS, ruleset=ruleset))
    assert log.of("contact", actor="b")
    assert (3, 10) in path(log, "a")
    assert len(path(log, "a")) == 7 + 6


def test_whoever_waits_at_one_door_sees_another_come_free():
    leaves = [{"do": "wait", "ticks": "5 rounds"}, {"do": "move", "to": [0, 50]}]
    west = {"a": at(0, 3, **HUNTER), "sentry": at(3, 3), "c": at(3, 10, orders=leaves)}
    assert play(scene(west, {"b": at(6, 3, hp=1)}, map=DOORS)).of("down", actor="b")


def test_it_does_not_wait_until_the_one_who_left_the_door_has_got_where_it_was_going():
    rows = [row + "." * 30 for row in DOORS]
    leaves = [{"do": "wait", "ticks": 50}, {"do": "move", "to": [180, 50], "gait": "walk"}]
    west = {"a": at(0, 3, **HUNTER), "sentry": at(3, 3), "c": at(3, 10, speed=10, orders=leaves)}
    log = play(scene(west, {"b": at(6, 3, hp=1)}, map=rows))
    assert log.of("down", actor="b")
    assert len(path(log, "c")) < 10


@pytest.mark.parametrize("ruleset", ["action-times", "phased"])
def test_it_goes_round_a_long_line_of_friends_in_the_open(ruleset):
    west = {"a": at(0, 0, speed=20, **HUNTER)} | {f"c{y + 9}": at(1, y) for y in range(-9, 10)}
    assert play(scene(west, {"b": at(2, 0, hp=1)}, ruleset=ruleset)).of("down", actor="b")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_with_no_way_through_it_stands_still(ruleset):
    west = {"a": at(0, 3, **HUNTER), "sentry": at(3, 3)}
    log = play(scene(west, {"b": at(6, 3)}, map=DOORS[:7], ruleset=ruleset))
    assert path(log, "a") == [(1, 3), (2, 3)]


def test_the_nearest_enemy_is_the_shortest_walk_away():
    rows = ["..........", ".########.", ".#........"]
    east = {"behind": at(2, 2, hp=1), "along": at(7, 0, hp=1)}
    log = play(scene({"a": at(2, 0, **HUNTER)}, east, map=rows))
    assert log.of("action", actor="a")[0]["target"] == "along"


def test_one_who_can_be_struck_across_water_is_nearer_than_one_who_cannot():
    east = {"out": at(0, 2, hp=1), "in": at(5, 1, hp=1)}
    log = play(scene({"a": at(0, 0, **HUNTER)}, east, map=[".....~", "~~~~~.", ".~~~~~"]))
    assert log.of("down").pick("actor") == [("in",)]


@pytest.mark.parametrize("agent", ["default", "mage-hunter"])
def test_an_archer_finds_a_line_of_sight_across_water(agent):
    rows = ["...~#..", "...~#..", "...~#..", "...~...", "...~...", "...~...", "...~..."]
    mage = at(6, 1, spells="magic-missile")
    log = play(scene({"a": at(2, 1, weapons="longbow", agent=agent)}, {"b": mage}, map=rows))
    assert log.of("attack", actor="a")


@pytest.mark.parametrize(
    ("rows", "reach", "steps"),
    [
        (["......"], 1, FAR),
        (["......"], 4, 1),
        (["......"], 5, 0),
        (["......", "......"], 1, 4),
        (["...~..", "...~.."], 1, FAR),
        (["...~..", "...~.."], 4, 1),
    ],
)
def test_steps_to_have_a_target_in_reach(rows, reach, steps):
    friend = at(4, 0)
    fight, who = posed(scene({"a": at(0, 0), "c": friend}, {"b": at(5, 0)}, map=rows))
    assert steps_to_reach(fight, who["a"], who["b"], reach) == steps


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_tactic_can_shoot_when_it_cannot_reach(ruleset):
    lines = [{"do": "attack", "with": "missile", "if": "not nearest.reachable"}, "charge"]
    me = at(0, 0, weapons=["battleaxe", "shortbow"], agent="rear")
    fight = scene({"a": me, "c": at(1, 0)}, {"b": at(2, 0)}, map=["..."], ruleset=ruleset)
    log = play(fight | {"agents": {"rear": {"lines": lines}}})
    assert set(log.of("attack").pick("ability")) == {("shortbow",)}


def test_a_charge_is_not_swung_where_there_is_no_way():
    west = {"a": at(0, 0, agent="default"), "c": at(1, 0)}
    assert not play(scene(west, {"b": at(2, 0)}, map=["..."], ruleset="phased")).of("wasted")


def test_two_meet_in_the_middle_of_a_large_maze():
    rows = ["." * 60, "#" * 59 + ".", "." * 60, "." + "#" * 59] * 10
    west, east = {"a": at(0, 0, hp=1, **HUNTER)}, {"b": at(0, 38, hp=1, **HUNTER)}
    log = play(scene(west, east, map=rows, time_limit="1000 rounds"))
    # Each bend is cut by two diagonal steps, so the walk is 20 rows of 59.
    assert len(log.of("move")) == pytest.approx(20 * 59, abs=1)
    assert log.of("down")


def shortest_walk(rows, start, goal, taken):
    """To a square beside the goal. Walls that touch at a corner leave no gap."""

    def is_open(x, y):
        return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == "."

    seen, edge, steps = {start}, {start}, 0
    while edge:
        edge = (
            {
                (x + dx, y + dy)
                for x, y in edge
                for dx in (-1, 0, 1)
                for dy in (-1, 0, 1)
                if is_open(x + dx, y + dy) and (is_open(x + dx, y) or is_open(x, y + dy))
            }
            - seen
            - taken
        )
        if goal in edge:
            return steps
        seen, steps = seen | edge, steps + 1
    return FAR


@settings(max_examples=50)
@given(
    st.lists(st.text("...#", min_size=7, max_size=7), min_size=6, max_size=6),
    st.randoms(use_true_random=False),
    st.sampled_from(["action-times", "phased"]),
)
def test_it_takes_the_shortest_way_that_is_open(rows, random, ruleset):
    squares = [(x, y) for y, row in enumerate(rows) for x, one in enumerate(row) if one == "."]
    assume(8 <= len(squares) < 42)
    start, goal, *friends = random.sample(squares, 8)
    me = at(*start, orders=[{"do": "move", "toward": "b"}])
    west = {"a": me} | {f"c{n}": at(*point) for n, point in enumerate(friends)}
    fight = scene(west, {"b": at(*goal)}, map=rows, ruleset=ruleset)
    steps, (posing, who) = shortest_walk(rows, start, goal, set(friends)), posed(fight)
    assert steps_to_reach(posing, who["a"], who["b"], 1) == steps
    log = play(fight)
    assert bool(log.of("contact", actor="a")) == (steps != FAR)
    assert len(set(path(log, "a"))) == len(path(log, "a")) or steps != FAR
