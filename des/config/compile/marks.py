"""Each mark's changes and triggers are compiled once, for whoever may come to bear it."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from des.config.compile.effects import EffectCompiler
from des.config.compile.ruleset import Ruleset
from des.config.formulas import arithmetic
from des.config.formulas.scope import plain
from des.documents.document import slug
from des.documents.problems import input_error, quote
from des.formats.effect_file import HARMFUL, HELPFUL, EffectFile
from des.formats.ruleset_file import MarkFile
from des.formats.scenario_file import SpellFile

_VERY_BAD = -1000  # a score that outweighs any bonus to a stat


def fill_marks(ruleset: Ruleset) -> None:
    """Compile the changes and triggers of every mark in the ruleset."""
    for name, file in ruleset.file.marks.items():
        with ruleset.diagnostics.continue_on_error():
            fill_mark(EffectCompiler(ruleset, ruleset.anyone, on_me=True), name, file)


def fill_mark(compiler: EffectCompiler, name: str, file: MarkFile) -> None:
    """Compile a mark's changes to stats and its triggers, and store them in its `Mark`."""
    ruleset = compiler.ruleset
    mark = ruleset.mark_named(name)
    totals: dict[str, Fraction | arithmetic.Live] = {}
    for stat, source in file.all_changes():
        # From the bearer's stats before any mark, or a mark could feed on itself.
        change = arithmetic.apply("ceil", compiler.but(scope=ruleset.anyone_unmarked).value(source))
        if isinstance(change, arithmetic.Live) and change.rolls:
            fix = "Roll it as the `amount` that the mark is given with"
            raise input_error(
                source, f"{quote(source)} would be rolled each time that it is read", fix
            )
        totals[plain(stat)] = arithmetic.combine("+", totals.get(plain(stat), Fraction(0)), change)
    for stat, total in totals.items():
        if total != 0 and stat in ruleset.changed_stats:
            mark.changes[ruleset.changed_stats.index(stat)] = arithmetic.live(total).node
    for trigger_name, trigger in file.all_triggers(name).items():
        mark.triggers += compiler.triggers(trigger_name, trigger, in_mark=True)


def is_harmful(file: SpellFile, ruleset: Ruleset) -> bool:
    """Return whether a spell is for enemies.

    A spell whose effects are neither good nor bad counts as harmful if it allows a save.
    """
    if file.has("harmful"):
        return file.harmful
    if file.has("damage") or file.plus:
        return True
    if file.range == 0 and not file.has_area:
        return False  # it can reach nobody but its caster
    score = _score_effects([*file.then, *file.on_cast], ruleset, seen=[])
    if file.condition:
        score += _score_mark(file.condition, _sign_of(file.amount), ruleset, seen=[])
    if score or file.has("healing"):
        return score < 0
    return file.save.outcome != "none"


def _score_mark(name: str, sign: int, ruleset: Ruleset, seen: list[str]) -> Fraction:
    """Return a rough score for a mark, above 0 if it helps its bearer.

    More of a stat counts as better. `sign` is that of the amount that the mark is given with.
    `seen` lists the marks being scored, to stop at a cycle.
    """
    file = ruleset.mark_files.get(slug(name))
    if file is None or slug(name) in seen:
        return Fraction(0)
    if file.has("harmful"):
        return Fraction(_VERY_BAD if file.harmful else 1)
    is_steered = file.flees or file.keeps_away or file.spares_giver
    if file.helpless or is_steered or (file.forbids and not file.all_changes()):
        return Fraction(_VERY_BAD)
    changes = [ruleset.scope.value(source) for _, source in file.all_changes()]
    constants = [change for change in changes if isinstance(change, Fraction)]
    score = sign * sum(constants, Fraction(0))
    return (
        score
        + len(file.immune)
        + len(file.resist)
        + sign * sum(file.saves_against.values())
        + len(file.advantage_against)
        - len(file.vulnerable)
        + ruleset.scope.whole(file.pace)
        + _score_triggers(file, ruleset, [*seen, slug(name)])
    )


def _score_triggers(mark: MarkFile, ruleset: Ruleset, seen: list[str]) -> Fraction:
    """Add up the effects of a mark's triggers. What hurts others is good for its bearer."""
    score = Fraction(0)
    for trigger in mark.all_triggers("").values():
        for effect in trigger.then:
            sign = -1 if effect.to in ("enemies", "others", "target") else 1
            score += sign * _score_effects([effect], ruleset, seen)
    return score


def _score_effects(files: Iterable[EffectFile], ruleset: Ruleset, seen: list[str]) -> Fraction:
    """Return a rough score for some effects, above 0 if they help their target."""
    score = Fraction(0)
    for file in files:
        if file.to == "me":
            continue
        raises_maximum_hp = file.wither.startswith("-")  # `wither` usually lowers it
        if not raises_maximum_hp:
            score += _VERY_BAD * sum(map(file.has, HARMFUL))
        score += sum(map(file.has, HELPFUL))
        score += _score_effects([*file.then, *file.else_], ruleset, seen)
        for zone in file.zone:
            score += _score_mark(zone.mark, 1, ruleset, seen)
            score += _score_effects([*zone.then, *zone.each_turn], ruleset, seen)
        for grant in file.gives:
            score += _score_mark(grant.mark, _sign_of(grant.amount), ruleset, seen)
    return score


def _sign_of(amount: str) -> int:
    """Return -1 for a formula that starts with a minus, such as `-1d4`, and otherwise 1."""
    return -1 if amount.startswith("-") else 1
