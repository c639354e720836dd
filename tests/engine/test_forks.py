"""A fork is exact between any two of the referee's steps, and looking changes nothing."""

from functools import cache

import pytest
from arena import RULESETS, duel
from engine.fields import fields_of, names_in
from engine.plain import act, doing, rules

import des
from des.config.compile.agent_orders import AgentOrders
from des.engine import referee
from des.engine.arrivals import start_fight
from des.engine.choice.facts import OF_COMBATANT
from des.engine.fork import fork, fork_as_seen_by
from des.engine.inputs import OrderWanted, Playthrough
from des.engine.time import questions

FICKLE = {
    "extends": "default",
    "lines": [
        {"do": "attack", "target": "random enemy", "step": "away", "if": "1d3 == 1"},
    ],
    "reactions": [{"when": ["hit", "targeted"], "do": "defend", "if": "1d4 == 1"}],
}
VENOM = [{"delay": "0.1s"}, {"after": "1s", "harm": 1, "type": "poison", "gives": "cursed"}]
SPITE = {"spite": {"when": "damaged", "type": "poison", "then": {"to": "target", "bleed": 1}}}
HOLD = {"do": "attack", "hold_until": "target.casting", "hold_for": "1s"}
# As much as can happen in a short fight: steps, shots, spells, marks, timers, triggers and falls.
BUSY = {
    "map": ["......", "..#...", "......"],
    "agents": {"fickle": FICKLE},
    "time_limit": "3 rounds",
    "sides": {
        "west": {
            "agent": "fickle",
            "members": {
                "mage": {"base": "mage", "hp": 9, "at": [0, 0], "triggers": SPITE},
                "guard": {"base": "guard", "hp": 6, "at": [5, 10], "triggers": SPITE},
            },
        },
        "east": {
            "agent": "fickle",
            "members": {
                "archer": {"base": "archer", "hp": 9, "at": [25, 0], "orders": [HOLD]},
                "snake": {
                    "hp": 14,
                    "attack_bonus": 15,
                    "at": [20, 10],
                    "weapons": [{"base": "bite", "then": VENOM}],
                },
            },
        },
    },
}


@cache
def busy(ruleset):
    return des.load(BUSY, ruleset=ruleset)


def played_out(fight):
    assert referee.play(fight)
    return fields_of(fight)


def assert_forks_are_exact(plan):
    fight, end = start_fight(plan, 1, 0), played_out(start_fight(plan, 1, 0))
    while not fight.score.reason:
        twin = fork(fight)
        assert fields_of(twin) == fields_of(fight)
        # It plays first, so that anything that it shares with the original shows there too.
        assert played_out(twin) == end
        referee.take_step(fight)
    assert fields_of(fight) == end
    return fight


@pytest.mark.parametrize("ruleset", RULESETS)
def test_after_every_step_a_fork_is_the_same_and_ends_the_same(ruleset):
    assert any(one.tally.damage for one in assert_forks_are_exact(busy(ruleset).plan).combatants)


def test_forks_keep_drawn_posts_a_penalty_and_a_long_walk():
    actions = {
        "act": act({"harm": 1}),
        "work": {"phases": {"work": {"ticks": 3, "on_hit": "jolt"}}},
    }
    breaks = {"jolt": {"back_to": "itself", "penalty": {"reel": 2}}}
    orders = {"a": "work", "b": {"do": "act", "target": "a"}, "c": {"do": "move", "toward": "a"}}
    sides = {f"{k}-side": {"agent": "idle", "members": {k: doing(v)}} for k, v in orders.items()}
    ruleset = rules(actions, breaks=breaks, terms={"stalemate_rounds": 1})
    written = {"sides": sides, "distance": 80, "ruleset": ruleset}
    fight = assert_forks_are_exact(des.load(written).plan)
    assert all([fight.posts, fight.score.nearest, fight.combatants[0].tally.interrupts_taken])


def records_of(fight):
    me, lane = fight.combatants[0], fight.lanes[0]
    of_me = [me, me.health, me.tally, me.script, me.gear[0]]
    return [fight, fight.tick, fight.score, lane, lane.action, lane.move, lane.question, *of_me]


def test_a_fork_copies_every_number_and_flag_however_seldom_it_is_set():
    # These follow from the plan, the ground or the minds, or last only within one step.
    derived = {"index", "side", "is_side", "square", "x", "y", "warns_targets", "tells_allies"}
    derived |= {"dice", "extra", "has_restless", "strikes", "delayed_effects"}
    fight = start_fight(busy("action-times").plan, 1, 0)
    for at, record in enumerate(records_of(fight)):
        for name in set(names_in(record)) - derived:
            if isinstance(old := getattr(record, name), int):
                setattr(record, name, new := not old if isinstance(old, bool) else old + 1)
                assert getattr(records_of(fork(fight))[at], name) == new, name
                setattr(record, name, old)


def asking_b():
    """`a` has chosen, and `b` is asked in the same wave."""
    loaded = des.load(duel(doing(), doing(), ruleset=rules(), time_limit=20))
    game = Playthrough(loaded.plan, 1, choosers=[0, 1])
    orders = AgentOrders(loaded.built.order_compilers[0], "test", loaded.stand_ins)
    game.answer(orders.choose(game.fight, game.fight.lanes[0], des.Order("attack")))
    assert game.question == OrderWanted(1)
    return game.fight, loaded.stand_ins.policies("idle")


def test_a_fork_keeps_what_has_just_been_chosen():
    fight, _ = asking_b()
    assert fields_of(fork(fight)) == fields_of(fight)


def test_an_imagined_fight_forgets_what_a_rival_has_just_chosen():
    fight, idle = asking_b()
    twin = fork_as_seen_by(fight, fight.combatants[1], 9, 0, idle)
    assert referee.play(twin)
    assert twin.actions == 0
    # The real fight has not forgotten.
    questions.answer(fight, fight.lanes[1], None)
    referee.play(fight)
    assert fight.combatants[0].gear[0].begun == 1


class Incurious:
    reacts_to = ("hit", "contact")

    def choose(self, view):
        return des.Order.follow("default")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_looking_changes_nothing(ruleset):
    looks = []

    class Curious(Incurious):
        def accepts(self, view, offer):
            self.look(view)

        def choose(self, view):
            self.look(view)
            return super().choose(view)

        def look(self, view):
            before = fields_of(view._fight)
            for order in view.options():
                view.ticks_for(order)
            view.can(des.Order("attack", target="random enemy", hold_until="1d2 == 1"))
            for one in (view.me, *view.allies, *view.enemies, *view.fallen):
                looks.extend(getattr(one, name) for name in OF_COMBATANT)
            assert fields_of(view._fight) == before

    def events(agent):
        played = des.run(busy(ruleset), seed=1, set={"west.agent": agent}).events
        return [line | {"agent": "", "reason": ""} for line in played[1:]]

    assert events(Curious) == events(Incurious)
    assert looks
