"""This module gathers the facts that one combatant weighs in one choice."""

from __future__ import annotations

from enum import Enum
from math import sqrt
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
_MAX_WEIGHED: Final = 8  # the most enemies that are weighed in a crowd, ties aside
STURDIEST: Final = 1.25  # the cap on `sturdiness`
_POOR_FIGHTER: Final = 0.6  # such a one deals less than this share of its friends' mean damage
_VERY_FRAIL: Final = 0.6  # in turns, with less `sturdiness` than this,
_POOR_IF_VERY_FRAIL: Final = 0.85  # this takes the place of `_POOR_FIGHTER`
_LAST_ROUNDS: Final = 1.25  # a fight is nearly won if unlimited attacks would end it so soon,
_SLIGHT_LOSS: Final = 0.08  # and the enemy would meanwhile take under this share of our hit points
_UNSEEN_GAINS: Final = 2.5  # a mark does more than its estimate sees, such as aiding saves
_LEAST_WORTH: Final = 0.25  # the floor of `worth_of_marks`
_FULL_POOL: Final = 0.25  # the share of its owner's strength that a full pool is worth


class Planning(Enum):
    """Under a ruleset with turns, this says which options a choice is among."""

    ANY_TURN = "any turn"  # nothing is done yet, so an option may take several turns
    THIS_TURN = "this turn"  # only those that fit into what is left of the turn
    QUICKENED = "quickened"  # only those that take a bonus or a swift action
    NEXT_TURN = "next turn"  # what to walk toward with the movement that is left


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class SpellUnderWay:
    """A friend's spell that has yet to land, which need not be cast a second time."""

    def __init__(self, ability: Ability, target: Combatant) -> None:
        self.ability: Final = ability
        self.target: Final = target

    def will_reach(self, who: Combatant) -> bool:
        """Return whether a combatant is the spell's target, or is in its area."""
        return self.target is who or gap_between(self.target, who) <= self.ability.area


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class DecisionContext:
    """The facts that one combatant weighs in one choice, cached so that each is worked out once."""

    def __init__(self, context: Context, evaluator: Evaluator, enemies: list[Combatant]) -> None:
        self.context: Final = context
        self.fight: Final = context.fight
        self.me: Final = context.me
        self.evaluator: Final = evaluator
        self.enemies: Final = enemies  # those who are weighed as targets
        self.minds_others = False  # walks are measured round others, and not by the map alone
        self.planning = Planning.ANY_TURN
        # These cache the methods of the same names, and are 0 or None until first asked for.
        self._horizon = self._sturdiness = self._worth_of_marks = 0.0
        self._is_nearly_won: bool | None = None
        self._friends: list[Combatant] | None = None
        self._spells_under_way: list[SpellUnderWay] | None = None

    def is_for_this_turn(self) -> bool:
        """Return whether only the options that fit into the present turn are being weighed."""
        return self.planning is Planning.THIS_TURN or self.planning is Planning.QUICKENED

    def horizon(self) -> float:
        """Return the native ticks that the combatant can expect to go on fighting."""
        if self._horizon == 0:
            self._horizon = self.evaluator.horizon(self.fight, self.me.side)
        return self._horizon

    def worth_of_marks(self) -> float:
        """Return the share that counts of the strength that a helpful mark gives, in turns.

        A fight hangs on the ratio of the sides' strengths, so the stronger side gains less by
        adding to its own than by taking as much from the enemy.
        """
        if self._worth_of_marks == 0:
            ours = theirs = 0.0
            for sector in self.fight.ground.sectors:
                for member in sector.members:
                    strength = self.strength(member) * sqrt(float(max(1, member.health.hp)))
                    if sector.side == self.me.side:
                        ours += strength
                    elif not (member.marks and marks.is_out_of_fight(self.fight, member)):
                        theirs += strength
            self._worth_of_marks = max(_LEAST_WORTH, min(1.0, _UNSEEN_GAINS * theirs / ours))
        return self._worth_of_marks

    def is_nearly_won(self) -> bool:
        """Return whether the side can soon and safely end the fight with no limited spell."""
        if self._is_nearly_won is None:
            self._is_nearly_won = _is_nearly_won(self.fight, self.evaluator, self.me.side)
        return self._is_nearly_won

    def sturdiness(self) -> float:
        """Return how long `me` would last under attack, relative to its average friend."""
        if self._sturdiness == 0:
            plan = self.fight.plan
            friends = self.friends()
            total = 0.0
            for friend in friends:
                total += self.evaluator.lifetime(plan, friend)
            share = 1.0
            if friends:
                share = self.evaluator.lifetime(plan, self.me) * len(friends) / total
            self._sturdiness = min(share, STURDIEST)
        return self._sturdiness

    def is_frail_caster(self) -> bool:
        """Return whether `me` has spells, and is frailer and a poorer fighter than its friends.

        A wizard is, and keeps out of the front. A paladin is not.
        """
        if not self.me.sheet.has_spells or self.sturdiness() >= 1:
            return False
        total = 0.0
        for friend in self.friends():
            total += self._fighting_damage(friend)
        average = total / len(self.friends())
        is_very_frail = self.fight.rounds.has_turns and self.sturdiness() < _VERY_FRAIL
        share = _POOR_IF_VERY_FRAIL if is_very_frail else _POOR_FIGHTER
        return self._fighting_damage(self.me) < share * average

    def _fighting_damage(self, who: Combatant) -> float:
        """Return the damage a tick that a combatant deals with no limited spells."""
        damage = self.evaluator.steady_damage(self.fight.plan, who)
        if self.fight.rounds.has_turns:  # a javelin in hand is soon put away
            return max(damage, self.evaluator.melee_damage(self.fight.plan, who))
        return damage

    def outcome(self, option: Option, target: Combatant) -> Outcome:
        """Return what an option would come to, on average, against a target where it now stands."""
        gap = gap_between(self.me, target)
        return self.evaluator.outcome(self.fight.plan, option, self.me, target, gap)

    def strength(self, who: Combatant) -> float:
        """Return a combatant's strength at one hit point."""
        return self.evaluator.strength(self.fight.plan, who)

    def with_mark(self, who: Combatant, foe: Combatant, given: Given, wait: float) -> float:
        """Return a combatant's strength with a mark, as a share of its strength now.

        The mark would come in `wait` native ticks, and the strength is that against `foe`.
        """
        return self.evaluator.with_mark(self.fight, who, foe, given, self.horizon(), wait)

    def gain_from_pools(self, who: Combatant, outcome: Outcome) -> float:
        """Return the share of strength that a combatant gains from an outcome's changes to pools.

        A loss is negative.
        """
        gain = 0.0
        for index, change in outcome.pools.items():
            capacity = float(value_for(self.fight, who, who.sheet.pools[index].most, CHOICE))
            level = float(who.pool_level(index))
            new_level = max(0.0, min(capacity, level + change))
            gain += (new_level - level) / max(1.0, capacity)
        return _FULL_POOL * max(-1.0, gain)

    def is_under_way(self, option: Option) -> bool:
        """Return whether an option is the action that the lane is already taking."""
        current = self.context.lane.action.order
        return current is not None and is_same_action(current, option.order)

    def must_draw(self, option: Option) -> bool:
        """Return whether an option needs a weapon that is not in hand."""
        return option.order.draw is not None and option.order.weapon() != self.me.in_hand

    def has_active_enemy(self) -> bool:
        """Return whether any enemy that is being weighed is neither helpless nor put to flight."""
        for enemy in self.enemies:
            if not enemy.helpless and not marks.must_flee(enemy):
                return True
        return False

    def enemy_nearest_to(self, friend: Combatant) -> Combatant | None:
        """Return the nearest to a friend of the enemies that are being weighed, or None."""
        nearest: Combatant | None = None
        for enemy in self.enemies:
            if nearest is None or gap_between(friend, enemy) < gap_between(friend, nearest):
                nearest = enemy
        return nearest

    def share_of_shooters(self) -> float:
        """Return the share of the enemies who hold a missile weapon that `me` can shelter from."""
        count = 0.0
        for enemy in self.enemies:
            if enemy.held.item.missile and has_shelter(self.fight, self.me, enemy):
                count += 1
        return count / max(1.0, float(len(self.enemies)))

    def is_new(self, who: Combatant, mark: Mark) -> bool:
        """Return whether a mark would add anything: it stacks, or is neither held nor coming."""
        if mark.stacking is Stacking.ADD or mark.stacking is Stacking.SEPARATE:
            return True
        if marks.has(who, mark):
            return False
        for spell in self.spells_under_way():
            if is_among(mark, spell.ability.gives) and spell.will_reach(who):
                return False
        return True

    def spells_under_way(self) -> list[SpellUnderWay]:
        """Return the spells that friends have begun or just chosen, and that are yet to land."""
        if self._spells_under_way is None:
            self._spells_under_way = []
            for friend in self.friends():
                if friend.sheet.has_spells and friend is not self.me:
                    spell = _spell_under_way(self.fight, friend)
                    if spell is not None:
                        self._spells_under_way.append(spell)
        return self._spells_under_way

    def friends(self) -> list[Combatant]:
        """Return the nearby allies who are up, and the combatant itself. Do not change the list."""
        if self._friends is None:
            me = self.me
            self._friends = []
            for sector in self.fight.ground.sectors:
                if sector.side == me.side and sector.gap(me.x, me.y) <= 2 * NEARBY:
                    self._friends += sector.members
        return self._friends


def _is_nearly_won(fight: Fight, evaluator: Evaluator, side: int) -> bool:
    """Return whether a side's unlimited attacks would soon fell all who still fight it, cheaply."""
    for fallen in fight.ground.fallen:
        if fallen.side == side and not fallen.sheet.is_summoned:
            return False
    our_hp = our_rate = their_hp = their_rate = 0.0
    for sector in fight.ground.sectors:
        for member in sector.members:
            if sector.side == side:
                our_hp += member.health.hp
                if member.can_act():
                    our_rate += evaluator.steady_damage(fight.plan, member)
            elif not (member.marks and marks.is_out_of_fight(fight, member)):
                their_hp += member.health.hp
                if member.can_act():
                    their_rate += evaluator.threat(fight.plan, member)
    last_ticks = _LAST_ROUNDS * fight.rounds.length
    if their_hp > our_rate * last_ticks:
        return False
    ticks_to_win = max(float(fight.rounds.length) / 2, their_hp / our_rate if their_hp else 0.0)
    return their_rate * ticks_to_win <= _SLIGHT_LOSS * our_hp


def _spell_under_way(fight: Fight, caster: Combatant) -> SpellUnderWay | None:
    """Return the spell that a combatant has begun or just chosen, if it is yet to land."""
    lane = fight.lane_of(caster)
    order = lane.action.order
    target = lane.action.target
    choice = lane.question.choice
    if choice is not None:  # it has just chosen, and is yet to begin
        order = choice.goal
        target = fight.combatant(choice.target)
    elif not foresight.is_yet_to_land(fight, lane):
        return None
    if order is None or not order.ability.is_spell() or target is None:
        return None
    return SpellUnderWay(order.ability, target)


def all_enemies(fight: Fight, me: Combatant) -> list[Combatant]:
    """Return every enemy who is standing on the field."""
    return [
        enemy
        for sector in fight.ground.sectors
        if sector.side != me.side
        for enemy in sector.members
    ]


def nearest_enemies(fight: Fight, me: Combatant) -> list[Combatant]:
    """Return the enemies worth weighing: all of them or, in a crowd, only the nearest few."""
    nearest_gap = FAR
    enemies: list[Combatant] = []
    # A sector holds those of one side who are in one block of the map.
    for sector in fight.ground.sectors:
        if sector.side != me.side and sector.members:
            nearest_gap = min(nearest_gap, max(0, sector.gap(me.x, me.y)))
    for sector in fight.ground.sectors:
        if sector.side != me.side and sector.gap(me.x, me.y) <= nearest_gap + NEARBY:
            enemies += sector.members
    if len(enemies) <= _MAX_WEIGHED or fight.ground.headcount <= CROWD:
        return enemies
    distances = sorted([int(straight_line(me, enemy)) for enemy in enemies])
    farthest = distances[_MAX_WEIGHED - 1]
    return [enemy for enemy in enemies if straight_line(me, enemy) <= farthest]
