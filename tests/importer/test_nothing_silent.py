"""Slips of layout and wording that could cost a creature a number or a rule without a word."""

import pytest

import des

THING = 'Thing: AC 5; MV 9"; HD 4; '
LABELLED = """Mire Wyrm
Armor Class: 3
Move: 90' (30')
Hit Dice: 6
Attacks: 1 bite
Damage: 2-12
"""
FIFTH = """Gate Warden
Medium humanoid, neutral
Armor Class 14
Hit Points 27 (5d8 + 5)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 10 (+0) 12 (+1) 10 (+0) 10 (+0) 10 (+0)
{defenses}
Challenge 1 (200 XP)
{traits}
Actions
{actions}
Mace. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) bludgeoning damage.
"""
PATHFINDER = """Toll Keeper CR 3
XP 800
N Medium humanoid (human)
Init +0
AC 15, touch 10, flat-footed 15
hp {hp}
Fort +4, Ref +1, Will +1
Speed 30 ft.
Melee {melee}
Str 14, Dex 10, Con 12, Int 10, Wis 10, Cha 10
"""
SLING = "Ranged Weapon Attack: +2 to hit, range 30/120 ft., one target. Hit: 2 (1d4) damage."


def fifth(defenses="", traits="", actions=""):
    return FIFTH.format(defenses=defenses, traits=traits, actions=actions)


def pathfinder(hp="26 (4d10+4)", melee="club +6 (1d6+2)"):
    return PATHFINDER.format(hp=hp, melee=melee)


def test_an_old_breath_is_saved_against_on_the_printed_roll():
    wyrm = {"stat_block": f"{THING}D 1-6; SA breath (40' cone, 1d6)", "hp": 500}
    hero = {"hp": 500, "save_target": 11}
    sides = {"a": {"members": {"wyrm": wyrm}}, "b": {"agent": "idle", "members": {"hero": hero}}}
    events = des.run({"sides": sides, "time_limit": "10s"}, seed=1).events
    bonus = 15 - 11
    assert {e["dc"] - bonus for e in events if e["event"] == "save"} == {11}


def test_a_description_is_read_after_a_note_that_is_only_a_figure(entry):
    text = f"{LABELLED}Sleeping: 20%\nIt is immune to fire."
    assert entry(text)["immune"] == ["fire"]


def test_a_cone_is_as_long_as_its_length_and_not_its_base(entry):
    text = f'{THING}D 1-6; SA breath\nIt breathes a 7" long by 2" wide cone of frost.'
    assert entry(text)["spells"][0]["cone"] == 70


def test_two_columns_and_a_line_for_flight(entry):
    text = LABELLED.replace("1 bite", "1 bite Alignment: Chaotic").replace(
        "Hit Dice", "Flying: 180' (60')\nHit Dice"
    )
    found = entry(text)
    assert (found["weapons"][0]["name"], found["speed"], found["fly"]) == ("bite", "30 ft", 60)


@pytest.mark.parametrize("before", ["D 1-6", "D 1-6; ML 8", "D 1-6; THAC0 17", "D 1-6; AL CE"])
def test_what_has_no_label_is_not_lost_in_the_field_before_it(entry, before):
    found = entry(f"{THING}{before}; immune to fire; Spells: sleep (x2), fog wall")
    assert found["immune"] == ["fire"]
    assert found["spells"] == [{"base": "sleep", "dc": 15, "uses": 2}]
    assert found["left_out"] == ["spells: fog wall"]
    assert len(found["weapons"]) == 1


def test_a_character_has_its_level_and_its_magic_sword(entry):
    scores = "S 17, I 10, W 9, D 12, C 15, Ch 11"
    found = entry(f'Odo: AC 2; MV 9"; F7; hp 52; {scores}; #AT 1; D 1-8+3 (long sword +1)')
    (sword,) = found["weapons"]
    assert (found["level"], found["type"]) == (7, ["humanoid"])
    assert (sword["damage"], sword["counts_as"]) == ("1d8+3", ["magic"])


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("#AT 3; D 1-4/1-4/1-8", {"routine": ["2 claw", "bite"]}),
        ("#AT 3; D 1-4/1-8", {"routine": ["2 claw", "bite"]}),
        ("#AT 2 claws + 1 bite; D 1-4/1-4/1-8", {"routine": ["2 claw", "bite"]}),
        ("#AT 1; D 1-4/1-8", {"routines": [["blow"], ["blow-2"]]}),
        ("#AT 1 (+2 to hit); D 1-8", {"left_out": ["+2 to hit"]}),
        (
            "D 1-8; SA reek (save vs. poison or retch)",
            {"left_out": ["reek (save vs. poison or retch)"]},
        ),
        ("D 1-8\nIt will always strike first.", {"left_out": ['"it will always strike first"']}),
        ("#AT 2 claws; D 1-4\nIf both claws hit, it hugs for 2d6 damage.", {"rend": "2d6"}),
    ],
)
def test_the_line_of_attacks(entry, line, keys):
    found = entry(THING + line)
    assert {key: found.get(key) for key in keys} == keys


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("D 1-4; SA paralysis, energy drain", ["paralysis", "energy drain"]),
        ("D 1-4 + paralysis; SA paralysis", ["paralysis"]),
        ("D nil; SA poison", ["poison"]),
    ],
)
def test_each_special_attack_comes_with_a_hit_once(entry, line, names):
    assert [one["name"] for one in entry(THING + line)["weapons"][0]["plus"]] == names


def test_what_kills_for_good_stops_regeneration(entry):
    text = "It regenerates 2 hit points per round. It can only be killed by burning."
    found = entry(f"{THING}D 1-6; SD regeneration\n{text}")
    assert found["regeneration"] == {"hp": 2, "stopped_by": ["fire"], "rises": True}


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ('Imp: AC 6; MV 6"; HD 1-7 hp; D 1-4', {"hp": "1d7"}),
        ("Gull: HD 2; AC 7[12]; Atk beak (1d4); Move 6 (Fly 24)", {"speed": "15 ft", "fly": 60}),
        (f"{LABELLED}THAC0: 6 HD: 15\n7-8 HD: 13", {"thac0": 15}),
        (pathfinder(hp="31 (5 HD)"), {"level": 5}),
        (pathfinder(hp="1,040 (80d12+520)"), {"hp": 1040}),
        (fifth().replace("27 (5d8 + 5)", "1,015 (70d20 + 280)"), {"hp": 1015, "level": 70}),
    ],
)
def test_numbers_are_read_whole(entry, text, keys):
    found = entry(text)
    assert {key: found.get(key) for key in keys} == keys


def test_a_game_whose_armor_class_would_be_read_upside_down_is_refused():
    with pytest.raises(des.InputError, match="Shadowdark"):
        des.import_creatures("Lout\nAC 9, HP 12, ATK 1 club +2 (1d4), MV near, LV 2")


@pytest.mark.parametrize(
    ("melee", "kind", "is_guessed"),
    [
        ("dirk +6 (1d4+2)", "light", False),
        ("mattock +6 (2d4+3/x4)", "two-handed", False),
        ("mwk zarf +6 (1d6+2)", "one-handed", True),
        ("proboscis +6 (1d6+2)", "natural", True),
    ],
)
def test_a_kind_of_weapon_is_known_or_said_to_be_a_guess(entry, melee, kind, is_guessed):
    found = entry(pathfinder(melee=melee))
    assert (found["weapons"][0]["kind"], "guessed" in found) == (kind, is_guessed)


@pytest.mark.parametrize(
    ("melee", "left_out"),
    [
        ("+1 flaming club +7 (1d6+3)", ["flaming weapon"]),
        ("+1 flaming club +7 (1d6+3 plus 1d6 fire)", None),
        ("+1 club of wounding +7 (1d6+3)", ["wounding weapon"]),
    ],
)
def test_a_magic_property_is_played_or_named(entry, melee, left_out):
    assert entry(pathfinder(melee=melee)).get("left_out") == left_out


def test_a_death_roll_trips_only_if_the_block_says_so(entry):
    text = pathfinder(melee="bite +6 (1d8+3 plus grab)\nSpecial Attacks death roll (1d8+4{})")
    assert entry(text.format(" plus trip"))["death_roll"] == "1d8+4"
    assert entry(text.format(""))["left_out"] == ["death roll"]


def test_a_limit_on_an_immunity_holds_for_all_three_kinds_of_weapon(entry):
    line = "Damage Immunities bludgeoning, piercing, and slashing "
    assert entry(fifth(line + "from non-magical attacks"))["immune"] == ["weapons unless magic"]
    in_the_dark = entry(fifth(line + "while in darkness"))
    assert "immune" not in in_the_dark
    assert "darkness" in in_the_dark["left_out"][0]


PACK_TACTICS = "It has advantage on attack rolls against a creature if an ally is within 5 feet of that creature."  # noqa: E501


@pytest.mark.parametrize(
    "traits",
    [
        "Keen Smell. It smells well\nPack Tactics. " + PACK_TACTICS,
        "Keen Smell. It smells well.\nPack tactics. " + PACK_TACTICS,
    ],
)
def test_a_trait_is_not_lost_in_a_harmless_one(entry, traits):
    assert entry(fifth(traits=traits))["pack_tactics"]


@pytest.mark.parametrize("title", ["Sling", "Sling:", "Staff sling."])
def test_an_attack_starts_afresh_however_it_is_headed(entry, title):
    found = entry(fifth(actions=f"Multiattack. It makes two attacks\n{title} {SLING}"))
    assert [one["base"] for one in found["weapons"]] == ["sling", "mace"]
    assert [one[0].split()[-1] for one in found["routines"]] == ["mace", "sling"]
    assert "left_out" not in found


def test_a_hot_body_burns_only_those_who_are_near(entry):
    trait = (
        "Heated Body. A creature that touches the warden or hits it with a melee attack while"
        " within 5 feet of it takes 5 (1d10) fire damage."
    )
    assert entry(fifth(traits=trait))["when_hit"][0]["within"] == 5


def test_the_width_of_a_wide_line_is_reported(entry):
    breath = (
        "Slag Breath (Recharge 6). The warden exhales fire in a 40-foot line that is {} feet wide."
        " Each creature in that line must make a DC 13 Dexterity saving throw, taking 14 (4d6) fire"
        " damage on a failed save, or half as much damage on a successful one."
    )
    wide, narrow = (entry(fifth(actions=breath.format(feet))) for feet in (10, 5))
    assert wide["spells"] == narrow["spells"]
    assert "its width" in wide["left_out"][0]
    assert "left_out" not in narrow


def test_a_limit_on_a_listed_spell_is_reported(entry):
    spells = "Innate Spellcasting. It can innately cast these spells:\nAt will: haste (at night)"
    assert entry(fifth(traits=spells))["left_out"] == ['part of haste ("at night")']


def test_wounds_that_never_heal_are_said_to_be_played_as_a_pause(entry):
    found = entry(LABELLED + "It regenerates 1 hit point per round, except for damage from fire.")
    assert any("fire stops its regeneration for a round" in one for one in found["guessed"])


@pytest.mark.parametrize("name", ["Musk Ox", "Ox", "Ember Fox"])
def test_a_name_that_ends_in_x_is_not_taken_for_a_times_sign(name):
    block = f"{name}\nAC 4 [15], HD 6 (27hp), Att 1 × gore (2d6), THAC0 14 [+5], MV 120' (40')"
    assert [one["name"] for one in des.import_creatures(block).creatures] == [name]


def test_a_whole_rule_is_not_lost_in_the_unplayed_one_before_it(entry):
    block = LABELLED.replace("1 bite", "2 claws/1 bite").replace("2-12", "1d4/1d4/1d8 + paralysis")
    found = entry(
        f"{block}\nIts paralysis works only at night."
        " If both claws hit the same victim, the wyrm hugs for an additional 2d6 points of damage."
    )
    assert found["rend"] == "2d6"
    assert "paralysis" in found["left_out"][0]


def test_an_aura_that_should_hurt_everyone_is_said_to_spare_allies(entry):
    aura = (
        "Chill Aura. At the start of each of the warden's turns, each creature within 5 feet of it"
        " takes 7 (2d6) cold damage."
    )
    assert entry(fifth(traits=aura))["guessed"] == ["chill aura spares its allies"]


def test_an_aura_that_should_sicken_everyone_is_said_to_spare_allies(entry):
    aura = (
        "Reek. Any creature that starts its turn within 5 feet of the warden must succeed on a"
        " DC 10 Constitution saving throw or be poisoned until the start of its next turn."
    )
    assert entry(fifth(traits=aura))["guessed"] == ["reek spares its allies"]


def test_the_long_range_of_an_attack_with_few_uses_is_reported(entry):
    assert entry(fifth(actions=f"Spit (2/Day). {SLING}"))["left_out"] == ["the long range of spit"]


@pytest.mark.parametrize("extra", ["+4 vs. spells", "+2 poison saves", "with dwarf bonuses"])
def test_a_bonus_after_a_saving_class_is_reported(entry, extra):
    assert entry(f"{LABELLED}Save As: Fighter: 3 ({extra})")["left_out"] == [f"saves {extra}"]


def test_a_melee_attack_with_few_uses_keeps_its_reach(entry):
    tail = "Tail (2/Day). Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 9 (2d8) damage."  # noqa: E501
    found = entry(fifth(actions=tail))
    assert found["spells"][0]["range"] == 10
    assert found["guessed"] == ["tail is an innate power and not a weapon, as it runs out"]


@pytest.mark.parametrize("limit", ["every other round", "once per day", "only when flying"])
def test_a_limit_in_a_line_of_attacks_is_reported(entry, limit):
    found = entry(LABELLED.replace("1 bite", f"1 bite {limit}"))
    assert found["left_out"] == [f"bite ({limit})"]
