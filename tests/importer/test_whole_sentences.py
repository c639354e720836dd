"""A sentence is played as it is printed, or is reported and not played at all."""

import pytest
from arena import duel, play_with_dice, tickfight
from hypothesis import given
from hypothesis import strategies as st

import des

FIFTH = """Dune Skulker
Medium monstrosity, unaligned
Armor Class 13
Hit Points 33 (6d8 + 6)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 14 (+2) 12 (+1) 6 (-2) 10 (+0) 6 (-2)
{lines}Challenge 2 (450 XP)
{traits}
Actions
{actions}
Sting. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage. {more}
"""  # noqa: E501
PATHFINDER = """Hill Reaver CR 3
Human barbarian 4
CN Medium humanoid (human)
AC 14, touch 10, flat-footed 12 (+4 armor, +2 Dex, -2 rage)
hp 47 (4d12+16)
Fort +8, Ref +3, Will +3
Speed 40 ft.
Melee falchion +9 (2d4+7/18-20)
{}
Str 21, Dex 14, Con 18, Int 8, Wis 10, Cha 10
"""
TRIPS = "The target must succeed on a DC 12 Strength saving throw or be knocked prone."


def fifth(more="", traits="", actions="", lines=""):
    return FIFTH.format(more=more, traits=traits, actions=actions, lines=lines)


@pytest.mark.parametrize(
    "sentence",
    [
        "If the target is poisoned, it must succeed on a DC 12 Constitution saving throw or take 3 (1d6) acid damage.",  # noqa: E501
        "The skulker must then succeed on a DC 9 Strength saving throw or fall prone.",
        "The target is no longer frightened.",
        "The target can't be blinded until the end of its next turn.",
        "The target must succeed on a DC 12 Dexterity saving throw or lose its shield.",
        "An ally of the target must succeed on a DC 12 Wisdom saving throw or be charmed.",
        "At night, the target must succeed on a DC 12 Wisdom saving throw or be stunned.",
        f"{TRIPS} This happens only once a day.",
        "The target must succeed on a DC 12 Constitution saving throw or be restrained. It repeats the save, and is petrified if it fails again.",  # noqa: E501
    ],
)
def test_a_sentence_with_more_than_a_template_knows_is_reported_and_not_played(entry, sentence):
    found = entry(fifth(sentence))
    assert "plus" not in found["weapons"][0]
    assert found["left_out"][0].startswith("part of sting")


@given(
    st.integers(0, len(TRIPS.split()) - 1),
    st.sampled_from(["not", "never", "only", "unless", "sometimes", "twice", "underwater"]),
)
def test_one_more_word_anywhere_stops_a_sentence_from_being_played(at, word):
    def sting(sentence):
        return des.import_creatures(fifth(sentence)).catalog["creatures"]["dune-skulker"]

    words = TRIPS.split()
    assert sting(TRIPS)["weapons"][0]["plus"] == [{"save": "str", "dc": 12, "condition": "prone"}]
    changed = sting(" ".join([*words[:at], word, *words[at:]]))
    assert "plus" not in changed["weapons"][0]
    assert changed["left_out"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Keen Edge", "Its stings score a critical hit on a 19."),
        ("Shadow Walker", "It teleports when it is hit."),
        ("Commander of the Sands", "Its allies never flee."),
        ("Amphibious Fury", "It is faster when wet."),
        ("Keen Smell", "It has advantage on attack rolls against one who bleeds."),
        ("Pack Tactics", "It deals double damage beside an ally."),
    ],
)
def test_a_name_that_is_only_like_a_known_one_is_listed(entry, name, text):
    found = entry(fifth(traits=f"{name}. {text}"))
    assert (found["left_out"], "pack_tactics" in found) == ([name.lower()], False)


def test_a_reaction_is_listed(entry):
    found = entry(fifth() + "Reactions\nSidestep. It moves 5 feet when an attack misses it.")
    assert found["left_out"] == ["sidestep"]


def test_saves_are_read_under_a_short_label(entry):
    assert entry(fifth(lines="Saves Con +4\n"))["saves"]["con"] == 4


def test_a_multiattack_may_name_a_weapon_with_an_article(entry):
    claw = "Claw. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 slashing damage."
    both = "Multiattack. It makes three attacks: two with its sting and one with a claw."
    assert entry(fifth(actions=f"{both}\n{claw}"))["routine"] == ["2 sting", "claw"]


def test_numbers_printed_in_a_rage_are_played_as_they_stand(entry):
    found = entry(PATHFINDER.format("Special Attacks rage (12 rounds/day)"))
    assert (found["ac"], found["weapons"][0]["attack_bonus"], found.get("rage")) == (14, 9, None)


def test_base_statistics_are_no_second_creature(entry):
    calm = "Base Statistics When not raging, her statistics are AC 16, touch 12; hp 39; Fort +6."
    assert entry(PATHFINDER.format(f"TACTICS\n{calm}\nSTATISTICS"))["hp"] == 47


def test_a_weapon_may_be_named_as_in_an_index(entry):
    found = entry(PATHFINDER.format("Ranged crossbow, heavy +6 (1d10/19-20)"))
    assert found["weapons"][1]["base"] == "heavy-crossbow"


@pytest.mark.parametrize(("level", "thac0"), [("MU6", 17), ("C4", 19), ("F4", 17), ("D3", 19)])
def test_a_character_has_the_thac0_of_its_class(entry, level, thac0):
    assert entry(f"Ulm: AC 7; {level}; hp 16; MV 120' (40'); #AT 1; D 1d6")["thac0"] == thac0


@pytest.mark.parametrize(
    "text",
    [
        "NPC: " + fifth(),
        fifth().replace("Medium", "medium"),
        "{{monster,frame\n## " + fifth().replace("Class 13", "Class :: 13") + "}}",
    ],
    ids=["a prefix", "a lower-case size", "homebrewery"],
)
def test_an_ordinary_paste_gives_the_same_creature(text):
    assert des.import_creatures(text).catalog == des.import_creatures(fifth()).catalog


def test_regeneration_may_begin_a_turn_in_other_words(entry):
    trait = "Regeneration. The skulker regains 4 hit points at the beginning of its turn."
    assert entry(fifth(traits=trait))["regeneration"] == {"hp": 4}


def test_a_bad_block_is_named_and_the_rest_import(tmp_path):
    bad = fifth().replace("Dune Skulker", "Half Thing").replace("Hit Points 33 (6d8 + 6)\n", "")
    (tmp_path / "beasts.txt").write_text(f"{bad}\n{fifth()}")
    ran = tickfight("import", "beasts.txt")
    assert (ran.status, "dune-skulker:" in ran.out, "Half Thing" in ran.err) == (0, True, True)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('{"name": "Skulker", "armor_class": 13, "hit_points": 33}', "JSON"),
        ("name: Skulker\nac: 13\nhp: 33\nactions:\n  - name: Sting\n    desc: It stings.", "YAML"),
    ],
)
def test_data_from_another_tool_is_refused_as_such(text, named):
    with pytest.raises(des.InputError, match=named):
        des.import_creatures(text)


def test_a_name_that_ends_in_s_need_not_be_a_plural(entry):
    found = entry("Leech: AC 7, HD 2, Att 1 x kiss (1d4), 1 x proboscis (1d6), 2 x claws (1d2)")
    assert [one["name"] for one in found["weapons"]] == ["kiss", "proboscis", "claw"]


def test_a_stench_spares_only_those_who_have_saved():
    text = PATHFINDER.format("Aura stench (DC 15, 1 round)")
    scenario = duel({"saves": {"fort": 0}}, {"stat_block": text, "ac": 14}, time_limit="5 rounds")
    log = play_with_dice(scenario, 2, 2, 19, then=2)
    assert log.of("save").pick("saved") == [(False,), (False,), (True,)]


def test_a_text_that_may_limit_a_usual_rule_keeps_it_from_being_played(entry):
    text = PATHFINDER.replace("18-20)", "18-20 plus trip)").format("")
    assert entry(text)["weapons"][0]["plus"] == ["trip"]
    found = entry(text + "SPECIAL ABILITIES\nTrip (Ex) She can trip only those smaller than she.")
    assert ("plus" in found["weapons"][0], found["left_out"]) == (False, ["trip"])


def test_so_does_a_sentence_after_a_poison_or_a_multiattack(entry):
    poison = "Poison (Ex) Falchion-injury; save Fort DC 13; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save."  # noqa: E501
    text = PATHFINDER.replace("18-20)", "18-20 plus poison)").format("") + "SPECIAL ABILITIES\n"
    assert entry(text + poison)["weapons"][0]["plus"]
    assert "plus" not in entry(f"{text}{poison} She has two doses.")["weapons"][0]
    twice = "Multiattack. It makes two sting attacks."
    assert entry(fifth(actions=twice))["routine"] == ["2 sting"]
    found = entry(fifth(actions=f"{twice} They must have different targets."))
    assert ("routine" in found, found["left_out"]) == (False, ["multiattack"])


OLD_SCHOOL = """Fen Beast
AC 5 [14], HD 4 (18hp), Att 1 × bite (1d8{}), THAC0 16 [+3], MV 120' (40'), SV D10 W11 P12 B13 S14 (4), ML 9
{}
"""  # noqa: E501


class TestALimitElsewhere:
    @pytest.mark.parametrize(
        ("rule", "limit", "key"),
        [
            ("It can only be harmed by magical weapons.", "This is lost in daylight.", "immune"),
            ("It regenerates 2 hit points per round.", "It needs water to do so.", "regeneration"),
        ],
    )
    def test_a_sentence_goes_with_one_that_refers_back_to_it(self, entry, rule, limit, key):
        assert key in entry(OLD_SCHOOL.format("", rule))
        limited = entry(OLD_SCHOOL.format("", f"{rule} {limit}"))
        assert (key in limited, len(limited["left_out"])) == (False, 2)

    def test_a_rider_takes_in_the_sentence_after_its_own(self, entry):
        notes = (
            "Those hit must save vs. Paralysis or be paralyzed. Elves are immune to this effect."
        )
        [bite] = entry(OLD_SCHOOL.format(" + paralysis", notes))["weapons"]
        assert bite["plus"][0]["spares"] == ["elf"]

    def test_a_rule_after_a_harmless_note_is_reported(self, entry):
        notes = "Infravision: 60'. Anyone meeting its eyes is struck blind."
        assert "struck blind" in str(entry(OLD_SCHOOL.format("", notes))["left_out"])

    def test_a_harmless_heading_does_not_hide_a_rule(self, entry):
        notes = "Infravision: Anyone meeting its eyes is turned to stone."
        assert entry(OLD_SCHOOL.format("", notes))["left_out"] == ["infravision"]

    def test_what_is_taken_for_lore_is_reported(self, entry):
        notes = "Blades pass through its body as through mist."
        assert "Blades pass through" in str(entry(OLD_SCHOOL.format("", notes))["guessed"])

    def test_a_printed_number_is_dropped_if_its_text_limits_it(self, entry):
        block = PATHFINDER.format("").replace("+16)", "+16); fast healing 3")
        block = block.replace("18-20)", "18-20 plus 1d6 fire)")
        limits = (
            "Fast Healing (Ex) It works only in water.\n"
            "Burning (Su) It deals an extra 1d6 points of fire damage, but only against undead.\n"
        )
        plain, limited = entry(block), entry(f"{block}SPECIAL ABILITIES\n{limits}")
        assert (plain["fast_healing"], plain["weapons"][0]["plus"]) == (3, ["1d6 fire"])
        assert ("fast_healing" in limited, "plus" in limited["weapons"][0]) == (False, False)

    def test_a_grip_that_ties_up_the_attack_is_reported(self, entry):
        grip = "The target is grappled (escape DC 13). The skulker can't grapple another target."
        assert "another target" in str(entry(fifth(grip))["left_out"])
