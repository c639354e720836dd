"""This module estimates what attacks and spells do to one member, as the default agent does."""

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

MAX_THROWS = 60_000  # dice outcomes to list for one attack; past this, it takes a spread of them
_THROWS_IN_A_PLOT = 3_000  # fewer, because a plot estimates each attack at every armor class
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
    preparations: list[str]  # the actions that have to come first, which no figure here counts


def damage_against(
    scenario: Scenario, name: str, actions: Sequence[ActionTiming], max_throws: int = MAX_THROWS
) -> list[Damage]:
    """Return the mean damage that each harmful action of its enemies does to the named member.

    Only weapons, spells and items that have a timing in `actions` are included.
    """
    target = stat_block_of(scenario, name)
    timings = _index_timings(scenario, actions)
    timed_members = {timing.member for timing in timings.values()}
    estimator = _DamageEstimator(scenario, target, max_throws)
    damages = []
    for compiler in scenario.built.order_compilers:  # there is one for each stat block
        attacker = compiler.abilities
        is_enemy = attacker.group.side != target.group.side
        if not is_enemy or attacker.group.name not in timed_members:
            continue
        for way in ways_of(attacker):
            uses_gear = way.ability.gear >= 0
            key = (attacker.group.name, way.ability.action, way.name, *way.weapons)
            if way.ability.harmful and uses_gear and key in timings:
                damages.append(estimator.damage(attacker, way, timings[key]))
    return damages


def across_armor_classes(
    scenario: Scenario, name: str, actions: Sequence[ActionTiming]
) -> Iterator[list[Damage]]:
    """Return a curve for each of `actions`: its damage as the named member's armor class varies.

    The AC runs from 10 below the member's own to 10 above, and is changed as a mark would change
    it. If no rule reads a modifier to AC, each curve has only one point.
    """
    ac_steps = modifier_steps(stat_block_of(scenario, name), "ac")
    # Agents do not affect damage, and compiling their tactics is most of the time to load a
    # variant. So every side is given the `idle` agent.
    idle_by_side = dict.fromkeys(range(len(scenario.sides)), "idle")
    no_agents = seating_changes(scenario, idle_by_side, Where("the plot", trusted=True))
    by_armor_class = []
    for ac_change in _AC_CHANGES if ac_steps else [0]:
        changes = list(no_agents.items())
        for step in ac_steps:
            changes += step.take(ac_change).items()
        variant = scenario.changed(changes) if ac_change else scenario
        damages = damage_against(variant, name, actions, _THROWS_IN_A_PLOT)
        by_armor_class.append(
            [replace(damage, armor_class=damage.armor_class + ac_change) for damage in damages]
        )
    by_action = zip(*by_armor_class, strict=True)  # swap the rows and the columns
    return map(list, by_action)


def _index_timings(
    scenario: Scenario, actions: Sequence[ActionTiming]
) -> dict[tuple[str | None, ...], ActionTiming]:
    """Index this ruleset's timings by member, action and weapons."""
    of_ruleset = (timing for timing in actions if timing.ruleset == scenario.ruleset)
    return {
        (timing.member, timing.action, timing.ability, *timing.blows): timing
        for timing in of_ruleset
    }


class _DamageEstimator:
    """This class estimates what each of its enemies' options does to one target."""

    def __init__(self, scenario: Scenario, target: Abilities, max_throws: int) -> None:
        self.roster = scenario.plan.recruits
        self.target = self.roster[target.group.first].sheet
        self.estimator = OutcomeEstimator(scenario.plan, max_throws)
        self._outcomes: dict[Ability, Outcome] = {}  # a cache

    def damage(self, attacker: Abilities, way: Way, timing: ActionTiming) -> Damage:
        """Return the mean damage of one option.

        A routine's attacks are estimated one at a time, as together they have too many dice
        outcomes.
        """
        # Even and odd uses (beats) may differ, as with three attacks every two rounds.
        even_use = [self._outcome(attacker, blow) for blow in way.landings(beat=0)]
        odd_use = [self._outcome(attacker, blow) for blow in way.landings(beat=1)]
        beats = [even_use, odd_use]
        blows = even_use + odd_use
        attacks = sum(outcome.attacks for outcome in blows)
        total_damage = sum(outcome.harm for outcome in blows)

        def damage_per_second(blows_per_minute: float | None) -> float | None:
            if not blows_per_minute:
                return blows_per_minute  # None if it is unknown, and 0 if nothing lands
            return total_damage / len(blows) * blows_per_minute / 60

        ability = way.ability
        items = self.roster[attacker.group.first].sheet.items
        uses = items[ability.gear].uses if ability.is_spell() else UNLIMITED
        return Damage(
            ruleset=timing.ruleset,
            side=timing.side,
            member=timing.member,
            option=timing.label,
            armor_class=self.target.ac,
            feet=_attack_distance(attacker, ability) * FEET if ability.missile else None,
            to_hit=sum(outcome.hits for outcome in blows) / attacks if attacks else None,
            per_use=total_damage / len(beats),
            per_second=damage_per_second(timing.per_minute),
            sustained=damage_per_second(timing.per_minute_sustained),
            uses=None if uses == UNLIMITED else uses,
            gives=_mark_chances(beats),
            ends=_chance_per_use(beats, lambda outcome: outcome.ends),
            exact=all(outcome.is_exact for outcome in blows),
            preparations=timing.preparations,
        )

    def _outcome(self, attacker: Abilities, blow: Ability) -> Outcome:
        """Estimate what one attack or spell does to the target, caching the result."""
        if blow not in self._outcomes:
            sheet = self.roster[attacker.group.first].sheet
            self.estimator.set_up(
                sheet.index,
                my_marks=[],
                target_sheet=self.target.index,
                target_marks=[],
                gap=_attack_distance(attacker, blow),
            )
            self._outcomes[blow] = self.estimator.blows([CompiledOrder(ability=blow, reason="")])
        return self._outcomes[blow]


def _attack_distance(attacker: Abilities, blow: Ability) -> int:
    """Return how many squares away the target is assumed to be.

    A missile is shot from the scenario's starting distance, or from its longest range if that is
    less. Anything else is used from the next square.
    """
    if not blow.missile:
        return 1
    starting_distance = attacker.ruleset.distance // FEET
    return max(1, min(starting_distance, blow.reach))


def _mark_chances(beats: list[list[Outcome]]) -> dict[str, float]:
    """Return the chance that one use gives the target each mark, by the mark's name.

    `beats` has the attacks of an even use and of an odd use. Quiet marks are never shown, so they
    are left out.
    """
    marks: list[Mark] = []
    for beat in beats:
        for outcome in beat:
            marks += [given.mark for given in outcome.gives if not given.on_me]
    return {
        mark.name: _chance_per_use(beats, partial(_chance_of, mark))
        for mark in dict.fromkeys(marks)
        if not mark.quiet
    }


def _chance_of(mark: Mark, outcome: Outcome) -> float:
    """Return the chance that an outcome gives this mark to the target."""
    return sum(given.chance for given in outcome.gives if given.mark is mark and not given.on_me)


def _chance_per_use(beats: list[list[Outcome]], chance: Callable[[Outcome], float]) -> float:
    """Return the chance that at least one attack of a use has an effect.

    `beats` has the attacks of an even use and of an odd one, and the result is their mean. `chance`
    gives the chance of that effect for a single attack.
    """
    chances_of_none = [prod(1 - min(1, chance(attack)) for attack in beat) for beat in beats]
    return fmean(1 - chance_of_none for chance_of_none in chances_of_none)
