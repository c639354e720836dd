"""PATHs, and house rules."""

import json

import pytest
from arena import RULESETS, brawl, duel, play, play_with_dice, tickfight

import des
from des.config.resolve import house_rules
from des.documents.diagnostics import STRICT
from des.documents.document import text

SHOT = {"weapons": "longbow", "orders": [{"do": "attack", "target": "b"}]}
NO_OPENING = {"rules.opening": 0}


@pytest.fixture(autouse=True)
def _a_scenario(_in_a_scratch_folder, write):
    write(
        "s.yaml",
        """
        sides:
          rangers:
            members:
              Ilsa: {base: archer, ready: true, orders: {do: attack, hold_until: target.casting}}
              Brand: fighter
              Tam: archer
          cult:
            members: {Morwen: mage, zealot: {base: orc, count: 2}, acolyte: mage}
        """,
    )


def members(*sets):
    from des.cli.options import load_scenario

    cast = load_scenario("s.yaml", None, None, None, list(sets)).built.lineup
    return {group.name: group for group in cast.groups}


def test_a_top_level_key():
    xs = play(duel({}), set={"distance": "50 ft"}).of("join").pick("x")
    assert sorted(xs) == [(0,), (50,)]


def test_a_key_of_a_side_and_a_key_for_all_its_members():
    found = members("cult.agent=idle", "cult.hp=3", "rangers.shortsword.damage=9")
    assert {name for name, one in found.items() if one.agent == "idle"} == {
        "Morwen",
        "zealot",
        "acolyte",
    }
    assert [one.file.hp.bonus == 3 for one in found.values()] == [False] * 3 + [True] * 3
    assert [found[name].file.weapons[1].damage.bonus for name in ("Ilsa", "Tam")] == [9, 9]


def test_a_key_of_a_member_of_its_gear_and_of_its_orders():
    found = members(
        *("ilsa.dex=3", "rangers.Tam.dex=4", "zealot.count=5", "ilsa.Longbow.str_rating=1"),
        *("morwen.magic_missile.uses=7", "brand.armor.bonus=1", "ilsa.orders.1.hold_for=12"),
        *("brand.items=[potion-of-healing]", "brand.potion-of-healing.uses=2", "ilsa.ready="),
    )
    ilsa, brand = found["Ilsa"].file, found["Brand"].file
    assert (ilsa.place("dex"), found["Tam"].file.place("dex")) == ("3", "4")
    assert len(found["zealot"].actors) == 5
    assert (ilsa.weapons[0].str_rating, ilsa.orders[0].hold_for.amount, ilsa.ready) == (
        1,
        12,
        False,
    )
    assert [spell.uses for spell in found["Morwen"].file.spells] == [1, 7]
    assert (brand.armor.bonus, brand.armor.weight, brand.items[0].uses) == (1, "medium", 2)


def test_the_second_of_two_like_weapons():
    found = members("brand.weapons=[dagger, dagger]", "brand.dagger-2.bonus=3")
    assert [weapon.bonus for weapon in found["Brand"].file.weapons] == [0, 3]


def test_a_value_replaces_its_rival():
    scenario = duel({"attack_bonus": 9, "weapons": {"name": "axe", "damage": 50}})
    changes = {"a.thac0": 18, "a.ac": 12, "a.axe.dice": "1d6", "a.orders": ["attack"]}
    for die, damage in ((1, 1), (20, 6)):
        log = play_with_dice(scenario, 10, then=die, ruleset="count-up", set=changes | NO_OPENING)
        assert log.of("attack").pick("bonus") == [(1,)]
        assert log.of("damage").pick("amount") == [(damage,)]


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("ilas.dex=3", "Did you mean 'Ilsa'?"),
        ("rangers.ilas.dex=3", "Did you mean 'Ilsa'?"),
        ("ilsa.longbwo.range=30", "Did you mean 'longbow'?"),
        ("rangers.longbwo.range=30", "Did you mean 'longbow'?"),
        ("Zealot-1.hp=3", "Set it for all of 'Zealot'"),
        ("ilsa.orders.2.ticks=3", "counting from 1"),
        ("distanse=5", "Did you mean 'distance'?"),
        ("ilsa.dex", "has no value"),
        ("ilsa.weapons=[longbow", "not valid YAML"),
        ("name=\udcff", "not valid text"),
    ],
)
def test_a_path_that_leads_nowhere(assignment, message):
    ran = tickfight("check", "s.yaml", "--set", assignment)
    assert (ran.status, ran.err.count("error: --set ")) == (2, 1)
    assert message in ran.err


def test_a_name_on_two_sides_needs_its_side():
    with pytest.raises(des.InputError, match=r"Write west\.x\.hp or east\.x\.hp"):
        des.load(brawl({"x": {}}, {"x": {}}), set={"x.hp": 1})


def test_a_rule_that_is_set_keeps_the_files_other_rules():
    scenario = duel(SHOT, rules={"longbow": {"aim": 5, "draw": 1}})
    phases = play(scenario, set={"rules.longbow.aim.plus.sights": 2}).phases()
    assert [(name, ticks) for name, _, ticks in phases[::3]] == [("draw", 1), ("aim", 7)]


def test_the_length_of_a_step():
    walk = duel({"orders": {"do": "move", "to": [-10, 0]}}, rules={"move": {"step": 7}})
    assert play(walk).ticks("move") == [7, 14]


def test_a_rule_of_another_ruleset_is_only_noted():
    scenario = des.load(duel({}), ruleset="tccs", set={"rules.longbow.aim": 5})
    assert scenario.notes == ["tccs has no use for rules.longbow.aim"]


class TestAHouseRuleInThreeLines:
    def test_changes_a_phase(self, write):
        write("r.yaml", "extends: action-times\nrules:\n  longbow:\n    aim: 5\n")
        assert play(duel(SHOT), ruleset="r.yaml").ticks("attack") == [10 + 5 + 20 + 5]

    def test_adds_an_action(self, write):
        write(
            "r.yaml", "extends: action-times\nactions:\n  pray:\n    phases: {kneel: 4, plead: 9}\n"
        )
        phases = play(duel({"orders": "pray"}), ruleset="r.yaml").phases()
        assert phases == [("kneel", 0, 4), ("plead", 4, 9)]

    def test_adds_and_removes_a_phase(self, write):
        phases = "{nock: null, breathe: {ticks: 2, before: aim}}"
        write("r.yaml", f"extends: action-times\nactions:\n  longbow:\n    phases: {phases}\n")
        names = [name for name, *_ in play(duel(SHOT), ruleset="r.yaml").phases()]
        assert names == ["draw", "pull", "breathe", "aim"]

    def test_swaps_the_tie_rule(self, write):
        write("r.yaml", "extends: action-times\nties:\n  order:\n    - high: dex\n")
        bolt = {"hp": 1, "spells": {"name": "bolt", "damage": 5}, "orders": "cast"}
        scenario = duel(bolt, bolt | {"dex": 11})
        assert play(scenario)[-1]["winner"] is None
        assert play(scenario, ruleset="r.yaml")[-1]["winner"] == "east"


def numbers(document, path=()):
    for key, value in document.items():
        if isinstance(value, dict):
            yield from numbers(value, (*path, key))
        elif isinstance(value, str) and any(map(str.isdigit, value)):
            yield (*path, key)


@pytest.mark.parametrize("name", RULESETS)
def test_rules_reach_every_number_of_a_ruleset(name):
    ruleset = house_rules.gather(text(name, None), STRICT)
    paths = [p for p in numbers(ruleset) if p[-1] not in ("about", "credit")]
    assert len(paths) > 50
    for path in paths:
        short = [key for key in path[1:] if key != "phases"]
        is_named = path[0] in ("options", "terms", "actions", "marks", "breaks")
        for keys in (path, short) if is_named else (path,):
            rules = {text(".".join(keys), None): text("4242", None)}
            changed = house_rules.change(ruleset, house_rules.table(rules, None), None, STRICT)
            assert json.dumps(changed).count("4242") == 1
            for key in path:
                changed = changed[key]
            assert changed == "4242", keys
