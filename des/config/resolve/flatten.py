"""This module turns a scenario as written into one document that needs no other file."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from des.config.resolve import (
    bundled_features,
    extras,
    features,
    games,
    house_rules,
    member_rules,
    spell_lists,
)
from des.config.resolve.agents import Roster
from des.config.resolve.catalog import Catalog, is_missile
from des.config.resolve.lineup import Lineup
from des.config.resolve.starting_conditions import with_spells_as_conditions
from des.config.resolve.stat_blocks import (
    refuse_unclear_numbers,
    report_left_out,
    warn_of_hidden_bonus,
)
from des.config.resolve.typos import warn_of_typos
from des.documents import limits
from des.documents.cache import Cache
from des.documents.diagnostics import STRICT, Diagnostics, collect_errors
from des.documents.document import Section, as_list, as_table, row, slug, table, text, where_of
from des.documents.problems import InputError, input_error, nearest, quote
from des.formats.model import Model, correct_keys
from des.formats.scenario_file import (
    DEFAULT_GAME,
    DEFAULT_RULESET,
    ArmorFile,
    MemberFile,
    ScenarioFile,
    SideFile,
    SpellFile,
    WeaponFile,
)
from des.formats.sheet_file import read_sheet

# Each catalog section has its kind under a ruleset's `keys`, and the format of its entries.
_FORMATS: dict[str, tuple[str, type[Model]]] = {
    "creatures": ("member", MemberFile),
    "weapons": ("weapon", WeaponFile),
    "spells": ("spell", SpellFile),
    "items": ("spell", SpellFile),
    "armors": ("armor", ArmorFile),
}
_READ_FOR_MEMBERS = ("keys", "sheet", "types", "features", "content", "guests", "upcasting")
_keys_cache = Cache(128)
_ruleset_cache = Cache(32)
_member_cache = Cache(256)


def flatten(
    scenario: Section, roster: Roster, notes: list[str], diagnostics: Diagnostics
) -> Section:
    """Return a scenario with all that it names copied into it.

    Flattening the result again changes nothing.
    """
    scenario = correct_keys(
        scenario, ScenarioFile.spellings().values(), ScenarioFile.what, diagnostics
    )
    catalog = Catalog.of(scenario, diagnostics)
    member_games = games.games_of_members(scenario, catalog)
    game = house_rules.gather_game(games.chosen_game(scenario, member_games), diagnostics)
    with_likes, ruleset = _gather_ruleset(scenario, game, notes, diagnostics)
    if ruleset is not None:
        ruleset = games.with_guests(ruleset, member_games, diagnostics)
    rules_in_use = ruleset or game or Section()  # the game alone, if the ruleset has an error
    catalog = catalog.in_game(str(rules_in_use.find("content") or DEFAULT_GAME))
    sides = as_table(scenario.find("sides"), "`sides`", scenario)
    if len(sides) > limits.SIDES:
        raise input_error(sides, f"there are more sides than the limit of {limits.SIDES}")
    filler = _Filler(ruleset, with_likes, catalog, roster, notes, diagnostics)
    filled_sides = table(
        {name: filler.side(name, side) for name, side in sides.items()}, sides.where
    )
    flat = scenario.without("rules", "catalog")
    flat = flat.put("sides", filled_sides).put("agents", roster.tactics)
    if (ruleset := filler.ruleset) is None:
        # The ruleset has an error. Report what else can be found without it, and stop.
        if game is None:
            _check_against_default_game(flat, diagnostics)
        raise InputError  # it is empty, as `diagnostics` has the problems
    warn_of_typos(filled_sides, ruleset, diagnostics)
    flat = _with_game(flat.put("ruleset", ruleset), game, bool(member_games))
    return flat.put("catalog", row(catalog.own, None)) if catalog.own else flat


def _with_game(flat: Section, game: Section | None, members_name_games: bool) -> Section:
    """Return a flat scenario with its `game` written in. None is d20, which is usually left out."""
    if game is not None:
        return flat.put("game", game)
    if members_name_games and flat.find("ruleset").find("game") == DEFAULT_GAME:
        # With no `game`, flattening again might choose the game of the members.
        return flat.put("game", text(DEFAULT_GAME, None))
    return flat.without("game")


def _check_against_default_game(scenario: Section, diagnostics: Diagnostics) -> None:
    """Record the errors in a scenario's keys, and in its members as d20 would read them."""
    lineup = Lineup(ScenarioFile.read(scenario, diagnostics), diagnostics)
    for group in lineup.groups:
        read_sheet(house_rules.default_sheet(), group.file.written, diagnostics)


def _with_house_rules(
    ruleset: Section, rules: object, diagnostics: Diagnostics
) -> tuple[Section, Section, list[str]]:
    """Apply house rules. Return the result before and after `like` is expanded, and any notes."""
    notes: list[str] = []
    changed = house_rules.change(ruleset, rules, notes, diagnostics)
    return changed, house_rules.spell_out(changed, diagnostics), notes


def _gather_ruleset(
    scenario: Section, game: Section | None, notes: list[str], diagnostics: Diagnostics
) -> tuple[Section, Section | None]:
    """Return the scenario's ruleset with its house rules, before and after each `like` is expanded.

    An action that is `like` another copies it. If the ruleset has an error, that is recorded, and
    the result is an empty mapping and None. Each house rule that is skipped is added to `notes`.
    """
    written = scenario.find("ruleset")
    with diagnostics.continue_on_error():
        if written is None:
            written = text(DEFAULT_RULESET, scenario.where)
        ruleset = bundled_features.added_to(house_rules.gather(written, diagnostics, game=game))
        rules = scenario.find("rules")
        with_likes, ruleset, skipped = _ruleset_cache.by_identity(
            (ruleset, rules), partial(_with_house_rules, ruleset, rules, diagnostics), diagnostics
        )
        notes += skipped
        for kind, _ in _FORMATS.values():
            _declared_keys(ruleset, kind)  # called only to refuse malformed `keys` early
        return with_likes, ruleset
    return Section(), None


class _Filler:
    """A filler completes each side and member of one scenario from the catalog."""

    def __init__(
        self,
        ruleset: Section | None,
        with_likes: Section,
        catalog: Catalog,
        roster: Roster,
        notes: list[str],
        diagnostics: Diagnostics,
    ) -> None:
        """Keep what is needed to fill members in, and have the catalog check keys through it."""
        self.diagnostics = diagnostics
        self.ruleset = ruleset  # None if it has an error
        self.with_likes = with_likes  # the same ruleset, before each `like` is expanded
        self.catalog = catalog
        self.roster = roster
        self.notes = notes
        self.blocks = 0  # the stat blocks so far, counted against a limit
        self.orders = 0  # likewise, the orders and tactic lines
        self._foreign_keys: list[str] = []  # the current member's keys that are for other rulesets
        self._guest_game = ""  # the current member's game, if that is not the scenario's
        self._guest_features: list[str] = []  # those of its features that belong to that game
        catalog.check_keys = self.with_usable_keys
        catalog.features = features.defined_in(ruleset or Section())

    def side(self, side_name: str, written: object) -> Section:
        """Return a side with its agent loaded and its members filled in."""
        side = members = table({}, where_of(side_name))  # what is used if the side is malformed
        with self.diagnostics.continue_on_error():
            side = as_table(written, "a side", side_name)
            side = correct_keys(
                side, SideFile.spellings().values(), SideFile.what, self.diagnostics
            )
            members = as_table(side.find("members"), "`members`", side)
        self.blocks += len(members)
        if self.blocks > limits.STAT_BLOCKS:
            cause = f"there are more stat blocks than the limit of {limits.STAT_BLOCKS:,}"
            raise input_error(members, cause, "Use `count` for members that are alike")
        if side.find("agent") is None:
            side = side.put("agent", text("default", side.where))
        side = self.with_agent(side)
        filled: dict[str, Section] = {}
        for name, member in members.items():
            filled[name] = self.member(name, member, side)
            # The creatures that its spells summon become members of the same side.
            with self.diagnostics.continue_on_error():
                filled[name], summoned = spell_lists.with_summons_declared(
                    name, filled[name], self.diagnostics
                )
                for creature_name, creature in summoned.items():
                    placed_name = text(creature_name, where_of(name))
                    filled[placed_name] = self.member(placed_name, creature, side)
        return side.put("members", table(filled, members.where))

    def member(self, name: str, written: object, side: Section) -> Section:
        """Return a member with its stat block, its own rules and its agent filled in."""
        ruleset = self.ruleset or Section()
        # The variants of a study share a stat block if all that goes into it is the same.
        ruleset_parts = [ruleset.find(key) for key in _READ_FOR_MEMBERS]
        cache_key = (name, written, *ruleset_parts, *self.catalog.own)
        member, warnings, foreign_keys = _member_cache.by_identity(
            cache_key, partial(self._stat_block_and_remarks, name, written), self.diagnostics
        )
        for warning in warnings:
            self.diagnostics.warn(warning)
        self.notes.extend(_unused_key_note(key, ruleset) for key in foreign_keys)
        member = self.with_agent(self._with_own_rules(member))
        self._count_orders(name, member, side)
        return member

    def _with_own_rules(self, member: Section) -> Section:
        """Return a member with its own house rules in the form that is stored.

        Any extra that those rules change is added to the scenario's ruleset.
        """
        rules = member.find("rules")
        if not rules or self.ruleset is None:
            return member
        self.ruleset = member_rules.with_extras_for(self.ruleset, rules, self.diagnostics)
        self.with_likes = member_rules.with_extras_for(self.with_likes, rules, self.diagnostics)
        rules = member_rules.spelled_out(
            rules, self.with_likes, self.ruleset, self.notes, self.diagnostics
        )
        return member.put("rules", rules)

    def _count_orders(self, name: str, member: Section, side: Section) -> None:
        """Add a member's orders and tactic lines to the scenario's total, and refuse too many."""
        tactic = self.roster.tactics.get(member.find("agent") or side.find("agent")) or Section()
        order_lists = (member.find("orders"), tactic.find("lines"), tactic.find("reactions"))
        self.orders += sum(len(as_list(lines)) for lines in order_lists)
        if self.orders > limits.ORDERS_IN_ALL:
            cause = f"orders and tactic lines add up past the limit of {limits.ORDERS_IN_ALL:,}"
            raise input_error(name, cause, "Use `count` for members that are alike")

    def _stat_block_and_remarks(
        self, name: str, written: object
    ) -> tuple[Section, list[str], list[str]]:
        """Return a stat block, its warnings and its keys for other rulesets, to cache together."""
        self._foreign_keys = []
        # Its warnings are set apart, so that they can be given again on each hit of the cache.
        earlier = self.diagnostics.warnings
        self.diagnostics.warnings = []
        try:
            return self._stat_block(name, written), self.diagnostics.warnings, self._foreign_keys
        finally:
            self.diagnostics.warnings = earlier

    def _stat_block(self, name: str, written: object) -> Section:
        """Return a member filled in from the catalog, with its spells completed, and check it."""
        catalog, game = self._catalog_and_game_of(written)
        self._guest_game = "" if catalog is self.catalog else catalog.game
        self._guest_features = []
        member = catalog.whole_member(table({}, where_of(name)) if written is None else written)
        if self._guest_features:
            note = f"features of {catalog.game}: {', '.join(self._guest_features)}"
            member = spell_lists.with_note(member, note)
        member = spell_lists.with_granted_features(member, catalog.features)
        if member.find("game") is not None:  # a path becomes the name of the bundled game under it
            member = member.put("game", text(catalog.game, where_of(member.find("game"))))
        member = spell_lists.with_slots_dealt(member)
        member = spell_lists.with_other_forms(
            spell_lists.without_unplayed(member, catalog.features), catalog
        )
        member = spell_lists.with_variants(member, catalog.features)
        if all(member.find(key) is None for key in ("hp", "hit_dice", "hp_formula")):
            self.diagnostics.record(
                input_error(name, f"{quote(name)} needs `hp` or `base`", "`hit_dice` will do too")
            )
        refuse_unclear_numbers(member, self.diagnostics)
        warn_of_hidden_bonus(name, member, self.diagnostics)
        ruleset = self.ruleset or Section()
        creature_types = as_table(ruleset.find("types"), "`types`")
        report_left_out(name, member, creature_types, catalog.features, self.diagnostics)
        if self.ruleset is not None:
            with self.diagnostics.continue_on_error():
                member = with_spells_as_conditions(member, ruleset, catalog, self.diagnostics)
        member = _with_melee_weapon(member, catalog)
        upcasting = slug(game.find("upcasting") or "never")
        if upcasting != "never":
            with suppress(InputError):  # a wrong value is reported when it is read
                only_spare_slots = upcasting == "spare-slots"
                member = spell_lists.with_upcast_spells(member, only_spare_slots)
        return spell_lists.with_later_uses(member)

    def _catalog_and_game_of(self, member: object) -> tuple[Catalog, Section]:
        """Return the catalog and the rules of a member's own game, or else the scenario's."""
        with suppress(InputError), collect_errors() as ignored:  # these are reported elsewhere
            written = self.catalog.game_of(member, ignored)
            if written is not None:
                catalog = self.catalog.in_game(games.content_of(written, ignored))
                if catalog is not self.catalog:
                    return catalog, house_rules.gather_game(written, ignored) or Section()
        return self.catalog, self.ruleset or Section()

    def with_agent(self, entry: Section) -> Section:
        """Load the agent of a side or a member, and return the entry with the agent's log name.

        An agent that fails to load is reported, and `idle` takes its place.
        """
        if entry.find("agent") is None:
            return entry
        with self.diagnostics.continue_on_error():
            return entry.put("agent", self.roster.enlist(entry.find("agent")))
        return entry.put("agent", self.roster.enlist(text("idle", entry.where)))

    def _with_features_as_keys(self, entry: Section, ruleset: Section) -> Section:
        """Return a member with a key for each of its `features`.

        A feature of another game is an error, unless the member is of that game. Then it is
        dropped and added to `_guest_features`, even if this game has one of the same name.
        """
        listed = features.listed(entry.find("features"))
        known = extras.features_for(ruleset, [name for name, _ in listed])
        of_guest_game = bundled_features.of_game(self._guest_game)
        kept = []
        for name, value in listed:
            other_games = [] if slug(name) in known else bundled_features.games_with(name)
            if of_guest_game.key(name) is not None:
                self._guest_features.append(slug(name).replace("-", " "))
            elif not other_games:
                kept.append(table({name: value}, where_of(name)))
            else:
                game = ruleset.find("game") or DEFAULT_GAME
                cause = f"{quote(name)} is a feature of {' and '.join(other_games)}, not of {game}"
                nearest_here = nearest(name, known)
                fix = f"Write `game: {other_games[0]}`, or leave it out"
                if nearest_here:
                    fix += f". The nearest in {game} is {quote(nearest_here)}"
                raise input_error(name, cause, fix)
        return features.as_keys(entry.put("features", row(kept, entry.where)), known)

    def with_usable_keys(self, entry: Section, section: str) -> Section:
        """Return an entry of a catalog `section` with only the keys that this ruleset can use.

        Those are the keys of the format, the ruleset and its extras. A key of another bundled
        ruleset is dropped and added to `_foreign_keys`. Any other key is an error.
        """
        kind, model = _FORMATS[section]
        if kind == "member" and entry.key("features") and self.ruleset is not None:
            entry = self._with_features_as_keys(entry, self.ruleset)
        nonstandard = [key for key in entry if slug(key) not in model.spellings()]
        if not nonstandard or self.ruleset is None:
            return entry
        ruleset_keys = _declared_keys(self.ruleset, kind)
        undeclared = [key for key in nonstandard if ruleset_keys.key(key) is None]
        of_extras = dict.fromkeys(extras.keys_among(undeclared, kind, self.ruleset))
        ruleset_keys = table({**ruleset_keys, **of_extras}, ruleset_keys.where)
        unusable = [key for key in nonstandard if ruleset_keys.key(key) is None]
        foreign = _used_by_other_rulesets(unusable, kind)
        self._foreign_keys += foreign
        return correct_keys(
            entry.without(*foreign),
            [*model.spellings().values(), *ruleset_keys],
            model.what,
            self.diagnostics,
        )


def _with_melee_weapon(member: Section, catalog: Catalog) -> Section:
    """Return a member with `unarmed` added to its weapons, if it has no melee weapon."""
    weapons = as_list(member.find("weapons"))
    if not all(is_missile(weapon) for weapon in weapons):
        return member
    unarmed = catalog.gear("weapons", text("unarmed", member.where))
    return member.put("weapons", row([*weapons, unarmed], None))


def _used_by_other_rulesets(keys: list[str], kind: str) -> list[str]:
    """Return those of these keys that some bundled ruleset declares for this kind of entry."""
    if not keys:
        return []  # this saves reading every bundled ruleset
    declared = {slug(key) for other in house_rules.others() for key in _declared_keys(other, kind)}
    return [key for key in keys if slug(key) in declared]


def _unused_key_note(key: str, ruleset: Section) -> str:
    """Return a note that a key is ignored. It names the game if the key is on d20's sheet."""
    is_sheet_key = slug(key).replace("-", "_") in house_rules.default_sheet()
    owner = ruleset.find("game" if is_sheet_key else "name")
    return text(f"{owner} has no use for `{key}`", where_of(key))


def _declared_keys(ruleset: Section, kind: str) -> Section:
    """Return the keys that a ruleset and its game add to a member, a weapon or a spell."""
    return _keys_cache.by_value(
        (id(ruleset), kind), partial(_gather_keys, ruleset, kind), STRICT, keep_alive=ruleset
    )


def _gather_keys(ruleset: Section, kind: str) -> Section:
    """Return what `_declared_keys` does, with no cache."""
    keys_by_kind = as_table(ruleset.find("keys"), "`keys`")
    keys = as_table(keys_by_kind.find(kind), f"`keys.{kind}`")
    if kind != "member":
        return table({**keys}, keys.where)
    sheet = as_table(ruleset.find("sheet"), "`sheet`")
    member_keys = table({**sheet, **keys}, keys.where)
    for name, feature in features.defined_in(ruleset).items():
        member_keys.update(features.keys_of(name, feature))
    return member_keys
