"""However it was typed or saved, it means the same as the clean form."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from arena import RULESETS, duel, play, tickfight

import des
from des.config import starters
from des.config.resolve.house_rules import default_sheet
from des.documents.diagnostics import STRICT
from des.formats.sheet_file import read_sheet

SHOT = {"weapons": "longbow", "orders": [{"do": "attack", "target": "b"}]}
IN_PLACE = "sides:\n  west:\n    members:\n      b: orc\n  east:\n    members:\n      a:\n"


@pytest.fixture(params=["scenario", "catalog", "--set"])
def member(request, write):
    """Give a member, or its weapon, one value in one of the places that it can be written."""

    def load(key, value, weapon=False):
        from des.cli.options import load_scenario

        line = f"weapons:\n          - base: longbow\n            {key}" if weapon else key
        entry = f"        base: archer\n        {line}: {value}\n"
        sets = []
        if request.param == "scenario":
            write("s.yaml", IN_PLACE + entry)
        elif request.param == "catalog":
            write("c.yaml", "creatures:\n  mine:\n" + entry)
            write("s.yaml", f"catalog: c.yaml\n{IN_PLACE}        base: mine\n")
        else:
            write("s.yaml", f"{IN_PLACE}        base: archer\n")
            sets = [f"a.{'longbow.' * weapon}{key}={value}"]
        file = load_scenario("s.yaml", None, None, None, sets).built.lineup.groups[1].file
        return file.weapons[0] if weapon else file

    return load


def test_dice_however_they_were_pasted(member):
    for written, faces, bonus in [
        ("1D8 + 3", [8], 3),
        ("d8+3", [8], 3),
        ("1d4–1", [4], -1),
        ("1d4 − 1", [4], -1),
        ("2d6+1d4+3", [6, 6, 4], 3),
        ("1W6+2", [6], 2),
        ("7", [], 7),
        ("7 (1d8 + 3) slashing damage", [8], 3),
        ("1-6", [6], 0),
        ("2–8", [4, 4], 0),
        ("3-18", [6, 6, 6], 0),
        ("2-7", [6], 1),
    ]:
        damage = member("damage", written, weapon=True).damage
        assert (damage.faces, damage.bonus) == (faces, bonus), written


def test_a_printed_stat_block(member):
    hp = member("HP", "18 (4d10–4)").hp
    assert (hp.faces, hp.bonus) == ([], 18)
    for key, written, value in [("ac", "7 [12]", 12), ("AC", "15 (chain shirt)", 15)]:
        assert ("block.ac", value) in read_sheet(
            default_sheet(), member(key, written).written, STRICT
        )
    assert member("Attack Bonus", '"+5"').attack_bonus == 5
    for speed in ("40'", "40 ft.", "40’", "40 feet", "40 ft. (8 squares)"):
        assert member("speed", speed).speed == 40
    assert member("at", "10, 20").at == (10, 20)
    assert member("spells", "").spells == []
    weapons = member("weapons", "Light Crossbow").weapons
    assert [one.name for one in weapons] == ["light-crossbow", "unarmed"]


def test_a_printed_weapon(member):
    for written, crit in [("19–20/×2", (19, 2)), ("x3", (20, 3)), ("18-20", (18, 2))]:
        assert member("crit", written, weapon=True).crit == crit
    for written, pounds in [("1/2 lb.", 0.5), ("1½ lbs", 1.5), ("2,5", 2.5), ("—", 0)]:
        assert member("weight", written, weapon=True).weight == pounds


def test_thac0_17_is_a_bonus_of_2():
    log = play(duel({"thac0": 17, "ac": 12, "weapons": "longsword", "orders": ["attack"]}))
    assert log.of("attack").pick("bonus") == [(2,)]


@pytest.mark.parametrize("written", ["100ms", "0.1 s", "1/10 s", "0,1s", "0.1", ".1 Seconds"])
def test_a_tick_in_any_spelling(written, write):
    write("r.yaml", f"extends: tccs\ntick: {written}\n")
    write("s.yaml", f"ruleset: tccs\ntick: {written}\n{IN_PLACE}        hp: 1\n")
    assert des.load(duel({}), ruleset="r.yaml").plan.clock.native == Fraction(1, 10)
    assert des.load("s.yaml").plan.clock.tick == Fraction(1, 10)
    assert des.load(duel({}), ruleset="tccs", tick=written).plan.clock.tick == Fraction(1, 10)


def test_a_python_float_is_read_as_it_prints():
    assert des.load(duel({}), tick=0.00001).plan.clock.tick == Fraction(1, 100_000)


@pytest.mark.parametrize("written", ["1D4 + 2", "d4+2", "1W4+2", "1d4 − 1 + 3", "3-6", "3–6"])
def test_dice_in_a_formula(written, write):
    write("r.yaml", f"extends: action-times\nrules:\n  longbow:\n    aim: {written}\n")

    def phases(**how):
        scenario = des.load(duel(SHOT), **how)
        return [play(scenario, seed).phases() for seed in range(3)]

    clean = phases(set={"rules.longbow.aim": "1d4+2"})
    assert phases(ruleset="r.yaml") == phases(set={"rules.longbow.aim": written}) == clean


def test_names_and_keys_in_any_case_or_separator(write):
    write("t.yaml", "LINES:\n  - {Do: Attack, With: LIGHT_CROSSBOW, Target: Nearest_Enemy}\n")
    write("r.yaml", "Extends: Action Times\nRULES: {Light Crossbow: {AIM: 7}}\n")
    a = {"HP": 5, "Weapons": "light_crossbow", "Agent": "t.yaml"}
    scenario = {"Sides": {"w": {"Members": {"a": a}}, "e": {"members": {"b": "ORC"}}}}
    log = play(scenario | {"RuleSet": "r.yaml", "Time Limit": "4 s", "distance": 300})
    assert log.phases()[3] == ("aim", 20, 7 + 1)  # 4 lb adds a tick


@pytest.mark.parametrize(
    "name", ["No", "On", "007", "null", "1:30", "Éowyn", "ゴブリン", "St. Jude"]
)
def test_a_name_stays_as_typed(name, write):
    write(
        "s.yaml",
        f"""
        sides:
          west:
            members:
              {name}: orc
          east:
            members:
              b: {{base: archer, orders: {{do: attack, target: "{name}"}}}}
        """,
    )
    log = play("s.yaml", set={f"{name}.hp": 77})
    assert log.of("join", actor=name)[0]["hp"] == 77
    assert log.of("action", actor="b")[0]["target"] == name


def test_accents_and_wide_letters_however_they_are_encoded():
    scenario = {"sides": {"w": {"members": {"Éowyn": "ｏｒｃ"}}, "e": {"members": {"b": "orc"}}}}
    assert play(scenario, set={"E\u0301owyn.hp": 3}).of("join")[0]["hp"] == 3


def test_one_name_on_two_sides_is_two_actors():
    scenario = {"sides": {side: {"members": {"guard": "orc"}} for side in ("red", "blue")}}
    joined = play(scenario, set={"blue.guard.hp": 3}).of("join").pick("actor", "hp")
    assert sorted(joined) == [("blue.guard", 3), ("red.guard", 15)]


SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "JSON": lambda text: json.dumps(yaml.safe_load(text) | {"about": "🗡"}, indent="\t").encode(),
    "markers": lambda text: f"%YAML 1.1\n---\n{text}...\n".encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_kind_of_file_however_it_was_saved(form, write):
    examples = Path(starters.__file__).with_name("examples")
    for path in examples.glob("*.yaml"):
        write(f"clean/{path.name}", path.read_bytes())
        write(f"odd/{path.name}", SAVED_AS[form](path.read_text(encoding="utf-8")))

    def fight(folder):
        files = {key: f"{folder}/{key}.yaml" for key in ("ruleset", "catalog")}
        files |= {"party.agent": f"{folder}/tactic.yaml", "Brand.base": "elf-scout"}
        return play(f"{folder}/scenario.yaml", set=files)

    assert fight("odd") == fight("clean")


def test_anchors_and_merges(write):
    write(
        "s.yaml",
        """
        sides:
          west:
            members:
              a: &first {hp: 7, ac: 12}
              b: &second {HP: 9, dex: 14}
          east:
            members:
              c: *first
              d: {<<: [*first, *second], AC: 15}
        """,
    )
    files = [group.file for group in des.load("s.yaml").built.lineup.groups]
    assert [(f.hp.bonus, f.place("ac")) for f in files[2:]] == [(7, "12"), (7, "15")]


def test_paths_are_relative_to_the_file_that_has_them(write):
    write("game/rules/base.yaml", "extends: action-times\nrules: {longbow: {aim: 3}}\n")
    write("game/rules/mine.yaml", "extends: base.yaml\n")
    write("game/ai/shoot.yaml", "lines: {do: attack}\n")
    write("game/gear.yaml", "weapons: {yew: longbow}\ncreatures: {bowman: {hp: 5, weapons: yew}}\n")
    scenario = duel({"base": "bowman", "agent": "ai\\shoot.yaml"}, time_limit="5s")
    scenario |= {"ruleset": "rules/mine.yaml", "catalog": "gear.yaml"}
    write("game/s.json", json.dumps(scenario))
    assert [ticks for name, _, ticks in play("game/s.json").phases() if name == "aim"] == [3]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_text_of_a_scenario_plays_the_same_with_no_files(ruleset, write, monkeypatch):
    for kind in ("scenario", "tactic", "catalog"):
        des.new(kind)
    write("r.yaml", f"extends: {ruleset}\nrules: {{range_penalty: 3}}\n")
    changes = {"catalog": "my-catalog.yaml", "party.agent": "my-tactic.yaml"}
    changes |= {"Brand.base": "elf-scout", "brute.weapons": {"base": "javelin", "kind": "light"}}
    changes["map"] = ["....#.........", "..+......~....", "..............", ".............."]
    scenario = des.load("my-scenario.yaml", ruleset="r.yaml", set=changes)
    # Nor may a namesake in the new folder get in.
    write("elsewhere/default.yaml", "lines: []\n")
    write("elsewhere/weapons.yaml", "weapons: {longbow: {damage: 99}}\n")
    monkeypatch.chdir("elsewhere")
    stored = des.Scenario.from_text(scenario.text)
    assert json.loads(stored.text) == json.loads(scenario.text)
    assert play(stored) == play(scenario)


class TestOwnFilesComeFirst:
    @pytest.mark.parametrize("place", ["action-times.yaml", "configs/rulesets/Action_Times.yml"])
    def test_a_ruleset_that_extends_its_namesake(self, place, write):
        write(f"game/{place}", "extends: action-times\nrules: {longbow: {aim: 3}}\n")
        write("game/s.json", json.dumps(duel(SHOT)))
        assert ("aim", 35, 3) in play("game/s.json").phases()

    def test_a_scenario(self, write):
        write("skirmish.yaml", f"name: Mine\n{IN_PLACE}        hp: 1\n")
        assert des.load("skirmish").name == des.load().name == "Mine"
        assert "yours" in tickfight("list", "scenarios").out

    def test_a_tactic_even_in_a_bundled_scenario(self, write):
        write("agents/default.yaml", "lines: []\n")
        assert not play("standard").of("action")

    @pytest.mark.parametrize("place", ["creatures.yaml", "configs/catalog/more.yaml"])
    def test_a_catalog(self, place, write):
        write(place, "creatures: {orc: {base: orc, hp: 99}}\n")
        assert (
            play(write("s.yaml", f"{IN_PLACE}        hp: 1\n")).of("join", actor="b")[0]["hp"] == 99
        )

    def test_but_not_a_namesake_of_another_kind(self, write):
        write("tccs.yaml", f"ruleset: tccs\n{IN_PLACE}        hp: 1\n")
        assert des.load("tccs.yaml").ruleset == des.load(ruleset="tccs").ruleset == "tccs"

    def test_an_edit_is_seen_at_once(self, write):
        for hp in (5, 6):
            write("s.yaml", f"{IN_PLACE}        hp: {hp}\n")
            assert play("s.yaml").of("join", actor="a").pick("hp") == [(hp,)]


def test_a_variant_has_the_warnings_and_notes_of_a_stat_block_that_it_shares():
    odd = {"hp": 5, "weapons": [{"name": "doodad", "damage": 1}], "most_mana": 3}
    sides = {"west": {"members": {"a": odd}}, "east": {"members": {"b": "orc"}}}
    first = des.load({"sides": sides})
    variant = first.changed({"b.hp": 9})
    assert ["is guessed" in one for one in variant.warnings] == [True, False]
    assert variant.warnings[1:] == variant.notes
    assert variant.notes == ["action-times has no use for `most_mana`"]
    assert first.changed({"ruleset": "cast-bar"}).notes == []
