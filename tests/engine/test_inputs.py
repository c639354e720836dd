"""Orders, answers to offers and real dice from outside, and taking them back."""

from functools import cache

import pytest
from arena import Log, duel
from engine.fields import fields_of
from engine.plain import SWING, act, doing, rules
from hypothesis import given, settings
from hypothesis import strategies as st

import des
from des.config.compile.agent_orders import AgentOrders
from des.engine.inputs import OfferMade, OrderWanted, Playthrough, RollWanted
from des.engine.plan.orders import Wake

A, B = 0, 1
ATTACK = des.Order("attack")


@cache
def scenario():
    """There are dice before the fight, in a phase's length, in a blow, and in a trigger."""
    swordsman = doing(hp="2d6", ac=10, attack_bonus=0, weapons=[{"name": "axe", "damage": "2d4"}])
    ruleset = rules(
        {"act": act({"harm": 1}, phases={"gather": 1, "act": "1d4"})},
        offers={"parry": {"during": "attack", "if": "roll >= ac", "adds": {"ac": 5, "roll": 0}}},
        triggers={"rally": {"when": "missed", "then": {"heal": "1d2"}}},
    )
    return des.load(duel(swordsman, swordsman, ruleset=ruleset, time_limit=60))


@cache
def orders_of(index):
    return AgentOrders(scenario().built.order_compilers[index], "test", scenario().stand_ins)


def choice(game, order):
    index = game.question.combatant
    return orders_of(index).choose(game.fight, game.fight.lanes[index], order)


def begin(*answers, **options):
    options = {"choosers": [A, B], "rollers": [A, B], "logged": True} | options
    game = Playthrough(scenario().plan, 1, **options)
    for one in answers:
        game.answer(choice(game, one) if isinstance(one, des.Order) else one)
    return game


def log_of(game):
    return Log(game.fight.journal.events)


def asked(game):
    question = game.question
    if isinstance(question, RollWanted):
        return question.combatant, f"{question.count}d{question.faces}"
    return question


TO_AN_ORDER = ([6, 6], [3, 4])
TO_A_ROLL = (*TO_AN_ORDER, ATTACK, des.Order("work"))
TO_AN_OFFER = (*TO_A_ROLL, [14])


def test_a_fight_stops_for_each_order_offer_and_roll():
    game = begin()
    for question, answer in [
        ((A, "2d6"), [6, 6]),
        ((B, "2d6"), [3, 4]),
        (OrderWanted(A), ATTACK),
        (OrderWanted(B), des.Order("work")),
        ((A, "1d20"), [14]),
        (OfferMade(B, "parry"), False),
        ((A, "2d4"), [3, 4]),
    ]:
        assert asked(game) == question
        game.answer(choice(game, answer) if isinstance(answer, des.Order) else answer)
    log = log_of(game)
    assert game.question is None
    assert log.of("join").pick("hp") == [(12,), (7,)]
    assert log.of("damage").pick("tick", "amount", "hp") == [(SWING, 7, 0)]
    with pytest.raises(des.FightError, match="the fight is over"):
        game.answer(None)


def test_an_offer_that_is_taken_counts():
    game = begin(*TO_AN_OFFER, True)
    assert log_of(game).of("attack").pick("roll", "ac", "hit") == [(14, 15, False)]
    assert asked(game) == (B, "1d2")


def test_offers_may_be_left_to_the_rulesets_advice():
    game = begin(*TO_AN_OFFER, asks_offers=False)
    assert log_of(game).of("offer").pick("actor") == [("b",)]


def test_a_length_may_be_rolled_by_hand():
    game = begin(*TO_AN_ORDER, des.Order("act"), des.Order("work"))
    assert asked(game) == (A, "1d4")
    game.answer([3])
    assert log_of(game).ticks("damage") == [1 + 3]


def test_only_the_dice_of_the_rollers_are_asked_for():
    game = begin([1, 2], rollers=[B])
    assert game.question == OrderWanted(A)
    assert log_of(game).of("join", actor="b").pick("hp") == [(3,)]


@pytest.mark.parametrize("ruleset", ["action-times", "tccs", "phased"])
def test_dice_that_are_handed_back_fall_as_they_would_have(ruleset):
    loaded = des.load("standard", ruleset=ruleset, set={"red.count": 1, "blue.count": 1})
    game = Playthrough(loaded.plan, 5, rollers=[A, B], logged=True)
    while game.question is not None:
        game.answer(None)
    assert game.inputs
    assert log_of(game) == [e for e in des.run(loaded, seed=5).events if e["event"] != "header"]


@pytest.mark.parametrize(
    ("so_far", "answers", "words"),
    [
        (TO_AN_ORDER, [True, [3], "attack", ATTACK], "an order is wanted"),
        (TO_AN_OFFER, [None, [1], 1, "yes"], "parry is on offer"),
        (
            TO_A_ROLL,
            [[], [0], [21], [3, 4], 3, True, [2.5], ["3"], [True], [None]],
            "1d20 is wanted",
        ),
    ],
    ids=["order", "offer", "roll"],
)
def test_an_answer_that_does_not_fit_is_refused_and_changes_nothing(so_far, answers, words):
    game = begin(*so_far)
    before = game.question, game.inputs.copy(), fields_of(game.fight)
    for answer in answers:
        with pytest.raises(des.FightError, match=words):
            game.answer(answer)
        assert (game.question, game.inputs, fields_of(game.fight)) == before


def test_dice_are_kept_as_they_were_given():
    dice = [6, 6]
    game = begin(dice)
    dice[0] = 1
    game.answer([1, 1])
    assert log_of(game).of("join").pick("hp") == [(12,), (2,)]


def test_undo_asks_again_even_after_the_end():
    game = begin(*TO_AN_OFFER, False, [4, 4])
    assert game.question is None
    game.undo()
    assert asked(game) == (A, "2d4")
    game.answer([1, 1])
    assert log_of(game).of("damage").pick("hp") == [(5,)]
    with pytest.raises(des.FightError, match="nothing to undo"):
        begin().undo()


def give(game, number):
    """Any number stands for some answer that fits."""
    question = game.question
    if isinstance(question, OfferMade):
        game.answer(number % 2 == 0)
    elif isinstance(question, RollWanted):
        dice = [(number + at) % question.faces + 1 for at in range(question.count)]
        game.answer(dice if number % 4 else None)
    else:
        order = [ATTACK, ATTACK, des.Order("act"), des.Order("work"), des.Order("wait")][number % 5]
        lane = game.fight.lanes[question.combatant]
        found = orders_of(question.combatant).consider(game.fight, lane, order)
        game.answer(None if isinstance(found, str) else found)


@settings(max_examples=40)
@given(st.lists(st.integers(-6, 19), min_size=20, max_size=40), st.sets(st.sampled_from([A, B])))
def test_any_run_of_inputs_and_undos_is_the_surviving_inputs_alone(steps, rollers):
    game, direct = (begin(rollers=rollers, reacts_to=[Wake.HIT]) for _ in range(2))
    surviving = []
    for step in steps:
        if step < 0 and surviving:
            game.undo()
            surviving.pop()
        elif step >= 0 and game.question is not None:
            give(game, step)
            surviving.append(step)
    for step in surviving:
        give(direct, step)
    assert (game.question, log_of(game)) == (direct.question, log_of(direct))
    ours, theirs = fields_of(game.fight), fields_of(direct.fight)
    del (
        ours["dice_source"]["by_hand"],
        theirs["dice_source"]["by_hand"],
    )  # each asks its own playthrough
    assert ours == theirs
