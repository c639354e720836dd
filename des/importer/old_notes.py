"""This module holds what follows an old-school block's numbers: headed notes, or description."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from des.importer.lore import is_on_another_topic, may_be_a_rule, own_names
from des.importer.prose import plain_sentences, sentences_of
from des.importer.templates import Facts, match

_HEADING = re.compile(r"([A-Z][\w' ,;/()-]{1,60}?): ")  # `Marsh light: `
_FIGURE = re.compile(r"""[\d%'" ()/-]+""")  # `120' (40')` or `25%`
_PLAIN_HEADINGS = ("combat", "habitat/society", "ecology")
# A sentence with one of these may limit the one before it: `This is lost in daylight`.
_REFERS_BACK = re.compile(
    r"^[^;]*\b(?:this|these|such|do(?:es)? so)\b"  # after a semicolon, it may be of the first half
    r"|\b(?:however|otherwise|unless|except|only)\b|^(?:but|if|that)\b"
    # `Elves are immune`, `It can be used twice`, `Sunlight stops the healing`
    r"|\b(?:is|are) (?:immune|unaffected|not affected)\W*$|^it can be used\b"
    r"|\b(?:stop|prevent|negate|ignore|cancel|end)s? (?:the|its|it)\b",
    re.IGNORECASE,
)
_STEM = 5  # letters, so that `paralysis` finds `paralyzed`
_MAX_SEARCH_WORDS = 3
_MAX_NOTES = 300
_MAX_HEADING_WORDS = 6  # more before a colon are part of a sentence


def _paragraph_continues(heading: str, lines: list[str]) -> bool:
    """Return whether a paragraph with this heading and these lines goes on in the next line.

    A note such as `Sleeping: 20%` is complete.
    """
    is_complete = _FIGURE.fullmatch(lines[-1]) if heading else lines[-1].endswith(".")
    return not is_complete


def _may_limit(sentence: str) -> bool:
    """Return whether a sentence refers back to the one before, and is not plainly lore."""
    return bool(_REFERS_BACK.search(sentence)) and not is_on_another_topic(sentence)


def _depends_on_previous(sentence: str) -> bool:
    """Return whether a sentence refers back to the one before, and is no whole rule by itself."""
    is_whole = any(match("old trait", plain) for plain in plain_sentences(sentence))
    return _may_limit(sentence) and not is_whole


def _paragraphs(lines: list[str]) -> list[tuple[str, list[str]]]:
    """Group lines into paragraphs, each as its heading, which may be empty, and its lines."""
    paragraphs: list[tuple[str, list[str]]] = []
    for line in lines:
        heading = _HEADING.match(line)
        if heading and len(heading[1].split()) <= _MAX_HEADING_WORDS:
            note = line[heading.end() :]
            figure, _, description = note.partition(". ")
            if description and _FIGURE.fullmatch(figure):  # `Sleeping: 20%. They live in caves.`
                paragraphs += [(heading[1].lower(), [figure]), ("", [description])]
            else:
                paragraphs.append((heading[1].lower(), [note]))
        elif paragraphs and _paragraph_continues(*paragraphs[-1]):
            paragraphs[-1][1].append(line)
        else:
            paragraphs.append(("", [line]))
    return paragraphs


class Notes:
    """A block's notes. Each is handed out for the attack that names it, and the rest come after."""

    def __init__(self, lines: list[str], creature: str) -> None:
        """Sort the lines into notes with a heading and sentences of plain description."""
        self._own_names = own_names(creature)
        self._headed: dict[str, str] = {}  # each note's text, by its heading
        self._sentences: list[str] = []
        self._taken: set[str] = set()  # the headings and sentences that have been read
        for names, parts in _paragraphs(lines):
            written = " ".join(parts)
            if names and names not in _PLAIN_HEADINGS:
                for name in names.split(";"):
                    self._add_headed(name.strip(), written)
            else:
                self._sentences += sentences_of(written)
        self.is_cut = len(self._headed) > _MAX_NOTES or len(self._sentences) > _MAX_NOTES
        self._headed = dict(list(self._headed.items())[:_MAX_NOTES])
        self._sentences = self._sentences[:_MAX_NOTES]

    def has_any(self) -> bool:
        """Return whether any note or sentence may state a rule."""
        return bool(self._headed) or any(map(self._may_be_a_rule, self._sentences))

    def is_lore(self, heading: str) -> bool:
        """Return whether each sentence of a headed note is plainly lore. Most of them are rules."""
        # The heading goes with each sentence, as it may be what names the topic.
        sentences = [f"{sentence} ({heading})" for sentence in sentences_of(self._headed[heading])]
        return bool(sentences) and all(is_on_another_topic(self._unnamed(one)) for one in sentences)

    def peek(self, name: str) -> str:
        """Return the text about `name`, without marking it as read."""
        return ". ".join(self._notes_about(name).values())

    def take(self, name: str, others: Sequence[str] = ()) -> str:
        """Return the text about `name` and mark it as read, skipping sentences about `others`."""
        notes = self._notes_about(name, others)
        self._taken |= notes.keys()
        return ". ".join(notes.values())

    def take_sentence(self, template: str) -> Facts:
        """Return the facts of the first sentence that fits a template, and mark it as read."""
        for sentence in self._sentences:
            plain = plain_sentences(self._unnamed(sentence))
            facts = match(template, plain[0]) if len(plain) == 1 else None
            if facts:
                self._taken.add(sentence)
                return facts
        return {}

    def headed(self) -> Iterator[tuple[str, str]]:
        """Yield the notes with a heading that have not been read yet."""
        for heading, written in self._headed.items():
            if heading not in self._taken:
                yield heading, written

    def rules(self) -> Iterator[str]:
        """Yield the unread passages of the description that may be rules of the creature."""
        for passage in self._unread_passages():
            if any(map(self._may_be_a_rule, passage)):
                yield ". ".join(passage)

    def lore(self) -> list[str]:
        """Return the unread sentences of the description that seem to be no rule."""
        lore = []
        for passage in self._unread_passages():
            if not any(map(self._may_be_a_rule, passage)):
                lore += passage
        return lore

    def _unread_passages(self) -> list[list[str]]:
        """Return each unread sentence about the creature, with those after it that refer back."""
        passages: list[list[str]] = []
        previous_is_unread = False
        for sentence in self._sentences:
            is_unread = sentence not in self._taken
            follows_a_rule = previous_is_unread and any(map(self._may_be_a_rule, passages[-1]))
            if is_unread and follows_a_rule and _may_limit(sentence):
                passages[-1].append(sentence)
            elif is_unread:
                passages.append([sentence])
            previous_is_unread = is_unread
        return passages

    def _may_be_a_rule(self, sentence: str) -> bool:
        """Return whether a sentence may be a rule, whatever the creature's own name suggests."""
        return may_be_a_rule(self._unnamed(sentence))

    def _unnamed(self, sentence: str) -> str:
        """Return a sentence in lower case, with the word `being` for the creature's own name."""
        lower = sentence.lower()
        for name in self._own_names:
            lower = lower.replace(name, "being")
        return lower

    def _add_headed(self, name: str, written: str) -> None:
        """Add a note under its heading, joining it to any other with the same one."""
        self._headed[name] = f"{self._headed[name]} {written}" if name in self._headed else written

    def _notes_about(self, name: str, others: Sequence[str] = ()) -> dict[str, str]:
        """Return the note whose heading has `name`, or else the sentences that speak of it.

        Each text is keyed as `_taken` has it: by its heading, or by the sentence itself.
        """
        words = re.findall(r"[a-z]{3,}", name)
        stems = [word[:_STEM] for word in words[:_MAX_SEARCH_WORDS]]
        if "poison"[:_STEM] in stems:
            stems.append("venom")
        if "petrification"[:_STEM] in stems:
            stems.append("to stone")
        if not stems:
            return {}
        pattern = re.compile(rf"\b(?:{'|'.join(stems)})")
        # `Poison immunity` is a defence, and says nothing of the creature's own poison.
        headings = [
            heading
            for heading in self._headed
            if pattern.search(heading) and "immun" not in heading
        ]
        if headings:
            best = name if name in headings else headings[0]
            return {best: self._headed[best]}
        return {sentence: sentence for sentence in self._sentences_about(pattern, others)}

    def _sentences_about(self, pattern: re.Pattern[str], others: Sequence[str]) -> Iterator[str]:
        """Yield each possible rule that has the pattern, and the sentences that depend on it.

        A sentence is skipped if it is about an immunity, or has any of the words in `others`.
        """
        previous_is_on_topic = False
        for sentence in self._sentences:
            lower = sentence.lower()
            is_defence = re.search("immune to (?!this)", lower)  # `immune to poison`
            names_it = pattern.search(lower) and self._may_be_a_rule(sentence)
            is_about_it = names_it or (previous_is_on_topic and _depends_on_previous(sentence))
            is_about_another = any(other in lower for other in others)
            is_on_topic = bool(is_about_it) and not (is_defence or is_about_another)
            if is_on_topic:
                yield sentence
            previous_is_on_topic = is_on_topic
