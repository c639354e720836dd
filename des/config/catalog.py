"""Filling in each `base` from the catalog."""

from __future__ import annotations

from functools import cached_property

from des.config import library, limits, values
from des.config.document import Table, Text, as_list, as_table, row, slug, table, text
from des.config.house_rules import check_chain
from des.config.problems import mistake, noting, unknown
from des.config.scenario_file import CatalogFile

GEAR_LISTS = ("weapons", "spells", "items")
_SINGULAR = {"armors": "armor", "creatures": "creature", "weapons": "weapon"}
# Writing one of these drops the other from the base, as they say the same thing in two ways.
_RIVALS = {"dice": "damage", "thac0": "attack_bonus", "attack-bonus": "thac0"}


class Catalog:
    """The bundled entries, and over them a scenario's own."""

    def __init__(self, own: object = None) -> None:
        self.own = [
            entry
            if isinstance(entry, Table)
            else library.read(library.find("catalog", values.word(entry)))
            for entry in as_list(own)
        ]

    @cached_property
    def _layers(self) -> list[dict[str, dict[str, Table]]]:
        bundled = [library.read(path) for path in library.bundled("catalog").values()]
        return [_by_slug(bundled), *(_by_slug([document]) for document in self.own)]

    def names(self, *sections: str) -> list[str]:
        return [name for layer in self._layers for one in sections for name in layer.get(one, {})]

    def member(self, written: object) -> Table:
        """A member with its creature filled in, but its gear as written."""
        return self._fill("creatures", written, [], None)

    def gear(self, section: str, written: object) -> Table:
        entry = self._fill(section, written, [], None)
        base = written if isinstance(written, Text) else as_table(written, section).find("base")
        if base is not None:
            for key in ("name", "type"):
                if entry.find(key) is None:
                    entry = entry.put(key, text(slug(base), base.where))
        return entry

    def whole_member(self, written: object) -> Table:
        member = self.member(written)
        if sum(len(as_list(member.find(section))) for section in GEAR_LISTS) > limits.GEAR:
            raise mistake(member, f"a member carries more than the limit of {limits.GEAR} things")
        for section in GEAR_LISTS:
            entries = gear_list(member, section)
            filled = []
            for entry in entries:
                with noting():
                    filled.append(self.gear(section, entry))
            if entries:
                member = member.put(section, row(filled, member.where))
        armor, member = member.find("armor"), member.without("armor")
        if armor is not None:
            with noting():
                member = member.put("armor", self.gear("armors", armor))
        return member

    def _fill(self, section: str, written: object, chain: list[str], below: int | None) -> Table:
        what = _SINGULAR.get(section, "spell or item")
        if isinstance(written, Text):
            written = table({"base": written}, written.where)
        entry = as_table(written, f"a {what}")
        base = entry.find("base")
        if base is None:
            return entry
        name = slug(values.name(base))
        sections = (section,) if section in _SINGULAR else (section, "spells", "items")
        # An entry may be built on an earlier one of its own name.
        is_own_name = bool(chain) and chain[-1] == name and below is not None
        layers = self._layers[:below] if is_own_name else self._layers
        for depth in reversed(range(len(layers))):
            for one in sections:
                if name in layers[depth].get(one, {}):
                    check_chain(chain[:-1] if is_own_name else chain, name, base, "base")
                    parent = self._fill(section, layers[depth][one][name], [*chain, name], depth)
                    return _over(parent, entry.without("base"))
        if is_own_name:
            check_chain(chain, name, base, "base")
        raise unknown(base, what, self.names(*sections))


def gear_list(member: Table, section: str) -> list[object]:
    """`longsword, shortbow` without its brackets is still a list."""
    written = member.find(section)
    if isinstance(written, Text):
        return [text(name.strip(), written.where) for name in written.split(",") if name.strip()]
    return [entry for entry in as_list(written) if entry is not None]


def _over(parent: Table, entry: Table) -> Table:
    dropped = [*entry, *(_RIVALS[slug(key)] for key in entry if slug(key) in _RIVALS), "about"]
    return table({**parent.without(*dropped), **entry}, entry.where)


def _by_slug(documents: list[Table]) -> dict[str, dict[str, Table]]:
    found: dict[str, dict[str, Table]] = {}
    for document in documents:
        for section, entries in document.items():
            with noting():
                if slug(section) not in CatalogFile.spellings():
                    raise unknown(section, "key of a catalog", CatalogFile.spellings())
                if slug(section) != "about":
                    named = as_table(entries, f"`{section}`")
                    found.setdefault(slug(section), {}).update(
                        {slug(k): v for k, v in named.items()}
                    )
    return found
