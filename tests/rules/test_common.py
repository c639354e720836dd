"""The d20 core that every ruleset shares: attacks, dying, spells and the end of a fight."""

import pytest
from arena import JAB, POST, RULESETS, brawl, duel, many, play


def doing(*orders, **member):
    return {"orders": list(orders), **member}


def wait(ticks):
    return {"do": "wait", "ticks": ticks}


def cast(name, target, **order):
    return {"do": "cast", "with": name, "target": target, **order}


def axe(damage):
    return [{"name": "axe", "damage": damage, "crit": "none"}]


def zap(name, **spell):
    return {"name": name, "level": 0, "uses": 99, **spell}


@pytest.mark.parametrize(("ac", "lowest_hit"), [(15, 10), (-50, 2), (99, 20)])
def test_a_hit_needs_the_ac_but_1_always_misses_and_20_always_hits(ac, lowest_hit):
    log = play(duel(doing({"do": "attack", "repeat": 300}, attack_bonus=5), {"ac": ac}))
    assert set(log.of("attack").pick("roll", "hit")) == {(r, r >= lowest_hit) for r in range(1, 21)}


@pytest.mark.parametrize(("damage", "dr", "dealt"), [("1d4-9", 0, 1), (7, 3, 4), (7, 10, 0)])
def test_a_hit_deals_at_least_1_before_reduction_and_never_heals(damage, dr, dealt):
    log = play(duel(doing({"do": "attack", "repeat": 9}, weapons=axe(damage)), {"dr": dr}))
    assert set(log.of("damage").pick("amount")) == {(dealt,)}


@pytest.mark.parametrize(
    ("weapon", "feet", "penalty"),
    [
        ("shortbow", 60, 0),
        ("shortbow", 65, -2),
        ("shortbow", 600, -18),
        ("shortbow", 605, None),
        ("javelin", 150, -8),
        ("javelin", 155, None),
    ],
)
def test_range_increments(weapon, feet, penalty):
    log = play(duel(doing("attack", weapons=weapon, attack_bonus=0), distance=feet))
    assert log.of("attack").pick("bonus") == ([] if penalty is None else [(penalty,)])
    assert log.of("wasted").pick("cause") == ([("out of range",)] if penalty is None else [])


@pytest.mark.parametrize(
    ("row", "ac"),
    [(".....", 10), ("....+", 14), ("...+.", 14), (".+...", 10), ("..~..", 10), ("..#..", None)],
)
def test_walls_stop_shots_and_cover_gives_4(row, ac):
    log = play(duel(doing("attack", weapons="shortbow"), {"ac": 10}, map=row, distance=20))
    assert log.of("attack").pick("ac") == ([(ac,)] if ac else [])


@pytest.mark.parametrize(
    ("weapon", "feet", "lands"),
    [("club", 10, False), ("halberd", 10, True), ("halberd", 15, False)],
)
def test_reach(weapon, feet, lands):
    assert bool(play(duel(doing("attack", weapons=weapon), distance=feet)).of("attack")) == lands


def test_with_far_blows_one_begun_in_reach_lands_on_one_who_has_run_off():
    runs = doing({"do": "move", "to": [100, 0]})
    log = play(duel(doing("attack"), runs, rules={"far_blows": True}))
    assert len(log.of("move")) > 3
    assert log.ticks("attack") == [10]


def test_a_shot_is_wasted_if_its_target_has_gone_out_of_sight():
    hider = doing({"do": "move", "to": [20, 10]}, at=[20, 0])
    log = play(
        duel(doing("attack", weapons="shortbow", at=[0, 0]), hider, map=[".....", "...#.", "...#."])
    )
    assert log.of("wasted").pick("tick", "cause", "ticks_lost") == [(35, "out of sight", 35)]


def test_the_fallen_bleed_a_point_a_round_and_die_at_minus_10():
    log = play(
        brawl(
            {"a": doing("cast", spells=[JAB | {"damage": 12}])},
            {"b": {"hp": 5}, "c": {"at": [50, 0]}},
        )
    )
    assert log.of("down").pick("tick", "hp") == [(15, -7)]
    assert log.of("bleed").pick("tick", "hp") == [(75, -8), (135, -9), (195, -10)]
    assert log.ticks("dead") == [195]


def felled_then_healed(healing, **more):
    west = {"a": doing(cast("jab", "b"), spells=[JAB | {"damage": 7}])}
    medic = doing(wait(20), cast("cure", "b"), spells=[zap("cure", healing=healing)], at=[20, 0])
    return play(
        brawl(
            west,
            {"b": {"hp": 5, "agent": "default", "at": [5, 0]}, "c": medic, **more},
            time_limit=100,
        )
    )


def test_healed_above_0_it_rejoins_and_must_stand_up():
    log = felled_then_healed(50)
    assert log.of("heal").pick("tick", "amount", "hp") == [(35, 7, 5)]
    assert log.of("action", actor="b").pick("tick", "action")[-7:][:2] == [
        (35, "stand"),
        (45, "attack"),
    ]


def test_any_healing_stops_the_bleeding():
    log = felled_then_healed(1)
    assert not log.of("up") + log.of("bleed")


def test_whoever_gets_up_on_a_taken_square_takes_the_nearest_free_one():
    log = felled_then_healed(50, d=doing(wait(16), {"do": "move", "to": [5, 0]}, at=[10, 0]))
    ((x, y),) = log.of("up").pick("x", "y")
    assert max(abs(x - 5), abs(y)) == 5
    assert (x, y) != (0, 0)


def test_damage_is_netted_against_healing_before_anyone_falls():
    east = {"b": {"hp": 5}, "c": doing(cast("cure", "b"), spells=[zap("cure", healing=4)])}
    log = play(brawl({"a": doing(cast("jab", "b"), spells=[JAB | {"damage": 7}])}, east))
    assert log.of("heal").pick("hp") == [(2,)]
    assert not log.of("down")


def test_prone_is_minus_4_in_melee_both_ways():
    trip = zap("trip", condition="prone")
    a = doing(
        cast("trip", "b"),
        "attack",
        {"do": "attack", "with": "sling"},
        spells=[trip],
        weapons=["bite", "sling"],
    )
    log = play(duel(a, doing(wait(15), "attack", ac=10, attack_bonus=0)))
    assert log.of("attack", actor="a").pick("ac") == [(6,), (10,)]
    assert log.of("attack", actor="b").pick("bonus") == [(-4,)]


def test_an_area_spell_catches_all_in_its_radius_and_a_save_halves_it():
    blast = zap("blast", damage=9, area=10, dc=11)
    east = {"b": {"at": [50, 0]}, "edge": {"at": [60, 5]}, "clear": {"at": [65, 0]}}
    logs = many(
        brawl({"a": doing(cast("blast", [50, 0]), spells=[blast]), "own": {"at": [40, 0]}}, east),
        30,
    )
    for log in logs:
        saved = dict(log.of("save").pick("actor", "saved"))
        assert dict(log.of("damage").pick("target", "amount")) == {
            n: 4 if saved[n] else 9 for n in ("b", "edge", "own")
        }
    assert {save for log in logs for save in log.of("save").pick("saved")} == {(True,), (False,)}


def test_the_default_agent_spares_its_friends():
    west = {"a": {"base": "mage", "agent": "default", "at": [-60, 0]}, "own": {}}
    log = play(brawl(west, {"b": {"count": 3}}))
    assert {name for (name,) in log.of("damage", ability="fireball").pick("target")} == {
        "b-1",
        "b-2",
        "b-3",
    }


def test_a_duration_of_n_ticks_lasts_exactly_n():
    ward = zap("ward", condition="shielded", amount=5, duration=20)
    fast = doing({"do": "attack", "repeat": 40}, weapons=[{"base": "dagger"}], dex=200)
    log = play(duel(doing("cast", spells=[ward], ac=10), fast, rules={"interruption": "never"}))
    assert log.ticks("attack", ac=15) == list(range(16, 36))


@pytest.mark.parametrize(("condition", "acts_again"), [("asleep", 30), ("held", 115)])
def test_sleep_interrupts_everything_and_damage_ends_it(condition, acts_again):
    spells = [zap("nap", condition=condition, duration=100), JAB]
    log = play(
        duel(doing(cast("nap", "b"), cast("jab", "b"), spells=spells), doing("full-round", "swift"))
    )
    assert log.of("interrupt").pick("tick", "cause") == [(15, "helpless")]
    assert log.ticks("action", actor="b") == [0, acts_again]


def test_a_side_with_reinforcements_to_come_is_standing():
    late = {"joins": "20 min", "hp": 1}
    log = play(brawl({"a": {"spells": [JAB], "agent": "default"}}, {"b": {"hp": 1}, "late": late}))
    assert log.ticks("join", actor="late") == [12_000]
    assert log[-1]["winner"] == "west"
    assert log[-1]["tick"] > 12_000


def test_any_number_of_sides_may_fight():
    sides = {name: {"members": {name * 2: "orc"}} for name in "abcde"}
    logs = many({"sides": sides}, 60)
    assert {log[-1]["winner"] for log in logs} >= set("abcde")
    assert all(len(log.of("down")) == (4 if log[-1]["winner"] else 5) for log in logs)


@pytest.mark.parametrize(
    ("ruleset", "ticks"),
    list(zip(RULESETS, [6000, 1001, 1200, 400, 600, 1200, 600, 6000, 600_000], strict=True)),
)
def test_100_bloodless_rounds_are_a_stalemate(ruleset, ticks):
    assert play(duel({}, ruleset=ruleset)).of("fight_end").pick("tick", "winner", "reason") == [
        (ticks, None, "stalemate")
    ]


def test_the_time_limit_lets_what_is_due_land():
    log = play(duel(doing({"do": "attack", "repeat": 99}), time_limit="1 round"))
    assert log.ticks("attack")[-1] == 60
    assert log.ticks("action")[-1] == 50
    assert log.of("fight_end").pick("tick", "reason") == [(60, "time_limit")]


@pytest.mark.parametrize(
    ("until", "tick"),
    [
        ("contact", 19),
        ("b.contact", 19),
        ("a.jab.finished", 15),
        ("a.jab.finished >= 2", 30),
        ("seconds >= 2.2", 22),
        ("b.distance <= 35", 9),
    ],
)
def test_until_ends_a_fight_early(until, tick):
    scenario = duel(
        doing({"do": "cast", "repeat": 9}, spells=[JAB]),
        doing({"do": "move", "toward": "a"}),
        distance=60,
        until=until,
    )
    assert play(scenario).of("fight_end").pick("tick", "winner", "reason") == [
        (tick, None, "until")
    ]


def test_a_printed_stat_block_is_final():
    printed = doing(
        "attack",
        attack_bonus=7,
        str=30,
        weapons=[{"base": "greataxe", "damage": 9, "crit": "none"}],
    )
    log = play(duel(printed, POST | {"ac": 3, "dex": 20, "armor": "full-plate"}))
    assert log.of("attack").pick("bonus", "ac") == [(7, 3)]
    assert log.of("damage").pick("amount") == [(9,)]


def test_a_save_can_negate_a_spell():
    ray = zap("ray", damage=9, condition="slow", save="negates", dc=11)
    logs = many(duel(doing("cast", spells=[ray])), 30)
    outcomes = {
        (log.of("save")[0]["saved"], len(log.of("damage") + log.of("condition"))) for log in logs
    }
    assert outcomes == {(True, 0), (False, 2)}


@pytest.mark.parametrize(("condition", "bonus"), [("blessed", 3), ("cursed", -3)])
def test_a_condition_can_change_the_attack_bonus(condition, bonus):
    charm = zap("charm", condition=condition, amount=3, harmful=False)
    log = play(duel(doing("cast", "attack", spells=[charm], attack_bonus=0)))
    assert log.of("attack").pick("bonus") == [(bonus,)]


def test_an_open_field_ends_300_ft_beyond_the_starting_positions():
    steps = play(duel(doing({"do": "move", "away_from": "b"}))).of("move")
    assert min(step["x"] for step in steps) == -300
