"""Choosing a target: the best by the selector's measure, then the nearest, then at random."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.choice.foresight import lands_at
from des.engine.plan.formulas import Node
from des.engine.plan.lists import is_among
from des.engine.plan.orders import Among, CompiledOrder, Heading, Prefers, Selector
from des.engine.plan.rules import Kind, Moment
from des.engine.plan.tables import ANYWHERE, Ability, Shape
from des.engine.rules import marks
from des.engine.space.areas import best_aim, falls_short
from des.engine.space.distance import gap_between, sees, straight_line
from des.engine.space.routes import walk_between
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.ground import Sector
from des.engine.state.lane import Lane

_NEAREST_ENEMY: Final = Selector(among=Among.ENEMIES, prefers=Prefers.NEAREST, named=[])
_STRAIGHT: Final = 1 << 26
_LONG: Final = 1 << 14
_LAST: Final = 1 << 31
_WORST: Final = 1 << 61


def pick(
    context: Context, order: CompiledOrder, reach: i64, test: Node | None = None
) -> Combatant | None:
    """Return the order's best target within reach and sight, or None.

    A reach of ANYWHERE asks for neither.
    """
    assert order.selector is not None
    before, target = context.order, context.target
    context.order = order
    found = _Search(context, order.selector, order, reach, test).run()
    context.order, context.target = before, target
    return found


def nearest_enemy(context: Context) -> Combatant | None:
    """Return the nearest enemy who is up, or None."""
    return _Search(context, _NEAREST_ENEMY, None, ANYWHERE, None).run()


def is_target(ability: Ability, other: Combatant) -> bool:
    """Return whether the other is in a state for this ability to do anything to it."""
    if ability.kind is Kind.STABILIZE:
        return marks.is_dying(other)
    return other.is_up() or (other.is_down() and (ability.kind is Kind.MOVE or ability.heals))


def target_trouble(fight: Fight, lane: Lane, order: CompiledOrder, target: Combatant) -> str:
    """Return why the action under way cannot land on this target now; empty if it can."""
    ability, me = order.ability, lane.combatant
    if not is_target(ability, target):
        return "no target" if target.is_up() else "target down"
    if order.needs_wounds and target.health.hp >= target.health.max_hp:
        return "nothing to heal"
    # A blow begun in reach still lands, or nobody who walks could ever be hit.
    if ability.melee and lane.move.taken == 0:
        return ""
    if falls_short(me, ability, target):
        return "out of range"
    if not sees(fight, me, target):
        return "out of sight"
    if order.spares_friends and not best_aim(fight, me, ability, target, order.spell_info).areas:
        return "friends in the way"
    return ""


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Search:
    """One look over the field for the target that a selector likes best."""

    def __init__(
        self,
        context: Context,
        selector: Selector,
        order: CompiledOrder | None,
        reach: i64,
        test: Node | None,
    ) -> None:
        self.context: Final = context
        self.fight: Final = context.fight
        self.me: Final = context.me
        self.selector: Final = selector
        self.order: Final = order
        self.reach: i64 = min(reach, selector.within)
        self.needs_range = reach != ANYWHERE
        self.needs_sight = self.needs_range and context.fight.terrain.walled
        self.test = test
        self.best: Combatant | None = None
        self.best_score: i64 = _WORST
        self.tied: list[Combatant] | None = None

    def run(self) -> Combatant | None:
        """Weigh each combatant that the selector allows, and return the best.

        A tie is broken at random.
        """
        me, among, fight = self.me, self.selector.among, self.fight
        if among is Among.ENEMIES:
            self._scan_enemies()
        elif among is Among.ALLIES or among is Among.FRIENDS:
            self._scan_allies(among is Among.ALLIES)
        elif among is Among.NAMED or among is Among.WARDS:
            for index in self.selector.named if among is Among.NAMED else me.sheet.wards:
                self._weigh(fight.combatants[index])
        elif among is Among.SELF:
            self._weigh(me)
        else:
            is_current = among is Among.CURRENT
            one = (
                self.context.lane.action.target
                if is_current
                else fight.combatant(me.health.attacker)
            )
            if one is not None:
                self._weigh(one)
        tied = self.tied
        return self.best if tied is None else tied[self.context.random_index(len(tied))]

    def _scan_enemies(self) -> None:
        """Weigh the enemies in nearby sectors first, and farther ones only if the reach calls for
        it.
        """
        me, ground = self.me, self.fight.ground
        own = ground.sector_of(me)
        if own is not None:
            for sector in own.nearby:
                self._scan(sector)
            if self.reach <= ground.near:
                return
        # Look farther, and in the nearest sector first: it may rule out the rest.
        self.best, self.best_score, self.tied = None, _WORST, None
        first: Sector | None = None
        least: i64 = ANYWHERE
        for sector in ground.sectors:
            if sector.side != me.side and sector.members and sector.gap(me.x, me.y) < least:
                first, least = sector, sector.gap(me.x, me.y)
        if first is not None:
            self._scan(first)
            for sector in ground.sectors:
                if sector.side != me.side and sector is not first:
                    self._scan(sector)

    def _scan_allies(self, with_me: bool) -> None:
        """Weigh the allies within reach, and those who have fallen."""
        me, ground = self.me, self.fight.ground
        if self.order is None or self.order.ability.kind is not Kind.STABILIZE:
            for sector in ground.sectors:
                if sector.side == me.side and sector.gap(me.x, me.y) <= self.reach:
                    for other in sector.members:
                        if with_me or other is not me:
                            self._weigh(other)
        for other in ground.fallen:
            if other.side == me.side:
                self._weigh(other)

    def _scan(self, sector: Sector) -> None:
        """Consider each combatant in a sector as a target, if the sector is within reach."""
        if sector.gap(self.me.x, self.me.y) <= self.reach:
            for other in sector.members:
                self._weigh(other)

    def _weigh(self, other: Combatant) -> None:
        """Consider a combatant as a target, if it is within reach."""
        gap = gap_between(self.me, other)
        if gap <= self.reach:
            self._weigh_near(other, gap)

    def _weigh_near(self, other: Combatant, gap: i64) -> None:
        """Score a combatant who is within reach, and keep it if it suits and is at least as good as
        the best.
        """
        measure, prefers = self._measure(other, gap), self.selector.prefers
        if other.helpless and self._would_wake(other):
            measure += _LAST
        score = measure * _STRAIGHT
        if score <= self.best_score and prefers is not Prefers.ANY:
            score += straight_line(self.me, other)
        if score > self.best_score or not self._suits(other):
            return
        if score < self.best_score:
            self.best, self.best_score, self.tied = other, score, None
            if prefers is Prefers.NEAREST and measure < self.reach:
                self.reach = measure  # no walk is shorter than the gap
        elif self.tied is not None:
            self.tied.append(other)
        elif self.best is not None:
            self.tied = [self.best, other]

    def _measure(self, other: Combatant, gap: i64) -> i64:
        """Return the number that the selector goes by, such as distance or hit points.

        Lower is better.
        """
        prefers, fight, health = self.selector.prefers, self.fight, other.health
        if prefers is Prefers.NEAREST:
            return self._nearness(other, gap) if fight.terrain.walled else gap
        if prefers is Prefers.WEAKEST:
            return health.hp
        if prefers is Prefers.STRONGEST:
            return -health.hp
        if prefers is Prefers.FARTHEST:
            return -gap
        if prefers is Prefers.MOST_HURT:
            return health.hp * 1000 // max(1, health.max_hp)
        if prefers is Prefers.SOONEST:
            wait = lands_at(fight, fight.lane_of(other)) - fight.now
            return min(_LONG, fight.clock.in_native(wait))
        return 0

    def _nearness(self, other: Combatant, gap: i64) -> i64:
        """Return how near another is on a map with walls: by the walk, unless no walk is needed."""
        order, me = self.order, self.me
        if self.needs_sight or other is me:
            return gap
        is_chasing = order is not None and (
            order.approach is not None or (order.heading is Heading.TOWARD and gap > order.within)
        )
        if not is_chasing and sees(self.fight, me, other):
            return gap
        reach = max(me.reach(), 0 if order is None else order.within)
        return max(gap, walk_between(self.fight, me, other, reach))

    def _would_wake(self, other: Combatant) -> bool:
        """Return whether to leave an enemy till last, as damage would wake it or it is beaten
        already.
        """
        if self.order is None or self.selector.among is not Among.ENEMIES:
            return False
        if other.health.hp <= 0:
            return True
        for held in other.marks:
            if held.mark.helpless and is_among(Moment.DAMAGED, held.ends_on):
                return True
        return False

    def _suits(self, other: Combatant) -> bool:
        """Return whether a combatant passes all the order's tests: sight, state, conditions and
        area.
        """
        context, order, fight = self.context, self.order, self.fight
        if self.needs_sight and not sees(fight, self.me, other):
            return False
        if order is None:
            return True
        if not is_target(order.ability, other):
            return False
        if order.needs_wounds and other.health.hp >= other.health.max_hp:
            return False
        context.target = other
        if order.suits is not None and not order.suits.value(context):
            return False
        if self.test is not None and not self.test.value(context):
            return False
        if order.ability.shape is not Shape.BURST and self.needs_range:
            if falls_short(self.me, order.ability, other):
                return False
        if order.spares_friends:
            return bool(best_aim(fight, self.me, order.ability, other, order.spell_info).areas)
        return order.spell_info is None or order.spell_info.affects(fight, self.me, other)
