"""`des.tournament` rates agents in a round robin."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Unpack

from des.api.result import Result
from des.api.result_files import Paths, ResultFiles
from des.api.studies import Options, finish, load_with, open_session
from des.config.scenario import Scenario, ScenarioLike
from des.documents.document import where_of
from des.documents.problems import Where, input_error
from des.show.notes import MORE_SIDES, VariantNotes, on_lopsided
from des.study import limits
from des.study.axes import split
from des.study.checkpoint import fingerprint
from des.study.odds import check_measures, measure_names
from des.study.ratings import cycles, rate
from des.study.results import TournamentData, Venue
from des.study.seeds import MAX_FIGHTS, in_range
from des.study.session import Variant
from des.study.sweep import check_variants
from des.study.tournament import Scores, Seat, contested_sides, seating_changes, try_out

DEFAULT_FIGHTS = 400


@dataclass(frozen=True, kw_only=True, repr=False)
class Tournament(TournamentData, Result):
    """A tournament holds the ratings of agents, and how each pair fared."""


def tournament(
    scenario: ScenarioLike | list[ScenarioLike] | list[Scenario] | list[str],
    agents: str | Iterable[object],
    n: int = DEFAULT_FIGHTS,
    *,
    rulesets: Iterable[str | os.PathLike[str]] = (),
    seed: int | None = None,
    measures: str | Iterable[str] = (),
    out: Paths = None,
    overwrite: bool = False,
    **options: Unpack[Options],
) -> Tournament:
    """Rate agents: each pair plays `n` fights, half from each side, in each scenario and ruleset.

    An agent is a name, a path or a class. `out` saves and resumes, as in `sweep`.
    """
    n = in_range(n, "the number of fights", 1, MAX_FIGHTS)
    each_way = (n + 1) // 2  # half of the fights, rounded up
    where = where_of(agents) or Where("agents", trusted=True)
    entrants = _entrants(agents, where)
    given = list(scenario) if isinstance(scenario, list | tuple) else [scenario]
    if isinstance(rulesets, str):
        rulesets = [rulesets]
    changes = [{"ruleset": ruleset} for ruleset in rulesets]
    if not given:
        raise input_error(None, "a tournament needs a scenario")
    seatings_per_venue = len(entrants) * (len(entrants) - 1)
    check_variants(len(given) * max(1, len(changes)) * seatings_per_venue)
    loaded = [load_with(source, options) for source in given]
    for venue in loaded:
        venue.refuse_a_day("`tournament`")
    # A venue is one scenario under one ruleset.
    venues = [base.changed(change) for base in loaded for change in changes or [{}]]
    names, texts = try_out(venues, entrants, where)
    measured = measure_names(measures)
    for venue in venues:
        check_measures(venue, measured)
    seats, variants = _seatings(venues, entrants, names, where)
    study = fingerprint("tournament", texts, names, each_way, measured)
    files = ResultFiles(out, "tournament", study, seed, overwrite)
    variant_notes = VariantNotes()
    scores = Scores(seats, each_way, measured, variant_notes.add)
    with open_session(options, measured, None, files.checkpoint) as session:
        session.play(variants, files.seed, each_way, scores.take)
    pairs = scores.pairs(range(len(venues)))
    result = Tournament(
        name=", ".join(dict.fromkeys(venue.name for venue in venues)),
        game=venues[0].game,
        seed=files.seed,
        fights=session.fights,
        complete=not session.interrupted,
        notes=variant_notes.notes() + _notes_on_sides(venues, scores),
        typical=scores.first.odds(files.seed).typical,
        scenario=variants[0].build().text,
        study=study,
        ratings=rate(names, pairs),
        pairs=pairs,
        cycles=cycles(names, pairs),
        seatings=scores.seatings,
        venues=[
            Venue(venue.name, venue.ruleset, scores.pairs([index]), venue.game)
            for index, venue in enumerate(venues)
        ],
    )
    return files.save(finish(session, result))


def _entrants(agents: str | Iterable[object], where: Where) -> list[object]:
    """Return the agents as a list, and refuse too few or too many."""
    entrants: list[object] = list(split(agents) if isinstance(agents, str) else agents)
    if not 2 <= len(entrants) <= limits.AGENTS:
        cause = f"a tournament takes from 2 agents to the limit of {limits.AGENTS}"
        fix = "List them as in default,brawler"
        raise input_error(where, f"{cause}, not {len(entrants):,}", fix)
    return entrants


def _notes_on_sides(venues: list[Scenario], scores: Scores) -> list[str]:
    """Return notes on any sides beyond the first two, and on any side that nearly always wins."""
    notes = [MORE_SIDES] if any(len(venue.sides) > 2 for venue in venues) else []
    notes += [on_lopsided(venues[index], side, share) for index, side, share in scores.lopsided()]
    return notes


def _seatings(
    venues: list[Scenario], entrants: Sequence[object], names: list[str], where: Where
) -> tuple[list[Seat], list[Variant]]:
    """Return a seat and its variant for each pair of agents, each way round, in each venue.

    A seat says which agent plays which side. The two lists are in the same order.
    """
    seats = []
    variants = []
    for number, venue in enumerate(venues):
        sides = contested_sides(venue)
        place = f" in {venue.name} under {venue.ruleset}" if len(venues) > 1 else ""
        for a, b in itertools.combinations(range(len(entrants)), 2):
            for side_a, side_b in (sides, sides[::-1]):
                seats.append(Seat(number, names[a], names[b], side_a, side_b))
                label = (
                    f"{names[a]} ({venue.sides[side_a]}) against {names[b]} ({venue.sides[side_b]})"
                )
                seating = seating_changes(venue, {side_a: entrants[a], side_b: entrants[b]}, where)
                variants.append(Variant(label + place, venue, seating))
    return seats, variants
