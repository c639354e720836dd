"""Under `rounds`: the line of a charge, the moment of an aura, and what a broken move has cost."""

import pytest
from arena import brawl, duel, many, play, play_with_dice

import des

FIRST, LAST = {"initiative_bonus": 50}, {"initiative_bonus": -50}
SWORD = {"base": "longsword", "damage": 1, "attack_bonus": 50}
CHARGER = FIRST | {"at": [0, 0], "weapons": [SWORD], "orders": [{"do": "charge", "target": "b"}]}


def in_rounds(scenario, game, rounds=1, **rules):
    scenario = {key: value for key, value in scenario.items() if key != "distance"} | (
        {} if "at" in scenario["sides"]["west"]["members"]["a"] else {"distance": 5}
    )
    ruleset = {"extends": "rounds", **rules} if rules else "rounds"
    return scenario | {"game": game, "ruleset": ruleset, "time_limit": f"{rounds} rounds"}


def test_a_charge_keeps_to_its_line_though_a_diagonal_is_as_short():
    # The line to [40, 20] passes [10, 5] and [20, 10], and the diagonal passes [10, 10].
    scenario = brawl({"a": CHARGER, "c": {"at": [10, 10]}}, {"b": {"at": [40, 20]}})
    for log in many(in_rounds(scenario, "pathfinder"), 5):
        steps = log.of("move").pick("x", "y")
        assert [x for x, _ in steps] == [5, 10, 15, 20, 25, 30, 35]
        assert all(abs(y - x / 2) <= 2.5 for x, y in steps)
        assert log.of("attack", actor="a")


def test_a_straight_attack_ends_at_a_body_on_its_line():
    scenario = brawl({"a": CHARGER, "c": {"at": [20, 0]}}, {"b": {"at": [40, 0]}})
    log = play(in_rounds(scenario, "pathfinder", actions={"charge": {"needs": "true"}}))
    assert log.of("move").pick("x", "y") == [(5, 0), (10, 0), (15, 0)]
    assert not log.of("attack")


def test_straight_is_refused_on_an_action_that_does_not_run_at_a_target():
    scenario = duel({"orders": ["defend"]})
    with pytest.raises(des.InputError, match="`straight` is for an attack with a `step`"):
        des.load(in_rounds(scenario, "5e", actions={"defend": {"straight": True}}))


@pytest.mark.parametrize(
    ("orders", "bonus", "damage"),
    [
        ([{"do": "charge"}], 4 + 2 + 5, 1 + 7),
        ([{"do": "move", "toward": "b"}, {"do": "attack"}], 4, 1),
    ],
)
def test_a_powerful_charge_takes_a_charge_and_not_a_mere_walk(orders, bonus, damage):
    gore = {"name": "gore", "kind": "natural", "attack_bonus": 4, "damage": 1, "charge_to_hit": 5}
    bull = CHARGER | {
        "weapons": [gore | {"plus": {"if": "charged", "damage": 7}}],
        "orders": orders,
    }
    log = play_with_dice(in_rounds(duel(bull, {"at": [30, 0]}), "pathfinder"), then=10)
    assert log.of("attack").pick("bonus") == [(bonus,)]
    assert sum(line["amount"] for line in log.of("damage")) == damage


@pytest.mark.parametrize("game", ["5e", "pathfinder", "old-school"])
@pytest.mark.parametrize(("on_own_turn", "whose"), [(False, "b"), (True, "a")])
def test_an_aura_acts_as_a_turn_begins(game, on_own_turn, whose):
    aura = {"name": "heat", "within": 5, "damage": 1, "on_own_turn": on_own_turn}
    log = play(in_rounds(duel({"auras": [aura]}), game, rounds=3))
    assert log.ticks("damage", target="b") == log.ticks("turn", actor=whose)


def test_an_aura_misses_one_who_is_near_only_between_its_turns():
    runner = FIRST | {"at": [0, 0], "orders": [{"do": "move", "toward": "b"}]}
    aura = {"name": "heat", "within": 5, "damage": 1}
    leaver = LAST | {"at": [20, 0], "auras": [aura], "orders": [{"do": "move", "to": [60, 0]}]}
    assert not play(in_rounds(duel(runner, leaver), "5e", rounds=2)).of("damage", cause="heat")


def test_a_move_that_is_broken_off_pays_for_its_last_step():
    stumbles = {"stumble": {"when": "moves", "then": "interrupt"}}
    walker = {"at": [0, 0], "triggers": stumbles, "orders": [{"do": "move", "to": [200, 0]}]}
    log = play(in_rounds(duel(walker, {"at": [0, 50]}), "5e"))
    assert len(log.of("move")) == 60 / 5


def test_a_plain_attack_order_turns_to_a_weapon_that_can_be_used():
    archer = {"weapons": ["longbow", "sword"], "orders": ["attack"]}
    log = play(in_rounds(duel(archer, {"weapons": ["sword"]}), "old-school"))
    assert log.of("attack").pick("ability") == [("sword",)]


def test_a_weapon_that_cannot_be_used_is_not_drawn():
    weapons = [{"base": "dagger", "needs": "round > 5"}, "longbow", "sword"]
    log = play(in_rounds(duel({"weapons": weapons, "orders": ["attack"]}), "old-school"))
    assert log.of("draw").pick("ability") == [("sword",)]


def test_a_stat_blocks_value_of_a_target_says_how_to_read_it():
    rider = {"if": "target.block.hit_dice > 2", "damage": 1}
    scenario = duel({"weapons": [SWORD | {"plus": rider}], "orders": ["attack"]})
    with pytest.raises(des.InputError, match=r"`my_value: block\.hit_dice`.*`target\.my_value`"):
        des.load(scenario)


def grabber(**keys):
    jaws = {"name": "jaws", "kind": "natural", "attack_bonus": 50, "damage": 3, "plus": "grab"}
    return FIRST | {"cmb": 50, "cmd": 99, "weapons": [jaws], "agent": "default"} | keys


def test_a_pathfinder_constrictor_spends_its_action_on_its_hold():
    log = play_with_dice(in_rounds(duel(grabber(constrict=5)), "pathfinder", rounds=3), then=10)
    assert len(log.of("attack")) == 1
    assert [line["amount"] for line in log.of("damage")] == [3, 5] * 3


def test_a_pathfinder_holder_with_nothing_to_gain_lets_go_and_attacks():
    log = play_with_dice(in_rounds(duel(grabber()), "pathfinder", rounds=3), then=10)
    assert len(log.of("attack")) == 3
    assert log.ticks("condition_end", condition="grappled") == log.ticks("turn", actor="a")[1:]


def test_a_pathfinder_escape_takes_the_victims_standard_action():
    victim = {"weapons": [SWORD], "agent": "default"}
    scenario = in_rounds(duel(grabber(constrict=5, cmd=1), victim), "pathfinder")
    log = play_with_dice(scenario, then=10)
    assert log.ticks("condition_end", condition="grappled") == log.ticks("turn", actor="b")
    assert not log.of("attack", actor="b")


@pytest.mark.parametrize("game", ["pathfinder", "old-school"])
@pytest.mark.parametrize("key", ["regeneration", "fast_healing"])
def test_wounds_close_as_their_owners_turn_begins(game, key):
    log = play(in_rounds(duel({"hp": 50, "current_hp": 1, key: 2}), game, rounds=2))
    assert log.ticks("heal") == log.ticks("turn", actor="a")


@pytest.mark.parametrize("game", ["5e", "old-school"])
def test_one_who_is_turned_leaves_the_field(game):
    log = play(in_rounds(duel({"conditions": ["turned"]}), game, rounds=4))
    assert log.of("fled").pick("actor") == [("a",)]


def test_getting_out_of_a_pathfinder_web_takes_the_standard_action():
    web = {"name": "web", "plus": {"condition": "entangled", "escape": 1}, "uses": 1}
    archer = LAST | {"at": [30, 0], "weapons": ["longbow"], "agent": "default"}
    spider = FIRST | {"at": [0, 0], "spells": [web], "orders": ["cast"]}
    log = play_with_dice(in_rounds(duel(spider, archer), "pathfinder", rounds=2), then=10)
    first, second = log.ticks("turn", actor="b")
    assert log.ticks("condition_end", condition="entangled") == [first]
    assert log.ticks("attack", actor="b") == [second]


@pytest.mark.parametrize(("conditions", "attacks"), [([], 1), (["staggered"], 0)])
def test_one_who_is_staggered_cannot_both_draw_and_attack(conditions, attacks):
    orders = [{"do": "attack", "with": "dagger"}]
    fighter = {"base_attack": 1, "weapons": [SWORD, "dagger"], "orders": orders}
    log = play(in_rounds(duel(fighter | {"conditions": conditions}), "pathfinder"))
    assert len(log.of("attack")) == attacks


def test_a_mover_does_not_pace_between_squares_from_which_only_a_longer_weapon_reaches():
    wall = {f"c{y}": {"at": [5, y]} for y in (-5, 0, 5)}
    order = {"do": "move", "toward": "weakest enemy", "within": 5}
    pike = {"name": "pike", "damage": 1, "reach": 15}
    flyer = {"at": [10, 0], "fly": 60, "weapons": [pike], "orders": [order]}
    scenario = brawl({"a": flyer, **wall}, {"b": {"at": [0, 0], "hp": 1}})
    steps = play(in_rounds(scenario, "5e")).of("move").pick("x", "y")
    assert len(steps) == len(set(steps))
    assert max(map(abs, steps[-1])) == 5
