"""This module reads a printed list of spells as the spells of its game's catalog."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import PurePath

from des.documents.document import slug
from des.formats.scenario_file import USUAL_DC
from des.importer.entry import Entry, Keys
from des.importer.facts import FACTS, any_of
from des.importer.prose import items_of, name_and_detail, states_a_condition

_ORDINAL = r"(?:st|nd|rd|th)"
# What opens a line of the list: `3/day each:`, `At will-`, `2nd (5/day)-`, `1st level (4 slots):`
_HEADING = re.compile(
    rf"(?<![\w(/])(?:(?P<span>1st-(?=\d{_ORDINAL}))?"
    rf"(?P<level>\d{_ORDINAL}|0|cantrips)(?:[ -]level)?"
    r"(?: ?\((?P<slots>[^()]{1,20})\))?"
    r"|(?:(?P<daily>\d{1,2}) ?/ ?(?:day|week|month|year)(?: each)?|at[ -]will)"
    r"(?: \((?P<limit>[^()]{1,40})\))?|(?P<constant>constant))"
    r" ?[:-]+(?!level) ?"
)
# `cl 9` or `5th-level spellcaster`
_CASTER_LEVEL = re.compile(
    rf"\b(?:cl|caster level) ([1-9]\d?)|\b([1-9]\d?){_ORDINAL}[ -]level spellcaster"
)
_DC = re.compile(r"(?:spell )?(?:save )?\bdc ([1-9]\d?)")  # `spell save dc 13`
_PREPARED = re.compile(r"^(?:x ?)?(\d)\b(?!-)")  # the `2` of `fireball (2)` or `fireball (x2)`
# `level 5 version` or `cast at 5th level`
_OWN_LEVEL = re.compile(
    rf"\blevel ([1-9]) version|\b(?:(?:cast )?(?:at|as an?) )?([1-9]){_ORDINAL}[ -]level(?: spell)?"
)
_COMPONENTS = re.compile(r"(?:requiring|needs) only \w+ components")  # this `only` limits no spell
_SELF_ONLY = re.compile(r"\bself only")  # `invisibility (self only)`
_METAMAGIC = re.compile(rf"({any_of(FACTS['metamagic'])}) (.+)")  # `quickened fireball`
_EFFECT_KEYS = {"damage", "healing", "condition", "plus", "then", "on_cast", "summons", "grants"}
_SHAPES = {"area", "cone", "line"}
_TOUCH = 5  # feet
_SPELLS_PER_NOTE = 8


@dataclass(frozen=True)
class _Caster:
    """What the text above a list of spells says of all of them."""

    is_innate: bool
    introduction: str
    level: int | None  # its caster level
    suffix: str  # of the catalog's names for its class's own versions of spells

    def attack_bonus(self, is_touch: bool) -> int | None:
        """Return the printed bonus to hit with a spell that is cast by touch, or from afar."""
        how = r"(?:melee )?touch" if is_touch else r"ranged(?: touch)?"
        # `+7 to hit with spell attacks` or `+5 ranged touch`
        found = re.search(rf"([+-]\d\d?) (?:to hit with spell attacks|{how})", self.introduction)
        return int(found[1]) if found else None


def read_spells(
    entry: Entry, written: str, is_innate: bool, usual_level: int | None = None, suffix: str = ""
) -> None:
    """Add each spell of the list that the game plays, and leave the others out.

    `usual_level` is the caster level if none is printed. `suffix` picks a class's own version of a
    spell if the catalog has one, as `-mu` does for a magic-user.
    """
    # This drops footnotes: the `D` of `blessD`, and `D Domain spell ...`.
    written = re.sub(r"(?<=[a-z])[BDMS]\b|[;.]? D [Dd]omain.*", "", written).lower()
    is_limited = states_a_condition(_COMPONENTS.sub("", _HEADING.split(written)[0]))
    written = _as_a_list(entry, written)
    headings = list(_HEADING.finditer(written))
    if not headings or is_limited:
        entry.leave_out("innate spells" if is_innate else "spells")
        return
    introduction = written[: headings[0].start()]
    caster = _Caster(is_innate, introduction, _caster_level(introduction) or usual_level, suffix)
    missing: list[str] = []
    slots: dict[str, str] = {}
    ends = [*(heading.start() for heading in headings[1:]), len(written)]
    for heading, end in zip(headings, ends, strict=True):
        if not is_innate:
            slots |= _slots(heading)
        for item in items_of(written[heading.end() : end].strip(" -.")):
            name, detail = name_and_detail(item)
            name = re.sub(rf"\d{_ORDINAL}$", "", name)  # a closing `3rd`
            if heading["constant"] and name == "fly" and "fly" in entry.keys:
                continue  # its speed has it
            # Neither a constant spell nor one under `3/day (only at night)` is played.
            is_cast = not (heading["constant"] or heading["limit"])
            is_played = is_cast and _add_spell(entry, caster, heading, name, detail)
            if not is_played and name not in FACTS["harmless_spells"]:
                missing.append(name)
    entry.printed_slots |= slots
    # A level with no spell that is played still has slots for lower ones.
    if any(map(_is_cast_from_slots, entry.keys.get("spells", ()))):
        entry.keys["slots"] = entry.keys.get("slots", {}) | slots
    for start in range(0, len(missing), _SPELLS_PER_NOTE):
        entry.leave_out(f"spells: {', '.join(missing[start : start + _SPELLS_PER_NOTE])}")


def _is_cast_from_slots(spell: Keys) -> bool:
    """Return whether a spell is one of the catalog's, and has no number of uses of its own."""
    return "base" in spell and "uses" not in spell


def read_old_spells(entry: Entry, written: str, is_arcane: bool) -> bool:
    """Read a list such as `sleep, magic missile (x2)`.

    Return False if the catalog has none of them.
    """
    entry.check_lengths({"spells": written})
    is_by_level = _HEADING.search(written.lower())
    names = (name_and_detail(item)[0] for item in items_of(written.lower()))
    if not is_by_level and not any(_catalog_name(entry, name) for name in names):
        return False
    # `read_spells` expects a DC and a heading, which a plain list of names lacks.
    heading = "" if is_by_level else "1/day: "
    listed = f"save dc {USUAL_DC}. {heading}{written}"
    read_spells(entry, listed, is_innate=False, suffix="-mu" if is_arcane else "")
    return True


def played_spell(entry: Entry, name: str, suffix: str = "") -> str | None:
    """Return the catalog's name for a printed spell, or None unless the game plays it."""
    key = _catalog_name(entry, name + suffix) or _catalog_name(entry, name)
    has_an_effect = key and _definition(entry, key).keys() & _EFFECT_KEYS
    return key if has_an_effect else None


def _catalog_name(entry: Entry, name: str) -> str | None:
    """Return the catalog's name for a printed spell, even if the game gives it no effect."""
    names = (slug(name.replace("'", "").replace("/", " ")), FACTS["spell_names"].get(name))
    return next((key for key in names if key in entry.known.spells), None)


def _definition(entry: Entry, key: str) -> Keys:
    """Return the keys of a catalog spell, with those of the spell that it is based on."""
    spell = {str(name): value for name, value in entry.known.spells[key].items()}
    base = slug(spell.get("base") or key)
    if base == key:
        return spell
    return _definition(entry, base) | spell


def _is_the_games_own(entry: Entry, key: str) -> bool:
    """Return whether a spell comes from GAME/catalog, and not from the shared catalog under it."""
    where = entry.known.spells[key].where
    return where is not None and PurePath(where.source).parent.parent.name == entry.known.game


def _as_a_list(entry: Entry, written: str) -> str:
    """Rewrite `(1/Day). It can innately cast sleep, requiring ...` as a list of one."""
    single = re.fullmatch(
        r"(?:(\d/day)\.)?.{0,60}?can (?:innately )?cast ([a-z' ]+?) ?(\([^()]*\))?"
        r"(?:, requiring no (?:material )?components)?\.?"
        r"(?: \w+ (?:innate )?spellcasting ability is \w+\.?)?",
        written,
    )
    if not single:
        return written
    how_often, name, detail = single.groups()
    if not how_often:
        entry.guess(f"it can cast {name} once")
    return f"{how_often or '1/day'}: {name} {detail or ''}"


def _caster_level(written: str) -> int | None:
    """Return the caster level that a text prints, or None."""
    found = _CASTER_LEVEL.search(written)
    return int(found[1] or found[2]) if found else None


def _slots(heading: re.Match[str]) -> dict[str, str]:
    """Return the number of slots that a heading gives, by their level; empty if it gives none."""
    number = re.match(r"\d{1,2}", heading["slots"] or "")  # `4 slots`
    level = (heading["level"] or "0")[0]  # the `3` of `3rd`, or the `c` of `cantrips`
    if number is None or level in ("0", "c"):  # cantrips take no slots
        return {}
    return {level: number[0]}


def _add_spell(
    entry: Entry, caster: _Caster, heading: re.Match[str], name: str, detail: str
) -> bool:
    """Add one listed spell with the numbers printed for it, and return whether it is played."""
    feats, plain_name = _split_metamagic(entry, name)
    base = played_spell(entry, plain_name, caster.suffix)
    if base is None:
        return False
    definition = _definition(entry, base)
    is_aimed_at_foes = any(definition.get(key, "none") != "none" for key in ("save", "attack"))
    if is_aimed_at_foes and re.search(r"\b(?:self|willing)\b", detail):
        return False  # the catalog has only its use on an enemy
    spell: Keys = {"base": base}
    listed = entry.keys.get("spells", ())
    if feats:
        spell["name"] = name
    namesakes = [other for other in listed if other.get("base") == base]
    if namesakes:  # it is in two lists, and each entry needs a name of its own
        spell.setdefault("name", f"{name} {len(namesakes) + 1}")
    if caster.is_innate:
        spell["kind"] = "innate"
    spell |= _numbers(entry, caster, definition, detail)
    spell |= _uses(heading, detail, definition, caster.is_innate)
    if "grants" in definition:  # a reaction, which spends slots and has no numbers of its own
        if "uses" in spell or feats:
            return False
        if "save" in str(entry.known.features.get(slug(definition["grants"]))):
            entry.guess(f"the DC of its {name} comes from its scores, and is not the printed one")
    unread = _read_brackets(detail, spell, definition)
    for applied in feats:
        if not _apply_metamagic(applied, spell, definition):
            entry.leave_out(f'part of {name} ("{applied}")')
    if "uses" not in spell and feats:
        spell["metamagic"] = True  # which takes longer for one who has not prepared it
    entry.add("spells", spell)
    if not _is_the_games_own(entry, base):
        entry.guess(f"{plain_name} is as d20 has it, since {entry.known.game} has no such spell")
    if re.search(r"[a-z]", unread):
        entry.leave_out(f'part of {name} ("{detail}")')
    return True


def _read_brackets(detail: str, spell: Keys, definition: Keys) -> str:
    """Set any level or `self only` from a spell's brackets, and return their unread text."""
    understood = [_DC, _PREPARED, _CASTER_LEVEL]  # `_numbers` and `_uses` have read these
    own_level = _OWN_LEVEL.search(detail)
    if own_level and "uses" in spell:  # a spell that is cast from slots has no fixed level
        spell["level"] = own_level[1] or own_level[2]
        understood.append(_OWN_LEVEL)
    if _SELF_ONLY.search(detail) and not definition.keys() & _SHAPES:
        spell["range"] = 0
        understood.append(_SELF_ONLY)
    return re.sub(any_of(part.pattern for part in understood), "", detail)


def _split_metamagic(entry: Entry, name: str) -> tuple[list[str], str]:
    """Return the feats that open a name such as `quickened fireball`, and the spell's own name."""
    feats = []
    while not _catalog_name(entry, name):  # `silent image` is a spell's own name
        feat = _METAMAGIC.fullmatch(name)
        if feat is None:
            break
        feats.append(feat[1])
        name = feat[2]
    return feats, name


def _numbers(entry: Entry, caster: _Caster, definition: Keys, detail: str) -> Keys:
    """Return a spell's printed DC, attack bonus and caster level, if the spell needs them.

    This also sets the entry's `caster_level` to the first that its block prints. Only a different
    one goes on a spell.
    """
    numbers: Keys = {}
    dc = _DC.search(detail) or _DC.search(caster.introduction)
    if dc and _has_save(definition):
        numbers["dc"] = dc[1]
    bonus = caster.attack_bonus(is_touch=definition.get("range") == str(_TOUCH))
    if bonus is not None and definition.get("attack", "none") != "none":
        numbers["attack_bonus"] = bonus
    # a formula that reads `spell_attack` or `spell_to_hit`
    elif bonus is not None and re.search("spell.(?:attack|to.hit)", str(definition)):
        numbers |= {"attack": "none", "attack_bonus": bonus}  # its effects roll to hit
    if caster.level:
        entry.keys.setdefault("caster_level", caster.level)
    level = _caster_level(detail) or caster.level
    if level and level != entry.keys.get("caster_level"):
        numbers["caster_level"] = level
    elif not level and "caster_level" not in entry.keys and "caster_level" in str(definition):
        entry.guess("its caster level is its level or hit dice")
    return numbers


def _has_save(definition: Keys) -> bool:
    """Return whether a catalog spell allows a saving throw, so that a printed DC matters."""
    if definition.get("save", "none") != "none":
        return True
    # Damage to an area allows a save unless the spell says otherwise.
    is_burst = "save" not in definition and "damage" in definition and definition.keys() & _SHAPES
    # The later uses of a spell have no `on_cast`, and could not take a DC that only it needs.
    has_zone = "on_cast" in definition and "reuse" not in definition
    return bool(is_burst or has_zone or definition.keys() & {"plus", "then"})


def _uses(heading: re.Match[str], detail: str, definition: Keys, is_innate: bool) -> Keys:
    """Return the keys that say how often a listed spell can be cast, and from which level."""
    prepared = _PREPARED.match(detail)
    if heading["daily"]:
        return {"uses": prepared[1] if prepared else heading["daily"]}
    if heading["level"] in (None, "0", "cantrips"):
        return {"uses": "unlimited"}
    level = heading["level"][0]
    # Under `1st-5th level`, each spell keeps its own, and is cast from the slots that there are.
    keeps_level = definition.get("level", "1") == level or heading["span"]
    keys: Keys = {} if keeps_level else {"level": level}
    slots = _slots(heading).get(level)
    if not slots:  # a prepared spell can be cast once for each time that it is prepared
        return keys | {"uses": prepared[1] if prepared else 1}
    has_its_own_uses = is_innate or "kind" in definition  # a power is not cast from slots
    return keys | {"uses": slots} if has_its_own_uses else keys


def _apply_metamagic(feat: str, spell: Keys, definition: Keys) -> bool:
    """Change a spell as a metamagic feat does, and return whether that could be done."""
    if feat == "quickened":
        spell["quickened"] = True
    elif feat in ("maximized", "empowered"):
        amounts = [key for key in ("damage", "healing") if key in definition]
        has_the_other_feat = spell.keys() & amounts  # the two together do not multiply
        if not amounts or has_the_other_feat:
            return False
        for key in amounts:
            dice = str(definition[key])
            if feat == "maximized":
                dice = re.sub(r"(?<=[\d)])d(?=\d)", " * ", dice)  # `6d6` is `6 * 6`
            # `more_dice` marks it as a formula, as it may have no other name in it.
            spell[key] = f"more_dice(1, {dice})" + (" * 3 // 2" if feat == "empowered" else "")
    else:
        return feat in ("heightened", "silent", "still", "stilled")  # its level and DC are printed
    return True
