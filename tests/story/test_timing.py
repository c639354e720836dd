"""`timing` shows the numbers of the rules, and they are those that a fight is played on."""

import re
from pathlib import Path

import pytest
from arena import RULESETS, brawl, duel, many, play, tickfight
from hypothesis import given, settings
from hypothesis import strategies as st

import des

BOW = {"str": 16, "weapons": [{"base": "longbow", "str_rating": 3}]}
KIT = {
    "str": 20,
    "dex": 20,
    "armor": "chainmail",
    "weapons": [{"base": "heavy-crossbow", "str_rating": 1}, "greatsword"],
    "spells": [{"base": "fireball", "quickened": True}],
    "items": "potion-of-healing",
}


def timed(member, name, **options):
    return des.timing(duel(member), "a", name, **options).actions[0]


def ticks(length):
    return length.ticks.low, length.ticks.high


@pytest.mark.parametrize(
    ("tick", "lengths", "seconds"),
    [("native", [10, 5, 23, 10], 4.8), ("0.5s", [2, 1, 5, 2], 5), ("1s", [1, 1, 2, 1], 5)],
)
def test_a_longbow_on_three_clocks(tick, lengths, seconds):
    bow = timed(BOW, "longbow", tick=tick)
    assert [phase.name for phase in bow.phases] == ["draw", "nock", "pull", "aim"]
    assert [phase.length.ticks.low for phase in bow.phases] == [10, 5, 23, 10]
    assert [phase.length.clock_ticks.low for phase in bow.phases] == lengths
    assert (bow.length.seconds.mean, bow.per_minute) == (seconds, 60 / seconds)


def test_each_number_comes_with_its_path():
    out = str(des.timing(duel({"str": 20, "dex": 20, "weapons": "greatsword"}), "a", "greatsword"))
    said = " ".join(out.split())
    assert "swing * 20 2 20: rules.melee.swing from rules.swing_time.two-handed=20" in said
    assert "+2 weight: max(0, ceil(weight / 3) - 1), with a.greatsword.weight=8" in said
    assert re.search(r"-1 dex: .*a\.dex=20.* -1 str: .*a\.str=20", said)


def test_quickening_halves_the_whole_and_rounds_up():
    spell = timed({"spells": [{"base": "magic-missile", "quickened": True}]}, "magic missile")
    assert (ticks(spell.length), spell.scale.value) == ((13, 13), 0.5)


def test_notes_tell_of_weakness_and_penetration():
    assert timed({"str": 12, "weapons": "greataxe"}, "greataxe").notes == ["too weak: -2 to hit"]
    assert timed({"str": 14, "weapons": "greataxe"}, "greataxe").notes == []
    assert "pierces armor up to +6" in timed(BOW, "longbow").notes


def test_a_move_shows_each_gait():
    moves = des.timing(duel({}), "a", "move").actions
    speeds = [(move.gait, move.feet_per_minute) for move in moves]
    assert speeds == [("sprint", 30 * 60), ("jog", 15 * 60), ("walk", 5 * 60)]


def test_a_rolled_phase_shows_its_dice_and_range():
    sword = timed({"weapons": "longsword"}, "longsword", ruleset="tccs")
    assert (sword.phases[0].parts[0].dice, ticks(sword.phases[0].length)) == ("1d6", (1, 6))
    assert ticks(sword.length) == (5, 10)
    assert sword.per_minute == pytest.approx(60 / (7.5 * 6))


def test_the_mean_is_exact_for_lopsided_dice_on_a_coarse_clock():
    rules = {"rules.initiative_die": "max(1d2, 1d2)"}
    sword = timed({"weapons": "longsword"}, "longsword", ruleset="tccs", tick="30s", set=rules)
    # One time in four it takes 5 Initiatives, which is one tick; otherwise 6, which is two.
    assert sword.length.seconds.mean == 30 / 4 + 60 * 3 / 4


def test_three_attacks_in_two_phases_are_averaged():
    sword = timed({"weapons": "longsword", "attacks": "3/2"}, "longsword", ruleset="tccs")
    assert sword.per_minute == pytest.approx(3 * 60 / ((7.5 + 8.5) * 6))
    assert sword.notes == ["lands 1 and 2 times by turns"]


def test_gates_show_their_slot():
    charge = timed({"weapons": "longsword"}, "charge", ruleset="phased")
    gates = [(phase.until, phase.lands) for phase in charge.phases if phase.until]
    assert gates == [("move", 0), ("attack", 1), ("next round", 0)]
    assert (ticks(charge.lands_after), charge.per_minute) == ((2, 2), 10)


@pytest.mark.parametrize("formula", ["hp", "1000d1000", "10 / (1d2 - 1)"])
def test_what_cannot_be_worked_out_is_said_to_vary(formula):
    result = des.timing(duel(BOW), "a", "longbow", set={"rules.longbow.draw": formula})
    assert result.actions[0].length is None
    assert re.search(r"longbow +varies", str(result))


@settings(max_examples=40)
@given(
    st.sampled_from(["action-times", "combat-time", "count-up"]),
    st.sampled_from(["dagger", "greataxe", "shortbow", "heavy-crossbow", "sling"]),
    st.integers(3, 40),
    st.sampled_from(["native", "0.03s", "0.7s", "2s"]),
)
def test_a_fight_plays_the_phases_that_are_shown(ruleset, weapon, score, tick):
    member = {"str": score, "dex": score, "weapons": weapon, "orders": [{"do": "attack"}]}
    shown = timed(member, weapon, ruleset=ruleset, tick=tick).phases
    played = play(duel(member), ruleset=ruleset, tick=tick).of("phase", actor="a")
    assert played.pick("phase", "ticks") == [(p.name, p.length.clock_ticks.low) for p in shown]


def test_fights_fill_the_range_that_is_shown():
    member = {"weapons": "halberd", "orders": [{"do": "attack"}]}
    low, high = ticks(timed(member, "halberd", ruleset="tccs").lands_after)
    logs = many(duel(member, time_limit=20), 60, ruleset="tccs")
    assert {log.ticks("attack")[0] - 1 for log in logs} == set(range(low, high + 1))


def numbers(result):
    return [(one.label, one.length, one.feet_per_minute) for one in result.actions]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_printed_path_can_be_set(ruleset):
    scenario = des.load(duel(KIT), ruleset=ruleset)
    result = des.timing(scenario, "a")
    parts = [part for one in result.actions for phase in one.phases for part in phase.parts]
    parts += [one.scale for one in result.actions if one.scale]
    same = {part.path: part.formula for part in parts}
    same |= {setting.path: setting.value for part in parts for setting in part.settings}
    printed = set(re.findall(r"\b(?:rules|a)\.[\w.-]*\w", str(result)))
    assert printed - {"rules.opening"} <= set(same)
    changed = scenario.changed(same)
    assert changed.notes == []
    assert numbers(des.timing(changed, "a")) == numbers(result)


@pytest.mark.parametrize("ruleset", [name for name in RULESETS if name != "phased"])
def test_setting_a_base_number_takes_effect(ruleset):
    def bases(result):
        phases = [phase for one in result.actions for phase in one.phases]
        return [
            (p.path, p.value)
            for phase in phases
            for p in phase.parts
            if p.label in ("base", "step")
        ]

    scenario = des.load(duel(KIT), ruleset=ruleset)
    wanted = {path: 100 + at for at, (path, _) in enumerate(bases(des.timing(scenario, "a")))}
    assert len(wanted) > 8
    assert dict(bases(des.timing(scenario, "a", set=wanted))) == wanted


def test_a_path_is_right_though_a_member_has_its_sides_name():
    scenario = brawl({"west": BOW, "other": BOW}, {"b": {}})
    path = re.search(r"(\S+str_rating)=3", str(des.timing(scenario, "west.west")))[1]
    bows = des.timing(scenario, "longbow", set={path: 0}).actions
    assert [bow.length.ticks.low for bow in bows] == [45, 48]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["east", "attack"], {("c", "dagger")}),
        (["Longbow"], {("a", "longbow"), ("b", "longbow")}),
        (["b", "longbow", "dagger"], {("b", "longbow"), ("c", "dagger")}),
    ],
)
def test_names_narrow_it_down(names, shown):
    result = des.timing(brawl({"a": BOW, "b": BOW}, {"c": {"weapons": "dagger"}}), *names)
    assert {(one.member, one.ability) for one in result.actions} == shown


def test_an_unknown_name_gets_a_suggestion():
    ran = tickfight("timing", "skirmish", "longbwo")
    assert (ran.status, ran.out) == (2, "")
    assert "Did you mean 'longbow'?" in ran.err


def test_rulesets_side_by_side():
    ran = tickfight("timing", "standard", "red", "--ruleset", "action-times, tccs")
    assert re.search(r"longsword +1.6 s, 37.5/min +30-60 s, 1.3/min", ran.out)
    every = tickfight("timing", "standard", "longsword", "--ruleset", "all", "--json").json
    assert {one["ruleset"] for one in every["actions"]} == set(RULESETS)


@pytest.mark.parametrize("names", [["longbow"], ["move"], ["Ilsa", "--ruleset", "tccs,phased"]])
def test_it_draws_the_bars(names):
    assert tickfight("timing", "skirmish", *names, "--picture", "a.png").status == 0
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_a_notebook_shows_it():
    assert "rules.longbow.pull=20" in des.timing(duel(BOW), "longbow")._repr_html_()


@pytest.mark.parametrize(("every", "length"), [({}, 60), ({"channel_every": "2s"}, 20)])
def test_a_channel_can_be_broken_and_names_the_key_that_sets_its_length(every, length):
    caster = {"spells": [{"name": "beam", "level": 2, "damage": 1, "channel": 2} | every]}
    _, pulse = timed(caster, "beam").phases
    (part,) = pulse.parts
    assert pulse.on_hit
    assert (part.path, part.value) == ("a.beam.channel_every", length)
    assert ticks(timed(caster, "beam", set={part.path: part.formula}).phases[1].length)[0] == length
    assert ticks(timed(caster, "beam", set={part.path: "3s"}).phases[1].length) == (30, 30)


def test_a_reaction_is_explained_with_its_delay():
    with pytest.raises(des.InputError, match=r"is a reaction.*rules\.counter_time=5$"):
        des.timing(duel({"spells": ["counterspell"]}), "a", "counterspell")


def test_in_turns_the_rate_of_a_channel_is_that_of_a_fight():
    beam = {"name": "beam", "level": 2, "damage": 1, "channel": 3, "uses": 9}
    caster = {"spells": [beam], "orders": [{"do": "cast", "with": "beam", "repeat": 9}]}

    def pulses_in(rounds):
        scenario = duel(caster, distance=50, ruleset="rounds", time_limit=f"{rounds} rounds")
        return sum("beam hits" in line.text for line in des.run(scenario, seed=1).story)

    timing = timed(caster, "beam", ruleset="rounds")
    assert timing.per_minute == 10 * (pulses_in(7) - pulses_in(1)) / 6
    assert any("turn of its last pulse" in note for note in timing.notes)


def test_a_day_of_fights_is_timed_with_its_preparing_actions():
    actions = {
        "sight": {"phases": {"look": 6}, "gives": "sighted"},
        "longbow": {"needs": "sighted"},
    }
    day = {
        "ruleset": {"extends": "action-times", "marks": {"sighted": {}}, "actions": actions},
        "sides": {"party": {"members": {"a": BOW | {"hp": 9}}}},
        "encounters": [{"sides": {"foes": {"members": {"b": {"hp": 9}}}}}],
    }
    assert des.timing(day, "a", "longbow").actions[0].preparations == ["sight"]
