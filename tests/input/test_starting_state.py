"""Running spells, wounds and spent slots are written on a member as a player would write them."""

import pytest
from arena import duel, play

import des


def wizard(game="5e", **keys):
    scenario = duel({}, game=game, ruleset="rounds", time_limit="3 rounds")
    scenario["sides"]["west"]["members"]["a"] = {"base": "wizard", "level": 5, "dex": 14} | keys
    return scenario


@pytest.mark.parametrize("written", [["blessed"], ["bless"], "Bless", "prone, bless"])
def test_a_condition_may_be_named_by_its_spell(written):
    assert play(wizard(conditions=written)).of("condition", actor="a", condition="blessed")


@pytest.mark.parametrize(
    ("game", "condition", "ac"),
    [
        ("5e", "mage armor", 15),
        ("pathfinder", "mage-armor", 16),
        ("pathfinder", {"mark": "shield-of-faith", "amount": 4}, 16),
        ("pathfinder", "barkskin", 14),
    ],
)
def test_a_running_spell_has_its_amount(game, condition, ac):
    assert des.sheet(wizard(game, level=1, conditions=[condition]), "a").ac.value == ac


def test_a_running_spell_lasts_as_long_as_the_spell_unless_that_is_written():
    assert des.sheet(wizard(conditions="bless"), "a").conditions == ["blessed for 60s"]
    short = {"mark": "bless", "lasts": "2 rounds"}
    assert des.sheet(wizard(conditions=[short]), "a").conditions == ["blessed for 12s"]


@pytest.mark.parametrize(
    ("game", "condition", "warning"),
    [
        ("5e", "mage-armored", "has an amount of 1. Name the spell, as in `mage-armor`"),
        ("pathfinder", "barkskin", "taken to be cast by its bearer"),
        ("pathfinder", "aid", "gives only its condition"),
    ],
)
def test_a_doubtful_condition_is_reported(game, condition, warning):
    assert warning in " ".join(des.load(wizard(game, conditions=condition)).warnings)


def test_a_spell_with_no_condition_gets_a_hint():
    with pytest.raises(des.InputError, match="temporary_hp"):
        des.load(wizard(conditions="false-life"))


@pytest.mark.parametrize("game", ["5e", "pathfinder"])
def test_spent_slots_are_not_cast_from(game):
    keys = {
        "spells": "magic-missile",
        "slots": {1: 3},
        "orders": [{"do": "cast", "with": "magic-missile"}] * 3,
    }
    log = play(wizard(game, pools={"spell_slots_1": 1}, **keys))
    assert len(log.of("cast", actor="a")) == 1
