"""Pathfinder's martial classes and combat feats, against arithmetic from its Core Rulebook."""

import pytest
from arena import POST, RULESETS, brawl, play, play_with_dice

import des
from des.config.resolve import bundled_features

CLASSES = ["barbarian", "fighter", "monk", "paladin", "ranger", "rogue"]
ATTACK = {"do": "attack"}
# Unlike `idle`, this agent takes the usual offers.
WAIT = {"lines": [{"do": "wait"}]}
SWORD = {"base": "longsword", "damage": "1d8+3", "attack_bonus": 10}
PRINTED_BOW = {"base": "longbow", "damage": "1d8+7", "attack_bonus": "+15/+10"}
ARCHERY = ["deadly-aim", "manyshot", "point-blank-shot", "precise-shot", "rapid-shot"]
HIT = 12  # what every d20 shows; a smaller die shows its highest face


def fight(a, b=None, *dice, rounds=1, distance=5, then=HIT, ruleset="rounds", **scenario):
    """Play `a`, who by default attacks once, against the posts `b`, who act first."""
    a = {"orders": [ATTACK], "agent": "alert", "initiative_bonus": -50} | a
    posts = {"b": POST | {"initiative_bonus": 50, "agent": "idle"} | (b or {})}
    sides = {"west": {"members": {"a": a}}, "east": {"members": posts}}
    written = {"sides": sides, "distance": distance, "time_limit": f"{rounds} rounds"} | scenario
    written["agents"] = {"alert": WAIT}
    return play_with_dice(written, *dice, then=then, game="pathfinder", ruleset=ruleset)


def hero(**keys):
    return {"hp": 50, "level": 1, "weapons": "longsword"} | keys


def bonuses(log, actor="a"):
    return [line["bonus"] for line in log.of("attack", actor=actor)]


def harm(log, victim="b"):
    return [line["amount"] for line in log.of("damage", target=victim)]


def offers(log):
    return [line["cause"] for line in log.of("offer", actor="a")]


def defences(member):
    """Return a member's AC once it has acted, and its Fortitude, Reflex and Will saves."""
    riders = [{"save": save, "dc": 50, "damage": 0} for save in ("fort", "ref", "will")]
    prod = {"base": "longsword", "damage": 1, "attack_bonus": 50, "plus": riders}
    foe = {"weapons": [prod], "orders": [ATTACK], "initiative_bonus": -99}
    log = fight(member | {"orders": [], "agent": "idle"}, foe)
    saves = tuple(line["total"] - HIT for line in log.of("save"))
    return (log.of("attack", actor="b")[0]["ac"], *saves)


def hit_points(member):
    """Return a member's hit points, from what a blow of 5 leaves."""
    foe = {"spells": [{"name": "jab", "level": 0, "damage": 5}], "orders": [{"do": "cast"}]}
    log = fight(member | {"orders": [], "agent": "idle"}, foe, distance=30)
    return log.of("damage", target="a")[0]["hp"] + 5


# At these levels the best score is 17, 18 and 23, cloaks +0, +1 and +3, and rings +0, +0 and +2.
@pytest.mark.parametrize(
    ("base", "level", "hp", "ac", "saves"),
    [
        # Hit points: the die, the later dice, Con, Toughness. AC: armor, Dex, the rest.
        ("barbarian", 1, 12 + 2, 10 + 4 + 1, (2 + 2, 0 + 1, 0 + 1)),
        ("barbarian", 5, 12 + 28 + 10 + 5, 10 + 5 + 1, (4 + 2 + 1, 1 + 1 + 1, 1 + 1 + 1)),
        ("barbarian", 11, 12 + 70 + 22 + 11, 10 + 9 + 1 + 2, (7 + 2 + 3, 3 + 1 + 3, 3 + 1 + 5)),
        ("fighter", 1, 10 + 2, 10 + 5 + 1, (2 + 2, 0 + 1, 0 + 1)),
        ("fighter", 5, 10 + 24 + 10 + 5, 10 + 10 + 1, (4 + 2 + 1, 1 + 1 + 1, 1 + 1 + 3)),
        ("fighter", 11, 10 + 60 + 22 + 11, 10 + 12 + 1 + 3, (7 + 2 + 3, 3 + 1 + 3, 3 + 1 + 5)),
        # A monk has bracers, Dex, Wis, its level's bonus, Dodge and a ring.
        ("monk", 1, 8 + 1 + 3, 10 + 1 + 2 + 1, (2 + 1, 2 + 1, 2 + 2)),
        ("monk", 5, 8 + 20 + 5 + 5, 10 + 1 + 1 + 2 + 1 + 1 + 1, (4 + 1 + 1, 4 + 1 + 1, 4 + 2 + 1)),
        ("monk", 11, 8 + 50 + 11 + 11, 10 + 3 + 1 + 4 + 2 + 1 + 2, (11, 11, 7 + 4 + 3 + 2)),
        # Divine grace adds 2, and then 4.
        ("paladin", 1, 10 + 1 + 3, 10 + 5 + 1 + 1, (2 + 1, 0 + 1, 2 + 0)),
        ("paladin", 5, 10 + 24 + 5 + 5, 10 + 10 + 1 + 1, (4 + 1 + 3, 1 + 1 + 3, 4 + 0 + 3)),
        ("paladin", 11, 10 + 60 + 11 + 11, 10 + 12 + 1 + 4, (7 + 1 + 7, 3 + 1 + 7, 7 + 0 + 7)),
        ("ranger", 1, 10 + 1, 10 + 3 + 3, (2 + 1, 2 + 3, 0 + 1)),
        ("ranger", 5, 10 + 24 + 5, 10 + 5 + 4, (4 + 1 + 1, 4 + 4 + 1, 1 + 1 + 1)),
        ("ranger", 11, 10 + 60 + 11 + 11, 10 + 7 + 6 + 2, (7 + 1 + 3, 7 + 6 + 3, 3 + 2 + 3)),
        ("rogue", 1, 8 + 2, 10 + 3 + 3, (0 + 2, 2 + 3, 0)),
        ("rogue", 5, 8 + 20 + 10 + 5, 10 + 5 + 4 + 1, (1 + 2 + 1, 4 + 4 + 1, 1 + 1)),
        ("rogue", 11, 8 + 50 + 22 + 11, 10 + 7 + 6 + 3, (3 + 2 + 3, 7 + 6 + 3, 3 + 5)),
    ],
)
def test_a_class_has_its_hit_points_ac_and_saves(base, level, hp, ac, saves):
    member = {"base": base, "level": level}
    assert (hit_points(member), defences(member)) == (hp, (ac, *saves))


# The target is an evil undead creature with AC 0, so each class uses all that it has against one.
@pytest.mark.parametrize(
    ("base", "level", "attacks", "damage"),
    [
        # Base attack, raging Str, weapon, Weapon Focus, Power Attack.
        ("barbarian", 1, [1 + 5 - 1], [12 + 7 + 3]),
        ("barbarian", 5, [5 + 6 + 1 + 1 - 2], [12 + 9 + 1 + 6]),
        ("barbarian", 11, [20, 15, 10], [12 + 13 + 2 + 9] * 3),  # 11 + 9 + 2 + 1 - 3
        # Then weapon training and Weapon Specialization.
        ("fighter", 1, [1 + 3 + 1 - 1], [12 + 4 + 3]),
        ("fighter", 5, [5 + 4 + 1 + 1 - 2 + 1], [12 + 6 + 1 + 6 + 1 + 2]),
        ("fighter", 11, [20, 15, 10], [12 + 9 + 2 + 9 + 2 + 2] * 3),  # 11 + 6 + 2 + 2 - 3 + 2
        # The table's flurry, Str and Weapon Focus. Ki adds the last blow.
        ("monk", 1, [-1 + 3] * 2, [6 + 3] * 2),
        ("monk", 5, [3 + 4 + 1] * 3, [8 + 4] * 3),
        ("monk", 11, [15, 15, 10, 10, 5, 15], [10 + 6 + 2 + 6] * 6),  # 9 + 6 + 1 + 2 - 3
        # Smite evil adds Cha to hit, and its level to damage: twice on the first hit.
        ("paladin", 1, [1 + 3 + 2 - 1], [8 + 3 + 2 + 2]),
        ("paladin", 5, [5 + 4 + 1 + 1 + 2 - 2], [8 + 4 + 1 + 4 + 10]),
        ("paladin", 11, [21, 16, 11], [8 + 6 + 2 + 6 + 22, 33, 33]),  # 11 + 6 + 2 + 1 + 4 - 3
        # Point-Blank Shot and favored enemy; then Rapid Shot, Deadly Aim and Manyshot.
        ("ranger", 1, [1 + 3 + 1 + 2], [8 + 1 + 2]),
        ("ranger", 5, [5 + 4 + 1 + 1 + 1 + 4 - 2 - 2] * 2, [8 + 2 + 1 + 1 + 4 + 4] * 2),
        ("ranger", 11, [20, 20, 15, 10], [8 + 2 + 2 + 1 + 4 + 6] * 5),  # 11 + 6 + 2 + 6 - 5
        ("rogue", 1, [0 + 3], [6 + 1]),
        ("rogue", 5, [3 + 4 + 1 + 1], [6 + 1 + 1]),
        ("rogue", 11, [8 + 6 + 2 + 1, 12], [6 + 1 + 2] * 2),
    ],
)
def test_a_class_has_its_attacks_and_damage(base, level, attacks, damage):
    log = fight({"base": base, "level": level}, {"type": ["undead", "evil"]})
    assert (bonuses(log), harm(log)) == (attacks, damage)


@pytest.mark.parametrize(("level", "dice"), [(1, 1), (5, 3), (11, 6)])
def test_a_rogue_sneak_attacks_the_flat_footed_and_makes_them_bleed(level, dice):
    log = fight({"base": "rogue", "level": level}, {"initiative_bonus": -99})
    assert harm(log)[1] == 6 * dice
    bleeds = {line["amount"] for line in log.of("condition", condition="bleed")}
    assert bleeds == ({dice} if level > 1 else set())


@pytest.mark.parametrize(("level", "rounds", "extra"), [(1, 6, 2), (5, 14, 10), (11, 26, 33)])
def test_a_rage_lasts_4_rounds_and_con_and_2_for_each_later_level(level, rounds, extra):
    barbarian = {"base": "barbarian", "level": level, "hp": 100, "power_attack": False}
    log = fight(barbarian | {"orders": [ATTACK | {"repeat": 40}]}, rounds=rounds + 2)
    began, ended = (
        log.ticks(event, condition="raging") for event in ("condition", "condition_end")
    )
    assert (ended[0] - began[0], offers(log)) == (rounds * 6000, ["rage"])
    assert log.of("heal", target="a")[0]["amount"] == extra
    assert log.of("condition", condition="fatigued")


def test_a_barbarian_who_falls_loses_the_hit_points_of_its_rage():
    foe = {"weapons": [SWORD | {"damage": 66}], "orders": [ATTACK], "initiative_bonus": -99}
    friend = {"base": "barbarian", "level": 5, "count": 2, "orders": [ATTACK]}
    log = fight(friend, foe)
    assert log.of("down").pick("hp") + log.of("bleed").pick("hp")[:1] == [(-1,), (-11,)]


def test_a_beast_rages_only_once_it_is_hurt():
    beast = hero(type="animal", rage=2, weapons=[SWORD])
    assert bonuses(fight(beast)) == [10]
    assert bonuses(fight(beast, {"weapons": [SWORD], "orders": [ATTACK]})) == [12]


def test_rage_powers_work_only_in_a_rage():
    foe = {"weapons": [SWORD | {"damage": 10, "sure": True}], "orders": [ATTACK | {"repeat": 2}]}
    orders = [ATTACK, {"do": "cast", "with": "renewed vigor"}]
    barbarian = {"base": "barbarian", "level": 10, "current_hp": 50, "orders": orders}
    log = fight(barbarian, foe, rounds=2)
    assert harm(log, "a") == [10 - 2, 10 - 2 - 2]
    assert log.of("heal", target="a")[-1]["amount"] == 2 * 8 + 4


@pytest.mark.parametrize(("level", "stuns", "ki"), [(1, 1, 0), (5, 5, 2 + 2 + 2), (11, 11, 5 + 6)])
def test_a_monk_has_a_stun_for_each_level_and_keeps_its_last_ki(level, stuns, ki):
    monk = {"base": "monk", "level": level, "orders": [ATTACK | {"repeat": 13}]}
    taken = offers(fight(monk, {"saves": {"fort": 50}}, rounds=13))
    assert taken.count("Stunning Fist") == stuns
    assert taken.count("ki for another blow") == max(0, ki - 1)


def test_stunning_fist_goes_with_the_first_blow_alone():
    monk = {"base": "monk", "level": 5}
    log = fight(monk, {"saves": {"fort": 0}})
    assert log.of("save").pick("dc") == [(10 + 2 + 2,)]
    assert len(log.of("condition", condition="stunned")) == 1
    assert not fight(monk, {"ac": 15}, 10, 10, 2).of("save")


def test_a_monk_who_moves_makes_one_attack_at_its_own_base_attack():
    monk = {"base": "monk", "orders": [ATTACK | {"approach": True}]}
    assert bonuses(fight(monk, distance=20)) == [0 + 3]


def test_a_monk_in_armor_has_no_flurry_and_no_ac_bonus():
    monk = {"base": "monk", "armor": "leather"}
    assert (bonuses(fight(monk)), defences(monk)[0]) == ([3], 10 + 2 + 1 + 1)


@pytest.mark.parametrize(("save", "taken"), [(50, []), (-50, [10])])
def test_improved_evasion_halves_the_damage_of_a_failed_save(save, taken):
    blast = {"name": "blast", "damage": 20, "save": "ref half"}
    member = hero(features="improved-evasion", saves={"ref": save}, orders=[])
    log = fight(member, {"spells": [blast], "orders": [{"do": "cast"}]}, distance=30)
    assert harm(log, "a") == taken


@pytest.mark.parametrize(("level", "smites"), [(1, 1), (5, 2), (11, 4)])
def test_a_paladin_has_a_smite_for_every_three_levels(level, smites):
    paladin = {"base": "paladin", "level": level, "weapons": "longbow"}
    paladin["orders"] = [ATTACK | {"target": f"b-{number}"} for number in range(1, 7)]
    log = fight(paladin, {"type": "evil", "level": 10, "count": 6}, rounds=6, distance=30)
    assert offers(log).count("smite evil") == smites


@pytest.mark.parametrize("dr", ["5", "5/adamantine"])
def test_a_smite_ignores_damage_reduction_and_guards_against_its_target(dr):
    paladin = {"base": "paladin", "power_attack": False}
    foe = {
        "dr": dr,
        "weapons": [SWORD | {"damage": 1}],
        "orders": [ATTACK],
        "initiative_bonus": -99,
    }
    log = fight(paladin, foe | {"type": "evil"})
    assert (harm(log), log.of("attack", actor="b")[0]["ac"]) == ([8 + 3 + 1], 17 + 2)
    log = fight(paladin, foe)
    assert (harm(log), log.of("attack", actor="b")[0]["ac"]) == ([8 + 3 - 5], 17)


@pytest.mark.parametrize(("level", "uses", "dice"), [(2, 3, 1), (5, 2 + 2 + 2, 2), (11, 5 + 6, 5)])
def test_a_paladin_heals_itself_and_still_attacks(level, uses, dice):
    paladin = {"base": "paladin", "level": level, "hp": 1000, "current_hp": 400, "spells": []}
    paladin |= {"orders": [], "agent": "default", "divine_bond": False}
    log = fight(paladin, {"hp": 5000, "weapons": [SWORD]}, rounds=12)
    assert [line["amount"] for line in log.of("heal")] == [6 * dice] * uses
    assert len({line["tick"] for line in log.of("attack", actor="a")}) == 12


def test_a_paladin_has_its_bond_its_mercy_and_its_channel():
    def after(power, **more):
        orders = [{"do": "cast", "with": power}, ATTACK]
        paladin = {"base": "paladin", "level": 8, "power_attack": False, "orders": orders}
        return fight(paladin | more, {"type": "undead", "saves": {"will": -50}}, rounds=2)

    assert bonuses(after("divine bond"))[0] == 8 + 5 + 2 + 1 + 2
    assert bonuses(after("lay on hands (self)", conditions="sickened"))[0] == 8 + 5 + 2 + 1
    assert harm(after("channel positive energy (to harm)"))[0] == 4 * 6
    assert harm(after("lay on hands (to harm)"))[0] == 4 * 6


@pytest.mark.parametrize(
    ("member", "against", "bonus"),
    [
        ({"features": "bravery", "level": 6}, "shaken", 2),
        ({"features": "still-mind"}, "held", 2),
        ({"features": "aura-of-resolve"}, "shaken", 0),
        ({"cloak_of_resistance": 1, "conditions": "warded-against-evil"}, "shaken", 2 - 1),
    ],
)
def test_a_bonus_against_a_condition_adds_to_a_written_save(member, against, bonus):
    hex_ = {"name": "hex", "condition": against, "save": "will negates"}
    foe = {"spells": [hex_], "orders": [{"do": "cast"}], "type": "evil"}
    log = fight(hero(saves={"will": 0}, orders=[]) | member, foe, distance=30)
    assert log.of("save")[0]["total"] == HIT + bonus


@pytest.mark.parametrize(("feet", "bonus"), [(10, 4), (15, 0)])
@pytest.mark.parametrize("against", ["shaken", "charmed"])
def test_a_paladins_auras_reach_10_ft(against, feet, bonus):
    hex_ = {"name": "hex", "condition": against, "save": "will negates"}
    west = {"a": {"base": "paladin", "level": 8, "at": [0, 0]}, "c": {"at": [0, feet]}}
    east = {"b": {"spells": [hex_], "orders": [{"do": "cast", "target": "c"}], "at": [30, 0]}}
    scenario = brawl(west, east, time_limit="1 round")
    log = play_with_dice(scenario, then=HIT, game="pathfinder", ruleset="rounds")
    assert log.of("save")[0]["total"] == HIT + bonus


def test_a_hurt_monk_spends_ki_on_its_ac_or_on_healing():
    foe = {"weapons": [SWORD | {"damage": 1}], "orders": [ATTACK], "initiative_bonus": -99}
    monk = {"base": "monk", "level": 7, "ac": 20, "current_hp": 5, "stunning_fist": False}
    assert fight(monk, foe).of("attack", actor="b")[0]["ac"] == 20 + 4
    monk["orders"] = [{"do": "cast", "with": "wholeness of body"}]
    assert fight(monk, distance=30).of("heal").pick("amount") == [(7,)]


def test_fearless_rage_keeps_fear_off_only_in_a_rage():
    scare = {"name": "scare", "condition": "shaken"}
    foe = {"spells": [scare], "orders": [{"do": "cast"}], "initiative_bonus": -99}
    barbarian = {"base": "barbarian", "level": 12}
    assert not fight(barbarian, foe, then=20).of("condition", condition="shaken")
    calm = barbarian | {"daily_rage": 0}
    assert fight(calm, foe, then=20).of("condition", condition="shaken")


@pytest.mark.parametrize(("base", "level", "slots"), [("paladin", 5, 2), ("ranger", 11, 3)])
def test_a_late_caster_has_its_slots_and_bonus_spells(base, level, slots):
    caster = {"base": base, "level": level, "spells": [{"name": "jab", "damage": "caster_level"}]}
    caster["orders"] = [{"do": "cast", "with": "jab", "repeat": 5}]
    assert harm(fight(caster, rounds=5, distance=30)) == [level - 3] * slots


def test_numbers_from_a_sheet_are_final_but_power_attack_and_later_attacks_still_apply():
    sword = {"base": "greatsword", "damage": "2d6+10"}
    fighter = {"base": "fighter", "level": 8, "attack_bonus": 20, "weapons": [sword], "ac": 25}
    fighter |= {"hp": 70, "saves": {"fort": 1, "ref": 2, "will": 3}}
    log = fight(fighter)
    assert (bonuses(log), harm(log)) == ([20 - 3, 15 - 3], [22 + 9] * 2)
    assert (hit_points(fighter), defences(fighter)) == (70, (25, 1, 2, 3))


def test_feats_that_a_printed_block_includes_are_not_added_again():
    feats = "weapon-focus, weapon-specialization, weapon-finesse, improved-critical, dodge"
    member = hero(features=f"{feats}, toughness, iron-will, shield-focus", dex=20, ac=15)
    member |= {"weapons": [SWORD], "saves": {"fort": 1, "ref": 2, "will": 3}}
    log = fight(member, None, 10, 10, 18)
    assert (bonuses(log), harm(log), defences(member)) == ([10], [11], (15, 1, 2, 3))


@pytest.mark.parametrize(
    ("distance", "attacks", "damage"),
    [(60, [11, 11, 6], 8 + 7 + 4), (30, [12, 12, 7], 8 + 7 + 4 + 1)],
)
def test_a_printed_archer_has_her_feats(distance, attacks, damage):
    archer = hero(base_attack=7, weapons=[PRINTED_BOW], features=ARCHERY)
    log = fight(archer, distance=distance)
    assert (bonuses(log), harm(log)) == (attacks, [damage] * 4)


def test_rapid_shot_and_manyshot_need_a_full_attack_and_haste_adds_to_them():
    archer = hero(base_attack=7, weapons=[PRINTED_BOW], features="rapid-shot, manyshot")
    away = {"do": "move", "away_from": "b", "distance": 10}
    log = fight(archer | {"orders": [away, ATTACK]}, distance=60)
    assert (bonuses(log), harm(log)) == ([15], [15])
    log = fight(archer | {"conditions": "haste"}, {"dr": "5/magic"}, distance=60)
    assert (bonuses(log), harm(log)) == ([14, 14, 9, 14], [15 - 5] * 5)


def test_a_printed_rapid_shot_or_flurry_is_not_added_again():
    archer = hero(weapons=[PRINTED_BOW | {"attack_bonus": "+13/+13/+8"}], features="rapid-shot")
    assert bonuses(fight(archer, distance=60)) == [13, 13, 8]
    fists = {"base": "unarmed", "damage": 5, "attack_bonus": "+4/+4"}
    assert bonuses(fight(hero(weapons=[fists], features="flurry-of-blows"))) == [4, 4]


def test_on_a_timeline_manyshot_is_once_a_round_and_rapid_shot_is_reported():
    archer = hero(weapons=[PRINTED_BOW], features="manyshot, rapid-shot", dex=30)
    archer["orders"] = [ATTACK | {"repeat": 2}]
    log = fight(archer, distance=60, rounds=2, ruleset="action-times")
    assert (bonuses(log), harm(log)) == ([15, 15], [15] * 3)
    sides = {"west": {"members": {"a": archer}}, "east": {"members": {"b": POST}}}
    assert "rapid shot" in " ".join(des.load({"sides": sides}, game="pathfinder").warnings)


# At base attack +4 the trade is -2 for +4 on an average of 7.5, so it pays with 6 faces or more.
@pytest.mark.parametrize(("ac", "pays"), [(25, True), (26, False), (29, False), (30, True)])
@pytest.mark.parametrize(("feat", "weapon"), [("power-attack", "mace"), ("deadly-aim", "longbow")])
def test_accuracy_is_traded_for_damage_when_that_pays(feat, weapon, ac, pays):
    member = hero(base_attack=4, features=feat, weapons=[SWORD | {"base": weapon}])
    assert bonuses(fight(member, {"ac": ac})) == [8 if pays else 10]


def test_power_attack_goes_by_the_rank_of_a_printed_natural_weapon():
    def damage(attack_bonus, printed):
        bite = {"base": "bite", "attack_bonus": attack_bonus, "damage": printed}
        return harm(fight(hero(base_attack=4, str=18, weapons=[bite], features="power-attack")))

    assert damage(8, "1d6+6") + damage(8, "1d6+4") + damage(3, "1d6+2") == [12 + 6, 10 + 4, 8 + 2]


@pytest.mark.parametrize(("feats", "victims"), [("cleave", 2), ("cleave, great-cleave", 3)])
@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
def test_cleave_strikes_other_enemies_in_reach(feats, victims, ruleset):
    log = fight(hero(features=feats), {"count": 3}, ruleset=ruleset)
    targets = [line["target"] for line in log.of("attack", actor="a")]
    assert len(targets) == len(set(targets)) == victims


def test_cleave_costs_2_ac_and_needs_a_single_attack_that_hits():
    foes = {"count": 2, "weapons": [SWORD], "orders": [ATTACK], "initiative_bonus": -99}
    assert fight(hero(features="cleave"), foes).of("attack", target="a")[0]["ac"] == 8
    assert len(bonuses(fight(hero(features="cleave"), foes | {"ac": 30}))) == 1
    assert bonuses(fight(hero(features="cleave", level=6), foes)) == [6, 1]


def test_vital_strike_adds_dice_to_a_single_attack_and_a_critical_does_not_multiply_them():
    member = hero(level=6, str=14, features="vital-strike")
    assert harm(fight(member)) == [10, 10]
    assert harm(fight(member | {"orders": [{"do": "charge"}]}, distance=20)) == [10]
    member["orders"] = [ATTACK | {"approach": True}]
    assert harm(fight(member, None, 10, 10, 20, distance=20)) == [20, 8]
    member |= {"weapons": [SWORD], "features": "vital-strike, improved-vital-strike"}
    assert harm(fight(member, distance=20)) == [11, 16]


def test_one_who_has_both_cleaves_two_enemies_and_strikes_one_vitally():
    member = hero(features="cleave, vital-strike")
    assert len(bonuses(fight(member, {"count": 2}))) == 2
    assert len(fight(member, {"count": 2}).of("damage")) == 2
    assert harm(fight(member)) == [8, 8]


TWO = "two-weapon-fighting"


@pytest.mark.parametrize(
    ("second", "feats", "attacks", "damage"),
    [
        ("shortsword", TWO, [8, 3, 8], [12, 12, 8]),
        ("mace", TWO, [6, 1, 6], [12, 12, 10]),
        ("shortsword", f"{TWO}, improved-{TWO}, double-slice", [8, 3, 8, 3], [12, 12, 10, 10]),
        ("shortsword", f"{TWO}, two-weapon-rend", [8, 3, 8], [12, 12, 8, 10 + 6]),
    ],
)
def test_two_weapons(second, feats, attacks, damage):
    log = fight(hero(level=6, str=18, weapons=["longsword", second], features=feats))
    assert (bonuses(log), harm(log)) == (attacks, damage)


def test_two_weapons_cost_a_character_more_without_the_feat_and_nothing_after_a_move():
    pair = ["longsword", "shortsword"]
    member = hero(good_fort=True, weapons=pair, routine=pair)
    assert bonuses(fight(member)) == [1 - 4, 1 - 8]
    assert bonuses(fight(member | {"orders": [ATTACK | {"approach": True}]}, distance=20)) == [1]


def test_a_weapon_feat_is_for_the_first_weapon_or_the_one_that_it_names():
    member = hero(weapons=["longsword", "+1 composite longbow"])
    member["orders"] = [ATTACK | {"with": kind} for kind in ("melee", "missile")]
    assert bonuses(fight(member | {"weapon_focus": True}, rounds=3)) == [2, 2]
    assert bonuses(fight(member | {"weapon_focus": "longbow"}, rounds=3)) == [1, 3]
    with pytest.raises(des.InputError, match="longsword"):
        fight(member | {"weapon_focus": "longswrod"})


def test_favored_enemy_takes_the_best_bonus_and_refuses_a_typo():
    ranger = hero(favored_enemy="undead +4, orcs")
    foes = [["undead", "orc"], ["humanoid", "orc"], ["humanoid"]]
    assert [bonuses(fight(ranger, {"type": types})) for types in foes] == [[5], [3], [1]]
    for written, error in [("undaed", "undead"), (True, "needs a type of creature")]:
        with pytest.raises(des.InputError, match=error):
            fight(hero(favored_enemy=written))


def test_improved_critical_and_critical_focus():
    member = hero(features="improved-critical")
    assert harm(fight(member, None, 10, 10, 17)) + harm(fight(member, None, 10, 10, 16)) == [16, 8]
    assert harm(fight(member, {"ac": 17}, 10, 10, 17)) == [8]
    assert harm(fight(member | {"critical_focus": True}, {"ac": 17}, 10, 10, 17)) == [16]


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        ({"features": "great-fortitude, lightning-reflexes, iron-will"}, (10, 2, 2, 2)),
        ({"features": "shield-focus, greater-shield-focus", "shield": 2}, (14, 0, 0, 0)),
        ({"features": "two-weapon-defense"}, (11, 0, 0, 0)),
        (
            {"features": "armor-training", "level": 7, "dex": 18, "armor": "full-plate"},
            (22, 2, 6, 2),
        ),
        ({"ring_of_protection": 2, "conditions": "shielded"}, (12, 0, 0, 0)),
    ],
)
def test_defensive_feats(member, expected):
    assert defences(hero() | member) == expected


def test_dodge_is_lost_while_flat_footed():
    foe = {"weapons": [SWORD], "orders": [ATTACK | {"repeat": 2}]}
    log = fight(hero(features="dodge", orders=[]), foe, rounds=2)
    assert log.of("attack", actor="b").pick("ac") == [(10,), (11,)]


def test_improved_initiative_adds_4():
    def goes_first(**feats):
        member = hero(initiative_bonus=None, **feats)
        foe = {"initiative_bonus": 3, "weapons": [SWORD], "orders": [ATTACK]}
        return fight(member, foe).of("attack")[0]["actor"] == "a"

    assert goes_first(improved_initiative=True)
    assert not goes_first()


def test_combat_reflexes_fists_and_mobility_in_attacks_of_opportunity():
    away = {"do": "move", "away_from": "a", "distance": 20}
    runners = {"count": 3, "ac": 10, "orders": [away], "features": "mobility"}
    member = hero(dex=12, orders=[], weapons="unarmed", features="combat-reflexes")
    assert not fight(member, runners).of("attack")
    log = fight(member | {"improved_unarmed_strike": True}, runners)
    assert log.of("attack").pick("ac") == [(14,), (14,)]


def test_deflect_arrows_stops_one_hit_a_round():
    foe = {"weapons": [PRINTED_BOW], "orders": [ATTACK], "initiative_bonus": -99}
    assert harm(fight(hero(features="deflect-arrows", orders=[]), foe, distance=30), "a") == [15]


def test_far_shot_rapid_reload_and_quick_draw():
    assert bonuses(fight(hero(weapons="shortbow", features="far-shot"), distance=130)) == [1 - 2]
    member = hero(level=6, weapons="light-crossbow")
    assert bonuses(fight(member, distance=30)) == [6]
    assert bonuses(fight(member | {"rapid_reload": True}, distance=30)) == [6, 1]
    member = hero(level=6, weapons=["longbow", "mace"], orders=[ATTACK | {"with": "mace"}])
    assert bonuses(fight(member)) == [6]
    assert bonuses(fight(member | {"quick_draw": True})) == [6, 1]


@pytest.mark.parametrize(
    ("feat", "weapon"), [("blind-fight", "mace"), ("improved-precise-shot", "sling")]
)
def test_feats_against_concealment(feat, weapon):
    # The first percentile die is 10, which is a miss for blur.
    dice, member = (10, 10, HIT, 10, 50), hero(weapons=weapon)
    assert not harm(fight(member, {"conditions": "blurred"}, *dice[:4]))
    dice = dice if feat == "blind-fight" else dice[:3]
    assert harm(fight(member | {"features": feat}, {"conditions": "blurred"}, *dice))


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
def test_one_member_can_have_every_feature_at_once(ruleset):
    names = bundled_features.of_game("pathfinder")
    member = hero(level=12, **dict.fromkeys(names, True)) | {"favored-enemy": "orc"}
    assert fight(member, ruleset=ruleset, rounds=2).of("attack", actor="a")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_class_fights_under_every_ruleset(ruleset):
    party = {name: {"base": name, "level": 12} for name in CLASSES}
    foes = {"ogre": {"base": "ogre", "hp": 1000, "count": 3}}
    sides = {"party": {"members": party}, "foes": {"members": foes}}
    log = play({"sides": sides, "time_limit": "4 rounds"}, game="pathfinder", ruleset=ruleset)
    assert {line["actor"] for line in log.of("attack")} >= set(CLASSES)
