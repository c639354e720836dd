"""This module fills in each `base` of a member or its gear from the catalog."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache, cached_property
from pathlib import Path

from des.config.resolve import features, house_rules, library
from des.config.resolve.catalog_layers import Layer, game_layer, index_by_slug, shared_layer
from des.config.resolve.house_rules import check_chain
from des.config.resolve.levels import at_every_level, at_its_level
from des.config.resolve.pasted import member_from
from des.config.resolve.stat_blocks import with_implied_keys, with_weapon_bonuses_shifted
from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import (
    Section,
    Text,
    as_list,
    as_table,
    row,
    slug,
    table,
    table_or_empty,
    text,
    where_of,
)
from des.documents.problems import InputError, input_error, quote, unknown
from des.formats import printed, traits, values
from des.formats.scenario_file import MELEE, MISSILE, MemberFile, WeaponFile
from des.wording import listed

GEAR_LISTS = ("weapons", "spells", "items")
_WAYS_TO_WRITE_HP = ("hp", "hit-dice", "hp-formula")
_ROUTINES = ("routine", "routines")
_SINGULAR = {"armors": "armor", "creatures": "creature", "weapons": "weapon"}
# A weapon that no catalog has may still say what it is.
_KINDS_BY_WORD = {"bow": "shortbow", "crossbow": "light-crossbow", "rock": "thrown"}


class Catalog:
    """A catalog holds the bundled creatures and gear, with a scenario's own laid over them."""

    def __init__(self, diagnostics: Diagnostics, own: object = None, game: str = "") -> None:
        """Read the user's catalogs. Each item of `own` is a name, a path or a mapping.

        The catalog of the bundled `game`, if any, lies between the shared one and the user's.
        """
        self.diagnostics = diagnostics
        self.game = game
        self.own: list[Section] = []  # the user's catalogs; a later one wins
        # This hook checks an entry's keys. `flatten` replaces it, once the ruleset is known.
        self.check_keys: Callable[[Section, str], Section] = lambda entry, section: entry
        self.features = Section()  # those that the ruleset defines, which `flatten` sets too
        self._all_files_read = True
        if len(as_list(own)) > limits.CATALOGS:
            raise input_error(own, f"there are more catalogs than the limit of {limits.CATALOGS}")
        for entry in as_list(own):
            try:
                if not isinstance(entry, Section):
                    path = library.find("catalog", values.word(entry), self.diagnostics)
                    entry = library.read(path, self.diagnostics)
                self.own.append(entry)
            except InputError as error:
                self.diagnostics.record(error)
                self._all_files_read = False

    @classmethod
    def of(cls, scenario: Section, diagnostics: Diagnostics) -> Catalog:
        """Return a scenario's catalog: the files that it lists, and those that are found unlisted.

        Unlisted ones are looked for from the scenario's folder or, for a bundled scenario, from the
        working directory.
        """
        where = scenario.where
        unlisted = []
        if where is not None and where.folder is not None:
            is_bundled = library.is_from_bundle(scenario)
            folder = Path() if is_bundled else where.folder
            for path in library.own_catalogs(folder, loose=not is_bundled):
                unlisted.append(library.read(path, diagnostics))
                _report_replaced(path, unlisted[-1], diagnostics)
        named = [entry for entry in as_list(scenario.find("catalog")) if entry is not None]
        return cls(diagnostics, row([*unlisted, *named], where_of(scenario.find("catalog"))))

    @cached_property
    def _layers(self) -> list[Layer]:
        """Return the shared catalog, the game's and then each of the user's, indexed by slug."""
        return [shared_layer(), game_layer(self.game), *self._own_layers]

    @cached_property
    def _own_layers(self) -> list[Layer]:
        """Return each of the user's catalogs, indexed by slug."""
        return [index_by_slug([document], self.diagnostics) for document in self.own]

    def in_game(self, game: str) -> Catalog:
        """Return a copy of this catalog that uses the entries of another bundled game."""
        if game == self.game:
            return self
        other = copy(self)
        other.game = game
        other._layers = [shared_layer(), game_layer(game), *self._own_layers]
        return other

    def game_of(self, member: object, diagnostics: Diagnostics) -> object:
        """Return the `game` that a member, its stat block or its base names, or None.

        A base is looked for only in the user's catalogs, as no bundled creature names a game.
        """
        for _ in range(limits.CHAIN):  # each pass goes from an entry to its base
            entry = member if isinstance(member, Section) else table({"base": member}, None)
            if entry.find("game") is not None:
                return entry.find("game")
            if entry.find("stat_block") is not None:
                return member_from(entry.find("stat_block"), diagnostics).find("game")
            base = slug(str(entry.find("base")))
            member = self._own_creature(base)
            if member is None:
                break
        return None

    def _own_creature(self, name: str) -> Section | None:
        """Return the creature with this slug from the last of the user's catalogs that has it."""
        for layer in reversed(self._own_layers):
            if name in layer.get("creatures", {}):
                return layer["creatures"][name]
        return None

    def names(self, *sections: str) -> list[str]:
        """Return the names of all the entries in these sections."""
        return [
            name
            for layer in self._layers
            for section in sections
            for name in layer.get(section, {})
        ]

    def member(self, written: object) -> Section:
        """Return a member with its creature filled in, but its gear as written."""
        member = at_its_level(self._fill("creatures", written), self.diagnostics)
        if member.key("features"):  # they came with its level, and have yet to become keys
            return self.check_keys(features.without_replaced(member, self.features), "creatures")
        return member

    def at_every_level(self, written: object) -> Section:
        """Return a member with its creature filled in, and its `by_level` left as it is."""
        return self._fill("creatures", written)

    def gear(self, section: str, written: object) -> Section:
        """Return a weapon, armor, spell or item with its base filled in."""
        if section == "weapons" and isinstance(written, Section | Text):
            if isinstance(written, Text):
                written = table({"base": written}, written.where)
            written = self._with_base_from_name(as_table(written, "a weapon"))
        entry = self._fill(section, written)
        base = self._base(section, self._checked_entry(section, written))
        if base is not None:
            for key in ("name", "type"):  # both default to the name of the base
                if entry.find(key) is None:
                    entry = entry.put(key, text(slug(base), base.where))
        if section == "weapons":
            return _without_unused_keys(entry, written, self.diagnostics)
        return entry

    def whole_member(self, written: object) -> Section:
        """Return a member with its creature and its gear filled in.

        An unknown creature or piece of gear is reported and replaced by a placeholder, so that the
        rest of the member can still be checked.
        """
        try:
            member = self.member(written)
        except InputError as error:
            self.diagnostics.record(error)
            # Its orders may speak of gear that the base would have brought.
            member = _placeholder(written, "hp").without("orders")
            member = self.check_keys(member, "creatures")
        member = self._with_gear_of_features(self._with_spell_levels(member))
        _refuse_too_much_gear(member)
        for section in GEAR_LISTS:
            filled = [
                self._gear_or_placeholder(section, gear) for gear in gear_list(member, section)
            ]
            if filled:
                member = member.put(section, row(filled, member.where))
            else:
                member = member.without(section)
        armor = member.find("armor")
        member = member.without("armor")
        if armor is not None:
            with self.diagnostics.continue_on_error():
                member = member.put("armor", self.gear("armors", armor))
        return member

    def _with_spell_levels(self, member: Section) -> Section:
        """Return a member with its `spell_levels` moved onto its spells that write no `level`."""
        levels = as_table(member.find("spell_levels"), "`spell_levels`")
        if not levels:
            return member
        for name in levels:
            if slug(name) not in self.names("spells"):
                self.diagnostics.record(unknown(name, "spell", self.names("spells")))
        spells = []
        for written in gear_list(member, "spells"):
            entry = written if isinstance(written, Section) else table({"base": written}, None)
            level = levels.find(str(entry.find("base")))
            is_unchanged = level is None or entry.find("level") is not None
            spells.append(written if is_unchanged else entry.put("level", level))
        return member.without("spell_levels").put("spells", row(spells, member.where))

    def _with_gear_of_features(self, member: Section) -> Section:
        """Return a member with the weapons and spells that its features give, after its own."""
        for section in ("weapons", "spells"):
            carried = gear_list(member, section)
            # A stored member has them already, in full. They stay for as long as their feature.
            kept = [
                gear
                for gear in carried
                if not _giver_of(gear) or features.is_on(member.find(_giver_of(gear)))
            ]
            givers = set(map(_giver_of, kept))
            given = features.gear_given(member, self.features, section)
            new = [gear for gear in given if _giver_of(gear) not in givers]
            if new or len(kept) < len(carried):
                member = member.put(section, row([*kept, *new], member.where))
        return member

    def _gear_or_placeholder(self, section: str, written: object) -> Section:
        """Return a piece of gear with its base filled in or, after an error, a placeholder."""
        try:
            return self.gear(section, written)
        except InputError as error:
            self.diagnostics.record(error)
        entry = written if isinstance(written, Section) else table({"base": written}, None)
        name = entry.find("name") or entry.find("base")
        placeholder_gear = _placeholder(None, "damage")
        if isinstance(name, Text) and name:
            return placeholder_gear.put("name", name)
        return placeholder_gear

    def _with_base_from_name(self, weapon: Section) -> Section:
        """Return a weapon with the base or the kind that its `base` or `name` implies.

        For example, `base: +1 short sword` becomes `base: shortsword` with `bonus: 1`.
        """
        name = weapon.find("name")
        base = weapon.find("base")
        if isinstance(base, Text) and self._catalog_name(base, ("weapons",)) is None:
            parsed = printed.weapon_name(base)
            catalog_weapon, extra_words = self._weapon_ending(parsed, base)
            # A base with words left over may be a typo, so it is left to be reported.
            if catalog_weapon is not None and not extra_words:
                if name is None:
                    weapon = weapon.put("name", base)
                return _with_bonus(weapon.put("base", catalog_weapon), parsed, base)
        says_what_it_is = any(weapon.find(key) for key in ("base", "kind", "type"))
        if isinstance(name, Text) and not says_what_it_is:
            return self._guessed_from_name(weapon, name)
        return weapon

    def _guessed_from_name(self, weapon: Section, name: Text) -> Section:
        """Give a weapon the catalog base that its name ends with, or else a kind by its last word.

        So `rusty longsword` is a longsword, and `claws` is natural.
        """
        parsed = printed.weapon_name(name)
        base, extra_words = self._weapon_ending(parsed, name)
        is_catalog_entry = self._catalog_name(name, ("weapons",)) is not None
        if not is_catalog_entry:  # an entry called `sword +1` says itself what its bonus is
            weapon = _with_bonus(weapon, parsed, name)
        if base is not None:
            kind = self._fill("weapons", base).find("kind")
            base_fits = weapon.find("range") is None or kind in MISSILE  # melee has no range
            if base_fits:
                if extra_words:
                    self.diagnostics.warn(
                        f"{name.where}: {quote(name)} is played as a plain {base}"
                    )
                return weapon.put("base", base)
        last_word = printed.singular(parsed.words[-1]) if parsed.words else ""
        if last_word in printed.NATURAL_WEAPONS and weapon.find("range") is None:
            weapon = weapon.put("kind", text("natural", name.where))
        elif last_word in _KINDS_BY_WORD:
            weapon = weapon.put("kind", text(_KINDS_BY_WORD[last_word], name.where))
            _report_guess(weapon, _KINDS_BY_WORD[last_word], self.diagnostics)
        # With a `type`, a stored weapon is not guessed at again from a later, larger catalog.
        return weapon.put("type", name)

    def _weapon_ending(self, parsed: printed.WeaponName, name: Text) -> tuple[Text | None, str]:
        """Return the catalog weapon that a name ends with (or None), and the words left over.

        `rusty silver daggers` gives `dagger` and `rusty`, as a material does not count as left
        over. `parsed` is the same name, split into its words, its bonus and its remark.
        """
        if (known := self._catalog_name(name, ("weapons",))) is not None:
            return known, ""
        # In a game with no composite bows, one is played as the plain bow.
        has_composites = any("composite" in known for known in self.names("weapons"))
        words = [word for word in parsed.words if has_composites or word != "composite"]
        for start in range(len(words)):  # the longest ending first
            for last_word in (words[-1], printed.singular(words[-1])):
                ending = text("-".join([*words[start:-1], last_word]), name.where)
                if (known := self._catalog_name(ending, ("weapons",))) is not None:
                    extra_words = " ".join([*words[:start], parsed.remark])
                    return known, printed.without_materials(extra_words)
        return None, ""

    def _catalog_name(self, name: Text, sections: tuple[str, ...]) -> Text | None:
        """Return a name as the catalog spells it, or None. `short sword` finds `shortsword`."""
        for layer in self._layers:
            if any(slug(name) in layer.get(section, {}) for section in sections):
                return name
        unhyphenated = {known.replace("-", ""): known for known in self.names(*sections)}
        spelling = unhyphenated.get(slug(name).replace("-", ""))
        return None if spelling is None else text(spelling, name.where)

    def _checked_entry(self, section: str, written: object) -> Section:
        """Return an entry as a mapping, with its keys checked and any `stat_block` imported."""
        if isinstance(written, Text):
            return table({"base": written}, written.where)
        entry = as_table(written, f"a {_SINGULAR.get(section, 'spell or item')}")
        entry = with_implied_keys(self.check_keys(entry, section), section)
        if section == "creatures" and (pasted := entry.find("stat_block")) is not None:
            imported = self.check_keys(member_from(pasted, self.diagnostics), section)
            return overridden(imported, entry.without("stat_block"))
        return entry

    def _base(self, section: str, entry: Section) -> Text | None:
        """Return the catalog's name for an entry's `base`, or None if the entry has no base.

        An unknown base raises an error. An obvious typo is only recorded, and the name that was
        meant is returned, so that checking can go on.
        """
        if entry.find("base") is None:
            return None
        base = values.name(entry.find("base"))
        sections = _sections_to_search(section)
        if (known := self._catalog_name(base, sections)) is not None:
            return known
        if not self._all_files_read:  # it may be in the file that failed, so report only that
            self.diagnostics.mark_invalid(base)
        error = unknown(base, _SINGULAR.get(section, "spell or item"), self.names(*sections))
        if not error.problems[0].guess:
            raise error
        self.diagnostics.record(error)
        return text(error.problems[0].guess, base.where)

    def _fill(
        self, section: str, written: object, chain: Sequence[str] = (), depth: int | None = None
    ) -> Section:
        """Return an entry laid over its base, and over that base's own.

        For an entry from the catalog, `chain` has the bases that led to it, ending with its own
        name, and `depth` is its layer's index in `_layers`.
        """
        entry = self._checked_entry(section, written)
        base = self._base(section, entry)
        if base is None:
            return entry
        name = slug(base)
        # A user's `orc` may have `base: orc`, which means the one in a lower layer.
        is_own_name = bool(chain) and chain[-1] == name
        layers = self._layers[:depth] if is_own_name else self._layers
        candidates = _entries_named(name, section, layers)
        if is_own_name and candidates:
            chain = chain[:-1]  # an entry of the same name in a lower layer is no cycle
        check_chain(list(chain), name, base, "base")
        parent_depth, parent = candidates[0]  # the top layer wins
        filled_parent = self._fill(section, parent, [*chain, name], parent_depth)
        return overridden(filled_parent, entry.without("base"))


def _entries_named(name: str, section: str, layers: list[Layer]) -> list[tuple[int, Section]]:
    """Return each entry with this slug as (its layer's index, the entry), the top layer first."""
    entries = []
    for index in reversed(range(len(layers))):
        for searched in _sections_to_search(section):
            if name in layers[index].get(searched, {}):
                entries.append((index, layers[index][searched][name]))
    return entries


def gear_list(member: Section, section: str) -> list[object]:
    """Return a member's weapons, spells or items. They may be written as names between commas."""
    written = member.find(section)
    if isinstance(written, Text):
        return [text(name.strip(), written.where) for name in written.split(",") if name.strip()]
    return [entry for entry in as_list(written) if entry is not None]


def _giver_of(gear: object) -> str:
    """Return the name of the feature that a weapon or spell came with, or an empty string."""
    return str(table_or_empty(gear).find("given_by") or "")


def gear_name(written: object, section: str, taken: Iterable[str]) -> str:
    """Return a name for a piece of gear that is not `taken`. The second `dagger` is `dagger-2`.

    Gear with no `written` name is called after its section: `weapon`, `spell` or `item`.
    """
    wanted = str(written or section.removesuffix("s"))
    taken_slugs = set(map(slug, taken))
    name = wanted
    number = 1
    while slug(name) in taken_slugs:
        number += 1
        name = f"{wanted}-{number}"
    return name


def is_missile(weapon: Section) -> bool:
    """Return whether a weapon is shot or thrown."""
    return _kind_of(weapon) in MISSILE


def _kind_of(weapon: Section) -> str:
    """Return a weapon's kind: as written, or else `thrown` if it has a range, or `one-handed`."""
    kind = weapon.find("kind") or ("thrown" if weapon.find("range") else "one-handed")
    return slug(kind) if isinstance(kind, str) else ""


def overridden(parent: Section, entry: Section) -> Section:
    """Return the parent with the entry's keys written over it.

    A key such as `hit_dice` also removes the parent's rival key, `hp`. New weapons remove the
    parent's routines if those need a weapon that is gone, and a new `attack_bonus` shifts the
    bonuses of the parent's weapons.
    """
    written = [slug(key) for key, value in entry.items() if value is not None]
    displaced = [_rivals()[key] for key in written if key in _rivals()]
    if set(written) & set(_WAYS_TO_WRITE_HP):
        displaced += _WAYS_TO_WRITE_HP
    if not _keeps_routine_weapons(entry, parent):
        displaced += _ROUTINES
    growth = parent.find("by_level")
    if isinstance(growth, Section):  # an overridden key must not come back with the level
        parent = parent.put("by_level", growth.without(*entry, *displaced))
    if entry.find("attack_bonus") is not None and entry.find("weapons") is None:
        parent = with_weapon_bonuses_shifted(parent, entry.find("attack_bonus"))
    inherited = parent.without(*entry, *displaced, "about")
    return table({**inherited, **entry}, entry.where)


@cache
def _rivals() -> dict[str, str]:
    """Map each key's slug to its rival, the key that says the same thing: `hp` and `hit_dice`."""
    pairs = [*MemberFile.rivals, *WeaponFile.rivals, ("range", "scaled_range")]
    for key, declared in house_rules.default_sheet().items():
        if declared.instead_of:
            pairs.append((key, declared.instead_of))
    rivals: dict[str, str] = {}
    for first, second in pairs:
        rivals.setdefault(slug(first), second)
        rivals.setdefault(slug(second), first)
    return rivals


def _keeps_routine_weapons(entry: Section, parent: Section) -> bool:
    """Return whether an entry keeps every weapon that its parent's attack routines use."""
    if entry.find("weapons") is None:
        return True  # it inherits the parent's weapons
    carried = set()
    for weapon in gear_list(entry, "weapons"):
        name = weapon
        if isinstance(weapon, Section):
            name = weapon.find("name") or weapon.find("base")
        if isinstance(name, str):
            carried.add(slug(name))
    routines = [traits.routine(written) for written in at_every_level(parent, "routine")]
    for written in at_every_level(parent, "routines"):
        routines += traits.routines(written)
    return all(slug(needed) in carried for routine in routines for needed in routine)


def _sections_to_search(section: str) -> tuple[str, ...]:
    """Return the sections of a catalog in which a name of this section is looked for."""
    is_spell_or_item = section not in _SINGULAR  # either may be the base of the other
    return (section, "spells", "items") if is_spell_or_item else (section,)


def _placeholder(written: object, required_key: str) -> Section:
    """Return a placeholder for an entry with an error, so that the rest can still be checked.

    It has a dummy value for `required_key` if need be, which saves a second error about that.
    """
    if isinstance(written, Section):
        entry = written.without("base")
    else:
        entry = table({}, where_of(written))
    if entry.find(required_key) or entry.find(_rivals()[required_key]):
        return entry
    return entry.put(required_key, text("1", entry.where))


def _with_bonus(weapon: Section, parsed: printed.WeaponName, name: Text) -> Section:
    """Give a weapon the bonus in its name, such as `sword +1`, unless it has one already."""
    if not parsed.bonus or weapon.find("bonus") is not None:
        return weapon
    return weapon.put("bonus", text(str(parsed.bonus), name.where))


def _report_guess(weapon: Section, kind: str, diagnostics: Diagnostics) -> None:
    """Warn that a weapon's kind has been guessed."""
    name = quote(weapon.find("name") or "weapon")
    diagnostics.warn(
        f"{weapon.where}: the kind of {name} is guessed to be {kind}. Write `kind` to settle it"
    )


def _report_replaced(path: Path, catalog: Section, diagnostics: Diagnostics) -> None:
    """Warn of the entries in a user's catalog that take the place of bundled ones."""
    names = []
    for section, entries in catalog.items():
        for name in table_or_empty(entries):
            if _entries_named(slug(name), slug(section), [shared_layer()]):
                names.append(str(name))
    if names:
        diagnostics.warn(f"{path} is used in place of the bundled catalog for {listed(names)}")


def _without_unused_keys(weapon: Section, written: object, diagnostics: Diagnostics) -> Section:
    """Return a weapon without the keys that its kind has no use for, such as a sword's `range`.

    Such a key is an error if it is in `written`, the weapon before its base was filled in.
    """
    kind = _kind_of(weapon)
    if weapon.find("kind") is None:
        _report_guess(weapon, kind, diagnostics)
    unused_keys = []
    if kind in MELEE:
        unused_keys += ["range", "ammo", "flight_speed"]
    if kind in MISSILE:
        unused_keys.append("reach")
    for key in unused_keys:
        if isinstance(written, Section) and written.find(key) is not None:
            other_kind = "thrown" if kind in MELEE else "light"
            fix = f"Remove it, or set `kind`, as in `kind: {other_kind}`"
            diagnostics.record(
                input_error(written.key(key), f"`{key}` does nothing for a {kind} weapon", fix)
            )
    return weapon.without(*unused_keys)


def _refuse_too_much_gear(member: Section) -> None:
    """Refuse a member with too much gear. Generated copies of spells have a limit of their own."""
    carried = [gear for section in GEAR_LISTS for gear in gear_list(member, section)]
    copies = [gear for gear in carried if is_copy(gear)]
    if len(carried) - len(copies) > limits.GEAR or len(copies) > limits.UPCAST_SPELLS:
        raise input_error(member, f"a member carries more than the limit of {limits.GEAR} things")


def is_copy(gear: object) -> bool:
    """Return whether `spell_lists` generated this entry from another spell or item."""
    return isinstance(gear, Section) and any(map(gear.find, ("upcast_of", "form_of", "reuse_of")))
