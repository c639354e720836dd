"""Any input gives a result or one of our own errors. Set FUZZ=5000 for a longer run."""

import contextlib
import copy
import json
import os
from pathlib import Path

import pytest
import yaml
from arena import RULESETS, duel, tickfight
from hypothesis import given, settings
from hypothesis import strategies as st

import des
from des.config import starters
from des.config.resolve import library
from des.config.resolve.house_rules import default_sheet
from des.documents.document import text
from des.formats import printed, traits, values
from des.formats.kinds import FORMATS
from des.formats.order_file import OrderFile
from des.formats.ruleset_file import ActionFile, BreakFile, PhaseFile
from des.formats.scenario_file import MemberFile, SideFile, SpellFile, WeaponFile

fuzz = settings(max_examples=int(os.environ.get("FUZZ", "10")))
MODELS = [*FORMATS.values(), OrderFile, ActionFile, BreakFile, PhaseFile]
MODELS += [MemberFile, SideFile, SpellFile, WeaponFile]
KEYS = sorted({*(key for one in MODELS for key in one.spellings().values()), *default_sheet()})
TOKENS = """
    0 1 2 5 20 1000 999999999 0.5 1/3 1d6 d d% W ½ ² x + - – * / // % ( ) [ ] , . ' < == #
    s ms min rounds ticks ft lb and or not in if else min( floor( abs( true
    hp dex speed target.hp target.casting b.hp kind 'light' tick asked slot phase
"""
WORDS = """
    attack cast use move charge wait draw stand aim abort loose switch other defend
    longbow fireball haste orc mage Ilsa goblin raiders me ward enemy melee healing toward
    trigger itself never free prone thrown potion lot tccs default idle unlimited native
    -1 0 1 3 1000 1000000000 1/1000 1d6 1d6-9 hp 1/hp 10/0 999999999*hp*hp*hp 0.001s true false /
"""
TOKENS = [*TOKENS.split(), " ", "\n", "\x00", "ゴ"]
WORDS = [*WORDS.split(), "", "next round", "planned end", "\x00.yaml"]
scraps = st.lists(st.sampled_from(TOKENS), max_size=8).map("".join) | st.text(max_size=8)
scalars = st.sampled_from(WORDS) | scraps | st.none()
documents = scalars | st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS + WORDS), inner, max_size=3)
    ),
    max_leaves=4,
)


def ours():
    return contextlib.suppress(des.InputError, des.FightError)


def play(scenario, **options):
    """A fight that loads must be playable, and must load again from its text."""
    with ours():
        loaded = des.load(scenario, set={"time_limit": "60 ticks"}, **options)
        try:
            stored = des.Scenario.from_text(loaded.text)
        except des.InputError as error:
            pytest.fail(f"its text is refused: {error}")
        if len(loaded.plan.recruits) < 50 and loaded.plan.time_limit < 10_000:
            assert des.run(stored, seed=1).events[-1]["event"] == "fight_end"


@settings(max_examples=fuzz.max_examples * 10)
@given(scraps)
def test_dice_times_and_numbers(scrap):
    parsers = [values.dice, values.time, values.tick, values.critical]
    parsers += [printed.damage, printed.hit_points, printed.hit_dice, printed.armor_class]
    parsers += [printed.descending_armor_class, printed.thac0, printed.attack_bonus, printed.size]
    parsers += [printed.save_target, printed.score, traits.damage_reduction, printed.speed]
    parsers += [printed.weapon_range, printed.weapon_name]
    for parse in [*parsers, values.pounds, values.feet, values.point]:
        with ours():
            parse(text(scrap, None))


@given(st.lists(st.integers(-20, 20).filter(bool), max_size=5).map(sorted), st.integers(-99, 99))
def test_dice_are_read_as_they_are_printed(faces, bonus):
    from des.engine.plan.dice import Dice

    read = values.dice(text(str(Dice(faces, bonus)), None))
    assert (read.faces, read.bonus) == (faces, bonus)


@fuzz
@given(scraps, st.sampled_from(["if", "hold_until", "phase", "until"]))
def test_formulas(scrap, place):
    order = {"do": "attack"} | ({place: scrap} if place in ("if", "hold_until") else {})
    top = {"phase": {"rules": {"longbow.aim": scrap}}, "until": {"until": scrap}}.get(place, {})
    play(duel({"weapons": "longbow", "orders": order}, **top))


@fuzz
@given(
    st.lists(st.text("....#~+ ", max_size=7), max_size=5),
    st.lists(
        st.tuples(st.integers(0, 3), st.none() | st.tuples(*[st.sampled_from([-5, 0, 5, 10])] * 2)),
        min_size=2,
        max_size=4,
    ),
    st.booleans(),
)
def test_maps(rows, sides, as_text):
    members = [{"base": "orc", "count": count, "at": at} for count, at in sides]
    scenario = {"sides": {f"s{n}": {"members": {f"m{n}": one}} for n, one in enumerate(members)}}
    play(scenario | {"map": "\n".join(rows) if as_text else rows})


@fuzz
@given(
    st.sampled_from(
        [
            "",
            "a.",
            "west.",
            "a.longbow.",
            "a.orders.1.",
            "rules.",
            "rules.longbow.",
            "rules.longbow.aim.",
        ]
    ),
    st.sampled_from(KEYS) | scraps,
    scraps | documents.map(json.dumps),
)
def test_set(start, key, value):
    Path("s.json").write_text(json.dumps(duel({"base": "archer", "orders": "attack"})))
    assert tickfight("check", "s.json", "--set", f"{start}{key}={value}").status in (0, 2)


def read(path):
    return yaml.load(
        path.read_bytes(), yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    )


EXAMPLES = {
    kind: Path(starters.__file__).with_name("examples") / f"{kind}.yaml" for kind in FORMATS
}
REAL = {
    "scenario": [EXAMPLES["scenario"], library.bundled("scenario")["bridge"]],
    "ruleset": [EXAMPLES["ruleset"], *library.bundled("ruleset").values()],
    "catalog": [EXAMPLES["catalog"]],
    "tactic": [EXAMPLES["tactic"], library.bundled("agent")["default"]],
}
ARMED = {"hp": 20, "agent": "default", "weapons": ["longbow", "club"], "spells": "magic-missile"}


def slots(document):
    for key in list(document) if isinstance(document, dict) else range(len(document)):
        yield document, key
        if isinstance(document[key], dict | list):
            yield from slots(document[key])


@pytest.mark.parametrize("kind", REAL)
@fuzz
@given(data=st.data())
def test_a_real_file_with_parts_changed(kind, data):
    document = read(data.draw(st.sampled_from(REAL[kind])))
    for _ in range(data.draw(st.integers(1, 2))):
        places = list(slots(document)) or [(document, "name")]
        holder, key = places[data.draw(st.integers(0, len(places) - 1))]
        change = data.draw(st.sampled_from(["set", "set", "add", "copy"]))
        if change == "add" and isinstance(holder, dict):
            key = data.draw(st.sampled_from(KEYS))
        if change == "copy":
            source, other = places[data.draw(st.integers(0, len(places) - 1))]
            holder[key] = copy.deepcopy(
                source.get(other) if isinstance(source, dict) else source[other]
            )
        else:
            holder[key] = data.draw(documents)
    Path("f.json").write_text(json.dumps(document))
    checked = des.check("f.json")
    assert checked.ok or all(problem.cause for problem in checked.problems)
    ruleset = "f.json" if kind == "ruleset" else data.draw(st.sampled_from(RULESETS))
    scenario = {
        "scenario": "f.json",
        "ruleset": duel(ARMED, ARMED, distance=20),
        "catalog": duel(
            {"base": "elf-scout", "agent": "default"}, {"base": "hobgoblin"}, catalog="f.json"
        ),
        "tactic": duel(ARMED | {"agent": "f.json"}, ARMED, distance=20),
    }
    play(scenario[kind], ruleset=ruleset)


@fuzz
@given(
    st.sampled_from(list(EXAMPLES.values())),
    st.integers(0, 2000),
    st.integers(0, 40),
    st.binary(max_size=4) | scraps.map(str.encode),
)
def test_a_real_file_with_bytes_changed(path, at, cut, added):
    whole = path.read_bytes()
    at %= len(whole)
    Path("f.yaml").write_bytes(whole[:at] + added + whole[at + cut :])
    assert tickfight("check", "f.yaml").status in (0, 2)
