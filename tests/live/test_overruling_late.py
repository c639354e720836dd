"""Overrulings that come in the middle of something, or after the end."""

import pytest
from tables import RULESETS, duel, of, started

import des
from des import Order
from des.show.story import tell

ATTACK = Order("attack", "longsword", "Bob")
RULES = {
    "extends": "d20",
    "name": "checked",
    "tick": "1s",
    "round": 6,
    "opening": "1d4",
    "breaks": {"checked": {"save": "1d20", "against": 10}},
    "actions": {
        "attack": {"does": "attack", "phases": {"swing": 4}, "on_abort": "free"},
        "cast": {"does": "cast", "phases": {"cast": {"ticks": 9, "on_hit": "checked"}}},
        "move": {"does": "move", "phases": {"step": {"step": 1}}},
        "draw": {"does": "draw", "phases": {"unsheathe": 1}},
        "stand": {"does": "stand", "phases": {"stand": 1}},
    },
}


def bob_casts():
    """Ann is asked for an order, a tick into Bob's spell. Both have real dice."""
    caster = {"spells": [{"base": "magic-missile", "damage": 3}]}
    live = started(duel(None, caster, ruleset=RULES), ["Ann", "Bob"])
    live.give("hand", who=["Bob"], person=True)
    for _ in range(2):
        live.give("roll", dice=[1 + (live.question["who"] == "Ann")])
    live.order(Order("cast", "magic-missile", "Ann"))
    return live


def hp_of(live, who):
    return live.play.combatant(who).health.hp


def test_an_overruling_that_waits_on_a_roll_is_not_lost_to_the_next():
    live = bob_casts()
    live.give("hurt", who="Bob", amount=5)
    assert live.question["kind"] == "roll"
    with pytest.raises(des.FightError, match="answer this first"):
        live.give("hurt", who="Ann", amount=1)
    live.give("hand", who=["Bob"], real_dice=False)
    assert (live.question["kind"], hp_of(live, "Bob")) == ("order", 15)
    live.undo()
    assert (live.question["kind"], hp_of(live, "Bob")) == ("roll", 15)


@pytest.mark.parametrize(("do", "how_much"), [("heal", {"amount": 3}), ("hp", {"hp": 18})])
def test_hit_points_are_not_set_ahead_of_a_blow_that_has_been_shown(do, how_much):
    live = bob_casts()
    live.order(ATTACK)
    live.give("roll", dice=[15])
    live.give("roll", dice=[4, 3])
    assert (live.question["who"], hp_of(live, "Bob")) == ("Bob", 13)
    with pytest.raises(des.FightError, match="answer this first"):
        live.give(do, who="Bob", **how_much)


def test_a_newcomer_rolls_as_its_side_does_and_is_not_lost_while_it_rolls():
    live = bob_casts()
    live.give("add", side="east", creature="ogre", count=6)
    assert (live.question["kind"], live.question["who"]) == ("roll", "ogre")
    events = live.events.copy()
    assert live.play.playthrough.at_rest().score.standing == [1, 7]
    assert live.play.events == events
    live.give("hand", who=live.names, real_dice=False)
    assert len(of(live, "join", "actor")) == 8


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    "written",
    [
        {"do": "hp", "who": "Bob", "hp": 9},
        {"do": "add", "side": "east", "creature": "orc"},
        {"do": "add", "side": "wolves", "creature": "orc"},
    ],
)
def test_an_overruling_after_the_last_blow_lets_the_fight_go_on(ruleset, written, tmp_path):
    with des.LiveFight(duel(ruleset=ruleset), seed=1, path=tmp_path / "a.table") as live:
        live.give("start")
        live.give("hurt", who="Bob", amount=99)
        over = live.events.copy()
        assert live.is_over
        fields = dict(written)
        live.give(fields.pop("do"), **fields)
        assert live.question is not None
        assert live.events[: len(over) - 1] == over[:-1]
        events = live.events
    with des.LiveFight.open(tmp_path / "a.table") as live:
        assert (live.frozen, live.events) == ("", events)
        live.undo()
        assert live.events == over


def test_an_overruling_that_leaves_the_fight_won_ends_it_again():
    live = started(duel(ruleset=RULES))
    live.give("hurt", who="Bob", amount=99)
    live.give("hurt", who="Ann", amount=2)
    live.give("hurt", who="Ann", amount=3)
    assert (hp_of(live, "Ann"), of(live, "fight_end", "winner")) == (15, [("west",)])
    with pytest.raises(des.FightError, match="the fight is over"):
        live.give("stop")


def test_copies_of_a_hidden_combatant_are_hidden():
    live = des.LiveFight(duel(), seed=1)
    live.give("hand", who=["Bob"], hidden=True)
    live.give("change", who="Bob", key="count", value=2)
    assert [hands.hidden for hands in live.hands.values()] == [False, True, True]


def test_the_ending_has_a_maximum_that_was_raised():
    live = started(duel(), [])
    live.give("hp", who="Ann", hp=70)
    live.give("hurt", who="Ann", amount=46)
    live.give("stop")
    assert any(
        "Ann (24 of 70 hp)" in line.text for line in tell(live.encounter.scenario, live.events)
    )
