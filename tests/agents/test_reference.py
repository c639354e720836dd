"""The reference pages name everything that a tactic or an agent can use."""

import re
from pathlib import Path

import pytest

import des
from des.config.compile import selectors
from des.config.resolve import library
from des.engine.choice import facts
from des.formats.order_file import WAKE_REASONS, OrderFile

DOCS = Path(__file__).parents[2] / "docs"


def first_columns(page):
    cells = re.findall(r"^\|([^|]*)\|", (DOCS / page).read_text(), re.MULTILINE)
    return set(re.findall(r"`(\w[\w -]*)", " ".join(cells)))


@pytest.mark.parametrize(
    "words",
    [
        facts.OF_COMBATANT,
        facts.OF_FIGHT,
        WAKE_REASONS,
        OrderFile.spellings().values(),
        selectors.GEAR_KINDS,
        selectors.TARGET_GROUPS | selectors.SINGLE_TARGETS,
        [word.replace("-", " ") for word in selectors.PREFERENCES],
    ],
)
def test_each_word_of_a_tactic_has_a_row(words):
    assert set(words) - first_columns("tactics.md") == set()


def test_each_bundled_agent_and_each_part_of_the_view_has_a_row():
    parts = [name for name in vars(des.View) if not name.startswith("_")]
    assert {*library.bundled("agent"), *parts} - first_columns("agents.md") == set()
