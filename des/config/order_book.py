"""From an order as written to the ways that one member has of carrying it out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from des.config import arithmetic
from des.config.abilities import Abilities, Carried
from des.config.arithmetic import Live
from des.config.document import slug, text
from des.config.formula import Formula
from des.config.order_checks import check_order
from des.config.order_file import OrderFile
from des.config.problems import mistake, quote, unknown
from des.config.ruleset_file import EFFECTS
from des.config.scenario_file import ALWAYS_IN_HAND, MELEE, MISSILE
from des.config.scope import plain
from des.config.selectors import GEAR_KINDS, selector
from des.engine import facts, orders, tables
from des.engine.lane import NO_ROUTINE
from des.engine.orders import Order, Selector
from des.engine.tables import Ability
from des.engine.terrain import FEET, Terrain

_CONTROLS = {"abort": tables.ABORT, "loose": tables.LOOSE}
_WITH_GEAR = (tables.ATTACK, tables.SPELL, tables.DRAW)


class OrderBook:
    """`known_gear` lists every weapon, spell and item that a tactic may mention."""

    def __init__(
        self, abilities: Abilities, terrain: Terrain, known_gear: Callable[[], list[str]]
    ) -> None:
        self.abilities = abilities
        self.book = abilities.book
        self.terrain = terrain
        self.known_gear = known_gear
        self.scope = abilities.scope.within(**_never_true(abilities.carried))
        self.scope.odd_names = self.book.names.odd

    def ways(self, file: OrderFile, reason: str, scripted: bool) -> list[Order]:
        """The ways to try, in order. A tactic's line has none if this kit cannot use it."""
        if not file.do:
            raise mistake(file.written, "an order needs `do`")
        verb = slug(self.book.names.verb(file.do, file.place("do")))
        check_order(file, scripted, self._effect(verb))
        base = self._conditions(
            file, Order(ability=_control(verb), reason=reason, scripted=scripted)
        )
        if verb in _CONTROLS:
            ways = [self._aimed(file, base, None)] if file.target is not None else [base]
        elif verb not in self.book.actions and verb not in ("charge", "switch"):
            if scripted:
                cause = f"{self.book.file.name} has no action {quote(file.do)}"
                raise mistake(file.do, cause, "`do: other` with `ticks` works under every ruleset")
            ways = []
        elif self._effect(verb) in _WITH_GEAR:
            ways = self._with_gear(file, base, verb)
        else:
            ability = self.abilities.need(verb, gait=file.gait).ability
            gear = [one.index for name in file.with_ for one in self._matching(name, scripted)]
            ways = [self._aimed(file, replace(base, ability=ability, for_gear=gear or None), None)]
        lacks_gear = file.with_ and not any(self._matching(name, scripted) for name in file.with_)
        return [] if not scripted and (lacks_gear or self._value(file.if_ or "1") == 0) else ways

    def _value(self, source: str) -> Fraction | Live:
        return self.scope.amount(source)

    def _effect(self, verb: str) -> int:
        if verb in _CONTROLS:
            return _CONTROLS[verb]
        actions = self.book.actions.get(verb)
        return tables.ATTACK if not actions else EFFECTS[actions[-1][1].does or "nothing"]

    def _conditions(self, file: OrderFile, order: Order) -> Order:
        parts = Formula(file.if_ or "1", self.scope.odd_names).conditions(self.scope.look_up)
        about_target = [
            {"target", *facts.ABOUT_TARGET} & set(map(plain, names)) for _, names in parts
        ]
        for key, wanted in (("when", False), ("suits", True)):
            values = [
                self.scope.as_amount(v, file.if_)
                for (v, _), t in zip(parts, about_target, strict=True)
                if bool(t) == wanted
            ]
            test = values[0] if len(values) == 1 else arithmetic.junction(values, either=False)
            if isinstance(test, Live) or not test:
                setattr(order, key, arithmetic.live(test).node)
                order.restless |= isinstance(test, Live) and test.timed
        for key, source in (
            ("trigger", file.hold_until or ("0" if file.has("hold_for") else "")),
            ("until", file.until),
        ):
            if source:
                test = arithmetic.live(self._value(source))
                setattr(order, key, test.node)
                order.timed |= test.timed
        for key in ("ticks", "for"):
            if file.has(key):
                order.ticks = max(1, self.book.ticks(file.ticks if key == "ticks" else file.for_))
        if file.has("hold_for"):
            order.hold_for = max(1, self.book.ticks(file.hold_for))
        order.repeat = file.repeat
        order.passes = (
            slug(file.do) == "wait" and order.ticks == tables.UNLIMITED and not file.until
        )
        return order

    def _with_gear(self, file: OrderFile, base: Order, verb: str) -> list[Order]:
        ways = []
        for gear in self._gear(file, verb, base.scripted):
            own = verb
            if verb in ("cast", "use", "switch") or (
                verb == "charge" and verb not in self.book.actions
            ):
                own = gear.verb
            derived = self.abilities.get(own, gear, holds=base.trigger is not None)
            if derived is not None:
                order = replace(base, ability=derived.ability, under_way_only=verb == "switch")
                ways.append(self._armed(self._aimed(file, order, gear), gear, verb, file.gait))
        if base.scripted and not ways:
            what = quote(file.with_[0]) if file.with_ else "anything that it has"
            raise mistake(file.do, f"{self.abilities.group.name} cannot {verb} with {what}")
        drawn = [way for way in ways if way.draw is not None]
        # Of several weapons that would do, the one in hand comes first.
        return [replace(way, in_hand_only=True) for way in drawn if len(ways) > 1] + ways

    def _gear(self, file: OrderFile, verb: str, scripted: bool) -> list[Carried]:
        carried = self.abilities.carried
        if verb == "switch":
            usable = carried
        elif self._effect(verb) == tables.SPELL:
            usable = [gear for gear in carried if gear.verb != "attack"]
        else:
            usable = [
                g for g in carried if g.kind in (MELEE if verb == "charge" else MELEE + MISSILE)
            ]
        if not file.with_:
            return [gear for gear in usable if verb != "use" or gear.verb == "use"]
        found: list[Carried] = []
        for name in file.with_:
            matches = self._matching(name, scripted)
            is_kind = slug(name) in GEAR_KINDS
            found += [
                g
                for g in matches
                if g in usable and g not in found and not (is_kind and verb == "use" != g.verb)
            ]
        return found

    def _matching(self, name: str, scripted: bool) -> list[Carried]:
        carried, wanted = self.abilities.carried, slug(name)
        named = [g for g in carried if slug(g.name) == wanted] or [
            g for g in carried if slug(g.file.type) == wanted
        ]
        if named:
            return named
        if wanted in GEAR_KINDS:
            return [gear for gear in carried if GEAR_KINDS[wanted](gear)]
        if scripted:
            raise unknown(
                name,
                f"weapon, spell or item of {self.abilities.group.name}:",
                [g.name for g in carried],
            )
        if wanted not in map(slug, self.known_gear()):
            raise unknown(name, "weapon, spell or item", [*self.known_gear(), *GEAR_KINDS])
        return []

    def _armed(self, order: Order, gear: Carried, verb: str, gait: str) -> Order:
        """Add what may have to come first: drawing the weapon, or closing in."""
        ability = order.ability
        if ability.effect == tables.ATTACK and gear.kind not in ALWAYS_IN_HAND:
            draw = self.abilities.need("draw", gear).ability
            order.draw = Order(ability=draw, reason=order.reason, scripted=order.scripted)
        if verb == "charge" and ability.moves:
            order.heading, order.within = orders.TOWARD, ability.reach
        if verb == "charge":
            order.approach = Order(
                ability=self.abilities.need("move", gait=gait).ability,
                reason=order.reason,
                selector=order.selector,
                suits=order.suits,
                heading=orders.TOWARD,
                within=ability.reach,
                scripted=order.scripted,
            )
        return order

    def _aimed(self, file: OrderFile, order: Order, gear: Carried | None) -> Order:
        ability = order.ability
        aim = file.to if file.has("to") else file.toward or file.away_from or file.target
        if file.step is not None and self.book.number("free_step_every"):
            self._set_step(file, order)
        if ability.effect == tables.DRAW and file.target is None:
            aim = None
        elif aim is None and (default := _usual_target(order)):
            aim = text(default, None)
        if isinstance(aim, tuple):
            if not (ability.moves and ability.effect == tables.MOVE) and (
                ability.spell is None or ability.spell.area < 0
            ):
                raise mistake(
                    file.place("target"), "only a move or an area spell can aim at a point"
                )
            order.spot = self._square(
                aim, file.place("to" if file.has("to") else "target"), ability.moves
            )
        elif aim is not None:
            order.selector = selector(aim, self.book.names.cast)
        if order.selector is None and order.suits is not None:
            raise mistake(
                file.if_, f"{quote(file.if_)} speaks of a target, and this order has none"
            )
        if ability.effect == tables.MOVE:
            self._set_heading(file, order)
        spell, chosen = ability.spell, order.selector
        if spell is not None and spell.area >= 0 and ability.harmful and chosen is not None:
            order.spares_friends = chosen.among != orders.NAMED and not file.reckless
        order.beside = file.beside and ability.beside
        if (
            not order.scripted
            and chosen is not None
            and ability.harmful
            and chosen.among != orders.NAMED
        ):
            anyone = Selector(among=orders.ENEMIES, prefers=chosen.prefers, named=[])
            order.instead = replace(order, selector=anyone, suits=None)
        return order

    def _set_heading(self, file: OrderFile, order: Order) -> None:
        order.heading = (
            orders.AWAY if file.away_from else orders.TO if order.spot >= 0 else orders.TOWARD
        )
        order.within = max(1, file.within // FEET) if file.has("within") else 0
        if file.with_ and not file.has("within"):
            gear = [one for name in file.with_ for one in self._matching(name, order.scripted)]
            order.within = max(
                1,
                min(
                    (
                        one.file.range // FEET
                        if one.kind not in MELEE
                        else self.abilities.reach(one)
                        for one in gear
                    ),
                    default=1,
                ),
            )
        if file.has("distance"):
            order.most_steps = max(1, file.distance // FEET)
        elif (
            file.away_from
            and not order.scripted
            and not (file.until or file.within or order.ticks > 0)
        ):
            # Otherwise a tactic would not think again until it was cornered.
            order.most_steps = max(1, self.abilities.group.file.speed // FEET)

    def _set_step(self, file: OrderFile, order: Order) -> None:
        if isinstance(file.step, tuple):
            order.step, order.step_to = orders.TO, self._square(file.step, file.place("step"), True)
            return
        headings = {"toward": orders.TOWARD, "away": orders.AWAY}
        if slug(file.step) not in headings:
            raise unknown(file.step, "step", headings)
        order.step = headings[slug(file.step)]

    def _square(self, point: tuple[int, int], at: object, to_stand_on: bool) -> int:
        square = self.terrain.square_at(*point)
        if square < 0:
            raise mistake(at, f"{list(point)} is off the field")
        if to_stand_on and not self.terrain.is_open(square):
            raise mistake(at, f"nobody can stand at {list(point)}")
        return square


def _never_true(carried: list[Carried]) -> dict[str, Fraction]:
    """Facts that a kit rules out. Lines that need them are dropped at load."""
    names = (
        []
        if any(g.kind in MISSILE for g in carried)
        else ["has_missiles", "missile_in_hand", "shooting"]
    )
    names += [] if any(g.verb != "attack" for g in carried) else ["has_spells", "casting"]
    return dict.fromkeys(names, Fraction(0))


def _control(verb: str) -> Ability:
    effect = _CONTROLS.get(verb, tables.NOTHING)
    return Ability(action=verb, name=None, effect=effect, routines=[NO_ROUTINE] * 6)


def _usual_target(order: Order) -> str:
    ability = order.ability
    if ability.effect == tables.SPELL and not ability.harmful:
        return "me"
    if ability.effect == tables.STABILIZE:
        return "nearest ally"
    on_target = ability.grant is not None and ability.grant.mark.on_target
    steps = order.step in (orders.TOWARD, orders.AWAY)
    return "nearest enemy" if ability.harmful or on_target or steps else ""
