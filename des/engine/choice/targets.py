"""A target is the best by its selector's measure; ties go to the nearest, then at random.

A *sector* holds one side's combatants in one block of the map, so that far ones can be skipped.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.choice.foresight import lands_at
from des.engine.plan.formulas import Node
from des.engine.plan.orders import Among, CompiledOrder, Heading, Prefers, Selector
from des.engine.plan.rules import Kind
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
_MEASURE_WEIGHT: Final = 1 << 26  # so large that straight distance only breaks ties
_MAX_WAIT: Final = 1 << 14  # native ticks; longer waits count alike
_LAST_RESORT: Final = 1 << 31  # added to the measure of an enemy who is left till last
_WORST_SCORE: Final = 1 << 61


def pick(
    context: Context, order: CompiledOrder, reach: i64, test: Node | None = None
) -> Combatant | None:
    """Return the order's best target within reach and sight, or None.

    A reach of ANYWHERE asks for neither. `test` is one more condition that the target must meet.
    """
    assert order.selector is not None
    saved_order = context.order
    saved_target = context.target
    context.order = order
    best = _Search(context, order.selector, order, reach, test).run()
    context.order = saved_order
    context.target = saved_target
    return best


def nearest_enemy(context: Context) -> Combatant | None:
    """Return the nearest enemy who is up, or None."""
    return _Search(context, _NEAREST_ENEMY, order=None, reach=ANYWHERE, test=None).run()


def is_target(ability: Ability, other: Combatant) -> bool:
    """Return whether `other` is in a state (up, down or dying) that the ability can act on."""
    if ability.kind is Kind.STABILIZE:
        return marks.is_dying(other)
    return other.is_up() or (other.is_down() and (ability.kind is Kind.MOVE or ability.heals))


def target_trouble(fight: Fight, lane: Lane, order: CompiledOrder, target: Combatant) -> str:
    """Return why the action under way cannot land on this target now; empty if it can."""
    ability = order.ability
    me = lane.combatant
    if not is_target(ability, target):
        return "no target" if target.is_up() else "target down"
    if order.needs_wounds and target.health.hp >= target.health.max_hp:
        return "nothing to heal"
    if me.marks and ability.harmful and me.must_spare(target):
        return "a condition forbids it"
    has_stepped = lane.move.taken != 0
    if ability.melee and not has_stepped:  # it was begun in reach, so a lunge may still get there
        return "" if gap_between(me, target) <= ability.reach + fight.plan.lunge else "out of reach"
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
    """A search of the field for the target that a selector likes best. The lowest score wins."""

    def __init__(
        self,
        context: Context,
        selector: Selector,
        order: CompiledOrder | None,
        reach: i64,
        test: Node | None,
    ) -> None:
        """Prepare a search with no candidate yet. The arguments are as for `pick`."""
        self.context: Final = context
        self.fight: Final = context.fight
        self.me: Final = context.me
        self.selector: Final = selector
        self.order: Final = order
        # in squares; it may shrink as the search goes
        self.reach: i64 = min(reach, selector.within)
        self.needs_range = reach != ANYWHERE
        self.needs_sight = self.needs_range and context.fight.terrain.has_obstacles
        self.test = test
        self.best: Combatant | None = None
        self.best_score: i64 = _WORST_SCORE
        self.tied: list[Combatant] | None = None  # all who share the best score, if several do

    def run(self) -> Combatant | None:
        """Weigh each combatant that the selector allows, and return the best.

        A tie is broken at random.
        """
        me = self.me
        among = self.selector.among
        fight = self.fight
        if among is Among.ENEMIES:
            self._scan_enemies()
        elif among is Among.ALLIES or among is Among.FRIENDS:
            self._scan_allies(with_me=among is Among.ALLIES)
        elif among is Among.NAMED or among is Among.WARDS:
            listed = self.selector.named if among is Among.NAMED else me.sheet.wards
            for index in listed:
                self._weigh(fight.combatants[index])
        elif among is Among.SELF:
            self._weigh(me)
        else:
            if among is Among.CURRENT:
                candidate = self.context.lane.action.target
            else:
                candidate = fight.combatant(me.health.attacker)
            if candidate is not None:
                self._weigh(candidate)
        tied = self.tied
        return self.best if tied is None else tied[self.context.random_index(len(tied))]

    def _scan_enemies(self) -> None:
        """Weigh the enemies in nearby sectors, and in farther ones if the reach extends to them."""
        me = self.me
        ground = self.fight.ground
        my_sector = ground.sector_of(me)
        if my_sector is not None:
            for sector in my_sector.nearby:
                self._scan(sector)
            if self.reach <= ground.near:  # the nearby sectors hold everyone who is so near
                return
        self._scan_whole_field()

    def _scan_whole_field(self) -> None:
        """Start over on all the enemy's sectors, with the nearest first to rule out the rest."""
        me = self.me
        ground = self.fight.ground
        self.best = None
        self.best_score = _WORST_SCORE
        self.tied = None
        nearest: Sector | None = None
        nearest_gap: i64 = ANYWHERE
        for sector in ground.sectors:
            if sector.side != me.side and sector.members and sector.gap(me.x, me.y) < nearest_gap:
                nearest = sector
                nearest_gap = sector.gap(me.x, me.y)
        if nearest is not None:
            self._scan(nearest)
            for sector in ground.sectors:
                if sector.side != me.side and sector is not nearest:
                    self._scan(sector)

    def _scan_allies(self, with_me: bool) -> None:
        """Weigh the allies within reach, and those who have fallen."""
        me = self.me
        ground = self.fight.ground
        only_fallen = self.order is not None and self.order.ability.kind is Kind.STABILIZE
        if not only_fallen:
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
            self._score_candidate(other, gap)

    def _score_candidate(self, other: Combatant, gap: i64) -> None:
        """Score a candidate `gap` squares away, and keep it if it suits and is best or tied."""
        measure = self._measure(other, gap)
        prefers = self.selector.prefers
        if other.marks and self._is_last_resort(other):
            measure += _LAST_RESORT
        score = measure * _MEASURE_WEIGHT
        could_be_best = score <= self.best_score
        if could_be_best and prefers is not Prefers.ANY:
            score += straight_line(self.me, other)  # of equal measures, the nearest wins
        if score > self.best_score or not self._suits(other):
            return
        if score < self.best_score:
            self.best = other
            self.best_score = score
            self.tied = None
            if prefers is Prefers.NEAREST and measure < self.reach:
                self.reach = measure  # whoever stands farther off cannot be nearer by any walk
        elif self.tied is not None:
            self.tied.append(other)
        elif self.best is not None:
            self.tied = [self.best, other]

    def _measure(self, other: Combatant, gap: i64) -> i64:
        """Return the number that the selector goes by, such as distance or hit points.

        Lower is better.
        """
        prefers = self.selector.prefers
        fight = self.fight
        health = other.health
        if prefers is Prefers.NEAREST:
            return self._nearness(other, gap) if fight.terrain.has_obstacles else gap
        if prefers is Prefers.WEAKEST:
            return health.hp
        if prefers is Prefers.STRONGEST:
            return -health.hp
        if prefers is Prefers.FARTHEST:
            return -gap
        if prefers is Prefers.MOST_HURT:
            return health.hp * 1000 // max(1, health.max_hp)  # thousandths of its maximum
        if prefers is Prefers.SOONEST:
            wait = lands_at(fight, fight.lane_of(other)) - fight.now
            return min(_MAX_WAIT, fight.clock.in_native(wait))
        return 0  # a random selector likes all alike

    def _nearness(self, other: Combatant, gap: i64) -> i64:
        """Return a candidate's distance on a map with walls: the walk to it, or else the `gap`.

        The gap serves for a candidate in sight whom the order would not walk to.
        """
        order = self.order
        me = self.me
        if self.needs_sight or other is me:  # only those in reach and sight can suit
            return gap
        is_chasing = order is not None and (
            order.approach is not None or (order.heading is Heading.TOWARD and gap > order.within)
        )
        if not is_chasing and sees(self.fight, me, other):
            return gap
        reach = max(me.reach(), 0 if order is None else order.within)
        return max(gap, walk_between(self.fight, me, other, reach))

    def _is_last_resort(self, other: Combatant) -> bool:
        """Return whether an enemy is best left: damage would bring it back, or it is beaten."""
        if self.order is None or self.selector.among is not Among.ENEMIES:
            return False
        return (other.helpless and other.health.hp <= 0) or marks.is_freed_by_damage(other)

    def _suits(self, other: Combatant) -> bool:
        """Return whether a candidate passes the order's tests: sight, state, conditions, area."""
        context = self.context
        order = self.order
        fight = self.fight
        if self.needs_sight and not sees(fight, self.me, other):
            return False
        if order is None:  # `nearest_enemy` has no order, and so no more tests
            return True
        if not is_target(order.ability, other):
            return False
        if self.me.marks and order.ability.harmful and self.me.must_spare(other):
            return False
        if order.needs_wounds and other.health.hp >= other.health.max_hp:
            return False
        context.target = other
        if order.suits is not None and not order.suits.value(context):
            return False
        if self.test is not None and not self.test.value(context):
            return False
        # A cone or a line is measured straight, so it can fall short of a target within `reach`.
        if order.ability.shape is not Shape.BURST and falls_short(self.me, order.ability, other):
            if self.needs_range:
                return False
            if order.approach is not None:
                return True  # how the area lies is not known until its caster has come nearer
        if order.spares_friends:
            return bool(best_aim(fight, self.me, order.ability, other, order.spell_info).areas)
        return order.spell_info is None or order.spell_info.affects(fight, self.me, other)
