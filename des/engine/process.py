"""The combatant as a SimPy process: the heart of Tickfight."""

from __future__ import annotations

from collections.abc import Generator

from simpy import Event, Interrupt, Process

from des.engine.breaks import break_off
from des.engine.clock import NEVER
from des.engine.lane import Lane
from des.engine.phases import end_phase


def live(lane: Lane) -> Generator[Event, object, None]:
    """Play one phase after another: draw, nock, pull, aim, cast, swing or step.

    The lane holds all the state, so a fork needs only a fresh process over a copy of it.
    """
    timeline = lane.fight.timeline
    while True:
        try:
            lane.awake = lane.with_referee
            if lane.with_referee:
                # An effect or a choice is due. The referee orders it among the others.
                yield timeline.ruling()
            elif lane.due == NEVER:
                # Holding at full draw, hemmed in, or down: only an event ends this.
                lane.alarm = Event(timeline.env)
                yield lane.alarm
            else:
                lane.alarm = None
                yield timeline.timeout(until=lane.due, is_phase=lane.is_busy())
                end_phase(lane)
        except Interrupt as interrupt:
            # Struck, felled, or a change of mind: start over, pay a penalty, or choose again.
            break_off(lane, interrupt.cause)


def begin_life(lane: Lane) -> None:
    lane.process = Process(lane.fight.timeline.env, live(lane))
