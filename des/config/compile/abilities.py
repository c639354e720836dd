"""A member's abilities are the ruleset's actions, compiled for its scores and its gear.

A *scope* holds the names that a formula can read. A *marked* scope also reads what the member's
conditions change in play. What is special to spells is in `spells.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from des.config.compile import spells
from des.config.compile.defences import DamageKind, threat_tags
from des.config.compile.effects import EffectCompiler
from des.config.compile.formula_compiler import FormulaCompiler
from des.config.compile.marks import is_harmful
from des.config.compile.riders import Riders, generated_effect
from des.config.compile.ruleset import FLIGHT, SPELL_ATTACK, USUAL_ROLLS, Ruleset
from des.config.compile.schedules import (
    Channel,
    ExplainedSchedule,
    ScheduleBuilder,
    in_order,
    stage_of,
)
from des.config.compile.uses import recharge_pool
from des.config.formulas import stat_names
from des.config.formulas.arithmetic import Live, Value, combine, exact, live
from des.config.formulas.names import verb_of
from des.config.formulas.scope import Scope, own_terms, plain
from des.config.resolve.catalog import GEAR_LISTS, gear_name
from des.config.resolve.lineup import MemberGroup
from des.documents import limits
from des.documents.document import Section, slug, text, where_of
from des.documents.problems import InputError, input_error, quote, unknown
from des.engine.choice.readings import FactOf, Who
from des.engine.plan.formulas import Node, Number
from des.engine.plan.rules import Cost, Effect, Kind, Pool
from des.engine.plan.tables import NO_SPELL, Ability, Backfire, Ends, Remark, Retiming, Schedule
from des.engine.plan.terrain import FEET
from des.engine.rules.marks import pace_of
from des.engine.rules.pools import Level
from des.formats.effect_file import EffectFile
from des.formats.ruleset_file import ActionFile
from des.formats.scenario_file import MISSILE, POWERS, SpellFile, WeaponFile
from des.wording import possessive

_RETIMING_CACHE_SIZE = 256
_SCROLLS = ("scroll", "protection-scroll")
_PACE_IN_PLAY = Live(FactOf(Who.ME, lambda combatant, _: pace_of(combatant), 0))


@dataclass(frozen=True, repr=False)
class Carried:
    """A weapon, spell or item of one member."""

    index: int  # in `Abilities.carried`
    name: str
    kind: str  # such as "natural" or "spell"
    file: stat_names.Gear
    scope: Scope  # what its formulas can read, as the stat block is written
    marked: Scope  # the same, with whatever marks its owner has in play
    is_harmful: bool
    save_tags: tuple[str, ...]  # what a spell's save is against, such as fire; none for a weapon
    given: Mapping[str, Value] = field(default_factory=dict)  # set by a routine, such as `off_hand`

    @property
    def spell_level(self) -> int:
        """Return the level of a spell or a magical power, or NO_SPELL if nothing is cast."""
        if not isinstance(self.file, SpellFile) or self.file.reuse_of:
            return NO_SPELL
        return self.file.level if self.scope.values["spell.is_magic"] else NO_SPELL

    @property
    def verb(self) -> str:
        """Return the order word that uses this gear: attack, cast or use."""
        if isinstance(self.file, WeaponFile):
            return "attack"
        return "cast" if self.kind in POWERS else "use"


class CompiledAction(NamedTuple):
    """A compiled ability is kept with the action that it came from, and how it was timed."""

    ability: Ability
    action_name: str
    action: ActionFile
    worked: ExplainedSchedule  # the schedule at normal pace, with the arithmetic behind it
    gait: str
    at_pace: Callable[[int], list[Schedule]]  # slowed, normal or hasted: -1, 0 or 1


class Abilities:
    """This holds one member's gear, pools and actions. Each action is compiled on first use."""

    def __init__(self, ruleset: Ruleset, group: MemberGroup) -> None:
        """Set up the member's formula scopes, and compile its pools and its gear."""
        self.ruleset = ruleset
        self.group = group
        member = group.file
        # Formulas can read the stat block as written, with its marks, or with its weapon too.
        self.scope, self.marked = ruleset.scopes_of(group)
        self.armed = ruleset.armed(self.marked, group)
        self.pools = self._pools("member", self.marked, None)
        self._set_starting_levels()
        self.carried: list[Carried] = []
        self._riders: dict[int, list[EffectFile]] = {}  # cached by gear index
        self._recharges: dict[int, int] = {}  # gear index to the index of its recharge pool
        for section in GEAR_LISTS:
            for file in getattr(member, section):
                self._add_gear(file, section)
        # The kinds of damage that its natural weapons do.
        self.body = tuple(
            DamageKind.of(gear.file, gear.scope, self.ruleset)
            for gear in self.carried
            if gear.kind == "natural"
        )
        # Whether the `needs` of any action compiled so far can come true by the clock alone.
        self.has_timed_needs = False
        self._compiled: dict[tuple[object, ...], CompiledAction | None] = {}  # the cache of `get`

    def get(
        self, verb: str, gear: Carried | None = None, gait: str = "", holds: bool = False
    ) -> CompiledAction | None:
        """Return the action for this order word and gear, or None if the ruleset has none.

        `gait` is a way of moving, such as `run`. With `holds`, the action waits for a trigger.
        """
        gear_key = () if gear is None else (gear.index, *gear.given.items())
        key = (slug(verb), slug(gait), holds, gear_key)
        if key not in self._compiled:
            if match := self._action_for(verb, gear):
                name, action = match
                self._compiled[key] = self._derive(name, action, gear, gait, holds)
            else:
                self._compiled[key] = None
        return self._compiled[key]

    def _action_for(self, verb: str, gear: Carried | None) -> tuple[str, ActionFile] | None:
        """Return the name and definition of the action for this order word and gear, if any."""
        scope = self.scope if gear is None else gear.scope
        actions = self.ruleset.actions.get(slug(verb), [])
        matches = [(name, action) for name, action in actions if scope.number(action.for_)]
        return matches[-1] if matches else None  # a later action overrides an earlier one

    def can_take(self, name: str) -> bool:
        """Return whether the action of this name is for the member, or for any of its gear."""
        if any(entry and entry.action_name == name for entry in self._compiled.values()):
            return True
        verb = next(verb for verb, named in self.ruleset.actions.items() if name in dict(named))
        users: list[Carried | None] = [None, *self.carried]
        if verb in ("attack", "cast", "use"):
            users = [gear for gear in self.carried if gear.verb == verb]
        for gear in users:
            with suppress(InputError):  # its `for` may read what only other gear has
                match = self._action_for(verb, gear)
                if match and match[0] == name:
                    return True
        return False

    def require(
        self, verb: str, gear: Carried | None = None, gait: str = "", holds: bool = False
    ) -> CompiledAction:
        """Return the action for this order and gear, or raise an error if the ruleset has none."""
        derived = self.get(verb, gear, gait, holds)
        if derived is None:
            actions = self.ruleset.file.actions.values()
            if any(action.has("does") and not action.does for action in actions):
                raise InputError  # a misspelt `does` has been noted, and this follows from it
            owner = (self.scope if gear is None else gear.scope).owner
            place = self.ruleset.file.place("actions") if gear is None else gear.file.written
            raise input_error(
                place, f"{self.ruleset.file.name} has no action that lets {owner} {verb}"
            )
        return derived

    def derivation_of(self, ability: Ability) -> CompiledAction:
        """Return the `CompiledAction` for an ability that `get` gave, or for a copy of one."""
        compiled = (entry for entry in self._compiled.values() if entry is not None)
        # A copy shares its original's list of schedules.
        derived = next(entry for entry in compiled if entry.ability.schedules is ability.schedules)
        return derived._replace(ability=ability)

    def spell_named(self, name: str) -> Carried:
        """Return the spell or item of this name, which has to be listed already."""
        for gear in reversed(self.carried):
            if slug(gear.file.name) == slug(name):
                return gear
        raise unknown(name, "spell listed before this one", [gear.name for gear in self.carried])

    def free_step_every(self) -> int:
        """Return the native ticks between the member's free steps, or 0 if it has none."""
        return self.scope.whole(self.ruleset.term("free_step_every"), least=0)

    def first_stage(self, gear: Carried, ready: bool) -> int:
        """Return the index of the phase at which the gear's first use starts.

        `ready` says that the member enters the fight with this gear prepared.
        """
        action = self.require(gear.verb, gear).action
        phase = action.ready_at if ready and action.ready_at else action.starts_at
        return stage_of(phase, in_order(action.phases)) if phase else 0

    def kept_stages(self, gear: Carried) -> int:
        """Return how many leading phases of the gear's action stay done if it is dropped."""
        phases = self.require(gear.verb, gear).action.phases
        kept = [stage for stage, name in enumerate(in_order(phases)) if phases[name].keeps]
        return kept[-1] + 1 if kept else 0

    def reach(self, gear: Carried) -> int:
        """Return how far the gear reaches, in squares."""
        file = gear.file
        if isinstance(file, SpellFile):
            return spells.reach(file, gear.scope, gear.is_harmful)
        if gear.kind in MISSILE:
            # Its `range` is one increment, and the game says how many of those it can shoot.
            increments = gear.scope.whole(self.ruleset.term("range_increments"), least=1, most=100)
            return file.range * increments // FEET
        if file.has("reach"):
            return file.reach // FEET
        return gear.scope.whole(self.ruleset.term("weapon_reach"), FEET, limits.REACH) // FEET

    def _add_gear(self, file: stat_names.Gear, section: str) -> None:
        """Add a weapon, spell or item to what the member carries, with its scopes and its pools."""
        index = len(self.carried)
        name = gear_name(file.name, section, (gear.name for gear in self.carried))
        if isinstance(file, WeaponFile) and not (file.has("damage") or file.has("dice")):
            self.ruleset.diagnostics.record(
                input_error(file.written, f"the weapon {quote(name)} needs `damage` or `base`")
            )
        kind = stat_names.kind_of(file, section)
        if isinstance(file, WeaponFile):
            harmful = True
            names = stat_names.of_weapon(file)
        else:
            harmful = is_harmful(file, self.ruleset)
            casting_time = self.ruleset.ticks(file.casting_time)
            names = stat_names.of_spell(file, kind, self.ruleset.file, casting_time, harmful)
        owner = f"{possessive(self.group.name)} {name}"
        terms = own_terms(file.own_keys)
        holder = "weapon" if isinstance(file, WeaponFile) else "spell"
        names |= self._next_pool_levels(holder)
        scope = self.scope.within(owner, terms, **names)
        marked = self.marked.within(owner, terms, **names)
        save_tags: tuple[str, ...] = ()
        if isinstance(file, SpellFile):
            save_tags = tuple(threat_tags(self.ruleset, file.damage_type, file.condition))
            names = spells.formula_values(self.ruleset, file, marked, harmful, save_tags)
            if file.scaled_range:  # no mark changes a range
                names["spell.range"] = scope.value(file.scaled_range)
            scope, marked = scope.within(**names), marked.within(**names)
        self.pools += self._pools(holder, marked, name)
        if isinstance(file, SpellFile):
            self._set_recharge(file, name, index, marked)
        self.carried.append(Carried(index, name, kind, file, scope, marked, harmful, save_tags))

    def _next_pool_levels(self, holder: str) -> dict[str, Value]:
        """Return, by name, how a formula reads each pool of the weapon or spell being added.

        Those pools are about to be appended to `self.pools`, so their indexes are known already.
        """
        keys = [key for key, pool in self.ruleset.file.pools.items() if pool.of == holder]
        numbered = enumerate(keys, start=len(self.pools))
        return {plain(key): Live(Level(index)) for index, key in numbered}

    def _set_recharge(self, file: SpellFile, name: str, gear_index: int, marked: Scope) -> None:
        """Give a spell that recharges its pool. A `form_of` another spell shares that one's."""
        if file.form_of:
            first_form = self.spell_named(file.form_of)
            if first_form.index in self._recharges:
                self._recharges[gear_index] = self._recharges[first_form.index]
        elif file.has("recharge"):
            self._recharges[gear_index] = len(self.pools)
            compiler = FormulaCompiler(self.ruleset, marked, on_me=True)
            self.pools.append(recharge_pool(compiler, file, name))

    def _pools(self, holder: str, scope: Scope, gear: str | None) -> list[Pool]:
        """Compile the ruleset's pools for one kind of `holder`: member, weapon or spell.

        `gear` names the weapon or spell, and is None for the member's own pools.
        """
        pools = []
        if self.ruleset.rounds.has_turns:  # haste may change what a turn holds
            scope = scope.within(pace=_PACE_IN_PLAY)
        for name, file in self.ruleset.file.pools.items():
            if file.of == holder:
                with self.ruleset.diagnostics.continue_on_error():
                    compiler = FormulaCompiler(self.ruleset, scope, on_me=True, gear=scope)
                    is_by_turn = file.per_turn and self.ruleset.rounds.has_turns
                    # On a timeline, what is there for each turn comes back each round.
                    refill = file.most if file.per_turn and not is_by_turn else file.refill
                    refills = compiler.value(refill or "0") != 0
                    pool = Pool(
                        name=str(name),
                        gear=gear,
                        start=compiler.node(file.start or file.most, name),
                        most=compiler.unrolled(file.most, "a pool's `most`", "Roll its `start`"),
                        refill=compiler.node(refill, name) if refills else None,
                        every=compiler.node(file.every, name),
                        absorbs=file.absorbs,
                        per_turn=file.per_turn,
                    )
                    pools.append(pool)
        return pools

    def _set_starting_levels(self) -> None:
        """Apply the starting levels that the stat block gives under `pools`."""
        compiler = FormulaCompiler(self.ruleset, self.marked, on_me=True)
        for name, level in self.group.file.pools.items():
            with self.ruleset.diagnostics.continue_on_error():
                index = compiler.pool(name, on_me=True)
                if index < len(self.pools):  # or the pool itself has been refused
                    self.pools[index].start = compiler.node(level, name)

    def _derive(
        self, name: str, action: ActionFile, gear: Carried | None, gait: str, holds: bool
    ) -> CompiledAction:
        """Compile one of the ruleset's actions for this member and gear: phases, aim, effects."""
        scope = (self.scope if gear is None else gear.scope).within()  # a copy, changed below
        marked = self.armed if gear is None else gear.marked
        # `later_attack` is the penalty for a later attack of a routine, such as -5.
        to_hit = combine("+", marked.value(action.to_hit), marked.values["later_attack"])
        moves = Fraction(any(phase.has("step") for phase in action.phases.values()))
        marked = marked.within(**{"action.to_hit": to_hit, "action.moves": moves})
        in_play = EffectCompiler(self.ruleset, marked, on_me=False, gear=marked, body=self.body)
        channel = self._channel(action, gear)
        timing = _Timing(action, scope, in_play, _gait(action, gait), holds, channel)
        # A scope notes in `read` each name that its formulas read. This action gets a record of
        # its own, which is merged into the member's at the end.
        read_by_member = scope.read
        scope.read = marked.read = {}
        worked = timing.work_out(scope, pace=0, beat=0)
        phases = worked.schedule.phases
        reads_scroll = action.kind is Kind.USE and gear is not None and gear.kind in _SCROLLS
        casts = action.kind is Kind.CAST or reads_scroll
        before_cast = self.ruleset.file.before_cast.values() if casts else ()
        ability = Ability(
            action=verb_of(name, action.order, action.does),
            name=None if gear is None else gear.name,
            kind=action.kind,
            schedules=timing.on_both_beats(scope, pace=0, even=worked.schedule),
            retiming=timing.retiming(),
            effects=[],
            own_effects=[],
            gives=in_play.outcomes.marks,
            costs=in_play.costs(action.costs | _gear_costs(action, gear)),
            on_begin=in_play.at_once(str(name), [*before_cast, *action.on_begin]),
            gear=-1 if gear is None else gear.index,
            needs=marked.test(action.needs),
            can_use=marked.test(self._can_use(action, gear)),
            backfire=self._backfire(action, in_play),
            slots=self.ruleset.slots(action),
            moves=any(phase.ends is Ends.STEPS for phase in phases),
            is_straight=action.straight,
            remarks=_remarks(action, in_play),
            holds=any(phase.ends is Ends.HOLD for phase in phases),
            has_phase_costs=any(phase.costs is not None for phase in phases),
            is_declared=any(phase.ends is Ends.OWN_TURN for phase in phases),
            beside=action.beside or (action.kind is Kind.MOVE and self.ruleset.moves_beside()),
        )
        if gear is None and any(phase.keeps for phase in phases):
            raise input_error(name, "only the phases of a weapon, spell or item can be kept")
        if action.kind is Kind.MOVE and not ability.moves:
            raise input_error(name, "a move needs a phase with `step`")
        if action.straight and not (ability.moves and action.kind is Kind.ATTACK):
            raise input_error(action.place("straight"), "`straight` is for an attack with a `step`")
        if ability.needs is not None and live(marked.amount(action.needs)).timed:
            self.has_timed_needs = True
        self._set_aim(ability, action, gear)
        if ability.missile or (ability.rolls_to_hit and ability.reach > 1 and ability.area < 0):
            ability.is_led = self._is_led(scope)
            ability.strays = self._strays(in_play)
        self._set_effects(ability, action, gear, in_play)
        ability.uses_asked = "asked" in scope.read  # a phase is as long as the order's `ticks`
        read_by_member.update(scope.read)
        return CompiledAction(ability, str(name), action, worked, timing.gait, timing.at_pace)

    def _channel(self, action: ActionFile, gear: Carried | None) -> Channel | None:
        """Return how a spell goes on after it has first landed, or None if it is not channelled."""
        if gear is None or not isinstance(gear.file, SpellFile) or action.kind not in USUAL_ROLLS:
            return None
        if gear.file.channel <= 1:
            return None
        interval = self.ruleset.file.round
        if gear.file.has("channel_every") and not self.ruleset.rounds.is_divided():
            interval = max(1, self.ruleset.ticks(gear.file.channel_every))
        return Channel(pulses=gear.file.channel, interval=interval)

    def _can_use(self, action: ActionFile, gear: Carried | None) -> str:
        """Return the formula for whether gear can be used now: its `needs`, and `can_use`.

        A spell that is a `reuse_of` another also needs that one to be in effect. The formula is
        "1", or always, for an action that does not itself attack, cast or use an item.
        """
        if gear is None or action.kind not in USUAL_ROLLS:
            return "1"
        if action.automatic:
            return gear.file.needs
        can_use = self.ruleset.term_or("can_use", "1")
        if gear.file.has("needs"):
            can_use = text(f"({can_use}) and ({gear.file.needs})", where_of(gear.file.needs))
        if isinstance(gear.file, SpellFile) and gear.file.reuse_of:
            has_cast_it = spells.reuse_mark(self.ruleset, gear.file.reuse_of)
            return text(f"{can_use} and {has_cast_it}", where_of(can_use))
        return can_use

    def _set_aim(self, ability: Ability, action: ActionFile, gear: Carried | None) -> None:
        """Set whom the ability is aimed at, how far it reaches, and any area that it covers."""
        if gear is not None and action.kind in USUAL_ROLLS:
            ability.aimed = True
            ability.reach = self.reach(gear)
            ability.harmful = gear.is_harmful
            ability.missile = gear.kind in MISSILE
            ability.melee = isinstance(gear.file, WeaponFile) and not ability.missile
            if isinstance(gear.file, SpellFile):
                spells.set_area(ability, gear.file, gear.scope)
                ability.is_quickened = gear.file.quickened
                ability.spell_level = gear.spell_level
                ability.is_spoken = gear.kind in ("spell", *_SCROLLS)
            ability.rolls_to_hit = isinstance(gear.file, SpellFile) and gear.file.rolls_to_hit
            self._set_flight(ability, gear)
        elif action.kind is Kind.STABILIZE:
            ability.reach = 1
        if action.targets and action.kind is not Kind.NOTHING:
            raise input_error(action.place("targets"), "`targets` is for an action with no `does`")
        if action.targets:
            ability.aimed = True
            ability.reach = max(1, action.range // FEET)
            ability.harmful = action.targets == "enemy"
            ability.melee = ability.harmful and ability.reach == 1

    def _set_flight(self, ability: Ability, gear: Carried) -> None:
        """Set how fast the gear's shots fly, if the ruleset has missiles take time to arrive."""
        shots_take_time = FLIGHT in gear.scope.terms and gear.scope.number(FLIGHT)
        if not shots_take_time:
            return
        if gear.file.flight_speed:
            ticks_per_square = Fraction(FEET, gear.file.flight_speed) / self.ruleset.native
            ability.flight_top = ticks_per_square.numerator
            ability.flight_bottom = ticks_per_square.denominator
        elif ability.missile and not gear.file.has("flight_speed"):
            self.ruleset.diagnostics.warn(
                f"{gear.scope.owner} has no `flight_speed`, so its shots arrive at once"
            )

    def _set_effects(
        self, ability: Ability, action: ActionFile, gear: Carried | None, in_play: EffectCompiler
    ) -> None:
        """Compile what happens as the ability lands: its roll, its riders and its own effects."""
        if gear is not None and action.kind in USUAL_ROLLS:  # it attacks, casts or uses an item
            damage_kind = DamageKind.of(gear.file, gear.scope, self.ruleset)
            in_play = in_play.but(damage_kind=damage_kind, save_tags=gear.save_tags)
            self._set_gear_effects(ability, action, gear, in_play.but(on_me=False))
        elif action.kind is Kind.STABILIZE:
            riders = [*action.then, self._first_aid()]
            ability.effects = _roll_with_riders(in_play.but(on_me=False), action.roll, riders)
        else:
            compiler = in_play.but(on_me=not ability.aimed)
            ability.effects = _roll_with_riders(compiler, action.roll, action.then)
        ability.heals = in_play.outcomes.heals and action.kind is not Kind.STABILIZE
        if action.gives is not None:
            self_effect = EffectFile.read(
                Section(gives=action.gives.written), self.ruleset.diagnostics
            )
            ability.own_effects = in_play.but(on_me=True).effects([self_effect])
        _refuse_move_with_effects(ability, action)

    def _set_gear_effects(
        self, ability: Ability, action: ActionFile, gear: Carried, compiler: EffectCompiler
    ) -> None:
        """Compile the roll and riders of an attack, a spell or an item, and any recharge cost."""
        file = gear.file
        if gear.index not in self._riders:
            self._riders[gear.index] = Riders(self.ruleset).of_gear(file)
        if gear.index in self._recharges:
            ability.costs.append(Cost(pool=self._recharges[gear.index], amount=Number(1)))
        usual_roll = SPELL_ATTACK if ability.rolls_to_hit else USUAL_ROLLS[action.kind]
        roll = action.roll or self.ruleset.usual_roll(usual_roll)
        riders = [*self._riders[gear.index], *action.then]
        ability.effects = _roll_with_riders(compiler, roll, riders)
        if isinstance(file, SpellFile):
            ability.effects *= gear.scope.whole(file.rays, 1, limits.BLOWS)  # once for each ray
            all_spells = [other.file for other in self.carried if isinstance(other.file, SpellFile)]
            spells.add_on_cast(ability, file, all_spells, compiler)

    def _first_aid(self) -> EffectFile:
        """Return the effect of tending one who is dying, which the game may let fail."""
        written = {
            "if": self.ruleset.term_or("first_aid_succeeds", "1"),
            "stabilize": 1,
            "else": {"tell": "is not helped by first aid"},
        }
        return generated_effect(written, None, self.ruleset.diagnostics)

    def _is_led(self, scope: Scope) -> bool:
        """Return whether shots are led, and warn if the option to lead them can have no effect."""
        if not scope.number(self.ruleset.term_or("leading", "0")):
            return False
        if self.ruleset.rounds.is_divided():
            reason = f"under {self.ruleset.file.name}, where a move takes no time"
        elif FLIGHT not in scope.terms or not scope.number(FLIGHT):
            reason = "without `flight: true`"
        else:
            return True
        self.ruleset.diagnostics.warn(f"`leading` has no effect {reason}")
        return False

    def _strays(self, in_play: EffectCompiler) -> Node | None:
        """Compile whether a miss strays toward a bystander, or return None if it never does."""
        strays = self.ruleset.term_or("shot_strays", "0")
        return None if in_play.value(strays) == 0 else in_play.node(strays, "a stray shot")

    def _backfire(self, action: ActionFile, in_play: EffectCompiler) -> Backfire | None:
        """Compile the chance that the action backfires, or return None if it never does."""
        if in_play.value(action.backfire) == 0:
            return None
        happens = in_play.node(self.ruleset.term("backfires"), "a backfire")
        return Backfire(
            chance=in_play.node(action.backfire, "a backfire's chance"), happens=happens
        )


class _Timing(NamedTuple):
    """This builds one action's schedules. Those for a bearer of marks are built on demand."""

    action: ActionFile
    scope: Scope
    in_play: EffectCompiler  # for the formulas that are evaluated during the fight
    gait: str
    holds: bool  # whether the action waits for a trigger
    channel: Channel | None

    def work_out(self, scope: Scope, pace: int, beat: int) -> ExplainedSchedule:
        """Return the phases at a `pace` (-1 slowed, 1 hasted) and a `beat` (0 even, 1 odd)."""
        given: dict[str, Value] = {"pace": exact(pace), "beat": exact(beat)}
        if self.gait:
            speed = scope.within(**given).number(self.action.gaits[self.gait])
            given["gait_speed"] = max(Fraction(0), speed)
        marked = self.in_play.scope.within(**given)
        in_play = self.in_play.but(scope=marked, gear=marked)
        builder = ScheduleBuilder(self.action, scope.within(**given), in_play)
        return builder.build(self.holds, self.channel)

    def on_both_beats(
        self, scope: Scope, pace: int, even: Schedule | None = None
    ) -> list[Schedule]:
        """Return the schedules for an even and an odd round. Pass `even` if it is built already."""
        even = even or self.work_out(scope, pace, 0).schedule
        if "beat" not in scope.read:  # no formula asked which round it is
            return [even, even]
        return [even, self.work_out(scope, pace, 1).schedule]

    def at_pace(self, pace: int) -> list[Schedule]:
        """Return the schedules of the action when slowed, at normal pace or hasted."""
        return self.on_both_beats(self.scope, pace)

    def retiming(self) -> Retiming | None:
        """Return how to retime the action under marks, or None if no mark can affect its timing.

        A mark can change the pace, or a stat that the timing reads. Schedules are built in play for
        each set of changes that comes up, and are cached.
        """
        ruleset = self.in_play.ruleset
        names = ruleset.timed_by(self.action) | self.scope.read.keys()
        stats = [index for index, stat in enumerate(ruleset.changed_stats) if stat in names]

        @lru_cache(_RETIMING_CACHE_SIZE)
        def schedules(changes: tuple[int, ...]) -> list[Schedule]:
            """Return the schedules for `changes`: the pace, then the change to each of `stats`."""
            pace, *amounts = changes
            added = {
                ruleset.changed_stats[index]: Fraction(amount)
                for index, amount in zip(stats, amounts, strict=True)
            }
            scope = self.scope.marked(added) if any(added.values()) else self.scope
            return self.on_both_beats(scope, pace)

        return Retiming(stats=stats, schedules=schedules) if stats or "pace" in names else None


def _roll_with_riders(
    compiler: EffectCompiler, roll: str, riders: list[EffectFile]
) -> list[Effect]:
    """Compile the named roll and the riders that follow it or, with no roll, just the riders."""
    return compiler.but(riders=tuple(riders)).roll(roll) if roll else compiler.effects(riders)


def _remarks(action: ActionFile, compiler: FormulaCompiler) -> list[Remark] | None:
    """Compile what the log may say of an action as it ends, or return None if there is nothing."""
    fix = "A fight would then go differently with a log"
    return [
        Remark(words=str(words), test=compiler.unrolled(test, "the test of a remark", fix))
        for words, test in action.remarks.items()
    ] or None


def _gear_costs(action: ActionFile, gear: Carried | None) -> dict[str, str]:
    """Return the `costs` of the gear, if this action uses it and does not merely draw it."""
    return gear.file.costs if gear is not None and action.kind in USUAL_ROLLS else {}


def _refuse_move_with_effects(ability: Ability, action: ActionFile) -> None:
    """Refuse a move that has effects or costs but no phase that lands, as they would not apply."""
    lands = any(phase.lands for phase in ability.schedules[0].phases)
    if action.kind is Kind.MOVE and not lands and (action.then or action.roll or action.costs):
        fix = "Give one of its phases `lands: 1`, or use `on_begin`"
        raise input_error(action.written, "a move never lands, so it has no effects or costs", fix)


def _gait(action: ActionFile, gait: str) -> str:
    """Return the action's gait of this name, or else its first gait.

    An action with at most one gait accepts any of the common names.
    """
    gaits = {slug(name): name for name in action.gaits}
    if slug(gait) in gaits:
        return gaits[slug(gait)]
    is_common = slug(gait) in ("walk", "jog", "sprint", "run")
    if gait and (len(gaits) > 1 or not is_common):
        raise unknown(gait, "gait", gaits)
    return next(iter(action.gaits), "")
