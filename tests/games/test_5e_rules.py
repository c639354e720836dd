"""The rules, conditions and gear of the game `5e`, held to the System Reference Document 5.1."""

import pytest
from arena import brawl, duel, play, play_with_dice

import des
from des.config.resolve.catalog_layers import bundled_entries, game_layer

ROUND = 6000  # ticks
FIRST, LAST = {"initiative_bonus": 50}, {"initiative_bonus": -50}
SWORD = {"base": "longsword", "damage": "1d8+3", "attack_bonus": 0}
BOW = {"base": "longbow", "damage": "1d8+3", "attack_bonus": 0}
SURE = {"name": "club", "damage": 1, "sure": True}
LOW, HIGH = 3, 17  # two d20s
ADVANTAGE, PLAIN, DISADVANTAGE = "advantage", "plain", "disadvantage"


def fight(scenario, rounds=1, **more):
    return scenario | {"game": "5e", "ruleset": "rounds", "time_limit": f"{rounds} rounds"} | more


def with_dice(scenario, *dice, rounds=1, then=1, **more):
    """Play with these dice after initiative, for which everyone throws a 1."""
    count = sum(len(side["members"]) for side in scenario["sides"].values())
    return play_with_dice(fight(scenario, rounds, **more), *[1] * count, *dice, then=then)


def attacks(weapon=SWORD, times=1, target="b", **more):
    orders = [{"do": "attack", "target": target, "repeat": times}]
    return FIRST | {"weapons": [weapon], "orders": orders} | more


def casts(spell, target="b", *later, **more):
    orders = [{"do": "cast", "target": target}, *later]
    return FIRST | {"spells": [spell], "orders": orders} | more


def blast(save="dex", damage=10, **more):
    return {"name": "bang", "damage": damage, "save": f"{save} half", "dc": 15} | more


def has(*conditions, **more):
    return {"conditions": list(conditions)} | more


def amounts(log, target="b"):
    return [line["amount"] for line in log.of("damage", target=target)]


def rounds_of(log, event, **fields):
    return [tick // ROUND + 1 for tick in log.ticks(event, **fields)]


def edge(scenario, event="attack", **more):
    """Tell how the first d20 of an attack or a save is rolled, by throwing two in both orders."""
    field = "roll" if event == "attack" else "total"
    results = tuple(
        with_dice(scenario, first, then=second, **more).of(event)[0][field]
        for first, second in ((LOW, HIGH), (HIGH, LOW))
    )
    return {(HIGH, HIGH): ADVANTAGE, (LOW, HIGH): PLAIN, (LOW, LOW): DISADVANTAGE}[results]


# Attack rolls and damage.


@pytest.mark.parametrize(
    ("roll", "ac", "dealt"), [(1, 0, []), (14, 15, []), (15, 15, [5 + 3]), (20, 99, [5 + 5 + 3])]
)
def test_a_1_misses_and_a_20_hits_with_twice_the_dice(roll, ac, dealt):
    assert amounts(with_dice(duel(attacks(), {"ac": ac}), roll, then=5)) == dealt


def test_a_critical_doubles_added_dice_but_not_those_behind_a_save():
    venom = {"type": "poison", "damage": "1d6", "save": "con", "dc": 99}
    attacker = attacks(SWORD | {"plus": ["1d6 fire", venom]})
    assert amounts(with_dice(duel(attacker), 20, then=2)) == [2 + 2 + 3, 2 + 2, 2]


def test_damage_may_be_0():
    assert sum(amounts(with_dice(duel(attacks("club", str=3)), 19))) == 0


@pytest.mark.parametrize(("level", "bonus"), [(1, 2), (4, 2), (5, 3), (9, 4), (13, 5), (17, 6)])
def test_proficiency_goes_by_level(level, bonus):
    assert with_dice(duel(attacks("mace", level=level))).of("attack")[0]["bonus"] == bonus


def test_resistance_counts_once_and_comes_before_vulnerability():
    target = {"resist": ["fire", "spells"], "vulnerable": "fire"}
    spell = {"name": "flame", "damage": 25, "damage_type": "fire"}
    assert amounts(with_dice(duel(casts(spell), target))) == [24]


@pytest.mark.parametrize(
    ("attacker", "target", "feet", "expected"),
    [
        ({}, {}, 5, PLAIN),
        (has("blinded"), {}, 5, DISADVANTAGE),
        (has("poisoned"), {}, 5, DISADVANTAGE),
        (has("prone"), {}, 5, DISADVANTAGE),
        (has("restrained"), {}, 5, DISADVANTAGE),
        (has("frightened"), {}, 5, DISADVANTAGE),
        (has("invisible"), {}, 5, ADVANTAGE),
        (has("grappled", "deafened"), has("grappled", "deafened"), 5, PLAIN),
        (has({"mark": "exhaustion", "amount": 2}), {}, 5, PLAIN),
        (has({"mark": "exhaustion", "amount": 3}), {}, 5, DISADVANTAGE),
        ({}, has("blinded"), 5, ADVANTAGE),
        ({}, has("restrained"), 5, ADVANTAGE),
        ({}, has("stunned"), 5, ADVANTAGE),
        ({}, has("paralyzed"), 30, ADVANTAGE),
        ({}, has("petrified"), 5, ADVANTAGE),
        ({}, has("unconscious"), 5, ADVANTAGE),
        ({}, has("unconscious"), 30, PLAIN),  # it is prone too
        ({}, has("incapacitated"), 5, PLAIN),
        ({}, has("entranced"), 5, PLAIN),
        ({}, has("prone"), 5, ADVANTAGE),
        ({}, has("prone"), 30, DISADVANTAGE),
        ({}, has("invisible"), 5, DISADVANTAGE),
        ({}, has("invisible", "outlined"), 5, ADVANTAGE),
        ({}, has("defending"), 5, DISADVANTAGE),
        ({}, has("defending", "grappled"), 5, PLAIN),
        (has("invisible"), has("defending"), 5, ADVANTAGE),
        (has("poisoned", "blinded", "prone"), has("stunned"), 5, PLAIN),
        (has("invisible", "poisoned"), has("stunned", "restrained"), 5, PLAIN),
        (has("poisoned"), has("in-fog"), 5, PLAIN),
        ({"type": "fiend"}, has("protected"), 5, DISADVANTAGE),
        ({"type": "giant"}, has("protected"), 5, PLAIN),
        ({}, {}, 150, PLAIN),
        ({}, {}, 155, DISADVANTAGE),
    ],
)
def test_advantage_on_an_attack(attacker, target, feet, expected):
    scenario = duel(attacks(SWORD if feet == 5 else BOW) | attacker, target, distance=feet)
    rules = {"petrified_is_dead": False} if target == has("petrified") else None
    assert edge(scenario, rules=rules) == expected


@pytest.mark.parametrize(
    ("attacker", "target", "expected"),
    [
        (attacks(BOW), {}, DISADVANTAGE),
        (attacks(BOW), has("incapacitated"), PLAIN),
        (casts("fire-bolt"), {}, DISADVANTAGE),
        (casts("inflict-wounds"), {}, PLAIN),
        (casts("spiritual-weapon"), {}, PLAIN),
        (casts("shocking-grasp"), {"armor": "plate"}, ADVANTAGE),
        (attacks("lance"), {}, DISADVANTAGE),
        (attacks("maul", size="small"), {}, DISADVANTAGE),
    ],
)
def test_advantage_beside_an_enemy(attacker, target, expected):
    assert edge(duel(attacker, target)) == expected


@pytest.mark.parametrize(
    ("condition", "feet", "critical"),
    [("paralyzed", 5, 1), ("unconscious", 5, 1), ("paralyzed", 10, 0), ("stunned", 5, 0)],
)
def test_a_close_hit_on_the_paralyzed_or_unconscious_is_critical(condition, feet, critical):
    scenario = duel(attacks(SWORD | {"reach": 10}), has(condition), distance=feet)
    assert with_dice(scenario, then=10).of("attack").pick("critical") == [(critical,)]


def test_bless_and_bane_add_and_take_a_d4():
    log = with_dice(duel(attacks() | has("blessed")), 3, 10)
    assert log.of("attack").pick("roll", "bonus") == [(10, 3)]
    log = with_dice(duel(casts(blast()), has("cursed")), 10, 3)
    assert log.of("save").pick("total") == [(7,)]


@pytest.mark.parametrize(
    ("attacker", "ally", "sneaks"),
    [
        ({}, {"at": [10, 0]}, True),
        ({}, {"at": [50, 0]}, False),
        ({}, has("stunned", at=[10, 0]), False),
        (has("poisoned"), {"at": [10, 0]}, False),
        (has("invisible"), {"at": [50, 0]}, True),
    ],
)
def test_a_sneak_attack_needs_advantage_or_an_ally_and_comes_once_a_turn(attacker, ally, sneaks):
    rogue = attacks(BOW, attacks=2, sneak_attack="3d6", at=[-20, 0]) | attacker
    scenario = brawl({"a": rogue, "c": ally}, {"b": {"at": [5, 0]}}, distance=None)
    assert amounts(with_dice(scenario, then=4)) == ([7, 12, 7] if sneaks else [7, 7])


# Saves and cover.


@pytest.mark.parametrize(("roll", "bonus", "taken"), [(1, 14, 5), (20, -6, 10)])
def test_a_save_has_no_sure_success_or_failure(roll, bonus, taken):
    assert amounts(with_dice(duel(casts(blast()), {"saves": {"dex": bonus}}), roll)) == [taken]


def test_a_save_that_is_not_printed_goes_by_its_score():
    target = {"saves": {"wis": 9}, "con": 16}
    assert with_dice(duel(casts(blast("con")), target), 10).of("save").pick("total") == [(13,)]


@pytest.mark.parametrize("condition", ["paralyzed", "stunned", "unconscious"])
@pytest.mark.parametrize(("save", "saved"), [("str", False), ("dex", False), ("con", True)])
def test_some_conditions_fail_str_and_dex_saves(condition, save, saved):
    log = with_dice(duel(casts(blast(save)), has(condition)), then=20)
    assert log.of("save").pick("saved") == [(saved,)]


@pytest.mark.parametrize(
    ("spell", "target", "expected"),
    [
        (blast(), has("restrained"), DISADVANTAGE),
        (blast("con"), has("restrained"), PLAIN),
        (blast(), has("defending"), ADVANTAGE),
        (blast(), has("haste"), ADVANTAGE),
        (blast(), has("haste", "restrained"), PLAIN),
        (blast("wis"), has({"mark": "exhaustion", "amount": 3}), DISADVANTAGE),
        (blast("wis"), has("hopeful"), ADVANTAGE),
        (blast(), {"spell_resistance": "advantage"}, ADVANTAGE),
        (blast(kind="breath"), {"spell_resistance": "advantage"}, PLAIN),
        ("suggestion", {"advantage_against": "charmed"}, ADVANTAGE),
        ("charm-person", {}, ADVANTAGE),
        ("blight", {"type": "plant"}, DISADVANTAGE),
    ],
)
def test_advantage_on_a_save(spell, target, expected):
    assert edge(duel(casts(spell), target), "save") == expected


def test_cover_adds_2_to_armor_class_and_to_dex_saves():
    def behind_cover(attacker):
        scenario = duel(attacker | {"at": [0, 0]}, {"at": [25, 0], "ac": 10}, distance=None)
        return with_dice(scenario | {"map": ["....+."]}, then=10)

    assert behind_cover(attacks(BOW)).of("attack").pick("ac") == [(12,)]
    assert behind_cover(casts(blast())).of("save").pick("total") == [(12,)]
    assert behind_cover(casts(blast("con"))).of("save").pick("total") == [(10,)]
    assert behind_cover(casts("sacred-flame")).of("save").pick("total") == [(10,)]


@pytest.mark.parametrize(("roll", "taken"), [(20, []), (1, [5])])
def test_evasion_takes_none_or_half(roll, taken):
    assert amounts(with_dice(duel(casts(blast()), {"evasion": True}), roll)) == taken


def test_legendary_resistance_is_used_so_many_times_but_not_on_a_cantrip():
    orders = [{"do": "cast", "with": "sacred-flame"}, {"do": "cast", "with": "bang", "repeat": 3}]
    caster = FIRST | {"spells": ["sacred-flame", blast(uses=3)], "orders": orders}
    dragon = {"legendary_resistance": 2, "agent": "brawler", "weapons": [SURE]}
    log = with_dice(duel(caster, dragon), rounds=4)
    assert [line["saved"] for line in log.of("save")] == [False, True, True, False]


@pytest.mark.parametrize(("heroes", "each_round"), [(1, 1), (2, 2), (5, 3)])
def test_a_legendary_action_follows_another_creatures_turn(heroes, each_round):
    tail = SURE | {"name": "tail", "kind": "natural", "legendary": 1, "legendary_only": True}
    dragon = FIRST | {"legendary_actions": 3, "weapons": [SURE, tail], "agent": "default"}
    log = play(fight(brawl({"a": {"count": heroes}}, {"b": dragon}), 3))
    assert rounds_of(log, "attack", ability="tail") == sorted([1, 2, 3] * each_round)


# Concentration.


def concentrating(weapon, *dice, **caster):
    striker = attacks(weapon, target="a") | LAST
    return with_dice(duel(casts("blur", "a", **caster), striker), *dice, then=10)


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (22, 11), (50, 25)])
def test_damage_calls_for_a_con_save_to_keep_concentrating(damage, dc):
    log = concentrating(SURE | {"damage": damage})
    assert log.of("save", actor="a").pick("total", "dc") == [(10, dc)]
    assert bool(log.of("condition_end", condition="blurred")) == (dc > 10)


def test_the_save_to_keep_concentrating_is_like_any_other():
    log = concentrating(SURE, saves={"con": 3}, conditions="blessed")
    assert log.of("save", actor="a").pick("total") == [(10 + 3 + 4,)]


def test_concentration_ends_when_its_caster_is_incapacitated():
    log = concentrating(SURE | {"damage": 0, "then": {"gives": "incapacitated"}})
    assert log.of("condition_end", condition="blurred")


def test_one_concentration_spell_ends_another():
    orders = [{"do": "cast", "with": name} for name in ("blur", "mirror-image", "stoneskin")]
    caster = {"spells": [order["with"] for order in orders], "orders": orders}
    log = with_dice(duel(caster), rounds=4)
    assert log.of("condition_end").pick("condition") == [("blurred",)]
    assert rounds_of(log, "condition_end") == [3]


def test_a_save_is_repeated_at_the_end_of_each_of_the_victims_turns():
    victim = attacks(SURE, 9, "a") | LAST
    log = with_dice(duel(casts("hold-person"), victim), 1, 1, 20, rounds=3)
    assert rounds_of(log, "save") == [1, 1, 2]
    assert rounds_of(log, "attack") == [3]


# Dying.


def felled(*dice, damage=5, rounds=6, then=1, foe=None, friend=None):
    """A hero of 5 hit points, of 12, takes a blow before its first turn."""
    heroes = {"a": LAST | {"hp": 12, "current_hp": 5}, "c": friend or {}}
    spell = {"name": "jab", "damage": damage}
    return with_dice(
        brawl(heroes, {"b": foe or casts(spell, "a")}), *dice, rounds=rounds, then=then
    )


@pytest.mark.parametrize(
    ("rolls", "event"),
    [
        ([9, 9, 9], "dead"),
        ([10, 10, 10], "stable"),
        ([10, 9, 10, 9, 10], "stable"),
        ([10, 9, 10, 9, 9], "dead"),
        ([1, 9], "dead"),
        ([9, 9, 20], "up"),
    ],
)
def test_death_saves_go_on_until_three_of_a_kind(rolls, event):
    log = felled(*rolls)
    assert rounds_of(log, "roll", rolled_for="death-save") == list(range(1, len(rolls) + 1))
    assert rounds_of(log, event) == [len(rolls)]


@pytest.mark.parametrize(("damage", "dies"), [(16, False), (17, True)])
def test_damage_left_over_that_reaches_the_maximum_kills(damage, dies):
    assert bool(felled(damage=damage, then=10).of("dead")) == dies


def test_a_monster_dies_at_0():
    assert with_dice(duel(attacks(SURE), {"hp": 1})).of("dead", actor="b")


@pytest.mark.parametrize(("damage", "round_"), [(5, 3), (11, 3), (12, 2)])
def test_damage_to_the_fallen_is_a_failed_save_or_at_their_maximum_death(damage, round_):
    spell = {"name": "burst", "damage": damage, "area": 15, "range": 0, "save": "none", "uses": 9}
    foe = FIRST | {"spells": [spell], "orders": [{"do": "cast", "target": "c", "repeat": 9}]}
    assert rounds_of(felled(9, foe=foe, then=10), "dead") == [round_]


def test_healing_starts_from_0_and_clears_the_death_saves():
    cure = {"name": "cure", "healing": 3}
    friend = casts(cure, "a") | {"initiative_bonus": -99}
    log = felled(9, damage=15, friend=friend)
    assert log.of("up").pick("hp") == [(3,)]
    assert len(log.of("roll", rolled_for="death-save")) == 1
    assert log.of("condition", condition="prone")


@pytest.mark.parametrize(("roll", "stable"), [(7, False), (8, True)])
def test_first_aid_is_a_wisdom_check_against_10(roll, stable):
    medic = {"wis": 14, "orders": [{"do": "stabilize", "target": "a"}]}
    assert bool(felled(roll, friend=medic, rounds=1).of("stable")) == stable


def test_a_troll_gets_up_unless_it_is_burned_before_its_turn():
    troll = LAST | {"hp": 40, "regeneration": {"hp": 10, "stopped_by": "fire", "rises": True}}
    log = with_dice(duel(attacks(SURE | {"damage": 45}), troll), rounds=2)
    assert log.of("heal").pick("hp") == [(10,), (20,)]
    log = with_dice(duel(attacks(SURE | {"damage": 45, "damage_type": "fire"}), troll))
    assert log.ticks("dead") == log.ticks("turn", actor="b")


# The turn.


def runs(**more):
    return {"orders": [{"do": "move", "away_from": "b", "distance": 500}]} | more


@pytest.mark.parametrize(
    ("conditions", "feet"),
    [
        ([], 60),
        (["haste"], 120),
        (["slow"], 30),
        (["chilled"], 40),
        (["dashing"], 90),
        (["on-rough-ground"], 30),
        (["occupied"], 30),
        (["exhaustion"], 60),
        (["exhaustion", "exhaustion"], 30),
        ([{"mark": "exhaustion", "amount": 5}], 0),
        (["grappled"], 0),
        (["restrained"], 0),
    ],
)
def test_a_move_and_a_dash_cover_twice_the_speed(conditions, feet):
    log = with_dice(duel(runs(conditions=conditions), distance=30))
    assert 5 * len(log.of("move")) == feet


def test_standing_up_takes_half_the_speed_and_needs_some():
    runner = runs(conditions="prone")
    runner["orders"].insert(0, {"do": "stand"})
    assert 5 * len(with_dice(duel(runner, distance=30)).of("move")) == 45
    log = with_dice(duel(runner | has("prone", "grappled")), rounds=2)
    assert not log.of("condition_end")


@pytest.mark.parametrize(
    ("runner", "guard", "strikes"),
    [
        (runs(), {}, 1),
        (runs(count=2), {}, 1),
        (runs(conditions="invisible"), {}, 0),
        (runs(), has("blinded"), 0),
        (runs(), has("slow"), 0),
        (runs(), {"surprised": True}, 0),
        ({"orders": [{"do": "disengage"}, *runs()["orders"]]}, {}, 0),
    ],
)
def test_leaving_reach_draws_one_opportunity_attack(runner, guard, strikes):
    waits = {"weapons": [SURE], "agent": "brawler", "orders": [{"do": "wait", "for": "9 rounds"}]}
    log = play(fight(duel(FIRST | runner, LAST | waits | guard)))
    assert log.of("move")
    assert len(log.of("attack")) == strikes


def test_a_readied_spell_takes_the_reaction():
    order = {"do": "cast", "hold_until": "target.distance <= 5"}
    guard = FIRST | {"weapons": [SURE], "spells": [blast()], "agent": "brawler", "orders": [order]}
    moves = [{"do": "move", "toward": "a"}, {"do": "move", "away_from": "a", "distance": 20}]
    log = play(fight(duel(guard, LAST | {"orders": moves}, distance=20)))
    assert len(log.of("move", actor="b")) == 7
    assert (len(log.of("cast")), len(log.of("offer"))) == (1, 0)


def test_a_parry_is_a_reaction():
    duelist = LAST | {"ac": 10, "parry": 2, "agent": "brawler", "weapons": [SURE]}
    log = with_dice(duel(attacks(times=2, attacks=2), duelist), rounds=2, then=10)
    assert [line["hit"] for line in log.of("attack", actor="a")] == [False, True] * 2


@pytest.mark.parametrize(
    ("spells", "rounds"),
    [
        (["shield-of-faith", "fire-bolt"], [1, 1]),
        (["shield-of-faith", "magic-missile"], [1, 2]),
        (["magic-missile", "shield-of-faith"], [1, 2]),
        (["shield-of-faith", "divine-favor"], [1, 2]),
    ],
)
def test_only_a_cantrip_goes_with_a_spell_that_takes_a_bonus_action(spells, rounds):
    caster = {"spells": spells, "orders": [{"do": "cast", "with": name} for name in spells]}
    assert rounds_of(with_dice(duel(caster), rounds=2), "cast") == rounds


def test_a_second_weapon_takes_the_bonus_action_and_adds_no_bonus_to_damage():
    blades = ["shortsword", "dagger"]
    fighter = attacks(str=16, routine=blades, weapons=blades, spells=["divine-favor"])
    fighter["orders"].append({"do": "cast"})
    log = with_dice(duel(fighter), rounds=2, then=10)
    assert (amounts(log), rounds_of(log, "cast")) == ([6 + 3, 4], [2])


@pytest.mark.parametrize(("weapon", "shots"), [("shortbow", 2), ("light-crossbow", 1)])
def test_a_crossbow_shoots_once_a_turn(weapon, shots):
    log = with_dice(duel(attacks(weapon, attacks=2), distance=30))
    assert len(log.of("attack")) == shots


@pytest.mark.parametrize("initiative", [FIRST, LAST])
def test_the_surprised_lose_their_first_turn(initiative):
    log = with_dice(duel(attacks(SURE, 9, surprised=True) | initiative), rounds=3)
    assert rounds_of(log, "attack") == [2, 3]


# Conditions.


@pytest.mark.parametrize("condition", ["incapacitated", "paralyzed", "stunned", "unconscious"])
def test_the_incapacitated_do_nothing(condition):
    fighter = attacks(SURE, 9) | has({"mark": condition, "lasts": "1 round"})
    assert rounds_of(with_dice(duel(fighter), rounds=2), "attack") == [2]


def test_the_frightened_fight_on_but_come_no_closer():
    dread = {"auras": {"within": 120, "condition": "frightened"}}
    hero = {"agent": "default", "weapons": [SWORD]}
    assert not play(fight(duel(hero, dread, distance=30), 3)).of("move")
    log = play(fight(duel(hero, dread), 3))
    assert (len(log.of("attack")), len(log.of("move"))) == (3, 0)


def test_the_charmed_attack_anyone_but_the_charmer():
    charmer = casts({"name": "charm", "condition": "charmed"}, hp=1)
    fighter = LAST | {"agent": "default", "weapons": [SURE]}
    log = play(fight(brawl({"a": charmer, "c": {}}, {"b": fighter}), 2))
    assert log.of("attack").pick("target") == [("c",), ("c",)]


def test_a_grapple_ends_when_its_holder_is_incapacitated():
    grabber = attacks(SURE | {"plus": {"condition": "grappled"}})
    victim = casts({"name": "daze", "condition": "incapacitated"}, "a") | LAST
    assert with_dice(duel(grabber, victim)).of("condition_end", condition="grappled")


@pytest.mark.parametrize(("feet", "rounds"), [(10, [3]), (5, [1, 2, 3])])
def test_a_try_to_escape_takes_the_action_of_one_with_nobody_beside_it(feet, rounds):
    tendril = SURE | {"reach": 10, "plus": {"condition": "grappled", "escape": 13}}
    victim = attacks(SURE | {"reach": 10}, 9, "a", dex=16) | LAST
    log = with_dice(duel(attacks(tendril), victim, distance=feet), 1, 9, 10, rounds=3)
    assert rounds_of(log, "attack", actor="b") == rounds


def test_the_petrified_count_as_dead_or_else_resist_all_damage():
    scenario = duel(attacks(SURE | {"damage": 9, "plus": "4 poison"}), has("petrified"))
    log = with_dice(scenario, rules={"petrified_is_dead": False})
    assert amounts(log) == [4]
    assert play(fight(scenario)).of("dead", actor="b")


def test_levels_of_exhaustion_add_up_to_half_the_hit_points_and_then_death():
    tiring = attacks(SURE | {"damage": 0, "plus": {"condition": "exhaustion"}}, 9)
    log = with_dice(duel(tiring, {"hp": 41}), rounds=9)
    assert (rounds_of(log, "wither"), log.of("wither").pick("remaining")) == ([4], [(20,)])
    assert rounds_of(log, "dead") == [6]


@pytest.mark.parametrize(("d10", "blows"), [(1, 0), (6, 0), (7, 1), (8, 1), (9, 2)])
def test_the_confused_roll_for_each_turn(d10, blows):
    log = with_dice(duel(attacks(SURE, attacks=2) | has("confused")), d10)
    assert len(log.of("attack")) == blows


CONDITION_NAMES = """blinded charmed deafened exhaustion frightened grappled incapacitated invisible
    paralyzed petrified poisoned prone restrained stunned unconscious asleep held entangled
    exhausted fatigued weakened"""
CONDITIONS = CONDITION_NAMES.split()


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
def test_a_spell_can_give_each_condition_to_an_enemy(ruleset):
    spells = [{"name": name, "condition": name, "save": "wis negates"} for name in CONDITIONS]
    spells[CONDITIONS.index("invisible")]["harmful"] = True
    orders = [{"do": "cast", "with": name, "target": f"b{n}"} for n, name in enumerate(CONDITIONS)]
    victims = {f"b{n}": {"save": -50} for n in range(len(CONDITIONS))}
    scenario = brawl({"a": {"spells": spells, "orders": orders}}, victims)
    log = play(fight(scenario, len(CONDITIONS), ruleset=ruleset))
    assert len(log.of("save")) == len(CONDITIONS)
    given = {line["condition"] for line in log.of("condition")}
    assert given == set(CONDITIONS) - {"exhausted", "fatigued"}  # these give exhaustion


@pytest.mark.parametrize(("score", "dies_in"), [(6, [2]), (7, [3]), (10, [])])
def test_one_whose_strength_is_drained_to_0_dies(score, dies_in):
    touch = SURE | {"plus": {"drain": {"str": 3}}}
    log = play(fight(duel(attacks(touch, times=3), {"str": score}), rounds=3))
    assert rounds_of(log, "dead") == dies_in


# Gear.

# The highest damage of each, its type, and then its reach or its two ranges. `*` uses Dex.
WEAPONS = """club 4 b 5; dagger* 4 p 5; greatclub 8 b 5; handaxe 6 s 5; melee-javelin 6 p 5;
    light-hammer 4 b 5; mace 6 b 5; quarterstaff 6 b 5; sickle 4 s 5; spear 6 p 5; battleaxe 8 s 5;
    flail 8 b 5; glaive 10 s 10; greataxe 12 s 5; greatsword 12 s 5; halberd 10 s 10; lance 12 p 10;
    longsword 8 s 5; maul 12 b 5; morningstar 8 p 5; pike 10 p 10; rapier* 8 p 5; scimitar* 6 s 5;
    shortsword* 6 p 5; trident 6 p 5; war-pick 8 p 5; warhammer 8 b 5; whip* 4 s 10; unarmed 1 b 5;
    two-handed-quarterstaff 8 b 5; two-handed-spear 8 p 5; two-handed-trident 8 p 5;
    two-handed-battleaxe 10 s 5; two-handed-longsword 10 s 5; two-handed-warhammer 10 b 5;
    light-crossbow* 8 p 80 320; dart* 4 p 20 60; shortbow* 6 p 80 320; sling* 4 b 30 120;
    blowgun* 1 p 25 100; hand-crossbow* 6 p 30 120; heavy-crossbow* 10 p 100 400;
    longbow* 8 p 150 600; javelin 6 p 30 120; thrown-dagger* 4 p 20 60; thrown-handaxe 6 s 20 60;
    thrown-light-hammer 4 b 20 60; thrown-spear 6 p 20 60; thrown-trident 6 p 20 60"""


def test_each_weapon_has_the_figures_of_the_book():
    rows = [row.split() for row in WEAPONS.split(";")]
    carried = [row[0].rstrip("*") for row in rows]
    orders = [{"do": "attack", "with": name} for name in carried]
    fighter = {"str": 12, "dex": 18, "weapons": carried, "orders": orders}
    scenario = fight(duel(fighter), 2 * len(rows))
    dealt = play_with_dice(scenario, then=19).of("damage")
    loaded = des.load(scenario)
    reaches = [5 * line[0].ability.reach for line in loaded.plan.recruits[0].sheet.script]
    for (name, most, kind, *feet), blow, reach in zip(rows, dealt, reaches, strict=True):
        bonus = 4 if name.endswith("*") else 1
        assert (blow["amount"], blow["type"][0]) == (int(most) + bonus, kind), name
        assert reach == int(feet[-1]), name
        if len(feet) == 2:
            assert game_layer("5e")["weapons"][name.rstrip("*")].find("range") == feet[0]


# Each with a Dex bonus of +3, and then of -1.
ARMOR = {
    "padded": (14, 10),
    "leather": (14, 10),
    "studded-leather": (15, 11),
    "hide": (14, 11),
    "chain-shirt": (15, 12),
    "scale-mail": (16, 13),
    "breastplate": (16, 13),
    "half-plate": (17, 14),
    "ring-mail": (14, 14),
    "chain-mail": (16, 16),
    "splint": (17, 17),
    "plate": (18, 18),
}


@pytest.mark.parametrize(("column", "dex", "shield"), [(0, 16, 0), (1, 8, 2)])
def test_each_armor_gives_the_class_of_the_book(column, dex, shield):
    wearers = {name: {"ac": None, "armor": name, "dex": dex, "shield": shield} for name in ARMOR}
    recruits = des.load(fight(brawl(wearers, {"b": {}}))).plan.recruits[:-1]
    assert [one.sheet.ac for one in recruits] == [acs[column] + shield for acs in ARMOR.values()]


def test_the_shared_creatures_and_items_fight_in_this_game():
    creatures = {name: name for name in bundled_entries("5e", "creatures")}
    porter = {"hp": 50, "items": list(bundled_entries("5e", "items"))}
    sides = {"west": {"members": creatures}, "east": {"members": {"porter": porter}}}
    assert play(fight({"sides": sides})).of("damage")
