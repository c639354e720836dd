"""A combatant, as another sees it."""

from __future__ import annotations

from des.engine.choice.facts import OF_COMBATANT
from des.engine.plan.tables import UNLIMITED
from des.engine.state.combatant import Combatant as CombatantState
from des.engine.state.context import Context
from des.engine.state.lane import Action


class Combatant:
    """A combatant is a read-only view of one fighter.

    Every fact that a tactic knows is an attribute too, such as `hp`, `distance`, `casting` and
    `lands_in`.
    """

    __slots__ = ("_seen_from", "_who")

    def __init__(self, who: CombatantState, seen_from: Context) -> None:
        self._who = who
        self._seen_from = seen_from

    @property
    def name(self) -> str:
        """Return the combatant's name, which is unique in the fight."""
        return str(self._who.name)

    @property
    def side(self) -> str:
        """Return the name of the combatant's side."""
        return str(self._seen_from.fight.plan.sides[self._who.side])

    @property
    def at(self) -> tuple[int, int]:
        """Return the combatant's x and y, in feet."""
        return self._seen_from.fight.terrain.feet(self._who.square)

    @property
    def gear(self) -> dict[str, int | None]:
        """Return the uses or shots left of each weapon, spell and item; None if there is no end."""
        return {
            carried.item.name: None if carried.left == UNLIMITED else carried.left
            for carried in self._who.gear
        }

    @property
    def in_hand(self) -> str:
        """Return the name of the weapon that the combatant holds."""
        return self._who.held.item.name

    @property
    def conditions(self) -> list[str]:
        """Return the names of the conditions that the combatant has."""
        return [held.mark.name for held in self._who.marks if not held.mark.quiet]

    @property
    def pools(self) -> dict[str, int]:
        """Return the level of each pool, such as mana, that does not belong to a piece of gear."""
        who = self._who
        if not who.pools:
            return {}
        return {
            pool.name: who.pool_level(index)
            for index, pool in enumerate(who.sheet.pools)
            if pool.gear is None
        }

    @property
    def action(self) -> str | None:
        """Return what the combatant is doing, such as "attack", "cast" or "move"."""
        ability = self._action.ability()
        return None if ability is None else ability.action

    @property
    def ability(self) -> str | None:
        """Return the name of the weapon, spell or item that the combatant is using."""
        ability = self._action.ability()
        return None if ability is None else ability.name

    @property
    def phase(self) -> str | None:
        """Return the name of the phase that the combatant's action is in, if any."""
        return self._action.phase.name or None

    @property
    def target(self) -> str | None:
        """Return the name of the target of the combatant's action, if any."""
        action = self._action
        return None if action.order is None or action.target is None else str(action.target.name)

    @property
    def _action(self) -> Action:
        """Return the action in the combatant's main lane."""
        return self._seen_from.fight.lane_of(self._who).action

    def __getattr__(self, fact: str) -> int:
        """Return a fact that tactics know, such as `hp`, as the viewer sees it."""
        if fact not in OF_COMBATANT:
            raise AttributeError(f"a combatant has no {fact!r}", name=fact, obj=self)
        return int(OF_COMBATANT[fact].read(self._who, self._seen_from))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *OF_COMBATANT]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Combatant) and other._who is self._who

    def __hash__(self) -> int:
        return self._who.index

    def __repr__(self) -> str:
        return f"<Combatant {self.name!r}: {self.hp} hp at {self.at}>"
