"""`des.LiveFight`: an encounter that is set up and then played, one input at a time."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Self

from des.agent.order import Order
from des.config.resolve import extras
from des.config.scenario import Scenario, ScenarioLike, load
from des.documents.document import slug
from des.documents.problems import InputError, Where, input_error, quote, unknown
from des.engine.plan.formulas import FightError
from des.engine.state.fight import Event
from des.files import AnyPath
from des.live import entries, limits, prompts
from des.live.agent_answers import AnswerRecord
from des.live.encounter import Encounter
from des.live.odds import LiveOdds
from des.live.play import Hands, Play, Stage
from des.live.saved import Line, SavedTable, apply_event_changes, damage, event_changes
from des.outputs import LOG, output
from des.show import story
from des.study.seeds import settle_seed
from des.version import TABLE_LABEL, VERSION

_UNDO, _REDO = "undo", "redo"
_CACHED_ENCOUNTERS = 8


class LiveFight:
    """An encounter that is set up and then played, one input at a time, with undo.

    Given a `path`, each input is on disk before `give` returns.

    It keeps a step for each input that has not been undone: the input, with whatever it changed of
    `encounter`, `time_only`, `hands` and, once the fight has started, `scenario` and the `answers`
    of Python agents.
    """

    frozen = ""  # why it takes no more inputs; empty while it does
    _saved: SavedTable | None = None

    def __init__(
        self,
        scenario: ScenarioLike | None = None,
        *,
        seed: int | None = None,
        path: AnyPath | None = None,
    ) -> None:
        """Start a new table from a scenario, or with two empty sides, and save it at `path`."""
        encounter = Encounter.empty() if scenario is None else Encounter.of(load(scenario))
        first = {"version": VERSION, "seed": settle_seed(seed), "encounter": encounter.document}
        self._begin(first, encounter.agents)
        self._cache(json.dumps(encounter.document), encounter)
        if path is not None:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            self._saved = SavedTable(Path(path))
            self._close_on_error(lambda saved: saved.begin(first))

    @classmethod
    def open(cls, path: AnyPath, agents: Iterable[object] = ()) -> Self:
        """Go on with a saved table. `agents` are the user's own Python agents, if it has any."""
        if not Path(path).is_file():
            raise input_error(Where(os.fspath(path)), "there is no such saved table")
        live = cls.__new__(cls)  # `__init__` would start a new table
        live._saved = SavedTable(Path(path))
        live._close_on_error(lambda saved: live._read(saved, list(agents)))
        return live

    def close(self) -> None:
        """Release the table's file, and take no more inputs."""
        if self._saved is not None:
            self._saved.close()
        self.frozen = self.frozen or "this table is closed"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    # How it stands.

    @property
    def path(self) -> Path | None:
        """Return the file that the table is saved in, if any."""
        return None if self._saved is None else self._saved.path

    @property
    def inputs(self) -> list[dict[str, Any]]:
        """Return the inputs so far, but for those that have been undone."""
        return [step["input"] for step in self._steps[1:]]

    @property
    def undone(self) -> list[dict[str, Any]]:
        """Return the inputs that can be redone, the next one last."""
        return [step["input"] for step in self._undone]

    @property
    def has_started(self) -> bool:
        """Return whether the setting up is over and the fight has begun."""
        return self._latest("scenario") is not None

    @property
    def is_over(self) -> bool:
        """Return whether the fight has ended."""
        return bool(self.events) and self.events[-1]["event"] == "fight_end"

    @property
    def time_only(self) -> bool:
        """Return whether positions are off, as the figures are on a real mat."""
        return bool(self._latest("time_only"))

    @property
    def encounter(self) -> Encounter:
        """Return the encounter as it was set up, without newcomers to the fight."""
        return self._encounter_from(json.dumps(self._latest("encounter")))

    @property
    def scenario(self) -> Scenario:
        """Return the scenario as it is played, newcomers included."""
        return self._current_encounter.scenario

    @property
    def names(self) -> list[str]:
        """Return the names of all the combatants, newcomers included."""
        return self._current_encounter.names

    @property
    def heroes(self) -> list[str]:
        """Return the combatants on the players' sides or, if none is marked, on the first side."""
        lineup = self.scenario.built.lineup
        marked = {group.side for group in lineup.groups if group.side_file.players}
        hero_sides = marked or {0}
        group_of = dict(zip(lineup.actors, lineup.group_of, strict=True))
        return [name for name in self.names if group_of[name].side in hero_sides]

    @property
    def hands(self) -> dict[str, Hands]:
        """Return who plays each combatant: by default, people the heroes and agents the rest."""
        heroes = set(self.heroes)
        chosen = self._latest("hands") or {}
        hidden = self._current_encounter.hidden
        hands = {}
        for who in self.names:
            defaults = {"person": who in heroes, "hidden": who in hidden}
            hands[who] = Hands(**(defaults | chosen.get(who, {})))
            if self.time_only:  # an agent needs positions
                hands[who] = replace(hands[who], person=True)
        return hands

    @property
    def question(self) -> dict[str, Any] | None:
        """Return what the fight waits for: its `kind` is "order", "roll" or "offer"."""
        return None if self.play is None else prompts.question(self.play)

    @property
    def story(self) -> list[story.Line]:
        """Return the lines that tell the fight so far."""
        return story.tell(self.scenario, self.events)

    def preview(self, order: Order, **said: object) -> str:
        """Say when the order would land, if nothing gets in its way. `said` is as for `order`."""
        entry = entries.read_entry({"do": "order", "order": order.written(), **said})
        assert isinstance(entry, entries.Give)
        return str(prompts.preview(self.playing(), entry)["text"])

    def odds(self, n: int = 1000) -> dict[str, Any]:
        """Return the odds from here, in `n` fights with every combatant played by its own agent."""
        odds = self.begin_odds()
        odds.work(n)
        return odds.to_dict()

    def begin_odds(self) -> LiveOdds:
        """Return a `LiveOdds` for the current state, with no fight played yet."""
        if not self.has_started:
            self._check_ready()
            return LiveOdds.from_the_start(self.scenario.plan, self.heroes)
        fight = self.playing().door.at_rest()
        if fight is None:  # it is still in its opening rolls
            return LiveOdds.from_the_start(self.playing().door.plan, self.heroes)
        return LiveOdds.from_here(fight, self.heroes)

    def playing(self) -> Play:
        """Return the fight in play. It is an error if there is none."""
        if self.play is None:
            raise input_error(None, self.frozen or "the fight has not started")
        return self.play

    # Inputs. One that is refused raises InputError or FightError, and changes nothing.

    def give(self, do: str, /, **fields: object) -> None:
        """Take one input. `do` and its fields are as in `des.live.entries`."""
        self._check_open()
        step = self._step_for(entries.read_entry({**fields, "do": do}))
        self._push_step(step)
        self._record(step, take_back=self._pop_step)
        self._undone.clear()

    def order(self, order: Order, **said: object) -> None:
        """Answer a question of the kind "order". `said` is `feet` or `caught`, if wanted."""
        self.give("order", order=order.written(), **said)

    def undo(self) -> None:
        """Take back the last input."""
        self._check_open()
        if not self.inputs:
            raise input_error(None, "there is nothing to undo")
        step = self._steps[-1]
        self._pop_step()
        self._record({"input": {"do": _UNDO}}, take_back=lambda: self._push_step(step))
        self._undone.append(step)

    def redo(self) -> None:
        """Give again the input that was last undone."""
        self._check_open()
        if not self._undone:
            raise input_error(None, "there is nothing to redo")
        self._push_step(self._undone[-1])
        self._record({"input": {"do": _REDO}}, take_back=self._pop_step)
        self._undone.pop()

    # Outputs.

    def logged_events(self) -> list[Event]:
        """Return the events for a log. A fight that is not over ends there as `stopped`."""
        if not self.events:
            raise input_error(None, "there is no log, as nothing has happened yet")
        if self.is_over:
            return self.events
        when = {key: self.events[-1][key] for key in ("variant", "fight", "tick", "seconds")}
        how = {"seq": len(self.events), "winner": None, "reason": "stopped"}
        return [*self.events, {"event": "fight_end", **when, **how}]

    def log(self) -> bytes:
        """Return the fight so far, as a log that `analyze` and `report` read."""
        from des.log.writer import encode, header, log_end  # structlog is slow to load

        first = header(self.scenario, self.seed, label=TABLE_LABEL)
        return encode([first, *self.logged_events(), log_end(1, 0, 0)])

    def save_log(self, path: AnyPath) -> None:
        """Write the fight so far to a log file."""
        with output(path, LOG) as file:
            file.write(self.log())

    def scenario_yaml(self) -> str:
        """Return the encounter as it was set up, as an ordinary scenario."""
        self._check_ready()
        hands = self.hands
        encounter = self.encounter
        return encounter.hiding({who for who in encounter.names if hands[who].hidden}).as_yaml()

    # Steps.

    def _begin(self, first: Line, agents: list[object]) -> None:
        """Reset the table to its first step, which holds the seed and the encounter."""
        self.seed: int = settle_seed(first["seed"])
        self.revision = 0  # counts inputs, undos and redos
        self.events: list[Event] = []
        self.play: Play | None = None
        self._steps = [first]
        self._undone: list[Line] = []  # the next to redo is last
        self._agents = agents
        self._answers = AnswerRecord()
        self._encounters: dict[str, Encounter] = {}  # by their JSON, the latest used last

    def _encounter_from(self, text: str) -> Encounter:
        """Return the encounter for this JSON, from a small cache, as each is slow to build."""
        if text not in self._encounters:
            return self._cache(text, Encounter(json.loads(text), self._agents))
        return self._cache(text, self._encounters[text])

    def _cache(self, text: str, encounter: Encounter) -> Encounter:
        """Cache an encounter as the latest used, and return it. One already cached is preferred."""
        cache = self._encounters
        cache[text] = cache.pop(text, encounter)  # moves it to the end
        if len(cache) > _CACHED_ENCOUNTERS:
            least_recent = next(iter(cache))
            del cache[least_recent]
        return cache[text]

    def _as_set_up(self, encounter: Encounter) -> Line:
        """Cache an edited encounter, and return the part of a step that records it."""
        self._cache(json.dumps(encounter.document), encounter)
        return {"encounter": encounter.document}

    def _as_played(self, encounter: Encounter) -> Line:
        """Cache the encounter to be played, and return the part of a step that records it."""
        self._cache(encounter.scenario.text, encounter.filled_in())
        return {"scenario": encounter.scenario.text}

    def _latest(self, key: str) -> Any:
        """Return the value of a key in the last step that has it, or None."""
        return next((step[key] for step in reversed(self._steps) if key in step), None)

    @property
    def _current_encounter(self) -> Encounter:
        """Return the encounter as it is being played, or as it is set up if it has not started."""
        written = self._latest("scenario")
        return self.encounter if written is None else self._encounter_from(written)

    def _step_for(self, entry: entries.AnyEntry) -> Line:
        """Check an input, and return the step that records it and all that it changes."""
        step: Line = {"input": entry.model_dump(mode="json", exclude_defaults=True)}
        match entry:
            case entries.Hand():
                return step | {"hands": self._hands_after(entry)}
            case entries.Add():
                return step | self._added(entry)
            case entries.Remove() | entries.Place() if not self.has_started:
                return step | self._edited(entry)
        if not isinstance(entry, entries.Edit | entries.Start):
            self.playing()  # raises unless a fight is in play
            return step | self._rules_for(entry)
        if self.has_started:
            raise input_error(
                None, "the fight has started", "Undo back to its start to change that"
            )
        if isinstance(entry, entries.Start):
            self._check_ready()
            encounter = self.encounter.without_positions() if self.time_only else self.encounter
            return step | self._as_played(encounter)
        if isinstance(entry, entries.Choose) and entry.time_only is not None:
            step["time_only"] = entry.time_only
        return step | self._edited(entry)

    def _rules_for(self, entry: entries.AnyEntry) -> Line:
        """Return the part of a step that adds a bundled condition to the ruleset, if needed.

        A game master may give a condition that nobody in the scenario could inflict, and so was not
        loaded.
        """
        if not isinstance(entry, entries.Condition):
            return {}
        ruleset = self.scenario.built.ruleset
        is_loaded = slug(entry.name) in ruleset.marks
        if is_loaded or not extras.is_mark(entry.name, ruleset.file.written):
            return {}
        encounter = self._current_encounter.with_condition(slug(entry.name))
        return self._as_played(encounter) | {"added": []}  # an addition, but of nobody

    def _edited(self, entry: entries.Remove | entries.Place | entries.Edit) -> Line:
        """Return the part of a step that makes an edit. A renamed combatant keeps its `Hands`."""
        before = self.encounter
        hands = self._latest("hands") or {}
        edited = before.edited(entry)
        if edited.names == before.names:
            return self._as_set_up(edited)
        # Two namesakes have their sides in front of their names, until one of them goes.
        old_names = {member: who for who, member in before.members.items()}
        edited_name = entry.who if isinstance(entry, entries.OfOne) else ""
        new_hands = {}
        for who, member in edited.members.items():
            old_name = old_names.get(member, edited_name)  # only the renamed one is not found
            new_hands[who] = hands.get(old_name, {})
        return self._as_set_up(edited) | {"hands": new_hands}

    def _hands_after(self, entry: entries.Hand) -> dict[str, Any]:
        """Return who plays each combatant once this entry has been applied."""
        if entry.person is False and self.time_only:
            raise input_error(None, "an agent needs positions, and they are off at this table")
        if strangers := set(entry.who) - set(self.names):
            raise unknown(strangers.pop(), "combatant", self.names)
        hands = self.hands
        change = entry.model_dump(exclude={"do", "who"}, exclude_none=True)
        chosen = self._latest("hands") or {}
        if self.time_only:  # who plays is remembered for when positions are back
            return chosen | {who: chosen.get(who, {}) | change for who in entry.who}
        return chosen | {who: asdict(hands[who]) | change for who in entry.who}

    def _added(self, entry: entries.Add) -> Line:
        """Return the part of a step that adds creatures, before or during the fight."""
        if not self.has_started and entry.at is not None:
            raise input_error(
                None, "`at` is for a newcomer to a fight", "Add it, and then place it"
            )
        before = self._current_encounter
        encounter = before.with_newcomers(entry) if self.has_started else before.edited(entry)
        old_hands = self.hands
        added = [name for name in encounter.names if name not in old_hands]
        friends = [old_hands[who] for who in encounter.friends_of(added[0]) if who in old_hands]
        # A newcomer rolls real dice if all the rest of its side do.
        real_dice = bool(friends) and all(friend.real_dice for friend in friends)
        new_hands = {"hidden": entry.hidden, "real_dice": real_dice}
        hands = (self._latest("hands") or {}) | dict.fromkeys(added, new_hands)
        if self.has_started:
            return self._as_played(encounter) | {"added": added, "hands": hands}
        return self._as_set_up(encounter) | {"hands": hands}

    def _push_step(self, step: Line) -> None:
        """Add a step and play it, and record in the step what Python agents answer meanwhile."""
        self._steps.append(step)
        self._answers.standing |= step.get("answers", {})
        self._answers.open()
        try:
            if "scenario" in step:
                self._play_on_new_plan(step)
            elif self.play is not None:
                self._play_step(self.play, step)
        except BaseException:  # a step that fails leaves no trace
            self._answers.forget(step.get("answers", {}) | self._answers.close())
            self._steps.pop()
            raise
        if new_answers := self._answers.close():
            step["answers"] = step.get("answers", {}) | new_answers

    def _pop_step(self) -> None:
        """Remove the last step, and undo it in the fight."""
        step = self._steps.pop()
        self._answers.forget(step.get("answers", {}))
        if not self.has_started:
            self.play = None
        elif _reaches_the_fight(step):
            self.playing().door.undo()

    def _play_on_new_plan(self, step: Line) -> None:
        """Play a step that has a new scenario: the fight's start, a newcomer or a condition.

        A plan never changes, so the fight so far is first played again on the new one.
        """
        if "added" not in step:  # the step that starts the fight
            self.play = self._replayed(self._steps)
            return
        play = self._replayed(self._steps[:-1])
        if play.events != self.events:  # no known input does this, and the past must stand
            raise input_error(None, "the fight so far cannot be kept as it is with this addition")
        self._play_step(play, step)
        self.play = play

    def _replayed(self, steps: list[Line]) -> Play:
        """Play these steps afresh, with every newcomer of the whole table in reserve.

        A newcomer in reserve is in the plan, but off the field until its own step calls it in.
        """
        scenario = self.scenario
        all_steps = self._steps
        stages = [
            Stage(step["scenario"], step.get("added", ()))
            for step in all_steps
            if "scenario" in step
        ]
        start = next(index for index, step in enumerate(steps) if "scenario" in step)
        # `hands` reads `_steps`, so each step is played with only those up to it in place.
        self._steps = steps[: start + 1]
        try:
            play = Play(scenario, stages, self.seed, self.hands, self.time_only, self._answers)
            for step in steps[start + 1 :]:
                self._steps.append(step)
                self._play_step(play, step)
        finally:
            self._steps = all_steps
        return play

    def _play_step(self, play: Play, step: Line) -> None:
        """Give one step's input to the fight in play."""
        entry = entries.read_entry(step["input"])
        if isinstance(entry, entries.Answer):
            play.answer(entry)
        elif isinstance(entry, entries.Add):
            hands = self.hands
            play.call_in({who: hands[who] for who in step["added"]}, entry.at)
        elif isinstance(entry, entries.Hand):
            if _reaches_the_fight(step):
                play.hand_over({who: hand for who, hand in self.hands.items() if who in entry.who})
        else:
            assert isinstance(entry, entries.Overruling | entries.Place | entries.Remove)
            play.overrule(entry)

    def _check_ready(self) -> None:
        """Refuse to go on unless two sides have someone on them."""
        if not self.encounter.is_ready:
            raise input_error(None, "a fight needs two sides with someone on each")

    def _check_open(self) -> None:
        """Refuse an input if the table is frozen or has reached its limit of inputs."""
        if self.frozen:
            raise input_error(None, self.frozen)
        if self.revision >= limits.INPUTS:
            raise input_error(None, f"a table has a limit of {limits.INPUTS:,} inputs")

    # The file.

    def _record(self, line: Line, take_back: Callable[[], None]) -> None:
        """Save the step that was just taken, or `take_back` the step if it cannot be saved."""
        events = [] if self.play is None else self.play.events.copy()
        try:
            if self._saved is not None:
                self._saved.add(line | event_changes(self.events, events))
        except OSError:
            take_back()
            raise
        self.events = events
        self.revision += 1

    def _read(self, saved: SavedTable, agents: list[object]) -> None:
        """Restore the steps and the events from a saved table."""
        where = Where(str(saved.path))
        try:
            for where, line in saved.lines():
                if where.line == 1:
                    self._begin(line, agents)
                else:
                    self._read_line(where, line)
            self.hands  # noqa: B018 (working it out checks the scenario)
        except (KeyError, IndexError, TypeError, AttributeError) as error:
            raise damage(where, f"it is not what a table writes ({quote(error)})") from None
        if self.has_started:
            self._resume()

    def _read_line(self, where: Where, line: Line) -> None:
        """Apply one line of a saved table, without playing the fight."""
        apply_event_changes(self.events, line, where)
        self.revision += 1
        if line["input"]["do"] == _UNDO:
            self._undone.append(self._steps.pop())
        elif line["input"]["do"] == _REDO:
            self._steps.append(self._undone.pop())
        else:
            self._steps.append(line)
            self._undone.clear()

    def _resume(self) -> None:
        """Replay the saved inputs, and freeze the table if they no longer give the saved events."""
        for step in self._steps:
            self._answers.standing |= step.get("answers", {})
        try:
            play = self._replayed(self._steps)
            mismatch = "" if play.events == self.events else "its inputs now give another fight"
        except (InputError, FightError) as error:
            mismatch = str(error)
        if mismatch:
            version = quote(self._steps[0].get("version"))
            self.frozen = (
                f"this table was played with Tickfight {version}, and can be read and exported"
                f" but not played on with {VERSION}: {mismatch}"
            )
        else:
            self.play = play

    def _close_on_error(self, work: Callable[[SavedTable], None]) -> None:
        """Do some work on the saved table, and release its lock if the work fails."""
        assert self._saved is not None
        try:
            work(self._saved)
        except BaseException:
            self._saved.close()
            raise


def _reaches_the_fight(step: Line) -> bool:
    """Return whether a step changes the fight. Hiding someone from the players does not."""
    written = step["input"]
    return written["do"] != "hand" or "person" in written or "real_dice" in written
