"""A written order is compiled into the ways that one member has of carrying it out.

A *way* is one `CompiledOrder`. For example, `do: attack` has a way for each weapon, and the first
that can be carried out in play is taken.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise

from des.config.compile.abilities import Abilities, Carried
from des.config.compile.best import Options
from des.config.compile.blows import Routine, compile_routine, routines_of
from des.config.compile.order_checks import check_order
from des.config.compile.params import Params, name_taken, params_of, with_numbers_worked_out
from des.config.compile.selectors import GEAR_KINDS, for_harm, selector
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live
from des.config.formulas.scope import plain
from des.config.resolve.house_rules import others
from des.documents.document import after_named, as_table, from_python, slug, text, where_of
from des.documents.problems import Where, input_error, quote, unknown
from des.engine.choice import facts
from des.engine.effects.kinds import Give
from des.engine.plan import tables
from des.engine.plan.floor import Floor
from des.engine.plan.formulas import Node
from des.engine.plan.orders import Among, CompiledOrder, Heading, Prefers, Selector
from des.engine.plan.rules import Kind
from des.engine.plan.tables import NO_SCHEDULE, Ability, Shape
from des.engine.plan.terrain import FEET
from des.engine.rules.dice import Named
from des.engine.utility.evaluator import Evaluator
from des.formats.effect_file import ANY_ATTACK
from des.formats.order_file import OrderFile, TacticFile
from des.formats.scenario_file import ALWAYS_IN_HAND, MELEE, MISSILE, SpellFile
from des.formats.values import Time

_CONTROLS = {"abort": Kind.ABORT, "loose": Kind.LOOSE}
_WITH_GEAR = (Kind.ATTACK, Kind.CAST, Kind.USE, Kind.DRAW)
_OF_TARGET = {"target", *facts.ABOUT_TARGET}


class OrderCompiler:
    """Compiles orders for one member. `known_gear` lists all the gear that a tactic may name."""

    def __init__(
        self,
        abilities: Abilities,
        floor: Floor,
        known_gear: Callable[[], list[str]],
        evaluator: Evaluator,
    ) -> None:
        self.abilities = abilities
        self.ruleset = abilities.ruleset
        self.floor = floor
        self.known_gear = known_gear
        # This is what an order's `if` and `until` can read.
        self.scope = abilities.marked.within(**_impossible_facts(abilities.carried))
        self.scope.odd_names = self.ruleset.names.odd
        self.routines = routines_of(abilities)
        self.options = Options(abilities, self._generated_ways, evaluator)
        self.params: Params = {}

    def for_tactic(self, tactic: TacticFile | None) -> OrderCompiler:
        """Return a compiler whose formulas can also read this tactic's `params`."""
        params = params_of(self.abilities, tactic)
        if not params:
            return self
        compiler = copy(self)
        compiler.params = params
        compiler.scope = self.scope.within(**params)
        return compiler

    def ways(self, file: OrderFile, reason: str, scripted: bool) -> list[CompiledOrder]:
        """Return the ways to carry an order out, in the order in which to try them.

        `reason` is for the log. `scripted` says that the order is from the member's own `orders`,
        where one that it cannot use is an error. A tactic's line then just has no ways.
        """
        if not file.do:
            raise input_error(file.written, "an order needs `do`")
        verb = slug(self.ruleset.names.verb(file.do, file.place("do")))
        check_order(file, scripted, self._kind(verb))
        if file.number_formulas:
            before_fight = self.abilities.scope.within(**self.params)
            file = with_numbers_worked_out(file, before_fight, self.ruleset.rounds.has_turns)
        base = CompiledOrder(ability=_placeholder(verb), reason=reason, scripted=scripted)
        self._set_conditions(file, base)
        self._set_endings(file, base)
        # A tactic's line whose `if` can never hold for this member is dropped.
        is_ruled_out = not scripted and bool(file.if_) and self.scope.amount(file.if_) == 0
        if verb in _CONTROLS:
            ways = [self._add_aim(file, base)] if file.target is not None else [base]
        elif verb == "best" and verb not in self.ruleset.actions:
            only = self._named_gear(file, scripted=False) if file.with_ else None
            ways = [] if is_ruled_out else self.options.best(base, only)
        elif verb not in self.ruleset.actions and verb not in ("charge", "switch"):
            if scripted:
                cause = f"{self.ruleset.file.name} has no action {quote(file.do)}"
                raise input_error(
                    file.do, cause, "`do: other` with `ticks` works under every ruleset"
                )
            ways = []
        elif self._kind(verb) in _WITH_GEAR:
            ways = self._ways_with_gear(file, base, verb)
        else:
            ability = self.abilities.require(verb, gait=file.gait).ability
            gear = [carried.index for carried in self._named_gear(file, scripted)]
            ways = [self._add_aim(file, replace(base, ability=ability, for_gear=gear or None))]
        lacks_gear = file.with_ and not any(
            self._gear_matching(name, scripted) for name in file.with_
        )
        return [] if is_ruled_out or (lacks_gear and not scripted) else ways

    def when_to_take(self, offer: str, source: str) -> tuple[str, Node] | None:
        """Compile a tactic's test for taking an offer, and return the offer's name with the test.

        Return None if only other rulesets have the offer.
        """
        ruleset = self.ruleset
        name = next((key for key in ruleset.file.offers if slug(key) == slug(offer)), None)
        if name is None:
            # A tactic serves every ruleset, so it may name an offer that this one lacks.
            if any(as_table(other.find("offers"), "`offers`").key(offer) for other in others()):
                return None
            raise unknown(offer, "offer", ruleset.file.offers)
        roll = ruleset.file.offers[name].during
        named = {}  # the test can read the values of the roll that the offer comes during
        if slug(roll) not in ("", ANY_ATTACK):
            for let in map(plain, ruleset.roll_named(roll).let):
                if let in self.params:
                    raise name_taken(text(let, where_of(source)), f"a value of the roll {roll}")
                named[let] = Live(Named(ruleset.value_slot(slug(roll), let)))
        return str(name), arithmetic.live(self.scope.value_among(source, named.get)).node

    def _generated_ways(self, order: dict[str, object]) -> list[CompiledOrder]:
        """Compile an order that the compiler has written itself."""
        return self.ways(_order_file(tuple(order.items())), "", scripted=False)

    def _kind(self, verb: str) -> Kind:
        """Return the kind of action that an order word stands for."""
        if verb in _CONTROLS:
            return _CONTROLS[verb]
        if actions := self.ruleset.actions.get(verb):
            _, action = actions[-1]
            return action.kind
        # A word that the ruleset has no action for, such as `switch`, counts as an attack.
        return Kind.NOTHING if verb == "best" else Kind.ATTACK

    def _set_conditions(self, file: OrderFile, order: CompiledOrder) -> None:
        """Compile an order's `if` into two tests.

        The parts about a target become `suits`, which filters targets. The rest become `when`.
        """
        if not file.if_:
            return
        # How long a shot takes depends on how far it has to fly.
        of_target = {*_OF_TARGET, "my_ticks"} if order.ability.flight_top else _OF_TARGET
        if order.ability.action == "best":  # these differ from one of its options to the next
            of_target = {*of_target, "my_ticks", "uses_left", "can_hold", "can_step"}
        order.when = order.suits = None
        when: list[Fraction | Live] = []
        suits: list[Fraction | Live] = []
        for value, names in self.scope.conditions(file.if_):
            part = self.scope.as_amount(value, file.if_)
            if any(plain(name) in of_target for name in names):
                suits.append(part)
            else:
                when.append(part)
        when_test = _all_of(when)
        if when_test is not None:
            order.when = when_test.node
            order.condition_is_timed |= when_test.timed  # the clock alone can make it true
        suits_test = _all_of(suits)
        if suits_test is not None:
            order.suits = suits_test.node
            order.condition_is_timed |= suits_test.timed

    def _set_endings(self, file: OrderFile, order: CompiledOrder) -> None:
        """Compile the keys that end an order or its hold, such as `until` and `hold_for`."""
        if file.hold_until or file.has("hold_for"):
            # With only `hold_for`, the condition is never true, so the hold runs its full time.
            trigger = arithmetic.live(self.scope.amount(file.hold_until or "0"))
            order.hold_until = trigger.node
            order.timed |= trigger.timed
        if file.until:
            until = arithmetic.live(self.scope.amount(file.until))
            order.until = until.node
            order.timed |= until.timed
        for key, time in (("ticks", file.ticks), ("for", file.for_)):
            if file.has(key):
                self._set_ticks(order, time, self._kind(slug(file.do)))
        if file.has("hold_for"):
            order.hold_for = max(1, self.ruleset.ticks(file.hold_for))
        order.repeat = file.repeat
        is_endless = order.ticks == tables.UNLIMITED and not file.until
        order.passes = slug(file.do) == "wait" and is_endless  # it waits until something happens

    def _set_ticks(self, order: CompiledOrder, time: Time | str, kind: Kind) -> None:
        """Set an order's `ticks`, from a time or from a formula. Only an attack may ask for 0."""
        least = 0 if kind in _WITH_GEAR else 1
        if isinstance(time, Time):
            order.ticks = max(least, self.ruleset.ticks(time))
            return
        if self.ruleset.rounds.has_turns and "ruleset." not in time:
            cause = f"{quote(time)} is in ticks, but this ruleset has turns and no ticks"
            raise input_error(time, cause, "Add a unit, as in `(level) rounds`")
        amount = arithmetic.apply("ceil", self.scope.amount(time))
        ticks = arithmetic.combine("max", amount, Fraction(least))
        if isinstance(ticks, Live):
            order.ticks = 1  # it stands in, to show that the order has `ticks`
            order.ticks_formula = ticks.node
        else:
            order.ticks = int(ticks)

    def _ways_with_gear(
        self, file: OrderFile, base: CompiledOrder, verb: str
    ) -> list[CompiledOrder]:
        """Return a way to carry out an order for each weapon, routine, spell or item it allows."""
        usable = self._usable_gear(file, verb, base.scripted)
        if verb == "switch":
            ways = self._ways_to_switch(file, base, usable)
        else:
            ways = self._ways_to_begin(file, base, verb, usable)
        if base.scripted and not ways:
            what = quote(file.with_[0]) if file.with_ else "anything that it has"
            raise input_error(file.do, f"{self.abilities.group.name} cannot {verb} with {what}")
        if len(ways) <= 1:
            return ways
        # Of several weapons that would do, the one in hand comes first.
        in_hand = [replace(way, in_hand_only=True) for way in ways if way.draw is not None]
        return in_hand + ways

    def _ways_to_switch(
        self, file: OrderFile, base: CompiledOrder, usable: list[Carried]
    ) -> list[CompiledOrder]:
        """Return the ways to carry out `switch`, which turns the action under way to a new target.

        There is one for each piece of gear, and only the one for the gear in use applies in play.
        """
        holds = base.hold_until is not None
        ways = []
        for gear in usable:
            if (derived := self.abilities.get(gear.verb, gear, holds=holds)) is not None:
                order = replace(base, ability=derived.ability, under_way_only=True)
                aimed = self._add_aim(file, order)
                ways.append(self._add_preparation(aimed, gear, "switch", file.gait))
        return ways

    def _ways_to_begin(
        self, file: OrderFile, base: CompiledOrder, verb: str, usable: list[Carried]
    ) -> list[CompiledOrder]:
        """Return the orders that begin an action: one for each routine or lone piece of gear."""
        # With no `charge` action in the ruleset, a charge is an approach and a plain attack.
        is_plain_charge = verb == "charge" and verb not in self.ruleset.actions
        uses_gears_verb = verb in ("cast", "use") or is_plain_charge
        holds = base.hold_until is not None
        by_kind = all(slug(name) in GEAR_KINDS for name in file.with_)
        gait = file.gait if self._has_gait(verb, file.gait) else ""  # or it is for the approach
        alternatives = self._weapon_sets(usable, by_kind)
        is_single = not uses_gears_verb and self._strikes_with_one_weapon(verb)
        if is_single:
            alternatives = [[gear] for gear in usable]
        ways = []
        for weapons in alternatives:
            first = weapons[0]
            action_verb = first.verb if uses_gears_verb else verb
            if weapons in self.routines and not is_single:
                blows = compile_routine(self.abilities, weapons, action_verb, holds, gait)
                if blows is not None:
                    ways.append(self._order_for_routine(file, base, verb, weapons, blows))
            elif (derived := self.abilities.get(action_verb, first, gait, holds)) is not None:
                reach = 0 if is_single else self._routine_reach(first, alternatives)
                order = replace(base, ability=derived.ability, routine_reach=reach)
                aimed = self._add_aim(file, order)
                ways.append(self._add_preparation(aimed, first, verb, file.gait))
        return ways

    def _strikes_with_one_weapon(self, verb: str) -> bool:
        """Return whether an action for this verb strikes with one weapon, and never a routine."""
        actions = self.ruleset.actions.get(verb, [])
        return any(self.abilities.scope.number(action.single) for _, action in actions)

    def _has_gait(self, verb: str, gait: str) -> bool:
        """Return whether any action for this verb has a gait of this name, such as `run`."""
        actions = self.ruleset.actions.get(verb, []) if gait else []
        return any(slug(gait) in map(slug, action.gaits) for _, action in actions)

    def _weapon_sets(self, usable: list[Carried], by_kind: bool) -> list[list[Carried]]:
        """Return each routine and lone weapon that an order may use.

        Unless the order asks for gear `by_kind`, such as `melee`, weapons are not mixed in a
        routine. A weapon that outreaches its routines is also listed alone, after them.
        """
        alternatives: list[list[Carried]] = []
        for gear in usable:
            routines = [routine for routine in self.routines if gear in routine]
            if not by_kind:
                routines = [
                    routine for routine in routines if all(other is gear for other in routine)
                ]
            alternatives += [
                routine
                for routine in routines
                if routine not in alternatives and all(weapon in usable for weapon in routine)
            ]
            reaches = [
                min(map(self.abilities.reach, routine))
                for routine in routines
                if routine in alternatives
            ]
            routine_reach = max(reaches, default=-1)  # gear in no routine is always listed alone
            if self.abilities.reach(gear) > routine_reach:
                alternatives.append([gear])
        return alternatives

    def _routine_reach(self, gear: Carried, alternatives: list[list[Carried]]) -> int:
        """Return how far the routines with this weapon in them reach, or 0 if there are none."""
        routines = [
            weapons for weapons in alternatives if gear in weapons and weapons in self.routines
        ]
        return max((min(map(self.abilities.reach, weapons)) for weapons in routines), default=0)

    def _order_for_routine(
        self,
        file: OrderFile,
        base: CompiledOrder,
        verb: str,
        weapons: list[Carried],
        blows: Routine,
    ) -> CompiledOrder:
        """Compile a routine: as one action with several attacks, or as a chain of actions."""
        reach = min(ability.reach for ability in blows.abilities)
        order = replace(base, ability=replace(blows.together or blows.abilities[0], reach=reach))
        held = next((gear for gear in weapons if gear.kind not in ALWAYS_IN_HAND), weapons[0])
        order = self._add_preparation(self._add_aim(file, order), held, verb, file.gait)
        later = [_later_blow(ability, order) for ability in blows.abilities]
        if blows.together is not None:
            order.blows = later
        else:
            for before, blow in pairwise([order, *later[1:]]):
                before.follows = blow
                if before.instead is not None:
                    before.instead.follows = blow
        return order

    def _usable_gear(self, file: OrderFile, verb: str, scripted: bool) -> list[Carried]:
        """Return the member's gear that suits an order's action and its `with`."""
        carried = self.abilities.carried
        if verb == "switch":
            usable = carried
        elif self._kind(verb) in (Kind.CAST, Kind.USE):
            usable = [gear for gear in carried if gear.verb != "attack"]
        else:
            kinds = MELEE if verb == "charge" else MELEE + MISSILE
            usable = [gear for gear in carried if gear.kind in kinds]
        # `use` takes a spell only if it is named outright.
        fitting = [gear for gear in usable if verb != "use" or gear.verb == "use"]
        if not file.with_:
            return fitting
        chosen: list[Carried] = []
        for name in file.with_:
            allowed = fitting if slug(name) in GEAR_KINDS else usable
            matches = self._gear_matching(name, scripted)
            chosen += [gear for gear in matches if gear in allowed and gear not in chosen]
        return chosen

    def _named_gear(self, file: OrderFile, scripted: bool) -> list[Carried]:
        """Return all the gear that an order's `with` matches."""
        return [gear for name in file.with_ for gear in self._gear_matching(name, scripted)]

    def _gear_matching(self, name: str, scripted: bool) -> list[Carried]:
        """Return the member's gear that one word of `with` matches: by kind, name or type."""
        carried = self.abilities.carried
        wanted = slug(name)
        if wanted in GEAR_KINDS:
            return [gear for gear in carried if GEAR_KINDS[wanted](gear)]
        literal_name = after_named(name)  # `named bolt` is the gear called bolt, and not the kind
        if literal_name and literal_name in map(slug, self.known_gear()):
            wanted = literal_name
        if by_name := [gear for gear in carried if slug(gear.name) == wanted]:
            return by_name + [gear for gear in carried if _is_upcast_of(gear, wanted)]
        if by_type := [gear for gear in carried if slug(gear.file.type) == wanted]:
            return by_type
        if scripted:
            what = f"weapon, spell or item of {self.abilities.group.name}:"
            raise unknown(name, what, [gear.name for gear in carried])
        if wanted not in map(slug, self.known_gear()):
            raise unknown(name, "weapon, spell or item", [*self.known_gear(), *GEAR_KINDS])
        return []

    def _add_preparation(
        self, order: CompiledOrder, gear: Carried, verb: str, gait: str
    ) -> CompiledOrder:
        """Add what may have to come first: drawing the weapon, or closing in."""
        ability = order.ability
        if ability.kind is Kind.ATTACK and gear.kind not in ALWAYS_IN_HAND:
            draw = self.abilities.require("draw", gear).ability
            order.draw = CompiledOrder(ability=draw, reason=order.reason, scripted=order.scripted)
        is_charge = ability.kind is Kind.ATTACK and ability.moves  # whatever its order is called
        if is_charge:
            order.heading, order.within = Heading.TOWARD, ability.reach
        if verb == "charge" or is_charge:
            order.approach = self._approach(order, gait)
        return order

    def _approach(self, order: CompiledOrder, gait: str) -> CompiledOrder:
        """Return the move that brings an order's target within reach."""
        ability = order.ability
        reach = int(ability.reach)
        if ability.shape is not Shape.BURST:
            reach = int(reach / math.sqrt(2))  # it covers fewer squares along a diagonal
        if self._has_gait(slug(ability.action), gait) and not self._has_gait("move", gait):
            gait = ""  # only the charge itself has it
        return CompiledOrder(
            ability=self.abilities.require("move", gait=gait).ability,
            reason=order.reason,
            selector=order.selector,
            suits=order.suits,
            heading=Heading.TOWARD,
            within=max(1, reach),
            scripted=order.scripted,
        )

    def _add_aim(self, file: OrderFile, order: CompiledOrder) -> CompiledOrder:
        """Give an order its target, step and heading, and a fallback for a lost target."""
        ability = order.ability
        if file.step is not None and self.abilities.free_step_every():
            self._set_step(file, order)
        self._set_aim(file, order)
        if ability.kind is Kind.MOVE:
            self._set_heading(file, order)
        order.beside = file.beside and ability.beside
        if file.beside and order.scripted and not ability.beside:
            rule = "; for a move, set `rules.on_the_move`" if ability.kind is Kind.MOVE else ""
            self.ruleset.diagnostics.warn(
                f"{where_of(file.place('beside'))}: `beside` has no effect, as"
                f" {self.ruleset.file.name} does not allow it for {quote(file.do)}{rule}"
            )
        is_cure = ability.heals and not (ability.harmful or ability.gives or _has_area(ability))
        order.needs_wounds = is_cure and not order.scripted  # a tactic does not heal the unhurt
        if file.approach:
            if order.selector is None:
                raise input_error(
                    file.place("approach"), "`approach` needs a combatant as its target"
                )
            order.approach = self._approach(order, file.gait)
        chosen = order.selector
        if chosen is not None and ability.harmful and chosen.among is not Among.NAMED:
            picks_targets = ability.max_targets > 0
            order.spares_friends = _has_area(ability) and not (file.reckless or picks_targets)
            if not order.scripted:
                anyone = Selector(among=Among.ENEMIES, prefers=chosen.prefers, named=[])
                order.instead = replace(order, selector=anyone, suits=None)
        return order

    def _set_aim(self, file: OrderFile, order: CompiledOrder) -> None:
        """Set an order's square or its selector, as written or else by its action's default."""
        ability = order.ability
        aim = file.to if file.has("to") else file.toward or file.away_from or file.target
        if ability.kind is Kind.DRAW and file.target is None:
            aim = None
        elif aim is None and (default := _usual_target(order)):
            aim = text(default, None)
        if isinstance(aim, tuple):  # a point, such as [20, 35]
            is_move = ability.moves and ability.kind is Kind.MOVE
            if not is_move and not _has_area(ability):
                cause = "only a move or an area spell can aim at a point"
                raise input_error(file.place("target"), cause)
            place = file.place("to" if file.has("to") else "target")
            order.spot = self._square(aim, place, to_stand_on=ability.moves)
        elif aim is not None:
            order.selector = self._selector(aim, order)
            if ability.flight_top:  # `my_ticks` now depends on the target
                self._set_conditions(file, order)
        if order.selector is None and order.suits is not None:
            cause = f"{quote(file.if_)} speaks of a target, and this order has none"
            raise input_error(file.if_, cause)

    def _selector(self, aim: str, order: CompiledOrder) -> Selector:
        """Return the selector for a written target, and refuse an attack on the member itself."""
        lineup = self.ruleset.names.lineup
        group = self.abilities.group
        chosen = selector(aim, lineup)
        if order.scripted and chosen.among is Among.WARDS and not group.file.guards:
            fix = "Give it `guards`, or write `named ward` for a member of that name"
            raise input_error(aim, f"{group.name} has no ward", fix)
        if not order.ability.harmful:
            return chosen
        enemies = for_harm(chosen, group, lineup)
        strikes_self = chosen.among is Among.SELF and order.ability.kind is Kind.ATTACK
        names_only_itself = chosen.named and not enemies.named
        if strikes_self or (order.scripted and names_only_itself):
            raise input_error(aim, f"{group.name} would attack itself", "Name an enemy")
        return enemies

    def _set_heading(self, file: OrderFile, order: CompiledOrder) -> None:
        """Set which way a move goes, and at what range or after how many steps it stops."""
        if file.away_from:
            order.heading = Heading.AWAY
        else:
            aims_at_square = order.spot >= 0
            order.heading = Heading.TO if aims_at_square else Heading.TOWARD
        order.within = max(1, file.within // FEET) if file.has("within") else 0
        if file.with_ and not file.has("within"):
            ranges = map(self._range_of, self._named_gear(file, order.scripted))
            order.within = max(1, min(ranges, default=1))
        has_an_end = file.until or file.within or order.ticks > 0
        if file.has("distance"):
            order.most_steps = max(1, file.distance // FEET)
        elif file.away_from and not order.scripted and not has_an_end:
            # Otherwise a tactic would not think again until it was cornered.
            member = self.abilities.group.file
            order.most_steps = max(1, max(member.speed, member.fly) // FEET)

    def _range_of(self, gear: Carried) -> int:
        """Return the range at which some gear is best used, in squares."""
        if isinstance(gear.file, SpellFile) and (gear.file.cone or gear.file.line):
            return int(self.abilities.reach(gear) / math.sqrt(2))  # near enough along a diagonal
        if gear.kind in MELEE or gear.file.has("scaled_range"):
            return self.abilities.reach(gear)
        return gear.file.range // FEET

    def _set_step(self, file: OrderFile, order: CompiledOrder) -> None:
        """Set where an order's free step goes: toward its target, away from it, or to a point."""
        if isinstance(file.step, tuple):
            order.step_to = self._square(file.step, file.place("step"), to_stand_on=True)
            order.step = Heading.TO
            return
        headings = {"toward": Heading.TOWARD, "away": Heading.AWAY}
        if slug(file.step) not in headings:
            raise unknown(file.step, "step", headings)
        order.step = headings[slug(file.step)]

    def _square(self, point: tuple[int, int], place: object, to_stand_on: bool) -> int:
        """Return the square at a point. Refuse one off the field, or blocked if `to_stand_on`."""
        square = self.floor.terrain.square_at(*point)
        is_off_field = square < 0
        if is_off_field:
            raise input_error(place, f"{list(point)} is off the field")
        if to_stand_on and not self.floor.can_cross(square):
            raise input_error(place, f"nobody can stand at {list(point)}")
        return square


@cache
def _order_file(keys: tuple[tuple[str, object], ...]) -> OrderFile:
    """Build an order from its keys, as if it had been read from a file."""
    return OrderFile.read(from_python(dict(keys), Where("")))


def _later_blow(ability: Ability, first: CompiledOrder) -> CompiledOrder:
    """Return the order for a later attack of a routine.

    It keeps the target, or finds another if that one is lost.
    """
    current = Selector(among=Among.CURRENT, prefers=Prefers.NEAREST, named=[])
    blow = CompiledOrder(ability=ability, reason=first.reason, selector=current, is_later_blow=True)
    prefers = first.selector.prefers if first.selector else Prefers.NEAREST
    blow.instead = replace(blow, selector=Selector(among=Among.ENEMIES, prefers=prefers, named=[]))
    return blow


def _impossible_facts(carried: list[Carried]) -> dict[str, Fraction]:
    """Return 0 for each fact that this gear rules out, so that lines needing one are dropped."""
    names = []
    if not any(gear.kind in MISSILE for gear in carried):
        names += ["has_missiles", "missile_in_hand", "shooting"]
    if all(gear.verb == "attack" for gear in carried):
        names += ["has_spells", "casting"]
    return dict.fromkeys(names, Fraction(0))


def _all_of(parts: list[Fraction | Live]) -> Live | None:
    """Return a test that all these parts hold, or None if they always do."""
    test = parts[0] if len(parts) == 1 else arithmetic.junction(parts, either=False)
    always_holds = not isinstance(test, Live) and test != 0
    return None if always_holds else arithmetic.live(test)


def _has_area(ability: Ability) -> bool:
    """Return whether an ability affects an area."""
    return ability.area >= 0


@lru_cache(maxsize=256)
def _placeholder(verb: str) -> Ability:
    """Return a placeholder ability for an order word, which has no phases or effects."""
    kind = _CONTROLS.get(verb, Kind.NOTHING)
    return Ability(
        action=verb,
        name=None,
        kind=kind,
        schedules=[NO_SCHEDULE] * 2,  # for even rounds and for odd ones
        effects=[],
        own_effects=[],
        costs=[],
        gives=[],
    )


def _usual_target(order: CompiledOrder) -> str:
    """Return the target of an order that names none, or an empty string if it needs none."""
    ability = order.ability
    if ability.is_spell() and not ability.harmful:
        return "me"
    if ability.kind is Kind.STABILIZE or (ability.aimed and not ability.harmful):
        return "nearest ally"
    steps = order.step in (Heading.TOWARD, Heading.AWAY)
    return "nearest enemy" if ability.harmful or marks_a_target(ability) or steps else ""


def marks_a_target(ability: Ability) -> bool:
    """Return whether an ability gives a mark that counts against one enemy, as aiming may."""
    marks = (
        effect.mark
        for effect in (*ability.own_effects, *ability.effects)
        if isinstance(effect, Give)
    )
    return any(mark.on_target for mark in marks)


def _is_upcast_of(gear: Carried, spell: str) -> bool:
    """Return whether some gear is the spell with this slug, cast from a higher slot."""
    return isinstance(gear.file, SpellFile) and slug(gear.file.upcast_of) == spell
