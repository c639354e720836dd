"""This module reads rules from sentences, by the whole-sentence templates of templates.yaml."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from des.documents.yaml_reader import SAFE_LOADER
from des.importer.facts import CONDITIONS, DAMAGE_TYPES, IMMUNITIES, KINDS, any_of
from des.importer.lore import is_an_aside, may_be_a_rule
from des.importer.prose import is_plain_phrase, items_of, plain_sentences

# What a sentence states, by the slots of its template, as in {"save": "con", "dc": "13"}.
Facts = dict[str, Any]

_FILE = yaml.load(Path(__file__).with_name("templates.yaml").read_bytes(), SAFE_LOADER)
_SLOTS: dict[str, str] = _FILE["slots"] | dict.fromkeys(
    ("type", "vulnerable_to"), DAMAGE_TYPES.pattern
)
_TEMPLATES: dict[str, list[str]] = {
    name: [forms] if isinstance(forms, str) else forms for name, forms in _FILE["templates"].items()
}
_ALIASES = {f"<{name}>": name for name in _TEMPLATES}  # a template that is only a reference
# `<duration>`, `{dc}` or `{when=hit}`
_REFERENCE = re.compile(r"(?<!\?P)<([a-z][a-z ]*)>|\{([a-z_]+)(=[^{}]*)?\}")
# `target`, `foes`
_VICTIM = re.compile(r"\b(?:target|creature|victim|attacker|ally|allies|enemy|foe)s?\b")
# a place, such as `the wall`, or a name after another word, as in `underwater the troll`
_NOT_ITSELF = re.compile(
    r"^(?:the|that|a) (?:point|spot|wall|ground|lair|area|impact)$"
    r"|(?<!\bof) (?:the|it|its|they|he|she)\b"
)
# the templates whose sentences may be two clauses, each of which is read by itself
_IN_CLAUSES = ("old trait", "old rider", "old aura")
# between clauses: `, and `, `; ` or the comma of `, surprising`
_JOINT = re.compile(r",? and |; |, (?=[a-z]+ing )|,? (?:so [a-z]+|such) that |, for ")
_MAX_JOINTS = 4
# the `foes` of `when its foes are unwary`, which is no sign of a rule there
_IN_AN_AMBUSH = re.compile(r"\b(?:foes?|opponents?|targets?|victims?|invisibility)\b")
# What makes an effect, as against how it is delivered.
EFFECT_KEYS = ("save", "damage", "condition", "hold", "push", "kills", "score", "levels", "max_hp")


@dataclass
class Reading:
    """What a text states: the facts of each effect in it, and the sentences that are not played."""

    effects: list[Facts] = field(default_factory=lambda: [{}])
    not_understood: list[str] = field(default_factory=list)
    not_played: list[str] = field(default_factory=list)  # understood, but no key has room for it
    guesses: list[str] = field(default_factory=list)  # notes on what is played only roughly

    @property
    def is_whole(self) -> bool:
        """Return whether every sentence was understood, as one that was not may change the rest."""
        return not self.not_understood

    @property
    def facts(self) -> Facts:
        """Return the facts of the text's only effect; empty if it has more or is not understood."""
        return self.effects[0] if self.is_whole and len(self.effects) == 1 else {}

    def merge_restatement(self) -> None:
        """Merge a text's two effects into one, unless they give some slot different values."""
        if len(self.effects) == 2:
            first, second = self.effects
            if all(second.get(key, value) == value for key, value in first.items()):
                self.effects = [first | second]

    def add(self, facts: Facts) -> bool:
        """Merge a sentence's facts into the last effect, or start another. Return whether they fit.

        The fact `new` starts another effect, unless the last one does nothing yet. Other facts do
        not fit if they contradict the last effect, or if it lacks the slot named by `needs`.
        """
        facts = dict(facts)
        if "guess" in facts:
            self.guesses.append(facts.pop("guess"))
        last = self.effects[-1]
        if facts.pop("new", False) and any(key in last for key in EFFECT_KEYS):
            self.effects.append(facts)
            return True
        needs = facts.pop("needs", None)
        if needs is not None and needs not in last:
            return False
        if any(last.get(key, value) != value for key, value in facts.items()):
            return False
        last.update(facts)
        return True


def read(name: str, written: str, with_lists: bool = False) -> Reading:
    """Read each sentence of the text `written` by the templates called `name`.

    With `with_lists`, a sentence may also be a list such as `30-ft. cone, 4d6 fire, DC 15`.
    """
    reading = Reading()
    kinds_of_effects: list[tuple[Facts, list[str]]] = []  # from `This is a poison effect`
    for sentence in plain_sentences(written):
        if (idle := match("idle", sentence)) is not None:
            if "guess" in idle:
                reading.guesses.append(idle["guess"])
            continue  # it changes nothing in a fight
        if stated := match("kind of effect", sentence):
            kinds_of_effects.append((reading.effects[-1], stated["kinds"]))
            continue
        facts = match(name, sentence)
        if facts is None and with_lists:
            facts = _match_list(sentence)
        if facts is not None and "unplayed" in facts:
            # The value is True for the whole sentence, or else words for one part of it.
            unplayed = facts.pop("unplayed")
            reading.not_played.append(sentence if unplayed is True else unplayed)
        if facts is None or not reading.add(facts):
            reading.not_understood.append(sentence)
    # This comes last, as a text may give the kind before it gives the effect.
    for effect, kinds in kinds_of_effects:
        if effect and kinds:
            effect["kinds"] = [*effect.get("kinds", ()), *kinds]
    return reading


def match(name: str, sentence: str, in_clauses: bool = True) -> Facts | None:
    """Return the facts from the first template called `name` that fits the whole sentence.

    The result is None if no template fits, and is empty if one fits but states nothing.
    With `in_clauses`, an old-school sentence may also be two clauses, each understood whole.
    """
    for template in _TEMPLATES.get(name, ()):
        if template in _ALIASES:
            facts = match(_ALIASES[template], sentence)
        else:
            facts = _compiled(template).match(sentence)
        if facts is not None:
            return facts
    return _match_clauses(name, sentence) if name in _IN_CLAUSES and in_clauses else None


def _match_clauses(name: str, sentence: str) -> Facts | None:
    """Return the facts of a sentence of two clauses, or None if no way to split it is understood.

    The last clause must be a rule. The first may be lore, as in `it sleeps by day, and is immune
    to cold`, or a rule about something else.
    """
    for joint in islice(_JOINT.finditer(sentence), _MAX_JOINTS):
        last = match(name, sentence[joint.end() :], in_clauses=False)
        if last is None:
            continue
        opening = sentence[: joint.start()]
        first = {} if is_an_aside(opening) else match(name, opening, in_clauses=False)
        if first is not None and not first.keys() & last.keys():
            return first | last
    return None


def _match_list(sentence: str) -> Facts | None:
    """Return the facts of a sentence that is a list of items, or None if any is not understood."""
    together = Reading()
    for item in items_of(sentence):
        facts = match("item", item)
        if facts is None or not together.add(facts):
            return None
    if together.guesses:
        return together.facts | {"guess": "; ".join(together.guesses)}
    return together.facts


class _Template:
    """One template, with its references written out as a regular expression."""

    def __init__(self, written: str) -> None:
        # For each group of the pattern: its slot, and the value after any `=`, as in `{when=hit}`.
        self._slots: list[tuple[str, str | None]] = []
        self._pattern = re.compile(self._expanded(written))

    def match(self, sentence: str) -> Facts | None:
        """Return the facts that a sentence states, or None unless this template fits all of it."""
        found = self._pattern.fullmatch(sentence)
        if found is None:
            return None
        facts: Facts = {}
        for (slot, stated), words in zip(self._slots, found.groups(), strict=True):
            if words is None:
                continue  # the group is in an optional part that the sentence lacks
            value = _value(slot, words) if stated is None else _stated_value(slot, stated)
            contradicts_earlier = facts.get(slot, value) != value
            if value is None or contradicts_earlier:
                return None
            facts[slot] = value
        # The words of these two slots are checked, but are no facts.
        return {slot: value for slot, value in facts.items() if slot not in ("self", "flavor")}

    def _expanded(self, written: str) -> str:
        """Replace each `<part>` and `{slot}` in a template with its regular expression."""
        return _REFERENCE.sub(self._reference, written)

    def _reference(self, reference: re.Match[str]) -> str:
        """Return the pattern for one `<template>` or `{slot}`, and note any slot that it fills."""
        name, slot, stated = reference.groups()
        if name is not None:
            return any_of(self._expanded(template) for template in _TEMPLATES[name])
        if stated is None:
            self._slots.append((slot, None))
            return f"({_SLOTS[slot]})"
        self._slots.append((slot, stated.removeprefix("=")))
        return "()"  # an empty group, which shows whether this part of the template was matched


_compiled = cache(_Template)


def _value(slot: str, words: str) -> object:
    """Return the value that these words give a slot, or None if they do not belong in it."""
    return _READERS.get(slot, str)(words)


def _stated_value(slot: str, stated: str) -> object:
    """Return the value that a template gives a slot outright, as in `{when=hit}`."""
    if slot in ("affects", "stopped_by", "advantage_against"):
        return [stated]  # these slots hold lists
    return stated or True  # `{half=}` is a flag


def _time(words: str) -> str:
    """Rewrite a duration as a scenario would have it, such as `3 rounds`."""
    amount, *_, unit = words.split()
    if unit.startswith("day"):
        return "24 hours"  # longer than any fight
    singular = unit.removesuffix("s")
    return f"1 {singular}" if amount == "1" else f"{amount} {singular}s"


def _save(words: str) -> str:
    """Return the short name of a printed save, such as `fort`, `will` or `dex`."""
    if words.startswith(("fort", "will")):
        return words[:4]
    return words[:3]


def _condition(words: str) -> str:
    """Return the game's name for a printed condition."""
    if words in ("unconscious", "panicked"):
        return words  # the vocabulary would weaken these to `asleep` and `frightened`
    return CONDITIONS.name_of(words)


def _may_name_the_creature(words: str) -> bool:
    """Return whether some words, such as `the dragon`, can stand for the block's own creature."""
    return is_plain_phrase(words) and not _VICTIM.search(words) and not _NOT_ITSELF.search(words)


# For each slot, a function from the matched words to its value, or to None if they do not belong.
_READERS: dict[str, Callable[[str], object]] = {
    "flavor": lambda words: is_plain_phrase(words) or None,
    "self": lambda words: _may_name_the_creature(words) or None,
    **dict.fromkeys(("weapon", "other"), lambda words: words if is_plain_phrase(words) else None),
    "assumed": lambda words: None if may_be_a_rule(_IN_AN_AMBUSH.sub("", words)) else words,
    "save": _save,
    **dict.fromkeys(("score", "more_score"), lambda words: words[:3]),
    **dict.fromkeys(("lasts", "badly_lasts", "critical_lasts", "after"), _time),
    **dict.fromkeys(("type", "vulnerable_to"), DAMAGE_TYPES.name_of),
    **dict.fromkeys(("condition", "worse", "badly", "on_critical"), _condition),
    **dict.fromkeys(("affects", "spares"), lambda words: KINDS.whole_list(words) or None),
    **dict.fromkeys(
        ("stopped_by", "resists", "harmed_by"),
        lambda words: DAMAGE_TYPES.whole_list(words) or None,
    ),
    "immune": IMMUNITIES.whole_list,
    "kinds": lambda words: IMMUNITIES.whole_list(re.sub(r"\band an?\b", "and", words)),
    "advantage_against": lambda words: (
        IMMUNITIES.whole_list(re.sub("being |knocked ", "", words)) or None
    ),
}
