"""These functions read stat block values as Pathfinder, AD&D, B/X and fifth edition print them.

Each function reads all of its text or refuses it. What it reads and no key can hold is in the
result's `left_out`, so that the caller can report it.
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from des.documents.document import slug
from des.documents.problems import input_error, quote
from des.engine.plan.dice import Dice
from des.formats import values
from des.formats.values import FOOT, part_of, refuse_ambiguous, tidy
from des.formats.words import CANNOT_BE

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
# Extra dice with their own type, such as `plus 1d6 fire`.
_MORE_DAMAGE = (
    rf" ?(?:plus|and) (\d[\dd +()-]*) ({'|'.join(DAMAGE_TYPES)})"
    r"(?: damage)?(?:\.?$|(?= plus| and))"
)
_HIT_DIE = 8  # the faces of an old-school hit die
_FEET_PER_INCH = Fraction(5, 2)  # a human's 12" is a human's 30 ft
_NO_SCORE = 10  # no bonus and no penalty
# The start of what follows the main damage. `+ poison` is a rider, but `+ str` is part of a sum.
_RIDER_START = r"\bplus [a-z\d]|\+ ?(?!str|dex|con\b|level|bonus|mod)[a-z]{4}|\bor (?:by )?weapon"
# A critical after damage: `/19-20`, `/19-20/x3` or `/x3`.
_CRIT = r"/ ?(?:\d+ ?- ?20(?: ?/ ?x ?\d+)?|(?:20 ?/ ?)?x ?\d+)(?!\d)"
_AC_ON_BOTH_SCALES = r"(-?\d{1,3}) ?\[ ?(-?\d{1,3}) ?\]"  # `7 [12]`
# What an AC is made of, such as `+2 dex` or `chain shirt`, but not a bonus with a condition.
_AC_COMPONENT = r"[+-] ?\d+ (?!.*\b(?:vs|against|when|while|with|if|in)\b)[a-z' -]+|[a-z' -]{2,}"
_HAS_DICE = r"(?<![a-z])[dw] ?[\d%]"
_MODES = {"fl": "fly", "flying": "fly", "sw": "swim", "swimming": "swim", "br": "burrow"}
_MODES |= {"cl": "climb"} | {mode: mode for mode in ("fly", "swim", "burrow", "climb", "jet")}
# `30 ft.`, `12"`, `30 ft. (6 squares)`, or `90' (30')`, in which 30 is the group `inner`.
_DISTANCE = (
    rf"(?P<number>\d{{1,4}}) ?(?:(?P<inches>\"|”|''|inch(?:es)?\b)|(?P<feet>{FOOT}))?\.?"
    rf"(?: ?\(\d+ squares?\)| ?\((?P<inner>\d{{1,4}}) ?{FOOT}\.?\))?"
)


@dataclass(frozen=True, kw_only=True)
class Reading:
    """The result of reading a printed value. `left_out` has the parts that are not played."""

    left_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class Figure(Reading):
    """A reading that is one number."""

    value: int


@dataclass(frozen=True)
class AttackBonus(Figure):
    """An attack bonus such as `+11/+6`: that of the first attack, and those of the later ones."""

    later: tuple[int, ...] = ()

    def moved_by(self, change: int) -> str:
        """Return the bonus as it would be printed, with `change` added to each attack."""
        return "/".join(f"{bonus + change:+}" for bonus in (self.value, *self.later))


@dataclass(frozen=True)
class Maneuvers(Figure):
    """A Pathfinder combat maneuver bonus (CMB) or combat maneuver defence (CMD)."""

    edges: dict[str, int] = field(default_factory=dict, hash=False)  # extra, for trip or grapple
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
        """Return the main dice and the extra dice added together, whatever their types."""
        parts = [self.dice, *(dice for dice, _ in self.extra)]
        faces = [face for dice in parts for face in dice.faces]
        return Dice(faces, sum(dice.bonus for dice in parts))


@dataclass(frozen=True)
class HitPoints(Reading):
    """Printed hit points, as a number or as dice."""

    dice: Dice


@dataclass(frozen=True)
class ArmorClass(Reading):
    """A printed armor class, with the touch AC if that is given."""

    value: int
    touch: int | None = None
    is_ascending: bool = False  # true only if the text itself shows that higher is better


@dataclass(frozen=True)
class Speed(Reading):
    """A printed speed, on land and in any other modes."""

    land: int  # in feet a round, as are the other modes
    modes: dict[str, int] = field(default_factory=dict)

    @property
    def value(self) -> int:
        """Return the speed on land or, for a creature that cannot walk, its fastest speed."""
        return self.land or max(self.modes.values(), default=0)


# The tags that get a weapon past a defence, each with a regex for the words that give it.
COUNTS_AS = {
    "magic": "magic|magical",
    "silver": "silver|silvered|mithral",
    "cold iron": "cold iron",
    "adamantine": "adamantine",
}


def without_materials(words: str) -> str:
    """Return a weapon's description without the words in `COUNTS_AS`, such as `silver`."""
    return re.sub(rf"\b(?:{'|'.join(COUNTS_AS.values())})\b", "", words).strip("() ")


@dataclass(frozen=True)
class WeaponName:
    """The parts of a printed weapon name, such as `2 +1 silver daggers`."""

    words: tuple[str, ...]  # the last is the thing itself, as printed
    count: int
    bonus: int
    masterwork: bool
    remark: str  # what follows `of`, or stands in brackets

    @property
    def counts_as(self) -> list[str]:
        """Return the tags that get past defences: `+1 silvered dagger` is magic and silver."""
        adjectives = " ".join(self.words[:-1])
        description = f"{adjectives} {self.remark}"
        tags = ["magic"] if self.bonus > 0 else []
        for tag, pattern in COUNTS_AS.items():
            if tag not in tags and re.search(rf"\b(?:{pattern})\b", description):
                tags.append(tag)
        return tags


def damage(value: object) -> Damage:
    """Read damage such as `1d8+5/19-20 plus poison`, or `7 (1d8 + 3) slashing damage`."""
    written = tidy(value)
    crit = None
    if crit_match := re.search(_CRIT, written):
        crit = values.critical(part_of(crit_match[0].removeprefix("/"), value))
        written = f"{written[: crit_match.start()]} {written[crit_match.end() :]}".strip()

    # The main damage is followed by any extra dice, and then by text that is not played.
    rider = re.search(_RIDER_START, written)
    main_end = rider.start() if rider else len(written)
    main_dice, damage_type = _split_damage_type(written[:main_end])
    rest = written[main_end:]
    if re.fullmatch(r"plus \d+", rest):  # `1d8 plus 2` would silently lose its 2
        raise input_error(value, f"cannot read {quote(rest)} in {quote(value)}", "Write + to add")

    dice = values.dice(value, main_dice)
    extra = []
    while rest and (more := re.match(_MORE_DAMAGE, rest)):
        extra_dice, extra_type = more.groups()
        extra.append((values.dice(value, extra_dice), extra_type))
        rest = rest[more.end() :]
    return Damage(dice, crit, damage_type, tuple(extra), left_out=_leftover(rest))


def _split_damage_type(written: str) -> tuple[str, str]:
    """Split `1d8 fire damage` into its dice and its type. The type of `1d8` or `1d8 bite` is ""."""
    labels = "|".join((*DAMAGE_TYPES, *(f"{weapon}s?" for weapon in NATURAL_WEAPONS)))
    match = re.fullmatch(rf"(.*?)(?: ({labels}))?(?: damage)?[ ,.]*", written)
    assert match is not None  # the pattern matches any line
    dice, label = match.groups()
    return dice, (label if label in DAMAGE_TYPES else "")


def hit_points(value: object) -> HitPoints:
    """Read hit points: dice, or `18 (4d10-4)`, which is 18, or `3+1 (14hp)`, which is 14."""
    # An amount, then perhaps brackets, then perhaps a remark: `18 (4d10-4); fast healing 2`.
    match = re.fullmatch(r"([^;(]*?) ?(?:\(([^()]*)\))? ?(?:; ?([a-z].*))?", tidy(value))
    if not match:
        cause = f"cannot read the hit points {quote(value)}"
        raise input_error(value, cause, "Write 18, or 4d10-4")
    before_brackets, in_brackets, remark = match.groups()
    amount = _without_hp(before_brackets)
    fix = "Write hit dice under `hit_dice`, and hit points as one number or as dice"
    if in_brackets is not None:
        brackets_hold_dice = re.search(rf"{_HAS_DICE}|hd|hit dic?e", in_brackets)
        if _says_hp(in_brackets):
            amount = _without_hp(in_brackets)
        elif not brackets_hold_dice:  # in `3 (14)`, either number could be the hit points
            refuse_ambiguous(value, f"{quote(value)} could be hit points or hit dice", fix)
    if _looks_like_hit_dice(amount):
        refuse_ambiguous(value, f"{quote(value)} looks like hit dice", fix)
    dice = _require_positive_hp(values.dice(value, amount), value)
    return HitPoints(dice, left_out=_leftover(remark))


def _looks_like_hit_dice(written: str) -> bool:
    """Return whether text is written as hit dice are: `3+1`, `1-1`, `1/2`, `3*` or `3 hd`."""
    if two_numbers := re.fullmatch(r"(\d+) ?([+/-]) ?(\d+)", written):
        left, sign, right = two_numbers.groups()
        is_range = sign == "-" and int(left) < int(right)
        return not is_range
    return bool(re.search(r"\*|hd|hit dic?e", written))


def hit_dice(value: object) -> HitPoints:
    """Read hit dice such as `3+1`, `1-1` or `1/2`. Hit points beside them win, as in `3 (13hp)`."""
    # The groups of `hd 3+1** (14hp)` are `3+1` and `14hp`.
    match = re.fullmatch(r"(?:hd )?([^(*]*?) ?\** ?(?:hd)? ?(?:\(([^()]*)\))?", tidy(value))
    amount, in_brackets = match.groups("") if match else ("", "")
    if _says_hp(in_brackets):
        return hit_points(part_of(_without_hp(in_brackets), value))
    dice = None
    if not in_brackets or re.fullmatch(r"\+\d+", in_brackets):  # `(+3)` is a bonus to hit
        dice = _dice_for_hit_dice(amount, value)
    if dice is None:
        fix = "Write one creature's, like 3, 3+1, 1-1 or 1/2"
        raise input_error(value, f"cannot read the hit dice {quote(value)}", fix)
    left_out = (f"{in_brackets} to hit",) if in_brackets else ()
    return HitPoints(_require_positive_hp(dice, value), left_out=left_out)


class HitDiceRating(NamedTuple):
    """The parts of printed hit dice such as `4+1**`. Each star stands for a special ability."""

    dice: int = 0
    bonus: int = 0
    stars: int = 0


def hit_dice_rating(written: str) -> HitDiceRating:
    """Return the parts of hit dice such as `4+1* (19hp)`. For any other form, they are all 0."""
    # The groups of `hd 4+1** (19hp)` are `4`, `+1` and `**`.
    pattern = r"(?:hd )?(\d{1,4})(?: ?(\+ ?\d{1,4}|- ?1))? ?(\**) ?(?:hd)? ?(?:\(.*\))?"
    match = re.fullmatch(pattern, written.strip().lower())
    if match is None:
        return HitDiceRating()
    count, bonus, stars = match.groups("0")
    return HitDiceRating(int(count), int(bonus.replace(" ", "")), len(stars))


def _dice_for_hit_dice(written: str, value: object) -> Dice | None:
    """Return the dice that hit dice stand for, or None: `3+1` is 3d8+1, and `1/2` is 1d4.

    Errors point at `value`, which `written` was taken from.
    """
    if _says_hp(written) or re.search(_HAS_DICE, written):  # `1hp` or `2d6`
        return values.dice(value, _without_hp(written))
    if fraction := re.fullmatch(r"1 ?/ ?([248])", written):
        return Dice([_HIT_DIE // int(fraction[1])], 0)
    match = re.fullmatch(r"(\d{1,4})(?: ?([+-]) ?(\d{1,4}))?", written)  # `3`, `3+1` or `1-1`
    if not match:
        return None
    count, sign, modifier = match.groups()
    if sign == "-" and int(modifier) > int(count):  # `2-8` is a range
        return None
    bonus = int(sign + modifier) if sign else 0
    return Dice(values.dice_faces(int(count), _HIT_DIE, value), bonus)


def armor_class(value: object) -> ArmorClass:
    """Read an armor class: `15 (chain shirt)`, `16, touch 11, flat-footed 15` or `7 [12]`.

    The last gives both the descending and the ascending scale, and the ascending one is returned.
    """
    written = tidy(value)
    if both_scales := re.fullmatch(_AC_ON_BOTH_SCALES, written):
        first, second = map(int, both_scales.groups())
        if first + second not in (19, 20, 21):  # the two scales add up to one of these, by edition
            refuse_ambiguous(
                value, f"{quote(value)} is not one armor class on two scales", "Write one"
            )
        ascending = first if first > 10 else second  # `15 [4]` has the ascending one first
        return ArmorClass(ascending, is_ascending=True)

    # A number, perhaps the word `ascending`, and perhaps notes after a bracket, comma or semicolon.
    match = re.fullmatch(
        r"([+-]?\d+(?:[.,]0*)?)( ?ascending)?((?: ?\(|[,;] ?[a-z\d+]).*)?", written
    )
    if not match:  # `whole` reads any other plain number, and refuses the rest
        return ArmorClass(values.whole(value))
    number, says_ascending, notes = match.groups("")
    if re.match(r",\d", notes):  # the comma is part of the number
        return ArmorClass(values.whole(value))

    touch, notes = _split_off_touch_ac(notes, value)
    if "desc" in notes:
        raise input_error(
            value, f"{quote(value)} is not ascending", "Write it under `descending_ac`"
        )
    # The components are already counted in the number, so they are not reported as left out.
    parts = [part.strip() for part in re.split(r"[,;()]", notes)]
    left_out = tuple(part for part in parts if part and not re.fullmatch(_AC_COMPONENT, part))
    is_ascending = bool(says_ascending) or touch is not None  # only that scale has a touch AC
    return ArmorClass(values.whole(part_of(number, value)), touch, is_ascending, left_out=left_out)


def _split_off_touch_ac(notes: str, value: object) -> tuple[int | None, str]:
    """Return the 11 of `touch 11` in the notes on an armor class (or None), and the other notes."""
    match = re.search(r"\btouch (-?\d+)(?= ?[,;()]|$)", notes)
    if match is None:
        return None, notes
    return values.whole(part_of(match[1], value)), notes.replace(match[0], "", 1)


def descending_armor_class(value: object) -> int:
    """Read a descending armor class: `5`, or `5 [14]`."""
    if both_scales := re.fullmatch(_AC_ON_BOTH_SCALES, tidy(value)):
        first, second = map(int, both_scales.groups())
        ascending = armor_class(value).value
        return second if first == ascending else first
    armor_in_brackets = r"\([a-z][^()\d]*\)"  # as in `5 (chain mail)`
    return values.whole(value, least=-100, most=12, units=armor_in_brackets)


def thac0(value: object) -> int:
    """Read a THAC0, the roll needed to hit armor class 0: `16`, or with its bonus, `16 [+3]`."""
    number = values.whole(value, units=r"\[ ?[+-]?\d{1,3} ?\]")
    bonus = re.search(r"\[(.*)\]", tidy(value))
    if bonus and number + int(bonus[1]) not in (19, 20):  # the THAC0 of a +0 bonus, by edition
        refuse_ambiguous(value, f"the two numbers of {quote(value)} disagree", "Write one")
    return number


def attack_bonus(value: object) -> AttackBonus:
    """Read an attack bonus such as `+5 to hit` or `+11/+6`."""
    # The bonuses of several attacks, as in `+11/+6 melee`.
    several = re.fullmatch(r"([+-]\d+(?: ?/ ?[+-]\d+)+)(?: melee| ranged)?", tidy(value))
    if not several:
        return AttackBonus(values.whole(value, units="to hit|melee|ranged"))
    first, *later = (values.whole(part_of(bonus, value)) for bonus in several[1].split("/"))
    return AttackBonus(first, tuple(later))


def cmb(value: object) -> Maneuvers:
    """Read a combat maneuver bonus, such as `+7` or `+7 (+11 grapple)`."""
    return _read_maneuvers(value, is_defence=False)


def cmd(value: object) -> Maneuvers:
    """Read a combat maneuver defence, such as `19` or `19 (23 vs. bull rush and trip)`.

    The brackets may also say `+4 vs. trip` or `can't be tripped`.
    """
    return _read_maneuvers(value, is_defence=True)


def _read_maneuvers(value: object, is_defence: bool) -> Maneuvers:
    """Read a CMB or a CMD, with what its brackets say of tripping and grappling."""
    match = re.fullmatch(r"([+-]?\d+) ?\(([^()]*)\)", tidy(value))  # `19 (23 vs. trip)`
    if not match:
        return Maneuvers(values.whole(value))
    base = values.whole(part_of(match[1], value))
    clauses = [clause.strip() for clause in re.split(r"[,;/]|\b(?:and|or)\b", match[2])]

    edges: dict[str, int] = {}  # what `trip` or `grapple` adds to the base
    immunities: list[str] = []
    left_out: list[str] = []
    number = ""  # it carries over to later clauses, as in `23 vs. bull rush and trip`
    for clause in filter(None, clauses):
        # Take off a leading `23 vs. ` or `+4 to `, which leaves the name of the maneuver.
        if prefix := re.match(r"([+-]?\d{1,3}) (?:(?:vs\.?|versus|against|to|when) )?", clause):
            number = prefix[1]
            clause = clause[prefix.end() :]
        immunity = re.fullmatch(rf"(?:can(?:'|no)t be )?({'|'.join(CANNOT_BE)})", clause)
        maneuver = re.fullmatch(r"(trip|grappl|grab)(?:e|p?ing)?(?: attempts)?", clause)
        if immunity and is_defence:
            immunities.append(CANNOT_BE[immunity[1]])
        elif maneuver and number:
            name = "trip" if maneuver[1] == "trip" else "grapple"
            is_modifier = is_defence and not number.isdigit()  # a CMD's `+4`; others are totals
            edges[name] = int(number) if is_modifier else int(number) - base
        elif number:
            left_out.append(f"{number} vs. {clause}" if is_defence else f"{number} {clause}")
        else:
            left_out.append(clause)
    return Maneuvers(base, edges, tuple(immunities), left_out=tuple(left_out))


def save_target(value: object) -> Figure:
    """Read the roll that a save needs, such as `14`.

    Of five saves such as `D12 W13 P14 B15 S16 (2)`, only the last, against spells, is used.
    """
    if five_saves := re.fullmatch(r"(d\d+ w\d+ p\d+ b\d+) s(\d+)(?: \([^()]*\))?", tidy(value)):
        other_saves, against_spells = five_saves.groups()
        target = values.whole(part_of(against_spells, value), 1, 30)
        return Figure(target, left_out=(other_saves.upper(),))
    return Figure(values.whole(value, 1, 30, units=r"\+"))


def score(value: object) -> Figure:
    """Read an ability score: `14`, `14 (+2)`, `18/76`, or `-` for a creature that has none."""
    written = tidy(value)
    if written == "-":
        return Figure(_NO_SCORE)
    # AD&D's exceptional strength, `18/76` or `18 (76%)`, is played as a plain 18.
    if exceptional := re.fullmatch(r"18 ?(?:/ ?(\d\d)|\((\d\d)%?\))", written):
        return Figure(18, left_out=(f"/{exceptional[1] or exceptional[2]}",))
    number = values.whole(value, 0, units=r"\([+-]?\d{1,3}\)")
    bonus = re.search(r"\((.*)\)", written)
    usual_bonus = (number - 10) // 2
    if bonus and int(bonus[1]) != usual_bonus:
        return Figure(number, left_out=(f"its bonus of {bonus[1]}",))
    return Figure(number)


def size_rank(name: str) -> int:
    """Return a number that orders sizes. Giant and gargantuan are two games' words for one."""
    return SIZES.index("gargantuan" if name == "giant" else name)


def size(value: object) -> str:
    """Read a size as a word or its letter, as in `Large` or `L (9' tall)`."""
    written = re.sub(r" ?\([^()]*\)$", "", tidy(value))  # without a remark in brackets
    # Where sizes share an initial, the larger wins: G is gargantuan.
    short_forms = {name[0]: name for name in SIZES} | {"man-sized": "medium"}
    return short_forms.get(slug(written)) or values.choice(part_of(written, value), SIZES)


def weapon_range(value: object) -> Figure:
    """Read a range increment such as `100 ft.` or `80/320 ft.`"""
    if two_ranges := re.fullmatch(rf"(\d+) ?/ ?(\d+) ?{FOOT}\.?", tidy(value)):
        long_range = f"the long range of {two_ranges[2]} ft"
        return Figure(values.feet(part_of(two_ranges[1], value), least=5), left_out=(long_range,))
    return Figure(values.feet(value, least=5))


def speed(value: object) -> Speed:
    """Read a speed, and convert it to feet per round.

    It may be written `30 ft., fly 60 ft. (good)`, in inches as `9"`, or as B/X's `90' (30')`.
    """
    written = tidy(value)
    on_land = re.match(_DISTANCE, written)
    rest = written[on_land.end() :] if on_land else written
    modes = _speeds_by_mode(rest)

    if on_land and (on_land["feet"] or on_land["inches"]):
        # Only punctuation or another speed may follow, as in `30 ft., ...` or `30 ft. fly 60 ft.`
        is_printed_form = not rest or bool(re.match(r" ?[,;/(]| [a-z]+ \d", rest))
    else:
        is_printed_form = not on_land and bool(modes)  # as in `fly 60 ft.`
    if not is_printed_form:  # then it has to be a plain number of feet
        if on_land and modes:
            raise input_error(value, f"{quote(value)} has no unit", 'Write 30 ft, or inches: 12"')
        return Speed(values.whole(value, 0, 1000, values.IN_FEET))

    land = 0
    left_out = _leftover(rest)
    if on_land:
        land = values.whole(part_of(str(_feet_per_round(on_land)), value), 0, 1000)
        left_out = (*_notes_on_bracketed_speed(on_land["inner"], land), *left_out)
    if not land and modes:  # a creature that cannot walk moves at its other speed
        left_out = (f"{rest.strip(',;/ ')}, except as its speed on the ground",)
    return Speed(land, modes, left_out=left_out)


def _notes_on_bracketed_speed(in_brackets: str | None, land: int) -> tuple[str, ...]:
    """Return any `left_out` note on the 30 of `90' (30')`, given the `land` speed that is used."""
    if in_brackets and land != int(in_brackets):
        return (f"({in_brackets}')",)
    if in_brackets == "10":  # the books disagree on what `30' (10')` means
        return ("30' a round, as Basic Fantasy would mean it",)
    return ()


def weapon_name(value: object) -> WeaponName:
    """Read a weapon's name, such as `2 claws`, `mwk greatsword` or `sword, long +2`."""
    written = tidy(value)
    count = 1
    if count_match := re.match(r"(\d{1,2})(?: ?x)? (?=\S)", written):  # `2 claws` or `2x claw`
        count = int(count_match[1])
        written = written[count_match.end() :]
    bonus = 0
    if bonus_match := re.search(r"(?<![^ ,])[+-]\d{1,2}(?![^ ,])", written):  # `+2` as a word
        bonus = int(bonus_match[0])
        written = written.replace(bonus_match[0], "", 1)
    # A remark starts at `of` or a bracket, as in `sword of wounding` or `dagger (silver)`.
    name, *remarks = re.split(r" (?=of |\()", written, maxsplit=1)
    words: list[str] = []
    for part in reversed(name.split(",")):  # `sword, long` is a long sword
        words += [word for word in slug(part).split("-") if word]
    without_masterwork = tuple(word for word in words if word not in ("mwk", "masterwork"))
    return WeaponName(
        words=without_masterwork,
        count=count,
        bonus=bonus,
        masterwork=len(without_masterwork) < len(words),
        remark="".join(remarks).strip(),
    )


def singular(word: str) -> str:
    """Return the singular of an English noun."""
    if word.endswith(("ss", "us", "is")):  # a kiss, a tarsus, a proboscis
        return word
    return {"hooves": "hoof", "knives": "knife"}.get(word, word.removesuffix("s"))


def _speeds_by_mode(written: str) -> dict[str, int]:
    """Return each way of moving in a printed speed, such as `fly`, with its feet a round."""
    speeds: dict[str, int] = {}
    for distance in re.finditer(_DISTANCE, written):
        word_before = re.search(r"([a-z]+)\.? $", written[: distance.start()])
        word_after = re.match(r" ([a-z]+ing)\b", written[distance.end() :])
        # The mode is named before, as in `fly 60 ft.`, or after, as in `60 ft. flying`.
        for word in filter(None, (word_before, word_after)):
            if word[1] in _MODES:
                speeds.setdefault(_MODES[word[1]], _feet_per_round(distance))
    return speeds


def _feet_per_round(distance: re.Match[str]) -> int:
    """Convert a match of `_DISTANCE` to feet per round."""
    number = int(distance["number"])
    if distance["inches"]:
        return math.ceil(number * _FEET_PER_INCH)
    # B/X prints feet per turn, then a third of that in brackets for a round: `90' (30')`.
    in_brackets = int(distance["inner"] or 0)
    return in_brackets if in_brackets * 3 == number else number


def _says_hp(written: str) -> bool:
    """Return whether a printed number is labelled "hp" or "hit points"."""
    return _without_hp(written) != written


def _without_hp(written: str) -> str:
    """Strip "hp" or "hit points" from around a printed number."""
    return re.sub(r"^hp ?| ?(?:hp|hit points?)$", "", written)


def _require_positive_hp(dice: Dice, value: object) -> Dice:
    """Return dice for hit points, or raise an error at `value` if they can never roll 1 or more."""
    # A subtracted die has negative faces, and at best takes off 1.
    highest_roll = dice.bonus + sum(max(faces, -1) for faces in dice.faces)
    if highest_roll < 1:
        raise input_error(value, f"{quote(value)} is not allowed", "Hit points start at 1 or more")
    return dice


def _leftover(written: str | None) -> tuple[str, ...]:
    """Return unread text as a `left_out` tuple: one item with no outer punctuation, or none."""
    rest = (written or "").strip(",;/ ")
    return (rest,) if rest else ()
