"""Pathfinder's spells, held to the figures in `pathfinder_spells.txt`."""

import json
import re
from pathlib import Path
from typing import NamedTuple

import pytest
from arena import Log, brawl, duel, many, play, play_with_dice

import des
from des.config.resolve.catalog import Catalog
from des.config.resolve.catalog_layers import game_layer
from des.documents.diagnostics import STRICT
from des.documents.document import text
from des.engine import referee
from des.engine.arrivals import create_fight, place_starters
from des.engine.state.fight import Journal

ROUND = 6000  # ticks
# Bonuses that always fail, and are far enough apart to tell which save was rolled.
SAVES = {"fort": -100, "ref": -200, "will": -300}
TARGETS = {
    "hd2": {"level": 2},
    "hd9": {"level": 9},
    "small": {"size": "small"},
    "frail": {"hp": 150},
    "hardy": {"con": 1000},
}


class Row(NamedTuple):
    name: str
    level: int
    range: int
    area: int
    rolls: set[str]
    does: list[str]
    on: list[str]


def read_rows():
    for line in Path(__file__).with_name("pathfinder_spells.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            name, level, feet, area, rolls, does, *on = map(str.strip, line.split("|"))
            numbers = map(int, (level, feet, area))
            yield Row(name, *numbers, set(rolls.split()), does.split(", "), "".join(on).split())


BOOK = {row.name: row for row in read_rows()}
HARMFUL = [row for row in BOOK.values() if not {"me", "dying"} & set(row.on)]
CATALOG = game_layer("pathfinder")["spells"]
PLAYED = [name for name, spell in CATALOG.items() if list(spell) != ["left_out"]]


def total(dice, face):
    """Return what dice such as `2d6+3` or `1d10x10` come to, if each shows at most `face`."""
    dice, _, factor = dice.partition("x")
    terms = [[*map(int, term.split("d")), 1][:2] for term in dice.split("+")]
    return sum(count * min(faces, face) for count, faces in terms) * int(factor or 1)


def cast_in(scenario, face):
    """Play a fight in which a d20 shows 10, and any other die `face` or its highest."""

    def by_hand(roller, purpose, count, faces, summed):
        return [10 if faces == 20 else min(face, faces)] * count

    journal = Journal(0, 0)
    fight = create_fight(scenario.plan, 1, 0, journal, by_hand)
    place_starters(fight)
    referee.play(fight)
    return Log(journal.events)


def scenario_for(row):
    """Return a scenario in which `a` casts the spell, and just overcomes any spell resistance."""
    words = [word for word in row.on if word not in ("me", "dying", *TARGETS)]
    caster = {"level": 9, "caster_level": 9, "int": 40, "initiative_bonus": 50, "hp": 1000}
    victim = {"level": 4, "saves": SAVES, "speed": 0, "spell_resistance": 19}
    for word in row.on:
        victim |= TARGETS.get(word, {})
    (caster if "me" in row.on else victim)["type"] = words or "humanoid"
    order = {"do": "cast", "with": row.name, "target": "me" if "me" in row.on else "b"}
    caster |= {"spells": [row.name], "orders": [order], "at": [0, 0]}
    caster["conditions"] = [part[5:] for part in row.does if part.startswith("ends ")]
    if "me" in row.on:
        caster["current_hp"] = 500
    if "dying" in row.on:
        victim |= {"current_hp": -1, "hp": 10}
    # Far enough for an area to miss its caster.
    feet = 5 if row.range <= 5 else min(row.range, row.area + 15)
    scenario = brawl({"a": caster}, {"b": victim | {"at": [feet, 0]}, "c": {"at": [-900, 0]}})
    if "dying" in row.on:
        scenario["sides"]["west"]["members"]["b"] = scenario["sides"]["east"]["members"].pop("b")
    del scenario["distance"]
    # A zone's marks do not say how long they will last, so the fight has to outlast it.
    lengths = [total(part.partition(":")[2] or "0", 12) for part in row.does]
    rounds = max(12, 2 + max(lengths)) if "zone" in str(CATALOG[row.name].find("on_cast")) else 12
    scenario |= {"time_limit": f"{rounds} rounds", "rules": {"stalemate_rounds": 1000}}
    return scenario | {"game": "pathfinder", "ruleset": "rounds"}


def conditions_in(log):
    """Return each condition that the spell gave, as it first was: its amount, and its rounds."""
    found = {}
    for line in log.of("condition", source="a"):
        name = line["condition"]
        if line["tick"] and name not in found:
            ends = log.ticks("condition_end", condition=name)
            ticks = line["ticks"] or (ends[0] - line["tick"] if ends else None)
            found[name] = (line["amount"], ticks and round(ticks / ROUND))
    return found


def check_effects(row, log, face):
    blows = [line for line in log.of("damage", target="b") if line["cause"] != "own blow"]
    seen = {
        "harm": sum(line["amount"] for line in blows if line["tick"] == blows[0]["tick"]),
        "heal": sum(line["amount"] for line in log.of("heal")),
        "temp": sum(line["amount"] for line in log.of("pool", pool="temporary_hp")),
        "kills": len(log.of("dead", actor="b")),
        "removes": len(log.of("fled", actor="b")),
        "stabilizes": len(log.of("stable", actor="a")),
    }
    expected, conditions = dict.fromkeys(seen, 0), {}
    for part in row.does:
        verb, _, rest = part.partition(" ")
        if verb in seen:
            expected[verb] = total(rest or "1", face)
        elif verb == "in":
            assert sum(line["amount"] for line in blows) == total(rest.removeprefix("all "), face)
        elif verb == "ends":
            assert log.of("condition_end", condition=rest)
        elif verb == "summons":
            creature, rounds = rest.split(":")
            stay = [line["tick"] for line in log if line.get("actor") == f"a's {creature}-1"]
            assert stay[-1] - stay[0] == int(rounds) * ROUND
        else:
            name, amount, rounds = re.fullmatch(r"([a-z-]+)\*?([\dd+]*):?(.*)", part).groups()
            conditions[name] = (total(amount or "1", face), total(rounds, face) if rounds else None)
    assert seen == expected
    assert conditions_in(log) == conditions


@pytest.mark.parametrize("name", BOOK)
def test_a_spell_has_the_figures_of_the_book(name):
    row = BOOK[name]
    scenario = des.load(scenario_for(row))
    ability = scenario.plan.recruits[0].sheet.script[0][0].ability
    written = Catalog(STRICT, game="pathfinder").gear("spells", text(name, None))
    assert int(written["level"]) == row.level
    assert (5 * ability.reach, 5 * max(0, ability.area)) == (row.range, row.area)
    assert ability.harmful == (row in HARMFUL)
    for face in (2, 12):  # together, these tell both the number of dice and their size
        log = cast_in(scenario, face)
        check_effects(row, log, face)
    rolls = {"touch" if line["touch"] else "armor" for line in log.of("attack", actor="a")}
    by_bonus = {bonus: save for save, bonus in SAVES.items()}
    rolls |= {by_bonus[round(line["total"], -2)] for line in log.of("save")[:2]}
    if log.ticks("cast")[0] > log.ticks("action")[0]:
        rolls.add("slow")
    assert rolls == row.rolls - {"sr"}


def test_every_spell_that_is_played_has_a_row():
    assert sorted(PLAYED) == sorted(BOOK)


def in_batches(rows, size=25):
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def side_by_side(rows, **victim):
    """Return one scenario with a caster and a target for each spell, in pairs far apart."""
    west, east = {}, {}
    for index, row in enumerate(rows):
        sides = scenario_for(row)["sides"]
        caster, target = sides["west"]["members"]["a"], sides["east"]["members"]["b"]
        if "me" not in row.on:
            caster["orders"][0]["target"] = f"b{index}"
        west[f"a{index}"] = caster | {"at": [0, 100 * index]}
        east[f"b{index}"] = target | victim | {"at": [target["at"][0], 100 * index]}
    scenario = brawl(west, east, game="pathfinder", time_limit="4 rounds")
    del scenario["distance"]
    return scenario


@pytest.mark.parametrize("rows", in_batches(HARMFUL), ids=lambda rows: rows[0].name)
def test_spell_resistance_stops_just_the_spells_that_allow_it(rows):
    # The tests above have 19, which d20 + caster level just reaches.
    log = cast_in(des.load(side_by_side(rows, spell_resistance=20), ruleset="rounds"), 2)
    victims = {line["target"] for line in log.of("damage")}
    victims |= {line["actor"] for line in log.of("save")}
    victims |= {line["actor"] for line in log.of("condition") if line["condition"] != "hampered"}
    stopped = {row.name for index, row in enumerate(rows) if f"b{index}" not in victims}
    assert stopped == {row.name for row in rows if "sr" in row.rolls}


@pytest.mark.parametrize(
    "rows",
    in_batches([row for row in BOOK.values() if "dying" not in row.on]),
    ids=lambda rows: rows[0].name,
)
def test_every_spell_can_be_cast_on_a_timeline(rows):
    log = cast_in(des.load(side_by_side(rows), ruleset="action-times"), 2)
    assert {line["ability"] for line in log.of("cast")} == {row.name for row in rows}


def cast(spell, level, target=None, then=19, **caster):
    order = {"do": "cast", "with": spell, "target": "b"}
    caster |= {"level": level, "caster_level": level, "spells": [spell], "orders": [order]}
    scenario = duel(caster | {"int": 20}, target, distance=15, time_limit="1 round")
    return play_with_dice(scenario, then=then, game="pathfinder", ruleset="rounds")


@pytest.mark.parametrize(
    ("spell", "damage_by_level"),
    [
        ("magic-missile", {1: 5, 2: 5, 3: 10, 20: 25}),
        ("scorching-ray", {3: 24, 6: 24, 7: 48, 11: 72, 20: 72}),
        ("lightning-bolt", {5: 30, 20: 60}),
        ("cone-of-cold", {20: 90}),
        ("searing-light", {5: 16, 20: 40}),
    ],
)
def test_damage_grows_with_caster_level_up_to_a_limit(spell, damage_by_level):
    for level, damage in damage_by_level.items():
        blows = cast(spell, level, {"saves": SAVES}).of("damage")
        assert sum(line["amount"] for line in blows) == damage


@pytest.mark.parametrize(
    ("spell", "target", "damage", "conditions"),
    [
        ("lightning-bolt", {}, 30, []),
        ("lightning-bolt", {"evasion": True}, 0, []),
        ("flame-strike", {"immune": "fire"}, 15, []),
        ("holy-smite", {"type": "evil"}, 20, []),
        ("holy-smite", {}, 10, []),
        ("holy-smite", {"type": "good"}, 0, []),
        ("disintegrate", {}, 30, []),
        ("cause-fear", {}, 0, ["shaken"]),
        ("cause-fear", {"level": 6}, 0, []),
        ("cause-fear", {"immune": "mind"}, 0, []),
        ("ray-of-exhaustion", {}, 0, ["fatigued"]),
        ("magic-missile", {"conditions": "force-shielded"}, 0, []),
    ],
)
def test_what_is_left_after_a_save_or_a_defence(spell, target, damage, conditions):
    log = cast(spell, 10, {"save": 50} | target)
    assert sum(line["amount"] for line in log.of("damage", target="b")) == damage
    given = log.of("condition", actor="b", source="a")
    assert [line["condition"] for line in given] == conditions


def test_sleep_takes_4_hit_dice_from_the_weakest_up():
    caster = {"spells": ["sleep"], "orders": [{"do": "cast", "target": "two"}]}
    levels = {"three": 3, "two": 2, "one": 1}
    enemies = {name: {"level": level, "saves": SAVES} for name, level in levels.items()}
    scenario = brawl({"a": caster}, enemies, distance=50, time_limit="2 rounds")
    log = play_with_dice(scenario, then=10, game="pathfinder", ruleset="rounds")
    assert {line["actor"] for line in log.of("condition")} == {"one", "two"}


@pytest.mark.parametrize(("spell", "reached"), [("bless", {"a", "friend"}), ("bane", {"b"})])
def test_a_burst_round_its_caster_is_for_one_side(spell, reached):
    caster = {"spells": [spell], "orders": [{"do": "cast"}]}
    poor = {"saves": SAVES}
    scenario = brawl({"a": caster, "friend": poor}, {"b": poor}, distance=20, time_limit="1 round")
    log = play_with_dice(scenario, then=10, game="pathfinder", ruleset="rounds")
    assert {line["actor"] for line in log.of("condition")} == reached


def test_a_spell_that_is_known_only_by_name_is_reported():
    scenario = des.load(duel({"spells": ["dispel-magic"]}), game="pathfinder")
    assert any("dispel magic" in str(warning) for warning in scenario.warnings)


@pytest.mark.parametrize("creature", ["mage", "cleric", "wizard", "priest", "paladin", "guard"])
def test_the_shared_creatures_fight_in_this_game(creature):
    sides = {"west": {"members": {"a": creature}}, "east": {"members": {"b": "skeleton"}}}
    assert play({"sides": sides}, game="pathfinder", ruleset="rounds").of("action", actor="a")


SWORD = {"base": "longsword", "damage": 20, "attack_bonus": 0}
FENCER = {"weapons": [SWORD], "orders": [{"do": "attack"}] * 2}


def against(spell, victim=None, *, at="b", feet=5, rounds=1, friend=None, **caster):
    """Return a scenario in which `a`, of level 9, casts the spell before `b` acts."""
    a = {"level": 9, "int": 20, "initiative_bonus": 50, "spells": [spell]}
    a |= {"orders": [{"do": "cast", "with": spell, "target": at}]} | caster
    west = {"a": a} if friend is None else {"a": a, "pal": friend}
    east = {"b": {"saves": SAVES} | (victim or {})}
    return brawl(west, east, distance=feet, time_limit=f"{rounds} rounds", game="pathfinder")


def played(*arguments, then=10, **options):
    return play_with_dice(against(*arguments, **options), then=then, ruleset="rounds")


def given_to(log, actor="b"):
    return [line["condition"] for line in log.of("condition", actor=actor, source="a")]


def harm_to(log, target="b"):
    return [line["amount"] for line in log.of("damage", target=target)]


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
@pytest.mark.parametrize("spell", ["scorching-ray", "flaming-sphere", "spiritual-weapon"])
def test_spell_resistance_is_rolled_once_for_all_rays_and_rounds(spell, ruleset):
    scenario = against(spell, {"spell_resistance": 22}, feet=30, rounds=4, level=11)
    logs = many(scenario, 20, ruleset=ruleset)
    stopped = [log for log in logs if log.of("note", actor="b")]
    assert 0 < len(stopped) < len(logs)
    assert not any(harm_to(log) for log in stopped)
    assert max(len(harm_to(log)) for log in logs) >= 3


def test_targets_are_picked_within_the_range_that_is_written():
    near = {"base": "slow", "scaled_range": 30}
    scenario = against("slow", {"at": [30, 0]}, spells=[near], at="b")
    scenario["sides"]["west"]["members"]["a"]["at"] = [0, 0]
    scenario["sides"]["east"]["members"]["c"] = {"hp": 9, "saves": SAVES, "at": [35, 0]}
    del scenario["distance"]
    log = play_with_dice(scenario, then=10, ruleset="rounds")
    assert (given_to(log, "b"), given_to(log, "c")) == (["slow"], [])


@pytest.mark.parametrize(
    ("spell", "defence"),
    [
        ("sleep", {"immune": "spells"}),
        ("hypnotic-pattern", {"immune": "spells"}),
        ("hideous-laughter", {"immune": "mind"}),
        ("calm-animals", {"immune": "mind"}),
        ("prayer", {"immune": "mind"}),
        ("prayer", {"conditions": "globed"}),
        ("chill-touch", {"conditions": "death-warded"}),
        ("waves-of-fatigue", {"conditions": "death-warded"}),
        ("holy-word", {"conditions": "silenced"}),
    ],
)
def test_a_defence_stops_every_part_of_a_spell(spell, defence):
    victim = {"level": 1, "type": "animal" if spell == "calm-animals" else "humanoid"}
    options = {"rounds": 2, "at": "me" if spell == "prayer" else "b", "type": "good"}
    options["feet"] = 5 if spell == "chill-touch" else 25
    assert given_to(played(spell, victim, **options))
    log = played(spell, victim | defence, **options)
    assert not [line for line in log.of("condition", actor="b") if line["tick"]]


@pytest.mark.parametrize(
    ("spell", "threat", "total"),
    [("sleep", "asleep", -287), ("hypnotism", "mind", -285), ("stinking-cloud", "poison", -87)],
)
def test_a_bonus_against_a_threat_helps_the_save(spell, threat, total):
    log = played(spell, {"level": 1, "saves_against": {threat: 3}}, feet=40, rounds=2)
    assert log.of("save", actor="b")[0]["total"] == total


def test_one_who_is_laughing_does_not_stand_up():
    log = played("hideous-laughter", FENCER | {"agent": "default"}, feet=10, rounds=5, level=3)
    (calmed,) = log.ticks("condition_end", condition="laughing")
    assert log.ticks("condition_end", condition="prone")[0] > calmed


def test_call_lightning_has_a_bolt_for_each_level():
    spells = [{"base": "call-lightning", "uses": 1}]
    caster = {"level": 5, "spells": spells, "orders": [], "agent": "default"}
    assert len(played("call-lightning", feet=100, rounds=9, **caster).of("cast")) == 5


@pytest.mark.parametrize(("roll", "damage"), [(17, 12), (18, 24)])
def test_a_flame_blade_threatens_as_a_scimitar_does(roll, damage):
    assert harm_to(played("flame-blade", then=roll)) == [damage]


def test_color_spray_knocks_out_only_the_living():
    assert given_to(played("color-spray", {"level": 1, "type": "undead"})) == ["blinded", "stunned"]


def test_one_cure_removes_blindness_or_deafness():
    log = played(
        "remove-blindness-deafness", at="me", feet=50, conditions=["blinded", "deafened"], then=50
    )
    assert log.of("condition_end").pick("condition") == [("blinded",)]


def test_prayer_over_an_enemy_ends_invisibility():
    for feet, ends in ((40, 1), (60, 0)):
        log = played("prayer", at="me", feet=feet, conditions="invisible")
        assert len(log.of("condition_end", condition="invisible")) == ends


def test_a_disrupting_weapon_has_its_casters_dc():
    friend = FENCER | {"initiative_bonus": 20}
    log = played("disrupting-weapon", {"type": "undead"}, at="pal", friend=friend)
    assert log.of("save", actor="b")[0]["dc"] == 10 + 5 + 5


def test_a_spell_among_tentacles_needs_a_check_against_their_cmb():
    mage = {"level": 1, "spells": ["magic-missile"], "orders": [{"do": "cast"}]}
    log = played("black-tentacles", mage, feet=50)
    assert json.loads(log.of("roll", actor="b")[0]["values"])["dc"] == 10 + (9 + 5) + 1


@pytest.mark.parametrize(("will", "blows"), [(-100, 0), (100, 2)])
def test_sanctuary_calls_for_one_save(will, blows):
    log = played("sanctuary", FENCER | {"saves": {"will": will}}, at="me", rounds=2)
    assert (len(log.of("save", actor="b")), len(log.of("attack", actor="b"))) == (1, blows)


def test_sanctuary_stops_a_charge_on_a_timeline():
    enemy = FENCER | {"agent": "default", "orders": [{"do": "wait", "for": "1 round"}]}
    scenario = against("sanctuary", enemy, at="me", feet=25, rounds=4)
    log = play_with_dice(scenario, then=10, ruleset="phased")
    assert log.of("save", actor="b")
    assert not log.of("attack", actor="b")


def test_shield_other_shares_a_wound():
    enemy = FENCER | {"orders": [{"do": "attack", "target": "pal"}]}
    log = played("shield-other", enemy, at="pal", friend={})
    assert (harm_to(log, "pal"), harm_to(log, "a")) == ([10], [10])


@pytest.mark.parametrize(
    ("spell", "kind", "change"),
    [("consecrate", "undead", -1), ("desecrate", "undead", 1), ("consecrate", "humanoid", 0)],
)
def test_holy_and_unholy_ground_move_the_undead(spell, kind, change):
    log = played(spell, FENCER | {"type": kind}, at="me" if spell == "desecrate" else "b")
    assert log.of("attack", actor="b")[0]["bonus"] == change
    assert harm_to(log, "a") == [20 + change]


def test_restoration_gives_back_lost_levels_and_their_hit_points():
    drained = [{"mark": "energy-drained", "amount": 2}]
    log = played("restoration", at="me", feet=50, rounds=4, hp=50, conditions=drained)
    assert log.of("condition_end", condition="level-drained")
    assert log.of("heal").pick("amount") == [(10,)]


@pytest.mark.parametrize(("will", "damage"), [(-100, 54), (100, 10)])
def test_a_shadow_evocation_does_a_fifth_to_one_who_disbelieves(will, damage):
    log = played("shadow-evocation", {"saves": SAVES | {"will": will}}, feet=50)
    assert harm_to(log) == [damage]


def casts(*spells):
    return [{"do": "cast", "with": spell, "target": "me"} for spell in spells]


def checks_of(log, actor="b"):
    return [json.loads(line["values"]) for line in log.of("roll", actor=actor)]


@pytest.mark.parametrize("spell", ["call-lightning", "call-lightning-storm"])
def test_lightning_is_called_once_a_round(spell):
    caster = {"spells": [{"base": spell, "uses": 1}], "orders": [], "agent": "default"}
    log = played(spell, feet=100, rounds=4, **caster)
    assert [tick // ROUND for tick in log.ticks("cast")] == [1, 2, 3]


SLOW_CASTER = {
    "level": 3,
    "int": 14,
    "initiative_bonus": 99,
    "spells": ["enlarge-person"],
    "orders": casts("enlarge-person"),
}


@pytest.mark.parametrize(("dc", "is_cast"), [(14, True), (15, False)])
def test_a_spell_that_does_no_damage_calls_for_concentration(dc, is_cast):
    log = played("slow", SLOW_CASTER, feet=30, rounds=2, spells=[{"base": "slow", "dc": dc}])
    assert checks_of(log) == [{"total": 10 + 3 + 2, "dc": dc + 1}]
    assert bool(log.of("cast", actor="b")) == is_cast


def test_a_spell_that_is_saved_against_does_not_distract():
    log = played("slow", SLOW_CASTER | {"saves": {"will": 50}}, feet=30, rounds=2)
    assert log.of("cast", actor="b")
    assert not checks_of(log)


@pytest.mark.parametrize(("rider", "dc"), [("grab", 10 + 8 + 1), ({"condition": "entangled"}, 16)])
def test_being_caught_in_the_middle_of_a_spell_calls_for_concentration(rider, dc):
    arm = {"base": "bite", "damage": 0, "sure": True, "plus": rider}
    holder = {"cmb": 8, "weapons": [arm], "orders": [{"do": "attack"}]}
    caster = SLOW_CASTER | {"int": 12}
    log = played("slow", caster, rounds=2, **holder)
    assert checks_of(log)[0] == {"total": 10 + 3 + 1, "dc": dc}
    assert not log.of("cast", actor="b")


@pytest.mark.parametrize("size", ["enlarge-person", "reduce-person"])
def test_alter_self_suspends_a_change_of_size(size):
    orders = [*casts(size, "alter-self"), {"do": "attack"}]
    caster = FENCER | {"spells": [size, "alter-self"], "orders": orders}
    assert harm_to(played("alter-self", rounds=4, **caster)) == [20 + 1]
    assert played("alter-self", rounds=4, **caster).of("attack")[0]["bonus"] == 1


def test_alter_self_takes_away_natural_weapons_and_flight():
    biter = {"weapons": ["bite"], "orders": [*casts("alter-self"), {"do": "attack"}]}
    assert not played("alter-self", rounds=3, **biter).of("attack")
    away = {"do": "move", "away_from": "b", "distance": 200}
    flyer = {"fly": 60, "orders": [*casts("alter-self"), away]}
    scenario = against("alter-self", feet=50, **flyer)
    assert "moves 30 ft" in str([line.text for line in des.run(scenario, ruleset="rounds").story])


@pytest.mark.parametrize("spell", ["hypnotism", "animal-trance"])
@pytest.mark.parametrize(
    ("conditions", "works"), [(["blinded"], True), (["blinded", "deafened"], False)]
)
def test_a_trance_needs_sight_or_hearing(spell, conditions, works):
    victim = {"level": 1, "type": "animal", "conditions": conditions}
    assert bool(given_to(played(spell, victim, feet=40, rounds=2))) == works


def test_hypnotism_has_one_duration():
    scenario = against("hypnotism", {"level": 1, "count": 2}, at="b-1", feet=40, rounds=11)
    ends = [log.ticks("condition_end") for log in many(scenario, 8, ruleset="rounds")]
    assert any(len(ticks) == 2 for ticks in ends)
    assert all(len(set(ticks)) <= 1 for ticks in ends)


@pytest.mark.parametrize(
    ("spell", "kind"),
    [("command-plants", "plant"), ("calm-animals", "animal"), ("animal-trance", "animal")],
)
def test_a_spell_that_names_its_targets_passes_over_friends(spell, kind):
    creature = {"level": 1, "type": kind, "saves": SAVES}
    log = played(spell, creature, friend=creature)
    assert given_to(log)
    assert not given_to(log, "pal")


@pytest.mark.parametrize("spell", ["true-strike", "guidance"])
def test_a_bonus_for_one_roll_does_not_help_the_trip_or_grab_that_follows(spell):
    bite = SWORD | {"plus": ["trip", "grab"]}
    orders = [*casts(spell), {"do": "attack"}]
    log = played(spell, {"cmd": 11}, rounds=2, cmb="0 (+0 grapple)", weapons=[bite], orders=orders)
    assert harm_to(log)
    assert not given_to(log)


def test_a_trip_or_a_tentacle_cannot_fail_against_the_helpless():
    victim = {"cmd": 99, "conditions": "paralyzed"}
    wolf = FENCER | {"weapons": [SWORD | {"plus": "trip"}]}
    assert given_to(played("slow", victim, **wolf)) == ["prone"]
    assert "ensnared" in given_to(played("black-tentacles", victim, feet=50))


@pytest.mark.parametrize(
    ("spell", "damage"),
    [
        ("magic-missile", []),
        ("scorching-ray", []),
        ("mass-inflict-light-wounds", []),
        ("call-lightning", [27]),
        ("fireball", [81]),
    ],
)
def test_a_swarm_ignores_targeted_spells_and_suffers_more_from_areas(spell, damage):
    assert harm_to(played(spell, {"type": "swarm"}, feet=40, rounds=2)) == damage


@pytest.mark.parametrize(
    ("spell", "kind"),
    [("command-plants", "plant"), ("calm-animals", "animal"), ("animal-trance", "animal")],
)
def test_hit_dice_are_shared_out_only_among_the_right_type(spell, kind):
    scenario = against(spell, {"level": 2, "type": kind}, feet=20)
    bystander = {"hp": 9, "level": 1, "int": 1, "type": "ooze", "saves": SAVES}
    scenario["sides"]["east"]["members"]["c"] = bystander
    log = play_with_dice(scenario, then=10, ruleset="rounds")
    assert log.of("note", actor="c")  # it is in the area
    assert given_to(log)
    assert not given_to(log, "c")


def test_spell_resistance_does_not_stop_ones_own_spell():
    assert harm_to(played("fireball", spell_resistance=40), "a") == [54]


def test_prayer_over_an_enemy_ends_sanctuary():
    log = played("prayer", at="me", feet=30, conditions="sanctified")
    assert log.of("condition_end", condition="sanctified")


def test_a_globe_keeps_out_all_of_glitterdust():
    assert not given_to(played("glitterdust", {"conditions": "globed"}, feet=50))


def test_deflection_counts_against_a_wall_of_thorns():
    victim = {"ac": 15, "conditions": [{"mark": "shielded", "amount": 3}]}
    assert harm_to(played("wall-of-thorns", victim, feet=50)) == [25 - 18]


@pytest.mark.parametrize(("spell", "hold"), [("web", "ensnared"), ("entangle", "entangled")])
@pytest.mark.parametrize(("conditions", "breaks_free"), [([], True), (["dazed"], False)])
def test_only_one_who_can_act_breaks_free(spell, hold, conditions, breaks_free):
    log = played(spell, {"str": 50, "conditions": conditions}, feet=100, rounds=3)
    assert bool(log.of("condition_end", condition=hold)) == breaks_free


def test_vines_let_go_when_their_spell_ends():
    log = played("entangle", feet=100, rounds=12, level=1)
    assert log.ticks("condition_end", condition="rooted") == [log.ticks("cast")[0] + 10 * ROUND]


def test_an_acid_arrow_keeps_the_dying_from_becoming_stable():
    scenario = against("acid-arrow", {"hp": 7, "con": 70}, feet=30, rounds=4, level=6)
    scenario["sides"]["east"]["members"]["c"] = {"hp": 9}
    log = play_with_dice(scenario, then=10, ruleset="rounds")
    assert log.ticks("note", actor="b")[0] > log.ticks("damage")[2]


@pytest.mark.parametrize(("spell", "blows"), [("shield", 2), ("grease", 1)])
def test_nobody_steps_out_of_grease_to_make_a_full_attack(spell, blows):
    enemy = {"weapons": [SWORD | {"attack_bonus": "+6/+1"}], "saves": {"ref": 50}}
    enemy["orders"] = [{"do": "attack", "step": "toward", "approach": True}]
    log = played(spell, enemy, at="me" if spell == "shield" else "b", feet=10)
    assert len(log.of("attack", actor="b")) == blows


def test_remove_paralysis_frees_the_halted():
    friend = {"conditions": "halted"}
    log = played("remove-paralysis", at="pal", friend=friend, feet=50)
    assert log.of("condition_end", condition="halted")


@pytest.mark.parametrize(("size", "grows"), [("gargantuan", True), ("colossal", False)])
def test_animal_growth_has_a_limit_of_size(size, grows):
    log = played("animal-growth", at="pal", friend={"type": "animal", "size": size}, feet=100)
    assert bool(given_to(log, "pal")) == grows


@pytest.mark.parametrize(
    ("spell", "weapon", "victim", "harm"),
    [
        ("magic-weapon", "longsword", {"dr": "10/magic"}, 21),
        ("magic-weapon", "longsword", {"dr": "10/good"}, 11),
        ("magic-weapon", "longsword", {"conditions": "incorporeal"}, 10),
        ("magic-weapon", "bite", {"dr": "10/magic"}, 10),
        ("magic-fang", "bite", {"dr": "10/magic"}, 21),
        ("bless-weapon", "longsword", {"dr": "10/good", "type": "evil"}, 20),
        ("bless-weapon", "longsword", {"dr": "10/magic"}, 10),
        ("holy-sword", "longsword", {"dr": "10/good"}, 25),
    ],
)
def test_an_enchanted_weapon_gets_past_defences(spell, weapon, victim, harm):
    orders = [*casts(spell), {"do": "attack"}]
    weapons = [SWORD | {"base": weapon, "attack_bonus": 20}]
    assert harm_to(played(spell, victim, rounds=2, weapons=weapons, orders=orders)) == [harm]


@pytest.mark.parametrize(("kind", "to_ward", "to_caster"), [("fire", 10, [10]), ("sand", 20, [])])
def test_shield_other_shares_a_breath_and_never_adds_to_it(kind, to_ward, to_caster):
    breath = {"name": "spit", "kind": "breath", "damage": 20, "damage_type": kind, "range": 60}
    spitter = {"spells": [breath | {"save": "none"}], "orders": [{"do": "cast", "target": "pal"}]}
    log = played("shield-other", spitter, at="pal", friend={}, feet=30)
    assert (harm_to(log, "pal"), harm_to(log, "a")) == ([to_ward], to_caster)


@pytest.mark.parametrize("spell", ["cloudkill", "black-tentacles", "insect-plague"])
@pytest.mark.parametrize("is_enclosed", [False, True])
def test_a_resilient_sphere_keeps_out_a_zone(spell, is_enclosed):
    victim = {"level": 1, "conditions": ["enclosed"] * is_enclosed}
    log = played(spell, victim, feet=60, rounds=3)
    assert bool(harm_to(log) or log.of("fight_end", winner="west")) != is_enclosed


@pytest.mark.parametrize("is_enclosed", [False, True])
def test_a_resilient_sphere_keeps_out_what_comes_with_a_blow(is_enclosed):
    claw = SWORD | {"attack_bonus": 20, "plus": {"condition": "paralyzed"}}
    victim = {"conditions": ["enclosed"] * is_enclosed}
    log = played("shield", victim, weapons=[claw], orders=[{"do": "attack"}])
    assert ("paralyzed" in given_to(log)) != is_enclosed


@pytest.mark.parametrize(
    ("spell", "alignment", "works"),
    [
        ("charm-person", "evil", False),
        ("dominate-person", "evil", False),
        ("command", "evil", False),
        ("command", "good", True),
        ("hold-person", "evil", True),
    ],
)
def test_protection_from_evil_stops_control_by_the_evil(spell, alignment, works):
    victim = {"type": "humanoid", "conditions": "warded-against-evil"}
    assert bool(given_to(played(spell, victim, rounds=2, type=alignment))) == works


def test_tentacles_let_go_as_soon_as_their_check_fails():
    away = {"do": "move", "away_from": "a", "distance": 5}
    victim = {"level": 1, "orders": [{"do": "defend"}, away]}
    scenario = against("black-tentacles", victim, feet=60, rounds=2)
    log = play_with_dice(scenario, 10, 10, 20, then=1, ruleset="rounds")
    assert len(harm_to(log)) == 1
    assert log.of("move", actor="b")
