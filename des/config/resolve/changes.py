"""This module sets a value in a scenario by its PATH, as `--set` and `--vary` do."""

from __future__ import annotations

from collections.abc import Iterable

from des.config.resolve import games
from des.config.resolve.catalog import GEAR_LISTS, Catalog, gear_list, gear_name, overridden
from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import (
    NAMED,
    Section,
    Text,
    as_list,
    as_table,
    row,
    slug,
    table,
    table_or_empty,
    text,
    where_of,
)
from des.documents.problems import InputError, input_error, quote, unknown
from des.formats import values
from des.formats.scenario_file import ScenarioFile, SideFile

# A PATH reserves these words. A side, member or gear with such a name needs `named.` in front.
_WITHIN_MEMBER = ("armor", "orders", "params", "rules")


def in_path(name: str) -> str:
    """Return a name as a PATH spells it. A member called `armor` is `named.armor`."""
    needs_prefix = _first_word(name) in (*_WITHIN_MEMBER, NAMED)
    return f"{NAMED}.{name}" if needs_prefix else name


def _first_word(path: str) -> str:
    """Return the slug of what comes before a path's first dot."""
    return slug(path.partition(".")[0])


def _is_param(path: str) -> bool:
    """Return whether a path within a side or a member is `params.NAME`."""
    return "." in path and _first_word(path) == "params"


def _put(owner: Section, path: Text, value: object) -> Section:
    """Return a side or a member with one key set, or with one of its `params`."""
    if not _is_param(path):
        return owner.put(path, value)
    name = text(path.partition(".")[2], path.where)
    params = as_table(owner.find("params"), "`params`").without(name)
    return owner.put("params", params.put(name, value))


def set_path(scenario: Section, path: Text, value: object, diagnostics: Diagnostics) -> Section:
    """Return a copy of the scenario, as written, with one value changed.

    The path is a key of the scenario, `rules.RULE`, `SIDE.KEY`, `SIDE.MEMBER.KEY` or `MEMBER.KEY`.
    """
    if len(path) > limits.FORMULA_LENGTH:
        raise input_error(path, f"a path is over the limit of {limits.FORMULA_LENGTH} characters")
    head, _, rest = path.partition(".")
    if slug(head) == "rules" and rest:
        return scenario.put("rules", _rules_with_added(scenario, text(rest, path.where), value))
    if not rest:
        if slug(path) not in ScenarioFile.spellings():
            raise unknown(path, "key of a scenario", ScenarioFile.spellings().values())
        return scenario.put(path, value)
    if scenario.find("encounters") is not None:
        return _set_in_day(scenario, path, value, diagnostics)
    return _set_in_sides(scenario, path, value, diagnostics)


def _set_in_sides(
    scenario: Section, path: Text, value: object, diagnostics: Diagnostics
) -> Section:
    """Return a scenario with a value set in one of its `sides`."""
    sides = as_table(scenario.find("sides"), "`sides`")
    side_name, path_in_side = _locate_side(sides, path)
    side = as_table(sides[side_name], "a side")
    changed = _set_in_side(scenario, side, path_in_side, value, diagnostics)
    return scenario.put("sides", sides.put(side_name, changed))


def _set_in_day(day: Section, path: Text, value: object, diagnostics: Diagnostics) -> Section:
    """Return a day with a value set in the encounter that a path names, or wherever it leads."""
    entries = list(as_list(day.find("encounters")))
    indexes, path_within = _locate_encounters(day, entries, path)
    is_whole_day = path_within is path
    is_own_key = "." not in path_within or _first_word(path_within) == "rules"
    errors = []
    tried = 0
    for index in indexes:
        entry = table_or_empty(entries[index])
        tried += 1
        try:
            if is_own_key and slug(path_within) == "rest":
                entries[index] = entry.put(path_within, value)
            elif is_own_key:
                entries[index] = set_path(entry, path_within, value, diagnostics)
            elif not is_whole_day and (found := _locate_in_party(day, path_within)):
                entries[index] = _set_for_party(day, entry, *found, value, diagnostics)
            else:
                entries[index] = _set_in_encounter(day, entry, path_within, value, diagnostics)
        except InputError as error:
            errors.append(error)
    if is_whole_day:
        tried += 1
        try:
            day = _set_in_sides(day, path, value, diagnostics)
        except InputError as error:
            errors.append(error)
    if len(errors) == tried:
        names = [name for part in (day, *entries) for name in _names_in(table_or_empty(part))]
        head = path.partition(".")[0]
        if is_whole_day and slug(head) not in map(slug, names):
            telling = [error for error in errors if error.problems[0].unknown is None]
            titles = [str(table_or_empty(entry).find("name") or "") for entry in entries]
            known = [*names, *filter(None, titles), "encounters", "rules"]
            raise telling[0] if telling else unknown(head, "side, member or encounter", known, path)
        # The error to show is from a part that has the name.
        raise next((error for error in errors if quote(head) not in str(error)), errors[0])
    return day.put("encounters", row(entries, where_of(day.find("encounters"))))


def _locate_encounters(day: Section, entries: list[object], path: Text) -> tuple[list[int], Text]:
    """Return the indexes of the encounters that a path is for, and the path within them.

    `encounters.2.distance` and `ambush.distance` name one. Any other path is for them all.
    """
    head, _, rest = path.partition(".")
    if slug(head) == "encounters":
        numbers = [str(index + 1) for index in range(len(entries))]
        if split := _split_prefix(text(rest, path.where), numbers):
            return [int(split[0]) - 1], split[1]
        cause = f"{quote(rest)} is not a key of one of the {len(entries)} encounters"
        raise input_error(path, cause, "Write encounters.NUMBER.KEY, counting rests too, from 1")
    parts = [table_or_empty(entry) for entry in entries]
    is_members_name = any(_split_name(path, _names_in(part)) for part in (day, *parts))
    indexes, path_within = [], path
    for index, entry in enumerate(parts):
        title = entry.find("name")
        if isinstance(title, str) and (split := _split_prefix(path, [title])):
            _, key = split
            is_fights_key = slug(key) in ScenarioFile.spellings() and slug(key) != "game"
            if not is_members_name or is_fights_key or _split_name(key, _names_in(entry)):
                indexes.append(index)
                path_within = key
    return indexes or list(range(len(entries))), path_within


def _names_in(scenario: Section) -> list[str]:
    """Return the names of the sides and members of a scenario or an encounter."""
    sides = table_or_empty(scenario.find("sides"))
    members = (table_or_empty(table_or_empty(side).find("members")) for side in sides.values())
    return [*sides, *(name for names in members for name in names)]


def _locate_in_party(day: Section, path: Text) -> tuple[str, Text] | None:
    """Return the day's own side that a path leads into, and the path within it, or None.

    The path must be to a key of that side, or of its members who are in every fight.
    """
    own_sides = table_or_empty(day.find("sides"))
    try:
        side, key = _locate_side(own_sides, path)
    except InputError:
        return None
    is_for_party = (
        "." not in key or _is_param(key) or _split_member(table_or_empty(own_sides[side]), key)
    )
    return (side, key) if is_for_party else None


def _set_for_party(
    day: Section, entry: Section, name: str, path: Text, value: object, diagnostics: Diagnostics
) -> Section:
    """Return an encounter with a value set, for that fight alone, in the day's own side `name`.

    The side and its members are added to the encounter if it does not list them. A key that cannot
    change for one fight is refused later, when the day is flattened.
    """
    own_side = as_table(day.find("sides")[name], "a side")
    sides = as_table(entry.find("sides"), "`sides`")
    side = as_table(sides.find(name), "a side")
    member_and_key = _split_member(own_side, path)
    if not member_and_key and _is_of_side_itself(path):
        return entry.put("sides", sides.put(name, _put(side, path, value)))
    members = _members(side)
    if member_and_key:
        member_names, key = [member_and_key[0]], member_and_key[1]
    else:  # the path is for everyone on the side, with any allies that the fight adds
        member_names, key = list(_members(own_side)), path
        for ally, member in members.without(*member_names).items():
            members = members.put(ally, _set_in_member(day, member, key, value, diagnostics))
    for member_name in member_names:
        changes = _put(table_or_empty(members.find(member_name)), key, value)
        members = members.put(member_name, changes)
    return entry.put("sides", sides.put(name, side.put("members", members)))


def _set_in_encounter(
    day: Section, entry: Section, path: Text, value: object, diagnostics: Diagnostics
) -> Section:
    """Return an encounter with a value set in its sides, but not in the day's own members."""
    own_sides = table_or_empty(day.find("sides"))
    sides = newcomers = as_table(entry.find("sides"), "`sides`")
    for name, side in sides.items():
        if own_sides.key(name) is not None:
            members = _members(side).without(*_members(own_sides.find(name)))
            newcomers = newcomers.put(name, as_table(side, "a side").put("members", members))
    catalogs = [*as_list(day.find("catalog")), *as_list(entry.find("catalog"))]
    fight = day.put("sides", newcomers).put("catalog", row(catalogs, None) if catalogs else None)
    for name, side in _set_in_sides(fight, path, value, diagnostics).find("sides").items():
        members = table({**_members(sides[name]), **_members(side)}, _members(side).where)
        sides = sides.put(name, as_table(side, "a side").put("members", members))
    return entry.put("sides", sides)


def _locate_side(sides: Section, path: Text) -> tuple[str, Text]:
    """Return the name of the side that a path leads into, and the path within that side.

    Both `orcs.chief.hp` and `chief.hp` give `orcs` and `chief.hp`.
    """
    if side_and_key := _split_name(path, sides):
        side, key = side_and_key
        # A member may have the name of a side. The side wins if it has such a key or member.
        if _is_side_key(sides[side], key) or not _sides_with_member(sides, path):
            return side, key
    owners = _sides_with_member(sides, path)
    if len(owners) != 1:
        raise _no_single_owner_error(sides, path, owners)
    if _first_word(path) in _WITHIN_MEMBER:  # here it is a member's name, so it is marked as one
        path = text(f"{NAMED}.{path}", path.where)
    return owners[0], path


def _rules_with_added(owner: Section, path: Text, value: object) -> list[object]:
    """Return the `rules` of a scenario or a member, with the rule `path: value` appended.

    The new rule is a layer of its own, so that it hides no part of an earlier rule.
    """
    return row([*as_list(owner.find("rules")), table({path: value}, path.where)], path.where)


def _members(side: object) -> Section:
    """Return a side's `members`."""
    return as_table(as_table(side, "a side").find("members"), "`members`")


def _sides_with_member(sides: Section, path: Text) -> list[str]:
    """Return the sides that have a member with which this PATH begins."""
    return [name for name, side in sides.items() if _split_name(path, _members(side))]


def _is_side_key(side: object, key: Text) -> bool:
    """Return whether a path is a key of sides, or starts with a member of this side."""
    return _is_of_side_itself(key) or _split_member(side, key) is not None


def _is_of_side_itself(path: Text) -> bool:
    """Return whether a path within a side is one of its own keys or parameters."""
    return slug(path) in SideFile.spellings() or _is_param(path)


def _split_member(side: object, path: Text) -> tuple[str, Text] | None:
    """Split a path into a member of this side and the rest. Return None if it names no member."""
    if _first_word(path) in _WITHIN_MEMBER:
        return None  # `armor.bonus` is a key of every member, even if one is called `armor`
    return _split_name(path, _members(side))


def _split_name(path: Text, names: Iterable[str]) -> tuple[str, Text] | None:
    """Split a path into one of these names and the rest, skipping any `named.` in front.

    Both `Ann.hp` and `named.Ann.hp` give `Ann` and `hp`. Return None if the path starts with none
    of the names.
    """
    names = list(names)
    word, _, rest = path.partition(".")
    if slug(word) == NAMED and (name_and_rest := _split_prefix(text(rest, path.where), names)):
        return name_and_rest
    return _split_prefix(path, names)


def _split_prefix(path: Text, names: list[str]) -> tuple[str, Text] | None:
    """Split a path into the longest of these names that it starts with, and the rest.

    A name may have dots in it, so `St. John.hp` can give `St. John` and `hp`. Return None if the
    path starts with none of the names.
    """
    dots = [index for index, letter in enumerate(path) if letter == "."]
    for dot in reversed(dots):
        head = path[:dot]
        matches = [name for name in names if slug(name) == slug(head)]
        if matches:
            # The exact spelling is preferred.
            best = matches[matches.index(head)] if head in matches else matches[0]
            return best, text(path[dot + 1 :], path.where)
    return None


def _set_in_side(
    scenario: Section, side: Section, path: Text, value: object, diagnostics: Diagnostics
) -> Section:
    """Return a side with a value set: in the side itself, in one member, or in all its members."""
    members = _members(side)
    if member_and_key := _split_member(side, path):
        name, key = member_and_key
        member = _set_in_member(scenario, members[name], key, value, diagnostics)
        return side.put("members", members.put(name, member))
    if _is_of_side_itself(path):
        return _put(side, path, value)
    return side.put("members", _set_in_all_members(scenario, members, path, value, diagnostics))


def _set_in_all_members(
    scenario: Section, members: Section, path: Text, value: object, diagnostics: Diagnostics
) -> Section:
    """Return the members with a value set in each that has a place for it.

    For example, `longbow.ammo` changes only those with a longbow. It is an error if none has one.
    """
    changed = members
    errors = []
    for name, member in members.items():
        try:
            changed = changed.put(name, _set_in_member(scenario, member, path, value, diagnostics))
        except InputError as error:
            errors.append(error)
    if len(errors) == len(members):
        # No member took it. Unless an error says more, the first word was meant as a member.
        if errors and _says_what_is_wrong(errors[0]):
            raise errors[0]
        raise unknown(path.partition(".")[0], "member", members, path)
    return changed


def _says_what_is_wrong(error: InputError) -> bool:
    """Return whether an error is worth showing: it is no unknown name, or it suggests a name."""
    problem = error.problems[0]
    return problem.unknown is None or bool(problem.guess)


def _set_in_member(
    scenario: Section, written: object, path: Text, value: object, diagnostics: Diagnostics
) -> Section:
    """Return a member with a value set: in the member, or in its armor, rules, orders or gear."""
    member = _as_mapping(written)
    if "." not in path:
        return _with_key(member, path, value)
    catalog = games.catalog_for(scenario, member, diagnostics)
    filled = catalog.member(member)
    if _is_param(path):
        return _put(member.put("params", filled.find("params")), path, value)
    if split := _split_prefix(path, ["armor", "rules", "orders"]):
        part, key = split
        if part == "armor":
            return member.put("armor", _with_key(_as_mapping(filled.find("armor")), key, value))
        if part == "rules":
            return member.put("rules", _rules_with_added(filled, key, value))
        return member.put("orders", _set_in_orders(as_list(filled.find("orders")), key, value))
    section, gear = _set_in_gear(filled, catalog, path, value)
    return member.put(section, gear)


def _set_in_gear(
    member: Section, catalog: Catalog, path: Text, value: object
) -> tuple[str, list[object]]:
    """Set a key of one piece of a member's gear, for a path such as `longbow.ammo`.

    Return the name of the list that holds the gear, such as `weapons`, and a changed copy of it.
    """
    names: list[str] = []  # of the gear so far, as a second `dagger` is called `dagger-2`
    for section in GEAR_LISTS:
        entries = gear_list(member, section)
        for index, entry in enumerate(entries):
            written_name = catalog.gear(section, entry).find("name")
            valid_name = values.name(written_name) if written_name else None
            name = gear_name(valid_name, section, names)
            names.append(name)
            if split := _split_name(path, [name]):
                _, key = split
                entries[index] = _with_key(_as_mapping(entry), key, value)
                return section, row(entries, path.where)
    raise unknown(path.rpartition(".")[0], "weapon, spell or item", ["armor", *names], path)


def _set_in_orders(orders: list[object], path: Text, value: object) -> list[object]:
    """Return the orders with one key of one order set, for a path such as `2.target`."""
    split = _split_name(path, (str(number + 1) for number in range(len(orders))))
    if not split:
        cause = f"{quote(path)} is not a key of one of the {len(orders)} orders"
        raise input_error(path, cause, "Write MEMBER.orders.NUMBER.KEY, counting from 1")
    order_number, key = split
    index = int(order_number) - 1
    changed = _with_key(_as_mapping(orders[index], "do"), key, value)
    return row([*orders[:index], changed, *orders[index + 1 :]], path.where)


def _with_key(entry: Section, key: Text, value: object) -> Section:
    """Return a copy of an entry with one key overridden."""
    return overridden(entry, table({key: value}, entry.where or key.where))


def _as_mapping(written: object, key: str = "base") -> Section:
    """Return a value as a mapping. A lone word becomes the value of `key`."""
    if isinstance(written, Text):
        return table({key: written}, written.where)
    return as_table(written, "it")


def _no_single_owner_error(sides: Section, path: Text, owners: list[str]) -> InputError:
    """Return the error for a path that starts with no side or member, or with more than one."""
    head = path.partition(".")[0]
    if owners:
        fix = f"Write {' or '.join(f'{side}.{path}' for side in owners)}"
        return input_error(path, f"{quote(head)} is on more than one side", fix)
    names = [*sides, "rules", *(name for side in sides.values() for name in _members(side))]
    group, _, number = head.rpartition("-")
    if number.isdigit() and slug(group) in map(slug, names):  # as in `goblin-2`
        fix = f"Set it for all of {quote(group)}, or list this one apart"
        return input_error(path, f"{quote(head)} shares its stat block", fix)
    return unknown(head, "side or member", names, path)
