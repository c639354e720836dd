"""Each kind of effect tells the agent what it comes to, so that no option is weighed blind."""

import pytest
from arena import duel, play

import des
from des.config.compile.effect_kinds import EFFECT_KINDS
from des.engine.utility.estimator import OutcomeEstimator

# For each kind: the effect, and what of the outcome shows it.
REPORTS = {
    "harm": ({"harm": 4}, lambda outcome: outcome.harm == pytest.approx(4)),
    "bleed": ({"bleed": 4}, lambda outcome: outcome.harm == pytest.approx(4)),
    "heal": ({"heal": 4}, lambda outcome: outcome.healing == pytest.approx(4)),
    "kill": ("kill", lambda outcome: outcome.ends == pytest.approx(1)),
    "leave": ("leave", lambda outcome: outcome.ends == pytest.approx(1)),
    "wither": ({"wither": 4}, lambda outcome: outcome.max_hp_lost == pytest.approx(4)),
    "gives": ({"gives": "slow"}, lambda outcome: outcome.gives[0].mark.name == "slow"),
    "removes": ({"removes": "slow"}, lambda outcome: len(outcome.removes) == 1),
    "removes-own": ({"removes_own": "slow"}, lambda outcome: len(outcome.removes) == 1),
    "spend": ({"spend": {"mana": 4}}, lambda outcome: outcome.pools == {0: pytest.approx(-4)}),
    "gain": ({"gain": {"mana": 4}}, lambda outcome: outcome.pools == {0: pytest.approx(4)}),
    "delay": ({"delay": 4}, lambda outcome: outcome.delay == pytest.approx(4)),
    "interrupt": ("interrupt", lambda outcome: outcome.breaks == pytest.approx(1)),
    "counter": ("counter", lambda outcome: outcome.breaks == pytest.approx(1)),
    "push": ({"push": 20}, lambda outcome: outcome.pushed == pytest.approx(4)),
    "strike": ("strike", lambda outcome: outcome.harm == pytest.approx(3)),
    "zone": ({"zone": {"mark": "slow", "radius": 5}}, lambda outcome: len(outcome.gives) == 1),
    "summon": ({"summon": "imp"}, lambda outcome: outcome.summons == {(2,): pytest.approx(1)}),
}
# These change nothing about a target who is up.
SILENT = {"tell", "end-spell", "stabilize", "identify"}
CLUB = {"name": "club", "damage": 3, "sure": True, "crit": "none"}


def test_every_kind_is_tried():
    assert {*REPORTS, *SILENT} == set(EFFECT_KINDS)


@pytest.mark.parametrize("kind", REPORTS)
def test_it_reports_its_outcome(kind):
    effect, shows = REPORTS[kind]
    spell = {"name": "hex", "harmful": True, "then": effect}
    written = duel({"weapons": [CLUB], "spells": [spell], "orders": ["cast"]})
    written["sides"]["west"]["members"]["imp"] = {"hp": 5, "summoned": True}
    plan = des.load(written, ruleset={"extends": "action-times", "pools": {"mana": 9}}).plan
    estimator = OutcomeEstimator(plan)
    estimator.set_up(0, [], 1, [], 1)
    assert shows(estimator.blows(plan.recruits[0].sheet.script[0][:1]))


@pytest.mark.parametrize(
    ("effect", "chosen"),
    [({"wither": 25}, "cruel"), ({"spend": {"mana": 9}}, "cruel"), ({"tell": "winces"}, "plain")],
)
def test_the_default_agent_gives_up_a_little_damage_for_it(effect, chosen):
    claw = {"kind": "natural", "attack_bonus": 10}
    weapons = [claw | {"name": "plain", "damage": 4}, claw | {"name": "cruel", "damage": 3}]
    weapons[1]["then"] = effect
    fiend = {"hp": 30, "agent": "default", "weapons": weapons, "routines": [["plain"], ["cruel"]]}
    ruleset = {"extends": "action-times", "pools": {"mana": 9}}
    log = play(duel(fiend, {"hp": 50, "weapons": ["mace"]}, time_limit="2s"), ruleset=ruleset)
    assert log.of("attack")[0]["ability"] == chosen
