"""An origin is a moment of one fight, which other fights are forked from."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass

from des.engine.arrivals import start_fight
from des.engine.plan.lineup import Plan
from des.engine.referee import play
from des.engine.state.fight import Fight


@dataclass(frozen=True)
class Origin:
    """Fight `number` of the batch with this seed, once `tick` of its log is played."""

    seed: int
    number: int
    tick: int

    def reach(self, plan: Plan) -> Fight:
        """Play the fight up to this moment, and leave it paused there."""
        fight = start_fight(plan, self.seed, self.number)
        # On a coarse clock, the log shows several of the fight's ticks as one. Pause after the last
        # of the ticks that it shows as `self.tick`.
        ticks = range(plan.time_limit + 1)
        first_tick_beyond = bisect_right(ticks, self.tick, key=plan.clock.shown)
        fight.pause_after = first_tick_beyond - 1
        play(fight)
        return fight
