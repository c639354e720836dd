"""A tactic's `params` are named numbers, which are folded into its formulas as they are compiled.

A member's value comes before its side's, and its side's before the tactic's own.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from des.config.compile.abilities import Abilities
from des.config.formulas.formula import Formula
from des.config.formulas.names import Names
from des.config.formulas.scope import Scope, dotted, plain
from des.config.resolve import library
from des.config.resolve.lineup import MemberGroup
from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import row, table_or_empty, text, where_of
from des.documents.problems import InputError, input_error, nearest, quote, unknown
from des.formats.model import length
from des.formats.order_file import OrderFile, TacticFile, is_formula
from des.formats.scenario_file import ScenarioFile

Params = dict[str, Fraction]  # by name, as formulas spell it
# A member as it is in one fight, and its tactic. A Python agent has none.
_Player = tuple[MemberGroup, TacticFile | None]


def params_of(abilities: Abilities, tactic: TacticFile | None) -> Params:
    """Return a member's value for each parameter of a tactic, and refuse a name that is taken."""
    if tactic is None or not tactic.params:
        return {}
    group, ruleset, scope = abilities.group, abilities.ruleset, abilities.marked
    for written in tactic.params:
        name = plain(written)
        if name in scope.values or name in scope.terms:
            ruleset.diagnostics.record(
                name_taken(written, "a key of members or a term of the rules")
            )
        elif ruleset.names.is_known(name):
            ruleset.diagnostics.record(name_taken(written, "a fact, a condition or a pool"))
    overrides = _by_plain_name(group.side_file.params) | _by_plain_name(group.file.params)
    defaults = _by_plain_name(tactic.params)
    return {name: overrides.get(name, value) for name, value in defaults.items()}


def name_taken(name: str, owner: str) -> InputError:
    """Return the error for a parameter that would hide something else from formulas."""
    cause = f"the parameter {quote(name)} has the name of {owner}"
    return input_error(name, cause, f"Rename it, such as to {quote(f'wanted_{plain(name)}')}")


def with_numbers_worked_out(order: OrderFile, scope: Scope, has_turns: bool) -> OrderFile:
    """Return an order with a number in place of each formula, as in `within: keep + 5`."""

    def number(source: str, least: int) -> str:
        return text(str(scope.whole(source, least)), where_of(source))

    written = order.written
    for key, value in order.number_formulas.items():
        worked_out: object
        if isinstance(value, list):  # a point
            parts = [number(part, -limits.FEET) if is_formula(part) else part for part in value]
            worked_out = row(parts, where_of(value))
        elif key == "hold_for":
            if has_turns and "ruleset." not in length(value):
                cause = f"`{key}: {value}` is in ticks, but this ruleset has turns and no ticks"
                raise input_error(value, cause, f"Add a unit, as in `({value}) rounds`")
            worked_out = number(length(value), least=0)
        else:
            worked_out = number(value, least=1 if key == "repeat" else 0)
        written = written.put(key, worked_out)
    return OrderFile.read(written)


def names_in(formulas: Iterable[str], odd_names: tuple[str, ...] = ()) -> set[str]:
    """Return every name that these formulas mention."""
    names: set[str] = set()
    for formula in formulas:
        with suppress(InputError):  # it is reported when the formula is compiled
            names.update(map(dotted, Formula(formula, odd_names).names()))
    return names


def names_read(tactic: TacticFile, group: MemberGroup, odd_names: tuple[str, ...]) -> set[str]:
    """Return every name in the formulas of a member's tactic and its own `orders`."""
    parts = (tactic, *group.file.orders)
    return names_in((formula for part in parts for formula in part.formulas()), odd_names)


def check_params(fights: Sequence[tuple[ScenarioFile, Names]], diagnostics: Diagnostics) -> None:
    """Refuse a value for a parameter that no tactic has, and warn of any that has no effect.

    Of a day's `fights`, one that uses a value is enough.
    """
    read: dict[str, set[str]] = {}  # the names in each tactic, and in its members' `orders`
    tactics: dict[str, TacticFile] = {}
    # Each written value by its `id`: its name, whether it is a side's, and those whom it is for.
    overrides: dict[int, tuple[str, bool, list[_Player]]] = {}
    for file, names in fights:
        for group in names.lineup.groups:
            tactic = file.agents.get(group.agent)
            for owner in (group.side_file, group.file):
                for name, value in table_or_empty(owner.written.find("params")).items():
                    if library.is_users(value):
                        is_of_side = owner is group.side_file
                        _, _, players = overrides.setdefault(id(value), (name, is_of_side, []))
                        players.append((group, tactic))
            if tactic is not None and tactic.params:
                tactics[group.agent] = tactic
                read.setdefault(group.agent, set()).update(names_read(tactic, group, names.odd))
    for name, is_of_side, players in overrides.values():
        with diagnostics.continue_on_error():
            _check_override(name, is_of_side, players, diagnostics)
    for agent, tactic in tactics.items():
        _warn_of_unread(tactic, read[agent], diagnostics)


def _check_override(
    name: str, is_of_side: bool, players: list[_Player], diagnostics: Diagnostics
) -> None:
    """Check a side's or a member's value for a parameter against the tactics of `players`."""
    takers = [group for group, tactic in players if tactic and _has(tactic.params, name)]
    if not takers:
        agents = " or ".join(dict.fromkeys(quote(group.agent) for group, _ in players))
        known = [known for _, tactic in players if tactic for known in tactic.params]
        # A tournament or `--set` may replace the agent that the file's values were meant for.
        is_replaced = any(
            _is_set(group.file.agent or group.side_file.agent) for group, _ in players
        )
        if is_replaced and not _is_set(name) and not nearest(name, known):
            cause = f"{agents} has no parameter {quote(name)}, so it has no effect"
            diagnostics.warn(f"{where_of(name)}: {cause}")
        elif known:
            raise unknown(name, "parameter", known)
        else:
            fix = f"The agent {agents} has no `params`"
            raise input_error(name, f"unknown parameter {quote(name)}", fix)
    elif is_of_side and all(_has(group.file.params, name) for group in takers):
        cause = f"the side's parameter {quote(name)} has no effect, as its members have their own"
        diagnostics.warn(f"{where_of(name)}: {cause}")


def _warn_of_unread(tactic: TacticFile, read: set[str], diagnostics: Diagnostics) -> None:
    """Warn of each parameter that the user gave a tactic, and that is not among those `read`."""
    for name, value in table_or_empty(tactic.written.find("params")).items():
        if plain(name) not in read and library.is_users(value):
            meant = nearest(name, [other for other in tactic.params if plain(other) in read])
            fix = f". Did you mean {quote(meant)}?" if meant else ""
            cause = f"nothing reads the parameter {quote(name)}, so it has no effect"
            diagnostics.warn(f"{where_of(value)}: {cause}{fix}")


def _by_plain_name(params: Mapping[str, Fraction]) -> Params:
    """Return parameters with their names as formulas spell them."""
    return {plain(name): value for name, value in params.items()}


def _has(params: Mapping[str, Fraction], name: str) -> bool:
    """Return whether some parameters have one of this name, in any spelling."""
    return plain(name) in map(plain, params)


def _is_set(value: str) -> bool:
    """Return whether a value came from a flag or a call, and not from a file."""
    where = where_of(value)
    return where is not None and where.trusted
