"""The default agent under `rounds`. Each case has one choice that any player would make."""

import pytest
from arena import many, play

POST = {"hp": 200, "ac": 10}
SURE = {"attack_bonus": 50}
BRUTE = {"hp": 60, "weapons": [{"base": "club", "damage": 5} | SURE]}
SWORDSMAN = {"hp": 60, "weapons": [{"base": "longsword", "damage": 5} | SURE]}
ARCHER = {"hp": 30, "weapons": [{"base": "longbow", "damage": 5} | SURE]}
TWO_BLOWS = {"base": "ranger", "level": 5, "spells": [], "weapons": SWORDSMAN["weapons"]}
FIRST, LAST = {"initiative_bonus": 50}, {"initiative_bonus": -50}
SPARK = {"name": "spark", "level": 0, "damage": 4, "range": 120, "uses": "unlimited"}
BLAST = {"name": "blast", "level": 3, "damage": 20, "range": 120, "area": 15, "uses": 2}
# It gives a condition that damage ends, to everyone who is close by.
SHOO = {"name": "shoo", "level": 0, "range": 0, "area": 30, "targets": 9, "harmful": True}
SHOO |= {"uses": 1, "then": {"gives": {"mark": "turned", "lasts": "9 rounds", "ends_on": "damage"}}}


def fight(game, west, east, rounds=1, **keys):
    """The west plays as it likes, and the east does only as ordered."""
    sides = {"west": {"members": west}, "east": {"agent": "idle", "members": east}}
    limit = f"{rounds} rounds"
    return {"game": game, "ruleset": "rounds", "time_limit": limit, "sides": sides} | keys


def at(x, y=0):
    return {"at": [x, y]}


def actions(log, actor="a"):
    return [line["action"] for line in log.of("action", actor=actor)]


def targets(log, actor="a"):
    return [line["target"] for line in log.of("attack", actor=actor)]


def spells(log, actor="a"):
    return [line["ability"] for line in log.of("cast", actor=actor)]


def steps(log, actor="a"):
    return len(log.of("move", actor=actor))


def beside_the_turned(other):
    """`a` stands by an enemy whom a friend turns at once. Any `other` is too far off for that."""
    priest = {"hp": 20, "spells": [SHOO], "orders": [{"do": "cast", "target": "b"}]}
    west = {"a": SWORDSMAN | LAST | at(0), "priest": priest | FIRST | at(20, 20)}
    return west, {"b": POST | at(5)} | other


def test_it_leaves_the_turned_for_one_who_still_fights():
    west, east = beside_the_turned({"c": POST | at(-30)})
    east["b"] |= {"speed": 0}
    assert targets(play(fight("5e", west, east))) == ["c"]


def test_it_does_not_spend_the_rest_of_a_turn_chasing_one_who_flees():
    east = {"b": {"hp": 1} | at(5), "runner": POST | LAST | {"conditions": ["turned"]} | at(-20)}
    log = play(fight("5e", {"a": TWO_BLOWS | FIRST | at(0)}, east | {"c": POST | at(400)}))
    assert not log.of("action", actor="a", target="runner")


@pytest.mark.parametrize(("other", "strikes"), [({"c": POST | at(-200)}, False), ({}, True)])
def test_an_opportunity_attack_frees_the_turned_only_if_it_is_the_last_enemy(other, strikes):
    west, east = beside_the_turned(other)
    assert bool(play(fight("5e", west, east)).of("offer", actor="a")) == strikes


@pytest.mark.parametrize(("feet", "taken"), [(30, 5), (50, 0)])
def test_it_follows_the_last_enemy_who_flees_only_to_strike_at_once(feet, taken):
    east = {"b": POST | LAST | {"conditions": ["turned"]} | at(feet)}
    assert steps(play(fight("5e", {"a": BRUTE | FIRST | at(0)}, east))) == taken


def test_a_second_attack_does_not_stray_onto_a_sleeper():
    east = {"b": {"hp": 1} | at(5), "c": POST | {"conditions": ["asleep"]} | at(5, 5)}
    west = {"a": BRUTE | {"attacks": 2} | at(0)}
    assert targets(play(fight("d20", west, east | {"d": POST | at(300)}))) == ["b"]


def test_a_club_does_not_wake_a_sleeper_while_another_enemy_is_awake():
    east = {"b": POST | {"conditions": ["asleep"]} | at(5), "c": POST | at(-200)}
    assert not targets(play(fight("old-school", {"a": BRUTE | at(0)}, east)))


@pytest.mark.parametrize(("friend", "strikes"), [("sword", []), ("mace", ["b"])])
def test_a_sleeper_is_left_to_a_friend_who_can_slay_it(friend, strikes):
    west = {"a": BRUTE | at(0), "friend": {"hp": 9, "weapons": [friend]} | at(-200)}
    east = {"b": POST | {"conditions": ["asleep"]} | at(5)}
    assert targets(play(fight("old-school", west, east))) == strikes


def test_a_blast_is_not_laid_over_sleepers_to_catch_one_who_is_awake():
    sleepers = {f"s{y}": BRUTE | {"conditions": ["asleep"]} | at(60, y) for y in (-5, 5)}
    wide = {"name": "wide", "level": 3, "damage": 20, "cone": 90}
    west = {"a": {"hp": 20, "spells": [SPARK, wide]} | at(0)}
    east = sleepers | {"s0": sleepers["s5"] | at(55), "b": BRUTE | at(60)}
    assert spells(play(fight("d20", west, east))) == ["spark"]


def test_a_five_foot_step_leaves_the_reach_of_the_enemy_who_is_not_the_target():
    east = {"b": BRUTE | FIRST | at(-5), "c": BRUTE | {"hp": 1} | at(60)}
    log = play(fight("pathfinder", {"a": ARCHER | at(0)}, east))
    assert (steps(log), targets(log)) == (1, ["c"])
    assert log.of("move", actor="a")[0]["x"] - log.of("join", actor="b")[0]["x"] == 10


def test_no_step_is_taken_that_leaves_it_in_reach():
    east = {"b": BRUTE | {"weapons": [{"base": "club", "reach": 15}]} | at(5)}
    log = play(fight("pathfinder", {"a": {"hp": 60, "spells": [SPARK]} | at(0)}, east))
    assert actions(log) == ["cast"]
    assert not steps(log)


@pytest.mark.parametrize(("reach", "taken"), [(10, 1), (5, 0)])
def test_it_backs_away_to_shoot_if_that_draws_no_attack(reach, taken):
    east = {"b": POST | {"weapons": [{"base": "club", "reach": reach}]} | at(5)}
    log = play(fight("5e", {"a": ARCHER | at(0)}, east))
    assert (steps(log), targets(log)) == (taken, ["b"])


@pytest.mark.parametrize(("feet", "used"), [(30, "ray"), (5, "spark")])
def test_a_ray_gives_way_to_a_spell_with_no_attack_roll_beside_an_enemy(feet, used):
    ray = SPARK | {"name": "ray", "damage": 5, "attack": "armor"} | SURE
    west = {"a": {"hp": 30, "spells": [SPARK, ray]} | at(0)}
    assert spells(play(fight("5e", west, {"b": POST | BRUTE | at(feet)}))) == [used]


def test_it_steps_into_a_flank():
    west = {"a": BRUTE | at(10), "friend": BRUTE | LAST | {"agent": "idle"} | at(5, -5)}
    for game, taken in [("pathfinder", 1), ("5e", 0)]:
        assert steps(play(fight(game, west, {"b": POST | at(5)}))) == taken


@pytest.mark.parametrize(("hp", "used"), [(8, "spark"), (60, "blast")])
def test_a_blast_is_kept_when_the_fight_is_nearly_won(hp, used):
    west = {"a": {"hp": 60, "spells": [SPARK, BLAST]} | FIRST | at(0), "friend": BRUTE | at(0, 5)}
    west["friend"] |= {"attacks": 4}
    east = {f"b{y}": BRUTE | {"hp": hp} | at(90, y) for y in (0, 5)}
    assert spells(play(fight("5e", west, east))) == [used]


def test_a_blast_is_not_spent_on_one_weak_enemy():
    west = {"a": {"hp": 20, "spells": [SPARK, BLAST]} | at(0)}
    east = {"b": BRUTE | {"hp": 6} | at(60), "far": BRUTE | {"hp": 500} | at(-600)}
    assert spells(play(fight("5e", west, east))) == ["spark"]


def test_a_power_that_gives_no_opening_is_used_with_no_step():
    glare = {"name": "glare", "kind": "innate", "damage": 4, "range": 120, "uses": "unlimited"}
    for power, taken in [(glare, 0), (SPARK, 1)]:
        west = {"a": {"hp": 30, "spells": [power]} | at(0)}
        assert steps(play(fight("pathfinder", west, {"b": BRUTE | at(5)}))) == taken


def test_an_emanation_is_used_from_where_it_catches_someone():
    burn = {"name": "burn", "level": 0, "range": 0, "area": 15, "damage": 5, "uses": "unlimited"}
    east = {"b": BRUTE | {"hp": 15} | at(10), "c": BRUTE | {"hp": 5} | at(-25)}
    log = play(fight("5e", {"a": {"hp": 60, "spells": [burn]} | at(0)}, east))
    assert actions(log)[0] == "cast"


def test_it_carries_a_healing_burst_to_a_fallen_friend():
    cleric = {"base": "cleric", "level": 3, "spells": []} | LAST | at(0)
    west = {"a": cleric, "friend": {"hp": 1, "con": 18} | at(45)}
    east = {"b": BRUTE | FIRST | {"orders": [{"do": "attack"}], "hp": 500} | at(50)}
    west["friend"] |= {"hp": 4, "ac": 0, "weapons": BRUTE["weapons"], "agent": "idle"}
    log = play(fight("pathfinder", west, east))
    assert (steps(log), spells(log)) == (3, ["channel energy (to heal)"])


@pytest.mark.parametrize(("east", "taken"), [(BRUTE, 9), (ARCHER, 11)])
def test_a_walk_with_no_attack_stops_short_of_all_but_an_archer(east, taken):
    assert steps(play(fight("5e", {"a": BRUTE | at(0)}, {"b": east | at(60)}))) == taken


@pytest.mark.parametrize(("feet", "done"), [(50, ["defend", "wait"]), (30, ["move", "attack"])])
def test_it_stays_with_its_archer_unless_it_can_strike_in_this_turn(feet, done):
    west = {"a": BRUTE | FIRST | at(0), "bow": ARCHER | at(0, 5)}
    assert actions(play(fight("5e", west, {"b": BRUTE | at(feet)}))) == done


def test_it_does_not_dodge_a_shooter_whom_it_could_shoot():
    west = {"a": ARCHER | {"ac": 20} | at(0)}
    east = {"b": {"hp": 12, "weapons": ["longbow"]} | at(100)}
    assert actions(play(fight("5e", west, east))) == ["attack"]


def test_it_keeps_its_full_attack_when_a_nearer_enemy_would_stop_its_walk():
    west = {"a": BRUTE | {"attacks": 2} | at(0)}
    east = {"b": POST | at(10), "c": BRUTE | {"hp": 1} | at(20)}
    assert targets(play(fight("pathfinder", west, east))) == ["b", "b"]


def test_it_moves_between_the_attacks_of_extra_attack():
    east = {"b": {"hp": 1} | at(5), "c": POST | at(-20)}
    log = play(fight("5e", {"a": TWO_BLOWS | at(0)}, east, rounds=2))
    assert targets(log) == ["b", "c", "c", "c"]


def test_an_attack_that_is_left_over_is_not_kept_for_the_next_turn():
    east = {"b": {"hp": 1} | at(5), "c": POST | at(-60)}
    assert targets(play(fight("5e", {"a": TWO_BLOWS | at(0)}, east, rounds=2))) == ["b", "c", "c"]


def test_it_does_not_charge_out_of_two_enemies_reach():
    near = {f"b{y}": BRUTE | FIRST | at(5, y) for y in (0, 5)}
    east = near | {"c": BRUTE | {"hp": 20} | at(-30)}
    a = BRUTE | {"weapons": [*BRUTE["weapons"], "sling"]} | at(0)
    for log in many(fight("pathfinder", {"a": a}, east), 5):
        assert actions(log) == ["attack"]


def test_a_web_is_cast_on_one_who_has_yet_to_reach_anyone():
    caster = {"base": "magic-user", "level": 3, "spells": ["web", "magic missile"]} | at(0)
    log = play(fight("old-school", {"a": caster}, {"b": BRUTE | {"hp": 19} | at(10)}))
    assert spells(log) == ["web"]


def test_it_shoots_an_enemy_who_is_stuck_and_does_not_walk_up_to_it():
    a = {"hp": 30, "weapons": ["shortbow", {"base": "sword", "damage": "2d6"}]} | at(0)
    for conditions, done in [(["entangled"], "shortbow"), ([], "sword")]:
        east = {"b": BRUTE | {"conditions": conditions} | at(20)}
        log = play(fight("old-school", {"a": a}, east))
        assert log.of("attack", actor="a").pick("ability") == [(done,)]


def test_it_does_not_walk_into_a_friends_web():
    mage = {"base": "magic-user", "level": 3, "spells": ["web"]} | at(20, 10)
    west = {"a": BRUTE | at(-20), "mage": mage | {"orders": [{"do": "cast", "target": "b"}]}}
    log = play(fight("old-school", west, {"b": BRUTE | at(20)}, rounds=2))
    assert spells(log, "mage") == ["web"]
    assert not targets(log)


def test_a_barbarian_with_a_javelin_in_hand_is_not_taken_for_a_frail_caster():
    a = {"base": "barbarian", "level": 3, "weapons": [{"base": "javelin", "ammo": 1}, "greataxe"]}
    champion = {"hp": 300, "ac": 25, "weapons": [{"base": "club", "damage": 14} | SURE]}
    west = {"a": a | at(0), "champion": champion | {"agent": "idle"} | at(0, 50)}
    log = play(fight("5e", west, {"b": BRUTE | {"hp": 200} | at(25)}, rounds=2))
    assert log.of("attack", actor="a", ability="greataxe")


def test_it_does_not_walk_up_to_an_enemy_whom_it_cannot_hurt():
    east = {
        "b": POST | {"immune": ["weapons"]} | at(20),
        "c": POST | {"immune": ["weapons"]} | at(30),
    }
    east["b"] |= BRUTE
    assert actions(play(fight("5e", {"a": BRUTE | at(0)}, east)))[0] == "defend"


def test_a_beast_does_not_walk_to_a_sleeper_whom_it_cannot_wake():
    west = {
        "a": BRUTE | {"type": "animal"} | at(0),
        "pal": BRUTE | {"conditions": ["asleep"]} | at(-15),
    }
    log = play(fight("old-school", west, {"b": POST | at(100)}))
    assert log.of("action", actor="a").pick("target") == [("b",)]


def test_a_rage_is_kept_for_a_turn_with_an_attack():
    ghost = POST | {"immune": ["weapons"]}
    for east, used in [(BRUTE, ["rage"]), (ghost, [])]:
        log = play(fight("5e", {"a": {"base": "barbarian"} | at(0)}, {"b": east | at(20)}))
        assert spells(log) == used


def test_a_spell_with_later_uses_is_not_cast_anew_while_it_runs():
    cleric = {"base": "cleric", "level": 7, "spells": ["spiritual weapon"]} | at(0)
    log = play(fight("5e", {"a": cleric}, {"b": BRUTE | {"hp": 500} | at(5)}, rounds=3))
    assert ["again" in name for name in spells(log)] == [False, True, True]


def test_a_zone_is_not_laid_twice_on_one_enemy():
    mage = {"hp": 30, "level": 9, "spells": [{"base": "black tentacles", "uses": 3}]}
    east = {"b": BRUTE | {"hp": 500} | at(60)}
    log = play(fight("pathfinder", {"a": mage | at(0)}, east, rounds=3))
    assert spells(log).count("black-tentacles") == 1


def test_an_enemy_who_only_drains_strength_counts_as_dangerous():
    touch = {"name": "touch", "kind": "natural", "damage": 0} | SURE
    touch |= {"plus": {"drain": {"str": "1d6"}}}
    weak = {"hp": 20, "weapons": [{"base": "club", "damage": 1} | SURE]}
    east = {"b": weak | at(5), "shade": {"hp": 20, "weapons": [touch]} | at(-5)}
    assert targets(play(fight("pathfinder", {"a": BRUTE | at(0)}, east))) == ["shade"]


def test_a_condition_is_not_renewed_for_its_temporary_hit_points():
    a = BRUTE | {"level": 6, "spells": [{"base": "aid", "uses": "unlimited"}]} | at(0)
    east = {"b": BRUTE | {"hp": 500, "orders": [{"do": "attack", "repeat": 4}]} | at(5)}
    east["b"] |= {"weapons": [{"base": "club", "damage": 12} | SURE]}
    assert spells(play(fight("pathfinder", {"a": a}, east, rounds=4))) == ["aid"]


def test_a_caster_with_no_spells_left_keeps_out_of_a_melee():
    mage = {"hp": 6, "weapons": ["dagger"], "spells": [SPARK | {"uses": 1}]}
    west = {"a": mage | at(-20), "friend": BRUTE | {"attacks": 2} | at(0)}
    assert not steps(play(fight("old-school", west, {"b": POST | BRUTE | at(5)}, rounds=3)))


def test_a_paladin_blesses_its_friends_while_the_enemy_is_far_off():
    west = {"a": {"base": "paladin", "level": 5} | FIRST, "friend": ARCHER | {"count": 3}}
    west["friend"] |= {"weapons": ["longbow"]}
    east = {"b": {"hp": 90, "ac": 16, "count": 3, "weapons": [{"base": "club", "damage": 12}]}}
    assert spells(play(fight("5e", west, east, distance=150))) == [
        "bless (level 2)"
    ]  # for all four


def with_one_dying(helper, **side):
    """An enemy fells `victim` at once. The west still outnumbers it three to one."""
    west = {"a": helper | LAST | at(0), "victim": {"hp": 4, "ac": 0, "agent": "idle"} | at(20)}
    west |= {"others": POST | {"count": 2, "agent": "idle"} | at(-100)}
    east = {"b": ARCHER | FIRST | {"orders": [{"do": "attack", "target": "victim"}]} | at(100)}
    scenario = fight("pathfinder", west, east)
    scenario["sides"]["east"] |= side
    return play(scenario)


def test_one_who_has_a_cure_casts_it_in_place_of_first_aid():
    cure = {"name": "cure", "level": 1, "healing": 8, "range": 30}
    assert actions(with_one_dying(BRUTE | {"spells": [cure]}))[0] == "cast"
    assert "stabilize" in actions(with_one_dying(BRUTE))


def test_those_who_fight_the_players_give_no_first_aid():
    assert "stabilize" not in actions(with_one_dying(BRUTE, players=True))


BREATH = {"name": "breath", "level": 0, "damage": 30, "cone": 10, "uses": "unlimited"}


@pytest.mark.parametrize(("place", "squares"), [(at(40), 6), (at(35, 35), 6), (at(30, 25), 4)])
def test_it_walks_only_until_its_cone_covers_the_target(place, squares):
    """A 10 ft cone covers two squares ahead and one aside, but only one along a diagonal."""
    a = {"hp": 30, "speed": 30, "spells": [BREATH]} | at(0)
    log = play(fight("pathfinder", {"a": a}, {"b": POST | place}))
    assert (steps(log), spells(log)) == (squares, ["breath"])


@pytest.mark.parametrize(("agent", "sets_out"), [("default", False), ("idle", True)])
def test_it_leaves_a_sleeper_to_a_friend_who_stands_beside_it(agent, sets_out):
    west = {"a": BRUTE | at(0)}
    west |= {"sleeper": SWORDSMAN | {"conditions": ["asleep"]} | at(-15)}
    west |= {"near": BRUTE | {"agent": agent} | at(-20)}
    scenario = fight("old-school", west, {"b": POST | BRUTE | {"hp": 200} | at(30)})
    logs = many(scenario, 6)
    assert any(log.of("action", actor="a", target="sleeper") for log in logs) == sets_out


def test_one_who_can_shoot_does_not_enter_a_web_to_use_a_better_weapon():
    a = {"hp": 30, "weapons": [{"base": "shortbow", "damage": 1}, {"base": "sword", "damage": 30}]}
    mage = {"base": "magic-user", "level": 3, "spells": ["web"]} | at(20, 10)
    west = {"a": a | at(-40), "mage": mage | {"orders": [{"do": "cast", "target": "b"}]}}
    west["a"] |= {"speed": 60, "orders": [{"do": "wait", "ticks": "1 round"}]}
    log = play(fight("old-school", west, {"b": ARCHER | {"hp": 200} | at(20)}, rounds=3))
    assert spells(log, "mage") == ["web"]
    assert log.of("attack", actor="a", ability="shortbow")
    assert not log.of("condition", actor="a", condition="entangled")


def test_a_turn_is_not_lost_to_a_spell_that_was_not_declared():
    """The cure becomes the best option only once the shot has landed, after the declarations."""
    cure = {"name": "cure", "level": 1, "healing": 50, "range": 30}
    west = {"a": BRUTE | {"spells": [cure]} | at(0)}
    west |= {"victim": SWORDSMAN | {"agent": "idle"} | at(-10)}
    east = {"b": {"hp": 200, "weapons": [{"base": "longbow", "damage": 55} | SURE]} | at(25)}
    east["b"] |= {"orders": [{"do": "attack", "target": "victim"}]}
    logs = many(fight("old-school", west, east), 8)
    assert {log.of("attack")[0]["actor"] for log in logs} == {"a", "b"}
    assert all(targets(log) == ["b"] for log in logs)


@pytest.mark.parametrize(("reach", "spell"), [(10, "spark"), (5, "breath")])
def test_a_frail_caster_walks_into_no_reach_for_a_spell_while_it_has_one_of_long_range(
    reach, spell
):
    west = {"a": {"hp": 6, "spells": [SPARK, BREATH]} | at(0)}
    west |= {"friend": BRUTE | {"attacks": 20, "agent": "idle"} | at(0, 20)}
    east = {"b": {"hp": 200, "weapons": [{"base": "club", "reach": reach}]} | at(25)}
    assert spells(play(fight("pathfinder", west, east))) == [spell]


@pytest.mark.parametrize(("distance", "walks"), [(20, False), (60, True)])
def test_after_a_shot_it_closes_in_only_if_its_next_turn_is_too_short_for_that(distance, walks):
    weapons = [{"base": "shortbow", "damage": 10} | SURE, {"base": "rapier", "damage": 40} | SURE]
    a = {"hp": 30, "weapons": weapons, "orders": [{"do": "attack", "with": "shortbow"}]}
    log = play(fight("5e", {"a": a | at(0)}, {"b": ARCHER | {"hp": 200} | at(distance)}))
    assert targets(log) == ["b"]
    assert bool(steps(log)) == walks
    assert all("best" in line["reason"] for line in log.of("action", actor="a", action="move"))
