"""This warns of what users define in a ruleset or under `rules`, but that nothing reads.

It goes by the text, so a part that this fight happens not to reach still counts as read.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from des.config.compile.ruleset import (
    FLIGHT,
    OPTIONAL_TERMS,
    REQUIRED_TERMS,
    SPELL_ATTACK,
    USUAL_ROLLS,
    Ruleset,
)
from des.config.formulas.formula import Formula
from des.config.formulas.scope import plain
from des.config.resolve import library
from des.documents.document import where_of
from des.documents.problems import InputError, Where, nearest, quote
from des.formats.effect_file import EffectFile, OfferFile, RollFile
from des.formats.model import Model
from des.formats.rider_file import RiderFile
from des.formats.ruleset_file import ActionFile, FeatureFile, PhaseFile, RulesetFile, formulas_of
from des.formats.scenario_file import ScenarioFile

# A name's kind, and the name. The kind is "roll", "break" or, for all that formulas name, "value".
Use = tuple[str, str]
_OF_STAT_BLOCK = ("block", "weapon", "spell", "action", "ruleset")


def warn_of_unread(ruleset: Ruleset, scenario: ScenarioFile, has_python_agents: bool) -> None:
    """Warn of each term, key, roll, pool or break of the user's that no rule ever reads."""
    parts = [part for file in ruleset.files for part in _parts(file)]
    users_parts = []
    for what, name, part in parts:
        where = _where_user_wrote(part)
        if where:
            users_parts.append((what, name, where))
    if not users_parts:
        return
    search = _search_active_rules(ruleset)
    if has_python_agents:  # they see every pool of a member
        search.follow(("value", name) for name in ruleset.member_pools)
    if any(_key_for(what, name) not in search.read for what, name, _ in users_parts):
        search.follow(search.of_model(scenario))  # the scenario's own formulas may read it
    for what, name, where in dict.fromkeys(users_parts):
        kind, spelled = _key_for(what, name)
        if (kind, spelled) not in search.read:
            same_kind = [other for its_kind, other in search.read if its_kind == kind]
            suggestion = nearest(spelled, same_kind)
            fix = f". Did you mean {quote(suggestion)}?" if suggestion else ""
            ruleset.diagnostics.warn(
                f"{where}: nothing reads the {what} {quote(name)}, so it has no effect{fix}"
            )


def values_read(ruleset: Ruleset, scenario: ScenarioFile) -> set[str]:
    """Return every name that the active rules, or the scenario's own formulas, could read."""
    search = _search_active_rules(ruleset)
    search.follow(search.of_model(scenario))
    return {name for kind, name in search.read if kind == "value"}


def _search_active_rules(ruleset: Ruleset) -> _ReferenceSearch:
    """Return a search that has followed every rule that applies without being named."""
    search = _ReferenceSearch(ruleset, [part for file in ruleset.files for part in _parts(file)])
    search.follow(("value", name) for name in (*REQUIRED_TERMS, *OPTIONAL_TERMS, FLIGHT))
    for file in ruleset.files:
        search.follow(search.of_rules(file))
    for name, feature in ruleset.file.features.items():
        if plain(name) in ruleset.scope.terms:  # it has been loaded
            search.follow([("value", plain(name))])
            search.follow(search.of_model(FeatureFile.read(feature, ruleset.diagnostics)))
    return search


def _parts(file: RulesetFile) -> Iterator[tuple[str, str, object]]:
    """Yield the kind, name and definition of each part that does nothing until it is named."""
    keys = file.keys_.member | file.keys_.weapon | file.keys_.spell
    for what, section in (
        ("term", file.terms),
        ("option", file.options),
        ("key", keys),
        ("roll", file.rolls),
        ("pool", file.pools),
        ("break", file.breaks),
    ):
        yield from ((what, name, part) for name, part in section.items())


def _key_for(what: str, name: str) -> Use:
    """Return the key under which the use of a name is recorded."""
    kind = what if what in ("roll", "break") else "value"
    return kind, plain(name)


def _where_user_wrote(part: object) -> Where | None:
    """Return where a part was written, or None if it comes from a bundled file."""
    written = part.written if isinstance(part, Model) else part
    return where_of(written) if library.is_users(written) else None


class _ReferenceSearch:
    """This follows the references between rules, and collects in `read` all that it reaches."""

    def __init__(self, ruleset: Ruleset, parts: list[tuple[str, str, object]]) -> None:
        """Index the ruleset's `parts`, each of which is its kind, its name and its definition."""
        self.ruleset = ruleset
        self.read: set[Use] = set()
        self._parts: dict[Use, list[object]] = {}
        for what, name, part in parts:
            self._parts.setdefault(_key_for(what, name), []).append(part)
        self._lets = {plain(name): roll.let for name, roll in ruleset.file.rolls.items()}

    def follow(self, uses: Iterable[Use]) -> None:
        """Mark these names as read, and then all that their definitions read in turn."""
        waiting = list(uses)
        while waiting:
            use = waiting.pop()
            if use in self.read:
                continue
            self.read.add(use)
            for part in self._parts.get(use, []):
                if isinstance(part, Model):
                    waiting += self.of_model(part)
                else:
                    waiting += self._of_terms([part])

    def of_rules(self, file: RulesetFile) -> Iterator[Use]:
        """Yield what is read by the parts of a ruleset that apply without being named."""
        yield "break", plain(file.on_abort)
        yield from (("roll", plain(name)) for name in (SPELL_ATTACK, "save"))
        yield from self._of_terms([file.opening])
        yield from (("value", plain(save.otherwise)) for save in file.saves.values())
        for section in (
            file.actions,
            file.marks,
            file.riders,
            file.rider_keys,
            file.triggers,
            file.offers,
            file.before_cast,
            file.on_cast,
        ):
            for model in section.values():
                yield from self.of_model(model)
        yield from self.of_model(file.turns or file.ties)

    def of_model(self, model: Model, hidden: frozenset[str] = frozenset()) -> Iterator[Use]:
        """Yield all that a part of a file reads, at any depth.

        `hidden` are the names that an enclosing `let` defines. A formula that uses such a name
        reads that local value, and not the ruleset's term of the same name.
        """
        yield from _named_by(model)
        lets = model.let if isinstance(model, RollFile | EffectFile) else {}
        inside = hidden | set(map(plain, lets))
        if isinstance(model, OfferFile):
            inside |= set(map(plain, self._lets.get(plain(model.during), ())))
        for name, source in lets.items():  # in `ac: ac + 1`, the second is the one from outside
            yield from self._of_formula(source, hidden | (inside - {plain(name)}))
        for source in model.own_formulas:
            yield from self._of_formula(source, inside)
        yield from self._of_terms(model.own_keys.values())
        if isinstance(model, EffectFile):
            inside |= set(map(plain, self._lets.get(plain(model.roll), ())))
        for part in model.parts:
            yield from self.of_model(part, inside)

    def _of_terms(self, terms: Iterable[object]) -> Iterator[Use]:
        """Yield the names that these terms' formulas read."""
        for term in terms:
            for source in formulas_of(term):
                yield from self._of_formula(source, frozenset())

    def _of_formula(self, source: str, hidden: frozenset[str]) -> Iterator[Use]:
        """Yield each name that a formula reads, except `hidden` ones and those of stat blocks."""
        with suppress(InputError):  # a mistake in it is for whatever works it out to report
            # `weapon.damage` has the owner ["weapon"], and a bare `damage` has none.
            for *owner, name in Formula(source, self.ruleset.names.odd).names():
                is_skipped = plain(owner[0]) in _OF_STAT_BLOCK if owner else plain(name) in hidden
                if not is_skipped:
                    yield "value", plain(name)


def _named_by(model: Model) -> Iterator[Use]:
    """Yield the rolls, pools and breaks that a part of a file names outside its formulas."""
    if isinstance(model, EffectFile):
        yield "roll", plain(model.roll)
        yield from (("value", plain(pool)) for pool in (*model.spend, *model.gain))
    if isinstance(model, RiderFile):
        yield from (("roll", plain(model.roll)), ("value", "rider_dc"))
    if isinstance(model, ActionFile | OfferFile | PhaseFile):
        yield from (("value", plain(pool)) for pool in model.costs)
    if isinstance(model, ActionFile):
        yield "roll", plain(model.roll or USUAL_ROLLS.get(model.kind, ""))
    if isinstance(model, ActionFile | PhaseFile):
        yield "break", plain(model.on_abort)
    if isinstance(model, PhaseFile):
        yield "break", plain(model.on_hit)
