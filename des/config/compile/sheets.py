"""A member's stat block, orders and agent are put together as the engine's `Sheet`."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import partial

from des.config.compile.abilities import Abilities, Carried, CompiledAction
from des.config.compile.effects import EffectCompiler
from des.config.compile.order_compiler import OrderCompiler
from des.config.compile.riders import Riders
from des.config.compile.uses import slot_levels, uses_of
from des.config.formulas import dice
from des.config.formulas.arithmetic import Live, combine, live
from des.config.resolve import library
from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import slug, text
from des.documents.problems import input_error, quote, unknown
from des.engine.choice.tactic import Tactic
from des.engine.plan import tables
from des.engine.plan.formulas import Node, Number
from des.engine.plan.lineup import Item, Sheet, TieKey
from des.engine.plan.orders import Among, CompiledOrder, Heading, Policy, Prefers, Selector
from des.engine.plan.rules import Pool, Trigger
from des.engine.plan.tables import Ability
from des.engine.plan.terrain import FEET
from des.formats.order_file import OrderFile
from des.formats.scenario_file import MELEE, MISSILE, WeaponFile

_NO_GEAR = -1  # in place of an index into a member's gear


def build_sheet(index: int, orders: OrderCompiler, policy: Policy) -> Sheet:
    """Compile one stat block, with its orders and its agent, into the engine's `Sheet`.

    `index` numbers the stat block among those of the plan.
    """
    abilities = orders.abilities
    member, scope, ruleset = abilities.group.file, abilities.scope, abilities.ruleset
    _refuse_death_above_zero(abilities)
    _refuse_unused_slots(abilities)
    never_acts = type(policy) is Policy  # only the subclasses of `Policy` choose anything
    items = _items(abilities)
    return Sheet(
        index=index,
        hp=live(dice.printed(ruleset.maximum_hp(abilities.group))).node,
        ac=scope.whole(ruleset.term("usual_ac")),
        falls_at=abilities.marked.node(ruleset.term("falls_at")),
        dead_at=abilities.marked.node(ruleset.term("dead_at")),
        lowest_hp=scope.whole(ruleset.term_or("lowest_hp", f"-{limits.NUMBER}"), most=0),
        items=items,
        pools=_pools(abilities, items),
        triggers=_triggers(abilities),
        attacks=_harmful_abilities(abilities),
        floor=orders.floor,
        has_spells=bool(member.spells or member.items),
        declares=_declares_before_initiative(abilities),
        is_summoned=member.summoned,
        run=abilities.require("move").ability,
        stand=_order_to_stand(abilities),
        flee=_order_to_flee(abilities),
        free_step_every=abilities.free_step_every(),
        can_take_free_step=abilities.marked.test(ruleset.term_or("can_take_free_step", "1")),
        opening=_opening_delay(abilities),
        ties=_tie_keys(abilities),
        script=_script(orders),
        wards=_wards(abilities),
        policy=policy,
        automatic=None if never_acts else _automatic_policy(orders),
    )


def _refuse_death_above_zero(abilities: Abilities) -> None:
    """Raise an error if the ruleset's `dead_at` is a fixed number of hit points above 0.

    Only those at 0 or less are tested for death. A formula that is worked out in play is let pass.
    """
    dead_at = abilities.ruleset.term("dead_at")
    is_fixed = not isinstance(abilities.scope.amount(dead_at), Live)
    if is_fixed:
        abilities.scope.whole(dead_at, most=0)  # raises if it is out of range


def _refuse_unused_slots(abilities: Abilities) -> None:
    """Record an error if a member has `slots`, but no spell or rule that could spend one.

    Slots that the user did not write, such as those of a bundled class, just go unused.
    """
    member = abilities.group.file
    has_spell = any(gear.kind == "spell" for gear in abilities.carried)
    rules_spend_slots = any(pool.slots for pool in abilities.ruleset.file.pools.values())
    are_unused = member.slots and not has_spell and not rules_spend_slots
    if are_unused and library.is_users(member.place("slots")):
        error = input_error(member.place("slots"), "`slots` does nothing without `spells`")
        abilities.ruleset.diagnostics.record(error)


def _harmful_abilities(abilities: Abilities) -> list[Ability]:
    """Return the ability that uses each of the member's weapons, harmful spells and items."""
    harmful = [gear for gear in abilities.carried if gear.is_harmful]
    return [abilities.require(gear.verb, gear).ability for gear in harmful]


def _declares_before_initiative(abilities: Abilities) -> bool:
    """Return whether the member has gear whose use is declared before each round's initiative."""
    return abilities.ruleset.rounds.rerolls_turns and any(
        abilities.require(gear.verb, gear).ability.is_declared for gear in abilities.carried
    )


def _order_to_stand(abilities: Abilities) -> CompiledOrder:
    """Return the order that the member follows when it has to stand up."""
    return CompiledOrder(ability=abilities.require("stand").ability, reason="it has to stand up")


def _order_to_flee(abilities: Abilities) -> CompiledOrder:
    """Return the order for a member put to flight: move its speed away from the nearest enemy."""
    return CompiledOrder(
        ability=abilities.require("move").ability,
        reason="it has to run",
        selector=Selector(among=Among.ENEMIES, prefers=Prefers.NEAREST, named=[]),
        heading=Heading.AWAY,
        most_steps=max(1, abilities.group.file.speed // FEET),
    )


def _pools(abilities: Abilities, items: list[Item]) -> list[Pool]:
    """Return the member's pools. Those that stand for spell slots or uses are tied to the gear."""
    member, pools = abilities.group.file, abilities.pools
    diagnostics = abilities.ruleset.diagnostics
    levels = _slot_levels(abilities)
    files = [file for file in abilities.ruleset.file.pools.values() if file.of == "member"]
    # The member's own pools come first in `pools`, and then those of its gear.
    for index, (pool, file) in enumerate(zip(pools, files, strict=False)):
        # The key under which the stat block says how full this pool starts, if it does.
        start_key = next((key for key in member.pools if slug(key) == slug(pool.name)), None)
        slot_level = file.slots
        if slot_level:  # the pool stands for the spell slots of this level
            pool.most = Number(abilities.scope.whole(member.slots.get(slot_level, "0"), least=0))
            pool.kept_in = levels.index(slot_level) if slot_level in levels else _NO_GEAR
            if start_key is None:
                pool.start = pool.most
            elif slot_level not in member.slots:
                cause = f"{quote(abilities.group.name)} has no `slots` of level {slot_level}"
                fix = "Give it `slots`, or leave this out"
                diagnostics.record(input_error(start_key, cause, fix))
                continue
            for gear in abilities.carried:
                if levels[gear.index] == slot_level:
                    cast = abilities.require(gear.verb, gear)
                    _refuse_double_cost(cast, index, pool.name, diagnostics)
        if start_key is not None:
            _refuse_over_maximum(start_key, pool.start, pool.most, diagnostics)
    _tie_pools_to_uses(abilities, items)
    return pools


def _tie_pools_to_uses(abilities: Abilities, items: list[Item]) -> None:
    """Tie each pool that the ruleset declares with `uses` to the gear that it belongs to."""
    for pool in abilities.pools:
        declared = abilities.ruleset.file.pools.get(pool.name)
        if declared is not None and declared.uses:
            for gear in abilities.carried:
                if gear.name == pool.gear:
                    _tie_to_uses(pool, items[gear.index], gear.index)
                    # Filling it must not bring back slots that the stat block says are spent.
                    sharing = items[gear.index].shares_uses
                    first = next((p for p in abilities.pools if p.kept_in in sharing), pool)
                    pool.start = first.start


def _slot_levels(abilities: Abilities) -> list[int | None]:
    """Return for each piece of the member's gear the level of slot that it spends, or None."""
    carried = [(gear.file, gear.kind) for gear in abilities.carried]
    return slot_levels(abilities.group.file, carried)


def _tie_to_uses(pool: Pool, item: Item, index: int) -> None:
    """Make a pool stand for the ammunition or the uses of one piece of gear."""
    if item.uses == tables.UNLIMITED:
        pool.start = pool.most = Number(limits.NUMBER)
    else:
        pool.start = pool.most = Number(item.uses)
        pool.kept_in = index
        item.shares_uses = item.shares_uses or [index]


def _refuse_over_maximum(
    pool_name: str, start: Node, maximum: Node, diagnostics: Diagnostics
) -> None:
    """Report a pool that starts above its maximum."""
    if isinstance(start, Number) and isinstance(maximum, Number) and start.number > maximum.number:
        cause = f"{quote(pool_name)} is over its maximum of {maximum.number:,}"
        diagnostics.record(input_error(pool_name, cause))


def _refuse_double_cost(
    cast: CompiledAction, pool: int, pool_name: str, diagnostics: Diagnostics
) -> None:
    """Report an action whose `costs` name a pool that its spell already spends."""
    if any(cost.pool == pool for cost in cast.ability.costs):
        cause = f"{quote(cast.ability.name)} already spends one of {quote(pool_name)}"
        diagnostics.record(input_error(cast.action.place("costs"), cause, "Leave this cost out"))


def _opening_delay(abilities: Abilities) -> Node | None:
    """Compile the delay before a member's first action, or return None if it has none."""
    formula = abilities.ruleset.file.opening
    opening = abilities.scope.amount(formula)
    minimum = opening.low if isinstance(opening, Live) else opening
    if minimum is not None and minimum < 0:
        cause = f"the opening {quote(formula)} can come to less than 0, which is played as 0"
        abilities.ruleset.diagnostics.warn(
            f"{cause}. Add to it, so that the quickest keep their lead"
        )
    return None if opening == 0 else abilities.scope.node(formula)


def _triggers(abilities: Abilities) -> list[Trigger]:
    """Compile a member's triggers: the ruleset's, its own, its riders' and those of offers."""
    ruleset = abilities.ruleset
    triggers: list[Trigger] = []
    member = abilities.group.file
    written = ruleset.file.triggers | member.triggers
    new_compiler = partial(
        EffectCompiler,
        ruleset,
        abilities.armed,
        on_me=True,
        body=abilities.body,
        word_lists=ruleset.stats_of(member, abilities.group.side_file.players).word_lists,
    )
    for name, trigger in (*written.items(), *Riders(ruleset).triggers_of(abilities.group)):
        with abilities.ruleset.diagnostics.continue_on_error():
            triggers += new_compiler().triggers(name, trigger)
    for name, offer in ruleset.file.offers.items():
        with abilities.ruleset.diagnostics.continue_on_error():
            triggers += new_compiler().offered_triggers(name, offer)
    return triggers


def _automatic_policy(orders: OrderCompiler) -> Policy | None:
    """Return a tactic that repeats the ruleset's `automatic` actions, or None if none can be used.

    It never draws a weapon: one that would need drawing is used only while it is in hand.
    """
    lines = []
    for verb, actions in orders.ruleset.actions.items():
        name, action = actions[-1]  # a later action overrides an earlier one
        if action.automatic:
            file = OrderFile.read(text(verb, action.written.where), orders.ruleset.diagnostics)
            ways = orders.ways(file, f"{name} goes on by itself", scripted=False)
            lines += [replace(way, draw=None, in_hand_only=way.draw is not None) for way in ways]
    return Tactic("automatic", lines, [], {}) if lines else None


def _items(abilities: Abilities) -> list[Item]:
    """Return the engine's record of each weapon, spell and item that a member carries."""
    member = abilities.group.file
    levels = _slot_levels(abilities)
    items = []
    for gear in abilities.carried:
        file = gear.file
        is_weapon = isinstance(file, WeaponFile)
        level = levels[gear.index]
        uses = uses_of(file, None if level is None else member.slots[level], abilities.scope)
        if level is None:
            sharing = _forms_of(abilities, gear)
        else:  # all the spells of a level draw on the same slots
            sharing = [index for index, other in enumerate(levels) if other == level]
        items.append(
            Item(
                name=gear.name,
                key=slug(gear.name),
                uses=tables.UNLIMITED if gear.kind in MELEE else uses,
                stage=abilities.first_stage(gear, ready=member.ready and gear.index == 0),
                keeps_to=abilities.kept_stages(gear),
                reach=abilities.reach(gear) if gear.kind in MELEE else 1,
                missile=gear.kind in MISSILE,
                spell=not is_weapon,
                spell_level=gear.spell_level,
                shares_uses=sharing,
            )
        )
    return items


def _forms_of(abilities: Abilities, gear: Carried) -> list[int]:
    """Return the indexes of all the forms of a spell, which share its uses. Most have none.

    A form is a spell that names another as its `form_of`, or the one that is so named.
    """

    def first_form(other: Carried) -> str:
        return slug(getattr(other.file, "form_of", "") or other.file.name)

    forms = [other for other in abilities.carried if first_form(other) == first_form(gear)]
    has_forms = any(getattr(other.file, "form_of", "") for other in forms)
    return [other.index for other in forms] if has_forms else []


def _tie_keys(abilities: Abilities) -> list[TieKey]:
    """Compile the values that settle whether this member goes first, on a tick or in turn."""
    scope = abilities.armed if abilities.ruleset.rounds.has_turns else abilities.marked
    keys = []
    for key in abilities.ruleset.file.tie_keys:
        if bool(key.low) == bool(key.high):
            raise input_error(key.written, "a tie key has either `low` or `high`")
        formula = key.low or key.high
        node = None  # for `lot`, which breaks the tie at random
        if slug(key.low) != "lot":
            sign = Fraction(1 if key.low else -1)  # the lowest value goes first
            value = live(combine("*", sign, scope.amount(formula)))
            if value.over != 1:  # `over` is its denominator
                raise input_error(formula, "a tie key must be a whole number")
            node = value.node
        shared = bool(abilities.scope.number(key.by_side))
        keys.append(
            TieKey(value=node, shared=shared, label=str(key.label), is_negated=bool(key.high))
        )
    return keys


def _script(orders: OrderCompiler) -> list[list[CompiledOrder]]:
    """Compile a member's `orders`, each as the list of ways in which it may be carried out."""
    written = orders.abilities.group.file.orders
    if len(written) > limits.ORDERS:
        cause = f"there are more orders than the limit of {limits.ORDERS:,}"
        raise input_error(written[0].written, cause)
    script = []
    for number, order in enumerate(written, start=1):
        with orders.ruleset.diagnostics.continue_on_error():
            script.append(orders.ways(order, f"order {number}: {order.in_words}", scripted=True))
    return script


def _wards(abilities: Abilities) -> list[int]:
    """Return the indexes of the combatants that a member `guards`."""
    name = abilities.group.file.guards
    lineup = abilities.ruleset.names.lineup
    wards = lineup.find(name) if name else []
    if wards is None:
        abilities.ruleset.diagnostics.record(
            unknown(name, "member", [known for known in lineup.names() if "." not in known])
        )
    return wards or []
