"""This module completes a member's spells: forms, higher slots, later uses and summons."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from des.config.resolve import features
from des.config.resolve.catalog import Catalog, is_copy
from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import (
    Section,
    as_list,
    as_table,
    from_python,
    row,
    slug,
    table,
    text,
    where_of,
)
from des.documents.problems import InputError, Where, input_error
from des.formats import traits, values
from des.formats.model import correct_keys
from des.wording import possessive

_SLOT_POOLS = "spell-slots"  # the extra that gives each level of `slots` a pool
_EFFECT_KEYS = ("damage", "healing", "condition", "plus", "then", "on_cast", "summons")
_SECTIONS = ("spells", "items")
_SHARED_BY_FORMS = ("kind", "level", "uses", "recharge", "dc", "caster_level")
_FIRST_USE_ONLY = (
    *("reuse", "reuse_for", "on_cast", "summons", "concentration"),
    *("recharge", "casting_time", "form_of", "left_out"),
)
_SUMMONS_KEYS = ("creature", "count", "most", "lasts")
_MAX_SUMMONED = 100
# Each creature that waits to be summoned slows every fight down, so one caster gets no more than
# this many of a kind, or enough for the fewest castings if that is more.
_MAX_WAITING = 30
_FEWEST_CASTINGS = 2  # a rule may give a spent use back


def without_unplayed(member: Section, defined_features: Section) -> Section:
    """Return a member without its spells that have no effect, and list those under `left_out`.

    If no spell that uses a slot remains, its `slots` are removed too.
    """
    spells = as_list(member.find("spells"))
    unplayed = [spell for spell in spells if is_unplayed(spell)]
    if not unplayed:
        return member
    names = ", ".join(str(spell.find("name")).replace("-", " ") for spell in unplayed)
    played = [spell for spell in spells if not is_unplayed(spell)]
    member = with_note(member, f"spells: {names}")
    member = member.put("spells", row(played, None)) if played else member.without("spells")
    has_use_for_slots = any(map(_is_spell, played)) or _spends_slots(member, defined_features)
    return member if has_use_for_slots else member.without("slots")


def _spends_slots(member: Section, defined_features: Section) -> bool:
    """Return whether any of a member's features `requires` the pools that stand for slots."""
    held = features.held_by(member, defined_features).values()
    return any(_SLOT_POOLS in as_list(feature.find("requires")) for feature in held)


def with_note(member: Section, note: str) -> Section:
    """Return a member with one more note under `left_out`."""
    notes = [*as_list(member.find("left_out")), text(note, member.where)]
    return member.put("left_out", row(notes, member.where))


def with_granted_features(member: Section, defined_features: Section) -> Section:
    """Return a member with each spell that `grants` a feature replaced by that feature.

    Such a spell, as a reaction is, spends `slots`. It is left to be reported as not played if the
    member has none, if the spell has `uses` of its own, or if the game lacks the feature.
    A spell that grants a trait of its own name is different: its `uses` become the trait's value.
    """
    spells = []
    for spell in as_list(member.find("spells")):
        feature = spell.find("grants")
        if feature is None:
            spells.append(spell)
            continue
        if slug(feature) == slug(spell.find("type") or ""):
            member = member.put(feature, spell.find("uses"))
            continue
        uses_slots = member.find("slots") and _is_spell(spell) and spell.find("uses") is None
        if not uses_slots or defined_features.key(feature) is None:
            spells.append(spell.put("left_out", text("it needs `slots`", spell.where)))
        elif member.key(feature) is None:  # the member may have turned it off
            member = member.put(feature, text("true", where_of(feature)))
    return member.put("spells", row(spells, None)) if spells else member.without("spells")


def with_slots_dealt(member: Section) -> Section:
    """Return a `prepared` member with its `slots` turned into `uses` of its spells.

    Each spell is prepared once, and the slots that are left over hold more copies, in the order of
    the list. A level keeps its slots if it has too many spells, or if `pools` has spent some.
    """
    if not features.is_on(member.find("prepared")) or member.find("slots") is None:
        return member
    slots = {level: _slot_count(n) for level, n in traits.slots(member.find("slots")).items()}
    spells = list(as_list(member.find("spells")))
    copies_listed = {i: _copies_of(spell) for i, spell in enumerate(spells) if _is_spell(spell)}
    # A spell that is known only by name has no level, so a full list is judged by its length.
    has_unknown_levels = any(map(is_unplayed, spells))
    is_full_list = has_unknown_levels and sum(copies_listed.values()) == sum(slots.values())
    pools = as_table(member.find("pools"), "`pools`")
    shared: dict[str, object] = {}
    for level, count in slots.items():
        of_level = [i for i in copies_listed if _level_of(spells[i]) == level]
        takers = [i for i in of_level if spells[i].find("uses") is None]
        left_over = 0 if is_full_list else count - sum(copies_listed[i] for i in of_level)
        free = len(takers) + left_over
        if (takers and left_over < 0) or pools.key(f"spell_slots_{level}"):
            shared[text(str(level), member.where)] = text(str(max(0, free)), member.where)
            continue
        for place, i in enumerate(takers):
            copies = len(range(place, free, len(takers)))
            spells[i] = spells[i].put("uses", text(str(copies), member.where))
    member = member.put("spells", row(spells, None)) if spells else member
    member = member.without("prepared", "slots")
    return member.put("slots", table(shared, member.where)) if shared else member


def _slot_count(written: str) -> int:
    """Read how many slots of one level a `prepared` member has."""
    if not written.isdecimal():
        cause = "the `slots` of a `prepared` member must be plain numbers"
        raise input_error(written, cause, "Write a number, or `prepared: false`")
    return values.whole(written, 0)


def _copies_of(spell: Section) -> int:
    """Return how many slots a spell fills: its `uses` if they are a number, or else one."""
    uses = spell.find("uses")
    return values.whole(uses, 0, limits.NUMBER) if str(uses).isdecimal() else 1


def _level_of(spell: Section) -> int:
    """Return a spell's level, which is 1 unless it is written."""
    return values.whole(spell.find("level") or text("1", None))


def with_other_forms(member: Section, catalog: Catalog) -> Section:
    """Return a member with the `forms` of each of its spells and items listed after it."""

    def spell_and_forms(section: str, spell: Section) -> list[Section]:
        forms = [catalog.gear(section, written) for written in as_list(spell.find("forms"))]
        return [spell.without("forms"), *(_as_form_of(spell, form) for form in forms)]

    return _with_each_spell_replaced(member, spell_and_forms)


def with_variants(member: Section, defined_features: Section) -> Section:
    """Return a member with a copy of each spell that the `variants` of its features are `of`.

    The variant `twinned` of `haste` is a form called `twinned haste`, with some keys replaced.
    """
    spells = as_list(member.find("spells"))
    names = {slug(str(_name_of(spell))) for spell in spells}
    originals = [spell for spell in spells if not is_copy(spell)]
    copies = []
    for giver, feature in features.held_by(member, defined_features).items():
        for prefix, written in as_table(feature.find("variants"), "`variants`").items():
            variant = as_table(written, "a variant")
            if variant.find("of") is None:
                raise input_error(prefix, "a variant needs `of`, the spells that it is for")
            types = {slug(values.word(name)) for name in as_list(variant.find("of"))}
            for spell in originals:
                spell_type = spell.find("type") or _name_of(spell)
                name = text(f"{prefix} {_name_of(spell)}", spell.where)
                # A stored member has its copies already.
                if slug(str(spell_type)) in types and slug(name) not in names:
                    changes = {"name": name, "type": spell_type, "form_of": _name_of(spell)}
                    changes["given_by"] = text(slug(giver), spell.where)
                    copy = _changed(spell.without("left_out"), changes)
                    copies.append(_changed(copy, variant.without("of")))
    return member.put("spells", row([*spells, *copies], None)) if copies else member


def _as_form_of(spell: Section, form: Section) -> Section:
    """Return `form` as another way to cast `spell`, with that spell's level, uses and so on."""
    shared = {key: spell.find(key) for key in _SHARED_BY_FORMS}
    if not _takes_dc(form):
        del shared["dc"]  # a `dc` with no save is an error
    shared["form_of"] = _name_of(spell)
    return _changed(form.without("forms", *_SHARED_BY_FORMS), shared)


def with_later_uses(member: Section) -> Section:
    """Return a member with an entry such as `flame (again)` after each spell that has `reuse`."""

    def spell_and_later_use(section: str, spell: Section) -> list[Section]:
        if spell.find("reuse") is None:
            return [spell.without("reuse")]
        return [spell.without("reuse"), _later_use(spell)]

    return _with_each_spell_replaced(member, spell_and_later_use)


def _with_each_spell_replaced(
    member: Section, replacements: Callable[[str, Section], list[Section]]
) -> Section:
    """Return a member with each spell and item replaced by `replacements(section, spell)`."""
    for section in _SECTIONS:
        entries = []
        for spell in as_list(member.find(section)):
            entries += replacements(section, spell)
        if entries:
            member = member.put(section, row(entries, None))
    return member


def with_upcast_spells(member: Section, only_spare_slots: bool) -> Section:
    """Return a member with a copy of each slot spell for each higher level of its slots.

    A slot pays for one casting of a spell of its level or lower. With `only_spare_slots`, copies
    are made only for the levels at which the member has slots but no spell.
    """
    spells = as_list(member.find("spells"))
    if member.find("slots") is None:
        return member
    if any(spell.find("upcast_of") for spell in spells):  # a stored member has its copies already
        return member
    slot_levels = sorted(traits.slots(member.find("slots")))
    levels = [_level_of(spell) for spell in spells]
    spare_levels = [slot for slot in slot_levels if slot not in levels]
    usable = spare_levels if only_spare_slots else slot_levels
    completed = []
    for spell, level in zip(spells, levels, strict=True):
        uses_slots = _is_spell(spell) and spell.find("uses") is None and not spell.find("recharge")
        can_upcast = uses_slots and level > 0  # a cantrip, of level 0, cannot
        higher = [slot for slot in usable if slot > level] if can_upcast else []
        if higher and level not in slot_levels and not only_spare_slots:
            # There is no slot of its own level, so the spell itself moves up to the next one.
            spell = spell.put("level", text(str(higher.pop(0)), spell.where))
        completed += [spell, *(_upcast(spell, slot) for slot in higher)]
    return member.put("spells", row(completed, None))


def with_summons_declared(
    name: str, member: Section, diagnostics: Diagnostics
) -> tuple[Section, dict[str, Section]]:
    """Turn each `summons` of the member called `name` into a `summon` effect under `on_cast`.

    Return the changed member, and the members to add to its side, by name. Those have names such as
    `Ann's wolf`, and wait outside the fight until they are summoned.
    """
    calls: dict[str, list[_Call]] = {}
    for section in _SECTIONS:
        spells = list(as_list(member.find(section)))
        for index, spell in enumerate(spells):
            if spell.find("summons") is None:
                continue
            summons = _read_summons(spell, diagnostics)
            creature_name = f"{possessive(name)} {str(summons['creature']).replace('-', ' ')}"
            count = summons.find("count") or text("1", spell.where)
            where = spell.where or Where(name)
            most, castings = _most_summoned(count, summons), _most_castings(member, spell)
            calls.setdefault(creature_name, []).append(
                _Call(summons["creature"], most, castings, where)
            )
            call = {"member": creature_name, "count": count, "lasts": summons.find("lasts")}
            on_cast = [*as_list(spell.find("on_cast")), from_python({"summon": call}, where)]
            spells[index] = spell.without("summons").put("on_cast", row(on_cast, where))
            member = member.put(section, row(spells, None))
    summoned: dict[str, Section] = {}
    for creature_name, of_creature in calls.items():
        needed = sum(call.most * call.castings for call in of_creature)
        fewest = _FEWEST_CASTINGS * max(call.most for call in of_creature)
        waiting = max(fewest, min(needed, _MAX_WAITING))
        summoned[creature_name] = _waiting_member(member, of_creature[0], waiting)
        if waiting < needed:
            note = f"summoning more than {waiting} of {creature_name} in one fight"
            diagnostics.warn(f"not played for {name}: {note}")
            member = with_note(member, note)
    return member, summoned


class _Call(NamedTuple):
    """A spell or item brings at most `most` of a creature, and can be cast `castings` times."""

    creature: object
    most: int
    castings: int
    where: Where


def _most_castings(member: Section, spell: Section) -> int:
    """Return how often a member can cast a spell, or a great many times if no number says so."""
    if spell.find("upcast_of"):  # the spell that it is a copy of counts the higher slots
        return 0
    uses, slots = spell.find("uses"), member.find("slots")
    counts: list[object]
    if uses is not None or spell.find("recharge"):
        counts = [uses]
    elif slots is not None and _is_spell(spell):
        counts = [n for level, n in traits.slots(slots).items() if level >= _level_of(spell)]
    else:
        return 1
    return sum(int(str(n)) if str(n).isdecimal() else limits.NUMBER for n in counts)


def _waiting_member(summoner: Section, call: _Call, count: int) -> Section:
    """Return a member with `count` creatures for each of those whom `summoner` stands for."""
    casters = values.whole(summoner.find("count") or text("1", None), 0, limits.MEMBERS)
    member = {"base": call.creature, "count": count * casters, "summoned": True}
    if summoner.find("game"):
        member["game"] = summoner["game"]
    waiting: Section = from_python(member, call.where)
    return waiting


def _most_summoned(count: object, summons: Section) -> int:
    """Return the most creatures that one casting can bring: `most`, or the highest `count`."""
    if summons.find("most") is not None:
        return values.whole(summons["most"], 1, _MAX_SUMMONED)
    try:
        dice = values.dice(count)
    except InputError:
        cause = "a `count` that is a formula needs `most`, the most that can come"
        raise input_error(count, cause) from None
    highest_roll = sum(dice.faces) + dice.bonus
    # It is read as if it were written, to get the usual error if it is out of range.
    return values.whole(text(str(highest_roll), summons.where), 1, _MAX_SUMMONED)


def _read_summons(spell: Section, diagnostics: Diagnostics) -> Section:
    """Return a spell's `summons` as a mapping. A lone name is its `creature`."""
    written = spell.find("summons")
    if isinstance(written, str):
        return table({"creature": written}, spell.where)
    summons = correct_keys(as_table(written, "`summons`"), _SUMMONS_KEYS, "a summons", diagnostics)
    if summons.find("creature") is None:
        raise input_error(written, "`summons` needs a `creature`")
    return table({slug(key): value for key, value in summons.items()}, summons.where)


def _later_use(spell: Section) -> Section:
    """Return the innate power by which a spell that is still in effect is used again, at no cost.

    It is a copy of the spell, with any keys under `reuse` replaced.
    """
    name = _name_of(spell)
    power = {
        "name": text(f"{name} (again)", spell.where),
        "type": spell.find("type") or name,
        "kind": text("innate", spell.where),
        "level": spell.find("level") or text("1", spell.where),  # which makes it magic
        "uses": text("unlimited", spell.where),
        "reuse_of": name,
    }
    reuse = spell.find("reuse")

    if not isinstance(reuse, Section) and not values.flag(reuse):
        raise input_error(reuse, "`reuse` is `true`, or the keys that differ", "Leave it out")
    later_use = _changed(spell.without(*_FIRST_USE_ONLY), power)
    return _changed(later_use, reuse) if isinstance(reuse, Section) else later_use


def _changed(spell: Section, changes: Mapping[str, Any]) -> Section:
    """Return a spell with some keys replaced. A key whose new value is None is removed."""
    kept = {key: value for key, value in changes.items() if value is not None}
    return table({**spell.without(*changes), **kept}, spell.where)


def _name_of(spell: Section) -> object:
    """Return a spell's name, or "spell" if it has none."""
    return spell.find("name") or text("spell", spell.where)


def _takes_dc(spell: Section) -> bool:
    """Return whether a spell has anything that could call for a save."""
    return any(spell.find(key) for key in ("save", "then", "plus", "on_cast"))


def _upcast(spell: Section, slot_level: int) -> Section:
    """Return a copy of a spell that is cast from a slot of this level."""
    name = _name_of(spell)
    changes: dict[str, Any] = {
        "name": text(f"{name} (level {slot_level})", spell.where),
        "type": spell.find("type") or name,
        "level": text(str(slot_level), spell.where),
        "upcast_of": name,
    }
    return _changed(spell.without("left_out", "form_of"), changes)


def _is_spell(entry: Section) -> bool:
    """Return whether an entry under `spells` is a spell, and not an innate power or a breath."""
    return slug(str(entry.find("kind") or "spell")) == "spell"


def is_unplayed(spell: Section) -> bool:
    """Return whether a spell has a note of what is left out, and no effect at all."""
    return spell.find("left_out") is not None and all(
        spell.find(key) is None for key in _EFFECT_KEYS
    )
