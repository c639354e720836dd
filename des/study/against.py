"""What each attack and spell does to one member, by the working that the default agent uses."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import prod
from statistics import fmean

from des.config.compile.abilities import Abilities
from des.config.scenario import Scenario
from des.documents.problems import Where
from des.engine.plan.orders import CompiledOrder
from des.engine.plan.rules import Mark
from des.engine.plan.tables import UNLIMITED, Ability
from des.engine.plan.terrain import FEET
from des.engine.state.outcome import Outcome
from des.engine.utility.estimator import OutcomeEstimator
from des.study.members import stat_block_of
from des.study.timing.lengths import ActionTiming
from des.study.timing.ways import Way, ways_of
from des.study.tournament import seating_changes
from des.study.weights.steps import modifier_steps

MOST_THROWS = 60_000  # for one blow; with more ways for the dice to fall, it takes a spread
_THROWS_IN_A_PLOT = 3_000
_AC_CHANGES = range(-10, 11)


@dataclass(frozen=True)
class Damage:
    """What one use of an option does on average, to a target that is unhurt and has no marks."""

    ruleset: str
    side: str
    member: str
    option: str
    armor_class: int  # the target's
    feet: int | None  # how far off a missile's target is
    to_hit: float | None  # the mean over its blows; None if it makes no attack roll
    per_use: float
    per_second: float | None  # None if only the fight can tell how long it takes
    sustained: float | None  # a second, once it has to wait for a pool to refill
    uses: int | None  # if they are limited
    gives: dict[str, float]  # the chance of each mark
    ends: float  # the chance that it kills outright, or drives the target from the field
    exact: bool


def damage_against(
    scenario: Scenario, name: str, actions: Sequence[ActionTiming], most: int = MOST_THROWS
) -> list[Damage]:
    """Return the damage that the named member takes from each of its enemies' harmful `actions`."""
    target, timed = stat_block_of(scenario, name), _by_way(scenario, actions)
    blocks = [orders.abilities for orders in scenario.built.order_compilers]
    members, bout = {one.member for one in timed.values()}, _Bout(scenario, target, most)
    return [
        bout.damage(block, way, timed[key])
        for block in blocks
        if block.group.name in members and block.group.side != target.group.side
        for way in ways_of(block)
        if way.ability.harmful
        and way.ability.gear >= 0
        and (key := (block.group.name, way.ability.action, way.name, *way.weapons)) in timed
    ]


def across_armor_classes(
    scenario: Scenario, name: str, actions: Sequence[ActionTiming]
) -> Iterator[list[Damage]]:
    """Return each option's damage with the member's AC raised and lowered,
    as a mark would do it.
    """
    target = stat_block_of(scenario, name)
    steps = modifier_steps(target, "ac")
    columns = []
    # No agent has a say in a blow, and their tactics would be most of each variant's load.
    idle = dict.fromkeys(range(len(scenario.sides)), "idle")
    no_agents = seating_changes(scenario, idle, Where("the plot", trusted=True))
    for change in _AC_CHANGES if steps else [0]:
        changes = [pair for step in steps for pair in step.take(change).items()]
        variant = scenario.changed([*no_agents.items(), *changes]) if change else scenario
        found = damage_against(variant, name, actions, _THROWS_IN_A_PLOT)
        columns.append([replace(one, armor_class=one.armor_class + change) for one in found])
    return map(list, zip(*columns, strict=True))


def _by_way(
    scenario: Scenario, actions: Sequence[ActionTiming]
) -> dict[tuple[str | None, ...], ActionTiming]:
    """Index this ruleset's timings by member, action and weapons."""
    own = (one for one in actions if one.ruleset == scenario.ruleset)
    return {(one.member, one.action, one.ability, *one.blows): one for one in own}


class _Bout:
    """This class estimates what each of its enemies' options does to one target."""

    def __init__(self, scenario: Scenario, target: Abilities, most: int) -> None:
        self.roster = scenario.plan.recruits
        self.target = self.roster[target.group.first].sheet
        self.estimator = OutcomeEstimator(scenario.plan, most)
        self._outcomes: dict[Ability, Outcome] = {}

    def damage(self, block: Abilities, way: Way, timing: ActionTiming) -> Damage:
        """Return the mean damage of one option.

        A routine's attacks are estimated one at a time, as together they have too many dice
        outcomes.
        """
        beats = [[self._outcome(block, blow) for blow in way.landings(beat)] for beat in (0, 1)]
        blows = [*beats[0], *beats[1]]
        attacks, harm = sum(one.attacks for one in blows), sum(one.harm for one in blows)
        marks = [one.mark for blow in blows for one in blow.gives if not one.on_me]

        def a_second(blows_a_minute: float | None) -> float | None:
            return blows_a_minute and harm / len(blows) * blows_a_minute / 60

        ability, items = way.ability, self.roster[block.group.first].sheet.items
        uses = items[ability.gear].uses if ability.is_spell() else UNLIMITED
        return Damage(
            ruleset=timing.ruleset,
            side=timing.side,
            member=timing.member,
            option=timing.label,
            armor_class=self.target.ac,
            feet=_gap(block, ability) * FEET if ability.missile else None,
            to_hit=sum(one.hits for one in blows) / attacks if attacks else None,
            per_use=harm / len(beats),
            per_second=a_second(timing.per_minute),
            sustained=a_second(timing.per_minute_sustained),
            uses=None if uses == UNLIMITED else uses,
            gives={
                mark.name: _in_a_use(beats, partial(_chance_of, mark))
                for mark in dict.fromkeys(marks)
                if not mark.quiet
            },
            ends=_in_a_use(beats, lambda outcome: outcome.ends),
            exact=all(one.is_exact for one in blows),
        )

    def _outcome(self, block: Abilities, blow: Ability) -> Outcome:
        """Estimate what one attack or spell does to the target, caching the result."""
        if blow not in self._outcomes:
            sheet = self.roster[block.group.first].sheet
            self.estimator.set_up(sheet.index, [], self.target.index, [], _gap(block, blow))
            self._outcomes[blow] = self.estimator.blows([CompiledOrder(ability=blow, reason="")])
        return self._outcomes[blow]


def _gap(block: Abilities, blow: Ability) -> int:
    """Return the distance to attack from: for a shot, the starting distance or its own range."""
    return max(1, min(block.ruleset.distance // FEET, blow.reach)) if blow.missile else 1


def _chance_of(mark: Mark, outcome: Outcome) -> float:
    """Return the chance that an outcome gives this mark to the target."""
    return sum(one.chance for one in outcome.gives if one.mark is mark and not one.on_me)


def _in_a_use(beats: list[list[Outcome]], chance: Callable[[Outcome], float]) -> float:
    """Return the chance that at least one attack of a use has the given effect."""
    return fmean(1 - prod(1 - min(1, chance(one)) for one in blows) for blows in beats)
