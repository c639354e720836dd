"""Fifth edition's barbarian, fighter, monk, paladin, ranger and rogue, against the book."""

import pytest
from arena import duel, play_with_dice


@pytest.mark.parametrize("score", ["str", "dex", "con", "int", "wis", "cha"])
def test_proficiency_is_added_to_a_save_unless_it_is_written(score):
    def bonus(**more):
        jinx = {"name": "jinx", "save": f"{score} half", "damage": 2}
        caster = {"spells": [jinx], "orders": [{"do": "cast", "with": "jinx"}]}
        saver = {"level": 5, score: 14}
        log = play_with_dice(duel(caster, saver | more, game="5e"), then=10)
        return log.of("save")[0]["total"] - 10

    proficient = {f"proficient_in_{score}": True}
    assert (bonus(), bonus(**proficient), bonus(**proficient, saves={score: 1})) == (2, 2 + 3, 1)
