"""The pages on rulesets keep up with the product."""

import re
from pathlib import Path

import pytest
from arena import duel, play
from exact import assert_follows
from icepool import d10

import des
from des.config.formulas import dice, stat_names
from des.config.resolve import library
from des.documents.document import where_of
from des.engine.plan.rules import Stacking
from des.engine.rules.rolls import Crowd
from des.formats import effect_file, ruleset_file
from des.formats.scenario_file import MemberFile

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


@pytest.fixture
def built_by_the_how_to():
    files = re.findall(r'```yaml title="(.+?)"\n(.*?)```', page("write-a-ruleset.md"), re.DOTALL)
    for name, text in files:
        Path(name).write_text(text, encoding="utf-8")
    return "my-count-up.yaml"


@pytest.mark.parametrize("scenario", ["skirmish", "ambush", "mirror"])
def test_the_how_to_ends_with_the_bundled_ruleset(built_by_the_how_to, scenario):
    own, bundled = (des.load(scenario, ruleset=one) for one in (built_by_the_how_to, "count-up"))
    for seed in range(3):
        assert des.run(own, seed=seed).events == des.run(bundled, seed=seed).events

    def lengths(loaded):
        return {(one.member, one.label): one.length for one in des.timing(loaded).actions}

    assert lengths(own) == lengths(bundled)


def test_the_how_tos_pool_counts_successes_and_walks_while_recovering(
    built_by_the_how_to,
):
    hale = {"attack_bonus": 2, "weapons": "dagger", "orders": [{"do": "attack", "repeat": 1000}]}
    log = play(duel(hale, ruleset="pools.yaml"))
    assert_follows([line["roll"] for line in log.of("attack")], 6 @ (d10 >= 7))

    hale = {"weapons": "longsword", "agent": "footwork.yaml"}
    log = play(duel(hale, ruleset="pools.yaml", rules={"opening": 0}, time_limit=9))
    assert log.phases()[0] == ("recover", 0, 10)
    assert len(log.of("move", actor="a")) == 2
    assert not log.of("abort")


def mentioned(*pages):
    return {word for name in pages for word in re.findall(r"`([\w. ]+)[`:]", page(name))}


def keys_of(*models):
    return {key for model in models for key in model.spellings().values()}


def models_in(module):
    return [
        one
        for name, one in vars(module).items()
        if name.endswith("File") and one.__module__ == module.__name__
    ]


def test_the_reference_names_every_key_and_every_name_of_a_formula():
    keys = keys_of(*set(models_in(ruleset_file)) - {ruleset_file.MarkFile})
    names = {
        *stat_names.NO_GEAR,
        *des.load("standard").built.ruleset.stats_of(MemberFile.model_validate(None), False).values,
    }
    names -= {name for name in names if name.startswith("block.is_")}  # one for each type
    names -= {name.replace("block.", "block.has_") for name in names}
    assert (keys | names) - mentioned("house-rules.md") - mentioned("games.md") == set()


def test_the_page_on_effects_names_every_key_moment_group_and_function():
    keys = keys_of(*models_in(effect_file), ruleset_file.MarkFile)
    words = {
        *effect_file.MOMENTS,
        *effect_file.ENDINGS,
        *(one.value for one in (*Crowd, *Stacking)),
    }
    assert (keys | words) - mentioned("effects.md") == set()
    assert [name for name in dice.FUNCTIONS if f"`{name}(" not in page("effects.md")] == []


@pytest.mark.parametrize("ruleset", library.bundled("ruleset"))
def test_each_rulesets_page_names_every_option_and_choice(ruleset):
    text = page(f"rulesets/{ruleset}.md")
    for option, choices in des.load("standard", ruleset=ruleset).built.ruleset.file.options.items():
        if Path(where_of(option).source).name == "game.yaml":
            assert f"`rules.{option}={choices[1]}`" in page("rulesets/common.md")
            continue
        row = next(line for line in text.splitlines() if line.startswith(f"| `{option}` |"))
        assert all(choice in row for choice in choices)
