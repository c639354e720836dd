"""The Continuous Combat System, rule by rule."""

from collections import Counter

import pytest
from arena import JAB, brawl, duel, many, play

# With the initiative die fixed, an action begun on 1 resolves on 1 + ROLL + its modifier.
ROLL = 3


def fight(a, b=None, rules=None, **scenario):
    return play(
        duel(a, b, ruleset="tccs", rules={"initiative_die": ROLL, **(rules or {})}, **scenario)
    )


def attacker(weapon, repeat=1, **member):
    return {"weapons": [weapon], "orders": [{"do": "attack", "repeat": repeat}], **member}


def jab_on(tick, damage=1):
    wait = [{"do": "wait", "ticks": tick - 1 - ROLL}] if tick > 1 + ROLL else []
    return {"spells": [JAB | {"damage": damage}], "orders": [*wait, {"do": "cast", "target": "a"}]}


def test_a_medium_sword_first_strikes_evenly_on_6_to_11():
    logs = many(duel(attacker("longsword"), ruleset="tccs", time_limit=12), 1200)
    counts = Counter(log.ticks("attack")[0] for log in logs)
    assert sorted(counts) == [6, 7, 8, 9, 10, 11]
    assert list(counts.values()) == pytest.approx([200] * 6, abs=45)
    assert logs[0].of("action").pick("tick", "seconds") == [(1, 6.0)]


@pytest.mark.parametrize(
    ("weapon", "factor"),
    [
        ({"base": "dagger", "size": "tiny"}, 0),
        ("dagger", 2),
        ("dart", 2),
        ("sling", 2),
        ("longsword", 4),
        ("shortbow", 4),
        ("light-crossbow", 4),
        ("heavy-crossbow", 4),
        ("bastard-sword", 6),
        ("longbow", 6),
        ("greatsword", 8),
        ({"base": "greatsword", "size": "small"}, 8),
        ("halberd", 10),
        ({"base": "longsword", "quality": "magical"}, 2),
        ({"base": "longsword", "quality": "cursed"}, 6),
        ({"base": "halberd", "quality": "magical"}, 5),
        ({"base": "halberd", "quality": "cursed"}, 15),
        ({"base": "longsword", "speed_factor": 7}, 7),
    ],
)
def test_speed_factors(weapon, factor):
    assert fight(attacker(weapon)).ticks("attack")[0] == 1 + ROLL + factor


@pytest.mark.parametrize(
    ("size", "modifier"), [("tiny", 0), ("small", 2), ("man-sized", 4), ("large", 6), ("giant", 10)]
)
def test_natural_attacks_go_by_the_size_of_the_creature(size, modifier):
    assert fight(attacker("bite", size=size)).ticks("attack") == [1 + ROLL + modifier]


@pytest.mark.parametrize(
    ("power", "modifier"),
    [
        ({"kind": "breath"}, 3),
        ({"kind": "innate"}, 3),
        ({"kind": "misc"}, 5),
        ({"kind": "potion"}, 1),
        ({"kind": "ring"}, 3),
        ({"kind": "rod"}, 4),
        ({"kind": "scroll"}, 7),
        ({"kind": "scroll", "casting_time": 2}, 2),
        ({"kind": "protection-scroll"}, 4),
        ({"kind": "staff"}, 4),
        ({"kind": "wand"}, 3),
        ({"kind": "wand", "casting_time": 9}, 9),
        ({"kind": "spell"}, 7),
        ({"kind": "spell", "casting_time": "1 round"}, 10),
    ],
)
def test_spells_powers_and_items(power, modifier):
    user = {"items": [JAB | {"level": 7} | power], "orders": [{"do": "use", "with": "jab"}]}
    assert fight(user).ticks("cast") == [1 + ROLL + modifier]


def blows(log, actor="a"):
    """How many attacks each initiative phase had."""
    made = Counter(line["action_id"] for line in log.of("attack", actor=actor))
    return [made[line["action_id"]] for line in log.of("action", actor=actor, action="attack")]


def test_further_blows_come_one_tick_apart_and_the_next_roll_follows_the_last():
    log = fight(attacker("longsword", 2, attacks=3))
    assert log.ticks("attack") == [8, 9, 10, 17, 18, 19]
    assert log.ticks("phase", phase="initiative") == [1, 10]


def test_further_shots_come_a_speed_factor_apart():
    assert fight(attacker("longbow")).ticks("attack") == [10, 16]
    assert fight(attacker({"base": "dart", "size": "tiny"}, attacks=3)).ticks("attack") == [4, 5, 6]


@pytest.mark.parametrize(
    ("edition", "attacks", "pace", "pattern"),
    [
        ("adnd", "1/2", [], [1, 0]),
        ("adnd", "3/2", [], [1, 2]),
        ("adnd", "1/2", ["haste"], [1, 1]),
        ("adnd", "1", ["haste"], [1, 2]),
        ("adnd", "3/2", ["haste"], [2, 2]),
        ("adnd", "2", ["haste"], [2, 3]),
        ("adnd", "5/2", ["haste"], [3, 3]),
        ("adnd", "3/2", ["slow"], [1, 1]),
        ("adnd", "1", ["slow"], [1, 0]),
        ("adnd", "1", ["haste", "slow"], [1, 1]),
        ("odnd", "1", ["haste"], [2, 2]),
        ("odnd", "3", ["haste"], [4, 4]),
        ("odnd", "2", ["slow"], [1, 1]),
        ("odnd", "1", ["slow"], [1, 0]),
    ],
)
@pytest.mark.parametrize("ruleset", ["tccs", "phased"])
def test_haste_and_slow_move_the_attack_rank(ruleset, edition, attacks, pace, pattern):
    charms = [{"name": name, "condition": name, "harmful": False} for name in pace]
    orders = [*({"do": "cast", "with": name} for name in pace), {"do": "attack", "repeat": 4}]
    combatant = {"weapons": "longsword", "attacks": attacks, "spells": charms, "orders": orders}
    assert blows(play(duel(combatant, ruleset=ruleset, rules={"edition": edition}))) == pattern * 2


def test_a_weapon_of_speed_also_strikes_on_the_roll():
    assert fight(attacker({"base": "longsword", "quality": "speed"})).ticks("attack") == [4, 8]


def test_a_heavy_crossbow_starts_loaded_and_rearms_for_a_round():
    log = fight(attacker("heavy-crossbow", 2))
    assert log.ticks("attack") == [8, 25]
    assert log.of("phase", phase="rearm").pick("tick", "ticks") == [(8, 10)]
    assert fight(attacker({"base": "heavy-crossbow", "reload": 2}, 2)).ticks("attack") == [8, 35]


def test_ties_roll_for_the_second_and_what_is_still_tied_is_simultaneous():
    killer = {"hp": 1, "spells": [JAB], "orders": [{"do": "cast"}]}
    logs = many(duel(killer, killer, ruleset="tccs", rules={"initiative_die": ROLL}), 600)
    for log in logs:
        (_, a), (_, b) = log.of("tie", tick=4, rolled_for="second").pick("actor", "roll")
        assert log[-1]["winner"] == (None if a == b else "west" if a < b else "east")
    assert sum(log[-1]["reason"] == "all_down" for log in logs) == pytest.approx(100, abs=30)


def mage(**spell):
    """It rolls on 11, so its casting covers 15 to 19."""
    orders = [{"do": "wait", "ticks": 10}, {"do": "cast", "repeat": 2}]
    return {"spells": [JAB | {"level": 5, "uses": 1} | spell], "orders": orders}


@pytest.mark.parametrize("kind", ["spell", "scroll"])
@pytest.mark.parametrize("hit_on", [15, 18])
def test_damage_in_the_casting_time_loses_the_spell_and_the_caster_defends(hit_on, kind):
    log = fight(mage(kind=kind), jab_on(hit_on))
    assert log.of("interrupt").pick("tick", "phase", "spent") == [(hit_on, "cast", True)]
    assert log.phases()[-1] == ("defend", hit_on, 19 - hit_on)
    assert log.ticks("condition", condition="defending") == [hit_on]
    assert log.ticks("condition_end") == log.ticks("wasted", cause="none left") == [19]
    assert not log.of("check")


def test_no_other_item_can_be_disrupted():
    log = fight(mage(kind="wand", casting_time=5), jab_on(16, 50))
    assert log.ticks("cast", actor="a") == [19]


@pytest.mark.parametrize("hit_on", [12, 14])
def test_seven_damage_before_casting_backfires_35_times_in_100(hit_on):
    scenario = duel(
        mage(), jab_on(hit_on, 7), ruleset="tccs", rules={"initiative_die": ROLL}, time_limit=20
    )
    logs = many(scenario, 800)
    backfired = [log for log in logs if log.of("backfire")]
    assert len(backfired) == pytest.approx(280, abs=45)
    assert not any(log.of("interrupt") for log in logs)
    assert all(log.of("damage", actor="a").pick("target") == [("a",)] for log in backfired)


def test_damage_before_the_initiative_phase_does_not_count():
    assert fight(mage(), jab_on(10, 50)).ticks("cast", actor="a") == [19]


def test_a_helpful_spell_that_backfires_only_fizzles():
    log = fight(mage(damage=None, healing=5), jab_on(12, 20))
    assert log.of("backfire").pick("chance", "harmful") == [(100, False)]
    assert not log.of("heal")


def with_tactic(member, lines, reactions, enemy):
    tactic = {"lines": lines, "reactions": reactions}
    return fight(member | {"agent": "own"}, enemy, agents={"own": tactic}, time_limit=30)


def test_a_caster_who_gives_up_keeps_the_spell_but_waits_out_the_phase():
    caster = {"spells": [JAB | {"level": 5, "uses": 1}], "orders": [{"do": "wait", "ticks": 10}]}
    log = with_tactic(caster, [{"do": "cast"}], [{"when": "hit", "do": "abort"}], jab_on(12))
    assert log.ticks("abort") == [12]
    assert log.phases()[2:4] == [("defend", 12, 7), ("initiative", 19, ROLL)]
    assert log.ticks("cast", actor="a") == [27]


def test_a_change_of_mind_is_free_and_rolls_again():
    combatant = {"weapons": ["halberd", "bite"]}
    bite = [{"when": "hit", "do": "attack", "with": "bite"}]
    log = with_tactic(combatant, [{"do": "attack", "with": "halberd"}], bite, jab_on(6))
    assert log.ticks("abort") == [6]
    assert log.of("attack").pick("tick", "ability")[0] == (6 + ROLL + 4, "bite")


def test_choosing_the_same_again_gets_no_new_roll():
    log = with_tactic(
        {"weapons": "halberd"}, [{"do": "attack"}], [{"when": "anything", "do": "abort"}], jab_on(6)
    )
    assert not log.of("abort")
    assert log.ticks("attack") == [14, 27]


@pytest.mark.parametrize(("asked", "cost"), [(None, 1), (4, 4), (10, 10), (15, 10)])
def test_other_actions_cost_1_to_10(asked, cost):
    log = fight({"orders": [{"do": "other", "ticks": asked}]})
    assert log.phases() == [("initiative", 1, ROLL), ("other", 1 + ROLL, cost)]


def test_a_side_action_runs_beside_the_main_one():
    orders = [{"do": "other", "ticks": 9, "beside": True}, {"do": "attack", "repeat": 2}]
    log = fight({"weapons": "longsword", "orders": orders})
    assert log.of("action").pick("tick", "action", "beside")[:2] == [
        (1, "other", True),
        (1, "attack", False),
    ]
    assert ("other", 4, 9) in log.phases()
    assert log.ticks("attack") == [8, 15]


@pytest.mark.parametrize(("duration", "ticks"), [("2 rounds", 20), ("1 turn", 100)])
def test_durations_convert(duration, ticks):
    log = fight({"spells": [{"base": "shield", "duration": duration}], "orders": [{"do": "cast"}]})
    assert log.ticks("condition_end")[0] - log.ticks("condition")[0] == ticks


@pytest.mark.parametrize(("pace", "feet"), [("blessed", 60), ("haste", 120), ("slow", 30)])
def test_a_human_moves_12_feet_a_tick_with_no_roll(pace, feet):
    orders = [{"do": "cast"}, {"do": "move", "to": [-250, 0]}]
    log = fight(
        {
            "spells": [{"name": "charm", "level": 0, "condition": pace, "harmful": False}],
            "orders": orders,
        }
    )
    assert 5 * sum(tick <= 1 + ROLL + 5 for tick in log.ticks("move")) == feet


def test_a_later_blow_of_a_routine_switches_target_or_stops():
    west = {
        "a": {"weapons": [{"name": "axe", "damage": 5}], "attacks": 3, "orders": [{"do": "attack"}]}
    }
    log = play(brawl(west, {"b": {"hp": 1}, "c": {"hp": 1}, "d": {"at": [100, 0]}}, ruleset="tccs"))
    assert sorted(log.of("down").pick("actor")) == [("b",), ("c",)]
    assert len(log.of("attack")) == 2
