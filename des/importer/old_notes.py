"""What follows the numbers of an old-school block: notes with headings, or plain description."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from des.importer.prose import may_be_a_rule, plain_sentences, sentences_of
from des.importer.templates import match

_HEADING = re.compile(r"([A-Z][\w' ,;/()-]{1,60}?): ")
_FIGURE = re.compile(r"""[\d%'" ()/-]+""")
_PLAIN_HEADINGS = ("combat", "habitat/society", "ecology")
# How a sentence about a tribe's leaders opens. They are creatures of their own.
_OF_LEADERS = re.compile(
    r"(?:(?:one|1) (?:out of|in) every|for every|in (?:\w+ ){0,2}lairs?|(?:a|the|each) lair"
    r"|(?:an?|the|their) (?:\w+ )?(?:leader|chieftain|chief|shaman)s?)\b"
)
# A sentence with one of these may limit the one before it.
_REFERS_BACK = re.compile(
    r"\b(?:this|these|such|do(?:es)? so|however|otherwise|unless|except|only)\b|^(?:but|if|that)\b",
    re.IGNORECASE,
)
_STEM = 5  # letters, so that `paralysis` finds `paralyzed`
_MOST_KEPT = 300


def _goes_on(heading: str, last: str) -> bool:
    """Return whether the next line continues a paragraph.

    A note such as `Sleeping: 20%` is complete.
    """
    return not _FIGURE.fullmatch(last) if heading else not last.endswith(".")


def _needs_the_last(sentence: str) -> bool:
    """Return whether a sentence refers back to the one before, and is no whole rule by itself."""
    is_whole = any(match("old trait", one) for one in plain_sentences(sentence))
    return bool(_REFERS_BACK.search(sentence)) and not is_whole


class Notes:
    """A block's notes. Each is handed out for the attack that names it, and the rest come after."""

    def __init__(self, lines: list[str]) -> None:
        self._headed: dict[str, str] = {}
        self._sentences: list[str] = []
        self._taken: set[str] = set()
        paragraphs: list[tuple[str, list[str]]] = []
        for line in lines:
            heading = _HEADING.match(line)
            if heading and len(heading[1].split()) <= 6:
                note = line[heading.end() :]
                figure, _, description = note.partition(". ")
                if description and _FIGURE.fullmatch(figure):
                    paragraphs += [(heading[1].lower(), [figure]), ("", [description])]
                else:
                    paragraphs.append((heading[1].lower(), [note]))
            elif paragraphs and _goes_on(paragraphs[-1][0], paragraphs[-1][1][-1]):
                paragraphs[-1][1].append(line)
            else:
                paragraphs.append(("", [line]))
        for names, parts in paragraphs:
            written = " ".join(parts)
            if names and names not in _PLAIN_HEADINGS:
                for name in names.split(";"):
                    self._add_headed(name.strip(), written)
            else:
                self._sentences += sentences_of(written)
        self.is_cut = len(self._headed) > _MOST_KEPT or len(self._sentences) > _MOST_KEPT
        self._headed = dict(list(self._headed.items())[:_MOST_KEPT])
        self._sentences = self._sentences[:_MOST_KEPT]

    def has_any(self) -> bool:
        """Return whether any of them may state a rule."""
        return bool(self._headed) or any(map(may_be_a_rule, self._sentences))

    def peek(self, name: str) -> str:
        """Return what `about` would, without marking it as read."""
        return ". ".join(self._found(name).values())

    def about(self, name: str, others: Sequence[str] = ()) -> str:
        """Return the text about this and mark it as read, less sentences that name `others`."""
        found = self._found(name, others)
        self._taken |= found.keys()
        return ". ".join(found.values())

    def headed(self) -> Iterator[tuple[str, str]]:
        """Yield the notes with a heading that have not been read yet."""
        return (pair for pair in self._headed.items() if pair[0] not in self._taken)

    def rules(self) -> Iterator[str]:
        """Yield the unread passages of the description that may be rules of the creature."""
        for passage in self._unread_passages():
            if any(map(may_be_a_rule, passage)):
                yield ". ".join(passage)

    def lore(self) -> list[str]:
        """Return the unread sentences of the description that seem to be no rule."""
        passages = (one for one in self._unread_passages() if not any(map(may_be_a_rule, one)))
        return [sentence for passage in passages for sentence in passage]

    def _unread_passages(self) -> list[list[str]]:
        """Return each unread sentence about the creature, with those after it that refer back."""
        passages: list[list[str]] = []
        follows_one = False
        for sentence in self._sentences:
            is_unread = sentence not in self._taken and not _OF_LEADERS.match(sentence.lower())
            if is_unread and follows_one and _REFERS_BACK.search(sentence):
                passages[-1].append(sentence)
            elif is_unread:
                passages.append([sentence])
            follows_one = is_unread
        return passages

    def _add_headed(self, name: str, written: str) -> None:
        """Add a note under its heading, joining it to any other with the same one."""
        self._headed[name] = f"{self._headed[name]} {written}" if name in self._headed else written

    def _found(self, name: str, others: Sequence[str] = ()) -> dict[str, str]:
        """Return the note whose heading has this name, or else the sentences that speak of it."""
        stems = [word[:_STEM] for word in re.findall(r"[a-z]{3,}", name)[:3]]
        if "poiso" in stems:
            stems.append("venom")
        if not stems:
            return {}
        pattern = re.compile(rf"\b(?:{'|'.join(stems)})")
        headings = [one for one in self._headed if pattern.search(one) and "immun" not in one]
        if headings:
            best = name if name in headings else headings[0]
            return {best: self._headed[best]}
        found, follows_one = {}, False
        for sentence in self._sentences:
            lower = sentence.lower()
            is_defence = re.search("immune to (?!this)", lower)
            is_about_it = pattern.search(lower) or (follows_one and _needs_the_last(sentence))
            follows_one = bool(is_about_it and not is_defence)
            follows_one = follows_one and not any(one in lower for one in others)
            if follows_one:
                found[sentence] = sentence
        return found
