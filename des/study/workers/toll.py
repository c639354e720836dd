"""This module counts what fights cost the heroes: deaths, wipe-outs, hit points and powers."""

from __future__ import annotations

from functools import lru_cache

from des.config.compile.abilities import Abilities
from des.config.scenario import Scenario
from des.engine.state.combatant import Combatant, Status
from des.engine.state.fight import Fight
from des.formats.scenario_file import SpellFile
from des.study.book_rating import book_rating
from des.study.scratch import after_entering
from des.study.workers.sample import Stakes, Toll

_Supply = list[tuple[bool, int, int]]  # (is a pool, its index or its gear's, the worth of one)


class TollCounter:
    """This class adds up how the heroes end each fight of a batch."""

    def __init__(self, scenario: Scenario) -> None:
        self._heroes, self._supplies, _ = _heroes_and_supplies(scenario)
        self._deaths = self._wipe_outs = self._hp_at_start = self._hp_at_end = 0
        self._left = [0] * len(self._supplies)

    def count(self, fight: Fight, before_rest: Fight | None = None) -> None:
        """Add a fight that is over to the totals.

        For a day that ends with a rest, hit points and supplies are read from `before_rest`.
        """
        combatants = (before_rest or fight).combatants
        dead = down = 0
        for index, current_hp in self._heroes:
            health = combatants[index].health
            self._hp_at_start += health.max_hp if current_hp is None else current_hp
            final_status = fight.combatants[index].health.status
            if final_status is Status.DEAD:
                dead += 1
            elif final_status is Status.DOWN:
                down += 1
            elif health.hp > 0:
                self._hp_at_end += health.hp
        self._deaths += dead > 0
        self._wipe_outs += dead + down == len(self._heroes)
        for place, (index, supply, at_start) in enumerate(self._supplies):
            hero = combatants[index]
            has_come = hero.health.status is not Status.TO_COME
            self._left[place] += min(at_start, _left_of(hero, supply)) if has_come else at_start

    def totals(self) -> Toll:
        """Return the totals of the fights that have been counted."""
        return Toll(self._deaths, self._wipe_outs, self._hp_at_start, self._hp_at_end, self._left)


def stakes_of(scenario: Scenario) -> Stakes | None:
    """Return what a scenario's `Toll` is measured against, or None if it has no heroes."""
    heroes, supplies, sides = _heroes_and_supplies(scenario)
    if not heroes:
        return None
    rating = book_rating(scenario)
    return Stakes(
        sides=sides,
        supplies=[at_start for _, _, at_start in supplies],
        book=rating.word if rating else None,
        book_basis=rating.basis if rating else None,
    )


@lru_cache(maxsize=4)
def _heroes_and_supplies(
    scenario: Scenario,
) -> tuple[list[tuple[int, int | None]], list[tuple[int, _Supply, int]], list[str]]:
    """Return the heroes, their supplies, and the names of their sides.

    A hero is its index and any `current_hp`. A supply comes with its owner's index and its size.
    """
    lineup = scenario.built.lineup
    blocks = [compiler.abilities for compiler in scenario.built.order_compilers]
    blocks = [block for block in blocks if block.group.indexes and lineup.is_hero(block.group)]
    if scenario.is_day:  # a friend who is in only one fight is not of the party
        first = scenario.day_fights[0]
        party = {first.indexes_in_day[member.index] for member in first.party_members}
        blocks = [block for block in blocks if block.group.first in party]
    heroes: list[tuple[int, int | None]] = []
    supplies: list[tuple[int, _Supply, int]] = []
    for block in blocks:
        member, indexes = block.group.file, block.group.indexes
        current_hp = max(0, member.current_hp) if member.has("current_hp") else None
        heroes += [(index, current_hp) for index in indexes]
    with_supplies = [block for block in blocks if _may_have_supplies(block)]
    if with_supplies:
        fight = after_entering(scenario.plan, [block.group.first for block in with_supplies])
        for block in with_supplies:
            hero = fight.combatants[block.group.first]
            for supply in _supplies_of(block, hero):
                if at_start := _left_of(hero, supply):
                    supplies += [(index, supply, at_start) for index in block.group.indexes]
        fight.close()
    sides = dict.fromkeys(str(scenario.sides[block.group.side]) for block in blocks)
    return heroes, supplies, list(sides)


def _may_have_supplies(block: Abilities) -> bool:
    """Return whether a stat block has a spell, an item, or a pool that outlasts a turn."""
    member = block.group.file
    return bool(member.spells or member.items) or not all(pool.per_turn for pool in block.pools)


def _supplies_of(block: Abilities, hero: Combatant) -> list[_Supply]:
    """Return a hero's supplies: all its spells as one, and each other power, item and pool.

    A spell or a slot is worth its level. What refills by itself in a fight is left out.
    """
    spells: _Supply = []
    others: list[_Supply] = []
    for gear in block.carried:
        item = hero.sheet.items[gear.index]
        is_first_of_shared = gear.index == min(item.shares_uses, default=gear.index)
        if isinstance(gear.file, SpellFile) and item.uses > 0 and is_first_of_shared:
            if gear.kind == "spell":
                spells.append((False, gear.index, max(1, gear.file.level)))
            else:
                others.append([(False, gear.index, 1)])
    for index, pool in enumerate(hero.sheet.pools):
        declared = block.ruleset.file.pools.get(pool.name)
        is_counted_as_gear = pool.kept_in >= 0
        if declared is None or declared.uses or is_counted_as_gear:
            continue
        if declared.slots:
            spells.append((True, index, declared.slots))
        elif not (pool.per_turn or pool.absorbs or pool.refill):
            others.append([(True, index, 1)])
    return [spells, *others]


def _left_of(hero: Combatant, supply: _Supply) -> int:
    """Return the worth of what a hero has left of a supply."""
    left = 0
    for is_pool, index, worth in supply:
        left += worth * (hero.pool_level(index) if is_pool else hero.gear[index].left)
    return left
