"""This finds the resistances and immunities against each kind of damage, in stat blocks and marks.

What they then do to the damage is the game's own term, `damage_taken`.

A defence takes *points* off the damage, or leaves a *share* of it, such as a half. A `Live` value
is one that is known only in play, as when it depends on who the target is.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from des.config.compile.ruleset import Ruleset
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, combine
from des.config.formulas.names import Names
from des.config.formulas.scope import Scope
from des.documents.document import slug, text
from des.engine.choice.readings import Who
from des.formats.printed import size_rank, weapon_name
from des.formats.rider_file import Limited
from des.formats.scenario_file import MemberFile, SpellFile, WeaponFile
from des.formats.traits import Defence, tag

_NATURAL = "natural"
# For each of `DEFENCE_NAMES`: how defences combine, which of their fields, and its value with none.
_TOTALS = {
    "best_points": ("max", "less", Fraction(0)),
    "total_points": ("+", "less", Fraction(0)),
    "least_share": ("min", "share", Fraction(1)),
    "greatest_share": ("max", "share", Fraction(1)),
    "all_shares": ("*", "share", Fraction(1)),
}


Totals = dict[str, Fraction | Live]  # by each of `DEFENCE_NAMES`


class DamageKind(NamedTuple):
    """A kind of damage has types and tags. Of several `types`, the least resisted counts."""

    types: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()  # such as weapons, magic and silver

    @classmethod
    def of(cls, file: WeaponFile | SpellFile, scope: Scope, ruleset: Ruleset) -> DamageKind:
        """Return the kind of damage that this weapon or spell does."""
        if isinstance(file, WeaponFile):
            tags = ["missiles" if scope.values["missile"] else "melee"]
            physical = set(ruleset.file.physical_damage)
            is_energy = physical and file.damage_type and physical.isdisjoint(file.damage_type)
            if not is_energy:  # a defence against `weapons` does not stop fire, for example
                tags.insert(0, "weapons")
            if file.bonus > 0 or file.quality in ("magical", "speed"):
                tags.append("magic")
            tags += map(slug, weapon_name(text(file.name, None)).counts_as)
        else:
            tags = ["spells", "magic"] if scope.values["spell.is_magic"] else []
        return cls(tuple(file.damage_type), (*tags, *file.counts_as))

    def counting_as(self, words: Sequence[str], body: Sequence[DamageKind]) -> DamageKind:
        """Return a copy with more tags.

        `natural` adds all the tags of the natural weapons in `body`.
        """
        tags = [*self.tags, *words]
        if _NATURAL in words:
            tags += ["weapons", "melee", *(tag for damage_kind in body for tag in damage_kind.tags)]
        return DamageKind(self.types, tuple(tags))

    @property
    def type(self) -> str:
        """Return the first damage type, or an empty string if there is none."""
        return self.types[0] if self.types else ""

    @property
    def words(self) -> list[str]:
        """Return the damage types and the tags together, without repeats."""
        return list(dict.fromkeys((*self.types, *self.tags)))

    def meets(self, defence: Defence, damage_type: str) -> bool:
        """Return whether a defence applies, if the damage is dealt as this one of its types.

        Each entry of the defence's `unless` is a set of words that together bypass it, such as
        silver and magic.
        """
        words = set(self.words)
        is_bypassed = any(words.issuperset(way) for way in defence.unless)
        return defence.against in (damage_type, *self.tags) and not is_bypassed


def defences_against(ruleset: Ruleset, who: Who, kind: DamageKind) -> Totals:
    """Return the totals of someone's defences against a kind of damage, for `damage_taken`.

    If the damage has several types, the totals are those for the least resisted.
    """
    damage_types = kind.types or ("",)  # untyped damage can still be resisted by its tags
    best, *others = (_totals(ruleset, who, kind, damage_type) for damage_type in damage_types)
    for other in others:
        is_less_resisted = _lets_more_through(other, best)
        best = {name: _if_else(is_less_resisted, other[name], best[name]) for name in best}
    return best


def _totals(ruleset: Ruleset, who: Who, kind: DamageKind, damage_type: str) -> Totals:
    """Add up the defences of each stat block, and then those of whatever marks it has in play."""
    names = ruleset.names
    key = ("defences", who, kind, damage_type)
    totals = dict(names.once(key, lambda: _of_stat_blocks(names, who, kind, damage_type)))
    for mark_name, mark in ruleset.file.marks.items():
        applying = [defence for defence in mark.defences if kind.meets(defence, damage_type)]
        if applying:
            has_mark = names.has_mark(who, mark_name)
            mark_totals = _added_up(applying)
            for name, (operator, _, neutral) in _TOTALS.items():
                from_mark = _if_else(has_mark, mark_totals[name], neutral)
                totals[name] = combine(operator, totals[name], from_mark)
    return totals


def _of_stat_blocks(names: Names, who: Who, kind: DamageKind, damage_type: str) -> Totals:
    """Return the totals of each stat block's defences against one type of damage."""
    by_sheet = [
        _added_up(defence for defence in sheet.defences if kind.meets(defence, damage_type))
        for sheet in names.sheets
    ]
    return {name: _by_sheet(names, who, [totals[name] for totals in by_sheet]) for name in _TOTALS}


def _added_up(defences: Iterable[Defence]) -> dict[str, Fraction]:
    """Combine some defences into the five totals that `damage_taken` can read."""
    totals = {name: neutral for name, (_, _, neutral) in _TOTALS.items()}
    for defence in defences:
        for name, (operator, field, _) in _TOTALS.items():
            total = combine(operator, totals[name], Fraction(getattr(defence, field)))
            assert isinstance(total, Fraction)
            totals[name] = total
    return totals


def _by_sheet(names: Names, who: Who, values: list[Fraction]) -> Fraction | Live:
    """Return a value that is looked up in play: that of the stat block of whoever `who` is.

    `values` has one for each stat block.
    """
    # The engine's tables hold whole numbers, so put the values over a common denominator.
    denominator = math.lcm(*(value.denominator for value in values))
    numerators = [int(value * denominator) for value in values]
    return combine("/", names.stats.each(who, numerators), Fraction(denominator))


def _lets_more_through(first: Totals, second: Totals) -> Fraction | Live:
    """Return whether the first defences let more damage through: by share, and then by points."""
    first_share = combine("*", first["least_share"], first["greatest_share"])
    second_share = combine("*", second["least_share"], second["greatest_share"])
    has_fewer_points = combine("<", first["best_points"], second["best_points"])
    is_tied = combine("==", first_share, second_share)
    return _if_else(is_tied, has_fewer_points, combine(">", first_share, second_share))


def _if_else(test: Fraction | Live, yes: Fraction | Live, no: Fraction | Live) -> Fraction | Live:
    """Return a value that is `yes` if the test holds in play, and otherwise `no`."""
    if yes == no:
        return yes
    return arithmetic.numeric(arithmetic.choose(test, lambda: yes, lambda: no))


def tags_of_mark(ruleset: Ruleset, name: str) -> list[str]:
    """Return a mark's name and types. Immunity to any of these keeps the mark off."""
    file = ruleset.mark_files.get(slug(name))
    return [tag(text(name, None)), *(file.type if file else ())]


def can_affect(
    ruleset: Ruleset, who: Who, tags: Sequence[str], limits: Limited | None
) -> Fraction | Live:
    """Return whether something with these tags and limits can affect someone.

    It goes by the immunities of the stat block, and by those that marks give in play.
    """
    names = ruleset.names

    def of_stat_blocks() -> Fraction | Live:
        of_each = [
            int(not sheet.is_immune_to(*tags) and _is_within_limits(group.file, limits))
            for sheet, group in zip(names.sheets, names.lineup.groups, strict=True)
        ]
        return names.stats.each(who, of_each)

    if limits is None:  # the answer then depends only on `who` and the tags, so it is cached
        as_written = names.once(("immunity", who, *tags), of_stat_blocks)
    else:
        as_written = of_stat_blocks()
    is_made_immune = ruleset.names.is_made_immune(who, tags)
    if is_made_immune == 0:  # no mark can make it immune
        return as_written
    return arithmetic.junction([as_written, arithmetic.negation(is_made_immune)], either=False)


def _is_within_limits(member: MemberFile, limits: Limited | None) -> bool:
    """Return whether a member is of a type, size and level that these limits allow."""
    if limits is None:
        return True
    return (
        (not limits.affects or member.is_of(*limits.affects))
        and not member.is_of(*limits.spares)
        and size_rank(member.size) <= size_rank(limits.up_to_size)
        and (not limits.has("up_to_level") or member.hit_dice_count <= limits.up_to_level)
    )


def open_to_spell(ruleset: Ruleset, file: SpellFile, scope: Scope, harms: bool) -> Fraction | Live:
    """Return whether a spell can do anything to its target.

    Immunity to one part of the spell stops only that part.
    """
    tags = list(DamageKind.of(file, scope, ruleset).tags) if harms else []
    if harms and not file.has("damage"):  # damage meets its own defences, as it is dealt
        tags += file.damage_type
        if file.condition and not (file.plus or file.then):  # the condition is all that it does
            tags += tags_of_mark(ruleset, file.condition)
    return can_affect(ruleset, Who.TARGET, tags, file)


def threat_tags(ruleset: Ruleset, types: Sequence[str], condition: str) -> list[str]:
    """Return what a save is against: these damage types, and the condition with its types."""
    tags = [damage_type for damage_type in types if damage_type]
    if condition:
        tags += tags_of_mark(ruleset, condition)
    return tags


def save_bonus_against(ruleset: Ruleset, tags: Sequence[str]) -> Fraction | Live:
    """Return the target's `saves_against` bonus for these tags: its own, and that of its marks."""
    names = ruleset.names
    total = names.of_each(Who.TARGET, lambda member: member.save_bonus_against(*tags))
    for name, mark in ruleset.file.marks.items():
        bonuses = [mark.saves_against[tag] for tag in tags if tag in mark.saves_against]
        if bonuses:  # only a mark's best one counts
            from_mark = combine("*", names.mark_amount(Who.TARGET, name), Fraction(max(bonuses)))
            total = combine("+", total, from_mark)
    return total


def save_advantage_against(ruleset: Ruleset, tags: Sequence[str]) -> Fraction | Live:
    """Return whether the target, or a mark on it, has `advantage_against` any of these tags."""
    names = ruleset.names
    sources = [
        names.of_each(Who.TARGET, lambda member: bool({*tags} & {*member.advantage_against}))
    ]
    for name, mark in ruleset.file.marks.items():
        if {*tags} & {*mark.advantage_against}:
            sources.append(names.has_mark(Who.TARGET, name))
    return arithmetic.junction(sources, either=True)
