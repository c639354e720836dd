"""Some rulesets allow an attack only after another action, such as one that readies the weapon."""

from __future__ import annotations

from typing import Final

from des.engine.rules import marks, pools
from des.engine.state.outcome import Outcome
from des.engine.utility.decision import DecisionContext
from des.engine.utility.options import Option

_MAX_STEPS: Final = 4  # the most preparing actions that are looked for, one after another


def steps_before(
    decision: DecisionContext, attack: Option, preparations: list[Option]
) -> list[Option]:
    """Return the fewest of `preparations` that would allow an attack, in the order to take them.

    The list is empty if the attack is allowed already, or if they would not help.
    """
    if _is_allowed(decision, attack):
        return []
    for most_steps in range(1, _MAX_STEPS + 1):
        steps = _search(decision, attack, preparations, most_steps)
        if steps:
            return steps
    return []


def _search(
    decision: DecisionContext, attack: Option, preparations: list[Option], most_steps: int
) -> list[Option]:
    """Return up to `most_steps` preparations after which an attack is allowed, or an empty list."""
    me = decision.me
    marks_before = me.marks
    pools_before = me.pools
    steps: list[Option] = []
    for preparation in preparations:
        if steps or not _is_allowed(decision, preparation):
            continue
        _suppose(decision, decision.outcome(preparation, me))
        if _is_allowed(decision, attack):
            steps = [preparation]
        elif most_steps > 1:
            later_steps = _search(decision, attack, preparations, most_steps - 1)
            steps = [preparation, *later_steps] if later_steps else []
        marks.swap(me, marks_before)
        me.pools = pools_before
    return steps


def _suppose(decision: DecisionContext, outcome: Outcome) -> None:
    """Give `me` the marks and the pool gains of an outcome, which the caller has to take back."""
    me = decision.me
    for given in outcome.gives:
        marks.swap(me, given.added_to(me.marks))
    me.pools = me.pools.copy()
    for index, change in outcome.pools.items():
        me.pools[index] += round(change)


def _is_allowed(decision: DecisionContext, option: Option) -> bool:
    """Return whether an option's `needs` hold and its costs can be paid."""
    context = decision.context
    context.order = option.order
    if context.target is None:
        context.target = decision.enemy_nearest_to(decision.me)
    ability = option.ability
    for test in (ability.needs, ability.can_use):
        if test is not None and not test.value(context):
            return False
    return not pools.short_of(context, ability.costs)
