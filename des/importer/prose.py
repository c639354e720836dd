"""This module cuts text into sentences and lists, and writes their amounts in one form."""

from __future__ import annotations

import re
from functools import lru_cache

from des.formats import values
from des.importer.facts import CONDITIONS, FACTS, any_of

DICE = r"(?<![\d/-])[1-9]\d?d[1-9]\d{0,2}(?:[+-]\d{1,3}(?![\dd]))?"  # `2d6` or `2d6+1`
# dice, or a number such as `7` that is no DC
AMOUNT = rf"(?:{DICE}|(?<![\dd/+-])(?<!dc )[1-9]\d{{0,2}}(?![\dd]))"
FEET = r"(?<!\d)([1-9]\d{0,2})[ -]?(?:ft\b\.?|feet|foot|')"  # `30 ft.`, `30-foot` or `30'`
NUMBERS = {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), start=1
    )
}
_LONGEST_SENTENCE, _MAX_SENTENCES, _WORDS_QUOTED = 400, 40, 9
TOO_LONG = "(too long to read)"  # which no template matches
# A full stop ends a sentence, but not that of `vs. poison` or `30 ft. long`.
_SENTENCE_END = re.compile(
    r"(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)(?<!\bft)(?<!\bmin)[.!]\s+|(?<=\bft\.)\s+(?=[A-Z])"
)
_STRAY_STOP = re.compile(r"(?<=\bhit)\.(?= points?\b)")  # the misprint `1 hit. point`
# `or be stunned`, `takes 2d6 poison damage`, `plus grab` or `movement ... fly`
_EFFECT_ON_VICTIM = re.compile(
    rf"\b(?:or (?:be|become)|and be|target is) (?:knocked )?({CONDITIONS.pattern}|grappled)"
    r"|\b(?:tak\w+|deals?) [\dd +()-]{1,24}(poison damage)"
    r"|\b(?:plus|and) (poison|paralysis|grab|trip|energy drain)\b(?=[).,]| and|$)"
    r"|\bmovement\b.{0,60}\b(fly)\b"
)
_QUALIFIER = re.compile(rf"\b{any_of(FACTS['qualifiers'])}\b")  # `unless`, `only`, `half`
_RESTRICTION = r"\b(?:only|unless|except|while|as long as|per day)\b"  # as in `only in water`
_CONDITIONAL = r"\b(?:when|if|until)\b"


def sentences_of(written: str) -> list[str]:
    """Split a text into sentences."""
    return [sentence.strip() for sentence in _SENTENCE_END.split(written) if sentence.strip()]


def items_of(written: str, between: str = r"[,;] ?") -> list[str]:
    """Split a list at each match of the pattern `between` that is not inside brackets."""
    items = []
    depth = start = 0
    for token in re.finditer(rf"([(\[])|([)\]])|{between}", written):
        if token[1]:  # an opening bracket
            depth += 1
        elif token[2]:  # a closing bracket
            depth = max(0, depth - 1)
        elif not depth:
            items.append(written[start : token.start()])
            start = token.end()
    return [item.strip() for item in (*items, written[start:]) if item.strip()]


def name_and_detail(item: str) -> tuple[str, str]:
    """Split `rend (2 claws, 1d6+7)` into `rend` and what stands in its brackets."""
    name, _, detail = item.partition("(")
    return name.strip(" .*"), detail.strip().removesuffix(")")


def dice_for(low: int, high: int) -> list[str]:
    """Return the dice that roll from `low` to `high`, those with the least bonus first.

    For example, `3-12` may stand for 3d4 or for 1d10+2.
    """
    candidates = sorted(values.dice_for(low, high), key=lambda dice: dice.bonus)
    return [str(candidate) for candidate in candidates]


def in_short(written: str) -> str:
    """Return the first few words of a text, to quote in a note."""
    words = written.strip(" .,;:").split()
    ellipsis = " ..." if len(words) > _WORDS_QUOTED else ""
    return " ".join(words[:_WORDS_QUOTED]) + ellipsis


def _in_figures(sentence: str) -> str:
    """Rewrite a sentence's amounts in one form: `7 (2d6 + 1)` and `2-12` as dice, `two` as 2."""
    sentence = re.sub(r"(?<=\d) ([+-]) (?=\d)", r"\1", sentence)  # `2d6 + 1`
    sentence = re.sub(rf"\b\d{{1,3}} \(({DICE})\)", r"\1", sentence)  # `7 (2d6)`
    sentence = re.sub(r'\b(\d{1,2})"', r"\g<1>0 ft", sentence)  # AD&D's inches
    # `for a round`
    sentence = re.sub(r"\bfor an? (?=(?:full )?(?:round|turn|minute|hour)\b)", "for 1 ", sentence)
    # before ` rounds` or ` full turns`
    unit = r"(?= (?:\w+ )?(?:round|turn|minute|level|point|hit p|hp|time))"
    sentence = re.sub(rf"\b{any_of(NUMBERS)}{unit}", lambda word: str(NUMBERS[word[0]]), sentence)
    span = rf"(?<![\w+-])(\d{{1,2}})-(\d{{1,3}}){unit}"  # `2-12 rounds`
    return re.sub(span, _range_as_dice, sentence)


def _range_as_dice(span: re.Match[str]) -> str:
    """Return the likeliest dice for a matched range such as `2-12`, or else the range itself."""
    candidates = dice_for(int(span[1]), int(span[2]))
    return candidates[0] if candidates else span[0]


@lru_cache(maxsize=4)  # one text is tried against several templates in a row
def plain_sentences(written: str) -> tuple[str, ...]:
    """Return a text's sentences as templates have them: in lower case, and with figures.

    A text that is over a limit of length is cut and marked `TOO_LONG`, so that it is reported.
    """
    originals = sentences_of(_STRAY_STOP.sub("", written))
    sentences = []
    for sentence in originals[:_MAX_SENTENCES]:
        plain = _in_figures(sentence[:_LONGEST_SENTENCE].lower()).strip(" .")
        sentences.append(plain if len(sentence) <= _LONGEST_SENTENCE else f"{plain} {TOO_LONG}")
    if len(originals) > _MAX_SENTENCES:
        sentences.append(TOO_LONG)
    return tuple(filter(None, sentences))


def is_plain_phrase(words: str) -> bool:
    """Return whether some words have no qualifier, such as `unless` or `half`, among them."""
    return not _QUALIFIER.search(words)


def states_a_limit(written: str) -> bool:
    """Return whether a text has a word such as `only` or `unless`, which may limit an ability."""
    return bool(re.search(_RESTRICTION, written.lower()))


def states_a_condition(written: str) -> bool:
    """Return whether a text states a limit, or has a word such as `if` or `when`."""
    return states_a_limit(written) or bool(re.search(_CONDITIONAL, written.lower()))


def effects_on_victim(written: str) -> list[str]:
    """Return the effects that a text has on a victim, such as `stunned` or `poison damage`."""
    matches = _EFFECT_ON_VICTIM.finditer(written[: _LONGEST_SENTENCE * _MAX_SENTENCES].lower())
    effects = [next(filter(None, match.groups())) for match in matches]  # only one group is set
    return list(dict.fromkeys(effects))
