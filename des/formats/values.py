"""Numbers, dice, times and distances, as people type and paste them."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from des.documents import limits
from des.documents.document import Text, slug, text, where_of
from des.documents.problems import input_error, quote, suggest
from des.engine.plan.dice import Dice

_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\u00d7": "x", "\u2044": "/", "\u2019": "'", "\u2032": "'"}
)
_PLAIN = re.compile(r"[0-9]{1,9}")
_NUMBER = r"[+-]? ?(?:[0-9]+ [0-9]+/[0-9]+|[0-9]+ ?/ ?[0-9]+|[0-9]*[.,][0-9]+|[0-9]+\.?)"
_DIE = re.compile(r" ?([+-]?) ?(?:([0-9]*) ?[dw] ?([0-9]+|%)|([0-9]+))(?![0-9a-z.,])")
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


@dataclass(frozen=True)
class Time:
    """A length of time as it was written, in seconds, ticks or rounds."""

    amount: Fraction
    unit: str  # seconds, ticks or rounds

    def exact(self, tick: Fraction, round_ticks: int) -> Fraction:
        """Return the time in native ticks, exactly."""
        if self.unit == "seconds":
            return self.amount / tick
        return self.amount * (round_ticks if self.unit == "rounds" else 1)

    def ticks(self, tick: Fraction, round_ticks: int) -> int:
        """Return the time in whole native ticks, rounded up."""
        return math.ceil(self.exact(tick, round_ticks))


NO_TIME = Time(Fraction(0), "ticks")


def word(value: object) -> Text:
    """Return a value that has to be one scalar of valid text."""
    if not isinstance(value, Text):
        raise input_error(value, f"expected one value, not {quote(value)}")
    if not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise input_error(value, f"{quote(value)} is not valid text", "Write it in UTF-8")
    return value


def name(value: object) -> Text:
    """Return a value that has to be a name: short, not blank, and with no control characters."""
    found = word(value)
    if not found.strip() or len(found) > limits.NAME_LENGTH:
        raise input_error(value, f"a name has 1 to {limits.NAME_LENGTH} characters: {quote(value)}")
    if any(unicodedata.category(letter) == "Cc" for letter in found):
        raise input_error(value, f"a name cannot hold control characters: {quote(value)}")
    return found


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
    # Or a footnote's mark would become a digit, and 1½ would become 11/2.
    spaced = re.sub(r"(?<=[0-9])(?=[¼-¾⅐-⅞²³¹⁰-⁹])", " ", written)
    return unicodedata.normalize("NFKC", spaced).translate(_SIGNS)


def part_of(written: str, value: object) -> Text:
    """Return a piece of a value, which has the same place."""
    return text(written.strip(), where_of(value))


def unclear(value: object, cause: str, fix: str) -> None:
    """Refuse a value with two meanings, unless it is in a log or result, which nobody can mend."""
    where = where_of(value)
    if where is None or not where.stored or where.editable:
        raise input_error(value, cause, fix)


def number(value: object, units: str = "") -> Fraction:
    """Read a number, which may be followed by a unit that matches the pattern `units`."""
    found = re.fullmatch(rf"({_NUMBER}) ?(?:{units})?\.?", tidy(value))
    if not found:
        raise input_error(value, f"{quote(value)} is not a number")
    return _fraction(found[1], value)


def whole(value: object, least: int = -1000, most: int = 1000, units: str = "") -> int:
    """Read a whole number in this range, which may be followed by a unit that matches `units`."""
    if isinstance(value, Text) and _PLAIN.fullmatch(value) and least <= int(value) <= most:
        return int(value)  # as nearly all are written
    found = number(value, units)
    # `+10/5` is two attacks, and not 2.
    if found.denominator != 1 or re.match(r"[^(]*/", tidy(value)) or not least <= found <= most:
        fix = f"Use a whole number from {least:,} to the limit of {most:,}"
        raise input_error(value, f"{quote(value)} is not allowed", fix)
    return int(found)


def feet(value: object, least: int = 0) -> int:
    """Read a distance in feet."""
    return whole(value, least, limits.FEET, IN_FEET)


def on_grid(value: object, least: int = -limits.FEET) -> int:
    """Read a distance in feet, which has to be a multiple of 5."""
    found = feet(value, least)
    if found % 5:
        raise input_error(value, f"{found} ft is not on the grid", "Use a multiple of 5")
    return found


def point(value: object) -> tuple[int, int]:
    """Read a point in feet, written as `[x, y]` or `x, y`."""
    if isinstance(value, Text) and value.count(",") == 1:
        value = [text(part, value.where) for part in value.split(",")]
    if not isinstance(value, list) or len(value) != 2 or None in value:
        raise input_error(value, f"{quote(value)} is not a point", "Write [x, y], in feet")
    return on_grid(value[0]), on_grid(value[1])


def pounds(value: object) -> Fraction:
    """Read a weight in pounds. A dash is 0."""
    found = Fraction(0) if tidy(value) == "-" else number(value, "lbs?|pounds?")
    if found < 0:
        raise input_error(value, f"{quote(value)} is not allowed", "A weight is 0 lb or more")
    return found


def flag(value: object) -> bool:
    """Read `true` or `false`, or another usual way to say one of them."""
    found = tidy(value)
    if found not in ("true", "yes", "on", "y", "1", "false", "no", "off", "n", "0"):
        raise input_error(value, f"{quote(value)} is neither true nor false")
    return found in ("true", "yes", "on", "y", "1")


def choice(value: object, choices: Sequence[str]) -> str:
    """Return the one of the choices that the value spells."""
    for one in choices:
        if slug(one) == slug(word(value)):
            return one
    raise input_error(value, f"{quote(value)} is not a choice", suggest(word(value), choices))


def time(value: object, bare: str = "ticks") -> Time:
    """Read a time such as `1.5s`, `3 rounds` or `15 ticks`. `bare` is the unit of a lone number."""
    found = re.fullmatch(rf"({_NUMBER}) ?([a-z]*)\.?", tidy(value))
    unit = found and (unit_of_time(found[2]) if found[2] else Time(Fraction(1), bare))
    if not found or not unit:
        fix = "Write it like 1.5s, 2min, 3 rounds or 15 ticks"
        raise input_error(value, f"{quote(value)} is not a time", fix)
    size, kind = unit.amount, unit.unit
    amount = _fraction(found[1], value) * size
    if amount < 0 or (kind == "ticks" and amount.denominator != 1 and bare == "ticks"):
        fix = "Use whole ticks from 0 up, or add a unit, as in 1.5s"
        raise input_error(value, f"{quote(value)} is not allowed as a time", fix)
    return Time(amount, kind)


def unit_of_time(word: str) -> Time | None:
    """Return the length of one such unit, or None if the word is no unit."""
    found = _UNITS.get(word.lower()) or _UNITS.get(word.lower().removesuffix("s"))
    return None if found is None else Time(*found)


def tick(value: object) -> Time | None:
    """Read the length of a tick, or return None for `native`."""
    if tidy(value) == "native":
        return None
    found = time(value, bare="seconds")
    if found.amount < Fraction(1, 1_000_000):
        raise input_error(
            value, f"a tick cannot be {quote(value)}", "Use 0.000001s or more, or native"
        )
    return found


def dice(value: object, part: str | None = None) -> Dice:
    """Read dice such as `2d6+3`, `2-8+1` or `7 (1d8+3)`.

    Given `part`, read only that of the value.
    """
    written = tidy(value) if part is None else part
    if average := re.fullmatch(r"([0-9]{1,9})( ?)\(([^()]*)\)(.*)", written):
        found = _sum_of_dice(average[3].strip(), value)
        if not average[2] or abs(max(1, found.mean()) - int(average[1])) >= 1:
            cause = f"{quote(value)} is unclear, as {average[1]} could be an average or a multiple"
            unclear(value, cause, "Write just the dice, all added up, like 3d4+3")
        written = average[3].strip() + average[4]
    return _sum_of_dice(written, value)


def _sum_of_dice(written: str, value: object) -> Dice:
    """Read dice and numbers that are added up, of which the first may be a range such as `2-8`."""
    faces: list[int] = []
    bonus = at = 0
    if span := re.match(r"([0-9]{1,9}) ?- ?([0-9]{1,9})(?= ?[+-]|$)", written):
        first = _dice_for_range(int(span[1]), int(span[2]), value)
        faces, bonus, at = first.faces, first.bonus, span.end()
    while at < len(written) or not at:
        part = _DIE.match(written, at)
        if not part or (at and not part[1]):
            cause = f"cannot read {quote(written[at:].strip())} in the dice {quote(value)}"
            raise input_error(value, cause, "Write dice like 2d6+1d4+3")
        sign, at = -1 if part[1] == "-" else 1, part.end()
        if part[4]:
            bonus += sign * int(part[4])
        else:
            sides = 100 if part[3] == "%" else int(part[3])
            faces += handful(int(part[2] or 1), sign * sides, value, len(faces))
    if abs(bonus) > limits.NUMBER:
        raise input_error(value, f"{quote(value)} is over the limit of {limits.NUMBER:,}")
    return Dice(faces, bonus)


def handful(count: int, faces: int, at: object, already: int = 0) -> list[int]:
    """Return the faces of so many dice of one kind.

    With those `already` there, they have a limit.
    """
    if not (1 <= count <= limits.DICE - already and 1 <= abs(faces) <= limits.FACES):
        fix = f"The limit is 1 to {limits.DICE:,} dice, of 1 to {limits.FACES:,} faces"
        raise input_error(at, f"the dice {quote(at)} are not allowed", fix)
    return [faces] * count


def critical(value: object) -> tuple[int, int]:
    """Read a critical such as `19-20/x2`, as the lowest roll that threatens and the multiplier."""
    written = tidy(value).replace(" ", "")
    if written in ("none", "no", "false", "-"):
        return 21, 1
    found = re.fullmatch(r"(?:([0-9]{1,2})-20|(20))?[/,]?(?:[x*]([0-9]{1,2}))?", written)
    if (
        not found
        or not any(found.groups())
        or int(found[3] or 2) < 1
        or not 1 <= int(found[1] or 20) <= 20
    ):
        raise input_error(value, f"{quote(value)} is not a critical", "Write 19-20/x2, x3 or none")
    return int(found[1] or 20), int(found[3] or 2)


def attack_rate(value: object) -> Fraction:
    """Read a number of attacks a round, which goes in halves."""
    found = number(value)
    if (found * 2).denominator != 1 or not 0 < found <= 20:
        raise input_error(
            value, f"{quote(value)} is not allowed", "Use 1/2, 1, 3/2, 2 and so on, to 20"
        )
    return found


def _fraction(written: str, at: object) -> Fraction:
    """Convert a decimal, a fraction or a mixed number, and refuse one whose comma is ambiguous."""
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", written):
        either = f"{written.replace(',', '')} or {written.replace(',', '.')}"
        raise input_error(at, f"the comma in {quote(at)} could mean two things", f"Write {either}")
    parts = re.sub(r" ?/ ?", "/", written.lstrip("+- ")).replace(",", ".").split()
    try:
        size = sum(map(Fraction, parts), Fraction(0))
    except ZeroDivisionError:
        raise input_error(at, f"{quote(at)} divides by zero") from None
    if size > limits.NUMBER or size.denominator > limits.NUMBER**2:
        raise input_error(at, f"{quote(at)} is past the limit of {limits.NUMBER:,}")
    return -size if written.startswith("-") else size


def dice_for(low: int, high: int) -> list[Dice]:
    """Return each set of real dice that a range such as 3-12 may stand for."""
    return [
        Dice([faces] * count, low - count)
        for faces in ((2,) if high - low == 1 else _REAL_DICE)
        for count in [(high - low) // (faces - 1)]
        if 0 < count <= min(low, limits.DICE) and count * (faces - 1) == high - low
    ]


def _dice_for_range(low: int, high: int, at: object) -> Dice:
    """Return the one set of dice that a range stands for, and refuse a range that is ambiguous."""
    ways = dice_for(low, high)
    if len(ways) != 1:
        fix = f"Write {' or '.join(map(str, ways))}" if ways else "Write it as dice, like 2d4+1"
        raise input_error(at, f"the range {quote(at)} is unclear", fix)
    return ways[0]
