"""A key or a name that does nothing where it is written is reported."""

import pytest
import yaml
from arena import RULESETS, duel

import des
from des.config.resolve import extras, library
from des.documents.document import Section, from_python
from des.documents.problems import Where


def warnings(written):
    return des.load(duel({}, ruleset={"extends": "count-up"} | yaml.safe_load(written))).warnings


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("actions: {melee: {backfire: 50}}", "`backfire` does nothing"),
        ("actions: {defend: {ready_at: defend}}", "`ready_at` does nothing"),
        ("actions: {defend: {to_hit: 2}}", "`to_hit` does nothing"),
        (
            "{rolls: {pool: {succeeds: 1d6 > 3, then: {harm: 1}}}, actions: {bow: {roll: pool}}}",
            "`to_hit` does nothing",  # that of the snapshot, which is like the bow
        ),
        ("actions: {defend: {then: {harm: weapon_harm}}}", "rolls no weapon's dice"),
        ("triggers: {t: {when: hit, then: {harm: damage, to: target}}}", "`damage` is not known"),
        ("triggers: {t: {when: hits, then: {heal: dealt}}}", "`dealt` is not known"),
        ("triggers: {t: {when: hit, then: {heal: amount}}}", "`amount` is not known"),
        ("triggers: {t: {every: 2, then: {harm: 1, to: target}}}", "affects nobody"),
        ("triggers: {t: {when: hits, then: riders}}", "`riders` does nothing"),
        ("offers: {o: {when: missed, then: {harm: weapon_harm, to: target}}}", "no weapon's dice"),
        ("marks: {m: {triggers: {t: {when: damaged, then: {heal: amount}}}}}", "is the damage"),
        ("marks: {m: {every: 2, then: {harm: damage}}}", "`damage` is not known"),
        ("marks: {m: {every: 2, then: riders}}", "`riders` does nothing"),
        ("actions: {melee: {on_begin: riders}}", "`riders` does nothing"),
        ("actions: {melee: {then: [{harm: 1}, riders]}}", "`riders` does nothing"),
        ("actions: {kick: {targets: enemy, roll: attack, on_begin: riders}}", "`riders` does"),
        ("breaks: {free: {then: riders}}", "`riders` does nothing"),
        ("riders: {more: {if: 1d6 > 3, then: riders}}", "`riders` does nothing"),
        ("offers: {o: {during: attack, then: riders}}", "`riders` does nothing"),
        ("actions: {defend: {gaits: {run: 5}}}", "`gaits` does nothing"),
        ("actions: {move: {gaits: {walk: 1}, phases: {step: {step: 2}}}}", "`gaits` does nothing"),
        ("actions: {leap: {gaits: {a: 2, b: 1}, phases: {leap: gait_speed}}}", "only the first"),
        ("actions: {move: {gives: prone}}", "`gives` does nothing"),
        ("actions: {defend: {phases: {hold: {until: trigger}}}}", "`until: trigger` does nothing"),
        ("breaks: {free: {automatic: 1}}", "`automatic` does nothing"),
        ("breaks: {free: {save: 1d20, against: 10}}", "`save` does nothing"),
        ("breaks: {free: {back_to: itself}}", "`back_to` does nothing"),
        ("breaks: {free: {if: hp > 5}}", "`if` is not tested in play"),
        ("marks: {m: {changes: {weapon_reach: 5}}}", "`weapon_reach` is fixed"),
        (
            "{terms: {arm: 5, weapon_reach: arm}, marks: {m: {changes: {arm: 5}}}}",
            "`weapon_reach` is fixed",
        ),
    ],
)
def test_it_is_reported(written, said):
    assert [said in one for one in warnings(written)] == [True]


@pytest.mark.parametrize(
    "written",
    [
        "actions: {spell: {backfire: 50, to_hit: 2}}",
        "actions: {kick: {targets: enemy, to_hit: 2, roll: attack, then: {harm: 1}}}",
        "triggers: {t: {when: damaged, then: {harm: damage, to: target}}}",
        "triggers: {t: {when: hit, then: [{harm: 2, to: target}, {heal: dealt}]}}",
        "triggers: {t: {when: hit, then: {let: {damage: 1d4}, heal: damage}}}",
        "marks: {m: {triggers: {t: {every: 2, then: {harm: amount, to: target}}}}}",
        "marks: {m: {changes: {dead_at: -5}}}",
        "marks: {m: {every: 2, then: {harm: amount}}}",
        "rolls: {attack: {then: [riders, {harm: 1}]}}",
        "offers: {o: {during: attack, by: me, then: riders}}",
        "actions: {move: {gaits: {walk: 1}}}",
        "actions: {move: {phases: {step: {step: 2}}}}",
        "actions: {leap: {gaits: {high: 2}, phases: {leap: gait_speed}}}",
        "actions: {move: {gives: prone, phases: {rest: {ticks: 1, lands: 1}}}}",
        "{breaks: {b: {save: 1d20}}, actions: {leap: {phases: {up: {on_hit: b, on_abort: b}}}}}",
    ],
)
def test_the_same_in_its_place_is_not(written):
    assert not warnings(written)


@pytest.mark.parametrize(
    ("member", "said"),
    [
        ({"weapons": {"base": "club", "then": "riders"}}, "`riders` does nothing"),
        ({"spells": {"base": "sleep", "then": "riders"}}, "`riders` does nothing"),
    ],
)
def test_it_is_reported_in_a_stat_block(member, said):
    assert [said in one for one in des.load(duel(member)).warnings] == [True]


def test_a_members_trigger_is_reported_with_its_line(tmp_path):
    path = tmp_path / "leech.yaml"
    path.write_text(
        "sides:\n  west: {members: {orc: orc}}\n"
        "  east: {members: {leech: {hp: 5, triggers: {suck: {when: hits, then: {heal: dealt}}}}}}\n"
    )
    assert [one.startswith(f"{path}:3: `dealt`") for one in des.load(path).warnings] == [True]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_bundled_rule_is_misplaced(ruleset):
    with_every_extra = {"extends": ruleset, "requires": extras.names(Section())}
    assert not des.load(duel({}, ruleset=with_every_extra)).warnings


def test_an_extra_with_changes_under_a_ruleset_is_refused(monkeypatch):
    read = library.read_bundled
    under = from_python({"rounds": {"terms": {"strides": 1}}}, Where("dazzled.yaml"))

    def with_under(path):
        return read(path).put("under", under) if path.stem == "dazzled" else read(path)

    monkeypatch.setattr(library, "read_bundled", with_under)
    scenario = duel({"conditions": "dazzled"}, {}, rules={"stalemate_rounds": 77})
    with pytest.raises(des.InputError, match="`under` has no effect in a condition"):
        des.load(scenario | {"game": "pathfinder"})
