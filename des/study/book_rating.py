"""This module rates an encounter as its game's book does, from the enemies' CR or XP."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

from des.config.scenario import Scenario
from des.formats.book_file import EncounterBuildingFile
from des.formats.scenario_file import MemberFile
from des.wording import listed


class BookRating(NamedTuple):
    """The book's word for an encounter, and the figures that lead to it."""

    word: str
    basis: str
    rank: int  # how many of the book's ratings it reaches


def book_rating(scenario: Scenario) -> BookRating | None:
    """Return the book's rating, or None if the game has no method or no enemy has a CR or XP."""
    if scenario.is_day:
        return _of_hardest_fight(scenario)
    method = scenario.built.ruleset.file.encounter_building
    lineup = scenario.built.lineup
    if method is None or not method.xp_by_cr:
        return None
    levels: list[int] = []
    awards: list[int] = []
    unrated: list[str] = []
    for group in lineup.groups:
        count = len(group.indexes)
        if lineup.is_hero(group):
            levels += [max(1, group.file.hit_dice_count)] * count
        elif count and not group.file.summoned:
            xp = _xp_of(group.file, method)
            if xp is None:
                unrated.append(group.name)
            else:
                awards += [xp] * count
    if not levels or not awards:
        return None
    rate = _by_challenge_rating if method.cr_above_level else _by_xp_per_hero
    reached, basis = rate(method, levels, awards)
    if unrated:
        basis += f"; not counting {listed(unrated)}, with no CR that the book lists"
    return BookRating(str(reached[-1] if reached else method.below), basis, len(reached))


def _of_hardest_fight(day: Scenario) -> BookRating | None:
    """Return the rating of a day's hardest fight, with every fight's word as its basis."""
    ratings = [book_rating(fight) for fight in day.encounters]
    hardest = max(filter(None, ratings), key=lambda rating: rating.rank, default=None)
    if hardest is None:
        return None
    words = ", ".join(rating.word if rating else "unrated" for rating in ratings)
    basis = f"the hardest of its fights, which are {words}"
    if any("not counting" in rating.basis for rating in filter(None, ratings)):
        basis += "; not counting enemies with no CR that the book lists"
    return hardest._replace(basis=basis)


def _xp_of(member: MemberFile, method: EncounterBuildingFile) -> int | None:
    """Return a member's `xp`, or else that of its `cr`, or None if neither gives any."""
    if member.has("xp"):
        return member.xp
    return method.xp_by_cr.get(member.cr) if member.has("cr") else None


def _by_xp_per_hero(
    method: EncounterBuildingFile, levels: list[int], awards: list[int]
) -> tuple[list[str], str]:
    """Return the ratings whose thresholds the multiplied XP reaches, in order, and the figures."""
    multipliers = method.multipliers or [Fraction(1)]
    step = _step(method.steps_for_enemies, len(awards))
    step += _step(method.steps_for_heroes, len(levels))
    multiplier = multipliers[min(max(0, step), len(multipliers) - 1)]
    adjusted = math.floor(sum(awards) * multiplier)
    thresholds = {
        rating: sum(by_level[min(level, len(by_level)) - 1] for level in levels)
        for rating, by_level in method.xp_per_hero.items()
    }
    basis = f"{sum(awards):,} XP"
    if multiplier != 1:
        basis += f" x {float(multiplier):g} = {adjusted:,}"
    in_order = sorted(thresholds, key=lambda rating: thresholds[rating])
    reached = [rating for rating in in_order if adjusted >= thresholds[rating]]
    for nearest in reached[-1:] or in_order[:1]:
        basis += f"; {nearest} starts at {thresholds[nearest]:,}"
    return reached, basis


def _by_challenge_rating(
    method: EncounterBuildingFile, levels: list[int], awards: list[int]
) -> tuple[list[str], str]:
    """Return the ratings that the encounter's CR reaches, in order, and the figures.

    Its CR is the one whose XP is nearest to the total. Below CR 1, each row of the table is a step.
    """
    total = sum(awards)
    table = method.xp_by_cr
    cr = min(table, key=lambda rating: (abs(table[rating] - total), -rating))
    rows_below_one = sum(cr <= rating < 1 for rating in table)
    steps = cr if cr >= 1 else 1 - rows_below_one
    average = math.floor(Fraction(sum(levels), len(levels)) + Fraction(1, 2))
    party_level = average + _step(method.steps_for_heroes, len(levels))
    margins = method.cr_above_level
    in_order = sorted(margins, key=lambda rating: margins[rating])
    reached = [rating for rating in in_order if steps - party_level >= margins[rating]]
    return reached, f"{total:,} XP is CR {cr}, against a party level of {party_level}"


def _step(steps_by_count: dict[int, int], count: int) -> int:
    """Return the step of the last row of a table that this count reaches, or else 0."""
    reached = [step for least, step in steps_by_count.items() if count >= least]
    return reached[-1] if reached else 0
