"""Filling in each `base` from the catalog."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

from des.config import library, limits
from des.config.document import Table, Text, as_list, as_table, row, slug, table, text, where_of
from des.config.formats import values
from des.config.formats.model import respelled
from des.config.formats.scenario_file import MELEE, MISSILE, CatalogFile
from des.config.house_rules import check_chain
from des.config.problems import InputError, mistake, note, noting, spoil, unknown

GEAR_LISTS = ("weapons", "spells", "items")
_SINGULAR = {"armors": "armor", "creatures": "creature", "weapons": "weapon"}
# Writing one of these drops the other from the base, as they say the same thing in two ways.
_RIVALS = {"dice": "damage", "damage": "dice", "thac0": "attack_bonus", "attack-bonus": "thac0"}
Layer = dict[str, dict[str, Table]]


class Catalog:
    """The bundled entries, and over them a scenario's own."""

    def __init__(self, own: object = None) -> None:
        self.own: list[Table] = []
        self.vet: Callable[[Table, str], Table] = lambda entry, section: entry
        self._is_whole = True
        if len(as_list(own)) > limits.CATALOGS:
            raise mistake(own, f"there are more catalogs than the limit of {limits.CATALOGS}")
        for entry in as_list(own):
            try:
                if not isinstance(entry, Table):
                    entry = library.read(library.find("catalog", values.word(entry)))
                self.own.append(entry)
            except InputError as error:
                note(error)
                self._is_whole = False

    @classmethod
    def of(cls, scenario: Table) -> Catalog:
        """With those that it lists, and those that lie where the bundled ones would."""
        where, dropped_in = scenario.where, []
        if where is not None and where.folder is not None:
            folder = Path() if library.is_bundled(Path(where.source)) else where.folder
            dropped_in = [library.read(path) for path in library.own_catalogs(folder)]
        listed = [entry for entry in as_list(scenario.find("catalog")) if entry is not None]
        return cls(row([*dropped_in, *listed], where_of(scenario.find("catalog"))))

    @cached_property
    def _layers(self) -> list[Layer]:
        return [_bundled(), *(_by_slug([document]) for document in self.own)]

    def names(self, *sections: str) -> list[str]:
        return [name for layer in self._layers for one in sections for name in layer.get(one, {})]

    def member(self, written: object) -> Table:
        """A member with its creature filled in, but its gear as written."""
        return self._fill("creatures", written, [], None)

    def gear(self, section: str, written: object) -> Table:
        if section == "weapons" and isinstance(written, Table):
            written = self._known_by_name(written)
        entry = self._fill(section, written, [], None)
        base = self._base(section, self._vetted(section, written))
        for key in ("name", "type"):
            if base is not None and entry.find(key) is None:
                entry = entry.put(key, text(slug(base), base.where))
        return _of_its_kind(entry, written) if section == "weapons" else entry

    def whole_member(self, written: object) -> Table:
        """What cannot be filled in is noted, and a stand-in keeps its name known."""
        try:
            member = self.member(written)
        except InputError as error:
            note(error)
            # Its orders may speak of gear that the base would have brought.
            member = _stand_in(written, "hp").without("orders")
            member = self.vet(member, "creatures")
        if sum(len(gear_list(member, section)) for section in GEAR_LISTS) > limits.GEAR:
            raise mistake(member, f"a member carries more than the limit of {limits.GEAR} things")
        for section in GEAR_LISTS:
            filled = [self._gear_or_stand_in(section, one) for one in gear_list(member, section)]
            member = (
                member.put(section, row(filled, member.where))
                if filled
                else member.without(section)
            )
        armor, member = member.find("armor"), member.without("armor")
        if armor is not None:
            with noting():
                member = member.put("armor", self.gear("armors", armor))
        return member

    def _gear_or_stand_in(self, section: str, written: object) -> Table:
        try:
            return self.gear(section, written)
        except InputError as error:
            note(error)
        entry = written if isinstance(written, Table) else table({"base": written}, None)
        name = entry.find("name") or entry.find("base")
        stand_in = _stand_in(None, "damage")
        return stand_in.put("name", name) if isinstance(name, Text) and name else stand_in

    def _known_by_name(self, weapon: Table) -> Table:
        """A stat block's `{name: short sword, damage: 1d4}` swings like any other shortsword."""
        name = weapon.find("name")
        if not isinstance(name, Text) or any(map(weapon.find, ("base", "kind", "type"))):
            return weapon
        if (base := self._spelling(name, ("weapons",))) is not None:
            kind = self._fill("weapons", base, [], None).find("kind")
            if weapon.find("range") is None or kind in MISSILE:
                return weapon.put("base", base)
        return weapon.put("type", name)  # settled, whatever the catalog may gain later

    def _spelling(self, name: Text, sections: tuple[str, ...]) -> Text | None:
        """The catalog's name for it. `short sword` and `shortsword` are the same."""
        if any(slug(name) in layer.get(one, {}) for layer in self._layers for one in sections):
            return name
        joined = {known.replace("-", ""): known for known in self.names(*sections)}
        found = joined.get(slug(name).replace("-", ""))
        return None if found is None else text(found, name.where)

    def _vetted(self, section: str, written: object) -> Table:
        if isinstance(written, Text):
            return table({"base": written}, written.where)
        return self.vet(as_table(written, f"a {_SINGULAR.get(section, 'spell or item')}"), section)

    def _base(self, section: str, entry: Table) -> Text | None:
        """A base that is a plain slip is noted, and taken for what was meant."""
        if entry.find("base") is None:
            return None
        base, sections = values.name(entry.find("base")), _sections(section)
        if (known := self._spelling(base, sections)) is not None:
            return known
        if not self._is_whole:
            spoil(base)
        error = unknown(base, _SINGULAR.get(section, "spell or item"), self.names(*sections))
        if not error.problems[0].guess:
            raise error
        note(error)
        return text(error.problems[0].guess, base.where)

    def _fill(self, section: str, written: object, chain: list[str], below: int | None) -> Table:
        entry = self._vetted(section, written)
        base = self._base(section, entry)
        if base is None:
            return entry
        name = slug(base)
        # An entry may be built on an earlier one of its own name.
        is_own_name = bool(chain) and chain[-1] == name
        layers = self._layers[:below] if is_own_name else self._layers
        found = [
            (depth, layers[depth][one][name])
            for depth in reversed(range(len(layers)))
            for one in _sections(section)
            if name in layers[depth].get(one, {})
        ]
        chain = chain[:-1] if is_own_name and found else chain
        check_chain(chain, name, base, "base")
        depth, parent = found[0]
        return overridden(self._fill(section, parent, [*chain, name], depth), entry.without("base"))


def gear_list(member: Table, section: str) -> list[object]:
    """`longsword, shortbow` without its brackets is still a list."""
    written = member.find(section)
    if isinstance(written, Text):
        return [text(name.strip(), written.where) for name in written.split(",") if name.strip()]
    return [entry for entry in as_list(written) if entry is not None]


def overridden(parent: Table, entry: Table) -> Table:
    rivals = [_RIVALS[slug(key)] for key in entry if slug(key) in _RIVALS]
    return table({**parent.without(*entry, *rivals, "about"), **entry}, entry.where)


def _sections(section: str) -> tuple[str, ...]:
    return (section,) if section in _SINGULAR else (section, "spells", "items")


def _stand_in(written: object, needed: str) -> Table:
    entry = written.without("base") if isinstance(written, Table) else table({}, where_of(written))
    return entry if entry.find(needed) else entry.put(needed, text("1", entry.where))


def _of_its_kind(weapon: Table, written: object) -> Table:
    """A key that its kind has no use for is refused, unless it only came with the base."""
    kind = weapon.find("kind") or ("thrown" if weapon.find("range") else "one-handed")
    kind = slug(kind) if isinstance(kind, str) else ""
    idle = ("range", "ammo") if kind in MELEE else ("reach",) if kind in MISSILE else ()
    for key in idle:
        if isinstance(written, Table) and written.find(key) is not None:
            fix = (
                f"Remove it, or set `kind`, as in `kind: {'thrown' if kind in MELEE else 'light'}`"
            )
            note(mistake(written.key(key), f"`{key}` does nothing for a {kind} weapon", fix))
    return weapon.without(*idle)


@cache
def _bundled() -> Layer:
    return _by_slug([library.read(path) for path in library.bundled("catalog").values()])


def _by_slug(documents: list[Table]) -> Layer:
    found: Layer = {}
    for document in documents:
        document = respelled(document, CatalogFile.spellings().values(), CatalogFile.what)
        for section, entries in document.without("about").items():
            with noting():
                named = {slug(k): v for k, v in as_table(entries, f"`{section}`").items()}
                found.setdefault(slug(section), {}).update(named)
    return found
