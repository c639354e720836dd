"""This is the compiler's entry point: it turns a flat scenario into the engine's plan."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from des.collecting import collecting_seldom
from des.config.compile.abilities import Abilities
from des.config.compile.battlefield import Battlefield
from des.config.compile.marks import fill_marks
from des.config.compile.misplaced import warn_of_misplaced
from des.config.compile.order_compiler import OrderCompiler
from des.config.compile.ruleset import Ruleset
from des.config.compile.sheets import build_sheet
from des.config.compile.tactic_lines import build_tactic
from des.config.compile.unread import warn_of_unread
from des.config.compile.unused_keys import warn_of_keys_of_other_games, warn_of_unused_keys
from des.config.compile.unused_rules import warn_of_unused_rules
from des.config.formulas.arithmetic import live
from des.config.formulas.scope import Scope
from des.config.resolve.catalog import GEAR_LISTS, Catalog
from des.config.resolve.lineup import Lineup, MemberGroup
from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, as_table, slug
from des.documents.problems import input_error
from des.engine.plan.clock import NEVER
from des.engine.plan.lineup import Plan, RosterEntry
from des.engine.plan.orders import Policy
from des.engine.plan.rules import BUSY_MOMENTS, REACH_MOMENTS, Moment
from des.engine.plan.tables import ANYWHERE
from des.engine.plan.terrain import FEET
from des.engine.utility.evaluator import Evaluator
from des.formats.ruleset_file import RulesetFile
from des.formats.scenario_file import ScenarioFile

PolicyMaker = Callable[[OrderCompiler], Policy]

_TIME_IN_TICKS = re.compile(r"([1-9][0-9]*) ?(ticks?)?")  # "12" or "12 ticks", but not "12s"
_MOST_STALEMATE_ROUNDS = 10**6
_KEYS_OF_TIMES = ("time-limit", "joins", "duration", "lasts", "every", "after", "hold-for", "delay")


class Built(NamedTuple):
    """The plan is kept with everything that it was compiled from."""

    file: ScenarioFile
    ruleset: Ruleset
    lineup: Lineup
    order_compilers: list[OrderCompiler]  # one for each of the lineup's groups
    measures: Scope  # for formulas about the whole fight, such as `until`
    plan: Plan
    unread_keys: list[str]  # the PATHs of those that the user has been warned of


@collecting_seldom()
def build(
    flat: Section,
    policies: Mapping[str, PolicyMaker],
    diagnostics: Diagnostics,
    reserves: Sequence[str] | None = None,
    shares_rules: bool = False,
) -> Built:
    """Compile a flat scenario, which is one that needs no other file, into a plan.

    `policies` makes the agents that are not tactics, by name. `reserves` is passed to `Lineup`.
    A fight of a day `shares_rules` with the others, so it need not read them all.
    """
    file = ScenarioFile.read(flat, diagnostics)
    lineup = Lineup(file, diagnostics, reserves)
    ruleset = Ruleset(
        file,
        RulesetFile.read(as_table(file.ruleset, "the ruleset"), diagnostics),
        lineup,
        diagnostics,
    )
    if ruleset.rounds.has_turns:
        _refuse_times_in_ticks(file, diagnostics)
    spans = [_squares_across(ruleset.of(group), group) for group in lineup.groups]
    starting = lineup.at_the_start()
    margin = ruleset.number("field_margin", 0, limits.FEET)
    field = Battlefield(file, starting, spans[: len(starting.groups)], margin, diagnostics)
    ruleset.names.map_has_cover = field.terrain.has_cover

    @cache
    def known_gear() -> list[str]:
        """Return the name of every weapon, spell and item that a tactic may mention."""
        return [
            *ruleset.names.gear(),
            *Catalog(diagnostics, file.catalog, ruleset.file.content).names(*GEAR_LISTS),
        ]

    ruleset.names.known_gear = known_gear
    ruleset.check_names()
    fill_marks(ruleset)

    roster: list[RosterEntry] = []
    order_compilers: list[OrderCompiler] = []
    evaluator = Evaluator(
        len(lineup.groups),
        lambda sheet: order_compilers[sheet].options.with_gear,
        ruleset.file.round,
    )
    for number, group in enumerate(lineup.groups):
        with diagnostics.continue_on_error():
            floor = field.floor_for(group, spans[number])
            is_reserve = number >= len(starting.groups)
            compiler = OrderCompiler(
                Abilities(ruleset.of(group), group), floor, known_gear, evaluator
            ).for_tactic(file.agents.get(group.agent))
            order_compilers.append(compiler)
            agent = group.agent
            if agent in policies:
                policy = policies[agent](compiler)
            else:
                policy = build_tactic(compiler, agent, file.agents[agent])
            sheet = build_sheet(number, compiler, policy)
            joins = ruleset.clock.span(ruleset.ticks(group.file.joins))
            roster += [
                RosterEntry(
                    name=lineup.actors[index],
                    side=group.side,
                    sheet=sheet,
                    dice=number * limits.MEMBERS + index - group.first,  # unique to the combatant
                    shared_dice=number,
                    posts=[] if is_reserve else field.posts[index],
                    joins=NEVER if is_reserve else joins,
                )
                for index in group.indexes
            ]
    measures = Scope("the scenario", {}, {}, ruleset.names.in_scenario, ruleset.names.odd)
    # The stat blocks that can take part: a reserve counts only if an effect can summon it.
    sheets = [entry.sheet for entry in roster if entry.joins != NEVER or entry.sheet.is_summoned]
    plan = Plan(
        clock=ruleset.clock,
        rounds=ruleset.rounds,
        terrain=field.terrain,
        sides=lineup.sides,
        recruits=roster,
        marks={ruleset.marks[key].name: ruleset.marks[key] for key in ruleset.mark_files},
        ranked=bool(ruleset.file.ties.order),
        ranked_by_round=ruleset.rounds.has_turns or ruleset.file.ties.rolled == "each round",
        moments=ruleset.moments,
        has_busy_triggers=any(moment in BUSY_MOMENTS for moment in ruleset.moments),
        listened_for=ruleset.listened_for,
        watches_steps=Moment.MOVES in ruleset.moments,
        watches_reach=any(moment in REACH_MOMENTS for moment in ruleset.moments),
        tracks_origins=ruleset.tracks_origins(),
        stalemate=ruleset.clock.span(
            ruleset.number("stalemate_rounds", 1, _MOST_STALEMATE_ROUNDS) * ruleset.file.round
        ),
        draws_posts=field.draws_posts,
        shares_posts=field.shares_posts,
        longest_reach=max((item.reach for sheet in sheets for item in sheet.items), default=1),
        lunge=_lunge(ruleset),
        hides_spells=bool(ruleset.scope.number(ruleset.term_or("hides_spells", "0"))),
        widest=max((sheet.floor.extra + 1 for sheet in sheets), default=1),
        has_flyers=any(sheet.floor.flies for sheet in sheets),
        time_limit=_time_limit(file, ruleset),
        until=None,
        until_timed=False,
        indexes_crowds=not lineup.is_open,
    )
    if file.until:
        until = live(measures.amount(file.until))
        plan.until, plan.until_timed = until.node, until.timed
    if not shares_rules:
        warn_of_unread(ruleset, file, has_python_agents=bool(policies))
    warn_of_misplaced(ruleset)
    warn_of_keys_of_other_games(ruleset)
    unread_keys = warn_of_unused_keys(ruleset, file, order_compilers)
    warn_of_unused_rules(ruleset, (compiler.abilities for compiler in order_compilers))
    return Built(file, ruleset, lineup, order_compilers, measures, plan, unread_keys)


def _refuse_times_in_ticks(file: ScenarioFile, diagnostics: Diagnostics) -> None:
    """Record an error for each time that is written in ticks, which mean nothing with turns."""
    for model in file.models():
        for key, value in model.written.items():
            in_ticks = _TIME_IN_TICKS.fullmatch(str(value))
            if slug(key) in _KEYS_OF_TIMES and in_ticks:
                cause = f"`{key}: {value}` is in ticks, but this ruleset has turns and no ticks"
                fix = "Add a unit, as in `3 rounds` or `12s`"
                diagnostics.record(input_error(value, cause, fix))


def _squares_across(ruleset: Ruleset, group: MemberGroup) -> int:
    """Return how many squares across a member is, or 1 if the ruleset does not say."""
    scope, _ = ruleset.scopes_of(group)
    if "squares_across" in scope.terms:
        with ruleset.diagnostics.continue_on_error():
            return scope.whole(ruleset.term("squares_across"), 1, limits.SPAN)
    return 1


def _lunge(ruleset: Ruleset) -> int:
    """Return the squares past its reach at which a blow still lands, or ANYWHERE for no limit."""
    feet = ruleset.scope.number(ruleset.term_or("lunge", "-1"))
    return ANYWHERE if feet < 0 else min(ANYWHERE, feet // FEET)


def _time_limit(file: ScenarioFile, ruleset: Ruleset) -> int:
    """Return the tick of the clock on which the fight is stopped."""
    native_ticks = ruleset.ticks(file.time_limit)
    if not file.has("time_limit"):
        native_ticks = ruleset.number("time_limit_rounds", 1) * ruleset.file.round
    if native_ticks < 1 or ruleset.clock.span(native_ticks) > limits.TICKS:
        fix = f"Use from 1 tick to the limit of {limits.TICKS:,} ticks of the clock"
        raise input_error(file.place("time_limit"), "this time limit is not allowed", fix)
    return ruleset.clock.span(max(native_ticks, ruleset.file.start))  # not before the first tick
