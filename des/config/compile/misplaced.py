"""This warns of keys and names that mean something elsewhere, but nothing where they are.

A *finding* is one warning: the place to point at, and the message.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial

from des.config.compile.effects import WITH_DAMAGE
from des.config.compile.ruleset import SPELL_ATTACK, USUAL_ROLLS, Ruleset
from des.config.formulas.formula import Formula
from des.config.formulas.scope import dotted, plain
from des.config.resolve import library
from des.documents.cache import Cache
from des.documents.diagnostics import Diagnostics
from des.documents.document import slug, where_of
from des.documents.problems import InputError, quote
from des.engine.plan.rules import Kind, Moment
from des.formats.effect_file import EffectFile, OfferFile, TriggerFile
from des.formats.model import Model
from des.formats.ruleset_file import ActionFile, formulas_of
from des.formats.scenario_file import MemberFile

Finding = tuple[object, str]  # what to point at, and what to say
_FINDINGS_CACHE = Cache(64)
_FIXED_TERMS = ("weapon_reach", "range_increments", "squares_across", "free_step_every")
_MOMENTS_WITHOUT_TARGET = {Moment.START, Moment.MOVES, Moment.STANDS, Moment.GETS_UP}


def warn_of_misplaced(ruleset: Ruleset) -> None:
    """Warn of each key in the rulesets and stat blocks that does nothing where it is written."""
    groups = ruleset.names.lineup.groups
    # A mistake in a formula is for whatever works it out to report.
    with suppress(InputError):
        for rules in dict.fromkeys([ruleset, *map(ruleset.of, groups)]):
            search = partial(_findings_in_ruleset, rules)
            findings = _FINDINGS_CACHE.by_identity((rules.file,), search, ruleset.diagnostics)
            _warn(findings, ruleset.diagnostics)
        for group in groups:
            _warn(list(_findings_in_member(ruleset.of(group), group.file)), ruleset.diagnostics)


def _warn(findings: list[Finding], diagnostics: Diagnostics) -> None:
    """Report each finding as a warning, with its file and line."""
    for place, message in findings:
        where = where_of(place)
        diagnostics.warn(message if where is None else f"{where}: {message}")


def _findings_in_member(ruleset: Ruleset, member: MemberFile) -> Iterator[Finding]:
    """Yield what does nothing in a member's triggers, gear and riders."""
    yield from _findings_in_triggers(ruleset, member.triggers)
    for gear in (*member.weapons, *member.spells, *member.items):
        yield from _riders_outside_rolls(*gear.then)


def _findings_in_ruleset(ruleset: Ruleset) -> list[Finding]:
    """Return what does nothing in a ruleset's triggers, offers, marks, actions and breaks."""
    file = ruleset.file
    findings = [
        *_findings_in_triggers(ruleset, file.triggers),
        *_findings_in_triggers(ruleset, file.offers),
    ]
    read_by_fixed_term = {
        term: {term, *ruleset.read_by(formulas_of(ruleset.scope.terms.get(term)))}
        for term in _FIXED_TERMS
    }
    for name, mark in file.marks.items():
        findings += _findings_in_triggers(ruleset, mark.all_triggers(name), in_mark=True)
        for stat, source in mark.changes.items():
            for term, read in read_by_fixed_term.items():
                if plain(stat) in read:
                    cause = f"`{term}` is fixed before the fight"
                    findings.append((source, f"{cause}, so {quote(name)} does not change it"))
    for action in file.actions.values():
        findings += _findings_in_action(ruleset, action)
    findings += _riders_outside_rolls(
        *file.actions.values(), *file.breaks.values(), *file.riders.values()
    )
    # A house rule may well leave these bundled keys with nothing to do.
    idle = list(_findings_in_breaks(ruleset))
    for action in file.actions.values():
        idle += _findings_in_gaits(ruleset, action)
    return findings + [(place, message) for place, message in idle if library.is_users(place)]


def _findings_in_action(ruleset: Ruleset, action: ActionFile) -> Iterator[Finding]:
    """Yield each key of an action that does nothing for its kind of action."""
    has_gear = action.kind in USUAL_ROLLS
    for key, fits, what in (
        ("backfire", action.kind in (Kind.CAST, Kind.USE), "a spell or an item"),
        ("ready_at", has_gear, "a weapon, a spell or an item"),
        ("starts_at", has_gear, "a weapon, a spell or an item"),
    ):
        if action.has(key) and getattr(action, key) != "0" and not fits:
            yield action.place(key), f"`{key}` does nothing in an action that is not for {what}"
    if action.to_hit != "0":
        names_read = ruleset.read_by(_reachable_formulas(ruleset, action))
        if "action.to_hit" not in names_read:
            fix = "Add `action.to_hit` to one"
            yield action.to_hit, f"`to_hit` does nothing, as no roll of this action reads it. {fix}"
    lands = action.instant or any(phase.lands for phase in action.phases.values())
    if action.gives and action.kind is Kind.MOVE and not lands:
        fix = "Give one of its phases `lands: 1`, or use `on_begin`"
        yield action.place("gives"), f"`gives` does nothing, as a move never lands. {fix}"
    if not has_gear:
        yield from _weapon_dice_without_weapon(ruleset, action)
        for phase in action.phases.values():
            if slug(phase.until) == "trigger":
                cause = "as only a weapon, a spell or an item can be held"
                yield phase.until, f"`until: trigger` does nothing here, {cause}"


def _findings_in_gaits(ruleset: Ruleset, action: ActionFile) -> Iterator[Finding]:
    """Yield a finding if an action has gaits that none of its phases or orders can use."""
    if not action.gaits:
        return
    last = list(action.gaits.values())[-1]
    are_several = len(action.gaits) > 1
    has_steps = any(phase.step for phase in action.phases.values())
    if "gait_speed" not in ruleset.timed_by(action):
        if are_several or not has_steps:  # a lone gait still stops one whose speed is 0
            yield last, "`gaits` does nothing, as no phase of this action reads `gait_speed`"
    elif are_several and action.does not in ("move", "charge"):
        yield last, "only the first of `gaits` counts, as only a move or a charge takes a `gait`"


def _findings_in_breaks(ruleset: Ruleset) -> Iterator[Finding]:
    """Yield each key of a break that does nothing, given how the break is used."""
    file = ruleset.file
    phases = [phase for action in file.actions.values() for phase in action.phases.values()]
    phases += [phase for rule in file.breaks.values() for phase in rule.penalty.values()]
    on_hit = {slug(phase.on_hit) for phase in phases}
    on_abort = {slug(phase.on_abort) for phase in phases} | {slug(file.on_abort)}
    on_abort |= {slug(action.on_abort) for action in file.actions.values()}
    for name, rule in file.breaks.items():
        if rule.has("automatic") and not rule.save:
            yield rule.automatic, "`automatic` does nothing without `save`"
        is_only_for_aborts = slug(name) in on_abort and slug(name) not in on_hit
        if is_only_for_aborts:
            cause = f"as {quote(name)} is only for a change of mind, and for no `on_hit`"
            for key in filter(rule.has, ("save", "back_to")):
                yield rule.place(key), f"`{key}` does nothing, {cause}"
            if any(map(ruleset.names.is_fact, ruleset.read_by([rule.if_]))):
                yield rule.if_, f"`if` is not tested in play, {cause}"


def _reachable_formulas(ruleset: Ruleset, action: ActionFile) -> Iterator[str]:
    """Yield an action's own formulas, and those of every roll that it can lead to."""
    is_spell = action.kind in (Kind.CAST, Kind.USE)
    usual = [USUAL_ROLLS.get(action.kind, ""), SPELL_ATTACK if is_spell else ""]
    waiting: list[Model] = [action]
    roll_names = [action.roll] if action.roll else usual
    seen = {""}  # an empty name means no roll
    while waiting:
        model = waiting.pop()
        yield from model.formulas()
        roll_names += [effect.roll for effect in _effects_in(model)]
        waiting += map(ruleset.roll_named, set(map(slug, roll_names)) - seen)
        seen.update(map(slug, roll_names))


def _findings_in_triggers(
    ruleset: Ruleset, files: Mapping[str, TriggerFile | OfferFile], in_mark: bool = False
) -> Iterator[Finding]:
    """Yield each name or effect in these triggers that means nothing at their moments."""
    for file in files.values():
        yield from _weapon_dice_without_weapon(ruleset, file)
        is_during_roll = isinstance(file, OfferFile) and file.during
        is_during_own_roll = isinstance(file, OfferFile) and is_during_roll and file.by == "me"
        if not is_during_own_roll:
            yield from _riders_outside_rolls(file)
        if is_during_roll:
            continue  # it reads the values of its roll
        effects = _effects_in(file)
        moments = set(file.when)
        unavailable = _unavailable_names(moments, effects, in_mark)
        defined = {plain(name) for effect in effects for name in (*effect.let, *effect.keeps)}
        for effect in effects:
            if effect.roll:
                defined.update(map(plain, ruleset.roll_named(effect.roll).let))
        for source in file.formulas():
            read = set(map(dotted, Formula(source).names())) - defined
            for name in sorted(read & unavailable.keys()):
                yield source, f"`{name}` {unavailable[name]}"
        has_target = in_mark or file.of or moments - _MOMENTS_WITHOUT_TARGET
        if not has_target:
            for effect in (one for one in file.then if one.to == "target"):
                yield effect.place("to"), "this has no target, so `to: target` affects nobody"


def _unavailable_names(
    moments: set[Moment], effects: list[EffectFile], in_mark: bool
) -> dict[str, str]:
    """Return the names that a trigger should not read, each with the rest of its warning."""
    reasons = {}
    if not moments & WITH_DAMAGE:
        reasons["damage"] = "is not known here, but only `when: damaged`"
    elif in_mark:
        reasons["amount"] = "is the damage here. For the mark's amount, write the mark's name"
    if not (in_mark or moments & {Moment.HEALED, *WITH_DAMAGE}):
        reasons["amount"] = "is not known here, but only `when: healed` and in a mark"
    if not any(effect.harm or effect.roll for effect in effects):
        reasons["dealt"] = "is not known here. To follow a blow's damage, use a rider"
    return reasons


def _riders_outside_rolls(*parts: Model) -> Iterator[Finding]:
    """Yield a finding for each `riders` in these parts, which are outside any roll."""
    fix = "Write it in the roll's `then` or `else`"
    for part in parts:
        for effect in _effects_in(part):
            if effect.riders:
                yield effect.written, f"`riders` does nothing outside an action's roll. {fix}"


def _weapon_dice_without_weapon(ruleset: Ruleset, part: Model) -> Iterator[Finding]:
    """Yield a finding for each formula that rolls a weapon's damage where no weapon is in use."""
    for effect in _effects_in(part):
        for source in effect.own_formulas:
            if "weapon.damage" in ruleset.read_by([source]):
                cause = f"{quote(source)} rolls no weapon's dice here, as none is in use"
                yield source, f"{cause}. `strike` makes a blow with the weapon in hand"


def _effects_in(part: Model) -> list[EffectFile]:
    """Return every effect in a part of a file, at any depth."""
    return [model for model in part.models() if isinstance(model, EffectFile)]
