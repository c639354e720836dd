"""These functions compile what is special to a spell or an item: its area, save and `on_cast`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from des.config.compile.defences import can_affect, open_to_spell, save_bonus_against
from des.config.compile.effect_kinds import EFFECT_KINDS
from des.config.compile.effects import EffectCompiler
from des.config.compile.riders import generated_effect
from des.config.compile.ruleset import Ruleset
from des.config.formulas.arithmetic import Value, Word, combine
from des.config.formulas.scope import Scope
from des.documents import limits
from des.documents.document import slug
from des.documents.problems import input_error
from des.engine.choice.readings import Who
from des.engine.plan.tables import Ability, Shape
from des.engine.plan.terrain import FEET
from des.formats.effect_file import NEED_NO_SUBJECT, EffectFile
from des.formats.scenario_file import SpellFile


def formula_values(
    ruleset: Ruleset, spell: SpellFile, scope: Scope, is_harmful: bool, save_tags: Sequence[str]
) -> dict[str, Value]:
    """Return the `spell.*` names for formulas whose values depend on the caster or the target.

    `save_tags` say what the spell's save is against, such as fire or charm.
    """
    values: dict[str, Value] = {}
    for name, formula in (("spell.damage", spell.damage), ("spell.healing", spell.healing)):
        if isinstance(formula, str):
            values[name] = scope.value(formula)
    save = scope.values["spell.save_name"]
    assert isinstance(save, Word)
    usual_bonus = scope.value("target.save" if save.text == "none" else f"target.{save.text}_save")
    values["spell.target_save"] = combine("+", usual_bonus, save_bonus_against(ruleset, save_tags))
    values["spell.affects_target"] = open_to_spell(ruleset, spell, scope, is_harmful)
    return values


def reach(spell: SpellFile, scope: Scope, is_harmful: bool) -> int:
    """Return how far from its caster a spell reaches, in squares.

    That is its range or, for an area that spreads from the caster, the size of the area.
    """
    feet = spell.area if _shape(spell, is_harmful) is Shape.EMANATION else spell.range
    if spell.scaled_range:  # a formula, as for a range that grows with the caster's level
        feet = scope.whole(spell.scaled_range, FEET, limits.FEET)
    return (spell.cone or spell.line or feet) // FEET


def set_area(ability: Ability, spell: SpellFile, scope: Scope) -> None:
    """Set the area that a spell covers, or from which its caster picks several `targets`.

    The ability's `reach` and `harmful` have to be set already.
    """
    targets = scope.whole(spell.targets, least=1) if spell.targets else 0
    is_single_target = targets == 1 and spell.range and not (spell.cone or spell.line)
    if is_single_target:
        return
    ability.max_targets = targets
    if spell.has_area:
        ability.area = (spell.area or spell.cone or spell.line) // FEET
        ability.shape = _shape(spell, ability.harmful)
    elif targets:
        ability.area = 2 * ability.reach  # from any one target, this covers all of its range
        ability.picks_in_range = True


def add_on_cast(
    ability: Ability, spell: SpellFile, all_spells: Iterable[SpellFile], compiler: EffectCompiler
) -> None:
    """Add the effects that follow a spell's roll: the ruleset's `on_cast`, and the spell's own.

    If one of `all_spells`, the caster's, is a `reuse_of` this one, add the mark that allows it.
    """
    ruleset = compiler.ruleset
    has_area = ability.area >= 0
    if has_area:
        _refuse_effects_that_need_a_target(spell.on_cast, ability.shape)
    ability.effects += compiler.effects(list(ruleset.file.on_cast.values()))
    if spell.on_cast:
        limited = compiler.but(is_within_limits=can_affect(ruleset, Who.TARGET, (), spell))
        ability.effects += limited.effects(spell.on_cast)
    reused = {slug(other.reuse_of) for other in all_spells if other.reuse_of}
    ability.can_be_reused = slug(spell.name) in reused
    if ability.can_be_reused:
        grant = {"mark": reuse_mark(ruleset, spell.name), "lasts": spell.reuse_for or None}
        effect = generated_effect({"to": "me", "gives": grant}, spell, ruleset.diagnostics)
        ability.effects += compiler.effects([effect])


def reuse_mark(ruleset: Ruleset, spell_name: str) -> str:
    """Return the name of the hidden mark that a caster has while it can reuse this spell."""
    return ruleset.hidden_mark(f"reuse of {slug(spell_name)}")


def _shape(spell: SpellFile, is_harmful: bool) -> Shape:
    """Return the shape of a spell's area. A harmful one with no range spreads from its caster."""
    if spell.cone:
        return Shape.CONE
    if spell.line:
        return Shape.LINE
    return Shape.EMANATION if is_harmful and spell.area and not spell.range else Shape.BURST


def _refuse_effects_that_need_a_target(on_cast: list[EffectFile], shape: Shape) -> None:
    """Refuse an area spell's `on_cast` effects that need a target, as it may aim at a square."""
    for effect in on_cast:
        for zone in effect.zone:
            # A zone round a combatant is a burst, so it cannot take a cone's or a line's area.
            is_on_someone = zone.follows or effect.to == "me"
            if is_on_someone and not zone.radius and shape in (Shape.CONE, Shape.LINE):
                raise input_error(zone.written, "this zone needs a `radius`, in feet")
        says_whom = effect.to not in ("", "target")
        if says_whom:
            continue
        kinds_on_target = {key for key in EFFECT_KINDS if effect.has(key)} - set(NEED_NO_SUBJECT)
        if kinds_on_target or effect.roll or any(zone.follows for zone in effect.zone):
            cause = "an area has no one target, so this effect has to say whom it is for"
            raise input_error(effect.written, cause, "Add `to: me` or `to: caught`")
        _refuse_effects_that_need_a_target([*effect.then, *effect.else_], shape)
