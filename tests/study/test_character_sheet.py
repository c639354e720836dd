"""`check --sheet` shows the numbers that a fight then plays, and where each comes from."""

import re
from pathlib import Path

import pytest
from arena import RULESETS, duel, play_with_dice, tickfight

import des
from des.show.character_sheet import describe

PARTY = """\
game: 5e
ruleset: rounds
sides:
  party:
    members:
      Mara:
        base: paladin
        level: 5
        str: 18
        armor: chain-mail
        weapons: longsword +1
        current_hp: 20
        pools: {spell_slots_1: 1}
        features: [alert]
      Bo: {base: fighter, level: 5, ac: 17, conditions: [haste]}
  foes: {members: {wolf: {hp: 2d8+2, weapons: [{name: bite, attack_bonus: 4, damage: 2d4+2}]}}}
"""
DIE = 12  # what every d20 shows; each smaller die shows its highest face


def highest(figure):
    """The figure's value when its dice fall as they do here."""
    dice = re.findall(r"(\d+)d(\d+)", figure.dice)
    return figure.value + sum(int(count) * min(DIE, int(faces)) for count, faces in dice)


def one_round(game, member, foe):
    scenario = duel({}, foe, game=game, ruleset="rounds", time_limit="1 round")
    scenario["sides"]["west"]["members"]["a"] = member
    return des.sheet(scenario, "a"), play_with_dice(scenario, then=DIE)


@pytest.fixture
def party():
    Path("party.yaml").write_text(PARTY)
    return "party.yaml"


@pytest.mark.parametrize(
    ("game", "member"),
    [
        ("d20", {"base": "fighter", "level": 4, "conditions": ["blessed", "shielded"]}),
        ("5e", {"base": "paladin", "level": 6, "weapons": "longsword +1", "divine_smite": False}),
        ("5e", {"base": "cleric", "level": 3, "conditions": ["bless", "shield-of-faith", "haste"]}),
        ("5e", {"base": "wizard", "ac": 14, "saves": {"wis": 7}, "attack_bonus": 9}),
        ("pathfinder", {"base": "cleric", "level": 9, "conditions": ["heroism", "cats-grace"]}),
        ("pathfinder", {"hp": 90, "attack_bonus": "+11/+6/+1", "str": 16, "weapons": "greatsword"}),
        ("old-school", {"base": "dwarf", "level": 7, "dex": 16}),
    ],
)
def test_the_sheet_has_the_numbers_of_a_played_log(game, member):
    sheet, _ = one_round(game, member, {})
    attack = sheet.attacks[0]
    _, log = one_round(game, member | {"orders": {"do": "attack", "with": attack.name}}, {})
    assert log.of("join", actor="a").pick("hp") == [(sheet.hp.value,)]
    bonuses = [bonus for (bonus,) in log.of("attack", actor="a").pick("bonus")]
    assert bonuses == [highest(blow.bonus) for blow in attack.blows]
    assert len(bonuses) == attack.per_round
    assert log.of("damage", actor="a").pick("amount") == [
        (highest(blow.damage),) for blow in attack.blows
    ]

    # It acts first, so that it is not flat-footed.
    member = member | {"initiative_bonus": 50, "orders": {"do": "attack", "with": attack.name}}
    foe = {
        "weapons": [{"name": "stick", "kind": "light", "damage": 1}],
        "orders": {"do": "attack", "with": "stick"},
    }
    foe |= {"attack_bonus": -50}
    _, log = one_round(game, member, foe)
    assert log.of("attack", actor="b").pick("ac") == [(sheet.ac.value,)]
    for name, save in sheet.saves.items():
        gas = {"name": "gas", "kind": "innate", "damage": 1, "save": f"{name} half"}
        _, log = one_round(game, member, {"spells": [gas], "orders": {"do": "cast", "with": "gas"}})
        assert log.of("save").pick("total") == [(DIE + highest(save),)], name


@pytest.mark.parametrize(("game", "ray"), [("5e", "fire-bolt"), ("pathfinder", "ray-of-frost")])
def test_a_spell_has_the_dc_and_the_attack_bonus_that_are_played(game, ray):
    wizard = {"base": "wizard", "level": 5, "spells": ["burning-hands", ray]}
    sheet, log = one_round(game, wizard | {"orders": {"do": "cast", "with": "burning-hands"}}, {})
    spells = {spell.name: spell for spell in sheet.spells}
    assert log.of("save").pick("dc") == [(spells["burning-hands"].dc.value,)]
    _, log = one_round(game, wizard | {"orders": {"do": "cast", "with": ray}}, {})
    assert log.of("attack", actor="a").pick("bonus") == [(spells[ray].attack_bonus.value,)]
    assert log.of("damage", actor="a").pick("amount") == [(highest(spells[ray].damage),)]


def test_each_number_says_where_it_comes_from(party):
    printed = " ".join(tickfight("check", party, "--sheet", "mara").out.split())
    for expected in (
        "Mara of party: paladin, level 5 (party.yaml:8); 5e under rounds",
        "Str 18 (party.yaml:9)",
        "Hit points 44 = 4 + 40 (level 5 * (6 + Con 2))",
        "AC 19 = 10 + armor 6 + shield 2 + defense 1",
        "longsword +1, 2 a round: to hit +8 = proficiency 3 + Str 4 + magic 1",
        "damage 1d8+5 slashing = 1d8 + Str 4 + magic 1",
        "DC 13 = 8 + proficiency 3 + Cha 2",
        "level 1: 1 of 4, level 2: 2 (class; long rest)",
        "healing pool 25",
        "Starts with 20 hp (party.yaml:12)",
        "Not played features: alert",
    ):
        assert expected in printed


def test_json_has_sources_and_parts(party):
    bo = tickfight("check", party, "--sheet", "Bo", "--json").json
    assert bo == des.sheet(party, "Bo").to_dict()
    assert (bo["ac"]["value"], bo["ac"]["source"]) == (19, "derived")
    parts = [(part["value"], part["where"]) for part in bo["ac"]["parts"]]
    assert parts == [(17, "party.yaml:15"), (2, None)]
    assert bo["scores"]["str"]["source"] == "class"
    assert bo["attacks"][0]["per_round"] == 3
    hp = des.sheet(party, "wolf").hp
    assert (hp.dice, hp.value, hp.source, hp.where) == ("2d8", 2, "written", "party.yaml:16")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_there_is_a_sheet_under_every_ruleset(party, ruleset):
    assert des.sheet(party, "Mara", ruleset=ruleset).attacks[0].blows[0].damage.dice == "1d8"


def test_a_game_with_no_layout_still_has_a_sheet():
    attack = {"succeeds": "2d6 >= target.guard", "then": {"harm": "weapon.damage"}}
    game = {"extends": "base", "keys": {"member": {"guard": 7}}, "rolls": {"attack": attack}}
    member = {"hp": 9, "guard": 8, "weapons": [{"name": "foil", "kind": "light", "damage": 2}]}
    sides = {side: {"members": {side[0]: member}} for side in ("red", "blue")}
    sheet = des.sheet({"game": game | {"terms": {"usual_ac": "guard"}}, "sides": sides}, "r")
    (blow,) = sheet.attacks[0].blows
    assert (sheet.ac.value, sheet.saves, blow.bonus, blow.damage.value) == (8, {}, None, 2)


def test_bad_requests_are_refused(party):
    ran = tickfight("check", party, "--sheet", "Mora")
    assert (ran.status, "Did you mean 'Mara'" in ran.err) == (2, True)
    assert "one scenario" in tickfight("check", party, party, "--sheet", "Mara").err


@pytest.mark.parametrize(("written", "lost"), [({}, [1, 0]), ({"ac": 17}, [0, 0])])
def test_a_bow_in_hand_costs_a_derived_ac_its_shield(written, lost):
    elf = {"base": "elf", "dex": 16, "armor": "chainmail", "weapons": ["longbow", "sword"]}
    sheet, _ = one_round("old-school", elf | written, {})
    assert [attack.ac_lost for attack in sheet.attacks] == lost
    assert ("AC 3 [16] while in hand" in describe(sheet)) == (not written)
