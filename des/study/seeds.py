"""This module checks the seeds and fight numbers that users give, and derives new seeds."""

from __future__ import annotations

import hashlib
import operator
import secrets

from des.documents.problems import input_error

MAX_FIGHTS = 10**9
MAX_SEED = 2**63 - 1


def settle_seed(seed: int | None) -> int:
    """Check and return the user's seed, or draw a random seed if there is none."""
    if seed is None:
        return secrets.randbelow(2**32)  # small enough for any JSON reader to hold exactly
    return in_range(seed, "the seed", 0, MAX_SEED)


def seed_for(purpose: str, seed: int) -> int:
    """Derive a new seed from `seed`, for fights that must not roll the same dice.

    The same `purpose` and `seed` always give the same result, so a study can be repeated.
    """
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
