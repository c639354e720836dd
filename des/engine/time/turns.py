"""Under a ruleset with turns, each combatant acts on one tick of the round that is its own.

A timer goes off on that tick. Once the referee has nothing else to do, the combatant is asked for
one action after another. They take no time, and are paid for from pools such as actions and
movement. The turn ends when it waits, or begins something that does take time.
"""

from __future__ import annotations

from des.engine.plan.clock import NEVER
from des.engine.plan.lists import is_among
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Moment
from des.engine.plan.tables import Ends
from des.engine.rules import pools, triggers
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane
from des.engine.state.pending import Alarm, Timer
from des.engine.time import phases, waiting
from des.engine.time.ranks import rank_of


def join_order(fight: Fight, arrivals: list[Combatant]) -> None:
    """Roll initiative for combatants who enter the fight, and schedule their first turns.

    Where the order is rolled for each round, they wait for the next roll instead.
    """
    if fight.rounds.rerolls_turns:
        return
    nobody_has_a_turn = all(combatant.turn_at == NEVER for combatant in fight.combatants)
    if nobody_has_a_turn:
        _spread_over_round(fight, arrivals)
    else:
        for newcomer in arrivals:
            _schedule(fight, newcomer, _tick_between_neighbours(fight, newcomer))


def take_up(fight: Fight, timers: list[Timer]) -> None:
    """Queue the turns that these timers call for, and set the timers for the next round."""
    for timer in timers:
        if timer.alarm is Alarm.ROUND:
            _begin_round(fight)
        elif timer.alarm is Alarm.TURN:
            me = fight.combatants[timer.combatant]
            me.turn_at = NEVER
            if _is_on_field(me):  # the dead and the fled drop out of the order here
                events.turn(fight, me)
                fight.tick.turns = [*fight.tick.turns, me.index]
                if not fight.rounds.rerolls_turns:
                    _schedule(fight, me, fight.now + fight.rounds.length)


def begin_or_end(fight: Fight) -> None:
    """Begin the first of the queued turns or, if that one is under way, end it."""
    tick = fight.tick
    if tick.turn_of == NOBODY:
        _begin_turn(fight, fight.combatants[tick.turns[0]])
    else:
        _end_turn(fight)


def _end_turn(fight: Fight) -> None:
    """End the turn under way. After the last caster has declared its spell, roll initiative."""
    tick = fight.tick
    tick.turn_of = NOBODY
    tick.turns = tick.turns[1:]
    if tick.is_declaring and not tick.turns:
        tick.is_declaring = False
        _roll_for_round(fight)


def readied_actions_first(fight: Fight, wave: list[Lane]) -> list[Lane]:
    """Return the lanes of a wave that act out of turn, if there are any, and put off the rest.

    So a readied action comes before the action that sets it off.
    """
    turn_of = fight.tick.turn_of
    out_of_turn = [lane for lane in wave if lane.combatant.index != turn_of]
    if not out_of_turn:
        return wave
    fight.tick.due = [lane for lane in wave if lane.combatant.index == turn_of]
    return out_of_turn


def _begin_turn(fight: Fight, me: Combatant) -> None:
    """Start a turn: release a spell that was declared for it, or else ask for a choice."""
    lane = fight.lane_of(me)
    fight.tick.turn_of = me.index
    if not fight.rounds.rerolls_turns:  # otherwise `_begin_round` has filled its pools
        pools.begin_turn(fight, me)
    if not fight.tick.is_declaring and is_among(Moment.BEGINS_TURN, fight.plan.moments):
        triggers.fire(fight, me, Moment.BEGINS_TURN, other=None)
    if not lane.is_busy():
        waiting.set_free(fight, lane)
    elif lane.action.phase.ends is Ends.OWN_TURN and not fight.tick.is_declaring:
        phases.loose(fight, lane)


def _begin_round(fight: Fight) -> None:
    """Start a round whose order is rolled anew, first letting casters declare their spells."""
    fight.set_timer(fight.now + fight.rounds.length, Timer(Alarm.ROUND, NOBODY))
    casters: list[int] = []
    for me in fight.combatants:
        if _is_on_field(me):
            pools.begin_turn(fight, me)  # now, as a declared spell uses up the turn to come
            if me.sheet.declares:
                casters.append(me.index)
    if casters:
        fight.tick.turns = casters
        fight.tick.is_declaring = True
    else:
        _roll_for_round(fight)


def _roll_for_round(fight: Fight) -> None:
    """Roll initiative for everyone on the field, and schedule this round's turns."""
    _spread_over_round(fight, [me for me in fight.combatants if _is_on_field(me)])


def _spread_over_round(fight: Fight, combatants: list[Combatant]) -> None:
    """Schedule a turn for each combatant, in order of initiative and evenly over the round."""
    in_order = sorted(combatants, key=lambda me: rank_of(fight, fight.lane_of(me)))
    for position, me in enumerate(in_order):
        # For example, three turns fall at 1/4, 2/4 and 3/4 of the round.
        offset = (position + 1) * fight.rounds.length // (len(in_order) + 1)
        _schedule(fight, me, _next_tick_at(fight, offset))


def _tick_between_neighbours(fight: Fight, newcomer: Combatant) -> int:
    """Return the tick of a newcomer's first turn, midway between the turns before and after it."""
    rank = rank_of(fight, fight.lane_of(newcomer))
    offset_before = 0
    offset_after = fight.rounds.length
    for other in fight.combatants:
        has_turn_to_come = other.turn_at != NEVER
        if has_turn_to_come:
            offset = fight.rounds.slot_of(other.turn_at)
            if other.rank <= rank:
                offset_before = max(offset_before, offset)
            else:
                offset_after = min(offset_after, offset)
    return _next_tick_at(fight, (offset_before + offset_after) // 2)


def _next_tick_at(fight: Fight, offset: int) -> int:
    """Return the first tick after this one that is `offset` ticks into its round."""
    round_began = fight.now - fight.rounds.slot_of(fight.now)
    tick = round_began + max(1, offset)  # no turn is on the round's very first tick
    return tick if tick > fight.now else tick + fight.rounds.length


def _schedule(fight: Fight, me: Combatant, tick: int) -> None:
    """Set the tick of a combatant's next turn."""
    me.turn_at = tick
    fight.set_timer(tick, Timer(Alarm.TURN, me.index))


def _is_on_field(me: Combatant) -> bool:
    """Return whether a combatant is alive and in the fight, though it may be down."""
    return me.is_up() or me.is_down()
