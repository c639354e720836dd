"""This module proposes lines for a side's tactic, from its gear and the ruleset's actions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any, TypeVar

from des.config.compile.abilities import Carried
from des.config.compile.order_compiler import OrderCompiler
from des.config.compile.selectors import gear_word, is_selector_keyword
from des.config.scenario import Scenario
from des.documents.diagnostics import collect_errors
from des.documents.document import NAMED, from_python
from des.documents.problems import InputError, Where
from des.engine.effects.kinds import Give
from des.engine.plan.rules import Kind
from des.engine.plan.tables import Ability
from des.formats.order_file import OrderFile
from des.formats.scenario_file import MELEE, MISSILE

T = TypeVar("T")
Line = dict[str, Any]  # as in a tactic file. With `when`, it is a reaction

_HURT = "target.hp < 0.5 * target.max_hp"
_IN_DANGER = "hp < 0.3 * max_hp"
_BLADES_ONLY = "not has_missiles and not has_spells"
_PREFERENCES = ("nearest", "weakest", "strongest", "soonest")
_CONDITIONS = ("threatened", "not threatened", "round <= 1", _IN_DANGER, "hp >= 0.5 * max_hp")
_PRIORITY_TARGETS = (
    "target.has_spells",
    "target.casting",
    "target.has_missiles",
    "target.helpless",
)
_MAX_NAMES = 4  # of enemies to single out
_MAX_CONDITIONS = 3  # a line that has so many is given no more
# A number that stands alone, as in `hp < 0.3 * max_hp`, and not the 2 of `orc-2` or `2d6`.
_THRESHOLD = re.compile(r"(?<![\w.'-])[0-9]+(?:\.[0-9]+)?(?![\w.'-])")

_FOR_ANY_GEAR: list[Line] = [
    {"do": "best"},
    {"do": "attack", "with": "melee", "target": "weakest enemy"},
    {"do": "attack", "with": "melee", "target": "nearest enemy", "step": "toward"},
    {"do": "attack", "with": "missile", "step": "away", "if": "not threatened"},
    {"do": "charge", "if": "not threatened"},
    *({"do": "best", "if": who} for who in (*_PRIORITY_TARGETS, "target.beset", _HURT)),
    {"do": "wait", "if": f"not threatened and {_BLADES_ONLY} and nearest.moving"},
    {"do": "wait", "if": f"not threatened and {_BLADES_ONLY} and round <= 1"},
    {"do": "move", "toward": "nearest enemy", "within": 30, "if": "has_missiles"},
    {"do": "move", "away_from": "nearest enemy", "if": f"threatened and {_IN_DANGER}"},
    {"do": "move", "away_from": "nearest enemy", "if": "has_missiles and nearest.distance <= 15"},
    {"do": "move", "away_from": "nearest enemy", "if": "has_spells and threatened"},
    {"do": "attack", "with": "missile", "hold_until": "target.casting", "hold_for": "1 round"}
    | {"if": "target.has_spells and target.in_sight and not threatened"},
]
_REACTIONS: list[Line] = [
    {"when": "contact", "do": "best"},
    {"when": "target_lost", "do": "abort"},
    {"when": "hit", "do": "abort", "if": "casting"},
    {"when": "targeted", "do": "defend"},
]


def candidate_lines(scenario: Scenario, side: str) -> list[Line]:
    """Return lines that some member of the side can use, each to try at the top of its tactic."""
    members = members_of(scenario, side)
    gear_lines = interleave(
        _gear_lines(gear, member) for member in members for gear in member.abilities.carried
    )
    action_lines = interleave(
        _action_lines(verb, member) for member in members for verb in sorted(member.ruleset.actions)
    )
    named_target_lines = _named_target_lines(scenario, side)
    sources: list[Iterable[Line]] = [_FOR_ANY_GEAR, gear_lines, action_lines, named_target_lines]
    return list(interleave(usable(lines, members) for lines in sources))


def candidate_reactions(scenario: Scenario, side: str) -> list[Line]:
    """Return reactions that some member of the side can use."""
    return usable(_REACTIONS, members_of(scenario, side))


def members_of(scenario: Scenario, side: str) -> list[OrderCompiler]:
    """Return the order compiler of each stat block on the side."""
    number = scenario.sides.index(side)
    return [
        member for member in scenario.built.order_compilers if member.abilities.group.side == number
    ]


def interleave(sources: Iterable[Iterable[T]]) -> Iterator[T]:
    """Yield an item from each source in turn: [a, b, c] and [x] give a, x, b, c.

    A small budget tries only the first few candidates, so every source needs some near the front.
    """
    for row in zip_longest(*sources):
        for item in row:
            if item is not None:  # None pads a source that has run out
                yield item


def usable(lines: Iterable[Line], members: list[OrderCompiler]) -> list[Line]:
    """Return the lines that mean something for any of these members, each once."""
    unique = {str(line): line for line in lines}
    return [line for line in unique.values() if _is_usable(line, members)]


def variations(line: Line) -> Iterator[Line]:
    """Yield the line with another target, another threshold, or one condition more or less."""
    yield from _with_other_targets(line)
    yield from _with_other_thresholds(line)
    yield from _with_other_conditions(line)


def _with_other_targets(line: Line) -> Iterator[Line]:
    """Yield the line with each other choice of enemy, as `weakest enemy` for `nearest enemy`."""
    preference, _, among = str(line.get("target", "")).partition(" ")
    if preference in _PREFERENCES and among == "enemy":
        for other in _PREFERENCES:
            if other != preference:
                yield line | {"target": f"{other} enemy"}


def _with_other_thresholds(line: Line) -> Iterator[Line]:
    """Yield the line with each number in its `if` lowered, and raised."""
    test = str(line.get("if", ""))
    for number in _THRESHOLD.finditer(test):
        before, after = test[: number.start()], test[number.end() :]
        for other in _nearby_thresholds(number[0]):
            yield line | {"if": f"{before}{other}{after}"}


def _with_other_conditions(line: Line) -> Iterator[Line]:
    """Yield the line without each of its conditions, and with one more about another fact."""
    parts = _conditions_in(str(line.get("if", "")))
    for index in range(len(parts)):
        yield _with_conditions(line, parts[:index] + parts[index + 1 :])
    if len(parts) < _MAX_CONDITIONS:
        facts_tested = {_first_fact(part) for part in parts}
        for condition in _CONDITIONS:
            if _first_fact(condition) not in facts_tested:
                yield _with_conditions(line, [*parts, condition])


def _conditions_in(test: str) -> list[str]:
    """Split a test at each `and`, or keep it whole if it has `or`, `if` or brackets."""
    if not test:
        return []
    is_nested = re.search(r"\b(or|if)\b|\(", test)
    return [f"({test})"] if is_nested else test.split(" and ")


def _first_fact(condition: str) -> str:
    """Return the fact that a condition starts with, such as `hp` for `not hp < 5`."""
    return condition.removeprefix("not ").split()[0]


def _nearby_thresholds(number: str) -> list[float]:
    """Return a lower and a higher threshold to try in place of this one."""
    if "." in number:  # probably a share, as in `hp < 0.3 * max_hp`
        return [round(float(number) * factor, 2) for factor in (0.6, 1.5)]
    integer = int(number)
    if integer < 5:  # probably a count, as of rounds or enemies, where one more or less matters
        return [abs(integer - 1), integer + 1]
    return [integer // 2, integer * 2]


def _with_conditions(line: Line, parts: list[str]) -> Line:
    """Return a copy of a line whose `if` is these conditions together."""
    bare = {key: value for key, value in line.items() if key != "if"}
    return bare | {"if": " and ".join(parts)} if parts else bare


def _is_usable(line: Line, members: list[OrderCompiler]) -> bool:
    """Return whether a line compiles to at least one order for any of these members."""
    try:
        with collect_errors() as diagnostics:
            file = OrderFile.read(from_python(line, Where("")), diagnostics)
            ways = [member.ways(file, "", scripted=False) for member in members]
    except InputError:
        return False  # it asks for more than this ruleset or this action has
    return any(ways)


def _gear_lines(gear: Carried, member: OrderCompiler) -> Iterator[Line]:
    """Yield lines that use one weapon, spell or item."""
    line: Line = {"do": gear.verb, "with": gear_word(gear)}
    ability = member.abilities.require(gear.verb, gear).ability
    gives_mark = ability.gives and ability.is_spell()
    unless_affected = {"if": "not affected"} if gives_mark else {}
    if gear.kind in MELEE + MISSILE or gear.is_harmful:
        yield {"do": "best", "with": line["with"]}
        target = "nearest enemy" if gives_mark else "weakest enemy"
        yield line | {"target": target} | unless_affected
        has_area = ability.area >= 0
        if has_area:
            yield line | {"if": "caught >= 2"}
    elif ability.heals:
        yield line | {"target": "most hurt ally", "if": _HURT}
        yield line | {"target": "most hurt ally", "approach": True, "if": "target.dying"}
    else:  # it helps, so use it on a friend who lacks its mark, or else as the fight starts
        condition = "not affected" if gives_mark else "round <= 1"
        for whom in ("me", "strongest friend"):
            yield line | {"target": whom, "if": condition}


def _action_lines(verb: str, member: OrderCompiler) -> Iterator[Line]:
    """Yield lines for an action that the ruleset adds, such as `defend` or `aim`."""
    _, action = member.ruleset.actions[verb][-1]  # the last of the actions that share this verb
    if action.automatic or verb in ("attack", "charge"):
        return  # it needs no order, or `_FOR_ANY_GEAR` has lines for it
    if action.kind is Kind.ATTACK:
        yield {"do": verb, "target": "weakest enemy"}
    elif action.kind is Kind.NOTHING:  # it has no built-in meaning, only the ruleset's effects
        compiled = member.abilities.get(verb)
        if compiled:
            yield from _conditional_lines({"do": compiled.ability.action}, compiled.ability)


def _conditional_lines(line: Line, ability: Ability) -> Iterator[Line]:
    """Yield a line under each condition in which its action might be worth taking."""
    marks = [effect.mark.name for effect in ability.own_effects if isinstance(effect, Give)]
    if ability.aimed:  # it takes a target
        line |= {"target": "nearest enemy" if ability.harmful else "most hurt ally"}
        yield line
        yield line | {"if": "not affected"}
    elif marks:  # it gives its user a mark, so it is no use while the user has that mark
        lacks_mark = f"not {marks[0].replace('-', '_')}"  # in a formula, `-` would be a minus
        yield line | {"if": lacks_mark}
        yield line | {"if": f"{lacks_mark} and has_missiles and not threatened"}
    elif not (ability.effects or ability.own_effects or _marks_a_phase(ability)):
        return  # the action does nothing
    yield line | {"if": "round <= 1"}
    yield line | {"if": _IN_DANGER}
    if not ability.aimed:
        yield line | {"if": f"not threatened and {_BLADES_ONLY} and nearest.moving"}
        yield line | {"step": "toward", "if": f"nearest.distance > 10 and {_BLADES_ONLY}"}


def _marks_a_phase(ability: Ability) -> bool:
    """Return whether any phase of an action gives a mark while it lasts."""
    return any(phase.mark for phase in ability.schedules[0].phases)


def _named_target_lines(scenario: Scenario, side: str) -> Iterator[Line]:
    """Yield lines that single out an enemy by name."""
    own_side = scenario.sides.index(side)
    names = [str(group.name) for group in scenario.built.lineup.groups if group.side != own_side]
    if len(names) < 2:
        return  # there is no other enemy to prefer it to
    for name in names[:_MAX_NAMES]:
        # A member called by a word such as `enemy` has to be marked as a name.
        target = f"{NAMED} {name}" if is_selector_keyword(name) else name
        yield {"do": "attack", "with": "missile", "target": target, "if": "not threatened"}
        yield {"do": "charge", "target": target, "if": "not threatened"}
        yield {"do": "cast", "with": "harmful", "target": target, "if": "not affected"}
