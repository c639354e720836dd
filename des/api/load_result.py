"""`des.load_result` reads a saved result back."""

from __future__ import annotations

import os
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from des.api.balance import Balance, BalanceCurve
from des.api.comparison import Comparison
from des.api.odds import Odds
from des.api.race import Race
from des.api.result import Result
from des.api.saved import read_json
from des.api.sweep import Sweep
from des.api.tournament import Tournament
from des.api.tune import Tune
from des.api.weights import Weights
from des.documents.problems import Where, input_error, quote
from des.log.events import fault_in, fill_in, misfit_in
from des.study.results import RESULT_FORMAT, Record


def load_result(path: str | os.PathLike[str]) -> Result:
    """Read back a result that was saved as .json, or printed by `--json`."""
    where = Where(os.fspath(path))
    saved = read_json(Path(path))
    classes = (Odds, Sweep, Balance, BalanceCurve, Tournament, Tune, Weights, Race, Comparison)
    kinds = {kind.kind: kind for kind in classes}
    if not isinstance(saved, dict) or str(saved.get("kind")) not in kinds:
        raise input_error(where, "this is not a saved result", "Save one with --out FILE.json")
    if str(saved.get("format")) != str(RESULT_FORMAT):
        cause = f"this result has format {quote(saved.get('format'))}, not {RESULT_FORMAT}"
        raise input_error(where, cause, f"Read it with tickfight {quote(saved.get('version'))}")
    try:
        result: Result = TypeAdapter(kinds[saved["kind"]]).validate_python(saved)
        # Parts that do not fit together would otherwise fail later, when the result is shown.
        result.headline()
        result.tables()
        result.records()
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{quote('.'.join(map(str, first['loc'])))}: {first['msg']}"
        raise input_error(where, f"the result is damaged at {cause}") from None
    except (LookupError, ValueError, ArithmeticError):
        raise input_error(where, "the result is damaged: its parts do not fit together") from None
    fights = {"events": result.events}
    if isinstance(result, Comparison) and result.parting:
        fights["parting.events"] = result.parting.events
    for name, events in fights.items():
        if fault := _fault_in_fight(events):
            index, cause = fault
            raise input_error(where, f"the result is damaged at '{name}.{index}': {cause}")
    return result


def _fault_in_fight(events: list[Record]) -> tuple[int, str] | None:
    """Return the index of the first damaged event and its fault, or None if there is none."""
    is_day = bool(events) and events[0].get("event") == "encounter"
    start = 0  # the index of the event whose `seq` is 0. Each fight of a day has one
    for index, event in enumerate(events):
        if fault := fault_in(fill_in(event)):
            return index, fault
        is_last = index == len(events) - 1
        ends_all = event["event"] == ("day_end" if is_day else "fight_end")
        if event["seq"] != index - start or ends_all != is_last:
            return index, "events are missing or out of order"
        if is_last or event["event"] == "fight_end":
            # Each event is sound by itself, so check that they fit together.
            if misfit := misfit_in(events[start : index + 1]):
                place, cause = misfit
                return start + place, cause
            start = index + 1
    return None
