"""These notes say what a reader should know about a result before trusting it."""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING

from des.config.scenario import Scenario
from des.show.wording import percent

if TYPE_CHECKING:  # a study does not wait for DuckDB to load, nor an analysis for the workers
    from des.study.analysis import LogCounts
    from des.study.totals import Totals

_UNFINISHED = 0.01  # more stalled fights than this share deserve a note
_STALLED = {
    "stalemate": "in a stalemate (they could not reach or hurt each other for too long)",
    "time_limit": "at the time limit (raise `time_limit` to play them out)",
}
_ENOUGH_TO_TELL = 20  # fights alike, before it is worth saying that dice play no part
# A measure is taken to be about timing if its name has one of these in it.
_ABOUT_TIMING = re.compile("finished|begun|interrupt|lost|shots|attacks|contact|seconds|tick")
MORE_SIDES = "Sides after the first two keep their own agents, and their wins are draws."
NOT_REPEATABLE = (
    "The typical fight went another way when it was played again, so it is not kept."
    " An agent may remember earlier fights, or roll dice of its own."
)


def on_totals(totals: Totals) -> list[str]:
    """Return warnings about one variant: that many fights stalled, or that dice played no part."""
    return [*_stalled(totals), *_never_varying(totals)]


def on_lopsided(venue: Scenario, side: int, share: float) -> str:
    """Return the note on a side that wins a tournament's fights whoever plays it."""
    return (
        f"In {venue.name}, {venue.sides[side]} won {share:.0%} "
        "of decided fights, whoever played it. That hides how the agents differ: "
        "even the sides first."
    )


def on_counts(counts: LogCounts) -> list[str]:
    """Return the notes on an analysis of logs."""
    notes = [f"tactic lines that never fired are not listed: {why}" for why in counts.unread]
    return notes + on_pooled(counts.pooled)


def on_pooled(variants: int) -> list[str]:
    """Return a note if the figures are of several variants together."""
    if variants < 2:
        return []
    return [f"{variants:,} variants are pooled; --by variant keeps them apart"]


class VariantNotes:
    """This class gathers the notes on many variants, so that each kind is said once."""

    def __init__(self) -> None:
        self._variants = 0
        self._counts: Counter[str] = Counter()  # how many variants have each kind of note
        self._examples: dict[str, tuple[str, str]] = {}  # by kind: a variant's label, and its note

    def add(self, totals: Totals) -> None:
        """Count the notes on one more variant, and keep the first of each kind as its example."""
        self._variants += 1
        # Notes on stalled fights differ in their figures, but are all of one kind.
        stalled = _stalled(totals)
        by_kind = {"stalled": stalled[0]} if stalled else {}
        by_kind |= {note: note for note in _never_varying(totals)}
        for kind, note in by_kind.items():
            self._counts[kind] += 1
            self._examples.setdefault(kind, (totals.info.label, note))

    def notes(self) -> list[str]:
        """Return each kind of note once, with how many variants it holds for."""
        notes = []
        for kind, (label, note) in self._examples.items():
            others = self._counts[kind] - 1
            also = f" (and {others:,} more of {self._variants:,} variants)" if others else ""
            notes.append(f"With {label}{also}, {note}")
        return notes


def _stalled(totals: Totals) -> list[str]:
    """Return a note if more than a few fights ended in a stalemate or at the time limit."""
    stalled: Counter[str] = Counter()
    for ending in totals.endings.values():
        if ending.reason in _STALLED:
            stalled[ending.reason] += ending.fights
    if stalled.total() <= _UNFINISHED * totals.fights:
        return []
    ways = " and ".join(
        f"{percent(stalled[reason] / totals.fights)} of fights ended {how}"
        for reason, how in _STALLED.items()
        if stalled[reason]
    )
    return [f"{ways}. They count as draws."]


def _never_varying(totals: Totals) -> list[str]:
    """Return a note for each measure of timing that no die seems to affect."""
    if totals.fights < _ENOUGH_TO_TELL:
        return []
    constants = [
        f"{name} never varies"
        for name, sums in totals.measures.items()
        if sums.least == sums.most and _ABOUT_TIMING.search(name.lower())
    ]
    # There is one ending for each winner, reason and length that occurred.
    reasons = [reason for _winner, reason, _seconds in totals.endings]
    always_stops_alike = reasons == ["until"]  # by the scenario's `until` condition
    if always_stops_alike and not totals.measures:
        constants = ["every fight ends on the same tick"]
    fix = " To vary who starts first, add --set rules.start_jitter=1d10."
    return [
        f"{fact}: no die seems to affect this race, so it always ends one way."
        + (fix if totals.info.could_jitter else "")
        for fact in constants
    ]
