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
from des.engine.plan.tables import ANYWHERE, FREE_STEP, UNLIMITED, Ends, Schedule
from des.engine.plan.terrain import FAR
from des.engine.rules import marks, triggers
from des.engine.space import detours, distance, routes
from des.engine.space.goals import Goal, goal_of
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context, acting, preview_context
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_DETOUR, NO_PLACE, Lane, Move, State
from des.engine.time import phases, pursuit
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
    """Set `lane.move.wants` to the place that a mover wants to step to in this wave, if any."""
    target = lane.action.target
    if lane.action.phase is FREE_STEP:
        lane.move.wants = routes.free_step(acting(fight, lane, RULE), order, target)
    elif lane.move.taken == lane.action.schedule.most_steps or _is_done(fight, lane, order):
        return  # it is out of steps, or has no need of another
    elif order.heading is Heading.AWAY and target is not None:
        _plan_step_to(lane, routes.step_away(acting(fight, lane, RULE), target), squares=1)
    elif order.ability.is_straight and target is not None:
        _plan_step_along_line(fight, lane, target)
    else:
        _plan_step_toward_goal(fight, lane, order)


def _plan_step_along_line(fight: Fight, lane: Lane, target: Combatant) -> None:
    """Plan the next step of a straight move, or give the move up if its line is barred."""
    me = lane.combatant
    move = lane.move
    if move.taken == 0:
        move.line_from = me.square
    move.wants = routes.step_along_line(fight, me, move.line_from, me.square, target)
    move.gives_up = move.wants == NO_PLACE


def _plan_step_toward_goal(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """Plan a step toward a move's target or square.

    If someone stands on that square, the mover waits for a walker to pass, and otherwise gives up.
    """
    me = lane.combatant
    move = lane.move
    target = lane.action.target
    occupant = routes.in_the_way(fight, me, order)
    if occupant is not None:
        move.gives_up = not _is_walking_on(fight.lane_of(occupant))
        return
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
    """Count and pay for a step, and then end the move or go on with it.

    `stepped` is false if the mover lost the step, as when someone else took the square.
    """
    me = lane.combatant
    move = lane.move
    was_held_up = move.held_up
    _count_step(lane, stepped)
    is_cornered = not stepped and order.heading is Heading.AWAY
    is_done = move.gives_up or _is_done(fight, lane, order) or is_cornered
    move.gives_up = False
    schedule_now = marks.schedule_of(fight, me, order.ability)  # a mark may have changed its speed
    has_no_speed = schedule_now.most_steps == 0
    is_out_of_steps = move.taken == lane.action.schedule.most_steps or has_no_speed
    can_go_on = True
    if fight.rounds.has_turns:
        gives_up = is_done or was_held_up or is_out_of_steps
        can_go_on = _settle_step_in_turn(fight, lane, order, stepped, gives_up)
    elif stepped and lane.action.phase.costs is not None:
        can_go_on = _pay_for_step(fight, lane)
    if is_done or is_out_of_steps or not can_go_on or marks.forbid(me, Kind.MOVE):
        _end_move(fight, lane, order, is_done)
    elif stepped:
        _wake_others_now_and_then(fight, lane)
        phases.take_next_step(fight, lane, schedule_now, blocked=False)
    else:
        _retry_lost_step(fight, lane, order, schedule_now, was_held_up)


def _count_step(lane: Lane, stepped: bool) -> None:
    """Record a step that was taken or lost. A lost step counts only against a limit on steps."""
    lane.move.held_up = not stepped
    if stepped or lane.action.schedule.most_steps != UNLIMITED:
        lane.move.taken += 1


def _end_move(fight: Fight, lane: Lane, order: CompiledOrder, is_done: bool) -> None:
    """Leave a move's phase of steps. `is_done` is false if the mover has had to stop short."""
    me = lane.combatant
    if lane.move.resumes:  # a scripted move that may span rounds, so note how far it has got
        me.script.steps += lane.move.taken
        if is_done:
            me.script.count(order)
    phases.go_on(fight, lane)
    if is_done:  # it may have left a doorway on its way here
        _wake_movers_with_open_way(fight, me)


def _wake_others_now_and_then(fight: Fight, lane: Lane) -> None:
    """After a mover's 2nd, 4th, 8th... step, wake the blocked movers who now have a way.

    The mover may have left a doorway, but a search after every step would be slow.
    """
    taken = lane.move.taken
    is_power_of_two = taken > 1 and taken & (taken - 1) == 0
    if is_power_of_two:
        _wake_movers_with_open_way(fight, lane.combatant)


def _retry_lost_step(
    fight: Fight, lane: Lane, order: CompiledOrder, schedule: Schedule, was_held_up: bool
) -> None:
    """Have a mover that lost a step try again, or wait for room if it has no way on.

    `was_held_up` says that the mover lost the step before this one too.
    """
    if order.selector is not None and order.selector.among is Among.ENEMIES:
        # The way to this enemy is barred, so pick the target afresh.
        enemy = pick(acting(fight, lane, RULE), order, ANYWHERE)
        phases.aim_at(fight, lane, enemy or lane.action.target)
    has_way = _look_for_way_on(fight, lane, order, has_waited=was_held_up)
    if not has_way and _is_going_to_fallen(lane, order):
        phases.go_on(fight, lane)  # it gives up, or it could wait for friends who wait for it
    else:
        phases.take_next_step(fight, lane, schedule, blocked=not has_way)


def _pay_for_step(fight: Fight, lane: Lane) -> bool:
    """Pay for the step that was just taken, and return whether another can be paid for."""
    phases.pay_for(fight, lane, lane.action.phase)
    return phases.can_pay(fight, lane, lane.action.phase)


def _settle_step_in_turn(
    fight: Fight, lane: Lane, order: CompiledOrder, stepped: bool, gives_up: bool
) -> bool:
    """Pay for a step that was taken in a turn, and return whether the move can go on.

    After a lost step, the mover tries again unless it `gives_up` or has no way round. Nobody else
    moves in its turn, so it is then marked as stuck for the rest of the turn.
    """
    if stepped:
        return _pay_for_step(fight, lane)
    if not gives_up and _look_for_way_on(fight, lane, order, has_waited=True):
        return True
    lane.combatant.stuck_at = fight.now
    return False


def shove(fight: Fight, me: Combatant, places: list[int]) -> None:
    """Move a combatant across these places, against its will."""
    old_place = me.place
    for place in places:
        fight.ground.move(me, place)
        events.move(fight, me, lane=None)
    make_room(fight, me, old_place)
    meet(fight, me, old_place)
    _unblock(fight, fight.lane_of(me), me)  # it may have been pushed clear of what blocked it


def meet(fight: Fight, me: Combatant, came_from: int) -> None:
    """Note the contacts that a combatant makes at its new place, and fire their triggers.

    `came_from` is its place a step ago, or NO_PLACE if it has only now appeared on the field.
    """
    for enemy in distance.enemies_near(fight, me, fight.plan.longest_reach):
        if distance.sees(fight, me, enemy):
            _meet_enemy(fight, me, came_from, enemy)


def _meet_enemy(fight: Fight, me: Combatant, came_from: int, enemy: Combatant) -> None:
    """Note any contact between `me` and one nearby enemy, and fire the triggers for closing in."""
    was_on_field = came_from != NO_PLACE
    old_gap = FAR
    if was_on_field:
        old_gap = distance.gap_from(fight, me, came_from, enemy, _place_before_wave(fight, enemy))
    _unblock(fight, fight.lane_of(enemy), waker=me)  # a blocked enemy may now have a foe in reach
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
    move = lane.move
    if move.detour is not NO_DETOUR:
        if _follow_detour(lane, goal):
            return
        move.detour = NO_DETOUR  # it no longer serves, so find another unless the way is now clear
        if not detours.is_clear(goal, most_steps=FAR) and _take_detour(context, goal):
            return
    elif _sees_way_barred(goal, move) and _take_detour(context, goal):
        return
    place = routes.step_toward(context, goal, move)
    _note_progress(goal, move, place)
    if not (_needs_detour(goal, move, place) and _take_detour(context, goal)):
        _plan_step_to(lane, place, squares=1)


def _sees_way_barred(goal: Goal, move: Move) -> bool:
    """Return whether a mover that is about to set out can see that others bar its shortest walk.

    Looking ahead saves it from walking up to a crowded door and turning back.
    """
    is_setting_out = move.taken == 0 and not move.held_up
    if not is_setting_out or not goal.fight.terrain.has_obstacles:
        return False
    return not detours.is_hopeless(goal) and not detours.is_clear(goal, routes.LOOK_AHEAD)


def _note_progress(goal: Goal, move: Move, place: int) -> None:
    """Record how far off the goal is, and whether a step to `place` is one more sidestep."""
    move.last_walk = goal.walk_from(goal.me.place)
    if place != NO_PLACE:
        gets_nearer = goal.walk_from(place) < move.last_walk
        move.sidesteps = 0 if gets_nearer else move.sidesteps + 1


def _needs_detour(goal: Goal, move: Move, place: int) -> bool:
    """Return whether a mover whose best step is to `place` should search for a detour now."""
    # With no step at all, only a flyer searches now. A walker waits until the others have stepped.
    has_step = place != NO_PLACE
    is_stuck = move.sidesteps == _SIDESTEPS_BEFORE_DETOUR if has_step else goal.floor.flies
    if not is_stuck or not routes.looks_for_a_way_round(goal):
        return False
    return not detours.is_behind_a_walker(goal, has_waited=False)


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


def _is_walking_on(lane: Lane) -> bool:
    """Return whether a lane is in a move, and is neither blocked nor held up."""
    is_stuck = lane.state is State.BLOCKED or lane.move.held_up
    return lane.action.phase.ends is Ends.STEPS and not is_stuck


def _look_for_way_on(fight: Fight, lane: Lane, order: CompiledOrder, has_waited: bool) -> bool:
    """Return whether a mover that lost its step has a way on, planning a detour if it needs one.

    A mover that `has_waited` already will not wait for a walker who is held up too.
    """
    me = lane.combatant
    move = lane.move
    if move.detour is not NO_DETOUR or routes.in_the_way(fight, me, order) is not None:
        return True  # it has a detour, or `plan_step` will decide whether it gives up
    goal = goal_of(fight, me, order, lane.action.target)
    if routes.step_toward(preview_context(fight, lane), goal, move) != NO_PLACE:
        return True  # a step is open now
    if not routes.looks_for_a_way_round(goal):
        return False
    if detours.is_behind_a_walker(goal, has_waited):
        return True  # the walker in front will move on
    return _plan_detour(acting(fight, lane, RULE), goal)


def _is_going_to_fallen(lane: Lane, order: CompiledOrder) -> bool:
    """Return whether an order is a move of the agent's own choice to someone who has fallen."""
    return not order.scripted and lane.action.target is not None and lane.action.target.is_down()


def _is_done(fight: Fight, lane: Lane, order: CompiledOrder) -> bool:
    """Return whether a move has gone far enough, lost its target, met its `until` or arrived."""
    me = lane.combatant
    target = lane.action.target
    earlier_steps = me.script.steps if lane.move.resumes else 0
    has_gone_asked_distance = lane.move.taken + earlier_steps == order.most_steps
    if has_gone_asked_distance:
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
    for lane in movers:
        has_been_in_reach = lane.combatant.tally.contact_at != NEVER
        if has_been_in_reach and fight.plan.lunge != ANYWHERE:
            _draw_pursuers(fight, lane)


def _draw_pursuers(fight: Fight, runner: Lane) -> None:
    """Have those who are striking at a runner on the run take a step after it."""
    for lane in fight.targeted_by[runner.combatant.index]:
        if lane.action.phase.ends is not Ends.TIMED:
            continue  # most of these are walking, and so are not in a swing
        place = pursuit.step_after(fight, lane, runner)
        if place != NO_PLACE:
            lane.move.wants = place
            _step(fight, lane)
            meet(fight, lane.combatant, lane.move.came_from)
            lane.move.wants = NO_PLACE


def _threats_to_mover(fight: Fight, lane: Lane) -> list[Combatant]:
    """Return the enemies who have a mover in reach.

    A free step is careful, and gives them no opening.
    """
    return [] if lane.action.phase is FREE_STEP else distance.threats_to(fight, lane.combatant)


def _step(fight: Fight, lane: Lane) -> None:
    """Move one lane's combatant to the place that it wants, and log and tally the step."""
    me = lane.combatant
    lane.move.came_from = old_place = me.place
    if me.moved_at != fight.now:
        me.moved_at = fight.now
        me.stride_from = me.square
    if lane.action.phase is FREE_STEP:
        me.stepped_at = fight.now
    fight.ground.move(me, lane.move.wants)
    # A swoop crosses several squares in one step; the effort put into it says how many.
    me.tally.steps += 1 + lane.move.effort // me.sheet.floor.effort(me.place)
    lane.move.effort = 0
    events.move(fight, me, lane)
    if fight.plan.watches_steps:
        triggers.fire(fight, me, Moment.MOVES, other=None)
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
            due = phases.count_next_step(fight, lane)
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
