"""This module defines a log's events, for the JSON Schema, DuckDB and the reference page."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass

from des.documents.problems import input_error, quote
from des.engine.state.fight import Event


@dataclass(frozen=True)
class Field:
    """One field of an event, as the schema and the reference page give it."""

    name: str
    about: str
    nullable: bool

    @property
    def type(self) -> type:
        """Return the Python type of the field's values."""
        return TYPES[self.name]

    def accepts(self, value: object) -> bool:
        """Return whether the field may have this value."""
        if value is None:
            return self.nullable
        # Types are compared exactly, as `isinstance` would take True for an integer.
        allowed_types = (int, float) if self.type is float else (self.type,)
        return type(value) in allowed_types


@dataclass(frozen=True)
class EventKind:
    """One kind of event, with the fields that it has beside the common ones."""

    about: str
    fields: tuple[Field, ...]


_FIELD_NAMES_BY_TYPE = {
    int: "variant fight seq tick format seed action_id hp x y round roll ticks bonus ac area chance"
    " total dc amount ticks_lost ticks_short fights remaining space",
    float: "seconds",
    bool: "beside missile hit touch critical harmful saved spent restarts success",
    str: "event version label scenario actor side agent slot rolled_for ability action target"
    " reason phase source cause old_target condition winner type pool values shape heading"
    " defence",
}
# A name has one type in every event, so a log is one table.
TYPES: dict[str, type] = {
    name: kind for kind, names in _FIELD_NAMES_BY_TYPE.items() for name in names.split()
}
NAMING = ("actor", "source")  # fields that name somebody who has joined the fight
JSON_TYPES = {int: "integer", float: "number", bool: "boolean", str: "string"}


def _fields(**descriptions: str) -> tuple[Field, ...]:
    """Build fields from their descriptions. A field whose description says "null" is nullable."""
    return tuple(Field(name, about, "null" in about) for name, about in descriptions.items())


def _kind(about: str, **descriptions: str) -> EventKind:
    """Define a kind of event, from its description and those of its fields."""
    return EventKind(about, _fields(**descriptions))


def _of_action(about: str, **descriptions: str) -> EventKind:
    """Define a kind of event that belongs to an action."""
    action_fields = {
        "actor": "Whose action it is",
        "action_id": "The action's number in its fight, from 1",
        "ability": "The weapon, spell or item; null if the action uses none",
    }
    return _kind(about, **action_fields | descriptions)


def _of_effect(about: str, **descriptions: str) -> EventKind:
    """Define a kind of event that is the effect of an action, a trigger or an offer."""
    effect_fields = {
        "actor": "Whose doing it is",
        "action_id": "The action behind it, which may be long over; null if a trigger or offer is",
        "ability": "The weapon, spell or item; null if there is none",
    }
    return _kind(about, **effect_fields | descriptions)


COMMON = _fields(
    event="The kind of event",
    variant="The sweep's cell or the tournament's pairing, from 0",
    fight="The fight's number in its batch, from 0",
    seq="The line's place in its fight, from 0",
    tick="The time, in ticks of the scenario's clock",
    seconds="`tick` times the length of a tick",
)

_PLACE = {"x": "Feet to the east", "y": "Feet to the south"}
_BODY = _PLACE | {"space": "Feet across, east and south from that square; null for one square"}
_TEST = {"total": "The roll with its bonuses", "dc": "The total needed", "saved": "It was enough"}
_CAUSE = "The trigger, mark or offer that did it; null if an action did"
_VERB = "What kind of action: `attack`, `cast`, `move`, `defend` ..."

EVENTS: dict[str, EventKind] = {
    "header": _kind(
        "Opens a variant. Its `fight` is the first fight that follows it.",
        format="The version of the log format",
        version="The version of Tickfight that wrote the log",
        seed="The seed of the batch",
        label="What sets this variant apart, or an empty string",
        scenario="JSON with all that is needed to play it again; a Python agent by name and hash",
    ),
    "join": _kind(
        "A combatant enters the fight.",
        actor="Its name, which no other combatant has",
        side="Its side",
        agent="The agent that plays it",
        hp="Its full hit points",
        **_BODY,
    ),
    "slot": _kind(
        "A part of the round opens, under a ruleset whose rounds have slots.",
        round="The round, from 1",
        slot="The slot's name",
    ),
    "turn": _kind(
        "A combatant's turn begins, under a ruleset with turns. One who is down has turns too.",
        actor="Whose turn it is",
        round="The round, from 1",
    ),
    "tie": _kind(
        "A roll decides who goes first: on one tick, or in the order of turns.",
        actor="Who rolled",
        rolled_for="The ruleset's name for the roll",
        roll="The result",
    ),
    "action": _of_action(
        "An action begins.",
        action=_VERB,
        target="Whom it is aimed at; null for nobody, or for a point",
        reason="The order or tactic line that chose it",
        beside="It runs beside the main action",
        heading="Which way it moves: `to` a point, `toward` its target or `away`; else null",
    ),
    "phase": _of_action(
        "A phase starts. Each step of a move is one.",
        action=_VERB,
        phase="The ruleset's name for it, or `blocked` for a mover who waits for room",
        ticks="Its planned length in clock ticks; null if it is open-ended",
    ),
    "loose": _of_action(
        "A missile or a spell is sent toward `x`, `y`, under `rules.flight`. When it arrives, its"
        " `attack` or `cast` follows, or `wasted` if its target is gone.",
        target="Whom it is aimed at; null for a point",
        **_PLACE,
        ticks="Clock ticks until it arrives",
    ),
    "attack": _of_effect(
        "An attack is rolled.",
        target="Who is attacked",
        missile="It is a shot or a throw",
        roll="The dice",
        bonus="What is added to the roll",
        ac="The armor class, or other number, to reach",
        hit="It hit",
        touch="It pierces armor, so `ac` is the touch AC",
        critical="It is a confirmed critical hit",
    ),
    "cast": _of_action(
        "A spell or an item takes effect, at `x`, `y`.",
        target="Whom it was aimed at; null for a point",
        **_PLACE,
        area="Its radius or length in feet; null for a single target",
        shape="burst, round `x`, `y`; or cone or line, from the caster to there; null with no area",
    ),
    "backfire": _of_action(
        "A spell goes wrong, in place of a `cast`.",
        chance="The risk that the caster ran, in percent",
        harmful="It strikes its caster; if false, it fizzles",
    ),
    "save": _of_effect(
        "A saving throw. `action_id` and `ability` are those of its source.",
        actor="Who saves",
        source="Who called for it, such as a spell's caster",
        rolled_for="The named effect, such as a poison, or the trigger that called for it; or null",
        **_TEST,
    ),
    "check": _of_action(
        "A wounded combatant tries to keep its action going.", phase="The phase at risk", **_TEST
    ),
    "damage": _of_effect(
        "Damage is dealt.",
        target="Who takes it",
        amount="Hit points, after damage reduction",
        hp="What the target has left",
        type="Such as fire; null if it has none",
        cause=_CAUSE,
        defence="`immune`, `resisted` or `vulnerable`, if the target's defences count; else null",
    ),
    "heal": _of_effect(
        "Hit points are restored.",
        target="Who is healed",
        amount="Hit points gained",
        hp="What the target has now",
        cause=_CAUSE,
    ),
    "roll": _of_effect(
        "A roll that `tells` its values. It follows any `attack` or `save` of that roll.",
        actor="Who rolled",
        source="Who called for the roll",
        rolled_for="The roll's name",
        success="It succeeded; null if it cannot fail",
        values="JSON with each value by name",
    ),
    "note": _of_effect(
        "A rule says what happens to someone, in its own words.",
        actor="Whom it affects",
        source="Whose doing it is",
        cause="The words, such as `is unaffected`",
    ),
    "trigger": _kind(
        "A trigger goes off. Its effects follow.",
        actor="Whose trigger or mark it is",
        target="The other party; null if there is none",
        cause="Its name",
    ),
    "offer": _kind(
        "An offer, such as a parry, is taken.",
        actor="Who takes it",
        target="The other party; null if there is none",
        cause="Its name",
    ),
    "pool": _kind(
        "A pool, such as mana, is spent or gains.",
        actor="Whose it is",
        pool="Its name",
        ability="The weapon, spell or item that it belongs to; null if it is the actor's own",
        amount="The change, below 0 if it is spent",
        remaining="What it holds now",
    ),
    "delay": _of_effect(
        "A combatant is set back. A phase that is put off is logged again, with its time left.",
        target="Who is delayed",
        ticks="By so many clock ticks",
    ),
    "push": _of_effect(
        "A combatant is shoved. A `move` follows for each square.", target="Who", amount="Feet"
    ),
    "interrupt": _of_action(
        "An action is broken against its actor's will.",
        source="Who broke it; null if nobody did",
        cause="`damage`, `down`, `helpless`, `fled`, or `effect` if a rule broke it outright",
        phase="The phase that broke",
        ticks_lost="Clock ticks of work thrown away",
        ticks_short="Clock ticks until it would have landed; null if that is not known",
        spent="The spell or charge is used up",
        restarts="The action goes back to an earlier point, and is not dropped",
    ),
    "abort": _of_action(
        "An action is given up by choice.",
        phase="The phase that it was in",
        ticks_lost="Clock ticks of work thrown away",
    ),
    "stop": _of_action(
        "An action ends early with no work lost: a wait is over, or a recovery is cut short.",
        phase="The phase that it was in",
    ),
    "choice": _kind(
        "A tactic line is followed that begins no action: it aborts, looses, switches or passes.",
        actor="Who chose",
        reason="The tactic line",
    ),
    "switch": _of_action(
        "An action under way turns to another target.",
        target="The new target",
        old_target="The one before; null if there was none",
    ),
    "wasted": _of_action(
        "An action cannot land, or an order cannot begin.",
        action_id="The action's number; null if it never began",
        action=_VERB,
        target="Whom it was aimed at; null for nobody",
        cause="Why: `target down`, `out of range`, `none left` ...",
        reason="The order or tactic line that chose it",
        ticks_lost="Clock ticks spent on it",
    ),
    "move": _of_action(
        "A step, to `x`, `y`.",
        action_id="The action's number; null for being pushed, or getting up on another square",
        **_BODY,
    ),
    "contact": _kind(
        "A combatant is in an enemy's reach for the first time.", actor="Who", source="The enemy"
    ),
    "draw": _of_action("The weapon in `ability` is now in hand."),
    "condition": _of_action(
        "A condition begins, or is renewed. `action_id` and `ability` are those of its source.",
        actor="Who has it",
        action_id="The number of the action that gave it; null if none did",
        source="Who gave it; null if nobody did",
        condition="Its name",
        amount="Its strength",
        ticks="Clock ticks until it runs out; null if time does not end it",
    ),
    "condition_end": _kind("A condition ends.", actor="Who had it", condition="Its name"),
    "spell_end": _of_action(
        "A zone runs out, or a spell is ended while it has a zone or a condition in effect.",
        actor="Who cast it",
    ),
    "down": _kind(
        "A combatant falls.",
        actor="Who",
        source="Who dealt the worst blow; null if nobody did",
        hp="What it has left",
    ),
    "bleed": _kind(
        "Hit points are lost with no blow, as when the fallen bleed.",
        actor="Who",
        amount="Hit points lost",
        hp="What it has left",
    ),
    "wither": _kind(
        "A combatant's maximum hit points go down. If it had more than that, a `bleed` follows.",
        actor="Who",
        amount="By how many",
        remaining="Its maximum hit points now",
    ),
    "stable": _of_effect("A fallen combatant's bleeding is stopped.", target="Who is tended"),
    "dead": _kind(
        "A combatant dies.",
        actor="Who",
        hp="What it has left",
        cause="`left behind` if it is down when its side loses; otherwise null",
    ),
    "fled": _kind(
        "A combatant leaves the field for good.",
        actor="Who",
        hp="What it has left",
        cause="`dismissed` if it was summoned and its spell is over; otherwise null",
    ),
    "up": _kind(
        "A healed combatant rejoins the fight.", actor="Who", hp="What it has now", **_BODY
    ),
    "fight_end": _kind(
        "The last line of a fight.",
        winner="The side that won; null in a draw",
        reason="`last_standing`, `rout`, `all_down`, `stalemate`, `time_limit`, `until`, or"
        " `stopped` by a game master",
    ),
    "encounter": _kind(
        "A fight of a [day](days.md) begins. Its `join` lines follow.", label="Its name"
    ),
    "wounded": _kind(
        "A combatant who has just joined is still hurt from an earlier fight of the day.",
        actor="Who",
        hp="What it has left",
    ),
    "between": _kind(
        "Something happens after a fight of a day, and before the next `encounter` or `day_end`.",
        type="`rest`, or the event that it would be in a fight: `heal`, `stable`, `up`, `damage`,"
        " `bleed`, `wither`, `down`, `dead`, `condition`, `condition_end`, or `pool` for a gain"
        " from a rest's trigger",
        target="Whom it happens to; null for a rest",
        actor="Who heals, tends or harms; otherwise null",
        ability="The spell, item or pool; null if there is none",
        condition="Its name; null unless one begins or ends",
        amount="As that event has it; otherwise null",
        hp="What the target has now; null if that is unchanged",
        cause="`short rest` or `long rest`, or the rule that did it; otherwise null",
    ),
    "day_end": _kind(
        "The last line of a day. Its time is that of all its fights together.",
        winner="The side that won the last fight that was played; null in a draw",
        reason="As for that fight's `fight_end`",
    ),
    "log_end": _kind(
        "The last line of a whole log. Its `variant` and `fight` are those of the last fight.",
        fights="How many fights the log has; a day counts as one",
    ),
}


def fields_of(event: str) -> tuple[Field, ...]:
    """Return all the fields of a kind of event. An unknown kind has only the common fields."""
    return COMMON + (EVENTS[event].fields if event in EVENTS else ())


# In the order in which they are first met.
COLUMNS = list(dict.fromkeys(field.name for event in EVENTS for field in fields_of(event)))


def fill_in(line: Event) -> Event:
    """Give a line from an older format the fields that its event has gained since, as nulls."""
    for field in fields_of(str(line.get("event"))):
        if field.nullable:
            line.setdefault(field.name, None)
    return line


def parse_roll_values(values: str) -> dict[str, int]:
    """Parse the `values` field of a `roll` event."""
    try:
        return {name: int(value) for name, value in json.loads(values).items()}
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        cause = f"the log is damaged: a roll's `values` are {quote(values)}"
        raise input_error(None, cause) from None


def fault_in(line: Event) -> str:
    """Return a message about a line's first missing or mistyped field, or "" if it has none."""
    for field in fields_of(str(line.get("event"))):
        if field.name not in line:
            return f"`{field.name}` is missing"
        value = line[field.name]
        if not field.accepts(value):
            shown = "null" if value is None else quote(value)
            return (
                f"`{field.name}` is {shown}, where the format has a JSON {JSON_TYPES[field.type]}"
            )
    return ""


def misfit_in(fight: Sequence[Event]) -> tuple[int, str] | None:
    """Find the first event that does not fit the rest of its fight.

    Return the event's index and a message, or None if all fit.
    """
    joined = {line["actor"] for line in fight if line["event"] == "join"}
    first, last = fight[0], fight[-1]
    for index, line in enumerate(fight):
        if line["fight"] != first["fight"] or line["variant"] != first["variant"]:
            return index, "the line is of another fight than those before it"
        if not (0 <= line["tick"] <= last["tick"] and 0 <= line["seconds"] <= last["seconds"]):
            return index, "its time is not between the start and the end of its fight"
        if line["event"] == "between":
            continue  # it may be about one who is not in the fight that follows
        for key in NAMING:
            if (name := line.get(key)) is not None and str(name) not in joined:
                return index, f"{quote(name)} never joins this fight"
    return None
