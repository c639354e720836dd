"""This module finds the gear that no fight made use of, and says why."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from des.config.compile.abilities import Abilities, Carried
from des.config.scenario import Scenario
from des.documents.document import slug
from des.engine.choice.tactic import Tactic
from des.engine.plan.lineup import Sheet
from des.engine.plan.orders import CompiledOrder, Policy
from des.engine.plan.rules import Kind
from des.engine.utility.best import Best
from des.engine.utility.estimator import OutcomeEstimator
from des.formats.scenario_file import MELEE, SpellFile
from des.study.results import Unused
from des.study.totals import Totals
from des.study.workers.sample import GearTotals

_THROWS = 400  # enough for two rolls of 1 in 20 to come together


@dataclass(frozen=True)
class _Owner:
    """A stat block, and what all who share it did."""

    abilities: Abilities
    sheet: Sheet
    gear: list[GearTotals]
    met_an_enemy: bool


def unused_gear(scenario: Scenario, totals: Totals) -> list[Unused]:
    """Return each piece of gear that no fight used, and why.

    Combatants who share a stat block count as one, and so do all the forms of a spell.
    """
    reasons = _Reasons(scenario, totals)
    unused = []
    for owner in _owners(scenario, totals):
        member_name = str(owner.abilities.group.name)
        carried = owner.abilities.carried
        used = {
            _listed_name(gear)
            for gear, use in zip(carried, owner.gear, strict=True)
            if use.finished or use.attacks
        }
        for gear in carried:
            is_copy = _listed_name(gear) != slug(gear.name)
            was_used = _listed_name(gear) in used
            if not (was_used or is_copy or _is_default_unarmed(gear, owner)):
                unused.append(Unused(member_name, str(gear.name), reasons.of(gear, owner)))
    return unused


def _owners(scenario: Scenario, totals: Totals) -> Iterator[_Owner]:
    """Yield each stat block that is in the fight, with the totals of its gear."""
    gear_totals = iter(totals.gear)  # the first combatant's items, then the second's, and so on
    for compiler in scenario.built.order_compilers:
        combatants = compiler.abilities.group.indexes
        if not combatants:  # its `count` is 0
            continue
        sheet = scenario.plan.recruits[combatants[0]].sheet
        by_combatant = [list(islice(gear_totals, len(sheet.items))) for _ in combatants]
        by_item = zip(*by_combatant, strict=True)
        gear = [GearTotals.of(same_item) for same_item in by_item]
        met_an_enemy = any(totals.contacts[index] for index in combatants)
        yield _Owner(compiler.abilities, sheet, gear, met_an_enemy)


def _listed_name(gear: Carried) -> str:
    """Return the gear's name, or for an upcast or another form of a spell, that spell's name."""
    file = gear.file
    original = file.original if isinstance(file, SpellFile) else ""
    return slug(original or gear.name)


def _is_default_unarmed(gear: Carried, owner: _Owner) -> bool:
    """Return whether these are the fists that anyone with no other melee weapon is given."""
    melee = [carried for carried in owner.abilities.carried if carried.kind in MELEE]
    return slug(gear.name) == "unarmed" and melee == [gear]


class _Reasons:
    """This class explains why a piece of gear was never used."""

    def __init__(self, scenario: Scenario, totals: Totals) -> None:
        self._plan, self._totals = scenario.plan, totals

    def of(self, gear: Carried, owner: _Owner) -> str:
        """Return the first reason that explains why this gear was never used."""
        use = owner.gear[gear.index]
        abilities = owner.abilities
        ability = abilities.require(gear.verb, gear).ability
        side = abilities.group.side
        if use.interrupted:
            always = use.interrupted >= use.begun
            return "it was always broken" if always else "it was broken, or too slow to land"
        if use.begun:
            return "it was begun, but the fight was over or had moved on before it could land"
        if owner.sheet.items[gear.index].uses == 0:
            return "it has no uses"
        if not _may_choose(owner.sheet, gear):
            return f"no line of the tactic `{abilities.group.agent}` can use it"
        if ability.harmful and self._is_harmless(CompiledOrder(ability=ability, reason=""), owner):
            return "every enemy is immune to it"
        has_area = ability.area >= 0
        needs_contact = ability.harmful and ability.reach <= 1 and not has_area
        if needs_contact and not owner.met_an_enemy:
            return "no enemy ever came within its reach"
        if ability.heals and not ability.gives and not self._was_hurt(side):
            return "nobody on its side was hurt"
        return "the agent never chose it"

    @cached_property
    def _estimator(self) -> OutcomeEstimator:
        """Return an estimator of what attacks do, creating it on first use."""
        return OutcomeEstimator(self._plan, _THROWS)

    def _is_harmless(self, order: CompiledOrder, owner: _Owner) -> bool:
        """Return whether every enemy is immune to an order: it can hit, and yet does nothing.

        An attack that can never hit is not counted, because missing is not immunity.
        """
        side = owner.abilities.group.side
        enemies = {entry.sheet.index for entry in self._plan.recruits if entry.side != side}
        for enemy in sorted(enemies):
            self._estimator.set_up(
                owner.sheet.index, my_marks=[], target_sheet=enemy, target_marks=[], gap=1
            )
            outcome = self._estimator.blows([order])
            never_hits = outcome.attacks and not outcome.hits
            changes_more_than_hp = outcome.breaks or not outcome.is_plain
            has_effect = outcome.harm or changes_more_than_hp
            if has_effect or never_hits:
                return False
        return bool(enemies)

    def _was_hurt(self, side: int) -> bool:
        """Return whether anyone on a side took damage in any fight."""
        members = zip(self._plan.recruits, self._totals.tallies, strict=True)
        return any(tally.damage_taken for entry, tally in members if entry.side == side)


def _may_choose(sheet: Sheet, gear: Carried) -> bool:
    """Return whether any order or tactic line could use the gear. A Python agent always could."""
    # The script is the member's own `orders`. Each is compiled to the ways to carry it out.
    orders = [way for ways in sheet.script for way in ways]
    only_follows_orders = type(sheet.policy) is Policy  # the base class never chooses anything
    if isinstance(sheet.policy, Tactic):
        orders += [*sheet.policy.lines, *(line.order for line in sheet.policy.reactions)]
    elif not only_follows_orders:  # it is a Python agent
        return True
    return any(gear.index in _gear_in(order) for order in orders)


def _gear_in(order: CompiledOrder) -> Iterator[int]:
    """Yield the index of each piece of gear that an order may use.

    That includes the blows of a routine, any order that follows it, and all the options of `best`.
    """
    if order.ability.kind is not Kind.DRAW:  # to draw a weapon is not to use it
        yield order.ability.gear
    parts = list(order.blows or ())
    if order.follows:
        parts.append(order.follows)
    if isinstance(order.chooser, Best):
        parts += [option.order for option in (*order.chooser.attacks, *order.chooser.others)]
    for part in parts:
        yield from _gear_in(part)
