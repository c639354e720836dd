"""What follows the numbers of an old-school block: notes with headings, or plain description."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from des.config.importer.defenses import FOR_GOOD
from des.config.importer.facts import CONDITIONS, HARMLESS
from des.config.importer.prose import Prose, sentences_of

_HEADING = re.compile(r"([A-Z][\w' ,;/()-]{1,60}?): ")
_FIGURE = re.compile(r"""[\d%'" ()/-]+""")
_PLAIN_HEADINGS = ("combat", "habitat/society", "ecology")
# Description is mostly lore, so only these words show that a sentence of it is a rule.
_RULE = re.compile(
    r"[+-]\d\b|\b(?:sav(?:e|es|ing throws?) (?:vs|versus|against)|damage\b|immun|unharmed"
    r"|unaffected|penalty|regenerat|surpris\w+ .{0,24}\d|undead\b|casts?\b|at will|per day|invisib"
    r"|initiative|swallow|drain|only be (?:hit|harmed)|teleport|hit points|spell|paraly[sz]|petrif"
    r"|to stone|attack rolls?|automatic|magic\w* weapon|round\b|poisonous|is venomous"
    r"|(?:strikes?|attacks?) (?:last|first)\b|no (?:harm|effect)|not affected)"
)
_OF_OTHERS = re.compile(
    r"\b(?:leaders?|chieftains?|chiefs?|kings?|shamans?|lairs?|xp|out of every|for every|led by"
    r"|ships?|boats?|(?<!creatures, )vehicles?|hull"
    r"|level (?:fighters?|clerics?|magic-users?)|% of group)\b"
)
_HINTS_AT_A_RULE = re.compile(
    r"\b(?:see (?:main|below|above)|magic|surpris|morale|rounds?\b|turns?\b(?! on)|animate"
    r"|hit|victim|ac\b|armou?r|weapon|melee|attacks? (?:per|a|each)\b"
    r"|twice|jump|leap|charg|target|bite|move|spell)"
)
_EFFECT = re.compile(
    rf"\bsav|\bdamage\b|\blevels?\b|\bcone\b|\bcloud\b"
    rf"|\d ?(?:rounds|turns|'|feet)|{CONDITIONS.pattern}"
)
_LIMIT = re.compile(r"immune to this|unaffected|\blasts\b|\btimes (?:per|a) day")
_STEM = 5  # letters, so that `paralysis` finds `paralyzed`
_MOST_TAKEN, _MOST_KEPT = 3, 300


def is_lore(name: str, written: str) -> bool:
    """Whether a note with a heading states no rule. To say when or whom it attacks is none."""
    both = f"{name}. {written}".lower()
    if HARMLESS.fullmatch(name) or (_OF_OTHERS.search(both) and not _RULE.search(both)):
        return True
    return not _HINTS_AT_A_RULE.search(both) and not Prose(written).unread()


def _goes_on(heading: str, last: str) -> bool:
    """What follows `Sleeping: 20%` is the description, and no more of that note."""
    return not _FIGURE.fullmatch(last) if heading else not last.endswith(".")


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
                paragraphs.append((heading[1].lower(), [line[heading.end() :]]))
            elif paragraphs and _goes_on(paragraphs[-1][0], paragraphs[-1][1][-1]):
                paragraphs[-1][1].append(line)
            else:
                paragraphs.append(("", [line]))
        for names, parts in paragraphs:
            written = " ".join(parts)
            if names and names not in _PLAIN_HEADINGS:
                self._headed |= {name.strip(): written for name in names.split(";")}
            else:
                self._sentences += sentences_of(written)
        self.is_cut = len(self._headed) > _MOST_KEPT or len(self._sentences) > _MOST_KEPT
        self._headed = dict(list(self._headed.items())[:_MOST_KEPT])
        self._sentences = self._sentences[:_MOST_KEPT]
        self._ends = [one for one in self._sentences if re.search(FOR_GOOD, one[:600].lower())][:1]

    def has_any(self) -> bool:
        """Whether any of them states a rule."""
        return bool(self._headed) or any(_RULE.search(one.lower()) for one in self._sentences)

    def add(self, name: str, written: str) -> None:
        self._headed[name] = ". ".join(filter(None, (written, self.about(name))))

    def peek(self, name: str) -> str:
        """What `about` would give, without marking it as read."""
        return ". ".join(self._found(name).values())

    def about(self, name: str, others: Sequence[str] = ()) -> str:
        """The text about this, now marked as read, less sentences that name one of `others`."""
        found = self._found(name, others)
        self._taken |= found.keys()
        return ". ".join(found.values())

    def all_with(self, word: str) -> str:
        """The other notes that have this word in their text, with their headings.

        With them comes the sentence that says what kills it for good.
        """
        found = [name for name, written in self.headed() if word in written and word not in name]
        self._taken |= set(found)
        return ". ".join([*(f"{name}: {self._headed[name]}" for name in found), *self._ends])

    def headed(self) -> Iterator[tuple[str, str]]:
        """The notes with a heading that have not been read yet."""
        return (pair for pair in self._headed.items() if pair[0] not in self._taken)

    def rules(self) -> Iterator[Prose]:
        """The sentences of the description that state a rule of the creature itself."""
        for at, sentence in enumerate(self._sentences):
            lower = sentence.lower()
            if sentence not in self._taken and _RULE.search(lower) and not _OF_OTHERS.search(lower):
                # What stops regeneration is told in the sentences after it.
                told = self._sentences[at : at + 1 + 3 * ("regenerat" in lower)]
                told += self._ends * ("regenerat" in lower)
                yield Prose(". ".join(one for one in dict.fromkeys(told) if one not in self._taken))

    def _found(self, name: str, others: Sequence[str] = ()) -> dict[str, str]:
        stems = [word[:_STEM] for word in re.findall(r"[a-z]{3,}", name)[:3]]
        stems += ["venom"] * ("poiso" in stems)
        pattern = re.compile(rf"\b(?:{'|'.join(stems)})" if stems else "$^")
        headings = [one for one in self._headed if pattern.search(one) and "immun" not in one]
        if headings:
            best = name if name in headings else headings[0]
            return {best: self._headed[best][:5000]}
        found: dict[str, str] = {}
        has_save = False
        for sentence in self._sentences:
            lower = sentence[:600].lower()
            if not pattern.search(lower) or any(one in lower for one in others):
                continue
            # After the save, only its limits belong to it.
            is_wanted = _LIMIT.search(lower) or (not has_save and _EFFECT.search(lower))
            if (
                is_wanted
                and not re.search("immune to (?!this)", lower)
                and len(found) < _MOST_TAKEN
            ):
                found[sentence] = sentence
                has_save = has_save or bool(re.search(r"\bsav(?:e|ing)", lower))
        return found
