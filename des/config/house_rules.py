"""Gathering a ruleset into one document: `extends`, `like`, and the changes under `rules`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from des.config import library, limits, values
from des.config.document import Table, Text, as_table, merged, row, slug, table, text
from des.config.problems import InputError, mistake, note, noting, quote, unknown
from des.config.ruleset_file import ActionFile, RulesetFile

_NAMED_SECTIONS = ("options", "terms", "actions", "marks", "breaks")


def gather(ruleset: object, chain: tuple[Path, ...] = ()) -> Table:
    """A ruleset by name, by path or written in place, with all that it extends."""
    if isinstance(ruleset, Table):
        document = ruleset
    else:
        path = library.find("ruleset", values.word(ruleset))
        check_chain([*map(str, chain)], str(path.resolve()), ruleset, "extends")
        chain, document = (*chain, path.resolve()), library.read(path)
        if document.find("name") is None:
            document = document.put("name", text(path.stem, document.where))
    parent = document.find("extends")
    own = document.without("extends", "rules")
    whole = _merge(Table() if parent is None else gather(parent, chain), own)
    return change(whole, as_table(document.find("rules"), "`rules`"), None)


def change(ruleset: Table, rules: Table, notes: list[str] | None) -> Table:
    """Apply house rules. Given `notes`, one that only other rulesets know is noted and skipped."""
    for key, value in rules.items():
        try:
            ruleset = _change_one(ruleset, key, value)
        except InputError as error:
            if notes is not None and _suits_another(key, value):
                notes.append(f"{ruleset.find('name')} has no use for rules.{key}")
            else:
                note(error)
    return ruleset


def spell_out(ruleset: Table) -> Table:
    """Replace each `like` by what it copies."""
    actions = _section(ruleset, "actions")
    whole = table({}, actions.where)
    for name in actions:
        with noting():
            if actions[name] is not None:
                whole[name] = _whole_action(actions, name, [])
    return ruleset.put("actions", whole)


def others() -> Iterator[Table]:
    """The bundled rulesets, for telling a name that is foreign from one that is misspelt."""
    return map(_bundled, library.bundled("ruleset"))


def check_chain(chain: list[str], link: str, at: object, key: str) -> None:
    if link in chain or len(chain) >= limits.CHAIN:
        links = " -> ".join(Path(one).name for one in (*chain, link))
        trouble = (
            "goes round in a cycle" if link in chain else f"is past the limit of {limits.CHAIN}"
        )
        raise mistake(at, f"`{key}` {trouble}: {links}")


@cache
def _bundled(name: str) -> Table:
    return spell_out(gather(text(name, None)))


def _suits_another(key: str, value: object) -> bool:
    for other in others():
        try:
            _change_one(other, key, value)
        except InputError:
            continue
        return True
    return False


def _section(ruleset: Table, name: str) -> Table:
    return as_table(ruleset.find(name), f"`{name}`", ruleset)


def _change_one(ruleset: Table, key: str, value: object) -> Table:
    if value is None:
        raise mistake(key, f"the rule {quote(key)} has no value")
    for section in _NAMED_SECTIONS:
        if _section(ruleset, section).key(key) is not None:
            if section == "actions":
                value = _in_long_form(
                    _whole_action(_section(ruleset, section), key, []), key, value
                )
            elif section == "terms":
                _check_rows(_section(ruleset, section).find(key), key, value)
            return _merge(ruleset, table({section: table({key: value}, None)}, None))
    if slug(key) not in RulesetFile.spellings() or slug(key) in ("extends", "rules"):
        known = [name for section in _NAMED_SECTIONS for name in _section(ruleset, section)]
        raise unknown(key, "rule", [*known, *RulesetFile.spellings().values()])
    return _merge(ruleset, table({key: value}, None))


def _check_rows(old: object, key: str, value: object) -> None:
    if isinstance(value, Table) and value.find("by") is None:
        if not isinstance(old, Table):
            raise mistake(value, f"{quote(key)} is one value, not a table")
        for name in value:
            if old.key(name) is None and old.find("otherwise") is None:
                raise unknown(name, f"row of {key}", old.without("by"))


def _in_long_form(action: Table, name: str, value: object) -> Table:
    """Under `rules`, `longbow: {aim: 5}` is short for `longbow: {phases: {aim: {ticks: 5}}}`."""
    phases = _section(action, "phases")
    if isinstance(value, Text) and len(phases) == 1:
        value = table({next(iter(phases)): value}, value.where)
    changes = as_table(value, f"rules.{name}, whose phases are {', '.join(phases)},")
    long_form = table({}, changes.where)
    for key, item in changes.items():
        if phases.key(key) is not None:
            long_form = merged(long_form, table({"phases": table({key: item}, None)}, None))
        elif slug(key) in ActionFile.spellings():
            long_form = merged(long_form, table({key: item}, None))
        else:
            raise unknown(key, f"phase of {name}", phases)
    return long_form


def _merge(base: Table, changes: Table) -> Table:
    if changes.find("options") is not None:
        old, options = _section(base, "options"), _section(changes, "options")
        chosen = {key: _choose(old.find(key), key, value) for key, value in options.items()}
        changes = changes.put("options", table(chosen, options.where))
    for section, phases in (("actions", "phases"), ("breaks", "penalty")):
        if changes.find(section) is not None:
            entries = _section(changes, section)
            long = {key: _with_long_phases(entry, phases) for key, entry in entries.items()}
            changes = changes.put(section, table(long, entries.where))
    return merged(base, changes)


def _choose(choices: object, key: str, value: object) -> object:
    """An option keeps its choices, with the chosen one first."""
    if not isinstance(choices, list) or not isinstance(value, Text):
        return value
    if {slug(choice) for choice in choices} == {"true", "false"}:
        value = text(str(values.flag(value)).lower(), value.where)
    if slug(value) not in map(slug, choices):
        raise unknown(value, f"choice for {key}", choices)
    return row(sorted(choices, key=lambda choice: slug(choice) != slug(value)), value.where)


def _with_long_phases(entry: object, key: str) -> object:
    """`aim: 5` changes the phase's length, and keeps the rest of it."""
    if not isinstance(entry, Table) or not isinstance(phases := entry.find(key), Table):
        return entry
    long = {
        name: table({"ticks": phase}, phase.where) if isinstance(phase, Text) else phase
        for name, phase in phases.items()
    }
    return entry.put(key, table(long, phases.where))


def _whole_action(actions: Table, name: str, chain: list[str]) -> Table:
    if actions.key(name) is None:
        raise unknown(name, "action", actions)
    check_chain(chain, slug(name), name, "like")
    action = as_table(actions.find(name), "an action")
    like = action.find("like")
    if like is not None:
        parent = _whole_action(actions, values.word(like), [*chain, slug(name)])
        action = merged(parent.without("about"), action.without("like"))
    phases = _section(action, "phases")
    kept = {key: phase for key, phase in phases.items() if phase is not None}
    return action.put("phases", table(kept, phases.where))
