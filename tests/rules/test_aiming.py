"""Time spent aiming and holding, and the default agent's choice of how long to aim."""

import pytest
from arena import POST, duel, many, play, play_with_dice

import des

BOW = {"base": "longbow", "damage": 5, "crit": "none", "ammo": 1000, "flight_speed": 200}
ARCHER = {"weapons": [BOW], "attack_bonus": 0, "speed": 0}
SHOT = 45  # draw, nock, pull and aim


def ruleset(to_hit="min(8, (ticks_aimed - 10) // 3)", **more):
    longbow = {"phases": {"aim": {"ticks": "10 + asked"}}, "to_hit": to_hit}
    return {"extends": "action-times", "actions": {"longbow": longbow}} | more


def shots(*orders, **scenario):
    archer = ARCHER | {"orders": [{"do": "attack", "target": "b"} | order for order in orders]}
    return play(duel(archer, **{"distance": 100} | scenario)).of("attack").pick("tick", "bonus")


def by_default(rules, ac, archer=ARCHER, **scenario):
    scenario = {"distance": 60, "time_limit": "60s", "ruleset": rules} | scenario
    return duel(archer | {"agent": "default"}, POST | {"ac": ac}, **scenario)


def test_a_shot_gains_by_the_time_aimed():
    assert shots({}, {"ticks": 7}, {"ticks": 0}, ruleset=ruleset()) == [(45, 0), (97, 2), (142, 0)]


def test_a_shot_loses_by_the_time_held_and_by_no_other():
    rules = ruleset("-(ticks_held // 5)")
    assert shots({}, {"hold_for": 4}, {"hold_for": 12}, ruleset=rules) == [
        (45, 0),
        (94, 0),
        (151, -2),
    ]


def test_a_shot_in_flight_keeps_the_times_that_it_had_as_it_left():
    rules = ruleset("ticks_aimed - ticks_held")
    orders = {"ticks": 6, "hold_for": 4}, {}
    assert shots(*orders, ruleset=rules, rules={"flight": True}) == [(60, 12), (105, 10)]


def test_an_aim_that_is_broken_starts_from_nothing():
    jab = {"name": "jab", "level": 0, "damage": 1}
    jabber = {"spells": [jab], "orders": [{"do": "cast"}], "rules": {"spell": {"cast": 40}}}
    archer = ARCHER | {"orders": [{"do": "attack"}]}
    rules = {"interruption": "always"}
    log = play(duel(archer, jabber, distance=100, ruleset=ruleset("ticks_aimed"), rules=rules))
    assert log.of("attack").pick("tick", "bonus") == [(40 + 20 + 10, 10)]


@pytest.mark.parametrize(
    ("ticks", "added"), [("target.distance // 20", 5), ("(1 + level) s", 20), ("level - 9", 0)]
)
def test_an_order_works_its_ticks_out_as_it_begins(ticks, added):
    assert shots({"ticks": ticks}, ruleset=ruleset())[0][0] == SHOT + added


def test_an_order_may_roll_its_ticks():
    waits = {"orders": [{"do": "wait", "ticks": "2d6"}, {"do": "other", "ticks": 1}]}
    assert play_with_dice(duel(waits), 3, 5).ticks("action", actor="a") == [0, 8]


def test_a_formula_in_ticks_is_refused_under_turns():
    waits = {"orders": [{"do": "wait", "ticks": "level + 1"}]}
    with pytest.raises(des.InputError, match="has turns and no ticks"):
        des.load(duel(waits, ruleset="rounds"))


def test_others_foresee_the_time_that_an_order_asks_for():
    archer = ARCHER | {"orders": [{"do": "attack", "ticks": 20}]}
    watcher = {"orders": [{"do": "wait", "until": "nearest.lands_in <= 40"}, "swift"]}
    log = play(duel(archer, watcher, distance=100, ruleset=ruleset()))
    assert log.ticks("action", actor="b") == [0, SHOT + 20 - 40]


def best_rate(ac, bonus_after):
    """The ticks to add that give most hits a tick, by exact arithmetic."""

    def rate(ticks):
        return min(19, max(1, 21 - ac + bonus_after(ticks))) / (SHOT + ticks)

    return max(range(200), key=rate)


@pytest.mark.parametrize("ac", [3, 8, 12, 18, 24])
def test_the_default_aims_for_the_length_that_hits_most_often(ac):
    added = best_rate(ac, lambda ticks: min(8, ticks // 3))
    first, second = play(by_default(ruleset(), ac)).ticks("attack")[:2]
    assert first == second - first == SHOT + added


def test_the_default_repeats_an_aim_that_adds_up():
    aimed = {"missile_attack": 5, "stacks": "add", "most": 3, "ends_on": "attack"}
    aim = {"gives": "aimed", "phases": {"aim": 1}}
    rules = {"extends": "action-times", "marks": {"aimed": aimed}, "actions": {"aim": aim}}
    attacks = play(by_default(rules, ac=16)).of("attack")
    assert attacks.pick("tick", "bonus")[:2] == [(48, 15), (96, 15)]


def test_the_default_does_not_take_an_aim_that_is_too_slow():
    aimed = {"missile_attack": 1, "stacks": "add", "most": 3, "ends_on": "attack"}
    aim = {"gives": "aimed", "phases": {"aim": 10}}  # 1 in 5 more hits, for 1 in 4.5 more time
    rules = {"extends": "action-times", "marks": {"aimed": aimed}, "actions": {"aim": aim}}
    assert not play(by_default(rules, ac=11)).of("action", action="aim")


READY = {
    "marks": {"readied": {"ends_on": "attack"}},
    "actions": {
        "longbow": {"needs": "readied"},
        "ready": {"gives": "readied", "phases": {"ready": 7}},
    },
}
TWO_STEPS = {
    "marks": {"nocked": {"ends_on": "attack"}, "drawn": {"ends_on": "attack"}},
    "actions": {
        "longbow": {"needs": "drawn"},
        "bend": {"needs": "nocked", "gives": "drawn", "phases": {"bend": 4}},
        "fetch": {"gives": "nocked", "phases": {"fetch": 3}},
    },
}
LOADED = {
    "pools": {"loaded": {"most": 1, "start": 0}},
    "actions": {
        "longbow": {"costs": {"loaded": 1}},
        "load": {"then": {"gain": {"loaded": 1}}, "phases": {"load": 7}},
    },
}


@pytest.mark.parametrize("rules", [READY, TWO_STEPS, LOADED])
def test_the_default_takes_the_actions_that_a_shot_needs(rules):
    archer = ARCHER | {"speed": 30}
    log = play(by_default({"extends": "action-times"} | rules, ac=10, archer=archer))
    assert log.of("attack").pick("tick", "ability")[:2] == [(52, "longbow"), (104, "longbow")]


def readied_duel(ruleset, idle_for):
    """The caster begins a long spell at the archer after `idle_for` ticks."""
    spell = {"name": "doom bolt", "level": 5, "damage": 30, "casting_time": "1 round"}
    orders = [{"do": "other", "ticks": idle_for}, {"do": "cast"}]
    caster = {"hp": 40, "spells": [spell], "orders": orders}
    archer = ARCHER | {"attack_bonus": 50, "agent": "default", "hp": 100}
    archer["orders"] = [{"do": "wait", "ticks": 1}]  # so that it sees what the caster begins
    return duel(archer, caster, distance=100, ruleset=ruleset)


def test_the_default_holds_a_shot_a_moment_to_break_a_spell():
    log = play(readied_duel("action-times", SHOT + 8) | {"rules": {"interruption": "always"}})
    assert log.ticks("attack")[0] == SHOT + 8
    assert log.of("interrupt", actor="b")


def test_the_default_does_not_hold_a_shot_for_long_or_for_a_spell_that_cannot_break():
    assert play(readied_duel("action-times", 600)).ticks("attack")[0] == 1 + SHOT
    unbreakable = readied_duel("action-times", SHOT + 8) | {"rules": {"interruption": "never"}}
    assert play(unbreakable).ticks("attack")[0] == 1 + SHOT


def test_aiming_by_default_agrees_with_the_exact_number_of_hits():
    hits = [len(log.of("attack", hit=True)) for log in many(by_default(ruleset(), 18), 20)]
    assert sum(hits) / 20 == pytest.approx(600 // 69 * 11 / 20, abs=1)


def test_the_default_does_not_wait_for_ever_for_a_spell_that_never_comes():
    scenario = readied_duel("combat-time", 2) | {"time_limit": "3 rounds"}
    scenario["sides"]["east"]["members"]["b"]["orders"] = [{"do": "wait", "ticks": 2, "repeat": 99}]
    assert play(scenario).of("attack", actor="a")
