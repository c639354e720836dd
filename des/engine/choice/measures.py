"""These counters are kept in every fight, logged or not, for measures and `until` to read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from des.engine.choice.facts import Fact
from des.engine.choice.readings import Reader
from des.engine.plan.clock import NEVER
from des.engine.state.combatant import Combatant, Gear, Status
from des.engine.state.context import Context

# Each counter's meaning and reader, for one weapon, spell or item. A member or a side adds them up.
OF_GEAR: Final[dict[str, tuple[str, Callable[[Gear], int]]]] = {
    "begun": ("actions begun", lambda gear: gear.begun),
    "finished": ("actions that took effect", lambda gear: gear.finished),
    "interrupted": ("times that an action was interrupted", lambda gear: gear.interrupted),
    "spent": ("arrows, spells and charges used up", lambda gear: gear.spent),
    "attacks": ("attack rolls", lambda gear: gear.attacks),
    "hits": ("attacks that hit", lambda gear: gear.hits),
    "shots": ("missile attacks", lambda gear: gear.attacks if gear.item.missile else 0),
    "shots_before_contact": (
        "shots before first being in an enemy's reach",
        lambda gear: gear.before_contact,
    ),
    "spells_begun": ("spells and items begun", lambda gear: gear.begun if gear.item.spell else 0),
    "spells_finished": (
        "spells and items that took effect",
        lambda gear: gear.finished if gear.item.spell else 0,
    ),
    "spells_spent": (
        "spells and charges used up",
        lambda gear: gear.spent if gear.item.spell else 0,
    ),
    "lost": (
        "spells and items that were interrupted",
        lambda gear: gear.interrupted if gear.item.spell else 0,
    ),
    "damage": ("damage dealt", lambda gear: gear.damage),
    "healing": ("hit points restored", lambda gear: gear.healing),
    "ticks_lost": ("clock ticks of work lost to interrupts", lambda gear: gear.ticks_lost),
}

OF_MEMBER: Final[dict[str, Fact]] = {
    "falls": Fact("members who went down at least once", lambda who, _: min(1, who.tally.falls)),
    "deaths": Fact(
        "members who are dead",
        lambda who, _: int(who.health.status is Status.DEAD and not who.sheet.is_summoned),
    ),
    "survivors": Fact(
        "members who are not down",
        lambda who, _: int(not who.is_down() and who.health.status is not Status.DEAD),
    ),
    "hp_left": Fact("hit points left above 0", lambda who, _: max(0, who.health.hp)),
    "damage": Fact("damage dealt", lambda who, _: who.tally.damage),
    "healing": Fact("hit points restored", lambda who, _: who.tally.healing),
    "damage_taken": Fact("damage taken", lambda who, _: who.tally.damage_taken),
    "interrupts_given": Fact("interrupts caused", lambda who, _: who.tally.interrupts_given),
    "interrupts_taken": Fact("interrupts suffered", lambda who, _: who.tally.interrupts_taken),
    "ticks_lost": Fact(
        "clock ticks of work lost to interrupts", lambda who, _: who.tally.ticks_lost
    ),
    "steps": Fact("5 ft steps taken", lambda who, _: who.tally.steps),
    "contact": Fact(
        "members who have been in an enemy's reach",
        lambda who, _: int(who.tally.contact_at != NEVER),
    ),
}


def of_gear(counter: str, name: str | None) -> Reader:
    """Return a reader of one tally, for the gear of this name or for all of a combatant's gear."""
    _, count = OF_GEAR[counter]

    def read(who: Combatant, context: Context) -> int:
        total = 0
        for gear in who.gear:
            if name is None or gear.item.name == name:
                total += count(gear)
        return total

    return read
