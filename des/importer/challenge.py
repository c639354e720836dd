"""This module finds the challenge rating or the experience points that a stat block prints."""

from __future__ import annotations

import re

from des.importer.blocks import RATING, Block
from des.importer.entry import Keys

_NUMBER = r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,7})(?![\d/]|,\d)"
# `CR 1/2`, `Challenge 3 (700 XP)` or `Challenge Rating: 3`, at the start of a line
_LABELLED_CR = re.compile(r"(?i)\(?(?:CR|Challenge(?: Rating)?):?\s*(\d{1,2}(?:/[1-9])?)(?![\d/])")
_XP = re.compile(rf"(?<!/)\bXP:?\s?{_NUMBER}(?! ?\+)|\({_NUMBER} XP\)")


def challenge_keys(block: Block) -> Keys:
    """Return a block's `cr`, or else its `xp`, or neither if it prints none.

    The XP follows from the CR, except at CR 0, where both are kept.
    """
    lines = [line.text[:2000] for line in block.lines]
    # The name's line may end with it, as `Ash Seer CR 6` does.
    headings = (RATING.search(line[-60:]) for line in (block.heading, *lines[:1]))
    candidates = [*(heading[0].strip() for heading in headings if heading), *lines]
    cr = next(filter(None, map(_LABELLED_CR.match, candidates)), None)
    keys: Keys = {"cr": cr[1]} if cr else {}
    xp = next(filter(None, map(_XP.search, lines)), None)
    if xp and keys.get("cr", "0") == "0":
        keys["xp"] = (xp[1] or xp[2]).replace(",", "")
    return keys
