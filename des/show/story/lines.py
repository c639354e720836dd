"""This module holds the lines of a story, and puts their sentences together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from des.wording import listed

# From the least prominent to the most. A line takes the most prominent kind of what it tells.
KINDS = ("plain", "miss", "boon", "hit", "down", "break", "start", "end")
HEADING = "heading"  # the kind of a line that opens a fight of a day, or closes the day


@dataclass(frozen=True)
class Line:
    """This is a line of a story. `time` is in the ruleset's words; `seqs` are its events."""

    tick: int
    time: str
    text: str
    kind: str
    seqs: tuple[int, ...]


@dataclass(eq=False)
class Draft:
    """A draft is a line that later events may still add to."""

    place: int  # its index among the story's drafts
    tick: int
    time: str
    lead: str  # the opening sentence, with no full stop
    kind: str = "plain"
    heading: str = ""  # the name of the rule that caused it all
    rule: str = ""  # the offer that the line says is used, which its effects need not name again
    asides: list[str] = field(default_factory=list)  # to go in brackets after the lead
    seqs: list[int] = field(default_factory=list)
    # What is said of each combatant after the lead: each phrase in the singular and the plural.
    _phrases: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    _last_amounts: dict[str, tuple[str, int]] = field(default_factory=dict)  # of `add_amount`

    def add(self, name: str, singular: str, plural: str = "", kind: str = "plain") -> None:
        """Add a phrase about a combatant, such as "falls".

        Given its `plural`, combatants with the same phrases share one sentence.
        """
        self._phrases.setdefault(name, []).append((singular, plural))
        self.raise_kind(kind)

    def add_amount(self, name: str, singular: str, plural: str, amount: int, kind: str) -> None:
        """Add a phrase such as "regains {} hp", or add to its number if it has just been said."""
        phrases = self._phrases.get(name, [])
        said, so_far = self._last_amounts.get(name, ("", 0))
        if phrases and said == singular and phrases[-1][0] == singular.format(so_far):
            phrases.pop()
            amount += so_far
        self._last_amounts[name] = (singular, amount)
        self.add(name, singular.format(amount), plural.format(amount), kind)

    def add_to_last(self, name: str, aside: str) -> None:
        """Append a remark to the last thing that this line says about a combatant."""
        if aside and self.tells_of(name):
            singular, _ = self._phrases[name][-1]
            self._phrases[name][-1] = (singular + aside, "")  # no plural: it is not shared now

    def reword_first(self, name: str, singular: str) -> None:
        """Replace the first thing that this line says about a combatant."""
        self._phrases[name][0] = (singular, "")

    def tells_of(self, name: str) -> bool:
        """Return whether this line says anything about the named combatant."""
        return name in self._phrases

    def raise_kind(self, kind: str) -> None:
        """Raise the kind of this line to the given one, if that is more prominent."""
        self.kind = max(self.kind, kind, key=KINDS.index)

    def finish(self) -> Line:
        """Join the draft's parts into sentences, and return the finished line."""
        aside = f" ({'; '.join(self.asides)})" if self.asides else ""
        sentences = [self.lead + aside] if self.lead else []
        sentences += map(self._sentence_about, self._names_by_sentence())
        text = " ".join(f"{sentence}." for sentence in sentences)
        name = self.heading.lower()
        says_only_that = text.lower().endswith((f" is {name}.", f" are {name}."))
        if self.heading and text and not says_only_that:  # as in "Staggered: Ann is staggered."
            text = f"{self.heading}: {text}"
        return Line(self.tick, self.time, text, self.kind, tuple(self.seqs))

    def _names_by_sentence(self) -> list[list[str]]:
        """Group the combatants who share a sentence: their phrases match, and all have plurals."""
        groups: dict[object, list[str]] = {}
        for name, phrases in self._phrases.items():
            can_share = all(plural for _, plural in phrases)
            group_key = tuple(phrases) if can_share else name  # a name is a group of one
            groups.setdefault(group_key, []).append(name)
        return list(groups.values())

    def _sentence_about(self, names: list[str]) -> str:
        """Return a sentence such as "Ann and Bo take 5 and fall", with no full stop."""
        phrases = self._phrases[names[0]]
        verbs = [plural if len(names) > 1 else singular for singular, plural in phrases]
        # A comma outside brackets needs a second: "loses the spell, 1 s short, and falls".
        if len(verbs) > 1 and "," in verbs[-2].partition("(")[0]:
            verbs[-2] += ","
        return f"{listed(names)} {listed(verbs)}"


def in_columns(lines: Sequence[Line]) -> list[tuple[str, Line]]:
    """Pair each line with its time, padded to one width, or blank if it has not changed."""
    width = max((len(line.time) for line in lines), default=0)
    first_time = next((line.time for line in lines if line.time), "")
    times_are_numbers = first_time[:1].isdigit()  # "1.5 s", not "round 2"
    pad = str.rjust if times_are_numbers else str.ljust
    rows = []
    previous_time = ""
    for line in lines:
        shown_time = "" if line.time == previous_time else line.time
        rows.append((pad(shown_time, width), line))
        previous_time = line.time
    return rows
