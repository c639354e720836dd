"""This module lists the numbers of a member that can be weighed, and how to step each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from des.config.compile.abilities import Abilities, Carried, CompiledAction
from des.config.formulas.arithmetic import Live
from des.config.formulas.scope import plain
from des.config.resolve.changes import in_path
from des.config.scenario import Scenario
from des.documents.document import Section
from des.documents.problems import input_error, quote
from des.engine.plan.dice import Dice
from des.engine.plan.terrain import FEET
from des.formats.ruleset_file import SHORT_CHANGES
from des.formats.scenario_file import SpellFile
from des.study.members import stat_block_of
from des.study.timing.sources import Sources, member_path

Changes = dict[str, object]
_SCORES = ("str", "dex", "con", "int", "wis", "cha")
_SCORE_STEP = 2  # which always makes one more of bonus
# A printed number hides the parts that it is made of, so these are added as a mark adds them.
_MODIFIERS = {
    "ac": ("AC", "overall_ac_modifier"),
    "attack": ("to hit", "overall_attack_modifier"),
    "damage": ("weapon damage", "weapon_damage_modifier"),
}


@dataclass(frozen=True)
class Step:
    """A step is a small rise in one number. `take` gives the changes that add so much to it."""

    label: str
    path: str
    size: int
    take: Callable[[int], Changes]
    has_next: bool = True  # a second step can be taken


def member_called(scenario: Scenario, name: str) -> Abilities:
    """Return the stat block that a user names.

    A step changes a whole stat block, so the name of just one of several who share it is refused.
    """
    abilities = stat_block_of(scenario, name)
    group = abilities.group
    if group.indexes != scenario.built.lineup.find(name):
        fix = f"Weigh all of {quote(group.name)}, or list this one apart"
        raise input_error(name, f"{quote(name)} shares its stat block", fix)
    return abilities


def steps_of(abilities: Abilities) -> list[Step]:
    """Return the steps of a member, a hit point first.

    A number that the rules never read has no step.
    """
    owner = member_path(abilities)
    add_hit_points = partial(_more_hit_points, abilities, owner)
    return [
        Step("+1 hit point", f"{owner}.hp", 1, add_hit_points),
        *(step for key in _MODIFIERS for step in modifier_steps(abilities, key)),
        *_spell_damage_steps(abilities, owner),
        *_sheet_steps(abilities, owner),
        *_speed_up_steps(abilities),
    ]


def _spell_damage_steps(abilities: Abilities, owner_path: str) -> Iterator[Step]:
    """Yield a step of +1 damage for each spell or item that has damage of its own."""
    for gear in abilities.carried:
        if isinstance(gear.file, SpellFile) and gear.file.has("damage"):
            path = f"{owner_path}.{in_path(gear.name)}.damage"
            yield _simple_step(
                f"{gear.name} damage", path, 1, partial(_with_amount_added, gear.file.damage)
            )


def _sheet_steps(abilities: Abilities, owner_path: str) -> Iterator[Step]:
    """Yield steps for the ability scores, the save, the speed and the ruleset's own numbers."""
    scope = abilities.scope
    names_read = _names_read(abilities)
    # The size of the step for each key of the sheet.
    sizes = dict.fromkeys(_SCORES, _SCORE_STEP) | {"save": 1, "speed": FEET}
    for key, default in abilities.ruleset.file.keys_.member.items():
        is_number_in_use = default.isdigit() and scope.value(plain(key)) != 0
        if is_number_in_use:
            sizes[plain(key)] = 1
    for key, size in sizes.items():
        if key not in names_read:
            continue
        current = scope.value(key)
        if isinstance(current, Fraction):  # and not a word, or a value known only in play
            raised = partial(_raised_value, key, current)
            yield _simple_step(_label_of_key(key), f"{owner_path}.{key}", size, raised)


def _label_of_key(key: str) -> str:
    """Return what follows the amount in a step's label, as in "+2 Dex" or "+5 ft of speed"."""
    if key == "speed":
        return "ft of speed"
    return key.capitalize() if key in _SCORES else key.replace("_", " ")


def modifier_steps(abilities: Abilities, key: str) -> list[Step]:
    """Return the steps that add 1 to a member's `ac`, `attack` or `damage`.

    The rules may have a term for melee and another for missiles. Usually both read one overall
    term, which gives a single step. If a house rule has parted them, each has its own step.
    """
    label, overall_term = _MODIFIERS[key]
    names_read = _names_read(abilities)
    terms = [term for term in SHORT_CHANGES[key] if term in names_read]

    def reads_overall_term(term: str) -> bool:
        _, names_in_term = abilities.scope.traced(term)
        return overall_term in names_in_term

    if terms and all(reads_overall_term(term) for term in terms):
        return _term_steps(abilities, label, overall_term)
    return [step for term in terms for step in _term_steps(abilities, label=term, name=term)]


def _names_read(abilities: Abilities) -> set[str]:
    """Return the names of this member's numbers that any rule reads."""
    return {*abilities.scope.read, *abilities.ruleset.stats.asked()}


def _simple_step(label: str, path: str, size: int, value: Callable[[int], str]) -> Step:
    """Return a step that sets one PATH to `value(amount)`."""
    return Step(f"+{size} {label}", path, size, lambda amount: {path: value(amount)})


def _raised_value(key: str, current: Fraction, amount: int) -> str:
    """Return `current + amount` as the text to give the key.

    A save gets a sign and a speed gets a unit, because a bare number could be read on an old-school
    scale.
    """
    if key == "save":
        return f"{int(current) + amount:+}"
    if key == "speed":
        return f"{current + amount} ft"
    return str(current + amount)


def _more_hit_points(abilities: Abilities, owner_path: str, amount: int) -> Changes:
    """Return changes that raise a member's maximum hit points, and its current ones if given."""
    member = abilities.group.file
    maximum = abilities.ruleset.maximum_hp(abilities.group)
    key = "max_hp" if member.has("max_hp") else "hp"
    changes: Changes = {f"{owner_path}.{key}": _dice_plus(maximum, amount)}
    if member.has("current_hp"):
        changes[f"{owner_path}.current_hp"] = str(member.current_hp + amount)
    return changes


def _dice_plus(dice: Dice, amount: int) -> str:
    """Return dice as text, with an amount added to their bonus."""
    return str(Dice(dice.faces, dice.bonus + amount))


def _with_amount_added(value: Dice | str, amount: int) -> str:
    """Return a number, some dice or a formula as text, with an amount added.

    For example, adding 1 turns "3" into "4", and "level" into "(level) + 1".
    """
    if isinstance(value, Dice):
        return _dice_plus(value, amount)
    if value.isdecimal() and int(value) + amount >= 0:
        return str(int(value) + amount)
    return f"({value.strip()}) {'-' if amount < 0 else '+'} {abs(amount)}"


def _term_steps(abilities: Abilities, label: str, name: str) -> list[Step]:
    """Return a step of +1 to the ruleset's term of this name, for this member only.

    If the term is a table, there is a step for each row, because a PATH can set only one row.
    """
    term, path = abilities.scope.terms[name], f"{member_path(abilities)}.rules.{name}"
    label = label.replace("_", " ")
    if not isinstance(term, Section):
        return [_simple_step(label, path, 1, partial(_with_amount_added, str(term)))]
    rows = term.without("by").items()  # `by` is not a row: it says what picks the row
    return [
        _simple_step(
            f"{label} ({row_name})", f"{path}.{row_name}", 1, partial(_with_amount_added, row)
        )
        for row_name, row in rows
    ]


def _speed_up_steps(abilities: Abilities) -> Iterator[Step]:
    """Yield a step that takes one tick off each timed phase that has a tick to lose."""
    tick = abilities.ruleset.file.words.tick  # the ruleset's word for a tick
    for (label, path, formula), least in _shortest_phases(abilities).items():
        if least >= 1:
            take = partial(_less_time, path, formula)
            yield Step(f"1 {tick} off {label}", path, size=-1, take=take, has_next=least >= 2)


def _shortest_phases(abilities: Abilities) -> dict[tuple[str, str, str], Fraction]:
    """Return the fewest ticks that each timed phase can take, by its label, PATH and formula.

    Pieces of gear that share an action share its phases, so the quickest of them counts.
    """
    shortest: dict[tuple[str, str, str], Fraction] = {}
    for gear, compiled in _actions(abilities):
        sources = Sources(abilities, gear, compiled, own_rules=True)
        for name, phase in compiled.action.phases.items():
            length = compiled.worked.lengths.get(name)
            least = length.low if isinstance(length, Live) else length
            is_timed = not phase.step and not phase.until  # it is neither a move nor a gate
            if is_timed and least is not None:
                label = name if name == compiled.action_name else f"{compiled.action_name} {name}"
                key = label, f"{sources.phases_path}.{name}", phase.ticks
                shortest[key] = min(shortest.get(key, least), least)
    return shortest


def _less_time(path: str, formula: str, ticks: int) -> Changes:
    """Return the change that adds a negative number of ticks to a phase's formula."""
    return {path: _with_amount_added(formula, ticks)}


def _actions(abilities: Abilities) -> Iterator[tuple[Carried | None, CompiledAction]]:
    """Yield the gear and the action for using each item, drawing a spare weapon, and moving."""
    for gear in abilities.carried:
        yield gear, abilities.require(gear.verb, gear)
        is_spare_weapon = gear.verb == "attack" and gear.index > 0
        if is_spare_weapon and (draw := abilities.get("draw", gear)):
            yield gear, draw
    yield None, abilities.require("move")
