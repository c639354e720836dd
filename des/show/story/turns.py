"""This module names the turning points of a fight, and puts them into its story."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from des.config.scenario import Scenario
from des.engine.plan.formulas import Number
from des.engine.state.fight import Event
from des.show.causes import doer_of, subject_of
from des.show.story.blows import Blows
from des.show.story.lines import Line
from des.show.story.marks import words_for_mark
from des.show.story.scene import Scene
from des.show.wording import spoken
from des.study.chances.results import Chance, Swing
from des.study.run import RunData
from des.wording import listed, possessive

_MAX_NAMED = 3
_ROOTS = ("attack", "cast", "backfire", "trigger", "offer", "action")


class _Rank(IntEnum):
    """This says how well a kind of deed explains a turning point, from least to most."""

    RULE = auto()  # a trigger or a ruleset's own roll
    NO_EFFECT = auto()
    SAVE = auto()
    DAMAGE = auto()
    LOST_ATTACK = auto()
    HEALING = auto()
    CONDITION = auto()
    LOST_SPELL = auto()
    OUT = auto()  # someone falls, flees or gets up again


@dataclass(frozen=True)
class TurningPoint(Swing):
    """A turning point is a swing in the chances, put into words.

    Its `text` reads like "Ilsa's arrow interrupts the fireball, 58% to 79% for rangers".
    """

    time: str  # in the ruleset's words
    text: str

    def __str__(self) -> str:
        return f"{self.time}: {self.text}"


@dataclass(frozen=True)
class Outlook:
    """An outlook holds each side's chance through a fight, and the turning points."""

    chances: list[Chance]
    turning_points: list[TurningPoint]


Forecast = Callable[[RunData], Outlook]


def name_swings(
    scenario: Scenario, events: Sequence[Event], swings: Sequence[Swing]
) -> list[TurningPoint]:
    """Return a turning point for each swing, which is a large change in a side's chance to win.

    It is put down to the most important deed of its tick that pushes the chance the same way or,
    if none does, to the most important of any.
    """
    scene = Scene(scenario, events)
    for event in events:
        scene.combatants.follow(event)  # so that everyone's side is known
    turning_points = []
    for swing in swings:
        events_of_tick = [event for event in events if event["tick"] == swing.tick]
        deeds = _Deeds(scene).of(events_of_tick)
        has_initiative = any(event["event"] == "tie" for event in events_of_tick)
        is_gain = swing.after > swing.before
        in_same_direction = [deed for deed in deeds if deed.favours(swing.side) == is_gain]
        if deeds:
            cause = _main_deed_in_words(in_same_direction or deeds, not in_same_direction)
        else:
            cause = _rolls_in_words(scenario, events, swing, has_initiative)
        change = f"{percentage(swing.before)}% to {percentage(swing.after)}%"
        text = f"{cause}, {change} for {swing.side}"
        turning_points.append(
            TurningPoint(**vars(swing), time=scene.clock.time(swing.tick), text=text)
        )
    return turning_points


def _main_deed_in_words(deeds: list[_Deed], is_letdown: bool) -> str:
    """Describe the most important of these deeds, with everyone whom it was done to.

    A letdown is a deed that lowered its doer's chance, as more was to be expected of it.
    """
    main = max(deeds, key=lambda deed: deed.weight)
    alike = (deed for deed in deeds if (deed.words, deed.ending) == (main.words, main.ending))
    names = list(dict.fromkeys(deed.whom for deed in alike))
    rank, amount = main.weight
    ending = main.ending
    if is_letdown and rank in (_Rank.DAMAGE, _Rank.HEALING):
        ending = f" for only {amount}" if len(names) == 1 else f" for {amount} at most"
    if len(names) > _MAX_NAMED:
        names = [f"{len(names)} combatants"]
    return f"{main.words} {listed(names)}".strip() + ending


def _rolls_in_words(
    scenario: Scenario, events: Sequence[Event], swing: Swing, has_initiative: bool
) -> str:
    """Say what moved the chances on a tick with no deed.

    Hit points and the delays before the first actions are rolled with no event of their own.
    """
    if swing.tick == events[-1]["tick"]:
        return "the fight ends"
    joins = [event for event in events if event["event"] == "join"]
    sheets = [recruit.sheet for recruit in scenario.plan.recruits]
    is_opening = swing.tick <= events[0]["tick"] + 1
    rolled = []
    if is_opening and any(not isinstance(sheet.hp, Number) for sheet in sheets):
        totals = dict.fromkeys(scenario.sides, 0)
        for join in joins:
            totals[join["side"]] += join["hp"]
        rolled.append(f"hit points ({', '.join(f'{side} {hp}' for side, hp in totals.items())})")
    has_delays = any(not isinstance(sheet.opening, Number | None) for sheet in sheets)
    if has_initiative or (is_opening and has_delays):
        rolled.append("initiative")
    if rolled == ["initiative"]:
        kinds = ("turn", "attack", "cast")
        coming = (one for one in events if one["tick"] >= swing.tick and one["event"] in kinds)
        first = next(coming, None)
        if first is not None:
            side = next(join["side"] for join in joins if join["actor"] == first["actor"])
            if (side == swing.side) == (swing.after > swing.before):  # so that explains it
                return f"initiative lets {first['actor']} go first"
        return "initiative is rolled"
    return f"{listed(rolled)} are rolled" if rolled else "a roll that the story does not tell"


def with_turns(story: Sequence[Line], turns: Sequence[TurningPoint]) -> list[Line]:
    """Return the story with a line for each turning point, after the last line of its tick."""
    lines = list(story)
    for turn in turns:
        position = next(
            index for index, line in enumerate(lines) if line.tick > turn.tick or line.kind == "end"
        )
        # The line before may have a fuller time, which names a turn or a slot.
        follows_same_tick = position > 0 and lines[position - 1].tick == turn.tick
        time = lines[position - 1].time if follows_same_tick else turn.time
        lines.insert(position, Line(turn.tick, time, f"Turning point: {turn.text}.", "turn", ()))
    return lines


def percentage(share: float) -> int:
    """Return a whole percentage, which is 0 or 100 only if the share is exactly that."""
    if share not in (0, 1):
        share = min(0.99, max(0.01, share))
    return round(100 * share)


@dataclass(frozen=True)
class _Deed:
    """A deed is something that happened and that could explain a turning point."""

    weight: tuple[_Rank, int]  # its rank, and then its amount, such as the damage done
    words: str  # such as "Ilsa's arrow takes down"
    whom: str  # the object of those words, if they have one
    side: str  # the side that it affects
    is_good: bool  # for that side
    ending: str = ""  # what follows `whom`, such as " stunned"

    def favours(self, side: str) -> bool:
        """Return whether the deed is good for this side. What helps another side harms it."""
        return self.is_good if side == self.side else not self.is_good


class _Deeds(Blows):
    """This class finds the deeds in a tick's events and puts them into words."""

    def of(self, events: Sequence[Event]) -> list[_Deed]:
        """Return a deed for each of these events that could have changed the odds."""
        deeds = [(event, deed) for event in events if (deed := self._deed_for(event))]
        had_effect = {
            self._root(event)["seq"] for event, deed in deeds if deed.weight[0] > _Rank.NO_EFFECT
        }
        return [
            deed
            for event, deed in deeds
            if deed.weight[0] > _Rank.NO_EFFECT or event["seq"] not in had_effect
        ]

    def _deed_for(self, event: Event) -> _Deed | None:
        """Describe an event as a deed, or return None if it could not have changed the odds."""
        subject = str(subject_of(event))
        combatants = self.scene.combatants

        def deed(rank: _Rank, words: str, whom: str = "", *, helps_subject: bool = False) -> _Deed:
            weight = (rank, event.get("amount") or 0)
            return _Deed(weight, words, whom, combatants[subject].side, helps_subject)

        match event["event"]:
            case "down":
                return deed(_Rank.OUT, f"{self._root_cause(event)} takes down", subject)
            case "fled":
                return deed(_Rank.OUT, f"{subject} flees")
            case "up":
                return deed(_Rank.OUT, f"{subject} is back in the fight", helps_subject=True)
            case "interrupt" if event["cause"] in ("damage", "effect"):
                gear = self.scene.carried(event)
                words = f"{self._root_cause(event)} interrupts"
                if gear is not None and gear.verb != "attack":
                    return deed(_Rank.LOST_SPELL, words, f"the {self.scene.name_used(event)}")
                return deed(_Rank.LOST_ATTACK, words, f"{possessive(subject)} {event['action']}")
            case "backfire":
                return deed(_Rank.LOST_SPELL, f"{self._attack_name(event)} goes wrong")
            case "condition" if event["source"] is not None:
                is_from_friend = combatants[event["source"]].side == combatants[subject].side
                mark = combatants.mark(event["condition"])
                verb, _, state = words_for_mark(mark, event["condition"], event["amount"])
                words = f"{self._root_cause(event)} {'leaves' if verb == 'is' else 'gives'}"
                given = deed(_Rank.CONDITION, words, subject, helps_subject=is_from_friend)
                return replace(given, ending=f" {state}")
            case "heal":
                words = f"{self._root_cause(event)} heals"
                return deed(_Rank.HEALING, words, subject, helps_subject=True)
            case "damage":
                return deed(_Rank.DAMAGE, f"{self._root_cause(event)} hits", subject)
            case "check" if event["saved"]:
                words = f"{subject} carries on with the {self.scene.name_used(event)}"
                return deed(_Rank.SAVE, words, helps_subject=True)
            case "save" if event["saved"]:
                words = f"{self._root_cause(event)} is resisted by"
                return deed(_Rank.SAVE, words, subject, helps_subject=True)
            # An attack or a spell that did have an effect is left out by `of`.
            case "attack":
                verb = "does no damage to" if event["hit"] else "misses"
                return deed(_Rank.NO_EFFECT, f"{self._attack_name(event)} {verb}", event["target"])
            case "cast":
                return deed(_Rank.NO_EFFECT, f"{self._attack_name(event)} lands and hurts nobody")
            case "roll" if event["success"] is not None:
                does = "makes" if event["success"] else "fails"
                words = f"{subject} {does} the {self.scene.rule_name(event['rolled_for'])} roll"
                return deed(_Rank.RULE, words, helps_subject=event["success"])
            case "trigger":
                return deed(_Rank.RULE, f"{self._root_cause(event)} goes off", helps_subject=True)
        return None

    def _root(self, event: Event) -> Event:
        """Return the attack, spell or rule that led to the event, or else its earliest cause."""
        while event["event"] not in _ROOTS and (cause := self.scene.cause_of(event)):
            event = cause
        return event

    def _root_cause(self, event: Event) -> str:
        """Return the name of the attack, spell or rule that led to the event, or else its doer."""
        event = self._root(event)
        if event["event"] not in _ROOTS:
            return doer_of(event)
        if event["event"] in ("trigger", "offer"):
            return f"{possessive(event['actor'])} {spoken(event['cause'])}"
        return self._attack_name(event)
