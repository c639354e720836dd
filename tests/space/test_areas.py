"""Bursts, cones, lines and auras, against plain trigonometry."""

import math

import pytest
from arena import JAB, play
from grounds import at, posed, scene
from hypothesis import given, settings
from hypothesis import strategies as st

import des
from des.engine.space.areas import best_aim

FIELD = [(x, y) for x in range(-5, 6) for y in range(-5, 6) if (x, y) != (0, 0)]


def caster(target, x=0, y=0, size="medium", **area):
    order = {"do": "cast", "with": "jab", "target": target}
    return at(x, y, size=size, spells=[JAB | area], orders=[order])


def struck(me, points, **scenario):
    crowd = {f"p{n}": at(*point) for n, point in enumerate(points)}
    log = play(scene({"a": me}, crowd, **scenario))
    return {points[int(name[1:])] for (name,) in log.of("damage").pick("target")}


def test_a_burst_is_round():
    hit = struck(caster([0, 0], x=-15, area=20), FIELD)
    assert hit == {point for point in FIELD if math.hypot(*point) < 4.5}
    assert {(4, 0), (3, 3)} <= hit
    assert not {(4, 4), (5, 0)} & hit


@pytest.mark.parametrize("way", [(1, 0), (0, -1), (-1, 1), (2, 1)])
def test_a_cone_is_a_quarter_circle_from_the_caster(way):
    def is_in(point):
        turn = math.remainder(math.atan2(*point) - math.atan2(*way), math.tau)
        return math.hypot(*point) < 4.5 and abs(turn) < math.pi / 4 + 1e-9

    assert struck(caster([5 * way[0], 5 * way[1]], cone=20), FIELD) == set(filter(is_in, FIELD))


@pytest.mark.parametrize(
    ("way", "squares"),
    [
        ([100, 0], {(1, 0), (2, 0), (3, 0), (4, 0)}),
        ([-5, -5], {(-1, -1), (-2, -2), (-3, -3)}),
        ([10, 5], {(1, 0), (1, 1), (2, 1), (3, 1), (3, 2), (4, 2)}),
    ],
)
def test_a_line_takes_each_square_that_it_passes_through(way, squares):
    assert struck(caster(way, line=20), FIELD) == squares


def test_a_wall_stops_a_line():
    assert struck(caster([5, 0], line=30), [(1, 0), (3, 0)], map=["..#."]) == {(1, 0)}


def test_a_large_casters_cone_is_measured_from_its_edge():
    me = caster([30, 5], x=-2, size="huge", cone=10)
    assert struck(me, [(2, 1), (3, 1), (-3, 1)]) == {(2, 1)}


def test_any_square_of_a_large_creature_is_enough():
    east = {"in": at(-3, -1, size="large"), "out": at(3, 0, size="large")}
    log = play(scene({"a": caster([0, 0], y=9, area=10)}, east))
    assert log.of("damage").pick("target") == [("in",)]


def test_a_cone_is_turned_to_catch_more_and_to_spare_a_friend():
    west = {"a": caster("nearest enemy", cone=30), "friend": at(3, -1)}
    log = play(scene(west, {"b": at(3, 0), "c": at(1, 4), "behind": at(-4, 0)}))
    assert sorted(log.of("damage").pick("target")) == [("b",), ("c",)]


def test_a_line_is_not_sent_through_a_friend():
    west = {"a": caster("nearest enemy", line=30), "friend": at(1, 0)}
    assert not play(scene(west, {"b": at(3, 0)})).of("cast")


def test_a_cone_is_no_longer_along_a_diagonal():
    log = play(scene({"a": caster("b", cone=20)}, {"b": at(4, 4)}))
    assert log.of("wasted").pick("cause") == [("out of range",)]


def test_the_log_and_the_story_give_the_shape():
    fight = des.run(scene({"a": caster("b", cone=20)}, {"b": at(2, 0)}), seed=1)
    (cast,) = (line for line in fight.events if line["event"] == "cast")
    assert [cast[key] for key in ("shape", "area", "x", "y")] == ["cone", 20, 20, 0]
    assert "a's jab fills a 20 ft cone toward b" in str(fight)


def test_an_aura_is_round_and_measured_from_the_edge():
    glow = {"glow": {"when": "start", "then": {"to": "enemies", "within": 15, "harm": 1}}}
    points = [(4, 0), (-3, 1), (3, 3), (4, 4), (5, 0), (-4, 0)]
    assert struck(at(0, 0, size="large", triggers=glow), points) == set(points[:3])


@settings(max_examples=30)
@given(
    st.lists(st.sampled_from(FIELD), min_size=2, max_size=7, unique=True),
    st.sampled_from([{"area": 10}, {"cone": 30}, {"line": 40}]),
)
def test_the_best_aim_spares_friends_and_is_as_good_in_a_mirror(points, area):
    counts = []
    for flip in (lambda x, y: (x, y), lambda x, y: (-x, y), lambda x, y: (y, x)):
        friend, *foes = (at(*flip(*point)) for point in points)
        east = {f"e{n}": foe for n, foe in enumerate(foes)}
        fight, who = posed(scene({"a": caster("e0", **area), "friend": friend}, east))
        (spell,) = (one for one in who["a"].sheet.attacks if one.area > 0)
        aim = best_aim(fight, who["a"], spell, who["e0"])
        caught = {one.name for one in aim.caught()}
        assert caught <= east.keys()
        assert len(caught) == aim.enemies
        assert "e0" in caught or not caught
        counts.append(aim.enemies)
    assert len(set(counts)) == 1
