"""This module returns each combatant's sheet at the end of a fight, ready for another fight."""

from __future__ import annotations

from typing import Any

from des.config.compile.abilities import Abilities
from des.config.compile.uses import slot_levels
from des.config.resolve.catalog import GEAR_LISTS
from des.config.scenario import Scenario
from des.documents.document import plain_copy
from des.engine.arrivals import start_fight
from des.engine.effects import snapshots
from des.engine.plan.clock import NEVER
from des.engine.plan.rules import GIVER_MOMENTS
from des.engine.plan.tables import UNLIMITED
from des.engine.referee import play
from des.engine.state.combatant import Combatant, Status
from des.engine.state.fight import Fight
from des.formats.scenario_file import WeaponFile

Sheet = dict[str, Any]

# These say how a member takes part in one fight, or are written anew below.
_OF_ONE_FIGHT = (
    *("count", "orders", "joins", "guards", "agent", "params", "ready", "surprised"),
    *("at", "max_hp", "current_hp", "conditions", "pools"),
)


def sheets_after(scenario: Scenario, seed: int, number: int) -> dict[str, Sheet]:
    """Play a fight, and return the stat block that each combatant who is alive ends it with."""
    scenario.refuse_a_day("`sheets`")
    fight = start_fight(scenario.plan, seed, number, None)
    play(fight)
    sheets = {}
    for combatant in fight.combatants:
        is_alive = combatant.health.status not in (Status.DEAD, Status.TO_COME)
        if is_alive and not combatant.sheet.is_summoned:
            abilities = scenario.built.order_compilers[combatant.sheet.index].abilities
            sheets[combatant.name] = _sheet_of(fight, combatant, abilities)
    fight.close()
    return sheets


def _sheet_of(fight: Fight, combatant: Combatant, abilities: Abilities) -> Sheet:
    """Return one combatant's stat block, with its state at the end of the fight."""
    member = abilities.group.file
    written = member.written.without(*_OF_ONE_FIGHT, *GEAR_LISTS)
    sheet: Sheet = plain_copy(written) | {
        "max_hp": combatant.health.max_hp,
        "current_hp": combatant.health.hp,
    }
    if combatant.is_up():
        sheet["at"] = list(fight.terrain.feet(combatant.place))
    if conditions := _conditions(fight, combatant):
        sheet["conditions"] = conditions
    if pools := _pools(combatant, abilities):
        sheet["pools"] = pools
    return sheet | _gear(combatant, abilities)


def _pools(combatant: Combatant, abilities: Abilities) -> dict[str, int]:
    """Return the level of each pool that carries over to the next fight, such as mana."""
    member = abilities.group.file
    pools = {}
    for index, pool in enumerate(combatant.sheet.pools):
        declared = abilities.ruleset.file.pools.get(pool.name)
        stands_for_uses = pool.kept_in >= 0  # as a pool of spell slots does
        if pool.gear is not None or declared is None or stands_for_uses:
            continue  # its gear says what is left of these
        if pool.per_turn:
            continue  # it is full again by the next fight
        if declared.slots and declared.slots not in member.slots:
            continue  # it is for a level of spell slots that this member lacks
        pools[pool.name] = combatant.pool_level(index)
    return pools


def _conditions(fight: Fight, combatant: Combatant) -> list[dict[str, Any]]:
    """Return the marks that a combatant takes to another fight, as a stat block's `conditions`.

    Quiet marks are left out. So are marks that last only as long as their giver or a zone keeps
    them up.
    """
    conditions = []
    for held in combatant.marks:
        # A stat block cannot say who gave a mark, so it cannot keep one that a friend keeps up.
        depends_on_giver = any(moment in GIVER_MOMENTS for moment in held.ends_on)
        if (
            held.mark.quiet
            or depends_on_giver
            or snapshots.is_tied_to_battlefield(fight, combatant, held)
        ):
            continue
        condition: dict[str, Any] = {"mark": held.mark.name, "amount": held.amount}
        wears_off = held.expires != NEVER
        if wears_off:
            seconds = (held.expires - fight.now) * fight.clock.tick
            condition["lasts"] = f"{float(seconds):.12g}s"
        conditions.append(condition)
    return conditions


def _gear(combatant: Combatant, abilities: Abilities) -> Sheet:
    """Return a combatant's weapons, spells and items, with the ammunition, uses and slots left."""
    member = abilities.group.file
    sheet = Sheet()
    levels = slot_levels(
        member,
        [(gear.file, gear.kind) for gear in abilities.carried],
    )
    carried = iter(abilities.carried)  # in the same order as the member's lists of gear
    for section in GEAR_LISTS:
        for file in getattr(member, section):
            index = next(carried).index
            entry = file.written
            left = int(combatant.gear[index].left)
            slot_level = levels[index]
            if slot_level is not None:  # it is cast from spell slots, so `left` counts those
                sheet.setdefault("slots", plain_copy(member.written.find("slots")))
                sheet["slots"][str(slot_level)] = left
            elif left != UNLIMITED:
                entry = entry.put("ammo" if isinstance(file, WeaponFile) else "uses", left)
            sheet.setdefault(section, []).append(plain_copy(entry))
    return sheet
