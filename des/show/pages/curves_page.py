"""This module makes the page of a log of many fights: its curves, and some fights to replay."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any

from des.config import shell
from des.documents.problems import Where
from des.log.completeness import damage
from des.log.reader import LogReader
from des.log.seeking import fights_at
from des.show.canvas import NARROW
from des.show.curves import PLOTS, figure, left_out
from des.show.maps import scenarios_of
from des.show.pages.fight_page import REPLAY_ASSETS, ending, unknown_name_in
from des.show.pages.images import images
from des.show.pages.render import render
from des.show.pages.replay import replay
from des.show.table import Table
from des.show.wording import percent
from des.study.curves.results import CurveSet, Ending
from des.wording import counted

_MAX_FIGHTS = 12
_MAX_EVENTS = 30_000  # in all the fights that a page replays, unless its first alone has more
_HOW_TO_READ = "Curves are means, in which a fight that is over counts as it ended."


def curves_page(log: LogReader, sets: Sequence[CurveSet]) -> str:
    """Return one offline HTML page for the curves of a log."""
    headers = [one.header for one in sets]
    notes = [log.loss] if log.loss else []
    if (variants := max(one.variants for one in sets)) > 1:
        notes.append(f"{variants:,} variants are pooled. `report --variant V` shows one.")
    notes += [f"{note[0].upper()}{note[1:]}." for note in left_out(sets)]
    fights = _fights_to_open(log, sets)
    scenarios = [header.scenario for header in headers]
    facts: dict[str, Iterable[object]] = {
        "Variant": [header.label for header in headers],
        "Game": [scenario.game for scenario in scenarios],
        "Ruleset": [scenario.ruleset for scenario in scenarios],
        "Seed": [header.seed for header in headers],
    }
    # A fact is given only if it is known to hold for every fight.
    shared = {name: set(values) for name, values in facts.items() if variants == 1}
    options = ["--fight", "K"]
    if variants > 1 or {header.variant for header in headers} != {0}:
        options += ["--variant", "V"]
    needs_quotes = shell.argument(log.name) != log.name  # and shells differ in how they quote
    command = " ".join(["tickfight report", "LOG" if needs_quotes else log.name, *options])
    return render(
        "study.html",
        ("study.css", "study.js", *REPLAY_ASSETS, "curves.css"),
        title=scenarios[0].name,
        headline=f"{counted(sum(one.fights for one in sets), 'fight')}. {_HOW_TO_READ}",
        facts={"Log": log.name} | {key: one.pop() for key, one in shared.items() if len(one) == 1},
        commands={"Open any fight": command},
        credit=scenarios[0].built.ruleset.file.credit,
        notes=notes,
        plots=curve_images(sets),
        tables=[_outcomes(sets)],
        replay_title="Fights to open",
        replay_about="For each winner: the fight of typical length, the shortest and the longest.",
        replay=fights[0]["replay"],
        encounters=fights,
    )


def curve_images(sets: Sequence[CurveSet], names: Iterable[str] = PLOTS) -> list[dict[str, object]]:
    """Return these plots of the sets, as the `plots` of `study.html`."""
    titles = {name: PLOTS[name] for name in names}
    usual = {title: figure(sets, name) for name, title in titles.items()}
    return images(usual, {title: figure(sets, name, NARROW) for name, title in titles.items()})


def _results(sets: Sequence[CurveSet]) -> Iterator[tuple[CurveSet, list[Ending]]]:
    """Yield each set's endings with one winner, by length. Its commonest winner comes first."""
    for curves in sets:
        by_winner = defaultdict(list)
        for one in sorted(curves.endings, key=lambda one: one.seconds):
            by_winner[one.winner].append(one)
        for endings in sorted(by_winner.values(), key=_fights_in, reverse=True):
            yield curves, endings


def _fights_in(endings: list[Ending]) -> int:
    """Return how many fights had these endings."""
    return sum(one.fights for one in endings)


def _median(endings: list[Ending]) -> Ending:
    """Return the ending of the middle fight, from endings that are in order of length."""
    half = _fights_in(endings) / 2
    so_far = accumulate(one.fights for one in endings)
    return next(one for one, fights in zip(endings, so_far, strict=True) if fights >= half)


def _outcomes(sets: Sequence[CurveSet]) -> Table:
    """Return a table of who won how many fights of each set, and how long those took."""
    part = "encounter" if sets[0].encounter else "variant"
    columns = [part, "winner", "fights", "share", "shortest", "median", "longest"]
    rows = []
    for curves, endings in _results(sets):
        fights = _fights_in(endings)
        lengths = (f"{one.seconds:,.1f} s" for one in (endings[0], _median(endings), endings[-1]))
        winner = endings[0].winner or "(draw)"
        rows.append(
            [curves.label, winner, f"{fights:,}", percent(fights / curves.fights), *lengths]
        )
    first = 0 if any(curves.label for curves in sets) else 1
    shown = [row[first:] for row in rows]
    return Table(columns[first:], shown, "How the fights ended", labels=2 - first)


def _examples(sets: Sequence[CurveSet]) -> list[tuple[str, CurveSet, Ending]]:
    """Return as many fights as a page has room for, each with what it is an example of."""
    results = list(_results(sets))
    choices = [("Typical", curves, _median(endings)) for curves, endings in results]
    for curves, endings in results:
        choices += [("Shortest", curves, endings[0]), ("Longest", curves, endings[-1])]
    chosen: dict[int, tuple[str, CurveSet, Ending]] = {}
    events = 0
    for kind, curves, one in choices:
        has_room = len(chosen) < _MAX_FIGHTS and events + one.place.events <= _MAX_EVENTS
        if one.place.fight_id not in chosen and (has_room or not chosen):
            chosen[one.place.fight_id] = kind, curves, one
            events += one.place.events
    return list(chosen.values())


def _fights_to_open(log: LogReader, sets: Sequence[CurveSet]) -> list[dict[str, Any]]:
    """Return the examples, as the list of fights that `replay.html` switches between."""
    examples = _examples(sets)
    found = fights_at(log, {one.place for _, _, one in examples})
    fights = []
    for kind, curves, one in examples:
        events, header = found[one.place], one.header
        scenarios = scenarios_of(header, curves.encounter)
        scenario = next((own for own in scenarios if not unknown_name_in(own, events)), None)
        if scenario is None:
            cause = f"fight {one.place.fight} names somebody who is not in its scenario"
            raise damage(Where(log.name, one.place.fight_id), cause)
        day_name = f"Day {one.place.fight}, {curves.encounter}"
        variant = f"variant {header.variant}: {header.label}" if header.label else ""
        fights.append(
            {
                "title": day_name if curves.encounter else f"Fight {one.place.fight}",
                "ending": ending(scenario, events),
                "afterward": [", ".join(filter(None, [kind, variant]))],
                "replay": replay(scenario, events),
            }
        )
    return fights
