"""This module loads a scenario, and holds it checked and ready to play."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from des.config import shell
from des.config.compile.build import Built, build
from des.config.compile.order_compiler import OrderCompiler
from des.config.compile.params import check_params
from des.config.compile.stand_ins import StandIns
from des.config.formulas.arithmetic import Live, live
from des.config.formulas.names import TickUnits
from des.config.formulas.scope import Scope
from des.config.link import link
from des.config.resolve import library
from des.config.resolve.agents import Given, Roster, mark_trusted, supplied
from des.config.resolve.changes import set_path
from des.config.resolve.flatten import flatten
from des.config.resolve.python_agents import PythonAgent
from des.documents.diagnostics import Diagnostics, collect_errors
from des.documents.document import Section, Text, as_table, from_python, slug, text, where_of
from des.documents.problems import Where, input_error, quote
from des.engine.plan.lineup import Plan
from des.engine.plan.orders import Policy
from des.formats.scenario_file import DEFAULT_GAME, ScenarioFile
from des.wording import rules_named

if TYPE_CHECKING:  # only a scenario with `encounters` waits for these to load
    from des.config.compile.day import DayFight
    from des.config.day import FlatDay, FlatFight

DEFAULT_SCENARIO = "skirmish"
_KEYS_OF_DAYS = ("time_between", "saves_resources")  # they mean nothing without `encounters`
# Values by PATH. As pairs, one PATH may be set twice.
Changes = Mapping[str, object] | Sequence[tuple[str, object]]


class Scenario:
    """A scenario is loaded and checked once, and never changes: `changed` makes a variant.

    `warnings` say where the fight may not be the one that was meant: a guess, a printed value that
    is not played, a file of the user's in place of a bundled one. `notes` say what has no effect.
    A note about something that the user wrote is among the `warnings` too.
    """

    def __init__(
        self,
        written: Section,
        changes: Changes | None = None,
        supplied_agents: list[tuple[str, PythonAgent]] | None = None,
        arguments: list[str] | None = None,
        is_draft: bool = False,
    ) -> None:
        """Apply the changes to a written scenario, then flatten, link and build the result.

        `supplied_agents` are the Python agents that a stored scenario may use, with their names.
        `arguments` load the scenario on the command line, and are None if no command line can.
        A draft is not built until its plan is needed.
        """
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._supplied_agents = supplied_agents or []
        self._arguments = arguments
        self._flat = Section()  # the document that needs no other file
        self._day: FlatDay | None = None
        self._encounters: list[Scenario] = []
        self._day_fights: list[DayFight] = []
        self.stand_ins = StandIns(lambda: self.built.order_compilers)
        with collect_errors(self.warnings) as diagnostics:
            for path, value in all_changes(game=None, ruleset=None, tick=None, more=changes):
                where = where_of(path) or Where(f"set {path}", trusted=True)
                with diagnostics.continue_on_error():
                    document = from_python(mark_trusted(value, where), where)
                    written = set_path(written, text(path, where), document, diagnostics)
                    self._arguments = _arguments_with_change(self._arguments, path, document)
            self._written = written
            roster = self._flatten(written, diagnostics)
            for note in self.notes:
                if library.is_users(note):  # a note remembers where its key was written
                    diagnostics.warn(str(note))
            if roster.python:
                self._flat = self._flat.put("python_agents", roster.hashes())
            self.python_agents = {name: agent for name, agent in roster.python.items() if agent}
            self._policies = {name: partial(self._python_policy, name) for name in roster.python}
            if not is_draft:
                self.built = self._build(diagnostics)

    def _flatten(self, written: Section, diagnostics: Diagnostics) -> Roster:
        """Make the document that needs no other file, and return the agents that it uses."""
        if written.find("encounters") is None:
            roster = Roster(written, self._supplied_agents, self.notes, diagnostics)
            flat = flatten(written, roster, self.notes, diagnostics).without("python_agents")
            self._flat = link(flat, diagnostics)
            for key in filter(None, map(written.key, _KEYS_OF_DAYS)):
                diagnostics.warn(f"{where_of(key)}: `{key}` does nothing without `encounters`")
        else:
            from des.config import day

            written = day.with_agents_of_encounters(written, diagnostics)
            roster = Roster(written, self._supplied_agents, self.notes, diagnostics)
            self._day = day.flatten_day(written, roster, self.notes, diagnostics)
            self._flat = self._day.stored.without("python_agents")
        return roster

    def _build(self, diagnostics: Diagnostics) -> Built:
        """Compile the scenario or, for a day, each of its fights and the list of everyone in it."""
        if self._day is None:
            built = build(self._flat, self._policies, diagnostics)
            check_params([(built.file, built.ruleset.names)], diagnostics)
            return built
        from des.config.compile.day import BuiltFight, build_day_fights

        fights = [self._fight_of_day(fight, diagnostics) for fight in self._day.fights]
        check_params([(one.built.file, one.built.ruleset.names) for one in fights], diagnostics)
        everyone = build(self._day.everyone, self._policies, diagnostics)
        everyone.plan.is_day = True
        if not diagnostics.has_errors:
            parts = [
                BuiltFight(fight.built, flat.names_in_day, flat.rests)
                for fight, flat in zip(fights, self._day.fights, strict=True)
            ]
            self._day_fights = build_day_fights(everyone, parts, self._day.party_keys, diagnostics)
            self._encounters = fights
        return everyone

    def _fight_of_day(self, fight: FlatFight, diagnostics: Diagnostics) -> Scenario:
        """Return one fight of this day, compiled as a scenario of its own."""
        part = copy(self)
        part._day = None
        part._written = part._flat = fight.flat
        part.stand_ins = StandIns(lambda: part.built.order_compilers)
        part._policies = {name: partial(part._python_policy, name) for name in self._policies}
        shares_rules = not fight.has_own_rules
        part.built = build(fight.flat, part._policies, diagnostics, shares_rules=shares_rules)
        return part

    def __copy__(self) -> Scenario:
        """Return a copy that shares this one's documents, and has worked out nothing from them."""
        twin = object.__new__(Scenario)
        vars(twin).update(vars(self))
        for cached in ("built", "plan", "text"):
            vars(twin).pop(cached, None)
        return twin

    @property
    def is_day(self) -> bool:
        """Return whether the scenario has `encounters`.

        Its `plan` then lists everyone in the day, and is not for playing.
        """
        return self._day is not None

    @property
    def encounters(self) -> list[Scenario]:
        """Return each fight of a day as a scenario of its own. A single fight has none."""
        return self._encounters if self.built else []

    @property
    def day_fights(self) -> list[DayFight]:
        """Return the compiled fights of a day, with what passes between them."""
        return self._day_fights if self.built else []

    def refuse_a_day(self, what: str) -> None:
        """Raise an error if the scenario is a day, which `what` cannot take."""
        if self.is_day:
            cause = f"{what} is for a single fight, and this scenario is a day of `encounters`"
            fix = "Write that fight as a scenario of its own"
            raise input_error(self._written.key("encounters"), cause, fix)

    @cached_property
    def built(self) -> Built:
        """Return the plan together with all that it was compiled from."""
        with collect_errors(self.warnings) as diagnostics:
            return self._build(diagnostics)

    @cached_property
    def plan(self) -> Plan:
        """Return the compiled tables that the engine plays."""
        return self.built.plan

    @classmethod
    def from_text(
        cls,
        written: str,
        source: str = "the stored scenario",
        agents: Iterable[object] = (),
    ) -> Scenario:
        """Load a scenario from the JSON that `Scenario.text` gave. Errors cite it as `source`.

        `agents` are the paths or classes of the user's own Python agents. Without them the scenario
        can be read, but not played.
        """
        return _restore(written, source, supplied(agents), arguments=None)

    @staticmethod
    def check_as_typed(written: str, source: str, agents: Iterable[object] = ()) -> None:
        """Refuse ambiguous values in a scenario's JSON, which `from_text` alone would accept.

        The JSON is read as strictly as a file that the user typed, and nothing is built.
        """
        where = Where(source, stored=True, editable=True)
        document = as_table(from_python(json.loads(written), where), "a scenario")
        draft = Scenario(document, supplied_agents=supplied(agents), is_draft=True)
        with collect_errors() as diagnostics:
            ScenarioFile.read(draft._flat, diagnostics)

    def restated(self, written: str, source: str) -> Scenario | None:
        """Load the JSON text `written` as `from_text` would, but without compiling it again.

        If it describes this same scenario, the result shares this one's plan. Otherwise, return
        None.
        """
        agents = supplied(agent.kind for agent in self.python_agents.values())
        other = _restore(written, source, agents, arguments=None, is_draft=True)
        if json.loads(other.text) != json.loads(self.text):
            return None
        other.built = self.built
        other._encounters, other._day_fights = self._encounters, self._day_fights
        other.warnings = list(self.warnings)
        return other

    @cached_property
    def text(self) -> str:
        """Return the whole scenario as one string of JSON that refers to no file."""
        return json.dumps(self._flat, ensure_ascii=False, separators=(",", ":"))

    @property
    def written(self) -> Section:
        """Return the document as it was written, with its changes made and nothing filled in."""
        return self._written

    @property
    def name(self) -> str:
        """Return the scenario's name, which by default is that of its file."""
        return str(self.built.file.name)

    @property
    def game(self) -> str:
        """Return the name of the scenario's game."""
        return str(self.built.ruleset.file.game or DEFAULT_GAME)

    @property
    def ruleset(self) -> str:
        """Return the name of its ruleset."""
        return str(self.built.ruleset.file.name)

    @property
    def rules(self) -> str:
        """Return the names of its game and its ruleset, as in "5e under rounds"."""
        return rules_named([self.game], [self.ruleset])

    @property
    def sides(self) -> list[str]:
        """Return the names of its sides, in the order that they are written."""
        return self.plan.sides

    @property
    def missing_agents(self) -> list[str]:
        """Return the names of the recorded Python agents whose code was not supplied."""
        return [name for name in self._policies if name not in self.python_agents]

    def changed(self, changes: Changes) -> Scenario:
        """Return a variant, with values set by PATH."""
        if not changes:
            return self
        return Scenario(self._written, changes, self._supplied_agents, self._arguments)

    def at_a_table(self, reserves: Sequence[str]) -> Scenario:
        """Return a copy for live play, in which the members named in `reserves` join later."""
        agents = supplied(agent.kind for agent in self.python_agents.values())
        opened = _restore(self.text, "the table", agents, self._arguments, is_draft=True)
        with collect_errors() as diagnostics:
            opened.built = build(opened._flat, opened._policies, diagnostics, reserves)
        return opened

    def draft(self, changes: Mapping[str, object]) -> Scenario:
        """Return a variant that is built and fully checked only when its plan is first needed."""
        return Scenario(
            self._written, changes, self._supplied_agents, self._arguments, is_draft=True
        )

    @property
    def tick_units(self) -> TickUnits:
        """Return the lengths of a tick of its clock and of a tick of its ruleset."""
        return TickUnits(self.plan.clock.tick, self.plan.clock.native)

    def measure(self, name: str, units: TickUnits | None = None) -> Live:
        """Compile a formula for a figure of a finished fight, such as `Ilsa.damage`.

        Ticks are counted in `units`, by default the scenario's, so that variants can be compared.
        """
        scope = self.built.measures
        names = self.built.ruleset.names
        if units is not None and units != self.tick_units:  # this scope converts counts of ticks
            scope = Scope("the scenario", {}, {}, partial(names.in_ticks_of, units), names.odd)
        formula = name if isinstance(name, Text) else text(name, Where("measure"))
        return live(scope.amount(formula))

    def replay(self, seed: int, fight: int | str) -> str:
        """Return the command that plays this fight again."""
        if self._arguments is None:
            return f"des.run(scenario, seed={seed}, fight={fight})"
        return shell.command("run", *self._arguments, "--seed", str(seed), "--fight", str(fight))

    def _python_policy(self, name: str, compiler: OrderCompiler) -> Policy:
        """Return the policy through which one stat block is played by a Python agent."""
        # Only a scenario with a Python agent waits for these to load.
        from des.agent.policy import PythonPolicy
        from des.config.compile.agent_orders import AgentOrders, wake_reasons

        if (agent := self.python_agents.get(name)) is None:
            return _MissingAgentPolicy(name)
        agent_orders = AgentOrders(compiler, name, self.stand_ins)
        reacts_to = wake_reasons(getattr(agent.kind, "reacts_to", ()))
        return PythonPolicy(name, agent.kind, reacts_to, agent_orders, self.replay)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the scenario as its JSON text and its Python agents, to be loaded again."""
        agents = [(str(name), agent) for name, agent in self.python_agents.items()]
        return _restore, (self.text, "the stored scenario", agents, self._arguments)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r} under {self.ruleset}: {' against '.join(self.sides)}>"


class _MissingAgentPolicy(Policy):
    """This policy refuses to play, in place of a Python agent whose code was not supplied."""

    def enlist(self, seed: int, fight: int, combatant: int) -> Policy:
        """Refuse to play, as the agent's code has not been supplied."""
        cause = f"the Python agent {quote(self.name)} is recorded only by its name and hash"
        raise input_error(None, cause, "Supply its file with --agent PATH")


def _restore(
    written: str,
    source: str,
    supplied_agents: list[tuple[str, PythonAgent]],
    arguments: list[str] | None,
    is_draft: bool = False,
) -> Scenario:
    """Load a scenario from its stored JSON, which errors cite as `source`.

    The other parameters are those of `Scenario`.
    """
    where = Where(source, stored=True)
    try:
        stored = json.loads(written)
        if isinstance(stored, dict):
            # Variants mostly have the same ruleset and agents, so they share one copy of each.
            for key in ("ruleset", "agents"):
                stored[key] = _cached_document(json.dumps(stored.get(key)), where)
        document = as_table(from_python(stored, where), "a scenario")
    except (json.JSONDecodeError, RecursionError) as error:
        raise input_error(where, f"the scenario is damaged: {error}") from None
    return Scenario(document, None, supplied_agents, arguments, is_draft)


@lru_cache(maxsize=32)
def _cached_document(written: str, where: Where) -> object:
    """Parse JSON into a document that variants share, so that caches keyed on its identity hit."""
    return from_python(json.loads(written), where)


def _arguments_with_change(
    arguments: list[str] | None, path: str, value: object
) -> list[str] | None:
    """Return command-line arguments plus those that set `path` to `value`.

    Return None if no command line can load the scenario, as when the value is a Python class.
    """
    if arguments is None or _holds_code(value):
        return None
    # --game, --ruleset and --tick are applied before every --set, so one would lose to an
    # earlier --set of the same PATH.
    is_set_already = any(slug(argument).startswith(f"{path}=") for argument in arguments)
    has_own_option = path in ("game", "ruleset", "tick")
    if has_own_option and isinstance(value, str) and not is_set_already:
        return [*arguments, f"--{path}", shell.argument(value)]
    return [*arguments, "--set", shell.setting(path, value)]


def _holds_code(value: object) -> bool:
    """Return whether a document holds a Python agent, at any depth."""
    if isinstance(value, dict):
        return any(map(_holds_code, value.values()))
    if isinstance(value, list):
        return any(map(_holds_code, value))
    return isinstance(value, Given)


def all_changes(
    game: object, ruleset: object, tick: object, more: Changes | None
) -> list[tuple[str, object]]:
    """Return (PATH, value) pairs in the order that they apply: game, ruleset, tick, then `more`."""
    named = {"game": game, "ruleset": ruleset, "tick": tick}
    changes = [(key, value) for key, value in named.items() if value is not None]
    if isinstance(more, Mapping):
        changes.extend(more.items())
    elif more:
        changes.extend(more)
    return changes


ScenarioLike = Scenario | str | os.PathLike[str] | Mapping[str, Any]


def load(
    scenario: ScenarioLike = DEFAULT_SCENARIO,
    *,
    game: str | os.PathLike[str] | None = None,
    ruleset: str | os.PathLike[str] | None = None,
    tick: str | float | None = None,
    set: Changes | None = None,
) -> Scenario:
    """Load a scenario from a path, a bundled name or a mapping, and set values in it by PATH."""
    changes = all_changes(game, ruleset, tick, set)
    if isinstance(scenario, Scenario):
        return scenario.changed(changes)
    warnings: list[str] = []
    with collect_errors(warnings) as diagnostics:
        if isinstance(scenario, Mapping):
            where = Where("the scenario")
            written = from_python(mark_trusted(scenario, where), where)
            name = "scenario"
        else:
            if isinstance(scenario, Path):
                path = scenario
            else:
                path = library.find("scenario", os.fspath(scenario), diagnostics)
            written = library.read(path, diagnostics)
            name = path.stem
        if written.find("name") is None:
            written = written.put("name", text(name, None))
        arguments = None if isinstance(scenario, Mapping) else [shell.argument(os.fspath(scenario))]
        loaded = Scenario(written, changes, arguments=arguments)
        loaded.warnings[:0] = warnings  # those from reading the file come first
        return loaded
