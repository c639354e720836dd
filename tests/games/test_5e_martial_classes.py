"""Fifth edition's barbarian, fighter, monk, paladin, ranger and rogue, against the book."""

import pytest
from arena import RULESETS, play, play_with_dice

import des

CLASSES = ["barbarian", "fighter", "monk", "paladin", "ranger", "rogue"]
SCORES = ["str", "dex", "con", "int", "wis", "cha"]
FIRST, LAST = {"initiative_bonus": 50}, {"initiative_bonus": -50}
MAUL = {"name": "maul", "attack_bonus": 30, "damage": 20}
ARROW = {"base": "longbow", "attack_bonus": 30, "damage": 20}
# It has to hit back a little, or no agent would think it worth a resource.
DUMMY = LAST | {"hp": 1000, "ac": 5, "weapons": [{"name": "club", "damage": 5}]}


def hero(base, level, *features, **more):
    member = {"base": base, "level": level, "agent": "default", "features": list(features)}
    return FIRST | member | more


def scene(west, east, rounds=1, **more):
    def side(members):
        return {"agent": "idle", "members": members}

    sides = {"west": side(west), "east": side(east)}
    rules = {"game": "5e", "ruleset": "rounds", "time_limit": f"{rounds} rounds"}
    return rules | {"distance": 5, "sides": sides} | more


def fight(a, b=None, *dice, rounds=1, then=15, **more):
    """Play `a` against `b`. After initiative come these dice, and the rest show `then`."""
    scenario = scene({"a": a}, {"b": DUMMY | (b or {})}, rounds, **more)
    return play_with_dice(scenario, *([1, 1, *dice] if dice else []), then=then)


def attacker(weapon=MAUL, times=1, target="a", **more):
    orders = [{"do": "attack", "target": target, "repeat": times}]
    return {"initiative_bonus": 99, "weapons": [weapon], "orders": orders} | more


def caster(target="a", **spell):
    orders = [{"do": "cast", "with": "jinx", "target": target}]
    return {"initiative_bonus": 99, "spells": [{"name": "jinx"} | spell], "orders": orders}


def damage(log, target="b"):
    return [line["amount"] for line in log.of("damage", target=target)]


def bonuses(log, actor="a"):
    return [line["bonus"] for line in log.of("attack", actor=actor)]


def offers(log):
    return [line["cause"] for line in log.of("offer")]


def gains(log, condition):
    return log.of("condition", condition=condition)


def save_total(member, score):
    """Return what a member's save comes to when every die shows 10."""
    log = fight(member, caster(save=f"{score} half", damage=2, dc=5), then=10)
    return log.of("save")[0]["total"]


@pytest.mark.parametrize("score", SCORES)
def test_proficiency_is_added_to_a_save_unless_it_is_written(score):
    member = {"hp": 50, "level": 5, score: 14}
    assert save_total(member, score) == 10 + 2
    member[f"proficient_in_{score}"] = True
    assert save_total(member, score) == 10 + 2 + 3
    assert save_total(member | {"saves": {score: 1}}, score) == 10 + 1


# Hit points: the die's maximum, then its average rounded up, and Con at each level.
@pytest.mark.parametrize(
    ("base", "level", "hp", "ac", "saves"),
    [
        ("barbarian", 1, 12 + 3, 10 + 2 + 3, {"str": 3 + 2, "con": 3 + 2, "wis": 1}),
        ("barbarian", 5, 12 + 4 * 7 + 5 * 3, 10 + 2 + 3, {"str": 4 + 3, "con": 3 + 3}),
        ("barbarian", 11, 12 + 10 * 7 + 11 * 3, 10 + 2 + 3, {"str": 5 + 4, "con": 3 + 4}),
        ("fighter", 1, 10 + 2, 16, {"str": 3 + 2, "con": 2 + 2, "dex": 1}),
        ("fighter", 5, 10 + 4 * 6 + 5 * 2, 17, {"str": 4 + 3, "con": 2 + 3}),
        ("fighter", 11, 10 + 10 * 6 + 11 * 3, 18 + 1, {"str": 5 + 4, "con": 3 + 4}),
        ("monk", 1, 8 + 2, 10 + 3 + 3, {"str": 1 + 2, "dex": 3 + 2, "wis": 3}),
        ("monk", 5, 8 + 4 * 5 + 5 * 2, 10 + 4 + 3, {"str": 1 + 3, "dex": 4 + 3}),
        ("monk", 11, 8 + 10 * 5 + 11 * 2, 10 + 5 + 3, {"str": 1 + 4, "dex": 5 + 4}),
        ("paladin", 1, 10 + 2, 16 + 2, {"wis": 1 + 2, "cha": 2 + 2, "str": 3}),
        ("paladin", 5, 10 + 4 * 6 + 5 * 2, 17 + 2 + 1, {"wis": 1 + 3, "cha": 2 + 3}),
        ("paladin", 11, 10 + 10 * 6 + 11 * 2, 18 + 2 + 1, {"wis": 1 + 4 + 3, "dex": 0 + 3}),
        ("ranger", 1, 10 + 2, 11 + 3, {"str": 1 + 2, "dex": 3 + 2, "con": 2}),
        ("ranger", 5, 10 + 4 * 6 + 5 * 2, 12 + 4, {"str": 1 + 3, "dex": 4 + 3}),
        ("ranger", 11, 10 + 10 * 6 + 11 * 2, 12 + 5, {"str": 1 + 4, "dex": 5 + 4}),
        ("rogue", 1, 8 + 2, 11 + 3, {"dex": 3 + 2, "int": 1 + 2, "str": -1}),
        ("rogue", 5, 8 + 4 * 5 + 5 * 2, 12 + 4, {"dex": 4 + 3, "int": 1 + 3}),
        ("rogue", 11, 8 + 10 * 5 + 11 * 3, 12 + 5, {"dex": 5 + 4, "int": 1 + 4}),
    ],
)
def test_a_class_has_the_books_hit_points_ac_and_saves(base, level, hp, ac, saves):
    member = hero(base, level, agent="idle", tranquility=False)
    log = fight(member, attacker())
    assert log.of("join", actor="a")[0]["hp"] == hp
    assert log.of("attack")[0]["ac"] == ac
    assert {score: save_total(member, score) - 10 for score in saves} == saves


# Every d20 shows 15, and every smaller die its highest face. Each list is of the first turn.
@pytest.mark.parametrize(
    ("base", "level", "to_hit", "dealt"),
    [
        ("barbarian", 1, [2 + 3], [12 + 3 + 2]),
        ("barbarian", 5, [3 + 4] * 2, [12 + 4 + 2] * 2),
        ("barbarian", 11, [4 + 5] * 2, [12 + 5 + 3] * 2),
        ("fighter", 1, [2 + 3], [12 + 3]),
        ("fighter", 5, [3 + 4] * 4, [12 + 4] * 4),
        ("fighter", 11, [4 + 5] * 6, [12 + 5] * 6),
        ("monk", 1, [2 + 3] * 2, [8 + 3, 4 + 3]),
        ("monk", 5, [3 + 4] * 4, [8 + 4] * 2 + [6 + 4] * 2),
        ("monk", 11, [4 + 5] * 4, [8 + 5] * 4),
        ("paladin", 1, [2 + 3], [8 + 3]),
        ("paladin", 5, [3 + 4] * 2, [8 + 4, 3 * 8] * 2),
        ("paladin", 11, [4 + 4] * 2, [8 + 4, 4 * 8, 8] * 2),
        ("ranger", 1, [2 + 3], [8 + 3]),
        ("ranger", 5, [3 + 4 + 2] * 2, [8 + 4, 6, 8 + 4, 8, 6]),
        ("ranger", 11, [4 + 5 + 2] * 2, [8 + 5, 6, 8 + 5, 8, 6]),
        ("rogue", 1, [2 + 3], [8 + 3, 6]),
        ("rogue", 5, [3 + 4], [8 + 4, 3 * 6]),
        ("rogue", 11, [4 + 5], [8 + 5, 6 * 6]),
    ],
)
def test_a_class_attacks_as_the_book_says(base, level, to_hit, dealt):
    member = hero(base, level, **({"orders": [{"do": "attack"}]} if base == "paladin" else {}))
    target = {"conditions": ["restrained"]} if base == "rogue" else {}
    log = fight(member, target, distance=30 if base == "ranger" else 5)
    assert (bonuses(log), sorted(damage(log))) == (to_hit, sorted(dealt))


def spent(log, pool):
    return -sum(min(0, line["amount"]) for line in log.of("pool", actor="a", pool=pool))


@pytest.mark.parametrize(("level", "rages"), [(1, 2), (5, 3), (11, 4)])
def test_a_barbarian_has_so_many_rages_of_a_minute(level, rages):
    log = fight(hero("barbarian", level, frenzy=False), {"hp": 100_000}, rounds=55)
    assert spent(log, "rages") == rages
    starts = log.ticks("cast", actor="a", ability="rage")
    assert starts[1] - starts[0] == 10 * 6000


@pytest.mark.parametrize(("level", "attacks", "surges"), [(1, 1, 0), (5, 2, 1), (11, 3, 1)])
def test_a_fighter_has_one_second_wind_and_one_action_surge(level, attacks, surges):
    log = fight(hero("fighter", level, hp=100, current_hp=1), rounds=3)
    assert [line["amount"] for line in log.of("heal")] == [10 + level]
    assert len(bonuses(log)) == attacks * (3 + surges)


@pytest.mark.parametrize(("level", "ki"), [(1, 0), (5, 5), (11, 11)])
def test_a_monk_has_a_ki_point_for_each_level(level, ki):
    log = fight(hero("monk", level, stunning_strike=False), rounds=13)
    assert len(log.of("attack", ability="flurry of blows")) == 2 * ki
    assert len(log.of("attack", ability="martial arts strike")) == 13 - ki


@pytest.mark.parametrize(
    ("level", "dice"), [(1, []), (5, [3] * 2 + [2] * 4), (11, [4] * 3 + [3] * 3 + [2] * 4)]
)
def test_a_paladin_smites_with_each_slot_and_heals_five_points_a_level(level, dice):
    log = fight(hero("paladin", level, orders=[{"do": "attack", "repeat": 6}]), rounds=6)
    smites = log.of("damage", cause="divine smite")
    assert [line["amount"] for line in smites] == [8 * count for count in dice]
    orders = [{"do": "cast", "with": "lay on hands", "repeat": 2}]
    log = fight(hero("paladin", level, hp=200, current_hp=1, orders=orders), rounds=2)
    assert [line["amount"] for line in log.of("heal")] == [5 * level]


@pytest.mark.parametrize(("level", "slots"), [(5, [4, 2, 0]), (11, [4, 3, 3])])
def test_a_ranger_has_the_books_slots(level, slots):
    log = fight(hero("ranger", level, "divine-smite", weapons="mace", spells=[]), rounds=6)
    assert [spent(log, f"spell_slots_{n}") for n in (1, 2, 3)] == slots


def test_a_players_own_numbers_are_final_and_her_style_replaces_the_usual_one():
    mara = hero("paladin", 5, "dueling", str=18, ac=20, hp=44, weapons="longsword +1")
    log = fight(mara | {"orders": [{"do": "attack"}], "divine_smite": False}, attacker())
    assert log.of("attack", actor="b")[0]["ac"] == 20
    assert log.of("join", actor="a")[0]["hp"] == 44
    assert (bonuses(log), damage(log)) == ([3 + 4 + 1] * 2, [8 + 4 + 1 + 2] * 2)


@pytest.mark.parametrize(
    ("member", "ac"),
    [
        (hero("paladin", 5, ac=15), 15),
        (hero("paladin", 5, "dueling"), 17 + 2),
        (hero("paladin", 5, weapons="greatsword"), 17 + 1),
        (hero("barbarian", 1, shield=True), 10 + 2 + 3 + 2),
        (hero("barbarian", 1, armor="hide"), 12 + 2),
        (hero("monk", 1, shield=True), 10 + 3 + 2),
        (hero("monk", 1, "defense"), 10 + 3 + 3),
    ],
)
def test_ac_follows_the_gear(member, ac):
    assert fight(member, attacker()).of("attack")[0]["ac"] == ac


def plain_fighter(level, *features, **more):
    return hero("fighter", level, *features, action_surge=False, **more)


def test_a_written_attack_already_includes_a_style_and_extra_attack():
    sword = {"base": "longsword", "damage": "1d8+5"}
    assert damage(fight(plain_fighter(5, "dueling", weapons=[sword], attacks=1))) == [8 + 5]
    bow = {"base": "longbow", "attack_bonus": 7}
    assert bonuses(fight(plain_fighter(1, "archery", weapons=[bow]), distance=30)) == [7]
    assert len(bonuses(fight(plain_fighter(11, "extra-attack")))) == 3


@pytest.mark.parametrize(
    ("level", "style", "dealt"),
    [
        (1, "dueling", [6 + 3, 4]),
        (1, "two-weapon-fighting", [6 + 3, 4 + 3]),
        (5, "two-weapon-fighting", [6 + 4, 4 + 4, 6 + 4]),
    ],
)
def test_a_second_weapon_adds_one_attack(level, style, dealt):
    pair = ["shortsword", "dagger"]
    assert damage(fight(plain_fighter(level, style, weapons=pair, routine=pair))) == dealt


def test_great_weapon_fighting_raises_a_d6_from_3_and_a_half_to_4_and_a_sixth():
    sword = {"base": "greatsword", "sure": True}
    member = plain_fighter(1, weapons=[sword], str=10)
    dealt = damage(play(scene({"a": member}, {"b": DUMMY | {"hp": 100_000}}, 1500)))
    assert sum(dealt) / len(dealt) == pytest.approx(2 * (2 * 3.5 + 3 + 4 + 5 + 6) / 6, abs=0.15)
    assert min(dealt) == 2  # the second roll stands


def test_protection_hinders_one_attack_on_a_friend():
    west = {"a": hero("paladin", 2, "protection", agent="idle", **LAST), "c": DUMMY}
    east = {"b": DUMMY | attacker(target="c", attacks=2)}
    log = play_with_dice(scene(west, east), 1, 1, 1, 17, 3, 16, then=1)
    assert [line["roll"] for line in log.of("attack")] == [3, 16]


@pytest.mark.parametrize(("level", "is_critical"), [(2, False), (3, True)])
def test_a_champion_scores_a_critical_hit_on_19(level, is_critical):
    attack = fight(plain_fighter(level), {"ac": 40}, then=19).of("attack")[0]
    assert attack["critical"] == attack["hit"] == is_critical


def test_indomitable_rolls_one_failed_save_again():
    jinx = caster(save="wis negates", condition="poisoned", dc=15, uses=2)
    jinx["orders"][0]["repeat"] = 2
    log = fight(
        plain_fighter(9, agent="default", orders=[{"do": "wait", "for": "3 rounds"}]),
        jinx,
        2,
        18,
        2,
        rounds=2,
    )
    assert [line["saved"] for line in log.of("save")] == [True, False]
    assert not offers(fight(plain_fighter(9), caster(save="wis half", damage=2, dc=15), then=2))


@pytest.mark.parametrize(
    ("member", "total"),
    [({"base": "fighter", "level": 7}, 3 + 1 + 2), ({"base": "barbarian", "level": 7}, 17 + 2)],
)
def test_remarkable_athlete_and_feral_instinct_help_initiative(member, total):
    log = play_with_dice(scene({"a": member}, {"b": DUMMY}), 3, then=17)
    assert log.of("tie", actor="a")[0]["roll"] == total


def test_rage_halves_weapon_damage_and_reckless_attack_cuts_both_ways():
    log = fight(hero("barbarian", 2), attacker() | LAST, 3, 17, 1, 4, 16)
    assert [line["roll"] for line in log.of("attack")] == [17, 16]
    assert damage(log, "a") == [20 // 2]


def test_frenzy_adds_an_attack_from_the_second_turn_and_exhausts_when_the_rage_lapses():
    log = fight(hero("barbarian", 3), rounds=3)
    assert len(bonuses(log)) == 1 + 2 + 2
    orders = [{"do": "cast", "with": "rage"}, {"do": "attack"}, {"do": "wait", "for": "5 rounds"}]
    log = fight(hero("barbarian", 3, orders=orders), rounds=4)
    assert [tick // 6000 for tick in gains(log, "exhaustion").ticks("condition")] == [1]


def test_brutal_critical_and_savage_attacks_each_add_one_die():
    member = hero("barbarian", 9, "savage-attacks", weapons="greatsword", rage=False)
    assert damage(fight(member, then=20)) == [(4 + 1 + 1) * 6 + 5] * 2


def test_danger_sense_gives_advantage_on_dex_saves():
    log = fight(hero("barbarian", 2, agent="idle"), caster(save="dex half", damage=2), 3, 17)
    assert log.of("save")[0]["total"] == 17 + 2


@pytest.mark.parametrize(("level", "is_frightened"), [(5, True), (6, False)])
def test_mindless_rage_keeps_off_fear(level, is_frightened):
    log = fight(hero("barbarian", level), caster(condition="frightened") | LAST)
    assert bool(gains(log, "frightened")) == is_frightened


def test_relentless_rage_gets_harder_each_time():
    log = fight(hero("barbarian", 11, current_hp=5), attacker(attacks=4) | LAST, then=10)
    assert [line["dc"] for line in log.of("save")] == [10, 15, 20]  # it has 10 + 7
    assert len(log.of("down", actor="a")) == 1


def test_relentless_endurance_works_once():
    member = hero("fighter", 5, "relentless-endurance", current_hp=5, agent="idle")
    log = fight(member, attacker(attacks=3))
    assert (damage(log, "a"), len(log.of("down", actor="a"))) == ([20, 20], 1)


@pytest.mark.parametrize(
    ("base", "level", "feet"),
    [("barbarian", 5, 40), ("monk", 2, 2 * 40), ("monk", 10, 2 * 50), ("rogue", 2, 2 * 30)],
)
def test_speed_and_a_dash_as_a_bonus_action_bring_it_to_an_attack(base, level, feet):
    member = hero(base, level, weapons="shortsword")
    assert bonuses(fight(member, {"weapons": [ARROW]}, distance=feet + 5))
    assert not bonuses(fight(member, {"weapons": [ARROW]}, distance=feet + 10))


@pytest.mark.parametrize(
    ("base", "level", "blows"), [("rogue", 1, 1), ("rogue", 2, 0), ("monk", 2, 0)]
)
def test_a_disengage_as_a_bonus_action_draws_no_attack(base, level, blows):
    orders = [{"do": "move", "away_from": "b", "distance": 60}]
    log = fight(
        hero(base, level, hp=50, current_hp=20, orders=orders), {"agent": "default", "speed": 5}
    )
    assert len(log.of("attack", actor="b")) == blows


def test_stunning_strike_and_open_hand_technique_use_the_ki_dc():
    log = fight(hero("monk", 5), then=10)
    assert [line["dc"] for line in log.of("save", actor="b")] == [8 + 3 + 3] * 2
    assert [gains(log, name)[0]["actor"] for name in ("stunned", "prone")] == ["b", "b"]
    assert spent(log, "ki_points") == 2


def test_deflect_missiles_takes_from_one_shot():
    log = fight(hero("monk", 3, hp=50), attacker(ARROW, attacks=2), distance=100)
    assert damage(log, "a") == [20 - (10 + 3 + 3), 20]


@pytest.mark.parametrize(("level", "dealt"), [(5, 0), (6, 2 * (6 + 4))])
def test_a_monks_fists_count_as_magic_from_level_6(level, dealt):
    member = hero("monk", level, weapons="unarmed", orders=[{"do": "attack", "with": "unarmed"}])
    assert sum(damage(fight(member, {"immune": "weapons unless magic"}))[:2]) == dealt


def test_a_hurt_monk_dodges_and_heals():
    log = fight(hero("monk", 6, current_hp=3), {"agent": "default", "attack_bonus": -20})
    assert "patient defense" in offers(log)
    assert [line["amount"] for line in log.of("heal")] == [3 * 6]


def test_a_monk_shakes_off_fear_ignores_poison_and_starts_in_a_sanctuary():
    orders = [{"do": "cast", "with": "stillness of mind"}, {"do": "attack"}]
    log = fight(
        hero("monk", 7, conditions=["frightened"], orders=orders), None, 17, rounds=2, then=3
    )
    assert log.of("attack")[0]["roll"] == 17
    assert sum(damage(fight(hero("monk", 10), caster(damage=9, damage_type="poison")), "a")) == 0
    assert not damage(fight(hero("monk", 11), attacker(), then=14), "a")  # DC 8 + 4 + 3
    assert damage(fight(hero("monk", 11), attacker(), then=15), "a")


def test_a_smite_has_one_more_die_against_the_undead_and_doubles_on_a_critical():
    log = fight(hero("paladin", 2, orders=[{"do": "attack"}]), {"type": "undead"}, then=20)
    assert damage(log) == [2 * 8 + 3, 2 * 3 * 8]


def test_no_smite_is_spent_on_a_killing_blow():
    assert not offers(fight(hero("paladin", 2, orders=[{"do": "attack"}]), {"hp": 11}))


def test_lay_on_hands_spends_only_what_is_missing():
    orders = [{"do": "cast", "with": "lay on hands", "target": "c"}]
    west = {"a": hero("paladin", 5, orders=orders), "c": {"hp": 20, "current_hp": 8}}
    assert spent(play(scene(west, {"b": DUMMY})), "healing_pool") == 12


def test_a_paladin_has_one_channel_divinity_for_both_its_uses():
    bless, turn = ({"do": "cast", "with": name} for name in ("sacred weapon", "turn the unholy"))
    log = fight(
        hero("paladin", 3, orders=[bless, {"do": "attack"}, turn]),
        {"type": "undead"},
        rounds=3,
        then=5,
    )
    assert bonuses(log) == [2 + 3 + 2]
    assert not gains(log, "turned")
    log = fight(hero("paladin", 3, wis=20, orders=[turn]), {"type": "undead"}, then=5)
    assert (log.of("save")[0]["dc"], gains(log, "turned")[0]["actor"]) == (8 + 2 + 2, "b")


@pytest.mark.parametrize(
    ("feet", "hp", "is_inside"), [(10, 99, True), (15, 99, False), (10, 1, False)]
)
@pytest.mark.parametrize("condition", ["charmed", "frightened"])
def test_auras_reach_10_ft_while_the_paladin_is_up(feet, hp, is_inside, condition):
    paladin = hero("paladin", 10, agent="idle", hp=99, current_hp=hp, at=[0, 0])
    west = {"a": paladin, "c": DUMMY | {"at": [0, feet]}}
    jinx = caster("c", save="wis negates", dc=30, damage=1, condition=condition)
    east = {"b": DUMMY | attacker(at=[5, 0]), "d": DUMMY | jinx | LAST | {"at": [30, 0]}}
    log = play_with_dice(scene(west, east), then=10)
    assert log.of("save", actor="c")[0]["total"] == 10 + 3 * is_inside
    assert bool(gains(log, condition)) != is_inside


def test_hunters_mark_moves_for_no_slot_when_its_quarry_falls():
    east = {"b": DUMMY | {"hp": 25, "count": 2}}
    log = play_with_dice(scene({"a": hero("ranger", 2)}, east, 4, distance=30), then=15)
    assert [line["ability"] for line in log.of("cast")] == ["hunters-mark", "hunters-mark (again)"]
    assert len(log.of("damage", cause="hunter's mark")) == 4


def test_multiattack_defense_lasts_for_the_attackers_turn():
    log = fight(hero("ranger", 7, hp=200, agent="idle"), attacker(times=2, attacks=2), rounds=2)
    assert [line["ac"] for line in log.of("attack")] == [16, 16 + 4] * 2


def test_giant_killer_strikes_back_in_place_of_colossus_slayer():
    member = hero("ranger", 3, "giant-killer", weapons="shortsword", spells="longstrider", hp=99)
    log = fight(member, attacker(size="large", attacks=2))
    assert (offers(log), damage(log)) == (["giant killer"], [6 + 3] * 2)


@pytest.mark.parametrize(
    ("more", "feet"), [({}, 60), ({"whirlwind_attack": True, "weapons": "shortsword"}, 5)]
)
def test_a_hunter_attacks_each_of_a_crowd(more, feet):
    west, east = (
        {"a": hero("ranger", 11, spells="longstrider", **more)},
        {"b": DUMMY | {"count": 3, "current_hp": 999}},
    )
    log = play_with_dice(scene(west, east, 2, distance=feet), then=15)
    assert sorted(line["target"] for line in log.of("attack")) == sorted(["b-1", "b-2", "b-3"] * 2)
    assert len(log.of("damage", cause="colossus slayer")) == 2


@pytest.mark.parametrize(
    ("weapon", "sneaks"), [("dagger", 1), ("mace", 0), ("javelin", 0), ("sling", 1)]
)
def test_sneak_attack_needs_a_finesse_or_ranged_weapon(weapon, sneaks):
    member = hero("rogue", 3, "sneak-attack", weapons=weapon)
    log = fight(member, {"conditions": ["restrained"]}, distance=20)
    assert [line["amount"] for line in log.of("damage", cause="sneak attack")] == [2 * 6] * sneaks


def test_a_rogue_picks_the_enemy_who_has_its_friend_beside_it():
    west = {"a": hero("rogue", 5, at=[0, 0]), "c": DUMMY | {"at": [10, 10]}}
    east = {"b": DUMMY | {"at": [5, -5]}, "d": DUMMY | {"at": [5, 5]}}
    assert all(play(scene(west, east), seed).of("attack", target="d") for seed in range(6))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_uncanny_dodge_halves_all_of_one_attack(ruleset):
    fang = MAUL | {"plus": {"damage": 8, "type": "poison"}}
    orders = [{"do": "wait", "for": "9 rounds"}]
    east = {"b": DUMMY | attacker(fang, count=1)}
    dealt = []
    for has_it in (False, True):
        west = {"a": hero("rogue", 5, hp=500, orders=orders, uncanny_dodge=has_it)}
        dealt.append(damage(play_with_dice(scene(west, east, 3, ruleset=ruleset), then=3), "a"))
    assert len(dealt[0]) == 2
    assert dealt[1] == [amount // 2 for amount in dealt[0]]


@pytest.mark.parametrize("base", ["monk", "rogue"])
def test_evasion_comes_at_level_7(base):
    blast = caster(save="dex half", damage=20, dc=10)
    taken = [sum(damage(fight(hero(base, level), blast), "a")) for level in (6, 7)]
    assert taken == [10, 0]


@pytest.mark.parametrize(
    ("trait", "condition"),
    [
        ("brave", "frightened"),
        ("steel-will", "frightened"),
        ("fey-ancestry", "charmed"),
        ("dwarven-resilience", "poisoned"),
    ],
)
def test_a_trait_gives_advantage_against_a_condition(trait, condition):
    jinx = caster(save="int negates", condition=condition)
    log = fight(hero("ranger", 1, trait, agent="idle"), jinx, 3, 17)
    assert log.of("save")[0]["total"] == 17


def test_a_javelin_is_kept_for_those_out_of_reach_unless_it_is_ordered():
    def weapon_used(feet, **more):
        return fight(hero("paladin", 1, **more), distance=feet).of("attack")[0]["ability"]

    assert (weapon_used(20), weapon_used(60)) == ("longsword", "javelin")
    assert weapon_used(20, orders=[{"do": "attack", "with": "javelin"}]) == "javelin"


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("die_size(2d6 + 3)", 6),
        ("die_size(3) + one_die(3) + 1", 1),
        ("one_die(3d8 + 1d4)", 8),
        ("reroll(2d2 + 1, 2)", 5),
    ],
)
def test_the_dice_functions_that_features_use(formula, value):
    assert damage(fight({"hp": 50}, caster(then={"harm": formula})), "a") == [value]


def test_all_twelve_classes_can_be_in_one_fight():
    casters = ["bard", "cleric", "druid", "sorcerer", "warlock", "wizard"]
    west = {base: hero(base, 12) for base in CLASSES}
    east = {base: hero(base, 12) for base in casters}
    assert play(scene(west, east, distance=30)).of("damage")


def test_a_feat_that_is_not_played_is_reported():
    scenario = des.load(scene({"a": hero("ranger", 4, "sharpshooter")}, {"b": DUMMY}))
    assert any("sharpshooter" in warning for warning in scenario.warnings)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_class_fights_under_every_ruleset(ruleset):
    west = {base: {"base": base, "level": 12, "agent": "default"} for base in CLASSES}
    east = {"b": DUMMY | {"count": 4, "hp": 300, "agent": "default"}}
    log = play(scene(west, east, 12, ruleset=ruleset, distance=20))
    assert {line["actor"] for line in log.of("attack")} >= set(CLASSES)
    assert {"divine smite", "action surge", "stunning strike", "frenzy"} <= set(offers(log))


@pytest.mark.parametrize(("next_enemy_at", "surges"), [(10, 1), (100, 0)])
def test_a_fighter_surges_only_with_an_enemy_left_to_hit(next_enemy_at, surges):
    east = {"b": DUMMY | {"hp": 20, "at": [5, 0]}, "c": DUMMY | {"at": [next_enemy_at, 0]}}
    fighter = hero("fighter", 2, at=[0, 0], weapons=[MAUL], great_weapon_fighting=False)
    fighter["orders"] = [{"do": "attack", "target": "b"}]
    scenario = scene({"a": fighter}, east)
    del scenario["distance"]
    log = play_with_dice(scenario, then=15)
    assert offers(log).count("action surge") == surges
    assert len(bonuses(log)) == 1 + surges


def test_a_ranger_with_no_spells_leaves_its_slots_unused():
    log = fight(hero("ranger", 3, spells=[]))
    assert bonuses(log)
    assert not log.of("cast")
    with pytest.raises(des.InputError, match="`slots` does nothing without `spells`"):
        fight(hero("ranger", 3, spells=[], slots={1: 2}))


@pytest.mark.parametrize("ruleset", ["splinter", "count-up-opposed", "tccs"])
@pytest.mark.parametrize(
    ("base", "feature"), [("fighter", "improved critical"), ("barbarian", "brutal critical")]
)
def test_a_feature_that_a_rulesets_attack_roll_ignores_is_reported(ruleset, base, feature):
    scenario = scene({"a": hero(base, 9)}, {"b": DUMMY}, ruleset=ruleset)
    warnings = " ".join(map(str, des.run(scenario, seed=1).scenario.warnings))
    assert (feature in warnings) == (ruleset != "tccs")
