"""These are the options that `do: best` chooses among, for one member."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

from des.config.compile.abilities import Abilities, Carried, CompiledAction
from des.config.compile.preparations import preparations_among
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live
from des.config.formulas.scope import plain
from des.engine.effects.kinds import Give
from des.engine.plan.formulas import Number
from des.engine.plan.orders import Among, CompiledOrder, Heading, Prefers, Selector
from des.engine.plan.rules import Kind, Moment
from des.engine.plan.tables import Ability
from des.engine.plan.terrain import FEET
from des.engine.rules.pools import Level
from des.engine.utility.best import Best
from des.engine.utility.evaluator import Evaluator
from des.engine.utility.options import Option
from des.formats.effect_file import EffectFile
from des.formats.ruleset_file import ActionFile
from des.formats.scenario_file import MISSILE

Ways = Callable[[dict[str, object]], list[CompiledOrder]]
_GEAR_VERBS = ("attack", "cast", "use")  # the name of the gear says enough of these
_RESCUE: dict[str, object] = {
    "do": "stabilize",
    "target": "nearest friend",
    "approach": True,
    "if": "2 * allies > 3 * enemies and not threatened and not target.tended and target.reachable",
}
_CAN_SPARE_A_HEALER = "allies_down and 2 * allies > 3 * enemies and not threatened"
_IS_IN_NEED = "target.dying or target.distance == 0"  # a burst of healing is aimed at its caster
_PAUSES_PER_ROUND = 4  # how often a combatant who holds back thinks again
_RESCUE_RANGE = 6  # squares
_LARGEST_BAND = 12  # in a larger battle, the ranks fight on


class Options:
    """The attacks, spells and other actions that `best` weighs for one member.

    `ways` compiles an order.
    """

    def __init__(self, abilities: Abilities, ways: Ways, evaluator: Evaluator) -> None:
        self.abilities = abilities
        self.ruleset = abilities.ruleset
        self.ways = ways
        self.evaluator = evaluator
        self._held_shots: dict[Ability, CompiledOrder | None] = {}  # compiled on first use

    def best(self, line: CompiledOrder, only: list[Carried] | None) -> list[CompiledOrder]:
        """Return the orders that a `best` line stands for, to be tried in turn.

        They are to rescue a friend, to weigh the options, and to refill a pool. `only` is the gear
        that the line's `with` names. A member with nothing to weigh gets ordinary orders, which are
        quicker to play.
        """
        if only is None:
            options = self.everything
        else:
            indexes = {gear.index for gear in only}
            options = [option for option in self.with_gear if option.ability.gear in indexes]
        options = [_for_line(option, line) for option in options]
        # Only a line with no `with` and no `if` also pauses, rescues friends and rests.
        is_unrestricted = only is None and line.suits is None and line.when is None
        if is_unrestricted and self._has_nothing_to_weigh():
            return [_with_reason(way, line.reason) for way in self._plain_orders()]
        advance = None
        if self._defensive_advance is not None:
            advance = replace(self._defensive_advance, reason=line.reason)
        pause = None
        if is_unrestricted and self._orders_to_pause:
            pause = replace(self._orders_to_pause[0], reason=line.reason)
        best = Best(self.evaluator, options, advance, pause, line.suits, self._held_for_spell)
        if any(option.is_shot for option in options) and self._back_step is not None:
            best.back_step = replace(self._back_step, reason=line.reason)
        best.preparations = [_for_line(option, line) for option in self._preparations]
        best.seeks_flanks = self._seeks_flanks()
        weighing = replace(line, chooser=best)
        if is_unrestricted:
            for index in self.abilities.group.indexes:
                self.evaluator.aid_options[index] = best.others
            rescue = [_with_reason(way, line.reason) for way in self._orders_to_rescue]
            if rescue and self.ruleset.rounds.has_turns:
                rescue = [*self._healing_the_fallen(line, options), *rescue]
            rests = [replace(way, reason=line.reason) for way in self._orders_to_refill]
            return [*rescue, weighing, *rests] if options else rescue
        return [weighing] if options else []

    def _healing_the_fallen(
        self, line: CompiledOrder, options: list[Option]
    ) -> list[CompiledOrder]:
        """Return the order to heal a dying friend, for one who would otherwise give first aid."""
        cures = [
            option for option in options if option.ability.heals and not option.ability.harmful
        ]
        if not cures:
            return []
        when = self.ways({"do": "wait", "if": _CAN_SPARE_A_HEALER})[0].when
        is_down = self.ways({"do": "move", "toward": "nearest friend", "if": _IS_IN_NEED})[0].suits
        chooser = Best(self.evaluator, cures, None, None, is_down, self._held_for_spell)
        return [replace(line, when=when, chooser=chooser)]

    @property
    def everything(self) -> list[Option]:
        """Return all the options, with gear and without."""
        return self.with_gear + self._gearless

    @cached_property
    def with_gear(self) -> list[Option]:
        """Return an option for every attack, spell and item, each limited by its `usually`."""
        return _options_of([self._only_when_usual(way) for way in self._gear_orders])

    @property
    def outside_combat(self) -> list[Option]:
        """Return all the options, ignoring `usually`, which is advice for use in a fight."""
        return _options_of(self._gear_orders) + self._gearless

    @cached_property
    def _gear_orders(self) -> list[CompiledOrder]:
        """Return an order for every attack, spell and item that the member has."""
        orders: list[dict[str, object]] = []
        if self._has_gear_for("cast", "use"):
            # In turns, a caster steps out of reach first, if it can.
            step = {"step": "away"} if self.ruleset.rounds.has_turns else {}
            orders.append({"do": "cast", **step})
        for verb, actions in self.ruleset.actions.items():
            _, action = actions[-1]
            if (
                action.kind in (Kind.CAST, Kind.USE)
                and verb not in _GEAR_VERBS
                and not action.automatic
            ):
                orders.append({"do": verb})
            elif action.kind is Kind.ATTACK and not action.automatic:
                orders += [
                    {"do": verb, "with": "melee", "target": "weakest enemy", "step": "toward"},
                    {"do": verb, "with": "missile", "step": "away"},
                ]
        ways = [way for order in orders for way in self.ways(order | {"approach": True})]
        # Sort them, so that the order in which the gear is listed decides nothing.
        ways.sort(key=lambda way: (_gear_names(way), way.ability.action))
        return [replace(way, step=Heading.STAY) if _needs_no_step(way) else way for way in ways]

    def _held_for_spell(self, shot: Option) -> CompiledOrder | None:
        """Return a shot's order, held until its target casts; or None if it cannot be held."""
        ability = shot.ability
        if ability not in self._held_shots:
            order: dict[str, object] = {"do": ability.action, "with": "missile"}
            ways = self.ways(order | {"hold_until": "target.casting and target.interruptible"})
            held = (way for way in ways if way.ability.holds and way.ability.gear == ability.gear)
            self._held_shots[ability] = next(held, None)
        return self._held_shots[ability]

    def _only_when_usual(self, way: CompiledOrder) -> CompiledOrder:
        """Return an order whose gear cannot be used unless its `usually` holds, if it has one."""
        ability = way.ability
        gear = self.abilities.carried[ability.gear] if ability.gear >= 0 else None
        if gear is None or not gear.file.has("usually"):
            return way
        tests = [gear.marked.value(gear.file.usually)]
        if ability.can_use is not None:
            tests.append(Live(ability.can_use))
        can_use = arithmetic.live(arithmetic.junction(tests, either=False)).node
        return replace(way, ability=replace(ability, can_use=can_use))

    @cached_property
    def _gearless(self) -> list[Option]:
        """Return an option for each action without gear that could do this member any good."""
        options = []
        for verb, derived in self._actions_without_does(_has_effects):
            if self._is_worthwhile(derived.ability) and _can_ever_begin(derived.ability):
                ways = self.ways({"do": verb, "approach": derived.ability.aimed})
                options += [Option(way, derived.ability.action) for way in ways]
        return options

    @cached_property
    def _preparations(self) -> list[Option]:
        """Return the actions without gear that an attack may need first."""
        return preparations_among(self._gearless, self.abilities)

    @cached_property
    def _orders_to_refill(self) -> list[CompiledOrder]:
        """Return the orders that refill a pool, each for when some option cannot be paid for."""
        orders = []
        for verb, derived in self._actions_without_does(_fills_a_pool):
            names = _pools_filled_by(derived.action)
            filled = [
                index for index, name in enumerate(self.ruleset.member_pools) if name in names
            ]
            shortages = [
                arithmetic.combine("<", Live(Level(cost.pool)), Live(cost.amount))
                for option in (*self.with_gear, *self._gearless)
                for cost in option.ability.costs
                if cost.pool in filled
            ]
            if shortages and not derived.ability.aimed:
                when = arithmetic.live(arithmetic.junction(shortages, either=True)).node
                orders += [replace(way, when=when) for way in self.ways({"do": verb})]
        return orders

    def _actions_without_does(
        self, wanted: Callable[[ActionFile], bool]
    ) -> Iterator[tuple[str, CompiledAction]]:
        """Yield the order word and compiled action of each `wanted` action that has no `does`.

        Those are the ruleset's own inventions, such as `defend`, and not attacks, spells or moves.
        """

        def fits(action: ActionFile) -> bool:
            return action.kind is Kind.NOTHING and not action.automatic and wanted(action)

        for verb, actions in sorted(self.ruleset.actions.items()):
            _, last = actions[-1]
            if last.kind is Kind.NOTHING and any(fits(action) for _, action in actions):
                derived = self.abilities.get(verb)
                if derived is not None and fits(derived.action):
                    yield verb, derived

    def _is_worthwhile(self, ability: Ability) -> bool:
        """Return whether an action has effects, or gives its user a mark that lasts until used.

        A mark is no use if it ends as the next action begins, or on moving when the member has no
        missiles and so must close in, unless an attack may need it.
        """
        shoots = any(gear.kind in MISSILE for gear in self.abilities.carried)
        may_be_needed = any(option.ability.needs is not None for option in self.with_gear)
        too_soon = {Moment.BEGINS_ACTION}
        if not (shoots or may_be_needed):
            too_soon.add(Moment.MOVES)
        marks = [effect.mark for effect in ability.own_effects if isinstance(effect, Give)]
        return bool(ability.effects) or any(too_soon.isdisjoint(mark.ends_on) for mark in marks)

    @cached_property
    def _defensive_advance(self) -> CompiledOrder | None:
        """Return the order to `defend` with a free step, or None if a move gains ground faster."""
        step_interval = self.abilities.free_step_every()
        defend = self.abilities.get("defend") if step_interval else None
        if defend is None:
            return None
        move = self.abilities.require("move").ability.schedules[0]
        defend_ticks = sum(phase.ticks for phase in defend.ability.schedules[0].phases)
        ticks_per_step = max(step_interval, defend_ticks)
        # A step of the move takes step_top / step_bottom ticks.
        is_quick = move.most_steps != 0 and ticks_per_step * move.step_bottom <= move.step_top
        return self.ways({"do": "defend", "step": "toward"})[0] if is_quick else None

    def _seeks_flanks(self) -> bool:
        """Return whether the rules reward flanking, and a turn has a free step to do it with."""
        if not self.ruleset.rounds.has_turns or not self.abilities.free_step_every():
            return False
        scope = self.abilities.scope
        return "flanking" in scope.terms and scope.value("flanking") != 0

    @cached_property
    def _back_step(self) -> CompiledOrder | None:
        """Return the order to move one square from an enemy, in turns that have no free step."""
        if not self.ruleset.rounds.has_turns or self.abilities.free_step_every():
            return None
        ways = self.ways({"do": "move", "away_from": "nearest enemy", "distance": FEET})
        return ways[0] if ways else None

    @cached_property
    def _orders_to_pause(self) -> list[CompiledOrder]:
        """Return the orders to wait for a small part of a round."""
        return self.ways(
            {"do": "wait", "ticks": max(1, self.ruleset.file.round // _PAUSES_PER_ROUND)}
        )

    @cached_property
    def _orders_to_rescue(self) -> list[CompiledOrder]:
        """Return the orders to stabilize a dying friend nearby, for a member of a small band."""
        lineup, side = self.ruleset.names.lineup, self.abilities.group.side
        size = sum(len(group.actors) for group in lineup.starting_groups if group.side == side)
        has_friends = size > 1 or lineup.is_open  # in an open lineup, anyone may yet join
        has_players = any(group.side_file.players for group in lineup.groups)
        is_monster = has_players and not self.abilities.group.side_file.players
        if is_monster and self.ruleset.rounds.has_turns:
            return []  # those who fight the players leave their dying until afterwards
        can_help = has_friends and size <= _LARGEST_BAND and self.abilities.get("stabilize")
        ways = self.ways(_RESCUE) if can_help else []
        near = Selector(
            among=Among.FRIENDS, prefers=Prefers.NEAREST, named=[], within=_RESCUE_RANGE
        )
        return [replace(way, selector=near) for way in ways]

    def _has_nothing_to_weigh(self) -> bool:
        """Return whether there is nothing to weigh.

        That takes a single melee attack, against one kind of enemy that has no spells or items.
        """
        member, lineup = self.abilities.group, self.ruleset.names.lineup
        if lineup.is_open:  # any kind of enemy may yet join
            return False
        enemies = [group.file for group in lineup.groups if group.side != member.side]
        if len(enemies) > 1 or any(enemy.spells or enemy.items for enemy in enemies):
            return False
        abilities = [option.ability for option in self.with_gear]
        if not all(ability.melee and not ability.uses_asked for ability in abilities):
            return False
        # The ruleset's `charge` is only the way to get there.
        uses = set()
        for option in self.with_gear:
            verb = "attack" if option.ability.action == "charge" else option.ability.action
            uses.add((_gear_names(option.order), verb))
        has_one_attack = [verb for _, verb in uses] == ["attack"]
        if not has_one_attack:
            return False
        return not (self._defensive_advance or self._gearless or self._orders_to_refill)

    def _plain_orders(self) -> list[CompiledOrder]:
        """Return the orders for a member with nothing to weigh: strike, rescue, or else charge."""
        orders = [option.order for option in self.with_gear]
        strikes = [replace(order, approach=None) for order in orders if not order.ability.moves]
        return [*strikes, *self._orders_to_rescue, *self.ways({"do": "charge"})]

    def _has_gear_for(self, *verbs: str) -> bool:
        """Return whether the member carries any gear that is used with one of these verbs."""
        return any(gear.verb in verbs for gear in self.abilities.carried)


def _options_of(gear_orders: list[CompiledOrder]) -> list[Option]:
    """Return an option for each of these orders that `best` could ever choose."""
    return [
        Option(way, _option_name(way))
        for way in gear_orders
        if not way.in_hand_only and _can_ever_begin(way.ability)
    ]


def _needs_no_step(way: CompiledOrder) -> bool:
    """Return whether an order does without its free step.

    A quickened spell leaves it to the turn's main action. A power that is no spell and is not aimed
    like a shot gives the enemy no opening to step away from.
    """
    ability = way.ability
    is_magic = ability.is_spoken or ability.spell_level > 0 or ability.rolls_to_hit
    return ability.is_quickened or (ability.kind is Kind.CAST and not is_magic)


def _has_effects(action: ActionFile) -> bool:
    """Return whether an action has a roll or effects, or gives a mark."""
    return bool(action.then or action.roll or action.gives)


def _fills_a_pool(action: ActionFile) -> bool:
    """Return whether an action adds to any pool."""
    return bool(_pools_filled_by(action))


def _pools_filled_by(action: ActionFile) -> set[str]:
    """Return the names of the pools that an action adds to."""
    effects = (model for model in action.models() if isinstance(model, EffectFile))
    return {plain(pool) for effect in effects for pool in effect.gain}


def _option_name(way: CompiledOrder) -> str:
    """Return the name by which the log calls this option."""
    verb = way.ability.action
    return _gear_names(way) if verb in _GEAR_VERBS else f"{verb} with {_gear_names(way)}"


def _gear_names(way: CompiledOrder) -> str:
    """Return the names of the gear that an order uses, for all the attacks of its routine."""
    # A routine is one action with several `blows`, or a chain of actions linked by `follows`.
    chain = [way]
    while chain[-1].follows is not None:
        chain.append(chain[-1].follows)
    names = [str(order.ability.name) for order in way.blows or chain]
    return ", ".join(dict.fromkeys(names))  # each name once, in order


def _for_line(option: Option, line: CompiledOrder) -> Option:
    """Return a copy of an option that gives this tactic line as its reason in the log."""
    return option.with_order(_with_reason(option.order, line.reason))


def _with_reason(order: CompiledOrder, reason: str) -> CompiledOrder:
    """Return a copy of an order, and of those that follow it, with this reason for the log."""
    follows = None if order.follows is None else _with_reason(order.follows, reason)
    instead = order.instead  # the fallback for a lost target
    if instead is not None:
        instead = replace(instead, reason=reason, tells_why_target=True, follows=follows)
    walk = None if order.approach is None else replace(order.approach, reason=reason)
    return replace(
        order, reason=reason, tells_why_target=True, follows=follows, instead=instead, approach=walk
    )


def _can_ever_begin(ability: Ability) -> bool:
    """Return False if an ability's `needs` or `can_use` has compiled to a constant false."""
    tests = (ability.needs, ability.can_use)
    is_always_false = any(isinstance(test, Number) and test.number == 0 for test in tests)
    return not is_always_false
