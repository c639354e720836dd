"""This module applies a member's own house rules, and refuses those that must hold for all."""

from __future__ import annotations

import json

from des.config.resolve import extras, house_rules
from des.documents.cache import Cache
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, as_list, as_table, row, slug, table, text, where_of
from des.documents.problems import InputError, input_error, quote

_SECTIONS = ("options", "terms", "keys", "actions", "breaks", "rolls", "triggers")
_ALLOWED_PER_MEMBER = (*_SECTIONS, "opening", "on-abort")
_ruleset_cache = Cache(64)


def shared_rule_error(rule: str, at: object) -> InputError:
    """Return the error to raise for a member's rule that only a whole scenario can have."""
    cause = f"{quote(rule)} is the same for everyone, so it cannot be one member's rule"
    return input_error(at, cause, "Put it under the scenario's `rules`")


def ruleset_with(
    ruleset: Section, rules: object, diagnostics: Diagnostics
) -> tuple[Section, list[str]]:
    """Return the ruleset as one member plays it, and notes on the rules that it has no use for."""

    def apply_rules() -> tuple[Section, list[str]]:
        """Apply the member's rules, but report and undo any change to what all members share."""
        notes: list[str] = []
        changed = house_rules.change(ruleset, rules, notes, diagnostics)
        for key in changed:
            if slug(key) not in _ALLOWED_PER_MEMBER and changed[key] != ruleset.get(key):
                diagnostics.record(shared_rule_error(key, as_list(rules)[-1]))
                changed = changed.put(key, ruleset.get(key))
        return house_rules.spell_out(changed, diagnostics), notes

    return _ruleset_cache.by_value(
        (id(ruleset), json.dumps(rules)), apply_rules, diagnostics, keep_alive=ruleset
    )


def with_extras_for(ruleset: Section, rules: object, diagnostics: Diagnostics) -> Section:
    """Return the ruleset plus each extra that a member's `rules` change.

    The extra goes into the shared ruleset, as it may bring marks that others can be given.
    """
    for layer in as_list(rules):
        if not isinstance(layer, Section):
            continue
        for path in layer:
            ruleset = extras.with_definer_of_key(ruleset, path.partition(".")[0], diagnostics)
    return ruleset


def spelled_out(
    rules: object,
    with_likes: Section,
    expanded: Section,
    notes: list[str],
    diagnostics: Diagnostics,
) -> object:
    """Return a member's rules, plus a copy of each action that they change only through `like`.

    If `charge` is `like: attack`, a rule for `attack` changes both. But a stored ruleset has no
    `like` left to pass the change on, so the changed `charge` is added as a rule of its own.

    `with_likes` and `expanded` are the ruleset before and after each `like` is expanded. Skipped
    rules are added to `notes`.
    """
    intended, skipped = ruleset_with(with_likes, rules, diagnostics)
    notes += [text(note, where_of(rules)) for note in skipped]  # equal rules share their notes
    stored, _ = ruleset_with(expanded, rules, diagnostics)
    actions = as_table(intended.find("actions"), "`actions`")
    stored_actions = as_table(stored.find("actions"), "`actions`")
    copies = {
        name: action for name, action in actions.items() if action != stored_actions.get(name)
    }
    if not copies:
        return rules
    return row([*as_list(rules), table({"actions": table(copies, None)}, None)], None)
