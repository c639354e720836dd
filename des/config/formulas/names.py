"""This module gives values to names that are known only in play: facts and measures."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple, TypeVar, cast

from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, LiveWord, Value
from des.config.formulas.formula import Path
from des.config.formulas.scope import dotted, plain
from des.config.formulas.sheet import SheetStats
from des.config.formulas.stats import Stats
from des.config.resolve import extras, house_rules
from des.config.resolve.lineup import Lineup
from des.documents.document import NAMED, Section, slug, table_or_empty
from des.documents.problems import InputError, input_error, suggest, unknown
from des.engine.choice import facts, measures
from des.engine.choice.facts import Fact
from des.engine.choice.readings import FactOf, Reader, StatOf, Total, Who
from des.engine.plan.clock import Clock
from des.engine.plan.formulas import Node
from des.engine.plan.rules import Mark
from des.engine.rules.pools import Level
from des.formats import traits
from des.formats.ruleset_file import CHANNEL, KINDS, RulesetFile
from des.formats.scenario_file import MemberFile

WHO = {who.value: who for who in Who}
_NOT_VERBS = ("nothing", "wait")  # an action that does one of these goes by its own name
# This makes a node from a fact's reader, and the fact's value when there is no such combatant.
Bind = Callable[[Reader, int], Node]


_WORD_FACTS = ("phase", "action", "spell")
_IN_NATIVE_TICKS = (
    *("tick", "ticks_spent", "ticks_left"),
    *("ticks_in_action", "ticks_aimed", "ticks_held"),
)


class TickUnits(NamedTuple):
    """These are the seconds in a tick of a scenario's clock, and in a tick of its ruleset."""

    clock: Fraction
    native: Fraction


T = TypeVar("T")


class Names:
    """This class gives a value to each name that no stat block, term or option defines.

    In its methods, `path` is a name split at its dots, and `source` is the formula that errors
    point to. `others` are further valid names, which an error may suggest.
    """

    def __init__(
        self, ruleset: RulesetFile, clock: Clock, lineup: Lineup, stats: Stats, pools: list[str]
    ) -> None:
        """Keep what names are resolved against. The compiler fills in the rest as it goes."""
        self.ruleset = ruleset
        self.own_rulesets: list[RulesetFile] = []  # of members, who may add actions and phases
        self.clock = clock
        self.lineup = lineup
        self.stats = stats
        self.pools = pools  # the names of the pools, by index
        self.stat_names: set[str] = set()  # keys and terms that can be read of any combatant
        self.sheets: list[SheetStats] = []  # for each of the lineup's groups
        self.map_has_cover = True
        self.known_gear: Callable[[], list[str]] = self.gear  # with all that the catalog has
        self.marks: dict[str, Mark] = {}  # by slug
        self.given: dict[str, Value] = {}  # values that generated effects refer to by name
        self._cache: dict[Hashable, Any] = {}  # the results of `once`
        self._spellings: dict[str, dict[str, str]] = {}  # "action" or "phase": names by slug

    @cached_property
    def odd(self) -> tuple[str, ...]:
        """Return the names that are not identifiers, such as `acolyte-1`, the longest first.

        The parser has to be given them, or it would read that one as a subtraction.
        """
        names = {*self.lineup.names(), *self.gear(), *self.ruleset.marks}
        # A dot inside a name is taken to join two names, unless a member is really called that.
        odd = [name for name in names if not name.isidentifier() and "." not in name.strip(".")]
        odd += [group.name for group in self.lineup.groups if "." in group.name]
        return tuple(sorted(odd, key=lambda name: (-len(name), name)))

    def gear(self, members: list[int] | None = None) -> list[str]:
        """Return the names of the gear that these combatants carry; by default, everyone's."""
        if members is None:
            groups = self.lineup.groups
        else:
            groups = [self.lineup.group_of[index] for index in members]
        files = {id(group): group.file for group in groups}.values()  # each stat block once
        return [
            str(gear.name) for file in files for gear in (*file.weapons, *file.spells, *file.items)
        ]

    def in_action(self, path: Path, source: str, others: Iterable[str]) -> Value:
        """Return the value of a name in a ruleset, an order or a tactic, such as `target.hp`."""
        first = plain(path[0])
        if len(path) == 1:  # as in `round`, or `hp` for one's own
            value = self._of_fight(first)
            if value is None:
                value = self._of_who(Who.ME, first, source)
            if value is None:
                known = [*others, *facts.OF_FIGHT, *self._combatant_names(), "slot", "seconds"]
                raise unknown(path[0], "name", known, source)
            return value
        if first in WHO and len(path) == 2:  # as in `target.hp`
            value = self._of_who(WHO[first], plain(path[1]), source)
            if value is None:
                known = [*self._combatant_names(), *sorted(self.stat_names)]
                raise unknown(path[1], "fact", known, source)
            return value
        if first in WHO and self.lineup.find(path[0]) is None:  # as in `target.block.hit_dice`
            raise self._too_deep(path, source)
        # What is left is like `orcs.standing`, or else a typo in a name such as `weapon.damage`.
        same_prefix = [name for name in others if name.startswith(f"{first}.")]
        if same_prefix and self.lineup.find(path[0]) is None:
            raise unknown(".".join(path), "name", same_prefix, source)
        return self._of_members(path, source, list(WHO))

    def _too_deep(self, path: Path, source: str) -> InputError:
        """Return the error for a name with two dots or more after `target` or the like."""
        who, inner, last = path[0], ".".join(path[1:]), plain(path[-1])
        fix = f"Define a term such as `my_value: {inner}`, and read `{who}.my_value`"
        if last in self.stat_names or self.is_fact(last):
            fix = f"Did you mean `{who}.{last}`? If not: {fix[0].lower()}{fix[1:]}"
        cause = f"`{who}.` takes one key, term or fact, and `{inner}` has a dot in it"
        return input_error(source, cause, fix)

    def of_anyone(self, path: Path, source: str, others: Iterable[str], marked: bool) -> Value:
        """Return the value of a name in a rule that is compiled once for all combatants.

        With `marked`, a stat includes what marks add to it.
        """
        name = dotted(path)
        if name in self.stat_names:
            return self.stats.of(Who.ME, name, source, marked)
        return self.in_action(path, source, self._stats_in_order())

    def _stats_in_order(self) -> Iterator[str]:
        """Yield the names of the stats. They are sorted only if asked for, as by an error."""
        yield from sorted(self.stat_names)

    def is_fact(self, name: str) -> bool:
        """Return whether a name is one of the engine's facts, such as `hp` or `round`."""
        return name in facts.OF_FIGHT or name in facts.OF_COMBATANT

    def is_known(self, name: str) -> bool:
        """Return whether a name with no dot means something in a condition."""
        if self._of_fight(name) is not None:
            return True
        return self._of_who(Who.ME, name, name) is not None

    def _of_who(self, who: Who, name: str, source: str) -> Value | None:
        """Return one combatant's pool, stat, mark or fact of this name, or None if unknown."""
        if name == "behind_cover" and not self.map_has_cover:
            return Fraction(0)  # as a constant, it lets the rules for cover be compiled away
        if name in self.pools:
            return self.once(("pool", who, name), lambda: self._pool_level(who, name))
        is_mark = slug(name) in self.marks  # a mark or a fact hides a stat of the same name
        if name in self.stat_names and not (is_mark or self.is_fact(name)):
            return self.stats.of(who, name, source)
        if not is_mark and (value := self._of_stat_block(who, name, source)) is not None:
            return value
        read = partial(self._fact_or_mark, name, _bind_who(who), source)
        # With one value for each name, the sums that are made of them are shared too.
        return self.once(("fact", who, name), read) if is_mark or self.is_fact(name) else read()

    def _pool_level(self, who: Who, pool: str) -> Live:
        """Return how much someone has left in the pool of this name."""
        level = Level(self.pools.index(pool))
        if who is Who.ME:
            return Live(level)
        # `Level` reads one's own pool, so another's is read as a stat that is never a constant.
        block_count = len(self.lineup.groups)
        return Live(StatOf(who, formulas=[level] * block_count, unmarked=[None] * block_count))

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Return the result of `work_out`, which is computed only once for each key."""
        if key not in self._cache:
            self._cache[key] = work_out()
        return cast("T", self._cache[key])

    def of_each(self, who: Who, read: Callable[[MemberFile], int]) -> Fraction | Live:
        """Return a value that in play is `read(stat block)` for whichever combatant `who` is."""
        return self.stats.each(who, [int(read(group.file)) for group in self.lineup.groups])

    def has_mark(self, who: Who, name: str) -> Fraction | Live:
        """Return whether someone has the ruleset's mark of this name."""
        return arithmetic.combine("!=", self.mark_amount(who, name), Fraction(0))

    def mark_amount(self, who: Who, name: str) -> Live:
        """Return how much someone has of the ruleset's mark of this name."""
        return Live(FactOf(who, facts.amount_of(self.marks[slug(name)]), absent=0))

    def is_made_immune(self, who: Who, tags: Sequence[str]) -> Fraction | Live:
        """Return whether someone has a mark that makes it immune to any of these."""
        names = [name for name, mark in self.ruleset.marks.items() if mark.gives_immunity_to(*tags)]
        return arithmetic.junction([self.has_mark(who, name) for name in names], either=True)

    def _of_stat_block(self, who: Who, name: str, source: str) -> Value | None:
        """Return the value of a name such as `fort_save`, `type_elf` or `immune_to_fire`.

        Any other name is looked for in `given`, and is None if it is not there.
        """
        save = name.removesuffix("_save")
        if name.endswith("_save") and save in traits.SAVES:
            return self.once(("save", who, save), lambda: self._save_bonus(who, save, source))
        if name.startswith("type_"):
            return self.of_each(who, lambda member: member.is_of(slug(name.removeprefix("type_"))))
        if name.startswith("immune_to_"):
            tag = slug(name.removeprefix("immune_to_"))
            return self.once(("immune", who, tag), lambda: self._is_immune(who, tag))
        return self.given.get(name)

    def _is_immune(self, who: Who, tag: str) -> Fraction | Live:
        """Return whether someone is immune to this, by its stat block or by a mark."""
        always = self.stats.each(who, [int(sheet.is_immune_to(tag)) for sheet in self.sheets])
        return arithmetic.junction([always, self.is_made_immune(who, [tag])], either=True)

    def _save_bonus(self, who: Who, save: str, source: str) -> Value:
        """Return someone's bonus to one kind of saving throw, such as `fort`.

        If its stat block gives none, and the ruleset has an `otherwise` for it, that stat is used.
        """
        saves = [save, *self.ruleset.saves_in_place_of(save)]
        # It is built on the general `save` stat, so that a mark which changes that changes this.
        difference = self.of_each(
            who, lambda member: member.first_save_of(saves) - member.save_bonus
        )
        bonus = arithmetic.combine("+", self.stats.of(who, "save", source), difference)
        declared = self.ruleset.saves.get(save)
        if declared is None or not declared.otherwise:
            return bonus
        return arithmetic.choose(
            self.of_each(who, lambda member: member.has_save_among(saves)),
            lambda: bonus,
            lambda: self.stats.of(who, plain(declared.otherwise), source),
        )

    def in_scenario(self, path: Path, source: str, others: Iterable[str]) -> Value:
        """Return the value of a name in `until` or in a measure.

        A name with no side or member in front is added up over everyone.
        """
        name = plain(path[0])
        if len(path) > 1:
            return self._of_members(path, source, [])
        if name in ("seconds", "tick", "round", "slot"):
            return self.in_action(path, source, others)
        everyone = list(range(len(self.lineup.actors)))
        total = self._total(name, everyone, source)
        if total is None:
            raise unknown(
                path[0], "measure", [*self._total_names(), "seconds", "tick", "round"], source
            )
        return total

    def in_ticks_of(
        self, units: TickUnits, path: Path, source: str, others: Iterable[str]
    ) -> Value:
        """Return what `in_scenario` does, with any count of ticks converted to these units."""
        value = self.in_scenario(path, source, others)
        name = plain(path[-1])
        if name == "ticks_lost":  # this alone is counted in the clock's ticks
            return arithmetic.combine("*", value, self.clock.tick / units.clock)
        if name in _IN_NATIVE_TICKS:
            return arithmetic.combine("*", value, self.clock.native / units.native)
        return value

    def _of_fight(self, name: str) -> Value | None:
        """Return the value of a fact about the whole fight, or None if the name is not one."""
        if name == "seconds":
            ticks = Live(FactOf(Who.ME, facts.clock_ticks, absent=0), timed=True)
            return arithmetic.combine("*", ticks, self.clock.tick)
        if name == "slot":
            return LiveWord(self._is_slot)
        fact = facts.OF_FIGHT.get(name)
        return None if fact is None else _live_fact(fact, _bind_who(Who.ME))

    def _fact_or_mark(self, name: str, bind: Bind, source: str) -> Value | None:
        """Return the value of a fact or a mark, such as `hp` or `prone`, or None if it is unknown.

        `bind` builds the node that reads it: of one combatant, or added up over several. Its second
        argument is the value when there is no such combatant.
        """
        if name in facts.OF_COMBATANT:
            return _live_fact(facts.OF_COMBATANT[name], bind)
        if name == "phase":
            return LiveWord(lambda phase: Live(bind(facts.in_phase(self._phase(phase, source)), 0)))
        if name == "spell":
            return LiveWord(lambda spell: Live(bind(self._casting(spell, source), 0)))
        if name == "action":
            return LiveWord(lambda verb: Live(bind(self._doing(verb, source), 0)))
        for mark in self.marks.values():
            if plain(mark.name) == name:
                return Live(bind(facts.amount_of(mark), 0))
        if self._is_mark_elsewhere(name):  # nobody can have it here
            return Live(bind(lambda who, context: 0, 0))
        return None

    def _is_mark_elsewhere(self, name: str) -> bool:
        """Return whether an extra, or another bundled ruleset, has a mark of this name."""
        return extras.is_mark(name, self.ruleset.written) or any(
            other.find("marks").key(name) for other in house_rules.others()
        )

    def _of_members(self, path: Path, source: str, others: Iterable[str]) -> Value:
        """Return the value of a name that starts with a side or member, like `orcs.standing`."""
        if plain(path[0]) == NAMED and len(path) > 2:  # a prefix that says only that a name follows
            path = path[1:]
        members, rest = self._split_off_members(path, source, others)
        *gear, last = rest
        if gear:  # as in `Ilsa.longbow.hits`
            return self._of_gear(members, ".".join(gear), last, source)
        total = self._total(plain(last), members, source)
        if total is None:
            raise unknown(last, "fact or measure", self._total_names(), source)
        return total

    def _split_off_members(
        self, path: Path, source: str, others: Iterable[str]
    ) -> tuple[list[int], Path]:
        """Return the combatants that the start of a path names, and the rest of the path."""
        # A member's name may have dots in it, so the longest prefix is tried first.
        for split in range(len(path) - 1, 0, -1):
            members = self.lineup.find(".".join(path[:split]))
            if members is not None:
                return members, path[split:]
        names = [name for name in (*others, *self.lineup.names()) if "." not in name]
        raise unknown(path[0], "side or member", names, source)

    def _total(self, name: str, members: list[int], source: str) -> Value | None:
        """Return a measure, pool or fact added up over these combatants, or None if unknown."""

        def bind(read: Reader, absent: int) -> Node:
            # A fact with a large `absent` value, such as a distance, takes the least, not the sum.
            return Total(members, read, ceiling=absent if absent > 1 else 0)

        if name == "seconds_lost":
            return arithmetic.combine(
                "*", _live_fact(measures.OF_MEMBER["ticks_lost"], bind), self.clock.tick
            )
        if name in measures.OF_MEMBER:
            return _live_fact(measures.OF_MEMBER[name], bind)
        if name in self.pools:
            return Live(bind(facts.in_pool(self.pools.index(name)), 0))
        if name in measures.OF_GEAR:
            return Live(bind(measures.of_gear(name, None), 0))
        return self._fact_or_mark(name, bind, source)

    def _of_gear(self, members: list[int], gear: str, counter: str, source: str) -> Live:
        """Return a counter of one piece of gear, such as its hits, summed over these combatants."""
        # A group with `count: 0` has no combatants, so then anyone's gear is a valid name.
        names = {slug(name): name for name in self.gear(members or None)}
        if slug(gear) not in names:
            raise unknown(gear, "weapon, spell or item", names.values(), source)
        if plain(counter) not in measures.OF_GEAR:
            raise unknown(counter, "measure", measures.OF_GEAR, source)
        return Live(Total(members, measures.of_gear(plain(counter), names[slug(gear)]), 0))

    def _combatant_names(self) -> list[str]:
        """Return every name that a formula can read of one combatant."""
        return [*facts.OF_COMBATANT, *map(plain, self.marks), *self.pools, *_WORD_FACTS]

    def _total_names(self) -> list[str]:
        """Return every name that a measure can add up over combatants."""
        return [*measures.OF_MEMBER, *measures.OF_GEAR, "seconds_lost", *self._combatant_names()]

    def _is_slot(self, name: str) -> Fraction | Live:
        """Return whether the fight is in the slot of this name."""
        slots = [slug(slot) for slot in self.ruleset.slots]
        if not slots:
            return Fraction(1)  # with no slots to wait for, any time is the right one
        if name not in slots:
            raise arithmetic.Impossible(f"names no slot. {suggest(name, slots)}")
        return Live(FactOf(Who.ME, facts.in_slot(slots.index(name)), absent=0), timed=True)

    def _doing(self, verb: str, source: str) -> Reader:
        """Return a reader of whether a combatant is doing this action, as in `action == 'cast'`."""
        kind = KINDS.get(verb)
        # `attack` matches every action of that kind, whereas `charge` matches only a charge.
        is_name_of_kind = kind is not None and kind.value == verb
        return facts.doing(self.verb(verb, source), kind if is_name_of_kind else None)

    def _casting(self, spell: str, source: str) -> Reader:
        """Return a reader of whether a combatant is casting this spell, from any slot.

        A spell that nobody here has is allowed if the catalog has it, so a tactic suits any fight.
        """
        members = [group.file for group in self.lineup.groups]
        files = [file for member in members for file in (*member.spells, *member.items)]
        names = [
            str(file.name)
            for file in files
            if slug(spell) in map(slug, (file.name, file.type, file.original))
        ]
        if not names and slug(spell) not in map(slug, self.known_gear()):
            raise unknown(spell, "spell", self.known_gear(), source)
        return facts.casting_one_of(names)

    def _phase(self, name: str, source: str) -> str:
        """Return the ruleset's spelling of a phase, or raise an error if it has none."""
        return self._spelling(name, _phases, "phase", source)

    def verb(self, name: str, source: object) -> str:
        """Return the word for an action as this ruleset spells it, or as some bundled one does."""
        return self._spelling(name, _verbs, "action", source)

    def _spelling(
        self, name: str, names_in: Callable[[Section], list[str]], what: str, at: object
    ) -> str:
        """Return the name of an action or a phase as the ruleset spells it.

        One that only another bundled ruleset has is allowed, so that a tactic suits them all.
        `what` is "action" or "phase", `names_in` lists those of a ruleset, and errors point `at`.
        """
        if what not in self._spellings:
            files = (self.ruleset, *self.own_rulesets)
            names = [spelling for file in files for spelling in names_in(file.written)]
            # They are reversed so that the first spelling of a name wins.
            self._spellings[what] = {slug(spelling): spelling for spelling in reversed(names)}
        by_slug = self._spellings[what]
        if slug(name) in by_slug:
            return by_slug[slug(name)]
        for other in house_rules.others():
            if slug(name) in map(slug, names_in(other)):
                return name
        raise unknown(name, what, by_slug.values(), at)


def verb_of(name: str, order: object, does: object) -> str:
    """Return the word that orders use for an action: its `order`, its `does`, or else its name."""
    if order:
        return str(order)
    if isinstance(does, str) and does and does not in _NOT_VERBS:
        return str(slug(does))
    return str(name)


def _verbs(ruleset: Section) -> list[str]:
    """Return every verb that an order may have under this ruleset."""
    actions = ruleset.find("actions").items()
    verbs = [verb_of(name, action.find("order"), action.find("does")) for name, action in actions]
    return list(dict.fromkeys([*verbs, "best", "charge", "abort", "loose", "switch"]))


def _phases(ruleset: Section) -> list[str]:
    """Return the names of all the phases in a ruleset's actions and penalties."""
    names = [CHANNEL]
    for action in ruleset.find("actions").values():
        names += map(str, table_or_empty(action.find("phases")))
    for rule in table_or_empty(ruleset.find("breaks")).values():
        penalty = table_or_empty(rule).find("penalty")
        names += map(str, table_or_empty(penalty))
    return names


@cache
def _bind_who(who: Who) -> Bind:
    """Return a function that builds a node to read a fact of this combatant."""
    return lambda read, absent: FactOf(who, read, absent)


@lru_cache(arithmetic.SHARED)
def _live_fact(fact: Fact, bind: Bind) -> Live:
    """Return a fact as a value that is read in play."""
    return Live(bind(fact.read, fact.absent), timed=fact.timed)
