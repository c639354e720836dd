"""A ruleset made ready for one scenario: its clock, its marks, and the scope of its formulas."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from des.config import limits
from des.config.document import Table, slug, text
from des.config.formats.model import Model
from des.config.formats.ruleset_file import ActionFile, MarkFile, RulesetFile
from des.config.formats.scenario_file import MemberFile, ScenarioFile
from des.config.formats.values import Time
from des.config.formulas import sheet
from des.config.formulas.formula import Formula
from des.config.formulas.names import Names, verb_of
from des.config.formulas.scope import Path, Results, Scope, plain
from des.config.memory import Memory
from des.config.plan.cast import Cast
from des.config.plan.routines import mark_named
from des.config.problems import mistake, note, noting, unknown
from des.engine.clock import Clock
from des.engine.tables import Mark, Rules

_FORMULAS = {
    *("ticks", "least", "if_", "repeat", "lands", "step", "most_steps", "save", "against"),
    *("automatic", "spends", "penalty_if", "for_", "instant", "scale", "needs", "to_hit"),
    *("backfire", "amount", "lasts", "opening", "high", "by_side", "plus", "gaits"),
}
# Every variant of a sweep has the same ruleset, or one of a few.
_RESULTS, _FACTS = Memory(16), Memory(16)


class Rulebook:
    def __init__(self, scenario: ScenarioFile, file: RulesetFile, cast: Cast) -> None:
        self.file = file
        if file.tick is None or file.tick.unit != "seconds":
            raise mistake(file.place("tick"), "a ruleset needs a `tick`, in seconds")
        if file.slots and len(file.slots) != file.round:
            raise mistake(
                file.place("slots"), f"`slots` must name each of the round's {file.round} ticks"
            )
        self.native = file.tick.amount
        tick = self.native
        if scenario.tick is not None:
            tick *= scenario.tick.exact(self.native, file.round)
        self.clock = Clock(self.native, tick, bool(file.slots))
        self.names = Names(file, self.clock, cast)
        own_keys = file.keys_.member | file.keys_.weapon | file.keys_.spell
        terms = {plain(k): v for k, v in (own_keys | file.terms | file.options).items()}
        nobody = sheet.of_member(MemberFile.model_validate(None), players=False)
        self.scope = Scope("this ruleset", nobody | sheet.NO_GEAR, terms, self.names.in_action)
        self.scope.lasting = _RESULTS.by_identity((file,), Results)
        self.marks = self.names.marks
        self.marks.update({slug(name): self._mark(name, mark) for name, mark in file.marks.items()})
        self.actions: dict[str, list[tuple[str, ActionFile]]] = {}
        for name, action in file.actions.items():
            verb = verb_of(name, action.order, action.does)
            self.actions.setdefault(slug(verb), []).append((name, action))

    def ticks(self, time: Time) -> int:
        """In whole native ticks, rounded up."""
        return time.ticks(self.native, self.file.round)

    def term(self, name: str) -> str:
        """A formula for a term that every ruleset must define."""
        if name not in self.scope.terms:
            fix = "Start the ruleset with `extends: d20`"
            raise mistake(self.file.written, f"the ruleset does not define `{name}`", fix)
        return text(name, getattr(self.scope.terms[name], "where", None))

    def number(self, name: str, least: int = 0, most: int = limits.NUMBER) -> int:
        return self.scope.whole(self.term(name), least, most)

    def rules(self) -> Rules:
        file = self.file
        return Rules(
            start=file.start,
            round=file.round,
            slots=[str(slot) for slot in file.slots],
            ranked=bool(file.ties.order),
            ranked_by_round=file.ties.rolled == "each round",
            free_step_every=self.number("free_step_every"),
            range_penalty=self.number("range_penalty"),
            cover=self.number("cover_bonus"),
            bleed=self.number("bleeding"),
            dead_at=self.number("dead_at", -limits.NUMBER, 0),
            stalemate=self.number("stalemate_rounds", 1, 10**6) * file.round,
            prone=mark_named(text("prone", file.written.where), self.marks),
        )

    def check_names(self) -> None:
        """Find misspelt names in every formula, though this scenario may never use it."""
        scope = self.scope
        for path, source in _FACTS.by_identity((self.file,), self._facts_named):
            with noting():
                scope.look_up(path, source)
        for name in (*self.file.terms, *self.file.options):
            if plain(name) in scope.values:
                note(mistake(name, f"`{name}` is already a key of members or gear", "Rename it"))

    def _facts_named(self) -> list[tuple[Path, str]]:
        found, own = [], {*self.scope.values, *self.scope.terms}
        for source in (*_term_formulas(self.scope.terms), *_formulas(self.file)):
            with noting():
                paths = Formula(source).names()
                found += [(p, source) for p in paths if len(p) > 1 or plain(p[0]) not in own]
        return found

    def slots(self, action: ActionFile) -> int:
        known = [slug(slot) for slot in self.file.slots]
        for slot in action.slots:
            if slug(slot) not in known:
                raise unknown(slot, "slot", known)
        return sum({1 << known.index(slug(slot)) for slot in action.slots})

    def _mark(self, name: str, file: MarkFile) -> Mark:
        whole = self.scope.whole
        return Mark(
            name=str(name),
            melee_attack=whole(file.attack) + whole(file.melee_attack),
            missile_attack=whole(file.attack) + whole(file.missile_attack),
            melee_ac=whole(file.ac) + whole(file.melee_ac),
            missile_ac=whole(file.ac) + whole(file.missile_ac),
            damage=whole(file.damage),
            pace=whole(file.pace),
            helpless=file.helpless,
            cover=file.cover,
            on_target=file.on_target,
            ends_on=file.ends_on,
        )


def _term_formulas(terms: Mapping[str, object]) -> Iterator[str]:
    for term in terms.values():
        if isinstance(term, Table):
            yield from term.values()
        elif isinstance(term, str):
            yield term


def _formulas(model: Model) -> Iterator[str]:
    for name in model.model_fields_set - set(Model.model_fields):
        for part in _parts_of(getattr(model, name)):
            if isinstance(part, Model):
                yield from _formulas(part)
            elif name in _FORMULAS and isinstance(part, str):
                yield part


def _parts_of(value: object) -> Iterable[object]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else [value]
