"""What `do: best` chooses among, for one member."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

from des.config.compile.abilities import Abilities, Carried, Derived
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live
from des.config.formulas.scope import plain
from des.engine.effects.kinds import Give
from des.engine.plan.orders import Among, CompiledOrder, Prefers, Selector
from des.engine.plan.rules import Kind, Moment
from des.engine.plan.tables import Ability
from des.engine.rules.pools import Level
from des.engine.utility.best import Best
from des.engine.utility.evaluator import Evaluator
from des.engine.utility.options import Option
from des.formats.effect_file import EffectFile
from des.formats.ruleset_file import ActionFile
from des.formats.scenario_file import MISSILE

Ways = Callable[[dict[str, object]], list[CompiledOrder]]
_USUAL = ("attack", "cast", "use")  # the name of the gear says enough of these
_RESCUE: dict[str, object] = {
    "do": "stabilize",
    "target": "nearest friend",
    "approach": True,
    "if": "2 * allies > 3 * enemies and not threatened and not target.tended and target.reachable",
}
_PAUSES = 4  # a round: so often one who holds back thinks again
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

    def best(self, line: CompiledOrder, only: list[Carried] | None) -> list[CompiledOrder]:
        """Return the orders that a `best` line stands for.

        With nothing to weigh, they are plain ones.
        """
        indexes = {gear.index for gear in only or ()}
        options = [one for one in self.with_gear if only is None or one.ability.gear in indexes]
        options = [_for_line(one, line) for one in options + (self._others if only is None else [])]
        is_whole = only is None and line.suits is None and line.when is None
        if is_whole and self._is_plain():
            return [_with_reason(way, line.reason) for way in self._plain()]
        closing = self._closing and replace(self._closing, reason=line.reason)
        pauses = [replace(way, reason=line.reason) for way in self._pauses] if is_whole else []
        policy = Best(self.evaluator, options, closing, next(iter(pauses), None), line.suits)
        weighing = replace(line, chooser=policy)
        rescue = [replace(way, reason=line.reason) for way in self._rescue] if is_whole else []
        rests = [replace(way, reason=line.reason) for way in self._rests] if is_whole else []
        return [*rescue, weighing, *rests] if options else rescue

    @cached_property
    def with_gear(self) -> list[Option]:
        """Return an option for every attack, spell and item that the member has."""
        orders: list[dict[str, object]] = [{"do": "cast"}] if self._has("cast", "use") else []
        for verb, actions in self.ruleset.actions.items():
            action = actions[-1][1]
            if action.kind in (Kind.CAST, Kind.USE) and verb not in _USUAL and not action.automatic:
                orders.append({"do": verb})
            elif action.kind is Kind.ATTACK and not action.automatic:
                orders += [
                    {"do": verb, "with": "melee", "target": "weakest enemy", "step": "toward"},
                    {"do": verb, "with": "missile", "step": "away"},
                ]
        ways = [way for order in orders for way in self.ways(order | {"approach": True})]
        ways.sort(key=lambda way: (_gear_of(way), way.ability.action))
        return [Option(way, _name(way)) for way in ways if not way.in_hand_only]

    @cached_property
    def _others(self) -> list[Option]:
        """Return an option for each of the ruleset's own actions that could do this member any
        good.
        """
        found = []
        for verb, derived in self._own_actions(lambda one: bool(one.then or one.roll or one.gives)):
            if self._can_pay(derived.ability):
                ways = self.ways({"do": verb, "approach": derived.ability.aimed})
                found += [Option(way, derived.ability.action) for way in ways]
        return found

    @cached_property
    def _rests(self) -> list[CompiledOrder]:
        """Return the orders that refill a pool, each for when the pool is too
        low for some option.
        """
        found, pools = [], self.ruleset.member_pools
        for verb, derived in self._own_actions(lambda one: bool(_filled_by(one))):
            filled = [at for at, name in enumerate(pools) if name in _filled_by(derived.action)]
            lacks = [
                arithmetic.combine("<", Live(Level(cost.pool)), Live(cost.amount))
                for option in (*self.with_gear, *self._others)
                for cost in option.ability.costs
                if cost.pool in filled
            ]
            if lacks and not derived.ability.aimed:
                when = arithmetic.live(arithmetic.junction(lacks, either=True)).node
                found += [replace(way, when=when) for way in self.ways({"do": verb})]
        return found

    def _own_actions(self, wanted: Callable[[ActionFile], bool]) -> Iterator[tuple[str, Derived]]:
        """Yield the member's actions that have no `does` and are `wanted`, each with its order
        word.
        """

        def fits(action: ActionFile) -> bool:
            return action.kind is Kind.NOTHING and not action.automatic and wanted(action)

        for verb, actions in sorted(self.ruleset.actions.items()):
            if actions[-1][1].kind is Kind.NOTHING and any(fits(one) for _, one in actions):
                derived = self.abilities.get(verb)
                if derived is not None and fits(derived.action):
                    yield verb, derived

    def _can_pay(self, ability: Ability) -> bool:
        """Return whether an action could be worth taking: it has effects, or gives a mark that
        would last.
        """
        shoots = any(gear.kind in MISSILE for gear in self.abilities.carried)
        ends = {Moment.BEGINS_ACTION} if shoots else {Moment.BEGINS_ACTION, Moment.MOVES}
        own = [effect.mark for effect in ability.own_effects if isinstance(effect, Give)]
        return bool(ability.effects) or any(not ends & {*mark.ends_on} for mark in own)

    @cached_property
    def _closing(self) -> CompiledOrder | None:
        """Return the order to `defend` with a free step, if that gains ground as fast as a move
        does.
        """
        every = self.abilities.free_step_every()
        defend = self.abilities.get("defend") if every else None
        if defend is None:
            return None
        run = self.abilities.need("move").ability.schedules[0]
        ticks = max(every, sum(phase.ticks for phase in defend.ability.schedules[0].phases))
        is_quick = run.most_steps != 0 and ticks * run.step_bottom <= run.step_top
        return self.ways({"do": "defend", "step": "toward"})[0] if is_quick else None

    @cached_property
    def _pauses(self) -> list[CompiledOrder]:
        """Return the orders to wait for a small part of a round."""
        return self.ways({"do": "wait", "ticks": max(1, self.ruleset.file.round // _PAUSES)})

    @cached_property
    def _rescue(self) -> list[CompiledOrder]:
        """Return the orders to stabilize a dying friend nearby, for a member of a small band."""
        lineup, side = self.ruleset.names.lineup, self.abilities.group.side
        size = sum(len(one.actors) for one in lineup.starting_groups if one.side == side)
        has_friends = size > 1 or lineup.is_open
        can_help = has_friends and size <= _LARGEST_BAND and self.abilities.get("stabilize")
        ways = self.ways(_RESCUE) if can_help else []
        near = Selector(
            among=Among.FRIENDS, prefers=Prefers.NEAREST, named=[], within=_RESCUE_RANGE
        )
        return [replace(way, selector=near) for way in ways]

    def _is_plain(self) -> bool:
        """Return whether there is nothing to weigh: one melee attack, against like enemies with no
        spells.
        """
        own, lineup = self.abilities.group, self.ruleset.names.lineup
        if lineup.is_open:
            return False
        enemies = [group.file for group in lineup.groups if group.side != own.side]
        if len(enemies) > 1 or any(enemy.spells or enemy.items for enemy in enemies):
            return False
        if not all(option.ability.melee for option in self.with_gear):
            return False
        # The ruleset's `charge` is only the way to get there.
        kinds = {
            (
                _gear_of(one.order),
                "attack" if one.ability.action == "charge" else one.ability.action,
            )
            for one in self.with_gear
        }
        is_usual = [verb for _, verb in kinds] == ["attack"]
        return is_usual and not (self._closing or self._others or self._rests)

    def _plain(self) -> list[CompiledOrder]:
        """Return the orders that `best` may give, without the moves that lead up to them."""
        orders = [option.order for option in self.with_gear]
        strikes = [replace(order, approach=None) for order in orders if not order.ability.moves]
        return [*strikes, *self._rescue, *self.ways({"do": "charge"})]

    def _has(self, *verbs: str) -> bool:
        """Return whether the member carries any gear that is used with one of these verbs."""
        return any(gear.verb in verbs for gear in self.abilities.carried)


def _filled_by(action: ActionFile) -> set[str]:
    """Return the names of the pools that an action adds to."""
    effects = (one for one in action.models() if isinstance(one, EffectFile))
    return {plain(pool) for effect in effects for pool in effect.gain}


def _name(way: CompiledOrder) -> str:
    """Return the name by which the log calls this option."""
    verb = way.ability.action
    return _gear_of(way) if verb in _USUAL else f"{verb} with {_gear_of(way)}"


def _gear_of(way: CompiledOrder) -> str:
    """Return the names of the gear that an order uses, for all the attacks of its routine."""
    actions = [way]
    while actions[-1].follows is not None:
        actions.append(actions[-1].follows)
    return ", ".join(dict.fromkeys(str(one.ability.name) for one in way.blows or actions))


def _for_line(option: Option, line: CompiledOrder) -> Option:
    """Return a copy of an option that gives this tactic line as its reason in the log."""
    return option.with_order(_with_reason(option.order, line.reason))


def _with_reason(order: CompiledOrder, reason: str) -> CompiledOrder:
    """Return a copy of an order, and of those that follow it, with this reason for the log."""
    follows = order.follows and _with_reason(order.follows, reason)
    instead = order.instead and replace(order.instead, reason=reason, follows=follows)
    return replace(order, reason=reason, follows=follows, instead=instead)
