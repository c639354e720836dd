"""This module finds what a member has to do before the rules allow an action, such as sighting."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from des.config.compile.abilities import Abilities
from des.config.scenario import Scenario
from des.engine.arrivals import start_fight
from des.engine.plan.orders import CompiledOrder
from des.engine.plan.tables import Ability
from des.engine.referee import settle_triggers
from des.engine.state.context import preview_context
from des.engine.state.fight import Fight
from des.engine.utility.decision import DecisionContext
from des.engine.utility.options import Option
from des.engine.utility.preparing import steps_before


class Preparations:
    """This class looks for preparing actions as the default agent does, at the start of a fight."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario

    def before(self, abilities: Abilities, ability: Ability) -> list[str]:
        """Return the order words of the fewest actions after which a member can use an ability.

        The list is empty if the ability is allowed already, or if no action would help.
        """
        if ability.needs is None and ability.can_use is None and not ability.costs:
            return []
        fight = self._fight
        me = fight.combatants[abilities.group.first]
        enemies = [other for other in fight.combatants if other.side != me.side and other.is_up()]
        if not me.is_up() or not enemies:
            return []
        options = self.scenario.built.order_compilers[me.sheet.index].options
        context = preview_context(fight, fight.lane_of(me))
        decision = DecisionContext(context, options.evaluator, enemies)
        candidates = []
        for option in options.everything:
            if option.ability.gear < 0 and not option.ability.aimed:
                outcome = decision.outcome(option, me)
                if outcome.gives or outcome.pools:
                    candidates.append(option)
        wanted = Option(CompiledOrder(ability=ability, reason=""), ability.action)
        return [str(step.ability.action) for step in steps_before(decision, wanted, candidates)]

    @cached_property
    def _fight(self) -> Fight:
        """Return a fight that has yet to be played, with the latecomers on the field too."""
        plan = self.scenario.plan
        first_tick = min(entry.joins for entry in plan.recruits)
        recruits = [
            entry if entry.sheet.is_summoned else replace(entry, joins=first_tick)
            for entry in plan.recruits
        ]
        fight = start_fight(replace(plan, recruits=recruits, is_day=False), 0, 0, None)
        settle_triggers(fight)  # they give the conditions that members start with
        return fight
