"""Sentences that limit an attack, count its blows, or say what kind of effect it has."""

import pytest
from arena import duel, play_with_dice

FIFTH = """Reef Tyrant
Large monstrosity, unaligned
Armor Class 14
Hit Points 40 (5d10 + 13)
Speed 30 ft.
Challenge 6 (2,300 XP)
{traits}
Actions
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target{aim}. Hit: 7 (2d6) acid damage{hit}
{actions}
"""
PATHFINDER = """Ash Seer CR 6
LE Medium aberration
AC 19, touch 12, flat-footed 17
hp 52 (8d8+16)
Fort +4, Ref +4, Will +7
Melee bite +9 (1d4 plus dread)
SPECIAL ABILITIES
Dread (Su) {text}
"""
DREAD = "A creature bitten by an ash seer must succeed on a DC 15 Will save or be stunned."
SCORCH = "A creature bitten by an ash seer must make a DC 15 Will save or take 2d6 fire damage."
HALF = (
    " Each creature in that line must make a DC 14 Dexterity saving throw, taking 14 (4d6) cold"
    " damage on a failed save, or half as much damage on a successful one."
)


def fifth(traits="", aim="", hit=".", actions=""):
    return FIFTH.format(traits=traits, aim=aim, hit=hit, actions=actions)


def one_bite(text, victim, roll=12):
    biter = {"stat_block": text, "orders": [{"do": "attack"}]}
    scenario = duel(biter, {"ac": 1, "hp": 99, "save": -50} | victim, time_limit="2 rounds")
    return play_with_dice(scenario, then=roll)


@pytest.mark.parametrize(
    ("kind", "immune", "is_spared"),
    [
        ("mind-affecting", "mind", True),
        ("mind-affecting", "fear", False),
        ("fear", "fear", True),
        ("fear", "mind", True),
        ("fear", "frightened", True),
        ("fear", "poison", False),
        ("sonic, mind-affecting fear", "sonic", True),
        ("poison and a paralysis", "paralyzed", True),
        ("supernatural", "mind", False),
    ],
)
@pytest.mark.parametrize("order", ["{effect} {kind}", "{kind} {effect}"])
def test_the_kind_of_an_effect_spares_the_immune(kind, immune, is_spared, order):
    text = PATHFINDER.format(text=order.format(effect=DREAD, kind=f"This is a {kind} effect."))
    log = one_bite(text, {"immune": [immune]})
    assert bool(log.of("condition", condition="stunned")) != is_spared


@pytest.mark.parametrize(("immune", "wounds"), [("mind", 1), ("fire", 1), ("cold", 2)])
def test_damage_keeps_its_type_beside_a_kind(immune, wounds):
    text = PATHFINDER.format(text=f"{SCORCH} This is a mind-affecting effect.")
    assert len(one_bite(text, {"immune": [immune]}).of("damage")) == wounds


def test_an_unknown_kind_is_reported(entry):
    seer = entry(PATHFINDER.format(text=f"{DREAD} This is a moonlit effect."))
    assert seer["left_out"] == ["dread (stunned)"]


@pytest.mark.parametrize("conditions", [[], ["grappled"], ["restrained"]])
def test_a_blow_that_cannot_strike_a_captive_spares_one_who_is_held(conditions):
    log = one_bite(fifth(aim=" not grappled by the tyrant"), {"conditions": conditions})
    assert bool(log.of("attack")) == (not conditions)


def test_weapons_with_extra_damage_in_a_second_sentence_are_magic():
    trait = (
        "Angelic Weapons. The tyrant's weapon attacks are magical. When the tyrant hits with any"
        " weapon, the weapon deals an extra 1d6 acid damage (included in the attack)."
    )
    log = one_bite(fifth(traits=trait), {"immune": "weapons unless magic"}, roll=6)
    assert log.of("damage")[0]["amount"] == 12


@pytest.mark.parametrize(
    ("trait", "routine"),
    [
        ("The tyrant has three maws.", ["3 bite"]),
        ("The tyrant has three tails.", None),
        ("At night the tyrant has three maws.", None),
    ],
)
def test_one_attack_for_each_part(entry, trait, routine):
    multiattack = "Multiattack. The tyrant makes as many bite attacks as it has maws."
    tyrant = entry(fifth(traits=f"Odd Body. {trait}", actions=multiattack))
    assert tyrant.get("routine") == routine
    assert ("multiattack" in tyrant["left_out"]) == (routine is None)


def test_attacks_that_it_may_replace(entry):
    multiattack = (
        "Multiattack. The tyrant makes two bite attacks, each of which it can replace with one use"
        " of Toss."
    )
    tyrant = entry(fifth(actions=multiattack))
    assert tyrant["routine"] == ["2 bite"]
    assert "toss" in tyrant["left_out"][0]


@pytest.mark.parametrize(
    ("note", "counts_as"), [(" (included in the attack)", ["magic"]), ("", None)]
)
def test_magic_weapons_with_extra_damage(entry, note, counts_as):
    trait = "The tyrant's weapon attacks are magical and deal an extra 3 (1d6) acid damage on a hit"
    tyrant = entry(fifth(traits=f"Foul Teeth. {trait}{note}."))
    assert tyrant["weapons"][0].get("counts_as") == counts_as
    assert ("left_out" in tyrant) == (counts_as is None)


def test_a_stray_full_stop_in_hit_point(entry):
    trait = "Regeneration. The tyrant regains 4 hit points at the start of its turn if it has at"
    misprinted = entry(fifth(traits=f"{trait} least 1 hit. point."))
    assert misprinted == entry(fifth(traits=f"{trait} least 1 hit point."))
    assert "left_out" not in misprinted


@pytest.mark.parametrize(
    ("opening", "left_out"),
    [
        ("exhales a line of frost that is 40 ft. long and 5 ft. wide.", None),
        (
            "spits ice in a line that is 40 feet long and 5 feet wide, provided that it has no"
            " creature grappled.",
            ['part of rime ("not while it grapples")'],
        ),
    ],
)
def test_a_line_with_its_length_last(entry, opening, left_out):
    tyrant = entry(fifth(actions=f"Rime (Recharge 6). The tyrant {opening}{HALF}"))
    assert (tyrant["spells"][0]["line"], tyrant["spells"][0]["damage"]) == (40, "4d6")
    assert tyrant.get("left_out") == left_out


def test_a_later_save_with_disadvantage_is_played_without_it(entry):
    presence = (
        "Frightful Presence. Each creature within 60 feet of the tyrant must succeed on a DC 15"
        " Wisdom saving throw or become frightened for 1 minute. A creature can repeat the saving"
        " throw at the end of each of its turns, with disadvantage if the tyrant is within line of"
        " sight, ending the effect on itself on a success."
    )
    tyrant = entry(fifth(actions=presence))
    assert tyrant["auras"][0]["repeats"]
    assert tyrant["left_out"] == ['part of frightful presence ("disadvantage on later saves")']


@pytest.mark.parametrize(("roll", "minutes"), [(11, [1]), (10, [3, 3])])
def test_a_bad_failure_lengthens_both_conditions(roll, minutes):
    hit = (
        ", and the target must succeed on a DC 15 Constitution saving throw or be poisoned for 1"
        " minute. If the saving throw fails by 5 or more, the target is instead poisoned for 3"
        " minutes and unconscious while poisoned in this way."
    )
    biter = {"stat_block": fifth(hit=hit), "orders": [{"do": "attack"}]}
    scenario = duel(biter, {"ac": 1, "hp": 99, "saves": {"con": 0}}, time_limit="2 rounds")
    log = play_with_dice(scenario, then=roll)
    given = [line for line in log.of("condition") if line["condition"] != "prone"]
    assert [line["ticks"] for line in given] == [600 * length for length in minutes]


@pytest.mark.parametrize("score", ["Strength", "Wisdom"])
def test_death_at_a_score_of_zero(entry, score):
    hit = (
        f", and the target's {score} score is reduced by 1d4. The target dies if this reduces its"
        f" {score} to 0."
    )
    assert "left_out" not in entry(fifth(hit=hit))
    biter = {"stat_block": fifth(hit=hit), "orders": [{"do": "attack"}]}
    for points, dies in (4, True), (5, False):
        victim = {score[:3].lower(): points}
        scenario = duel(biter, victim, game="5e", time_limit="2 rounds")
        assert bool(play_with_dice(scenario, then=4).of("dead")) == dies
