"""A guest is a creature of another game. This module brings in the rules that its gear needs."""

from __future__ import annotations

from functools import cache

from des.config.resolve import extras, library
from des.documents.document import Section, as_list, merged, section_of, slug, table

_SECTIONS = ("terms", "marks", "rolls", "pools")


def with_guest_keys(ruleset: Section) -> Section:
    """Return the ruleset plus the keys of members and gear that only its guests' games have."""
    for game in as_list(ruleset.find("guests")):
        keys_by_kind = section_of(_rules_of(str(game)), "keys").values()
        names = {slug(key) for keys in keys_by_kind for key in keys}
        ruleset = _with_definitions(ruleset, _rules_of(str(game)), names)
    return ruleset


def with_guest_definitions(ruleset: Section, names: set[str]) -> Section:
    """Return the ruleset plus definitions from its guests' games, for those `names` it lacks."""
    for game in as_list(ruleset.find("guests")):
        ruleset = _with_definitions(ruleset, _rules_of(str(game)), names)
    return ruleset


def _with_definitions(ruleset: Section, rules: Section, names: set[str]) -> Section:
    """Return the ruleset plus definitions copied from `rules`, which are another game's.

    A name is copied only if it is in `names`, and neither the ruleset nor its extras define it.
    """
    missing = {name for name in names if not extras.can_define(ruleset, name)}
    for section in _SECTIONS:
        if found := _entries_named(section_of(rules, section), missing):
            ruleset = ruleset.put(section, merged(found, section_of(ruleset, section)))
    for kind, keys in section_of(rules, "keys").items():
        if found := _entries_named(keys, missing):
            new_keys = table({kind: found}, found.where)
            ruleset = ruleset.put("keys", merged(new_keys, section_of(ruleset, "keys")))
    return ruleset


@cache
def _rules_of(game: str) -> Section:
    """Return all that a bundled game defines, in its own file and in its extras."""
    rules = Section()
    for path in [*library.of_game(game, "extras").values(), library.bundled("game")[game]]:
        document = library.read_bundled(path)
        for section in (*_SECTIONS, "keys"):
            combined = merged(section_of(rules, section), section_of(document, section))
            rules = rules.put(section, combined)
    return rules


def _entries_named(entries: Section, slugs: set[str]) -> Section:
    """Return those of the entries whose names have these slugs."""
    wanted = {name: entry for name, entry in entries.items() if slug(name) in slugs}
    return table(wanted, entries.where)
