"""This module reads fifth edition's Multiattack into routines."""

from __future__ import annotations

import re
from itertools import chain, islice, product
from typing import NamedTuple

from des.importer.entry import Entry, Keys
from des.importer.facts import any_of
from des.importer.prose import NUMBERS, is_plain_phrase, sentences_of

_COUNTS = NUMBERS | {"a": 1, "an": 1, "once": 1, "twice": 2}
_COUNT = rf"\b({any_of(_COUNTS)})\b"  # `two` or `twice`
# `its bite or claws`, up to the next count, `and` or `attack`
_NAMES = rf"((?:(?!\b(?:and|attacks?|in any|{any_of(_COUNTS)})\b)[a-z' ,-]){{1,60}})"
# `two with its claws`, `two attacks, using Bite or Claw`, `one to constrict`, or `two claw attacks`
_PART = re.compile(
    rf"{_COUNT} (?:(?:melee |ranged )?attacks?,? )?(?:with|using|to) (?:an? )?{_NAMES}"
    rf"|{_COUNT} (?:{_NAMES})?attacks?\b"
)
# the `or` of `two claw attacks or one bite`, but not of `bite or claw`
_OTHER_WAY = re.compile(rf"(?:[,;-] ?| )or (?=(?:it |makes? |can |{any_of(_COUNTS)}\b))")
# What a sentence may have around its parts. Any other word might limit it.
# One opening is `in wolf form, the werewolf makes `.
_OPENING = re.compile(
    r"(?:in (?:[a-z]+|[a-z]+ or [a-z]+) form, )?(?:alternatively, )?"
    r"(?:([a-z' -]{1,40}?) )?(?:can make|makes?|attacks) "
)
# `and`, `then`, `uses its roar` or punctuation
_JOINING = re.compile(
    r"\b(?:and|then|either|attacks?|in any combination|uses? [a-z ]+?(?=$| and))\b|[\W_]"
)
# A sentence with these words adds a choice, and takes nothing from the routines that are read.
# One is `it can also use its roar`.
_ANOTHER_OPTION = re.compile(r"\bcan (?:also |then )?(?:use|replace|make)\b|^alternatively")
# `it can replace one attack with a bite attack`
_REPLACES_ONE = re.compile(
    r"(?:it|he|she) can replace one (?:attack|of (?:those|these|its) attacks)"
    r" with (?:an?|one) ([a-z ]{1,24}) attack\.?"
)
# `as many bite attacks as it has heads`
_ONE_FOR_EACH = re.compile(r"\bas many ([a-z ]{1,24}) attacks as (?:it|he|she) has ([a-z]+)")
# `, each of which it can replace with one use of fling`, which is read as a sentence of its own
_EACH_REPLACEABLE = re.compile(r", (each|one|any) of which (it|he|she) can replace ")
# ` (wolf form)` or ` (humanoid form only)`. Any other brackets may limit the attacks.
_FORM_IN_BRACKETS = re.compile(r" ?\([a-z ]+ form(?: only)?\)")
_FOR_ONE_FORM = re.compile(
    r"^in [a-z ]+ form, |\([a-z ]+ form\)"
)  # `in wolf form, `, `(wolf form)`
_LIKE_EITHER_FORM = re.compile(r"in hybrid form, it can attack like an? \w+ or an? \w+\.?")
_IF_DRAWN = re.compile(r"if it has an? ([a-z ]+) drawn, it can also make an? \1 attack\.?")
_USES_ABILITY = re.compile(r"\buses? (?:its |her |his )?([a-z ]+)")  # `uses its roar`
_TOTAL = re.compile(rf"{_COUNT} (?:melee |ranged )?attacks ?[:-]")  # `three attacks:`
# `, only one of which can be a bite`
_ONLY_ONE = re.compile(r",? only one of which can be (?:an? |with its )?([a-z ]+)$")
_MAX_ROUTINES, _MAX_ATTACKS, _MAX_SENTENCES, _LONGEST_SENTENCE = 8, 20, 6, 400


class _Part(NamedTuple):
    """One item of a list of attacks, such as `two with its claws`."""

    written: str
    times: int
    names: str  # such as `its claws`, or empty if any weapon will do


def _parts(written: str) -> list[_Part]:
    """Return each item of a list of attacks."""
    parts = []
    for found in _PART.finditer(written):
        # The pattern has two forms, each with a group for the count and a group for the names.
        count = found[1] or found[3]
        names = found[2] or found[4] or ""
        parts.append(_Part(found[0], _COUNTS[count], names.strip(" ,")))
    return parts


def with_parts_counted(entry: Entry, written: str, traits: list[str]) -> str:
    """Rewrite `as many bite attacks as it has heads` with the number that a trait states.

    The text is returned unchanged unless the `traits` state exactly one such number.
    """
    found = _ONE_FOR_EACH.search(written.lower())
    if not found:
        return written
    weapon, parts = found.groups()
    # `the hydra has five heads`
    statement = re.compile(rf"([a-z' -]{{1,40}}) has ({any_of(NUMBERS)}) {parts}\.?")
    sentences = (sentence for trait in traits for sentence in sentences_of(trait.lower()))
    statements = filter(None, map(statement.fullmatch, sentences))
    counts = {stated[2] for stated in statements if is_plain_phrase(stated[1])}
    if len(counts) != 1:
        return written
    (count,) = counts
    entry.guess(f"it has {count} {parts} for the whole fight")
    return written.lower().replace(found[0], f"{count} {weapon} attacks")


def read_multiattack(entry: Entry, written: str, melee: list[str], ranged: list[str]) -> None:
    """Add the routines of a Multiattack. A sentence that may limit them leaves them all out.

    `melee` and `ranged` are the names of the creature's weapons of each kind.
    """
    routines_before = len(entry.routines)
    written = _EACH_REPLACEABLE.sub(r". \2 can replace \1 ", written.lower())
    for printed_sentence in sentences_of(written)[:_MAX_SENTENCES]:
        sentence = _FORM_IN_BRACKETS.sub("", printed_sentence[:_LONGEST_SENTENCE])
        if _LIKE_EITHER_FORM.fullmatch(sentence):
            continue  # the routines of both forms have been read
        if _add_drawn_weapon(entry, sentence) or _replace_one(entry, sentence, routines_before):
            continue
        sentence = _in_usual_words(sentence)
        alternatives = _OTHER_WAY.split(sentence)
        if _FOR_ONE_FORM.search(printed_sentence):
            # A block that is printed for one form lacks the attacks of the others.
            alternatives = [way for way in alternatives if _names_a_weapon(entry, way)]
            if not alternatives:
                continue
        if _add_routines(entry, alternatives, melee, ranged):
            _report_other_ability(entry, sentence)
        elif _ANOTHER_OPTION.search(sentence) and not re.search(r"\bonly\b", sentence):
            if not _uses_an_aura(entry, sentence):
                entry.leave_out_part("multiattack", sentence)
        else:
            del entry.routines[routines_before:]
            entry.leave_out("multiattack")
            return


def _add_routines(
    entry: Entry, alternatives: list[str], melee: list[str], ranged: list[str]
) -> bool:
    """Add the routines of a sentence's alternatives, and return whether there are any.

    None is added unless every alternative is understood.
    """
    by_alternative = [_routines(entry, way, melee, ranged) for way in alternatives]
    routines: list[list[str]] = []
    for allowed in by_alternative:
        if allowed is None:
            return False
        routines += allowed
    for routine in routines[:_MAX_ROUTINES]:
        entry.add_routine(routine[:_MAX_ATTACKS])
    return bool(routines)


def _report_other_ability(entry: Entry, sentence: str) -> None:
    """Report the `uses its roar` of a sentence, as a routine can hold only weapons."""
    used = _USES_ABILITY.search(sentence)
    if used and not _uses_an_aura(entry, sentence):
        entry.leave_out_part("multiattack", used[0])


def _uses_an_aura(entry: Entry, sentence: str) -> bool:
    """Return whether a sentence uses an ability, such as Frightful Presence, played as an aura."""
    used = _USES_ABILITY.search(sentence)
    return used is not None and any(aura["name"] in used[1] for aura in entry.keys.get("auras", ()))


def _add_drawn_weapon(entry: Entry, sentence: str) -> bool:
    """Play `if it has a dagger drawn, it can also make a dagger attack`; return whether it was."""
    drawn = _IF_DRAWN.fullmatch(sentence)
    weapon = entry.weapon_called(drawn[1]) if drawn else None
    if not drawn or not weapon or not entry.routines:
        return False
    entry.routines[-1].append(weapon["name"])
    entry.guess(f"it has its {drawn[1]} drawn")
    return True


def _in_usual_words(sentence: str) -> str:
    """Rewrite some rarer ways to list attacks, such as `use its spit twice`."""
    # `can attack like a bear or `
    sentence = re.sub(r"(?<=can )attack like an? \w+ or ", "", sentence)
    sentence = sentence.replace("attacks, either with", "attacks with")
    return re.sub(r"(?<=can )use (?:its )?([a-z ]+) twice\.?$", r"make two \1 attacks", sentence)


def _names_a_weapon(entry: Entry, way: str) -> bool:
    """Return whether one way to attack has any weapon of the entry's, or names none."""
    named = [
        part.names for part in _parts(way) if part.names not in ("", "melee", "ranged", "weapon")
    ]
    return not named or any(map(entry.weapon_called, named))


def _replace_one(entry: Entry, sentence: str, start: int) -> bool:
    """Play `it can replace one attack with a bite`, and return whether the sentence is that.

    It adds a variant of each routine from index `start` on, if all its attacks are alike.
    """
    found = _REPLACES_ONE.fullmatch(sentence)
    weapon = found and entry.weapon_called(found[1])
    routines = entry.routines[start:]
    if not weapon or not routines or any(len(set(routine)) > 1 for routine in routines):
        return False
    for routine in routines[:_MAX_ROUTINES]:
        entry.add_routine([*routine[1:], weapon["name"]])
    return True


def _routines(
    entry: Entry, way: str, melee: list[str], ranged: list[str]
) -> list[list[str]] | None:
    """Return the routines that one way to attack allows, or None unless all of it is understood.

    For example, `one with its bite or gore and two with its claws` allows two routines.
    """
    listed = _list_of_attacks(way)
    if listed is None:
        return None
    limited_weapon = None
    if only_one := _ONLY_ONE.search(listed):
        listed = listed[: only_one.start()]
        limited_weapon = entry.weapon_called(only_one[1])
    unknown_words = _JOINING.sub("", _PART.sub("", listed))
    if unknown_words:
        return None
    runs_by_part: list[list[list[str]]] = []
    for part in _parts(listed):
        names = _weapons(entry, part.names, melee, ranged)
        if names is None:
            return None
        if names:
            runs_by_part.append(_runs(names, part.times, limited_weapon))
        else:
            entry.leave_out_part("multiattack", part.written)
    if not runs_by_part:
        return []
    # A routine takes one run from each part.
    combinations = islice(product(*runs_by_part), _MAX_ROUTINES)
    return [list(chain.from_iterable(runs)) for runs in combinations]


def _list_of_attacks(way: str) -> str | None:
    """Return what follows `the bear makes two attacks:`, or None if that opening is not plain."""
    way = way.strip(" .").replace(" then makes", " makes")
    if opening := _OPENING.match(way):
        subject = opening[1] or ""
        if not is_plain_phrase(subject):
            return None
        way = way[opening.end() :]
    total = _TOTAL.match(way)
    if total is None or not _PART.search(way, total.end()):
        return way
    listed = way[total.end() :]
    adds_up = sum(part.times for part in _parts(listed)) == _COUNTS[total[1]]
    return listed if adds_up else None


def _runs(names: list[str], times: int, limited_weapon: Keys | None) -> list[list[str]]:
    """Return the choices for making `times` attacks with any one of the weapons `names`.

    If only one attack can be with `limited_weapon`, each choice starts with that one.
    """
    if limited_weapon is None:
        return [[name] * times for name in names]
    limited = limited_weapon["name"]
    others = [name for name in names if name != limited]
    if not others:
        return [names]
    other_attacks = times - 1  # the limited weapon makes one attack of each routine
    return [[limited] + [name] * other_attacks for name in others]


def _weapons(entry: Entry, named: str, melee: list[str], ranged: list[str]) -> list[str] | None:
    """Return the names of the weapons that `named` allows, or None if it is more than names.

    A name that none of the entry's weapons has is skipped.
    """
    if named in ("", "weapon"):
        return melee + ranged
    if named in ("melee", "melee weapon"):
        return melee or ranged
    if named == "ranged":
        return ranged
    # `its bite, claws or tail`, into the three names
    phrases = re.split(r",? or |, ", re.sub(r"\b(?:its|her|his|the|with|uses .*)\b", "", named))
    if not all(is_plain_phrase(phrase) and len(phrase.split()) <= 3 for phrase in phrases):
        return None
    return [weapon["name"] for weapon in map(entry.weapon_called, phrases) if weapon]
