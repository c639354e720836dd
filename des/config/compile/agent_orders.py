"""The orders of a Python agent are compiled into the engine's orders, for one stat block.

A *way* is one `CompiledOrder` that can carry an order out, such as one for each weapon.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any

from des.agent.order import AIMS, FOLLOW, WAIT, Name, Order
from des.config.compile.abilities import Carried
from des.config.compile.order_compiler import OrderCompiler, marks_a_target
from des.config.compile.selectors import gear_word, is_selector_keyword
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

_CACHE_SIZE = 10_000  # compiled orders; an agent may name ever new points
_ANYONE = "nearest enemy"
_NO_FILE = Where("")
_aims_of = attrgetter(*AIMS)


class AgentOrders:
    """This lists the orders that a Python agent can give one stat block, and compiles them."""

    def __init__(self, compiler: OrderCompiler, agent: str, stand_ins: StandIns) -> None:
        self.compiler = compiler
        self.ruleset = compiler.ruleset
        self.abilities = compiler.abilities
        self.agent = agent  # its name, for the log
        self.stand_ins = stand_ins
        self._cached_ways = lru_cache(_CACHE_SIZE)(self._compile_for_target)
        self._cached_compile = lru_cache(_CACHE_SIZE)(self._compile)

    @cached_property
    def menu(self) -> list[Order]:
        """Return each plain order that this stat block could ever give, with each target."""
        return [
            WAIT,
            Order("abort"),
            Order("loose"),
            *self._gear_orders(),
            *self._gearless_orders(),
        ]

    def ways(self, order: Order) -> list[orders.CompiledOrder]:
        """Return the ways to carry an order out, to be tried in turn."""
        try:
            # A `Name` is equal to the same plain string, so the cache is told which this is.
            is_named = Name in map(type, _aims_of(order))
            return self._cached_ways(order, is_named)
        except TypeError:
            # The cache needs a hashable order, and a point may come as a list.
            return self._compile(order)

    def consider(self, fight: Fight, lane: Lane, order: Order) -> Choice | str | None:
        """Return the order's choice, or a string that says why it is refused, or None to wait."""
        if order.do == FOLLOW:
            return self._tactic(lane, order).decide(preview_context(fight, lane))
        # The first way that can be carried out wins. If none can, the last refusal is the answer.
        result: Choice | str = "its gear or the ruleset does not allow it"
        for way in self.ways(order):
            is_attack = way.ability.kind is Kind.ATTACK
            if is_attack and way.selector and way.selector.named == [lane.combatant.index]:
                return "nobody attacks itself"
            result = untimely(fight, lane, way) or consider(preview_context(fight, lane), way)
            if isinstance(result, Choice):
                break
        is_refused = isinstance(result, str)
        if order.do == "best" and lane.is_free() and is_refused:
            return NEEDLESS  # finding nothing worth doing is no mistake of the agent's
        return result

    def choose(self, fight: Fight, lane: Lane, order: Order) -> Choice | None:
        """Return the choice for an order, or None to wait. An impossible order raises ValueError.

        An order that is needless, or too late for this round, only waits.
        """
        try:
            result = self.consider(fight, lane, order)
        except InputError as error:
            result = "; ".join(str(replace(problem, where=None)) for problem in error.problems)
        if isinstance(result, str) and result not in (NEEDLESS, TOO_LATE):
            raise ValueError(f"the impossible order `{order}`: {result}")
        return None if isinstance(result, str) else result

    def stand_ins_for(self, tactic: str) -> list[Policy]:
        """Return a bundled tactic for each combatant, to play a forked fight out with."""
        return self.stand_ins.policies(tactic)

    @cached_property
    def acts_beside(self) -> bool:
        """Return whether the ruleset has any action that can run beside another."""
        actions = self.ruleset.file.actions.values()
        return self.ruleset.moves_beside() or any(action.beside for action in actions)

    def patience_after(self, lane: Lane, order: Order) -> int:
        """Return the ticks until the agent is asked again after this order, or 0 for no timer.

        Only following a tactic that watches the clock sets one.
        """
        return max(0, self._tactic(lane, order).patience) if order.do == FOLLOW else 0

    def _tactic(self, lane: Lane, order: Order) -> Policy:
        """Return the bundled tactic that a `follow` order leaves its choice to."""
        return self.stand_ins.policies(order.with_ or "default")[lane.combatant.index]

    @cached_property
    def _index_of(self) -> dict[object, int]:
        """Return each combatant's index by its name."""
        return {name: index for index, name in enumerate(self.ruleset.names.lineup.actors)}

    def _compile_for_target(self, order: Order, is_named: bool) -> list[orders.CompiledOrder]:
        """Compile an order, sharing the work among all the combatants that it might name.

        An order that names one combatant is compiled for any enemy, and then pinned to that target.
        So, like a tactic's line, it spares friends and turns to another target if its own is lost.
        `is_named` says that the aim is a `Name`, which is never read as a keyword.
        """
        reason = f"{self.agent}: {order}"
        for key in AIMS:
            aim = getattr(order, key)
            # Selector keywords come before names, unless the agent gave the combatant itself.
            is_name = isinstance(aim, str) and (is_named or not is_selector_keyword(aim))
            if is_name and aim in self._index_of:
                index = self._index_of[aim]
                anyone: dict[str, Any] = {key: _ANYONE}
                ways = self._cached_compile(replace(order, **anyone))
                return [replace(way.pinned_to(index), reason=reason) for way in ways]
        return self._cached_compile(order)

    def _compile(self, order: Order) -> list[orders.CompiledOrder]:
        """Compile an agent's order as if it were a line of a tactic file."""
        with collect_errors() as diagnostics:
            file = OrderFile.read(from_python(order.written(), _NO_FILE), diagnostics)
            return self.compiler.ways(file, f"{self.agent}: {order}", scripted=False)

    def _names(self, enemies: bool) -> list[str]:
        """Return the names of all the enemies, or else of all on this side."""
        lineup, side = self.ruleset.names.lineup, self.abilities.group.side
        pairs = zip(lineup.actors, lineup.group_of, strict=True)
        if enemies:
            return [Name(name) for name, group in pairs if group.side != side]
        return [Name(name) for name, group in pairs if group.side == side]

    def _gear_orders(self) -> Iterator[Order]:
        """Yield an order for each use of each piece of gear on each possible target."""
        for gear in self.abilities.carried:
            for order in self._orders_using(gear):
                yield from (replace(order, target=name) for name in self._names(gear.is_harmful))

    def _orders_using(self, gear: Carried) -> Iterator[Order]:
        """Yield each way to use some gear: plain, with a step, charging, or held for a caster."""
        rules = self.ruleset
        plain = Order(gear.verb, gear_word(gear))
        yield plain
        if gear.kind in MELEE + MISSILE and self.abilities.free_step_every():
            yield replace(plain, step="toward" if gear.kind in MELEE else "away")
        if gear.kind in MELEE and "charge" in rules.actions:
            yield replace(plain, do="charge")
        if (
            gear.kind in MISSILE
            and self.abilities.require("attack", gear, holds=True).ability.holds
        ):
            yield replace(plain, hold_until="target.casting", hold_for=rules.file.round)

    def _gearless_orders(self) -> Iterator[Order]:
        """Yield the orders that use no gear: moves, and the ruleset's own actions."""
        enemies = self._names(enemies=True)
        allies = self._names(enemies=False)
        yield from (Order("move", toward=name) for name in enemies + allies)
        yield Order("move", away_from=_ANYONE)
        for verb, actions in self.ruleset.actions.items():
            _, action = actions[-1]  # a later action overrides an earlier one
            if action.kind not in (Kind.NOTHING, Kind.STAND, Kind.STABILIZE) or action.automatic:
                continue
            if (derived := self.abilities.get(verb)) is None:
                continue
            ability = derived.ability
            if ability.kind is Kind.STABILIZE or action.targets == "ally":
                yield from (Order(ability.action, target=name) for name in allies)
            elif ability.harmful or marks_a_target(ability):
                yield from (Order(ability.action, target=name) for name in enemies)
            elif _does_something(ability):
                yield Order(ability.action)


def wake_reasons(reacts_to: Iterable[str] | str) -> list[Wake]:
    """Return an agent's `reacts_to`, as the engine's reasons."""
    words = {reacts_to} if isinstance(reacts_to, str) else set(reacts_to)
    unknown_words = sorted(map(str, words - set(WAKE_REASONS)))
    if unknown_words:
        raise unknown(unknown_words[0], "word in `reacts_to`:", WAKE_REASONS)
    return [reason for reason in Wake if reason.value in words]


def _does_something(ability: Ability) -> bool:
    """Return whether an action has any effect, beyond taking time."""
    marks = any(phase.mark for schedule in ability.schedules for phase in schedule.phases)
    has_effects = ability.effects or ability.own_effects or ability.on_begin
    return marks or bool(has_effects) or ability.kind is not Kind.NOTHING
