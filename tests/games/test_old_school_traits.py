"""How the spells and conditions of the game `old-school` meet the traits of monsters."""

import pytest
from arena import brawl, duel, play, play_with_dice

GRABBER = {"constrict": 2, "cmb": 40, "weapons": [{"name": "bite", "damage": 1, "plus": "grab"}]}
LEECH = {"hold_damage": 2, "weapons": [{"name": "bite", "damage": 1, "hangs_on": True}]}
FLAMING = {"base": "sword", "damage": 3, "plus": "2 fire"}


def old(scenario, rounds=1, **more):
    rules = {"game": "old-school", "ruleset": "rounds", "time_limit": f"{rounds} rounds"}
    return scenario | rules | more


def caster(spell, **order):
    return {"level": 9, "spells": [spell], "orders": [{"do": "cast", "with": spell} | order]}


def damage_to(log, name):
    return sum(line["amount"] for line in log.of("damage", target=name))


@pytest.mark.parametrize("holder", [GRABBER, LEECH])
@pytest.mark.parametrize(
    ("spell", "lets_go"),
    [("charm-person", True), ("polymorph-others", True), ("cause-fear", True), ("light", False)],
)
def test_a_holder_who_stops_fighting_lets_go(holder, spell, lets_go):
    mage = caster(spell, target="b") | {"at": [0, 0]}
    mage["orders"].insert(0, {"do": "wait", "for": "1 round"})
    bite = {"do": "attack", "target": "victim"}
    holder = holder | {"at": [30, 0], "attack_bonus": 30, "save": -30, "orders": [bite]}
    scenario = old(brawl({"a": mage, "victim": {"at": [25, 0]}}, {"b": holder}), 6)
    del scenario["distance"]
    log = play(scenario, seed=2)
    (cast,) = log.of("cast")
    hurts = [line["seq"] for line in log.of("damage", target="victim")]
    assert log.of("condition", actor="victim")
    assert (max(hurts) < cast["seq"]) == lets_go


@pytest.mark.parametrize(
    ("weapon", "target", "damage"),
    [
        (FLAMING, {}, 5),
        (FLAMING, {"immune": "weapons unless magic"}, 0),
        (FLAMING | {"counts_as": "magic"}, {"immune": "weapons unless magic"}, 5),
        (FLAMING, {"immune": "weapons"}, 2),
        (FLAMING | {"damage": 1}, {"resist": {"weapons": "half"}}, 3),
        ("burning-oil", {}, 16),
        ("burning-oil", {"immune": "weapons unless magic"}, 0),
        ("burning-oil", {"conditions": ["missile-warded"]}, 0),
    ],
)
def test_a_blow_that_cannot_harm_brings_no_rider(weapon, target, damage):
    attacker = {"weapons": [weapon], "orders": [{"do": "attack"}]}
    scenario = old(duel(attacker, target), 3, distance=10 if weapon == "burning-oil" else 5)
    assert damage_to(play_with_dice(scenario, 6, 1, then=20), "b") == damage


@pytest.mark.parametrize("kind", ["fire", "cold"])
@pytest.mark.parametrize(("rolled", "taken"), [(1, 1), (2, 1), (4, 3)])
def test_a_ward_leaves_at_least_one_point(kind, rolled, taken):
    weapon = {"name": "touch", "damage": rolled, "damage_type": kind}
    attacker = {"weapons": [weapon], "orders": [{"do": "attack"}]}
    scenario = old(duel(attacker, {"conditions": [f"{kind}-warded"]}))
    assert damage_to(play_with_dice(scenario, 6, 1, then=20), "b") == taken


@pytest.mark.parametrize(
    ("target", "feet", "casts"), [("me", 5, 1), ("friend", 5, 1), ("friend", 10, 0)]
)
def test_the_blind_cast_only_within_reach(target, feet, casts):
    cleric = caster("resist-fire", target=target) | {"conditions": ["blinded"], "at": [0, 0]}
    scenario = old(brawl({"a": cleric, "friend": {"at": [0, feet]}}, {"b": {"at": [50, 0]}}))
    del scenario["distance"]
    assert len(play(scenario).of("cast")) == casts


@pytest.mark.parametrize(("hit_dice", "each"), [("1/2", 2), ("1/2 (2hp)", 2), ("1", 1), ("2", 0.5)])
@pytest.mark.parametrize(
    ("spell", "kind", "budget"),
    [("death-spell", "animal", 4), ("snake-charm", "snake", 9), ("turn-undead", "undead", 2)],
)
def test_half_a_hit_die_counts_as_half(hit_dice, each, spell, kind, budget):
    victim = {"hit_dice": hit_dice, "type": kind, "save": -30, "count": 20}
    scenario = old(duel(caster(spell)), distance=50)
    scenario["sides"]["east"]["members"] = {"b": victim}
    hit_points = 0 if "hp" in hit_dice else 20 * (2 if hit_dice == "2" else 1)
    log = play_with_dice(scenario, *[1] * hit_points, 6, 1, then=1)
    assert len(log.of("dead")) + len(log.of("condition", condition="charmed")) == int(budget * each)


@pytest.mark.parametrize("weapon", ["sling", "shortbow", "longbow", "crossbow"])
def test_the_default_agent_walks_up_to_a_sleeper(weapon):
    fighter = {"agent": "default", "weapons": [weapon, "sword"]}
    log = play(old(duel(fighter, {"conditions": ["asleep"]}), 6, distance=100))
    assert [line["ability"] for line in log.of("attack")] == ["sword"]
    assert log.of("dead", actor="b")


@pytest.mark.parametrize(("spell", "harms"), [("magic-missile", False), ("fireball", True)])
def test_one_who_vanishes_after_a_spell_is_declared_is_reached_only_by_an_area(spell, harms):
    scenario = duel(caster(spell, target="b"), caster("invisibility"), distance=60)
    log = play_with_dice(old(scenario), 1, 6, then=2)
    assert [line["ability"] for line in log.of("cast")] == ["invisibility", spell]
    assert bool(damage_to(log, "b")) == harms
