"""This module reads speeds and ability scores, which Pathfinder and fifth edition print alike."""

from __future__ import annotations

import re

from des.formats import printed
from des.importer.entry import Entry
from des.importer.prose import FEET, items_of

SCORES = ("str", "dex", "con", "int", "wis", "cha")


def without_commas(written: str) -> str:
    """Remove the commas between thousands, so that `1,040` is 1040."""
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", written)


def put_speed(entry: Entry, written: str) -> None:
    """Read a printed speed into `speed` and `fly`, or guess 30 ft if it cannot be read."""
    written = written.lower()[:300]
    # `30 ft. (20 ft. in armor)`
    if in_armor := re.search(rf"^{FEET} \({FEET} in armor\)", written):
        written = f"{in_armor[2]} ft.{written[in_armor.end() :]}"
    # A typo such as `30 ft. fly 40 ft.` or a missing unit should not cost the whole line.
    modes = re.findall(r"(?:\b([a-z]+):? )?\b(\d{1,3})(?: ?(?:ft|feet|')|(?=,|$| \())", written)
    listed = ", ".join(f"{mode} {feet} ft".strip() for mode, feet in modes)
    speed = entry.read(printed.speed, listed)
    if speed is None:
        entry.guess("its speed is 30 ft")
        return
    put_modes(entry, speed)
    for item in items_of(written)[1:]:
        if "fly" in item and "fly" not in speed.modes:
            entry.leave_out(item)


def put_modes(entry: Entry, speed: printed.Speed) -> None:
    """Set the keys `speed` and `fly` from a speed that has been read."""
    entry.keys["speed"] = f"{speed.value} ft"
    if "fly" in speed.modes:
        entry.keys["fly"] = speed.modes["fly"]
    elif not speed.land and speed.modes:
        fastest = max(speed.modes, key=lambda mode: speed.modes[mode])
        entry.guess(f"it moves over the ground as fast as it can {fastest}")


def put_initiative(entry: Entry, written: str) -> None:
    """Read a printed bonus to initiative, such as `+7 (17)`, and report any second one."""
    if bonus := re.match(r"([+-]?\d{1,2})\b(?: \(\d+\))?(.*)", written):
        entry.keys["initiative_bonus"] = int(bonus[1])
        if re.match(r" ?[(/] ?[+-]\d", bonus[2]):  # the `/+3` of `+7/+3`
            entry.guess(f"initiative is the first of {written[:60]}")


def put_scores(entry: Entry, written: str) -> None:
    """Read the ability scores into the entry, except any that are 10.

    They may be printed as `Str 14, Dex 12 ...`, or as a row of names over a row of `14 (+2)`.
    """
    written = re.sub(r"\([^()]*\)", "", written.lower()[:500])
    scores = dict(re.findall(rf"\b({'|'.join(SCORES)}):?\s(\d{{1,2}})\b", written))  # `str 14`
    in_a_row = re.findall(r"(?<![+\d-])\d{1,2}\b", written)  # `14 12 10`, but no modifier
    if len(scores) == 1 and len(in_a_row) >= len(SCORES):
        scores = dict(zip(SCORES, in_a_row, strict=False))
    entry.keys |= {name: scores[name] for name in SCORES if int(scores.get(name, 10)) != 10}
