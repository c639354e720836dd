"""The rules of the game `old-school`. Every expected figure is the book's."""

from fractions import Fraction
from functools import cache

import pytest
from arena import JAB, brawl, duel, many, play, play_with_dice

import des

ROUND = 10_000  # ticks
ATTACK = {"orders": [{"do": "attack"}]}
SWORDSMAN = {"weapons": ["sword"]} | ATTACK
UNERRING = {"weapons": [{"base": "sword", "damage": 1, "sure": True}]} | ATTACK
CASTER = {"spells": [JAB | {"uses": 1}], "orders": [{"do": "cast", "with": "jab", "repeat": 2}]}
WEST_FIRST, EAST_FIRST = (6, 1), (1, 6)  # the two sides' initiative dice
SAVES = ("death", "wands", "paralysis", "breath", "spells")


def old(scenario, rounds=1, **more):
    return (
        scenario
        | {"game": "old-school", "ruleset": "rounds", "time_limit": f"{rounds} rounds"}
        | more
    )


def first(log, event, **fields):
    return log.of(event, **fields)[0]


def turns(log):
    return "".join(line["actor"][0] for line in log.of("turn"))


def attack_on(target, attacker=SWORDSMAN, roll=10, **more):
    scenario = old(duel(attacker, target), **more)
    return first(play_with_dice(scenario, *WEST_FIRST, roll, then=1), "attack")


def damage_by(attacker, **more):
    """The damage of one hit, with every die at its highest."""
    log = play_with_dice(old(duel(attacker), **more), *WEST_FIRST, then=20)
    return sum(line["amount"] for line in log.of("damage"))


@pytest.mark.parametrize(
    ("thac0", "ac", "needed"), [(19, 5, 14), (17, 4, 13), (12, -3, 15), (20, 9, 11)]
)
def test_a_hit_needs_thac0_less_the_descending_ac(thac0, ac, needed):
    target, attacker = {"ac": None, "descending_ac": ac}, SWORDSMAN | {"thac0": thac0, "ac": None}
    assert attack_on(target, attacker, needed)["hit"]
    assert not attack_on(target, attacker, needed - 1)["hit"]


def test_a_20_always_hits_and_a_1_always_misses():
    assert attack_on({"ac": 60}, roll=20)["hit"]
    assert not attack_on({}, SWORDSMAN | {"attack_bonus": 40}, roll=1)["hit"]


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
def test_a_20_does_no_more_damage(ruleset):
    log = play_with_dice(old(duel(SWORDSMAN), ruleset=ruleset), then=20)
    assert log.of("damage").pick("amount") == [(8,)]


@pytest.mark.parametrize(
    ("hit_dice", "bonus"),
    [("1-1", 0), ("1", 0), ("1+1", 1), ("2", 1), ("2+1", 2), ("7", 6), ("7+1", 7), ("9", 7),
     ("9+1", 8), ("13", 9), ("16", 11), ("30", 14), ("4+1 (19hp)", 4)],
)  # fmt: skip
def test_a_monster_attacks_by_its_hit_dice(hit_dice, bonus):
    monster = SWORDSMAN | {"hp": None, "ac": None, "hit_dice": hit_dice}
    assert first(play(old(duel(monster))), "attack")["bonus"] == bonus


@pytest.mark.parametrize(("level", "bonus"), [(0, -1), (3, 0), (4, 2), (7, 5), (10, 7), (13, 9)])
def test_a_character_attacks_as_a_fighter(level, bonus):
    assert attack_on({}, SWORDSMAN | {"level": level})["bonus"] == bonus


@pytest.mark.parametrize(
    ("score", "bonus"), [(3, -3), (5, -2), (8, -1), (12, 0), (13, 1), (17, 2), (18, 3)]
)
def test_strength_counts_in_melee_and_dexterity_for_missiles_and_ac(score, bonus):
    assert attack_on({}, SWORDSMAN | {"str": score})["bonus"] == bonus
    assert damage_by(SWORDSMAN | {"str": score}) == 8 + bonus
    archer = ATTACK | {"weapons": ["shortbow"], "dex": score, "str": score}
    assert attack_on({}, archer, distance=100)["bonus"] == bonus
    assert damage_by(archer, distance=100) == 6
    assert attack_on({"ac": None, "dex": score})["ac"] == 10 + bonus


def test_a_hit_does_at_least_1():
    log = play_with_dice(old(duel(SWORDSMAN | {"str": 3})), *WEST_FIRST, 20, 1)
    assert log.of("damage").pick("amount") == [(1,)]


def test_without_variable_damage_a_weapon_does_1d6():
    assert damage_by(SWORDSMAN, rules={"variable_damage": False}) == 6


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
@pytest.mark.parametrize(
    ("option", "attacker", "immune", "damage"),
    [
        (True, {"hit_dice": 5}, "weapons unless magic", 1),
        (True, {"hit_dice": 5}, "weapons unless silver", 1),
        (True, {"hit_dice": 5}, "fire", 1),
        (True, {"hit_dice": 5}, "weapons", 0),
        (True, {"hit_dice": "4+1"}, "weapons unless magic", 0),
        (True, {"level": 5, "hp": 22, "morale": 12}, "weapons unless magic", 1),
        (True, {"level": 9, "hp": 40}, "weapons unless magic", 0),
        (False, {"hit_dice": 5}, "weapons unless magic", 0),
    ],
)
def test_an_option_lets_5_hit_dice_harm_the_invulnerable(ruleset, option, attacker, immune, damage):
    fight = duel(UNERRING | {"hp": None, "ac": None} | attacker, {"immune": [immune]})
    log = play(old(fight, ruleset=ruleset, rules={"invulnerabilities": option}))
    assert sum(line["amount"] for line in log.of("damage")) == damage


@pytest.mark.parametrize(("armor", "ac"), [("leather", 12), ("chainmail", 14), ("plate mail", 16)])
def test_armor_and_a_shield(armor, ac):
    wearer = {"ac": None, "armor": armor}
    assert attack_on(wearer)["ac"] == ac
    assert attack_on(wearer | {"shield": True, "weapons": ["spear"]})["ac"] == ac + 1
    assert attack_on(wearer | {"shield": True, "weapons": ["battle axe"]})["ac"] == ac


MELEE_DICE = {
    "battle axe": 8, "club": 4, "dagger": 4, "hand axe": 6, "lance": 6, "mace": 6, "pole arm": 10,
    "short sword": 6, "silver dagger": 4, "spear": 6, "staff": 4, "sword": 8, "torch": 4,
    "two-handed sword": 10, "war hammer": 6, "unarmed": 2,
}  # fmt: skip
SLOW = ("battle axe", "pole arm", "staff", "two-handed sword", "crossbow")
# The die, and the short, medium and long ranges.
MISSILES = {
    "crossbow": (6, 80, 160, 240),
    "long bow": (6, 70, 140, 210),
    "short bow": (6, 50, 100, 150),
    "sling": (4, 40, 80, 160),
    "javelin": (4, 30, 60, 90),
    "thrown spear": (6, 20, 40, 60),
    "thrown dagger": (4, 10, 20, 30),
    "thrown silver dagger": (4, 10, 20, 30),
    "thrown hand axe": (6, 10, 20, 30),
    "burning oil": (8, 10, 30, 50),
    "holy water": (8, 10, 30, 50),
}


@pytest.mark.parametrize(("weapon", "die"), MELEE_DICE.items())
def test_a_melee_weapons_die_and_whether_it_is_slow(weapon, die):
    log = play_with_dice(old(duel(ATTACK | {"weapons": [weapon]})), *WEST_FIRST, then=20)
    assert log.of("damage").pick("amount") == [(die,)]
    assert turns(log) == ("ba" if weapon in SLOW else "ab")


def test_a_pole_arm_reaches_only_5_ft():
    assert not play(old(duel(ATTACK | {"weapons": ["pole arm"]}), distance=10)).of("attack")


@pytest.mark.parametrize("weapon", MISSILES)
def test_a_missiles_die_and_ranges(weapon):
    die, short, medium, long = MISSILES[weapon]
    bonuses = {short: 1, short + 5: 0, medium: 0, medium + 5: -1, long: -1, long + 5: None}
    shooters = {f"a{feet}": ATTACK | {"weapons": [weapon], "at": [feet, 0]} for feet in bonuses}
    log = play_with_dice(old(brawl(shooters, {"b": {"at": [0, 0], "type": "undead"}})), then=20)
    expected = {f"a{feet}": bonus for feet, bonus in bonuses.items() if bonus is not None}
    assert dict(log.of("attack").pick("actor", "bonus")) == expected
    assert set(log.of("damage").pick("amount")) == {(die,)}


@pytest.mark.parametrize(
    ("weapon", "kind", "rounds"),
    [
        ("burning oil", "humanoid", [0, 1]),
        ("holy water", "undead", [0, 1]),
        ("holy water", "humanoid", []),
    ],
)
def test_a_splash_weapon_harms_for_two_rounds(weapon, kind, rounds):
    scenario = old(duel(ATTACK | {"weapons": [weapon]}, {"type": kind}), 4, distance=10)
    assert [tick // ROUND for tick in play_with_dice(scenario, then=20).ticks("damage")] == rounds


@pytest.mark.parametrize(("feet", "shots"), [(25, 1), (30, 0)])
def test_a_long_range_need_not_be_a_multiple_of_the_short(feet, shots):
    thrower = ATTACK | {"weapons": [{"base": "javelin", "range": 10, "long_range": 25}]}
    assert len(play(old(duel(thrower), distance=feet)).of("attack")) == shots


def test_nobody_shoots_from_melee():
    assert not play(old(duel(ATTACK | {"weapons": ["shortbow"]}))).of("attack", missile=True)


def test_cover_counts_against_missiles_alone():
    ground = {"map": ["...+"]}
    covered = {"at": [15, 0], "ac": 10}
    assert attack_on(covered, ATTACK | {"weapons": ["sling"], "at": [0, 0]}, **ground)["ac"] == 12
    assert attack_on(covered, SWORDSMAN | {"at": [10, 0]}, **ground)["ac"] == 10


@pytest.mark.parametrize(("reloading", "shots"), [(False, 4), (True, 2)])
def test_with_reloading_a_crossbow_shoots_every_other_round(reloading, shots):
    shooter = {"weapons": ["crossbow"], "orders": [{"do": "attack", "repeat": 9}]}
    log = play(old(duel(shooter), 4, distance=50, rules={"reloading": reloading}))
    assert len(log.of("attack")) == shots


def rolls_needed(target):
    """The roll that each of the five saves needs, in order."""
    riders = [{"save": save, "damage": 1} for save in SAVES]
    attacker = ATTACK | {"weapons": [{"base": "sword", "sure": True, "plus": riders}]}
    saves = play_with_dice(old(duel(attacker, target)), then=1).of("save")
    return [dc - (total - 1) for total, dc in saves.pick("total", "dc")]


@pytest.mark.parametrize(
    ("level", "needed"),
    [
        (0, [14, 15, 16, 17, 18]),
        (3, [12, 13, 14, 15, 16]),
        (4, [10, 11, 12, 13, 14]),
        (9, [8, 9, 10, 10, 12]),
        (10, [6, 7, 8, 8, 10]),
        (15, [4, 5, 6, 5, 8]),
        (16, [2, 3, 4, 3, 6]),
        (21, [2, 2, 2, 2, 4]),
        (22, [2, 2, 2, 2, 2]),
    ],
)
def test_the_five_saves_go_by_hit_dice(level, needed):
    assert rolls_needed({"level": level}) == needed


def test_printed_saves_are_played_as_printed():
    assert rolls_needed({"save_targets": "D13 W14 P13 B16 S15"}) == [13, 14, 13, 16, 15]


@pytest.mark.parametrize(
    ("kind", "wis", "needed"),
    [("spell", 10, 16), ("wand", 10, 13), ("staff", 10, 16), ("breath", 10, 15),
     ("spell", 18, 13), ("wand", 5, 15), ("breath", 18, 15)],
)  # fmt: skip
def test_a_save_goes_by_its_source_and_wisdom_helps_against_magic(kind, wis, needed):
    blast = {"name": "blast", "kind": kind, "damage": 9, "save": "half"}
    scenario = old(duel({"spells": [blast], "orders": [{"do": "cast"}]}, {"wis": wis}))
    for roll, damage in [(needed, 4), (needed - 1, 9)]:
        assert first(play_with_dice(scenario, *WEST_FIRST, roll), "damage")["amount"] == damage


@pytest.mark.parametrize(("needed", "roll", "saved"), [(21, 20, False), (1, 1, True)])
def test_no_roll_always_saves_or_fails(needed, roll, saved):
    caster = {"spells": [JAB | {"save": "negates"}], "orders": [{"do": "cast"}]}
    scenario = old(duel(caster, {"save": 15 - needed}))
    assert first(play_with_dice(scenario, *WEST_FIRST, roll), "save")["saved"] == saved


@pytest.mark.parametrize(("victim", "dies_in"), [({}, 0), ({"dies_at": -10}, 10)])
def test_one_dies_at_0_or_else_bleeds_down_to_dies_at(victim, dies_in):
    scenario = brawl({"a": UNERRING}, {"b": {"hp": 1} | victim, "c": {"at": [50, 0]}})
    log = play(old(scenario, 12))
    assert log.ticks("dead") == [log.ticks("down")[0] + dies_in * ROUND]


def test_each_side_rolls_initiative_in_each_round():
    scenario = old(brawl({"a": {"count": 2, "dex": 18}}, {"b": {"count": 2}}), 3)
    assert turns(play_with_dice(scenario, 3, 2, 2, 3, 6, 5)) == "aabb" + "bbaa" + "aabb"


def test_a_tie_is_settled_for_whole_sides_and_evenly():
    scenario = old(brawl({"a": {"count": 2}}, {"b": {"count": 2}}))
    orders = [turns(log) for log in many(scenario, 400)]
    assert set(orders) == {"aabb", "bbaa"}
    assert orders.count("aabb") == pytest.approx(200, abs=30)  # ties to one side would give 233


def test_individual_initiative_adds_dexterity():
    scenario = brawl({"a": {"dex": 18}, "c": {"dex": 3}}, {"b": {}})
    log = play_with_dice(old(scenario, rules={"individual_initiative": True}), 3, 5, 4)
    assert turns(log) == "abc"


def test_a_side_shoots_then_casts_then_strikes():
    members = {"melee": SWORDSMAN, "caster": CASTER, "archer": {"weapons": ["shortbow"]}}
    assert turns(play_with_dice(old(brawl(members, {"b": {}})), *WEST_FIRST, then=1)) == "acmb"


@pytest.mark.parametrize(
    ("member", "order"),
    [
        ({"weapons": ["crossbow"]}, "ba"),
        ({"acts_last": True}, "ba"),
        (CASTER | {"weapons": ["staff"]}, "ab"),
    ],
)
def test_who_acts_last_though_its_side_wins(member, order):
    assert turns(play_with_dice(old(duel(member)), *WEST_FIRST)) == order


HEX = {"name": "hex", "kind": "innate", "condition": "cursed", "save": "negates"}
HEXER = {"spells": [HEX], "orders": [{"do": "cast"}]}
TOUCHER = ATTACK | {"weapons": [{"base": "sword", "damage": 0, "plus": {"condition": "cursed"}}]}


@pytest.mark.parametrize(
    ("enemy", "dice", "is_cast"),
    [
        (SWORDSMAN, (*WEST_FIRST, 20), True),
        (SWORDSMAN, (*EAST_FIRST, 20), False),
        (SWORDSMAN, (*EAST_FIRST, 1), True),
        (TOUCHER, (*EAST_FIRST, 20), False),
        (HEXER, (*EAST_FIRST, 1), False),
        (HEXER, (*EAST_FIRST, 20), True),
    ],
)
def test_a_declared_spell_is_lost_to_a_hit_or_a_failed_save(enemy, dice, is_cast):
    log = play_with_dice(old(duel(CASTER, enemy), 3), *dice, then=1)
    assert bool(log.of("cast", actor="a")) == is_cast


def test_a_caster_does_not_move_in_the_round_of_its_spell():
    orders = [{"do": "cast", "with": "jab"}, {"do": "move", "away_from": "enemy", "distance": 5}]
    log = play(old(duel(CASTER | {"orders": orders}), 2, distance=30))
    assert log.ticks("cast")[0] < ROUND < log.ticks("move")[0]


@pytest.mark.parametrize(("feet", "in_round"), [(35, 0), (40, 1), (65, 1), (70, 2)])
def test_one_moves_its_speed_and_attacks_but_never_moves_twice(feet, in_round):
    member = SWORDSMAN | {"orders": [{"do": "attack", "approach": True}]}
    assert play(old(duel(member), 3, distance=feet)).ticks("attack")[0] // ROUND == in_round


def test_nobody_moves_after_attacking():
    orders = [{"do": "attack"}, {"do": "move", "away_from": "enemy", "distance": 5}]
    log = play(old(duel(SWORDSMAN | {"orders": orders}), 2))
    assert log.ticks("attack")[0] < ROUND < log.ticks("move")[0]


@pytest.mark.parametrize(
    ("start", "feet", "ac", "shoots"),
    [(5, 15, 11, True), (5, 20, 8, False), (5, 30, 8, False), (10, 25, 11, True)],
)
def test_leaving_melee_at_over_half_speed_is_a_retreat(start, feet, ac, shoots):
    orders = [{"do": "move", "away_from": "enemy", "distance": feet}, {"do": "attack"}]
    runner = {"ac": None, "shield": True, "weapons": ["javelin"], "orders": orders}
    chaser = SWORDSMAN | {"speed": 40, "orders": [{"do": "attack", "approach": True}]}
    log = play_with_dice(old(duel(runner, chaser), distance=start), *WEST_FIRST, then=2)
    assert first(log, "attack", actor="b")["ac"] == ac
    assert bool(log.of("attack", actor="a")) == shoots


@pytest.mark.parametrize(("die", "in_round"), [(2, 1), (3, 0)])
def test_a_surprised_side_loses_one_round(die, in_round):
    scenario = old(brawl({"a": CASTER, "c": UNERRING}, {"b": {}}), 2)
    scenario["sides"]["west"]["surprised"] = "2 in 6"
    log = play_with_dice(scenario, die, then=3)
    assert [log.ticks(event)[0] // ROUND for event in ("cast", "attack")] == [in_round] * 2


def morale_checks(kills, count=6, others=None, die=1, **monster):
    """Play one kill a round, and return the log and the rounds of the last monster's checks."""
    slayer = {
        "weapons": [{"base": "longbow", "damage": 9, "sure": True}],
        "orders": [{"do": "attack", "target": f"m-{n + 1}"} for n in range(kills)],
    }
    monsters = {"m": {"hp": 1, "count": count - 1, "morale": 8}, "z": {"morale": 8} | monster}
    scenario = old(brawl({"a": slayer}, monsters | (others or {})), kills + 1, distance=50)
    scenario["rules"] = {"turns": {"order": [{"low": "block.has_morale"}, "lot"]}}
    log = play_with_dice(scenario, then=die)
    return log, [tick // ROUND + 1 for tick in log.ticks("roll", actor="z", rolled_for="morale")]


def test_morale_is_checked_at_the_first_death_and_at_half_and_no_more():
    assert morale_checks(5)[1] == [1, 3]


def test_the_helpless_count_toward_half():
    held = {"h": {"count": 3, "conditions": ["held"]}}
    assert morale_checks(0, count=3, others=held)[1] == [1]
    assert morale_checks(0, count=4, others=held)[1] == []


@pytest.mark.parametrize(
    ("monster", "die", "flees"),
    [
        ({"morale": 8}, 4, False),
        ({"morale": 7}, 4, True),
        ({"morale": 7, "conditions": ["blessed"]}, 4, False),
        ({"morale": 8, "conditions": ["blighted"]}, 4, True),
        ({"morale": 12, "conditions": ["blighted"]}, 6, False),
    ],
)
def test_one_who_rolls_over_its_morale_flees(monster, die, flees):
    log, _ = morale_checks(1, die=die, **monster)
    assert bool(log.of("condition", actor="z", condition="routed")) == flees


def test_a_morale_of_2_does_not_fight():
    log = play(old(duel(UNERRING | {"morale": 2}), 3))
    assert not log.of("attack")
    assert log.of("fled", actor="a")


@pytest.mark.parametrize("option", [False, True])
def test_a_lone_monster_checks_at_half_hit_points_only_as_an_option(option):
    scenario = old(duel(UNERRING, {"hp": 2, "morale": 8}), 2, rules={"lone_morale": option})
    assert bool(play(scenario).of("roll", rolled_for="morale")) == option


@pytest.mark.parametrize("condition", ["paralyzed", "held", "asleep"])
def test_the_helpless_are_always_hit_in_melee_but_not_by_missiles(condition):
    target = {"ac": 15, "conditions": [condition]}
    assert attack_on(target, roll=1)["hit"]
    shot = attack_on(target, ATTACK | {"weapons": ["sling"]}, distance=50)
    assert (shot["hit"], shot["ac"]) == (False, 15)


@pytest.mark.parametrize(("weapon", "dies"), [("dagger", True), ("mace", False), ("bite", False)])
def test_a_blade_kills_a_sleeper_and_any_other_blow_wakes_it(weapon, dies):
    log = play(old(duel(ATTACK | {"weapons": [weapon]}, {"conditions": ["asleep"]})))
    assert bool(log.of("dead")) == dies
    assert log.of("condition_end", condition="asleep")


@pytest.mark.parametrize(
    ("condition", "to_hit", "damage", "ac"),
    [
        ("blessed", 1, 1, 0),
        ("blighted", -1, -1, 0),
        ("exhausted", -2, -2, -2),
        ("fatigued", -2, -2, -2),
        ("diseased", -2, 0, 0),
        ("entangled", 0, 0, 0),
        ("invisible", 0, 0, 4),
        ("evil-warded", 0, 0, 1),
        ("force-shielded", 0, 0, 5),
        ("hard-striking", 0, 6, 0),
        ("overgrown", 0, 8, 0),
    ],
)
def test_what_a_condition_does_to_the_numbers(condition, to_hit, damage, ac):
    bearer = {"conditions": [condition], "ac": 10}
    assert attack_on({}, SWORDSMAN | bearer)["bonus"] == to_hit
    assert damage_by(SWORDSMAN | bearer) == 8 + damage
    assert attack_on(bearer)["ac"] == 10 + ac


@pytest.mark.parametrize(
    ("condition", "allowed"),
    [
        ("blinded", "move"),
        ("charmed", "move"),
        ("polymorphed", "move"),
        ("entangled", "attack cast breathe"),
        ("penned", "attack cast breathe"),
        ("silenced", "attack move breathe"),
        ("frightened", "move"),
        ("turned", "move"),
        ("paralyzed", ""),
    ],
)
def test_what_a_condition_leaves_one_able_to_do(condition, allowed):
    members = {
        "attack": UNERRING,
        "cast": CASTER,
        "breathe": CASTER | {"spells": [JAB | {"kind": "breath"}]},
        "move": {"orders": [{"do": "move", "away_from": "enemy", "distance": 5}]},
    }
    members = {name: member | {"conditions": [condition]} for name, member in members.items()}
    log = play(old(brawl(members, {"b": {"count": 4}}), 2))
    deeds = log.of("damage") + log.of("move", actor="move")
    assert {line["actor"] for line in deeds} == set(allowed.split())


def test_haste_doubles_moves_and_attacks_but_not_spells():
    hasted = {"conditions": ["haste"]}
    runner = hasted | {"orders": [{"do": "move", "away_from": "enemy", "distance": 100}]}
    caster = hasted | CASTER | {"spells": [JAB]}
    members = {"a": hasted | UNERRING | {"attacks": 2}, "c": caster, "r": runner | {"at": [-50, 0]}}
    log = play(old(brawl(members, {"b": {}})))
    assert [len(log.of(event)) for event in ("attack", "cast", "move")] == [4, 1, 60 / 5]


@cache
def chance_to_win(a_needs, b_needs, a_first):
    """Each hits half the time, and `a` goes first in a round with this chance."""
    if not (a_needs and b_needs):
        return Fraction(not a_needs)
    is_race = (a_needs, b_needs) == (1, 1)
    both_hit = a_first if is_race else chance_to_win(a_needs - 1, b_needs - 1, a_first)
    only_a = chance_to_win(a_needs - 1, b_needs, a_first)
    only_b = chance_to_win(a_needs, b_needs - 1, a_first)
    return (both_hit + only_a + only_b) / 3


@pytest.mark.parametrize(("weapon", "a_first"), [("sword", Fraction(1, 2)), ("battle axe", 0)])
def test_a_duel_agrees_with_exact_arithmetic(weapon, a_first):
    fighter = {"hp": 2, "ac": None, "descending_ac": 8, "thac0": 19, "agent": "default"}
    a, b = (fighter | {"weapons": [{"base": name, "damage": 1}]} for name in (weapon, "sword"))
    logs = many(old(duel(a, b), 100), 800)
    share = sum(log[-1]["winner"] == "west" for log in logs) / len(logs)
    assert share == pytest.approx(float(chance_to_win(2, 2, a_first)), abs=0.05)


def test_the_shared_creatures_load():
    names = [
        "mage",
        "cleric",
        "wizard",
        "priest",
        "paladin",
        "ranger",
        "guard",
        "crossbowman",
        "troll",
    ]
    items = ["potion-of-healing", "wand-of-fireball", "ring-of-shielding", "staff-of-healing"]
    members = {name: {"base": name, "items": items} for name in names}
    sides = {"west": {"members": members}, "east": {"members": {"knight": "knight"}}}
    assert des.run(old({"sides": sides}, 2), seed=1).events


def test_one_who_retreats_can_attack_in_its_next_turn_however_soon_that_comes():
    orders = [{"do": "move", "away_from": "enemy", "distance": 25}, {"do": "attack"}]
    scenario = old(duel({"weapons": ["sling"], "orders": orders}), 2)
    log = play_with_dice(scenario, *EAST_FIRST, *WEST_FIRST, then=2)
    assert log.of("condition", condition="retreating")
    assert [tick // ROUND for tick in log.ticks("attack")] == [1]


@pytest.mark.parametrize(("feet", "retreats"), [(40, False), (45, True)])
def test_haste_doubles_a_fighting_withdrawal(feet, retreats):
    orders = [{"do": "move", "away_from": "enemy", "distance": feet}]
    log = play(old(duel({"speed": "40 ft", "conditions": ["haste"], "orders": orders})))
    assert bool(log.of("condition", condition="retreating")) == retreats
