"""Turning the orders of a Python agent into the engine's, for one stat block."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any

from des.agent.order import AIMS, FOLLOW, WAIT, Name, Order
from des.config.compile.abilities import Carried
from des.config.compile.order_compiler import OrderCompiler, marks_a_target
from des.config.compile.selectors import gear_word, is_our_word
from des.config.compile.stand_ins import StandIns
from des.documents.diagnostics import collect_errors
from des.documents.document import from_python
from des.documents.problems import InputError, Where, unknown
from des.engine.choice.consider import NEEDLESS, TOO_LATE, consider, untimely
from des.engine.plan import orders
from des.engine.plan.orders import Choice, Policy, Wake
from des.engine.plan.rules import Kind
from des.engine.plan.tables import Ability
from des.engine.state.context import preview_context
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane
from des.formats.order_file import WAKE_REASONS, OrderFile
from des.formats.scenario_file import MELEE, MISSILE

_KEPT = 10_000  # compiled orders; an agent may name ever new points
_ANYONE = "nearest enemy"
_HERE = Where("")
_aims_of = attrgetter(*AIMS)


class AgentOrders:
    """What a Python agent can order one stat block to do, and what each order comes to."""

    def __init__(self, compiler: OrderCompiler, agent: str, stand_ins: StandIns) -> None:
        self.compiler = compiler
        self.ruleset, self.abilities = compiler.ruleset, compiler.abilities
        self.agent = agent
        self.stand_ins = stand_ins
        self._ways = lru_cache(_KEPT)(self._aim)
        self._compiled = lru_cache(_KEPT)(self._compile)

    @cached_property
    def menu(self) -> list[Order]:
        """Return each plain order that this stat block could ever give, with each target."""
        return [WAIT, Order("abort"), Order("loose"), *self._with_gear(), *self._without_gear()]

    def ways(self, order: Order) -> list[orders.CompiledOrder]:
        """Return the ways to carry an order out, to be tried in turn."""
        try:
            return self._ways(order, Name in map(type, _aims_of(order)))
        except TypeError:
            # Only what can be hashed can be kept, and a point may come as a list.
            return self._compile(order)

    def consider(self, fight: Fight, lane: Lane, order: Order) -> Choice | str | None:
        """Return the choice that the order comes to, or what is against it. None is to wait."""
        if order.do == FOLLOW:
            return self._tactic(lane, order).decide(preview_context(fight, lane))
        found: Choice | str = "its gear or the ruleset does not allow it"
        for way in self.ways(order):
            if (
                way.ability.kind is Kind.ATTACK
                and way.selector
                and way.selector.named == [lane.combatant.index]
            ):
                return "nobody attacks itself"
            found = untimely(fight, lane, way) or consider(preview_context(fight, lane), way)
            if isinstance(found, Choice):
                break
        return (
            NEEDLESS if order.do == "best" and lane.is_free() and isinstance(found, str) else found
        )

    def choose(self, fight: Fight, lane: Lane, order: Order) -> Choice | None:
        """Return the choice for an order.

        One that is needless, or too late for this round, only waits.
        """
        try:
            found = self.consider(fight, lane, order)
        except InputError as error:
            found = "; ".join(str(replace(one, where=None)) for one in error.problems)
        if isinstance(found, str) and found not in (NEEDLESS, TOO_LATE):
            raise ValueError(f"the impossible order `{order}`: {found}")
        return None if isinstance(found, str) else found

    def stand_ins_for(self, tactic: str) -> list[Policy]:
        """Return a bundled tactic for each combatant, to play a forked fight out with."""
        return self.stand_ins.policies(tactic)

    @cached_property
    def acts_beside(self) -> bool:
        """Return whether the ruleset has any action that can run beside another."""
        return any(action.beside for action in self.ruleset.file.actions.values())

    def patience_after(self, lane: Lane, order: Order) -> int:
        """Return how soon to ask the agent again.

        A tactic that watches the clock is asked on every tick.
        """
        return max(0, self._tactic(lane, order).patience) if order.do == FOLLOW else 0

    def _tactic(self, lane: Lane, order: Order) -> Policy:
        """Return the bundled tactic that a `follow` order leaves its choice to."""
        return self.stand_ins.policies(order.with_ or "default")[lane.combatant.index]

    @cached_property
    def _index_of(self) -> dict[object, int]:
        """Return each combatant's index by its name."""
        return {name: at for at, name in enumerate(self.ruleset.names.lineup.actors)}

    def _aim(self, order: Order, is_named: bool) -> list[orders.CompiledOrder]:
        """Compile an order. One for a single combatant is the order for anyone, pinned to that one.

        So it is compiled once for all targets, and like a tactic's line it spares friends and
        turns to another target if its own is lost.
        """
        reason = f"{self.agent}: {order}"
        for key in AIMS:
            aim = getattr(order, key)
            # Our words come before names, unless the agent gave the combatant itself.
            is_name = isinstance(aim, str) and (is_named or not is_our_word(aim))
            if is_name and (index := self._index_of.get(aim)) is not None:
                anyone: dict[str, Any] = {key: _ANYONE}
                ways = self._compiled(replace(order, **anyone))
                return [replace(way.pinned_to(index), reason=reason) for way in ways]
        return self._compiled(order)

    def _compile(self, order: Order) -> list[orders.CompiledOrder]:
        """Compile an agent's order as if it were a line of a tactic file."""
        with collect_errors() as diagnostics:
            file = OrderFile.read(from_python(order.written(), _HERE), diagnostics)
            return self.compiler.ways(file, f"{self.agent}: {order}", scripted=False)

    def _names(self, enemies: bool) -> list[str]:
        """Return the names of all the enemies, or else of all on this side."""
        lineup, side = self.ruleset.names.lineup, self.abilities.group.side
        pairs = zip(lineup.actors, lineup.group_of, strict=True)
        return [Name(name) for name, group in pairs if (group.side != side) == enemies]

    def _with_gear(self) -> Iterator[Order]:
        """Yield an order for each use of each piece of gear on each possible target."""
        for gear in self.abilities.carried:
            for order in self._uses(gear):
                yield from (replace(order, target=name) for name in self._names(gear.is_harmful))

    def _uses(self, gear: Carried) -> Iterator[Order]:
        """Yield each way to use one piece of gear: plainly, with a step, in a charge, or held for a
        caster.
        """
        rules, plain = self.ruleset, Order(gear.verb, gear_word(gear))
        yield plain
        if gear.kind in MELEE + MISSILE and self.abilities.free_step_every():
            yield replace(plain, step="toward" if gear.kind in MELEE else "away")
        if gear.kind in MELEE and "charge" in rules.actions:
            yield replace(plain, do="charge")
        if gear.kind in MISSILE and self.abilities.need("attack", gear, "", True).ability.holds:
            yield replace(plain, hold_until="target.casting", hold_for=rules.file.round)

    def _without_gear(self) -> Iterator[Order]:
        """Yield the orders that use no gear: moves, and the ruleset's own actions with their
        targets.
        """
        abilities, enemies = self.abilities, self._names(enemies=True)
        yield from (Order("move", toward=name) for name in enemies + self._names(enemies=False))
        yield Order("move", away_from=_ANYONE)
        for verb, actions in self.ruleset.actions.items():
            action = actions[-1][1]
            if action.kind not in (Kind.NOTHING, Kind.STAND, Kind.STABILIZE) or action.automatic:
                continue
            if (derived := abilities.get(verb)) is None:
                continue
            ability = derived.ability
            if ability.kind is Kind.STABILIZE or action.targets == "ally":
                yield from (
                    Order(ability.action, target=name) for name in self._names(enemies=False)
                )
            elif ability.harmful or marks_a_target(ability):
                yield from (Order(ability.action, target=name) for name in enemies)
            elif _does_something(ability):
                yield Order(ability.action)


def wake_reasons(reacts_to: Iterable[str] | str) -> list[Wake]:
    """Return an agent's `reacts_to`, as the engine's reasons."""
    words = {reacts_to} if isinstance(reacts_to, str) else set(reacts_to)
    if strange := sorted(map(str, words - {*WAKE_REASONS})):
        raise unknown(strange[0], "word in `reacts_to`:", WAKE_REASONS)
    return [reason for reason in Wake if reason.value in words]


def _does_something(ability: Ability) -> bool:
    """Return whether an action has any effect, beyond taking time."""
    marks = any(phase.mark for schedule in ability.schedules for phase in schedule.phases)
    has_effects = ability.effects or ability.own_effects or ability.on_begin
    return marks or bool(has_effects) or ability.kind is not Kind.NOTHING
