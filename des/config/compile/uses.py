"""A spell is limited by its own `uses`, by its caster's slots, or by having to recharge."""

from __future__ import annotations

from des.config.compile.formula_compiler import FormulaCompiler
from des.config.formulas.scope import Scope
from des.engine.plan.formulas import Number
from des.engine.plan.rules import Pool
from des.engine.plan.tables import UNLIMITED
from des.formats.model import length
from des.formats.scenario_file import MemberFile, SpellFile, WeaponFile


def slot_levels(
    member: MemberFile, carried: list[tuple[WeaponFile | SpellFile, str]]
) -> list[int | None]:
    """Return for each piece of gear the level of the slots that it is cast from, or None."""
    levels: list[int | None] = []
    for file, kind in carried:
        if isinstance(file, SpellFile) and kind == "spell" and file.level in member.slots:
            has_own_limit = file.has("uses") or file.has("recharge")
            levels.append(None if has_own_limit else file.level)
        else:
            levels.append(None)
    return levels


def uses_of(file: WeaponFile | SpellFile, slots: str | None, scope: Scope) -> int:
    """Return how many shots or uses the gear starts with.

    `slots` is the formula for the number of slots, if the gear is a spell cast from them.
    """
    if isinstance(file, WeaponFile):
        return file.ammo
    if slots is not None:
        return scope.whole(slots, 0)
    return UNLIMITED if file.has("recharge") and not file.has("uses") else file.uses


def recharge_pool(compiler: FormulaCompiler, file: SpellFile, name: str) -> Pool:
    """Return the pool of one charge, for a power that recharges."""
    chance = file.recharge.chance  # "Recharge 5-6" is 1/3, which becomes `1d6 > 4`
    why = f"the recharge of {name}"
    comes_back = "1" if chance == 1 else f"1d6 > {6 - chance * 6}"
    every = length(file.recharge.after) if file.recharge.after else "ruleset.round"
    return Pool(
        name="charge",
        gear=name,
        start=Number(1),
        most=Number(1),
        refill=compiler.node(comes_back, why),
        every=compiler.node(every, why),
    )
