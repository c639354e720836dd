"""The protocol of a Python agent, and the mind that puts the engine's questions to one."""

from __future__ import annotations

import copy
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Protocol

from des.agent.order import WAIT, Order
from des.agent.view import View
from des.engine.fighter import Fighter
from des.engine.lane import Lane
from des.engine.nodes import FightError
from des.engine.orders import Mind

if TYPE_CHECKING:
    from des.config.orders.repertoire import Repertoire

Replay = Callable[[int, int], str]
_OUR_CODE = Path(__file__).parent.parent


class Agent(Protocol):
    """Each combatant gets a new instance for each fight, made with no arguments.

    To be asked in mid-action too, give the class a `reacts_to`, such as `("hit", "contact")`.
    """

    def choose(self, view: View) -> Order | None:
        """None waits until something happens or, in mid-action, carries on."""


class PythonMind(Mind):
    def __init__(
        self, name: str, kind: type[Agent], cares: int, repertoire: Repertoire, replay: Replay
    ) -> None:
        super().__init__(name)
        self.kind = kind
        self.cares = cares
        self.repertoire = repertoire
        self.replay = replay
        self.agent: Agent | None = None
        self.seed = ""
        self.stream: Random | None = None

    def enlist(self, fighter: Fighter) -> PythonMind:
        mind = PythonMind(self.name, self.kind, self.cares, self.repertoire, self.replay)
        fight = fighter.lane.fight
        mind.seed = f"{fight.seed} {fight.number} {fighter.index}"
        return mind

    def clone(self, fighter: Fighter) -> PythonMind:
        twin = self.enlist(fighter)
        twin.seed, twin.patience = self.seed, self.patience
        twin.agent, twin.stream = copy.deepcopy((self.agent, self.stream))
        return twin

    def random(self) -> Random:
        if self.stream is None:
            self.stream = Random(self.seed)
        return self.stream

    def decide(self, lane: Lane) -> bool:
        try:
            if self.agent is None:
                self.agent = self.kind()
            order: object = self.agent.choose(View(lane, self.repertoire, self.random))
        except (Exception, SystemExit) as error:
            raise self._failure(lane, f"raised {describe(error)}") from error
        order = WAIT if order is None else order
        if not isinstance(order, Order):
            raise self._failure(lane, f"gave {order!r:.80}, which is not a des.Order or None")
        try:
            self.repertoire.give(lane, order)
        except ValueError as error:
            raise self._failure(lane, f"gave {error}") from None
        self.patience = self.repertoire.patience_after(lane, order)
        return True

    def _failure(self, lane: Lane, what: str) -> FightError:
        fight = lane.fight
        return FightError(
            f"in fight {fight.number}, on tick {fight.clock.shown(fight.now)}, the agent"
            f" {self.name!r} of {lane.fighter.name} {what}\n"
            f"To play it again: {self.replay(fight.seed, fight.number)}"
        )


def describe(error: BaseException) -> str:
    """The error in one line, with the last place in the agent's own code that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_OUR_CODE)]
    place = next((f for f in reversed(own) if f.filename == own[0].filename), None)
    said = f"{type(error).__name__}: {error}"
    if place is None:
        return said
    # Code that has travelled to a worker has lost the name of its file.
    home = place.name if place.filename.startswith("<") else place.filename
    return f"{said} (in {home}, line {place.lineno})"
