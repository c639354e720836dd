"""From a flat scenario to the plan that the engine plays."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from des.collecting import collecting_seldom
from des.config import limits
from des.config.compile.abilities import Abilities
from des.config.compile.battlefield import Battlefield
from des.config.compile.kits import build_kit
from des.config.compile.marks import fill_marks
from des.config.compile.misplaced import warn_of_misplaced
from des.config.compile.order_compiler import OrderCompiler
from des.config.compile.ruleset import Ruleset
from des.config.compile.tactic_lines import build_tactic
from des.config.compile.unread import warn_of_unread
from des.config.compile.unused_keys import warn_of_unused_keys
from des.config.formats.ruleset_file import RulesetFile
from des.config.formats.scenario_file import ScenarioFile
from des.config.formulas.arithmetic import live
from des.config.formulas.scope import Scope
from des.config.problems import mistake, noting
from des.config.read.document import Section, as_table
from des.config.resolve.catalog import GEAR_LISTS, Catalog
from des.config.resolve.lineup import Group, Lineup
from des.engine.plan.clock import NEVER
from des.engine.plan.lineup import Plan, Recruit
from des.engine.plan.orders import Mind
from des.engine.plan.rules import BUSY_MOMENTS
from des.engine.worth.judge import Judge

MindMaker = Callable[[OrderCompiler], Mind]


@dataclass(frozen=True)
class Built:
    """The plan, with all that it was worked out from."""

    file: ScenarioFile
    ruleset: Ruleset
    lineup: Lineup
    order_compilers: list[OrderCompiler]  # one for each of the lineup's groups
    measures: Scope
    plan: Plan
    unread_keys: list[str]  # the PATHs of those that the user has been warned of


@collecting_seldom()
def build(
    flat: Section, minds: Mapping[str, MindMaker], reserves: Sequence[str] | None = None
) -> Built:
    """Compile a flat scenario.

    `minds` makes the agents that are not tactics. `reserves` is as for a `Lineup`.
    """
    file = ScenarioFile.model_validate(flat)
    lineup = Lineup(file, reserves)
    ruleset = Ruleset(
        file, RulesetFile.model_validate(as_table(file.ruleset, "the ruleset")), lineup
    )
    spans = [_span(ruleset.of(group), group) for group in lineup.groups]
    starting, margin = lineup.at_the_start(), ruleset.number("field_margin", 0, limits.FEET)
    field = Battlefield(file, starting, spans[: len(starting.groups)], margin)
    ruleset.names.map_has_cover = field.terrain.has_cover
    ruleset.check_names()
    fill_marks(ruleset)

    @cache
    def known_gear() -> list[str]:
        return [*ruleset.names.gear(), *Catalog(file.catalog).names(*GEAR_LISTS)]

    recruits: list[Recruit] = []
    order_compilers: list[OrderCompiler] = []
    judge = Judge(len(lineup.groups), lambda kit: order_compilers[kit].options.with_gear)
    for number, group in enumerate(lineup.groups):
        with noting():
            floor, is_reserve = (
                field.floor_for(group, spans[number]),
                number >= len(starting.groups),
            )
            orders = OrderCompiler(Abilities(ruleset.of(group), group), floor, known_gear, judge)
            order_compilers.append(orders)
            agent = group.agent
            mind = (
                minds[agent](orders)
                if agent in minds
                else build_tactic(orders, agent, file.agents[agent])
            )
            kit = build_kit(number, orders, mind)
            joins = ruleset.clock.span(ruleset.ticks(group.file.joins))
            recruits += [
                Recruit(
                    name=lineup.actors[at],
                    side=group.side,
                    kit=kit,
                    dice=number * limits.MEMBERS + at - group.first,
                    shared_dice=number,
                    posts=[] if is_reserve else field.posts[at],
                    joins=NEVER if is_reserve else joins,
                )
                for at in group.indexes
            ]
    measures = Scope("the scenario", {}, {}, ruleset.names.in_scenario, ruleset.names.odd)
    kits = [recruit.kit for recruit in recruits if recruit.joins != NEVER]
    plan = Plan(
        clock=ruleset.clock,
        rounds=ruleset.rounds,
        terrain=field.terrain,
        sides=lineup.sides,
        recruits=recruits,
        ranked=bool(ruleset.file.ties.order),
        ranked_by_round=ruleset.file.ties.rolled == "each round",
        moments=ruleset.moments,
        has_busy_triggers=any(moment in BUSY_MOMENTS for moment in ruleset.moments),
        stalemate=ruleset.clock.span(
            ruleset.number("stalemate_rounds", 1, 10**6) * ruleset.file.round
        ),
        draws_posts=field.draws_posts,
        shares_posts=field.shares_posts,
        longest_reach=max((item.reach for kit in kits for item in kit.items), default=1),
        widest=max((kit.floor.extra + 1 for kit in kits), default=1),
        has_flyers=any(kit.floor.flies for kit in kits),
        time_limit=_time_limit(file, ruleset),
        until=None,
        until_timed=False,
        indexes_crowds=not lineup.is_open,
    )
    if file.until:
        until = live(measures.amount(file.until))
        plan.until, plan.until_timed = until.node, until.timed
    warn_of_unread(ruleset, file, has_python_agents=bool(minds))
    warn_of_misplaced(ruleset)
    unread_keys = warn_of_unused_keys(ruleset, file, order_compilers)
    return Built(file, ruleset, lineup, order_compilers, measures, plan, unread_keys)


def _span(ruleset: Ruleset, group: Group) -> int:
    """How many squares across it is. Under a ruleset that does not say, everyone takes one."""
    scope = ruleset.scopes_of(group)[0]
    if "squares_across" in scope.terms:
        with noting():
            return scope.whole(ruleset.term("squares_across"), 1, limits.SPAN)
    return 1


def _time_limit(file: ScenarioFile, ruleset: Ruleset) -> int:
    native = ruleset.ticks(file.time_limit)
    if not file.has("time_limit"):
        native = ruleset.number("time_limit_rounds", 1) * ruleset.file.round
    if native < 1 or ruleset.clock.span(native) > limits.TICKS:
        fix = f"Use from 1 tick to the limit of {limits.TICKS:,} ticks of the clock"
        raise mistake(file.place("time_limit"), "this time limit is not allowed", fix)
    return ruleset.clock.span(max(native, ruleset.file.start))
