"""No name of the user's changes what one of our words means."""

from functools import cache

import pytest
from arena import RULESETS, brawl, duel, play
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import des
from des.config.compile.selectors import GEAR_KINDS, PREFERENCES, SINGLE_TARGETS, TARGET_GROUPS
from des.config.formulas.names import WHO
from des.config.resolve.changes import in_path

OURS = [
    *(*TARGET_GROUPS, *SINGLE_TARGETS, *PREFERENCES, *GEAR_KINDS, *WHO),
    *("rules", "armor", "orders", "sides", "members", "agent", "named", "hp", "max_hp", "level"),
    *("weakest enemy", "nearest enemy", "most hurt ally", "named enemy", "attack", "default"),
    *("not target", "2 * my_ticks", "max_hp / 3", "if", "true", "d6", "seconds", "prone"),
    "parry",
]
PLAIN = {
    "side": "north",
    "foes": "south",
    "one": "Ada",
    "many": "imp",
    "bow": "yew",
    "heal": "mend",
}


def scenario(side, foes, one, many, bow, heal):
    hero = {
        "base": "cleric",
        "weapons": ["mace", {"base": "shortbow", "name": bow}],
        "spells": [{"base": "cure-light-wounds", "name": heal}, "hold-person"],
        "orders": [{"do": "attack", "with": f"named {bow}", "target": f"weakest named {many}"}],
    }
    return {
        "until": f"named.{one}.hp < 5",
        "sides": {
            side: {"members": {one: hero, "Bo": "archer"}},
            foes: {"members": {many: {"base": "orc", "count": 2}, "Cy": "mage"}},
        },
    }


def fight(names, ruleset):
    one, bow = in_path(names["one"]), in_path(names["bow"])
    changes = {f"{one}.{bow}.bonus": 2, f"{in_path(names['side'])}.armor.bonus": 1}
    changes |= {"rules.bleeding": 2, f"{in_path(names['foes'])}.hp": 12}
    loaded = des.load(scenario(**names), ruleset=ruleset, set=changes)
    return [
        {key: value for key, value in line.items() if not isinstance(value, str | list | dict)}
        | {"event": line["event"]}
        for line in des.run(loaded, seed=3).events
    ]


@cache
def plain_fight(ruleset):
    return fight(PLAIN, ruleset)


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(sorted(set(OURS))), min_size=6, max_size=6, unique=True),
    st.sampled_from(RULESETS),
)
@example(["ally", "enemy", "me", "not target", "melee", "healing"], "action-times")
@example(["rules", "weakest enemy", "armor", "target", "orders", "hex"], "tccs")
@example(["agent", "parry", "2 * my_ticks", "armor", "attack", "attacker"], "splinter")
def test_renaming_anything_to_any_word_of_ours_leaves_the_fight_the_same(words, ruleset):
    names = dict(zip(PLAIN, words, strict=True))
    assume(not names["bow"].startswith("2 "))  # a weapon's name may count it, as `2 claws` does
    assert fight(names, ruleset) == plain_fight(ruleset)


def test_a_measure_can_name_a_member_called_by_our_word():
    loaded = brawl({"if": {"hp": 7}, "named": {"hp": 9}}, {"b": {}}, time_limit=1)
    odds = des.odds(loaded, n=2, workers=1, measures=["if.hp + 10 * named.named.hp"])
    assert [mean["mean"] for mean in odds.to_json()["measures"].values()] == [97]


@pytest.mark.parametrize("target", ["west", "a", "ally", "weakest ally"])
def test_a_tactic_never_attacks_its_user(target):
    tactic = {"lines": [{"do": "attack", "target": target}]}
    west = {"a": {"agent": "wild", "hp": 5}, "c": {}}
    log = play(brawl(west, {"b": {}}, agents={"wild": tactic}, time_limit=100))
    assert set(log.of("attack").pick("target")) == ({("c",)} if "ally" in target else set())


def test_a_name_on_both_sides_means_the_enemy():
    log = play(brawl({"guard": {"orders": [{"do": "attack", "target": "guard"}]}}, {"guard": {}}))
    assert log.of("attack").pick("actor", "target") == [("west.guard", "east.guard")]


@pytest.mark.parametrize("target", ["west", "a", "me"])
def test_an_order_to_attack_oneself_is_refused(target):
    with pytest.raises(des.InputError, match="a would attack itself"):
        des.load(duel({"orders": [{"do": "attack", "target": target}]}))


def test_an_order_about_a_ward_needs_one():
    with pytest.raises(des.InputError, match="named ward"):
        des.load(brawl({"a": {"orders": [{"do": "move", "toward": "ward"}]}}, {"ward": {}}))


def test_a_tactic_may_extend_its_neighbour():
    agents = {"keen": {"extends": "plain"}, "plain": {"lines": ["attack"]}}
    log = play(duel({"agent": "keen"}, agents=agents, time_limit=100))
    assert log.of("action")[0]["reason"] == "plain line 1: attack"
    with pytest.raises(des.InputError, match="cycle: keen -> plain -> keen"):
        des.load(duel({"agent": "keen"}, agents=agents | {"plain": {"extends": "keen"}}))
