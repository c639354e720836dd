"""Saves, defences and morale, typed as a stat block prints them."""

import pytest
from arena import duel, play_with_dice

import des


def events(victim, spell):
    caster = {"hp": 9, "spells": [{"name": "zap", **spell}], "orders": [{"do": "cast"}]}
    members = {"a": {"caster": caster}, "b": {"victim": {"hp": 100, **victim}}}
    sides = {name: {"agent": "idle", "members": each} for name, each in members.items()}
    return des.run({"time_limit": "10s", "sides": sides}, seed=1).events


def harm(victim, **spell):
    found = events(victim, {"damage": 20, **spell})
    return sum(one["amount"] for one in found if one["event"] == "damage")


@pytest.mark.parametrize(
    ("victim", "kind", "amount"),
    [
        ({"resist": "cold 10, fire 5"}, "fire", 15),
        ({"resist": "cold 10, and electricity 3"}, "lightning", 17),
        ({"resist": "cold 10, fire"}, "fire", 10),
        ({"immune": "acid; cold and fire damage"}, "cold", 0),
        ({"immune": "acid; cold and fire damage"}, "fire", 0),
        ({"immune": "acid; cold and fire damage"}, "force", 20),
        ({"vulnerable": "cold and fire"}, "fire", 40),
    ],
)
def test_a_printed_list_of_defences_holds(victim, kind, amount):
    assert harm(victim, damage_type=kind) == amount


def test_a_subtype_in_brackets_is_a_type():
    assert harm({"type": "humanoid (elf)"}, affects="humanoid") == 20
    assert harm({"type": "humanoid (elf)"}, spares="elf") == 0


@pytest.mark.parametrize(
    ("key", "written"),
    [
        ("resist", "undead traits"),
        ("resist", "slashing from nonmagical attacks"),
        ("vulnerable", "fire 50%"),
        ("saves", "Fort +2; +4 vs. poison"),
    ],
)
def test_a_phrase_that_would_do_nothing_is_refused(key, written):
    with pytest.raises(des.InputError, match="cannot read"):
        harm({key: written})


@pytest.mark.parametrize(
    ("victim", "bonus"),
    [
        ({"saves": "Fort +7, Ref −1, Will +2"}, -1),
        ({"save_targets": "D12 W13 P14 B11 S16 (2)"}, 15 - 11),
    ],
)
def test_printed_saves_are_read_by_name(victim, bonus):
    def total(one):
        found = events(one, {"damage": 2, "save": "breath half"})
        return next(event["total"] for event in found if event["event"] == "save")

    assert total(victim) - total({"save": 0}) == bonus


def test_a_rating_of_morale_is_rolled_on_2d10():
    def rolls(morale):
        found = events({"morale": morale}, {"damage": 60})
        return [one["values"] for one in found if one.get("rolled_for") == "morale"]

    assert rolls("Steady (11-12)") == rolls("11 on 2d10") != []


def test_the_traits_of_a_type_are_its_immunities():
    assert harm({"immune": "cold, undead traits"}, damage_type="poison") == 0
    assert harm({"immune": "cold, undead traits"}, damage_type="fire") == 20
    assert not des.load(duel({"immune": "undead traits"})).warnings
    [warning] = des.load(duel({"immune": "fey traits"})).warnings
    assert warning == "not played for a: immune 'fey traits'"


@pytest.mark.parametrize(
    ("rider", "cmb", "cmd", "needed"),
    [
        ("trip", 10, "19 (23 vs. trip)", 13),
        ("trip", 10, "19 (+4 vs. bull rush and trip)", 13),
        ("trip", "+10 (+12 trip)", "19 (23 vs. grapple)", 7),
        ("trip", 30, "19 (can’t be tripped)", 21),
        ("grab", 10, "19 (23 vs. trip)", 5),
        ("grab", "+10 (+16 grapple)", "19 (21 vs. grapple, 23 vs. trip)", 5),
    ],
)
def test_a_number_printed_for_one_maneuver_holds_for_that_one(rider, cmb, cmd, needed):
    def works(die):
        bite = {"name": "bite", "damage": 1, "sure": True, "plus": rider}
        wolf = {"cmb": cmb, "weapons": [bite], "orders": [{"do": "attack"}]}
        log = play_with_dice(duel(wolf, {"cmd": cmd}, time_limit="5s"), then=die)
        return bool(log.of("condition", actor="b"))

    assert (works(needed - 1), works(needed)) == (False, needed <= 20)


def test_a_maneuver_that_nobody_makes_is_reported():
    [warning] = des.load(duel({"cmd": "19 (23 vs. bull rush and trip)"})).warnings
    assert warning == "not played for a: cmd '23 vs. bull rush'"


def biter(**keys):
    return {"weapons": [{"name": "bite", "damage": 1, **keys}]}


@pytest.mark.parametrize(
    ("a", "b", "meant"),
    [
        ({"immune": "fier"}, {}, "fire"),
        ({"immune": ["cold", "paralized"]}, {}, "paralyzed"),
        ({"resist": {"electricty": 5}}, {}, "electricity"),
        ({"vulnerable": "shaddow"}, biter(damage_type="shadow"), "shadow"),
        ({"dr": "10/sliver"}, {}, "silver"),
        ({"saves_against": {"poisen": 2}}, {}, "poison"),
        ({"regeneration": {"hp": 1, "stopped_by": "acdi"}}, {}, "acid"),
        ({"immune": "fire"}, biter(damage_type="fier"), "fire"),
        ({"immune": "fire"}, biter(plus="1d6 fier"), "fire"),
    ],
)
def test_a_slip_in_a_defence_or_a_harm_is_reported(a, b, meant):
    [warning] = des.load(duel(a, b)).warnings
    assert warning.endswith(f"Did you mean '{meant}'?")


@pytest.mark.parametrize(
    ("immune", "b"),
    [
        ("fire, sleep, blinded, weapons unless cold iron", {}),
        ("moonlight", {}),
        ("mire", biter(damage_type="mire")),
        ("mire", biter(then={"harm": 1, "type": "mire"})),
    ],
)
def test_a_word_of_ones_own_is_no_slip(immune, b):
    assert not des.load(duel({"immune": immune}, b)).warnings


@pytest.mark.parametrize("level", [1, 3])
def test_against_an_old_school_caster_the_printed_roll_is_needed(level):
    spell = {"name": "zap", "level": level, "damage": 2, "save": "half"}
    caster = {"hp": 9, "thac0": 20, "spells": [spell], "orders": [{"do": "cast"}]}
    members = {"a": {"caster": caster}, "b": {"victim": {"hp": 9, "save_target": 15}}}
    sides = {name: {"agent": "idle", "members": each} for name, each in members.items()}
    found = des.run({"time_limit": "10s", "sides": sides}, seed=1).events
    assert [one["dc"] for one in found if one["event"] == "save"] == [15]
