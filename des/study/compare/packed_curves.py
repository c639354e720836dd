"""A comparison keeps its curves as one string of JSON, so that a saved one can draw them again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import orjson

from des.documents.problems import Where, input_error
from des.log.header import Header
from des.study.compare.results import ComparisonData
from des.study.curves.results import QUANTILES, CurveSet, Group
from des.version import LOG_FORMAT

_SERIES = ("up", "hp", "damage", "interrupts")


def pack(sets_by_variant: Sequence[Sequence[CurveSet]]) -> str:
    """Return the curves of each variant as JSON."""

    def group(one: Group) -> dict[str, Any]:
        series = [getattr(one, name) for name in _SERIES]
        series += [one.hp_quantiles[percent] for percent in QUANTILES]
        return {
            "name": [one.side, one.member],
            "size": one.size,
            "series": np.round(series, 4).tolist(),
            "time_spent": one.time_spent,
            "squares": [[*square, *figures] for square, figures in one.squares.items()],
        }

    def curves(one: CurveSet) -> dict[str, Any]:
        return {
            "encounter": one.encounter,
            "fights": one.fights,
            "step": one.step,
            "going": one.going.round(6).tolist(),
            "groups": list(map(group, one.groups)),
        }

    return orjson.dumps([list(map(curves, sets)) for sets in sets_by_variant]).decode()


def unpack(result: ComparisonData, in_full: bool = True) -> list[CurveSet]:
    """Return a comparison's curves: A and then B, for each encounter if they are of days.

    Unless they are labelled `in_full`, each variant goes by its letter alone.
    """
    variants = ("A", result.a, result.scenario), ("B", result.b, result.b_scenario)
    sets = []
    try:
        for (letter, variant, text), packed in zip(
            variants, orjson.loads(result.packed_curves), strict=True
        ):
            header = Header(Where(letter), LOG_FORMAT, 0, 0, result.version, variant.seed, "", text)
            for one in packed:
                parts = letter, one["encounter"] or (variant.label if in_full else "")
                sets.append(_curves(one, ": ".join(filter(None, parts)), header))
    except (ValueError, LookupError, TypeError):
        raise input_error(None, "the result is damaged at 'packed_curves'") from None
    encounters = [one.encounter for one in sets]
    return sorted(sets, key=lambda one: encounters.index(one.encounter))


def _curves(packed: dict[str, Any], label: str, header: Header) -> CurveSet:
    """Return one set of curves, without the list of its fights' endings."""
    going = np.array(packed["going"], dtype=float)
    groups = []
    for one in packed["groups"]:
        rows = np.array(one["series"], dtype=float).reshape(len(_SERIES + QUANTILES), len(going))
        up, hp, damage, interrupts, *levels = rows
        quantiles = dict(zip(QUANTILES, levels, strict=True))
        squares = {(x, y): (seconds, falls) for x, y, seconds, falls in one["squares"]}
        side, member = one["name"]
        spent = one["time_spent"]
        groups.append(
            Group(side, member, one["size"], up, hp, quantiles, damage, interrupts, spent, squares)
        )
    return CurveSet(
        label=label,
        fights=packed["fights"],
        seconds=np.arange(len(going)) * packed["step"],
        going=going,
        groups=groups,
        endings=[],
        encounter=packed["encounter"],
        header=header,
        has_one_map=True,
        variants=1,
    )
