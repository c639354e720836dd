"""These queries tally what each member did in each fight of a batch, to compare two variants."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from des.log.database import Connection

FIELDS_TALLIED = (
    *("actor", "target", "source", "side", "winner", "action_id", "ability"),
    *("hit", "saved", "amount", "hp", "condition", "cause"),
)


class Key(NamedTuple):
    """A key names one tally. A part that does not apply is empty."""

    who: str  # a combatant, a member or a side
    what: str  # a weapon, spell, item, condition, trigger or side
    counter: str
    other: str = ""  # the other party

    @property
    def name(self) -> str:
        """Return the tally's name as a measure, such as `Morwen.fireball.finished`."""
        return ".".join(filter(None, self))


# Each of these has a row for each combatant in a fight, or for each action that took effect.
_LIVES = """(
    WITH sides AS (
        SELECT DISTINCT fight_id, actor AS target, side AS target_side
        FROM deeds WHERE event = 'join'
    )
    SELECT variant, fight, actor,
        min(seconds) FILTER (event = 'down') AS fell_at,
        min(seconds) FILTER (event = 'contact') AS met_at,
        min(seconds) FILTER (event IN ('attack', 'cast')) AS acted_at,
        arg_min(target, seq) FILTER (event IN ('attack', 'cast') AND target_side != own_side)
            AS opened_on
    FROM deeds LEFT JOIN sides USING (fight_id, target)
    LEFT JOIN (SELECT fight_id, target AS actor, target_side AS own_side FROM sides)
        USING (fight_id, actor)
    WHERE event IN ('join', 'down', 'contact', 'attack', 'cast')
    GROUP BY variant, fight, fight_id, actor
)"""
_LANDED = """(
    SELECT variant, fight, actor, ability,
        min(seconds) FILTER (event IN ('attack', 'cast')) - min(seconds) AS seconds,
        bool_or(event = 'action') AND NOT bool_or(event = 'interrupt') AS is_unbroken
    FROM deeds WHERE event IN ('action', 'attack', 'cast', 'interrupt') AND action_id > 0
    GROUP BY variant, fight, fight_id, action_id, actor, ability
    HAVING bool_or(event IN ('attack', 'cast'))
)"""
# For each source of rows, its tallies, each with what a row adds to it. A null adds nothing.
# Here the parts of a key are the columns that they are read from.
_TALLIES = {
    "deeds WHERE event = 'fight_end'": {
        Key("", "", "fights"): "1",
        Key("", "", "seconds"): "seconds",
        Key("winner", "", "won"): "1",
    },
    "deeds WHERE event = 'day_end'": {Key("", "", "days"): "1", Key("winner", "", "day_won"): "1"},
    "deeds WHERE event = 'join'": {
        Key("actor", "", "full_hp"): "hp",
        Key("actor", "side", "joins_side"): "1",
    },
    "deeds WHERE event = 'dead'": {Key("actor", "", "deaths"): "1"},
    "deeds WHERE event = 'fled' AND cause IS NULL": {Key("actor", "", "flees"): "1"},
    "events WHERE event = 'move' AND action_id > 0": {Key("actor", "", "squares"): "1"},
    "deeds WHERE event = 'heal'": {Key("actor", "ability", "healing"): "amount"},
    "deeds WHERE event = 'condition'": {Key("actor", "condition", "suffered"): "1"},
    "deeds WHERE event IN ('trigger', 'offer')": {Key("actor", "cause", "triggered"): "1"},
    "deeds WHERE event = 'save'": {
        Key("actor", "", "saves"): "1",
        Key("actor", "", "saved"): "saved",
    },
    "deeds WHERE event = 'attack'": {
        Key("actor", "ability", "attacks"): "1",
        Key("actor", "ability", "hits"): "hit",
        Key("actor", "", "attacks_made"): "1",
        Key("actor", "", "attacks_on", "target"): "1",
        Key("target", "", "attacks_taken"): "1",
        Key("target", "", "hits_taken"): "hit",
    },
    "deeds WHERE event = 'damage'": {
        Key("actor", "ability", "damage"): "amount",
        Key("actor", "ability", "wounds"): "1",
        Key("target", "", "damage_taken"): "amount",
    },
    "deeds WHERE event = 'interrupt'": {
        Key("actor", "ability", "interrupted"): "1",
        Key("actor", "ability", "interrupted_by", "source"): "1",
        Key("source", "", "interrupts_given"): "1",
    },
    _LIVES: {
        Key("actor", "", "count"): "1",
        Key("actor", "", "falls"): "fell_at >= 0",
        Key("actor", "", "fell_at"): "fell_at",
        Key("actor", "", "contact"): "met_at >= 0",
        Key("actor", "", "met_at"): "met_at",
        Key("actor", "", "acts"): "acted_at >= 0",
        Key("actor", "", "acted_at"): "acted_at",
        Key("actor", "", "opens_on", "opened_on"): "opened_on IS NOT NULL",
    },
    _LANDED: {
        Key("actor", "ability", "finished"): "1",
        Key("actor", "ability", "unbroken"): "is_unbroken",
        Key("actor", "ability", "landed_in"): "seconds * is_unbroken::INT",
    },
}


class Tally(NamedTuple):
    """A tally has what some events add to one key. A key may have several in one batch."""

    variant: int
    key: Key
    fights: np.ndarray  # their numbers, which may repeat
    amounts: np.ndarray


def tally(connection: Connection) -> Iterator[Tally]:
    """Yield the tallies of the table `events`."""
    # Most lines are phases and steps, which need not be searched again for each source.
    connection.execute(
        f"CREATE TEMP TABLE deeds AS SELECT variant, fight, fight_id, seq, seconds, event,"
        f" {', '.join(FIELDS_TALLIED)} FROM events WHERE event NOT IN ('phase', 'move')"
    )
    for source, tallies in _TALLIES.items():
        columns = sorted(
            {part for key in tallies for part in (key.who, key.what, key.other)} - {""}
        )
        names = [f"coalesce({column}, '') AS {column}" for column in columns]
        values = [f"list(coalesce(({value})::DOUBLE, 0))" for value in tallies.values()]
        selected = ", ".join(["variant", *names, "list(fight)", *values])
        found = connection.sql(f"SELECT {selected} FROM {source} GROUP BY ALL").fetchnumpy()
        for variant, *row in zip(*found.values(), strict=True):
            name = dict(zip(columns, row, strict=False)) | {"": ""}
            fights, *amounts = map(np.asarray, row[len(columns) :])
            for key, added in zip(tallies, amounts, strict=True):
                named = Key(name[key.who], name[key.what], key.counter, name[key.other])
                if added.any():
                    yield Tally(int(variant), named, fights, added)
