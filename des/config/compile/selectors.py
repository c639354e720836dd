"""Orders can pick targets and gear by keywords, such as `weakest enemy` and `melee`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from des.config.compile.abilities import Carried
from des.config.resolve.lineup import Lineup, MemberGroup
from des.documents.document import NAMED, after_named, slug
from des.documents.problems import InputError, unknown
from des.engine.plan.orders import Among, Prefers, Selector
from des.formats.scenario_file import MELEE, MISSILE, SpellFile

PREFERENCES = {prefers.value: prefers for prefers in Prefers}
TARGET_GROUPS = {among.value: among for among in (Among.ENEMIES, Among.ALLIES, Among.FRIENDS)}
SINGLE_TARGETS = {
    among.value: among for among in (Among.SELF, Among.WARDS, Among.ATTACKER, Among.CURRENT)
}
SINGLE_TARGETS["self"] = Among.SELF


def _spell(test: Callable[[SpellFile, bool], object]) -> Callable[[Carried], bool]:
    """Return a filter of gear that passes the spells which meet this test.

    The test is given the spell's keys, and whether the spell is harmful.
    """
    return lambda gear: isinstance(gear.file, SpellFile) and bool(test(gear.file, gear.is_harmful))


GEAR_KINDS: dict[str, Callable[[Carried], bool]] = {
    "weapon": lambda gear: gear.kind in MELEE + MISSILE,
    "melee": lambda gear: gear.kind in MELEE,
    "missile": lambda gear: gear.kind in MISSILE,
    "healing": _spell(lambda spell, harmful: spell.has("healing")),
    "bolt": _spell(lambda spell, harmful: spell.has("damage") and not spell.has_area),
    "blast": _spell(lambda spell, harmful: spell.has("damage") and spell.has_area),
    "hex": _spell(lambda spell, harmful: harmful and not spell.has("damage")),
    "buff": _spell(lambda spell, harmful: not harmful and (spell.condition or spell.then)),
    "harmful": _spell(lambda spell, harmful: harmful),
}


def gear_word(gear: Carried) -> str:
    """Return what an order's `with` has to say to mean only this piece of gear."""
    is_keyword = slug(gear.name) in GEAR_KINDS or after_named(gear.name)
    return f"{NAMED} {gear.name}" if is_keyword else str(gear.name)


def is_selector_keyword(name: str) -> bool:
    """Return whether a name reads as a selector's keyword, such as `enemy` or `weakest ally`."""
    words = [*TARGET_GROUPS, *SINGLE_TARGETS]
    phrases = [f"{prefers}-{word}" for prefers in PREFERENCES for word in words]
    return slug(name) in words + phrases


def for_harm(chosen: Selector, user: MemberGroup, lineup: Lineup) -> Selector:
    """Narrow a selector for a harmful action, so that it cannot pick the action's user.

    A name that is on both sides means the enemies.
    """
    if chosen.among is Among.ALLIES:
        return replace(chosen, among=Among.FRIENDS)
    enemies = [index for index in chosen.named if lineup.group_of[index].side != user.side]
    names_user = any(lineup.group_of[index] is user for index in chosen.named)
    return replace(chosen, named=enemies) if enemies or names_user else chosen


def selector(written: str, lineup: Lineup) -> Selector:
    """Read a target: a name, `enemy`, or either after a preference, as in `weakest acolyte`.

    Keywords win over members' names. To mean a member called `enemy`, write `named enemy`.
    """
    wanted = slug(written)
    # "weakest-acolyte" can be read as the preference "weakest" and the name "acolyte".
    readings = [
        (prefers, wanted.removeprefix(f"{word}-"))
        for word, prefers in PREFERENCES.items()
        if wanted.startswith(f"{word}-")
    ]
    for prefers, name in [*readings, (Prefers.NEAREST, written)]:
        among = (TARGET_GROUPS | SINGLE_TARGETS).get(slug(name))
        if among is not None:
            return Selector(among=among, prefers=prefers, named=[])
        for spelling in (after_named(name), name):  # `named enemy` is first read as `enemy`
            named = lineup.find(spelling) if spelling else None
            if named is not None:
                return Selector(among=Among.NAMED, prefers=prefers, named=named)
    raise _unknown_target(written, lineup)


def _unknown_target(written: str, lineup: Lineup) -> InputError:
    """Return the error for an unknown target, with a likely spelling or else what may be named."""
    phrases = [f"{word.replace('-', ' ')} {pool}" for word in PREFERENCES for pool in TARGET_GROUPS]
    names = [name for name in lineup.names() if "." not in name]
    error = unknown(written, "target", [*names, *phrases, *SINGLE_TARGETS])
    if "Did you mean" in str(error):
        return error
    return unknown(written, "target", [*names, "nearest enemy"])  # a shorter list to read
