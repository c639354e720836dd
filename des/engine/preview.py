"""What will happen if nothing gets in the way: a copy of the fight, played with no effects."""

from __future__ import annotations

from dataclasses import replace
from typing import Final, final

from des.engine.choice.consider import consider
from des.engine.fork import branch
from des.engine.plan.clock import NEVER
from des.engine.plan.dice import Purpose
from des.engine.plan.orders import Choice, CompiledOrder, Policy
from des.engine.referee import take_step
from des.engine.state.context import Context
from des.engine.state.dice_source import DiceSource
from des.engine.state.fight import Fight, Journal
from des.engine.state.lane import Lane
from des.engine.state.shots import Shot
from des.engine.state.tick import Step
from des.engine.time import questions

_MOST_ROUNDS: Final = 30
_MOST_STEPS: Final = 5000


@final
class Forecast:
    """One combatant's near future, in ticks of the clock. NEVER is what cannot be foreseen."""

    def __init__(self) -> None:
        self.acts = NEVER  # its blow falls, or its shot or spell is loosed
        self.lands = NEVER  # later than that by any flight
        self.free = NEVER


@final
class Preview:
    """Everyone finishes what they are doing, and then stands still. Dice come up average.

    `fight` is between two steps. `chooser`, if it is not None, first answers with `choice`.
    """

    def __init__(self, fight: Fight, chooser: Lane | None, choice: Choice | None) -> None:
        self.forecasts = [Forecast() for _ in fight.combatants]
        self.journal = Journal(0, 0)
        self.main_actions: set[int] = set()  # the ids of those that are no side actions
        policies = [_PreviewAgent(forecast) for forecast in self.forecasts]
        twin = branch(fight, DiceSource(0, 0, _average_dice), list(policies))
        twin.journal, twin.pause_after = self.journal, twin.after(_MOST_ROUNDS * twin.rounds.length)
        twin.zones = []
        twin.shots = [_harmless(shot) for shot in twin.shots]
        for combatant in twin.combatants:
            combatant.script.skip(len(combatant.sheet.script))
        watched = [lane.combatant.index for lane in twin.lanes if lane.combatant.able()]
        if chooser is not None:
            watched = [chooser.combatant.index]
            questions.answer(twin, twin.lanes[watched[0]], choice)
            if choice is not None and choice.begins is not choice.goal and not choice.goal.passes:
                policies[watched[0]].goal = choice.intention()
        self._play(twin, [self.forecasts[index] for index in watched])
        twin.close()

    def _play(self, twin: Fight, watched: list[Forecast]) -> None:
        """Play the copy, with its effects removed, until all the watched combatants are free."""
        for _ in range(_MOST_STEPS):
            for lane in [*twin.tick.due, *twin.tick.later]:
                _disarm(lane)
            self.main_actions.update([lane.action.id for lane in twin.lanes])
            if twin.score.reason or not take_step(twin):
                return
            if twin.tick.step is Step.ROLLED:
                for lane in twin.tick.landing:
                    self._note_landing(twin, lane)
            if all(forecast.free != NEVER for forecast in watched):
                return

    def _note_landing(self, twin: Fight, lane: Lane) -> None:
        """Record when a combatant's first aimed action acts, and when it arrives."""
        forecast, ability = self.forecasts[lane.combatant.index], lane.action.ability()
        if ability is not None and ability.aimed and lane.action.phase.lands and not lane.is_side:
            flying = [one.due for one in twin.shots if one.source.action_id == lane.action.id]
            if forecast.acts == NEVER:
                forecast.acts, forecast.lands = twin.now, min(flying, default=twin.now)


@final
class _PreviewAgent(Policy):
    """A policy that sees one order through, with whatever comes first,
    and notes when it is free.
    """

    def __init__(self, forecast: Forecast) -> None:
        super().__init__("preview")
        self.forecast = forecast
        self.goal: CompiledOrder | None = None

    def decide(self, context: Context) -> Choice | None:
        """Return the next step toward the order or, with none left, record that the combatant is
        free.
        """
        if context.lane.is_busy():
            return None
        choice = None if self.goal is None else consider(context, self.goal)
        if isinstance(choice, Choice):
            self.goal = None if choice.begins is self.goal else self.goal
            return choice
        self.forecast.free = min(self.forecast.free, context.fight.now)
        return None


def _disarm(lane: Lane) -> None:
    """Remove the effects of a lane's action, so that a preview shows only its timing."""
    order = lane.action.order
    if order is not None and (order.ability.effects or order.blows):
        lane.action.order = replace(order, ability=replace(order.ability, effects=[]), blows=None)


def _harmless(shot: Shot) -> Shot:
    """Return a copy of a shot in flight that does nothing when it arrives."""
    blank = Shot(shot.source, replace(shot.ability, effects=[]), shot.target, shot.due, shot.marks)
    blank.burst, blank.place = shot.burst, shot.place
    return blank


def _average_dice(roller: int, purpose: Purpose, count: int, faces: int, summed: bool) -> list[int]:
    """Return dice that come as near to their mean as whole numbers can."""
    return [(faces + 1 + place % 2) // 2 for place in range(count)]
