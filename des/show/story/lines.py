"""The lines of a story, and how their sentences are put together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from des.wording import listed

# From the quietest to the loudest. A line takes the loudest kind of what it tells.
KINDS = ("plain", "miss", "boon", "hit", "down", "break", "start", "end")


@dataclass(frozen=True)
class Line:
    """One line of a story. `time` is in the ruleset's words; `seqs` are the events it tells."""

    tick: int
    time: str
    text: str
    kind: str
    seqs: tuple[int, ...]


@dataclass(eq=False)
class Draft:
    """A line that later events may still add to."""

    place: int
    tick: int
    time: str
    lead: str
    kind: str = "plain"
    heading: str = ""  # the rule that it all comes of
    asides: list[str] = field(default_factory=list)  # to go in brackets after the lead
    seqs: list[int] = field(default_factory=list)
    _sequels: dict[str, list[tuple[str, str]]] = field(default_factory=dict)

    def add(self, name: str, of_one: str, of_many: str = "", kind: str = "plain") -> None:
        """Say more of someone. Given `of_many`, all of whom the same is said share a sentence."""
        self._sequels.setdefault(name, []).append((of_one, of_many))
        self.louder(kind)

    def add_to_last(self, name: str, aside: str) -> None:
        """Append a remark to the last thing that this line says about a combatant."""
        if aside and self.tells_of(name):
            self._sequels[name][-1] = (self._sequels[name][-1][0] + aside, "")

    def tells_of(self, name: str) -> bool:
        """Return whether this line says anything about the named combatant."""
        return name in self._sequels

    def louder(self, kind: str) -> None:
        """Raise the kind of this line to the given one, if that is more prominent."""
        self.kind = max(self.kind, kind, key=KINDS.index)

    def finish(self) -> Line:
        """Join the draft's parts into sentences, and return the finished line."""
        aside = f" ({'; '.join(self.asides)})" if self.asides else ""
        sentences = [self.lead + aside] if self.lead else []
        alike: dict[object, list[str]] = {}
        for name, said in self._sequels.items():
            can_share = all(of_many for _, of_many in said)
            alike.setdefault(tuple(said) if can_share else name, []).append(name)
        for names in alike.values():
            verbs = [forms[len(names) > 1] for forms in self._sequels[names[0]]]
            if len(verbs) > 1 and "," in verbs[-2].partition("(")[0]:
                verbs[-2] += ","  # an aside is closed before the sentence goes on
            sentences.append(f"{listed(names)} {listed(verbs)}")
        text = " ".join(f"{sentence}." for sentence in sentences)
        text = f"{self.heading}: {text}" if self.heading and text else text
        return Line(self.tick, self.time, text, self.kind, tuple(self.seqs))


def in_columns(lines: Sequence[Line]) -> list[tuple[str, Line]]:
    """Return each line with its time padded to one width,
    and left blank where it has not changed.
    """
    width = max((len(line.time) for line in lines), default=0)
    pad = str.rjust if lines and lines[0].time[:1].isdigit() else str.ljust
    before = ["", *(line.time for line in lines)]
    return [
        (pad("" if line.time == last else line.time, width), line)
        for last, line in zip(before, lines, strict=False)
    ]
