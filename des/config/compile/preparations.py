"""This module finds the actions that a member's attacks may need first, such as readying a bow."""

from __future__ import annotations

from des.config.compile.abilities import Abilities
from des.config.formulas.scope import Scope, plain
from des.engine.utility.options import Option
from des.formats.effect_file import EffectFile, GrantFile
from des.formats.ruleset_file import ActionFile


def preparations_among(candidates: list[Option], abilities: Abilities) -> list[Option]:
    """Return those of these actions without gear that an attack, or another of them, depends on.

    Such an action gives a mark that the other's `needs` reads, or fills a pool that it costs.
    """
    actions = {
        option: abilities.require(option.ability.action).action
        for option in candidates
        if not option.ability.aimed
    }
    if not actions:
        return []
    wanted: set[str] = set()
    for gear in abilities.carried:
        compiled = abilities.get(gear.verb, gear) if gear.is_harmful else None
        if compiled is not None:
            wanted |= _names_needed(compiled.action.needs, compiled.action.costs, gear.marked)
            wanted |= _names_needed(gear.file.needs, gear.file.costs, gear.marked)
    chosen: list[Option] = []
    while found := [
        option for option, action in actions.items() if wanted & _names_given(action, abilities)
    ]:
        for option in found:
            action = actions.pop(option)
            wanted |= _names_needed(action.needs, action.costs, abilities.armed)
        chosen += found
    return chosen


def _names_needed(needs: str, costs: dict[str, str], scope: Scope) -> set[str]:
    """Return the names that a `needs` formula reads, and those of the pools in `costs`."""
    _, names_read = scope.traced(needs or "1")
    return {plain(name) for name in (*names_read, *costs)}


def _names_given(action: ActionFile, abilities: Abilities) -> set[str]:
    """Return the names of an action's marks, of the stats that they change, and of its pools."""
    marks = {plain(name): mark for name, mark in abilities.ruleset.file.marks.items()}
    names: set[str] = set()
    for part in action.models():
        if isinstance(part, EffectFile):
            names.update(map(plain, part.gain))
        elif isinstance(part, GrantFile):
            names.add(plain(part.mark))
            if plain(part.mark) in marks:
                names.update(map(plain, marks[plain(part.mark)].changes))
    return names
