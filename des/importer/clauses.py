"""This module reads what qualifies an item in a line of attacks: its count, and its limits."""

from __future__ import annotations

import re
from collections.abc import Callable

from des.importer.facts import DAMAGE_TYPES, any_of
from des.importer.prose import NUMBERS

# `every other round` or `only if both hit`
LIMIT = re.compile(
    r"\b(?:every|once|twice|only|if|when|while|unless|alternate|per (?:day|turn|\d))\b[^,;()]*"
)
_SAVE = (
    r"(?:no )?(?:save|saving throw)\b(?! as)|[+-]\d (?:to |on )?(?:the )?sav|victims?\b"
    r"|(?:fort(?:itude)?|ref(?:lex)?|will) (?:dc|save|half|negates|partial)|dc \d"
    r"|[\w +]{1,24} (?:failed|successful) sav"
)
ABOUT_A_SAVE = re.compile(rf"\(?(?:{_SAVE})")
# How a clause starts if it says more of the item before it, and is no item itself.
_QUALIFIER = (
    rf"(?:{_SAVE}|onset|last(?:s|ing)\b|duration|delay|dies? |(?:death|kills|fatal) (?:in|after)"
    r"|takes effect|\d[\dd+-]{0,6} (?:round|turn|minute|hour|day)s?\b"
    r"|(?:in|after|for|within) \d|next round|non-?(?:fatal|lethal)|subdual|half\b|\d{1,2}% chance"
    r"|(?:every|once|twice|only|if|when|while|unless|except|but|not|vs|versus|against)\b"
    r"|on an? (?:natural|roll|crit|\d)|\d(?: times)?(?:/| per | an? )(?:day|turn|hour)"
    r"|[a-z ]{1,30} (?:only|immune|unaffected)(?= ?(?:[,;)]|$)))"
)
STARTS_A_QUALIFIER = re.compile(_QUALIFIER)
# Such a clause ends before the next attack, as in `or 1 x bite`, `/1d8` or `+ 1 x tail`.
_CLAUSE = rf"(?={_QUALIFIER})(?:(?! or \d|/\d| \+ | plus )[^,;()]|\([^()]*\))+"
_CLAUSES = re.compile(rf"[,;] ?({_CLAUSE}(?:[,;] ?{_CLAUSE})*)")
# `1d4+1 x `, `1 to 3 `, `up to 8 ` or `two `
_LOOSE_COUNT = re.compile(
    r"(?:(?P<dice>\d{0,2})d(?P<faces>\d{1,2})(?P<bonus>[+-]\d)?"
    r"|(?P<fewest>\d{1,2}) ?(?:to|-) ?\d{1,2}"
    rf"|(?P<up_to>up to )?(?P<number>\d{{1,3}}|{any_of(NUMBERS)}))(?: ?x)?(?: |$)"
)
_COUNT_AFTER_NAME = re.compile(r"^([a-z ]+?) \(?x ?(\d{1,2})\b\)?")  # `tentacle x 4`
# After an attack's dice and any type of damage: `vs. undead`, `3/day` or `Fort DC 14 half`.
_LIMITS_THE_DICE = re.compile(
    rf"(?:(?!poison){DAMAGE_TYPES.pattern}(?: damage)? )?[(\[]?"
    rf"(?:{LIMIT.pattern}|vs\b|versus|against|to [a-z-]+ creatures|\d/(?:day|turn)"
    rf"|half\b|(?=(?:{_SAVE}))(?!.*\bor\b).*\b(?:hal(?:f|ves)|negates|partial|avoids?)\b)"
)
MOST_ATTACKS = 20


def with_qualifiers_in_brackets(line: str) -> str:
    """Rewrite `poison, save at +2` as `poison (save at +2)`, so that a split keeps it whole."""
    return _CLAUSES.sub(r" (\1)", line)


def with_plain_count(attack: str, guess: Callable[[str], None], most: int = MOST_ATTACKS) -> str:
    """Rewrite an attack so that any count is one leading number: `two claws` is `2 claws`.

    A routine has a fixed length, so `guess` records the number that stands for one that varies.
    """
    attack = _COUNT_AFTER_NAME.sub(r"\2 \1", attack)
    found = _LOOSE_COUNT.match(attack)
    if not found:
        return attack
    if found["faces"]:
        average = int(found["dice"] or 1) * (int(found["faces"]) + 1) // 2
        count = max(1, average + int(found["bonus"] or 0))
        guess(f"its attacks are {count}, the average of {attack} rounded down")
    elif found["fewest"]:
        count = max(1, int(found["fewest"]))
        guess(f"its attacks are the fewest of {attack}")
    else:
        count = NUMBERS.get(found["number"]) or int(found["number"])
        if found["up_to"]:
            guess(f"its attacks are the most of {attack}")
    if count > most:
        guess(f"it makes only {most} of {attack}")
    return f"{min(count, most)} {attack[found.end() :]}".strip()


def limits_the_attack(extra: str) -> bool:
    """Return whether the words after an attack's dice limit the attack, or those dice."""
    return bool(_LIMITS_THE_DICE.match(extra))


def is_nonlethal(extra: str) -> bool:
    """Return whether the words after an attack's damage say only that it does not kill."""
    return bool(re.fullmatch(r"\(?(?:non-?lethal|subdual)(?: damage)?\)?", extra))
