"""A rule in sentences. What is understood is struck out, so that what is left can be reported."""

from __future__ import annotations

import re

from des.config.formats import values
from des.config.importer.facts import CONDITIONS, FACTS, any_of

DICE = r"(?<![\d/-])[1-9]\d?d[1-9]\d{0,2}(?:[+-]\d{1,3}(?![\dd]))?"
AMOUNT = rf"(?:{DICE}|(?<![\dd/+-])(?<!dc )[1-9]\d{{0,2}}(?![\dd]))"
FEET = r"(?<!\d)([1-9]\d{0,2})[ -]?(?:ft\b\.?|feet|foot|')"
NUMBERS = {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), start=1
    )
}
_LONGEST_SENTENCE, _MOST_SENTENCES, _WORDS_QUOTED = 600, 40, 9
_SENTENCE_END = re.compile(
    r"(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)(?<!\bft)[.!]\s+|(?<=\bft\.)\s+(?=[A-Z])"
)
_SAID_FOR_NOTHING = re.compile(rf"\b{any_of(FACTS['said_for_nothing'])}")
_AT_STAKE = re.compile(
    rf"\b(?:or (?:be|become)|and be|target is) (?:knocked )?({CONDITIONS.pattern}|grappled)"
    r"|\b(?:tak\w+|deals?) [\dd +()-]{1,24}(poison damage)"
    r"|\b(?:plus|and) (poison|paralysis|grab|trip|energy drain)\b(?=[).,]| and|$)"
    r"|\bmovement\b.{0,60}\b(fly)\b"
)
# Words by which a sentence is a rule, and not lore.
_RULE = re.compile(
    r"\d ?(?:d\d|%|(?:melee )?rounds?|points?|hit p|hp|hd|levels?|or (?:more|less|fewer))"
    r"|(?<![\w)])[+-]\d|advantage on"
    r"|\b(?:dc|each round|can't|cannot|unable|instead|immun\w+|penalty|bonus"
    r"|reactions?|damage|hp|once|destroy\w*"
    r"|(?:free|swift|move|full-round|immediate) action|dies|die|death|slain|regains?|heals?|speed"
    r"|pull\w*|push\w*|swallow\w*|cursed?|attach\w*|ignites|hit points?|grappl\w+|incapacitated"
    r"|sav(?:e|es|ing)|invisib\w+|teleports?|summons?|casts?|spells?|automatic\w*|drain\w*|engulf\w*"
    r"|(?:strikes?|attacks?) last|(?:bite|sting|touch|claws?) (?:is|are) (?:poison|venom)ous"
    r"|do (?:\w+ )?no harm"
    rf"|suffocat\w+|concealment|initiative|regenerat\w+|attack rolls?)\b|{CONDITIONS.pattern}"
)


def sentences_of(written: str) -> list[str]:
    return [one.strip() for one in _SENTENCE_END.split(written) if one.strip()]


def items_of(written: str, between: str = r"[,;] ?") -> list[str]:
    """The parts of a list. What stands in brackets is not parted."""
    found, depth, start = [], 0, 0
    for mark in re.finditer(rf"([(\[])|([)\]])|{between}", written):
        if mark[1] or mark[2]:
            depth = depth + 1 if mark[1] else max(0, depth - 1)
        elif not depth:
            found.append(written[start : mark.start()])
            start = mark.end()
    return [one.strip() for one in (*found, written[start:]) if one.strip()]


def name_and_detail(item: str) -> tuple[str, str]:
    """`rend (2 claws, 1d6+7)` is `rend`, and what stands in its brackets."""
    name, _, detail = item.partition("(")
    return name.strip(" .*"), detail.strip().removesuffix(")")


def dice_for(low: int, high: int) -> list[str]:
    """The dice that `3-12` may stand for, the likeliest first."""
    return [str(one) for one in sorted(values.dice_for(low, high), key=lambda dice: dice.bonus)]


def in_short(written: str) -> str:
    """The first few words, to quote in a note."""
    words = written.strip(" .,;:").split()
    return " ".join(words[:_WORDS_QUOTED]) + " ..." * (len(words) > _WORDS_QUOTED)


def _in_figures(sentence: str) -> str:
    """`7 (2d6 + 1)` and `2-12 points` become dice, and `two rounds` a number."""
    sentence = re.sub(r"(?<=\d) ([+-]) (?=\d)", r"\1", sentence)
    sentence = re.sub(rf"\b\d{{1,3}} \(({DICE})\)", r"\1", sentence)
    sentence = re.sub(r'\b(\d{1,2})"', r"\g<1>0 ft", sentence)  # AD&D's inches
    sentence = re.sub(r"\bfor an? (?=(?:full )?(?:round|turn|minute|hour)\b)", "for 1 ", sentence)
    unit = r"(?= (?:\w+ )?(?:round|turn|minute|level|point|hit p|hp|time))"
    sentence = re.sub(rf"\b{any_of(NUMBERS)}{unit}", lambda n: str(NUMBERS[n[0]]), sentence)
    span = rf"(?<![\w+-])(\d{{1,2}})-(\d{{1,3}}){unit}"
    return re.sub(span, lambda n: [*dice_for(int(n[1]), int(n[2])), n[0]][0], sentence)


class Prose:
    """A text's sentences, in lower case and with figures. `rest` has what is not yet understood."""

    def __init__(self, written: str) -> None:
        whole = sentences_of(written)
        self.sentences = [
            _in_figures(s[:_LONGEST_SENTENCE].lower()) for s in whole[:_MOST_SENTENCES]
        ]
        self.rest = [_SAID_FOR_NOTHING.sub(_struck, one) for one in self.sentences]
        self._is_cut = len(whole) > _MOST_SENTENCES or any(
            len(one) > _LONGEST_SENTENCE for one in whole
        )

    def find(self, pattern: str) -> int | None:
        """The first sentence that still has it."""
        return next((at for at, one in enumerate(self.rest) if re.search(pattern, one)), None)

    def take(self, pattern: str, at: int | None = None) -> re.Match[str] | None:
        """Strike out the first match, in one sentence or in any."""
        for index in range(len(self.rest)) if at is None else [at]:
            rest = self.rest[index]
            if found := re.search(pattern, rest):
                self.rest[index] = rest[: found.start()] + _struck(found) + rest[found.end() :]
                return found
        return None

    def strike(self, pattern: str) -> None:
        """Strike out every match."""
        self.rest = [re.sub(pattern, _struck, one) for one in self.rest]

    def first_unread(self) -> int | None:
        """The first sentence that has a rule left in it."""
        return next((at for at, one in enumerate(self.rest) if _RULE.search(one)), None)

    def unread(self) -> str:
        """A few words of the first rule that is left."""
        at = self.first_unread()
        if at is None:
            return "the end of its text" if self._is_cut else ""
        found = _RULE.search(self.rest[at])
        assert found is not None
        start = max(self.rest[at].rfind(mark, 0, found.start()) for mark in ",;(~") + 1
        before = self.sentences[at][start : found.start()].split(" ")[-5:]
        return in_short(
            " ".join(before) + re.split(r"[,;)]", self.sentences[at][found.start() :])[0]
        )


def at_stake(written: str) -> list[str]:
    """What an ability does to its victim, in a word or two each, to name it by."""
    found = _AT_STAKE.finditer(written[: _LONGEST_SENTENCE * _MOST_SENTENCES].lower())
    return list(dict.fromkeys(next(filter(None, one.groups())) for one in found))


def _struck(found: re.Match[str]) -> str:
    return "~" * len(found[0])
