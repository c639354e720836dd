"""The spells of the game `5e`, held to figures typed from the System Reference Document 5.1."""

import re
from dataclasses import dataclass
from itertools import pairwise

import pytest
from arena import Log, brawl, duel, play, play_with_dice

import des
from des.config.resolve.catalog_layers import game_layer
from des.engine import referee
from des.engine.arrivals import create_fight, place_starters
from des.engine.state.fight import Journal

ROUND = 6000  # ticks
MINUTE, HOUR = 10, 600  # rounds
SAVES = {"str": -100, "dex": -200, "con": -300, "int": -400, "wis": -500, "cha": -600}
FIRST, LAST = {"initiative_bonus": 50}, {"initiative_bonus": -50}
# It has three dice for a cantrip, a casting bonus of +4, a DC of 16 and +8 to hit.
CASTER = FIRST | {"level": 11, "int": 18}
SWORD = {"base": "longsword", "damage": "1d8", "attack_bonus": 0}


@dataclass
class Row:
    """What a spell does in its first round, to a target who is hit and fails every save."""

    level: int
    range: int  # in feet. A touch is 5, and a cone, a line or an aura has its own length
    area: int = 0  # a radius or a length. A cube or a wall is a circle, by our ruling
    saves: str = ""  # each that the target makes, with `half` if a success halves the damage
    harm: str = ""
    gives: str = ""
    lasts: int | None = None  # in rounds, for a spell that needs no concentration
    focus: int | None = None  # rounds of concentration
    attacks: int = 0
    heals: str = ""
    rolls: str = ""  # dice that are neither damage nor healing
    targets: int = 0  # how many its caster picks, if that can be more than one
    bonus_action: bool = False
    casting: int = 0  # rounds
    summons: int = 0
    ends: str = ""
    event: str = ""
    helps: bool = False
    on: dict | None = None  # what the target has to be


def boon(*figures, **more):
    return Row(*figures, helps=True, **more)


def bolt(level, feet, harm, **more):
    return Row(level, feet, harm=harm, **{"attacks": 1} | more)


def hex_(level, feet, saves, gives, **more):
    return Row(level, feet, saves=saves, gives=gives, **more)


QUICK = {"bonus_action": True}
FOES = {"targets": 99}  # every enemy in its area
BEAST = {"type": "beast", "int": 2}
WEAK = {"hp": 40}
# fmt: off
BOOK = {
    "acid-splash": Row(0, 60, 5, "dex", "3d6 acid", targets=2),
    "chill-touch": bolt(0, 120, "3d8 necrotic", gives="withered", lasts=1),
    "eldritch-blast": bolt(0, 120, "1d10 force, 1d10 force, 1d10 force", attacks=3),
    "fire-bolt": bolt(0, 120, "3d10 fire"),
    "poison-spray": Row(0, 10, 0, "con", "3d12 poison"),
    "produce-flame": bolt(0, 30, "3d8 fire"),
    "ray-of-frost": bolt(0, 60, "3d8 cold", gives="chilled", lasts=1),
    "resistance": boon(0, 5, gives="steadied", focus=MINUTE),
    "sacred-flame": Row(0, 60, 0, "dex", "3d8 radiant"),
    "shillelagh": boon(0, 0, gives="wood-wielding", lasts=MINUTE, **QUICK),
    "shocking-grasp": bolt(0, 5, "3d8 lightning"),
    "spare-the-dying": boon(0, 5, event="stable", on={"current_hp": 0}),
    "true-strike": Row(0, 30, gives="sure-striking", focus=1),
    "vicious-mockery": Row(0, 60, 0, "wis", "3d4 psychic", "mocked", lasts=1),

    "animal-friendship": hex_(1, 30, "wis", "charmed", lasts=24 * HOUR, on=BEAST),
    "bane": hex_(1, 30, "cha", "cursed", focus=MINUTE, targets=3),
    "bless": boon(1, 30, gives="blessed", focus=MINUTE, targets=3),
    "burning-hands": Row(1, 15, 15, "dex half", "3d6 fire"),
    "charm-person": hex_(1, 30, "wis", "charmed", lasts=HOUR),
    "color-spray": Row(1, 15, 15, rolls="6d10", gives="blinded", lasts=1, on=WEAK),
    "command": hex_(1, 60, "wis", "halted", lasts=1),
    "cure-wounds": boon(1, 5, heals="1d8+4"),
    "divine-favor": boon(1, 0, gives="divinely-favored", focus=MINUTE, **QUICK),
    "entangle": Row(1, 90, 10, "str", gives="entangled", focus=MINUTE),
    "expeditious-retreat": boon(1, 0, gives="dashing", focus=10 * MINUTE, **QUICK),
    "faerie-fire": Row(1, 60, 10, "dex", gives="outlined", focus=MINUTE),
    "false-life": boon(1, 0, rolls="1d4", event="pool"),
    "fog-cloud": Row(1, 120, 20, gives="in-fog", focus=HOUR),
    "grease": Row(1, 60, 5, "dex", gives="prone", lasts=MINUTE),
    "guiding-bolt": bolt(1, 120, "4d6 radiant", gives="glowing", lasts=1),
    "healing-word": boon(1, 60, heals="1d4+4", **QUICK),
    "heroism": boon(1, 5, gives="emboldened", focus=MINUTE),
    "hideous-laughter": hex_(1, 30, "wis wis", "convulsing", focus=MINUTE),
    "hunters-mark": Row(1, 90, gives="hunting", focus=HOUR, **QUICK),
    "inflict-wounds": bolt(1, 5, "3d10 necrotic"),
    "longstrider": boon(1, 5, gives="fleet-footed", lasts=HOUR),
    "mage-armor": boon(1, 5, gives="mage-armored", lasts=8 * HOUR),
    "magic-missile": Row(1, 120, harm="3d4+3 force"),
    "protection-from-evil-and-good": boon(1, 5, gives="protected", focus=10 * MINUTE),
    "sanctuary": boon(1, 30, gives="in-sanctuary", lasts=MINUTE, **QUICK),
    "shield-of-faith": boon(1, 60, gives="shielded", focus=10 * MINUTE, **QUICK),
    "sleep": Row(1, 90, 20, rolls="5d8", gives="asleep", lasts=MINUTE, on=WEAK),
    "thunderwave": Row(1, 15, 15, "con half", "2d8 thunder", event="push"),

    "acid-arrow": bolt(2, 90, "4d4 acid, 2d4 acid"),
    "aid": boon(2, 30, heals="5", gives="aided", lasts=8 * HOUR, targets=3),
    "barkskin": boon(2, 5, gives="bark-skinned", focus=HOUR),
    "blindness-deafness": hex_(2, 30, "con con", "blinded", lasts=MINUTE),
    "blur": boon(2, 0, gives="blurred", focus=MINUTE),
    "branding-smite": boon(2, 0, gives="smiting", focus=MINUTE, **QUICK),
    "calm-emotions": Row(2, 60, 20, "cha", gives="pacified", focus=MINUTE),
    "darkness": Row(2, 60, 15, gives="in-darkness", focus=10 * MINUTE),
    "enhance-ability": boon(2, 5, rolls="2d6", event="pool", focus=HOUR),
    "enlarge-reduce": boon(2, 30, gives="enlarged", focus=MINUTE),
    "flame-blade": bolt(2, 5, "3d6 fire", focus=10 * MINUTE),
    "flaming-sphere": Row(2, 60, 0, "dex dex half", "2d6 fire, 2d6 fire", focus=MINUTE),
    "gust-of-wind": Row(2, 60, 60, "str", event="push", focus=MINUTE),
    "heat-metal": Row(2, 60, 0, "", "2d8 fire", "scorched", focus=MINUTE, on={"armor": "plate"}),
    "hold-person": hex_(2, 60, "wis wis", "paralyzed", focus=MINUTE),
    "invisibility": boon(2, 5, gives="invisible", focus=HOUR),
    "lesser-restoration": boon(2, 5, ends="poisoned"),
    "magic-weapon": boon(2, 5, gives="magic-armed", focus=HOUR, **QUICK),
    "mirror-image": boon(2, 0, gives="duplicated", lasts=MINUTE),
    "moonbeam": Row(2, 120, 5, "con half", "2d10 radiant", focus=MINUTE),
    "prayer-of-healing": boon(2, 30, heals="2d8+4", targets=6, casting=10 * MINUTE),
    "protection-from-poison": boon(2, 5, gives="poison-resistance", lasts=HOUR, ends="poisoned"),
    "ray-of-enfeeblement": hex_(2, 60, "con", "enfeebled", attacks=1, focus=MINUTE),
    "scorching-ray": bolt(2, 120, "2d6 fire, 2d6 fire, 2d6 fire", attacks=3),
    "see-invisibility": boon(2, 0, gives="seeing-invisible", lasts=HOUR),
    "shatter": Row(2, 60, 10, "con half", "3d8 thunder"),
    "silence": Row(2, 120, 20, gives="silenced", focus=10 * MINUTE),
    "spike-growth": Row(2, 150, 20, gives="on-spikes", focus=10 * MINUTE),
    "spiritual-weapon": bolt(2, 60, "1d8+4 force", **QUICK),
    "suggestion": hex_(2, 30, "wis", "entranced", focus=8 * HOUR),
    "warding-bond": boon(2, 5, gives="bonded", lasts=HOUR),
    "web": Row(2, 60, 10, "dex", gives="entangled", focus=HOUR),

    "animate-dead": boon(3, 0, summons=1, casting=MINUTE),
    "beacon-of-hope": boon(3, 0, 30, gives="hopeful", focus=MINUTE),
    "bestow-curse": hex_(3, 5, "wis wis", "hexed", focus=MINUTE),
    "blink": boon(3, 0, gives="blinking", lasts=MINUTE),
    "call-lightning": Row(3, 120, 5, "dex half", "3d10 lightning", focus=10 * MINUTE),
    "conjure-animals": boon(3, 0, summons=2, focus=HOUR),
    "fear": Row(3, 30, 30, "wis", gives="terrified", focus=MINUTE),
    "fireball": Row(3, 150, 20, "dex half", "8d6 fire"),
    "fly": boon(3, 5, gives="flying", focus=10 * MINUTE),
    "gaseous-form": boon(3, 5, gives="gaseous", focus=HOUR),
    "haste": boon(3, 30, gives="haste", focus=MINUTE),
    "hypnotic-pattern": Row(3, 120, 15, "wis", gives="entranced", focus=MINUTE),
    "lightning-bolt": Row(3, 100, 100, "dex half", "8d6 lightning"),
    "magic-circle": boon(3, 10, 10, gives="hallowed", lasts=HOUR, casting=MINUTE),
    "mass-healing-word": boon(3, 60, heals="1d4+4", targets=6, **QUICK),
    "plant-growth": Row(3, 150, 100, gives="in-thickets"),
    "protection-from-energy": boon(3, 5, gives="fire-resistance", focus=HOUR),
    "remove-curse": boon(3, 5, ends="hexed"),
    "sleet-storm": Row(3, 150, 40, "dex", gives="prone", focus=MINUTE),
    "slow": Row(3, 120, 20, "wis wis", gives="slow", focus=MINUTE, targets=6),
    "spirit-guardians": Row(3, 15, 15, "wis half", "3d8 radiant", focus=10 * MINUTE, **FOES),
    "stinking-cloud": Row(3, 90, 20, "con", gives="occupied", focus=MINUTE),
    "vampiric-touch": bolt(3, 5, "3d6 necrotic", focus=MINUTE),
    "wind-wall": Row(3, 120, 10, "str half", "3d8 bludgeoning", focus=MINUTE),

    "banishment": hex_(4, 60, "cha", "banished", focus=MINUTE),
    "black-tentacles": Row(4, 90, 10, "dex", "3d6 bludgeoning", "entangled", focus=MINUTE),
    "blight": Row(4, 30, 0, "con half", "8d8 necrotic"),
    "confusion": Row(4, 90, 10, "wis wis", gives="confused", rolls="1d10", focus=MINUTE),
    "conjure-minor-elementals": boon(4, 0, summons=1, focus=HOUR, casting=MINUTE),
    "conjure-woodland-beings": boon(4, 0, summons=4, focus=HOUR),
    "death-ward": boon(4, 5, gives="death-warded", lasts=8 * HOUR),
    "dominate-beast": hex_(4, 60, "wis", "enthralled", focus=MINUTE, on=BEAST),
    "faithful-hound": Row(4, 30, 5, harm="4d8 piercing", lasts=8 * HOUR, **FOES),
    "fire-shield": boon(4, 0, gives="flame-wreathed", lasts=10 * MINUTE),
    "freedom-of-movement": boon(4, 5, gives="unfettered", lasts=HOUR, ends="restrained"),
    "giant-insect": boon(4, 0, summons=5, focus=10 * MINUTE),
    "greater-invisibility": boon(4, 5, gives="invisible", focus=MINUTE),
    "guardian-of-faith": Row(4, 30, 15, lasts=8 * HOUR, **FOES),
    "ice-storm":
        Row(4, 300, 20, "dex half", "2d8 bludgeoning, 4d6 cold", "on-rough-ground", lasts=1),
    "phantasmal-killer": Row(4, 120, 0, "wis wis", "4d10 psychic", "frightened", focus=MINUTE),
    "polymorph": hex_(4, 60, "wis", "polymorphed", focus=HOUR),
    "resilient-sphere": hex_(4, 30, "dex", "enclosed", focus=MINUTE),
    "stoneskin": boon(4, 5, gives="stone-skinned", focus=HOUR),
    "wall-of-fire": Row(4, 120, 10, "dex half", "5d8 fire, 5d8 fire", focus=MINUTE),

    "animate-objects": boon(5, 0, summons=10, focus=MINUTE),
    "arcane-hand": bolt(5, 120, "4d8 force", focus=MINUTE),
    "cloudkill": Row(5, 120, 20, "con half", "5d8 poison", focus=10 * MINUTE),
    "cone-of-cold": Row(5, 60, 60, "con half", "8d8 cold"),
    "conjure-elemental": boon(5, 0, summons=1, focus=HOUR, casting=MINUTE),
    "contagion": hex_(5, 5, "con", "blinded", attacks=1),
    "dispel-evil-and-good": boon(5, 0, gives="hallowed", focus=MINUTE),
    "dominate-person": hex_(5, 60, "wis", "enthralled", focus=MINUTE),
    "flame-strike": Row(5, 60, 10, "dex half", "4d6 fire, 4d6 radiant"),
    "geas": hex_(5, 60, "wis", "charmed", casting=MINUTE),  # 30 days outlast any fight
    "greater-restoration": boon(5, 5, ends="charmed"),
    "hold-monster": hex_(5, 90, "wis wis", "paralyzed", focus=MINUTE),
    "insect-plague":
        Row(5, 300, 20, "con con half", "4d10 piercing, 4d10 piercing", focus=10 * MINUTE),
    "mass-cure-wounds": boon(5, 60, 30, heals="3d8+4", targets=6),
    "mislead": boon(5, 0, gives="invisible", focus=HOUR),
    "modify-memory": hex_(5, 30, "wis", "entranced", focus=MINUTE),
    "telekinesis": Row(5, 60, gives="restrained", focus=10 * MINUTE),

    "blade-barrier": Row(6, 90, 10, "dex half", "6d10 slashing", focus=10 * MINUTE),
    "chain-lightning": Row(6, 150, 30, "dex half", "10d8 lightning", targets=4),
    "circle-of-death": Row(6, 150, 60, "con half", "8d6 necrotic"),
    "disintegrate": Row(6, 60, 0, "dex", "10d6+40 force"),
    "freezing-sphere": Row(6, 300, 60, "con half", "10d6 cold"),
    "harm": Row(6, 60, 0, "con half", "14d6 necrotic", event="wither"),
    "heal": boon(6, 60, heals="70", ends="blinded"),
    "sunbeam": Row(6, 60, 60, "con half", "6d8 radiant", "blinded", focus=MINUTE),
    "finger-of-death": Row(7, 60, 0, "con half", "7d8+30 necrotic"),
    "fire-storm": Row(7, 150, 15, "dex half", "7d10 fire"),
    "plane-shift": Row(7, 5, 0, "cha", attacks=1, event="fled"),
    "dominate-monster": hex_(8, 60, "wis", "enthralled", focus=HOUR),
    "power-word-stun": hex_(8, 60, "con", "stunned", on={"hp": 150}),
    "sunburst": Row(8, 150, 60, "con con half", "12d6 radiant", "blinded", lasts=MINUTE),
    "power-word-kill": Row(9, 60, event="dead", on={"hp": 100}),
}
# fmt: on
OTHER_NAMES = {"blindness": "blindness-deafness", "enlarge": "enlarge-reduce"}


class Casting:
    """One casting of a spell, in which each d20 shows 10 and every other die its highest face."""

    def __init__(self, spell, row, saves=SAVES):
        caster = cast(spell, "a" if row.range == 0 else "c" if row.helps else "b", at=[0, 0])
        target = LAST | {"hp": 1000, "saves": saves} | (row.on or {})
        if row.helps:
            friend = {"hp": 1000, "current_hp": 1, "conditions": row.ends or None, "at": [0, 5]}
            west, east = {"c": friend | (row.on or {})}, {"b": {"at": [500, 0]}}
        else:
            west, east = {}, {"b": target | {"at": [min(row.range, 90), 0]}}
        scenario = in_rounds(brawl({"a": caster} | west, east), row.casting + 1)
        scenario |= {"distance": None, "rules": {"stalemate_rounds": 1000}}
        self.dice, journal = [], Journal(0, 0)
        self.fight = create_fight(des.load(scenario).plan, 1, 0, journal, self._throw)
        place_starters(self.fight)
        referee.play(self.fight)
        self.log = Log(journal.events)
        self.caster = self.fight.combatants[0]
        self.ability = self.caster.sheet.script[0][0].ability
        [self.cast_at] = self.log.ticks("cast", actor="a")

    def _throw(self, roller, purpose, count, faces, summed):
        if faces == 20:
            return [10] * count
        self.dice.append(f"{count}d{faces}")
        return [faces] * count

    def rounds_until(self, tick):
        return max(1, round((tick - self.cast_at) / ROUND))

    def focus(self):
        ends = [held.expires for held in self.caster.marks if held.mark.name == "concentrating"]
        return self.rounds_until(ends[0]) if ends else None

    def lasts(self, mark):
        ends = [zone.expires for zone in self.fight.zones]
        given = self.log.of("condition", condition=mark)
        ends += [line["tick"] + line["ticks"] for line in given if line["ticks"]]
        is_timed = ends and ends[0] < 10**6 * ROUND
        return self.rounds_until(ends[0]) if is_timed else None


def in_rounds(scenario, rounds):
    return scenario | {"game": "5e", "ruleset": "rounds", "time_limit": f"{rounds} rounds"}


def highest(dice):
    return sum(
        int(count) * int(faces or 1) for count, faces in re.findall(r"(\d+)(?:d(\d+))?", dice)
    )


def harm_in(text):
    return [(highest(part), part.split()[-1]) for part in text.split(", ") if part]


def test_every_played_spell_has_a_row():
    spells = game_layer("5e")["spells"]
    played = {name for name, spell in spells.items() if list(spell) != ["left_out"]}
    reactions = {"shield", "counterspell", "hellish-rebuke"}  # tested with the classes
    assert played == BOOK.keys() | OTHER_NAMES.keys() | reactions
    assert len(spells.keys() - OTHER_NAMES.keys()) == 319
    assert {name: spells[name].find("base") for name in OTHER_NAMES} == OTHER_NAMES


@pytest.mark.parametrize("name", BOOK)
def test_a_spell_has_the_figures_of_the_book(name):
    row = BOOK[name]
    casting = Casting(name, row)
    log, ability = casting.log, casting.ability
    entry = game_layer("5e")["spells"][name]
    assert int(entry.find("level")) == row.level
    assert (entry.find("uses") == "unlimited") == (row.level == 0)
    assert (entry.find("quickened") == "true") == row.bonus_action
    assert casting.cast_at // ROUND == row.casting
    assert ability.reach * 5 == row.range
    assert ability.harmful != row.helps
    assert ability.max_targets == row.targets
    if row.area or not row.targets:
        assert max(0, ability.area) * 5 == row.area

    saves = [(SAVES[save] + 10, 16) for save in row.saves.removesuffix(" half").split()]
    assert log.of("save", actor="b").pick("total", "dc") == saves
    assert log.of("attack").pick("bonus") == [(8,)] * row.attacks
    assert casting.dice == re.findall(r"\d+d\d+", f"{row.harm} {row.heals} {row.rolls}")
    assert log.of("damage", target="b").pick("amount", "type") == harm_in(row.harm)
    assert sum(line["amount"] for line in log.of("heal", target="c")) == highest(row.heals)

    assert casting.focus() == row.focus
    assert row.focus or casting.lasts(row.gives) == row.lasts
    own_marks = [held.mark.name for held in casting.caster.marks]  # which the log may leave out
    assert not row.gives or log.of("condition", condition=row.gives) or row.gives in own_marks
    assert not row.ends or log.of("condition_end", condition=row.ends)
    assert not row.event or log.of(row.event)
    assert len([line for line in log.of("join") if line["tick"]]) == row.summons


@pytest.mark.parametrize("name", [name for name, row in BOOK.items() if row.saves and row.harm])
def test_a_save_halves_the_damage_or_avoids_it(name):
    row = BOOK[name]
    log = Casting(name, row, dict.fromkeys(SAVES, 100)).log
    halves = [(amount // 2, kind) for amount, kind in harm_in(row.harm) if "half" in row.saves]
    if name == "wall-of-fire":
        halves[1] = (40, "fire")  # there is no save for ending a turn in it
    assert log.of("damage", target="b").pick("amount", "type") == halves
    assert name == "ice-storm" or not log.of("condition", condition=row.gives)


# fmt: off
FROM_TWO_LEVELS_UP = {
    "burning-hands": "5d6", "color-spray": "10d10", "cure-wounds": "3d8", "guiding-bolt": "6d6",
    "healing-word": "3d4", "inflict-wounds": "5d10", "magic-missile": "5d4", "sleep": "9d8",
    "thunderwave": "4d8", "acid-arrow": "6d4 4d4", "flaming-sphere": "4d6 4d6", "heat-metal": "4d8",
    "moonbeam": "4d10", "prayer-of-healing": "4d8", "scorching-ray": "2d6 2d6 2d6 2d6 2d6",
    "shatter": "5d8", "spiritual-weapon": "2d8", "call-lightning": "5d10", "fireball": "10d6",
    "lightning-bolt": "10d6", "mass-healing-word": "3d4", "spirit-guardians": "5d8",
    "vampiric-touch": "5d6", "blight": "10d8", "ice-storm": "4d8 4d6", "phantasmal-killer": "6d10",
    "wall-of-fire": "7d8 7d8", "arcane-hand": "8d8", "cloudkill": "7d8", "cone-of-cold": "10d8",
    "flame-strike": "6d6 4d6", "insect-plague": "6d10 6d10", "mass-cure-wounds": "5d8",
    "circle-of-death": "12d6", "disintegrate": "16d6", "freezing-sphere": "12d6",
    # These gain targets or creatures.
    "bane": 5, "bless": 5, "charm-person": 3, "command": 3, "longstrider": 3,
    "blindness-deafness": 3, "hold-person": 3, "invisibility": 3, "fly": 3, "banishment": 3,
    "hold-monster": 3, "chain-lightning": 6, "conjure-animals": 4, "conjure-woodland-beings": 8,
    "animate-objects": 14,
}
# fmt: on


@pytest.mark.parametrize(("name", "figure"), FROM_TWO_LEVELS_UP.items())
def test_a_higher_slot_adds_what_the_book_says(name, figure):
    row = BOOK[name]
    casting = Casting({"base": name, "level": row.level + 2}, row)
    if isinstance(figure, str):
        assert casting.dice == figure.split()
    elif row.summons:
        assert len(casting.log.of("join")) - 3 == figure
    else:
        assert casting.ability.max_targets == figure


def cast(spell, target="b", *later, **more):
    name = spell if isinstance(spell, str) else spell["base"]
    orders = [{"do": "cast", "with": name, "target": target}, *later]
    return CASTER | {"spells": [spell], "orders": orders} | more


def swings(target="a", times=1, **more):
    orders = [{"do": "attack", "target": target, "repeat": times}]
    return LAST | {"weapons": [SWORD], "orders": orders} | more


def amounts(log, target):
    return [line["amount"] for line in log.of("damage", target=target)]


def test_higher_slots_are_used_once_they_are_the_best_left():
    priest = CASTER | {"agent": "default", "slots": {1: 1, 2: 1, 3: 1}, "spells": ["guiding-bolt"]}
    log = play_with_dice(in_rounds(duel(priest, distance=100), 3), then=6)
    assert sorted(amounts(log, "b")) == [4 * 6, 5 * 6, 6 * 6]


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4)])
def test_a_cantrip_grows_with_its_casters_level(level, dice):
    log = play_with_dice(in_rounds(duel(cast("fire-bolt", level=level)), 1), then=7)
    assert amounts(log, "b") == [7 * dice]


def test_a_critical_hit_doubles_the_dice_of_a_spell():
    log = play_with_dice(in_rounds(duel(cast("spiritual-weapon")), 1), 1, 1, 20, 3, 5)
    assert amounts(log, "b") == [3 + 5 + 4]


def test_an_acid_arrow_that_misses_does_half_and_nothing_later():
    log = play_with_dice(in_rounds(duel(cast("acid-arrow"), {"ac": 50}), 2), then=4)
    assert amounts(log, "b") == [8]


def test_sleep_takes_the_weakest_first_and_passes_over_the_undead():
    hit_points = {"b": 9, "c": 4, "d": 8, "e": 1}
    sleepers = {name: {"hp": hp} for name, hp in hit_points.items()}
    sleepers["e"]["type"] = "undead"
    log = play_with_dice(in_rounds(brawl({"a": cast("sleep")}, sleepers, distance=60), 1), then=4)
    assert sorted(log.of("condition", condition="asleep").pick("actor")) == [("c",), ("d",)]


def test_a_spiritual_weapon_strikes_on_each_turn_for_a_minute_beside_other_spells():
    spells = ["spiritual-weapon", {"base": "magic-missile", "uses": 20}]
    again = [
        {"do": "cast", "with": "spiritual-weapon (again)"},
        {"do": "cast", "with": spells[1]["base"]},
    ]
    orders = [{"do": "cast", "with": spells[0]}, *again * 12]
    log = play(in_rounds(duel(CASTER | {"spells": spells, "orders": orders}, distance=30), 12))
    rounds = [tick // ROUND for tick in log.ticks("attack")]
    assert rounds == list(range(10))
    assert [tick // ROUND for tick in log.ticks("cast", ability="magic-missile")] == rounds[1:]


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
@pytest.mark.parametrize("spell", ["spiritual-weapon", "arcane-hand"])
def test_a_spell_that_takes_a_bonus_action_to_repeat_strikes_once_a_round(spell, ruleset):
    caster = cast(spell, "b", {"do": "cast", "with": f"{spell} (again)", "repeat": 3})
    log = play(in_rounds(duel(caster), 6), ruleset=ruleset)
    times = [line["seconds"] for line in log.of("attack")]
    assert len(times) == 4
    assert all(later - earlier > 5.99 for earlier, later in pairwise(times))


@pytest.mark.parametrize(
    ("spell", "target", "weapon", "dealt"),
    [
        ("divine-favor", "a", "longsword", [8, 4, 8, 4]),
        ("hunters-mark", "b", "longsword", [8, 6, 8, 6]),
        ("branding-smite", "a", "longsword", [8, 12, 8]),
        ("magic-weapon", "a", "longsword", [9, 9]),
        ("shillelagh", "a", "club", [8 + 4, 8 + 4]),
        ("enlarge-reduce", "a", "longsword", [8 + 4]),
    ],
)
def test_a_spell_adds_to_the_blows_of_a_weapon(spell, target, weapon, dealt):
    caster = cast(spell, target, {"do": "attack", "repeat": 2}, weapons=[weapon])
    assert amounts(play_with_dice(in_rounds(duel(caster), 2), then=15), "b") == dealt


@pytest.mark.parametrize(
    ("spell", "caster", "ac"),
    [
        ("mage-armor", {"dex": 14}, 15),
        ("mage-armor", {"dex": 14, "armor": "leather"}, 13),
        ("barkskin", {"dex": 14}, 16),
        ("barkskin", {"armor": "plate"}, 18),
        ("shield-of-faith", {}, 12),
        ("haste", {}, 12),
        ("warding-bond", {}, 11),
    ],
)
def test_a_spell_raises_armor_class(spell, caster, ac):
    log = play(in_rounds(duel(cast(spell, "a", ac=None, **caster), swings()), 1))
    assert log.of("attack").pick("ac") == [(ac,)]


@pytest.mark.parametrize(
    ("spell", "target", "taken"),
    [("stoneskin", "a", 4), ("ray-of-enfeeblement", "b", 4), ("resilient-sphere", "b", 0)],
)
def test_a_spell_lessens_the_damage_of_a_sword(spell, target, taken):
    log = play_with_dice(in_rounds(duel(cast(spell, target), swings(save=-50)), 1), then=15)
    assert sum(amounts(log, "a")) == taken


def test_a_fire_shield_burns_whoever_hits_it():
    log = play_with_dice(in_rounds(duel(cast("fire-shield", "a"), swings()), 1), then=15)
    assert log.of("damage", target="b").pick("amount", "type") == [(16, "fire")]


def test_a_warding_bond_shares_the_damage():
    scenario = brawl({"a": cast("warding-bond", "c"), "c": {}}, {"b": swings("c")})
    log = play_with_dice(in_rounds(scenario, 1), then=15)
    assert (amounts(log, "c"), amounts(log, "a")) == ([4], [4])


def test_a_death_ward_works_once():
    log = play_with_dice(in_rounds(duel(cast("death-ward", "a", hp=5), swings(times=2)), 2), then=8)
    assert log.of("heal").pick("hp") == [(1,)]
    assert [tick // ROUND for tick in log.ticks("down")] == [1]


def test_mirror_images_draw_attacks_until_each_is_hit():
    scenario = in_rounds(duel(cast("mirror-image", "a"), swings(times=6)), 6)
    # Each pair is the attack roll and the roll to divert it. A hit on the caster adds a d8.
    dice = [(15, 5, 1), (15, 6), (9, 8), (15, 8), (15, 11), (15, 1)]
    log = play_with_dice(scenario, 1, 1, *(die for throw in dice for die in throw))
    assert [tick // ROUND for tick in log.ticks("damage")] == [0, 5]
    assert [tick // ROUND for tick in log.ticks("condition_end", condition="duplicated")] == [4]


@pytest.mark.parametrize(("wisdom_save", "hits"), [(0, 0), (1, 1)])
def test_sanctuary_stops_an_attacker_who_fails_its_save(wisdom_save, hits):
    scenario = duel(cast("sanctuary", "a"), swings(saves={"wis": wisdom_save}))
    assert len(play_with_dice(in_rounds(scenario, 1), then=15).of("damage")) == hits


def test_a_guiding_bolt_gives_advantage_to_one_attack():
    scenario = brawl({"a": cast("guiding-bolt"), "c": swings("b", 2, attacks=2)}, {"b": {}})
    log = play_with_dice(in_rounds(scenario, 1), 1, 1, 1, 9, 9, *[1] * 4, 3, 12, 1, 4, 1)
    assert log.of("attack", actor="c").pick("roll") == [(12,), (4,)]


def test_temporary_hit_points_go_first_and_do_not_add_up():
    caster = cast({"base": "false-life", "uses": 2}, "a", {"do": "cast", "target": "a"}, hp=20)
    attacker = swings(weapons=[SWORD | {"damage": 10}])
    attacker["orders"].insert(0, {"do": "wait", "for": "1 round"})
    log = play_with_dice(in_rounds(duel(caster, attacker), 3), then=4)
    assert log.of("pool", pool="temporary_hp").pick("amount") == [(8,), (-8,)]
    assert log.of("damage").pick("hp") == [(18,)]


def test_spikes_hurt_for_each_step_and_halve_the_steps():
    runner = LAST | {"orders": [{"do": "move", "toward": "a"}], "speed": 10}
    log = play_with_dice(in_rounds(duel(cast("spike-growth"), runner, distance=100), 1), then=4)
    assert len(log.of("move", actor="b")) == 2
    assert amounts(log, "b") == [8, 8]


@pytest.mark.parametrize(("spell", "dealt"), [("spirit-guardians", 24), ("guardian-of-faith", 20)])
def test_a_zone_strikes_one_who_walks_into_it(spell, dealt):
    caster = cast(spell, [0, 0], at=[0, 0])
    runner = LAST | {"orders": [{"do": "move", "toward": "a"}], "save": -50, "at": [30, 0]}
    scenario = in_rounds(duel(caster, runner), 1)
    del scenario["distance"]
    assert amounts(play_with_dice(scenario, then=8), "b") == [dealt]


def test_heroism_renews_temporary_hit_points_each_turn():
    scenario = duel(cast("heroism", "a", hp=50), swings(times=3))
    log = play_with_dice(in_rounds(scenario, 3), then=15)
    assert log.of("damage").pick("hp") == [(42,), (38,), (34,)]


def test_aid_raises_the_maximum_once():
    caster = cast({"base": "aid", "uses": 2}, "a", {"do": "cast", "target": "a"}, hp=20)
    assert play(in_rounds(duel(caster), 2)).of("heal").pick("hp") == [(25,)]


def test_resistance_adds_a_d4_to_one_save():
    foe = cast("poison-spray", "a", {"do": "cast"}) | LAST
    caster = cast("resistance", "a", agent="default")
    log = play_with_dice(in_rounds(duel(caster, foe | {"int": 3}), 2), then=10)
    assert log.of("save", actor="a").pick("total") == [(14,), (10,)]


@pytest.mark.parametrize(("d20", "taken"), [(10, 8), (11, 0)])
def test_blink_takes_its_caster_out_of_harms_way_half_the_time(d20, taken):
    log = play_with_dice(in_rounds(duel(cast("blink", "a"), swings()), 1), then=d20)
    assert sum(amounts(log, "a")) == taken


def test_chill_touch_stops_regeneration_and_hinders_the_undead():
    vampire = swings(type="undead", regeneration=5)
    dice = [1, 1, 9, 9, 1, 1, 1, 17, 3]  # initiative, the touch, its damage, and the blow
    log = play_with_dice(in_rounds(duel(cast("chill-touch"), vampire), 2), *dice, then=1)
    assert [tick // ROUND for tick in log.ticks("heal")] == [1]
    assert log.of("attack", actor="b").pick("roll") == [(3,)]


@pytest.mark.parametrize(("spell", "strikes"), [("shocking-grasp", 0), ("inflict-wounds", 1)])
def test_shocking_grasp_takes_away_a_reaction(spell, strikes):
    caster = cast(spell, "b", {"do": "move", "away_from": "b", "distance": 30})
    guard = LAST | {"agent": "brawler", "orders": [{"do": "wait", "for": "2 rounds"}]}
    log = play_with_dice(in_rounds(duel(caster, guard), 1), then=10)
    assert len(log.of("attack", actor="b")) == strikes


@pytest.mark.parametrize("spell", ["hideous-laughter", "dominate-person"])
def test_damage_allows_a_new_save(spell):
    scenario = brawl({"a": cast(spell), "c": swings("b") | {"initiative_bonus": 20}}, {"b": {}})
    log = play_with_dice(in_rounds(scenario, 1), 1, 1, 1, 1, *[1] * ("person" in spell), then=19)
    assert log.of("save").pick("saved")[:2] == [(False,), (True,)]
    assert log.ticks("condition_end")[0] == log.ticks("damage")[0]


@pytest.mark.parametrize(("strength", "freed"), [(20, True), (18, False)])
def test_a_str_check_against_the_spells_dc_breaks_free_of_vines(strength, freed):
    victim = LAST | {"str": strength, "saves": {"str": -50}}
    log = play_with_dice(in_rounds(duel(cast("entangle"), victim, distance=60), 1), then=11)
    assert bool(log.of("condition_end", condition="entangled")) == freed


def test_nobody_casts_in_silence():
    scenario = duel(cast("silence"), cast("fire-bolt", "a") | LAST, distance=60)
    assert not play(in_rounds(scenario, 2)).of("cast", actor="b")


def test_a_guardian_of_faith_vanishes_after_60_damage():
    runners = {"b": LAST | {"count": 5, "save": -50, "orders": [{"do": "move", "toward": "a"}]}}
    scenario = brawl({"a": cast("guardian-of-faith", [0, 0])}, runners, distance=40)
    assert sum(line["amount"] for line in play(in_rounds(scenario, 2)).of("damage")) == 60


@pytest.mark.parametrize(("spell", "left", "dies"), [("harm", 1, False), ("disintegrate", 0, True)])
def test_harm_never_fells_and_disintegration_leaves_no_dying(spell, left, dies):
    scenario = brawl({"a": {"hp": 80, "save": -50}, "c": {}}, {"b": cast(spell, "a")})
    log = play_with_dice(in_rounds(scenario, 1), then=10)
    assert max(0, log.of("damage")[0]["hp"]) == left
    assert bool(log.of("dead")) == dies


@pytest.mark.parametrize(("bonus", "cured"), [(50, True), (-50, False)])
def test_contagion_is_settled_by_three_saves(bonus, cured):
    log = play_with_dice(in_rounds(duel(cast("contagion"), LAST | {"save": bonus}), 6), then=10)
    assert len(log.of("save")) == 3
    assert bool(log.of("condition_end")) == cured


def test_haste_costs_a_turn_when_it_ends():
    caster = cast("haste", "a", {"do": "attack", "repeat": 20}, weapons=[SWORD])
    rounds = [tick // ROUND for tick in play(in_rounds(duel(caster), 13)).ticks("attack")]
    assert rounds[:2] == [1, 1]
    assert rounds[-4:] == [9, 9, 11, 12]


@pytest.mark.parametrize("part", range(5))
def test_every_spell_is_cast_on_a_timeline(part):
    names = [name for name in list(BOOK)[part::5] if BOOK[name].casting <= MINUTE]
    names = [name for name in names if name != "spare-the-dying"]
    west, east = {}, {}
    for place, name in enumerate(names):
        row, y = BOOK[name], 300 * place
        west[f"a{place}"] = cast(name, f"{'a' if row.helps else 'b'}{place}", at=[0, y])
        east[f"b{place}"] = {"at": [min(row.range, 90) or 5, y]} | (row.on or {})
    scenario = brawl(west, east, game="5e", ruleset="action-times", time_limit="12 rounds")
    del scenario["distance"]
    assert {line["ability"] for line in play(scenario).of("cast")} == set(names)


FAILS = {"saves": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), -50)}
STURDY = LAST | FAILS | {"hp": 1000}
WAIT = {"do": "wait", "for": "1 round"}


def placed(west, east, rounds=1):
    scenario = in_rounds(brawl(west, east), rounds)
    del scenario["distance"]
    return scenario


def walks(*xs):
    return STURDY | {"at": [xs[0], 0], "orders": [{"do": "move", "to": [x, 0]} for x in xs[1:]]}


def ended(log, condition):
    return bool(log.of("condition_end", condition=condition))


@pytest.mark.parametrize("wisdom_save", [-50, 50])
@pytest.mark.parametrize(
    ("spell", "is_aimed"),
    [
        ("magic-missile", True),
        ("power-word-stun", True),
        ("acid-splash", True),
        ("bane", True),
        ("fire-bolt", True),
        ("burning-hands", False),
    ],
)
def test_sanctuary_stops_spells_that_are_aimed(spell, is_aimed, wisdom_save):
    attacker = cast(spell, "a", saves={"wis": wisdom_save}) | LAST
    scenario = duel(cast("sanctuary", "a", hp=100, **FAILS), attacker)
    log = play_with_dice(in_rounds(scenario, 1), then=10)
    given = {line["condition"] for line in log.of("condition")}
    has_landed = bool(log.of("damage") or given & {"stunned", "cursed"})
    assert has_landed == (wisdom_save > 0 or not is_aimed)


def test_a_second_guiding_bolt_leaves_a_new_glow():
    second = cast("guiding-bolt", initiative_bonus=20)
    west = {"a": cast("guiding-bolt"), "d": second, "c": swings("b")}
    scenario = in_rounds(brawl(west, {"b": {"hp": 1000, "ac": 1}}), 1)
    log = play_with_dice(scenario, then=10)
    changes = [line["event"] for line in log if line.get("condition") == "glowing"]
    assert changes[-2:] == ["condition", "condition_end"]
    [attack] = log.of("attack", actor="c")
    assert log.of("condition_end", condition="glowing")[-1]["tick"] == attack["tick"]


@pytest.mark.parametrize(
    ("spell", "path", "times"),
    [
        ("wall-of-fire", (55, 50), 2),
        ("wall-of-fire", (55, 50, 55, 50, 55), 1),
        ("wall-of-fire", (50, 55, 50), 3),
        ("insect-plague", (65, 60), 2),
        ("moonbeam", (50, 45, 50, 45), 1),
    ],
)
def test_a_zone_strikes_on_the_first_entry_and_as_the_turn_ends(spell, path, times):
    scenario = placed({"a": cast(spell, [40, 0], at=[0, 0])}, {"b": walks(*path)})
    assert len(amounts(play_with_dice(scenario, then=4), "b")) == times


def test_a_wall_of_fire_burns_one_who_is_pushed_in():
    pusher = cast("thunderwave", at=[15, 0], initiative_bonus=20)
    west = {"a": cast("wall-of-fire", [40, 0], at=[0, 50]), "c": pusher}
    log = play_with_dice(placed(west, {"b": walks(20)}), then=4)
    assert amounts(log, "b") == [2 * 4, 5 * 4, 5 * 4]


@pytest.mark.parametrize("spell", ["calm-emotions", "polymorph"])
def test_one_who_is_calmed_or_polymorphed_moves_and_concentrates(spell):
    later = {"do": "move", "to": [70, 0]}
    victim = cast("blur", "b", WAIT, later, at=[50, 0], initiative_bonus=90, **FAILS)
    log = play_with_dice(placed({"a": cast(spell, at=[0, 0])}, {"b": victim}, 3), then=10)
    assert log.of("save", actor="b", saved=False)
    assert log.of("move", actor="b")
    assert not ended(log, "blurred")


@pytest.mark.parametrize(("spell", "casts"), [("fire-bolt", 0), ("blur", 1)])
def test_one_who_is_calmed_casts_no_harmful_spell(spell, casts):
    victim = cast(spell, "b" if casts else "a") | STURDY
    scenario = duel(cast("calm-emotions"), victim, distance=50)
    assert len(play_with_dice(in_rounds(scenario, 1), then=10).of("cast", actor="b")) == casts


@pytest.mark.parametrize(("target", "ac"), [("b", 50), ("d", 1)])
def test_a_miss_or_a_friends_wound_ends_calm(target, ac):
    archer = cast("fire-bolt", target, at=[0, 5], initiative_bonus=20)
    east = {"b": walks(50) | {"ac": ac}, "d": walks(100) | {"ac": ac}}
    log = play_with_dice(placed({"a": cast("calm-emotions", at=[0, 0]), "c": archer}, east), then=9)
    assert ended(log, "pacified")


def test_a_frog_has_its_own_ac_and_one_hit_point():
    scenario = brawl({"a": cast("polymorph"), "c": swings("b")}, {"b": STURDY | {"ac": 20}})
    log = play_with_dice(in_rounds(scenario, 1), then=11)
    assert log.of("attack").pick("ac") == [(11,)]
    assert log.of("damage").pick("hp") == [(1000 - 8 + 1,)]
    assert ended(log, "polymorphed")


def test_gaseous_form_ends_at_no_hit_points():
    west = {"a": cast("gaseous-form", "c", at=[0, 0]), "c": {"hp": 9, "level": 1, "at": [0, 5]}}
    enemy = cast("magic-missile", "c", at=[50, 0]) | LAST
    assert ended(play_with_dice(placed(west, {"b": enemy}), then=3), "gaseous")


def test_a_spiritual_weapon_strikes_from_beside_its_target():
    scenario = duel(cast("spiritual-weapon"), {"conditions": "paralyzed"}, distance=40)
    assert play_with_dice(in_rounds(scenario, 1), then=10).of("attack", critical=True)


@pytest.mark.parametrize("spell", ["banishment", "resilient-sphere"])
def test_nobody_attacks_one_who_is_out_of_reach(spell):
    scenario = brawl({"a": cast(spell), "c": swings("b")}, {"b": STURDY})
    log = play_with_dice(in_rounds(scenario, 1), then=10)
    assert log.of("save", saved=False)
    assert not log.of("attack")


@pytest.mark.parametrize(("conditions", "roll"), [("blinded", 3), (None, 12)])
def test_faerie_fire_helps_only_those_who_see(conditions, roll):
    attacker = swings("b", conditions=conditions, at=[50, 0])
    scenario = placed(
        {"a": cast("faerie-fire", [35, 0], at=[0, 0]), "c": attacker}, {"b": walks(45)}
    )
    log = play_with_dice(scenario, 1, 1, 1, 1, 12, 3, then=1)
    assert log.of("attack").pick("roll") == [(roll,)]


def test_a_long_casting_ends_concentration():
    orders = [{"do": "cast", "with": name, "target": "a"} for name in ("blur", "prayer-of-healing")]
    caster = CASTER | {"spells": ["blur", "prayer-of-healing"], "orders": orders}
    assert ended(play_with_dice(in_rounds(duel(caster), 3), then=10), "blurred")


@pytest.mark.parametrize(("immune", "attacks"), [("restrained", 1), (None, 0)])
def test_a_web_takes_the_action_only_of_one_whom_it_holds(immune, attacks):
    archer = swings(weapons=["longbow"], immune=immune, at=[40, 0])
    log = play_with_dice(placed({"a": cast("web", [40, 0], at=[0, 0])}, {"b": archer}), then=2)
    assert log.of("save", saved=False)
    assert len(log.of("attack")) == attacks


def test_each_warding_bond_hurts_only_its_own_caster():
    west = {
        "a": cast("warding-bond", "c", at=[0, 0]),
        "c": {"at": [5, 0]},
        "d": cast("warding-bond", "e", at=[0, 20]),
        "e": {"at": [5, 20]},
    }
    log = play_with_dice(placed(west, {"b": swings("c", at=[10, 0])}), then=15)
    assert len(log.of("condition", condition="bonded")) == 2
    assert [amounts(log, name) for name in "cad"] == [[4], [4], []]


def test_a_warding_bond_on_oneself_saves_no_hit_points():
    log = play_with_dice(in_rounds(duel(cast("warding-bond", "a"), swings()), 1), then=15)
    assert (amounts(log, "a"), log.of("bleed", actor="a").pick("amount")) == ([4], [(4,)])


@pytest.mark.parametrize(("immune", "is_hindered"), [("fire", False), (None, True)])
def test_heat_metal_hinders_only_one_whom_it_can_burn(immune, is_hindered):
    scenario = duel(cast("heat-metal"), {"armor": "plate", "immune": immune})
    log = play_with_dice(in_rounds(scenario, 1), then=2)
    assert bool(log.of("condition", condition="scorched")) == is_hindered


@pytest.mark.parametrize("conditions", ["unconscious", "asleep", "paralyzed"])
def test_a_hypnotic_pattern_has_to_be_seen(conditions):
    scenario = duel(cast("hypnotic-pattern"), {"conditions": conditions}, distance=40)
    log = play_with_dice(in_rounds(scenario, 1), then=2)
    assert bool(log.of("condition", condition="entranced")) == (conditions == "paralyzed")


@pytest.mark.parametrize("condition", ["paralyzed", "held"])
def test_freedom_of_movement_ends_paralysis(condition):
    west = {
        "a": cast("freedom-of-movement", "c", at=[0, 0]),
        "c": {"conditions": condition, "at": [0, 5]},
    }
    assert ended(play_with_dice(placed(west, {"b": walks(50)}), then=2), condition)


@pytest.mark.parametrize("spell", ["disintegrate", "chill-touch", "power-word-kill"])
def test_a_death_ward_is_spent_to_keep_its_bearer_up(spell):
    scenario = duel(cast("death-ward", "a", hp=20, **FAILS), cast(spell, "a") | LAST)
    log = play_with_dice(in_rounds(scenario, 1), then=10)
    assert ended(log, "death-warded")
    assert not log.of("down")


def test_harm_goes_through_temporary_hit_points_to_leave_one():
    scenario = duel(cast("false-life", "a", hp=80, **FAILS), cast("harm", "a") | LAST)
    assert amounts(play_with_dice(in_rounds(scenario, 1), then=6), "a") == [14 * 6]


def test_aid_works_only_once_on_one_whom_it_gets_up():
    caster = cast({"base": "aid", "uses": 2}, "c", {"do": "cast", "target": "c"}, at=[0, 0])
    west = {"a": caster, "c": LAST | {"hp": 20, "current_hp": 0, "at": [0, 5]}}
    log = play_with_dice(placed(west, {"b": walks(50)}, 2), then=10)
    assert len(log.of("cast")) == 2
    assert log.of("heal", target="c").pick("hp") == [(5,)]


@pytest.mark.parametrize(
    ("spell", "condition"), [("heroism", "terrified"), ("freedom-of-movement", "slow")]
)
def test_a_ward_ends_what_it_would_have_kept_off(spell, condition):
    friend = LAST | {"conditions": condition, "at": [0, 5]}
    west = {"a": cast(spell, "c", at=[0, 0]), "c": friend}
    assert ended(play_with_dice(placed(west, {"b": walks(50)}), then=2), condition)


ON_GUARD = {"agent": "brawler", "weapons": [SWORD], "at": [0, 0]}


@pytest.mark.parametrize(("d20", "attacks"), [(10, 1), (11, 0)])
def test_one_who_has_blinked_out_makes_no_opportunity_attack(d20, attacks):
    scenario = placed({"a": cast("blink", "a", WAIT, **ON_GUARD)}, {"b": walks(5, 40)})
    assert len(play_with_dice(scenario, then=d20).of("attack")) == attacks


@pytest.mark.parametrize("hidden", [{"unseen": True}, {"conditions": "invisible"}])
@pytest.mark.parametrize(
    ("spell", "rolls"), [("see-invisibility", [3, 12]), ("longstrider", [12, 5])]
)
def test_one_who_sees_the_invisible_fights_them_on_even_terms(hidden, spell, rolls):
    caster = cast(spell, "a", {"do": "attack"}, weapons=[SWORD], ac=50)
    scenario = in_rounds(duel(caster, swings(ac=50, **hidden)), 2)
    log = play_with_dice(scenario, 1, 1, 3, 12, then=5)
    assert [line["roll"] for line in log.of("attack")] == rolls


@pytest.mark.parametrize(("spell", "attacks"), [("see-invisibility", 1), ("longstrider", 0)])
def test_one_who_sees_the_invisible_strikes_them_as_they_leave(spell, attacks):
    east = {"b": walks(5, 40) | {"unseen": True}}
    scenario = placed({"a": cast(spell, "a", WAIT, **ON_GUARD)}, east)
    assert len(play_with_dice(scenario, then=10).of("attack")) == attacks


def test_thick_plants_cost_20_ft_a_step():
    scenario = placed({"a": cast("plant-growth", [140, 0], at=[0, 0])}, {"b": walks(140, 190)})
    assert len(play(scenario).of("move", actor="b")) == 60 // 20


@pytest.mark.parametrize(("spell", "steps"), [("insect-plague", 2), ("spike-growth", 4)])
def test_locusts_slow_a_flyer_and_spikes_do_not(spell, steps):
    flyer = walks(40, 100) | {"speed": 10, "fly": 10}
    scenario = placed({"a": cast(spell, [50, 0], at=[0, 0])}, {"b": flyer})
    assert len(play(scenario).of("move", actor="b")) == steps


def test_conjured_animals_count_as_fey():
    warded = cast("dispel-evil-and-good", "b", initiative_bonus=90, ac=12, saves={"con": 50})
    scenario = in_rounds(duel(cast("conjure-animals", "a"), warded), 3)
    scenario["sides"]["west"]["agent"] = "default"
    attacks = [line for seed in range(10) for line in play(scenario, seed).of("attack")]
    attacks = [line for line in attacks if line["actor"] != "a"]
    # The lower of two d20 averages 7.2, and one d20 averages 10.5.
    assert len(attacks) >= 40
    assert sum(line["roll"] for line in attacks) / len(attacks) < 8.8


def order(spell, target):
    return {"do": "cast", "with": spell, "target": target}


def until(round_):
    return {"do": "wait", "until": f"round >= {round_}"}


SECOND = {"initiative_bonus": 20}
SLOTS = {"slots": {1: 2, 2: 2}}


@pytest.mark.parametrize(("target", "changed"), [("a", ["a"]), ("c", ["c"]), ("b", [])])
def test_gaseous_form_needs_a_willing_creature(target, changed):
    west = {"a": cast("gaseous-form", target, at=[0, 0]), "c": {"at": [0, 5]}}
    log = play(placed(west, {"b": STURDY | {"at": [5, 0]}}))
    assert [line["actor"] for line in log.of("condition", condition="gaseous")] == changed


def hunt(*later, con_save=50):
    """Mark `b` and kill it in round 2. `d` hits the hunter in round 3."""
    kill = [until(2), {"do": "attack", "target": "b"}]
    hunter = cast("hunters-mark", "b", *kill, *later, weapons=[SWORD], saves={"con": con_save})
    other = swings(at=[0, 5])
    other["orders"].insert(0, until(3))
    east = {"b": LAST | {"hp": 1, "at": [5, 0]}, "d": other}
    return play_with_dice(placed({"a": hunter | {"at": [0, 0]}}, east, 4), then=15)


def test_a_hunters_mark_moves_only_on_a_later_turn():
    log = hunt(order("hunters-mark (again)", "d"))
    assert [tick // ROUND for tick in log.ticks("note", cause="is marked")] == [0, 2]


@pytest.mark.parametrize(("con_save", "dealt"), [(50, [8, 6]), (-50, [8])])
def test_a_moved_hunters_mark_ends_with_concentration(con_save, dealt):
    later = [order("hunters-mark (again)", "d"), until(4), {"do": "attack", "target": "d"}]
    assert amounts(hunt(*later, con_save=con_save), "d") == dealt


@pytest.mark.parametrize(
    ("second_caster", "second_ward", "struck", "taken"),
    [
        ("c", "a", "c", {"c": [8]}),  # cast on the first caster, which ends the first bond
        ("c", "a", "a", {"a": [4], "c": [4]}),
        ("d", "c", "c", {"c": [4], "d": [4]}),  # cast on the first ward, which ends it too
        ("a", "d", "c", {"c": [4], "a": [4]}),  # cast on neither, so both bonds hold
        ("a", "d", "d", {"d": [4], "a": [4]}),
    ],
)
def test_a_second_warding_bond(second_caster, second_ward, struck, taken):
    squares = {"a": [0, 0], "c": [5, 0], "d": [0, 5]}
    west = {
        name: cast("warding-bond", at=at, **SLOTS) | {"orders": [WAIT]}
        for name, at in squares.items()
    }
    west["a"]["orders"] = [order("warding-bond", "c")]
    west[second_caster]["orders"] += [until(2), order("warding-bond", second_ward)]
    enemy = swings(struck, at=[5, 5])
    enemy["orders"].insert(0, until(3))
    log = play_with_dice(placed(west, {"b": enemy}, 3), then=15)
    assert {name: amounts(log, name) for name in west if amounts(log, name)} == taken


def two_casters(spell, victim, rounds=1):
    west = {"a": cast(spell, at=[0, 0]), "c": cast(spell, at=[0, 5], **SECOND)}
    return placed(west, {"b": STURDY | {"at": [5, 0]} | victim}, rounds)


@pytest.mark.parametrize("charmer", ["a", "c"])
def test_one_who_is_charmed_twice_spares_both_charmers(charmer):
    log = play(two_casters("charm-person", swings(charmer)))
    assert len(log.of("condition", condition="charmed")) == 2
    assert not log.of("attack")


@pytest.mark.parametrize("caster", ["a", "c"])
def test_two_chill_touches_hinder_the_undead_against_both_casters(caster):
    scenario = two_casters("chill-touch", swings(caster, type="undead"))
    # First come initiative, and each spell's two d20 (an enemy is beside it) and damage.
    log = play_with_dice(scenario, 1, 1, 1, *[15, 15, 1, 1, 1] * 2, 18, 3)
    assert log.of("attack", actor="b").pick("roll") == [(3,)]


@pytest.mark.parametrize("spell", ["phantasmal-killer", "bestow-curse"])
def test_a_spell_from_two_casters_calls_for_one_save_a_turn(spell):
    assert len(play(two_casters(spell, {}, rounds=3)).of("save")) == 2 + 3


def test_the_first_phantasmal_killer_goes_on_when_the_second_ends():
    scenario = two_casters("phantasmal-killer", {"saves": {"wis": 0}}, rounds=2)
    log = play_with_dice(scenario, 1, 1, 1, 2, 2, 20, then=2)
    assert log.of("damage").pick("actor", "amount") == [("a", 4 * 2)]


@pytest.mark.parametrize(("dex_save", "feet_to_stand"), [(50, 0), (-50, 15)])
def test_slipping_on_grease_costs_the_step_and_standing_up(dex_save, feet_to_stand):
    walker = walks(45, 150) | {"saves": {"dex": dex_save}}
    log = play(placed({"a": cast("grease", [60, 0], at=[30, 30])}, {"b": walker}))
    # Each of its three squares of grease costs 5 ft more.
    assert len(log.of("move", actor="b")) == (60 - 3 * 5 - feet_to_stand) // 5


def casts_then_blurs(spell, target, *later, **more):
    """Cast a spell, and end it in round 2 by concentrating on another."""
    caster = cast(spell, target, until(2), order("blur", "a"), *later, at=[0, 0], **more)
    return caster | {"spells": [spell, "blur"]}


@pytest.mark.parametrize(
    ("spell", "feet", "stands", "is_prone"),
    [
        ("hideous-laughter", 30, False, True),
        ("sleet-storm", 100, False, True),
        ("sleet-storm", 100, True, False),
    ],
)
def test_the_end_of_a_spell_leaves_its_victim_prone_unless_it_stood(spell, feet, stands, is_prone):
    victim = STURDY | {"at": [feet, 0], "orders": [{"do": "stand"}] * stands}
    log = play(placed({"a": casts_then_blurs(spell, "b")}, {"b": victim}, 2))
    changes = [line["event"] for line in log if line.get("condition") == "prone"]
    assert changes[-1] == ("condition" if is_prone else "condition_end")


def test_a_duplicate_stays_lost_when_the_spell_that_struck_it_ends():
    friend = swings("b", 3, at=[0, 5])
    friend["orders"].insert(0, until(3))
    west = {"a": casts_then_blurs("ray-of-enfeeblement", "b"), "c": friend}
    east = {"b": STURDY | {"at": [5, 0], "conditions": ["duplicated"]}}
    log = play_with_dice(placed(west, east, 6), then=15)
    assert len(log.of("note", cause="loses a duplicate")) == 3
    assert amounts(log, "b") == [8]


def test_haste_that_ends_during_its_bearers_turn_costs_the_next_turn():
    caster = casts_then_blurs("haste", "a", {"do": "attack", "target": "b"}, weapons=[SWORD])
    log = play(placed({"a": caster}, {"b": STURDY | {"at": [5, 0]}}, 4))
    assert [tick // ROUND + 1 for tick in log.ticks("attack")] == [4]


def test_chill_touch_does_not_stop_undead_fortitude():
    zombie = LAST | {"hp": 5, "undead_fortitude": True, "saves": {"con": 50}}
    log = play_with_dice(in_rounds(duel(cast("chill-touch"), zombie), 1), then=15)
    assert log.of("heal", target="b").pick("hp") == [(1,)]


@pytest.mark.parametrize(
    "spell",
    [
        "hideous-laughter",
        "ray-of-enfeeblement",
        "bestow-curse",
        "phantasmal-killer",
        "contagion",
        "power-word-stun",
    ],
)
def test_saves_against_a_spell_go_on_after_its_victim_has_fallen(spell):
    west = {"a": LAST | FAILS | {"hp": 500, "current_hp": 1, "at": [0, 0]}, "c": {"at": [0, 50]}}
    east = {"b": cast(spell, "a", at=[5, 0]), "d": swings(at=[0, 5]) | SECOND}
    log = play_with_dice(placed(west, east, 2), then=15)
    assert log.ticks("down")[0] < ROUND < log.ticks("save", actor="a")[-1]


@pytest.mark.parametrize(
    "spell",
    [
        "acid-arrow",
        "spike-growth",
        "black-tentacles",
        "faithful-hound",
        "ice-storm",
        "phantasmal-killer",
        "flame-strike",
        "harm",
    ],
)
def test_resistance_to_spells_halves_all_of_a_spells_damage(spell):
    def taken(**defences):
        east = {"b": walks(30, 35) | defences}
        return amounts(play_with_dice(placed({"a": cast(spell, at=[0, 0])}, east), then=4), "b")

    assert taken(resist=["spells"]) == [amount // 2 for amount in taken()] != []


def test_a_save_halves_the_sum_of_a_spells_two_types_of_damage():
    east = {"b": LAST | {"at": [50, 0], "saves": {"dex": 50}}}
    scenario = placed({"a": cast("ice-storm", at=[0, 0])}, east)
    # After initiative come 2d8 and 4d6, which are both odd.
    assert sum(amounts(play_with_dice(scenario, 1, 1, 1, 2, 1, 1, 1, 2, then=9), "b")) == 8 // 2


@pytest.mark.parametrize(("spell", "dealt"), [("magic-weapon", 4 + 1), ("shillelagh", 8 + 4)])
def test_an_enchanted_club_counts_as_magic(spell, dealt):
    caster = cast(spell, "a", {"do": "attack", "target": "b"}, weapons=["club"])
    golem = LAST | {"immune": ["weapons unless magic"]}
    assert amounts(play_with_dice(in_rounds(duel(caster, golem), 1), then=15), "b") == [dealt]


@pytest.mark.parametrize(
    ("spell", "condition", "hp"), [("sleep", "asleep", 5 * 8), ("color-spray", "blinded", 6 * 10)]
)
def test_one_who_is_immune_takes_none_of_a_spells_hit_points(spell, condition, hp):
    east = {"b": {"hp": hp, "at": [10, 0]}, "d": {"hp": 1, "at": [15, 0], "immune": [condition]}}
    log = play_with_dice(placed({"a": cast(spell, at=[0, 0])}, east), then=10)
    assert log.of("condition", condition=condition).pick("actor") == [("b",)]


def test_a_warding_bond_shares_the_damage_of_one_who_is_down():
    ward = LAST | {"hp": 500, "current_hp": 1, "at": [0, 5]}
    west = {"a": cast("warding-bond", "c", at=[0, 0]), "c": ward}
    east = {
        "b": swings("c", at=[5, 5]) | SECOND,
        "d": cast("fireball", [0, 25], at=[100, 0]) | LAST,
    }
    log = play_with_dice(placed(west, east), then=6)
    assert amounts(log, "a") == amounts(log, "c") == [6 // 2, 8 * 6 // 2]


def test_one_who_is_surprised_cannot_stand_up():
    victim = {"surprised": True, "conditions": ["prone"], "orders": [{"do": "stand"}]}
    log = play(in_rounds(duel({}, victim), 2))
    assert [tick // ROUND for tick in log.ticks("condition_end", condition="prone")] == [1]


THIRD = {"initiative_bonus": -20}
THROWS = {"do": "attack", "with": "javelin", "target": "a"}  # or the rage would lapse
RAGES = {"initiative_bonus": 90, "orders": [{"do": "cast", "with": "rage"}, THROWS, WAIT]}
HITS = {"int": 30}  # a caster who hits on any roll but a 1


@pytest.mark.parametrize(("dex", "dealt"), [(18, 6 + 4), (8, (6 + 1) // 2)])
def test_enfeeblement_halves_a_monks_blow_only_if_it_uses_str(dex, dealt):
    staff = {"base": "quarterstaff", "dice": "1d6"}
    monk = swings(base="monk", level=1, str=12, dex=dex, weapons=[staff], **FAILS)
    log = play_with_dice(in_rounds(duel(cast("ray-of-enfeeblement", **HITS), monk), 1), then=15)
    assert amounts(log, "a") == [dealt]


def test_enfeeblement_spares_a_shillelagh():
    druid = cast("shillelagh", "b", {"do": "attack"}, weapons=["club"]) | STURDY
    log = play_with_dice(in_rounds(duel(cast("ray-of-enfeeblement"), druid), 1), then=15)
    assert log.of("condition", condition="enfeebled")
    assert amounts(log, "a") == [8 + 4]


def after(spell, victim, other, rounds=1, roll=11):
    """`a` casts a spell at `b`. Then comes the turn of b's friend `d`, and then b's own."""
    east = {"b": STURDY | {"at": [30, 0]} | victim, "d": other | SECOND | {"at": [25, 0]}}
    return play_with_dice(placed({"a": cast(spell, at=[0, 30])}, east, rounds), then=roll)


def near(spell, victim, other, **more):
    return after({"base": spell, "range": 60}, victim, other, **more)


@pytest.mark.parametrize("barrier", ["resilient-sphere", "banishment"])
@pytest.mark.parametrize(
    ("spell", "target"),
    [
        ("mass-cure-wounds", [30, 0]),
        ("mass-healing-word", "d"),
        ("aid", "d"),
        ("bless", "d"),
        ("gust-of-wind", [60, 0]),
        ("grease", [35, 0]),
        ("web", [40, 0]),
        ("black-tentacles", [40, 0]),
        ("stinking-cloud", [50, 0]),
        ("sleet-storm", [70, 0]),
    ],
)
def test_a_spell_passes_by_one_who_is_out_of_reach(barrier, spell, target):
    def is_touched(first_spell):
        log = near(first_spell, {"current_hp": 100}, cast(spell, target))
        return bool(
            log.of("heal", target="b")
            or log.of("condition", actor="b", condition="blessed")
            or len(log.of("save", actor="b")) > 1
        )

    assert is_touched("vicious-mockery")
    assert not is_touched(barrier)


@pytest.mark.parametrize(("d20", "is_healed"), [(10, True), (11, False)])
def test_mass_healing_misses_one_who_has_blinked_out(d20, is_healed):
    healer = cast("mass-cure-wounds", [0, 0], at=[0, 10]) | SECOND
    west = {"a": cast("blink", "a", hp=50, current_hp=10, at=[0, 0]), "c": healer}
    log = play_with_dice(placed(west, {"b": {"at": [90, 0]}}), then=d20)
    assert bool(log.of("heal", target="a")) == is_healed


@pytest.mark.parametrize(("spell", "is_hurt"), [("resilient-sphere", False), ("bane", True)])
def test_an_aura_does_not_leave_a_sphere(spell, is_hurt):
    aura = {"auras": [{"within": 60, "damage": 3, "on_own_turn": True}]}
    assert bool(amounts(near(spell, aura, {}), "a")) == is_hurt


@pytest.mark.parametrize(
    ("action", "healed"),
    [
        ({"do": "use", "with": "potion-of-healing", "target": "b"}, ["b"]),
        ({"do": "use", "with": "potion-of-healing", "target": "d"}, []),
        ({"do": "cast", "with": "mass-healing-word", "target": "b"}, ["b"]),
    ],
)
def test_one_in_a_sphere_heals_only_itself(action, healed):
    gear = {"items": ["potion-of-healing"], "spells": ["mass-healing-word"], "orders": [action]}
    log = near("resilient-sphere", gear | {"current_hp": 1}, {"hp": 50, "current_hp": 1})
    assert [line["target"] for line in log.of("heal")] == healed


@pytest.mark.parametrize(("spell", "is_free"), [("polymorph", True), ("bane", False)])
def test_a_frog_lets_go_of_one_whom_it_held(spell, is_free):
    tail = SWORD | {"attack_bonus": 50, "plus": {"condition": "grappled", "escape": 50}}
    snake = swings("c", weapons=[tail], at=[5, 5], constrict=7, **FAILS) | {"initiative_bonus": 90}
    west = {"a": cast(spell, at=[0, 20]), "c": LAST | {"hp": 99, "at": [0, 5]}}
    log = play_with_dice(placed(west, {"b": snake}), then=8)
    assert (ended(log, "grappled"), amounts(log, "c")) == (is_free, [8] if is_free else [8, 7])


def test_a_frog_is_not_healed_and_does_not_regenerate():
    log = after("polymorph", {"current_hp": 10, "regeneration": 5}, cast("cure-wounds"))
    assert log.of("cast", actor="d")
    assert not log.of("heal")


def frog_under(spell, damage):
    """`b` casts a spell on itself, is polymorphed, and is then struck."""
    victim = cast(spell, "b", initiative_bonus=90, hp=100, saves={"wis": -50, "con": 50})
    mace = {"base": "mace", "damage": damage, "attack_bonus": 20}
    scenario = brawl({"a": cast("polymorph"), "c": swings("b", weapons=[mace])}, {"b": victim})
    return play_with_dice(in_rounds(scenario, 1), then=11)


@pytest.mark.parametrize(("spell", "ac"), [("barkskin", 16), ("mage-armor", 13 + 1)])
def test_a_frog_keeps_a_spell_that_sets_its_ac(spell, ac):
    assert frog_under(spell, 1).of("attack").pick("ac") == [(ac,)]


def test_a_wild_shape_keeps_barkskin():
    shift = {"do": "cast", "with": "wild shape"}
    druid = cast("barkskin", "a", shift, base="druid", level=3)
    wolf = swings() | {"orders": [until(2), {"do": "attack"}]}
    log = play_with_dice(in_rounds(duel(druid, wolf), 2), then=2)
    assert log.of("condition", condition="in-beast-shape")
    assert log.of("attack").pick("ac") == [(16,)]


@pytest.mark.parametrize(
    ("damage", "hp", "ends"), [(8, 100, False), (9, 100, True), (12, 97, True)]
)
def test_a_frog_loses_its_temporary_hit_points_first(damage, hp, ends):
    log = frog_under("false-life", damage)  # which gives 4 + 4
    assert (log.of("damage").pick("hp"), ended(log, "polymorphed")) == ([(hp,)], ends)


def test_a_death_ward_holds_against_the_blow_that_ends_a_polymorph():
    log = frog_under("death-ward", 150)
    assert log.of("heal").pick("hp") == [(1,)]
    assert not log.of("down")


@pytest.mark.parametrize(
    ("spell", "fly", "is_hurt"), [("polymorph", 60, True), ("bane", 60, False), ("fly", 0, False)]
)
def test_spikes_hurt_only_one_who_is_not_flying_now(spell, fly, is_hurt):
    log = near(spell, walks(30, 45) | {"fly": fly}, cast("spike-growth", [55, 0]))
    assert log.of("move", actor="b")
    assert bool(amounts(log, "b")) == is_hurt


@pytest.mark.parametrize("has_been_chilled", [False, True])
@pytest.mark.parametrize(
    "trait",
    [
        {"relentless": 50},
        {"features": ["relentless-endurance"]},
        {"base": "barbarian", "level": 11, "saves": {"con": 50}} | RAGES,
        {"undead_fortitude": True, "saves": {"con": 50}},
        {"conditions": ["death-warded"]},
    ],
)
def test_chill_touch_stops_healing_but_not_a_last_hit_point(trait, has_been_chilled):
    # The touch does 24, and the sword 8.
    victim = LAST | {"hp": 99, "current_hp": 25 if has_been_chilled else 20, "ac": 5} | trait
    west = {"a": cast("chill-touch", at=[0, 0], hp=99)}
    if has_been_chilled:
        west["c"] = swings("b", at=[25, 0]) | SECOND
    east = {"b": victim | {"at": [30, 0]}, "d": cast("cure-wounds", at=[35, 0]) | THIRD}
    log = play_with_dice(placed(west, east), then=15)
    assert log.of("cast", actor="d")
    assert log.of("heal").pick("hp") == [(1,)]
    assert not log.of("down")


@pytest.mark.parametrize(
    ("spell", "condition"), [("hold-person", "paralyzed"), ("blindness", "blinded")]
)
@pytest.mark.parametrize("had_it", [False, True])
def test_a_repeated_save_leaves_the_same_condition_from_another_source(spell, condition, had_it):
    victim = LAST | {"conditions": [condition] if had_it else []}
    log = play_with_dice(in_rounds(duel(cast(spell), victim), 2), 1, 1, 1, then=20)
    assert log.of("save").pick("saved") == [(False,), (True,)]
    assert ended(log, condition) != had_it


def test_one_victims_save_leaves_the_other_held():
    east = {"b": LAST | {"saves": {"wis": 0}}, "d": STURDY}
    scenario = in_rounds(brawl({"a": cast({"base": "hold-person", "level": 3})}, east), 1)
    log = play_with_dice(scenario, 1, 1, 1, 1, 1, then=20)
    assert log.of("condition_end").pick("actor") == [("b",)]


@pytest.mark.parametrize(("slots", "is_reported"), [({3: 3, 4: 1}, False), ({3: 6}, True)])
def test_each_casting_of_a_summons_brings_its_creatures(slots, is_reported):
    again = order("conjure-animals", "a")
    druid = cast("conjure-animals", "a", again, again, slots=slots)
    scenario = in_rounds(duel(druid, STURDY, distance=900), 3)
    assert sum("bear" in line["actor"] for line in play(scenario).of("join")) == 3 * 2
    assert any("more than 30" in str(w) for w in des.load(scenario).warnings) == is_reported


def test_a_frog_made_from_a_wild_shape_ends_at_the_first_damage():
    druid = {"base": "druid", "level": 8, "initiative_bonus": 90} | FAILS
    druid["orders"] = [{"do": "cast", "with": "wild shape"}, WAIT]
    scenario = brawl({"a": cast("polymorph"), "c": swings("b")}, {"b": druid})
    log = play_with_dice(in_rounds(scenario, 1), then=15)
    assert log.of("condition", condition="in-beast-shape")
    assert (ended(log, "polymorphed"), ended(log, "in-beast-shape")) == (True, False)


@pytest.mark.parametrize(("spell", "is_healed"), [("resilient-sphere", False), ("bane", True)])
def test_preserve_life_does_not_reach_into_a_sphere(spell, is_healed):
    cleric = {"base": "cleric", "level": 8, "hp": 50, "current_hp": 20}
    cleric["orders"] = [order("preserve life", "d"), WAIT]
    log = near(spell, {"hp": 20, "current_hp": 5}, cleric)
    assert bool(log.of("heal", target="b")) == is_healed
