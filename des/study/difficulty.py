"""This module says how hard an encounter is, from what its fights cost the heroes."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import fmean

from des.study.stats import Rate, wilson
from des.study.workers.sample import Stakes, Toll

_NEVER = 2.0  # no share reaches this
# The first verdict with any threshold reached: a wipe-out, a death, the resources spent.
_VERDICTS = (
    ("overwhelming", 0.5, _NEVER, _NEVER),
    ("deadly", 0.05, 0.25, _NEVER),
    ("hard", 0.01, 0.05, 0.5),
    ("medium", _NEVER, 0.01, 0.25),
    ("easy", _NEVER, _NEVER, 0.1),
)


@dataclass(frozen=True)
class Difficulty:
    """How hard the encounter is for the heroes, as played and by the game's book."""

    verdict: str
    book: str | None  # None if the game has no method, or no enemy has a CR or XP
    book_basis: str | None
    sides: list[str]  # the heroes'
    any_death: Rate
    wipe_out: Rate
    spent: float  # the mean of the next two
    hp_spent: float
    powers_spent: float | None  # slots, uses and pools; None if the heroes have none


def difficulty_of(stakes: Stakes, toll: Toll, fights: int) -> Difficulty:
    """Return the difficulty that the toll of so many fights shows."""
    hp_spent = max(0.0, 1 - toll.hp_at_end / toll.hp_at_start) if toll.hp_at_start else 0.0
    shares = [
        1 - left / (at_start * fights)
        for left, at_start in zip(toll.supplies_left, stakes.supplies, strict=True)
    ]
    powers_spent = fmean(shares) if shares else None
    spent = hp_spent if powers_spent is None else (hp_spent + powers_spent) / 2
    return Difficulty(
        verdict=verdict_for(toll.wipe_outs / fights, toll.deaths / fights, spent),
        book=stakes.book,
        book_basis=stakes.book_basis,
        sides=stakes.sides,
        any_death=wilson(toll.deaths, fights),
        wipe_out=wilson(toll.wipe_outs, fights),
        spent=spent,
        hp_spent=hp_spent,
        powers_spent=powers_spent,
    )


def verdict_for(wipe_out: float, any_death: float, spent: float) -> str:
    """Return the word for these chances of a wipe-out and a death, and this share spent."""
    spent = round(spent, 9)  # so that exactly a tenth is not just under it
    for verdict, least_wipe_out, least_death, least_spent in _VERDICTS:
        if wipe_out >= least_wipe_out or any_death >= least_death or spent >= least_spent:
            return verdict
    return "trivial"
