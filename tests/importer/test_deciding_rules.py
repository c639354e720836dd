"""Printed rules that decide a duel, in blocks of our own making. Most are played to see them."""

import pytest
from arena import POST, play_with_dice

PATHFINDER = """Gloom Hound CR 3
NE Medium {kind}
AC 14, touch 10, flat-footed 14
hp 30 (4d8+12)
Fort +4, Ref +4, Will +4
Speed 30 ft.
Melee {melee}
{more}
Str 14, Dex 10, Con 16, Int 8, Wis 10, Cha 14
SPECIAL ABILITIES
{abilities}
"""
OLD = """Peat Lurker
Armor Class: {ac}
Hit Dice: {hd}
No. of Attacks: {attacks}
Damage: {damage}
Movement: 30'
Save As: Fighter: 4
Morale: 12
{notes}
"""
FIFTH = """Night Lord
Medium undead, neutral evil
Armor Class 13
Hit Points 33 (6d8 + 6)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 14 (+2) 12 (+1) 6 (-2) 10 (+0) 6 (-2)
Challenge 2 (450 XP)
Regeneration. The lord regains 5 hit points at the start of its turn if it has at least 1 hit point
and isn't in {place}. If the lord takes radiant damage or damage from holy water, this trait doesn't
function at the start of the lord's next turn.
Actions
Claw. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage.
"""


def pathfinder(melee="bite +9 (1d6)", abilities="", more="", kind="aberration"):
    return PATHFINDER.format(melee=melee, abilities=abilities, more=more, kind=kind)


def old(ac="14", hd="4", attacks="1 bite", damage="1d6", notes=""):
    return OLD.format(ac=ac, hd=hd, attacks=attacks, damage=damage, notes=notes)


def fight(game, attacker, victim, rounds=1):
    """The attacker strikes once a round, and each die shows 4."""
    attacker = {"orders": [{"do": "attack", "repeat": rounds}]} | attacker
    sides = {"a": {"members": {"a": attacker}}, "b": {"members": {"b": victim}}}
    scenario = {
        "game": game,
        "ruleset": "rounds",
        "distance": 5,
        "time_limit": f"{rounds} rounds",
        "sides": {name: side | {"agent": "idle"} for name, side in sides.items()},
    }
    return play_with_dice(scenario, then=4)


def damage(log):
    return sum(line["amount"] for line in log.of("damage", target="b"))


@pytest.mark.parametrize(("strength", "dies"), [(8, True), (9, False)])
def test_a_drain_kills_once_it_equals_the_score(strength, dies):
    block = pathfinder(
        "touch +9 (1d6 Strength damage)",
        "Strength Damage (Su) A gloom hound's touch deals 1d6 points of Strength damage. "
        "A creature dies if this Strength damage equals or exceeds its actual Strength score.",
    )
    log = fight("pathfinder", {"stat_block": block}, POST | {"str": strength}, rounds=2)
    assert bool(log.of("dead")) == dies


def test_a_drain_is_played_though_its_temporary_hit_points_are_not(entry):
    found = entry(
        pathfinder(
            "bite +9 (1d6 plus 1d4 Con drain)",
            "Constitution Drain (Su) Creatures hit by a gloom hound's bite must succeed on a DC 14 "
            "Fortitude save or take 1d4 points of Constitution drain. "
            "On each successful attack, the hound gains 3 temporary hit points.",
        )
    )
    assert found["weapons"][0]["plus"] == [{"save": "fort", "dc": 14, "drain": {"con": "1d4"}}]
    assert ["on each successful attack" in note for note in found["left_out"]] == [True]


@pytest.mark.parametrize(("immune", "taken"), [("undead traits", 0), ("plant traits", 4)])
def test_negative_energy_does_not_harm_the_undead(immune, taken):
    hound = {"stat_block": pathfinder("touch +9 (1d6 negative energy)")}
    assert damage(fight("pathfinder", hound, POST | {"immune": immune})) == taken


@pytest.mark.parametrize(
    ("text", "riders"),
    [
        ("A weapon that strikes a gloom hound takes 1d4 acid damage unless it is stone.", 1),
        ("Its bite deals 1d4 acid damage only in the rain.", 0),
    ],
)
def test_a_limit_on_those_who_strike_it_is_no_limit_on_its_own_dice(entry, text, riders):
    found = entry(pathfinder("bite +9 (1d6 plus 1d4 acid)", f"Acid (Ex) {text}"))
    assert found["weapons"][0].get("plus", []) == ["1d4 acid"] * riders
    assert found["left_out"] == ["acid"]


def test_a_creature_does_not_alter_itself_out_of_its_only_weapons():
    block = pathfinder(more="Spell-Like Abilities (CL 5th)\nAt will-alter self")
    hound = {"stat_block": block, "agent": "default", "orders": []}
    brute = {"hp": 500, "ac": 5, "weapons": ["greatsword"], "agent": "default"}
    log = fight("pathfinder", hound, brute, rounds=3)
    assert not log.of("cast")
    assert len(log.of("attack", actor="a")) == 3


@pytest.mark.parametrize(
    "block",
    [
        old(ac="14 (only hit by fire or cold)"),
        old(notes="Peat lurkers can only be harmed by fire or cold."),
        old(notes="Immunity: Unharmed by all attacks except cold or fire."),
    ],
)
@pytest.mark.parametrize(
    ("kind", "taken"), [("slashing", 0), ("lightning", 0), ("fire", 3), ("cold", 3)]
)
def test_only_the_named_types_harm_it(entry, block, kind, taken):
    weapon = {"name": "blow", "sure": True, "damage": 3, "damage_type": kind}
    attacker = POST | {"weapons": [weapon], "acts_last": True}
    assert damage(fight("old-school", attacker, {"stat_block": block})) == taken
    assert "left_out" not in entry(block)


def test_another_limit_beside_an_armor_class_is_reported(entry):
    assert entry(old(ac="14 (only in the dark)"))["left_out"] == ["armor class: only in the dark"]


@pytest.mark.parametrize(
    ("notes", "victim"),
    [
        ("Harm flying creatures: Inflict extra 1d8 damage.", {"fly": 30}),
        ("Harm cold-based creatures: Inflict extra 1d8 damage.", {"type": "cold"}),
        ("They do an extra 1d8 points of damage against creatures on the ground.", {}),
    ],
)
def test_extra_damage_comes_only_against_its_kind_of_victim(notes, victim):
    lurker = {"stat_block": old(notes=notes), "acts_last": True}
    other = {} if victim else {"fly": 30}
    assert damage(fight("old-school", lurker, POST | victim)) == 4 + 4
    assert damage(fight("old-school", lurker, POST | other)) == 4


def test_hit_points_for_each_hit_die_are_not_rolled(entry):
    found = entry(old(hd="6 (8hp per HD)"))
    assert (found["hp"], found["level"]) == (48, 6)


def test_an_attack_does_not_take_the_dice_of_another(entry):
    found = entry(old(attacks="1 bite, 1 churn mud", damage="1d6 bite, save or stuck in mud"))
    assert [weapon["name"] for weapon in found["weapons"]] == ["bite"]
    assert found["left_out"] == ["save or stuck in mud", "churn mud"]


def test_it_is_undead_whatever_the_next_sentence_says(entry):
    found = entry(old(notes="Peat lurkers are undead. Those who see this must save or flee."))
    assert found["type"] == ["undead"]
    assert len(found["left_out"]) == 1


def test_regeneration_is_played_out_of_the_sun_but_not_with_another_limit(entry):
    found = entry(FIFTH.format(place="sunlight or running water"))
    assert found["regeneration"] == {"hp": 5, "stopped_by": ["radiant"]}
    assert any("sunlight" in note for note in found["guessed"])
    assert entry(FIFTH.format(place="its coffin"))["left_out"] == ["regeneration"]
