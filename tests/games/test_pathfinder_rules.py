"""Pathfinder's core rules and conditions, against the figures of its Core Rulebook."""

import pytest
from arena import brawl, duel, play, play_with_dice

import des

FIRST, LAST = {"initiative_bonus": 50}, {"initiative_bonus": -50}
SWORD = {"base": "longsword", "damage": 5, "attack_bonus": 0}
BOW = {"base": "longbow", "damage": 5, "attack_bonus": 0}
ATTACK = {"do": "attack"}
AWAY = {"do": "move", "away_from": "nearest enemy", "distance": 20}
# +4 armor, +3 Dex.
NIMBLE = {"dex": 16, "ac": 17, "touch_ac": 13, "flat_footed_ac": 14}
ARMED = {"weapons": [SWORD]}
# Unlike `idle`, this agent takes attacks of opportunity.
ALERT = {"agent": "alert"}
AGENTS = {"alert": {"lines": [{"do": "wait"}]}}
FENCER = ARMED | {"orders": [ATTACK]}


def fight(a, b=None, *dice, then=10, rounds=1, first="b", **scenario):
    """Play `a` against `b` in rounds. The `dice` come after those for initiative."""
    a_order, b_order = (FIRST, LAST) if first == "a" else (LAST, FIRST)
    written = duel(a_order | a, b_order | (b or {}), time_limit=f"{rounds} rounds", **scenario)
    written["agents"] = AGENTS
    return play_with_dice(written, 10, 10, *dice, then=then, game="pathfinder", ruleset="rounds")


def casting(spell, **member):
    """Return a member whose one order is to cast this spell."""
    name = spell if isinstance(spell, str) else spell.get("name") or spell["base"]
    return {"level": 5, "spells": [spell], "orders": [{"do": "cast", "with": name}]} | member


def attack_of(log, actor="a"):
    """Return the bonus and the AC of the actor's first attack."""
    return log.of("attack", actor=actor).pick("bonus", "ac")[0]


def harm_to(log, victim="b"):
    return [line["amount"] for line in log.of("damage", target=victim)]


def saves_of(member):
    """Return what a member adds to its Fortitude, Reflex and Will saves."""
    riders = [{"save": save, "dc": 50, "damage": 1} for save in ("fort", "ref", "will")]
    attacker = {"weapons": [SWORD | {"sure": True, "plus": riders}], "orders": [ATTACK]}
    log = fight(attacker, {"saves": {"fort": 0, "ref": 0, "will": 0}} | member)
    return tuple(line["total"] - 10 for line in log.of("save"))


@pytest.mark.parametrize(
    ("first", "touch", "ac"), [("b", False, 17), ("a", False, 14), ("b", True, 13), ("a", True, 10)]
)
def test_ac_is_flat_footed_before_the_first_turn_and_a_touch_ignores_armor(first, touch, ac):
    attacker = {"weapons": [SWORD | {"touch": touch}], "orders": [ATTACK]}
    assert attack_of(fight(attacker, NIMBLE, first=first)) == (0, ac)


def test_uncanny_dodge_helps_the_flat_footed_but_not_the_stunned():
    rogue = NIMBLE | {"uncanny_dodge": True}
    assert attack_of(fight(FENCER, rogue, first="a")) == (0, 17)
    assert attack_of(fight(FENCER, rogue | {"conditions": "stunned"})) == (0, 12)


@pytest.mark.parametrize(
    ("dice", "harm"),
    [((19, 15), [10]), ((19, 14), [5]), ((18,), [5]), ((20, 20), [10]), ((14,), [])],
)
def test_a_threat_has_to_be_confirmed(dice, harm):
    assert harm_to(fight(FENCER, {"ac": 15}, *dice)) == harm


def test_a_threat_that_misses_is_no_hit_but_a_20_always_is():
    assert harm_to(fight(FENCER, {"ac": 40}, 19)) == []
    assert harm_to(fight(FENCER, {"ac": 40}, 20, 19)) == [5]


def test_a_critical_multiplies_bonuses_but_not_extra_dice():
    axe = {"base": "greataxe", "plus": "1d6 fire"}
    log = fight({"str": 18, "weapons": [axe], "orders": [ATTACK]}, {}, 20, 15, then=2)
    assert harm_to(log) == [3 * (2 + 6), 2]


def test_a_ray_goes_against_touch_ac_and_can_be_a_critical():
    caster = casting("scorching-ray", dex=14, base_attack=2)
    log = fight(caster, NIMBLE, 20, 9, then=1, distance=30)
    assert (attack_of(log), harm_to(log)) == ((4, 13), [8])


@pytest.mark.parametrize(("roll", "harm"), [(9, []), (10, [10])])
def test_spell_resistance_is_met_by_caster_level(roll, harm):
    caster = casting({"base": "magic-missile", "kind": "innate", "caster_level": 10}, level=1)
    log = fight(caster, {"spell_resistance": 20}, *[1] * 5, roll, distance=30)
    assert harm_to(log) == harm


def test_spell_resistance_does_not_stop_a_conjured_acid_or_a_breath():
    for spell in ("acid-splash", "fire-breath"):
        assert harm_to(fight(casting(spell), {"spell_resistance": 99}, distance=20))


@pytest.mark.parametrize(("feet", "bonuses"), [(5, [11, 6, 1]), (10, [11, 6, 1]), (15, [11])])
@pytest.mark.parametrize("weapon", ["longsword", SWORD | {"attack_bonus": "+11/+6/+1"}])
def test_a_full_attack_allows_no_more_than_a_5_ft_step(weapon, feet, bonuses):
    fighter = {"base_attack": 11, "weapons": [weapon], "agent": "default"}
    log = fight(fighter, distance=feet, rules={"charge.needs": False})
    assert [line["bonus"] for line in log.of("attack")] == bonuses


def test_haste_adds_an_attack_at_the_full_bonus():
    fighter = {"base_attack": 6, "weapons": "longsword", "conditions": "haste", "orders": [ATTACK]}
    assert sorted(line["bonus"] for line in fight(fighter).of("attack")) == [2, 7, 7]


def test_a_5_ft_step_is_safe_and_rules_out_other_movement():
    archer = {"weapons": [BOW], "orders": [ATTACK | {"step": "away"}, AWAY]}
    log = fight(archer, ARMED | ALERT)
    assert not log.of("attack", actor="b")
    assert len(log.of("attack", actor="a")) == len(log.of("move", actor="a")) == 1


@pytest.mark.parametrize(("pounce", "bonuses"), [(False, [2]), (True, [2, -3])])
def test_a_charge_is_one_attack_at_plus_2_for_2_ac(pounce, bonuses):
    weapons = [SWORD | {"attack_bonus": "+0/-5"}]
    charger = {"ac": 15, "weapons": weapons, "pounce": pounce, "orders": [{"do": "charge"}]}
    foe = ARMED | {"orders": [ATTACK]}
    log = fight(charger, foe, distance=65, first="a")
    assert [line["bonus"] for line in log.of("attack", actor="a")] == bonuses
    assert attack_of(log, "b") == (0, 13)


@pytest.mark.parametrize(("feet", "conditions"), [(70, []), (45, ["fatigued"])])
def test_no_charge_goes_past_twice_ones_speed_or_is_made_fatigued(feet, conditions):
    charger = ARMED | {"agent": "default", "conditions": conditions}
    assert not fight(charger, distance=feet).of("attack")


@pytest.mark.parametrize(
    ("member", "openings"),
    [
        ({"orders": [AWAY]}, 1),
        ({"orders": [AWAY | {"do": "withdraw"}]}, 0),
        ({"weapons": [BOW], "orders": [ATTACK]}, 1),
        ({"conditions": "prone", "orders": [{"do": "stand"}]}, 1),
        ({"current_hp": 5, "items": "potion-of-healing", "orders": [{"do": "use"}]}, 1),
        ({"items": "wand-of-magic-missile", "orders": [{"do": "use"}]}, 0),
        (casting("magic-missile", int=30), 0),
        (casting("scorching-ray", int=30), 1),
        ({"conditions": "invisible", "orders": [AWAY]}, 0),
        (FENCER, 0),
    ],
)
def test_what_draws_an_attack_of_opportunity(member, openings):
    assert len(fight(member | {"ac": 30}, ARMED | ALERT).of("attack", actor="b")) == openings


@pytest.mark.parametrize(
    ("guard", "first"),
    [
        (ARMED, "a"),
        ({}, "b"),
        ({"weapons": [BOW]}, "b"),
        (ARMED | {"conditions": "grappled"}, "b"),
        (ARMED | {"orders": [{"do": "defend"}]}, "b"),
    ],
)
def test_who_makes_no_attack_of_opportunity(guard, first):
    assert not fight({"orders": [AWAY]}, guard | ALERT, first=first).of("attack")


@pytest.mark.parametrize(("allowed", "made"), [(1, 1), (5, 2)])
def test_attacks_of_opportunity_are_limited_to_so_many_and_to_one_for_each_move(allowed, made):
    guard = FIRST | ALERT
    guard |= {"attacks_of_opportunity": allowed, "weapons": [SWORD | {"reach": 15}]}
    scenario = brawl({"a": {"count": 2, "orders": [AWAY]}}, {"b": guard}, time_limit="1 round")
    scenario["agents"] = AGENTS
    log = play_with_dice(scenario, then=10, game="pathfinder", ruleset="rounds")
    assert len(log.of("attack")) == made


@pytest.mark.parametrize(("roll", "is_cast"), [(8, False), (9, True)])
def test_casting_defensively_needs_15_plus_twice_the_level_or_the_spell_is_lost(roll, is_cast):
    caster = casting("magic-missile", int=16, agent="default", weapons=[SWORD | {"damage": 1}])
    log = fight(caster, ARMED, roll, then=19, rounds=2)
    assert len(log.of("damage", ability="magic-missile")) == is_cast


def test_nobody_casts_defensively_beside_one_who_cannot_strike():
    assert harm_to(fight(casting("magic-missile"), ARMED | {"conditions": "dazed"}, then=1))


@pytest.mark.parametrize(("roll", "is_cast"), [(10, False), (11, True)])
def test_damage_spoils_a_long_spell_unless_a_check_meets_10_plus_damage_plus_level(roll, is_cast):
    archer = {"weapons": [BOW], "orders": [ATTACK]}
    log = fight(casting("sleep"), archer, 15, roll, rounds=2, first="a", distance=50)
    assert bool(log.of("cast")) == is_cast


@pytest.mark.parametrize(
    ("condition", "spoiling", "passing"), [("entangled", 10, 11), ("deafened", 20, 21)]
)
def test_a_condition_can_spoil_a_spell(condition, spoiling, passing):
    caster = casting("magic-missile", conditions=condition)
    assert not fight(caster, {}, spoiling, distance=30).of("cast")
    assert fight(caster, {}, passing, distance=30).of("cast")


@pytest.mark.parametrize(
    ("damage", "down", "dead"), [(10, 0, 0), (11, 1, 0), (23, 1, 0), (24, 1, 1)]
)
def test_one_falls_below_0_and_dies_at_minus_con(damage, down, dead):
    attacker = {"weapons": [SWORD | {"damage": damage}], "orders": [ATTACK]}
    scenario = brawl({"a": attacker | LAST}, {"b": {"hp": 10, "con": 14}, "c": {}})
    scenario["sides"]["west"]["members"]["a"]["orders"] = [ATTACK | {"target": "b"}]
    scenario["time_limit"] = "1 round"
    log = play_with_dice(scenario, then=10, game="pathfinder", ruleset="rounds")
    assert (bool(log.of("down") or log.of("dead")), bool(log.of("dead"))) == (down, dead)


def test_at_0_one_attack_is_made_and_costs_a_hit_point():
    victim = {"hp": 5, "weapons": [SWORD | {"attack_bonus": "+6/+1"}], "orders": [ATTACK]}
    log = fight(FENCER, victim, first="a")
    assert len(log.of("attack", actor="b")) == 1
    assert log.of("down", actor="b")


@pytest.mark.parametrize(("roll", "bleeds"), [(11, 0), (10, 3)])
def test_the_dying_become_stable_on_a_con_check_less_their_negative_hit_points(roll, bleeds):
    attacker = FIRST | ARMED | {"orders": [ATTACK | {"target": "b"}]}
    scenario = brawl({"a": attacker}, {"b": {"hp": 2, "con": 14}, "c": {}}, time_limit="3 rounds")
    log = play_with_dice(scenario, then=roll, game="pathfinder", ruleset="rounds")
    assert len(log.of("bleed")) == bleeds


@pytest.mark.parametrize(("size", "penalty"), [("large", 4), ("huge", 2), ("gargantuan", 0)])
def test_a_shot_into_a_melee_is_harder_unless_its_target_is_very_big(size, penalty):
    archer = {"weapons": [BOW], "orders": [ATTACK], "at": [0, 0]}
    west = {"a": archer, "friend": {"at": [45, 0]}}
    scenario = brawl(west, {"b": {"size": size, "at": [50, 0]}}, time_limit="1 round")
    log = play_with_dice(scenario, then=10, game="pathfinder", ruleset="rounds")
    assert attack_of(log)[0] == -penalty


def test_flanking_and_cover():
    west = {"a": FENCER | {"at": [0, 0]}, "friend": ARMED | {"at": [10, 0]}}
    scenario = brawl(west, {"b": {"at": [5, 0]}}, time_limit="1 round")
    assert attack_of(play_with_dice(scenario, then=10, game="pathfinder", ruleset="rounds"))[0] == 2
    archer = {"weapons": [BOW], "orders": [ATTACK], "at": [0, 0]}
    assert attack_of(fight(archer, {"ac": 10, "at": [20, 0]}, map="...+.")) == (0, 14)


def test_a_surprise_round_allows_one_action_and_its_victim_stays_flat_footed():
    attacker = {"weapons": [SWORD | {"attack_bonus": "+6/+1"}], "agent": "default"}
    log = fight(attacker, NIMBLE | {"surprised": True}, rounds=3, first="a")
    assert [line["ac"] for line in log.of("attack")] == [14, 14, 14, 17, 17]


# What each adds to a melee attack and its damage, to AC against one, and to the three saves.
CONDITIONS = {
    "bleed": (0, 0, 0, (0, 0, 0)),
    "blinded": (0, None, -5, (0, 0, 0)),
    "broken": (-2, -2, 0, (0, 0, 0)),
    "cowering": (None, None, -5, (0, 0, 0)),
    "dazed": (None, None, 0, (0, 0, 0)),
    "dazzled": (-1, 0, 0, (0, 0, 0)),
    "deafened": (0, 0, 0, (0, 0, 0)),
    "energy-drained": (-1, 0, 0, (-1, -1, -1)),
    "entangled": (-2, 0, -2, (0, -2, 0)),
    "exhausted": (-3, -3, -3, (0, -3, 0)),
    "fascinated": (None, None, 0, (0, 0, 0)),
    "fatigued": (-1, -1, -1, (0, -1, 0)),
    "grappled": (-2, 0, -2, (0, -2, 0)),
    "haste": (1, 0, 1, (0, 1, 0)),
    "nauseated": (None, None, 0, (0, 0, 0)),
    "paralyzed": (None, None, -12, (0, -8, 0)),
    "pinned": (None, None, -7, (0, 0, 0)),
    "prone": (-4, 0, -4, (0, 0, 0)),
    "shaken": (-2, 0, 0, (-2, -2, -2)),
    "sickened": (-2, -2, 0, (-2, -2, -2)),
    "slow": (-1, 0, -1, (0, -1, 0)),
    "staggered": (0, 0, 0, (0, 0, 0)),
    "stunned": (None, None, -5, (0, 0, 0)),
    "unconscious": (None, None, -12, (0, -8, 0)),
}
OTHER_CONDITIONS = ["confused", "disabled", "flat-footed", "frightened", "incorporeal"]
OTHER_CONDITIONS += ["invisible", "panicked", "petrified"]


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_condition_changes_what_the_book_says(condition):
    to_hit, damage, ac, saves = CONDITIONS[condition]
    bearer = NIMBLE | {"level": 5, "conditions": condition}
    log = fight(bearer | FENCER, FENCER, first="a")
    assert [line["bonus"] for line in log.of("attack", actor="a")][:1] == [to_hit][
        : to_hit is not None
    ]
    assert harm_to(log)[:1] == ([] if damage is None else [5 + damage])
    assert attack_of(log, "b")[1] == 17 + ac
    assert saves_of(bearer) == saves


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
def test_every_condition_can_be_given(ruleset):
    names = [*CONDITIONS, *OTHER_CONDITIONS]
    bearers = {f"m{n}": {"level": 5, "conditions": name} for n, name in enumerate(names)}
    scenario = brawl(bearers, {"b": {}}, time_limit="2 rounds", game="pathfinder")
    log = des.run(scenario, ruleset=ruleset, seed=1).events
    given = {line["condition"] for line in log if line["event"] == "condition"}
    assert set(names) - given == {"flat-footed", "energy-drained"}  # which the log leaves out


@pytest.mark.parametrize(
    ("conditions", "feet"),
    [
        (["staggered"], 30),
        (["nauseated"], 30),
        (["slow"], 15),
        (["entangled"], 30),
        (["entangled", "exhausted"], 10),
        (["haste"], 120),
        (["haste", "slow"], 60),
    ],
)
def test_how_far_one_moves_in_a_turn(conditions, feet):
    runner = {"conditions": conditions, "orders": [AWAY | {"distance": 200}]}
    assert 5 * len(fight(runner, distance=30).of("move")) == feet


@pytest.mark.parametrize("condition", ["frightened", "panicked"])
def test_fear_makes_one_run_and_its_penalties_do_not_add_up(condition):
    assert fight(FENCER | {"conditions": condition}).of("move", actor="a")
    assert saves_of({"conditions": [condition, "shaken"], "speed": 0}) == (-2, -2, -2)


def test_a_bleed_costs_its_amount_each_turn():
    log = fight({"conditions": [{"mark": "bleed", "amount": 3}, "bleed"]}, rounds=2)
    assert [line["amount"] for line in log.of("bleed")] == [3, 3]


@pytest.mark.parametrize(
    ("fit", "own", "foes"), [(1, [], [5, 5]), (2, [], []), (3, [8], []), (4, [], [5])]
)
def test_confusion_is_rolled_for_each_turn(fit, own, foes):
    weapons = [SWORD | {"attack_bonus": "+6/+1"}]
    log = fight({"conditions": "confused", "weapons": weapons, "orders": [ATTACK]}, {}, fit)
    assert (harm_to(log, "a"), harm_to(log)) == (own, foes)


@pytest.mark.parametrize(
    ("condition", "chance"), [("blurred", 20), ("displaced", 50), ("invisible", 50)]
)
def test_concealment_is_a_miss_chance(condition, chance):
    assert not harm_to(fight(FENCER, {"conditions": condition}, 15, chance))
    assert harm_to(fight(FENCER, {"conditions": condition}, 15, chance + 1))
    assert harm_to(fight(FENCER, {"conditions": [condition, "outlined"]}, 15, then=1))


def test_an_invisible_attacker_has_plus_2_and_its_target_no_dex():
    unseen = FENCER | {"conditions": "invisible"}
    assert attack_of(fight(unseen, NIMBLE)) == (2, 14)
    assert attack_of(fight(unseen, NIMBLE | {"sees_invisible": True})) == (0, 17)


def test_a_near_miss_takes_a_mirror_image():
    attacker = {"weapons": [SWORD | {"attack_bonus": "+0/+0"}], "orders": [ATTACK]}
    mirrored = {"ac": 15, "conditions": "mirrored"}
    assert harm_to(fight(attacker, mirrored, 10, 15, then=800)) == [5]
    assert harm_to(fight(attacker, mirrored, 9, 15, then=800)) == []


@pytest.mark.parametrize(("bonus", "harm"), [(0, 0), (1, 2)])
def test_the_incorporeal_take_half_from_magic_and_nothing_else(bonus, harm):
    attacker = {"weapons": [SWORD | {"bonus": bonus}], "orders": [ATTACK]}
    assert sum(harm_to(fight(attacker, {"conditions": "incorporeal"}))) == harm


def mark(name, amount):
    return {"mark": name, "amount": amount}


@pytest.mark.parametrize(
    ("conditions", "to_hit"),
    [
        (["blessed", mark("heroic", 2), "hopeful"], 2),
        ([mark("inspired", 3), "favored"], 3),
        (["blessed", "favored", "haste"], 3),
        (["str-enhanced", "str-enhanced"], 2),
        (["fatigued", "exhausted"], -3),
    ],
)
def test_bonuses_to_hit_of_one_type_do_not_stack(conditions, to_hit):
    assert attack_of(fight(FENCER | {"conditions": conditions}))[0] == to_hit


@pytest.mark.parametrize(
    ("conditions", "ac", "touch_ac"),
    [
        ([mark("mage-armored", 4)], 17, 13),
        ([mark("mage-armored", 6), "force-shielded", mark("thick-skinned", 2)], 25, 13),
        (["warded-against-evil"], 19, 15),
        (["warded-against-good"], 17, 13),
        (["warded-against-evil", "guarded-against-evil"], 21, 17),
        (["warded-against-evil", mark("shielded", 3)], 20, 16),
    ],
)
def test_bonuses_to_ac_of_one_type_do_not_stack(conditions, ac, touch_ac):
    for touch, expected in ((False, ac), (True, touch_ac)):
        fiend = {"type": "evil", "weapons": [SWORD | {"touch": touch}], "orders": [ATTACK]}
        assert attack_of(fight(fiend, NIMBLE | {"conditions": conditions}))[1] == expected


@pytest.mark.parametrize(("roll", "falls"), [(12, False), (13, True)])
def test_a_trip_meets_a_cmd_that_loses_dex_when_flat_footed(roll, falls):
    wolf = {"cmb": 2, "weapons": [SWORD | {"plus": "trip"}], "orders": [ATTACK]}
    log = fight(wolf, NIMBLE | {"cmd": 18}, 15, roll, first="a")
    assert bool(log.of("condition", condition="prone")) == falls


def test_a_holder_is_grappled_too_and_its_victim_cannot_use_two_hands():
    bear = {
        "ac": 15,
        "cmb": 30,
        "cmd": 50,
        "weapons": [SWORD | {"plus": "grab"}],
        "orders": [ATTACK],
    }
    assert attack_of(fight(bear, FENCER, first="a"), "b") == (-2, 13)
    two_hands = {"weapons": "greatsword", "orders": [ATTACK]}
    assert not fight(bear, two_hands, first="a").of("attack", actor="b")


@pytest.mark.parametrize(("weapon", "damage"), [("longsword", 11), ("halberd", 14), ("scythe", 12)])
def test_two_hands_add_half_as_much_strength_again(weapon, damage):
    assert harm_to(fight({"str": 16, "weapons": weapon, "orders": [ATTACK]})) == [damage]


@pytest.mark.parametrize(
    ("attacker", "defender", "harm"),
    [
        ({"conditions": [mark("magic-armed", 3)]}, {}, [8]),
        ({"conditions": [mark("magic-armed", 3)], "weapons": [SWORD | {"bonus": 2}]}, {}, [6]),
        ({"conditions": "magic-fanged"}, {}, [5]),
        ({"conditions": "keen-edged"}, {}, [10]),
        ({"conditions": "holy-armed"}, {"type": "evil"}, [10, 12]),
        ({"conditions": [mark("enfeebled", 5)]}, {}, [3]),
        ({"conditions": [mark("enlarged", 2)]}, {}, [7]),
        ({"conditions": "despairing"}, {}, [3]),
        ({"conditions": "blinking"}, {}, []),
        ({"conditions": "in-fog"}, {}, []),
        ({"conditions": "sure-striking"}, {"conditions": "displaced"}, [5]),
        ({"conditions": "true-sighted"}, {"conditions": ["displaced", "vanished"]}, [5]),
        ({"weapons": [SWORD | {"damage": 14}]}, {"conditions": "stone-skinned"}, [4]),
        ({"sneak_attack": "1d6"}, {"conditions": "stunned"}, [5, 6]),
        ({"sneak_attack": "1d6"}, {"conditions": "dazed"}, [5]),
    ],
)
def test_what_a_spell_or_a_trait_does_to_a_blow(attacker, defender, harm):
    # Every d20 and d100 shows 17.
    assert harm_to(fight(FENCER | attacker, defender, then=17)) == harm


def test_a_fire_shield_burns_whoever_hits_it():
    assert harm_to(fight(FENCER, {"conditions": [mark("flame-shielded", 7)]}), "a") == [13]


@pytest.mark.parametrize(
    ("caster", "target"),
    [("silenced", []), ("feebleminded", []), ([], "globed"), ([], [mark("spell-resistant", 16)])],
)
def test_what_stops_a_spell(caster, target):
    mage = casting("magic-missile", conditions=caster)
    assert not harm_to(fight(mage, {"conditions": target}, distance=30))


def test_hit_points_from_con_go_as_they_came():
    bear = {"hp": 20, "level": 3, "conditions": [{"mark": "con-enhanced", "lasts": "1 round"}]}
    log = fight(bear, rounds=2)
    assert log.of("heal").pick("hp") + log.of("bleed").pick("hp") == [(26,), (20,)]


def test_ferocity_fights_on_staggered_and_loses_a_hit_point_a_round():
    boar = {"hp": 4, "ferocity": True, "weapons": [SWORD | {"attack_bonus": "+6/+1"}]}
    log = fight(FENCER, boar | {"agent": "default"}, rounds=2, first="a")
    assert len(log.of("attack", actor="b")) == len(log.of("bleed", actor="b")) == 2


@pytest.mark.parametrize(("weapon", "shots"), [("light-crossbow", 4), ("heavy-crossbow", 2)])
def test_a_crossbow_takes_a_move_or_a_whole_turn_to_load(weapon, shots):
    archer = {"base_attack": 6, "weapons": weapon, "orders": [ATTACK | {"repeat": 9}]}
    assert len(fight(archer, rounds=4, distance=50).of("attack")) == shots


@pytest.mark.parametrize(("base_attack", "feet", "blows"), [(6, 5, 1), (6, 30, 1), (0, 30, 0)])
def test_drawing_a_weapon_takes_a_move_or_is_part_of_one(base_attack, feet, blows):
    orders = [{"do": "draw", "with": "longsword"}, ATTACK | {"with": "longsword", "approach": True}]
    fighter = {"base_attack": base_attack, "weapons": ["dagger", "longsword"], "orders": orders}
    assert len(fight(fighter, distance=feet).of("attack")) == blows


@pytest.mark.parametrize("spell", ["magic-missile", "scorching-ray"])
def test_a_failed_concentration_check_costs_the_action_and_one_casting(spell):
    caster = casting({"base": spell, "uses": 5, "caster_level": 3})
    caster["orders"][0]["repeat"] = 5
    log = fight(caster, FENCER | {"attack_bonus": -50}, then=2, rounds=2)
    assert len(log.of("interrupt", actor="a")) == 2
    assert log.of("pool", actor="a", pool="castings_left").pick("remaining") == [(4,), (3,)]


@pytest.mark.parametrize("ruleset", ["tccs", "action-times"])
def test_a_spell_lost_as_it_begins_costs_half_a_round_on_a_timeline(ruleset):
    caster = casting({"base": "magic-missile", "uses": 3}, conditions=["entangled"])
    caster["orders"][0]["repeat"] = 3
    written = duel(caster, time_limit="5 rounds")
    log = play_with_dice(written, then=2, game="pathfinder", ruleset=ruleset)
    first, second, _ = (line["seconds"] for line in log.of("interrupt", actor="a"))
    assert second - first >= 3
    assert log.of("pool", actor="a", pool="castings_left").pick("remaining") == [(2,), (1,), (0,)]


DOOMED = {"saves": {"fort": -50, "ref": -50, "will": -50}}


def given(log, condition):
    return {line["actor"] for line in log.of("condition", condition=condition)}


@pytest.mark.parametrize("spell", ["magic-missile", "slow"])
@pytest.mark.parametrize(
    ("mine", "theirs", "feet", "is_cast"),
    [
        ([], [], 30, True),
        (["blinded"], [], 30, False),
        ([], ["invisible"], 30, False),
        (["keen-eyed"], ["invisible"], 30, True),
        ([], ["in-fog"], 30, False),
        ([], ["in-fog"], 5, True),
    ],
)
def test_a_targeted_spell_needs_sight_or_touch(spell, mine, theirs, feet, is_cast):
    log = fight(casting(spell, conditions=mine, int=30), {"conditions": theirs}, distance=feet)
    assert bool(log.of("cast")) == is_cast


@pytest.mark.parametrize("spell", ["fireball", "ray-of-frost", "summon-monster-i"])
def test_the_blinded_can_cast_a_spell_that_names_no_target(spell):
    assert fight(casting(spell, conditions="blinded"), distance=30, rounds=2).of("cast")


def test_each_target_of_a_spell_has_to_be_in_range():
    caster = FIRST | {"level": 5, "spells": ["slow"], "at": [0, 0]}  # its range is 35 ft
    caster["orders"] = [{"do": "cast", "target": "near"}]
    enemies = {"near": DOOMED | {"at": [35, 0]}, "far": DOOMED | {"at": [40, 0]}}
    scenario = brawl({"a": caster}, enemies, time_limit="1 round")
    del scenario["distance"]
    log = play_with_dice(scenario, then=10, game="pathfinder", ruleset="rounds")
    assert given(log, "slow") == {"near"}


@pytest.mark.parametrize(
    ("spell", "condition", "victim"),
    [
        ("flare", "dazzled", {"conditions": "blinded"}),
        ("command", "commanded", {"conditions": "deafened"}),
        ("greater-command", "commanded", {"type": "animal"}),
        ("song-of-discord", "discordant", {"conditions": "deafened"}),
    ],
)
def test_some_spells_have_to_be_seen_heard_or_understood(spell, condition, victim):
    assert given(fight(casting(spell), DOOMED, distance=30), condition) == {"b"}
    assert not given(fight(casting(spell), DOOMED | victim, distance=30), condition)


@pytest.mark.parametrize(("weapon", "feet", "bonus"), [(SWORD, 5, 5), (BOW, 30, 0)])
def test_holy_sword_is_for_melee_weapons(weapon, feet, bonus):
    paladin = {"weapons": [weapon], "orders": [ATTACK], "conditions": "holy-armed"}
    assert attack_of(fight(paladin, distance=feet))[0] == bonus


def test_greater_heroism_stops_fear_that_is_already_there():
    log = fight(casting("greater-heroism", conditions="shaken"), distance=30)
    assert log.of("condition_end", actor="a", condition="shaken")


def test_the_morale_bonuses_of_rage_and_heroism_do_not_add_up():
    assert saves_of({"conditions": "enraged"})[2] == 1
    assert saves_of({"conditions": ["enraged", {"mark": "heroic", "amount": 2}]})[2] == 2


@pytest.mark.parametrize(("conditions", "bleeds"), [([], 0), (["shaken"], 1), (["sickened"], 1)])
def test_the_check_to_stabilize_is_an_ability_check(conditions, bleeds):
    victim = LAST | {"hp": 4, "ac": 5, "conditions": conditions}  # at -1, it needs an 11
    scenario = brawl({"a": FIRST | FENCER}, {"b": victim, "c": {}}, time_limit="1 round")
    scenario["sides"]["west"]["members"]["a"]["orders"] = [ATTACK | {"target": "b"}]
    log = play_with_dice(scenario, then=11, game="pathfinder", ruleset="rounds")
    assert len(log.of("bleed")) == bleeds


def test_being_grappled_adds_nothing_to_being_pinned():
    assert attack_of(fight(FENCER, {"ac": 10, "conditions": ["grappled", "pinned"]}))[1] == 6


@pytest.mark.parametrize(("conditions", "attacks"), [([], 1), (["blinded"], 0)])
def test_the_blinded_cannot_charge(conditions, attacks):
    charger = ARMED | {"orders": [{"do": "charge"}], "conditions": conditions}
    assert len(fight(charger, distance=20).of("attack")) == attacks


def test_a_broken_weapon_does_not_hinder_a_ray():
    caster = casting("ray-of-frost", conditions="broken", base_attack=0) | ARMED
    assert attack_of(fight(caster, distance=30))[0] == 0


def test_being_invisible_gives_no_bonus_against_the_blinded():
    assert attack_of(fight(FENCER | {"conditions": "invisible"}, {"conditions": "blinded"}))[0] == 0


def test_a_hostile_spell_ends_fascination():
    log = fight(casting("doom"), {"conditions": "fascinated"}, distance=30)
    assert log.of("condition_end", condition="fascinated")


def test_one_who_starts_at_0_hit_points_is_disabled():
    log = fight(FENCER | {"level": 6, "hp": 20, "current_hp": 0})
    assert len(log.of("attack", actor="a")) == 1
    assert log.of("bleed", actor="a")[-1]["hp"] == -1


@pytest.mark.parametrize(("cmd", "falls"), [(12, True), (13, False)])
def test_a_maneuver_against_the_stunned_is_at_plus_4(cmd, falls):
    # A total of 6 gains 4, and the stunned one's -2 AC comes off its CMD.
    tripper = {"cmb": -4, "weapons": [SWORD | {"sure": True, "plus": "trip"}], "orders": [ATTACK]}
    log = fight(tripper, {"cmd": cmd, "conditions": "stunned"})
    assert bool(log.of("condition", actor="b", condition="prone")) == falls


@pytest.mark.parametrize(("conditions", "reads"), [([], True), (["blinded"], False)])
def test_the_blinded_cannot_read_a_scroll(conditions, reads):
    order = {"do": "use", "with": "scroll-of-fireball", "target": "b"}
    reader = {"items": ["scroll-of-fireball"], "orders": [order], "conditions": conditions}
    assert bool(fight(reader, distance=50).of("cast")) == reads


@pytest.mark.parametrize(
    ("spell", "condition", "spared"),
    [
        ("sound-burst", "stunned", {"conditions": "silenced"}),
        ("shout", "deafened", {"conditions": "silenced"}),
        ("grease", "prone", {"fly": 60}),
        ("ghoul-touch", "paralyzed", {"type": ["undead", "humanoid"]}),
    ],
)
def test_who_is_spared_the_condition_of_a_spell(spell, condition, spared):
    caster = casting(spell, int=30)
    distance = 5 if spell == "ghoul-touch" else 20
    for target, suffers in (({}, True), (spared, False)):
        log = fight(caster, target, distance=distance)
        assert log.of("cast")
        assert bool(log.of("condition", actor="b", condition=condition)) == suffers


@pytest.mark.parametrize("spell", ["magic-fang", "greater-magic-fang"])
@pytest.mark.parametrize(("kind", "works"), [("animal", True), ("undead", False)])
def test_magic_fang_is_for_the_living(spell, kind, works):
    caster = casting(spell, type=kind, orders=[{"do": "cast", "with": spell, "target": "me"}])
    assert bool(fight(caster).of("condition", condition="magic-fanged")) == works


@pytest.mark.parametrize("spell", ["heat-metal", "chaos-hammer", "acid-arrow", "flame-strike"])
def test_the_incorporeal_take_half_of_each_part_of_a_spell(spell):
    solid, ghostly = (
        harm_to(fight(casting(spell, int=30), {"conditions": conditions}, rounds=3, distance=25))
        for conditions in ([], ["incorporeal"])
    )
    assert solid
    assert ghostly == [amount // 2 for amount in solid]


def test_bleeding_to_exactly_0_disables():
    log = fight({}, {"hp": 1, "conditions": "bleed"})
    assert log.of("condition", actor="b", condition="disabled")


def test_an_attack_that_misses_ends_a_charm():
    log = fight(FENCER, {"ac": 50, "conditions": "charmed"})
    assert log.of("condition_end", condition="charmed")


@pytest.mark.parametrize(("condition", "is_hit"), [("vanished", True), ("displaced", False)])
def test_glitter_shows_only_the_invisible(condition, is_hit):
    log = fight(FENCER, {"conditions": [condition, "exposed"]}, 15, then=1)
    assert bool(harm_to(log)) == is_hit


@pytest.mark.parametrize(
    ("mine", "theirs", "bonus"),
    [
        (["blinking"], [], 2),
        (["blinking"], ["keen-eyed"], 0),
        (["in-solid-fog"], [], -2),
        (["in-solid-fog", "unhindered"], [], 0),
    ],
)
def test_what_cancels_a_change_to_hit(mine, theirs, bonus):
    assert attack_of(fight(FENCER | {"conditions": mine}, {"conditions": theirs}))[0] == bonus


def test_a_breath_does_not_enter_a_sphere():
    breath = {"name": "flame", "kind": "breath", "damage": 5, "cone": 30}
    assert harm_to(fight(casting(breath)))
    assert not harm_to(fight(casting(breath), {"conditions": "enclosed"}))


@pytest.mark.parametrize(("more", "damage"), [([], 10), (["keen-edged"], 5)])
def test_a_blessed_weapon_confirms_at_once_unless_it_is_keen(more, damage):
    attacker = FENCER | {"conditions": ["holy-edged", *more]}
    assert harm_to(fight(attacker, {"type": "evil"}, 19, then=1)) == [damage]


class TestTheDefaultAgentsCharge:
    @staticmethod
    def first_turn(others):
        lancer = {"at": [0, 0], "agent": "default", "weapons": "longsword", "initiative_bonus": 99}
        frail = {"at": [50, 0], "hp": 1, "weapons": "greatsword"}
        scenario = brawl({"a": lancer}, {"b": frail, **others}, game="pathfinder", ruleset="rounds")
        del scenario["distance"]
        return play(scenario | {"time_limit": "1 round"})

    def test_it_goes_past_another_enemy_to_its_target(self):
        log = self.first_turn({"c": {"at": [25, 5]}})
        assert log.of("action", actor="a").pick("action", "target")[0] == ("charge", "b")
        assert log.of("attack", actor="a").pick("target") == [("b",)]

    def test_it_is_not_made_round_someone_in_the_way(self):
        actions = self.first_turn({"c": {"at": [25, 0]}}).of("action", actor="a")
        assert ("charge", "b") not in actions.pick("action", "target")


@pytest.mark.parametrize(("conditions", "steps"), [([], True), (["hampered"], False)])
def test_there_is_no_5_foot_step_on_difficult_ground(conditions, steps):
    dodger = {"conditions": conditions, "orders": [{"do": "defend", "step": [-50, 0]}]}
    log = fight(dodger, ARMED | ALERT)
    assert bool(log.of("move", actor="a")) == steps
    assert log.of("condition", actor="a", condition="defending")
    assert not log.of("attack", actor="b")


@pytest.mark.parametrize(("conditions", "blows"), [([], 2), (["hampered"], 1)])
def test_the_agent_walks_up_for_one_blow_where_it_cannot_step(conditions, blows):
    fighter = {"level": 6, "weapons": "longsword", "agent": "default", "conditions": conditions}
    assert len(fight(fighter, distance=10).of("attack", actor="a")) == blows


@pytest.mark.parametrize(
    ("member", "blows"),
    [
        ({"conditions": "staggered"}, 1),
        ({"conditions": ["staggered", "hampered"]}, 0),
    ],
)
def test_who_can_step_and_strike(member, blows):
    stepper = ARMED | {"orders": [ATTACK | {"step": "toward"}]} | member
    assert len(fight(stepper, distance=10).of("attack", actor="a")) == blows


@pytest.mark.parametrize(("first", "bonus"), [("b", 1), ("a", 0)])
def test_haste_helps_reflex_only_while_on_guard(first, bonus):
    hasted = {"conditions": "haste", "saves": {"ref": 0}}
    log = fight(casting("lightning-bolt"), hasted, first=first, distance=30)
    assert log.of("save")[0]["total"] == 10 + bonus


@pytest.mark.parametrize(("conditions", "is_stable"), [([], True), (["bleed"], False)])
def test_one_who_bleeds_does_not_become_stable(conditions, is_stable):
    dying = {"hp": 10, "current_hp": -1, "conditions": conditions}
    scenario = brawl({"a": dying, "c": {}}, {"b": {}}, time_limit="2 rounds")
    log = play_with_dice(scenario, then=20, game="pathfinder", ruleset="rounds")
    assert ("is stable" in str(log.of("note", actor="a"))) == is_stable


@pytest.mark.parametrize(
    ("caster", "enemy", "checks"),
    [
        ([], {}, 1),
        (["invisible"], {}, 0),
        (["invisible"], {"sees_invisible": True}, 1),
        ([], {"conditions": "blinded"}, 0),
    ],
)
def test_only_a_caster_who_is_seen_casts_defensively(caster, enemy, checks):
    log = fight(casting("shield", conditions=caster), ARMED | ALERT | enemy)
    assert len(log.of("roll", actor="a")) == checks


@pytest.mark.parametrize(("spell", "openings"), [("shield", 1), ("enlarge-person", 0)])
def test_one_in_the_middle_of_a_spell_threatens_nobody(spell, openings):
    log = fight(casting(spell) | ARMED | ALERT, {"orders": [AWAY]}, first="a")
    assert len(log.of("attack", actor="a")) == openings


def test_an_interposing_hand_stops_attacks_of_opportunity():
    assert not fight({"conditions": "screened", "orders": [AWAY]}, ARMED | ALERT).of("attack")


@pytest.mark.parametrize(
    ("rogue", "victim", "damage"),
    [(["blinking"], [], 12), ([], ["blinking"], 5), (["sure-striking"], ["blurred"], 5)],
)
def test_only_its_targets_concealment_stops_a_sneak_attack(rogue, victim, damage):
    attacker = FENCER | {"sneak_attack": 7, "conditions": rogue}
    log = fight(attacker, {"conditions": victim}, 10, then=99, first="a")
    assert sum(harm_to(log)) == damage


def test_true_seeing_in_fog_leaves_only_the_miss_chance_of_the_fog():
    seer = FENCER | {"conditions": ["true-sighted", "in-fog"]}
    assert harm_to(fight(seer, {"conditions": "displaced"}, 10, then=30)) == [5]


@pytest.mark.parametrize(
    ("conditions", "works"), [([], True), (["vanished"], False), (["in-fog"], False)]
)
def test_a_gaze_has_to_be_seen(conditions, works):
    gaze = {"gaze": True, "within": 30, "save": "fort", "condition": "shaken"}
    log = fight({"auras": [gaze], "conditions": conditions}, rounds=2, distance=20)
    assert any(log.ticks("save", actor="b")) == works  # after the start, when conditions are given


@pytest.mark.parametrize("condition", ["invisible", "sanctified", "sure-striking", "guided"])
def test_a_maneuver_ends_what_an_attack_would(condition):
    rusher = {"features": ["bull-rush"], "conditions": condition, "orders": [{"do": "bull-rush"}]}
    assert fight(rusher).of("condition_end", condition=condition)


def test_a_staggered_caster_on_difficult_ground_casts_where_it_stands():
    cast = {"do": "cast", "target": "me"}
    orders = [cast | {"step": [-50, 0]}, cast]
    caster = casting("shield", conditions=["hampered", "staggered"], orders=orders)
    assert [tick // 6000 for tick in fight(caster, rounds=2, distance=30).ticks("cast")] == [0]


@pytest.mark.parametrize(
    ("conditions", "die", "is_read"),
    [([], 1, True), ("entangled", 15, True), ("entangled", 14, False), ("deafened", 20, False)],
)
def test_a_scroll_is_hindered_as_a_spell_is(conditions, die, is_read):
    scroll = {"base": "magic-missile", "kind": "scroll"}
    reader = {"items": [scroll], "conditions": conditions, "orders": [{"do": "use"}] * 2}
    # Entangled, it needs 15 + 1, at caster level 1. A second try would succeed, if it had one.
    log = fight(reader, {}, die, then=50, rounds=2, distance=30)
    assert len(harm_to(log)) == is_read


@pytest.mark.parametrize(
    ("spell", "immune", "is_drained"),
    [
        ("poison", "ability damage", False),
        ("poison", "negative levels", True),
        ("enervation", "ability damage", True),
        ("enervation", "negative levels", False),
    ],
)
def test_immunity_to_ability_damage_or_to_negative_levels(spell, immune, is_drained):
    victim = {"level": 9, "ac": 1, "immune": immune, "saves": {"fort": -50}}
    log = fight(casting(spell), victim)
    assert any("drained" in line["condition"] for line in log.of("condition")) == is_drained
