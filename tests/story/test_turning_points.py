"""A turning point is named after what really happened on its tick."""

from arena import brawl

import des
from des.show.story.turns import name_swings
from des.study.chances.results import Swing

CLUBMAN = {"hp": 20, "attack_bonus": 99, "agent": "default"}


def named(run, kind, before, after):
    """The cause that is given for a swing in the west's chance, on the first event of a kind."""
    tick = next(event["tick"] for event in run.events if event["event"] == kind)
    [turn] = name_swings(run.scenario, run.events, [Swing(tick, 0, "west", before, after)])
    return turn.text.rpartition(", ")[0]


def test_a_hit_that_lowers_the_chance_is_a_weak_one():
    attacker = CLUBMAN | {"weapons": [{"base": "club", "damage": 1}]}
    run = des.run(brawl({"a": attacker}, {"b": {"hp": 3}}), seed=1)
    assert named(run, "damage", 0.5, 0.7) == "a's club hits b"
    assert named(run, "damage", 0.5, 0.3) == "a's club hits b for only 1"


def test_a_condition_is_told_as_the_story_tells_it():
    spell = {"name": "bang", "level": 1, "condition": "stunned", "duration": "1 round"}
    caster = {"spells": [spell], "orders": [{"do": "cast", "target": "b"}]}
    run = des.run(brawl({"a": caster}, {"b": {}}, time_limit=100), seed=1)
    assert named(run, "condition", 0.5, 0.7) == "a's bang leaves b stunned"


def test_the_opening_rolls_are_named():
    def fight(hp):
        armed = CLUBMAN | {"hp": hp, "weapons": ["club"]}
        return des.run(brawl({"a": armed}, {"b": armed}, ruleset="rounds"), seed=1)

    run = fight(5)
    first = next(event["actor"] for event in run.events if event["event"] == "turn")
    favourable, contrary = (0.7, 0.3) if first == "a" else (0.3, 0.7)
    assert named(run, "tie", 0.5, favourable) == f"initiative lets {first} go first"
    assert named(run, "tie", 0.5, contrary) == "initiative is rolled"
    run = fight("1d12")
    west, east = (event["hp"] for event in run.events if event["event"] == "join")
    rolled = f"hit points (west {west}, east {east}) and initiative are rolled"
    assert named(run, "tie", 0.5, 0.9) == rolled
