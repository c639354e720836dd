"""These are the measures on which two variants are compared."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from des.log.tallies import Key
from des.study.compare.logged import Column, Page

# A mean for a fight. Of two that come out the same, as `falls` and `deaths` may, the first is kept.
_MEANS = (
    *("seconds", "count", "falls", "deaths", "flees", "attacks", "finished", "damage", "healing"),
    *("interrupted", "interrupts_given", "damage_taken", "squares", "suffered", "triggered"),
    *("opens_on", "interrupted_by"),
)
# One tally over another, each summed over all the fights. Most means move with the length of a
# fight, whatever changed it. These do not, so they point nearer to the cause.
_RATIOS = {
    "starting_hp": ("full_hp", "count"),
    "falls_at": ("fell_at", "falls"),
    "contact_at": ("met_at", "contact"),
    "first_lands_at": ("acted_at", "acts"),
    "seconds_to_land": ("landed_in", "unbroken"),
    "hit_rate": ("hits", "attacks"),
    "damage_a_hit": ("damage", "wounds"),
    "hit_rate_against": ("hits_taken", "attacks_taken"),
    "save_rate": ("saved", "saves"),
}
CHANCES = ("falls", "deaths", "flees", "opens_on")  # for one combatant, each is 0 or 1
_ORDER = [*_MEANS, *_RATIOS, "attack_share"]
_OF_GEAR = ("finished", "attacks", "interrupted", "interrupted_by", "unbroken", "wounds")
_SUMMED_OVER_GEAR = ("damage", "healing")
_WITH_ANOTHER = ("opens_on", "attacks_on", "interrupted_by")


@dataclass(frozen=True)
class Measure:
    """A measure is the sum of some tallies in a fight or, given `per`, a ratio of two totals."""

    key: Key
    tallies: tuple[Key, ...]
    per: Key | None = None

    def column(self, page: Page) -> Column:
        """Return the sum of the measure's tallies in each of a page's fights."""
        column: Column = np.sum([page[key] for key in self.tallies], axis=0)
        return column


def measures_of(keys: Collection[Key], members: Iterable[str], is_day: bool) -> list[Measure]:
    """Return every measure that these tallies give for these members, in a fixed order."""
    shared = set(members)
    measures = [Measure(Key("", "", "seconds"), (Key("", "", "seconds"),))]
    totals: dict[Key, list[Key]] = {}  # a member's own figure, and its tally for each gear
    first_targets = Counter(key.who for key in keys if key.counter == "opens_on")
    for key in sorted(keys):
        if key.who not in shared or (key.counter in _WITH_ANOTHER and key.other not in shared):
            continue
        if key.counter == "opens_on" and (is_day or first_targets[key.who] == 1):
            continue  # it would tell which fights are reached, or whether the member acts at all
        if key.counter in _SUMMED_OVER_GEAR:
            totals.setdefault(key._replace(what=""), []).append(key)
        if key.counter in (*_OF_GEAR, *_SUMMED_OVER_GEAR) and not key.what:
            continue  # it came of no weapon, spell or item
        if key.counter in _MEANS:
            measures.append(Measure(key, (key,)))
        if key.counter == "attacks_on":
            made = Key(key.who, "", "attacks_made")
            measures.append(Measure(key._replace(counter="attack_share"), (key,), per=made))
        for name, (over, under) in _RATIOS.items():
            if key.counter == under:
                ratio = key._replace(counter=name)
                measures.append(Measure(ratio, (key._replace(counter=over),), per=key))
    for key, parts in totals.items():
        if len(parts) > 1 or not parts[0].what:  # otherwise it is that of its one weapon
            measures.append(Measure(key, tuple(parts)))
    return sorted(measures, key=lambda measure: _ORDER.index(measure.key.counter))
