"""A key that the user wrote takes effect, or is reported by whatever plays the scenario."""

import json
from pathlib import Path

import pytest
from arena import JAB, RULESETS, duel, tickfight

import des
from des.config.resolve import library

SLOW = {"spells": [{"name": "mend", "healing": 1, "casting_time": 3}]}
ORC = {"members": {"b": "orc"}}
FEW = ("-n", 2, "--seed", 1, "--workers", 1)


@pytest.mark.parametrize(
    ("member", "ruleset", "unused"),
    [
        ({"attacks": 3}, "action-times", "a.attacks"),
        ({"attacks": 3}, "tccs", ""),
        ({"attacks": 3, "wing": 1}, "cast-bar", "a.wing, a.attacks"),
        ({"attacks": 3, "weapons": "bite, claw"}, "action-times", ""),  # it makes the routine
        ({"attacks": 3, "rules": {"opening": "attacks"}}, "action-times", ""),
        ({"ready": True}, "tccs", "a.ready"),
        ({"ready": True}, "action-times", ""),
        (SLOW, "action-times", "a.mend.casting_time"),
        (SLOW, "tccs", ""),  # though no order of this fight casts it
        ({"spells": [JAB | {"quickened": True}]}, "tccs", "a.jab.quickened"),
        ({"weapons": {"base": "club", "quality": "magical"}}, "action-times", ""),
        ({"weapons": {"base": "club", "quality": "cursed"}}, "action-times", "a.club.quality"),
        ({"most_mana": 3}, "tccs", "`most_mana`"),
        ({"rules": {"longbow.aim": 5}}, "tccs", "rules.longbow.aim"),
        ({"base": "knight"}, "action-times", ""),  # its `attacks` is the catalog's
    ],
)
def test_it_is_a_warning_if_the_ruleset_never_reads_it(member, ruleset, unused):
    scenario = des.load(duel(member), ruleset=ruleset)
    assert scenario.warnings == [f"{ruleset} has no use for {unused}"] * bool(unused)
    assert des.Scenario.from_text(scenario.text).warnings == []


def test_a_pasted_key_is_not_the_users():
    block = "Newt: AC 7, HD 2, Att 1 bite (1d4), THAC0 18, MV 90' (30')"
    pasted = des.load({"sides": {"x": {"members": {"a": {"stat_block": block}}}, "y": ORC}})
    assert not library.is_users(pasted.built.lineup.groups[0].file.place("thac0"))


@pytest.mark.parametrize(
    "command",
    [["check"], ["run"], ["odds", *FEW], ["sweep", "--vary", "a.hp=5,6,7", *FEW]],
    ids=lambda command: command[0],
)
def test_each_command_says_so_once(command):
    scenario = duel({"attacks": 3, "most_mana": 3}, rules={"edition": "odnd"})
    Path("s.json").write_text(json.dumps(scenario))
    ran = tickfight(command[0], "s.json", *command[1:])
    for key in ("a.attacks", "`most_mana`", "rules.edition"):
        assert (ran.out + ran.err).count(f"action-times has no use for {key}") == 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_bundled_scenario_is_quiet(ruleset):
    assert des.load("skirmish", ruleset=ruleset).warnings == []


def test_but_for_what_is_set_in_it():
    changed = des.load("skirmish", set={"Ilsa.most_mana": 3, "Ilsa.attacks": 2})
    unused = [one.removeprefix("action-times has no use for ") for one in changed.warnings]
    assert unused == ["`most_mana`", "Ilsa.attacks"]
