"""The names whose values come only in play: facts about combatants, and tallies."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, LiveWord, Value
from des.config.formulas.formula import Path
from des.config.formulas.scope import dotted, plain
from des.config.formulas.sheet import SheetStats
from des.config.formulas.stats import Stats
from des.config.resolve import extras, house_rules
from des.config.resolve.lineup import Lineup
from des.documents.document import NAMED, Section, slug
from des.documents.problems import suggest, unknown
from des.engine.choice import facts, measures
from des.engine.choice.facts import Fact
from des.engine.choice.readings import FactOf, Reader, StatOf, Total, Who
from des.engine.plan.clock import Clock
from des.engine.plan.formulas import Node
from des.engine.plan.rules import Mark
from des.engine.rules.pools import Level
from des.formats import traits
from des.formats.ruleset_file import KINDS, RulesetFile
from des.formats.scenario_file import MemberFile

WHO = {who.value: who for who in Who}
_NAMELESS = ("nothing", "wait")  # an action that does one of these goes by its own name
Bind = Callable[[Reader, int], Node]


_IN_NATIVE_TICKS = ("tick", "ticks_spent", "ticks_left")


class TickUnits(NamedTuple):
    """The seconds in a tick of a scenario's clock, and in one of its ruleset's own."""

    clock: Fraction
    native: Fraction


T = TypeVar("T")


class Names:
    """Gives a value to each name that no stat block, term or option has."""

    def __init__(
        self, ruleset: RulesetFile, clock: Clock, lineup: Lineup, stats: Stats, pools: list[str]
    ) -> None:
        self.ruleset = ruleset
        self.own_rulesets: list[RulesetFile] = []  # of members, who may add actions and phases
        self.clock = clock
        self.lineup = lineup
        self.stats = stats
        self.pools = pools
        self.stat_names: set[str] = set()  # keys and terms that can be read of any combatant
        self.sheets: list[SheetStats] = []  # for each of the lineup's groups
        self.map_has_cover = True
        self.marks: dict[str, Mark] = {}
        self.given: dict[str, Value] = {}  # values that generated effects refer to by name
        self._worked_out: dict[Hashable, Any] = {}
        self._listed: dict[str, dict[str, str]] = {}

    @cached_property
    def odd(self) -> tuple[str, ...]:
        """Return the names that a formula could not otherwise spell, the longest first."""
        names = {*self.lineup.names(), *self.gear(), *self.ruleset.marks}
        odd = [name for name in names if not name.isidentifier() and "." not in name.strip(".")]
        odd += [group.name for group in self.lineup.groups if "." in group.name]
        return tuple(sorted(odd, key=lambda name: (-len(name), name)))

    def gear(self, members: list[int] | None = None) -> list[str]:
        """Return the names of all that these members carry, or that anyone does."""
        groups = (
            self.lineup.groups if members is None else [self.lineup.group_of[i] for i in members]
        )
        files = {id(group): group.file for group in groups}.values()
        return [str(g.name) for file in files for g in (*file.weapons, *file.spells, *file.items)]

    def in_action(self, path: Path, source: str, others: Iterable[str]) -> Value:
        """Return the value of a name in a ruleset, an order or a tactic, such as `target.hp`."""
        first = plain(path[0])
        if len(path) == 1:
            found = self._of_fight(first)
            if found is None:
                found = self._of_one(Who.ME, first, source)
            if found is None:
                known = [*others, *facts.OF_FIGHT, *self._combatant_names(), "slot", "seconds"]
                raise unknown(path[0], "name", known, source)
            return found
        if first in WHO and len(path) == 2:
            found = self._of_one(WHO[first], plain(path[1]), source)
            if found is None:
                known = [*self._combatant_names(), *sorted(self.stat_names)]
                raise unknown(path[1], "fact", known, source)
            return found
        near = [name for name in others if name.startswith(f"{first}.")]
        if near and self.lineup.find(path[0]) is None:
            raise unknown(".".join(path), "name", near, source)
        return self._of_members(path, source, list(WHO))

    def of_anyone(self, path: Path, source: str, others: Iterable[str], marked: bool) -> Value:
        """Return the value of a name in a rule that is compiled once,
        for whoever `me` is in play.
        """
        name = dotted(path)
        if name in self.stat_names:
            return self.stats.of(Who.ME, name, source, marked)
        return self.in_action(path, source, sorted(self.stat_names))

    def is_fact(self, name: str) -> bool:
        """Return whether a name is one of the engine's facts, such as `hp` or `round`."""
        return name in facts.OF_FIGHT or name in facts.OF_COMBATANT

    def _of_one(self, who: Who, name: str, source: str) -> Value | None:
        """Return the value of a pool, a stat, a mark or a fact of one combatant, or None if it is
        none.
        """
        if name == "behind_cover" and not self.map_has_cover:
            return Fraction(0)
        if name in self.pools:
            level = Level(self.pools.index(name))
            blocks = len(self.lineup.groups)
            return Live(level if who is Who.ME else StatOf(who, [level] * blocks, [None] * blocks))
        if name in self.stat_names and not self.is_fact(name) and slug(name) not in self.marks:
            return self.stats.of(who, name, source)
        found = None if slug(name) in self.marks else self._of_block(who, name, source)
        return self._of_combatant(name, _bind_who(who), source) if found is None else found

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Return a reading of all the stat blocks, cached so that no member has to redo it."""
        if key not in self._worked_out:
            self._worked_out[key] = work_out()
        return cast("T", self._worked_out[key])

    def of_each(self, who: Who, read: Callable[[MemberFile], int]) -> Fraction | Live:
        """Return a number that is read off the stat block of whoever `who` is in play."""
        return self.stats.each(who, [int(read(group.file)) for group in self.lineup.groups])

    def has_mark(self, who: Who, name: str) -> Fraction | Live:
        """Return whether someone has the ruleset's mark of this name."""
        amount = Live(FactOf(who, facts.amount_of(self.marks[slug(name)]), 0))
        return arithmetic.combine("!=", amount, Fraction(0))

    def is_made_immune(self, who: Who, tags: Sequence[str]) -> Fraction | Live:
        """Return whether someone has a mark that makes it immune to any of these."""
        names = [name for name, one in self.ruleset.marks.items() if one.gives_immunity_to(*tags)]
        return arithmetic.junction([self.has_mark(who, name) for name in names], either=True)

    def _of_block(self, who: Who, name: str, source: str) -> Value | None:
        """Return the value of a name such as `fort_save`, `type_elf` or `immune_to_fire`."""
        if (save := name.removesuffix("_save")) != name and save in traits.SAVES:
            saves = [save, *self.ruleset.saves_in_place_of(save)]
            edge = self.of_each(who, lambda one: one.first_save_of(saves) - one.save_bonus)
            return arithmetic.combine("+", self.stats.of(who, "save", source), edge)
        if name.startswith("type_"):
            return self.of_each(who, lambda one: one.is_of(slug(name.removeprefix("type_"))))
        if name.startswith("immune_to_"):
            tag = slug(name.removeprefix("immune_to_"))
            always = self.stats.each(who, [int(one.is_immune_to(tag)) for one in self.sheets])
            return arithmetic.junction([always, self.is_made_immune(who, [tag])], either=True)
        return self.given.get(name)

    def in_scenario(self, path: Path, source: str, others: Iterable[str]) -> Value:
        """Return the value of a name in `until` or in a measure.

        With nobody in front, it is about everyone.
        """
        name = plain(path[0])
        if len(path) > 1:
            return self._of_members(path, source, [])
        if name in ("seconds", "tick", "round", "slot"):
            return self.in_action(path, source, others)
        everyone = list(range(len(self.lineup.actors)))
        found = self._counted(name, everyone, source)
        if found is None:
            raise unknown(
                path[0], "measure", [*self._counted_names(), "seconds", "tick", "round"], source
            )
        return found

    def in_ticks_of(
        self, units: TickUnits, path: Path, source: str, others: Iterable[str]
    ) -> Value:
        """Return what `in_scenario` does, with any count of ticks converted to these units."""
        value, name = self.in_scenario(path, source, others), plain(path[-1])
        if name == "ticks_lost":
            return arithmetic.combine("*", value, self.clock.tick / units.clock)
        if name in _IN_NATIVE_TICKS:
            return arithmetic.combine("*", value, self.clock.native / units.native)
        return value

    def _of_fight(self, name: str) -> Value | None:
        """Return the value of a fact about the whole fight, or None if the name is not one."""
        if name == "seconds":
            ticks = Live(FactOf(Who.ME, facts.clock_ticks, 0), timed=True)
            return arithmetic.combine("*", ticks, self.clock.tick)
        if name == "slot":
            return LiveWord(self._is_slot)
        known = facts.OF_FIGHT.get(name)
        return None if known is None else _live(known, _bind_who(Who.ME))

    def _of_combatant(self, name: str, bind: Bind, source: str) -> Value | None:
        """Return the value of a fact or a mark of a combatant, or None.

        `bind` says whose it is. A mark that only other rulesets have is 0.
        """
        if name in facts.OF_COMBATANT:
            return _live(facts.OF_COMBATANT[name], bind)
        if name == "phase":
            return LiveWord(lambda phase: Live(bind(facts.in_phase(self._phase(phase, source)), 0)))
        if name == "action":
            return LiveWord(lambda verb: Live(bind(self._doing(verb, source), 0)))
        for mark in self.marks.values():
            if plain(mark.name) == name:
                return Live(bind(facts.amount_of(mark), 0))
        if extras.is_mark(name) or any(
            other.find("marks").key(name) for other in house_rules.others()
        ):
            return Live(bind(lambda who, context: 0, 0))
        return None

    def _of_members(self, path: Path, source: str, others: Iterable[str]) -> Value:
        """Return the value of a name that starts with a side or a member,
        such as `orcs.standing`.
        """
        if plain(path[0]) == NAMED and len(path) > 2:
            path = path[1:]
        for split in range(len(path) - 1, 0, -1):
            members = self.lineup.find(".".join(path[:split]))
            if members is not None:
                break
        else:
            names = [*others, *self.lineup.names()]
            raise unknown(path[0], "side or member", [n for n in names if "." not in n], source)
        *gear, last = path[split:]
        if gear:
            return self._of_gear(members, ".".join(gear), last, source)
        found = self._counted(plain(last), members, source)
        if found is None:
            raise unknown(last, "fact or measure", self._counted_names(), source)
        return found

    def _counted(self, name: str, members: list[int], source: str) -> Value | None:
        """Return a measure, a pool or a fact added up over these combatants, or None if it is
        unknown.
        """

        def bind(read: Reader, absent: int) -> Node:
            return Total(members, read, absent if absent > 1 else 0)

        if name == "seconds_lost":
            return arithmetic.combine(
                "*", _live(measures.OF_MEMBER["ticks_lost"], bind), self.clock.tick
            )
        if name in measures.OF_MEMBER:
            return _live(measures.OF_MEMBER[name], bind)
        if name in self.pools:
            return Live(bind(facts.in_pool(self.pools.index(name)), 0))
        if name in measures.OF_GEAR:
            return Live(bind(measures.of_gear(name, None), 0))
        return self._of_combatant(name, bind, source)

    def _of_gear(self, members: list[int], gear: str, counter: str, source: str) -> Live:
        """Return a tally of one weapon or spell, such as its hits,
        added up over these combatants.
        """
        names = {slug(name): name for name in self.gear(members or None)}
        if slug(gear) not in names:
            raise unknown(gear, "weapon, spell or item", names.values(), source)
        if plain(counter) not in measures.OF_GEAR:
            raise unknown(counter, "measure", measures.OF_GEAR, source)
        return Live(Total(members, measures.of_gear(plain(counter), names[slug(gear)]), 0))

    def _combatant_names(self) -> list[str]:
        """Return every name that a formula can read of one combatant."""
        return [*facts.OF_COMBATANT, *map(plain, self.marks), *self.pools, "phase", "action"]

    def _counted_names(self) -> list[str]:
        """Return every name that a measure can add up over combatants."""
        return [*measures.OF_MEMBER, *measures.OF_GEAR, "seconds_lost", *self._combatant_names()]

    def _is_slot(self, name: str) -> Fraction | Live:
        """Return whether the fight is in the slot of this name."""
        slots = [slug(slot) for slot in self.ruleset.slots]
        if not slots:
            return Fraction(1)  # with no slots to wait for, any time is the right one
        if name not in slots:
            raise arithmetic.Impossible(f"names no slot. {suggest(name, slots)}")
        return Live(_bind_who(Who.ME)(facts.in_slot(slots.index(name)), 0), timed=True)

    def _doing(self, verb: str, source: str) -> Reader:
        """Return the fact that a combatant is doing an action of this verb."""
        kind = KINDS.get(verb)
        return facts.doing(self.verb(verb, source), kind if kind and kind.value == verb else None)

    def _phase(self, name: str, source: str) -> str:
        """Return the ruleset's spelling of a phase, or raise an error if it has none."""
        return self._spelling(name, _phases, "phase", source)

    def verb(self, name: str, source: object) -> str:
        """Return the word for an action as this ruleset spells it, or as some bundled one does."""
        return self._spelling(name, _verbs, "action", source)

    def _spelling(
        self, name: str, listed: Callable[[Section], list[str]], what: str, at: object
    ) -> str:
        """Return the name of an action or a phase as the ruleset spells it.

        One that only another bundled ruleset has is allowed, so that a tactic suits them all.
        """
        if what not in self._listed:
            files = (self.ruleset, *self.own_rulesets)
            names = [one for file in files for one in listed(file.written)]
            self._listed[what] = {slug(one): one for one in reversed(names)}
        own = self._listed[what]
        if slug(name) in own:
            return own[slug(name)]
        if any(slug(one) == slug(name) for other in house_rules.others() for one in listed(other)):
            return name
        raise unknown(name, what, own.values(), at)


def verb_of(name: str, order: object, does: object) -> str:
    """Return the word that orders use for an action."""
    return str(
        order or (slug(does) if isinstance(does, str) and does and does not in _NAMELESS else name)
    )


def _verbs(ruleset: Section) -> list[str]:
    """Return every verb that an order may have under this ruleset."""
    actions = ruleset.find("actions").items()
    found = [verb_of(name, action.find("order"), action.find("does")) for name, action in actions]
    return list(dict.fromkeys([*found, "best", "charge", "abort", "loose", "switch"]))


def _phases(ruleset: Section) -> list[str]:
    """Return the names of all the phases in a ruleset's actions and penalties."""
    lists = [action.find("phases") for action in ruleset.find("actions").values()]
    lists += [
        rule.find("penalty")
        for rule in (ruleset.find("breaks") or {}).values()
        if isinstance(rule, Section)
    ]
    return [str(name) for phases in lists if isinstance(phases, Section) for name in phases]


@cache
def _bind_who(who: Who) -> Bind:
    """Return a function that builds a node to read a fact of this combatant."""
    return lambda read, absent: FactOf(who, read, absent)


@lru_cache(arithmetic.SHARED)
def _live(known: Fact, bind: Bind) -> Live:
    """Return a fact as a value that is read in play."""
    return Live(bind(known.read, known.absent), timed=known.timed)
