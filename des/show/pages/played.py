"""Under its title, a page says what was played and how to play it again."""

from __future__ import annotations

import shlex
from dataclasses import dataclass
from itertools import pairwise

from des.config import shell
from des.config.scenario import Scenario
from des.show.story.time import TimeWords

_SCENARIO_FLAGS = ("--ruleset", "--tick", "--set")  # the options that change what is played


@dataclass(frozen=True)
class Arguments:
    """These are the arguments of a command that replays a fight, if a command can."""

    scenario: str
    options: list[tuple[str, str]]  # --ruleset, --tick and each --set, in order

    @classmethod
    def of(cls, command: str) -> Arguments | None:
        """Read the scenario and options from a `tickfight` command. Return None for any other."""
        try:
            program, _, scenario, *rest = shlex.split(command)
        except ValueError:  # it has too few words, or a quote is not closed
            return None
        options = [(flag, value) for flag, value in pairwise(rest) if flag in _SCENARIO_FLAGS]
        return cls(scenario, options) if program == "tickfight" else None

    @property
    def changes(self) -> str:
        """Return what the command changes with `--set`, as one line."""
        return "; ".join(value for option, value in self.options if option == "--set")

    def command(self, name: str, *more: object) -> str:
        """Return another `tickfight` command with the same scenario and options."""
        words = (word for pair in self.options for word in pair)
        return shell.command(name, self.scenario, *words, *map(str, more))


def facts_of_fight(scenario: Scenario, command: str) -> dict[str, object]:
    """Return the ruleset, the length of a tick and what was `--set`, by their labels."""
    arguments = Arguments.of(command)
    changes = "" if arguments is None else arguments.changes
    return {
        "Game": scenario.game,
        "Ruleset": scenario.ruleset,
        "Time": TimeWords(scenario).scale,
        "Changes": changes,
    }
