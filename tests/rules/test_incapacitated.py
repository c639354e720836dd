"""One who cannot act does not react, flank, help an ally, evade, or keep a hold."""

import pytest
from arena import brawl, duel, play, play_with_dice

CANNOT_ACT = ["stunned", "dazed", "paralyzed", "asleep", "held"]
KNIFE = {"name": "knife", "kind": "light", "attack_bonus": 0, "damage": 1}
SURE = KNIFE | {"sure": True}
COIL = {"name": "coil", "kind": "natural", "sure": True, "damage": 1}


def in_state(condition, after=1):
    """The keys of a member who comes to have this condition by itself, for good."""
    gives = {"after": after, "then": {"gives": condition}}
    return {"triggers": {"fit": {"when": "start", "then": gives}}} if condition else {}


def strikes(target="b", **more):
    return {"weapons": [KNIFE], "orders": [{"do": "attack", "target": target}]} | more


@pytest.mark.parametrize("condition", [None, *CANNOT_ACT])
def test_only_one_who_can_act_makes_an_opportunity_attack(condition):
    leaves = {"orders": [{"do": "wait", "for": "1s"}, {"do": "move", "to": [-40, 0]}]}
    guard = {"agent": "default", "weapons": [KNIFE], "orders": [{"do": "wait", "for": "9s"}]}
    scenario = duel(leaves, guard | in_state(condition), time_limit="4s")
    log = play(scenario | {"rules": {"opportunity_attacks": True}})
    assert len(log.of("attack", actor="b")) == (condition is None)


@pytest.mark.parametrize("condition", [None, *CANNOT_ACT])
def test_only_one_who_can_act_flanks(condition):
    west = {"a": strikes(at=[0, 0]), "c": {"at": [10, 0]} | in_state(condition)}
    scenario = brawl(west, {"b": {"at": [5, 0]}}, rules={"flanking": True}, time_limit="3s")
    [attack] = play_with_dice(scenario, then=10).of("attack")
    assert attack["roll"] + attack["bonus"] == (12 if condition is None else 10)


@pytest.mark.parametrize("condition", [None, *CANNOT_ACT])
def test_only_one_who_can_act_helps_a_pack(condition):
    west = {"a": strikes(at=[0, 0], pack_tactics=True), "c": {"at": [5, 5]} | in_state(condition)}
    scenario = brawl(west, {"b": {"at": [5, 0]}}, time_limit="3s")
    [attack] = play_with_dice(scenario, 4, then=15).of("attack")
    assert attack["roll"] + attack["bonus"] == (15 if condition is None else 4)


@pytest.mark.parametrize("condition", [None, *CANNOT_ACT])
@pytest.mark.parametrize("source", ["spell", "burst"])
def test_only_one_who_can_act_evades(condition, source):
    nimble = {"evasion": True, "saves": {"ref": 40}} | in_state(condition)
    flare = {"name": "flare", "level": 1, "damage": 12, "save": "ref half", "dc": 5}
    burst = {"within": 10, "damage": 12, "save": "ref", "dc": 5, "half": True}
    dies = {"triggers": {"end": {"when": "start", "then": {"after": 5, "then": "kill"}}}}
    caster = {"spells": [flare], "orders": [{"do": "cast", "with": "flare", "target": "b"}]}
    west = {"a": caster if source == "spell" else dies | {"on_death": burst}, "c": {}}
    log = play_with_dice(brawl(west, {"b": nimble}, time_limit="5s"), then=10)
    assert log.of("save", actor="b", saved=True)
    taken = sum(one["amount"] for one in log.of("damage", target="b"))
    assert taken == (0 if condition is None else 6)


HOLDS = {
    "grappled": "grab",
    "restrained": {"condition": "restrained", "escape": 99, "hold": True},
}


@pytest.mark.parametrize("held", HOLDS)
@pytest.mark.parametrize("condition", CANNOT_ACT)
def test_a_hold_ends_when_its_holder_cannot_act(held, condition):
    holder = strikes(weapons=[COIL | {"plus": [HOLDS[held]]}], cmb=90, cmd=99, constrict=3)
    log = play(duel(holder | in_state(condition, after=40), time_limit="20s"))
    assert log.ticks("condition", condition=held)[0] < 40
    assert log.ticks("condition_end", condition=held) == [40]
    assert max(log.ticks("damage")) < 40


@pytest.mark.parametrize("held", HOLDS)
def test_a_hold_ends_with_its_own_holder_and_no_other(held):
    def holder(dies_at):
        end = {"when": "start", "then": {"after": dies_at, "then": "kill"}}
        weapon = COIL | {"plus": [HOLDS[held]]}
        return strikes(weapons=[weapon], cmb=90, cmd=99, triggers={"end": end})

    west = {"a": holder(40) | {"at": [0, 0]}, "c": holder(50) | {"at": [10, 0]}, "d": {}}
    walks = {"at": [5, 0], "orders": [{"do": "wait", "for": 41}, {"do": "move", "to": [5, 40]}]}
    log = play(brawl(west, {"b": walks}, time_limit="8s"))
    assert log.ticks("condition_end", condition=held)[-1] == 50
    assert all(tick > 50 for tick in log.ticks("move", actor="b"))


def test_a_hold_that_arrives_after_its_giver_has_fallen_is_not_made():
    net = {"base": "longbow", "sure": True, "flight_speed": 20, "plus": [HOLDS["restrained"]]}
    end = {"when": "start", "then": {"after": 50, "then": "kill"}}
    west = {"a": strikes(weapons=[net], triggers={"end": end}), "c": {}}
    log = play(brawl(west, {"b": {}}, distance=60, rules={"flight": True}, time_limit="12s"))
    assert log.ticks("loose")[0] < 50 < log.ticks("damage")[0]
    assert not log.of("condition", condition="restrained")


@pytest.mark.parametrize(("surprised", "tick"), [(False, 0), (True, 60)])
def test_one_who_is_surprised_does_not_gaze(surprised, tick):
    gazer = {"surprised": surprised, "auras": [{"within": 30, "gaze": True, "damage": 1}]}
    assert play(duel(gazer, time_limit="2 rounds")).ticks("damage")[0] == tick
