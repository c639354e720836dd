import json

import pytest
from arena import JAB, brawl, duel, play, play_with_dice
from exact import assert_follows
from icepool import d6, d10
from icepool import map as for_each

CLUB = {"base": "club", "damage": 4}
SWORD = {"base": "longsword", "damage": 4}
NO_PARRY = {"agent": "passive"}
RULES = {
    "ruleset": "splinter",
    "rules": {"opening": 0},
    "agents": {
        "usual": {"lines": ["wait"]},
        "passive": {"offers": {"active-defence": False}},
        "wary": {"offers": {"active-defence": True}},
    },
}


def attacker(weapon=CLUB, times=1, **more):
    orders = [{"do": "attack", "repeat": times}]
    return {"dex": 12, "attack_bonus": 5, "weapons": [weapon], "orders": orders} | more


def fight(a, b, *dice, then=None, **scenario):
    return play_with_dice(duel(a, NO_PARRY | b, **RULES | scenario), *dice, then=then)


def degrees(roll, bonus, defence):
    """None for a miss."""
    if roll >= 19:
        return max(0, roll + bonus - defence) // 3 + 3
    return (roll + bonus - defence) // 3 if roll > 3 and roll + bonus >= defence else None


def harm_of_each_blow(log):
    harm = {line["action_id"]: line["amount"] for line in log.of("damage")}
    return [harm.get(line["action_id"], 0) for line in log.of("attack")]


@pytest.mark.parametrize("ac", [5, 16, 30])
def test_damage_follows_2d10_and_its_degrees(ac):
    def harm(roll, die):
        found = degrees(roll, 5, ac)
        return 0 if found is None else die + found

    a = attacker(CLUB | {"damage": "1d6"}, 2000)
    assert_follows(harm_of_each_blow(fight(a, {"ac": ac})), for_each(harm, 2 @ d10, d6))


def test_damage_against_an_active_defence_follows_both_checks():
    def harm(roll, check):
        gain = 1 + (check + 8 - 15) // 3 if check + 8 >= 15 and roll < 19 else 0
        found = degrees(roll, 5, 14 + gain)
        return 0 if found is None else 4 + found

    b = {"ac": 14, "defence_skill": 8, "agent": "wary"}
    log = fight(attacker(times=2000), b, rules={"opening": 0, "stalemate_rounds": 10_000})
    assert_follows(harm_of_each_blow(log), for_each(harm, 2 @ d10, 2 @ d10))


@pytest.mark.parametrize(
    ("dice", "ac", "harm"),
    [((5, 4), 15, []), ((5, 5), 15, [4]), ((8, 8), 15, [6]), ((1, 2), 0, []), ((9, 10), 40, [7])],
)
def test_degrees_fumbles_and_triumphs(dice, ac, harm):
    log = fight(attacker(), {"ac": ac}, *dice)
    assert [line["amount"] for line in log.of("damage")] == harm
    assert json.loads(log.of("roll")[0]["values"])["degrees"] == (harm[0] - 4 if harm else 0)


def test_armor_soaks_by_its_weight_and_dr_adds_to_that():
    log = fight(attacker(), {"ac": 15, "armor": "full-plate", "dr": 1}, 5, 5)
    assert log.of("damage").pick("amount") == [(4 - 2 - 1,)]


@pytest.mark.parametrize(
    ("weapon", "more", "ticks"),
    [
        ("dagger", {}, [0, 6, 12]),
        ("longsword", {"armor": "chainmail"}, [0, 9, 18]),
        ("greatsword", {"armor": "full-plate"}, [0, 13, 26]),
        ({"base": "dagger", "weapon_speed": 4}, {}, [0, 4, 8]),
        ("longbow", {}, [9, 21, 33]),
        ("longbow", {"ready": True}, [0, 12, 24]),
    ],
)
def test_weapon_speeds(weapon, more, ticks):
    assert fight(attacker(weapon, 3, **more), {}, then=1).ticks("attack") == ticks


def test_the_first_action_comes_on_10_less_dex_less_1d6():
    assert fight(attacker(dex=14), {}, 3, 1, then=1, rules={}).ticks("attack") == [10 - 2 - 3]


def test_an_active_defence_turns_a_blow_and_puts_the_next_action_off_by_3():
    a = attacker() | {"orders": [{"do": "wait", "ticks": 2}, "attack"]}
    b = attacker("dagger", 2, ac=15, defence_skill=8, agent="usual")
    log = fight(a, b, 1, 1, 5, 6, 5, 5, then=1)  # b fumbles; a makes 16; b's check makes 18
    assert log.of("offer").pick("tick", "actor", "cause") == [(2, "b", "active-defence")]
    assert log.of("attack", actor="a").pick("ac", "hit") == [(17, False)]
    assert log.ticks("attack", actor="b") == [0, 6 + 3]


@pytest.mark.parametrize(("roll", "offers"), [(9, 0), (10, 1), (11, 1), (12, 0), (19, 0)])
def test_by_default_it_is_tried_only_against_a_hit_that_an_average_check_turns(roll, offers):
    b = {"ac": 15, "defence_skill": 8, "agent": "usual"}
    log = fight(attacker(), b, roll // 2, roll - roll // 2, then=1)
    assert len(log.of("offer")) == offers


@pytest.mark.parametrize(
    ("lost", "penalty"), [(10, 0), (11, 1), (20, 1), (21, 2), (31, 4), (41, 8), (49, 8)]
)
def test_each_wound_level_has_its_penalty_on_attacks_and_saves(lost, penalty):
    spells = [JAB | {"damage": lost}, JAB | {"name": "test", "save": "negates", "dc": 1}]
    a = {
        "dex": 12,
        "spells": spells,
        "orders": [{"do": "cast", "with": one["name"]} for one in spells],
    }
    b = attacker(hp=50, dex=10) | {"orders": [{"do": "wait", "ticks": 5}, "attack"]}
    log = fight(a, b, then=1)
    assert log.of("attack").pick("bonus") == [(5 - penalty,)]
    assert log.of("save").pick("total") == [(2 - penalty,)]


@pytest.mark.parametrize(
    ("weapon", "dice", "ticks"),
    [(SWORD, (7, 7), [15, 30, 45, 60]), (SWORD, (7, 6), []), (CLUB, (7, 7), [])],
)
def test_a_cut_of_three_degrees_bleeds_every_15_ticks(weapon, dice, ticks):
    log = fight(attacker(weapon), {"ac": 10}, *dice)
    assert log.of("bleed").pick("tick", "amount") == [(tick, 3) for tick in ticks]


def test_healing_stops_the_bleeding():
    b = {"ac": 10, "spells": "cure-light-wounds", "orders": [{"do": "wait", "ticks": 20}, "cast"]}
    assert fight(attacker(SWORD), b, 7, 7).ticks("bleed") == [15]


@pytest.mark.parametrize(
    ("orders", "ticks"), [([], [19, 34]), ([{"do": "wait", "ticks": 20}, "put-out"], [19])]
)
def test_fire_burns_every_15_ticks_until_it_is_put_out(orders, ticks):
    a = {"spells": [JAB | {"burns": True}], "orders": ["cast"]}
    log = fight(a, {"orders": orders}, then=5)
    assert log.of("damage", type="fire").pick("tick", "amount") == [(tick, 5) for tick in ticks]


@pytest.mark.parametrize(("check", "casts"), [((7, 7), [12]), ((7, 6), [])])
def test_a_caster_who_is_hit_keeps_its_focus_on_10_plus_the_damage(check, casts):
    a = attacker() | {"orders": [{"do": "wait", "ticks": 2}, "attack"]}
    b = {"ac": 15, "spells": [JAB | {"level": 3}], "orders": ["cast"]}
    assert fight(a, b, 5, 5, *check).ticks("cast") == casts


def test_the_common_marks_and_range_count():
    def under(mark):
        return {"triggers": {"gift": {"when": "start", "then": {"gives": mark}}}}

    a = attacker("shortbow", **under(["blessed", "haste"]))
    a["orders"] = [{"do": "wait", "ticks": 1}, "attack"]
    log = fight(a, {"ac": 12} | under(["shielded", "covered"]), then=1, distance=100)
    assert log.of("attack").pick("tick", "bonus", "ac") == [(1 + 4, 5 + 1 - 2, 12 + 1 + 4)]


def test_the_default_agent_defends_itself():
    combatant = {"base": "fighter", "hp": 500, "ac": 17, "agent": "default"}
    log = play(brawl({"a": combatant}, {"b": combatant}, ruleset="splinter"))
    assert {line["actor"] for line in log.of("offer")} == {"a", "b"}
