"""A ruleset is prepared for one scenario: its clock, its marks, and its formulas' scopes.

A *term* is a named formula of the ruleset. A *scope* holds the names that a formula can read.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from fractions import Fraction
from functools import partial
from zlib import crc32

from des.config.formulas import in_hand, stat_names
from des.config.formulas.arithmetic import Live, Value, Word, combine, exact
from des.config.formulas.formula import Formula, Path
from des.config.formulas.names import Names, verb_of
from des.config.formulas.scope import Results, Scope, dotted, own_terms, plain
from des.config.formulas.sheet import SheetStats, read_stats
from des.config.formulas.stats import Purposes, Stats
from des.config.resolve import extras
from des.config.resolve.lineup import Lineup, MemberGroup
from des.config.resolve.member_rules import ruleset_with, shared_rule_error
from des.documents import limits
from des.documents.cache import Cache
from des.documents.diagnostics import STRICT, Diagnostics
from des.documents.document import Section, slug, text, where_of
from des.documents.problems import InputError, input_error, quote, unknown
from des.engine.choice import facts
from des.engine.plan.clock import Clock, Rounds
from des.engine.plan.dice import Dice
from des.engine.plan.rules import GIVER_MOMENTS, Kind, Mark, Moment, Stacking
from des.engine.rules.marks import Change
from des.formats.effect_file import (
    ANY_ATTACK,
    NEED_ORIGINS,
    EffectFile,
    OfferFile,
    RollFile,
    TriggerFile,
)
from des.formats.model import Model
from des.formats.order_file import OrderFile
from des.formats.ruleset_file import (
    ActionFile,
    KeysFile,
    MarkFile,
    RulesetFile,
    TiesFile,
    WordsFile,
    formulas_of,
)
from des.formats.scenario_file import ArmorFile, MemberFile, ScenarioFile, SpellFile, WeaponFile
from des.formats.traits import Chance
from des.formats.values import Time, refuse_ambiguous

# The terms that the compiler reads by name, and the roll of an action that names none.
REQUIRED_TERMS = (
    "backfires",
    "damage_taken",
    "dead_at",
    "falls_at",
    "field_margin",
    "free_step_every",
    "range_increments",
    "stalemate_rounds",
    "time_limit_rounds",
    "usual_ac",
    "weapon_reach",
    "squares_across",
)
OPTIONAL_TERMS = (
    "added_attack_penalty",
    "added_attacks",
    "can_take_free_step",
    "can_use",
    "dice_factor",
    "first_aid_succeeds",
    "hides_spells",
    "leading",
    "lowest_hp",
    "lunge",
    "moves_beside",
    "shot_strays",
    "pairs_weapons",
    "repeat_save_after",
    "short_rest_minutes",
    "long_rest_minutes",
    "long_rest_restores_max_hp",
)
# What `damage_taken` can read of the defences that apply. Points come off, and shares multiply.
DEFENCE_NAMES = ("best_points", "total_points", "least_share", "greatest_share", "all_shares")
FROM_WEAPON = "from_weapon"  # in `damage_taken`, whether defences against `weapons` apply
SAVE_NAME = "save_name"  # in a roll, the word for which save it is
SAVE_BONUS = "save_bonus_against"  # what the target adds, for what the save is against
SAVE_ADVANTAGE = "save_advantage_against"  # whether it has advantage against that
FLIGHT = "flight"  # an option that a ruleset need not have
USUAL_ROLLS = {Kind.ATTACK: "attack", Kind.CAST: "spell", Kind.USE: "spell"}
SPELL_ATTACK = "spell-attack"  # the roll of a spell that has to hit
_DEFINING_SECTIONS = ("keys", "terms", "options", "marks", "breaks")
# The variants of a sweep share their ruleset and most of their stat blocks.
_RESULTS_CACHE = Cache(64)
_NAMES_CACHE = Cache(1024)
_STATS_CACHE = Cache(256)
# Pydantic reuses the schema of a model that is built already, so the shared ones are built first.
for _model in (EffectFile, TriggerFile, ArmorFile, OrderFile, KeysFile, TiesFile, WordsFile):
    _model.model_rebuild()
_NOBODY = MemberFile.read(None)


class Ruleset:
    """This is a ruleset as one scenario plays it, with the tables that all its members share.

    Formulas are compiled in one of its scopes. `scope` has the stats of a blank stat block.
    `anyone` reads those of whoever `me` is in play, and `anyone_unmarked` ignores their marks.
    """

    def __init__(
        self, scenario: ScenarioFile, file: RulesetFile, lineup: Lineup, diagnostics: Diagnostics
    ) -> None:
        """Set up the clock, the scopes and the marks, and the copies for members with `rules`."""
        self.diagnostics = diagnostics
        self._set_file(file)
        self.native = _native_tick(file)  # in seconds
        self.distance = scenario.distance
        tick = self.native
        if scenario.tick is not None:
            tick *= scenario.tick.exact(self.native, file.round)
        self.clock = Clock(self.native, tick, is_divided=bool(file.slots or file.turns))
        self.rounds = Rounds(self.clock, file.start, file.round, list(map(str, file.slots)))
        self.rounds.has_turns = file.turns is not None
        self.rounds.rerolls_turns = file.turns is not None and file.turns.rolled == "each round"
        self.member_pools = [
            plain(name) for name, pool in file.pools.items() if pool.of == "member"
        ]
        self.moments: list[Moment] = []  # those that the engine has to watch for
        self.listened_for: list[Moment] = []  # those that a trigger awaits in other combatants
        self._harm_types: dict[str, int] = {}  # the bit for each damage type
        self._hidden_marks: dict[str, str] = {}  # each one's key, by what it remembers
        self._surprisers = [  # the side and the chance of each member that can surprise
            (group.side, group.file.surprises)
            for group in lineup.starting_groups
            if group.file.surprises.needed
        ]
        self._value_slots: dict[tuple[str, str], int] = {}

        self.purposes = Purposes()
        self.stats = Stats(self.purposes)
        self.names = Names(file, self.clock, lineup, self.stats, self.member_pools)
        self.names.sheets = [
            self.stats_of(member_group.file, member_group.side_file.players)
            for member_group in lineup.groups
        ]
        terms = _terms_of(file)
        values = self.stats_of(_NOBODY, players=False).values | stat_names.NO_GEAR
        values |= {"ruleset.round": Fraction(file.round), "ruleset.tick": self.native}
        values["ruleset.has_turns"] = Fraction(file.turns is not None)
        values["ruleset.turn"] = Fraction(file.round * file.rounds_in_turn)
        self.scope = Scope("this ruleset", values, terms, self.names.in_action)
        self.scope.lasting, marked_results = self._result_caches()
        self.names.stat_names = {*values, *terms} - stat_names.NO_GEAR.keys()
        self.anyone = Scope("anyone", {}, {}, partial(self.names.of_anyone, marked=True))
        self.anyone_unmarked = Scope("anyone", {}, {}, partial(self.names.of_anyone, marked=False))

        self.mark_files = {slug(name): mark for name, mark in file.marks.items()}
        # The stats that some mark changes. The engine knows each by its index here.
        self.changed_stats = list(dict.fromkeys(self._stats_changed()))
        self.marks = self.names.marks
        self.marks.update(
            {slug(name): self._new_mark(name, mark) for name, mark in file.marks.items()}
        )
        changes = {stat: Live(Change(index)) for index, stat in enumerate(self.changed_stats)}
        self._marked = self.scope.marked(changes, marked_results)
        # It is empty at first, so that the copies made below have no copies of their own.
        self._by_member: dict[str, Ruleset] = {}
        self._by_member = {
            member_group.name: self._with_member_rules(member_group.file.rules)
            for member_group in lineup.groups
            if member_group.file.rules
        }
        if self._by_member:
            for mark in file.marks.values():
                self._refuse_own_value(mark.pace)
                self._refuse_own_value(mark.most or "0")
        for group in lineup.groups:
            rules = self.of(group)
            unmarked, marked_scope = rules.scopes_of(group)
            self.stats.unmarked.append(rules.armed(unmarked, group))
            self.stats.marked.append(rules.armed(marked_scope, group))

    def _set_file(self, file: RulesetFile) -> None:
        """Set the attributes that come straight from the file, which a member's `rules` alter."""
        self.file = file
        self.actions = _by_verb(file)
        self.break_files = {slug(name): rule for name, rule in file.breaks.items()}
        # What formulas come to depends only on these, so a change to an action keeps it.
        self._definitions = tuple(map(file.written.find, _DEFINING_SECTIONS))

    def _result_caches(self) -> tuple[Results[Value], Results[Value]]:
        """Return the caches of evaluated formulas: one without marks, and one with them."""
        return _RESULTS_CACHE.by_identity(self._definitions, lambda: (Results(), Results()), STRICT)

    @property
    def files(self) -> list[RulesetFile]:
        """Return the shared ruleset's file, and then that of each member with its own `rules`."""
        return [self.file, *self.names.own_rulesets]

    def of(self, group: MemberGroup) -> Ruleset:
        """Return the ruleset as this member plays it.

        All with no `rules` of their own share this one.
        """
        return self._by_member.get(group.name, self)

    def _with_member_rules(self, rules: object) -> Ruleset:
        """Return a copy with a member's `rules` merged in. It shares the clock, marks and names."""
        own = copy(self)
        merged = ruleset_with(self.file.written, rules, self.diagnostics)[0]
        own._set_file(RulesetFile.read(merged, self.diagnostics))
        own.scope = self.scope.within("", _terms_of(own.file))
        own.scope.lasting, marked = own._result_caches()
        own._marked = own.scope.marked(self._marked.changes, marked)
        self.names.own_rulesets.append(own.file)
        return own

    def _refuse_own_value(self, source: str) -> None:
        """Refuse a member's own `rules` that change any term which this formula reads.

        The formula is one that has a single value for the whole fight, such as a mark's pace.
        """
        for own in self._by_member.values():
            _, names_read = self.scope.traced(source)
            for name in names_read:
                if (term := own.scope.terms.get(name)) != self.scope.terms.get(name):
                    raise shared_rule_error(name, term)

    def stats_of(self, member: MemberFile, players: bool) -> SheetStats:
        """Return a stat block's values in this game. `players` is true on the players' side."""
        declared = map(self.file.written.find, ("sheet", "types", "features"))
        read = partial(read_stats, member, players, self.file, self.diagnostics)
        return _STATS_CACHE.by_identity((member, players, *declared), read, self.diagnostics)

    def scopes_of(self, group: MemberGroup) -> tuple[Scope, Scope]:
        """Return two scopes for a stat block: as written, and with its marks in play."""
        stats = self.stats_of(group.file, group.side_file.players)
        surprise = self._surprise_chance(group)
        values = stats.values | stat_names.of_chance("block.side_surprised", surprise)
        values["block.is_hero"] = exact(self.names.lineup.is_hero(group))
        terms = own_terms(group.file.own_keys.without(*self.file.sheet)) | stats.choices
        # Apply what its features add: to a value directly, and to a term by wrapping its formula.
        for number, (stat, change) in enumerate(stats.changes):
            scope = self.scope.within(group.name, terms, **values)
            name = plain(stat)
            if name in values:
                values[name] = combine("+", scope.amount(name), scope.amount(change))
            elif name in scope.terms:
                before = f"{name}_before_feature_{number}"
                terms[before] = scope.terms[name]
                terms[name] = text(f"{before} + ({change})", where_of(change))
            else:
                raise unknown(stat, "key or term", sorted(self.names.stat_names))
        if group.file.has("hp_formula"):
            values["block.hp"] = exact(
                _hit_points(group, self.scope.within(group.name, terms, **values))
            )
        unmarked = self.scope.within(group.name, terms, **values)
        marked = self._marked.within(group.name, terms, **values)
        unmarked.read = marked.read = {}  # one record of the names read through either
        return unmarked, marked

    def maximum_hp(self, group: MemberGroup) -> Dice:
        """Return the dice for a member's maximum hit points, which may be a plain number."""
        if not group.file.has("hp_formula"):
            return group.file.written_hp
        unmarked, _ = self.scopes_of(group)
        return Dice([], _hit_points(group, unmarked))

    def armed(self, scope: Scope, group: MemberGroup) -> Scope:
        """Return the scope for rules that use no gear, which read the weapon in hand's keys."""
        return in_hand.armed(scope, self.file.keys_.weapon, group.file.weapons)

    def _surprise_chance(self, group: MemberGroup) -> Chance:
        """Return the chance that a member's side is surprised: as written, or else by stealth.

        Of the enemies that have `surprises`, the one with the highest chance counts.
        """
        if group.side_file.has("surprised"):
            return group.side_file.surprised
        enemies = (chance for side, chance in self._surprisers if side != group.side)
        return max(enemies, key=lambda chance: chance.probability, default=Chance())

    def hidden_mark(self, name: str) -> str:
        """Return the name of a mark that does nothing, for a rule to remember something by.

        `name` says what is remembered. The mark is made the first time that it is asked for.
        """
        key = self._hidden_marks.setdefault(name, f"token-{len(self._hidden_marks)}")
        if key not in self.marks:
            self.marks[key] = self._new_mark(key, MarkFile.model_construct(quiet=True))
        return plain(key)

    def ticks(self, time: Time) -> int:
        """Return a time in whole native ticks, rounded up."""
        return time.ticks(self.native, self.file.round)

    def term(self, name: str) -> str:
        """Return a formula for a term that every ruleset must define."""
        assert name in REQUIRED_TERMS
        if name not in self.scope.terms:
            fix = "Start the ruleset with `extends: d20`"
            raise input_error(self.file.written, f"the ruleset does not define `{name}`", fix)
        return text(name, getattr(self.scope.terms[name], "where", None))

    def moves_beside(self) -> bool:
        """Return whether the game lets any move run beside another action."""
        return bool(self.scope.number(self.term_or("moves_beside", "0")))

    def term_or(self, name: str, default: str) -> str:
        """Return a formula for a term that a ruleset may lack, or else the `default` formula."""
        assert name in OPTIONAL_TERMS
        if name not in self.scope.terms:
            return default
        return text(name, where_of(self.scope.terms[name]))

    def number(self, name: str, least: int = 0, most: int = limits.NUMBER) -> int:
        """Return the value of a term that is the same for everyone, so may not read a stat."""
        term = self.term(name)
        _, names_read = self.scope.traced(term)
        for read in names_read:
            if read in self.scope.values and not read.startswith("ruleset."):
                raise input_error(
                    term, f"`{name}` is the same for everyone, so it cannot read `{read}`"
                )
        self._refuse_own_value(term)
        return self.scope.whole(term, least, most)

    def slots(self, action: ActionFile) -> int:
        """Return the slots of the round that an action may begin in: bit n is set for slot n."""
        known = [slug(slot) for slot in self.file.slots]
        for slot in action.slots:
            if slug(slot) not in known:
                raise unknown(slot, "slot", known)
        return sum({1 << known.index(slug(slot)) for slot in action.slots})  # a set: each once

    def mark_named(self, name: str) -> Mark:
        """Return the compiled mark of this name, or raise an error with the likely one."""
        if slug(name) not in self.marks:
            known = [key for key, mark in self.marks.items() if not mark.quiet]
            raise unknown(name, "condition", [*known, *self._extras(extras.is_mark)])
        return self.marks[slug(name)]

    def roll_named(self, name: str) -> RollFile:
        """Return the roll of this name, or raise an error with the likely one."""
        for key, roll in self.file.rolls.items():
            if slug(key) == slug(name):
                return roll
        raise unknown(name, "roll", [*self.file.rolls, *self._extras(extras.is_roll)])

    def _extras(self, is_wanted: Callable[[str, Section], bool]) -> list[str]:
        """Return the names of the wanted conditions and traits that this ruleset may load."""
        written = self.file.written
        return [name for name in extras.names(written) if is_wanted(name, written)]

    def offers_during(self, roll: str) -> list[tuple[str, OfferFile]]:
        """Return the offers that are made in the middle of this roll, each with its name."""
        names = [roll, ANY_ATTACK] if self.roll_named(roll).counts_as == "attack" else [roll]
        return [
            (name, offer) for name, offer in self.file.offers.items() if slug(offer.during) in names
        ]

    def harm_type(self, name: str) -> int:
        """Return the bit that stands for this damage type, giving a new type the next bit."""
        return self._harm_types.setdefault(slug(name), 1 << len(self._harm_types))

    def value_slot(self, roll: str, name: str) -> int:
        """Return the index at which a roll stores a named value, giving a new name the next one."""
        return self._value_slots.setdefault((roll, name), len(self._value_slots))

    def await_moment(self, moment: Moment) -> None:
        """Have the engine look out for this moment."""
        if moment not in self.moments:
            self.moments.append(moment)

    def await_endings(self, ends_on: list[Moment]) -> None:
        """Have the engine watch for each moment in `ends_on` that happens to a mark's giver.

        The moments that happen to its bearer are always checked, so they need no watching.
        """
        for moment in ends_on:
            if moment in GIVER_MOMENTS:
                self.await_moment(moment)

    def tracks_origins(self) -> bool:
        """Return whether any rule ends the marks of one spell or zone, and leaves others'."""
        files: list[Model] = [*self.files, *(group.file for group in self.names.lineup.groups)]
        parts = [part for file in files for part in file.models()]
        if any(isinstance(part, SpellFile) and part.repeats for part in parts):
            return True  # a repeated save may end its spell
        effects = (part for part in parts if isinstance(part, EffectFile))
        return any(effect.has(key) for effect in effects for key in NEED_ORIGINS)

    def usual_roll(self, name: str) -> str:
        """Return the name of a required roll, after checking that this ruleset defines it."""
        if name not in map(slug, self.file.rolls):
            if self.file.game:
                cause = f"the game {self.file.game} has no roll `{name}`"
                raise input_error(self.file.place("game"), cause, "Add it under `rolls`")
            fix = "Start the ruleset with `extends: d20`"
            raise input_error(self.file.written, f"the ruleset has no roll `{name}`", fix)
        return name

    def timed_by(self, action: ActionFile) -> set[str]:
        """Return every name that the action's timing could come to read, through any term."""
        return _NAMES_CACHE.by_identity(
            (*self._definitions, action), partial(self._find_timing_names, action), STRICT
        )

    def _find_timing_names(self, action: ActionFile) -> set[str]:
        """Return every name that the action's phases, or any break's penalty, could read."""
        penalties = [phase for rule in self.file.breaks.values() for phase in rule.penalty.values()]
        formulas = [action.scale, action.instant or "0", *action.gaits.values()]
        for phase in (*action.phases.values(), *penalties):
            formulas += phase.formulas()
        return self.read_by(formulas)

    def read_by(self, formulas: Iterable[str]) -> set[str]:
        """Return every name that these formulas could read, directly or through any term."""
        waiting = list(formulas)
        found: set[str] = set()
        while waiting:
            for name in {dotted(path) for path in Formula(waiting.pop()).names()} - found:
                found.add(name)
                waiting += formulas_of(self.scope.terms.get(name))
        return found

    def check_names(self) -> None:
        """Find misspelt names and clashes, though this scenario may never come upon them."""
        for own in self._by_member.values():
            own.check_names()
        scope, file = self.scope, self.file
        valid: set[Path] = set()
        undefined = _NAMES_CACHE.by_identity((file,), self._undefined_names, self.diagnostics)
        for path, source in undefined:
            if path not in valid:
                with self.diagnostics.continue_on_error():
                    scope.look_up(path, source)  # raises if the name is unknown
                    valid.add(path)
        for name in self._clashes():
            with self.diagnostics.continue_on_error():
                refuse_ambiguous(name, f"`{name}` is already a key of members or gear", "Rename it")
        self._refuse_duplicate_names()
        self._refuse_taken_pool_names()
        self._check_offers()

    def _refuse_taken_pool_names(self) -> None:
        """Refuse a pool whose name a formula would read as something else."""
        for name in self.file.pools:
            if plain(name) in self.scope.terms or self.names.is_fact(plain(name)):
                self.diagnostics.record(
                    input_error(
                        name, f"`{name}` is already a term, a key or a fact", "Rename the pool"
                    )
                )

    def _check_offers(self) -> None:
        """Refuse an offer that does not say when it is made, or that names an unknown roll."""
        for name, offer in self.file.offers.items():
            with self.diagnostics.continue_on_error():
                if not offer.when and not offer.during:
                    raise input_error(name, f"the offer {quote(name)} needs `when` or `during`")
                if offer.during and slug(offer.during) != ANY_ATTACK:
                    self.roll_named(offer.during)  # raises if there is no such roll

    def _refuse_duplicate_names(self) -> None:
        """Refuse two things with one name, as a formula could read only one of them."""
        file, keys = self.file, self.file.keys_
        taken = dict.fromkeys(facts.OF_COMBATANT, "a fact")
        # Weapons and spells may share a key, if they give it the same default.
        only_spells = [
            key for key, default in keys.spell.items() if keys.weapon.get(key) != default
        ]
        for what, names in (
            ("a term or an option", file.terms | file.options),
            ("a key of members", keys.member),
            ("a key of weapons", keys.weapon),
            ("a key of spells", only_spells),
            ("a mark", file.marks),
        ):
            for name in names:
                other = taken.setdefault(plain(name), what)  # what first took the name
                if other != what:
                    with self.diagnostics.continue_on_error():
                        refuse_ambiguous(name, f"`{name}` is already {other}", "Rename one of them")

    def _clashes(self) -> Iterator[str]:
        """Yield each name that the ruleset defines and that members or gear already use."""
        file, values = self.file, self.scope.values
        yield from (
            name for name in (*file.terms, *file.options, *file.pools) if plain(name) in values
        )
        for keys, model in (
            (file.keys_.member, MemberFile),
            (file.keys_.weapon, WeaponFile),
            (file.keys_.spell, SpellFile),
        ):
            taken = {*model.spellings(), *(map(slug, file.sheet) if model is MemberFile else ())}
            yield from (key for key in keys if plain(key) in values or slug(key) in taken)
        yield from (key for key in file.sheet if slug(key) in MemberFile.spellings())

    def _undefined_names(self) -> list[tuple[Path, str]]:
        """Return each name that the ruleset reads but does not define, with its formula.

        Such a name has to be a fact of the fight, such as `target.hp`, or else is a mistake.
        """
        defined = {*self.scope.values, *self.scope.terms, *map(plain, self.file.pools), "lot"}
        defined.update([*DEFENCE_NAMES, FROM_WEAPON, SAVE_NAME, SAVE_BONUS, SAVE_ADVANTAGE])
        for model in self.file.models():
            if isinstance(model, RollFile | EffectFile):
                defined.update(map(plain, model.let))
            if isinstance(model, EffectFile):
                defined.update(map(plain, model.keeps))
        undefined = []
        options = [
            source for option in self.file.options.values() for source in formulas_of(option)
        ]
        for source in (*options, *self.file.formulas()):
            try:
                paths = Formula(source).names()
                undefined += [(path, source) for path in paths if dotted(path) not in defined]
            except InputError as error:
                self.diagnostics.record(error)
        return undefined

    def _stats_changed(self) -> Iterator[str]:
        """Yield each key or term that a mark changes. Refuse any that is unknown or is a word."""
        for file in self.file.marks.values():
            for stat, _ in file.all_changes():
                with self.diagnostics.continue_on_error():
                    if plain(stat) not in self.names.stat_names:
                        raise unknown(stat, "key or term", sorted(self.names.stat_names))
                    if isinstance(self.scope.values.get(plain(stat)), Word):
                        raise input_error(
                            stat, f"{quote(stat)} is a word, so nothing can be added to it"
                        )
                    yield plain(stat)

    def _new_mark(self, name: str, file: MarkFile) -> Mark:
        """Return a new mark.

        Its changes and triggers are filled in later, as they may name other marks.
        """
        self.await_endings(file.ends_on)
        return Mark(
            name=str(name),
            key=crc32(name.encode()),
            changes=[None] * len(self.changed_stats),
            pace=self.scope.whole(file.pace),
            helpless=file.helpless,
            incapacitates=file.incapacitates,
            flees=file.flees,
            keeps_away=file.keeps_away,
            spares_giver=file.spares_giver,
            forbids=file.forbidden_kinds,
            forbids_spells="spells" in file.forbids,
            on_target=file.on_target,
            ends_on=file.ends_on,
            stacking=Stacking(file.stacks),
            most=self.scope.whole(file.most) if file.most else limits.NUMBER,
            triggers=[],
            quiet=file.quiet,
        )


def _by_verb(file: RulesetFile) -> dict[str, list[tuple[str, ActionFile]]]:
    """Group the ruleset's actions by the word that orders use for them."""
    actions: dict[str, list[tuple[str, ActionFile]]] = {}
    for name, action in file.actions.items():
        verb = verb_of(name, action.order, action.does)
        actions.setdefault(slug(verb), []).append((name, action))
    return actions


def _terms_of(file: RulesetFile) -> dict[str, object]:
    """Return every formula that a ruleset names: its keys' defaults, its terms and its options."""
    own_keys = file.keys_.member | file.keys_.weapon | file.keys_.spell
    return {
        plain(name): formula for name, formula in (own_keys | file.terms | file.options).items()
    }


def _native_tick(file: RulesetFile) -> Fraction:
    """Return the seconds in one of the ruleset's own ticks."""
    if file.tick is None or file.tick.unit != "seconds":
        raise input_error(file.place("tick"), "a ruleset needs a `tick`, in seconds")
    if file.slots and len(file.slots) != file.round:
        cause = f"`slots` must name each of the round's {file.round} ticks"
        raise input_error(file.place("slots"), cause)
    return file.tick.amount


def _hit_points(group: MemberGroup, scope: Scope) -> int:
    """Return what a member's `hp_formula` comes to. Its `max_hp` wins, if that is written."""
    if group.file.has("max_hp"):
        return group.file.max_hp
    return max(1, scope.whole(group.file.hp_formula, most=limits.NUMBER))
