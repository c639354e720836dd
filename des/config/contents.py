"""This module lists what a user can choose from: files, catalog entries and names in formulas."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from des.config.descriptions import Description, GameContents, games_with, one_line
from des.config.formulas.names import WHO
from des.config.resolve import library, python_agents
from des.documents.diagnostics import collect_errors
from des.documents.document import slug
from des.documents.problems import InputError, input_error, quote, unknown
from des.engine.choice import facts, measures
from des.wording import listed

OF_A_GAME = ("classes", "features", "weapons", "armors", "spells", "items", "creatures")


@dataclass(frozen=True)
class Entry:
    """An entry is one line of `tickfight list`: a name and its description."""

    name: str
    about: str
    played: bool = True  # False if it is known only by name


def contents(topic: str, game: str | None = None) -> list[Entry]:
    """Return the entries of one of `TOPICS`. Classes, features and gear are those of the `game`."""
    with collect_errors() as diagnostics:
        topic = topic_named(topic)
        if topic not in OF_A_GAME:
            return list(_OF_ANY_GAME[topic]())
        of_game = GameContents(game, diagnostics)
        return [
            Entry(name, of_game.summary(topic, name), of_game.is_played(topic, name))
            for name in of_game.names(topic)
        ]


def describe(topic: str, name: str, game: str | None = None) -> Description:
    """Return one class, feature, spell or other catalog entry of the `game` in full."""
    with collect_errors() as diagnostics:
        topic = topic_named(topic)
        if topic not in OF_A_GAME:
            fix = f"A name is for {listed(OF_A_GAME)}"
            raise input_error(None, f"{topic} are not shown one at a time", fix)
        of_game = GameContents(game, diagnostics)
        if slug(name) in of_game.names(topic):
            return of_game.description(topic, slug(name))
        if others := games_with(topic, name):
            cause = f"{quote(name)} is among the {topic} of {listed(others)}, not {of_game.name}"
            raise input_error(None, cause, f"Add --game {others[0]}")
        singular = "class" if topic == "classes" else topic.removesuffix("s")
        raise unknown(name, singular, of_game.names(topic))


def topic_named(topic: str) -> str:
    """Return the one of `TOPICS` that a word means, in the singular or the plural."""
    wanted = slug(topic).replace("tactic", "agent").replace("armour", "armor")
    if wanted == "class":
        wanted = "classes"
    elif not wanted.endswith("s"):
        wanted += "s"
    if wanted not in TOPICS:
        raise unknown(topic, "topic", TOPICS)
    return wanted


def _file_entries(kind: str) -> Iterator[Entry]:
    """Yield an entry for each bundled file of this kind, and for each of the user's own."""
    user_files: dict[str, Path] = {}
    for path in library.own(kind, Path()):
        user_files.setdefault(slug(path.stem), path)  # of two with one name, the first is used
    for name, path in library.bundled(kind).items():
        if name not in user_files:
            yield Entry(name, _about(path))
    for name, path in sorted(user_files.items()):
        is_surely_of_kind = library.kinds_at(path) == [library.format_of(kind)]
        hides_bundled = name in library.bundled(kind)
        if is_surely_of_kind or hides_bundled:
            yield Entry(name, f"(yours, in {path}) {_about(path)}".strip())


def _about(path: Path) -> str:
    """Return the one-line description of a YAML or Python file."""
    if path.suffix == ".py":
        docstring = ast.get_docstring(ast.parse(path.read_bytes())) or ""
        return docstring.partition("\n")[0]
    try:
        with collect_errors() as diagnostics:
            document = library.read(path, diagnostics)
    except InputError:
        return "It cannot be read."
    return one_line(document.find("about") or document.find("name") or "")


def _agents() -> Iterator[Entry]:
    """Yield each bundled agent, and each one that another package has installed."""
    yield from _file_entries("agent")
    for name, entry_point in python_agents.installed().items():
        yield Entry(name, f"(installed) {entry_point.value}")


def _measures() -> Iterator[Entry]:
    """Yield an entry for each figure of a finished fight that a study can measure."""
    yield Entry("seconds", "how long the fight lasted")
    yield Entry("tick", "the same, in native ticks")
    yield Entry("round", "the round that it ended in")
    for name, measure in measures.OF_MEMBER.items():
        if name not in measures.OF_GEAR:  # those are listed below
            yield Entry(f"[WHO.]{name}", measure.means)
    yield Entry("[WHO.]seconds_lost", "seconds of work lost to interrupts")
    for name, (means, _) in measures.OF_GEAR.items():
        yield Entry(f"[WHO.[GEAR.]]{name}", means)


def _facts() -> Iterator[Entry]:
    """Yield an entry for each fact that a formula can read during a fight."""
    for name, fact in facts.OF_COMBATANT.items():
        yield Entry(f"[WHO.]{name}", fact.means)
    yield Entry("[WHO.]phase", "the phase that it is in, as in phase == 'aim'")
    yield Entry("[WHO.]action", "what it is doing, as in action == 'cast'")
    yield Entry("[WHO.]CONDITION", "has this condition or mark, as in target.prone")
    for name, fact in facts.OF_FIGHT.items():
        yield Entry(name, fact.means)
    yield Entry("seconds", "seconds since the fight began")
    yield Entry("slot", "the part of the round, as in slot == 'move'")


_OF_ANY_GAME: dict[str, Callable[[], Iterator[Entry]]] = {
    "scenarios": partial(_file_entries, "scenario"),
    "games": partial(_file_entries, "game"),
    "rulesets": partial(_file_entries, "ruleset"),
    "agents": _agents,
    "measures": _measures,
    "facts": _facts,
}
TOPICS = ("scenarios", "games", "rulesets", "agents", *OF_A_GAME, "measures", "facts")
LEGENDS = {
    "measures": "WHO is a side or member; everyone if left out. GEAR is a weapon, spell or item.",
    "facts": f"WHO is a member, a side, or one of {', '.join(WHO)}; me if left out.",
}
