"""Naming the turning points of a fight, and putting them into its story."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from des.config.scenario import Scenario
from des.engine.state.fight import Event
from des.show.causes import doer_of, subject_of
from des.show.story.blows import Blows
from des.show.story.lines import Line
from des.show.story.scene import Scene
from des.show.wording import spoken
from des.study.chances.results import Chance, Swing
from des.study.run import RunData
from des.wording import listed, possessive

_MOST_NAMED = 3


@dataclass(frozen=True)
class TurningPoint(Swing):
    """A swing with its `text`: "Ilsa's arrow breaks the fireball, 58% to 79% for rangers"."""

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
    """Put each swing down to the weightiest deed of its tick that pulls the same way."""
    scene = Scene(scenario, events)
    for event in events:
        scene.combatants.follow(event)
    named = []
    for swing in swings:
        deeds = list(_Deeds(scene).of([one for one in events if one["tick"] == swing.tick]))
        gains = swing.after > swing.before
        fitting = [deed for deed in deeds if deed.favours(swing.side) == gains] or deeds
        what = "the fight ends" if swing.tick == events[-1]["tick"] else "the first dice fall"
        if fitting:
            best = max(fitting, key=lambda deed: deed.weight)
            whom = [*{deed.whom: None for deed in fitting if deed.words == best.words}]
            whom = whom if len(whom) <= _MOST_NAMED else [f"{len(whom)} combatants"]
            what = f"{best.words} {listed(whom)}".strip()
        change = f"{percentage(swing.before)}% to {percentage(swing.after)}%"
        text = f"{what}, {change} for {swing.side}"
        named.append(TurningPoint(**vars(swing), time=scene.clock.time(swing.tick), text=text))
    return named


def with_turns(story: Sequence[Line], turns: Sequence[TurningPoint]) -> list[Line]:
    """Return the story with a line for each turning point, after the last line of its tick."""
    lines = list(story)
    for turn in turns:
        at = next(n for n, one in enumerate(lines) if one.tick > turn.tick or one.kind == "end")
        time = lines[at - 1].time if at and lines[at - 1].tick == turn.tick else turn.time
        lines.insert(at, Line(turn.tick, time, f"Turning point: {turn.text}.", "turn", ()))
    return lines


def percentage(share: float) -> int:
    """Return a whole percentage, which is 0 or 100 only if the share is exactly that."""
    return round(100 * (share if share in (0, 1) else min(0.99, max(0.01, share))))


@dataclass(frozen=True)
class _Deed:
    """A deed is something that happened and that could explain a turning point."""

    weight: tuple[int, int]  # its rank, then its size
    words: str
    whom: str
    side: str  # that it affects
    is_good: bool

    def favours(self, side: str) -> bool:
        """Return whether the deed is good for this side."""
        return (self.side == side) == self.is_good


class _Deeds(Blows):
    """This class finds the deeds in a tick's events and puts them into words."""

    def of(self, events: Sequence[Event]) -> Iterator[_Deed]:
        """Yield a deed for each of these events that could have changed the odds."""
        for event in events:
            if (told := self._tell(event)) is not None:
                rank, words, whom, is_good = told
                side = self.scene.combatants[str(subject_of(event))].side
                yield _Deed((rank, event.get("amount") or 0), words, whom, side, is_good)

    def _tell(self, event: Event) -> tuple[int, str, str, bool] | None:
        """Return how weighty it is, its words and their object, and whether it is good for its
        subject.
        """
        who = str(subject_of(event))
        match event["event"]:
            case "down":
                return 8, f"{self._behind(event)} fells", who, False
            case "fled":
                return 8, "the fight is given up by", who, False
            case "interrupt" if event["cause"] in ("damage", "effect"):
                gear = self.scene.carried(event)
                is_spell = gear is not None and gear.verb != "attack"
                what = (
                    f"the {self.scene.called(event)}"
                    if is_spell
                    else f"{possessive(who)} {event['action']}"
                )
                return 7 if is_spell else 4, f"{self._behind(event)} breaks", what, False
            case "backfire":
                return 7, f"{self._blow(event)} goes wrong", "", False
            case "condition" if event["source"] is not None:
                side = self.scene.combatants[event["source"]].side
                words = f"{self._behind(event)} brings {spoken(event['condition'])} on"
                return 6, words, who, side == self.scene.combatants[who].side
            case "heal":
                return 5, f"{self._behind(event)} heals", who, True
            case "damage":
                return 3, f"{self._behind(event)} hits", who, False
            case "check" if event["saved"]:
                return 2, f"{who} carries on with the {self.scene.called(event)}", "", True
            case "save" if event["saved"]:
                return 2, f"{self._behind(event)} is resisted by", who, True
            case "attack":
                does = "only grazes" if event["hit"] else "misses"
                return 1, f"{self._blow(event)} {does}", event["target"], False
            case "cast":
                return 1, f"{self._blow(event)} does little", "", False
            case "tie":
                return 0, f"the dice for {event['rolled_for']} are rolled", "", True
        return None

    def _behind(self, event: Event) -> str:
        """Return the blow, spell or rule at the root of the event."""
        while event["event"] not in ("attack", "cast", "backfire", "trigger", "offer", "action"):
            if (cause := self.scene.cause_of(event)) is None:
                return doer_of(event)
            event = cause
        if event["event"] in ("trigger", "offer"):
            return f"{possessive(event['actor'])} {spoken(event['cause'])}"
        return self._blow(event)
