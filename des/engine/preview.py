"""A preview shows what will happen, and when, by playing a copy of the fight with no effects."""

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

_MAX_ROUNDS: Final = 30
_MAX_STEPS: Final = 5000


@final
class Forecast:
    """One combatant's near future, in ticks of the clock. NEVER is what cannot be foreseen."""

    def __init__(self) -> None:
        self.acts = NEVER  # when it strikes, or releases its shot or spell
        self.lands = NEVER  # when that arrives, after any flight
        self.free = NEVER  # when it can choose its next action


@final
class Preview:
    """A copy of the fight in which all finish their actions and stop, and dice come up average.

    `fight` is between two steps. `chooser`, if it is not None, first answers with `choice`.
    """

    def __init__(self, fight: Fight, chooser: Lane | None, choice: Choice | None) -> None:
        """Play the copy, and fill in `forecasts`, which has one for each combatant."""
        self.forecasts = [Forecast() for _ in fight.combatants]
        self.journal = Journal(variant=0, fight=0)
        self.main_actions: set[int] = set()  # the ids of the actions on main lanes
        policies = [_PreviewAgent(forecast) for forecast in self.forecasts]
        twin = branch(fight, DiceSource(seed=0, number=0, by_hand=_average_dice), list(policies))
        twin.journal = self.journal
        twin.pause_after = twin.after(_MAX_ROUNDS * twin.rounds.length)
        _remove_surprises(twin)
        watched = [lane.combatant.index for lane in twin.lanes if lane.combatant.able()]
        if chooser is not None:
            chooser_index = chooser.combatant.index
            watched = [chooser_index]
            questions.answer(twin, twin.lanes[chooser_index], choice)
            if choice is not None and choice.begins is not choice.goal and not choice.goal.passes:
                policies[chooser_index].goal = choice.intention()  # something else comes first
        self._play(twin, [self.forecasts[index] for index in watched])
        twin.close()

    def _play(self, twin: Fight, watched: list[Forecast]) -> None:
        """Play the copy, with its effects removed, until all the watched combatants are free."""
        for _ in range(_MAX_STEPS):
            for lane in [*twin.tick.due, *twin.tick.later]:
                _remove_effects(lane)
            self.main_actions.update([lane.action.id for lane in twin.lanes])
            if twin.score.reason or not take_step(twin):
                return
            if twin.tick.step is Step.ROLLED:
                for lane in twin.tick.landing:
                    self._note_landing(twin, lane)
            if all(forecast.free != NEVER for forecast in watched):
                return

    def _note_landing(self, twin: Fight, lane: Lane) -> None:
        """Record when a combatant first strikes, shoots or casts, and when that will arrive."""
        forecast = self.forecasts[lane.combatant.index]
        ability = lane.action.ability()
        if ability is not None and ability.aimed and lane.action.phase.lands and not lane.is_side:
            arrivals = [shot.due for shot in twin.shots if shot.source.action_id == lane.action.id]
            is_first_landing = forecast.acts == NEVER
            if is_first_landing:
                forecast.acts = twin.now
                forecast.lands = min(arrivals, default=twin.now)


@final
class _PreviewAgent(Policy):
    """A policy that carries out one order, with any steps before it, and notes when it is free."""

    def __init__(self, forecast: Forecast) -> None:
        super().__init__("preview")
        self.forecast = forecast
        self.goal: CompiledOrder | None = None  # the order that has yet to begin

    def decide(self, context: Context) -> Choice | None:
        """Return the next step toward the order or, with none left, note that the lane is free."""
        if context.lane.is_busy():
            return None
        choice = None if self.goal is None else consider(context, self.goal)
        if isinstance(choice, Choice):
            if choice.begins is self.goal:  # the order itself begins, so nothing is left to do
                self.goal = None
            return choice
        self.forecast.free = min(self.forecast.free, context.fight.now)
        return None


def _remove_surprises(twin: Fight) -> None:
    """Drop the zones, the effects of shots and the scripts, as they could change the timing."""
    twin.zones = []
    twin.shots = [_harmless(shot) for shot in twin.shots]
    for combatant in twin.combatants:
        combatant.script.skip(len(combatant.sheet.script))  # to its very end


def _remove_effects(lane: Lane) -> None:
    """Remove the effects of a lane's action, so that a preview shows only its timing."""
    order = lane.action.order
    if order is not None and (order.ability.effects or order.blows):
        lane.action.order = replace(order, ability=replace(order.ability, effects=[]), blows=None)


def _harmless(shot: Shot) -> Shot:
    """Return a copy of a shot in flight that does nothing when it arrives."""
    harmless = Shot(
        shot.source, replace(shot.ability, effects=[]), shot.target, shot.due, shot.marks
    )
    harmless.burst = shot.burst
    harmless.place = shot.place
    return harmless


def _average_dice(roller: int, purpose: Purpose, count: int, faces: int, summed: bool) -> list[int]:
    """Return dice that show their mean, rounded down and up by turns: 3, 4, 3 for 3d6."""
    return [(faces + 1 + index % 2) // 2 for index in range(count)]
