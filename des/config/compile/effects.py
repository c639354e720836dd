"""Effects, rolls and triggers are compiled from their written form into the engine's.

A compiler is never changed: `but` returns a copy for compiling an inner part. Its `named` looks up
the values that an enclosing `let` or roll has named.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from des.config.compile.effect_kinds import EFFECT_KINDS
from des.config.compile.formula_compiler import FormulaCompiler, Outcomes
from des.config.compile.named_values import NamedValues
from des.config.compile.ruleset import SAVE_BONUS
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, Value
from des.config.formulas.scope import plain
from des.documents import limits
from des.documents.document import slug, text
from des.documents.problems import InputError, input_error, quote, unknown
from des.engine.plan.formulas import Number
from des.engine.plan.rules import Effect, Moment, Offer, Relation, Trigger
from des.engine.plan.terrain import FEET
from des.engine.rules.dice import Named
from des.engine.rules.rolls import Assignment, Crowd, ForEach, If, Later, Reaction
from des.formats import traits
from des.formats.effect_file import PARTIES, EffectFile, OfferFile, TriggerFile

WITH_DAMAGE = {Moment.DAMAGED, Moment.DAMAGED_WHILE_DOWN}
_KEYS = (*EFFECT_KINDS, "riders", "again")
_RIDERS = EffectFile.read(text("riders", None))


@dataclass(frozen=True, eq=False, repr=False)
class EffectCompiler(FormulaCompiler):
    """This compiles effects, and the rolls, triggers and offers that hold them."""

    riders: tuple[EffectFile, ...] = ()  # what the effect `riders` stands for here
    inside: tuple[str, ...] = ()  # the enclosing rolls, to detect a cycle
    later: tuple[EffectFile, Trigger] | None = None  # the `after` that this is inside

    def effects(self, files: Sequence[EffectFile]) -> list[Effect]:
        """Compile a list of effects, in order."""
        return [effect for file in files for effect in self._effect(file)]

    def roll(self, name: str) -> list[Effect]:
        """Compile an action's own roll.

        Riders follow its success, unless the roll says where they go.
        """
        all_rolls = set(map(slug, self.ruleset.file.rolls))
        then = [] if self._places_riders(name, unseen=all_rolls) else [_RIDERS]
        return self._roll(name, given={}, needs="1", then=then, otherwise=[])

    def _places_riders(self, roll: str, unseen: set[str]) -> bool:
        """Return whether a roll, or any roll that it makes, has the effect `riders` in it.

        `unseen` holds the rolls not yet searched, and shrinks as the search goes, so a cycle ends.
        """
        unseen.discard(slug(roll))
        return any(
            effect.riders
            or (slug(effect.roll) in unseen and self._places_riders(effect.roll, unseen))
            for effect in self.ruleset.roll_named(roll).models()
            if isinstance(effect, EffectFile)
        )

    def triggers(self, name: str, file: TriggerFile, in_mark: bool = False) -> Iterator[Trigger]:
        """Yield the engine's triggers for a written trigger: one for each `when`, and `every`."""
        if not file.when and not file.every:
            raise input_error(name, f"the trigger {quote(name)} needs `when` or `every`")
        if Moment.MARK_ENDS in file.when and not in_mark:
            raise input_error(file.place("when"), "`ends` is only for the triggers of a mark")
        if file.type and not (file.when and WITH_DAMAGE.issuperset(file.when)):
            raise input_error(file.place("type"), "`type` is only for `when: damaged`")
        holds = self.all_of(file.for_, file.if_)
        if self.rules_out(holds) or not (effects := self.effects(file.then)):
            return
        template = Trigger(name=str(name), moment=Moment.EVERY, effects=effects, quiet=file.quiet)
        template.test = self.test(holds, name)
        template.once = file.once
        types: list[str] = []
        for word in file.type:  # a damage type, or the name of a list of them on the sheet
            types += self.word_lists.get(plain(word), [traits.tag(word)])
        template.harm_types = sum({self.ruleset.harm_type(tag) for tag in types})  # a bit for each
        if file.type and not types:
            return  # it names only empty lists, so no damage can set it off
        yield from self._for_each_moment(template, file)
        if file.every:
            yield replace(template, every=self.node(file.every, name))

    def offered_triggers(self, name: str, file: OfferFile) -> Iterator[Trigger]:
        """Yield the triggers that make an offer after each of its moments."""
        if file.when and (offer := self._offer(name, file)) is not None:
            effects = self.effects(file.then)
            template = Trigger(name=str(name), moment=Moment.EVERY, effects=effects, offer=offer)
            yield from self._for_each_moment(template, file)

    def at_once(self, name: str, files: list[EffectFile]) -> Trigger | None:
        """Compile an action's or a break's immediate effects as a trigger, or None for none."""
        effects = self.but(on_me=True).effects(files)
        if not effects:
            return None
        return Trigger(name=name, moment=Moment.EVERY, effects=effects, quiet=True)

    def rules_out(self, holds: Fraction | Live) -> bool:
        """Return whether a condition can never hold, so that what it guards is not compiled."""
        return holds == 0

    def is_offered(self, offer: OfferFile) -> bool:
        """Return whether an offer's `for` could hold for anyone in this scenario.

        An offer that nobody can get is not compiled, so it may name values that the roll lacks.
        """
        anyone = self.but(scope=self.ruleset.anyone, on_me=True, named=lambda _: None)
        try:
            return anyone.value(offer.for_) != 0
        except InputError:
            return True  # it reads the roll's values, or has a mistake to report

    def report(self, error: InputError) -> None:
        """Record an error in one part of a rule, whose other parts can still be compiled."""
        self.ruleset.diagnostics.record(error)

    def _for_each_moment(
        self, trigger: Trigger, file: TriggerFile | OfferFile
    ) -> Iterator[Trigger]:
        """Yield a copy of the trigger for each of its moments, and have the engine watch those."""
        if file.of and Moment.MARK_ENDS in file.when:
            raise input_error(file.place("of"), "the end of another's mark cannot be listened for")
        listens_to = Relation(file.of) if file.of else None
        within = file.within // FEET
        for moment in dict.fromkeys(file.when):
            if moment is Moment.BEGINS_TURN and not self.ruleset.rounds.has_turns:
                # With no turns, it fires once a round instead.
                yield replace(trigger, every=Number(self.ruleset.file.round))
                continue
            self.ruleset.await_moment(moment)
            if listens_to is not None and moment not in self.ruleset.listened_for:
                self.ruleset.listened_for.append(moment)
            yield replace(trigger, moment=moment, listens_to=listens_to, within=within)

    def _effect(self, file: EffectFile) -> list[Effect]:
        """Compile one effect, and wrap it in its `let`, its delay and the group that it is `to`."""
        self.outcomes.size += 1
        if self.outcomes.size > limits.EFFECTS:
            raise input_error(file.written, f"effects add up past the limit of {limits.EFFECTS:,}")
        inner = self.but(on_me=file.to == "me") if file.to else self
        inner = inner.but(label=str(file.name)) if file.name else inner
        if file.after:
            name = f"after {slug(file.only_one) or file.after}"
            later = Trigger(name=name, moment=Moment.EVERY, effects=[], quiet=True)
            later.is_shared = bool(file.only_one) and file.has("if")
            inner = inner._inside_after(file, later)
        if file.let:
            values = NamedValues(
                inner, f"let {id(file)}", "", file.let, {}, by_target=False, stores=False
            )
            body = inner.but(named=values.or_else(inner.named))._conditional(file)
            effects = [values.roll(succeeds=None, then=body, otherwise=[])]
        else:
            effects = inner._conditional(file)
        if file.after and effects:
            later.effects = effects
            effects = [self._later(file, later, file.keeps)]
        if file.next_wave and effects:
            next_wave = Trigger(name="next wave", moment=Moment.EVERY, effects=effects, quiet=True)
            effects = [Later(None, next_wave, [], only_one=False)]
        if file.to and file.to not in PARTIES:
            return self._for_each_of_group(file, effects)
        if file.budget:
            raise input_error(file.place("budget"), "`budget` is for a group, as in `to: caught`")
        if file.has("within"):
            raise input_error(file.place("within"), "`within` is for a group, as in `to: enemies`")
        return effects

    def _for_each_of_group(self, file: EffectFile, effects: list[Effect]) -> list[Effect]:
        """Wrap effects so that they apply to each of the group under `to`, such as `enemies`."""
        needs_range = file.to not in ("caught", "side")
        if needs_range != file.has("within"):
            cause = "each group but `caught` and `side` needs `within`, in feet"
            raise input_error(file.place("to"), cause)
        is_limited = file.to == "caught" and self.is_within_limits != 1
        for_each = ForEach(
            Crowd(file.to),
            file.within // FEET,
            self.if_within_limits(effects) if is_limited else effects,
        )
        if file.budget:
            for_each.budget = self.node(file.budget, "a budget")
            price = self.value(file.price)
            if is_limited:  # one whom the spell cannot affect takes none of the budget
                written, too_dear = price, Fraction(limits.NUMBER)
                chosen = arithmetic.choose(self.is_within_limits, lambda: written, lambda: too_dear)
                price = arithmetic.numeric(chosen)
            for_each.price = self.ruleset.purposes.rolled(arithmetic.whole(price), "a price")
        return [for_each] if effects else []

    def _inside_after(self, file: EffectFile, later: Trigger) -> Self:
        """Return the compiler for the effects inside an `after`, which can read what it `keeps`."""
        kept = {plain(name): Live(Named(self._kept_slot(file, name))) for name in file.keeps}
        outer = self.named
        return self.but(later=(file, later), named=lambda name: kept.get(name) or outer(name))

    def _later(self, file: EffectFile, later: Trigger, keeps: Mapping[str, str]) -> Later:
        """Return an effect that fires the trigger `later` after the delay that `file` gives.

        `keeps` has formulas that are evaluated now, and stored for the trigger to read. Each must
        have a name that `file.keeps` declares.
        """
        for name in keeps:
            if plain(name) not in map(plain, file.keeps):
                raise unknown(name, "value under `keeps`:", file.keeps)
        kept = [
            Assignment(self._kept_slot(file, key), self.node(source, key))
            for key, source in keeps.items()
        ]
        return Later(self.node(file.after, "a delay"), later, kept, bool(file.only_one))

    def _kept_slot(self, file: EffectFile, name: str) -> int:
        """Return the slot that stores a named value until a delayed effect reads it."""
        return self.ruleset.value_slot(f"keeps {id(file)}", plain(name))

    def _conditional(self, file: EffectFile) -> list[Effect]:
        """Compile the body of an effect, together with its `if` and its `else`.

        If the effect has a `roll`, the `else` belongs to the roll, and runs when that fails.
        """
        if file.else_ and not file.roll and not file.has("if"):
            raise input_error(file.place("else"), "`else` needs an `if` or a `roll`")
        holds = self.value(file.if_)
        test = self.test(holds, "a chance")  # None if the `if` is always true, or there is none
        # This goes through `rules_out`, which `tickfight check` overrides to compile every branch.
        can_fail = Fraction(test is not None)
        never_fails = self.rules_out(can_fail)
        otherwise = [] if file.roll or never_fails else self.effects(file.else_)
        if self.rules_out(holds):
            return otherwise
        written = [key for key in map(slug, file.written) if key in _KEYS and file.has(key)]
        if not written and not (file.roll or file.then or file.else_):
            raise input_error(
                file.written, "this effect does nothing", f"Add one of: {', '.join(_KEYS)}"
            )
        effects = [effect for key in written for effect in self._compile_key(key, file)]
        if file.roll:
            given = dict(file.with_)
            # With `save: will`, the roll's `bonus` is by default the target's Will save.
            if file.save and "bonus" not in map(plain, given):
                bonus = f"target.{file.save}_save + {SAVE_BONUS}"
                given["bonus"] = text(bonus, file.written.where)
            caller = self.but(save_name=file.save) if file.save else self
            if file.has("against"):
                caller = caller.but(save_tags=file.against)
            effects += caller._roll(file.roll, given, file.needs, file.then, file.else_)
        else:
            effects += self.effects(file.then)
        if test is None or not (effects or otherwise):
            return effects
        return [If(test, effects, otherwise)]

    def _roll(
        self,
        name: str,
        given: Mapping[str, str],
        needs: str,
        then: list[EffectFile],
        otherwise: list[EffectFile],
    ) -> list[Effect]:
        """Compile a named roll with its offers.

        `given` replaces some of its values. It fails unrolled unless the formula `needs` holds.
        `then` and `otherwise` follow its own effects, on a success and on a failure.
        """
        file = self.ruleset.roll_named(name)
        key = slug(name)
        if key in self.inside:
            raise input_error(
                name, f"rolls go round in a cycle: {' -> '.join([*self.inside, key])}"
            )
        inner = self.but(named=lambda _: None, inside=(*self.inside, key))
        for value in given:
            if plain(value) not in map(plain, file.let):
                raise unknown(value, f"value of the roll {name}:", file.let)
        offers = [
            (offer_name, offer)
            for offer_name, offer in self.ruleset.offers_during(key)
            if self.is_offered(offer)
        ]
        overrides = {plain(value): self.value(source) for value, source in given.items()}
        added_to = [value for _, offer in offers for value in offer.adds]
        stores = bool(offers or file.tells)
        # A term that an offer adds to becomes a value of this roll, so that it can be changed.
        own = set(map(plain, file.let))
        terms = [term for term in added_to if plain(term) in self.ruleset.scope.terms.keys() - own]
        written = {term: term for term in terms} | file.let
        values = NamedValues(
            inner, key, key, written, overrides, file.by == "target", stores, added_to
        )
        # The roll's effects read only its own values. The caller's read the caller's too.
        inner = inner.but(named=values.get)
        outer = self.but(named=values.or_else(self.named))
        for offer_name, offer in offers:
            try:
                inner._add_reaction(offer_name, offer, values)
            except InputError as error:
                self.report(error)
        reads_before = values.times_read
        failure = inner.effects(file.else_) + outer.effects(otherwise)
        failure_reads_values = values.times_read > reads_before
        if_not_rolled = values.unrolled(failure) if failure_reads_values else failure
        may_roll = arithmetic.junction([self.value(needs), self.value(file.needs)], either=False)
        if self.rules_out(may_roll):
            return if_not_rolled
        succeeds = inner.test(inner.value(file.succeeds or "1"), key, file.by == "target")
        if succeeds is None and file.succeeds:
            succeeds = Number(1)  # the log still says that it did
        success = inner.effects(file.then) + outer.effects(then)
        roll = values.roll(succeeds, success, failure, file)
        test = self.test(may_roll, "a chance")
        return [roll if test is None else If(test, [roll], if_not_rolled)]

    def _add_reaction(self, name: str, file: OfferFile, values: NamedValues) -> None:
        """Add an offer to a roll, just after the last value that it reads or adds to."""
        added = [values.let_named(value) for value in file.adds]  # the steps that it adds to
        if not values.lets:
            raise input_error(file.place("during"), "that roll has no `let` for an offer to follow")
        offer_after = max(added or values.lets, key=values.lets.index)
        first_later = values.lets.index(offer_after) + 1

        def look_up(value: str) -> Value | None:
            """Look up a value of the roll, and move the offer after it if need be."""
            nonlocal offer_after
            if (result := values.get(value)) is None:
                return None
            read = values.let_named(value)
            for between in values.lets[first_later : values.lets.index(read) + 1]:
                # It would be worked out before the offer, and so miss what that adds.
                if any(values.follows_from(between.name, let.name) for let in added):
                    cause = f"reads `{value}`, which comes after the offer is made"
                    raise arithmetic.Impossible(f"{cause}, as `{between.name}` needs what it adds")
            offer_after = max(offer_after, read, key=values.lets.index)
            return result

        taker = self.but(scope=self.ruleset.anyone, on_me=True, named=look_up, outcomes=Outcomes())
        if file.by == "target":
            taker = taker.but(riders=())  # they are the other party's
        if (offer := taker._offer(name, file)) is not None:
            amounts = [taker.node(source, name) for source in file.adds.values()]
            adds = [Assignment(let.slot, node) for let, node in zip(added, amounts, strict=True)]
            effects = taker.effects(file.then)
            offer_after.reactions.append(
                Reaction(offer=offer, by_target=file.by == "target", adds=adds, effects=effects)
            )

    def _offer(self, name: str, file: OfferFile) -> Offer | None:
        """Compile an offer's test and costs, or return None if it can never be made."""
        allowed = self.all_of(file.for_, file.if_)
        if self.rules_out(allowed):
            return None
        return Offer(
            name=str(name),
            allowed=self.test(allowed, name),
            usually=self.test(self.value(file.usually), name),
            costs=self.costs(file.costs),
        )

    def _compile_key(self, key: str, file: EffectFile) -> Iterable[Effect]:
        """Compile one key of an effect, such as `harm` or `gives`."""
        if key in EFFECT_KINDS:
            return EFFECT_KINDS[key](self, file)
        if key == "again":
            if self.later is None:
                raise input_error(file.written, "`again` is only for the effects inside an `after`")
            after_file, trigger = self.later  # schedule the enclosing `after` once more
            return [self._later(after_file, trigger, file.again)]
        # The key is `riders`. A rider may make the roll that it rides on, but has no riders itself.
        rider = self.but(riders=(), inside=(), is_rider=True)
        return rider.effects(self.riders) if file.riders else []
