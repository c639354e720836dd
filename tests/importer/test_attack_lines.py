"""A line of attacks keeps its counts and qualifiers, and extra damage meets the blow's defences."""

import pytest
from arena import duel, play_with_dice

OLD = "Beast: AC 6 [13], HD 3 (13hp), Att {}, THAC0 17 [+2], MV 90' (30'), ML 9"
ADVANCED = 'Beast: AC 5; MV 12"; HD 4; hp 20; #AT 1; D {}; SA {}; AL N'
PATHFINDER = """Beast CR 3
NE Medium magical beast
AC 15, touch 11, flat-footed 14
hp 30 (4d10+8)
Fort +6, Ref +5, Will +2
Speed 30 ft.
Melee {}
Str 16, Dex 12, Con 14, Int 6, Wis 12, Cha 10
Base Atk +4; CMB +7; CMD 18
"""
FIFTH = """Beast
Large monstrosity, neutral evil
Armor Class 14
Hit Points 59 (7d10 + 21)
Speed 30 ft.
Challenge 4 (1,100 XP)
Actions
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 3 (1d6) piercing damage {}
"""
LINES = [OLD.format("{} (1d6)"), PATHFINDER.format("{} +7 (1d6)")]


@pytest.mark.parametrize("line", LINES, ids=["old", "pathfinder"])
@pytest.mark.parametrize(
    ("attack", "count", "is_guessed"),
    [
        ("1d4 x tentacle", 2, True),
        ("1d4 tentacles", 2, True),
        ("2d4+1 tentacles", 6, True),
        ("2-5 tentacles", 2, True),
        ("up to 8 tentacles", 8, True),
        ("three tentacles", 3, False),
        ("tentacle x 4", 4, False),
    ],
)
def test_a_count_is_kept_or_guessed(entry, line, attack, count, is_guessed):
    found = entry(line.format(attack))
    assert found["routine"] == [f"{count} tentacle"]
    assert any(attack in note for note in found.get("guessed", ())) == is_guessed


@pytest.mark.parametrize(
    "text",
    [
        OLD.format("1 x bite (1d6 + poison), save at +2 or die in 1d4 turns"),
        OLD.format("1 x bite (1d6 + poison, save at +2 or die in 1d4 turns)"),
        OLD.format("1 x bite (1d6 + poison); save at +2, onset 1d4 turns"),
        OLD.format("1 x bite (1d6 + poison), 1 x tail (1d4), save at +2 or die in 1d4 turns"),
        ADVANCED.format("1-6", "poison, save at +2, onset 1-4 turns"),
        ADVANCED.format("1-6 + poison", "poison (+2 save or die in 1-4 turns)"),
    ],
)
def test_a_poison_has_its_modifier_and_delay(entry, text):
    found = entry(text)
    (poison,) = found["weapons"][0]["plus"]
    assert (poison["save_bonus"], poison["after"], poison["kills"]) == (2, "1d4 turns", True)
    assert "left_out" not in found


def test_a_printed_duration_beats_the_usual_one(entry):
    found = entry(ADVANCED.format("1-6 + paralysis", "paralysis for 2 rounds"))
    assert [rider["lasts"] for rider in found["weapons"][0]["plus"]] == ["2 rounds"]


@pytest.mark.parametrize(
    "text",
    [
        OLD.format("1 x bite (1d6 + paralysis), elves are immune"),
        OLD.format("1 x bite (1d6 + poison, non-fatal)"),
        OLD.format("1 x bite (1d6 + energy drain, save negates)"),
        OLD.format("1 x bite (1d6 + 1d6 fire, save for half)"),
        OLD.format("1 x bite (1d6 + 25% poison)"),
        FIFTH.format("plus 3 (1d6) poison damage. Elves take no poison damage."),
        OLD.format("1 x bite (1d6 + poison), 2d6 damage on a failed save"),
        OLD.format("1 x bite (1d6 + poison), kills in 1d4 rounds"),
        OLD.format("1 x bite (1d6 + paralysis), 1d4 rounds"),
        ADVANCED.format("1-6 + poison", "weak poison"),
        PATHFINDER.format("bite +7 (1d6 plus 1d6 fire, Reflex DC 14 half)"),
        ADVANCED.format("1-6", "energy drain, once per day"),
        ADVANCED.format("1-6 + poison", "poison is weak"),
        PATHFINDER.format("bite +7 (1d6 plus 1d6 acid, next round)"),
        PATHFINDER.format("bite +7 (1d6 plus grab, Small or smaller only)"),
    ],
)
def test_an_effect_is_not_played_without_its_qualifier(entry, text):
    found = entry(text)
    assert [(weapon["damage"], weapon.get("plus")) for weapon in found["weapons"]] == [
        ("1d6", None)
    ]
    assert found["left_out"]


@pytest.mark.parametrize(
    "text",
    [
        OLD.format("1 x bite (1d4), 1 x tail (1d8, only to the rear)"),
        OLD.format("1 x tail (2d6 when charging) or 1 x bite (1d4)"),
        PATHFINDER.format("bite +7 (1d4), tail +7 (1d8) (only when grappling)"),
        PATHFINDER.format("bite +7 (1d4), tail +7 (1d8, only vs. prone)"),
    ],
)
def test_an_attack_is_not_played_without_its_limit(entry, text):
    found = entry(text)
    assert [weapon["name"] for weapon in found["weapons"]] == ["bite"]
    assert [note.split()[0] for note in found["left_out"]] == ["tail"]


@pytest.mark.parametrize("joint", [" + ", ", 1 x "])
def test_a_hug_after_both_claws_is_a_rend(entry, joint):
    found = entry(OLD.format(f"2 claws (1d4 each){joint}hug (2d8 if both claws hit)"))
    assert (found["rend"], found["routine"], found.get("left_out")) == ("2d8", ["2 claw"], None)


@pytest.mark.parametrize(
    "text", [OLD.format("2 x slam (1d4 subdual)"), PATHFINDER.format("2 slams +7 (1d4 nonlethal)")]
)
def test_nonlethal_damage_is_a_guess(entry, text):
    assert "the nonlethal damage of its slam is ordinary damage" in entry(text)["guessed"]


def damage_of(game, rider, defences, weapon=None, ruleset="rounds"):
    """Return what one bite of 6 piercing does, with a rider of 8."""
    bite = {"name": "bite", "kind": "natural", "damage": 6, "damage_type": "piercing"}
    bite |= {"attack_bonus": 9, "plus": [{"damage": 8} | rider]} | (weapon or {})
    biter = {"weapons": [bite], "orders": [{"do": "attack"}]}
    scenario = duel(biter, {"ac": 5} | defences, game=game, ruleset=ruleset, time_limit="3 rounds")
    log = play_with_dice(scenario, then=15)
    amounts = [amount for (amount,) in log.of("damage").pick("amount")]
    return sum(amounts) / len(log.of("attack"))


MUNDANE = {"immune": ["weapons unless magic"]}


@pytest.mark.parametrize(
    ("game", "rider", "defences", "expected"),
    [
        ("pathfinder", {}, {"dr": "10/magic"}, 4),
        ("pathfinder", {}, {"dr": 10}, 4),
        ("pathfinder", {}, {"immune": ["piercing"]}, 0),
        ("pathfinder", {"type": "piercing"}, {"dr": "5/magic"}, 9),
        ("pathfinder", {"type": "slashing"}, {"dr": "5/magic"}, 9),
        ("pathfinder", {"type": "slashing"}, {"dr": "10/slashing"}, 8),
        ("pathfinder", {"type": "fire"}, {"dr": "10/magic"}, 8),
        ("5e", {"type": "piercing"}, MUNDANE, 0),
        ("5e", {"type": "slashing"}, MUNDANE, 0),
        ("5e", {"type": "slashing"}, {"resist": {"slashing": "half"}}, 10),
        ("5e", {"type": "piercing"}, {"resist": {"weapons": "half unless magic"}}, 7),
        ("5e", {"type": "piercing", "after": "1 round"}, MUNDANE, 0),
        ("5e", {"type": "fire"}, MUNDANE, 8),
    ],
)
def test_extra_damage_meets_the_defences_against_its_weapon(game, rider, defences, expected):
    assert damage_of(game, rider, defences) == expected


@pytest.mark.parametrize("kind", ["piercing", "slashing"])
def test_extra_damage_is_as_magic_as_its_weapon(kind):
    assert damage_of("5e", {"type": kind}, MUNDANE, {"counts_as": ["magic"]}) == 14


def test_extra_damage_is_magic_if_the_game_makes_its_blow_so():
    rules = {"extends": "rounds", "terms": {"strikes_as_magic": True}}
    assert damage_of("5e", {"type": "piercing"}, MUNDANE, ruleset=rules) == 14


def test_extra_damage_of_a_harmless_weapon_is_reduced_once():
    assert damage_of("pathfinder", {}, {"dr": "5/magic"}, {"damage": 0}) == 3


@pytest.mark.parametrize("game", ["5e", "old-school"])
def test_an_effect_of_the_same_type_is_magic_if_the_game_makes_its_blow_so(game):
    rules = {"extends": "rounds", "terms": {"strikes_as_magic": True}}
    weapon = {"plus": [], "then": {"harm": 8, "type": "same"}}
    assert damage_of(game, {}, MUNDANE, weapon, rules) == 6 + 8
    assert damage_of(game, {}, MUNDANE, weapon) == 0


@pytest.mark.parametrize("rider", [{}, {"type": "piercing"}, {"type": "slashing"}])
def test_points_come_once_off_a_blow_that_the_game_makes_magic(rider):
    rules = {"extends": "rounds", "terms": {"strikes_as_magic": True}}
    assert damage_of("5e", rider, {"resist": {"weapons": 3}}, ruleset=rules) == 6 + 8 - 3


@pytest.mark.parametrize("line", ["bite +7 (1d4), tail +7 ({})", "1 x bite (1d4), 1 x tail ({})"])
@pytest.mark.parametrize(
    "damage",
    [
        "2d6, Fort DC 14 half",
        "2d6 cold, save for half",
        "2d6; save negates",
        "2d6 fire (Reflex DC 14 half)",
        "2d6 fire, 3/day",
        "2d6 fire to evil creatures",
    ],
)
def test_dice_are_not_played_without_the_save_or_the_limit_on_them(entry, line, damage):
    block = PATHFINDER if "+7" in line else OLD
    found = entry(block.format(line.format(damage)))
    assert [weapon["name"] for weapon in found["weapons"]] == ["bite"]
    assert any("tail" in note for note in found["left_out"])
