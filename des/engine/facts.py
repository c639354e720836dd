"""The names that conditions and formulas can read during a fight."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from des.engine import foresight
from des.engine.bursts import aim_burst
from des.engine.choices import may_step
from des.engine.clock import NEVER
from des.engine.fighter import DEAD, DOWN, UP, Fighter
from des.engine.foresight import LONG
from des.engine.lane import Lane
from des.engine.tables import ANYWHERE, HOLD, STEPS, UNLIMITED, Mark
from des.engine.targets import has_enemy_within, in_range, nearest_enemy
from des.engine.terrain import FEET

Reader = Callable[[Fighter, Lane], int]


@final
class Known:
    """A fact. It is `timed` if it changes by the clock alone; `absent` is its value for nobody."""

    def __init__(self, means: str, read: Reader, timed: bool = False, absent: int = 0) -> None:
        self.means = means
        self.read = read
        self.timed = timed
        self.absent = absent


def _is_casting(who: Fighter, lane: Lane) -> int:
    ability = who.lane.ability()
    casting = ability is not None and ability.action == "cast" and who.lane.phase.to_landing >= 0
    return int(casting)


def _is_attacking(who: Fighter, missile: bool) -> int:
    ability = who.lane.ability()
    strike = None if ability is None else ability.strike
    return int(strike is not None and strike.missile == missile and who.lane.phase.to_landing >= 0)


def _has_left(who: Fighter, spell: bool) -> int:
    for gear in who.gear:
        if gear.left != 0 and (gear.item.spell if spell else gear.item.missile):
            return 1
    return 0


def _is_after(who: Fighter, victim: Fighter | None) -> int:
    return int(who.lane.order is not None and victim is not None and who.lane.target is victim)


def _ward(lane: Lane) -> Fighter | None:
    for index in lane.fighter.kit.wards:
        if lane.fight.fighters[index].state == UP:
            return lane.fight.fighters[index]
    return None


def _gap_to_ward(who: Fighter, lane: Lane) -> int:
    ward = _ward(lane)
    return LONG if ward is None else who.gap_to(ward) * FEET


def _time_in_phase(who: Fighter, lane: Lane) -> int:
    fight = lane.fight
    return 0 if who.lane.order is None else fight.clock.in_native(fight.now - who.lane.entered)


def _was_hurt_this_round(who: Fighter, lane: Lane) -> int:
    return int(who.hurt_at >= 0 and lane.fight.round_of(who.hurt_at) == lane.fight.round())


# `who.NAME`, as seen by the owner of the lane. With no `who`, they are about that owner.
OF_COMBATANT: Final[dict[str, Known]] = {
    "hp": Known("hit points", lambda who, lane: who.hp),
    "max_hp": Known("hit points when unhurt", lambda who, lane: who.max_hp, absent=1),
    "ac": Known("armor class, before conditions and cover", lambda who, lane: who.kit.ac),
    "up": Known("is on the field and not down", lambda who, lane: int(who.state == UP)),
    "down": Known("is down or dead", lambda who, lane: int(who.state >= DOWN)),
    "dying": Known("is down and bleeding", lambda who, lane: int(who.bleeds_at != NEVER)),
    "dead": Known("is dead", lambda who, lane: int(who.state == DEAD)),
    "helpless": Known("is asleep or held", lambda who, lane: int(who.helpless)),
    "distance": Known(
        "feet from me", lambda who, lane: who.gap_to(lane.fighter) * FEET, absent=LONG
    ),
    "ward_distance": Known("feet from the one I guard", _gap_to_ward, absent=LONG),
    "in_sight": Known(
        "no wall is between us", lambda who, lane: int(in_range(lane.fighter, who, ANYWHERE))
    ),
    "reach": Known("feet of reach with the weapon in hand", lambda who, lane: who.reach() * FEET),
    "engaged": Known("has an enemy beside it", lambda who, lane: int(has_enemy_within(who, 1))),
    "threatened": Known(
        "is within an enemy's reach", lambda who, lane: int(has_enemy_within(who, UNLIMITED))
    ),
    "busy": Known("has an action under way", lambda who, lane: int(who.lane.order is not None)),
    "casting": Known("has begun a spell that has not landed", _is_casting),
    "shooting": Known("has begun a shot", lambda who, lane: _is_attacking(who, True)),
    "swinging": Known("has begun a melee attack", lambda who, lane: _is_attacking(who, False)),
    "moving": Known("is in a move", lambda who, lane: int(who.lane.phase.ends == STEPS)),
    "holding": Known("holds a shot or spell", lambda who, lane: int(who.lane.phase.ends == HOLD)),
    "interruptible": Known(
        "is in a phase that damage can break", lambda who, lane: int(bool(who.lane.phase.on_hit))
    ),
    "after_me": Known("aims its action at me", lambda who, lane: _is_after(who, lane.fighter)),
    "after_ward": Known(
        "aims its action at the one I guard", lambda who, lane: _is_after(who, _ward(lane))
    ),
    "has_spells": Known("has a spell or item left", lambda who, lane: _has_left(who, True)),
    "has_missiles": Known("has a shot left", lambda who, lane: _has_left(who, False)),
    "missile_in_hand": Known(
        "has a missile weapon in hand", lambda who, lane: int(who.gear[who.in_hand].item.missile)
    ),
    "hurt_this_round": Known("has taken damage in this round", _was_hurt_this_round, timed=True),
    "ticks_spent": Known("ticks since its phase began", _time_in_phase, timed=True),
    "ticks_left": Known(
        "ticks until its phase ends", lambda who, lane: foresight.ticks_left(who), timed=True
    ),
    "lands_in": Known(
        "ticks until its action takes effect", lambda who, lane: foresight.lands_in(who), True, LONG
    ),
    "slower": Known(
        "covers less ground than I do",
        lambda who, lane: int(foresight.is_slower(who, lane.fighter)),
    ),
    "reaches_me_in": Known(
        "ticks that it needs to have me in reach",
        lambda who, lane: foresight.reaches_in(who, lane.fighter, who.reach()),
        absent=LONG,
    ),
    "hits_me_in": Known(
        "ticks until an attack of its own could land on me",
        lambda who, lane: foresight.threatens_in(who, lane.fighter),
        True,
        LONG,
    ),
    "danger_in": Known(
        "ticks until any enemy's attack could land on it",
        lambda who, lane: foresight.danger_in(who),
        True,
        LONG,
    ),
}


def _my_ticks(me: Fighter, lane: Lane) -> int:
    return 0 if lane.trial is None else foresight.would_land_in(me, lane.trial.ability)


def _uses_left(me: Fighter, lane: Lane) -> int:
    gear = -1 if lane.trial is None else lane.trial.ability.gear
    return LONG if gear < 0 or me.gear[gear].left == UNLIMITED else me.gear[gear].left


def _caught(me: Fighter, lane: Lane) -> int:
    order, target = lane.trial, lane.subject
    if order is None or target is None:
        return 0
    spell = order.ability.spell
    return 1 if spell is None or spell.area < 0 else aim_burst(me, order.ability, target)[0]


def _is_affected(me: Fighter, lane: Lane) -> int:
    spell = None if lane.trial is None else lane.trial.ability.spell
    if spell is None or spell.grant is None or lane.subject is None:
        return 0
    return int(lane.subject.has(spell.grant.mark))


def _asked(me: Fighter, lane: Lane) -> int:
    order = lane.trial
    if order is None or order.ticks == UNLIMITED:
        return NEVER if order is not None and order.until is not None else 0
    return order.ticks


def _backfire_chance(me: Fighter, lane: Lane) -> int:
    ability = lane.ability()
    return 0 if ability is None or ability.backfire is None else ability.backfire.value(lane)


def _headcount(me: Fighter, lane: Lane, allies: bool) -> int:
    count = 0
    for zone in lane.fight.ground.zones:
        if (zone.side == me.side) == allies:
            count += len(zone.members)
    return count


# Bare names about the fight, or about the order being weighed.
OF_FIGHT: Final[dict[str, Known]] = {
    "tick": Known(
        "native ticks", lambda me, lane: lane.fight.clock.in_native(lane.fight.now), True
    ),
    "round": Known("the round, from 1", lambda me, lane: lane.fight.round() + 1, timed=True),
    "allies": Known("how many of my side are up", lambda me, lane: _headcount(me, lane, True)),
    "enemies": Known("how many enemies are up", lambda me, lane: _headcount(me, lane, False)),
    "my_ticks": Known("ticks until this line's action would land", _my_ticks),
    "uses_left": Known("uses or shots left of this line's weapon, spell or item", _uses_left),
    "caught": Known("enemies that this line's spell would catch, sparing friends", _caught),
    "affected": Known("the target already has the condition that this spell gives", _is_affected),
    "can_step": Known(
        "this line's free step is allowed now",
        lambda me, lane: int(lane.trial is not None and may_step(lane, lane.trial)),
        timed=True,
    ),
    "damage": Known("the damage that a break is tested against", lambda me, lane: me.harm),
    "hurt_in_action": Known(
        "damage taken since my action began", lambda me, lane: lane.damage_taken
    ),
    "can_hold": Known(
        "this line's shot or spell can be held ready",
        lambda me, lane: int(lane.trial is not None and lane.trial.ability.holds),
    ),
    "backfire_chance": Known("the percent chance that my spell backfires", _backfire_chance),
    "asked": Known("the order's `ticks`, or 0", _asked),
}

# These read the target, though they are written without one.
ABOUT_TARGET: Final = ("caught", "affected")

WHO: Final[dict[str, Callable[[Lane], Fighter | None]]] = {
    "me": lambda lane: lane.fighter,
    "target": lambda lane: lane.subject,
    "current": lambda lane: lane.target,
    "nearest": lambda lane: nearest_enemy(lane, ANYWHERE),
    "attacker": lambda lane: lane.fighter.attacker,
    "ward": _ward,
}


def has_mark(mark: Mark) -> Reader:
    return lambda who, lane: int(who.has(mark))


def in_phase(name: str) -> Reader:
    return lambda who, lane: int(who.lane.phase.name == name)


def in_slot(slot: int) -> Reader:
    return lambda who, lane: int(lane.fight.slot() == slot)


def doing(action: str) -> Reader:
    return lambda who, lane: int(
        who.lane.order is not None and who.lane.order.ability.action == action
    )
