"""Combat Time, rule by rule."""

from collections import Counter

import pytest
from arena import JAB, brawl, duel, many, play

FROM_ZERO = {"opening": 0}


def fight(a, b=None, rules=None, **scenario):
    return play(duel(a, b, ruleset="combat-time", rules=FROM_ZERO | (rules or {}), **scenario))


def doing(*orders, **member):
    return {"orders": list(orders), **member}


def jab_on(tick, damage=1):
    spell = JAB | {"damage": damage, "casting_time": tick}
    return doing({"do": "cast", "target": "a"}, spells=[spell])


@pytest.mark.parametrize(
    ("member", "first"), [({}, 1), ({"wing": 2}, 3), ({"wing": 2, "joins": 20}, 23)]
)
def test_a_first_action_comes_on_1d6_plus_wing(member, first):
    logs = many(duel(doing("defend", **member), ruleset="combat-time", time_limit=40), 80)
    assert {log.ticks("action")[0] for log in logs} == set(range(first, first + 6))


@pytest.mark.parametrize(("armor", "ticks"), [("leather", 3), ("chainmail", 4), ("full-plate", 5)])
def test_instant_actions_land_now_and_cost_recovery(armor, ticks):
    sheet = {"weapons": "longbow", "armor": armor, "spells": [JAB | {"casting_time": 2}]}
    log = fight(doing("attack", "attack", "defend", "cast", "other", **sheet))
    assert log.ticks("attack") == [0, ticks]
    assert log.ticks("condition") == [2 * ticks]
    assert log.ticks("cast") == [3 * ticks + 2]
    assert [length for name, _, length in log.phases() if name == "recover"] == [ticks] * 4
    assert log.phases()[-1] == ("other", 4 * ticks + 2, 6)


@pytest.mark.parametrize(
    ("order", "phase", "ticks"),
    [
        ({"do": "aim", "ticks": 3}, "aim", 3),
        ({"do": "aim", "ticks": 6}, "aim", 6),
        ({"do": "aim", "ticks": 9}, "aim", 9),
        ({"do": "aim", "ticks": 30}, "aim", 9),
        ({"do": "cast", "with": "jab"}, "ready", 3),
        ({"do": "cast", "with": "fireball", "target": [100, 0]}, "ready", 9),
        ({"do": "draw", "with": "dagger"}, "unsheathe", 3),
        ({"do": "draw", "with": "greatsword"}, "unsheathe", 6),
        ({"do": "use", "with": "potion-of-healing"}, "use", 3),
        ({"do": "use", "with": "staff-of-healing"}, "use", 6),
        ({"do": "move", "to": [-50, 0]}, "step", 6),
    ],
)
def test_continuous_actions_ignore_armor(order, phase, ticks):
    sheet = {
        "armor": "full-plate",
        "weapons": ["club", "dagger", "greatsword"],
        "spells": [JAB, "fireball"],
        "items": ["potion-of-healing", "staff-of-healing"],
    }
    assert fight(doing(order, **sheet)).phases()[0] == (phase, 0, ticks)


def test_standing_takes_6_and_stabilising_18():
    west = {
        "a": {"hp": 1},
        "c": doing({"do": "wait", "ticks": 10}, "stand", {"do": "stabilize", "target": "a"}),
    }
    trip = {"name": "trip", "condition": "prone"}
    orders = (
        {"do": "cast", "with": "jab", "target": "a"},
        {"do": "cast", "with": "trip", "target": "c"},
    )
    log = play(
        brawl(
            west, {"b": doing(*orders, spells=[JAB, trip])}, ruleset="combat-time", rules=FROM_ZERO
        )
    )
    assert log.phases("c")[1:] == [("stand", 10, 6), ("stabilize", 16, 18)]
    assert log.ticks("stable") == [34]


def test_running_takes_6_ticks_a_square():
    assert fight(doing({"do": "move", "to": [-15, 0]}, speed=60)).ticks("move") == [6, 12, 18]


def test_aborting_by_choice_costs_one_tick_and_keeps_the_spell():
    spell = JAB | {"level": 3, "uses": 1}
    log = fight(doing({"do": "cast", "ticks": 4}, "cast", spells=[spell]))
    assert log.ticks("abort") == [4]
    assert log.ticks("action") == [0, 5]
    assert log.ticks("cast") == [14]


@pytest.mark.parametrize(
    "order",
    [
        {"do": "aim", "ticks": 9},
        "cast",
        {"do": "move", "to": [-50, 0]},
        {"do": "draw", "with": "greatsword"},
    ],
)
def test_a_failed_save_aborts_and_costs_three(order):
    sheet = {"weapons": ["club", "greatsword"], "spells": [JAB | {"level": 3, "uses": 1}]}
    log = fight(doing(order, "cast", **sheet), jab_on(4), {"interruption": "always"})
    assert log.ticks("interrupt") == [4]
    assert log.ticks("action", actor="a") == [0, 7]
    assert log.ticks("cast", actor="a") == [16]


def test_the_save_is_d20_plus_save_against_10_plus_damage():
    aimer = doing({"do": "aim", "ticks": 9}, save=3)
    logs = many(
        duel(aimer, jab_on(4, 5), ruleset="combat-time", rules=FROM_ZERO, time_limit=9), 300
    )
    checks = [log.of("check")[0] for log in logs]
    assert {(check["total"], check["dc"]) for check in checks} == {
        (roll + 3, 15) for roll in range(1, 21)
    }
    assert [bool(log.of("interrupt")) for log in logs] == [check["total"] < 15 for check in checks]


def test_recovery_can_be_neither_interrupted_nor_aborted():
    combatant = doing({"do": "attack", "ticks": 1}, "attack")
    log = fight(combatant, jab_on(2), {"interruption": "always"})
    assert log.ticks("attack") == [0, 3]
    assert not log.of("interrupt") + log.of("abort")


@pytest.mark.parametrize("ticks", [3, 6, 9])
def test_aiming_adds_to_the_next_attack_on_the_declared_target(ticks):
    def aimed(at, **rules):
        orders = (
            {"do": "aim", "target": at, "ticks": ticks},
            {"do": "attack", "target": "b", "repeat": 2},
        )
        west = {"a": doing(*orders, weapons=[{"name": "axe", "damage": 5}], attack_bonus=0)}
        log = play(brawl(west, {"b": {}, "c": {}}, ruleset="combat-time", rules=rules), seed=1)
        return [line["bonus"] for line in log.of("attack")], [
            line["amount"] for line in log.of("damage")
        ]

    assert aimed("b") == ([0, 0], [5 + ticks // 3, 5])
    assert aimed("b", aim_bonus="to_hit") == ([ticks // 3, 0], [5, 5])
    assert aimed("c") == ([0, 0], [5, 5])


def test_a_free_step_comes_before_the_action():
    log = fight(doing({"do": "attack", "step": "toward"}, "defend"), distance=10)
    assert [line["event"] for line in log if line["event"] in ("move", "attack")] == [
        "move",
        "attack",
    ]
    assert log.ticks("move") == log.ticks("attack") == [0]
    assert log.ticks("action") == [0, 3]


def test_at_most_one_free_step_in_three_ticks_and_none_before_a_run():
    assert fight(doing({"do": "wait", "ticks": 1, "step": "away", "repeat": 7})).ticks("move") == [
        0,
        3,
        6,
    ]
    assert fight(doing({"do": "move", "to": [-10, 0], "step": [-10, 0]})).ticks("move") == [6, 12]


def test_stepping_and_defending_outpaces_running():
    assert fight(doing({"do": "defend", "step": [-50, 0], "repeat": 3})).ticks("move") == [0, 3, 6]


def test_defending_lasts_until_the_next_action():
    archer = doing({"do": "wait", "ticks": 1}, {"do": "attack", "repeat": 2}, weapons="longbow")
    log = fight(doing("defend", {"do": "wait", "ticks": 9}, ac=10), archer)
    assert log.of("attack").pick("tick", "ac") == [(1, 14), (4, 10)]


def strikers(west, east, fights=1):
    scenario = brawl(west, east, ruleset="combat-time", rules=FROM_ZERO, time_limit=2)
    logs = many(scenario, fights, set={"west.players": True})
    return Counter("".join(line["actor"] for line in log.of("attack")) for log in logs)


def test_players_go_first_by_priority_and_the_rest_by_lot():
    bow = doing("attack", weapons="longbow")
    west = {"a": bow, "b": bow | {"priority": 2}, "c": bow | {"priority": 1}}
    counts = strikers(west, {"x": bow | {"priority": 1}, "y": bow}, 200)
    assert set(counts) == {"cbaxy", "cbayx"}
    assert counts["cbaxy"] == pytest.approx(100, abs=25)


def test_nothing_is_simultaneous():
    killer = doing("cast", hp=1, spells=[JAB])
    logs = many(duel(killer, killer, ruleset="combat-time", rules=FROM_ZERO), 100)
    assert {log[-1]["winner"] for log in logs} == {"west", "east"}


def test_a_phase_of_a_later_rank_can_still_be_interrupted():
    caster = doing("cast", spells=[JAB | {"casting_time": 4}])
    scenario = duel(
        caster, jab_on(4), ruleset="combat-time", rules=FROM_ZERO | {"interruption": "always"}
    )
    assert play(scenario, set={"east.players": True}).of("interrupt").pick("actor", "tick") == [
        ("a", 4)
    ]
    assert play(scenario, set={"west.players": True}).of("interrupt").pick("actor", "tick") == [
        ("b", 4)
    ]


def test_the_logged_tick_never_wraps():
    assert fight(doing({"do": "attack", "repeat": 50})).of("attack").pick("tick", "seconds")[
        -1
    ] == (147, 73.5)


@pytest.mark.parametrize(("pace", "recovery", "step"), [("haste", 2, 4), ("slow", 5, 9)])
def test_haste_and_slow(pace, recovery, step):
    charm = {"name": "charm", "condition": pace, "harmful": False}
    log = fight(doing("cast", "attack", {"do": "move", "to": [-5, 0]}, spells=[charm]))
    assert [length for _, _, length in log.phases()] == [3, 3, recovery, step]
