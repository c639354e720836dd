"""`des.tournament`"""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable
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
from des.study.seeds import MOST_FIGHTS, in_range
from des.study.session import Variant
from des.study.sweep import check_variants
from des.study.tournament import Scores, Seat, contested, seating_changes, try_out

DEFAULT_FIGHTS = 400


@dataclass(frozen=True, kw_only=True, repr=False)
class Tournament(TournamentData, Result):
    """The ratings of agents, and how each pair fared."""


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
    each_way = (in_range(n, "the number of fights", 1, MOST_FIGHTS) + 1) // 2
    where = where_of(agents) or Where("agents", trusted=True)
    entrants = list(split(agents) if isinstance(agents, str) else agents)
    if not 2 <= len(entrants) <= limits.AGENTS:
        cause = f"a tournament takes from 2 agents to the limit of {limits.AGENTS}"
        raise input_error(
            where, f"{cause}, not {len(entrants):,}", "List them as in default,brawler"
        )
    given = list(scenario) if isinstance(scenario, list | tuple) else [scenario]
    changes = [{"ruleset": one} for one in ([rulesets] if isinstance(rulesets, str) else rulesets)]
    if not given:
        raise input_error(None, "a tournament needs a scenario")
    check_variants(len(given) * max(1, len(changes)) * len(entrants) * (len(entrants) - 1))
    loaded = [load_with(one, options) for one in given]
    venues = [one.changed(change) for one in loaded for change in changes or [{}]]
    names, texts = try_out(venues, entrants, where)
    asked = measure_names(measures)
    for venue in venues:
        check_measures(venue, asked)
    seats, variants = [], []
    for number, venue in enumerate(venues):
        sides = contested(venue)
        place = f" in {venue.name} under {venue.ruleset}" if len(venues) > 1 else ""
        for a, b in itertools.combinations(range(len(entrants)), 2):
            for own, other in (sides, sides[::-1]):
                seats.append(Seat(number, names[a], names[b], own, other))
                label = f"{names[a]} ({venue.sides[own]}) against {names[b]} ({venue.sides[other]})"
                seating = seating_changes(venue, {own: entrants[a], other: entrants[b]}, where)
                variants.append(Variant(label + place, venue, seating))
    study = fingerprint("tournament", texts, names, each_way, asked)
    files = ResultFiles(out, "tournament", study, seed, overwrite)
    on_seatings = VariantNotes()
    scores = Scores(seats, each_way, asked, on_seatings.add)
    with open_session(options, asked, None, files.checkpoint) as session:
        session.play(variants, files.seed, each_way, scores.take)
    pairs = scores.pairs(range(len(venues)))
    notes = on_seatings.notes()
    if any(len(venue.sides) > 2 for venue in venues):
        notes.append(MORE_SIDES)
    notes += [on_lopsided(venues[at], side, share) for at, side, share in scores.lopsided()]
    result = Tournament(
        name=", ".join(dict.fromkeys(venue.name for venue in venues)),
        seed=files.seed,
        fights=session.fights,
        complete=not session.interrupted,
        notes=notes,
        typical=scores.first.odds(files.seed).typical,
        scenario=variants[0].build().text,
        study=study,
        ratings=rate(names, pairs),
        pairs=pairs,
        cycles=cycles(names, pairs),
        seatings=scores.seatings,
        venues=[Venue(one.name, one.ruleset, scores.pairs([at])) for at, one in enumerate(venues)],
    )
    return files.save(finish(session, result))
