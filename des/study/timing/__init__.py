"""This package finds how long each action takes, and why, under one ruleset or several."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from des.config.scenario import Scenario
from des.documents.document import slug
from des.documents.problems import input_error, quote, unknown
from des.study.timing.lengths import ActionTiming, actions_of
from des.study.timing.preparations import Preparations
from des.study.timing.reactions import refuse_reaction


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
    """Time the actions of one scenario, which `scenarios` holds under each ruleset.

    If there are `names`, only the actions of those sides, members, gear or verbs are returned.
    """
    check_names_differ(scenarios)
    actions: list[ActionTiming] = []
    for scenario in scenarios:
        preparations = Preparations(scenario)
        for compiler in scenario.built.order_compilers:
            is_in_fight = bool(compiler.abilities.group.actors)
            if is_in_fight:
                actions += actions_of(compiler.abilities, scenario.plan, preparations)
    return _matching(actions, names, scenarios) if names else actions


def check_names_differ(scenarios: list[Scenario]) -> None:
    """Refuse to compare scenarios if two of their rulesets have the same name."""
    rulesets = [scenario.ruleset for scenario in scenarios]
    if duplicates := [name for name in rulesets if rulesets.count(name) > 1]:
        fix = "Give each ruleset file a `name` of its own"
        raise input_error(None, f"two of the rulesets are called {quote(duplicates[0])}", fix)


def _matching(
    actions: list[ActionTiming], names: Sequence[str], scenarios: list[Scenario]
) -> list[ActionTiming]:
    """Return the actions that match these names of sides, members, gear or actions.

    `ilsa` gives all of Ilsa's actions, and `ilsa longbow` only those with her longbow. If she has
    no longbow, it gives all her actions and everyone else's longbow.
    """
    members, keywords = _members_and_keywords(actions, names, scenarios)
    members_words: set[str] = set()
    for action in actions:
        if action.member in members:
            members_words.update(map(slug, _selecting_names(action)))
    for_members = keywords & members_words
    for_anyone = keywords - members_words

    def matches(action: ActionTiming) -> bool:
        words = {slug(word) for word in _selecting_names(action)}
        if words & for_anyone:
            return True
        if action.member not in members:
            return False
        return bool(words & for_members) if for_members else True

    return [action for action in actions if matches(action)]


def _members_and_keywords(
    actions: list[ActionTiming], names: Sequence[str], scenarios: list[Scenario]
) -> tuple[set[str], set[str]]:
    """Sort a user's names into members, and keywords that name gear, an action or a gait.

    A side stands for all its members. Any other name is an error.
    """
    lineup = scenarios[0].built.lineup
    known_words = {word for action in actions for word in _selecting_names(action)}
    members: set[str] = set()
    keywords: set[str] = set()
    for name in names:
        if (indexes := lineup.find(name)) is not None:
            members |= {lineup.group_of[index].name for index in indexes}
        elif slug(name) in map(slug, known_words):
            keywords.add(slug(name))
        else:
            for scenario in scenarios:
                refuse_reaction(name, (each.abilities for each in scenario.built.order_compilers))
            short_names = [
                other for other in lineup.names() if "." not in other
            ]  # no `side.member`
            raise unknown(name, "side, member, gear or action", [*known_words, *short_names])
    return members, keywords


def _selecting_names(action: ActionTiming) -> list[str]:
    """Return the names that select an action: its verb, its gear and its gait.

    A weapon's name means attacking with it, not drawing it.
    """
    gear = action.blows  # a routine's weapons
    if not gear and action.ability and action.is_main:
        gear = [action.ability]
    words = (action.action, *gear, action.gait)
    return [word for word in words if word]
