"""`odds` names the gear that was never used."""

import pytest
from arena import JAB, duel, tickfight

import des

FRAIL = {"hp": 1}
SPARK = {"name": "spark", "level": 0, "damage": 1, "damage_type": "fire"}
DOOM = {"name": "doom", "level": 0, "damage": 50, "uses": 99}
SLOW = {"name": "ritual", "level": 9, "damage": 1}


def unused(field, **options):
    odds = des.odds({"time_limit": "3 rounds"} | field, 4, seed=1, **options)
    return {one.ability: one.reason for one in odds.unused if one.member == "a"}


def test_what_was_used_and_fists_that_nobody_wrote_are_not_named():
    assert unused(duel({"agent": "default", "spells": [DOOM]}, distance=30)) == {}


def test_a_weaker_spell_is_never_chosen():
    found = unused(duel({"agent": "default", "spells": [JAB, DOOM]}, distance=30))
    assert found == {"jab": "the agent never chose it"}


def test_a_tactic_may_have_no_line_for_it():
    field = duel({"agent": "hacker", "weapons": "mace", "spells": [DOOM]})
    found = unused(field | {"agents": {"hacker": {"lines": ["attack"]}}})
    assert found == {"doom": "no line of the tactic `hacker` can use it"}


def test_every_enemy_may_be_immune():
    field = duel({"agent": "default", "weapons": "mace", "spells": [SPARK]}, {"immune": "fire"})
    assert unused(field) == {"spark": "every enemy is immune to it"}


def test_a_sword_may_never_get_within_reach():
    mage = {"agent": "default", "weapons": "longsword", "spells": [DOOM]}
    found = unused(duel(mage, FRAIL, distance=30))
    assert found == {"longsword": "no enemy ever came within its reach"}


def test_a_cure_is_not_needed_where_nobody_is_hurt():
    found = unused(duel({"agent": "default", "spells": ["cure-light-wounds"]}))
    assert found == {"cure-light-wounds": "nobody on its side was hurt"}


@pytest.mark.parametrize(
    ("other", "words"),
    [({}, "fight was over"), ({"agent": "brawler", "spells": [JAB]}, "always broken")],
)
def test_a_slow_spell_is_begun_and_never_lands(other, words):
    field = duel({"spells": [SLOW], "orders": ["cast"]}, other, distance=30, time_limit=40)
    assert words in unused(field, set={"rules.interruption": "always"})["ritual"]


def test_a_python_agent_may_choose_anything():
    class Sleeper:
        def choose(self, view):
            return None

    found = unused(duel({"weapons": "mace"}), set={"a.agent": Sleeper})
    assert found == {"mace": "the agent never chose it"}


def test_those_under_one_name_count_as_one_and_every_blow_of_a_routine_counts():
    pack = {"base": "ghoul", "agent": "default", "count": 12, "spells": [JAB | {"uses": 0}]}
    odds = des.odds(duel(pack, time_limit="3 rounds"), 2, seed=1)
    assert [vars(one) for one in odds.unused] == [
        {"member": "a", "ability": "jab", "reason": "it has no uses"}
    ]


def test_it_is_shown_and_saved():
    ran = tickfight("odds", "charge", "--set", "bow.agent=idle", "-n", 2, "-o", "odds.json")
    assert "Never used" in ran.out
    assert "no line of the tactic `idle` can use it" in ran.out
    named = {(one.member, one.ability) for one in des.load_result("odds.json").unused}
    assert ("Ilsa", "longbow") in named


def test_a_spell_is_listed_once_whatever_slots_it_could_be_cast_from():
    cleric = {"base": "cleric", "level": 5, "agent": "brawler"}
    dummy = {"hp": 1, "ac": 1}
    sides = {"party": {"members": {"a": cleric}}, "foes": {"members": {"b": dummy}}}
    odds = des.odds(des.load({"game": "5e", "sides": sides}), n=2, seed=1)
    assert len([one for one in odds.unused if "guiding" in one.ability]) == 1
