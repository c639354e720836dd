"""Attacks and defences that are not plain blows: poisons, rays, auras, sprays and fire."""

import pytest
from arena import duel, play_with_dice

PATHFINDER = """Fen Stalker CR 3
N Medium aberration
AC 14, touch 12, flat-footed 12
hp 30 (4d8+12)
Fort +4, Ref +4, Will +4
{attacks}
"""
POISON = """
SPECIAL ABILITIES
Poison (Ex) Sting-{how}; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d6 acid damage
"""
OLD = """Slag Brute
Armor Class: {ac}
Hit Dice: 4
No. of Attacks: {attacks}
Damage: {damage}
Movement: 20' Fly 50'
Save As: Fighter: 4
Morale: 9
{notes}
"""
SPRAY = "When it is struck in melee, hot slag splashes the attacker for 2d4 damage{}."


def old(ac="15", attacks="1 fist", damage="1d8", notes=""):
    return OLD.format(ac=ac, attacks=attacks, damage=damage, notes=notes)


def attack(text, victim, **scenario):
    attacker = {"stat_block": text, "orders": [{"do": "attack"}]}
    victim = {"ac": 1, "hp": 999, "save": -50} | victim
    return play_with_dice(duel(attacker, victim, time_limit="6 rounds", **scenario), then=12)


@pytest.mark.parametrize(
    ("blow", "how", "dr", "is_poisoned"),
    [
        ("+5 (1d3 plus poison)", "injury", 1, True),
        ("+5 (1d3 plus poison)", "injury", 5, False),
        ("+5 (1d3 plus 1d6 fire and poison)", "injury", 5, False),
        ("+5 (1d3 plus poison)", "contact", 5, True),
        ("+5 touch (1d3 plus poison)", "injury", 5, True),
        ("+5 (poison)", "injury", 5, True),
    ],
)
def test_an_injury_poison_needs_a_wound(blow, how, dr, is_poisoned):
    text = PATHFINDER.format(attacks=f"Melee sting {blow}" + POISON.format(how=how))
    log = attack(text, {"dr": f"{dr}/-"}, game="pathfinder")
    assert bool(log.of("damage", type="poison") or log.of("damage", type="acid")) == is_poisoned


@pytest.mark.parametrize(("name", "ammo"), [("gloom rays", "unlimited"), ("quills", None)])
def test_a_ray_needs_no_ammunition(entry, name, ammo):
    stalker = entry(PATHFINDER.format(attacks=f"Ranged 2 {name} +3 ranged touch (1d6)"))
    assert stalker["weapons"][0].get("ammo") == ammo


@pytest.mark.parametrize("slams", ["slam", "2 slams"])
def test_a_victim_burns_only_once_at_a_time(slams):
    attacks = f"Melee {slams} +5 (1d4 plus burn)\nSpecial Attacks burn (1d6, DC 14)"
    log = attack(PATHFINDER.format(attacks=attacks), {}, game="pathfinder", ruleset="rounds")
    hits = len(log.of("damage", type="bludgeoning"))
    assert hits == (2 if slams == "2 slams" else 1)
    assert len(log.of("damage", type="fire")) == hits + 3


@pytest.mark.parametrize(("dice", "is_played"), [("1d4", True), ("2d4", False)])
def test_an_aura_among_the_attacks_is_no_weapon(entry, dice, is_played):
    note = f"Acid aura: All creatures within 10' take {dice} damage each round."
    brute = entry(old(attacks="1 fist, 1 acid aura", damage="1d8 fist, 1d4 aura", notes=note))
    assert [weapon["name"] for weapon in brute["weapons"]] == ["fist"]
    aura = {"name": "acid aura", "type": "acid", "damage": "1d4", "within": 10}
    assert brute.get("auras") == ([aura] if is_played else None)
    assert brute.get("left_out") == (None if is_played else ["acid aura"])


@pytest.mark.parametrize(("limit", "is_played"), [("", True), (" unless it is cold", False)])
def test_a_defensive_attack_strikes_whoever_hits(entry, limit, is_played):
    notes = SPRAY.format(limit) + " A save vs. Wands avoids the splash."
    brute = entry(old("15", "1 fist, defensive splash", "1d8 fist, 2d4 splash", notes))
    assert [weapon["name"] for weapon in brute["weapons"]] == ["fist"]
    splash = {"name": "defensive splash", "save": "wands", "damage": "2d4"}
    assert brute.get("when_hit") == ([splash] if is_played else None)
    assert brute.get("left_out") == (None if is_played else ["defensive splash"])


@pytest.mark.parametrize(
    ("words", "immune"),
    [
        ("Immune to normal weapons", ["weapons unless magic"]),
        ("Immune to weapons, even magical ones", ["weapons"]),
        ("Immune to normal weapons at night", None),
    ],
)
def test_an_armor_class_in_words(entry, words, immune):
    brute = entry(old(ac=words))
    assert brute.get("immune") == immune
    assert ("left_out" in brute) == (immune is None)
    assert (brute["speed"], brute["fly"]) == ("20 ft", 50)


@pytest.mark.parametrize("damage", ["tarnishing", "special"])
def test_an_attack_that_does_nothing_keeps_its_name(entry, damage):
    brute = entry(old(attacks="1 tendril", damage=damage))
    assert brute["weapons"] == [{"name": "tendril", "kind": "natural", "damage": 0}]
    assert brute["left_out"]
