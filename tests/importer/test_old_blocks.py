"""Old-school blocks. Expected values are printed in them, or come from the games' tables."""

import pytest

import des


def saves(*rolls):
    return dict(zip(("death", "wands", "paralysis", "breath", "spells"), rolls, strict=True))


EXPECTED = {
    "barrow-creeper": {
        "hp": 14,
        "ac": 14,
        "thac0": 16,
        "speed": "40 ft",
        "fly": 60,
        "morale": 9,
        "save_targets": saves(12, 13, 14, 15, 16),
        "routine": ["2 claw", "bite"],
        "left_out": ["grave wind"],
    },
    "moss-ape": {
        "hit_dice": 4,
        "ac": 15,
        "attack_bonus": 4,
        "speed": "30 ft",
        "fly": 50,
        "rend": "2d6",
        "immune": ["weapons unless magic or silver", "cold", "poison"],
        "left_out": [
            '"moss apes sleep through the winter in hollow trees"',
            '"a wounded ape hurls its mate for 2d6 points ..."',
        ],
    },
    "slate-wyrm": {
        "descending_ac": 2,
        "thac0": 13,
        "fly": 60,
        "size": "large",
        "spell_resistance": "20%",
        "save_targets": saves(10, 12, 11, 12, 13),
        "immune": ["weapons unless magic"],
        "left_out": None,
    },
    "reed-wight": {"hit_dice": "4+3", "thac0": 15, "speed": "30 ft", "morale": "13 on 2d10"},
    "tunnel-cat": {"thac0": 16, "speed": "50 ft", "save_targets": saves(12, 13, 14, 15, 16)},
    "ditch-rat": {"hp": 2, "ac": 12, "left_out": None},
    "hill-raiders": {"hp": 11, "descending_ac": 5, "thac0": 16, "type": ["humanoid"]},
    "mire-lurker": {"hp": 33, "surprises": "4 in 6", "regeneration": {"hp": 3}, "size": "large"},
    "cave-spider": {"hit_dice": 2, "thac0": 18, "speed": "20 ft", "morale": 8},
    "salt-golem": {"ac": 16, "save_target": 8, "immune": ["fire"], "left_out": ["shatters glass"]},
}


@pytest.fixture
def creatures(block):
    return des.import_creatures(f"{block('old-school')}\n{block('one-line')}").catalog["creatures"]


def test_each_layout_gives_its_numbers(creatures):
    found = {key: {k: one.get(k) for k in EXPECTED[key]} for key, one in creatures.items()}
    assert found == EXPECTED


def test_notes_say_what_a_word_after_the_damage_does(creatures):
    claw, bite = creatures["barrow-creeper"]["weapons"]
    held = {"save": "paralysis", "spares": ["elf"], "condition": "paralyzed", "lasts": "1d6 rounds"}
    assert claw["plus"] == [{"name": "paralysis"} | held]
    dies = {"type": "poison", "save": "death", "save_bonus": 2, "kills": True, "after": "1d4 turns"}
    assert bite["plus"] == [{"name": "poison"} | dies]


def test_a_breath_takes_its_shape_from_the_description(creatures):
    (breath,) = creatures["slate-wyrm"]["spells"]
    wanted = {"damage_type": "cold", "cone": 50, "uses": 3, "damage": "hp", "save": "breath half"}
    assert breath.items() >= wanted.items()


def test_what_the_text_does_not_settle_is_said(creatures):
    assert {"3-12 is 3d4", "its hit dice give THAC0 13"} <= set(creatures["slate-wyrm"]["guessed"])
    assert "poison is save or die" in creatures["cave-spider"]["guessed"]


@pytest.mark.parametrize(
    ("attacks", "damage"),
    [
        ("#AT 3; D 1-4/1-4/2-12", [["1d4", "1d4", "2d6"]]),
        ("#AT 3; D 1-4 (x2)/2-8+1", [["1d4", "1d4", "2d4+1"]]),
        ("#At 2 butts, Dam 2d4, Sv F3, Ml 7", [["2d4", "2d4"]]),
        ("#AT 2 claws/1 bite or breath/1 tail; D 1/1/2d8 or breath/1d6", [[1, 1, "2d8", "1d6"]]),
        ("#AT 2; D paralysis", [[0, 0]]),
        ("#AT 2; D 1-6", [["1d6", "1d6"]]),
        ("#AT 2 claws/1 bite; D 1d3/1d3/1d8", [["1d3", "1d3", "1d8"]]),
        ("#AT 2 claws/1 bite; D 1d3/1d8", [["1d3", "1d3", "1d8"]]),
        ("#AT 2 claws, 1 bite; D 1d8 bite, 1d3 claw", [["1d3", "1d3", "1d8"]]),
        ("#AT 2 or 1; D 1-3/1-3 or 1-10", [["1d3", "1d3"], ["1d10"]]),
        ("Att [2 x hoof (1d6), 1 x bite (1)] or 1 x horn (2d4)", [["1d6", "1d6", 1], ["2d4"]]),
    ],
)
def test_attacks_are_matched_with_their_damage(entry, attacks, damage):
    found = entry(f"Thing: AC 5; MV 12; HD 3; {attacks}")
    dice = {weapon["name"]: weapon["damage"] for weapon in found["weapons"]}

    def spelt_out(item):
        times, _, name = item.rpartition(" ")
        return [dice[name]] * int(times or 1)

    routines = found.get("routines") or [found["routine"]]
    assert [[one for item in routine for one in spelt_out(item)] for routine in routines] == damage


def test_a_table_has_a_creature_in_each_column():
    table = "\tSmall Eft\tGreat Eft\nArmor Class:\t12\t15\nHit Dice:\t1\t4\n"
    table += "No. of Attacks:\t1 bite\nDamage:\t1d4\t2d6\nMovement:\t20'\t30'"
    creatures = des.import_creatures(table).catalog["creatures"]
    found = {key: (one["ac"], one["weapons"][0]["damage"]) for key, one in creatures.items()}
    assert found == {"small-eft": (12, "1d4"), "great-eft": (15, "2d6")}


@pytest.mark.parametrize(
    "line",
    ["HD 3*; #AT 1; D 1-6", "HD 3; #AT 1 bite; D 1d6, 2d6", "HD 3; #AT 1; D 1-6; SA see below"],
)
def test_an_ability_that_is_only_hinted_at_is_reported(entry, line):
    assert len(entry(f"Thing: AC 5; MV 12; {line}")["left_out"]) == 1


def test_a_paragraph_may_hold_several_blocks():
    text = (
        "Here wait 4 efts (AC 7; HD 1; #AT 1; D 1-4) and 2 great efts (AC 4; HD 3; #AT 1; D 1-8). "
    )
    creatures = des.import_creatures(text + "Newt: AC 9, HD 1, D 1d2.").catalog["creatures"]
    found = {key: one["descending_ac"] for key, one in creatures.items()}
    assert found == {"efts": 7, "great-efts": 4, "newt": 9}


def test_fields_need_nothing_between_them(entry):
    parts = ["Armour Class 4 [15]", "Hit Dice 6 (27hp)", "Attacks 2 x talon (1d6)", "THAC0 14 [+5]"]
    assert entry("Thing\n" + " ".join(parts)) == entry("Thing\n" + "\n".join(parts))


def test_regeneration_may_be_told_in_several_notes(entry):
    notes = "Regeneration: Regains 2hp per round.\nAcid: Cannot regenerate damage from it."
    found = entry(f"Thing: AC 4, HD 6*, Att 1 x bite (1d6)\n{notes}")
    assert (found["regeneration"], found.get("left_out")) == (
        {"hp": 2, "stopped_by": ["acid"]},
        None,
    )


def test_each_part_of_a_special_attack_counts(entry):
    found = entry(
        'Thing: AC 4; HD 6; D 1-6; SA breath weapon + magic use\nIt breathes a cone 9" long.'
    )
    assert (found["spells"][0]["cone"], found["left_out"]) == (90, ["magic use"])


def test_a_poison_that_is_told_to_do_something_else_is_not_taken_to_kill(entry):
    found = entry(
        "Thing: AC 4, HD 2, D 1d6 + poison\nIts poison makes one save vs. Poison or sing."
    )
    assert ("plus" in found["weapons"][0], found["left_out"]) == (False, ["poison"])


@pytest.mark.parametrize("opening", ["Can only be", "May only be", "It can only be"])
def test_a_defence_needs_no_subject(entry, opening):
    block = "Barrow Man\nAC 5 [14], HD 3 (13hp), Att 1 × touch (1d4), THAC0 17 [+2], MV 90' (30')"
    found = entry(f"{block}\nMundane damage immunity: {opening} harmed by silver weapons or magic.")
    assert "left_out" not in found
    assert "silver" in str(found["immune"])
