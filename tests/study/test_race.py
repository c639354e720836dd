"""A race agrees with arithmetic that is worked from the rulesets' pages, and not by the engine."""

import itertools
import json
import math
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from arena import brawl, duel, tickfight

import des

HITS = Fraction(19, 20)  # against a post, all but a 1
BOW = {"base": "longbow", "damage": 1, "crit": "none"}
SPELL = {"name": "zap", "level": 3, "damage": 1}
ARCHER, CASTER = {"weapons": [BOW, "dagger"]}, {"spells": [SPELL]}
ALWAYS = {"interruption": "always"}
D6 = range(1, 7)


def arrow_and_spell(archer=(), caster=(), **scenario):
    return duel(ARCHER | dict(archer), CASTER | dict(caster), **{"distance": 120} | scenario)


def race(scenario, first="a.longbow", second="b.zap", head_start=None, n=3, **options):
    return des.race(scenario, first, second, head_start, n, **{"seed": 1, "workers": 1} | options)


def exact(shots, casts, cast_length, head_start, same_tick):
    """The chances, if each of `shots` and of `casts` is an equally likely time to land.

    `same_tick` shares out a landing on one tick. A hit breaks a cast that began on an earlier tick.
    """
    chances = Counter()
    for shot, cast in itertools.product(shots, casts):
        lead = cast + head_start - shot
        shares = same_tick if lead == 0 else {"first" if lead > 0 else "second": 1}
        for outcome, share in shares.items():
            chances[outcome] += Fraction(share, len(shots) * len(casts))
            if outcome == "first" and lead < cast_length:
                chances["interrupts"] += HITS * share / (len(shots) * len(casts))
    return chances


def assert_agrees(row, chances):
    for name in ("first", "tie", "second", "interrupts"):
        chance, got = float(chances[name]), getattr(row, name).rate
        allowed = 4 * math.sqrt(chance * (1 - chance) / row.fights)  # 0 for a certainty
        assert abs(got - chance) <= allowed, (row.head_start, name, got, chance)


TIE, FIRST = {"tie": 1}, {"first": 1}
SECOND_BY_D6 = {"first": Fraction(15, 36), "tie": Fraction(6, 36), "second": Fraction(15, 36)}
SLOW_ARROW = {"weapons": [BOW | {"flight_speed": 20}]}  # 6 s over 120 ft


@pytest.mark.parametrize("flies", [False, True])
@pytest.mark.parametrize("has_dice", [False, True])
@pytest.mark.parametrize("ruleset", ["action-times", "count-up", "tccs"])
def test_chances_agree_with_exact_arithmetic(ruleset, has_dice, flies):
    if ruleset == "action-times":  # draw, nock and pull take 35, and the spell 15 + 10 a level
        rules = ALWAYS | {"longbow.aim": "1d6" if has_dice else 10}
        shots, casts, length = [35 + aim for aim in (D6 if has_dice else [10])], [45], 45
        flight, same_tick = 60, TIE
    elif ruleset == "count-up":  # load and draw take 7, and the spell 1 a level
        rules = {"bow.aim": "1d6" if has_dice else 4}
        shots, casts, length = [7 + aim for aim in (D6 if has_dice else [4])], [3], 3
        flight, same_tick = 6, FIRST if flies else TIE  # under a tie rule, arrivals come first
    else:  # each adds a die, to a speed factor of 6 and to a casting time of 3
        rules = {"initiative_die": "1d6" if has_dice else 2, "bow_attacks": 1}
        die = D6 if has_dice else [2]
        shots, casts, length = [6 + roll for roll in die], [3 + roll for roll in die], 3
        flight, same_tick = 1, FIRST if flies else SECOND_BY_D6
    shots = [shot + flight * flies for shot in shots]
    scenario = arrow_and_spell(SLOW_ARROW, ruleset=ruleset, rules=rules | {"flight": flies})
    even = shots[0] - casts[0]
    head_starts = {even + lead for lead in (-3, -1, 0, 1, 3, 6, length - 1, length)}
    result = race(scenario, head_start=head_starts, n=250)
    assert [row.head_start for row in result.rows] == sorted(head_starts)
    for row in result.rows:
        assert_agrees(row, exact(shots, casts, length, row.head_start, same_tick))


def test_an_interruption_needs_a_hit_and_a_failed_check():
    # At -2 for range, AC 11 takes a 13. So does d20 + level 1, against 10 + 1 damage + level 3.
    scenario = arrow_and_spell({"attack_bonus": 0}, {"ac": 11})
    [row] = race(scenario, head_start=5, n=1500).rows
    assert_agrees(row, Counter(first=1, interrupts=Fraction(8, 20) * Fraction(12, 20)))


def test_the_default_range_finds_each_end_of_the_window():
    result = race(arrow_and_spell(rules=ALWAYS | {"longbow.aim": 3}), n=20)  # 38 against 45
    rows = {row.head_start: row for row in result.rows}
    assert [rows[ticks].first.rate for ticks in (-8, -7, -6, 0)] == [0, 0, 1, 1]
    assert rows[-7].tie.rate == 1
    assert rows[37].interrupts.count
    assert not rows[38].interrupts.count
    assert len(rows) < 30
    assert "a can begin: 6 ticks (0.6 s) after b to always be first" in result.headline()


def test_with_dice_the_latest_start_depends_on_how_sure_it_has_to_be():
    # The shot takes 36 to 41, so it is first in 6, 3 and 1 of 6 with these head starts.
    scenario = arrow_and_spell(rules={"longbow.aim": "1d6"})
    latest = race(scenario, n=200).rulesets[0].latest
    assert (latest.always, latest.sometimes) == (-3, -8)
    assert latest.usually in (-6, -5)


def test_in_rounds_initiative_decides():
    scenario = arrow_and_spell({"dex": 18}, ruleset="rounds")
    wins = sum(mine + 4 >= theirs for mine in range(1, 21) for theirs in range(1, 21))
    [row] = race(scenario, n=1000).rows
    assert_agrees(row, Counter(first=Fraction(wins, 400), second=1 - Fraction(wins, 400)))


def ties_at(result):
    [head_start] = [row.head_start for row in result.rows if row.tie.rate == 1]
    return head_start


@pytest.mark.parametrize(
    ("archer", "first", "distance", "ticks"),
    [
        ({"conditions": ["haste"]}, "a.longbow", 120, 30),
        ({"ready": True}, "a.longbow", 120, 10),
        ({"joins": 500, "orders": [{"do": "wait", "ticks": 9}]}, "a.longbow", 120, 45),
        ({"conditions": [{"mark": "held", "lasts": 100}]}, "a.longbow", 120, 100 + 45),
        ({}, "a.dagger", 5, 10 + 10),  # it is drawn first
        ({}, "a.draw.dagger", 5, 10),
        ({"weapons": ["dagger"]}, "A.Dagger", 65, 20 + 10),  # it sprints 60 ft first
        ({"weapons": ["dagger"]}, "a.charge", 65, 20 + 10),
        ({"weapons": [BOW | {"range": 5}]}, "a.longbow", 110, 20 + 45),  # it carries 50 ft
        ({}, "a.move", 65, 20),
        ({}, "a.jog", 65, 40),
        ({}, "a.full-round", 5, 30),
        ({"weapons": ["bite", "claw"], "routine": ["bite", "claw"]}, "a.attack", 5, 10),
    ],
)
def test_all_that_has_to_happen_before_an_action_lands_is_counted(archer, first, distance, ticks):
    result = race(arrow_and_spell(archer, distance=distance), first)
    assert ties_at(result) == ticks - 45


def test_a_later_shot_of_a_routine_can_interrupt():
    # The first arrow lands on 8, before the cast begins on 9. The second lands 6 later, within it.
    rules = {"initiative_die": 2}
    scenario = arrow_and_spell(caster={"spells": [SPELL | {"level": 9}]}, rules=rules)
    [row] = race(scenario, head_start=7, n=300, ruleset="tccs").rows
    assert_agrees(row, Counter(first=1, interrupts=HITS))


def test_a_caster_who_falls_is_interrupted_only_if_it_had_begun():
    scenario = arrow_and_spell(caster={"hp": 1}, rules={"interruption": "never"})
    during, before = race(scenario, head_start=[5, 50], n=300).rows
    assert_agrees(during, Counter(first=1, interrupts=HITS))
    assert_agrees(before, Counter(first=1))


def test_an_arrow_in_flight_lands_after_its_archer_has_fallen():
    scenario = arrow_and_spell(SLOW_ARROW | {"hp": 1}, rules={"flight": True})
    result = race(scenario, head_start=10)
    assert result.rows[0].second.rate == 1
    assert (result.rulesets[0].first.lands, result.rulesets[0].second.lands) == (9.5, 4.5)


def test_others_are_left_out_and_the_two_keep_their_places():
    killer = {"spells": [SPELL | {"level": 0}], "orders": [{"do": "cast", "target": "a"}]}
    archer = ARCHER | {"hp": 1, "count": 2, "at": [0, 0]}
    scenario = brawl({"a": archer}, {"b": CASTER | {"at": [200, 0]}, "c": killer})
    scenario |= {"rules": {"flight": True, "start_jitter": "1d20"}, "until": "c.damage > 0"}
    result = race(scenario, "a-2.longbow", set={"b.zap.range": 300})
    assert ties_at(result) == 10  # 200 ft at 200 ft a second
    assert any("left out" in note for note in result.notes)
    assert any("start_jitter" in note for note in result.notes)


def test_a_tactic_and_its_parameters_play_no_part():
    eager = {"params": {"far": 1}, "lines": [{"do": "move", "toward": "enemy", "if": "far > 0"}]}
    scenario = arrow_and_spell({"params": {"far": 3}}, agents={"eager": eager})
    scenario["sides"]["west"] |= {"agent": "eager", "params": {"far": 2}}
    assert ties_at(race(scenario)) == 0


def test_friends_race_at_their_nearest_enemy():
    near, far = {"at": [35, 0]}, {"at": [100, 0]}
    runner = {"weapons": ["dagger"], "at": [0, 0]}
    scenario = brawl({"a": runner, "b": CASTER | {"at": [0, 20]}}, {"far": far, "near": near})
    assert ties_at(race(scenario, "a.dagger")) == 10 + 10 - 45


def test_a_day_is_raced_in_the_first_fight_that_has_both():
    fight = arrow_and_spell()
    west, east = fight["sides"].values()
    day = {
        "sides": {"west": west},
        "encounters": [
            {"name": "gate", "sides": {"east": {"members": {"orc": "orc"}}}},
            {"name": "tower", "distance": 35, "sides": {"east": east}},
        ],
    }
    result = race(day, "a.move")
    assert ties_at(result) == 10 - 45
    assert "'tower'" in result.notes[0]
    with pytest.raises(des.InputError, match="no fight of the day has both"):
        race(day, "orc.attack")


def test_rulesets_are_compared_each_in_its_own_ticks():
    result = race(arrow_and_spell(), head_start="0..8:8", ruleset="action-times,count-up,rounds")
    ties = [(row.ruleset, row.head_start, row.tie.rate) for row in result.rows]
    assert ties == [
        *[("action-times", 0, 1), ("action-times", 8, 0)],
        *[("count-up", 0, 0), ("count-up", 8, 1), ("rounds", 0, 0)],
    ]
    assert any("no meaning under rounds" in note for note in result.notes)
    only_one = race(arrow_and_spell(), "a.snapshot", ruleset="action-times,count-up")
    assert [ruleset.name for ruleset in only_one.rulesets] == ["count-up"]
    assert only_one.notes[0].startswith("action-times is left out")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("Ilsa.longbwo Morwen.fireball", "'longbwo'. Did you mean 'longbow'?"),
        ("Isla.longbow Morwen.fireball", "Did you mean 'Ilsa'?"),
        ("Ilsa.fireball Morwen.fireball", "Choose from: longbow, shortsword"),
        ("Ilsa Morwen.fireball", "is not MEMBER.ACTION"),
        ("rangers.longbow Morwen.fireball", "is not one member"),
        ("Ilsa.longbow Ilsa.shortsword", "needs two members"),
        ("Ilsa.stand Morwen.fireball", "standing already"),
        ("Ilsa.longbow Morwen.fireball --set Ilsa.longbow.ammo=0", "none left"),
        ("Ilsa.longbow Morwen.fireball --ruleset rounds --head-start -1..1", "no meaning"),
        ("Ilsa.longbow Morwen.fireball --head-start 0.5s", "not a whole number"),
        ("Ilsa.longbow Morwen.fireball --head-start -9000", "over the limit"),
    ],
)
def test_a_race_that_cannot_be_run_is_refused(arguments, message):
    ran = tickfight("race", "skirmish", *arguments.split(), "--workers", 1)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_the_command_draws_the_timelines_and_the_window():
    arguments = ("race", "skirmish", "Ilsa.longbow", "Morwen.fireball", "-n", 20, "--seed", 1)
    lines = tickfight(*arguments, "--workers", 1).out.splitlines()
    assert "Ilsa's longbow always lands before Morwen's fireball" in lines[0]
    shot, spell, window = (
        next(line for line in lines if line.startswith(f"  {label}"))
        for label in ("Ilsa's", "Morwen's", "begin here to be first")
    )
    assert spell.index("|cast") < shot.index("|aim") < shot.index("*") < spell.index("*")
    assert abs(window.rindex("#") - shot.index("|aim")) <= 1
    [row] = tickfight(*arguments, "--head-start", "-35", "--json").json["rows"]
    assert (row["head_start"], row["tie"]["count"], row["interrupts"]["rate"]) == (-35, 20, 0)


def test_workers_and_logs_change_nothing_and_the_log_replays():
    scenario = arrow_and_spell(ruleset="tccs")
    plain = race(scenario, head_start=[-2, 0, 4], n=30)
    logged = race(scenario, head_start=[-2, 0, 4], n=30, log="race.jsonl", workers=2)
    assert logged.rows == plain.rows
    assert tickfight("verify", "race.jsonl").status == 0
    events = map(json.loads, Path("race.jsonl").read_text().splitlines())
    starts = {(e["variant"], e["actor"], e["tick"]) for e in events if e["event"] == "action"}
    assert {(0, "a", 3), (0, "b", 1), (2, "a", 1), (2, "b", 5)} <= starts  # the count begins at 1


def test_a_result_saves_loads_and_shows():
    result = race(arrow_and_spell(), ruleset="action-times,tccs,rounds")
    for name in ("race.json", "race.csv", "race.svg") * 2:  # the second time, each is replaced
        result.save(name)
    loaded = des.load_result("race.json")
    assert loaded == result
    assert "<table" in loaded._repr_html_()
    assert "<img" in loaded._repr_html_()
    assert "begin here to interrupt" in Path("race.svg").read_text()
    assert len(Path("race.csv").read_text().splitlines()) == len(result.rows) + 1
    assert "a&#39;s longbow" in des.write_report("race.json").read_text()


def test_ten_times_the_range_compiles_nothing_more(monkeypatch):
    from des.config import scenario

    builds, build = [], scenario.build
    monkeypatch.setattr(scenario, "build", lambda *given: builds.append(1) or build(*given))
    narrow = race(arrow_and_spell(), head_start="1..3")
    for_narrow = len(builds)
    wide = race(arrow_and_spell(), head_start="1..30")
    assert (wide.fights, len(builds)) == (10 * narrow.fights, 2 * for_narrow)


COUNTERER = {"spells": ["counterspell", {"name": "big", "level": 9, "damage": 1}]}


@pytest.mark.parametrize(("game", "slots"), [("d20", {}), ("5e", {"slots": {3: 1, 9: 1}})])
def test_an_entrant_takes_offers_and_a_counterspell_is_not_a_blow(game, slots):
    scenario = duel(CASTER, COUNTERER | slots, distance=50, game=game, ruleset="action-times")
    (row,) = race(scenario, "a.zap", "b.big", -10).rows
    assert (row.first.rate, row.second.rate) == (0, 1)
    (row,) = race(scenario, "b.big", "a.zap", 10).rows
    assert (row.first.rate, row.interrupts.rate) == (1, 0)


@pytest.mark.parametrize(("member", "ticks"), [({}, 17), ({"conditions": ["sighted"]}, 7)])
def test_preparing_actions_are_taken_and_counted(member, ticks):
    ruleset = {
        "extends": "action-times",
        "marks": {"braced": {}, "sighted": {}},
        "actions": {
            "brace": {"phases": {"kneel": 4}, "gives": "braced"},
            "sight": {"phases": {"look": 6}, "needs": "braced", "gives": "sighted"},
            "longbow": {"needs": "sighted"},
        },
    }
    scenario = arrow_and_spell(member, ruleset=ruleset)
    phases = {"draw": 1, "nock": 1, "pull": 4, "aim": 1}
    quick = {f"rules.longbow.{phase}": length for phase, length in phases.items()}
    result = race(scenario, head_start=0, set=quick)
    assert result.rulesets[0].first.lands == pytest.approx(ticks / 10)
    is_needed = not member
    assert any("`sight` first, which is counted" in note for note in result.notes) == is_needed
    for options in ({}, {"against": "b"}):
        text = " ".join(str(des.timing(scenario, "longbow", **options)).split())
        assert ("needs brace, then sight first, which these figures leave out" in text) == is_needed


def test_breaking_a_channel_is_an_interrupt_until_its_last_pulse():
    # The arrow takes 45 ticks. The spell lands at 45, 105 and 165.
    scenario = arrow_and_spell(caster={"spells": [SPELL | {"channel": 3}]}, rules=ALWAYS)
    too_late, last, early = race(scenario, head_start=[-121, -119, -20], n=20).rows
    assert too_late.interrupts.count == 0
    for row in (last, early):
        assert_agrees(row, Counter(second=1, interrupts=HITS))
    assert race(scenario).rows[0].head_start < -165  # the default range has the whole channel


@pytest.mark.parametrize("names", [("M", "A"), ("B", "A"), ("b", "a"), ("a", "b")])
def test_a_member_may_be_named_like_a_side(names):
    scenario = brawl({names[0]: ARCHER}, {names[1]: CASTER}, distance=120)
    scenario["sides"] = dict(zip("ab", scenario["sides"].values(), strict=True))
    (row,) = race(scenario, f"{names[0]}.longbow", f"{names[1]}.zap", 5).rows
    assert row.first.rate == 1


def test_a_reaction_cannot_be_raced_and_says_why():
    with pytest.raises(des.InputError, match="is a reaction"):
        race(duel(CASTER, COUNTERER), "a.zap", "b.counterspell")
