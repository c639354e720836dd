"""This module checks the seeds and fight numbers that users give, and derives new seeds."""

from __future__ import annotations

import hashlib
import operator
import secrets

from des.documents.problems import input_error

MAX_FIGHTS = 10**9
_SEEDS = 2**63


def settle_seed(seed: int | None) -> int:
    """Return the seed that was given, or a fresh one that any JSON reader holds exactly."""
    return secrets.randbelow(2**32) if seed is None else in_range(seed, "the seed", 0, _SEEDS - 1)


def seed_for(purpose: str, seed: int) -> int:
    """Return another seed that follows from this one, for fights that must not share its luck."""
    return int.from_bytes(hashlib.sha256(f"{purpose} {seed}".encode()).digest()[:4])


def in_range(number: int, what: str, least: int, most: int) -> int:
    """Check that a number is whole and in range, and return it as a plain `int`.

    The compiled engine does not take NumPy's integers.
    """
    try:
        integer = operator.index(number)
    except TypeError:
        raise input_error(None, f"{what} must be a whole number, not {number!r}") from None
    if not least <= integer <= most:
        raise input_error(
            None, f"{what} cannot be {integer:,}", f"Use {least:,} to the limit of {most:,}"
        )
    return integer
