"""Hit points: damage, healing, falling, bleeding, dying and getting back up."""

from __future__ import annotations

from des.engine import conditions
from des.engine.breaks import Upset, check_damage, interrupt
from des.engine.clock import NEVER
from des.engine.concerns import set_free, tell
from des.engine.fight import BLEED, Boon, Fight, Timer
from des.engine.fighter import DEAD, DOWN, UP, Fighter, Gear
from des.engine.lane import Lane
from des.engine.movement import make_room, meet
from des.engine.orders import ALLY_DOWN, HIT, TARGET_LOST
from des.engine.phases import drop_action, rest
from des.engine.tables import NEXT_ROUND, ON_DAMAGE, UNLIMITED


def wound(source: Lane, gear: Gear, victim: Fighter, amount: int) -> None:
    """Add to the damage of this wave. Nobody feels it until every effect is worked out."""
    fight = source.fight
    gear.damage += amount
    victim.harm += amount
    if amount > victim.worst_blow:
        victim.worst_blow, victim.attacker = amount, source.fighter
    _note(victim)
    if fight.journal is not None:
        fight.journal.damage(source, victim, amount)


def settle_wounds(fight: Fight) -> None:
    """Net the damage of this wave against its healing, then see who falls or is interrupted."""
    for victim in fight.hurt:
        if victim.harm:
            victim.hp -= victim.harm
            victim.damage_taken += victim.harm
            victim.hurt_at = fight.now
            fight.last_blood = max(fight.last_blood, fight.now)
            conditions.end_on(victim, ON_DAMAGE)
    if fight.boons:
        for boon in fight.boons:
            _bestow(boon)
        fight.boons.clear()
    for victim in fight.hurt:
        if victim.hp <= 0 and victim.state != DEAD:
            _fall(victim)
    for victim in fight.hurt:
        if victim.state == DOWN and victim.hp > 0:
            _get_up(victim)
        elif victim.state == UP:
            _reel(victim)
        victim.harm = victim.worst_blow = 0
        victim.touched = False
    fight.hurt.clear()


def bleed(fighter: Fighter) -> None:
    fight = fighter.lane.fight
    if fighter.bleeds_at != fight.now:
        return
    fighter.hp -= fight.rules.bleed
    if fight.journal is not None:
        fight.journal.bleed(fighter, fight.rules.bleed)
    _keep_bleeding(fighter)
    _note(fighter)


def come_round(fighter: Fighter) -> None:
    """Let a combatant who could not act take part again."""
    lane = fighter.lane
    if lane.order is not None or lane.settling or not fighter.able():
        return
    if fighter.acts_again_at > lane.fight.now:
        rest(lane, fighter.acts_again_at)
    elif lane.due == NEVER and not lane.with_referee:
        set_free(lane)


def _note(fighter: Fighter) -> None:
    if not fighter.touched:
        fighter.touched = True
        fighter.lane.fight.hurt.append(fighter)


def _bestow(boon: Boon) -> None:
    target, fight = boon.target, boon.source.fight
    _note(target)
    if boon.healing:
        gained = min(boon.healing, target.max_hp - target.hp)
        target.hp += gained
        target.bleeds_at = NEVER
        boon.gear.healing += gained
        if gained:
            fight.last_blood = max(fight.last_blood, fight.now)
        if fight.journal is not None:
            fight.journal.heal(boon.source, target, gained)
    grant = boon.grant
    if grant is not None and target.state == UP:
        conditions.give(
            target, grant.mark, grant.value.value(boon.source), grant.lasts, boon.source
        )
        if grant.mark.helpless:
            _stop(target, "helpless", boon.source.fighter)


def _reel(victim: Fighter) -> None:
    lane = victim.lane
    if lane.order is None:
        come_round(victim)
    elif victim.harm:
        lane.damage_taken += victim.harm
        if check_damage(lane) and not lane.is_busy():
            set_free(lane)
        else:
            tell(lane, HIT)
    side = victim.side_lane
    if victim.harm and side is not None and check_damage(side) and not side.is_busy():
        set_free(side)


def _fall(victim: Fighter) -> None:
    fight = victim.lane.fight
    if victim.state == UP:
        victim.state = DOWN
        victim.falls += 1
        fight.fallen.append(victim)
        fight.ground.lift(victim)
        fight.standing[victim.side] -= 1
        fight.sides_left -= 0 if fight.standing[victim.side] else 1
        if fight.journal is not None:
            fight.journal.down(victim)
        _stop(victim, "down", victim.attacker)
        make_room(victim, victim.square)
        _spread_the_news(victim)
    if victim.hp <= fight.rules.dead_at:
        victim.state, victim.bleeds_at = DEAD, NEVER
        fight.fallen.remove(victim)
        if fight.journal is not None:
            fight.journal.dead(victim)
    elif victim.harm and victim.bleeds_at == NEVER and fight.rules.bleed:
        _keep_bleeding(victim)


def _keep_bleeding(fighter: Fighter) -> None:
    fight = fighter.lane.fight
    fighter.bleeds_at = fight.after(fight.rules.round)
    fight.set_timer(fighter.bleeds_at, Timer(BLEED, fighter.index))


def _stop(victim: Fighter, cause: str, source: Fighter | None) -> None:
    """Falling, or being put to sleep, interrupts everything."""
    victim.gear[victim.in_hand].put_away()
    _stop_lane(victim.lane, cause, source)
    if victim.side_lane is not None:
        _stop_lane(victim.side_lane, cause, source)


def _stop_lane(lane: Lane, cause: str, source: Fighter | None) -> None:
    lane.queued = None
    if lane.order is not None:
        if lane.routine.phases[-1].ends == NEXT_ROUND and (lane.landed or lane.steps_taken):
            fight = lane.fight
            lane.fighter.acts_again_at = lane.began + fight.rules.round - fight.slot_of(lane.began)
        if lane.settling:
            drop_action(lane)
        else:
            interrupt(lane, Upset(cause, None, source))
    lane.alert = False
    rest(lane, NEVER)


def _spread_the_news(fallen: Fighter) -> None:
    for lane in fallen.sought_by:
        if not lane.landed and lane is lane.fighter.lane:
            tell(lane, TARGET_LOST)
    if fallen.lane.fight.cares & ALLY_DOWN:
        for other in fallen.lane.fight.fighters:
            if other.side == fallen.side:
                tell(other.lane, ALLY_DOWN)


def _get_up(fighter: Fighter) -> None:
    fight = fighter.lane.fight
    fighter.state, fighter.must_stand = UP, True
    fight.fallen.remove(fighter)
    fight.sides_left += 0 if fight.standing[fighter.side] else 1
    fight.standing[fighter.side] += 1
    lay = fighter.square
    fight.ground.place(fighter, fight.ground.nearest_free(lay, fight.lots))
    if fight.journal is not None:
        fight.journal.up(fighter)
        if fighter.square != lay:
            fight.journal.move(fighter, None)
    conditions.give(fighter, fight.rules.prone, 1, UNLIMITED, None)
    meet(fighter, -1)
    come_round(fighter)
