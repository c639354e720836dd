"""This module finds the stat block that a user means by a name."""

from __future__ import annotations

from des.config.compile.abilities import Abilities
from des.config.scenario import Scenario
from des.documents.problems import input_error, quote, unknown


def stat_block_of(scenario: Scenario, name: str) -> Abilities:
    """Return the one stat block that a name refers to, or raise an error that says why not."""
    lineup = scenario.built.lineup
    if (indexes := lineup.find(name)) is None:
        raise unknown(name, "member", [group.name for group in lineup.groups])
    named_combatants = set(indexes)
    all_blocks = [compiler.abilities for compiler in scenario.built.order_compilers]
    blocks = [block for block in all_blocks if named_combatants.intersection(block.group.indexes)]
    if not blocks:
        raise input_error(
            name, f"{quote(name)} is not in the fight", "Give it a `count` of 1 or more"
        )
    if len(blocks) > 1:
        names = " or ".join(quote(block.group.name) for block in blocks)
        raise input_error(name, f"{quote(name)} is not one member", f"Name {names}")
    return blocks[0]
