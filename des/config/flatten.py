"""From a scenario as written to one document that needs no other file."""

from __future__ import annotations

from des.config import house_rules, limits
from des.config.agents import Roster
from des.config.catalog import GEAR_LISTS, Catalog
from des.config.document import Table, as_list, as_table, row, slug, table, text, where_of
from des.config.model import Model
from des.config.problems import mistake, note, noting, unknown
from des.config.scenario_file import DEFAULT_RULESET, MemberFile, SpellFile, WeaponFile

_FORMATS: dict[str, tuple[str, type[Model]]] = {
    "members": ("member", MemberFile),
    "weapons": ("weapon", WeaponFile),
    "spells": ("spell", SpellFile),
    "items": ("spell", SpellFile),
}


def flatten(scenario: Table, roster: Roster, notes: list[str]) -> Table:
    """The result is itself a scenario, and flattening it again changes nothing."""
    ruleset = _gather_ruleset(scenario, notes)
    catalog = Catalog(scenario.find("catalog"))
    sides = as_table(scenario.find("sides"), "`sides`", scenario)
    if len(sides) > limits.SIDES:
        raise mistake(sides, f"there are more sides than the limit of {limits.SIDES}")
    filler = _Filler(ruleset, catalog, roster, notes)
    whole = table({}, sides.where)
    for name, side in sides.items():
        with noting():
            whole[name] = filler.side(as_table(side, "a side", name))
    flat = scenario.without("rules", "catalog").put("ruleset", ruleset).put("sides", whole)
    if catalog.own:
        flat = flat.put("catalog", row(catalog.own, None))
    return flat.put("agents", roster.tactics)


def _gather_ruleset(scenario: Table, notes: list[str]) -> Table:
    rules = Table()
    with noting():
        ruleset = house_rules.gather(scenario.find("ruleset") or text(DEFAULT_RULESET, None))
        with noting():
            rules = as_table(scenario.find("rules"), "`rules`")
        return house_rules.spell_out(house_rules.change(ruleset, rules, notes))
    # The load has failed, but the rest of the file can still be checked.
    return house_rules.spell_out(house_rules.gather(text(DEFAULT_RULESET, None)))


class _Filler:
    def __init__(self, ruleset: Table, catalog: Catalog, roster: Roster, notes: list[str]) -> None:
        self.ruleset = ruleset
        self.catalog = catalog
        self.roster = roster
        self.notes = notes
        self.blocks = 0

    def side(self, side: Table) -> Table:
        members = as_table(side.find("members"), "`members`", side)
        self.blocks += len(members)
        if self.blocks > limits.STAT_BLOCKS:
            cause = f"there are more stat blocks than the limit of {limits.STAT_BLOCKS:,}"
            raise mistake(members, cause, "Use `count` for members that are alike")
        whole = table({}, members.where)
        for name, member in members.items():
            with noting():
                whole[name] = self.member(table({}, where_of(name)) if member is None else member)
        if side.find("agent") is None:
            side = side.put("agent", text("default", None))
        return self.with_agent(side).put("members", whole)

    def member(self, written: object) -> Table:
        member = self.catalog.whole_member(written)
        if not member.find("weapons"):
            member = member.put(
                "weapons", row([self.catalog.gear("weapons", text("unarmed", None))], None)
            )
        for section in GEAR_LISTS:
            if entries := as_list(member.find(section)):
                member = member.put(
                    section, row([self.known_keys(e, section) for e in entries], None)
                )
        return self.with_agent(self.known_keys(member, "members"))

    def with_agent(self, entry: Table) -> Table:
        if entry.find("agent") is None:
            return entry
        with noting():
            return entry.put("agent", self.roster.enlist(entry.find("agent")))
        return entry.put("agent", self.roster.enlist(text("idle", None)))

    def known_keys(self, entry: Table, section: str) -> Table:
        """Keep the format's keys and the ruleset's own, and drop those of other rulesets."""
        kind, model = _FORMATS[section]
        own = _own_keys(self.ruleset, kind)
        for key in [k for k in entry if slug(k) not in model.spellings() and own.key(k) is None]:
            if any(_own_keys(other, kind).key(key) for other in house_rules.others()):
                self.notes.append(f"{self.ruleset.find('name')} has no use for `{key}`")
            else:
                note(unknown(key, f"key of {model.what}", [*model.spellings().values(), *own]))
            entry = entry.without(key)
        return entry


def _own_keys(ruleset: Table, kind: str) -> Table:
    return as_table(as_table(ruleset.find("keys"), "`keys`").find(kind), f"`keys.{kind}`")
