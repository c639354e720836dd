"""The protocol of a Python agent, and the policy that puts the engine's questions to one."""

from __future__ import annotations

import copy
from collections.abc import Callable
from random import Random
from typing import Protocol

from des.agent.errors import describe
from des.agent.order import WAIT, Order
from des.agent.view import Orders, View
from des.engine.plan.formulas import FightError
from des.engine.plan.orders import Choice, Policy, Wake
from des.engine.plan.rules import Offer
from des.engine.rules.offers import is_usual
from des.engine.state.context import Context

Replay = Callable[[int, int], str]


class Agent(Protocol):
    """An agent decides what one combatant does.

    Each combatant gets a new instance for each fight, made with no arguments.

    To be asked in mid-action too, give the class a `reacts_to`, such as `("hit", "contact")`.
    To decide on offers such as a parry, give it a method `accepts(self, view, offer)`.
    """

    def choose(self, view: View) -> Order | None:
        """Return the next order.

        None waits until something happens or, in mid-action, carries on.
        """


class PythonPolicy(Policy):
    """This policy puts the engine's questions to a user's Python agent."""

    def __init__(
        self,
        name: str,
        kind: type[Agent],
        reacts_to: list[Wake],
        orders: Orders,
        replay: Replay,
    ) -> None:
        """Make a policy for the agent class `kind`, which is instantiated on first use.

        `reacts_to` lists the reasons to ask the agent in mid-action, and `orders` compiles its
        answers. `replay` takes a seed and a fight's number, and says how to play that fight again.
        """
        super().__init__(name)
        self.kind = kind
        self.reacts_to = reacts_to
        self.reacts_beside = orders.acts_beside
        self.orders = orders
        self.replay = replay
        self.agent: Agent | None = None
        self.seed = ""
        self.stream: Random | None = None  # the agent's random numbers, seeded with `seed`

    def enlist(self, seed: int, fight: int, combatant: int) -> PythonPolicy:
        """Return a fresh policy for one combatant in one fight."""
        policy = self._fresh()
        policy.reseed(seed, fight, combatant)
        return policy

    def reseed(self, seed: int, fight: int, combatant: int) -> None:
        """Seed the agent's random numbers from the fight and the combatant."""
        self.seed = f"{seed} {fight} {combatant}"
        if self.stream is not None:
            self.stream.seed(self.seed)

    def clone(self) -> PythonPolicy:
        """Return a copy of the policy for a fork, with a deep copy of the agent's memory."""
        twin = self._fresh()
        twin.seed, twin.patience = self.seed, self.patience
        # They are copied together, as the agent may hold a reference to its stream.
        twin.agent, twin.stream = copy.deepcopy((self.agent, self.stream))
        return twin

    def random(self) -> Random:
        """Return the agent's random number generator, which is made on first use."""
        if self.stream is None:
            self.stream = Random(self.seed)
        return self.stream

    def decide(self, context: Context) -> Choice | None:
        """Ask the agent for an order, and turn it into the engine's choice.

        This also sets `patience`, which is how long the combatant waits before it is asked again.
        """
        order = self._ask(context, "choose")
        order = WAIT if order is None else order
        if not isinstance(order, Order):
            raise self._failure(context, f"gave {order!r:.80}, which is not a des.Order or None")
        try:
            choice = self.orders.choose(context.fight, context.lane, order)
        except ValueError as error:
            raise self._failure(context, f"gave {error}") from None
        self.patience = self.orders.patience_after(context.lane, order)
        return choice

    def accepts(self, context: Context, offer: Offer) -> bool:
        """Ask the agent whether it takes an offer. With no answer, the offer's default applies."""
        decides_offers = hasattr(self.kind, "accepts")
        answer = self._ask(context, "accepts", offer.name) if decides_offers else None
        return is_usual(context, offer) if answer is None else bool(answer)

    def _fresh(self) -> PythonPolicy:
        """Return a policy for the same class of agent, with no instance and no random state."""
        return PythonPolicy(self.name, self.kind, self.reacts_to, self.orders, self.replay)

    def _ask(self, context: Context, method: str, *arguments: object) -> object:
        """Call a method of the agent with a view, and turn any exception into a `FightError`."""
        try:
            if self.agent is None:
                self.agent = self.kind()
            return getattr(self.agent, method)(
                View(context.as_preview(), self.orders, self.random), *arguments
            )
        except (Exception, SystemExit) as error:
            raise self._failure(context, f"raised {describe(error)}") from error

    def _failure(self, context: Context, what: str) -> FightError:
        """Return an error that names the agent, the moment and how to replay the fight."""
        fight, dice_source = context.fight, context.fight.dice_source
        return FightError(
            f"in fight {dice_source.number}, on tick {fight.clock.shown(fight.now)}, the agent"
            f" {self.name!r} of {context.me.name} {what}\n"
            f"To play it again: {self.replay(dice_source.seed, dice_source.number)}"
        )
