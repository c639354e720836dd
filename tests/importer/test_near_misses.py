"""A qualifier is played or reported wherever it stands, and the report agrees with the entry."""

import pytest
from arena import duel, play_with_dice

FIFTH = """Beast
Large monstrosity, neutral evil
Armor Class 14
Hit Points 59 (7d10 + 21)
Speed 30 ft.
Challenge 4 (1,100 XP)
{trait}
Actions
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 1 piercing damage{hit}
{action}
"""
PATHFINDER = """Beast CR 3
NE Medium magical beast
AC 15, touch 11, flat-footed 14
hp 30 (4d10+8)
Fort +6, Ref +5, Will +2
Speed 30 ft.
Melee bite +7 (1d8+3{plus})
{line}
Str 16, Dex 12, Con 14, Int 6, Wis 12, Cha 10
Base Atk +4; CMB +7; CMD 18
SPECIAL ABILITIES
{text}
"""
OLD = "Beast: AC 6 [13], HD 3 (13hp), Att 1 x bite (1d6{}), THAC0 17 [+2], MV 90' (30'), ML 9\n{}"
SAVE = "must succeed on a DC 13 Constitution saving throw or"
REPEATS = (
    "The target can repeat the saving throw at the end of each of its turns, ending the effect on"
    " itself on a success."
)
BREATH = f"It exhales fire in a 15-foot cone. Each creature in that area {SAVE} take 7 fire damage."
POISON = "injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Str"
DAZE = "must succeed at a DC 14 Will save or be dazed for 1 round."


def fifth(hit=".", trait="", action=""):
    return FIFTH.format(hit=hit, trait=trait, action=action)


def pathfinder(plus="", line="", text=""):
    return PATHFINDER.format(plus=plus and f" plus {plus}", line=line, text=text)


def old(notes, plus=""):
    return OLD.format(plus and f" + {plus}", notes)


def rules(found):
    return {key: value for key, value in found.items() if key not in ("left_out", "guessed")}


NEAR_MISSES = {
    fifth: [
        {"hit": f". The target {SAVE} be stunned for 1 minute. Once every 3 rounds."},
        {"hit": f". The target {SAVE} be blinded until the end of its master's next turn."},
        {"hit": f". The target {SAVE} be petrified for 1 minute."},
        {"hit": ". The target is pushed 10 feet away from the wall."},
        {"hit": ", or 7 (2d6) piercing damage if the target is bloodied."},
        {"action": "Multiattack (1/Day). The beast makes three bite attacks."},
        {"action": "Multiattack. The beast makes two bite attacks (only while bloodied)."},
        {"action": "Multiattack. It makes two bite attacks. It can use this only in darkness."},
        {"action": "Multiattack. The beast makes three attacks: two with its bite."},
        {"action": f"Breath Weapons (Recharge 6). Only in flight.\nFire Breath. {BREATH}"},
        {"action": f"Roar. Each creature within 10 feet of its lair {SAVE} be stunned."},
        {"action": "Legendary Actions\nIt acts only in its lair.\nSnap. It makes a bite attack."},
        {"trait": "Magic Resistance. Its mount has advantage on saving throws against spells."},
        {"trait": "Mend. Underwater the beast regains 5 hit points at the start of its turn."},
        {"trait": "Innate Spellcasting (Night Only). Spell save DC 13. 1/day: fireball"},
        {"trait": "Amphibious. It breathes water, and takes 5 damage each round on land."},
        {"trait": "Damage Immunities fire from spells"},
        {"trait": "Damage Resistances piercing from magic weapons"},
        {"trait": "Saving Throws Con +7 (only against poison)"},
    ],
    pathfinder: [
        {"plus": "grab", "line": "Special Attacks grab (only in water)"},
        {"plus": "1d6 fire (vs. undead)"},
        {"plus": "1d4 Str (Fort DC 14 negates)"},
        {"plus": "bleed (on a critical hit)", "line": "Special Attacks bleed (2)"},
        {"plus": "rend"},
        {"plus": "paralysis (elves only)", "line": "Special Attacks paralysis (2 rounds, DC 13)"},
        {"plus": "energy drain", "line": "Special Attacks energy drain (1 level, once per minute)"},
        {"plus": "poison", "text": f"Poison (Ex; 3/day) Bite-{POISON}; cure 1 save."},
        {"plus": "poison", "text": f"Poison (Ex) Bite when raging-{POISON}; cure 1 save."},
        {"plus": "daze", "text": f"Daze (Su) A foe hit by the beast's bite while charging {DAZE}"},
        {"line": "Reach 10 ft. (only when charging)"},
        {"line": "Spell-Like Abilities (CL 5th; only in moonlight)\n1/day-fireball (DC 15)"},
    ],
    old: [
        {"notes": "Victims must save vs. poison or die. Dwarves are immune.", "plus": "poison"},
        {"notes": "The fire only burns those in metal armour.", "plus": "1d6 fire"},
        {"notes": "It is immune to spells."},
        {"notes": "It regenerates 2 hit points per round. Sunlight stops the healing."},
        {"notes": "It spits venom. Its victims turn to stone unless they save."},
        {"notes": "Anyone stung must save vs. poison or die."},
        {"notes": "Anyone hit by its gaze must save vs. spells or be paralyzed for 2 rounds."},
    ],
}


@pytest.mark.parametrize(
    ("family", "parts"), [(family, one) for family, cases in NEAR_MISSES.items() for one in cases]
)
def test_a_near_miss_is_reported_and_none_of_it_is_played(entry, family, parts):
    found = entry(family(**parts))
    assert found["left_out"]
    assert rules(found) == rules(entry(old("") if family is old else family()))


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
@pytest.mark.parametrize("is_cured", [False, True])
@pytest.mark.parametrize(
    "dependent",
    [
        "If the saving throw fails by 5 or more, the target is also stunned while poisoned in this"
        " way.",
        "While poisoned in this way, the target is stunned.",
        f"While poisoned in this way, the target is stunned. {REPEATS}",
    ],
    ids=["bad failure", "always", "repeated save"],
)
def test_a_condition_ends_with_the_poison_that_it_depends_on(dependent, is_cured, ruleset):
    text = fifth(f". The target {SAVE} be poisoned for 1 hour. {dependent}")
    victim = {"ac": 1, "hp": 99, "save": -50}
    if is_cured:
        cure = {"after": "2 rounds", "removes": "poisoned"}
        victim["triggers"] = {"cure": {"when": "hit", "then": cure}}
    biter = {"stat_block": text, "orders": [{"do": "attack"}]}
    log = play_with_dice(duel(biter, victim, ruleset=ruleset, time_limit="6 rounds"), then=10)
    assert log.of("condition", condition="stunned")
    assert bool(log.of("condition_end", condition="stunned")) == is_cured


@pytest.mark.parametrize(("size", "is_held"), [("small", True), ("medium", False)])
def test_a_grab_holds_nobody_over_its_printed_size(entry, size, is_held):
    text = pathfinder("grab", "Special Attacks grab (Small)")
    biter = {"stat_block": text, "orders": [{"do": "attack"}]}
    log = play_with_dice(duel(biter, {"ac": 1, "hp": 99, "size": size}), then=15)
    assert bool(log.of("condition", condition="grappled")) == is_held
    assert "left_out" not in entry(text)


def test_what_is_played_in_part_is_not_listed_as_left_out_whole(entry):
    text = pathfinder(text="Fast Healing (Ex) Its wounds close with a hiss.")
    found = entry(text.replace("+8)", "+8); fast healing 2"))
    assert found["fast_healing"] == 2
    assert found["left_out"] == ["part of fast healing, beyond its numbers"]


def test_a_power_spares_the_type_that_it_excepts(entry):
    howl = f"Howl. Each creature within 20 feet that isn't a construct {SAVE} be stunned."
    assert entry(fifth(action=howl))["spells"][0]["spares"] == ["construct"]


def test_a_power_of_its_choice_spares_its_allies():
    howl = f"Howl. Each creature of the beast's choice within 60 feet {SAVE} be stunned."
    howler = {"stat_block": fifth(action=howl), "orders": [{"do": "cast", "with": "howl"}]}
    scenario = duel(howler, time_limit="3 rounds")
    scenario["sides"]["west"]["members"]["ally"] = {"hp": 9, "agent": "idle"}
    assert play_with_dice(scenario, then=10).of("save").pick("actor") == [("b",)]


def test_two_abilities_of_one_name_are_both_played(entry):
    breath = "breath weapon ({}, Reflex DC 15 half)"
    both = [breath.format("30-ft. cone, 4d6 fire"), breath.format("60-ft. line, 2d6 acid")]
    (fire,) = entry(pathfinder(line=f"Special Attacks {', '.join(both)}"))["spells"]
    assert (fire["damage"], fire["forms"][0]["damage"]) == ("4d6", "2d6")


def test_a_poison_with_no_cure_runs_its_course(entry):
    (bite,) = entry(pathfinder("poison", text=f"Poison (Ex) Bite-{POISON}."))["weapons"]
    assert (bite["plus"][0]["times"], bite["plus"][0]["cure"]) == (4, 4)


def test_a_breath_may_be_given_only_in_the_description(entry):
    notes = "Twice a day it can breathe a cone of fire 40' long for 3d6 damage."
    found = entry(old(notes))
    (breath,) = found["spells"]
    assert (breath["cone"], breath["damage"], breath["uses"]) == (40, "3d6", 2)
    assert "left_out" not in found


@pytest.mark.parametrize("plus", ["", "petrification"])
def test_victims_turn_to_stone_unless_they_save(entry, plus):
    found = entry(old("Its victims turn to stone unless they save.", plus))
    (rider,) = found["weapons"][0]["plus"]
    assert (rider["save"], rider["condition"]) == ("paralysis", "petrified")
    assert "left_out" not in found
