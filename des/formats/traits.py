"""These functions read a creature's defences and special abilities, as stat blocks print them."""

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
from des.formats.words import SYNONYMS

# The names that books print for saves. A game's `saves` says which stands in for which.
SAVES = (
    *("fort", "ref", "will"),
    *("str", "dex", "con", "int", "wis", "cha"),
    *("death", "wands", "paralysis", "breath", "spells"),
)
OUTCOMES = ("none", "half", "negates")
_SAVE_SYNONYMS = {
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
_SAVES_BY_INITIAL = {"d": "death", "w": "wands", "p": "paralysis", "b": "breath", "s": "spells"}
_SHARES = {"half": Fraction(1, 2), "double": Fraction(2)}

# The sets of tags that get past a defence. An attack needs all the tags of any one set.
Bypass = tuple[tuple[str, ...], ...]


class Defence(NamedTuple):
    """A defence cuts one kind of damage by `less`, then multiplies what is left by `share`."""

    against: str  # a type of damage, a condition, or a word such as `weapons`
    less: int = 0
    share: Fraction = Fraction(1)
    unless: Bypass = ()

    @property
    def is_immunity(self) -> bool:
        """Return whether the defence stops all damage of its kind, and nothing bypasses it."""
        return self.share == 0 and not self.unless


class SpellSave(NamedTuple):
    """The save that a spell allows, and whether a success halves or negates the spell."""

    name: str = ""
    outcome: str = "none"


class SpellResistance(NamedTuple):
    """Spell resistance is a number to beat, a percentage, or advantage on saves."""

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
    """Read a type of creature, damage or material, and return its standard spelling."""
    spelling = slug(values.name(value))
    return SYNONYMS.get(spelling, spelling)


def tags(value: object) -> list[str]:
    """Read a list of tags such as `animal, evil`, or a type with subtypes: `humanoid (elf)`."""
    result = []
    for item in _items(value):
        for part in re.split("[()]", values.name(item)):
            if part.strip():
                result.append(tag(part_of(part, item)))
    return result


def save_name(value: object) -> str:
    """Read the name of a save, such as `Fortitude` or `fort`, and return its short form."""
    return _SAVE_SYNONYMS.get(tidy(value)) or values.choice(value, SAVES)


def saves(value: object) -> dict[str, int]:
    """Read bonuses to saves: a mapping, or `Fort +7, Ref +4, Will +2`."""
    pairs = _printed_pairs(value, r"([a-z]+):? ?([+-] ?\d+|0)", "Fort +7, Ref +4, Will +2")
    return {save_name(key): values.whole(bonus) for key, bonus in pairs}


def bonuses(value: object) -> dict[str, int]:
    """Read bonuses against conditions or types of damage, such as `{fear: 2, poison: 4}`."""
    return {tag(key): values.whole(bonus) for key, bonus in as_table(value, "it").items()}


def save_targets(value: object) -> dict[str, int]:
    """Read the rolls that old-school saves need: a mapping, or `D12 W13 P14 B15 S16 (2)`."""
    if isinstance(value, Text):
        # Drop the closing brackets, which only give the level that the creature saves as.
        value = part_of(re.sub(r" \([^()]*\)$", "", tidy(value)), value)
    pairs = _printed_pairs(value, r"([a-z]+):? ?(\d+)", "D12 W13 P14 B15 S16")
    return {
        _SAVES_BY_INITIAL.get(key) or save_name(key): values.whole(roll, 1, 30, units=r"\+")
        for key, roll in pairs
    }


def spell_save(value: object) -> SpellSave:
    """Read a spell's save: `half`, `ref half`, or a name alone such as `will`, which negates."""
    words = [part_of(word, value) for word in tidy(value).split()]
    if len(words) == 2:
        name, outcome = words
        return SpellSave(save_name(name), values.choice(outcome, ("half", "negates")))
    if tidy(value) in (*SAVES, *_SAVE_SYNONYMS):
        return SpellSave(save_name(value), "negates")
    return SpellSave("", values.choice(value, OUTCOMES))


def immunities(value: object) -> list[Defence]:
    """Read immunities such as `[fire, weapons unless magic, plant traits]`.

    An entry like `plant traits` is kept whole, for `with_traits_spelled_out` to expand.
    """
    defences = []
    for item in _split_defences(value):
        if type_with_traits(item):
            defences.append(Defence(slug(item), share=Fraction(0)))
        else:
            defences.append(_defence(item, Fraction(0)))
    return defences


def type_with_traits(written: str) -> str:
    """Return the `plant` of `plant traits`, or an empty string for anything else."""
    match = re.fullmatch(r"([a-z -]+)[ -]traits", written)
    return slug(match[1]) if match else ""


def with_traits_spelled_out(
    defences: list[Defence], types: Mapping[str, list[str]]
) -> list[Defence]:
    """Return the defences, with each entry like `plant traits` expanded into its immunities.

    `types` gives the immunities of each type of creature.
    """
    immunities_by_type = {slug(name): immune_to for name, immune_to in types.items()}
    expanded = []
    for defence in defences:
        if creature_type := type_with_traits(defence.against):
            for against in immunities_by_type.get(creature_type, ()):
                expanded.append(Defence(against, share=Fraction(0)))
        else:
            expanded.append(defence)
    return expanded


def resistances(value: object) -> list[Defence]:
    """Read resistances such as `{cold: 10, weapons: half unless magic}` or `cold 10, fire`.

    A type with no amount halves the damage.
    """
    defences = []
    amounts: list[tuple[str, object]] = []  # each type that has an amount, and that amount
    if isinstance(value, Section):
        amounts += value.items()
    else:
        for item in _split_defences(value):
            if match := re.fullmatch(r"([a-z -]+) ((?:\d+|half)(?: unless .*)?)", tidy(item)):
                # A type and then its amount, as in `cold 10` or `weapons half unless magic`.
                amounts.append((part_of(match[1], item), part_of(match[2], item)))
            else:
                defences.append(_defence(item, _SHARES["half"]))
    for against, written in amounts:
        amount, unless = _split_bypass(written)
        if amount == "half":
            defences.append(Defence(tag(against), share=_SHARES["half"], unless=unless))
        else:
            defences.append(Defence(tag(against), less=values.whole(amount, 1), unless=unless))
    return defences


def vulnerabilities(value: object) -> list[Defence]:
    """Read vulnerabilities such as `{fire: 3/2}`. In a list, each doubles the damage."""
    if not isinstance(value, Section):
        return [_defence(item, _SHARES["double"]) for item in _split_defences(value)]
    defences = []
    for key, written in value.items():
        share = _SHARES.get(tidy(written)) or values.number(written)
        if not 1 < share <= 10:
            raise input_error(written, f"{quote(written)} is not allowed", "Write 3/2, or double")
        defences.append(Defence(tag(key), share=share))
    return defences


def damage_reduction(value: object) -> Defence:
    """Read damage reduction: `5`, `5/-`, `10/magic`, or `10/cold iron and good`."""
    written = tidy(value)
    match = re.fullmatch(r"(?P<amount>\d+) ?/ ?(?:-|(?P<bypass>[a-z][a-z -]*)|\+\d)", written)
    if not match:
        return Defence("weapons", less=values.whole(value, 0))  # a plain number
    unless: Bypass = ()
    if not written.endswith("-"):  # nothing bypasses `5/-`
        unless = _bypass(match["bypass"] or "magic", value)  # `10/+1` is bypassed by magic
    amount = values.whole(part_of(match["amount"], value), 0)
    return Defence("weapons", less=amount, unless=unless)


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
    # `elite (13-14)` is played as its lower score, on AD&D's dice.
    if rated := re.fullmatch(r"[a-z]+ \((\d+)(?:-\d+)?\)", score):
        score = rated[1]
        dice = dice or "2d10"
    if score == "none":
        return None
    morale_dice = values.dice(value, dice or "2d6")
    number = values.whole(part_of(score, value), 0)
    if number > sum(morale_dice.faces) + morale_dice.bonus:
        cause = f"{quote(value)} is more than {morale_dice} can roll"
        raise input_error(value, cause, "Name its dice, as in `13 on 2d10`")
    return Morale(number, morale_dice)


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
    if match := re.fullmatch(r"(\d{1,3}) in ([1-9]\d{0,2})", tidy(value)):
        needed, faces = map(int, match.groups())
        if needed <= faces:
            return Chance(needed, faces)
    elif tidy(value).endswith("%"):
        return Chance(values.whole(value, 0, 100, "%"), 100)
    elif tidy(value) in ("true", "yes", "false", "no"):
        return Chance(int(values.flag(value)))
    raise input_error(value, f"{quote(value)} is not a chance", "Write 2 in 6, 25% or true")


def recharge(value: object) -> Recharge:
    """Read when a power recharges: after `1d4 rounds`, or on the faces `5-6` or `6` of a d6."""
    if match := re.fullmatch(r"(?:([1-6]) ?- ?)?6", tidy(value)):
        lowest_face = int(match[1] or 6)
        recharging_faces = 6 - lowest_face + 1
        return Recharge(chance=Fraction(recharging_faces, 6))
    if not re.search(r"[a-z]$", tidy(value)):  # a time has to end in a unit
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
    weapons: list[Text] = []
    for item in _items(value):
        name = values.name(item)
        if counted := re.fullmatch(r"(?P<count>[1-9]\d?) ?x? (?P<weapon>\S.*)", name):
            weapons += [part_of(counted["weapon"], item)] * int(counted["count"])
        else:
            weapons.append(name)
    if not weapons:
        raise input_error(value, "a routine needs a weapon")
    return weapons


def routines(value: object) -> list[list[Text]]:
    """Read a list of routines."""
    return [routine(item) for item in as_list(value)]


def _items(value: object) -> list[object]:
    """Split a list, or text with commas in it, into its items."""
    if isinstance(value, Text):
        return [part_of(item, value) for item in value.split(",") if item.strip()]
    return [item for item in as_list(value) if item is not None]


def _printed_pairs(value: object, pattern: str, example: str) -> list[tuple[str, object]]:
    """Return the (name, value) pairs of a mapping, or of a printed line such as `Fort +7, Ref +4`.

    `pattern` is a regex for one pair in a line. `example` is shown if the line cannot be read.
    """
    if not isinstance(value, Text):
        return list(as_table(value, "it").items())
    line = tidy(value)
    unread = re.sub(pattern, "", line).strip(",; ")
    if unread:
        raise input_error(value, f"cannot read all of {quote(value)}", f"Write it like {example}")
    pairs = re.findall(pattern, line)
    return [(part_of(name, value), part_of(number, value)) for name, number in pairs]


def _split_defences(value: object) -> list[Text]:
    """Split a printed list into single defences: `fire; sleep and charm effects` has three."""
    defences = []
    for item in _items(value):
        for clause in tidy(values.name(item)).split(";"):
            listed, unless, bypass = clause.partition(" unless ")
            # Split at "and", and drop the filler words "effects" and "damage".
            for name in re.split(r"(?<!\S)and | (?:effects?|damage)\b", listed):
                if name.strip():
                    defences.append(part_of(name.strip() + unless + bypass, item))
    return defences


def _defence(value: object, share: Fraction) -> Defence:
    """Read one defence, such as `fire` or `weapons unless magic`, that lets this share through."""
    against, unless = _split_bypass(value)
    # Any word is a valid tag, so a phrase would silently become a tag that matches nothing.
    if re.search(r"[\d(]|\b(?:traits|from|to|of|or|non-?magical)\b", against):
        fix = "List plain words, as in [poison, mind, weapons unless magic], or use `stat_block`"
        raise input_error(
            value, f"cannot read {quote(value)} as one kind of harm or condition", fix
        )
    return Defence(tag(against), share=share, unless=unless)


def _split_bypass(value: object) -> tuple[Text, Bypass]:
    """Split a defence such as `fire unless magic` into its type and what bypasses it."""
    against, _, rest = tidy(value).partition(" unless ")
    bypass = _bypass(rest, value) if rest else ()
    return part_of(against, value), bypass


def _bypass(written: str, value: object) -> Bypass:
    """Read what bypasses a defence: `a and b or c` is `((a, b), (c,))`. Errors point at `value`."""
    alternatives = []
    for alternative in written.split(" or "):
        words = alternative.split(" and ")
        alternatives.append(tuple(tag(part_of(word, value)) for word in words))
    return tuple(alternatives)
