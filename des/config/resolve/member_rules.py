"""A member's own house rules, and those that no one member can have."""

from __future__ import annotations

import json

from des.config.resolve import extras, house_rules
from des.documents.cache import Cache
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, as_list, as_table, row, slug, table, text, where_of
from des.documents.problems import InputError, input_error, quote

_SECTIONS = ("options", "terms", "keys", "actions", "breaks", "rolls", "triggers")
_ONES_OWN = (*_SECTIONS, "opening", "on-abort")
_changed = Cache(64)


def not_ones_own(rule: str, at: object) -> InputError:
    """Return the error to raise for a member's rule that only a whole scenario can have."""
    cause = f"{quote(rule)} is the same for everyone, so it cannot be one member's rule"
    return input_error(at, cause, "Put it under the scenario's `rules`")


def ruleset_with(
    ruleset: Section, rules: object, diagnostics: Diagnostics
) -> tuple[Section, list[str]]:
    """Return the ruleset as one member plays it, and notes on the rules that it has no use for."""

    def work() -> tuple[Section, list[str]]:
        notes: list[str] = []
        own = house_rules.change(ruleset, rules, notes, diagnostics)
        for key in own:
            if slug(key) not in _ONES_OWN and own[key] != ruleset.get(key):
                diagnostics.record(not_ones_own(key, as_list(rules)[-1]))
                own = own.put(key, ruleset.get(key))
        return house_rules.spell_out(own, diagnostics), notes

    return _changed.by_value((id(ruleset), json.dumps(rules)), work, diagnostics, ruleset)


def widened(ruleset: Section, rules: object, diagnostics: Diagnostics) -> Section:
    """Return the ruleset with each extra that these rules change.

    All get it, as it may bring marks.
    """
    for layer in as_list(rules):
        for path in layer if isinstance(layer, Section) else ():
            ruleset = extras.with_the_one_defining(ruleset, path.partition(".")[0], diagnostics)
    return ruleset


def spelled_out(
    rules: object, with_likes: Section, without: Section, notes: list[str], diagnostics: Diagnostics
) -> object:
    """Return the rules, with what they do to each action that is `like` one that they change.

    A stored ruleset has no `like` left to pass such a change on.
    """
    meant, skipped = ruleset_with(with_likes, rules, diagnostics)
    notes += [text(one, where_of(rules)) for one in skipped]  # equal rules share their notes
    actions, plain = (
        as_table(one.find("actions"), "`actions`")
        for one in (meant, ruleset_with(without, rules, diagnostics)[0])
    )
    copies = {name: action for name, action in actions.items() if action != plain.get(name)}
    if not copies:
        return rules
    return row([*as_list(rules), table({"actions": table(copies, None)}, None)], None)
