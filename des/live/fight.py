"""`des.LiveFight`: an encounter that is set up and then played, one input at a time."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from des.agent.order import Order
from des.config.scenario import Scenario, ScenarioLike, load
from des.documents.problems import InputError, Where, input_error, quote
from des.engine.plan.formulas import FightError
from des.engine.state.fight import Event
from des.files import AnyPath
from des.live import entries, limits, prompts
from des.live.agent_answers import AnswerRecord
from des.live.encounter import Encounter
from des.live.history import EncounterCache, History, Step
from des.live.odds import LiveOdds
from des.live.play import Hands, Play, Stage
from des.live.saved import Line, SavedTable, apply_event_changes, damage, event_changes
from des.live.steps import NOT_STARTED, step_for
from des.outputs import LOG, output
from des.show import story
from des.study.seeds import settle_seed
from des.version import TABLE_LABEL, VERSION

_UNDO, _REDO = "undo", "redo"


class LiveFight:
    """An encounter that is set up and then played, one input at a time, with undo.

    Given a `path`, each input is on disk before `give` returns.

    Each input becomes a step of a `History`. This class plays the steps and saves them.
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
        self._history.encounters.put(json.dumps(encounter.document), encounter)
        if path is not None:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            self._saved = SavedTable(Path(path))
            with _closed_on_error(self._saved):
                self._saved.begin(first)

    @classmethod
    def open(cls, path: AnyPath, agents: Iterable[object] = ()) -> Self:
        """Go on with a saved table. `agents` are the user's own Python agents, if it has any."""
        if not Path(path).is_file():
            raise input_error(Where(os.fspath(path)), "there is no such saved table")
        live = cls.__new__(cls)  # `__init__` would start a new table
        live._saved = SavedTable(Path(path))
        with _closed_on_error(live._saved):
            live._read(live._saved, list(agents))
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
        """Return the inputs so far, except those that have been undone."""
        _first, *later_steps = self._history.steps  # the first holds the seed, and has no input
        return [step["input"] for step in later_steps]

    @property
    def undone(self) -> list[dict[str, Any]]:
        """Return the inputs that can be redone, the next one last."""
        return [step["input"] for step in self._undone]

    @property
    def has_started(self) -> bool:
        """Return whether the setting up is over and the fight has begun."""
        return self._history.has_started

    @property
    def is_over(self) -> bool:
        """Return whether the fight has ended."""
        return bool(self.events) and self.events[-1]["event"] == "fight_end"

    @property
    def time_only(self) -> bool:
        """Return whether positions are off, as the figures are on a real mat."""
        return self._history.time_only

    @property
    def encounter(self) -> Encounter:
        """Return the encounter as it was set up, without newcomers to the fight."""
        return self._history.as_set_up

    @property
    def scenario(self) -> Scenario:
        """Return the scenario as it is played, newcomers included."""
        return self._history.current.scenario

    @property
    def names(self) -> list[str]:
        """Return the names of all the combatants, newcomers included."""
        return self._history.current.names

    @property
    def heroes(self) -> list[str]:
        """Return the combatants on the players' sides or, if none is marked, on the first side."""
        return self._history.heroes

    @property
    def hands(self) -> dict[str, Hands]:
        """Return who plays each combatant. By default, people play only the heroes."""
        return self._history.hands

    @property
    def question(self) -> dict[str, Any] | None:
        """Return what the fight waits for: its `kind` is "order", "roll" or "offer"."""
        return None if self.play is None else prompts.question(self.play)

    @property
    def story(self) -> list[story.Line]:
        """Return the lines that tell the fight so far."""
        return story.tell(self.scenario, self.events)

    def preview(self, order: Order, **said: object) -> str:
        """Return a sentence on when the order would land, if nothing gets in its way.

        `said` has the same keywords as in `order`.
        """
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
            self._history.check_ready()
            return LiveOdds.from_the_start(self.scenario.plan, self.heroes)
        fight = self.playing().playthrough.at_rest()
        if fight is None:  # it is still in its opening rolls
            return LiveOdds.from_the_start(self.playing().playthrough.plan, self.heroes)
        return LiveOdds.from_here(fight, self.heroes)

    def playing(self) -> Play:
        """Return the fight in play. It is an error if there is none."""
        if self.play is None:
            raise input_error(None, self.frozen or NOT_STARTED)
        return self.play

    # Inputs. One that is refused raises InputError or FightError, and changes nothing.

    def give(self, do: str, /, **fields: object) -> None:
        """Take one input. `do` and its fields are as in `des.live.entries`."""
        self._check_open()
        step = step_for(self._history, entries.read_entry({**fields, "do": do}))
        self._push_step(step)
        self._save(step, take_back=self._pop_step)
        self._undone.clear()

    def order(self, order: Order, **said: object) -> None:
        """Answer a question of the kind "order".

        With positions off, `said` is what the game master reads off the mat: `feet` is the distance
        to the target or of a move, and `caught` lists the combatants in the order's area.
        """
        self.give("order", order=order.written(), **said)

    def undo(self) -> None:
        """Take back the last input."""
        self._check_open()
        if not self.inputs:
            raise input_error(None, "there is nothing to undo")
        step = self._history.steps[-1]
        self._pop_step()
        self._save({"input": {"do": _UNDO}}, take_back=lambda: self._push_step(step))
        self._undone.append(step)

    def redo(self) -> None:
        """Give again the input that was last undone."""
        self._check_open()
        if not self._undone:
            raise input_error(None, "there is nothing to redo")
        self._push_step(self._undone[-1])
        self._save({"input": {"do": _REDO}}, take_back=self._pop_step)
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
        return encode([first, *self.logged_events(), log_end(fights=1, variant=0, fight=0)])

    def save_log(self, path: AnyPath) -> None:
        """Write the fight so far to a log file."""
        with output(path, LOG) as file:
            file.write(self.log())

    def scenario_yaml(self) -> str:
        """Return the encounter as it was set up, as an ordinary scenario."""
        self._history.check_ready()
        hands = self.hands
        encounter = self.encounter
        return encounter.hiding({who for who in encounter.names if hands[who].hidden}).as_yaml()

    # Playing the steps.

    def _begin(self, first: Step, agents: list[object]) -> None:
        """Reset the table to its first step, which holds the seed and the encounter."""
        self.seed: int = settle_seed(first["seed"])
        self.revision = 0  # counts inputs, undos and redos
        self.events: list[Event] = []
        self.play: Play | None = None
        self._history = History([first], EncounterCache(agents))
        self._undone: list[Step] = []  # the next to redo is last
        self._answers = AnswerRecord()

    def _push_step(self, step: Step) -> None:
        """Add a step to the history and play it. A step that fails leaves no trace.

        What Python agents answer meanwhile is written into the step, so that a redo repeats it.
        """
        earlier_answers = step.get("answers", {})  # it has some only if it is being redone
        self._history.steps.append(step)
        self._answers.standing |= earlier_answers
        self._answers.start_recording()
        try:
            if "added" in step:
                self.play = self._play_with_addition()
            elif "scenario" in step:  # it starts the fight
                self.play = self._replay(self._history.steps)
            elif self.play is not None:
                _play_last_step(self.play, self._history)
        except BaseException:
            self._answers.forget(earlier_answers | self._answers.stop_recording())
            self._history.steps.pop()
            raise
        if new_answers := self._answers.stop_recording():
            step["answers"] = earlier_answers | new_answers

    def _pop_step(self) -> None:
        """Remove the last step, and undo it in the fight."""
        step = self._history.steps.pop()
        self._answers.forget(step.get("answers", {}))
        if not self.has_started:
            self.play = None
        elif _reaches_the_fight(step):
            self.playing().playthrough.undo()

    def _play_with_addition(self) -> Play:
        """Return the fight after the last step, which adds a newcomer or a condition's rules.

        A plan never changes, so the fight so far is first played again on the new plan.
        """
        earlier_steps = self._history.steps[:-1]
        play = self._replay(earlier_steps)
        if play.events != self.events:  # no known input does this, and the past must stand
            raise input_error(None, "the fight so far cannot be kept as it is with this addition")
        _play_last_step(play, self._history)
        return play

    def _replay(self, steps: list[Step]) -> Play:
        """Play these steps in a new fight, which has the table's latest scenario.

        Each newcomer is in that fight's plan, but off the field until its own step calls it in.
        """
        stages = [
            Stage(step["scenario"], step.get("added", ()))
            for step in self._history.steps
            if "scenario" in step
        ]
        start = next(index for index, step in enumerate(steps) if "scenario" in step)
        set_up_steps, fight_steps = steps[: start + 1], steps[start + 1 :]
        # Each step must see the table as it then stood, so the history is built up again too.
        so_far = History(set_up_steps, self._history.encounters)
        play = Play(self.scenario, stages, self.seed, so_far.hands, so_far.time_only, self._answers)
        for step in fight_steps:
            so_far.steps.append(step)
            _play_last_step(play, so_far)
        return play

    def _check_open(self) -> None:
        """Refuse an input if the table is frozen or has reached its limit of inputs."""
        if self.frozen:
            raise input_error(None, self.frozen)
        if self.revision >= limits.INPUTS:
            raise input_error(None, f"a table has a limit of {limits.INPUTS:,} inputs")

    # The file.

    def _save(self, line: Line, take_back: Callable[[], None]) -> None:
        """Save the line for an input, an undo or a redo, and update `events` and `revision`.

        The change has been made already. If the file cannot be written, `take_back` reverses it.
        """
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
                if where.line == 1:  # it holds the seed and the encounter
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
            self._undone.append(self._history.steps.pop())
        elif line["input"]["do"] == _REDO:
            self._history.steps.append(self._undone.pop())
        else:
            self._history.steps.append(line)
            self._undone.clear()

    def _resume(self) -> None:
        """Replay the saved inputs, and freeze the table if they no longer give the saved events."""
        for step in self._history.steps:
            self._answers.standing |= step.get("answers", {})
        try:
            play = self._replay(self._history.steps)
            mismatch = "" if play.events == self.events else "its inputs now give another fight"
        except (InputError, FightError) as error:
            mismatch = str(error)
        if mismatch:
            version = quote(self._history.steps[0].get("version"))
            self.frozen = (
                f"this table was played with Tickfight {version}, and can be read and exported"
                f" but not played on with {VERSION}: {mismatch}"
            )
        else:
            self.play = play


def _play_last_step(play: Play, history: History) -> None:
    """Give the input of the history's last step to the fight in play."""
    step = history.steps[-1]
    if not _reaches_the_fight(step):
        return
    entry = entries.read_entry(step["input"])
    if isinstance(entry, entries.Answer):
        play.answer(entry)
    elif isinstance(entry, entries.Add):
        hands = history.hands
        play.call_in({who: hands[who] for who in step["added"]}, entry.at)
    elif isinstance(entry, entries.Hand):
        play.hand_over({who: hand for who, hand in history.hands.items() if who in entry.who})
    else:
        assert isinstance(entry, entries.Overruling | entries.Place | entries.Remove)
        play.overrule(entry)


def _reaches_the_fight(step: Step) -> bool:
    """Return whether a step gives the engine an input.

    All do, except a `hand` step that only hides combatants from the players, or shows them.
    """
    written = step["input"]
    return written["do"] != "hand" or "person" in written or "real_dice" in written


@contextmanager
def _closed_on_error(saved: SavedTable) -> Iterator[None]:
    """Release the saved table's lock if this block fails, so that it can be opened again."""
    try:
        yield
    except BaseException:
        saved.close()
        raise
