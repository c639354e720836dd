"""Pathfinder and fifth edition. Each expected value is what the block prints."""

import pytest

PATHFINDER = """Thing CR 2
N Medium {kind}
Init +0
AC 14, touch 10, flat-footed 14
hp 20 (3d8+6)
Fort +1, Ref +2, Will +3
Speed 30 ft.
Melee {melee}
{more}
"""
FIFTH = """Thing
Medium beast, unaligned
Armor Class 12
Hit Points 19 (3d8 + 6)
Speed 30 ft.
Challenge 1 (200 XP)
{traits}
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage{hit}
Claw. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) slashing damage.
{actions}
"""


def pathfinder(melee="bite +4 (1d6)", more="", kind="animal"):
    return PATHFINDER.format(melee=melee, more=more, kind=kind)


def fifth(hit=".", traits="", actions=""):
    return FIFTH.format(hit=hit, traits=traits, actions=actions)


def has(found, **wanted):
    assert {key: found.get(key) for key in wanted} == wanted


def test_a_pathfinder_block(block, entry):
    found = entry(block("pathfinder"))
    has(
        found,
        type=["monstrous humanoid", "aquatic", "chaotic", "evil"],
        size="large",
        level=7,
        hp=66,
        ac=18,
    )
    has(
        found,
        touch_ac=11,
        speed="40 ft",
        fly=60,
        cmb="+13 (+17 grapple)",
        cmd=25,
        str=20,
        dr="5/magic",
    )
    has(found, saves={"fort": 8, "ref": 7, "will": 4}, spell_resistance=17, rend="1d6+7")
    has(found, immune=["cold", "paralyzed"], resist={"lightning": 10}, vulnerable={"fire": "3/2"})
    has(found, regeneration={"hp": 3, "rises": True, "stopped_by": ["acid", "fire"]})
    has(found, routines=[["bite", "2 claw"], ["longsword"], ["javelin"]], constrict="1d6+5")
    has(found, left_out=["mire song", "spells: summon bog lights"])
    bite, claw, sword, _ = found["weapons"]
    has(bite, attack_bonus=11, damage="1d8+5", reach=10)
    has(bite["plus"][0], save="fort", dc=16, drain={"str": "1d2"}, every="1 round", times=4)
    has(claw, plus=["grab"], rends=True, reach=None)
    has(sword, base="longsword", attack_bonus="+12/+7", crit="19-20/x2", counts_as=["magic"])
    breath, hold = found["spells"]
    has(breath, damage="5d6", damage_type="acid", cone=30, save="ref half", recharge="1d4 rounds")
    has(hold, base="hold-person", dc=14, uses=2)
    has(found["auras"][0], within=30, dc=15, condition="sickened", lasts="6 rounds")


@pytest.mark.parametrize("layout", ["fifth", "fifth-2024"])
def test_a_fifth_edition_block(block, entry, layout):
    found = entry(block(layout))
    has(found, type=["monstrosity"], size="large", level=7, hp=59, ac=14, str=18, int=6)
    has(found, saves={"str": 4, "dex": 1, "con": 5, "int": -2, "wis": 1, "cha": 0})
    has(found, immune=["fire", "frightened"], vulnerable={"cold": "double"})
    has(found, routine=["bite", "2 claw"], left_out=["ash step"])
    bite, claw = found["weapons"]
    has(bite, attack_bonus=6, damage="2d6+4", damage_type="piercing")
    assert bite["plus"][0] == "1d6 fire"
    has(claw, attack_bonus=5, reach=10)
    has(found["spells"][0], damage="5d6", cone=15, save="dex half", dc=13, recharge="5-6")


def test_the_wording_of_2024(block, entry):
    found = entry(block("fifth-2024"))
    has(found, regeneration={"hp": 5, "stopped_by": ["cold"]})
    bite, claw = found["weapons"]
    assert bite["plus"][1] == {
        "condition": "grappled",
        "hold": True,
        "escape": 14,
        "up_to_size": "medium",
    }
    has(claw["plus"][0], save="con", dc=12, condition="paralyzed", spares=["undead"])


@pytest.mark.parametrize(
    ("melee", "more", "riders"),
    [
        ("bite +4 (1d6 plus 2d6 cold and trip)", "", ["2d6 cold", "trip"]),
        ("touch +4 (1d4 Wisdom drain)", "", [{"drain": {"wis": "1d4"}}]),
        (
            "slam +4 (1d6 plus energy drain)",
            "Special Attacks energy drain (2 levels, DC 14)",
            [{"name": "energy drain", "type": "drain", "drain": {"level": 2}}],
        ),
        (
            "bite +4 (1d6 plus disease)",
            "Disease (Ex) Bite-injury; save Fort DC 11; onset 1 day; frequency 1/day; effect 1 Con",
            None,
        ),
        (
            "gore +4 (1d8+3)",
            "Special Attacks powerful charge (gore, 2d8+6)",
            [{"name": "powerful charge", "if": "charged", "damage": "1d8+3"}],
        ),
    ],
)
def test_pathfinder_riders(entry, melee, more, riders):
    found = entry(pathfinder(melee, more))
    has(found["weapons"][0], plus=riders)
    has(found, left_out=None)


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        (pathfinder("bite +4 (1d6 plus poison)"), "poison"),
        (pathfinder("bite +4 (1d6), a withering look"), "a withering look"),
        (pathfinder(more="Immune fire, bad jokes"), "immune to bad jokes"),
        (pathfinder(more="Special Attacks roll (2d6 plus trip)"), "roll (trip)"),
        (fifth(traits="Howl. Foes must make a DC 9 Wisdom save or be stunned."), "howl (stunned)"),
        (fifth(", and the target can't speak."), 'part of bite ("the target can\'t speak")'),
        (fifth(actions="Legendary Actions\nSlip. It teleports."), "legendary action: slip"),
    ],
)
def test_what_is_not_played_is_named(entry, text, left_out):
    has(entry(text), left_out=[left_out])


def test_a_type_brings_its_immunities(entry):
    assert entry(pathfinder(kind="undead"))["immune"] == ["undead traits"]


def test_spells_share_their_printed_slots(entry):
    spells = "Spells Known (CL 3rd)\n1st (5/day)-magic missile, sleep (DC 13)\n0 (at will)-light"
    found = entry(pathfinder(more=spells))
    has(found, slots={"1": 5}, left_out=None)
    assert found["spells"] == [{"base": "magic-missile"}, {"base": "sleep", "dc": 13}]


@pytest.mark.parametrize(
    ("says", "routines"),
    [
        ("makes two claw attacks", [["2 claw"]]),
        ("makes three attacks: two with its claws and one with its bite", [["2 claw", "bite"]]),
        ("makes two melee attacks", [["2 bite"], ["2 claw"]]),
        ("makes two attacks, using Bite or Claw in any combination", [["2 bite"], ["2 claw"]]),
        ("makes two bite attacks or three claw attacks", [["2 bite"], ["3 claw"]]),
        ("makes two attacks, only one of which can be a bite", [["bite", "claw"]]),
    ],
)
def test_multiattack(entry, says, routines):
    found = entry(fifth(actions=f"Multiattack. The thing {says}."))
    assert found.get("routines", [found.get("routine")]) == routines
    has(found, left_out=None)


def test_with_no_multiattack_it_uses_one_weapon(entry):
    has(entry(fifth()), routines=[["bite"], ["claw"]])


@pytest.mark.parametrize(
    ("hit", "rider"),
    [
        (
            ", and the target must make a DC 11 Constitution saving throw, taking 7 (2d6) poison "
            "damage on a failed save, or half as much damage on a successful one.",
            {"type": "poison", "save": "con", "dc": 11, "damage": "2d6", "half": True},
        ),
        (
            ". If the target is a creature other than an elf or undead, it must succeed on a DC 10 "
            "Wisdom saving throw or be stunned for 1 minute. The target can repeat the saving "
            "throw at the end of each of its turns, ending the effect on itself on a success.",
            {"save": "wis", "dc": 10, "spares": ["elf", "undead"], "condition": "stunned"}
            | {"lasts": "1 minute", "repeats": True},
        ),
        (
            ", and the target is grappled (escape DC 12). Until this grapple ends, the target is "
            "restrained.",
            {"condition": "restrained", "escape": 12, "hold": True},
        ),
    ],
)
def test_fifth_edition_riders(entry, hit, rider):
    found = entry(fifth(hit))
    has(found["weapons"][0], plus=[rider])
    has(found, left_out=None)


def test_damage_that_needs_a_special_case_is_not_added_to_every_hit(entry):
    found = entry(fifth(", or 9 (2d6 + 2) piercing damage while enlarged."))
    has(found["weapons"][0], damage="1d6+2", plus=None)
    assert "while enlarged" in found["left_out"][0]


@pytest.mark.parametrize(
    ("printed", "cmd", "left_out"),
    [
        ("21 (25 vs. trip)", "21 (25 vs. trip)", []),
        ("21 (25 vs. disarm, trip)", "21 (25 vs. trip)", ["CMD 25 vs. disarm"]),
        ("21 (23 vs. bull rush, can't be tripped)", 21, ["CMD 23 vs. bull rush"]),
        ("- (can't be tripped)", None, []),
    ],
)
def test_the_brackets_of_a_cmd_are_played_or_listed(entry, block, printed, cmd, left_out):
    found = entry(block("pathfinder").replace("CMD 25", f"CMD {printed}"))
    assert found.get("cmd") == cmd
    assert [one for one in found.get("left_out", []) if one.startswith("CM")] == left_out
    assert ("trip" in found["immune"]) == ("tripped" in printed)


@pytest.mark.parametrize(("bonus", "beyond_the_usual"), [(6, None), (11, 5)])
def test_a_powerful_charge_has_its_printed_bonus(entry, bonus, beyond_the_usual):
    more = f"Special Attacks powerful charge (gore +{bonus}, 2d6+6)"
    keys = entry(pathfinder("gore +4 (1d6+2)", more))
    has(keys, left_out=None)
    has(keys["weapons"][0], charge_to_hit=beyond_the_usual)


@pytest.mark.parametrize(
    "more",
    ["Defensive Abilities natural cunning", "Natural Cunning (Ex) It is never caught flat-footed."],
)
def test_natural_cunning_is_never_flat_footed(entry, more):
    has(entry(pathfinder(more=more)), uncanny_dodge=True, left_out=None)


def test_all_around_vision_cannot_be_flanked(entry):
    has(entry(pathfinder(more="Defensive Abilities all-around vision")), immune=["flanking"])
