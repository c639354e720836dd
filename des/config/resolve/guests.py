"""A guest is a creature of another game. This module brings in the rules that its gear needs."""

from __future__ import annotations

from functools import cache

from des.config.resolve import extras, library
from des.documents.document import Section, as_list, as_table, merged, slug, table

_SECTIONS = ("terms", "marks", "rolls", "pools")


def with_their_keys(ruleset: Section) -> Section:
    """Return the ruleset plus the keys of members and gear that only its guests' games have."""
    for game in as_list(ruleset.find("guests")):
        keys_by_holder = _section(_rules_of(str(game)), "keys").values()
        names = {slug(key) for keys in keys_by_holder for key in keys}
        ruleset = _with_definitions(ruleset, _rules_of(str(game)), names)
    return ruleset


def with_their_definitions(ruleset: Section, names: set[str]) -> Section:
    """Return the ruleset plus each of these names that only its guests' games define."""
    for game in as_list(ruleset.find("guests")):
        ruleset = _with_definitions(ruleset, _rules_of(str(game)), names)
    return ruleset


def _with_definitions(ruleset: Section, rules: Section, names: set[str]) -> Section:
    """Return the ruleset plus what `rules` has for these names, if it has no way to define them."""
    missing = {name for name in names if not extras.can_define(ruleset, name)}
    for section in _SECTIONS:
        if found := _only(_section(rules, section), missing):
            ruleset = ruleset.put(section, merged(found, _section(ruleset, section)))
    for holder, keys in _section(rules, "keys").items():
        if found := _only(keys, missing):
            new_keys = table({holder: found}, found.where)
            ruleset = ruleset.put("keys", merged(new_keys, _section(ruleset, "keys")))
    return ruleset


@cache
def _rules_of(game: str) -> Section:
    """Return all that a bundled game defines, in its own file and in its extras."""
    rules = Section()
    for path in [*library.of_game(game, "extras").values(), library.bundled("game")[game]]:
        document = library.read_bundled(path)
        for section in (*_SECTIONS, "keys"):
            combined = merged(_section(rules, section), _section(document, section))
            rules = rules.put(section, combined)
    return rules


def _only(entries: Section, slugs: set[str]) -> Section:
    """Return those of the entries whose names have these slugs."""
    wanted = {name: entry for name, entry in entries.items() if slug(name) in slugs}
    return table(wanted, entries.where)


def _section(document: Section, name: str) -> Section:
    """Return a section of a document, which is empty if it is missing."""
    return as_table(document.find(name), f"`{name}`")
