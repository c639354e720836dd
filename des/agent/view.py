"""The fight as one combatant sees it, at the moment of a choice."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from des.agent.combatant import Combatant
from des.agent.order import FOLLOW, Order
from des.agent.play_outs import PlayOut, hold_to, play_on
from des.engine.fighter import UP
from des.engine.foresight import would_land_in
from des.engine.fork import imagine
from des.engine.lane import Lane

if TYPE_CHECKING:
    from des.config.orders.repertoire import Repertoire

# No real fight has a seed this large, so a play-out cannot be a preview.
_IMAGINED = 1 << 63


class View:
    """It shows what a fighter could see, and never the dice or another's hidden choice.

    It is good for one choice. To remember a combatant, keep its name.
    """

    def __init__(self, lane: Lane, repertoire: Repertoire, random: Callable[[], Random]) -> None:
        self._lane = lane
        self._repertoire = repertoire
        self._random = random

    @property
    def me(self) -> Combatant:
        return Combatant(self._lane.fighter, self._lane)

    @property
    def enemies(self) -> list[Combatant]:
        """Those who are up, the nearest first."""
        return self._standing(with_me=False)

    @property
    def allies(self) -> list[Combatant]:
        """The others of my side who are up, the nearest first."""
        return self._standing(with_me=True)

    @property
    def fallen(self) -> list[Combatant]:
        """Those of any side who are down or dead."""
        return [Combatant(one, self._lane) for one in self._lane.fight.fighters if one.state > UP]

    @property
    def tick(self) -> int:
        """In the ruleset's native ticks, as all counts of ticks are."""
        return self._lane.fight.clock.in_native(self._lane.fight.now)

    @property
    def seconds(self) -> float:
        return self._lane.fight.clock.seconds(self._lane.fight.now)

    @property
    def round(self) -> int:
        """Counted from 1."""
        return self._lane.fight.round() + 1

    @property
    def free(self) -> bool:
        """Whether the question is what to do next, rather than whether to react in mid-action."""
        return self._lane.is_free()

    @property
    def concerns(self) -> list[str]:
        """Why I am asked in mid-action, in the words of `reacts_to`."""
        return self._repertoire.concerns_in(self._lane.concerns)

    @property
    def random(self) -> Random:
        """This combatant's own source of chance. The same fight always gives the same draws."""
        return self._random()

    def options(self) -> list[Order]:
        """Each plain order that is possible now, with each target. `wait` is always one."""
        return [order for order in self._repertoire.menu if self.can(order)]

    def can(self, order: Order) -> bool:
        return not self.why_not(order)

    def why_not(self, order: Order) -> str:
        """What stands against the order now, or an empty string."""
        return self._repertoire.propose(self._lane, order)

    def is_early(self, order: Order) -> bool:
        """Whether the order has to wait for its slot in the round. I am then asked again."""
        return self.can(order) and self._lane.ask_again != 0

    def ticks_for(self, order: Order) -> int | None:
        """Ticks until an attack, spell or item would take effect, with any drawing of a weapon.

        None if I have no way to do it.
        """
        me = self._lane.fighter
        for way in self._repertoire.ways(order):
            if way.draw is None or me.in_hand == way.ability.gear:
                return would_land_in(me, way.ability)
            if not way.in_hand_only:
                return would_land_in(me, way.draw.ability) + would_land_in(me, way.ability)
        return None

    def play_out(
        self, order: Order, luck: int = 0, rounds: float = 10, then: str = "default"
    ) -> PlayOut:
        """Give the order in a copy of the fight, and play on for so many rounds at most.

        After it, everyone follows the bundled tactic `then`. The dice are fresh. Within one choice
        the same `luck` gives the same dice, so that orders can be compared on equal terms.
        """
        minds = self._repertoire.stand_ins.minds(then)
        lane = imagine(self._lane, self._dream + int(luck), 0, minds)
        self._repertoire.give(lane, order)
        if order.do != FOLLOW:
            hold_to(lane)
        lane.decided = True
        return play_on(lane, max(1, int(rounds * lane.fight.rules.round)))

    @cached_property
    def _dream(self) -> int:
        return 2 * _IMAGINED + int(self.random.random() * _IMAGINED)

    def _standing(self, with_me: bool) -> list[Combatant]:
        me = self._lane.fighter
        others = [
            one
            for one in self._lane.fight.fighters
            if one.state == UP and (one.side == me.side) == with_me and one is not me
        ]
        others.sort(key=lambda one: (me.gap_to(one), (one.x - me.x) ** 2 + (one.y - me.y) ** 2))
        return [Combatant(one, self._lane) for one in others]
