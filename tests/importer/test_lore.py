"""In an old-school description, lore is passed over, and whatever may be a rule is not."""

import pytest
from arena import duel, play_with_dice

BLOCK = """{name}
Armor Class: 14
Hit Dice: 3
No. of Attacks: {attacks}
Damage: {damage}
Movement: 40'
Save As: Fighter: 3
Morale: 8
XP:
{text}
"""


def block(text, name="Marsh Strider", attacks="1 bite", damage="1d6 bite"):
    return BLOCK.format(text=text, name=name, attacks=attacks, damage=damage)


@pytest.mark.parametrize(
    "sentence",
    [
        "Adults stand about 4 to 5 feet tall and weigh 300 pounds.",
        "They are bad-tempered, and often attack travellers.",
        "They prefer to flee from a fight.",
        "Their scales are silver, like those of a dragon.",
        "They wear hide armor and carry shields.",
        "They have Darkvision with a range of 90'.",
        "There is a 30% chance of 2d6 gems among their treasure.",
        "One can do 2d6 damage to the hull of a boat each round.",
        "Each bite has a 5% chance of passing on a disease.",
        "One out of every ten is a champion of 5 Hit Dice, with +1 to damage.",
        "A shaman has the spells of a level 2 Cleric.",
        "They can hold their breath for up to two turns.",
    ],
)
def test_lore_is_counted_and_not_listed(entry, sentence):
    found = entry(block(sentence))
    assert "left_out" not in found
    assert any("1 sentence of lore" in note for note in found["guessed"])


@pytest.mark.parametrize(
    "sentence",
    [
        "Its bite kills.",
        "Weapons pass through its body.",
        "These predators always attack first.",
        "They usually kill with a single bite.",
        "They often attack with a +2 bonus.",
        "Its silver skin reflects spells.",
        "Those who wear armor cannot flee from it.",
        "Anyone who touches its treasure must save or die.",
        "It can detect foes, and all within 10 feet are stunned.",
        "It rams a boat, and the crew take 1d6 damage.",
        "Its disease takes hold immediately, with a -2 penalty.",
        "For every 8 points of damage, it loses a head.",
        "In its lair it regenerates quickly.",
        "The bite of a king strider does 3d6 damage.",
        "It has all the powers of a troll.",
        "It can call a pack of 2d6 wolves.",
        "Once it smells blood, its morale rises to the parenthesized figure.",
        "Some are ghostly, and are immune to fire.",
        "In winter they grow fur, and are immune to cold.",
        "It surprises on 1-4 on 1d6 when its gaze stuns the victim.",
    ],
)
def test_what_may_be_a_rule_is_listed_and_not_played(entry, sentence):
    found = entry(block(sentence))
    assert len(found["left_out"]) == 1
    assert not found.keys() & {"immune", "surprises"}


def test_a_leader_is_not_taken_for_another_creature_in_its_own_block(entry):
    sentence = "The shaman can cast a spell of sleep."
    assert "left_out" not in entry(block(sentence))
    assert entry(block(sentence, name="Strider Shaman"))["left_out"]


def test_a_word_of_its_own_name_is_no_sign_of_a_rule(entry):
    assert "left_out" not in entry(block("Flame newts live in pools.", name="Newt, Flame"))


@pytest.mark.parametrize(
    ("note", "is_listed"),
    [
        ("Pouch: Holds 2d6 x 10gp.", True),
        ("Pouch: With 2d6 x 10gp.", False),
        ("Mist: Fades.", True),
    ],
)
def test_a_note_with_a_heading_has_to_show_that_it_is_lore(entry, note, is_listed):
    assert ("left_out" in entry(block(f"They are tall.\n{note}"))) == is_listed


@pytest.mark.parametrize(
    ("sentence", "keys"),
    [
        ("They are patient stalkers, and gain surprise on 1-3 on 1d6.", {"surprises": "3 in 6"}),
        ("They are well hidden, surprising on 1-4 on 1d6 in reeds.", {"surprises": "4 in 6"}),
        ("It always acts last.", {"acts_last": True}),
        ("They never fail morale checks.", {"morale": 12}),
        ("They are immune to fire, and take half damage from cold.", {"resist": {"cold": "half"}}),
    ],
)
def test_a_rule_may_follow_lore_or_another_rule_in_one_sentence(entry, sentence, keys):
    found = entry(block(sentence))
    assert ({key: found.get(key) for key in keys}, found.get("left_out")) == (keys, None)


def test_where_it_surprises_is_stated_as_a_guess(entry):
    found = entry(block("It surprises on 1-4 on 1d6 in tall grass."))
    assert any("in tall grass" in note for note in found["guessed"])


def test_a_bonus_to_all_saves(entry):
    plain, lucky = (entry(block(text))["save_targets"] for text in ("", "It has +2 to all saves."))
    assert {plain[name] - lucky[name] for name in plain} == {2}


def test_a_penalty_for_its_attackers():
    beast = {"stat_block": block("Attackers suffer -2 to hit."), "ac": "14 ascending"}
    hero = {"attack_bonus": 3, "weapons": "club", "orders": [{"do": "attack"}]}
    log = play_with_dice(duel(hero, beast, time_limit="2 rounds"), then=10)
    assert log.of("attack").pick("bonus", "ac") == [(3 - 2, 14)]


@pytest.mark.parametrize(("damage", "is_listed"), [("1d6+1", False), ("1d6", True)])
def test_a_bonus_to_damage_is_understood_only_if_its_damage_has_it(entry, damage, is_listed):
    text = block("They receive a +1 to damage with melee weapons.", damage=damage)
    assert ("left_out" in entry(text)) == is_listed


@pytest.mark.parametrize(("dice", "is_played"), [("1d8", True), ("2d8", False)])
def test_an_aura_has_to_agree_with_its_line_of_damage(entry, dice, is_played):
    text = f"All creatures within 15' suffer {dice} points of damage per round."
    found = entry(block(text, attacks="2 bites + cold", damage="1d6 bite, 1d8/round cold"))
    assert ("auras" in found, "left_out" not in found) == (is_played, is_played)


def test_what_works_on_the_living_spares_the_rest(entry):
    text = "Living creatures hit must save vs. Poison or die."
    (bite,) = entry(block(text, damage="1d6 + poison"))["weapons"]
    assert bite["plus"][0]["spares"] == ["undead", "construct"]


@pytest.mark.parametrize("text", ["", "Each bite has a 1 in 20 chance of causing disease."])
def test_a_slow_disease_that_comes_with_a_bite_is_noted(entry, text):
    found = entry(block(text, damage="1d4 + disease"))
    assert "its disease is too slow to matter in a fight" in found["guessed"]
