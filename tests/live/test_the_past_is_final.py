"""Whatever is done at a table, what has happened stays, and what is hidden stays hidden."""

import json
import random
import tempfile
from pathlib import Path

import pytest
import yaml
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule
from tables import BOG_IMP, RULESETS, duel, give, of, party, some_answer, started, try_to_overrule

import des
from des.config.resolve import extras
from des.documents.document import Section
from des.live import screens

SECRET = "Zyx"  # every combatant, side and action with this in its name is hidden
NUMBERS = st.integers(0, 9999)
OLD_BLOCK = "Marsh Hound: AC 6 [13], HD 2 (9hp), Att 1 x bite (1d6), THAC0 18 [+1], MV 90' (30')"
CROWD = {
    "distance": 40,
    "sides": {
        "watch": {"players": True, "members": {"Ann": "fighter", "Cy": "archer", "Di": "mage"}},
        "mob": {"members": {"goblin": {"base": "goblin", "count": 14}, "boss": "ogre"}},
    },
}
SCENARIOS = [CROWD, "goblins", "brawl", "bridge", *(party(ruleset=one) for one in RULESETS)]
NEWCOMERS = [
    {"creature": "goblin", "count": 3},
    {"creature": "mage"},
    {"creature": "troll"},
    {"creature": "ghoul"},
    {"creature": "guard", "name": "Ann"},
    {"stat_block": BOG_IMP},
    {"stat_block": OLD_BLOCK},
]
CONDITIONS = [name for name in extras.names(Section()) if extras.is_mark(name, Section())]
EDITS = [("hp", 7), ("hp", "2d8"), ("speed", "20 ft"), ("attack_bonus", 3), ("ac", 16)]


def take_the_suggestion(live):
    suggestion = live.question["suggestion"]
    live.give("order", order=suggestion["order"] if suggestion else {"do": "wait"})


def sent_to_the_players(live):
    return json.dumps(screens.for_the_players(live))


class Table(RuleBasedStateMachine):
    """A game master who gives only valid inputs, apart from some overrulings."""

    @initialize(scenario=st.sampled_from(SCENARIOS), seed=st.integers(0, 9), data=st.data())
    def set_up(self, scenario, seed, data):
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "game.table")
        self.live = live = des.LiveFight(scenario, seed=seed, path=self.path)
        self.add(data.draw(NUMBERS))
        for key, value in data.draw(st.lists(st.sampled_from(EDITS), max_size=2)):
            live.give("change", who=data.draw(st.sampled_from(live.names)), key=key, value=value)
        live.give("hand", who=live.heroes[:2], real_dice=data.draw(st.booleans()))
        self.download()
        live.give("start")
        self.pasts = []  # the events before each input that stands
        self.futures = []

    def teardown(self):
        if hasattr(self, "live"):
            self.download()
            self.live.close()
            self.folder.cleanup()

    def take(self, act):
        live = self.live
        before, revision = live.events.copy(), live.revision
        was_rolling = (live.question or {}).get("kind") == "roll"
        act()
        if live.revision > revision:
            self.pasts.append(before)
            self.futures.clear()
        # The tick that waits for a roll is not yet past: an overruling comes before all of it.
        now = before[-1]["tick"] if was_rolling and before else None
        past = [one for one in before if one["tick"] != now and one["event"] != "fight_end"]
        assert live.events[: len(past)] == past
        assert SECRET not in sent_to_the_players(live)

    def add(self, number):
        sides = [*self.live.scenario.sides, "latecomers"]
        newcomer = NEWCOMERS[number % len(NEWCOMERS)] | {"side": sides[number // 7 % len(sides)]}
        if newcomer.get("name") in self.live.names:
            del newcomer["name"]
        if number % 5 == 0:
            newcomer |= {"name": f"{SECRET} {self.live.revision}", "hidden": True}
        if newcomer["side"] == "latecomers" and len(sides) > 4:
            newcomer["side"] = sides[1]
        self.live.give("add", **newcomer)

    @precondition(lambda self: not self.live.is_over)
    @rule(numbers=st.lists(NUMBERS, min_size=1, max_size=8))
    def answers(self, numbers):
        for number in numbers:
            if not self.live.is_over:
                self.take(lambda number=number: give(self.live, some_answer(self.live, number)))

    @precondition(lambda self: not self.live.is_over)
    @rule(number=NUMBERS)
    def newcomer(self, number):
        while self.live.question and self.live.question["kind"] == "roll":
            self.answers([number])  # a roll that is asked for may have to come first
        if self.live.is_over:
            return
        before = len(self.live.names)
        self.take(lambda: self.add(number))
        assert len(self.live.names) > before

    @precondition(lambda self: not self.live.is_over)
    @rule(number=NUMBERS.filter(lambda number: number % 14 not in (10, 13)))
    def overruling(self, number):
        self.take(lambda: try_to_overrule(self.live, number))

    @precondition(lambda self: (self.live.question or {}).get("kind") == "order")
    @rule(name=st.sampled_from(CONDITIONS))
    def condition(self, name):
        who = self.live.question["who"]
        self.take(lambda: self.live.give("condition", who=who, name=name, length="1 round"))

    @precondition(lambda self: self.pasts)
    @rule()
    def undo(self):
        self.futures.append(self.live.events.copy())
        self.live.undo()
        assert self.live.events == self.pasts.pop()

    @precondition(lambda self: self.futures)
    @rule()
    def redo(self):
        self.pasts.append(self.live.events.copy())
        self.live.redo()
        assert self.live.events == self.futures.pop()

    @rule()
    def reopen(self):
        before = self.live.events, self.live.question, self.live.hands
        self.live.close()
        self.live = des.LiveFight.open(self.path)
        assert (self.live.frozen, self.live.events, self.live.question, self.live.hands) == (
            "",
            *before,
        )

    def download(self):
        folder = Path(self.folder.name)
        (folder / "download.yaml").write_text(self.live.scenario_yaml(), encoding="utf-8")
        again = des.LiveFight(folder / "download.yaml", seed=1)
        assert again.names == self.live.encounter.names
        assert SECRET not in sent_to_the_players(again)
        if self.live.events:
            self.live.save_log(folder / "download.jsonl")
            assert des.analyze(folder / "download.jsonl").fights == 1


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=8, stateful_step_count=10)


@pytest.mark.parametrize("side", ["watch", "mob", "third", "fourth"])
def test_a_newcomer_joins_a_crowd_in_mid_fight_and_the_table_reopens(side):
    with started(CROWD, path="crowd.table") as live:
        live.give("add", side="third", creature="wolf")
        live.give("add", side="mob", creature="orc")
        live.undo()
        for _ in range(8):
            take_the_suggestion(live)
        past = live.events.copy()
        live.give("add", side=side, creature="guard", name="Late")
    with des.LiveFight.open("crowd.table") as live:
        assert live.events[: len(past)] == past
        assert of(live, "join", "actor", "side")[-1] == ("Late", side)
        give(live, some_answer(live, 1))


class Whim(des.Agent):
    """An agent that never gives the same answers twice."""

    def choose(self, view):
        return des.Order("wait", ticks=random.SystemRandom().randint(1, 30))


def test_what_a_python_agent_did_stands_though_it_would_now_do_otherwise():
    scenario = duel()
    scenario["sides"]["east"]["agent"] = Whim
    with started(scenario, path="whim.table") as live:
        for _ in range(4):
            live.give("order", order={"do": "wait"})
        past = live.events.copy()
        assert len(live.events) > 12
        live.give("add", side="east", creature="wolf")
    with des.LiveFight.open("whim.table", agents=[Whim]) as live:
        assert (live.frozen, live.events[: len(past)]) == ("", past)


@pytest.mark.parametrize(("key", "value"), [("speed", 20), ("ac", 4), ("hp", 5)])
def test_an_edit_is_taken_only_if_a_file_would_be(key, value):
    live = des.LiveFight(duel(), seed=1)
    live.give("add", side="east", stat_block=OLD_BLOCK, name="Hound")
    as_a_file = yaml.safe_load(live.scenario_yaml())
    as_a_file["sides"]["east"]["members"]["Hound"][key] = value
    try:
        wanted = des.odds(as_a_file, n=40, seed=1).sides
    except des.InputError:
        with pytest.raises(des.InputError):
            live.give("change", who="Hound", key=key, value=value)
        return
    live.give("change", who="Hound", key=key, value=value)
    assert des.odds(yaml.safe_load(live.scenario_yaml()), n=40, seed=1).sides == wanted


def test_a_hidden_namesake_stays_hidden_when_the_other_goes():
    sides = {
        "town": {"members": {"Ann": "fighter", "scout": "archer"}},
        "raiders": {"members": {"scout": "archer"}},
    }
    live = des.LiveFight({"sides": sides})
    live.give("hand", who=["raiders.scout"], hidden=True)
    live.give("remove", who="town.scout")
    assert live.hands["scout"].hidden


def test_the_players_are_not_told_the_name_of_what_a_monster_is_made_to_do():
    live = started(duel())
    live.give("act", who="Bob", name=f"summon {SECRET}", length=2)
    live.give("order", order={"do": "wait"})
    assert SECRET in json.dumps(screens.for_game_master(live))
    assert SECRET not in sent_to_the_players(live)


def test_nor_the_name_of_a_wholly_hidden_side_that_wins():
    live = des.LiveFight(duel(), seed=1)
    live.give("add", side=SECRET, creature="ogre", hidden=True)
    live.give("start")
    for who in ("Bob", "Ann"):
        live.give("hp", who=who, hp=-50)
    assert of(live, "fight_end", "winner") == [(SECRET,)]
    assert SECRET not in sent_to_the_players(live)


def test_a_link_to_an_open_table_is_refused_like_the_table():
    with des.LiveFight(duel(), path="game.table"):
        Path("other.table").symlink_to("game.table")
        with pytest.raises(des.InputError, match="open in another Tickfight"):
            des.LiveFight.open("other.table")


@pytest.mark.parametrize(("chance", "faces"), [("2 in 6", 6), ("1 in 8", 8), ("35%", 100)])
def test_surprise_asks_for_the_die_that_its_chance_names(chance, faces):
    most = int(chance.split()[0].removesuffix("%"))
    for die, is_surprised in ((most, True), (most + 1, False)):
        live = started(duel({"surprised": chance}), real_dice=["Ann"])
        assert (live.question["count"], live.question["faces"]) == (1, faces)
        live.give("roll", dice=[die])
        assert (("surprised",) in of(live, "condition", "condition")) == is_surprised


def test_a_weapon_that_is_drawn_for_one_target_is_used_on_no_other():
    foes = {"orc": {"base": "orc", "count": 3}, "boss": "ogre"}
    sides = {"bow": {"members": {"Cy": "archer"}}, "mob": {"members": foes}}
    scenario, draws = des.load({"distance": 130, "sides": sides}), 0
    for seed in range(20):
        live = des.LiveFight(scenario, seed=seed)
        live.give("start")
        while not live.is_over:
            before = len(live.events)
            take_the_suggestion(live)
            actions = [e for e in live.events[before:] if e["event"] == "action"]
            actions = [e for e in actions if e["actor"] == "Cy"]
            if len(actions) > 1 and actions[0]["action"] == "draw":
                draws += 1
                assert {e["target"] for e in actions} == {actions[0]["target"]}
    assert draws


@pytest.mark.parametrize("name", CONDITIONS)
def test_any_bundled_condition_can_be_given_and_changes_nothing_before_it(name):
    with started(duel(east={"agent": "default"}), path="game.table") as live:
        live.give("order", order={"do": "attack"})
        past = live.events.copy()
        live.give("condition", who="Bob", name=name, length="1 round")
        live.give("add", side="east", creature="ghoul")
    with des.LiveFight.open("game.table") as live:
        assert (live.frozen, live.events[: len(past)]) == ("", past)


def test_such_a_condition_has_its_effect():
    live = started(duel(east={"agent": "default"}))
    live.give("condition", who="Bob", name="Paralyzed", length="3 rounds")
    live.give("order", order={"do": "wait", "ticks": 170})
    assert ("Bob",) not in of(live, "attack", "actor")


def test_a_newcomer_needs_room_where_it_joins_and_not_where_the_fight_began():
    rows = ["########", "#..#...#", "#..#...#", "########"]
    live = started(duel({"at": [5, 5]}, {"at": [25, 5]}, map=rows))
    live.give("place", who="Ann", at=[30, 10])  # which frees the only room for an ogre
    live.give("add", side="east", creature="ogre", at=[5, 5])
    assert of(live, "join", "actor")[-1] == ("ogre",)


def test_one_of_a_group_that_orders_name_can_be_edited():
    scenario = duel({"orders": [{"do": "attack", "target": "Bob"}]}, {"count": 3})
    live = des.LiveFight(scenario | {"until": "Ann.down"})
    live.give("change", who="Bob-2", key="hp", value=3)
    live.give("remove", who="Bob-1")
    live.give("rename", who="Ann", name="Old Ann")
    download = yaml.safe_load(live.scenario_yaml())
    assert download["until"] == "old_ann.down"
    assert des.odds(download, n=5, seed=1).fights == 5
