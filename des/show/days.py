"""This module puts the odds of a day's fights into a table."""

from __future__ import annotations

from des.show.table import Table
from des.show.wording import between, percent
from des.study.results import OddsData, ResultData


def unit(result: ResultData) -> str:
    """Return what a study has played many of: "day" or "fight"."""
    return "day" if isinstance(result, OddsData) and result.encounters else "fight"


def encounters_table(odds: OddsData) -> Table:
    """Return the table with a row for each fight of a day. For a single fight it has none."""
    rows = []
    for fight in odds.encounters:
        reached = fight.reached.count
        shares = [percent(fight.reached.rate), percent(fight.won.rate), between(fight.won)]
        if_reached = percent(fight.won.count / reached) if reached else ""
        rows.append([fight.name, *shares, if_reached, percent(fight.any_death.rate)])
    columns = ["Encounter", "Reached", "Won", "95% interval", "Won if reached", "Any death"]
    return Table(columns, rows, "Encounters: the party's chances", labels=1)
