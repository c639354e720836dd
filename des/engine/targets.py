"""Choosing a target: the best by the selector's measure, then the nearest, then by lot."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from des.engine.bursts import aim_burst
from des.engine.clock import NEVER
from des.engine.fighter import DOWN, UP, Fighter
from des.engine.ground import Zone
from des.engine.lane import Lane
from des.engine.nodes import Node
from des.engine.orders import (
    ALLIES,
    ANY,
    ATTACKER,
    CURRENT,
    ENEMIES,
    FARTHEST,
    FRIENDS,
    MOST_HURT,
    NAMED,
    NEAREST,
    SELF,
    SOONEST,
    STRONGEST,
    TOWARD,
    WARDS,
    WEAKEST,
    Order,
    Selector,
)
from des.engine.phases import lands_at
from des.engine.tables import ANYWHERE, MOVE, ON_DAMAGE, STABILIZE, UNLIMITED, Ability

_NEAREST_ENEMY: Final = Selector(among=ENEMIES, prefers=NEAREST, named=[])
_STRAIGHT: Final = 1 << 26
_LONG: Final = 1 << 14
_LAST: Final = 1 << 31
_WORST: Final = 1 << 61


def pick(lane: Lane, order: Order, reach: int, test: Node | None = None) -> Fighter | None:
    """The order's best target within reach and sight. ANYWHERE asks for neither."""
    assert order.selector is not None
    lane.trial = order
    return _Search(lane, order.selector, order, reach, test).run()


def nearest_enemy(lane: Lane, reach: int) -> Fighter | None:
    return _Search(lane, _NEAREST_ENEMY, None, reach, None).run()


def has_enemy_within(me: Fighter, reach: int) -> bool:
    """For a melee reach. UNLIMITED stands for each enemy's own."""
    if me.zone is None:
        return False
    farthest = me.lane.fight.plan.longest_reach if reach == UNLIMITED else reach
    for zone in me.zone.nearby:
        if zone.gap(me.x, me.y) <= farthest:
            for enemy in zone.members:
                if in_range(me, enemy, enemy.reach() if reach == UNLIMITED else reach):
                    return True
    return False


def is_target(ability: Ability, other: Fighter) -> bool:
    """Whether the other is in a state for this ability to do anything to it."""
    if ability.effect == STABILIZE:
        return other.state == DOWN and other.bleeds_at != NEVER
    if other.state == DOWN:
        spell = ability.spell
        return ability.effect == MOVE or (spell is not None and spell.healing is not None)
    return other.state == UP


def in_range(me: Fighter, other: Fighter, reach: int) -> bool:
    return me.gap_to(other) <= reach and me.lane.fight.terrain.sees(me.square, other.square)


@final
class _Search:
    def __init__(
        self, lane: Lane, selector: Selector, order: Order | None, reach: int, test: Node | None
    ) -> None:
        self.lane = lane
        self.me = lane.fighter
        self.selector = selector
        self.order = order
        self.reach: i64 = reach
        self.needs_sight = reach != ANYWHERE and lane.fight.terrain.walled
        self.test = test
        self.best: Fighter | None = None
        self.best_score: i64 = _WORST
        self.tied: list[Fighter] | None = None

    def run(self) -> Fighter | None:
        me, among, fight = self.me, self.selector.among, self.lane.fight
        if among == ENEMIES:
            self._scan_enemies()
        elif among == ALLIES or among == FRIENDS:
            self._scan_allies(among == ALLIES)
        elif among == NAMED or among == WARDS:
            for index in self.selector.named if among == NAMED else me.kit.wards:
                self._weigh(fight.fighters[index])
        elif among == SELF:
            self._weigh(me)
        elif among == ATTACKER and me.attacker is not None:
            self._weigh(me.attacker)
        elif among == CURRENT and self.lane.target is not None:
            self._weigh(self.lane.target)
        tied = self.tied
        return self.best if tied is None else tied[fight.lots.roll(len(tied)) - 1]

    def _scan_enemies(self) -> None:
        me, ground = self.me, self.lane.fight.ground
        if me.zone is not None:
            for zone in me.zone.nearby:
                self._scan(zone)
            if self.reach <= ground.near:
                return
        # Look farther, and in the nearest zone first: it may rule out the rest.
        self.best, self.best_score, self.tied = None, _WORST, None
        first: Zone | None = None
        least: i64 = ANYWHERE
        for zone in ground.zones:
            if zone.side != me.side and zone.members and zone.gap(me.x, me.y) < least:
                first, least = zone, zone.gap(me.x, me.y)
        if first is not None:
            self._scan(first)
            for zone in ground.zones:
                if zone.side != me.side and zone is not first:
                    self._scan(zone)

    def _scan_allies(self, with_me: bool) -> None:
        me, fight = self.me, self.lane.fight
        for zone in fight.ground.zones:
            if zone.side == me.side and zone.gap(me.x, me.y) <= self.reach:
                for other in zone.members:
                    if with_me or other is not me:
                        self._weigh(other)
        for other in fight.fallen:
            if other.side == me.side:
                self._weigh(other)

    def _scan(self, zone: Zone) -> None:
        if zone.gap(self.me.x, self.me.y) <= self.reach:
            for other in zone.members:
                self._weigh(other)

    def _weigh(self, other: Fighter) -> None:
        me = self.me
        gap = me.gap_to(other)
        if gap > self.reach:
            return
        dx, dy, prefers = other.x - me.x, other.y - me.y, self.selector.prefers
        measure = self._measure(other, gap)
        if other.helpless and self._would_wake(other):
            measure += _LAST
        score = measure * _STRAIGHT + (0 if prefers == ANY else dx * dx + dy * dy)
        if score > self.best_score or not self._suits(other):
            return
        if score < self.best_score:
            self.best, self.best_score, self.tied = other, score, None
            if prefers == NEAREST and measure == gap:
                self.reach = gap
        elif self.tied is not None:
            self.tied.append(other)
        elif self.best is not None:
            self.tied = [self.best, other]

    def _measure(self, other: Fighter, gap: i64) -> i64:
        prefers, fight = self.selector.prefers, self.lane.fight
        if prefers == NEAREST:
            chasing = self.order is not None and self.order.heading == TOWARD
            cut_off = chasing and not fight.terrain.joined(self.me.square, other.square)
            return gap + _LONG if cut_off else gap
        if prefers == WEAKEST:
            return other.hp
        if prefers == STRONGEST:
            return -other.hp
        if prefers == FARTHEST:
            return -gap
        if prefers == MOST_HURT:
            return other.hp * 1000 // max(1, other.max_hp)
        if prefers == SOONEST:
            return min(_LONG, fight.clock.in_native(lands_at(other.lane) - fight.now))
        return 0

    def _would_wake(self, other: Fighter) -> bool:
        """An enemy whom damage would wake is left till last."""
        if self.order is None or self.selector.among != ENEMIES:
            return False
        for condition in other.conditions:
            if condition.mark.helpless and condition.mark.ends_on & ON_DAMAGE:
                return True
        return False

    def _suits(self, other: Fighter) -> bool:
        lane, order = self.lane, self.order
        if self.needs_sight and not lane.fight.terrain.sees(self.me.square, other.square):
            return False
        if order is None:
            return True
        if not is_target(order.ability, other):
            return False
        lane.subject = other
        if order.suits is not None and not order.suits.value(lane):
            return False
        if self.test is not None and not self.test.value(lane):
            return False
        return not order.spares_friends or bool(aim_burst(self.me, order.ability, other)[1])
