"""What is counted in every fight, logged or not: the stuff of measures and of `until`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from des.engine.clock import NEVER
from des.engine.facts import Known, Reader
from des.engine.fighter import DEAD, DOWN, Fighter, Gear
from des.engine.lane import Lane

# Counted for each weapon, spell and item. For a member or a side, they are added up.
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

OF_MEMBER: Final[dict[str, Known]] = {
    "falls": Known("members who went down at least once", lambda who, lane: min(1, who.falls)),
    "deaths": Known("members who are dead", lambda who, lane: int(who.state == DEAD)),
    "survivors": Known("members who are not down", lambda who, lane: int(who.state < DOWN)),
    "hp_left": Known("hit points left above 0", lambda who, lane: max(0, who.hp)),
    "damage_taken": Known("damage taken", lambda who, lane: who.damage_taken),
    "interrupts_given": Known("interrupts caused", lambda who, lane: who.interrupts_given),
    "interrupts_taken": Known("interrupts suffered", lambda who, lane: who.interrupts_taken),
    "ticks_lost": Known("clock ticks of work lost to interrupts", lambda who, lane: who.ticks_lost),
    "steps": Known("5 ft steps taken", lambda who, lane: who.steps),
    "contact": Known(
        "members who have been in an enemy's reach", lambda who, lane: int(who.contact_at != NEVER)
    ),
}


def of_gear(counter: str, name: str | None) -> Reader:
    """A counter for the gear of this name, or for all of a member's gear."""
    count = OF_GEAR[counter][1]

    def read(who: Fighter, lane: Lane) -> int:
        total = 0
        for gear in who.gear:
            if name is None or gear.item.name == name:
                total += count(gear)
        return total

    return read
