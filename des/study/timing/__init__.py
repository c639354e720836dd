"""This package finds how long each action takes, and why, under one ruleset or several."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from des.config.resolve.lineup import Lineup
from des.config.scenario import Scenario
from des.documents.document import slug
from des.documents.problems import input_error, quote, unknown
from des.study.timing.lengths import ActionTiming, actions_of


@dataclass(frozen=True)
class TimingData:
    """The timed `actions` of one scenario, which `scenarios` holds under each ruleset."""

    scenarios: list[Scenario]
    actions: list[ActionTiming] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the timings as JSON values."""
        return {
            "scenario": self.scenarios[0].name,
            "game": self.scenarios[0].game,
            "rulesets": [
                {
                    "name": scenario.ruleset,
                    "native_tick": float(scenario.plan.clock.native),
                    "tick": float(scenario.plan.clock.tick),
                }
                for scenario in self.scenarios
            ],
            "actions": [asdict(action) for action in self.actions],
        }


def time_actions(scenarios: list[Scenario], names: Sequence[str]) -> list[ActionTiming]:
    """Return every action, or those that `names` pick out."""
    rulesets = [scenario.ruleset for scenario in scenarios]
    if duplicates := [name for name in rulesets if rulesets.count(name) > 1]:
        fix = "Give each ruleset file a `name` of its own"
        raise input_error(None, f"two of the rulesets are called {quote(duplicates[0])}", fix)
    actions = [
        action
        for scenario in scenarios
        for orders in scenario.built.order_compilers
        if orders.abilities.group.actors
        for action in actions_of(orders.abilities, scenario.plan)
    ]
    return _named(actions, names, scenarios[0].built.lineup) if names else actions


def _named(actions: list[ActionTiming], names: Sequence[str], lineup: Lineup) -> list[ActionTiming]:
    """Return the actions that match these names of sides, members, gear or actions.

    A name of gear or of an action narrows down the actions of the named members. If none of those
    members has it, it matches anyone's action.
    """
    known_words = {word for action in actions for word in _words(action)}
    members: set[str] = set()
    keywords: set[str] = set()
    for name in names:
        if (indexes := lineup.find(name)) is not None:
            members |= {lineup.group_of[index].name for index in indexes}
        elif slug(name) in map(slug, known_words):
            keywords.add(slug(name))
        else:
            choices = [*known_words, *(other for other in lineup.names() if "." not in other)]
            raise unknown(name, "side, member, gear or action", choices)
    members_words = {
        slug(word) for action in actions if action.member in members for word in _words(action)
    }
    for_members = keywords & members_words
    for_anyone = keywords - members_words

    def matches(action: ActionTiming) -> bool:
        words = {slug(word) for word in _words(action)}
        if words & for_anyone:
            return True
        return action.member in members and (not for_members or bool(words & for_members))

    return [action for action in actions if matches(action)]


def _words(action: ActionTiming) -> list[str]:
    """Return the names that select an action: its verb, its gear and its gait.

    A weapon's name means attacking with it, not drawing it.
    """
    gear = action.blows or ([action.ability] if action.ability and action.is_main else [])
    words = (action.action, *gear, action.gait)
    return [word for word in words if word]
