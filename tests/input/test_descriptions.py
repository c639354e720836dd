"""`tickfight list` describes each game's classes, features and spells."""

from pathlib import Path

import pytest
from arena import tickfight

import des


def test_a_game_lists_its_own_classes():
    names = [entry.name for entry in des.contents("classes", "old-school")]
    assert names == ["cleric", "dwarf", "elf", "fighter", "halfling", "magic-user", "thief"]


def test_a_class_shows_what_each_level_brings():
    paladin = tickfight("list", "class", "Paladin", "--game", "5e", "--json").json
    assert paladin["levels"]["5"]["features"] == "extra-attack"
    assert paladin["levels"]["5"]["slots"] == {"1": "4", "2": "2"}
    assert "2d8" in paladin["features"]["divine-smite"]
    assert (
        "level 5: slots {1: 4, 2: 2}" in tickfight("list", "classes", "paladin", "--game", "5e").out
    )


def test_what_is_not_played_is_marked():
    Path("mine.yaml").write_text(
        "extends: 5e\nfeatures:\n  grit: {about: It goes on., left_out: the swearing}\n"
    )
    features = {entry.name: entry for entry in des.contents("features", "mine.yaml")}
    assert features["grit"].about == "It goes on. (not played: the swearing)"
    assert (features["alert"].about, features["alert"].played) == ("not played", False)
    assert features["pack-tactics"].played
    spells = {entry.name: entry for entry in des.contents("spells", "5e")}
    assert "level 3" in spells["fireball"].about
    assert "20 ft radius" in spells["fireball"].about
    assert spells["shield"].played
    assert not spells["identify"].played
    assert not des.describe("spells", "identify", "5e").played


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["classes", "palladin", "--game", "5e"], "Did you mean 'paladin'"),
        (["classes", "warlock"], "Add --game 5e"),
        (["games", "5e"], "not shown one at a time"),
    ],
)
def test_a_wrong_name_gets_a_hint(arguments, message):
    ran = tickfight("list", *arguments)
    assert (ran.status, message in ran.err) == (2, True)
