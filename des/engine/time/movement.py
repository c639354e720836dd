"""These functions plan a wave's steps from one state, take them together, and time the next.

A place is where a body stands (see `plan.floor`). A free step is the single step that may come
before an action. A mover that loses one step is held up; one with no way on is blocked, and sleeps
until someone makes room.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from des.engine.choice.targets import is_target, pick
from des.engine.plan.clock import NEVER
from des.engine.plan.dice import RULE
from des.engine.plan.orders import Among, CompiledOrder, Heading, Wake
from des.engine.plan.rules import Kind, Moment
from des.engine.plan.tables import ANYWHERE, FREE_STEP, UNLIMITED, Ends
from des.engine.plan.terrain import FAR
from des.engine.rules import marks, triggers
from des.engine.space import detours, distance, routes
from des.engine.space.goals import Goal, goal_of
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context, acting, preview_context
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_DETOUR, NO_PLACE, Lane, State
from des.engine.time import phases
from des.engine.time.claims import settle_claims
from des.engine.time.ranks import rank_of
from des.engine.time.waiting import tell

_SIDESTEPS_BEFORE_DETOUR: Final = 2  # a walker looks for a way round after so many
_ALL_STEPS: Final = NEVER  # more steps than any tick has


def begin_move(lane: Lane, resumes: bool) -> None:
    """Reset a lane's record of steps as an action begins, whether that action moves or not."""
    move = lane.move
    move.taken = move.sidesteps = 0
    move.came_from = NO_PLACE
    move.held_up = False
    move.resumes = resumes
    # `effort` is the time put into an unfinished slow step, such as a squeeze. It carries over to
    # another move, but any other action loses it.
    if move.effort and lane.action.order is not None and not lane.action.order.ability.moves:
        move.effort = 0


def plan_step(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """Settle which place a mover wants to step to in this wave, if any."""
    me = lane.combatant
    move = lane.move
    target = lane.action.target
    if lane.action.phase is FREE_STEP:
        move.wants = routes.free_step(acting(fight, lane, RULE), order, target)
    elif move.taken == lane.action.schedule.most_steps or _is_done(fight, lane, order):
        return  # it is out of steps, or has no need of another
    elif order.heading is Heading.AWAY and target is not None:
        _plan_step_to(lane, routes.step_away(acting(fight, lane, RULE), target), squares=1)
    elif not _is_destination_taken(fight, lane, order):
        if target is not None and move.detour is NO_DETOUR:
            move.wants = routes.step_straight(fight, me, target)
        if move.wants != NO_PLACE:  # the straight way is open, so no search is needed
            move.sidesteps = 0
        else:
            _find_way(acting(fight, lane, RULE), goal_of(fight, me, order, target))


def take_steps(fight: Fight, wave: list[Lane]) -> None:
    """Move everyone at once, and set off the triggers for leaving an enemy's reach.

    Of those who want the same square, one is picked at random.
    """
    movers: list[Lane] = []
    for lane in wave:
        # The wave is sorted, so a lane that is in it twice comes twice in a row.
        if lane.move.wants != NO_PLACE and (not movers or movers[-1] is not lane):
            movers.append(lane)
    movers = settle_claims(fight, movers)
    if not fight.plan.watches_reach:  # no trigger in this scenario waits for such a move
        _step_together(fight, movers)
        return
    threats = [_threats_to_mover(fight, lane) for lane in movers]  # as they are before the step
    _step_together(fight, movers)
    for index, enemies in enumerate(threats):
        mover = movers[index].combatant
        for enemy in enemies:
            triggers.fire(fight, enemy, Moment.ENEMY_MOVES_IN_REACH, mover)
            if not distance.in_range(fight, enemy, mover, enemy.reach()):
                triggers.fire(fight, enemy, Moment.ENEMY_LEAVES_REACH, mover)


def end_step(lane: Lane) -> bool:
    """Clear a lane's planned step at the end of a wave, and return whether it was taken."""
    move = lane.move
    stepped = move.wants != NO_PLACE or move.is_midway
    move.wants = NO_PLACE
    move.is_midway = False
    return stepped


def end_free_step(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """Count an action's free step, and begin its phases."""
    lane.move.taken += 1
    if fight.rounds.has_turns:  # only now does the action itself begin
        marks.happen_if_awaited(fight, lane.combatant, Moment.BEGINS_ACTION, lane.action.target)
        if order.ability.on_begin is not None:
            triggers.fire_for_action(fight, lane, order.ability.on_begin)
    phases.begin_phases(fight, lane, order)


def keep_moving(fight: Fight, lane: Lane, order: CompiledOrder, stepped: bool) -> None:
    """Decide what follows a step: another step, a wait for room, or the end of the move.

    `stepped` is false if the mover lost the step, as when someone else took the square.
    """
    me = lane.combatant
    move = lane.move
    max_steps = lane.action.schedule.most_steps
    was_held_up = move.held_up
    move.held_up = not stepped
    if stepped or max_steps != UNLIMITED:
        move.taken += 1  # where steps are limited, a lost one counts too
    is_cornered = not stepped and order.heading is Heading.AWAY
    done = move.gives_up or _is_done(fight, lane, order) or is_cornered
    move.gives_up = False
    schedule = marks.schedule_of(fight, me, order.ability)
    is_out_of_steps = move.taken == max_steps or schedule.most_steps == 0
    if fight.rounds.has_turns:
        gives_up = done or was_held_up or is_out_of_steps
        is_out_of_steps |= not _goes_on_in_turn(fight, lane, order, stepped, gives_up)
    elif stepped and lane.action.phase.costs is not None:
        is_out_of_steps |= not _pays_for_step(fight, lane)
    if done or is_out_of_steps or marks.forbid(me, Kind.MOVE):
        if move.resumes:  # a scripted move that may span rounds, so note how far it has got
            me.script.steps += move.taken
            if done:
                me.script.count(order)
        phases.go_on(fight, lane)
        if done:
            _wake_movers_with_open_way(fight, me)
        return
    # The move goes on.
    is_power_of_two = move.taken > 1 and move.taken & (move.taken - 1) == 0
    if stepped and is_power_of_two:
        _wake_movers_with_open_way(fight, me)  # after 2, 4, 8 and so on: it may have left a doorway
    if not stepped and order.selector is not None and order.selector.among is Among.ENEMIES:
        # The way to this enemy is barred, so pick the target afresh.
        nearest = pick(acting(fight, lane, RULE), order, ANYWHERE)
        phases.aim_at(fight, lane, nearest or lane.action.target)
    is_hemmed_in = not stepped and _is_hemmed_in(fight, lane, order, was_held_up)
    if is_hemmed_in and _is_going_to_fallen(lane, order):
        phases.go_on(fight, lane)  # or it could wait for friends who are waiting for it
    else:
        phases.take_next_step(fight, lane, schedule, is_hemmed_in)


def _pays_for_step(fight: Fight, lane: Lane) -> bool:
    """Pay for the step that was just taken, and return whether another can be paid for."""
    phases.pay_for(fight, lane, lane.action.phase)
    return phases.can_pay(fight, lane, lane.action.phase)


def _goes_on_in_turn(
    fight: Fight, lane: Lane, order: CompiledOrder, stepped: bool, gives_up: bool
) -> bool:
    """Pay for a step that was taken in a turn, and return whether the move can go on.

    After a lost step, the mover tries again unless it `gives_up` or has no way round. Nobody else
    moves in its turn, so it is then marked as stuck for the rest of the turn.
    """
    if stepped:
        return _pays_for_step(fight, lane)
    if not gives_up and not _is_hemmed_in(fight, lane, order, has_waited=True):
        return True
    lane.combatant.stuck_at = fight.now
    return False


def shove(fight: Fight, me: Combatant, places: list[int]) -> None:
    """Move a combatant across these places, against its will."""
    old_place = me.place
    for place in places:
        fight.ground.move(me, place)
        events.move(fight, me, None)
    make_room(fight, me, old_place)
    meet(fight, me, old_place)
    _unblock(fight, fight.lane_of(me), me)  # it may have been pushed clear of what blocked it


def meet(fight: Fight, me: Combatant, came_from: int) -> None:
    """Note the contacts that a combatant makes at its new place, and fire their triggers.

    `came_from` is its place a step ago, or NO_PLACE if it has only now appeared on the field.
    """
    was_on_field = came_from != NO_PLACE
    for enemy in distance.enemies_near(fight, me, fight.plan.longest_reach):
        if distance.sees(fight, me, enemy):
            old_gap = FAR
            if was_on_field:
                old_gap = distance.gap_from(
                    fight, me, came_from, enemy, _place_before_wave(fight, enemy)
                )
            _unblock(fight, fight.lane_of(enemy), me)
            _note_contact(fight, me, enemy, old_gap)
            _note_contact(fight, enemy, me, old_gap)
            if was_on_field:  # has this step brought either one into the other's reach?
                new_gap = distance.gap_between(me, enemy)
                if new_gap <= enemy.reach() < old_gap:
                    triggers.fire(fight, enemy, Moment.ENEMY_ENTERS_REACH, me)
                if new_gap <= me.reach() < old_gap:
                    triggers.fire(fight, me, Moment.CLOSES, enemy)


def make_room(fight: Fight, me: Combatant, place: i64) -> None:
    """Wake the blocked movers who target this combatant, or are next to the place it has left."""
    if fight.has_blocked:
        for lane in fight.targeted_by[me.index]:
            _unblock(fight, lane, me)
        has_blocked_neighbour = False
        for other in distance.around_place(fight, me, place, fight.plan.widest):
            if fight.lane_of(other).state is State.BLOCKED:
                has_blocked_neighbour = True
            _unblock(fight, fight.lane_of(other), me)
        if not has_blocked_neighbour and not me.is_up():
            # Its fall or flight may have opened a way for someone farther off.
            _wake_movers_with_open_way(fight, me)


def _wake_movers_with_open_way(fight: Fight, waker: Combatant) -> None:
    """Wake each blocked mover that now has an open way, as when a distant door has come free."""
    has_obstacles = fight.terrain.has_obstacles or fight.plan.has_flyers
    has_anyone_moved = fight.ground.searched_at != fight.ground.moves  # since the last search
    if fight.has_blocked and has_obstacles and has_anyone_moved:
        fight.ground.searched_at = fight.ground.moves
        for main in fight.lanes:
            # If the main lane is not the blocked one, the side lane may be.
            lane = main if main.side is None or main.state is State.BLOCKED else main.side
            order = lane.action.order
            is_blocked = lane.state is State.BLOCKED
            if is_blocked and order is not None and _has_room(fight, lane.combatant):
                goal = goal_of(fight, lane.combatant, order, lane.action.target)
                if routes.looks_for_a_way_round(goal) and detours.steps_round(goal) != FAR:
                    _unblock(fight, lane, waker)


def _has_room(fight: Fight, me: Combatant) -> bool:
    """Return whether a combatant has a free place next to it, which most of a crowd do not."""
    floor = me.sheet.floor
    return floor.flies or any(fight.ground.is_free(me, place) for place in floor.exits(me.place))


def _find_way(context: Context, goal: Goal) -> None:
    """Plan a step along the shortest walk if that is open, and otherwise along a detour."""
    lane = context.lane
    move = context.lane.move
    if move.detour is not NO_DETOUR:
        if _follow_detour(lane, goal):
            return
        move.detour = NO_DETOUR  # it no longer serves, so find another unless the way is now clear
        if not detours.is_clear(goal, FAR) and _take_detour(context, goal):
            return
    elif move.taken == 0 and not move.held_up and context.fight.terrain.has_obstacles:
        # Before the first step, look ahead, so as not to walk up to a crowded door and turn back.
        is_barred = not detours.is_hopeless(goal) and not detours.is_clear(goal, routes.LOOK_AHEAD)
        if is_barred and _take_detour(context, goal):
            return
    place = routes.step_toward(context, goal, move)
    move.last_walk = goal.walk_from(goal.me.place)
    if place != NO_PLACE:
        gets_nearer = goal.walk_from(place) < move.last_walk
        move.sidesteps = 0 if gets_nearer else move.sidesteps + 1
        wants_detour = move.sidesteps == _SIDESTEPS_BEFORE_DETOUR
    else:
        # A walker with no step at all looks for a detour once the others have taken theirs.
        wants_detour = goal.floor.flies
    if wants_detour and routes.looks_for_a_way_round(goal):
        if not detours.is_behind_a_walker(goal, has_waited=False) and _take_detour(context, goal):
            return
    _plan_step_to(lane, place, squares=1)


def _take_detour(context: Context, goal: Goal) -> bool:
    """Plan a way round an obstacle and take its first step. Return whether there was one."""
    return _plan_detour(context, goal) and _follow_detour(context.lane, goal)


def _plan_detour(context: Context, goal: Goal) -> bool:
    """Search for a way round those who block the mover, and return whether there is one.

    The way is stored as the lane's detour, listed from its end back to the mover.
    """
    move = context.lane.move
    way = detours.way_round(context, goal)
    if way:
        move.detour = way
        move.detour_at = len(way) - 1
        move.detour_to = goal.square
    return bool(way)


def _follow_detour(lane: Lane, goal: Goal) -> bool:
    """Plan the next step of the lane's detour, or return False if the detour no longer serves.

    A detour is listed from its end back, so the mover goes down the list. A flyer goes in one swoop
    to the next place that is free.
    """
    me = lane.combatant
    move = lane.move
    ground = goal.fight.ground
    here = move.detour_at
    while here > 0 and move.detour[here] != me.place:
        here -= 1
    is_used_up = here == 0  # the mover is at its end, or has strayed off it
    has_goal_moved = move.detour_to != goal.square
    if is_used_up or has_goal_moved:
        return False
    move.detour_at = here
    ahead = here - 1
    while goal.floor.flies and ahead > 0 and not ground.is_free(me, move.detour[ahead]):
        ahead -= 1
    if not ground.is_free(me, move.detour[ahead]):
        return False
    _plan_step_to(lane, move.detour[ahead], here - ahead)
    return True


def _plan_step_to(lane: Lane, place: int, squares: int) -> None:
    """Plan a step to a place `squares` away, or spend this step's time on the way there.

    Effort is counted in the time of one ordinary step. A squeeze or a long swoop needs several.
    """
    move = lane.move
    effort_needed = squares * lane.combatant.sheet.floor.effort(place)
    move.is_midway = move.effort + 1 < effort_needed
    if move.is_midway:
        move.effort += 1
    else:
        move.wants = place


def _is_destination_taken(fight: Fight, lane: Lane, order: CompiledOrder) -> bool:
    """Return whether someone stands on the square that a mover is heading for.

    If so, the mover is marked as giving up, unless that occupant is moving on.
    """
    occupant = routes.in_the_way(fight, lane.combatant, order)
    if occupant is None:
        return False
    occupant_lane = fight.lane_of(occupant)
    is_stuck = occupant_lane.state is State.BLOCKED or occupant_lane.move.held_up
    lane.move.gives_up = is_stuck or occupant_lane.action.phase.ends is not Ends.STEPS
    return True


def _is_hemmed_in(fight: Fight, lane: Lane, order: CompiledOrder, has_waited: bool) -> bool:
    """Return whether a mover that lost its step has no way on at all.

    A detour that is found on the way is stored in `lane.move`. `has_waited` says that the mover has
    waited already, and so will not wait for a walker who is held up too.
    """
    me = lane.combatant
    move = lane.move
    if move.detour is not NO_DETOUR or routes.in_the_way(fight, me, order) is not None:
        return False  # it has a detour, or `_is_destination_taken` will decide
    goal = goal_of(fight, me, order, lane.action.target)
    if routes.step_toward(preview_context(fight, lane), goal, move) != NO_PLACE:
        return False  # a step is open now
    if not routes.looks_for_a_way_round(goal):
        return True
    if detours.is_behind_a_walker(goal, has_waited):
        return False  # the one in front will move on
    return not _plan_detour(acting(fight, lane, RULE), goal)


def _is_going_to_fallen(lane: Lane, order: CompiledOrder) -> bool:
    """Return whether an order is a move of the agent's own choice to someone who has fallen."""
    return not order.scripted and lane.action.target is not None and lane.action.target.is_down()


def _is_done(fight: Fight, lane: Lane, order: CompiledOrder) -> bool:
    """Return whether a move has gone far enough, lost its target, met its `until` or arrived."""
    me = lane.combatant
    target = lane.action.target
    earlier_steps = me.script.steps if lane.move.resumes else 0
    if lane.move.taken + earlier_steps == order.most_steps:
        return True
    if target is not None and not target.is_up():
        # Only a fallen friend can still be worth going to.
        if target.side != me.side or not is_target(order.ability, target):
            return True
    if order.until is not None and order.until.value(acting(fight, lane, RULE)):
        return True
    return routes.has_arrived(fight, me, order, target)


def _step_together(fight: Fight, movers: list[Lane]) -> None:
    """Move each of these lanes one step, and then note who has come within whose reach."""
    for lane in movers:
        _step(fight, lane)
    for lane in movers:
        meet(fight, lane.combatant, lane.move.came_from)


def _threats_to_mover(fight: Fight, lane: Lane) -> list[Combatant]:
    """Return the enemies who have a mover in reach.

    A free step is careful, and gives them no opening.
    """
    return [] if lane.action.phase is FREE_STEP else distance.threats_to(fight, lane.combatant)


def _step(fight: Fight, lane: Lane) -> None:
    """Move one lane's combatant to the place that it wants, and log and tally the step."""
    me = lane.combatant
    lane.move.came_from = old_place = me.place
    me.moved_at = fight.now
    if lane.action.phase is FREE_STEP:
        me.stepped_at = fight.now
    fight.ground.move(me, lane.move.wants)
    # A swoop crosses several squares in one step; the effort put into it says how many.
    me.tally.steps += 1 + lane.move.effort // me.sheet.floor.effort(me.place)
    lane.move.effort = 0
    events.move(fight, me, lane)
    if fight.plan.watches_steps:
        triggers.fire(fight, me, Moment.MOVES, None)
    marks.end_on(fight, me, Moment.MOVES)
    make_room(fight, me, old_place)


def _place_before_wave(fight: Fight, me: Combatant) -> int:
    """Return where a combatant stood before the steps that this wave has just taken.

    A lane that has stepped still holds its destination in `move.wants`, until the wave is over.
    """
    main_lane = fight.lane_of(me)
    side_lane = main_lane.side  # for a second action beside the main one, which may be the move
    if side_lane is not None and side_lane.move.wants != NO_PLACE:
        return side_lane.move.came_from
    if main_lane.move.wants != NO_PLACE:
        return main_lane.move.came_from
    return me.place  # it has not stepped


def _note_contact(fight: Fight, victim: Combatant, enemy: Combatant, old_gap: int) -> None:
    """If `victim` is within the enemy's reach, note it and let the victim react.

    Only its first contact of the fight is logged. It reacts only if the contact is new: `old_gap`
    is how far apart the two were before the step.
    """
    if distance.gap_between(victim, enemy) > enemy.reach():
        return
    is_first_contact = victim.tally.contact_at == NEVER
    if is_first_contact:
        victim.tally.contact_at = fight.now
        events.contact(fight, victim, enemy)
    if old_gap > enemy.reach():
        tell(fight, fight.lane_of(victim), Wake.CONTACT)


def _unblock(fight: Fight, lane: Lane, waker: Combatant) -> None:
    """Set a blocked mover going again, in this lane or in its side lane.

    It keeps the rhythm of its move, and takes the first step that it has not missed. `waker` is the
    combatant whose move or fall has made room.
    """
    if lane.state is State.BLOCKED:
        due = phases.rejoin_move(fight, lane)
        # Several steps can be due on one tick. Skip those whose waves have been played.
        missed = _steps_missed(fight, lane, waker) if due == fight.now else 0
        while due == fight.now and missed:
            due = phases.next_step_due(fight, lane)
            missed -= 1
        phases.unblock(fight, lane, due)
    if lane.side is not None:
        _unblock(fight, lane.side, waker)


def _steps_missed(fight: Fight, lane: Lane, waker: Combatant) -> int:
    """Return how many of this tick's steps a blocked mover has missed.

    It misses one for each wave that its own rank has played. So it has missed none if its rank is
    still to come, and all of them if its rank has passed.
    """
    tick = fight.tick
    if tick.waves and fight.plan.ranked:
        # A lane that is alone on its tick is played with no rank called, so `tick.rank` is 0.
        current_rank = tick.rank or rank_of(fight, fight.lane_of(waker))
        own_rank = rank_of(fight, lane)
        if own_rank != current_rank:
            return 0 if own_rank > current_rank else _ALL_STEPS
    waves_in_this_rank = tick.waves - tick.rank_began
    return waves_in_this_rank
