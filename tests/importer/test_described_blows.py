"""Rules that a description adds to a blow, as they are read and as they then play."""

import pytest
from arena import brawl, duel, play, play_with_dice

OLD = """Pit Newt
Armor Class: 14
Hit Dice: 2
No. of Attacks: {}
Damage: {}
Movement: 40'
Save As: Fighter: 2
Morale: {}
{}
"""
PATHFINDER = """Mud Hulk CR 5
N Large magical beast
AC 17, touch 9, flat-footed 17
hp 50 (6d10+17)
Fort +8, Ref +5, Will +3{}
Speed 30 ft.
Melee {}
Special Attacks {}
Str 20, Dex 10, Con 16, Int 2, Wis 12, Cha 6
SPECIAL ABILITIES
{}
"""
HOLD = "After biting a victim, a newt can hold on, doing 1d3 damage automatically each round"
ONE_SAVE = (
    "Its bite is poisonous. Those bitten must save vs. Poison or die. A victim bitten twice in a"
    " round need only save once for that round."
)
BLOOD = "Once they taste blood, their morale rises to the parenthesized figure."
CLUBS = "They fight with large clubs, doing 2d4 damage."


def old(text="", attacks="1 bite", damage="1d6", morale="12"):
    return OLD.format(attacks, damage, morale, text)


def pathfinder(melee="bite +9 (1d8+5)", attacks="pounce", text="", saves=""):
    return PATHFINDER.format(saves, melee, attacks, text)


def beast(text, attacks=1):
    return {"stat_block": text, "orders": [{"do": "attack", "with": "melee"}] * attacks}


def test_a_bite_that_hangs_on_does_its_damage_each_round_and_bites_no_more(entry):
    text = old(f"{HOLD} until killed.", damage="1d6 + hold")
    assert "left_out" not in entry(text)
    newt = {"stat_block": text, "agent": "default"}
    log = play_with_dice(duel(newt, {"ac": "1 ascending"}, time_limit="5 rounds"), then=3)
    assert len(log.of("attack")) == 1
    assert len(log.of("damage")) == 5  # the bite, and the four whole rounds after it


def test_a_holder_goes_on_to_the_next_when_its_victim_falls():
    newt = {"stat_block": old(f"{HOLD} until killed.", damage="1d6 + hold"), "agent": "default"}
    frail = {"hp": 5, "ac": "1 ascending"}
    fight = brawl({"a": newt}, {"b": frail, "c": frail}, time_limit="9 rounds")
    attacks = play_with_dice(fight, then=3).of("attack")
    assert sorted(attacks.pick("target")) == [("b",), ("c",)]


@pytest.mark.parametrize("ruleset", ["tccs", "rounds"])
def test_two_bites_of_a_routine_call_for_one_save(ruleset):
    newt = {"stat_block": old(ONE_SAVE, "2 bites", "1d6 + poison"), "agent": "default"}
    fight = duel(newt, {"ac": "1 ascending", "save": 50}, time_limit="6 rounds", ruleset=ruleset)
    log = play_with_dice(fight, then=5)
    bites = len(log.of("attack"))
    assert bites >= 4
    assert len(log.of("save")) == (bites + 1) // 2


@pytest.mark.parametrize(("claws", "rends"), [(3, 0), (4, 1)])
def test_a_rend_of_four_claws_needs_them_all(claws, rends):
    text = pathfinder(f"{claws} claws +9 (1d4)", "rend (4 claws, 1d4+6)")
    log = play_with_dice(duel(beast(text), time_limit="3 rounds"), then=10)
    blows = len(log.of("attack"))
    assert blows >= claws
    assert len(log.of("damage", cause="rend")) == rends * (blows // 4)


@pytest.mark.parametrize(("critical", "condition"), [(False, "dazed"), (True, "stunned")])
def test_a_critical_hit_gives_the_worse_condition(critical, condition):
    stun = (
        "Stun (Ex) A creature struck by this attack must make a DC 23 save or be dazed for 1 round."
        " If the attack is a critical hit and the target fails its save, it is instead stunned for"
        " 1d4 rounds."
    )
    hulk = beast(pathfinder("tail +9 (1d6 plus stun)", text=stun))
    fight = duel(hulk, {"save": -50}, time_limit="2 rounds")
    logs = [play(fight, seed=seed) for seed in range(60)]
    hits = [log for log in logs if log.of("attack", hit=True, critical=critical)]
    failed = [log for log in hits if log.of("condition", actor="b")]
    assert failed
    assert {log.of("condition", actor="b")[0]["condition"] for log in failed} == {condition}


def test_a_rider_of_a_critical_hit_loads_where_no_hit_is_critical():
    rider = {"if": "critical", "condition": "stunned"}
    fighter = {"weapons": [{"base": "club", "plus": [rider]}], "agent": "default"}
    log = play(duel(fighter, ruleset="count-up-opposed", time_limit="5 rounds"))
    assert log.of("damage")
    assert not log.of("condition", condition="stunned")


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (old(morale="7 on first sighting, 12 after engaged"), {"morale": 12}),
        (old(BLOOD, morale="6 (10)"), {"morale": 10}),
        (old(f"{CLUBS} If a newt fights unarmed, it does 1d4 damage.", "1 club", "2d4"), {}),
        (old("Newts spin sticky webs; those who walk into these webs become stuck."), {}),
        (old("The marsh variety has 3-4 hit dice."), {}),
        (pathfinder(saves=" (+5 vs. poison)"), {"saves_against": {"poison": 2}}),
    ],
    ids=range(6),
)
def test_it_is_whole(entry, text, keys):
    found = entry(text)
    assert {key: found.get(key) for key in keys} == keys
    assert "left_out" not in found


@pytest.mark.parametrize(
    "text",
    [
        old(f"{HOLD} until killed, unless the victim wears mail.", damage="1d6 + hold"),
        old(BLOOD, morale="6"),
        old(CLUBS, "1 club", "1d6"),
        old("If normal weapons are used, a newt has a +3 bonus to damage.", "1 weapon", "1d6"),
        old("The marsh variety has 3 hit dice and a poisonous bite."),
        pathfinder(saves=" (+5 vs. traps)"),
        pathfinder(attacks="bravery +1"),
        pathfinder(attacks="breath weapon (30-ft. cone, 10 feet wide, 2d6 fire, Reflex DC 12)"),
    ],
    ids=range(8),
)
def test_it_is_still_reported(entry, text):
    assert entry(text)["left_out"]


def test_a_spray_stuns(entry):
    text = old(
        "Newts attack with a sour spray with a range of 5' which stuns the target for 2 rounds on a"
        " hit; a save vs. Poison is allowed to avoid the effect. A stunned creature can neither"
        " move nor act for the rest of the current round and all of the next.",
        "1 spray",
        "Stun",
    )
    assert (entry(text)["type"], entry(text).get("left_out")) == (["monster"], None)
    newt = {"stat_block": text, "agent": "default"}
    fight = duel(newt, {"ac": "1 ascending", "save": -50}, time_limit="3 rounds")
    assert play_with_dice(fight, then=5).of("condition", actor="b", condition="stunned")


def test_a_cloud_is_a_circle_of_like_area(entry):
    cloud = "cloud of ash 10 feet high, 20 feet wide, and 35 feet long, 4d6 fire, Reflex DC 15 half"
    (breath,) = entry(pathfinder(attacks=f"breath weapon ({cloud})"))["spells"]
    assert (breath["area"], breath["range"]) == (15, 20)  # 700 square feet, ending 35 ft away


def test_a_poison_effect_has_that_type(entry):
    rot = (
        "Rot (Ex) A creature struck by a hulk's bite must succeed on a DC 15 Fortitude save or its"
        " skin begins to blister. This affliction deals 1d4 points of Strength damage. This is a"
        " poison effect."
    )
    (rider,) = entry(pathfinder("bite +9 (1d8 plus rot)", text=rot))["weapons"][0]["plus"]
    assert (rider["type"], rider["dc"], rider["drain"]) == ("poison", 15, {"str": "1d4"})
