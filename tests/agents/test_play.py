"""Each agent does what its sentence says. benchmarks/agents.py measures how well."""

import pytest
from arena import JAB, RULESETS, brawl, duel, many, play

import des

ARCHER = {"weapons": ["longbow", "shortsword"], "ready": True}


def first_action(field, agent, actor="a", **options):
    log = play(field | {"time_limit": "2 rounds"}, set={f"{actor}.agent": agent}, **options)
    return log.of("action", actor=actor).pick("action", "ability", "target")[0]


def lookahead(**settings):
    kind = des.load(duel({"agent": "lookahead"})).python_agents["lookahead"].kind
    return type("Changed", (kind,), settings)


def wins(scenario, side, fights, **options):
    return sum(log[-1]["winner"] == side for log in many(scenario, fights, **options))


@pytest.mark.parametrize(("agent", "target"), [("brawler", "near"), ("focus-fire", "frail")])
def test_whom_an_archer_shoots(agent, target):
    east = {"near": {"at": [50, 0]}, "frail": {"hp": 5, "at": [90, 0]}}
    field = brawl({"a": ARCHER | {"at": [0, 0]}}, east)
    assert first_action(field, agent) == ("attack", "longbow", target)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_default_draws_a_better_sword_when_it_is_charged(ruleset):
    # Some rulesets let a bow be used in melee, so the sword has to be worth the change.
    archer = ARCHER | {"weapons": ["longbow", {"base": "shortsword", "damage": "4d6"}]}
    field = duel(archer, {"agent": "default", "weapons": "club"}, distance=20)
    log = play(field | {"time_limit": "6 rounds"}, ruleset=ruleset, set={"a.agent": "default"})
    used = [weapon for (weapon,) in log.of("attack", actor="a").pick("ability")]
    assert used[-1] == "shortsword"
    assert len(log.of("draw", actor="a")) == 1


def test_default_goes_to_a_dying_friend_and_heals_it():
    west = {"a": {"base": "cleric", "agent": "default", "at": [0, 0], "joins": 20}}
    west["a"]["spells"] = "cure-serious-wounds"
    west["pal"] = {"hp": 1, "at": [0, 20]}
    bolt = {"name": "bolt", "level": 0, "damage": 1}
    east = {"b": {"at": [100, 20], "spells": [bolt], "orders": [{"do": "cast", "target": "pal"}]}}
    log = play(brawl(west, east, time_limit=100))
    assert log.of("heal").pick("actor", "target") == [("a", "pal")]


def test_default_gives_up_a_swing_at_one_who_has_fallen():
    bolt = {"name": "bolt", "level": 0, "damage": 1}
    west = {"a": {"weapons": "greataxe", "agent": "default", "at": [0, 0]}}
    west["pal"] = {"at": [0, 5], "spells": [bolt], "orders": [{"do": "cast", "target": "frail"}]}
    east = {"frail": {"hp": 1, "at": [5, 0]}, "far": {"at": [50, 0]}}
    assert play(brawl(west, east, time_limit=30)).ticks("abort", actor="a") == [15]


def test_mage_hunter_looses_on_the_tick_that_the_cast_begins():
    caster = {"spells": "fireball", "orders": [{"do": "wait", "ticks": 33}, {"do": "cast"}]}
    log = play(duel(ARCHER | {"agent": "mage-hunter"}, caster, distance=100, time_limit=40))
    assert log.ticks("attack") == [33]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_mage_hunter_finds_a_line_of_sight(ruleset):
    archer = ARCHER | {"agent": "mage-hunter", "at": [0, 5]}
    field = duel(archer, {"spells": "sleep", "at": [30, 5]}, time_limit="8 rounds")
    field.pop("distance")
    log = play(field | {"map": ["...#...", "...#...", "...#...", "......."]}, ruleset=ruleset)
    assert log.of("attack", actor="a", ability="longbow")


@pytest.mark.parametrize("agent", ["brawler", "focus-fire", "cautious-caster", "mage-hunter"])
def test_the_spell_that_is_listed_first_is_not_for_that_reason_cast(agent):
    spells = [JAB, JAB | {"name": "smash", "damage": 20}]
    assert first_action(duel({"spells": spells}, distance=30), agent)[1] == "smash"


def test_a_python_agent_can_order_the_best_and_waits_if_there_is_none():
    def choosing(gear):
        return type("Chooser", (), {"choose": lambda _, view: des.Order("best", gear)})

    field = duel({"spells": [JAB, JAB | {"name": "smash", "damage": 20}, "cure-light-wounds"]})
    assert first_action(field, choosing(None)) == ("cast", "smash", "b")
    assert first_action(field, choosing("jab")) == ("cast", "jab", "b")
    log = play(field | {"time_limit": 50}, set={"a.agent": choosing("healing")})
    assert not log.of("action")


@pytest.mark.parametrize(("speed", "action"), [(20, "move"), (30, "attack")])
def test_skirmisher_runs_only_from_a_slower_foe(speed, action):
    field = duel({"weapons": "longbow"}, {"speed": speed}, distance=30)
    assert first_action(field, "skirmisher")[0] == action


def test_bodyguard_stays_put_until_its_ward_is_approached():
    west = {"a": {"guards": "ward", "agent": "bodyguard", "at": [5, 0]}}
    west["ward"] = {"spells": "fireball", "at": [0, 0]}
    walker = {"at": [100, 0], "orders": [{"do": "move", "toward": "named ward", "gait": "walk"}]}
    log = play(brawl(west, {"b": walker}, time_limit=170))
    # A walk is 5 ft in 10 ticks, and the guard sets off when the foe is 25 ft from its ward.
    assert log.ticks("action", actor="a")[0] == (100 - 25) // 5 * 10


@pytest.mark.parametrize(("feet", "spell"), [(150, "lightning-bolt"), (60, "magic-missile")])
def test_cautious_caster_picks_a_spell_that_it_has_time_for(feet, spell):
    # The bolt takes 45 ticks and the missile 25. The foe runs 3 ft a tick, and punches in 10.
    spells = [{"name": "lightning-bolt", "level": 3, "range": 200, "damage": 50}, "magic-missile"]
    field = duel({"spells": spells}, distance=feet)
    assert first_action(field, "cautious-caster") == ("cast", spell, "b")


def test_lookahead_finds_the_one_order_that_saves_it():
    # Its tactic would shoot the weakest, and then the caster's bolt would land.
    doom = {"name": "doom", "level": 1, "damage": 100}
    dart = {"name": "dart", "level": 0, "damage": 5, "uses": 2}
    east = {"decoy": {"hp": 1, "speed": 0}, "caster": {"hp": 5, "spells": [doom]}}
    field = brawl({"a": {"hp": 10, "spells": [dart]}}, east, distance=100)
    assert first_action(field, "focus-fire") == ("cast", "dart", "decoy")
    assert first_action(field, lookahead(tactic="focus-fire")) == ("cast", "dart", "caster")


def test_a_play_out_can_give_its_order_again_and_again():
    left = {}

    class Asker:
        def choose(self, view):
            for again in () if left else (False, True):
                left[again] = view.play_out(des.Order("cast", "jab"), 0, 20, "idle", again).hp["b"]

    field = duel({"spells": [JAB | {"uses": 3}]}, {"hp": 10}, time_limit="5 rounds")
    play(field, set={"a.agent": Asker})
    assert left == {False: 10 - 1, True: 10 - 3}


def test_a_free_step_goes_where_the_blow_can_be_struck_from():
    """Of the two squares straight ahead, the upper is hidden from the ogre by the wall."""
    orders = [{"do": "attack", "target": "b", "step": "toward"}]
    spear = {"at": [20, 5], "weapons": "longspear", "orders": orders}
    field = brawl({"a": spear}, {"b": {"at": [0, 5], "size": "large"}}, ruleset="combat-time")
    field |= {"map": ["..#..", "..#..", ".....", "....."], "time_limit": "1 round"}
    for log in many(field, 12):
        assert log.of("move", actor="a").pick("x", "y") == [(15, 10)]
        assert len(log.of("attack", actor="a")) == 1


def test_a_play_out_does_not_fail_where_its_own_lots_fall_otherwise():
    """Both are as weak, and a free step reaches only `b`."""
    order, ends = des.Order("attack", "melee", "weakest enemy", step="toward"), []

    class Asker:
        def choose(self, view):
            if view.can(order) and not ends:
                ends.extend(view.play_out(order, luck, 1) for luck in range(12))

    east = {"b": {"at": [0, 0]}, "c": {"at": [20, 0]}}
    field = brawl({"a": {"at": [10, 0], "weapons": "dagger"}}, east, ruleset="combat-time")
    many(field | {"map": ["...~."], "time_limit": "1 round"}, 6, set={"a.agent": Asker})
    assert len(ends) == 12


def test_lookahead_keeps_to_its_budget(monkeypatch):
    work, play_out = [], des.View.play_out

    def counted(view, *given):
        end = play_out(view, *given)
        work.append(end.work)
        return end

    monkeypatch.setattr(des.View, "play_out", counted)
    play("mirror", set={"red-mage.agent": lookahead(purse=40_000), "blue-fighter.count": 3})
    assert 40_000 / 4 < sum(work) < 40_000 + max(work) * 8


@pytest.mark.parametrize("ruleset", RULESETS)
def test_default_beats_random(ruleset):
    assert wins("mirror", "red", 10, ruleset=ruleset, set={"blue.agent": "random"}) >= 9


def test_mage_hunter_breaks_twice_the_share_of_spells_that_brawler_does():
    def broken(agent):
        logs = many("bodyguard", 30, set={"bowman.agent": agent})
        begun = sum(len(log.of("action", actor="wizard", action="cast")) for log in logs)
        return sum(len(log.of("interrupt", actor="wizard", phase="cast")) for log in logs) / begun

    assert broken("mage-hunter") > max(0.1, 2 * broken("brawler"))


def test_skirmisher_does_better_than_brawler_against_a_slower_foe():
    won = [wins("charge", "bow", 30, set={"bow.agent": one}) for one in ("skirmisher", "brawler")]
    assert won[0] > won[1]
