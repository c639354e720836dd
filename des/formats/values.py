"""These functions read numbers, dice, times and distances, as people type and paste them."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from des.documents import limits
from des.documents.document import Text, slug, text, where_of
from des.documents.problems import input_error, quote, suggest
from des.engine.plan.dice import Dice

_KEYBOARD_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\u00d7": "x", "\u2044": "/", "\u2019": "'", "\u2032": "'"}
)
_DIGITS = re.compile(r"[0-9]{1,9}")
# A mixed number, a fraction, a decimal or a whole number: `1 1/2`, `3/2`, `1.5`, `1,5` or `2`.
_NUMBER = r"[+-]? ?(?:[0-9]+ [0-9]+/[0-9]+|[0-9]+ ?/ ?[0-9]+|[0-9]*[.,][0-9]+|[0-9]+\.?)"
# One term of a sum of dice: `2d6`, `-d4`, `d%` or `+3`. German books write `w` for `d`.
_DICE_TERM = re.compile(
    r" ?(?P<sign>[+-]?) ?"
    r"(?:(?P<count>[0-9]*) ?[dw] ?(?P<faces>[0-9]+|%)|(?P<constant>[0-9]+))(?![0-9a-z.,])"
)
_REAL_DICE = (3, 4, 6, 8, 10, 12, 20, 100)
FOOT = r"(?:'|ft|feet|foot)"
IN_FEET = rf"{FOOT}(?:\.? ?\([0-9]+ squares?\))?"
_UNITS = {
    **dict.fromkeys(("ms", "msec", "millisecond"), (Fraction(1, 1000), "seconds")),
    **dict.fromkeys(("s", "sec", "second"), (Fraction(1), "seconds")),
    **dict.fromkeys(("min", "minute"), (Fraction(60), "seconds")),
    **dict.fromkeys(("h", "hour"), (Fraction(3600), "seconds")),
    "tick": (Fraction(1), "ticks"),
    "segment": (Fraction(1, 10), "rounds"),
    "round": (Fraction(1), "rounds"),
    "turn": (Fraction(10), "rounds"),
}


class Time(NamedTuple):
    """A length of time as it was written, in seconds, ticks or rounds."""

    amount: Fraction
    unit: str  # seconds, ticks or rounds

    def exact(self, tick: Fraction, round_ticks: int) -> Fraction:
        """Return the time in native ticks, given the seconds in a tick and the ticks in a round."""
        if self.unit == "seconds":
            return self.amount / tick
        if self.unit == "rounds":
            return self.amount * round_ticks
        return self.amount

    def ticks(self, tick: Fraction, round_ticks: int) -> int:
        """Return the time in whole native ticks, rounded up."""
        return math.ceil(self.exact(tick, round_ticks))


NO_TIME = Time(Fraction(0), "ticks")


def word(value: object) -> Text:
    """Return the value as text, and refuse a list, a mapping, None or invalid Unicode."""
    if not isinstance(value, Text):
        raise input_error(value, f"expected one value, not {quote(value)}")
    if not value.isascii() and re.search("[\ud800-\udfff]", value):  # a lone surrogate
        raise input_error(value, f"{quote(value)} is not valid text", "Write it in UTF-8")
    return value


def name(value: object) -> Text:
    """Return the value as a name, and refuse one that is blank, long or has control characters."""
    written = word(value)
    if not written.strip() or len(written) > limits.NAME_LENGTH:
        raise input_error(value, f"a name has 1 to {limits.NAME_LENGTH} characters: {quote(value)}")
    if any(unicodedata.category(letter) == "Cc" for letter in written):
        raise input_error(value, f"a name cannot hold control characters: {quote(value)}")
    return written


def tidy(value: object) -> str:
    """Return a value in lower case, with plain signs and single spaces."""
    if len(word(value)) > limits.FORMULA_LENGTH:
        raise input_error(
            value, f"{quote(value)} is over the limit of {limits.FORMULA_LENGTH} characters"
        )
    return " ".join(plain(word(value)).lower().split())


def plain(written: str) -> str:
    """Return text with no ligatures, and with typographic signs replaced by those of a keyboard."""
    if written.isascii():
        return written
    # Without a space, 1½ would become 11/2, and a footnote's mark would join the number before it.
    spaced = re.sub(r"(?<=[0-9])(?=[¼-¾⅐-⅞²³¹⁰-⁹])", " ", written)
    return unicodedata.normalize("NFKC", spaced).translate(_KEYBOARD_SIGNS)


def part_of(written: str, value: object) -> Text:
    """Return `written`, a piece of `value`, as stripped text with the file and line of `value`."""
    return text(written.strip(), where_of(value))


def refuse_ambiguous(value: object, cause: str, fix: str) -> None:
    """Refuse an ambiguous value, unless it is in a log or result that nobody can edit."""
    where = where_of(value)
    is_read_only = where is not None and where.stored and not where.editable
    if not is_read_only:
        raise input_error(value, cause, fix)


def number(value: object, units: str = "") -> Fraction:
    """Read a number, which may be followed by a unit that matches the pattern `units`."""
    match = re.fullmatch(rf"({_NUMBER}) ?(?:{units})?\.?", tidy(value))
    if not match:
        raise input_error(value, f"{quote(value)} is not a number")
    return _fraction(match[1], value)


def whole(value: object, least: int = -1000, most: int = 1000, units: str = "") -> int:
    """Read a whole number from `least` to `most`.

    `units` is a regex for text that may follow the number, such as `ft|feet`.
    """
    if isinstance(value, Text) and _DIGITS.fullmatch(value) and least <= int(value) <= most:
        return int(value)  # the fast path, for most numbers
    amount = number(value, units)
    has_slash = re.match(r"[^(]*/", tidy(value))  # `+10/5` means two attacks, and not 2
    if amount.denominator != 1 or has_slash or not least <= amount <= most:
        fix = f"Use a whole number from {least:,} to the limit of {most:,}"
        raise input_error(value, f"{quote(value)} is not allowed", fix)
    return int(amount)


def feet(value: object, least: int = 0) -> int:
    """Read a distance in feet."""
    return whole(value, least, limits.FEET, IN_FEET)


def on_grid(value: object, least: int = -limits.FEET) -> int:
    """Read a distance in feet, which has to be a multiple of 5."""
    distance = feet(value, least)
    if distance % 5:
        raise input_error(value, f"{distance} ft is not on the grid", "Use a multiple of 5")
    return distance


def point(value: object) -> tuple[int, int]:
    """Read a point in feet, written as `[x, y]` or `x, y`."""
    if isinstance(value, Text) and value.count(",") == 1:
        value = [text(part, value.where) for part in value.split(",")]
    if not isinstance(value, list) or len(value) != 2 or None in value:
        raise input_error(value, f"{quote(value)} is not a point", "Write [x, y], in feet")
    return on_grid(value[0]), on_grid(value[1])


def pounds(value: object) -> Fraction:
    """Read a weight in pounds. A dash is 0."""
    weight = Fraction(0) if tidy(value) == "-" else number(value, "lbs?|pounds?")
    if weight < 0:
        raise input_error(value, f"{quote(value)} is not allowed", "A weight is 0 lb or more")
    return weight


def flag(value: object) -> bool:
    """Read `true` or `false`, or another usual way to say one of them."""
    written = tidy(value)
    if written not in ("true", "yes", "on", "y", "1", "false", "no", "off", "n", "0"):
        raise input_error(value, f"{quote(value)} is neither true nor false")
    return written in ("true", "yes", "on", "y", "1")


def choice(value: object, choices: Sequence[str]) -> str:
    """Return the choice that the value names, ignoring case and separators."""
    for candidate in choices:
        if slug(candidate) == slug(word(value)):
            return candidate
    raise input_error(value, f"{quote(value)} is not a choice", suggest(word(value), choices))


def time(value: object, default_unit: str = "ticks") -> Time:
    """Read a time such as `1.5s`, `3 rounds` or `15 ticks`. A lone number is in `default_unit`."""
    match = re.fullmatch(rf"(?P<number>{_NUMBER}) ?(?P<unit>[a-z]*)\.?", tidy(value))
    unit = None
    if match:
        unit = unit_of_time(match["unit"]) if match["unit"] else Time(Fraction(1), default_unit)
    if not match or not unit:
        fix = "Write it like 1.5s, 2min, 3 rounds or 15 ticks"
        raise input_error(value, f"{quote(value)} is not a time", fix)
    amount = _fraction(match["number"], value) * unit.amount
    # The clock's own `tick`, which is read in seconds by default, may be a fraction of a tick.
    must_be_whole = unit.unit == "ticks" and default_unit == "ticks"
    if amount < 0 or (must_be_whole and amount.denominator != 1):
        fix = "Use whole ticks from 0 up, or add a unit, as in 1.5s"
        raise input_error(value, f"{quote(value)} is not allowed as a time", fix)
    return Time(amount, unit.unit)


def unit_of_time(word: str) -> Time | None:
    """Return the length of a unit such as `min` or `rounds`, or None if the word is not a unit."""
    length = _UNITS.get(word.lower()) or _UNITS.get(word.lower().removesuffix("s"))
    return None if length is None else Time(*length)


def tick(value: object) -> Time | None:
    """Read the length of a tick, or return None for `native`."""
    if tidy(value) == "native":
        return None
    length = time(value, default_unit="seconds")
    if length.amount < Fraction(1, 1_000_000):
        raise input_error(
            value, f"a tick cannot be {quote(value)}", "Use 0.000001s or more, or native"
        )
    return length


def dice(value: object, part: str | None = None) -> Dice:
    """Read dice such as `2d6+3`, `2-8+1` or `7 (1d8+3)`.

    If `part` is given, that piece of the value is read, and errors still point at `value`.
    """
    written = tidy(value) if part is None else part
    with_average = re.fullmatch(r"([0-9]{1,9})( ?)\(([^()]*)\)(.*)", written)
    if with_average:  # `7 (1d8+3)`: the average is checked, and only the dice are kept
        average, space, in_brackets, rest = with_average.groups()
        true_average = max(1, _sum_of_dice(in_brackets.strip(), value).mean())
        if not space or abs(true_average - int(average)) >= 1:  # `3(1d4+1)` may mean 3 times
            cause = f"{quote(value)} is unclear, as {average} could be an average or a multiple"
            refuse_ambiguous(value, cause, "Write just the dice, all added up, like 3d4+3")
        written = in_brackets.strip() + rest
    return _sum_of_dice(written, value)


def _sum_of_dice(written: str, value: object) -> Dice:
    """Read a sum of dice and numbers, whose first term may be a range such as `2-8`.

    Errors point at `value`, which `written` was taken from.
    """
    faces: list[int] = []
    bonus = 0
    position = 0
    if span := re.match(r"([0-9]{1,9}) ?- ?([0-9]{1,9})(?= ?[+-]|$)", written):  # `2-8`
        range_dice = _dice_for_range(int(span[1]), int(span[2]), value)
        faces = range_dice.faces
        bonus = range_dice.bonus
        position = span.end()
    while position == 0 or position < len(written):  # there has to be a first term
        term = _DICE_TERM.match(written, position)
        needs_sign = position > 0
        if not term or (needs_sign and not term["sign"]):
            cause = f"cannot read {quote(written[position:].strip())} in the dice {quote(value)}"
            raise input_error(value, cause, "Write dice like 2d6+1d4+3")
        position = term.end()
        sign = -1 if term["sign"] == "-" else 1
        if term["constant"]:
            bonus += sign * int(term["constant"])
        else:
            sides = 100 if term["faces"] == "%" else int(term["faces"])
            faces += dice_faces(int(term["count"] or 1), sign * sides, value, len(faces))
    if abs(bonus) > limits.NUMBER:
        raise input_error(value, f"{quote(value)} is over the limit of {limits.NUMBER:,}")
    return Dice(faces, bonus)


def dice_faces(count: int, faces: int, value: object, dice_so_far: int = 0) -> list[int]:
    """Return the faces of each of `count` dice, such as [6, 6] for 2d6. Refuse too many or large.

    Subtracted dice have negative `faces`. `dice_so_far`, those earlier in the same sum, count
    toward the limit. Errors point at `value`.
    """
    if not (1 <= count <= limits.DICE - dice_so_far and 1 <= abs(faces) <= limits.FACES):
        fix = f"The limit is 1 to {limits.DICE:,} dice, of 1 to {limits.FACES:,} faces"
        raise input_error(value, f"the dice {quote(value)} are not allowed", fix)
    return [faces] * count


def critical(value: object) -> tuple[int, int]:
    """Read a critical such as `19-20/x2`, as the lowest roll that threatens and the multiplier."""
    written = tidy(value).replace(" ", "")
    if written in ("none", "no", "false", "-"):
        return 21, 1  # a d20 never rolls 21
    # Either part may be missing: `19-20/x3`, `19-20`, `20/x3` or `x3`.
    match = re.fullmatch(
        r"(?:(?P<lowest>[0-9]{1,2})-20|(20))?[/,]?(?:[x*](?P<multiplier>[0-9]{1,2}))?", written
    )
    if match and any(match.groups()):
        lowest = int(match["lowest"] or 20)
        multiplier = int(match["multiplier"] or 2)
        if 1 <= lowest <= 20 and multiplier >= 1:
            return lowest, multiplier
    raise input_error(value, f"{quote(value)} is not a critical", "Write 19-20/x2, x3 or none")


def attack_rate(value: object) -> Fraction:
    """Read a number of attacks per round, which has to be a multiple of 1/2."""
    rate = number(value)
    is_in_halves = (rate * 2).denominator == 1
    if not (is_in_halves and 0 < rate <= 20):
        raise input_error(
            value, f"{quote(value)} is not allowed", "Use 1/2, 1, 3/2, 2 and so on, to 20"
        )
    return rate


def _fraction(written: str, value: object) -> Fraction:
    """Convert a decimal, a fraction or a mixed number to a Fraction. Errors point at `value`."""
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", written):  # `1,500` is 1500 or 1.5
        readings = f"{written.replace(',', '')} or {written.replace(',', '.')}"
        raise input_error(
            value, f"the comma in {quote(value)} could mean two things", f"Write {readings}"
        )
    unsigned = written.lstrip("+- ").replace(",", ".")
    parts = re.sub(r" ?/ ?", "/", unsigned).split()  # `1 1/2` has two parts, which are added
    try:
        magnitude = sum(map(Fraction, parts), Fraction(0))
    except ZeroDivisionError:
        raise input_error(value, f"{quote(value)} divides by zero") from None
    if magnitude > limits.NUMBER or magnitude.denominator > limits.NUMBER**2:
        raise input_error(value, f"{quote(value)} is past the limit of {limits.NUMBER:,}")
    return -magnitude if written.startswith("-") else magnitude


def dice_for(low: int, high: int) -> list[Dice]:
    """Return each set of real dice that a range may stand for: 3-12 is 3d4 or 1d10+2."""
    spread = high - low
    die_sizes = (2,) if spread == 1 else _REAL_DICE
    candidates = []
    for faces in die_sizes:
        count, remainder = divmod(spread, faces - 1)  # each die widens the range by faces - 1
        most_dice = min(low, limits.DICE)  # more than `low` would need a negative bonus
        if remainder == 0 and 0 < count <= most_dice:
            candidates.append(Dice([faces] * count, low - count))
    return candidates


def _dice_for_range(low: int, high: int, value: object) -> Dice:
    """Return the one set of dice that a range stands for, and refuse a range that is ambiguous."""
    candidates = dice_for(low, high)
    if len(candidates) != 1:
        fix = (
            f"Write {' or '.join(map(str, candidates))}"
            if candidates
            else "Write it as dice, like 2d4+1"
        )
        raise input_error(value, f"the range {quote(value)} is unclear", fix)
    return candidates[0]
