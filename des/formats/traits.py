"""A creature's defences and special abilities, read as stat blocks print them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from des.documents.document import Section, Text, as_list, as_table, slug
from des.documents.problems import input_error, quote
from des.engine.plan.dice import Dice
from des.formats import values
from des.formats.values import part_of, tidy

# The names that books print for saves. A game's `saves` says which stands in for which.
SAVES = (
    *("fort", "ref", "will"),
    *("str", "dex", "con", "int", "wis", "cha"),
    *("death", "wands", "paralysis", "breath", "spells"),
)
OUTCOMES = ("none", "half", "negates")
_SAME = {
    "fortitude": "fort",
    "reflex": "ref",
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
    "poison": "death",
    "wand": "wands",
    "petrification": "paralysis",
    "spell": "spells",
}
# Words that books spell in more than one way.
SYNONYMS = {
    "electricity": "lightning",
    "sonic": "thunder",
    "negative-energy": "necrotic",
    "paralysis": "paralyzed",
    "paralysed": "paralyzed",
    "sleep": "asleep",
    "mind-affecting": "mind",
    "magical": "magic",
    "silvered": "silver",
    "charm": "charmed",
    "hold": "held",
    "stun": "stunned",
    "stunning": "stunned",
    "petrification": "petrified",
    "critical-hits": "criticals",
    "energy-drain": "drain",
}
_OLD_FIVE = {"d": "death", "w": "wands", "p": "paralysis", "b": "breath", "s": "spells"}
_SHARES = {"half": Fraction(1, 2), "double": Fraction(2)}

Bypass = tuple[tuple[str, ...], ...]  # any one of these will do, if all of its words hold


class Defence(NamedTuple):
    """Harm of one kind is cut by `less`, and what is left is multiplied by `share`."""

    against: str
    less: int = 0
    share: Fraction = Fraction(1)
    unless: Bypass = ()

    @property
    def is_immunity(self) -> bool:
        """Return whether nothing of its kind gets through."""
        return self.share == 0 and not self.unless


class SpellSave(NamedTuple):
    """Which save a spell allows, and whether it halves or negates it."""

    name: str = ""
    outcome: str = "none"


class SpellResistance(NamedTuple):
    """Spell resistance in one of three forms: a number to beat, a percentage, or advantage on
    saves.
    """

    number: int = 0
    percent: int = 0
    advantage: bool = False


class Morale(NamedTuple):
    """A creature holds its ground on a roll of its score or less."""

    score: int
    dice: Dice


class Recharge(NamedTuple):
    """When a power comes back: after a time, or else on a chance each round."""

    after: str = ""
    chance: Fraction = Fraction(1)


def tag(value: object) -> str:
    """Return a type of creature, damage or material, in one spelling."""
    found = slug(values.name(value))
    return SYNONYMS.get(found, found)


def tags(value: object) -> list[str]:
    """Read `animal, evil`, or a type with its subtypes as printed: `humanoid (elf)`."""
    parts = ((part, item) for item in _items(value) for part in re.split("[()]", values.name(item)))
    return [tag(part_of(part, item)) for part, item in parts if part.strip()]


def save_name(value: object) -> str:
    """Read the name of a save, such as `Fortitude` or `fort`, and return its short form."""
    return _SAME.get(tidy(value)) or values.choice(value, SAVES)


def saves(value: object) -> dict[str, int]:
    """Read bonuses to saves: a mapping, or `Fort +7, Ref +4, Will +2`."""
    written = _printed_pairs(value, r"([a-z]+):? ?([+-] ?\d+|0)", "Fort +7, Ref +4, Will +2")
    return {save_name(key): values.whole(one) for key, one in written}


def bonuses(value: object) -> dict[str, int]:
    """Read bonuses against conditions or types of damage, such as `{fear: 2, poison: 4}`."""
    return {tag(key): values.whole(one) for key, one in as_table(value, "it").items()}


def save_targets(value: object) -> dict[str, int]:
    """Read the rolls that old-school saves need: a mapping, or `D12 W13 P14 B15 S16 (2)`."""
    if isinstance(value, Text):
        value = part_of(re.sub(r" \([^()]*\)$", "", tidy(value)), value)  # what it saves as
    written = _printed_pairs(value, r"([a-z]+):? ?(\d+)", "D12 W13 P14 B15 S16")
    return {
        _OLD_FIVE.get(key) or save_name(key): values.whole(one, 1, 30, units=r"\+")
        for key, one in written
    }


def spell_save(value: object) -> SpellSave:
    """Read a spell's save: `half`, `ref half`, or a name alone such as `will`, which negates."""
    words = [part_of(word, value) for word in tidy(value).split()]
    if len(words) == 2:
        return SpellSave(save_name(words[0]), values.choice(words[1], OUTCOMES[1:]))
    if tidy(value) in (*SAVES, *_SAME):
        return SpellSave(save_name(value), "negates")
    return SpellSave("", values.choice(value, OUTCOMES))


def immunities(value: object) -> list[Defence]:
    """Read `[fire, weapons unless magic, plant traits]`. The game says what such traits are."""
    return [
        Defence(slug(item), share=Fraction(0))
        if type_with_traits(item)
        else _defence(item, Fraction(0))
        for item in _defences(value)
    ]


def type_with_traits(written: str) -> str:
    """Return the `plant` of `plant traits`, or an empty string for anything else."""
    found = re.fullmatch(r"([a-z -]+)[ -]traits", written)
    return slug(found[1]) if found else ""


def with_traits_spelled_out(
    defences: list[Defence], types: Mapping[str, list[str]]
) -> list[Defence]:
    """Return the defences, with a type's immunities in place of each that names its traits."""
    by_type, found = {slug(kind): tags for kind, tags in types.items()}, []
    for defence in defences:
        if kind := type_with_traits(defence.against):
            found += [Defence(one, share=Fraction(0)) for one in by_type.get(kind, ())]
        else:
            found.append(defence)
    return found


def resistances(value: object) -> list[Defence]:
    """Read `{cold: 10, weapons: half unless magic}`, or `cold 10, fire`, where no number means
    half.
    """
    found = []
    pairs = list(value.items()) if isinstance(value, Section) else []
    for item in [] if isinstance(value, Section) else _defences(value):
        if numbered := re.fullmatch(r"([a-z -]+) ((?:\d+|half)(?: unless .*)?)", tidy(item)):
            pairs.append((part_of(numbered[1], item), part_of(numbered[2], item)))
        else:
            found.append(_defence(item, _SHARES["half"]))
    for key, written in pairs:
        amount, unless = _without_bypass(written)
        if amount == "half":
            found.append(Defence(tag(key), share=_SHARES["half"], unless=unless))
        else:
            found.append(Defence(tag(key), less=values.whole(amount, 1), unless=unless))
    return found


def vulnerabilities(value: object) -> list[Defence]:
    """Read vulnerabilities such as `{fire: 3/2}`. In a list, each doubles the damage."""
    if not isinstance(value, Section):
        return [_defence(item, _SHARES["double"]) for item in _defences(value)]
    found = []
    for key, written in value.items():
        share = _SHARES.get(tidy(written)) or values.number(written)
        if not 1 < share <= 10:
            raise input_error(written, f"{quote(written)} is not allowed", "Write 3/2, or double")
        found.append(Defence(tag(key), share=share))
    return found


def damage_reduction(value: object) -> Defence:
    """Read damage reduction: `5`, `5/-`, `10/magic`, or `10/cold iron and good`."""
    found = re.fullmatch(r"(\d+) ?/ ?(?:-|([a-z][a-z -]*)|\+\d)", tidy(value))
    if not found:
        return Defence("weapons", less=values.whole(value, 0))
    unless = () if found[0].endswith("-") else _bypass(found[2] or "magic", value)
    return Defence("weapons", less=values.whole(part_of(found[1], value), 0), unless=unless)


def spell_resistance(value: object) -> SpellResistance:
    """Read spell resistance: `14`, `25%` or `advantage`."""
    if tidy(value) == "advantage":
        return SpellResistance(advantage=True)
    if tidy(value).endswith("%"):
        return SpellResistance(percent=values.whole(value, 0, 100, "%"))
    return SpellResistance(number=values.whole(value, 0))


def morale(value: object) -> Morale | None:
    """Read morale: `9`, which is on 2d6; `13 on 2d10`; AD&D's `Elite (13-14)`; or `none`."""
    score, _, dice = tidy(value).partition(" on ")
    if rated := re.fullmatch(r"[a-z]+ \((\d+)(?:-\d+)?\)", score):
        score, dice = rated[1], dice or "2d10"
    if score == "none":
        return None
    rolled = values.dice(value, dice or "2d6")
    number = values.whole(part_of(score, value), 0)
    if number > sum(rolled.faces) + rolled.bonus:
        cause = f"{quote(value)} is more than {rolled} can roll"
        raise input_error(value, cause, "Name its dice, as in `13 on 2d10`")
    return Morale(number, rolled)


class Chance(NamedTuple):
    """A chance as its book rolls it: `needed` or less, on a die of so many `faces`."""

    needed: int = 0
    faces: int = 1

    @property
    def probability(self) -> Fraction:
        """Return the chance as a fraction."""
        return Fraction(self.needed, self.faces)


def chance(value: object) -> Chance:
    """Read a chance: `3 in 6`, `25%`, `true` or `false`."""
    if found := re.fullmatch(r"(\d{1,3}) in ([1-9]\d{0,2})", tidy(value)):
        if int(found[1]) <= int(found[2]):
            return Chance(int(found[1]), int(found[2]))
    elif tidy(value).endswith("%"):
        return Chance(values.whole(value, 0, 100, "%"), 100)
    elif tidy(value) in ("true", "yes", "false", "no"):
        return Chance(int(values.flag(value)))
    raise input_error(value, f"{quote(value)} is not a chance", "Write 2 in 6, 25% or true")


def recharge(value: object) -> Recharge:
    """Read when a power recharges: after `1d4 rounds`, or on the faces `5-6` or `6` of a d6."""
    if found := re.fullmatch(r"(?:([1-6]) ?- ?)?6", tidy(value)):
        return Recharge(chance=Fraction(7 - int(found[1] or 6), 6))
    if not re.search(r"[a-z]$", tidy(value)):
        raise input_error(
            value, f"{quote(value)} is unclear", "Write 5-6, or a time like 1d4 rounds"
        )
    return Recharge(after=values.word(value))


def slots(value: object) -> dict[int, Text]:
    """Read a formula for the spell slots of each level, such as `{1: 4, 2: level}`."""
    written = as_table(value, "it").items()
    return {values.whole(key, 0, 100): values.word(count) for key, count in written}


def routine(value: object) -> list[Text]:
    """Read the weapons of a routine, in order. `2 claw` is claw and claw."""
    found: list[Text] = []
    for item in _items(value):
        many = re.fullmatch(r"([1-9]\d?) ?x? (\S.*)", values.name(item))
        found += [part_of(many[2], item)] * int(many[1]) if many else [values.name(item)]
    if not found:
        raise input_error(value, "a routine needs a weapon")
    return found


def routines(value: object) -> list[list[Text]]:
    """Read a list of routines."""
    return [routine(one) for one in as_list(value)]


def _items(value: object) -> list[object]:
    """Split a list, or text with commas in it, into its items."""
    if isinstance(value, Text):
        return [part_of(item, value) for item in value.split(",") if item.strip()]
    return [item for item in as_list(value) if item is not None]


def _printed_pairs(value: object, pair: str, example: str) -> list[tuple[str, object]]:
    """Return each name and value in a mapping, or in a printed line whose pairs match `pair`."""
    if not isinstance(value, Text):
        return list(as_table(value, "it").items())
    if re.sub(pair, "", tidy(value)).strip(",; "):
        raise input_error(value, f"cannot read all of {quote(value)}", f"Write it like {example}")
    return [
        (part_of(key, value), part_of(one, value)) for key, one in re.findall(pair, tidy(value))
    ]


def _defences(value: object) -> list[Text]:
    """Split a printed list of defences into single ones:
    `fire; sleep and charm effects` is three.
    """
    found = []
    for item in _items(value):
        for clause in tidy(values.name(item)).split(";"):
            listed, unless, rest = clause.partition(" unless ")
            words = map(str.strip, re.split(r"(?<!\S)and | (?:effects?|damage)\b", listed))
            found += [part_of(word + unless + rest, item) for word in words if word]
    return found


def _defence(value: object, share: Fraction) -> Defence:
    """Read one defence, such as `fire` or `weapons unless magic`, that lets this share through."""
    against, unless = _without_bypass(value)
    # Any word will do, so a phrase would be taken for one that nothing has.
    if re.search(r"[\d(]|\b(?:traits|from|to|of|or|non-?magical)\b", against):
        fix = "List plain words, as in [poison, mind, weapons unless magic], or use `stat_block`"
        raise input_error(
            value, f"cannot read {quote(value)} as one kind of harm or condition", fix
        )
    return Defence(tag(against), share=share, unless=unless)


def _without_bypass(value: object) -> tuple[Text, Bypass]:
    """Split a defence such as `fire unless magic` into its type and what bypasses it."""
    first, _, rest = tidy(value).partition(" unless ")
    return part_of(first, value), _bypass(rest, value) if rest else ()


def _bypass(written: str, at: object) -> Bypass:
    """Read `a and b or c` as the alternative sets of tags that bypass a defence."""
    ways = [way.split(" and ") for way in written.split(" or ")]
    return tuple(tuple(tag(part_of(word, at)) for word in way) for way in ways)
