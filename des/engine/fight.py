"""The state of one fight."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from des.engine.clock import NEVER
from des.engine.dice import Cup
from des.engine.fighter import Fighter, Gear
from des.engine.ground import Ground
from des.engine.lane import Lane
from des.engine.tables import Grant, Plan
from des.engine.timeline import Timeline

if TYPE_CHECKING:
    from des.engine.journal import Journal

CROWD: Final = 16

# What a timer does.
ARRIVE: Final = 0
BLEED: Final = 1
EXPIRE: Final = 2
LOOK: Final = 3  # only makes the referee look at the tick


@final
class Timer:
    def __init__(self, kind: int, fighter: int) -> None:
        self.kind = kind
        self.fighter = fighter


@final
class Boon:
    """Healing or a mark, worked out in this wave and waiting to be applied."""

    def __init__(
        self, source: Lane, gear: Gear, target: Fighter, healing: int, grant: Grant | None
    ) -> None:
        self.source = source
        self.gear = gear
        self.target = target
        self.healing = healing
        self.grant = grant


@final
class Fight:
    def __init__(self, plan: Plan, now: int, dice: Cup, lots: Cup) -> None:
        self.plan = plan
        self.rules = plan.rules
        self.clock = plan.clock
        self.terrain = plan.terrain
        self.slotted = bool(plan.rules.slots)
        self.dice = dice
        self.lots = lots  # for choices, so that one more of them does not shift every later die
        self.journal: Journal | None = None
        self.seed = 0  # with `number`, all that is needed to play it again
        self.number = 0

        crowded = len(plan.recruits) > CROWD
        self.timeline = Timeline(now, crowded)
        self.now = now
        self.timers: dict[int, list[Timer]] = {}
        self.timers_due: list[Timer] | None = None

        self.fighters: list[Fighter] = []
        self.fallen: list[Fighter] = []
        self.ground = Ground(plan.terrain, crowded)
        self.posts = [0] * len(plan.sides)
        self.standing = [0] * len(plan.sides)  # reinforcements included
        self.sides_left = 0
        self.blocked = 0
        self.cares = 0  # every concern that some mind here is asked about
        self.actions = 0
        self.news = 0  # counts everything that happens
        self.last_blood = now  # or the last arrival, if that is later
        self.stalemate = plan.clock.span(plan.rules.stalemate)

        # The referee's work on this tick.
        self.opening = True
        self.due: list[Lane] = []  # the next wave
        self.later: list[Lane] = []  # later ranks, the last first
        self.rank = 0
        self.waves = 0
        self.rank_began = 0  # after so many waves
        self.hurry = False  # a phase of no length is waiting for its process to time it
        self.asking: list[Lane] = []
        self.hurt: list[Fighter] = []
        self.boons: list[Boon] = []
        self.targeted: list[Lane] = []
        self.holding: list[Lane] = []
        self.triggers_seen = 0
        self.watching: list[Lane] = []
        self.watchers_seen = 0
        self.side_rolls: dict[int, int] = {}
        self.side_rolls_in = -1

        self.pause_after = NEVER
        self.reason = ""  # why it ended; empty until then
        self.winner = -1

    def set_timer(self, tick: int, timer: Timer) -> None:
        timers = self.timers.get(tick)
        if timers is None:
            self.timers[tick] = [timer]
            self.timeline.timeout(tick, is_phase=False)
        else:
            timers.append(timer)

    def look_again(self) -> None:
        """The clock alone may change something, so the next native tick has to be played."""
        if self.after(1) not in self.timers:
            self.set_timer(self.after(1), Timer(LOOK, 0))

    def after(self, native_ticks: int) -> int:
        return self.now + self.clock.span(native_ticks)

    def round(self) -> int:
        """Counted from 0."""
        return self.round_of(self.now)

    def round_of(self, tick: int) -> int:
        return (self.clock.in_native(tick) - self.rules.start) // self.rules.round

    def slot(self) -> int:
        return self.slot_of(self.now)

    def slot_of(self, tick: int) -> int:
        return (tick - self.rules.start) % self.rules.round

    def until_slot(self, slots: int) -> int:
        """Ticks until the first of these slots, given as bits."""
        wait, slot = 0, self.slot()
        while not slots >> (slot + wait) % self.rules.round & 1:
            wait += 1
        return wait

    def close(self) -> None:
        """Undo the fight's cycles, so that it is freed at once. It cannot be used again."""
        self.journal = None
        self.timeline.catch_up()
        for fighter in self.fighters:
            fighter.close()
        self.ground.close()
        self.fighters.clear()
        self.fallen.clear()
        for lanes in (self.due, self.later, self.asking, self.holding, self.watching):
            lanes.clear()
