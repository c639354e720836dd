"""The values of a stat block, as Pathfinder, AD&D, B/X and fifth edition print them.

Each function reads all of its text or refuses it. What it reads and no key can hold is in the
result's `left_out`, so that the caller can report it.
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from fractions import Fraction

from des.documents.document import slug
from des.documents.problems import input_error, quote
from des.engine.plan.dice import Dice
from des.formats import values
from des.formats.values import FOOT, part_of, tidy, unclear

SIZES = (
    *("fine", "diminutive", "tiny", "small", "medium", "large", "huge"),
    *("giant", "gargantuan", "colossal"),
)
NATURAL_WEAPONS = (
    *("bite", "claw", "foreclaw", "slam", "gore", "sting", "tail", "slap", "tentacle", "talon"),
    *("hoof", "pincer", "wing", "horn", "tusk", "beak", "fist", "kick", "butt", "ram", "stomp"),
    *("trample", "tongue", "touch", "tendril", "pseudopod", "fang", "arm"),
)
DAMAGE_TYPES = (
    *("slashing", "piercing", "bludgeoning", "fire", "cold", "acid", "lightning", "electricity"),
    *("force", "poison", "sonic", "thunder", "radiant", "necrotic", "psychic", "negative energy"),
)
_MORE_DAMAGE = re.compile(
    rf" ?(?:plus|and) (\d[\dd +()-]*) ({'|'.join(DAMAGE_TYPES)})"
    r"(?: damage)?(?:\.?$|(?= plus| and))"
)
_HIT_DIE = 8
_FEET_AN_INCH = Fraction(5, 2)  # a human's 12" is a human's 30 ft
_NO_SCORE = 10  # no bonus and no penalty
_CRIT = r"/ ?(?:\d+ ?- ?20(?: ?/ ?x ?\d+)?|(?:20 ?/ ?)?x ?\d+)(?!\d)"
_HAS_DICE = r"(?<![a-z])[dw] ?[\d%]"
_MODES = {"fl": "fly", "flying": "fly", "sw": "swim", "swimming": "swim", "br": "burrow"}
_MODES |= {"cl": "climb"} | {mode: mode for mode in ("fly", "swim", "burrow", "climb", "jet")}
_DISTANCE = re.compile(
    rf"(?P<number>\d{{1,4}}) ?(?:(?P<inches>\"|”|''|inch(?:es)?\b)|(?P<feet>{FOOT}))?\.?"
    rf"(?: ?\(\d+ squares?\)| ?\((?P<inner>\d{{1,4}}) ?{FOOT}\.?\))?"
)


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What was made of a printed value. `left_out` has the parts that are not played."""

    left_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class Figure(Reading):
    """A reading that is one number."""

    value: int


@dataclass(frozen=True)
class AttackBonus(Figure):
    """An attack bonus such as `+11/+6`: that of the first attack, and those of the later ones."""

    later: tuple[int, ...] = ()

    def moved_by(self, more: int) -> str:
        """Return the bonus as it would be printed with so much added to each attack."""
        return "/".join(f"{bonus + more:+}" for bonus in (self.value, *self.later))


@dataclass(frozen=True)
class Maneuvers(Figure):
    """A CMB or a CMD."""

    edges: dict[str, int] = field(default_factory=dict, hash=False)  # more for trip or grapple
    barred: tuple[str, ...] = ()  # the immunities of "can't be tripped"


@dataclass(frozen=True)
class Damage(Reading):
    """Printed damage: its dice, any critical, its type, and any more dice of other types."""

    dice: Dice
    crit: tuple[int, int] | None  # the lowest roll that threatens, and the multiplier
    type: str
    extra: tuple[tuple[Dice, str], ...] = ()  # more dice, each with its type: `plus 1d6 fire`

    @property
    def total(self) -> Dice:
        """Return all its dice, of whatever type."""
        parts = [self.dice, *(dice for dice, _ in self.extra)]
        return Dice([face for one in parts for face in one.faces], sum(one.bonus for one in parts))


@dataclass(frozen=True)
class HitPoints(Reading):
    """Printed hit points, as a number or as dice."""

    dice: Dice


@dataclass(frozen=True)
class ArmorClass(Reading):
    """A printed armor class, with the touch AC if that is given."""

    value: int
    touch: int | None = None
    is_ascending: bool = False  # the text itself shows that it is


@dataclass(frozen=True)
class Speed(Reading):
    """A printed speed, on land and in any other modes."""

    land: int  # in feet a round, as are the other modes
    modes: dict[str, int] = field(default_factory=dict)

    @property
    def value(self) -> int:
        """Return its speed on land or, if it cannot walk, its fastest other."""
        return self.land or max(self.modes.values(), default=0)


COUNTS_AS = {
    "magic": "magic|magical",
    "silver": "silver|silvered|mithral",
    "cold iron": "cold iron",
    "adamantine": "adamantine",
}


def without_materials(words: str) -> str:
    """Return what is said of a weapon, without the materials that `counts_as` covers."""
    return re.sub(rf"\b(?:{'|'.join(COUNTS_AS.values())})\b", "", words).strip("() ")


@dataclass(frozen=True)
class WeaponName:
    """What a name such as `2 +1 silver daggers` says."""

    words: tuple[str, ...]  # the last is the thing itself, as printed
    count: int
    bonus: int
    masterwork: bool
    remark: str  # what follows `of`, or stands in brackets

    @property
    def counts_as(self) -> list[str]:
        """Return what its name says that gets past a defence: `+1 silvered dagger` is magic and
        silver.
        """
        said = f"{' '.join(self.words[:-1])} {self.remark}"
        found = [tag for tag, words in COUNTS_AS.items() if re.search(rf"\b(?:{words})\b", said)]
        return list(dict.fromkeys(["magic"] * (self.bonus > 0) + found))


def damage(value: object) -> Damage:
    """Read damage such as `1d8+5/19-20 plus poison`, or `7 (1d8 + 3) slashing damage`."""
    written, crit = tidy(value), None
    if found := re.search(_CRIT, written):
        crit = values.critical(part_of(found[0][1:], value))
        written = f"{written[: found.start()]} {written[found.end() :]}".strip()
    # `+ poison` is something more, but `+ str` is a sum that cannot be done.
    more = r"\bplus [a-z\d]|\+ ?(?!str|dex|con\b|level|bonus|mod)[a-z]{4}|\bor (?:by )?weapon"
    rider = re.search(more, written)
    main, extra = (written[: rider.start()], written[rider.start() :]) if rider else (written, "")
    label = "|".join((*DAMAGE_TYPES, *(f"{word}s?" for word in NATURAL_WEAPONS)))
    found = re.fullmatch(rf"(.*?)(?: ({label}))?(?: damage)?[ ,.]*", main)
    assert found is not None
    kind = found[2] if found[2] in DAMAGE_TYPES else ""
    if re.fullmatch(r"plus \d+", extra):
        raise input_error(value, f"cannot read {quote(extra)} in {quote(value)}", "Write + to add")
    dice, added = values.dice(value, found[1]), []
    while typed := _MORE_DAMAGE.match(extra):
        added.append((values.dice(value, typed[1]), typed[2]))
        extra = extra[typed.end() :]
    return Damage(dice, crit, kind, tuple(added), left_out=_rest(extra))


def hit_points(value: object) -> HitPoints:
    """Read hit points: dice, or `18 (4d10-4)`, which is 18, or `3+1 (14hp)`, which is 14."""
    found = re.fullmatch(r"([^;(]*?) ?(?:\(([^()]*)\))? ?(?:; ?([a-z].*))?", tidy(value))
    if not found:
        raise input_error(
            value, f"cannot read the hit points {quote(value)}", "Write 18, or 4d10-4"
        )
    first, inner, left_out = _without_hp(found[1]), found[2], _rest(found[3])
    fix = "Write hit dice under `hit_dice`, and hit points as one number or as dice"
    if inner is not None and _without_hp(inner) != inner:
        first = _without_hp(inner)
    elif inner is not None and not re.search(rf"{_HAS_DICE}|hd|hit dic?e", inner):
        unclear(value, f"{quote(value)} could be hit points or hit dice", fix)
    sum_of_two = re.fullmatch(r"(\d+) ?([+/-]) ?(\d+)", first)
    is_range = sum_of_two and sum_of_two[2] == "-" and int(sum_of_two[1]) < int(sum_of_two[3])
    if (sum_of_two and not is_range) or re.search(r"\*|hd|hit dic?e", first):
        unclear(value, f"{quote(value)} looks like hit dice", fix)
    return HitPoints(_living(values.dice(value, first), value), left_out=left_out)


def hit_dice(value: object) -> HitPoints:
    """Read hit dice such as `3+1`, `1-1` or `1/2`. Hit points beside them win, as in `3 (13hp)`."""
    found = re.fullmatch(r"(?:hd )?([^(*]*?) ?\** ?(?:hd)? ?(?:\(([^()]*)\))?", tidy(value))
    first, inner = (found[1], found[2] or "") if found else ("", "")
    if _without_hp(inner) != inner:
        return hit_points(part_of(_without_hp(inner), value))
    whole = re.fullmatch(r"(\d{1,4})(?: ?([+-]) ?(\d{1,4}))?", first)
    if inner and not re.fullmatch(r"\+\d+", inner):
        dice = None
    elif _without_hp(first) != first or re.search(_HAS_DICE, first):
        dice = values.dice(value, _without_hp(first))
    elif share := re.fullmatch(r"1 ?/ ?([248])", first):
        dice = Dice([_HIT_DIE // int(share[1])], 0)
    elif whole and (whole[2] != "-" or int(whole[3]) <= int(whole[1])):  # `2-8` is a range
        bonus = int(whole[2] + whole[3]) if whole[2] else 0
        dice = Dice(values.handful(int(whole[1]), _HIT_DIE, value), bonus)
    else:
        dice = None
    if dice is None:
        fix = "Write one creature's, like 3, 3+1, 1-1 or 1/2"
        raise input_error(value, f"cannot read the hit dice {quote(value)}", fix)
    return HitPoints(_living(dice, value), left_out=_rest(inner and f"{inner} to hit"))


def armor_class(value: object) -> ArmorClass:
    """Read an AC: `15 (chain shirt)`, `16, touch 11, flat-footed 15`, or both scales, as in `7
    [12]`.
    """
    written = tidy(value)
    if both := re.fullmatch(r"(-?\d{1,3}) ?\[ ?(-?\d{1,3}) ?\]", written):
        first, second = int(both[1]), int(both[2])
        if first + second not in (19, 20, 21):
            unclear(value, f"{quote(value)} is not one armor class on two scales", "Write one")
        return ArmorClass(first if first > 10 else second, is_ascending=True)
    found = re.fullmatch(
        r"([+-]?\d+(?:[.,]0*)?)( ?ascending)?((?: ?\(|[,;] ?[a-z\d+]).*)?", written
    )
    if not found or re.match(r",\d", found[3] or ""):
        return ArmorClass(values.whole(value))
    rest, touch = found[3] or "", None
    if touched := re.search(r"\btouch (-?\d+)(?= ?[,;()]|$)", rest):
        touch, rest = values.whole(part_of(touched[1], value)), rest.replace(touched[0], "", 1)
    # What it is made of is already counted in it.
    makeup = r"[+-] ?\d+ (?!.*\b(?:vs|against|when|while|with|if|in)\b)[a-z' -]+|[a-z' -]{2,}"
    parts = [part.strip() for part in re.split(r"[,;()]", rest)]
    left_out = [p for p in parts if p and not re.fullmatch(makeup, p)]
    if "desc" in rest:
        raise input_error(
            value, f"{quote(value)} is not ascending", "Write it under `descending_ac`"
        )
    number = values.whole(part_of(found[1], value))
    return ArmorClass(number, touch, bool(found[2] or touched), left_out=tuple(left_out))


def descending_armor_class(value: object) -> int:
    """Read a descending armor class: `5`, or `5 [14]`."""
    if both := re.fullmatch(r"(-?\d{1,3}) ?\[ ?(-?\d{1,3}) ?\]", tidy(value)):
        ascending = armor_class(value).value
        return int(both[1]) + int(both[2]) - ascending
    return values.whole(value, -100, 12, units=r"\([a-z][^()\d]*\)")


def thac0(value: object) -> int:
    """Read a THAC0: `16`, or with its attack bonus, `16 [+3]`."""
    number = values.whole(value, units=r"\[ ?[+-]?\d{1,3} ?\]")
    bonus = re.search(r"\[(.*)\]", tidy(value))
    if bonus and number + int(bonus[1]) not in (19, 20):
        unclear(value, f"the two numbers of {quote(value)} disagree", "Write one")
    return number


def attack_bonus(value: object) -> AttackBonus:
    """Read an attack bonus such as `+5 to hit` or `+11/+6`."""
    found = re.fullmatch(r"([+-]\d+)((?: ?/ ?[+-]\d+)+)(?: melee| ranged)?", tidy(value))
    if not found:
        return AttackBonus(values.whole(value, units="to hit|melee|ranged"))
    first, *later = (values.whole(part_of(one, value)) for one in (found[1] + found[2]).split("/"))
    return AttackBonus(first, tuple(later))


def cmb(value: object) -> Maneuvers:
    """Read a CMB such as `+7` or `+7 (+11 grapple)`."""
    return _maneuvers(value, is_defence=False)


def cmd(value: object) -> Maneuvers:
    """Read a CMD: `19`, `19 (23 vs. bull rush and trip)`, `19 (+4 vs. trip)` or `19 (can't be
    tripped)`.
    """
    return _maneuvers(value, is_defence=True)


def _maneuvers(value: object, is_defence: bool) -> Maneuvers:
    """Read a CMB or a CMD, with what its brackets say of tripping and grappling."""
    found = re.fullmatch(r"([+-]?\d+) ?\(([^()]*)\)", tidy(value))
    if not found:
        return Maneuvers(values.whole(value))
    usual, number = values.whole(part_of(found[1], value)), ""
    edges, barred, left_out = {}, [], []
    for part in filter(None, map(str.strip, re.split(r"[,;/]|\b(?:and|or)\b", found[2]))):
        if start := re.match(r"([+-]?\d{1,3}) (?:(?:vs\.?|versus|against|to|when) )?", part):
            number, part = start[1], part[start.end() :]
        bar = re.fullmatch(r"(?:can(?:'|no)t be )?(tripped|grappled)", part)
        kind = re.fullmatch(r"(trip|grappl|grab)(?:e|p?ing)?(?: attempts)?", part)
        if bar and is_defence:
            barred.append({"tripped": "trip"}.get(bar[1], bar[1]))
        elif kind and number:
            is_added = is_defence and not number.isdigit()
            edges["trip" if kind[1] == "trip" else "grapple"] = int(number) - usual * (not is_added)
        else:
            left_out.append(f"{number} {'vs. ' * is_defence}{part}" if number else part)
    return Maneuvers(usual, edges, tuple(barred), left_out=tuple(left_out))


def save_target(value: object) -> Figure:
    """Read the roll that a save needs: `14`, or that against spells in `D12 W13
    P14 B15 S16 (2)`.
    """
    if five := re.fullmatch(r"(d\d+ w\d+ p\d+ b\d+) s(\d+)(?: \([^()]*\))?", tidy(value)):
        return Figure(values.whole(part_of(five[2], value), 1, 30), left_out=(five[1].upper(),))
    return Figure(values.whole(value, 1, 30, units=r"\+"))


def score(value: object) -> Figure:
    """Read an ability score: `14`, `14 (+2)`, `18/76`, or `-` for a creature that has none."""
    written = tidy(value)
    if written == "-":
        return Figure(_NO_SCORE)
    if exceptional := re.fullmatch(r"18 ?(?:/ ?(\d\d)|\((\d\d)%?\))", written):
        return Figure(18, left_out=(f"/{exceptional[1] or exceptional[2]}",))
    number = values.whole(value, 0, units=r"\([+-]?\d{1,3}\)")
    bonus = re.search(r"\((.*)\)", written)
    if bonus and int(bonus[1]) != (number - 10) // 2:
        return Figure(number, left_out=(f"its bonus of {bonus[1]}",))
    return Figure(number)


def size(value: object) -> str:
    """Read a size as a word or its letter, as in `Large` or `L (9' tall)`."""
    written = re.sub(r" ?\([^()]*\)$", "", tidy(value))
    letters = {one[0]: one for one in SIZES} | {"man-sized": "medium"}
    return letters.get(slug(written)) or values.choice(part_of(written, value), SIZES)


def weapon_range(value: object) -> Figure:
    """Read a range increment such as `100 ft.` or `80/320 ft.`"""
    if found := re.fullmatch(rf"(\d+) ?/ ?(\d+) ?{FOOT}\.?", tidy(value)):
        longest = f"the long range of {found[2]} ft"
        return Figure(values.feet(part_of(found[1], value), 5), left_out=(longest,))
    return Figure(values.feet(value, 5))


def speed(value: object) -> Speed:
    """Read a speed: `30 ft., fly 60 ft. (good)`; `90' (30')`, which is 30 ft a round; or inches,
    `9"`.
    """
    written = tidy(value)
    first = _DISTANCE.match(written)
    rest = written[first.end() :] if first else written
    modes = _modes(rest)
    has_unit = first is not None and bool(first["feet"] or first["inches"])
    goes_on = re.match(r" ?[,;/(]| [a-z]+ \d", rest) if has_unit else not first and modes
    if not goes_on and (rest or not has_unit):
        if first and modes:
            raise input_error(value, f"{quote(value)} has no unit", 'Write 30 ft, or inches: 12"')
        return Speed(values.whole(value, 0, 1000, values.IN_FEET))
    land = values.whole(part_of(str(_feet_a_round(first)), value), 0, 1000) if first else 0
    left_out = _rest(rest)
    if first and first["inner"] and land != int(first["inner"]):
        left_out = (f"({first['inner']}')", *left_out)
    elif first and first["inner"] == "10":
        left_out = ("30' a round, as Basic Fantasy would mean it", *left_out)
    if not land and modes:
        left_out = (f"{rest.strip(',;/ ')}, except as its speed on the ground",)
    return Speed(land, modes, left_out=left_out)


def weapon_name(value: object) -> WeaponName:
    """Read a weapon's name, such as `2 claws`, `mwk greatsword` or `sword, long +2`."""
    written = tidy(value)
    count = re.match(r"(\d{1,2})(?: ?x)? (?=\S)", written)
    written = written[count.end() :] if count else written
    bonus = re.search(r"(?<![^ ,])[+-]\d{1,2}(?![^ ,])", written)
    written = written.replace(bonus[0], "", 1) if bonus else written
    name, *remarks = re.split(r" (?=of |\()", written, maxsplit=1)
    words = [word for part in reversed(name.split(",")) for word in slug(part).split("-") if word]
    plain = tuple(word for word in words if word not in ("mwk", "masterwork"))
    return WeaponName(
        words=plain,
        count=int(count[1]) if count else 1,
        bonus=int(bonus[0]) if bonus else 0,
        masterwork=len(plain) < len(words),
        remark="".join(remarks).strip(),
    )


def singular(word: str) -> str:
    """Return the singular of an English noun."""
    if word.endswith(("ss", "us", "is")):  # a kiss, a tarsus, a proboscis
        return word
    return {"hooves": "hoof", "knives": "knife"}.get(word, word.removesuffix("s"))


def _modes(written: str) -> dict[str, int]:
    """Return each way of moving in a printed speed, such as `fly`, with its feet a round."""
    found: dict[str, int] = {}
    for distance in _DISTANCE.finditer(written):
        before = re.search(r"([a-z]+)\.? $", written[: distance.start()])
        after = re.match(r" ([a-z]+ing)\b", written[distance.end() :])
        for word in filter(None, (before, after)):
            if word[1] in _MODES:
                found.setdefault(_MODES[word[1]], _feet_a_round(distance))
    return found


def _feet_a_round(distance: re.Match[str]) -> int:
    """Convert a printed distance to feet a round.

    B/X prints that for a turn, and then a third of it.
    """
    number = int(distance["number"])
    if distance["inches"]:
        return math.ceil(number * _FEET_AN_INCH)
    return number // 3 if int(distance["inner"] or 0) * 3 == number else number


def _without_hp(written: str) -> str:
    """Strip "hp" or "hit points" from around a printed number."""
    return re.sub(r"^hp ?| ?(?:hp|hit points?)$", "", written)


def _living(dice: Dice, at: object) -> Dice:
    """Refuse hit dice that can never come to 1 or more."""
    if dice.bonus + sum(max(faces, -1) for faces in dice.faces) < 1:
        raise input_error(at, f"{quote(at)} is not allowed", "Hit points start at 1 or more")
    return dice


def _rest(written: str | None) -> tuple[str, ...]:
    """Return any text that is left after a printed value, without its punctuation."""
    rest = (written or "").strip(",;/ ")
    return (rest,) if rest else ()
