"""Resistances and immunities, worked out at load for each sort of harm and each stat block."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from des.config.compile.ruleset import Ruleset
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, combine
from des.config.formulas.names import Names
from des.config.formulas.scope import Scope
from des.documents.document import slug, text
from des.engine.choice.readings import Who
from des.formats.printed import SIZES, weapon_name
from des.formats.rider_file import Limited
from des.formats.scenario_file import MemberFile, SpellFile, WeaponFile
from des.formats.traits import tag

_NATURAL = "natural"


@dataclass(frozen=True)
class _Defence:
    """The steps that change damage, in their order. Each of them rounds down."""

    less: int
    resistance: Fraction
    vulnerability: Fraction


@dataclass(frozen=True)
class Blow:
    """A sort of harm. Of several `types`, the one that does most counts."""

    types: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()  # such as weapons, magic and silver

    @classmethod
    def of(cls, file: WeaponFile | SpellFile, scope: Scope) -> Blow:
        """The sort of harm that this weapon or spell does."""
        if isinstance(file, WeaponFile):
            tags = ["weapons", "missiles" if scope.values["missile"] else "melee"]
            tags += ["magic"] * (file.bonus > 0 or file.quality in ("magical", "speed"))
            tags += map(slug, weapon_name(text(file.name, None)).counts_as)
        else:
            tags = ["spells", "magic"] if scope.values["spell.is_magic"] else []
        return cls(tuple(file.damage_type), (*tags, *file.counts_as))

    def counting_as(self, words: Sequence[str], body: Sequence[Blow]) -> Blow:
        """With more tags. `natural` is a melee weapon that counts as all that the `body`'s do."""
        tags = [*self.tags, *words]
        if _NATURAL in words:
            tags += ["weapons", "melee", *(tag for blow in body for tag in blow.tags)]
        return Blow(self.types, tuple(tags))

    @property
    def type(self) -> str:
        return self.types[0] if self.types else ""

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys((*self.types, *self.tags)))

    def against(self, member: MemberFile) -> _Defence:
        """Return what the member's defences do to this damage."""
        ways = [self._as_type(one, member) for one in self.types or ("",)]
        return max(ways, key=lambda way: (way.resistance * way.vulnerability, -way.less))

    def _as_type(self, harm_type: str, member: MemberFile) -> _Defence:
        """Defences of one sort do not stack: the best counts."""
        words = set(self.words)
        held = [
            one
            for one in member.defences
            if one.against in (harm_type, *self.tags)
            and not any(words.issuperset(way) for way in one.unless)
        ]
        shares = [Fraction(1), *(one.share for one in held)]
        return _Defence(max((one.less for one in held), default=0), min(shares), max(shares))


def defended(names: Names, who: Who, amount: Live, blow: Blow, is_part: bool) -> Live:
    """Harm after its victim's defences. What `is_part` of a blow loses no flat amount again."""
    members = [group.file for group in names.lineup.groups]
    if not any(member.defences for member in members):
        return amount
    ways = [blow.against(member) for member in members]
    left = combine("-", amount, names.stats.each(who, [0 if is_part else w.less for w in ways]))
    for shares in ([w.resistance for w in ways], [w.vulnerability for w in ways]):
        over = math.lcm(*(share.denominator for share in shares))
        times = names.stats.each(who, [int(share * over) for share in shares])
        left = combine("//", combine("*", left, times), Fraction(over))
    return arithmetic.live(left)


def tags_of_mark(ruleset: Ruleset, name: str) -> list[str]:
    """Immunity to any of these keeps the mark off."""
    file = ruleset.mark_files.get(slug(name))
    return [tag(text(name, None)), *(file.type if file else ())]


def is_open_to(member: MemberFile, tags: Sequence[str], limits: Limited | None) -> bool:
    """Whether something with these tags and limits can affect the member."""
    if member.is_immune_to(*tags):
        return False
    return limits is None or (
        (not limits.affects or member.is_of(*limits.affects))
        and not member.is_of(*limits.spares)
        and SIZES.index(member.size) <= SIZES.index(limits.up_to_size)
        and (not limits.has("up_to_level") or member.hit_dice_count <= limits.up_to_level)
    )


def open_to_spell(ruleset: Ruleset, file: SpellFile, scope: Scope, harms: bool) -> Fraction | Live:
    """Whether it can do anything to its target. Immunity to a part of it stops only that part."""
    tags = list(Blow.of(file, scope).tags) if harms else []
    if harms and not file.has("damage"):
        is_all = file.condition and not (file.plus or file.then)
        tags += [*file.damage_type, *(tags_of_mark(ruleset, file.condition) if is_all else ())]
    return ruleset.names.of_each(Who.TARGET, lambda one: is_open_to(one, tags, file))


def save_edge(ruleset: Ruleset, types: Sequence[str], condition: str) -> Fraction | Live:
    """What the target's `saves_against` adds, against harm of these types or this condition."""
    tags = [*types, *(tags_of_mark(ruleset, condition) if condition else ())]
    return ruleset.names.of_each(Who.TARGET, lambda one: one.save_edge(*tags))
