"""What a Python agent sees, and what its orders do."""

import pytest
from arena import JAB, RULESETS, brawl, duel, play

import des
from des import Order
from des.engine import referee
from des.engine.arrivals import start_fight
from des.engine.fork import fork


def first_look(scenario, look, **options):
    """What `look` makes of the first view of member `a`."""
    seen = []

    class Looker:
        def choose(self, view):
            if not seen:
                seen.append(look(view))

    play(scenario | {"time_limit": "1 round"}, set={"a.agent": Looker}, **options)
    return seen[0]


def test_it_sees_the_field_nearest_first():
    field = brawl(
        {"a": {"at": [0, 0], "hp": 7, "weapons": ["longbow", "dagger"]}, "pal": {"at": [0, 5]}},
        {"far": {"at": [40, 0]}, "near": {"at": [10, 5]}, "late": {"joins": 500}},
    )

    def look(view):
        enemies = [(one.name, one.side, one.at, one.distance) for one in view.enemies]
        return view.me.hp, view.me.gear, [one.name for one in view.allies], enemies

    assert first_look(field, look) == (
        7,
        {"longbow": 20, "dagger": None},
        ["pal"],
        [("near", "east", (10, 5), 10), ("far", "east", (40, 0), 40)],
    )


def test_it_sees_a_cast_under_way_but_not_a_choice_of_the_same_wave():
    seen = []

    class Watcher:
        def choose(self, view):
            foe = view.enemies[0]
            seen.append((view.tick, foe.phase, foe.ability, foe.target, foe.ticks_left))
            return Order("wait", ticks=20)

    caster = {"spells": "fireball", "orders": [{"do": "cast", "target": "a"}]}
    play(duel({"agent": Watcher}, caster, distance=100, time_limit=30))
    assert seen == [(0, None, None, None, 0), (20, "cast", "fireball", "a", 15 + 10 * 3 - 20)]


def test_a_combatant_cannot_be_changed():
    def look(view):
        with pytest.raises(AttributeError):
            view.me.hp = 99
        return view.me.hp

    assert first_look(duel({"hp": 5}), look) == 5


def test_options_are_what_can_be_done_now():
    field = brawl(
        {"a": {"at": [0, 0], "weapons": "dagger", "spells": ["magic-missile"]}},
        {"near": {"at": [5, 0]}, "far": {"at": [200, 0]}},
    )
    assert first_look(field, lambda view: set(view.options())) == {
        Order("wait"),
        Order("attack", "dagger", "near"),
        Order("cast", "magic-missile", "near"),
        Order("move", toward="far"),
        Order("move", away_from="nearest enemy"),
        Order("defend"),
        Order("take_cover"),
    }


def test_ticks_for_counts_the_drawing_of_a_weapon():
    def look(view):
        return [view.ticks_for(Order("attack", one)) for one in ("longbow", "dagger", "mace")]

    assert first_look(duel({"weapons": ["longbow", "dagger"]}), look) == [45, 10 + 10, None]


def test_it_reacts_only_to_what_it_names():
    class Flincher:
        reacts_to = "hit"

        def choose(self, view):
            if view.free:
                return Order("attack", "longbow", "b") if view.tick == 0 else None
            assert view.concerns == ["hit"]
            return Order("abort")

    class Stoic(Flincher):
        reacts_to = ()

    jabber = {"spells": [JAB], "orders": [{"do": "cast"}]}
    field = duel({"weapons": "longbow"}, jabber, time_limit=100, rules={"interruption": "never"})
    assert play(field, set={"a.agent": Flincher}).ticks("abort") == [15]
    assert play(field, set={"a.agent": Stoic}).ticks("attack") == [45]


def test_an_order_on_one_target_turns_to_another_when_that_one_falls():
    class Sniper:
        def choose(self, view):
            return Order("attack", "longbow", "frail") if view.tick == 0 else None

    jabber = {"spells": [JAB], "orders": [{"do": "cast", "target": "frail"}]}
    west = {"a": {"weapons": "longbow", "agent": Sniper}, "pal": jabber}
    log = play(brawl(west, {"frail": {"hp": 1}, "other": {}}, distance=50, time_limit=60))
    assert log.of("attack").pick("tick", "target") == [(45, "other")]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_following_a_tactic_plays_as_that_tactic(ruleset):
    class Follower:
        def choose(self, view):
            return Order.follow("brawler")

    def story(agent):
        log = play("mirror", ruleset=ruleset, set={"red.agent": agent})
        return [line for line in log if line["event"] != "join"]

    assert story(Follower) == story("brawler")


def test_memory_and_chance_are_each_combatants_own_and_fresh_each_fight():
    draws = []

    class Counter:
        def __init__(self):
            self.asked = 0

        def choose(self, view):
            self.asked += 1
            draws.append((self.asked, view.random.random()))
            return Order("wait", ticks=10)

    scenario = des.load(duel({"agent": Counter, "count": 2}, time_limit=10))
    for fight in (0, 1, 0):
        des.run(scenario, seed=1, fight=fight)
    assert [asked for asked, _ in draws] == [1] * 6
    assert len(set(draws)) == 4
    assert draws[4:] == draws[:2]


def test_a_fork_carries_memory_and_chance_along():
    fight = start_fight(des.load("mirror", set={"red.agent": "random"}).plan, 3, 0)
    fight.pause_after = 50
    assert not referee.play(fight)
    ends = []
    for one in (fork(fight), fight):
        one.pause_after = 10**6
        referee.play(one)
        ends.append((one.now, [(who.health.hp, who.square) for who in one.combatants]))
    assert ends[0] == ends[1]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_play_outs_leave_the_real_fight_alone(ruleset):
    class Plain:
        dreams = 0

        def choose(self, view):
            for luck in range(self.dreams):
                view.play_out(Order("wait"), luck, rounds=1)
            return Order.follow()

    class Dreamer(Plain):
        dreams = 1

    def story(agent):
        log = play("mirror", ruleset=ruleset, set={"red-mage.agent": agent})
        return [line for line in log if line["event"] != "join"]

    assert story(Dreamer) == story(Plain)


def test_play_outs_repeat_with_their_luck_and_never_show_the_real_dice():
    zap, foreseen = Order("cast", "zap", "b"), []

    class Seer:
        def choose(self, view):
            if view.tick == 0:
                foreseen.extend(view.play_out(zap, luck, 1).hp["b"] for luck in (0, 0, 1, 2))
                return zap

    spell = {"name": "zap", "level": 0, "damage": "100d1000"}
    field = duel({"agent": Seer, "spells": [spell]}, distance=100, time_limit=16)
    (real,) = play(field, seed=0).of("damage").pick("hp")[0]
    assert foreseen[0] == foreseen[1]
    assert len({real, *foreseen}) == 4


def test_an_order_is_early_until_its_slot_comes():
    field = duel({"weapons": "longbow"}, distance=30)
    asked = [Order("attack", "longbow"), Order("move", toward="b")]
    seen = first_look(field, lambda view: [*map(view.is_early, asked)], ruleset="phased")
    assert seen == [False, True]


def test_a_play_out_sees_a_spell_through_though_its_stand_in_would_change_it():
    # Under `phased` a caster is asked again in each slot, and `default` prefers the nearer foe.
    field = brawl(
        {"a": {"spells": [JAB], "at": [0, 0]}}, {"near": {"at": [90, 0]}, "far": {"at": [120, 0]}}
    )
    order = Order("cast", "jab", "far")
    hp = first_look(field, lambda view: view.play_out(order, rounds=0.75).hp, ruleset="phased")
    assert hp["near"] - hp["far"] == 1
