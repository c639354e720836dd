"""This module adds logged fights up into curves, a batch at a time."""

from __future__ import annotations

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import orjson

from des.log.batches import each_batch
from des.log.changes import FIELDS, Changes, Columns, changes
from des.log.counts import FIELDS_COUNTED, Counts, add
from des.log.database import Connection
from des.log.header import Header
from des.log.reader import LogReader
from des.log.seeking import Place
from des.study.curves.grid import Grid, step_for
from des.study.curves.results import QUANTILES, CurveSet, Ending, Group

FIELDS_NEEDED = [*FIELDS_COUNTED, *FIELDS]
_UP, _HP, _DAMAGE, _INTERRUPTS = range(4)  # the columns of a group's `sums`
_MICROSECONDS = 1_000_000
_ROUNDING = 1e-6  # seconds that are left over when equal sums are taken from each other


def curves_of(
    logs: Sequence[LogReader],
    by_variant: bool = False,
    who: str = "actor",
    variant: int | None = None,
    max_sets: int | None = None,
) -> list[CurveSet]:
    """Read the logs, and return their curves. The other arguments are those of `CurveTotals`.

    Variants are pooled after all, if keeping them apart would give more than `max_sets` sets.
    """
    totals = CurveTotals(by_variant, who, variant)
    with (
        tempfile.TemporaryDirectory(prefix="tickfight-") as folder,
        closing(each_batch(logs, Path(folder), totals.measure, FIELDS_NEEDED)) as batches,
    ):
        for batch in batches:
            totals.add(*batch)
            if max_sets and len(totals) > max_sets and totals.has_variants:
                break
        else:
            return totals.sets()
    return curves_of(logs, False, who, variant)


class CurveTotals:
    """This class keeps a set of curves for each log, and for each encounter of a day."""

    def __init__(self, by_variant: bool = False, who: str = "actor", variant: int | None = None):
        """Start with no fights.

        `by_variant` gives each variant a set, and `variant` leaves out all others. `who` is what a
        side is split by: "actor", "agent", or "side" for nothing.
        """
        self._choices = who, by_variant, variant
        self._sets: dict[tuple[str, int, str | None], _SetTotals] = defaultdict(_SetTotals)
        self._headers: dict[int, Header] = {}  # each variant's last, in earlier batches

    def __len__(self) -> int:
        return len(self._sets)

    @property
    def has_variants(self) -> bool:
        """Return whether some log has sets for several variants."""
        variants = {(log, variant) for log, variant, _ in self._sets}
        return len(variants) > len({log for log, _ in variants})

    def measure(self, connection: Connection, _batch: int = 0) -> Changes:
        """Return what `add` needs from one batch. This may be called in any thread."""
        return changes(connection, *self._choices)

    def add(self, log: LogReader, headers: list[Header], found: Changes) -> None:
        """Add one batch, as `each_batch` yields it."""
        by_variant = defaultdict(list)
        for header in headers:
            by_variant[header.variant].append(header)
        for variant, encounter, index, winner, reason, seconds, fights, first in found.endings:
            place = Place(*first)
            earlier = self._headers.get(place.variant, log.header)
            header = by_variant[place.variant][index - 1] if index else earlier
            ending = Ending(winner, reason, seconds, fights, header, place)
            self._sets[log.name, variant, encounter].add_ending(ending)
        self._headers |= {header.variant: header for header in headers}
        groups = {}
        for group_id, variant, encounter, side, member, joined, actors in found.groups:
            groups[group_id] = self._sets[log.name, variant, encounter].groups[side, member]
            groups[group_id].joined += joined
            if member is not None and self._choices[0] == "actor":
                groups[group_id].actors.update(actors)
        for group_id, health in _by_group(found.health):
            groups[group_id].add_health(health)
        for group_id, blows in _by_group(found.blows):
            # A grid rounds times up, so this puts a blow at 6 s with those just after 6 s.
            groups[group_id].sums.add(blows["time"] + 1, _DAMAGE, blows["damage"])
            groups[group_id].sums.add(blows["time"] + 1, _INTERRUPTS, blows["interrupts"])
        for group_id, activity, seconds in found.time_spent:
            groups[group_id].time_spent[activity] += seconds
        for group_id, x, y, seconds, falls in found.squares:
            add(groups[group_id].squares, (x, y), (seconds, falls))

    def sets(self) -> list[CurveSet]:
        """Return the curves so far, each set labelled with what tells it from the others."""
        logs = {log for log, _, _ in self._sets}
        has_variants = self.has_variants
        sets = []
        for (log, variant, encounter), totals in self._sets.items():
            curves = totals.curves(encounter)
            parts = [log] if len(logs) > 1 else []
            if has_variants:
                parts.append(curves.header.label or f"variant {variant}")
            sets.append(replace(curves, label=", ".join(filter(None, [*parts, encounter]))))
        return sets


def _by_group(columns: Columns) -> Iterator[tuple[int, Columns]]:
    """Split columns that are in order of `group_id` into those of each group."""
    group_ids, starts, lengths = np.unique(
        columns["group_id"], return_index=True, return_counts=True
    )
    for group_id, start, length in zip(group_ids, starts, lengths, strict=True):
        yield group_id, {name: one[start : start + length] for name, one in columns.items()}


class _GroupTotals:
    """This class adds up the changes to one side or member."""

    def __init__(self) -> None:
        self.joined = 0
        self.actors: set[str] = set()  # of a member that is named after them
        self.sums = Grid()
        self.fights_by_hp = Grid()  # how many more fights have each total than a step before
        self.most_hp = 0
        self.time_spent: dict[str, float] = defaultdict(float)
        self.squares: Counts = {}

    def add_health(self, health: Columns) -> None:
        """Add the changes in how many are up, and in their hit points."""
        times, hp, gains = health["time"], health["hp"], health["gain"]
        self.sums.add(times, _UP, health["up"])
        self.sums.add(times, _HP, gains)
        self.fights_by_hp.add(times, hp, 1)
        self.fights_by_hp.add(times, hp - gains, -1)
        self.most_hp = max(self.most_hp, int(hp.max()))

    def group(self, side: str, member: str | None, fights: int, step: int, points: int) -> Group:
        """Return the means over so many fights, at so many times that are `step` apart."""
        sums = self.sums.resized(step, points + 1, _INTERRUPTS + 1) / fights
        so_far = sums[:points].cumsum(axis=0)
        by_hp = self.fights_by_hp.resized(step, points).cumsum(axis=0)
        with_at_most = fights + by_hp.cumsum(axis=1)  # every fight starts from a total of 0
        quantiles = {}
        for percent in QUANTILES:
            levels = (100 * with_at_most >= percent * fights).argmax(axis=1)
            quantiles[percent] = np.minimum(levels * self.fights_by_hp.level_step, self.most_hp)
        return Group(
            side,
            min(self.actors) if len(self.actors) == 1 else member,  # one alone keeps its number
            size=self.joined / fights,
            up=so_far[:, _UP].round(9) + 0,  # adding 0 turns -0.0 into 0.0
            hp=so_far[:, _HP].round(9) + 0,
            hp_quantiles=quantiles,
            damage=sums[1:, _DAMAGE],
            interrupts=sums[1:, _INTERRUPTS],
            time_spent={
                activity: seconds / fights
                for activity, seconds in sorted(self.time_spent.items())
                if seconds > _ROUNDING
            },
            squares={
                (x, y): (seconds / fights, falls / fights)
                for (x, y), (seconds, falls) in sorted(self.squares.items())
                if seconds or falls
            },
        )


class _SetTotals:
    """This class adds up the fights of one set."""

    def __init__(self) -> None:
        self.groups: dict[tuple[str, str | None], _GroupTotals] = defaultdict(_GroupTotals)
        self._firsts: dict[tuple[str | None, str, float], Ending] = {}
        self._fights: Counter[tuple[str | None, str, float]] = Counter()
        self._last_header: Header | None = None
        self._maps: set[bytes] = set()
        self._variants: set[int] = set()

    def add_ending(self, ending: Ending) -> None:
        """Count some fights that ended alike."""
        key = ending.winner, ending.reason, ending.seconds
        self._firsts.setdefault(key, ending)
        self._fights[key] += ending.fights
        self._variants.add(ending.header.variant)
        if ending.header is not self._last_header and len(self._maps) < 2:
            self._last_header = ending.header
            self._maps.add(_maps_in(ending.header))

    def curves(self, encounter: str | None) -> CurveSet:
        """Return the set's curves, with no label."""
        endings = [replace(one, fights=self._fights[key]) for key, one in self._firsts.items()]
        fights = self._fights.total()
        lengths = np.array([round(ending.seconds * _MICROSECONDS) for ending in endings])
        after_all = int(lengths.max()) + 1
        step = step_for(after_all)
        points = -(-after_all // step) + 1
        ended = np.bincount(-(-lengths // step), [ending.fights for ending in endings], points)
        return CurveSet(
            label="",
            fights=fights,
            seconds=np.arange(points) * step / _MICROSECONDS,
            going=1 - ended.cumsum() / fights,
            groups=[one.group(*key, fights, step, points) for key, one in self.groups.items()],
            endings=endings,
            encounter=encounter,
            header=endings[0].header,
            variants=len(self._variants),
            has_one_map=len(self._maps) == 1,
        )


def _maps_in(header: Header) -> bytes:
    """Return the maps of a header's scenario as JSON, without the work of building it."""
    try:
        scenario = orjson.loads(header.text)
        return orjson.dumps([one.get("map") for one in (scenario, *scenario.get("encounters", ()))])
    except (ValueError, AttributeError, TypeError):
        return b""  # the scenario is damaged, and so gives no map
