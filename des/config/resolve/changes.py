"""Setting a value by its PATH, as `--set` and `--vary` do."""

from __future__ import annotations

from collections.abc import Iterable

from des.config.resolve.catalog import GEAR_LISTS, Catalog, gear_list, gear_name, overridden
from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import NAMED, Section, Text, as_list, as_table, row, slug, table, text
from des.documents.problems import InputError, input_error, quote, unknown
from des.formats import values
from des.formats.scenario_file import ScenarioFile, SideFile

# Our words that a dot can follow. A thing of the user's with such a name needs `named.` in front.
_WITHIN_MEMBER = ("armor", "orders", "rules")


def in_path(name: str) -> str:
    """Return how a PATH spells the name of a side, a member or a piece of gear."""
    is_ours = slug(name.partition(".")[0]) in (*_WITHIN_MEMBER, NAMED)
    return f"{NAMED}.{name}" if is_ours else name


def set_path(scenario: Section, path: Text, value: object, diagnostics: Diagnostics) -> Section:
    """Return a copy of the scenario, as written, with one value changed."""
    if len(path) > limits.FORMULA_LENGTH:
        raise input_error(path, f"a path is over the limit of {limits.FORMULA_LENGTH} characters")
    head, _, rest = path.partition(".")
    if slug(head) == "rules" and rest:
        return scenario.put("rules", _and_rule(scenario, text(rest, path.where), value))
    if not rest:
        if slug(path) not in ScenarioFile.spellings():
            raise unknown(path, "key of a scenario", ScenarioFile.spellings().values())
        return scenario.put(path, value)
    sides = as_table(scenario.find("sides"), "`sides`")
    if found := _split(path, sides):
        side, key = found
        if _is_side_key(sides[side], key) or not _owners(sides, path):
            changed = _set_in_side(
                scenario, as_table(sides[side], "a side"), key, value, diagnostics
            )
            return scenario.put("sides", sides.put(side, changed))
    owners = _owners(sides, path)
    if len(owners) != 1:
        raise _nobody(sides, path, owners)
    changed = _set_in_side(
        scenario, as_table(sides[owners[0]], "a side"), _outright(path), value, diagnostics
    )
    return scenario.put("sides", sides.put(owners[0], changed))


def _and_rule(owner: Section, path: Text, value: object) -> list[object]:
    """Return the owner's `rules` with one more at the end,
    so that neither hides part of the other.
    """
    return row([*as_list(owner.find("rules")), table({path: value}, path.where)], path.where)


def _outright(path: Text) -> Text:
    """Prefix a PATH so that its first word is read as a name, if it could be read as a key."""
    is_ours = slug(path.partition(".")[0]) in _WITHIN_MEMBER
    return text(f"{NAMED}.{path}", path.where) if is_ours else path


def _members(side: object) -> Section:
    """Return a side's `members`."""
    return as_table(as_table(side, "a side").find("members"), "`members`")


def _owners(sides: Section, path: Text) -> list[str]:
    """Return the sides that have a member with which this PATH begins."""
    return [name for name, side in sides.items() if _split(path, _members(side))]


def _is_side_key(side: object, key: Text) -> bool:
    """Return whether a word is a key of a side, or the name of one of its members."""
    return slug(key) in SideFile.spellings() or _member_in(side, key) is not None


def _member_in(side: object, path: Text) -> tuple[str, Text] | None:
    """Split a path into a member of this side and the rest,
    or return None if it names no member.
    """
    is_ours = slug(path.partition(".")[0]) in _WITHIN_MEMBER
    return None if is_ours else _split(path, _members(side))


def _split(path: Text, names: Iterable[str]) -> tuple[str, Text] | None:
    """Return the name that the path starts with, and the rest. A name may have dots in it."""
    names = list(names)
    word, _, rest = path.partition(".")
    if slug(word) == NAMED and (found := _starting(text(rest, path.where), names)):
        return found
    return _starting(path, names)


def _starting(path: Text, names: list[str]) -> tuple[str, Text] | None:
    """Split a path into the longest of these names that it starts with, and the rest."""
    for at in reversed([at for at, letter in enumerate(path) if letter == "."]):
        head = path[:at]
        for name in sorted((n for n in names if slug(n) == slug(head)), key=lambda n: n != head):
            return name, text(path[at + 1 :], path.where)
    return None


def _set_in_side(
    scenario: Section, side: Section, path: Text, value: object, diagnostics: Diagnostics
) -> Section:
    """Return a side with a value set: in the side itself, in one member, or in all its members."""
    members = _members(side)
    if found := _member_in(side, path):
        name, key = found
        return side.put(
            "members",
            members.put(name, _set_in_member(scenario, members[name], key, value, diagnostics)),
        )
    if slug(path) in SideFile.spellings():
        return side.put(path, value)
    # Any other key is set for each member that has a place for it.
    changed, errors = members, []
    for name, member in members.items():
        try:
            changed = changed.put(name, _set_in_member(scenario, member, path, value, diagnostics))
        except InputError as error:
            errors.append(error)
    if len(errors) == len(members):
        if errors and (errors[0].problems[0].guess or not errors[0].problems[0].unknown):
            raise errors[0]
        raise unknown(path.partition(".")[0], "member", members, path)
    return side.put("members", changed)


def _set_in_member(
    scenario: Section, written: object, path: Text, value: object, diagnostics: Diagnostics
) -> Section:
    """Return a member with a value set: in the member itself, or in its armor, rules, orders or
    gear.
    """
    member = _long(written)
    if "." not in path:
        return _with(member, path, value)
    catalog = Catalog.of(scenario, diagnostics)
    whole = catalog.member(member)
    names: list[str] = []
    if found := _starting(path, ["armor"]):
        return member.put("armor", _with(_long(whole.find("armor")), found[1], value))
    if found := _starting(path, ["rules"]):
        return member.put("rules", _and_rule(whole, found[1], value))
    if found := _starting(path, ["orders"]):
        return member.put("orders", _set_in_orders(as_list(whole.find("orders")), found[1], value))
    for section in GEAR_LISTS:
        entries = gear_list(whole, section)
        for at, entry in enumerate(entries):
            name = catalog.gear(section, entry).find("name")
            names.append(gear_name(name and values.name(name), section, names))
            if found := _split(path, names[-1:]):
                entries[at] = _with(_long(entry), found[1], value)
                return member.put(section, row(entries, path.where))
    raise unknown(path.rpartition(".")[0], "weapon, spell or item", ["armor", *names], path)


def _set_in_orders(orders: list[object], path: Text, value: object) -> list[object]:
    """Return the orders with one key of one order set, for a path such as `2.target`."""
    found = _split(path, (str(number + 1) for number in range(len(orders))))
    if not found:
        cause = f"{quote(path)} is not a key of one of the {len(orders)} orders"
        raise input_error(path, cause, "Write MEMBER.orders.NUMBER.KEY, counting from 1")
    at = int(found[0]) - 1
    changed = _with(_long(orders[at], "do"), found[1], value)
    return row([*orders[:at], changed, *orders[at + 1 :]], path.where)


def _with(entry: Section, key: Text, value: object) -> Section:
    """Return a copy of an entry with one key overridden."""
    return overridden(entry, table({key: value}, entry.where or key.where))


def _long(written: object, key: str = "base") -> Section:
    """Return a value as a mapping. A lone word becomes the value of `key`."""
    if isinstance(written, Text):
        return table({key: written}, written.where)
    return as_table(written, "it")


def _nobody(sides: Section, path: Text, owners: list[str]) -> InputError:
    """Return the error for a path that starts with no side or member, or with more than one."""
    head = path.partition(".")[0]
    if owners:
        fix = f"Write {' or '.join(f'{side}.{path}' for side in owners)}"
        return input_error(path, f"{quote(head)} is on more than one side", fix)
    names = [*sides, "rules", *(name for side in sides.values() for name in _members(side))]
    group, _, number = head.rpartition("-")
    if number.isdigit() and slug(group) in map(slug, names):
        fix = f"Set it for all of {quote(group)}, or list this one apart"
        return input_error(path, f"{quote(head)} shares its stat block", fix)
    return unknown(head, "side or member", names, path)
