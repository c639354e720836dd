"""One-line blocks, with the shorthand that adventures print after `SA` and `SD`."""

import pytest

import des

THING = 'Thing: AC 5; MV 9"; HD 4; hp 20; '


def guesses(text):
    return " ".join(des.import_creatures(text).creatures[0]["guessed"])


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("#AT 1; D by weapon +2", "1d6+2"),
        ("#AT 1; D by weapon type - 1", "1d6-1"),
        ("Att 1 x weapon (by weapon + 3)", "1d6+3"),
        ("#AT 1; D by weapon", "1d6"),
    ],
)
def test_damage_by_weapon_keeps_its_bonus(entry, line, damage):
    assert entry(THING + line)["weapons"][0]["damage"] == damage


@pytest.mark.parametrize(
    ("special", "keys"),
    [
        ("breath weapon (lightning bolt 100' long)", {"line": 100, "damage": "hp"}),
        ("breath (stream of acid 5' wide and 60' long)", {"line": 60, "damage_type": "acid"}),
        ("breath (70' cone of frost, 3d6+3)", {"cone": 70, "damage": "3d6+3"}),
        ("breath (40' cone for 3d6 damage)", {"cone": 40, "damage": "3d6"}),
        ("breath every 1d4 rounds (4d6)", {"recharge": "1d4 rounds", "damage": "4d6"}),
        ("breath every 1-4 rounds", {"recharge": "1d4 rounds", "damage": "hp"}),
    ],
)
def test_a_breath_is_read_whole(entry, special, keys):
    found = entry(f"{THING}D 1-6; SA {special}")
    assert {key: found["spells"][0].get(key) for key in keys} == keys
    assert "left_out" not in found


@pytest.mark.parametrize(("note", "bonus"), [("save at +2", 2), ("-4 to save", -4)])
def test_a_poison_keeps_the_bonus_to_its_save(entry, note, bonus):
    found = entry(f"{THING}D 1-6; SA poison ({note})")
    assert found["weapons"][0]["plus"][0]["save_bonus"] == bonus
    assert "left_out" not in found


def test_an_exception_belongs_to_the_ability_before_it(entry):
    found = entry(f"{THING}D 1-6; SD regenerates 3 hp/round, except fire or acid")
    assert sorted(found["regeneration"]["stopped_by"]) == ["acid", "fire"]


def test_a_hug_that_is_played_otherwise_than_printed_says_so(entry):
    on_a_roll = entry(f"{THING}#AT 2; D 1-6/1-6; SA hug for 2-16 on a hit of 18+")
    assert "rend" not in on_a_roll
    assert on_a_roll["left_out"] == ["hug for 2-16 on a hit of 18+"]
    assert "hug" in guesses(f"{THING}#AT 2; D 1-6/1-6; SA hug for 2-16")
    assert "hug" not in guesses(f"{THING}#AT 2; D 1-6/1-6; SA hug for 2-16 if both hit")


def test_a_morale_that_fits_either_dice_is_a_guess():
    assert "2d10" in guesses(f"{THING}D 1-6; ML 8")
    assert "2d10" not in guesses(f"{THING}D 1-6; ML 14")


@pytest.mark.parametrize(
    ("opening", "number"),
    [
        ("3 hill raiders:", "3"),
        ("2d4 hill raiders:", "2d4"),
        ("Hill raiders (12):", "12"),
        ("Past the gate wait 6 hill raiders:", "6"),
        ("7. Hill raiders:", None),
    ],
)
def test_a_number_by_the_name_is_not_dropped_in_silence(opening, number):
    text = THING.replace("Thing:", opening) + "D 1-6"
    assert list(des.import_creatures(text).catalog["creatures"]) == ["hill-raiders"]
    assert (f"the {number} by" in guesses(text)) if number else "by its name" not in guesses(text)
