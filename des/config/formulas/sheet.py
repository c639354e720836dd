"""This module turns a stat block into the values and defences that its game's rules read."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from des.config.formulas import choices, dice, stat_names
from des.config.formulas.arithmetic import Value, exact
from des.config.formulas.scope import plain
from des.config.resolve import features
from des.documents.diagnostics import Diagnostics
from des.documents.document import slug, text
from des.documents.problems import unknown
from des.engine.plan.dice import Dice
from des.formats import traits
from des.formats.ruleset_file import FeatureFile, RulesetFile
from des.formats.scenario_file import MemberFile
from des.formats.sheet_file import IMMUNITIES, read_sheet


@dataclass(eq=False, repr=False)
class SheetStats:
    """These are the values, defences and changes that one stat block gives to the rules."""

    values: dict[str, Value]  # by the name that formulas have for each
    word_lists: dict[str, list[str]] = field(default_factory=dict)  # likewise
    defences: list[traits.Defence] = field(default_factory=list)
    changes: list[tuple[str, str]] = field(default_factory=list)  # (stat, amount) from features
    choices: dict[str, str] = field(default_factory=dict)  # a test for each feature that `chooses`

    def is_immune_to(self, *tags: str) -> bool:
        """Return whether the creature is wholly immune to anything with one of these tags."""
        return any(defence.against in tags and defence.is_immunity for defence in self.defences)


def read_stats(
    member: MemberFile, players: bool, game: RulesetFile, diagnostics: Diagnostics
) -> SheetStats:
    """Return a member's stats, by the keys and the creature types that its game declares.

    `players` says whether it is on the players' side.
    """
    stats = SheetStats(stat_names.of_member(member, players))
    _add_sheet_keys(stats, member, game, diagnostics)
    _add_same_as_defaults(stats, member, game)
    for kind in game.types:
        stats.values[f"block.is_{plain(kind)}"] = exact(member.is_of(slug(kind)))
    stats.defences += traits.with_traits_spelled_out(member.defences, game.types)
    if game.features:
        _add_features(stats, member, game, diagnostics)
    return stats


def _add_sheet_keys(
    stats: SheetStats, member: MemberFile, game: RulesetFile, diagnostics: Diagnostics
) -> None:
    """Add the member's value for each key of the game's character sheet."""
    for name, value in read_sheet(game.sheet, member.written, diagnostics):
        if isinstance(value, Dice):
            stats.values[plain(name)] = dice.printed(value)
        elif not isinstance(value, list):
            stats.values[plain(name)] = exact(value)
        elif name == IMMUNITIES:
            stats.defences += [traits.Defence(tag, share=Fraction(0)) for tag in value]
        else:  # a list of words, which a formula reads as their number
            stats.values[plain(name)] = exact(len(value))
            stats.word_lists[plain(name)] = value


def _add_same_as_defaults(stats: SheetStats, member: MemberFile, game: RulesetFile) -> None:
    """Fill in each key that the member leaves out and that is declared `same_as` another stat."""
    for key, declared in game.sheet.items():
        if declared.same_as and not member.has(key):
            if plain(declared.same_as) not in stats.values:
                raise unknown(declared.same_as, "stat", stats.values)
            name_in_formulas = declared.names.get("value", key)
            stats.values[plain(name_in_formulas)] = stats.values[plain(declared.same_as)]


def _add_features(
    stats: SheetStats, member: MemberFile, game: RulesetFile, diagnostics: Diagnostics
) -> None:
    """Add the defences and the changes to stats of each feature that the member has."""
    for name in member.own_keys:
        is_feature = game.features.key(name) is not None
        if is_feature and features.is_on(member.own_keys[name]):
            feature = FeatureFile.read(game.features.find(name), diagnostics)
            stats.defences += traits.with_traits_spelled_out(feature.defences, game.types)
            stats.changes += feature.changes.items()
            if feature.chooses:
                with diagnostics.continue_on_error():
                    stats.choices[plain(name)] = text("0", None)  # in case of an error
                    stats.choices[plain(name)] = choices.formula_of(name, feature, member, game)
