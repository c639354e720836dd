"""Putting marks on a combatant, taking them off, and adding up what they do."""

from __future__ import annotations

from des.engine.clock import NEVER
from des.engine.fight import EXPIRE, Timer
from des.engine.fighter import Condition, Fighter
from des.engine.lane import Lane
from des.engine.tables import UNLIMITED, Mark
from des.engine.terrain import sign


def give(fighter: Fighter, mark: Mark, value: int, lasts: int, source: Lane | None) -> None:
    """A mark does not stack with itself: of several, only the greatest counts."""
    fight = fighter.lane.fight
    expires = NEVER if lasts == UNLIMITED else fight.after(lasts)
    if expires != NEVER:
        fight.set_timer(expires, Timer(EXPIRE, fighter.index))
    for old in fighter.conditions:
        if old.mark is mark and (old.value == value or mark.on_target):
            expires = max(expires, old.expires)
            fighter.conditions.remove(old)
            break
    target = -1 if source is None or source.target is None else source.target.index
    condition = Condition(mark, value, expires, target)
    fighter.conditions.append(condition)
    _take_stock(fighter)
    if fight.journal is not None:
        fight.journal.condition(fighter, condition, source)


def remove(fighter: Fighter, mark: Mark) -> None:
    for condition in fighter.conditions.copy():
        if condition.mark is mark:
            _end(fighter, condition)


def end_on(fighter: Fighter, happening: int) -> None:
    if fighter.conditions:
        for condition in fighter.conditions.copy():
            if condition.mark.ends_on & happening:
                _end(fighter, condition)


def expire(fighter: Fighter, now: int) -> None:
    for condition in fighter.conditions.copy():
        if condition.expires <= now:
            _end(fighter, condition)


def attack_bonuses(fighter: Fighter, target: Fighter, missile: bool) -> tuple[int, int]:
    """To hit, and to damage."""
    to_hit = damage = 0
    for condition in fighter.conditions:
        mark = condition.mark
        if not mark.on_target or condition.target == target.index:
            value = _worth(fighter, condition)
            to_hit += value * (mark.missile_attack if missile else mark.melee_attack)
            damage += value * mark.damage
    return to_hit, damage


def defence(fighter: Fighter, missile: bool) -> tuple[int, bool]:
    """The bonus to AC, and whether it has taken cover."""
    bonus, cover = 0, False
    for condition in fighter.conditions:
        mark = condition.mark
        bonus += _worth(fighter, condition) * (mark.missile_ac if missile else mark.melee_ac)
        cover = cover or mark.cover
    return bonus, cover


def _worth(fighter: Fighter, condition: Condition) -> int:
    for other in fighter.conditions:
        if other.mark is condition.mark and other.value > condition.value:
            return 0
    return condition.value


def _end(fighter: Fighter, condition: Condition) -> None:
    fighter.conditions.remove(condition)
    _take_stock(fighter)
    journal = fighter.lane.fight.journal
    if journal is not None:
        journal.condition_end(fighter, condition)


def _take_stock(fighter: Fighter) -> None:
    faster = slower = 0
    fighter.helpless = False
    for condition in fighter.conditions:
        faster = max(faster, condition.mark.pace)
        slower = min(slower, condition.mark.pace)
        fighter.helpless = fighter.helpless or condition.mark.helpless
    fighter.pace = sign(faster) + sign(slower)
