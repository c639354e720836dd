"""This warns of a member's own rules for an action that the member cannot take."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from des.config.compile.abilities import Abilities
from des.config.compile.ruleset import Ruleset
from des.config.resolve import library
from des.documents.document import as_list, slug, table_or_empty, where_of
from des.documents.problems import quote
from des.wording import listed


def warn_of_unused_rules(ruleset: Ruleset, members: Iterable[Abilities]) -> None:
    """Warn of each rule for an action that none of the members who were given it can take."""
    takers: dict[tuple[str, str], dict[str, bool]] = {}  # by a rule's place and action, then member
    for member in members:
        actions = member.ruleset.file.actions
        written = list(_actions_named(member))
        if not written:
            continue
        # Any other action that differs from everyone's is `like` one that a rule names.
        copies = [
            name
            for name in actions.keys() - {name for _, name in written}
            if name in ruleset.file.actions
            and actions[name].written != ruleset.file.actions[name].written
        ]
        for place, name in written:
            can_take = any(map(member.can_take, (name, *copies)))
            takers.setdefault((place, name), {})[member.group.name] = can_take
    for (place, name), by_member in takers.items():
        if not any(by_member.values()):
            cause = f"the action {quote(name)} is not for {listed(list(by_member))}"
            ruleset.diagnostics.warn(f"{place}: {cause} or their gear, so this rule has no effect")


def _actions_named(member: Abilities) -> Iterator[tuple[str, str]]:
    """Yield where the user wrote each of a member's rules for an action, and the action's name."""
    names = {slug(name): name for name in member.ruleset.file.actions}
    for layer in map(table_or_empty, as_list(member.group.file.written.find("rules"))):
        for path in filter(library.is_users, layer):
            head, _, rest = path.partition(".")
            keys = [head]
            if slug(head) == "actions":
                keys = [rest.partition(".")[0]] if rest else list(table_or_empty(layer[path]))
            for key in map(slug, keys):
                if key in names:
                    yield str(where_of(path)), names[key]
