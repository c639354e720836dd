"""However a block is pasted, it is the same creature; and what is no block is refused."""

import re
import textwrap
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import des
from des.documents import limits

FILES = sorted((Path(__file__).parent / "blocks").glob("*.txt"))
TEXTS = [file.read_text("utf-8") for file in FILES]
LABEL = r"(?m)^(AC|hp|Melee|Speed|Armou?r Class:?|Hit (?:Points|Dice):?|Bite\.|THAC0)"


def wrapped(text, width):
    options = {"expand_tabs": False, "replace_whitespace": False, "break_long_words": False}
    rows = (textwrap.wrap(line, width, **options) or [""] for line in text.split("\n"))
    return "\n".join(row for each in rows for row in each)


WAYS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "hyphenated": lambda text: text.replace("amage", "am-\nage").replace("aralysis", "a-\nralysis"),
    "ligatures": lambda text: text.replace("fi", "ﬁ").replace("fl", "ﬂ"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "spaces for tabs": lambda text: text.replace("\t", "   "),
    "a cell a line": lambda text: text.replace("\t", "\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "markdown": lambda text: re.sub(r"(?m)^", "> ", re.sub(LABEL, r"**\1**", text)),
    "markdown table": lambda text: re.sub(
        r"(?m)^.*\t.*$", lambda row: "| " + row[0].replace("\t", " | ") + " |\n|---|---|", text
    ),
    "page break": lambda text: re.sub(
        r"\n(?=Speed|Movement|Mire L)", "\n\n112\n\n\fA BOOK OF BEASTS 113\n\n", text
    ),
}


def catalog(text):
    return des.import_creatures(text).catalog["creatures"]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("text", TEXTS, ids=[file.stem for file in FILES])
def test_the_way_it_is_pasted_makes_no_difference(text, way):
    assert catalog(WAYS[way](text)) == catalog(text)


@settings(max_examples=150)
@given(st.sampled_from(TEXTS), st.integers(36, 110))
def test_nor_does_the_width_of_the_column(text, width):
    assert catalog(wrapped(text, width)) == catalog(text)


@settings(max_examples=15)
@given(st.permutations(TEXTS))
def test_nor_do_the_blocks_beside_it(texts):
    apart = [one for text in texts for one in catalog(text).values()]
    together = catalog("\n".join(texts))
    assert list(together.values()) == apart
    assert {"cinder-hound", "cinder-hound-2"} <= together.keys()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no stat block"),
        ("The troll has an AC 16 hide, and more hit points than we do.", "no stat block"),
        ("Imp CR 1\nXP 400\nInit +1\nAC 14, touch 11, flat-footed 13", ":1: .*'Imp' has no hit p"),
        ("AC 14, touch 11, flat-footed 13\nhp 9 (2d8)\nFort +1, Ref +1, Will +1", "no attacks"),
        ("\n\nImp\nTiny fiend, evil\nArmor Class 13\nHit Points 9 (2d8)", ":3: .*has no actions"),
        ("Imp\nHit Dice: 2\nAttacks: 1 bite\nDamage: 1d4\nMorale: 7", "has no armor class"),
        ("Imp: AC 5, HD 2, MV 30'", "has no attacks"),
        ("Imp\nHit Dice: 2d8\nArmor Class: 15\nAttack: bite +2\nFull Attack: bite", "of 3.5"),
        ("Imp: AC 5, HD 2, MV 30', Att " + "bite " * 1000, "limit of 3,000 characters"),
        ("x" * (limits.FILE_BYTES + 1), "limit of 2,000,000"),
        ("Imp: AC 5, HD 2, D 1d4\n" * (limits.IMPORTED + 1), "limit of 5,000"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_no_whole_block_is_refused(text, cause):
    with pytest.raises(des.InputError, match=cause):
        des.import_creatures(text)


WORDS = sorted({word for text in TEXTS for word in re.findall(r"\w+|\W", text)})
ODD = ["0", "0d0", "99999", "1d", "-", "((", "\n\n", "İ", "٣", "\x1b", "²", ": ", "#", "'", "{"]


@st.composite
def damaged_blocks(draw):
    words = re.findall(r"\w+|\W", draw(st.sampled_from(TEXTS)))
    for _ in range(draw(st.integers(1, 12))):
        at = draw(st.integers(0, len(words)))
        new = st.sampled_from(WORDS) | st.sampled_from(ODD) | st.text(max_size=3)
        words[at : at + draw(st.integers(0, 6))] = draw(st.lists(new, max_size=3))
    return "".join(words)


@settings(max_examples=300)
@given(damaged_blocks() | st.text())
@pytest.mark.filterwarnings("ignore:not imported")
def test_any_text_gives_a_catalog_or_our_own_error(text):
    try:
        imported = des.import_creatures(text)
    except des.InputError:
        return
    assert yaml.safe_load(str(imported)) == imported.catalog


def test_a_pathfinder_block_keeps_its_name_and_size_without_its_xp_and_init():
    block = """Fen Lurker CR 3
N Large magical beast
AC 15, touch 10, flat-footed 14
hp 30 (4d10+8)
Fort +6, Ref +5, Will +2
Melee bite +6 (1d8+3)"""
    [(key, entry)] = des.import_creatures(block).to_json()["catalog"]["creatures"].items()
    assert (key, entry["size"]) == ("fen-lurker", "large")


@pytest.mark.parametrize(("cmd", "escape"), [("9 (17 vs. trip)", 9), ("9 (13 vs. grapple)", 13)])
def test_what_attaches_itself_is_escaped_by_its_cmd(cmd, escape):
    block = f"""Bog Tick CR 1
XP 400
AC 14, touch 14, flat-footed 12
hp 5 (1d10)
Fort +2, Ref +4, Will +1
Melee bite +5 (1d3 plus attach)
Base Atk +1; CMB +3; CMD {cmd}
SPECIAL ABILITIES
Attach (Ex) When it hits with a bite attack, it latches onto its target and
automatically grapples."""
    [entry] = des.import_creatures(block).to_json()["catalog"]["creatures"].values()
    assert entry["weapons"][0]["plus"][0]["escape"] == escape
