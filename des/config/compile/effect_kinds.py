"""Each kind of effect has a function here, which compiles its key into the engine's class."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from des.config.compile.defences import DamageKind, can_affect, defences_against, tags_of_mark
from des.config.compile.formula_compiler import FormulaCompiler
from des.config.compile.riders import generated_effect, magic_blow_test
from des.config.compile.ruleset import FROM_WEAPON
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, Value
from des.config.formulas.scope import plain
from des.documents.diagnostics import Diagnostics
from des.documents.document import slug, text, where_of
from des.documents.problems import input_error, quote, unknown
from des.engine.choice.readings import Who
from des.engine.effects import kinds
from des.engine.effects.zones import MakeZone
from des.engine.plan.formulas import Node, Number
from des.engine.plan.rules import Effect, Moment, Relation, Trigger
from des.engine.plan.terrain import FEET
from des.engine.rules.rolls import If
from des.engine.summons import Dismiss, Summon
from des.formats import traits
from des.formats.effect_file import EffectFile, ZoneFile

_SAME = "same"  # as a damage type: that of the attack which the effect follows


def _harm(compiler: FormulaCompiler, file: EffectFile) -> Iterator[Effect]:
    """Compile an effect's `harm` into damage.

    With no `type`, a roll deals that of the weapon or spell, and a rider deals untyped damage.
    """
    ruleset = compiler.ruleset
    has_same_type = slug(file.type) == _SAME
    if has_same_type or not (file.type or compiler.is_rider):
        damage_kind = compiler.damage_kind or DamageKind()
    else:
        damage_kind = DamageKind((traits.tag(file.type),) if file.type else ())
    damage_kind = damage_kind.counting_as(file.counts_as, compiler.body)
    is_of_weapon = not {"melee", "missiles"}.isdisjoint(damage_kind.tags)
    formula = magic_blow_test(ruleset) if has_same_type and is_of_weapon else ""
    is_magic = compiler.value(text(formula, where_of(file.type))) if formula else Fraction(0)
    if is_magic == 0 or "magic" in damage_kind.tags:
        yield _harm_of_kind(compiler, file, damage_kind)
        return
    as_magic = _harm_of_kind(compiler, file, damage_kind.counting_as(["magic"], ()))
    test = compiler.test(is_magic, "a magic blow")
    if test is None:
        yield as_magic
    else:
        yield If(test, [as_magic], [_harm_of_kind(compiler, file, damage_kind)])


def _harm_of_kind(compiler: FormulaCompiler, file: EffectFile, damage_kind: DamageKind) -> Effect:
    """Compile an effect's `harm` as damage that meets the defences against this kind."""
    ruleset = compiler.ruleset
    has_same_type = slug(file.type) == _SAME
    amount = arithmetic.whole(compiler.value(file.harm))
    # Extra damage of the hit's own kind, such as a sneak attack, shares its damage reduction.
    is_part_of_hit = has_same_type and not file.counts_as
    amount = _after_defences(compiler, amount, damage_kind, is_part_of_hit)
    node = ruleset.purposes.rolled(amount, f"{compiler.label} damage".strip())
    type_bits = sum(map(ruleset.harm_type, damage_kind.words))
    harm = kinds.Harm(compiler.on_me, node, damage_kind.type, type_bits, compiler.label)
    harm.probe = _probe(compiler, damage_kind, is_part_of_hit)
    harm.is_main = not (compiler.on_me or compiler.is_rider or has_same_type)
    harm.is_part = is_part_of_hit and compiler.is_rider and not compiler.on_me
    return harm


def _probe(compiler: FormulaCompiler, kind: DamageKind, is_part: bool) -> Node | None:
    """Return what defences leave of PROBE points of this kind of damage, or None if all of them."""
    totals = defences_against(compiler.ruleset, _whom(compiler), kind)
    neutral = {"least_share": 1, "greatest_share": 1, "best_points": 0}
    if all(totals[name] == value for name, value in neutral.items()):
        return None
    left = _after_defences(compiler, arithmetic.live(Fraction(kinds.PROBE)), kind, is_part)
    return None if left.rolls else left.node


def _after_defences(
    compiler: FormulaCompiler, amount: Live, kind: DamageKind, is_part: bool
) -> Live:
    """Return the damage that is taken, by the game's `damage_taken` formula.

    `is_part` says that it adds to another hit, from which flat points have already come off.
    """
    ruleset = compiler.ruleset
    totals = defences_against(ruleset, _whom(compiler), kind)
    # A total grows with the conditions in the fight, which is no fault of the formula's.
    names = {name: _as_one_part(total) for name, total in totals.items()} | {"damage": amount}
    names[FROM_WEAPON] = Fraction("weapons" in kind.tags)
    if is_part:
        names |= {"best_points": Fraction(0), "total_points": Fraction(0)}
    formula = ruleset.scope.terms[ruleset.term("damage_taken")]
    if not isinstance(formula, str):
        raise input_error(formula, "`damage_taken` has to be one formula, and not a table")

    def named(name: str) -> Value | None:
        return names[name] if name in names else compiler.named(name)

    return arithmetic.whole(compiler.but(named=named).value(formula))


def _as_one_part(value: Fraction | Live) -> Fraction | Live:
    """Return a value that counts as one part against the limit on a formula's size."""
    return replace(value, size=1) if isinstance(value, Live) else value


def _whom(compiler: FormulaCompiler) -> Who:
    """Return whether the effect being compiled is on its owner or on its target."""
    return Who.ME if compiler.on_me else Who.TARGET


def _heal(compiler: FormulaCompiler, file: EffectFile) -> Iterator[Effect]:
    """Compile an effect's `heal`, unless it is always 0. It fails on one immune to `healing`."""
    if compiler.value(file.heal) != 0:
        compiler.outcomes.heals |= not compiler.on_me
        heal = kinds.Heal(compiler.on_me, compiler.node(file.heal, "healing"))
        can_be_healed = can_affect(compiler.ruleset, _whom(compiler), ["healing"], limits=None)
        test = compiler.test(can_be_healed, "healing")
        yield heal if test is None else If(test, [heal], [])


def _stabilize(compiler: FormulaCompiler, file: EffectFile) -> Iterator[Effect]:
    """Compile an effect's `stabilize`. Like healing, it lets a spell be aimed at the fallen."""
    compiler.outcomes.heals |= not compiler.on_me
    yield kinds.Stabilize(compiler.on_me, compiler.node(file.stabilize, "stabilize"))


def _give(compiler: FormulaCompiler, file: EffectFile) -> Iterator[Effect]:
    """Compile an effect's `gives`. Each mark goes only to a combatant who is not immune to it."""
    for grant in file.gives:
        mark = compiler.ruleset.mark_named(grant.mark)
        if not compiler.on_me:
            compiler.outcomes.marks.append(mark)
        lasts = compiler.node(grant.lasts, f"how long {mark.name} lasts") if grant.lasts else None
        give = kinds.Give(compiler.on_me, compiler.node(grant.amount, mark.name), mark, lasts)
        if grant.ends_on:
            compiler.ruleset.await_endings(grant.ends_on)
            give.ends_on = [*mark.ends_on, *grant.ends_on]
        tags = tags_of_mark(compiler.ruleset, grant.mark)
        is_susceptible = can_affect(compiler.ruleset, _whom(compiler), tags, limits=None)
        if is_susceptible != 0:  # at 0, everyone in the scenario is immune
            test = compiler.test(is_susceptible, mark.name)
            yield give if test is None else If(test, [give], [])


def _zone(compiler: FormulaCompiler, file: EffectFile) -> Iterator[Effect]:
    """Compile an effect's `zone`: areas that give a mark to those inside them."""
    for zone in file.zone:
        # A zone with no radius of its own takes the area of its spell.
        radius: object = zone.radius
        if not radius and compiler.gear:
            radius = compiler.gear.values["spell.area"]
        if not isinstance(radius, int | Fraction) or not radius:
            raise input_error(zone.written, "this zone needs a `radius`, in feet")
        has_spells_shape = not (zone.radius or zone.follows or compiler.on_me)
        # Its effects come later, with the spell's numbers but none of the values rolled so far.
        inside = compiler.but(on_me=False, named=lambda _: None, inside=(), riders=(), later=None)
        on_entering = inside.effects(_on_entering(zone, compiler.ruleset.diagnostics))
        on_staying = inside.effects([*zone.then, *zone.each_turn])
        on_entering, on_staying = map(inside.if_within_limits, (on_entering, on_staying))
        yield MakeZone(
            mark=compiler.ruleset.mark_named(zone.mark),
            on_entering=Trigger(name="zone", moment=Moment.EVERY, effects=on_entering, quiet=True),
            on_staying=Trigger(name="zone", moment=Moment.EVERY, effects=on_staying, quiet=True),
            affects=Relation(zone.affects),
            radius=int(radius) // FEET,
            has_spells_shape=has_spells_shape,
            lasts=compiler.node(zone.lasts, "how long a zone lasts") if zone.lasts else None,
            on_me=compiler.on_me,
            follows=zone.follows,
        )


def _on_entering(zone: ZoneFile, diagnostics: Diagnostics) -> list[EffectFile]:
    """Return the effects on one who enters a zone: its mark, its `then`, and those of each turn."""
    written: list[dict[str, object]] = [{"gives": zone.place("mark")}]
    if zone.each_turn:  # these repeat on each of its turns, for as long as it has the zone's mark
        written.append(
            {
                "after": "target.next_turn_in",
                "only_one": f"turn in {zone.mark}",
                "if": f"target.up and target.{plain(zone.mark)}",
                "then": [*(effect.written for effect in zone.each_turn), "again"],
            }
        )
    return [*(generated_effect(effect, zone, diagnostics) for effect in written), *zone.then]


def _summon(compiler: FormulaCompiler, file: EffectFile) -> Iterator[Effect]:
    """Compile an effect's `summon`, and refuse a member that is not declared `summoned`."""
    ruleset = compiler.ruleset
    lineup = ruleset.names.lineup
    for summons in file.summon:
        members = lineup.find(summons.member)
        if members is None:
            known = [group.name for group in lineup.groups if group.file.summoned]
            raise unknown(summons.member, "member to summon", known)
        if not all(lineup.group_of[index].file.summoned for index in members):
            cause = f"{quote(summons.member)} is in the fight from the start"
            raise input_error(summons.member, cause, "Give it `summoned: true`")
        # A summoned creature bears a hidden mark, and is dismissed when that ends.
        mark = ruleset.mark_named(ruleset.hidden_mark("summoned"))
        mark.triggers = [Trigger(name="", moment=Moment.MARK_ENDS, effects=[Dismiss()], quiet=True)]
        lasts = compiler.node(summons.lasts, "how long a summons lasts") if summons.lasts else None
        count = compiler.node(summons.count, "how many are summoned")
        yield Summon(members=members, count=count, mark=mark, lasts=lasts, on_me=compiler.on_me)


def _remove(compiler: FormulaCompiler, file: EffectFile) -> Iterator[Effect]:
    """Compile the removal of marks."""
    return (
        kinds.Remove(compiler.on_me, Number(1), compiler.ruleset.mark_named(name))
        for name in file.removes
    )


def _remove_own(compiler: FormulaCompiler, file: EffectFile) -> Iterator[Effect]:
    """Compile the removal of what the effect's own action gave of some marks."""
    return (
        kinds.Remove(compiler.on_me, Number(1), compiler.ruleset.mark_named(name), only_own=True)
        for name in file.removes_own
    )


def _change_pools(
    compiler: FormulaCompiler, written: Mapping[str, str], sign: int
) -> Iterator[Effect]:
    """Compile a change to each of these pools: a gain if `sign` is 1, and a loss if it is -1."""
    for pool, source in written.items():
        amount = arithmetic.combine("*", Fraction(sign), arithmetic.whole(compiler.value(source)))
        node = compiler.ruleset.purposes.rolled(arithmetic.live(amount), pool)
        yield kinds.ChangePool(compiler.on_me, node, compiler.pool(pool, compiler.on_me))


def _amount_only(kind: Callable[[bool, Node], Effect], key: str) -> _Build:
    """Return the function that compiles a kind of effect whose one value is an amount.

    For example, `push: 10` has the key `push`, and becomes the engine's class `kinds.Push`.
    """
    return lambda compiler, file: [kind(compiler.on_me, compiler.node(getattr(file, key), key))]


_Build = Callable[[FormulaCompiler, EffectFile], Iterator[Effect] | list[Effect]]


def _strike(compiler: FormulaCompiler, file: EffectFile) -> list[Effect]:
    """Compile attacks that take no time, with the weapon in hand or the one under `using`."""
    return [kinds.Strike(compiler.node(file.strike, "strike"), slug(file.using))]


EFFECT_KINDS: dict[str, _Build] = {
    "harm": _harm,
    "bleed": _amount_only(kinds.Bleed, "bleed"),
    "heal": _heal,
    "stabilize": _stabilize,
    "kill": _amount_only(kinds.Kill, "kill"),
    "wither": _amount_only(kinds.LowerMaxHp, "wither"),
    "tell": lambda compiler, file: [kinds.Tell(compiler.on_me, Number(1), str(file.tell))],
    "gives": _give,
    "removes": _remove,
    "spend": lambda compiler, file: _change_pools(compiler, file.spend, sign=-1),
    "gain": lambda compiler, file: _change_pools(compiler, file.gain, sign=1),
    "delay": _amount_only(kinds.Delay, "delay"),
    "interrupt": _amount_only(kinds.BreakOff, "interrupt"),
    "counter": _amount_only(kinds.Counter, "counter"),
    "identify": _amount_only(kinds.Identify, "identify"),
    "push": _amount_only(kinds.Push, "push"),
    "leave": _amount_only(kinds.Leave, "leave"),
    "zone": _zone,
    "removes-own": _remove_own,
    "summon": _summon,
    "end-spell": _amount_only(kinds.EndSpell, "end_spell"),
    "strike": _strike,
}
