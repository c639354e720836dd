"""This finds the keys of stat blocks that only other rulesets or games have a use for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from des.config.compile.order_compiler import OrderCompiler
from des.config.compile.ruleset import Ruleset
from des.config.compile.unread import values_read
from des.config.formulas import stat_names
from des.config.resolve import extras, library
from des.formats.model import Model
from des.formats.scenario_file import ScenarioFile, WeaponFile

_MEMBER_KEYS = ("wing", "priority", "attacks", "size", "ready")
# Keys that count only through a game's formulas, each with a word that is in the names for it.
_READ_BY_THE_GAME = {
    **dict.fromkeys(("save", "saves", "save_target", "save_targets", "saves_against"), "_save"),
    "advantage_against": "_save",
    "attack_bonus": "attack_bonus",
    "armor": "armor_bonus",
    "dr": "block.dr",
    **dict.fromkeys(("surprised", "surprises"), "surprised"),
}
_GEAR_KEYS = ("casting_time", "quickened", "metamagic", "quality", "str_rating")


def unused_keys(compilers: Iterable[OrderCompiler]) -> Iterator[tuple[str, object]]:
    """Yield the PATH and value of each written key that had no effect on its stat block."""
    for orders in compilers:
        group = orders.abilities.group
        used = _keys_used(orders)
        for key in _MEMBER_KEYS:
            if group.file.has(key) and key not in used:
                yield f"{group.name}.{key}", group.file.place(key)
        for gear in orders.abilities.carried:
            for key in _GEAR_KEYS:
                if gear.file.has(key) and key not in used and not _counts_anyway(gear.file, key):
                    yield f"{group.name}.{gear.name}.{key}", gear.file.place(key)


def warn_of_unused_keys(
    ruleset: Ruleset, scenario: ScenarioFile, compilers: list[OrderCompiler]
) -> list[str]:
    """Warn of the keys that the user wrote and no rule could read, and return their PATHs."""
    paths = [path for path, value in unused_keys(compilers) if library.is_users(value)]
    if not paths:
        return []
    # An action is worked out only when it is first needed, so the ruleset's text has the last word.
    read = _keys_behind(values_read(ruleset, scenario))
    paths = [path for path in paths if path.split(".")[-1] not in read]
    if paths:
        ruleset.diagnostics.warn(f"{ruleset.file.name} has no use for {', '.join(paths)}")
    return paths


def warn_of_keys_of_other_games(ruleset: Ruleset) -> None:
    """Report the keys that every member may have, but that this game's rules never read."""
    if extras.allowed_in(ruleset.file.written):  # an extra that is not loaded may read them
        return
    files: list[Model] = [
        *ruleset.files,
        *(part for group in ruleset.names.lineup.groups for part in group.file.parts),
    ]
    names_read = " ".join(ruleset.read_by(source for file in files for source in file.formulas()))
    paths = [
        f"{group.name}.{key}"
        for group in ruleset.names.lineup.groups
        for key, word in _READ_BY_THE_GAME.items()
        if group.file.has(key)
        and library.is_users(group.file.place(key))
        and word not in names_read
    ]
    if paths:
        ruleset.diagnostics.warn(f"{ruleset.file.game} has no use for {', '.join(paths)}")


def _keys_used(orders: OrderCompiler) -> set[str]:
    """Return the keys of a stat block that went into any of its actions.

    `attacks` and `ready` can take effect though no formula reads them, so they are checked apart.
    """
    member = orders.abilities.group.file
    used = _keys_behind(orders.abilities.scope.read)
    used |= _keys_behind(orders.ruleset.read_by(["squares_across"]))  # which no action reads
    if any(len(routine) == member.attacks for routine in orders.routines):
        used.add("attacks")  # it is the number of the routine's blows
    if not member.ready or any(action.ready_at for action in orders.ruleset.file.actions.values()):
        used.add("ready")
    return used


def _keys_behind(names: Iterable[str]) -> set[str]:
    """Return the keys of a stat block that these names in formulas stand for."""
    keys = {stat_names.KEY_OF.get(name, name) for name in names if name != "weapon_size"}
    if "has_casting_time" in keys:
        keys.add("casting_time")
    return keys


def _counts_anyway(gear: Model, key: str) -> bool:
    """Return whether a key counts though no formula reads it, as `quality: magical` does."""
    return key == "quality" and isinstance(gear, WeaponFile) and gear.quality == "magical"
