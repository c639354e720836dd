"""Facts are the names that conditions and formulas can read during a fight.

Each fact has a *reader*, which takes the combatant that is asked about (`who`) and a context.
`context.me` is the combatant who asks. A fact that is never going to happen has the value LONG.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from des.engine.choice import foresight
from des.engine.choice.consider import may_step
from des.engine.choice.foresight import LONG
from des.engine.choice.readings import Reader, ward_of
from des.engine.plan.clock import NEVER, ceil_div
from des.engine.plan.orders import Heading
from des.engine.plan.rules import Kind, Mark
from des.engine.plan.tables import NO_SPELL, UNLIMITED, Ends
from des.engine.plan.terrain import FEET
from des.engine.rules import marks
from des.engine.space import distance, motion, routes
from des.engine.space.areas import best_aim
from des.engine.state.combatant import Combatant, Status
from des.engine.state.context import Context
from des.engine.state.lane import Action


@final
class Fact:
    """A name that formulas can read, with its meaning and its reader."""

    def __init__(self, means: str, read: Reader, timed: bool = False, absent: int = 0) -> None:
        self.means: Final = means  # a description for users
        self.read = read
        self.timed = timed  # it can change by the clock alone
        self.absent = absent  # its value if the combatant asked about does not exist


def _flag(means: str, holds: Callable[[Combatant, Context], bool], timed: bool = False) -> Fact:
    """Define a fact that is true or false."""
    return Fact(means, holds, timed)


def _is_weakest(who: Combatant, context: Context) -> bool:
    """Return whether the combatant is up, and nobody on its side who is up has fewer hit points."""
    for other in context.fight.combatants:
        if other.side == who.side and other.is_up() and other.health.hp < who.health.hp:
            return False
    return who.is_up()


def _main_action(who: Combatant, context: Context) -> Action:
    """Return the action in a combatant's main lane."""
    return context.fight.lane_of(who).action


def _level_being_cast(who: Combatant, context: Context) -> int:
    """Return the level of the spell that the combatant has begun, or NO_SPELL if there is none."""
    ability = _main_action(who, context).ability()
    if ability is None or not _has_begun(who, context, Kind.CAST, missile=False):
        return NO_SPELL
    for pending in context.fight.tick.pending:
        if pending.on == who.index and pending.amount and pending.effect.stops_spell():
            return NO_SPELL  # it has just been countered
    return ability.spell_level


def _is_spell_hidden(who: Combatant, context: Context) -> bool:
    """Return whether `me` has yet to learn what an enemy is casting."""
    is_enemy = who.side != context.me.side
    is_unknown = context.fight.plan.hides_spells and not _main_action(who, context).is_identified
    return is_enemy and is_unknown


def _level_seen(who: Combatant, context: Context) -> int:
    """Return the level of a combatant's spell as far as `me` knows it, or else NO_SPELL."""
    return NO_SPELL if _is_spell_hidden(who, context) else _level_being_cast(who, context)


def _highest_spell_left(who: Combatant, context: Context) -> int:
    """Return the level of a combatant's highest spell that has a use left, or NO_SPELL."""
    levels = [gear.item.spell_level for gear in who.gear if gear.left != 0]
    return max(levels, default=NO_SPELL)


def _has_begun(who: Combatant, context: Context, kind: Kind, missile: bool) -> bool:
    """Return whether the combatant has begun an action of this kind that is yet to land.

    `missile` tells a shot from a melee attack, as both are of the kind ATTACK.
    """
    lane = context.fight.lane_of(who)
    ability = lane.action.ability()
    if ability is None or ability.kind is not kind or ability.missile != missile:
        return False
    return foresight.is_yet_to_land(context.fight, lane)


def _has_spell_left(who: Combatant, context: Context) -> bool:
    """Return whether the combatant has a use left of any spell or item."""
    for gear in who.gear:
        if gear.item.spell and gear.left != 0:
            return True
    return False


def _has_shot_left(who: Combatant, context: Context) -> bool:
    """Return whether the combatant has a shot left for any missile weapon."""
    for gear in who.gear:
        if gear.item.missile and gear.left != 0:
            return True
    return False


def _is_aimed_at(action: Action, victim: Combatant | None) -> bool:
    """Return whether an action is aimed at this combatant."""
    return action.order is not None and victim is not None and action.target is victim


def _closing_speed(who: Combatant, context: Context) -> int:
    """Return the feet a second at which a combatant comes toward `me`; below 0, it goes away."""
    closing, _ = motion.speed_seen_by(context.fight, who, context.me)
    return round(closing)


def _crossing_speed(who: Combatant, context: Context) -> int:
    """Return the feet a second at which a combatant crosses the view of `me`."""
    _, crossing = motion.speed_seen_by(context.fight, who, context.me)
    return round(crossing)


def _is_approaching(who: Combatant, context: Context) -> bool:
    """Return whether the combatant's action is a move toward its target."""
    order = _main_action(who, context).order
    return order is not None and order.ability.moves and order.heading is Heading.TOWARD


def _is_tended(who: Combatant, context: Context) -> bool:
    """Return whether another ally is helping this combatant, is on its way, or has chosen to go."""
    for lane in context.fight.targeted_by[who.index]:
        if lane.is_busy() and lane.combatant.side == who.side and lane.combatant is not context.me:
            return True
    for lane in context.fight.tick.asking:  # those who are choosing on this very tick
        choice = lane.question.choice
        if choice is not None and choice.target == who.index and lane.combatant.side == who.side:
            return True
    return False


def _distance(who: Combatant, context: Context) -> int:
    """Return the feet from `me` to a combatant or, for a shot in flight, its range as it left."""
    shot = context.shot
    if shot is not None and shot.target == who.index:
        return shot.range * FEET
    return distance.gap_between(who, context.me) * FEET


def _has_clear_run(who: Combatant, context: Context) -> bool:
    """Return whether `me` could run straight at a combatant, until it has that one in reach."""
    return routes.is_straight_run_clear(context.fight, context.me, who)


def _feet_to_ward(who: Combatant, context: Context) -> int:
    """Return the feet from `who` to the one whom `me` guards, or LONG if there is none."""
    ward = ward_of(context)
    return LONG if ward is None else distance.gap_between(who, ward) * FEET


def _steps_away(who: Combatant, context: Context) -> int:
    """Return the steps that `me` needs to have a combatant in melee reach, or LONG if it cannot.

    The reach is that of the order's weapon if it is for melee, and otherwise that of the weapon in
    hand.
    """
    me = context.me
    order = context.order
    if not me.is_up() or who.health.status is Status.TO_COME:
        return LONG
    reach = order.ability.reach if order is not None and order.ability.melee else me.reach()
    return min(LONG, routes.steps_to_reach(context.fight, me, who, reach))


def _time_in_phase(who: Combatant, context: Context) -> int:
    """Return the native ticks that a combatant has spent in its current phase."""
    fight = context.fight
    action = _main_action(who, context)
    return 0 if action.order is None else fight.clock.in_native(fight.now - action.entered)


def _time_in_action(who: Combatant, context: Context) -> int:
    """Return the native ticks since a combatant's action began."""
    fight = context.fight
    action = _main_action(who, context)
    return 0 if action.order is None else fight.clock.in_native(fight.now - action.began)


def _time_aimed(who: Combatant, context: Context) -> int:
    """Return the native ticks for which a combatant's attack has been aimed, or will be."""
    fight = context.fight
    if context.shot is not None and who is context.me:
        return fight.clock.in_native(context.shot.ticks_aimed)
    if fight.is_estimate:  # no time passes in an estimate, so the plan stands in for it
        return _planned_aim(who, context) if who is context.me else 0
    action = _main_action(who, context)
    return 0 if action.order is None else fight.clock.in_native(action.time_aimed(fight.now))


def _planned_aim(me: Combatant, context: Context) -> int:
    """Return the native ticks that the order which is being weighed would spend aiming."""
    if context.order is None:
        return 0
    schedule = marks.schedule_of(context.fight, me, context.order.ability)
    ticks = 0
    for phase in schedule.phases:
        if phase.is_aim:
            ticks += phase.ticks if phase.rolled is None else phase.rolled.value(context)
        if phase.lands:
            break
    return ceil_div(ticks * schedule.scale_top, schedule.scale_bottom)  # haste or slowness


def _time_held(who: Combatant, context: Context) -> int:
    """Return the native ticks for which a combatant's shot or spell has been held ready."""
    fight = context.fight
    if context.shot is not None and who is context.me:
        return fight.clock.in_native(context.shot.ticks_held)
    action = _main_action(who, context)
    return 0 if action.order is None else fight.clock.in_native(action.time_held(fight.now))


def _has_other_enemy_beside(who: Combatant, context: Context) -> bool:
    """Return whether an enemy of this combatant, other than `me`, stands beside it and can act."""
    for enemy in distance.enemies_near(context.fight, who, reach=1):
        if enemy is not context.me and enemy.can_act():
            return True
    return False


def _was_hurt_this_round(who: Combatant, context: Context) -> bool:
    """Return whether a combatant has taken damage in the current round."""
    fight = context.fight
    hurt_at = who.health.hurt_at
    was_ever_hurt = hurt_at >= 0  # it is LONG_AGO until then
    return was_ever_hurt and fight.rounds.round_of(hurt_at) == fight.round()


# `who.NAME`, as `context.me` sees it. With no `who`, they are about `context.me`.
OF_COMBATANT: Final[dict[str, Fact]] = {
    "hp": Fact("hit points", lambda who, _: who.health.hp),
    "max_hp": Fact("hit points when unhurt", lambda who, _: who.health.max_hp, absent=1),
    "ac": Fact("armor class, before conditions and cover", lambda who, _: who.sheet.ac),
    "up": _flag("is on the field and not down", lambda who, _: who.is_up()),
    "down": _flag(
        "is down or dead", lambda who, _: who.is_down() or who.health.status is Status.DEAD
    ),
    "dying": _flag("is down and bleeding", lambda who, _: marks.is_dying(who)),
    "tended": _flag("is being stabilized by someone", _is_tended),
    "dead": _flag("is dead", lambda who, _: who.health.status is Status.DEAD),
    "fled": _flag("has left the field", lambda who, _: who.health.status is Status.FLED),
    "helpless": _flag("is asleep, held or the like", lambda who, _: who.helpless),
    "cannot_act": _flag(
        "is down, helpless, or under a condition that forbids everything",
        lambda who, _: not who.can_act(),
    ),
    "cannot_attack": _flag(
        "cannot act, or a condition forbids attacks", lambda who, _: not marks.can_attack(who)
    ),
    "cannot_move": _flag(
        "a condition keeps it where it is",
        lambda who, _: who.helpless or marks.forbid(who, Kind.MOVE),
    ),
    "distance": Fact("feet from me", _distance, absent=LONG),
    "ward_distance": Fact("feet from the one I guard", _feet_to_ward, absent=LONG),
    "in_sight": _flag("no wall is between us", lambda who, c: distance.sees(c.fight, c.me, who)),
    "clear_run": _flag(
        "I could reach it in a straight line, with nothing and nobody in the way", _has_clear_run
    ),
    "behind_cover": _flag(
        "the map gives it cover from me", lambda who, c: distance.has_cover(c.fight, who, c.me)
    ),
    "can_take_cover": _flag(
        "has a wall or cover beside it, or there is no map",
        lambda who, c: distance.has_shelter(c.fight, who, attacker=None),
    ),
    "sheltered": _flag(
        "has that on my side of it", lambda who, c: distance.has_shelter(c.fight, who, c.me)
    ),
    "steps_away": Fact(
        "steps that I need, round walls and others, to have it in melee reach",
        _steps_away,
        absent=LONG,
    ),
    "reachable": _flag("there is such a way now", lambda who, c: _steps_away(who, c) < LONG),
    "reach": Fact("feet of reach with the weapon in hand", lambda who, _: who.reach() * FEET),
    "approaching": _flag("is in a move toward someone", _is_approaching),
    "freed_by_damage": _flag(
        "is fleeing or cannot act, but only until it takes damage",
        lambda who, c: marks.is_freed_by_damage(who),
    ),
    "engaged": _flag(
        "has an enemy beside it", lambda who, c: distance.has_enemy_within(c.fight, who, reach=1)
    ),
    "beset": _flag("has an enemy beside it, other than me, who can act", _has_other_enemy_beside),
    "threatened": _flag(
        "is within an enemy's reach", lambda who, c: bool(distance.threats_to(c.fight, who))
    ),
    "flanked": _flag(
        "I and a friend who can attack have it in reach from opposite sides",
        lambda who, c: distance.is_flanked(c.fight, who, c.me),
    ),
    "busy": _flag("has an action under way", lambda who, c: _main_action(who, c).order is not None),
    "casting": _flag(
        "has begun a spell that has not landed",
        lambda who, c: _has_begun(who, c, Kind.CAST, missile=False),
    ),
    "casting_level": Fact(
        "the level of that spell; -1 for none, for a breath or the like, or if it is unidentified",
        _level_seen,
        absent=NO_SPELL,
    ),
    "true_casting_level": Fact(
        "the same, identified or not, for a ruleset's own use", _level_being_cast, absent=NO_SPELL
    ),
    "highest_spell_left": Fact(
        "the level of its highest spell with a use left, or -1",
        _highest_spell_left,
        absent=NO_SPELL,
    ),
    "shooting": _flag(
        "has begun a shot", lambda who, c: _has_begun(who, c, Kind.ATTACK, missile=True)
    ),
    "swinging": _flag(
        "has begun a melee attack", lambda who, c: _has_begun(who, c, Kind.ATTACK, missile=False)
    ),
    "moving": _flag("is in a move", lambda who, c: motion.moving_lane(c.fight, who) is not None),
    "current_speed": Fact(
        "feet a second at which it is moving",
        lambda who, c: round(motion.speed(c.fight, who)),
        timed=True,
    ),
    "closing_speed": Fact(
        "the part of that toward me; below 0, it is going away", _closing_speed, timed=True
    ),
    "crossing_speed": Fact("the part of that across my view", _crossing_speed, timed=True),
    "holding": _flag(
        "holds a shot or spell", lambda who, c: _main_action(who, c).phase.ends is Ends.HOLD
    ),
    "interruptible": _flag(
        "is in a phase that damage can break",
        lambda who, c: bool(_main_action(who, c).phase.on_hit),
    ),
    "after_me": _flag(
        "aims its action at me", lambda who, c: _is_aimed_at(_main_action(who, c), c.me)
    ),
    "after_ward": _flag(
        "aims its action at the one I guard",
        lambda who, c: _is_aimed_at(_main_action(who, c), ward_of(c)),
    ),
    "has_spells": _flag("has a spell or item left", _has_spell_left),
    "has_missiles": _flag("has a shot left", _has_shot_left),
    "missile_in_hand": _flag("has a missile weapon in hand", lambda who, _: who.held.item.missile),
    "hurt_this_round": _flag("has taken damage in this round", _was_hurt_this_round, timed=True),
    "ticks_spent": Fact("ticks since its phase began", _time_in_phase, timed=True),
    "ticks_in_action": Fact("ticks since its action began", _time_in_action, timed=True),
    "ticks_aimed": Fact("ticks that its action has spent in `aim`", _time_aimed, timed=True),
    "ticks_held": Fact("ticks that its shot or spell has been held", _time_held, timed=True),
    "ticks_left": Fact(
        "ticks until its phase ends", lambda who, c: foresight.ticks_left(c.fight, who), timed=True
    ),
    "lands_in": Fact(
        "ticks until its action takes effect",
        lambda who, c: foresight.lands_in(c.fight, who),
        timed=True,
        absent=LONG,
    ),
    "next_turn_in": Fact(
        "ticks until its next turn; with no turns, a round",
        lambda who, c: foresight.next_turn_in(c.fight, who),
        timed=True,
        absent=LONG,
    ),
    "sustaining": _flag(
        "has an exclusive mark from a spell that is still in effect",
        lambda who, c: marks.is_sustaining(c.fight, who),
    ),
    "weakest": _flag("nobody of its side who is up has fewer hit points", _is_weakest),
    "slower": _flag(
        "covers less ground than I do", lambda who, c: foresight.is_slower(c.fight, who, c.me)
    ),
    "reaches_me_in": Fact(
        "ticks that it needs to have me in reach",
        lambda who, c: foresight.reaches_in(c.fight, who, c.me, who.reach()),
        absent=LONG,
    ),
    "hits_me_in": Fact(
        "ticks until an attack of its own could land on me",
        lambda who, c: foresight.threatens_in(c.fight, who, c.me),
        timed=True,
        absent=LONG,
    ),
    "danger_in": Fact(
        "ticks until any enemy's attack could land on it",
        lambda who, c: foresight.danger_in(c.fight, who),
        timed=True,
        absent=LONG,
    ),
}


def _ticks_to_land(me: Combatant, context: Context) -> int:
    """Return the native ticks until the order that is being considered would reach its target."""
    order = context.order
    if order is None:
        return 0
    flight = foresight.flight_to(order.ability, me, context.target)
    return foresight.order_lands_in(context.fight, me, order) + flight


def _uses_left(me: Combatant, context: Context) -> int:
    """Return the uses left of the gear that is being considered, or LONG if there is no limit."""
    order = context.order
    if order is None or order.ability.gear < 0:  # it uses no gear
        return LONG
    left = me.gear[order.ability.gear].left
    return LONG if left == UNLIMITED else left


def _enemies_caught(me: Combatant, context: Context) -> int:
    """Return how many enemies the order's area would catch, with no friend in it."""
    order = context.order
    target = context.target
    if order is None or target is None:
        return 0
    has_one_target = order.ability.area < 0
    if has_one_target:
        return 1
    return best_aim(context.fight, me, order.ability, target, order.spell_info).enemies


def _is_affected(me: Combatant, context: Context) -> bool:
    """Return whether the target already has a mark that the order would give."""
    order = context.order
    target = context.target
    if order is None or target is None:
        return False
    return any(marks.has(target, mark) for mark in order.ability.gives)


def _ticks_asked_for(me: Combatant, context: Context) -> int:
    """Return the native ticks that the order asks its action to last, or 0 if it does not say.

    An order with `until` and no `ticks` asks for no end, which is NEVER.
    """
    order = context.order
    if order is None:
        return 0
    if order.ticks_formula is not None:  # the order has yet to begin
        return max(0, order.ticks_formula.value(context))
    if order.ticks != UNLIMITED:
        return order.ticks
    return 0 if order.until is None else NEVER


def _backfire_chance(me: Combatant, context: Context) -> int:
    """Return the percent chance that the spell under way backfires."""
    action = context.lane.action
    if action.order is None or action.order.ability.backfire is None:
        return 0
    # It is about the spell under way, whichever line is being weighed.
    saved_order = context.order
    saved_target = context.target
    context.order = action.order
    context.target = action.target
    chance = action.order.ability.backfire.chance.value(context)
    context.order = saved_order
    context.target = saved_target
    return chance


def _allies_up(me: Combatant, context: Context) -> int:
    """Return how many of this combatant's side are standing on the field."""
    return context.fight.ground.headcounts[me.side]


def _enemies_up(me: Combatant, context: Context) -> int:
    """Return how many of all the other sides are standing on the field."""
    ground = context.fight.ground
    return ground.headcount - ground.headcounts[me.side]


def _side_size(me: Combatant, context: Context) -> int:
    """Return how many of this combatant's side have entered the fight.

    `max_hp` is 0 until a combatant enters.
    """
    combatants = context.fight.combatants
    return len([other for other in combatants if other.side == me.side and other.health.max_hp])


def _allies_down(me: Combatant, context: Context) -> int:
    """Return how many of this combatant's side are down or dead. Those who fled do not count."""
    side = [other for other in context.fight.combatants if other.side == me.side]
    return len([other for other in side if other.is_down() or other.health.status is Status.DEAD])


def _allies_helpless(me: Combatant, context: Context) -> int:
    """Return how many of this combatant's side are up but helpless."""
    side = [other for other in context.fight.combatants if other.side == me.side]
    return len([other for other in side if other.is_up() and other.helpless])


def _is_first_of_side(me: Combatant, context: Context) -> bool:
    """Return whether `me` is listed first among those of its side who have entered the fight."""
    for other in context.fight.combatants:
        has_entered = other.health.max_hp != 0
        if other.side == me.side and has_entered:
            return other is me
    return False


# Bare names about the fight, or about the order being weighed.
OF_FIGHT: Final[dict[str, Fact]] = {
    "tick": Fact("native ticks", lambda _, c: c.fight.clock.in_native(c.fight.now), timed=True),
    "round": Fact("the round, from 1", lambda _, c: c.fight.round() + 1, timed=True),
    "other_turn_in": Fact(
        "ticks until someone else's turn: 0 during one and, with no turns, a round",
        lambda me, c: foresight.other_turn_in(c.fight, me),
        timed=True,
    ),
    "allies": Fact("how many of my side are up", _allies_up),
    "side_size": Fact("how many of my side have entered the fight", _side_size),
    "allies_down": Fact("how many of my side are dying or dead", _allies_down),
    "allies_helpless": Fact("how many of my side are up but helpless", _allies_helpless),
    "first_of_side": _flag("I am listed first of those, to roll for us all", _is_first_of_side),
    "enemies": Fact("how many enemies are up", _enemies_up),
    "my_ticks": Fact("ticks until this line's action would land", _ticks_to_land),
    "uses_left": Fact("uses or shots left of this line's weapon, spell or item", _uses_left),
    "caught": Fact("enemies that this line's spell would catch, sparing friends", _enemies_caught),
    "affected": _flag("the target already has the condition that this spell gives", _is_affected),
    "can_step": _flag(
        "this line's free step is allowed now",
        lambda me, c: c.order is not None and may_step(c.fight, me, c.order),
        timed=True,
    ),
    "damage": Fact("the damage that a break or a trigger is tested against", lambda _, c: c.amount),
    "amount": Fact("the amount of the mark or the healing behind a trigger", lambda _, c: c.amount),
    "dealt": Fact("the damage that this blow or effect has just done", lambda _, c: c.dealt),
    "hurt_in_action": Fact(
        "damage taken since my action began", lambda _, c: c.lane.action.damage_taken
    ),
    "mid_routine": _flag(
        "my action is a later blow of a routine",
        lambda _, c: c.lane.action.order is not None and c.lane.action.order.is_later_blow,
    ),
    "can_hold": _flag(
        "this line's shot or spell can be held ready",
        lambda _, c: c.order is not None and c.order.ability.holds,
    ),
    "backfire_chance": Fact("the percent chance that my spell backfires", _backfire_chance),
    "asked": Fact("the order's `ticks`, or 0", _ticks_asked_for),
}

# These read the target, though they are written without one.
ABOUT_TARGET: Final = ("caught", "affected")


def amount_of(mark: Mark) -> Reader:
    """Return a reader of how much of this mark a combatant has."""
    return lambda who, _: marks.amount_of(who, mark)


def in_pool(index: int) -> Reader:
    """Return a reader of what a combatant has in the pool with this index."""
    return lambda who, _: who.pool_level(index)


def in_phase(name: str) -> Reader:
    """Return a reader of whether a combatant is in the phase of this name."""
    return lambda who, context: int(_main_action(who, context).phase.name == name)


def casting_one_of(names: list[str]) -> Reader:
    """Return a reader of whether a combatant is seen to be casting one of these spells."""

    def read(who: Combatant, context: Context) -> int:
        ability = _main_action(who, context).ability()
        if ability is None or ability.name not in names or _is_spell_hidden(who, context):
            return 0
        return int(foresight.is_yet_to_land(context.fight, context.fight.lane_of(who)))

    return read


def in_slot(slot: int) -> Reader:
    """Return a reader of whether the round is in the slot with this index."""
    return lambda _, context: int(context.fight.rounds.slot_of(context.fight.now) == slot)


def clock_ticks(who: Combatant, context: Context) -> int:
    """Return the time now, in ticks of the scenario's clock."""
    return context.fight.clock.shown(context.fight.now)


def doing(word: str, kind: Kind | None) -> Reader:
    """Return a reader of whether a combatant's action has this order word, or is of this kind."""

    def read(who: Combatant, context: Context) -> int:
        ability = _main_action(who, context).ability()
        return int(ability is not None and (ability.action == word or ability.kind is kind))

    return read
