"""Values as the books print them: read whole, or refused, with what is not played reported."""

import json
import re
from pathlib import Path

import pytest
from arena import RULESETS, duel, many, play, play_with_dice, tickfight

import des
from des.documents.document import text
from des.formats import printed


def read(parse, written):
    return parse(text(written, None))


def kit_of(member, **scenario):
    return des.load(duel({"ac": 12} | member, **scenario)).plan.recruits[0].sheet


def blow(attacker, defender, *dice, then=None, **rules):
    """One attack, whose dice are the only ones in the fight."""
    rules = {"opening": 0} | rules
    scenario = duel(attacker | {"orders": ["attack"]}, defender, ruleset="count-up", rules=rules)
    return play_with_dice(scenario, *dice, then=then)


def refusal(member):
    with pytest.raises(des.InputError) as caught:
        kit_of(member)
    return str(caught.value)


@pytest.mark.parametrize(
    ("written", "dice", "crit", "kind", "left_out"),
    [
        ("1-8+2", "1d8+2", None, "", ()),
        ("2-8 - 1", "2d4-1", None, "", ()),
        ("1d8+5/19\u201320", "1d8+5", (19, 2), "", ()),
        ("2d6+9/18-20/\u00d73 plus grab", "2d6+9", (18, 3), "", ("plus grab",)),
        ("1d6 plus poison/19-20", "1d6", (19, 2), "", ("plus poison",)),
        ("7 (1d8 + 3) slashing damage", "1d8+3", None, "slashing", ()),
        ("5 (1d6 + 2) piercing damage plus 7 (2d6) fire damage.", "3d6+2", None, "piercing", ()),
        ("1d8 plus 1d4 acid and grab", "1d8+1d4", None, "", ("and grab",)),
        ("1d4 bite + paralysis", "1d4", None, "", ("+ paralysis",)),
        ("1d6 or by weapon", "1d6", None, "", ("or by weapon",)),
    ],
)
def test_damage(written, dice, crit, kind, left_out):
    got = read(printed.damage, written)
    assert (str(got.total), got.crit, got.type, got.left_out) == (dice, crit, kind, left_out)


@pytest.mark.parametrize(
    "written", ["3(1d4+1)", "9 (1d8)", "1d4 Wisdom drain", "1d6+Str", "1d4/1d4", "1d6 or 2d4"]
)
def test_damage_that_is_unclear(written):
    assert written in refusal({"weapons": [{"base": "club", "damage": written}]})


@pytest.mark.parametrize(
    ("key", "written", "dice"),
    [  # so many dice, of so many faces, plus so much
        ("hp", "3 (13hp)", (0, 0, 13)),
        ("hp", "3+1 (14 hp)", (0, 0, 14)),
        ("hp", "22 (3d8+9); fast healing 2", (0, 0, 22)),
        ("hp", "2-8", (2, 4, 0)),
        ("hit_dice", "3+1", (3, 8, 1)),
        ("hit_dice", "1-1", (1, 8, -1)),
        ("hit_dice", "\u00bd", (1, 4, 0)),
        ("hit_dice", "4**", (4, 8, 0)),
        ("hit_dice", "2* (9hp)", (0, 0, 9)),
        ("hit_dice", "1/2 (1d4 hit points)", (1, 4, 0)),
    ],
)
def test_hit_points(key, written, dice):
    scenario = duel({"base": "orc", "ac": 12, "hp": None} | {key: written})
    count, faces, plus = dice
    for die in (2, 100):  # every die shows 2, and then its most
        joined = play_with_dice(scenario, then=die).of("join", actor="a")
        assert joined.pick("hp") == [(count * min(die, faces) + plus,)]


@pytest.mark.parametrize("written", ["3+1", "1-1", "1/2", "4*", "3 HD", "3 (13)"])
def test_hit_dice_are_not_hit_points(written):
    assert "`hit_dice`" in refusal({"hp": written})


def test_hit_dice_are_rolled_for_each_fight_and_give_at_least_1():
    scenario = duel({"hp": None, "ac": 12, "hit_dice": "1-1"}, time_limit=1)
    rolled = {log.of("join", actor="a")[0]["hp"] for log in many(scenario, 200)}
    assert rolled == set(range(1, 8))


@pytest.mark.parametrize(
    ("member", "ac", "touch"),
    [
        ({"ac": "17 (touch 12, flat-footed 15)"}, 17, 12),
        ({"ac": "16, touch 11, flat-footed 14 (+5 armor, +1 Dex)"}, 16, 11),
        ({"ac": "16, touch 11", "touch_ac": 13}, 16, 13),
        ({"ac": "14 [5]"}, 14, 14),
        ({"ac": "-2 [21]", "thac0": 19}, 21, 21),
        ({"ac": None, "descending_ac": 2, "thac0": 19}, 17, 17),
        ({"ac": "9 ascending", "thac0": 19}, 9, 9),
    ],
)
def test_armor_class(member, ac, touch):
    assert blow({}, member).of("attack").pick("ac", "touch") == [(ac, False)]
    assert blow({}, member, penetration=99).of("attack").pick("ac", "touch") == [(touch, True)]


@pytest.mark.parametrize("sign", [{"thac0": 17}, {"hit_dice": 2, "hp": None}])
@pytest.mark.parametrize(("key", "value"), [("ac", 2), ("save", 14), ("speed", 9), ("speed", 90)])
def test_an_old_school_number_is_refused_and_each_way_out_works(sign, key, value):
    ways = re.findall(r"`(\w+): ([^`]+)`", refusal(sign | {key: value}))
    assert len(ways) == 2
    for new_key, written in ways:
        kit_of(sign | {key: None} | {new_key: written})


def test_a_save_target_succeeds_as_often_against_dc_15():
    def bonus(member):
        spell = {"condition": "slow", "save": "negates", "dc": 15}
        scenario = duel({"spells": [spell], "orders": ["cast"]}, {"ac": 12} | member)
        (save,) = play_with_dice(scenario, then=10).of("save")
        return save["total"] - 10

    assert bonus({"save_target": 12}) == 3
    assert bonus({"save_target": "D12 W13 P14 B15 S16 (2)"}) == -1
    assert bonus({"base": "fighter", "thac0": 17}) == 3


@pytest.mark.parametrize(
    ("written", "feet", "modes"),
    [
        ("90' (30')", 30, {}),
        ("60\u2019 (20\u2019) / 180\u2019 (60\u2019) flying", 20, {"fly": 60}),
        ("40' (10')", 40, {}),
        ("30 ft., fly 60 ft. (good), swim 20 ft.", 30, {"fly": 60, "swim": 20}),
        ("fly 50 ft. (perfect)", 50, {"fly": 50}),
        ('12"', 30, {}),
        ("30 ft. (6 squares)", 30, {}),
    ],
)
def test_speed(written, feet, modes):
    got = read(printed.speed, written)
    assert (got.value, got.modes) == (feet, modes)


@pytest.mark.parametrize(
    ("parse", "written"),
    [
        (printed.speed, "9, Fl 18 (C)"),
        (printed.speed, "9 m"),
        (printed.armor_class, "5 (descending)"),
        (printed.armor_class, "7 [12] or 5 [14]"),
        (printed.armor_class, "12 [13]"),
        (printed.thac0, "16 [+9]"),
        (printed.hit_dice, "2-8"),
        (printed.hit_dice, "0"),
    ],
)
def test_what_cannot_be_settled_is_refused(parse, written):
    with pytest.raises(des.InputError):
        read(parse, written)


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    ("size", "like"),
    [("Gargantuan", "giant"), ("C", "giant"), ("Fine", "tiny"), ("D", "tiny"), ("M", "medium")],
)
def test_a_size_with_no_row_plays_like_its_kin(ruleset, size, like):
    def times(size):
        orders = [{"do": "move", "to": [-30, 0]}, "charge"]
        member = {"size": size, "weapons": "bite", "orders": orders}
        # A larger body has less far to charge.
        return play(duel(member, ruleset=ruleset, rules={"squares_across": 1})).phases()

    assert times(size) == times(like)


def test_scores_and_segments():
    scores = [read(printed.score, one).value for one in ("\u2014", "14 (+2)", "18/76")]
    assert scores == [10, 14, 18]
    assert play(duel({"joins": "3 segments"}, ruleset="tccs")).ticks("join", actor="a") == [3]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("+1 longbow", "longbow"),
        ("composite longbow", "longbow"),
        ("long bow", "longbow"),
        ("crossbow, heavy", "heavy-crossbow"),
        ("mwk greatsword", "two-handed"),
        ("2 short swords", "light"),
        ("dagger +2", "light"),
        ("claws", "natural"),
        ("2 \u00d7 claw", "natural"),
        ("2 hooves", "natural"),
    ],
)
def test_a_weapon_is_known_by_its_printed_name(name, kind):
    scenario = des.load(duel({"weapons": [{"name": name, "damage": "1d6"}]}))
    assert scenario.built.order_compilers[0].abilities.carried[0].kind == kind
    assert not any("guessed" in warning for warning in scenario.warnings)


def test_a_printed_name_is_enough_and_its_plus_counts():
    for die, damage in ((1, 1 + 2), (20, 8 + 2)):
        log = blow({"level": 0, "weapons": "+2 longsword"}, {}, 10, then=die)
        assert log.of("attack").pick("bonus") == [(2,)]
        assert log.of("damage").pick("amount") == [(damage,)]


def test_a_printed_critical_overrides_that_of_the_base():
    member = {"weapons": [{"base": "longsword", "damage": "1d8/x3"}]}
    for roll, damage in ((19, 8), (20, 3 * 8)):
        log = blow(member, {}, roll, then=20, criticals=True)
        assert log.of("damage").pick("amount") == [(damage,)]


@pytest.mark.parametrize("command", [["run"], ["timing"], ["odds", "-n", 4], ["check"]])
def test_guesses_and_what_is_not_played_are_reported(command, write):
    weapons = [{"name": "ladle", "damage": "1d4 plus poison"}, "2 claws"]
    weapons += [{"name": "vorpal dagger"}]
    member = {"speed": "30 ft., swim 60 ft.", "dr": "5/silver", "weapons": weapons}
    ran = tickfight(command[0], write("s.json", json.dumps(duel(member))), *command[1:])
    assert ran.status == 0
    for part in ("'ladle' is guessed", "plus poison", "swim 60", "vorpal"):
        assert part in (ran.out if command == ["check"] else ran.err)


@pytest.mark.parametrize(
    ("spell", "target"),
    [
        ({"base": "sleep", "save": "none", "area": 0}, "b"),
        ({"condition": "slow"}, "b"),
        ({"condition": "blessed", "amount": -2}, "b"),
        ({"condition": "haste", "save": "negates", "dc": 1}, "a"),
    ],
)
def test_whether_a_spell_is_harmful_follows_from_what_it_does(spell, target):
    log = play(duel({"spells": [spell], "orders": ["cast"]}))
    assert log.of("cast").pick("target") == [(target,)]
    assert log.of("condition")
    assert not log.of("save")


@pytest.mark.parametrize("key", ["init", "reach", "every", "skills"])
def test_no_suggestion_unless_it_is_likely(key):
    assert "Did you mean" not in refusal({key: 1})


def test_an_unclear_value_that_is_already_stored_still_opens():
    stored = des.load(duel({"hp": 7, "ac": 12, "thac0": 17}, {"orders": ["attack"]})).text
    stored = stored.replace('"hp":"7"', '"hp":"3+1"').replace('"ac":"12"', '"ac":"2"')
    log = play(des.Scenario.from_text(stored))
    assert log.of("join", actor="a").pick("hp") == [(4,)]
    assert log.of("attack").pick("ac") == [(2,)]


PATHFINDER = """
distance: 20
sides:
  wardens:
    members:
      Marsh warden:
        hp: 42 (5d10+15)
        ac: 18, touch 12, flat-footed 16 (+6 armor, +2 Dex)
        speed: 30 ft. (20 ft. in armor)
        size: Medium
        weapons:
          - name: mwk longsword
            attack_bonus: +10/+5
            damage: 1d8+4/19\u201320
  bog:
    members:
      Peat hulk:
        hp: 52 (4d10+30)
        ac: 15, touch 8, flat-footed 15 (\u20131 Dex, +7 natural, \u20131 size)
        speed: 20 ft., swim 20 ft.
        size: Large
        con: \u2014
        weapons:
          - name: 2 slams
            attack_bonus: +8
            damage: 1d6+5 plus grab
"""
OLD_SCHOOL = """
ruleset: tccs
distance: 20
sides:
  wardens:
    members:
      Toll knight:
        hit_dice: 4 (21hp)
        descending_ac: 2
        thac0: 17
        save_target: 14
        speed: 9"
        size: M
        weapons:
          - name: long sword +1
            damage: 1-8+2
  bog:
    members:
      Fen lurker:
        hit_dice: 3+1* (14hp)
        ac: 5 [14]
        thac0: 16 [+3]
        save_target: D12 W13 P14 B15 S16 (2)
        speed: 90\u2019 (30\u2019)
        weapons:
          - name: 1 \u00d7 bite
            damage: 2d4 + paralysis
"""


@pytest.mark.parametrize(
    ("written", "numbers"),
    [  # hit points, attack bonus, the AC that it strikes at, and its least and most damage
        (PATHFINDER, {"Marsh warden": (42, 10, 15, 5, 12), "Peat hulk": (52, 8, 18, 6, 11)}),
        (OLD_SCHOOL, {"Toll knight": (21, 2, 14, 3, 10), "Fen lurker": (14, 3, 17, 2, 8)}),
    ],
    ids=["pathfinder", "old-school"],
)
def test_an_encounter_is_played_with_its_printed_numbers(written, numbers, write):
    write("s.yaml", written)
    plain = ["--set", "rules.criticals=false", "--seed", 1]
    assert tickfight("run", "s.yaml", *plain, "--log", "run.jsonl").status == 0
    odds = tickfight("odds", "s.yaml", *plain, "-n", 100, "--workers", 1, "--log", "odds.jsonl")
    assert odds.status == 0
    for name, (hp, bonus, ac, least, most) in numbers.items():
        for log in ("run.jsonl", "odds.jsonl"):
            lines = map(json.loads, Path(log).read_bytes().splitlines())
            own = [line for line in lines if line.get("actor") == name]
            assert {line["hp"] for line in own if line["event"] == "join"} == {hp}
            attacks = {(line["bonus"], line["ac"]) for line in own if line["event"] == "attack"}
            assert attacks == {(bonus, ac)}
            dealt = {line["amount"] for line in own if line["event"] == "damage"}
            assert dealt <= set(range(least, most + 1))
        assert dealt == set(range(least, most + 1))
