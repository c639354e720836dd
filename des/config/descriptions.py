"""This module describes a game's classes, features and spells from their YAML."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from des.config.resolve import bundled_features, extras, features, house_rules, library
from des.config.resolve.catalog import Catalog
from des.config.resolve.spell_lists import is_unplayed
from des.documents.diagnostics import STRICT, Diagnostics
from des.documents.document import (
    Section,
    as_list,
    plain_copy,
    slug,
    table,
    table_or_empty,
    text,
)
from des.documents.problems import Where
from des.formats import values
from des.formats.scenario_file import DEFAULT_GAME

NOT_PLAYED = "not played"
_HERE = Where("", folder=Path())  # the user's files are looked for in the current folder
# What the one line for a spell has, each with the words round its value.
_SPELL_SUMMARY = {
    "damage": "{}",
    "damage_type": "{}",
    "healing": "heals {}",
    "condition": "gives {}",
    "grants": "played as the feature {}",
    "summons": "summons {}",
    "save": "save {}",
    "range": "range {} ft",
    "area": "{} ft radius",
    "cone": "{} ft cone",
    "line": "{} ft line",
    "duration": "for {}",
    "concentration": "concentration {}",
    "quickened": "quickened",
}


@dataclass(frozen=True)
class Description:
    """One class, feature or catalog entry in full."""

    name: str
    game: str
    about: str
    played: bool
    keys: dict[str, Any]  # as they are written, but without `by_level`
    levels: dict[int, dict[str, Any]]  # what each level brings
    features: dict[str, str]  # the line for each feature of a class

    def lines(self) -> Iterator[str]:
        """Yield the lines that `tickfight list TOPIC NAME` prints."""
        yield f"{self.name} ({self.game}): {self.about}".removesuffix(": ")
        for key, value in self.keys.items():
            yield f"  {key}: {_flow(value, is_outermost=True)}"
        for level, gains in self.levels.items():
            gained = (f"{key} {_flow(value, is_outermost=True)}" for key, value in gains.items())
            yield f"  level {level}: {'; '.join(gained)}"
        for name, about in self.features.items():
            yield f"  {name}: {about}"

    def __str__(self) -> str:
        return "\n".join(self.lines())


class GameContents:
    """This class looks up one game's entries, with those of the user's own catalogs."""

    def __init__(self, game: str | None, diagnostics: Diagnostics) -> None:
        """Read the game of this name or path. None is the default game."""
        written = None if game is None else text(game, Where("--game", folder=Path()))
        gathered = house_rules.gather_game(written, diagnostics) or Section()
        self.name = str(gathered.find("game") or DEFAULT_GAME)
        self._rules = bundled_features.added_to(gathered.put("turns", Section()))  # as in `rounds`
        content = str(gathered.find("content") or DEFAULT_GAME)
        self._catalog = Catalog.of(table({}, _HERE), STRICT).in_game(content)

    def names(self, topic: str) -> list[str]:
        """Return the names of the game's classes, its features, or a section of its catalog."""
        if topic == "features":
            return sorted(extras.features_for(self._rules, extras.names(self._rules)))
        if topic == "classes":
            creatures = {name: self.entry(topic, name) for name in self.names("creatures")}
            # In a game with no classes of its own, the shared creatures that grow stand in.
            for key in ("max_level", "by_level"):
                if classes := [name for name, entry in creatures.items() if entry.find(key)]:
                    return sorted(classes)
            return []
        return list(dict.fromkeys(self._catalog.names(topic)))

    def entry(self, topic: str, name: str) -> Section:
        """Return the definition of one of `names`, with its base filled in."""
        if topic == "features":
            return table_or_empty(extras.feature_named(name, self._rules))
        if topic in ("classes", "creatures"):
            return self._catalog.at_every_level(text(name, None))
        return self._catalog.gear(topic, text(name, None)).without("name", "type")

    def summary(self, topic: str, name: str) -> str:
        """Return the one line that describes an entry."""
        entry = self.entry(topic, name)
        if not self.is_played(topic, name):
            return NOT_PLAYED
        if topic == "creatures":
            return one_line(self._catalog.member(text(name, None)).without("name", "type"))
        if topic == "classes":
            return _class_summary(entry)
        if topic not in ("features", "spells"):
            return one_line(entry)
        about = one_line(entry.find("about") or "") if topic == "features" else _spell(entry)
        left_out = ", ".join(map(one_line, as_list(entry.find("left_out"))))
        return f"{about} (not played: {left_out})".strip() if left_out else about

    def is_played(self, topic: str, name: str) -> bool:
        """Return whether an entry is more than a name that is known and reported."""
        entry = self.entry(topic, name)
        if topic == "features":
            return bool(entry.find("left_out") != features.WHOLLY)
        return topic != "spells" or entry.find("grants") is not None or not is_unplayed(entry)

    def description(self, topic: str, name: str) -> Description:
        """Return one of `names` in full. A class has what it gets at each level."""
        entry = self.entry(topic, name)
        levels = _gains_by_level(entry)
        gained = [step for gains in levels.values() for step in as_list(gains.get("features"))]
        known = self.names("features") if gained else []
        names = [slug(name) for step in gained for name, _ in features.listed(step)]
        is_played = self.is_played(topic, name)
        return Description(
            name=name,
            game=self.name,
            about=one_line(entry.find("about") or "") if is_played else NOT_PLAYED,
            played=is_played,
            keys=plain_copy(entry.without("about", "by_level")) if is_played else {},
            levels={level: plain_copy(gains) for level, gains in levels.items()},
            features={name: self.summary("features", name) for name in names if name in known},
        )


def games_with(topic: str, name: str | None = None) -> list[str]:
    """Return the bundled games that have this entry of a topic or, with no name, any entry."""
    games = []
    for game in library.bundled("game"):
        names = GameContents(game, STRICT).names(topic) if game != "base" else []
        if names if name is None else slug(name) in names:
            games.append(game)
    return games


def one_line(value: object) -> str:
    """Return a catalog value as one line of text, such as `longbow (bonus 1, ammo 40)`."""
    if isinstance(value, Section):
        base = value.find("base")
        keys = ", ".join(
            key if item is None else f"{key} {one_line(item)}"  # a feature may be a bare name
            for key, item in value.without("base").items()
        )
        return f"{base} ({keys})" if base else keys
    if isinstance(value, list):
        return " + ".join(map(one_line, as_list(value)))
    return " ".join(str(value).split())


def _flow(value: object, is_outermost: bool = False) -> str:
    """Return a value on one line, in the style of YAML. An outermost list has no brackets."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        items = ", ".join(map(_flow, value))
        return items if is_outermost else f"[{items}]"
    return "" if value is None else " ".join(str(value).split())


def _gains_by_level(creature: Section) -> dict[int, dict[str, object]]:
    """Return a creature's `by_level` turned round: for each level, the keys that change."""
    levels: dict[int, dict[str, object]] = {}
    for key, steps in table_or_empty(creature.find("by_level")).items():
        if isinstance(steps, Section):
            numbered = [(values.whole(level), value) for level, value in steps.items()]
        else:
            numbered = list(enumerate(as_list(steps), start=1))
        previous = None
        for level, value in numbered:
            if value != previous:
                levels.setdefault(level, {})[str(key)] = previous = value
    return dict(sorted(levels.items()))


def _class_summary(creature: Section) -> str:
    """Return a class's levels and its `about` or, if it has none, its first features."""
    gains = _gains_by_level(creature)
    last_level = creature.find("max_level") or max(gains, default=1)
    about = one_line(creature.find("about") or "")
    if not about:
        steps = (gained.get("features") for level, gained in gains.items() if level <= 3)
        names = (slug(name) for step in steps for name, _ in features.listed(step))
        gear = (one_line(creature.find(key) or "") for key in ("weapons", "armor"))
        about = ", ".join(dict.fromkeys(names)) or ", ".join(filter(None, gear))
    return f"levels 1 to {last_level}: {about}".removesuffix(": ")


def _spell(spell: Section) -> str:
    """Return a spell's level or kind, and then its `about` or else its chief keys."""
    kind = slug(spell.find("kind") or "spell")
    parts = [f"level {spell.find('level') or 1}" if kind == "spell" else kind]
    if spell.find("about"):
        return f"{parts[0]}: {one_line(spell.find('about'))}"
    for key, words in _SPELL_SUMMARY.items():
        value = spell.find(key)
        if value is not None and slug(str(value)) != "false":
            parts.append(
                "self" if (key, value) == ("range", "0") else words.format(one_line(value))
            )
    if any(spell.find(key) is not None for key in ("then", "plus", "on_cast")):
        parts.append("with effects of its own")
    return ", ".join(parts)
