"""A feature is a named bundle of rules that a member has, such as a feat or a monster's trait.

A feature's name is a key of members, and so is each of its parameters. So `features: [parry: 2]`
means `parry: 2`, and a formula reads a feature by its name.
"""

from __future__ import annotations

from des.documents.document import (
    Section,
    as_list,
    as_table,
    row,
    slug,
    table,
    table_or_empty,
    text,
    where_of,
)
from des.documents.problems import input_error, quote, unknown
from des.formats import values

WHOLLY = "all of it"  # the `left_out` of a feature that is known only by name
# These sections are for the feature's owner alone. Each is given with the key that says so.
_OWNER_TESTS = {"actions": "for", "triggers": "for", "offers": "for", "riders": "if"}
_FOR_EVERYONE = ("requires", "wraps", "order", "terms", "marks", "rolls", "pools")


def defined_in(ruleset: Section) -> Section:
    """Return the features that a ruleset and its game define, by name."""
    return as_table(ruleset.find("features"), "`features`")


def keys_of(name: str, feature: object) -> Section:
    """Return the keys that a feature gives to members, each with its default.

    They are the feature's own name, which is 0 for a member without it, and then its parameters.
    """
    parameters = as_table(as_table(feature, "a feature").find("parameters"), "`parameters`")
    return table({name: text("0", where_of(name)), **parameters}, where_of(name))


def as_rules(name: str, feature: Section) -> Section:
    """Return a feature as sections to add to a ruleset, with its rules limited to its owners."""
    rules = {key: feature.find(key) for key in _FOR_EVERYONE if feature.find(key) is not None}
    rules["keys"] = table({"member": keys_of(name, feature)}, feature.where)
    for section, key in _OWNER_TESTS.items():
        if entries := as_table(feature.find(section), f"`{section}`"):
            limited = {
                rule_name: _for_owners(entry, key, name) for rule_name, entry in entries.items()
            }
            rules[section] = table(limited, entries.where)
    return table(rules, feature.where)


def _for_owners(written: object, key: str, name: str) -> Section:
    """Return a rule that applies only to those who have the feature called `name`.

    `key` holds the rule's condition. For the feature `rage`, `for: hp < 5` becomes `for: rage and
    (hp < 5)`.
    """
    entry = written if isinstance(written, Section) else table({"then": written}, where_of(written))
    has_feature = slug(name).replace("-", "_")
    test = entry.find(key)
    formula = has_feature if test is None else f"{has_feature} and ({test})"
    return entry.put(key, text(formula, where_of(test) or entry.where))


def as_keys(member: Section, known: dict[str, list[str]]) -> Section:
    """Return the member with its `features` turned into plain keys.

    `features: [dodge, parry: 2, rage: {rounds: 3}]` becomes `dodge: true`, `parry: 2`, `rage: true`
    and `rounds: 3`. A key that the member writes itself wins. `known` maps the slug of each
    feature to its keys, as `keys_of` gives them.
    """
    keys: dict[str, object] = {}
    for name, value in listed(member.find("features")):
        if slug(name) not in known:
            raise unknown(name, "feature", known)
        if slug(name) in map(slug, keys):
            raise input_error(name, f"{quote(name)} is written twice", "Keep one")
        has_own_value = value is not None and not isinstance(value, Section)
        keys[name] = value if has_own_value else text("true", where_of(name))
        if isinstance(value, Section):
            _check_parameters(name, value, known[slug(name)])
            keys.update(value)
    written_keys = member.without("features")
    feature_keys = table(keys, None).without(*written_keys)
    return table({**feature_keys, **written_keys}, member.where)


def _check_parameters(name: str, written: Section, feature_keys: list[str]) -> None:
    """Refuse any written parameter that is not among the keys of the feature called `name`."""
    for parameter in written:
        if slug(parameter) not in map(slug, feature_keys):
            parameters = feature_keys[1:]  # the first key is the feature's own name
            raise unknown(parameter, f"parameter of {name}", parameters)


def listed(written: object) -> list[tuple[str, object]]:
    """Return a member's `features` as (name, value) pairs. A bare name has the value None.

    They may be written as a list, as a mapping, or as names between commas.
    """
    pairs: list[tuple[str, object]] = []
    for item in as_list(written):
        if isinstance(item, Section):
            pairs += item.items()
        elif item is not None:
            names = [name.strip() for name in values.word(item).split(",")]
            pairs += [(text(name, where_of(item)), None) for name in names if name]
    return pairs


def is_on(value: object) -> bool:
    """Return whether a feature's key is written, and is not 0, false, no or off."""
    return isinstance(value, str) and slug(value) not in ("0", "false", "no", "off")


def held_by(member: Section, defined: Section) -> dict[str, Section]:
    """Return the definitions of the features that a member has as keys, by name."""
    names = (key for key, value in member.items() if defined.key(key) and is_on(value))
    return {name: as_table(defined.find(name), "a feature") for name in names}


def without_replaced(member: Section, defined: Section) -> Section:
    """Drop from a member's `features` each that is in the same `group` as one among its keys.

    The list came from its class, and the keys are its own. So a fighting style that the player
    names takes the place of the class's usual one.
    """
    own_groups = {feature.find("group") for feature in held_by(member, defined).values()} - {None}
    kept = [
        table({name: value}, where_of(name))
        for name, value in listed(member.find("features"))
        if table_or_empty(defined.find(name)).find("group") not in own_groups
    ]
    return member.put("features", row(kept, member.where))


def gear_given(member: Section, defined: Section, section: str) -> list[Section]:
    """Return the `weapons` or `spells` of a member's features, each marked with its feature."""
    given = []
    for name, feature in held_by(member, defined).items():
        for written in as_list(feature.find(section)):
            entry = written if isinstance(written, Section) else table({"base": written}, None)
            given.append(entry.put("given_by", text(slug(name), where_of(written))))
    return given


def notes_of_left_out(member: Section, defined: Section) -> list[str]:
    """Return notes on the features of a member that are not played, or are played in part."""
    unplayed = []
    notes = []
    for name, feature in held_by(member, defined).items():
        words = slug(name).replace("-", " ")
        left_out = ", ".join(map(str, as_list(feature.find("left_out"))))
        if left_out == WHOLLY:
            unplayed.append(words)
        elif left_out:
            notes.append(f"part of {words} ({left_out})")
    return [f"features: {', '.join(unplayed)}", *notes] if unplayed else notes
