"""This module gives the lines of a sheet for a member's weapons, spells and items."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from des.config.compile.abilities import Carried, CompiledAction
from des.config.compile.ruleset import SPELL_ATTACK
from des.config.compile.uses import slot_levels
from des.config.descriptions import one_line
from des.config.formulas.arithmetic import Word
from des.documents.document import slug
from des.engine.plan.rules import Kind
from des.engine.plan.tables import UNLIMITED, Ability
from des.engine.rules import marks
from des.formats.effect_file import EffectFile
from des.formats.rider_file import RiderFile
from des.formats.ruleset_file import AMOUNT
from des.formats.scenario_file import SpellFile
from des.study.character_sheet.data import Attack, Blow, Spell
from des.study.character_sheet.figures import Figures
from des.study.character_sheet.parts import Breakdown
from des.study.scratch import apply_to_self
from des.study.timing.lengths import actions_of
from des.study.timing.ways import Way, ways_of

_GUARD_LOST = "guard_lost"  # the term for the part of an AC that does not count just now


def attacks_of(figures: Figures) -> Iterator[Attack]:
    """Yield what the order `attack` comes to with each weapon, and with each routine."""
    abilities, plan = figures.abilities, figures.fight.plan
    timings = [] if plan.rounds.has_turns else list(actions_of(abilities, plan))
    per_minute = {(t.action, t.ability, *t.blows): t.per_minute for t in timings}
    round_seconds = float(abilities.ruleset.native * figures.rules.round)
    for way in ways_of(abilities):
        if way.ability.kind is not Kind.ATTACK or way.ability.action != "attack":
            continue
        retimed = replace(way, actions=[_retimed(figures, action) for action in way.actions])
        beats = [list(retimed.landings(beat)) for beat in (0, 1)]
        per_round: float | None = fmean(map(len, beats))
        if not plan.rounds.has_turns:
            rate = per_minute.get((way.ability.action, way.name, *way.weapons))
            per_round = None if rate is None else round(rate * round_seconds / 60, 2)
        left = figures.me.gear[way.ability.gear].left
        blows = _blows(figures, way, max(beats, key=len) or [way.ability])
        ammo = None if left == UNLIMITED else left
        yield Attack(str(way.name), per_round, blows, ammo, _ac_lost(figures, way))


def _ac_lost(figures: Figures, way: Way) -> float:
    """Return how far the AC is below that on the sheet while this weapon is in hand."""
    if _GUARD_LOST not in figures.abilities.scope.terms:
        return 0
    gear = figures.abilities.carried[way.ability.gear]
    in_hand = figures.breakdown(gear.marked, gear).of(_GUARD_LOST)
    return figures.figure(in_hand).value - figures.figure(figures.own.of(_GUARD_LOST)).value


def _retimed(figures: Figures, action: CompiledAction) -> CompiledAction:
    """Return an action with the phases that it has under the member's starting conditions."""
    retiming = action.ability.retiming
    if retiming is None or not figures.me.marks:
        return action
    changes = (marks.change_to(figures.context, stat) for stat in retiming.stats)
    schedules = retiming.schedules((marks.pace_of(figures.me), *changes))
    return action._replace(ability=replace(action.ability, schedules=schedules))


def _blows(figures: Figures, way: Way, landings: list[Ability]) -> list[Blow]:
    """Return the attacks of one order in turn. Each may leave a mark that the next one reads."""
    marks_before = figures.me.marks
    blows = []
    for ability in landings:
        action = figures.abilities.derivation_of(ability) if way.blows else way.actions[0]
        gear = figures.abilities.carried[ability.gear]
        breakdown, has_bonus = _breakdown(figures, gear, action, "attack")
        blows.append(
            Blow(
                weapon=gear.name,
                bonus=figures.figure(breakdown.of("bonus")) if has_bonus else None,
                damage=figures.figure(breakdown.of(figures.rules.sheet_layout.damage)),
                damage_type=list(gear.file.damage_type),
                plus=one_line(gear.file.written.find("plus") or ""),
            )
        )
        apply_to_self(figures.fight, figures.me, ability.own_effects)
    marks.hold(figures.me, marks_before)
    return blows


def _breakdown(
    figures: Figures, gear: Carried, action: CompiledAction, usual_roll: str
) -> tuple[Breakdown, bool]:
    """Return the means to break down an action's formulas, and whether its roll has a `bonus`."""
    # A routine sets values of its own for an attack, such as `off_hand`.
    timed_with = action.worked.scope.values
    given = {name: now for name, now in timed_with.items() if gear.scope.values.get(name) != now}
    to_hit = {"action.to_hit": f"({action.action.to_hit}) + later_attack"}
    scope = gear.marked.within("", to_hit, **given)
    scope.values = {name: value for name, value in scope.values.items() if name not in to_hit}
    lets = figures.lets_of(action.action.roll or usual_roll)
    return figures.breakdown(scope, gear, lets), "bonus" in lets


def spells_of(figures: Figures) -> Iterator[Spell]:
    """Yield each spell, power and item, but not the copies for higher slots and later uses."""
    abilities = figures.abilities
    levels = slot_levels(figures.member, [(gear.file, gear.kind) for gear in abilities.carried])
    for gear in abilities.carried:
        file = gear.file
        if isinstance(file, SpellFile) and not (file.upcast_of or file.reuse_of):
            yield _spell(figures, gear, file, from_slots=levels[gear.index] is not None)


def _spell(figures: Figures, gear: Carried, file: SpellFile, from_slots: bool) -> Spell:
    """Return the line of a sheet for one spell, power or item."""
    action = figures.abilities.require(gear.verb, gear)
    breakdown, has_bonus = _breakdown(figures, gear, action, SPELL_ATTACK)
    outcome, save_name = (gear.scope.values[name] for name in ("spell.save", "spell.save_name"))
    assert isinstance(outcome, Word)
    assert isinstance(save_name, Word)
    has_save = outcome.text != "none"
    amounts, varies = {}, []
    for key, amount in (("damage", file.damage), ("healing", file.healing)):
        if file.has(key):
            formula = amount if isinstance(amount, str) else f"spell.{key}"
            figure = figures.figure(breakdown.of(formula))
            names = figures.abilities.ruleset.read_by([formula])
            if not (figure.value or figure.dice) and any(n.startswith("target.") for n in names):
                varies.append(key)
            else:
                amounts[key] = figure
    needs_dc = has_save or file.has("dc") or any(_calls_for_save(part) for part in file.models())
    left = figures.me.gear[gear.index].left
    rolls_to_hit = has_bonus and file.rolls_to_hit
    return Spell(
        name=gear.name,
        kind=gear.kind,
        level=file.level if gear.scope.values["spell.is_magic"] and not file.given_by else None,
        damage=amounts.get("damage"),
        damage_type=list(file.damage_type),
        healing=amounts.get("healing"),
        varies=varies,
        condition=str(file.condition) or None,
        condition_words=_condition_words(figures, gear.name, file.condition),
        save=f"{save_name.text} {outcome.text}" if has_save else None,
        dc=figures.figure(breakdown.of(figures.rules.sheet_layout.dc)) if needs_dc else None,
        attack_bonus=figures.figure(breakdown.of("bonus")) if rolls_to_hit else None,
        uses=None if from_slots or left == UNLIMITED else left,
        from_slots=from_slots,
        form_of=str(file.form_of) or None,
        needs=one_line(file.needs) if file.has("needs") else None,
        recharge=one_line(file.written.find("recharge") or "") or None,
        costs=list(map(str, file.costs)),
    )


def _condition_words(figures: Figures, spell: str, condition: str) -> str | None:
    """Return the story's words for a spell's condition, unless they add nothing to its name."""
    mark = figures.abilities.ruleset.mark_files.get(slug(condition))
    if mark is None or not mark.told_as:
        return str(condition) or None
    state = mark.told_as.partition(" ")[2]
    repeats_name = slug(state.replace("'", "")).removeprefix("under-") in slug(spell)
    return None if repeats_name or AMOUNT in state else state


def _calls_for_save(part: object) -> bool:
    """Return whether an effect or a rider of a spell has a save against the spell's own DC."""
    if not isinstance(part, EffectFile | RiderFile):
        return False
    has_own_dc = "dc" in part.with_ if isinstance(part, EffectFile) else part.has("dc")
    return part.has("save") and not has_own_dc
