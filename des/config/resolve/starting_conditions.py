"""This module lets a member's `conditions` name spells that are already running on it."""

from __future__ import annotations

import re

from des.config.resolve import extras, library
from des.config.resolve.catalog import Catalog
from des.config.resolve.catalog_layers import bundled_entries
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, Text, as_list, row, slug, table, table_or_empty, text
from des.documents.problems import input_error, quote

_PLAIN_LENGTH = re.compile(r"\d+ ?[a-z]+")  # such as `10 rounds`, and not a formula


def with_spells_as_conditions(
    member: Section, ruleset: Section, catalog: Catalog, diagnostics: Diagnostics
) -> Section:
    """Return a member with each spell among its `conditions` replaced by the condition it gives."""
    written = member.find("conditions")
    if written is None:
        return member
    conditions = as_list(written)
    if isinstance(written, Text):  # names between commas
        conditions = [text(name.strip(), written.where) for name in written.split(",")]
    for index, condition in enumerate(conditions := list(conditions)):
        grant = condition if isinstance(condition, Section) else table({"mark": condition}, None)
        name = grant.find("mark")
        if not isinstance(name, Text):
            continue  # this is reported when the condition is read
        if _is_condition(name, ruleset, diagnostics):
            if grant.find("amount") is None and library.is_users(name):
                _warn_of_missing_amount(name, catalog, diagnostics)
        elif (spell := _spell_named(name, member, catalog)) is not None:
            conditions[index] = _grant_of(spell, name, grant, member, diagnostics)
    if conditions == as_list(written):
        return member
    return member.put("conditions", row(conditions, member.where))


def _is_condition(name: str, ruleset: Section, diagnostics: Diagnostics) -> bool:
    """Return whether the ruleset has a mark of this name, or can load one."""
    loaded = extras.with_definers_of_names(ruleset, [slug(name)], diagnostics)
    return table_or_empty(loaded.find("marks")).key(name) is not None


def _spell_named(name: Text, member: Section, catalog: Catalog) -> Section | None:
    """Return the member's own spell, power or item of this name, or else the catalog's, if any."""
    for spell in (*as_list(member.find("spells")), *as_list(member.find("items"))):
        if slug(str(spell.find("name"))) == slug(name):
            return table_or_empty(spell)
    return catalog.gear("spells", name) if slug(name) in catalog.names("spells") else None


def _grant_of(
    spell: Section, name: Text, written: Section, member: Section, diagnostics: Diagnostics
) -> Section:
    """Return the condition that a spell gives, with any amount and length that are not written."""
    if spell.find("condition") is None:
        cause = f"{quote(name)} gives no plain condition, so it cannot be running already"
        fix = f"See what it does with `tickfight list spells {slug(name)}`, and write that"
        raise input_error(name, cause, f"{fix}, as `pools: {{temporary_hp: 5}}` or a higher `hp`")
    grant = {"mark": spell.find("condition")}
    amount = spell.find("amount")
    if amount is not None and written.find("amount") is None:
        caster_level = spell.find("caster_level") or member.find("caster_level") or "level"
        formula = re.sub(r"\bcaster_level\b", str(caster_level), amount)
        formula = re.sub(r"\bspell_level\b", str(spell.find("level") or 1), formula)
        grant["amount"] = text(formula, name.where)
        if not amount.lstrip("-").isdecimal():
            diagnostics.warn(
                f"{name.where}: {quote(name)} is taken to be cast by its bearer."
                f" For another caster, write {{mark: {slug(name)}, amount: N}}"
            )
    length = spell.find("duration") or spell.find("concentration")
    if isinstance(length, str) and _PLAIN_LENGTH.fullmatch(length):
        grant["lasts"] = length
    if any(spell.find(key) is not None for key in ("then", "plus", "on_cast", "damage", "healing")):
        diagnostics.warn(
            f"{name.where}: {quote(name)} gives only its condition, {spell.find('condition')},"
            " and not what else happens as it is cast"
        )
    return table({**grant, **written.without("mark")}, name.where)


def _warn_of_missing_amount(name: Text, catalog: Catalog, diagnostics: Diagnostics) -> None:
    """Warn of a condition with no amount, if every spell that gives it has an amount of its own."""
    givers = {
        spell_name: spell.find("amount")
        for spell_name, spell in bundled_entries(catalog.game, "spells").items()
        if slug(str(spell.find("condition"))) == slug(name) and spell.find("base") is None
    }
    if givers and not any(amount in (None, "1") for amount in givers.values()):
        diagnostics.warn(
            f"{name.where}: {quote(name)} has an amount of 1. Name the spell, as in"
            f" `{next(iter(givers))}`, or write {{mark: {slug(name)}, amount: N}}"
        )
