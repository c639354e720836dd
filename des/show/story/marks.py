"""This module puts a condition into words."""

from __future__ import annotations

import re

from des.engine.plan.rules import Moment
from des.formats.ruleset_file import AMOUNT, MarkFile
from des.show.wording import spoken

# One "is" a mark whose name reads as an adjective, and "has" any other.
# This matches "on fire", "stunned", "invisible" and "knocked out", but not "poison".
_ADJECTIVE = re.compile(r"^(in|on|off) |([^e]ed|ing|en|ble|ous|less|ful| out| up| down| back)$")


def ends_on_standing(mark: MarkFile) -> bool:
    """Return whether a mark ends when its bearer stands up, as lying on the ground does."""
    return Moment.STANDS in mark.ends_on


def words_for_mark(mark: MarkFile, name: str, amount: int) -> tuple[str, str, str]:
    """Return the verb for one bearer of a mark and for several, and the words that follow it.

    Examples are ("is", "are", "stunned") and ("has", "have", "poison").
    """
    if mark.told_as:
        verb, _, state = mark.told_as.replace(AMOUNT, str(amount)).partition(" ")
        return verb, "are" if verb == "is" else "have", state
    words = spoken(name)
    if mark.has("cover"):
        return "is", "are", "behind cover"
    is_posture = mark.helpless or ends_on_standing(mark)
    if not mark.on_target and (is_posture or _ADJECTIVE.search(words)):
        return "is", "are", words
    if mark.has("pace"):  # as in "is affected by haste"
        return "is", "are", f"affected by {words}"
    return "has", "have", words
