"""This module finds the pools that a member has a use for. The engine gives it every pool."""

from __future__ import annotations

from des.config.compile.abilities import Abilities
from des.config.formulas.scope import plain
from des.documents.document import slug
from des.formats.effect_file import EffectFile, OfferFile, TriggerFile
from des.formats.model import Model


def pools_in_use(abilities: Abilities) -> set[str]:
    """Return the pools that the member's gear, or a rule that it has, spends or fills.

    A pool that only a condition uses is left out, as it is that condition's own counter.
    """
    rules = abilities.ruleset.file
    rolls = {slug(name): roll for name, roll in rules.rolls.items()}
    reactions: list[TriggerFile | OfferFile] = [*rules.triggers.values(), *rules.offers.values()]
    waiting: list[Model] = [
        abilities.group.file,
        *(gear.file for gear in abilities.carried),
        *(rule for rule in reactions if abilities.scope.value(rule.for_) != 0),
        *rules.actions.values(),
        *rules.breaks.values(),
        *rules.riders.values(),
        *rules.before_cast.values(),
        *rules.on_cast.values(),
        *(rolls.pop(name) for name in ("attack", "spell", "save") if name in rolls),
    ]
    pools: set[str] = set()
    while waiting:
        for model in waiting.pop().models():
            pools.update(getattr(model, "costs", ()))
            if isinstance(model, EffectFile):
                pools.update(model.spend, model.gain)
            if (roll := rolls.pop(slug(getattr(model, "roll", "")), None)) is not None:
                waiting.append(roll)
    return set(map(plain, pools))
