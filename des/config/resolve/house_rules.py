"""This module gathers a ruleset into one document, applying `extends`, `like` and `rules`."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from des.config.resolve import extras, library
from des.documents import limits
from des.documents.cache import Cache
from des.documents.diagnostics import STRICT, Diagnostics
from des.documents.document import (
    Section,
    Text,
    as_list,
    as_table,
    merged,
    nested,
    row,
    section_of,
    slug,
    table,
    table_or_empty,
    text,
    where_of,
)
from des.documents.problems import InputError, Problem, input_error, nearest, quote, unknown
from des.formats import values
from des.formats.model import correct_keys
from des.formats.ruleset_file import ActionFile, RulesetFile
from des.formats.scenario_file import DEFAULT_GAME
from des.formats.sheet_file import SheetKeyFile

_NAMED_SECTIONS = (
    "options",
    "terms",
    "actions",
    "marks",
    "breaks",
    "rolls",
    "triggers",
    "offers",
    "pools",
    "riders",
    "before_cast",
    "on_cast",
)
_TAKE_NEW_NAMES = (*_NAMED_SECTIONS, "phases", "penalty", "plus", "gaits", "let")
# An entry with any of these keys is meant to be new, however like an old one its name is.
_NEW_ON_PURPOSE = ("does", "like", "order", "before")
_TYPO_SIMILARITY = 0.8
_cache = Cache(64)


def gather(ruleset: object, diagnostics: Diagnostics, game: Section | None = None) -> Section:
    """Return a ruleset by name, by path or written in place, merged with all that it extends.

    Given a `game`, the ruleset is laid over that in place of the default game, d20.
    """
    return _gather(ruleset, game, diagnostics, chain=(), bundled_only=False)


def _gather_bundled(name: str, diagnostics: Diagnostics) -> Section:
    """Gather the bundled ruleset or game of this name, even if the user has a file so named."""
    return _gather(text(name, None), None, diagnostics, chain=(), bundled_only=True)


def _gather(
    ruleset: object,
    game: Section | None,
    diagnostics: Diagnostics,
    chain: tuple[Path, ...],
    bundled_only: bool,
) -> Section:
    """Read one ruleset, gather the one that it extends, and lay the first over the second.

    `chain` has the files that led here, to catch a cycle. With `bundled_only`, a name is not
    looked for among the user's files.
    """
    if isinstance(ruleset, Section):
        path = None
        written = ruleset
    else:
        path = _file_named(values.word(ruleset), bundled_only, diagnostics)
        if game is not None and path in library.bundled("game").values():
            # The chain has come down to a game, and the chosen game takes its place.
            _refuse_other_game(ruleset, path, game)
            return game
        check_chain([*map(str, chain)], str(path.resolve()), ruleset, "extends")
        chain = (*chain, path.resolve())
        written = library.read(path, diagnostics)
    document = correct_keys(
        written, RulesetFile.spellings().values(), RulesetFile.what, diagnostics
    )
    parent = document.find("extends")
    if parent is None:
        base = _game_under(document, game)
    else:
        parent_is_bundled = bundled_only or _is_bundled_game(path)
        base = _gather(parent, game, diagnostics, chain, bundled_only=parent_is_bundled)
    extended = _cache.by_identity(
        (base, document),
        lambda: _extend(base or Section(), document, path, diagnostics),
        diagnostics,
    )
    return brought_up_to_date(extended, diagnostics)


def _file_named(name: str, bundled_only: bool, diagnostics: Diagnostics) -> Path:
    """Return the file of a ruleset. A user's file comes first, unless `bundled_only` is set."""
    if bundled_only:
        return library.bundled("ruleset", parts=True)[name]
    return library.find("ruleset", name, diagnostics)


def _refuse_other_game(name: object, path: Path, chosen_game: Section) -> None:
    """Refuse to extend the bundled game at `path`, unless it is d20 or the chosen game."""
    is_default = path == library.bundled("game")[DEFAULT_GAME]
    is_chosen = path.parent.name == chosen_game.find("game")  # a game's folder has its name
    if not (is_default or is_chosen):
        cause = f"this ruleset is for the game {name}, and not for {chosen_game.find('game')}"
        raise input_error(name, cause, "Write `extends: d20`, which stands for any game")


def gather_game(game: object, diagnostics: Diagnostics) -> Section | None:
    """Return a game by name, by path or written in place, or None if it is the default one."""
    if game is None:
        return None
    if isinstance(game, Section):
        document = game
        name = "the scenario's own"
    else:
        path = library.find("game", values.word(game), diagnostics)
        if path == library.bundled("game")[DEFAULT_GAME]:
            return None
        document = library.read(path, diagnostics)
        name = path.stem

    def gather_with_name() -> Section:
        """Gather the game with its name under `game`, which the rulesets over it inherit."""
        game_name = document.find("game") or document.find("name") or text(name, document.where)
        return gather(document.put("game", game_name), diagnostics)

    gathered = _cache.by_identity((document,), gather_with_name, diagnostics)
    if gathered.find("tick") is not None:
        cause = f"{quote(gathered.find('game'))} has a `tick`, so it is a ruleset and not a game"
        raise input_error(game, cause, "Name it under `ruleset`")
    return gathered


def _is_bundled_game(path: Path | None) -> bool:
    """Return whether a path is that of a bundled game, or of a part of one."""
    return path in library.bundled("game", parts=True).values()


def _game_under(ruleset: Section, game: Section | None) -> Section | None:
    """Return the chosen game, to lay under a ruleset that extends nothing, or None if not needed.

    A ruleset that already has another game merged into it is refused.
    """
    own_game = ruleset.find("game")
    if game is None or own_game == game.find("game"):
        return None
    # A ruleset from a log or a result is complete. If it names no game, it has d20 in it.
    is_stored = ruleset.where is not None and ruleset.where.stored
    if own_game is not None or is_stored:
        cause = f"this ruleset has the game {own_game or DEFAULT_GAME} written into it"
        raise input_error(ruleset, cause, "Choose a ruleset too, or leave the game as it is")
    return game


def _extend(
    base: Section, document: Section, path: Path | None, diagnostics: Diagnostics
) -> Section:
    """Merge a document into the `base` ruleset that it extends, then apply its `rules`.

    `path` is the document's file, if it has one. A game may adjust a bundled ruleset, as 5e does
    with `under: {rounds: ...}`, and those changes come last.
    """
    changes = document.without("extends", "rules")
    if path is not None and changes.find("name") is None:
        changes = changes.put("name", text(path.stem, changes.where))
    is_bundled = path is not None and library.is_bundled(path)
    if base and not is_bundled:  # only a user's file is searched for typos
        for error in _typos(base, changes):
            diagnostics.record(error)
    extended = change(_merge(base, changes), document.find("rules"), None, diagnostics)
    if path is not None and is_bundled:
        changes_by_game = section_of(section_of(base, "under"), path.stem)
        return _merge(extended, changes_by_game)
    return extended


def change(
    ruleset: Section, rules: object, notes: list[str] | None, diagnostics: Diagnostics
) -> Section:
    """Return the ruleset with house rules applied. `rules` is a mapping, or a list of them.

    A rule that does not fit is an error. But if `notes` is a list, a rule that would fit another
    bundled ruleset is skipped, and a note of that is appended.
    """
    for layer in as_list(rules):
        with diagnostics.continue_on_error():
            for path, written in as_table(layer, "`rules`").items():
                ruleset = _apply_or_report(ruleset, path, written, notes, diagnostics)
    return ruleset


def _apply_or_report(
    ruleset: Section, path: str, written: object, notes: list[str] | None, diagnostics: Diagnostics
) -> Section:
    """Return the ruleset with the house rule `path: written` applied, or unchanged if that fails.

    A failure is recorded as an error or, if the rule is meant for another ruleset, in `notes`.
    """
    key, value = _split_rule(ruleset, path, written)
    try:
        return _change_one(ruleset, key, value, diagnostics)
    except InputError as error:
        if notes is None or _is_typo_or_ambiguous(error):
            diagnostics.record(error)
        elif _suits_some_bundled_ruleset(key, value, diagnostics):
            skipped = f"{ruleset.find('name')} has no use for rules.{path}"
            notes.append(text(skipped, where_of(path)))
        else:
            diagnostics.record(error)
    return ruleset


def _is_typo_or_ambiguous(error: InputError) -> bool:
    """Return whether a rule was meant for this ruleset, but is misspelled or ambiguous.

    The guess for a name that is simply unknown does not count, as another ruleset may have it.
    """
    problem = error.problems[0]
    return bool(problem.guess) and problem.unknown is None


def _split_rule(ruleset: Section, path: str, value: object) -> tuple[str, object]:
    """Split a rule at its first dot: `longbow.aim: 5` gives `longbow` and `{aim: 5}`.

    The name of a term that has a dot in it, such as `block.is_living`, is kept whole.
    """
    name = path.removeprefix("terms.")
    if "." in name and section_of(ruleset, "terms").key(name) is not None:
        return text(name, where_of(path)), value
    [(key, rest)] = nested(path, value).items()
    return key, rest


def brought_up_to_date(ruleset: Section, diagnostics: Diagnostics) -> Section:
    """Return a ruleset with any d20 rules added that it lacks because an old version stored it.

    Those rules were then built into the engine. Such a ruleset is recognized by having a term of
    d20, but not a section that d20 has gained since. Any other is returned unchanged.
    """
    terms = section_of(ruleset, "terms")
    is_from_0_1 = ruleset.find("rolls") is None and terms.key("armor_class")
    is_from_0_2 = ruleset.find("sheet") is None and terms.key("dead_at")
    if not (is_from_0_1 or is_from_0_2):
        return ruleset
    core = _gather_bundled(DEFAULT_GAME, diagnostics)
    cache_key = (core, ruleset, None)  # the None sets it apart from the keys of `_gather`
    if is_from_0_1:
        return _cache.by_identity(cache_key, lambda: _merge(core, ruleset), STRICT)
    return _cache.by_identity(
        cache_key, lambda: _upgraded_from_0_2(ruleset, core, diagnostics), diagnostics
    )


def _upgraded_from_0_2(ruleset: Section, core: Section, diagnostics: Diagnostics) -> Section:
    """Add to a ruleset stored by version 0.2.0 the parts of d20 (`core`) that were built in."""
    built_in = library.read_bundled(Path(__file__).with_name("built_in.yaml"))
    core_terms = section_of(core, "terms")
    terms = {name: core_terms[name] for name in built_in["terms"]}
    ruleset = ruleset.put("terms", table(terms | section_of(ruleset, "terms"), core_terms.where))
    for stored, added in built_in["triggers"].items():
        triggers = section_of(ruleset, "triggers")
        if triggers.key(stored) is not None and triggers.key(added) is None:
            trigger = extras.with_extra(core, stored, diagnostics).find("triggers").find(added)
            ruleset = ruleset.put("triggers", triggers.put(added, trigger))
    for section in built_in["sections"]:
        ruleset = ruleset.put(section, core.find(section))
    return ruleset


@cache
def default_sheet() -> dict[str, SheetKeyFile]:
    """Return the keys that the default game declares, in which the shared catalog is written."""
    declared = section_of(_gather_bundled(DEFAULT_GAME, STRICT), "sheet")
    return {key: SheetKeyFile.read(declaration) for key, declaration in declared.items()}


def spell_out(ruleset: Section, diagnostics: Diagnostics) -> Section:
    """Return the ruleset with each action's `like` replaced by what it copies."""
    actions = section_of(ruleset, "actions")
    expanded = _cache.by_identity(
        (actions,), lambda: _expanded_actions(actions, diagnostics), diagnostics
    )
    return ruleset.put("actions", expanded)


def _expanded_actions(actions: Section, diagnostics: Diagnostics) -> Section:
    """Return every action with its `like` expanded."""
    expanded = table({}, actions.where)
    for name in actions:
        with diagnostics.continue_on_error():
            if actions[name] is not None:  # an empty value removes the action
                expanded[name] = _expanded_action(actions, name, [])
    return expanded


def others() -> Iterator[Section]:
    """Return every bundled ruleset. A name that one of them defines is not taken for a typo."""
    return map(_bundled, _bundled_names())


def check_chain(chain: list[str], link: str, at: object, key: str) -> None:
    """Refuse a `link` that would close a cycle in `chain`, or make it too long.

    `key` is `extends`, `base` or `like`, and `at` is the value that the error points to.
    """
    if link in chain:
        trouble = "goes round in a cycle"
    elif len(chain) >= limits.CHAIN:
        trouble = f"is past the limit of {limits.CHAIN}"
    else:
        return
    links = " -> ".join(Path(name).name for name in (*chain, link))
    raise input_error(at, f"`{key}` {trouble}: {links}")


@cache
def _bundled_names() -> list[str]:
    """Return the names of the bundled rulesets."""
    return list(library.bundled("ruleset"))


@cache
def _bundled(name: str) -> Section:
    """Return a bundled ruleset with all that it extends written out."""
    return spell_out(_gather_bundled(name, STRICT), STRICT)


def _suits_some_bundled_ruleset(key: str, value: object, diagnostics: Diagnostics) -> bool:
    """Return whether any bundled ruleset would accept this house rule."""
    for other in others():
        try:
            _change_one(other, key, value, diagnostics)
        except InputError:
            continue
        return True
    return False


def _change_one(ruleset: Section, key: str, value: object, diagnostics: Diagnostics) -> Section:
    """Return the ruleset with the house rule `key: value` applied.

    The key is tried as the name of an entry, such as a term or an action; then as a top-level key
    of a ruleset; then as a key of members or gear; and last as a name that an extra defines.
    """
    if value is None:
        raise input_error(key, f"the rule {quote(key)} has no value")
    for section in _NAMED_SECTIONS:
        if section_of(ruleset, section).key(key) is not None:
            return _change_entry(ruleset, section, key, value)
    if slug(key) in RulesetFile.spellings() and slug(key) not in ("extends", "rules"):
        return _amend(ruleset, table({key: value}, None))
    keys_by_kind = section_of(ruleset, "keys")
    for kind in keys_by_kind:
        if section_of(keys_by_kind, kind).key(key) is not None:
            new_default = table({key: value}, None)
            return _amend(ruleset, nested(f"keys.{kind}", new_default))
    with_extra = extras.with_definer_of_key(ruleset, key, diagnostics)
    if with_extra is not ruleset:  # an extra was added, so the key can now be found
        return _change_one(with_extra, key, value, diagnostics)
    known = [name for section in _NAMED_SECTIONS for name in section_of(ruleset, section)]
    raise unknown(key, "rule", [*known, *extras.names(ruleset), *RulesetFile.spellings().values()])


def _change_entry(ruleset: Section, section: str, name: str, value: object) -> Section:
    """Return the ruleset with `value` merged into an existing entry of one of its sections."""
    entries = section_of(ruleset, section)
    if section == "actions":
        _refuse_ambiguous_action(entries, name, value)
        value = _in_long_form(_expanded_action(entries, name, []), name, value)
    elif section == "terms":
        _check_table_rows(entries.find(name), name, value)
    return _amend(ruleset, table({section: table({name: value}, None)}, None))


def _amend(ruleset: Section, changes: Section) -> Section:
    """Merge changes into a ruleset, refusing any name that looks misspelled."""
    first_typo = next(_typos(ruleset, changes), None)
    if first_typo is not None:
        raise first_typo
    return _merge(ruleset, changes)


def _typos(base: Section, changes: Section) -> Iterator[InputError]:
    """Yield an error for each new name in `changes` that looks like a typo of one in `base`.

    A name that `changes` mentions twice is taken to be new on purpose.
    """
    mentions = _count_words(changes)

    def typos_under(parent_key: str, old: object, new: object) -> Iterator[InputError]:
        """Yield the errors among the new value of `parent_key`, at any depth."""
        if not isinstance(old, Section) or not isinstance(new, Section):
            return
        for key, value in new.items():
            if old.key(key) is not None:
                yield from typos_under(slug(key), old.find(key), value)
                continue
            if parent_key not in _TAKE_NEW_NAMES:
                continue  # the file's format fixes the keys here, and checks them itself
            says_it_is_new = any(map(table_or_empty(value).key, _NEW_ON_PURPOSE))
            is_used_elsewhere = mentions[slug(key)] > 1
            if says_it_is_new or is_used_elsewhere:
                continue
            if near := nearest(key, old, _TYPO_SIMILARITY):
                fix = f"Did you mean {quote(near)}? If it is new, give it a name less like that"
                cause = f"there is no {quote(key)} among the {parent_key} to change"
                yield InputError(Problem(where_of(key), cause, fix, guess=near))

    return typos_under("", base, changes)


def _count_words(document: Section) -> Counter[str]:
    """Count how often each word occurs in a document's keys and values, by the word's slug."""
    counts: Counter[str] = Counter()
    for word in re.findall(r"[\w-]+", json.dumps(document, ensure_ascii=False)):
        # A hyphen may be a minus sign in a formula, so `a-b` also counts as `a` and as `b`.
        counts.update(map(slug, {word, *word.split("-")}))
    return counts


def _refuse_ambiguous_action(actions: Section, key: str, value: object) -> None:
    """Refuse a rule such as `aim: 5` if `aim` is both an action and a phase of another action."""
    owners = [
        name
        for name, action in actions.items()
        if slug(name) != slug(key)
        and isinstance(action, Section)
        and section_of(action, "phases").key(key)
    ]
    if owners and isinstance(value, Text):
        phases = section_of(_expanded_action(actions, key, []), "phases")
        first_phase = next(iter(phases), key)
        cause = f"{quote(key)} is both an action and a phase of {', '.join(owners)}"
        meant = f"{owners[0]}.{key}"
        fix = f"Write rules.{meant} for the phase, or rules.{key}.{first_phase} for the action"
        raise InputError(Problem(where_of(key), cause, fix, guess=meant))


def _check_table_rows(old: object, key: str, value: object) -> None:
    """Refuse a change to rows of a term that is no table, or to rows that the table lacks.

    A table is a term written as a mapping, whose `by` picks a row. A `value` with its own `by` is a
    whole new table, and an `old` table with an `otherwise` row takes any new row.
    """
    if isinstance(value, Section) and value.find("by") is None:
        if not isinstance(old, Section):
            raise input_error(value, f"{quote(key)} is one value, not a table")
        for name in value:
            if old.key(name) is None and old.find("otherwise") is None:
                raise unknown(name, f"row of {key}", old.without("by"))


def _in_long_form(action: Section, name: str, value: object) -> Section:
    """Expand the short form of a house rule for an action.

    For example, `longbow: {aim: 5}` means `longbow: {phases: {aim: {ticks: 5}}}`.
    """
    phases = section_of(action, "phases")
    if isinstance(value, Text) and len(phases) == 1:  # a lone value is for the only phase
        value = table({next(iter(phases)): value}, value.where)
    changes = as_table(value, f"rules.{name}, whose phases are {', '.join(phases)},")
    long_form = table({}, changes.where)
    for key, item in changes.items():
        if phases.key(key) is not None:
            item = _long_phase(item, phases.find(key))
            long_form = merged(long_form, table({"phases": table({key: item}, None)}, None))
        elif slug(key) in ActionFile.spellings():
            long_form = merged(long_form, table({key: item}, None))
        else:
            raise unknown(key, f"phase of {name}", phases)
    return long_form


def _merge(base: Section, changes: Section) -> Section:
    """Return `base` with `changes` laid over it, after expanding the short forms in `changes`.

    A choice for an option becomes the whole list of choices, and a phase's length becomes a
    mapping. Otherwise the merge would lose the rest of what `base` says of them.
    """
    if changes.find("options") is not None:
        old = section_of(base, "options")
        options = section_of(changes, "options")
        chosen = {key: _chosen_first(old.find(key), key, value) for key, value in options.items()}
        changes = changes.put("options", table(chosen, options.where))
    for section, phases_key in (("actions", "phases"), ("breaks", "penalty")):
        if changes.find(section) is not None:
            old = section_of(base, section)
            entries = section_of(changes, section)
            long_forms = {
                name: _with_long_phases(entry, old.find(name), phases_key)
                for name, entry in entries.items()
            }
            changes = changes.put(section, table(long_forms, entries.where))
    return merged(base, changes)


def _chosen_first(choices: object, key: str, value: object) -> object:
    """Return an option's list of choices with `value` first, as the first is the one in force."""
    if not isinstance(choices, list) or not isinstance(value, Text):
        return value  # this declares an option, and does not choose from one
    choices = list(map(values.word, choices))
    if {slug(choice) for choice in choices} == {"true", "false"}:  # `yes` or `off` will do too
        value = text(str(values.flag(value)).lower(), value.where)
    if slug(value) not in map(slug, choices):
        raise unknown(value, f"choice for {key}", choices)
    chosen = [choice for choice in choices if slug(choice) == slug(value)]
    rest = [choice for choice in choices if slug(choice) != slug(value)]
    return row(chosen + rest, value.where)


def _with_long_phases(entry: object, old: object, key: str) -> object:
    """Return an action or a break with each phase under `key` written as a mapping.

    `old` is the same action or break before this change, if there was one.
    """
    if not isinstance(entry, Section) or not isinstance(phases := entry.find(key), Section):
        return entry
    old_phases = table_or_empty(table_or_empty(old).find(key))
    long_forms = {name: _long_phase(phase, old_phases.find(name)) for name, phase in phases.items()}
    return entry.put(key, table(long_forms, phases.where))


def _long_phase(phase: object, old: object) -> object:
    """Return a phase as a mapping: `5` becomes `{ticks: 5}`.

    If `old`, the same phase before this change, is made of steps, `5` becomes `{step: 5}`.
    """
    if not isinstance(phase, Text):
        return phase
    has_steps = isinstance(old, Section) and old.find("step") is not None
    return table({"step" if has_steps else "ticks": phase}, phase.where)


def _expanded_action(actions: Section, name: str, chain: list[str]) -> Section:
    """Return an action laid over the one that it is `like`, without the phases that it removes.

    A phase is removed by leaving its value empty. `chain` has the actions that led here.
    """
    if actions.key(name) is None:
        raise unknown(name, "action", actions)
    check_chain(chain, slug(name), name, "like")
    action = as_table(actions.find(name), "an action")
    like = action.find("like")
    if like is not None:
        parent = _expanded_action(actions, values.word(like), [*chain, slug(name)])
        action = merged(parent.without("about"), action.without("like"))
    phases = section_of(action, "phases")
    kept = {key: phase for key, phase in phases.items() if phase is not None}
    return action.put("phases", table(kept, phases.where))
