"""The PettingZoo environment."""

import numpy as np
import pytest
from arena import JAB, RULESETS, duel
from pettingzoo.test import api_test, seed_test

import des
from des.rl import COLUMNS, FightEnv

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_pettingzoos_own_tests_pass(ruleset):
    scenario = des.load("ambush", ruleset=ruleset, set={"time_limit": "3 rounds"})
    api_test(FightEnv(scenario, reacts_to=["hit", "contact"]), num_cycles=5)
    seed_test(lambda: FightEnv(scenario), num_cycles=5)


def test_the_timeline_decides_who_moves_next():
    env = FightEnv(duel({"weapons": "dagger"}, {"weapons": "greataxe"}))
    env.reset(seed=1)
    asked = []
    for name in env.agent_iter(6):
        asked.append((name, env.infos[name]["seconds"]))
        env.step([order.do for order in env.orders(name)].index("attack"))
    # A dagger takes 10 ticks, and a greataxe 20 and 3 for its weight.
    assert asked == [("a", 0), ("b", 0), ("a", 1), ("a", 2), ("b", 2.3), ("a", 3)]


def test_a_masked_action_is_refused_and_changes_nothing():
    env = FightEnv(duel({"hp": 9, "weapons": "dagger"}, distance=30), "a")
    env.reset(seed=1)
    before = env.observe("a")
    stab = env.orders("a").index(des.Order("attack", "dagger", "b"))
    assert before["action_mask"][stab] == 0
    with pytest.raises(ValueError, match="cannot take action"):
        env.step(stab)
    assert np.array_equal(env.observe("a")["observation"], before["observation"])
    me, foe = (dict(zip(COLUMNS, row, strict=True)) for row in before["observation"].reshape(2, -1))
    assert (me["is_me"], me["hp"], foe["is_ally"], foe["x"], foe["distance"]) == (1, 9, 0, 30, 30)


@pytest.mark.parametrize(
    ("verb", "ends"),
    [
        ("cast", {"a": (1, True, False), "b": (-1, True, False)}),
        ("wait", {"a": (0, False, True), "b": (0, False, True)}),
    ],
)
def test_a_win_terminates_and_a_time_limit_truncates(verb, ends):
    env, seen = FightEnv(duel({"spells": [JAB]}, {"hp": 1}, time_limit=100)), {}
    env.reset(seed=1)
    for name in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            seen[name] = (reward, terminated, truncated)
            env.step(None)
        else:
            env.step([order.do for order in env.orders(name)].index(verb) if name == "a" else 0)
    assert seen == ends


def test_those_who_are_not_learners_keep_their_agents():
    env = FightEnv("mirror", "red")
    env.reset(seed=1)
    while not env.terminations["red-mage"]:
        env.step(0)
    assert env.rewards == {f"red-{one}": -1 for one in ("fighter", "archer", "mage", "cleric")}
