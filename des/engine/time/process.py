"""Each combatant is a SimPy process. This is the heart of Tickfight.

A process yields a timeout for each phase of an action, and is interrupted when the action breaks.
In plain SimPy an archer would be:

    try:
        for phase in (draw, nock, pull, aim):
            yield env.timeout(phase.ticks)
        shoot()
    except simpy.Interrupt:
        start_over()

`combatant_process` is that loop, with two differences. The place in the action is kept in a `Lane`
and not in local variables, so that a fight can be copied. And the process does not shoot by itself:
it reports to the referee, which settles together all that is due on one tick.
"""

from __future__ import annotations

from collections.abc import Generator

from simpy import Event, Interrupt

from des.engine.plan.clock import NEVER
from des.engine.plan.tables import Ends
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane, State
from des.engine.time import phases
from des.engine.time.breaks import break_off


def combatant_process(fight: Fight, lane: Lane) -> Generator[Event, object, None]:
    """Wait out one phase after another, for as long as the fight lasts."""
    while True:
        try:
            # Draw, nock, pull, aim, cast, swing, step, or rest.
            yield lane.process.next_timeout(fight.timeline)
            lane.process.timeout_fired()
            if phases.leads_straight_on(fight, lane):
                phases.go_straight_on(fight, lane)
            else:
                # The attack, spell or step lands with all else that is due on this tick. Then all
                # who are free choose together, so that none sees what another will do.
                phases.report(fight, lane)
        except Interrupt as interrupt:
            # Hit, knocked down, or a change of mind: start over, pay a penalty, or choose again.
            break_off(fight, lane, interrupt.cause)


def start_process(fight: Fight, lane: Lane) -> None:
    """Give a lane its process, which takes up from wherever the lane has got to."""
    lane.process.start(fight.timeline, combatant_process(fight, lane))
    phases.retime(fight, lane)


def schedule_timeouts(fight: Fight) -> int:
    """Schedule each timeout whose length is settled, and return the next tick with anything due."""
    timeline = fight.timeline
    lanes = fight.retimed
    while True:
        # Running SimPy may add lanes to `fight.retimed`, so go round until it stays empty.
        timeline.catch_up()
        if not lanes:
            return timeline.upcoming()
        for lane in lanes:
            lane.process.needs_scheduling = False
            # At full draw, hemmed in or down, only something that happens can end the wait.
            if lane.due != NEVER and not lane.with_referee():
                is_stepping = lane.action.phase.ends is Ends.STEPS
                may_share = lane.state is State.RESTING or is_stepping
                lane.process.schedule(timeline, lane.due, may_share)
        lanes.clear()
