"""What a combatant can foresee of timing, in native ticks. Dice count as their mean."""

from __future__ import annotations

from typing import Final

from des.engine.clock import NEVER, ceil_div
from des.engine.fighter import Fighter
from des.engine.phases import lands_at
from des.engine.tables import SLOT, Ability

# The answer to "how soon?" when it is not going to happen.
LONG: Final = 1_000_000
_LONG_RUN: Final = 120


def ticks_until(fighter: Fighter, tick: int) -> int:
    fight = fighter.lane.fight
    return LONG if tick >= NEVER else min(LONG, fight.clock.in_native(max(0, tick - fight.now)))


def ticks_left(fighter: Fighter) -> int:
    """Until its phase ends, or 0 if it has none."""
    return 0 if fighter.lane.order is None else ticks_until(fighter, fighter.lane.due)


def lands_in(fighter: Fighter) -> int:
    return ticks_until(fighter, lands_at(fighter.lane))


def would_land_in(fighter: Fighter, ability: Ability) -> int:
    """From now until this ability would take effect, if it were begun now."""
    fight, routine = fighter.lane.fight, fighter.routine(ability)
    stage = fighter.gear[ability.gear].stage if ability.gear >= 0 else 0
    ticks = fight.until_slot(ability.slots) if ability.slots else 0
    for phase in routine.phases:
        if phase.ends == SLOT:
            ticks += (phase.slot - fight.slot() - ticks) % fight.rules.round
        elif phase.stage >= stage:
            ticks += phase.ticks
        if phase.lands:
            break
    return ceil_div(ticks * routine.scale_top, routine.scale_bottom)


def reaches_in(mover: Fighter, goal: Fighter, reach: int) -> int:
    """How long the mover needs, at its fastest, to have the goal within reach."""
    steps = mover.gap_to(goal) - reach
    return _time_to_run(mover, steps) if steps > 0 else 0


def is_slower(one: Fighter, other: Fighter) -> bool:
    return _time_to_run(one, _LONG_RUN) > _time_to_run(other, _LONG_RUN)


def _time_to_run(mover: Fighter, steps: int) -> int:
    fight, run = mover.lane.fight, mover.kit.run
    routine = mover.routine(run)
    if routine.most_steps == 0 or not mover.able():
        return LONG
    ticks = ceil_div(steps * routine.step_top, routine.step_bottom)
    ticks = ceil_div(ticks * routine.scale_top, routine.scale_bottom)
    if run.slots:
        ticks += fight.until_slot(run.slots)
    if routine.most_steps > 0:
        ticks += (steps - 1) // routine.most_steps * fight.rules.round
    return ticks


def threatens_in(enemy: Fighter, victim: Fighter) -> int:
    """How soon a blow, shot or spell of the enemy's could land on the victim."""
    if not enemy.able():
        return LONG
    lane, soonest = enemy.lane, LONG
    current = lane.ability()
    if current is not None and current.harmful and enemy.gap_to(victim) <= current.reach:
        # An action aimed at another lands here only if it loses its target.
        if lane.target is victim or current.holds:
            soonest = lands_in(enemy)
    committed = lane.order is not None and lane.phase.on_abort is None
    for ability in enemy.kit.attacks:
        if enemy.gear[ability.gear].left != 0:
            ticks = reaches_in(enemy, victim, ability.reach) + would_land_in(enemy, ability)
            soonest = min(soonest, ticks + (ticks_left(enemy) if committed else 0))
    return soonest


def danger_in(victim: Fighter) -> int:
    soonest = LONG
    for zone in victim.lane.fight.ground.zones:
        if zone.side != victim.side:
            for enemy in zone.members:
                soonest = min(soonest, threatens_in(enemy, victim))
    return soonest
