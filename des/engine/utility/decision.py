"""What one combatant has before it as it weighs one choice."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from des.engine.choice import foresight
from des.engine.choice.consider import is_same_action
from des.engine.plan.dice import CHOICE
from des.engine.plan.lists import is_among
from des.engine.plan.rules import Mark, Stacking
from des.engine.plan.tables import Ability
from des.engine.plan.terrain import FAR
from des.engine.rules import marks
from des.engine.space.distance import gap_between, has_shelter, straight_line
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context, value_for
from des.engine.state.fight import CROWD, Fight
from des.engine.state.outcome import Given, Outcome
from des.engine.utility.evaluator import Evaluator
from des.engine.utility.options import Option

NEARBY: Final = 3  # in a crowd, only those within so many squares of the nearest are weighed
_MOST_WEIGHED: Final = 8  # and only so many of those
STURDIEST: Final = 1.25
_FULL_POOL: Final = 0.25  # of its owner's strength


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class DecisionContext:
    """The facts that one combatant weighs in one choice, cached so that each is worked out once."""

    def __init__(self, context: Context, evaluator: Evaluator, enemies: list[Combatant]) -> None:
        self.context: Final = context
        self.fight: Final = context.fight
        self.me: Final = context.me
        self.evaluator: Final = evaluator
        self.enemies: Final = enemies
        self.minds_others = False  # it has found that others stand in its way
        self._horizon = self._sturdiness = 0.0

    def horizon(self) -> float:
        """Return the native ticks that the combatant can expect to go on fighting."""
        if self._horizon == 0:
            self._horizon = self.evaluator.horizon(self.fight, self.me.side)
        return self._horizon

    def sturdiness(self) -> float:
        """Return how long it would last in the front, as a share of how long its friends would."""
        if self._sturdiness == 0:
            plan, friends, total = self.fight.plan, self.friends(), 0.0
            for friend in friends:
                total += self.evaluator.lifetime(plan, friend)
            share = (
                self.evaluator.lifetime(plan, self.me) * len(friends) / total if friends else 1.0
            )
            self._sturdiness = min(share, STURDIEST)
        return self._sturdiness

    def outcome(self, option: Option, target: Combatant) -> Outcome:
        """Return what an option would come to, on average, against a target where it now stands."""
        gap = gap_between(self.me, target)
        return self.evaluator.outcome(self.fight.plan, option, self.me, target, gap)

    def strength(self, who: Combatant) -> float:
        """Return a combatant's strength at one hit point."""
        return self.evaluator.strength(self.fight.plan, who)

    def with_mark(self, who: Combatant, foe: Combatant, given: Given, wait: float) -> float:
        """Return a combatant's strength if it gained a mark after a wait, as a share of its
        strength now.
        """
        return self.evaluator.with_mark(self.fight, who, foe, given, self.horizon(), wait)

    def gain_from_pools(self, who: Combatant, outcome: Outcome) -> float:
        """Return the share of its strength that it gains, or below 0 loses, as its pools change."""
        gain = 0.0
        for at, change in outcome.pools.items():
            most = float(value_for(self.fight, who, who.sheet.pools[at].most, CHOICE))
            level = float(who.pool_level(at))
            gain += (max(0.0, min(most, level + change)) - level) / max(1.0, most)
        return _FULL_POOL * max(-1.0, gain)

    def is_under_way(self, option: Option) -> bool:
        """Return whether an option is the action that the lane is already taking."""
        current = self.context.lane.action.order
        return current is not None and is_same_action(current, option.order)

    def must_draw(self, option: Option) -> bool:
        """Return whether an option needs a weapon that is not in hand."""
        return option.order.draw is not None and option.order.weapon() != self.me.in_hand

    def enemy_nearest_to(self, friend: Combatant) -> Combatant | None:
        """Return the nearest to a friend of the enemies that are being weighed, or None."""
        nearest: Combatant | None = None
        for enemy in self.enemies:
            if nearest is None or gap_between(friend, enemy) < gap_between(friend, nearest):
                nearest = enemy
        return nearest

    def share_of_shooters(self) -> float:
        """Return the share of the enemies who have a missile in hand and could
        be sheltered from.
        """
        count = 0.0
        for enemy in self.enemies:
            if enemy.held.item.missile and has_shelter(self.fight, self.me, enemy):
                count += 1
        return count / max(1.0, float(len(self.enemies)))

    def is_new(self, who: Combatant, mark: Mark) -> bool:
        """Return whether a mark would add anything: it stacks,
        or is neither held nor on its way.
        """
        if mark.stacking is Stacking.ADD or mark.stacking is Stacking.SEPARATE:
            return True
        if marks.has(who, mark):
            return False
        return not any(is_among(mark, spell.gives) for spell in self.spells_coming_to(who))

    def spells_coming_to(self, who: Combatant) -> list[Ability]:
        """Return the spells that friends have begun on a combatant, or have just chosen to."""
        fight, found = self.fight, list[Ability]()
        for friend in self.friends():
            if friend.sheet.has_spells and friend is not self.me:
                lane = fight.lane_of(friend)
                order, target, choice = lane.action.order, lane.action.target, lane.question.choice
                if choice is not None:
                    order, target = choice.goal, fight.combatant(choice.target)
                elif not foresight.is_yet_to_land(fight, lane):
                    continue
                if order is not None and order.ability.is_spell() and target is not None:
                    if target is who or gap_between(target, who) <= order.ability.area:
                        found.append(order.ability)
        return found

    def friends(self) -> list[Combatant]:
        """Return the nearby allies who are up, and the combatant itself."""
        me, found = self.me, list[Combatant]()
        for sector in self.fight.ground.sectors:
            if sector.side == me.side and sector.gap(me.x, me.y) <= 2 * NEARBY:
                found += sector.members
        return found


def all_enemies(fight: Fight, me: Combatant) -> list[Combatant]:
    """Return every enemy who is standing on the field."""
    return [
        one for sector in fight.ground.sectors if sector.side != me.side for one in sector.members
    ]


def nearest_enemies(fight: Fight, me: Combatant) -> list[Combatant]:
    """Return the enemies worth weighing: all of them or, in a crowd, only the nearest few."""
    least, found = FAR, list[Combatant]()
    for sector in fight.ground.sectors:
        if sector.side != me.side and sector.members:
            least = min(least, max(0, sector.gap(me.x, me.y)))
    for sector in fight.ground.sectors:
        if sector.side != me.side and sector.gap(me.x, me.y) <= least + NEARBY:
            found += sector.members
    if len(found) <= _MOST_WEIGHED or fight.ground.headcount <= CROWD:
        return found
    farthest = sorted([int(straight_line(me, one)) for one in found])[_MOST_WEIGHED - 1]
    return [one for one in found if straight_line(me, one) <= farthest]
