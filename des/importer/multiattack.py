"""This module reads fifth edition's Multiattack into routines."""

from __future__ import annotations

import re
from itertools import islice, product

from des.importer.entry import Entry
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
_MAX_ROUTINES, _MAX_ATTACKS = 8, 20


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
    for sentence in sentences_of(written)[:6]:
        # `in wolf form, ` or `(wolf form)`
        goes_by_form = re.search(r"^in [a-z ]+ form, |\([a-z ]+ form\)", sentence)
        sentence = _FORM_IN_BRACKETS.sub("", sentence[:400])
        if re.fullmatch(r"in hybrid form, it can attack like an? \w+ or an? \w+\.?", sentence):
            continue  # both have been read
        # `if it has a dagger drawn, it can also make a dagger attack`
        drawn = re.fullmatch(
            r"if it has an? ([a-z ]+) drawn, it can also make an? \1 attack\.?", sentence
        )
        if drawn and entry.routines and (second := entry.weapon_called(drawn[1])):
            entry.routines[-1].append(second["name"])
            entry.guess(f"it has its {drawn[1]} drawn")
            continue
        if _replace_one(entry, sentence, routines_before):
            continue
        sentence = _in_usual_words(sentence)
        choices = _OTHER_WAY.split(sentence)
        if goes_by_form:
            # A block that is printed for one form lacks the attacks of the others.
            choices = [way for way in choices if _names_a_weapon(entry, way)]
            if not choices:
                continue
        ways = [_routines(entry, way, melee, ranged) for way in choices]
        routines = [] if None in ways else [routine for way in ways for routine in way or ()]
        for routine in routines[:_MAX_ROUTINES]:
            entry.add_routine(routine[:_MAX_ATTACKS])
        # `uses its roar`
        other_ability = re.search(r"\buses? (?:its |her |his )?([a-z ]+)", sentence)
        is_aura = other_ability and any(
            aura["name"] in other_ability[1] for aura in entry.keys.get("auras", ())
        )
        adds_an_option = _ANOTHER_OPTION.search(sentence) and not re.search(r"\bonly\b", sentence)
        if not routines and not adds_an_option:
            del entry.routines[routines_before:]
            entry.leave_out("multiattack")
            return
        if not is_aura and (other_ability or not routines):
            entry.leave_out_part(
                "multiattack", other_ability[0] if other_ability and routines else sentence
            )


def _in_usual_words(sentence: str) -> str:
    """Rewrite some rarer ways to list attacks, such as `use its spit twice`."""
    # `can attack like a bear or `
    sentence = re.sub(r"(?<=can )attack like an? \w+ or ", "", sentence)
    sentence = sentence.replace("attacks, either with", "attacks with")
    return re.sub(r"(?<=can )use (?:its )?([a-z ]+) twice\.?$", r"make two \1 attacks", sentence)


def _names_a_weapon(entry: Entry, way: str) -> bool:
    """Return whether one way to attack has any weapon of the entry's, or names none."""
    names = [(part[2] or part[4] or "").strip(" ,") for part in _PART.finditer(way)]
    named = [name for name in names if name not in ("", "melee", "ranged", "weapon")]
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
    """Return the routines that one way to attack allows, or None unless all of it is understood."""
    way = way.strip(" .").replace(" then makes", " makes")
    if opening := _OPENING.match(way):
        if not is_plain_phrase(opening[1] or ""):
            return None
        way = way[opening.end() :]
    # In `three attacks: one with ...`, the first number is only the sum.
    total = re.match(rf"{_COUNT} (?:melee |ranged )?attacks ?[:-]", way)
    listed = way[total.end() :] if total and _PART.search(way, total.end()) else way
    # `, only one of which can be a bite`
    only_one = re.search(r",? only one of which can be (?:an? |with its )?([a-z ]+)$", listed)
    listed = listed[: only_one.start()] if only_one else listed
    if _JOINING.sub("", _PART.sub("", listed)):
        return None
    if (
        total
        and sum(_COUNTS[part[1] or part[3]] for part in _PART.finditer(listed)) != _COUNTS[total[1]]
    ):
        return None
    limited_weapon = entry.weapon_called(only_one[1]) if only_one else None
    choices: list[list[list[str]]] = []  # for each part, the runs of attacks that it allows
    for part in _PART.finditer(listed):
        times = _COUNTS[part[1] or part[3]]
        names = _weapons(entry, (part[2] or part[4] or "").strip(" ,"), melee, ranged)
        if names is None:
            return None
        if not names:
            entry.leave_out_part("multiattack", part[0])
        elif limited_weapon:
            others = [name for name in names if name != limited_weapon["name"]]
            choices.append(
                [[limited_weapon["name"], *[name] * (times - 1)] for name in others] or [names]
            )
        else:
            choices.append([[name] * times for name in names])
    combinations = islice(product(*choices), _MAX_ROUTINES) if choices else ()
    return [[name for part in combination for name in part] for combination in combinations]


def _weapons(entry: Entry, named: str, melee: list[str], ranged: list[str]) -> list[str] | None:
    """Return the names of the weapons that `named` allows, or None if it is more than names."""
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
