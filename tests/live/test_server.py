"""The server's guards, and what the players are sent."""

import json
import signal
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from arena import tickfight
from tables import RULESETS, Served, duel, fetch, give, of, party, serving, some_answer, started

import des
from des.live import limits, recent, screens

HURT = {"do": "hurt", "who": "Bob", "amount": 1, "revision": 1}


@pytest.fixture
def live():
    return started(duel())


@pytest.fixture
def server(live):
    with serving(live) as server:
        yield server


@pytest.fixture(scope="module")
def untouched():
    """One table and its server, for all the requests that must change nothing."""
    with serving(live := started(duel())) as server:
        yield live, server


def test_it_listens_on_loopback_unless_it_is_shared(live, server):
    assert server.socket.getsockname()[0] == "127.0.0.1"
    assert not server.shared_addresses
    with serving(live, share=True) as shared:
        assert shared.socket.getsockname()[0] == "0.0.0.0"
        assert urlsplit(shared.address).path != urlsplit(server.address).path
        for address in shared.players_addresses:
            assert fetch(shared.address, "state", host=urlsplit(address).netloc)[0] == 200
        assert fetch(shared.address, "state", host="elsewhere.example")[0] == 403


@pytest.mark.parametrize("path", ["/", "/state", "/input", "/0123/state", "//state", "/%C3%A9/"])
def test_a_request_with_no_secret_is_refused(untouched, path):
    live, server = untouched
    root = f"http://{urlsplit(server.address).netloc}"
    assert (fetch(root, path)[0], fetch(root, path, HURT)[0], live.revision) == (403, 403, 1)


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "elsewhere.example"},
        {"host": "127.0.0.1:1"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_though_it_has_the_secret(untouched, headers):
    live, server = untouched
    assert fetch(server.address, "state", **headers)[0] == 403
    assert (fetch(server.address, "input", HURT, **headers)[0], live.revision) == (403, 1)


def test_the_players_secret_only_reads(live, server):
    [players] = server.players_addresses
    secret = urlsplit(server.address).path.strip("/")
    for path in ("", "state"):
        status, text = fetch(players, path)
        assert (status, secret in text) == (200, False)
    for path in ("input", "preview", "odds", "log.jsonl", "scenario.yaml", "replay.html"):
        assert (fetch(players, path)[0], fetch(players, path, HURT)[0]) == (404, 404)
    assert live.revision == 1


def test_no_file_is_served(server):
    Path("notes.txt").write_text("private")
    for path in ("notes.txt", "../notes.txt", "%2e%2e/notes.txt", "table.js"):
        assert fetch(server.address, path)[0] == 404


def test_an_input_that_is_sent_twice_counts_once(live, server):
    assert [fetch(server.address, "input", HURT)[0] for _ in range(2)] == [200, 409]
    assert of(live, "damage", "hp") == [(19,)]


@pytest.mark.parametrize(
    ("body", "headers", "status", "message"),
    [
        (HURT | {"amount": 1.5}, {}, 422, "'amount'"),
        (HURT | {"self": 1}, {}, 422, "'self'"),
        (HURT | {"do": ["hurt"]}, {}, 422, "hurt"),
        ({"revision": 1}, {}, 422, "None"),
        (HURT | {"revision": None}, {}, 409, "moved on"),
        ("[]", {}, 400, "one JSON object"),
        ("{", {}, 400, "one JSON object"),
        (HURT, {"content_type": "text/plain"}, 415, "JSON"),
        (HURT | {"who": "x" * limits.BODY_BYTES}, {}, 413, "200,000 bytes"),
    ],
)
def test_a_bad_request_gets_a_clear_message(untouched, body, headers, status, message):
    live, server = untouched
    found, text = fetch(server.address, "input", body, **headers)
    assert (found, live.revision) == (status, 1)
    assert message in json.loads(text)["error"]


def test_a_port_that_is_taken_is_reported_and_leaves_no_table_behind():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = tickfight("table", "--no-browser", "--port", str(taken.getsockname()[1]))
    assert (ran.status, "cannot listen on port" in ran.err) == (2, True)
    assert not list(Path("tables").glob("*.table"))


def test_ctrl_c_stops_it_quietly_and_keeps_what_was_done():
    with Served() as served:
        added = {"do": "add", "side": "heroes", "creature": "orc", "revision": 0}
        assert fetch(served.address, "input", added)[0] == 200
        served.process.send_signal(signal.SIGINT)
        assert served.process.wait() == 0
    with des.LiveFight.open("tables/encounter.table") as live:
        assert live.names == ["orc"]


def secrets_of(hp, ac, to_hit):
    """Two monsters have these numbers. Another is hidden, and one has yet to come."""
    block = {"base": "orc", "hp": hp, "ac": ac, "attack_bonus": to_hit}
    scenario = party(name="Plot twist")
    scenario["sides"]["heroes"]["members"] = {"Ann": {"base": "fighter", "hp": 500}}
    scenario["sides"]["monsters"]["members"] = {
        "orc": block | {"count": 2},
        "Lurker": {"base": "archer", "hp": 900},
        "Latecomer": {"base": "ogre", "joins": "100 rounds"},
    }
    return scenario


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_players_are_sent_no_monsters_numbers_and_nothing_hidden(ruleset):
    live = des.LiveFight(secrets_of(7919, 877, 661) | {"ruleset": ruleset}, seed=1)
    live.give("hand", who=["Lurker"], hidden=True)
    assert screens.for_the_players(live) == {"revision": 1, "stage": "setup"}
    live.give("start")
    while {"Lurker", "orc-1"} - {actor for (actor,) in of(live, "attack", "actor")}:
        give(live, some_answer(live, 0))
    live.give("heal", who="orc-1", amount=1)
    live.give("hurt", who="orc-2", amount=19)
    live.give("stop")
    shown = screens.for_the_players(live)
    del shown["replay"]["times"], shown["replay"]["clock"], shown["replay"]["phases"]
    sent = json.dumps(shown)
    for secret in ("7919", "7900", "877", "661", "Lurker", "longbow", "Latecomer", "Plot twist"):
        assert secret not in sent
    health = {one["name"]: one["health"][-1][1] for one in shown["replay"]["fighters"]}
    assert (health["Ann"], health["orc-2"]) == (live.play.combatant("Ann").health.hp, 2)


def test_the_players_cannot_tell_a_monsters_spell_until_it_lands():
    def seen(spell):
        caster = {"spells": [spell], "orders": [{"do": "cast", "target": "Ann"}]}
        live = started(duel(east=caster, distance=60))
        live.order(des.Order("wait", ticks=1))
        return screens.for_the_players(live)

    assert seen("magic-missile") == seen("fireball")


def test_a_long_fight_shows_its_last_stretch_and_everyone_as_they_stand(monkeypatch):
    live = started(party())
    live.give("condition", who="Ann", name="blessed")
    live.give("hp", who="orc-1", hp=500)
    live.give("hurt", who="orc-2", amount=100)
    for _ in range(12):
        give(live, some_answer(live, -1))
    whole = screens.for_game_master(live)["replay"]
    monkeypatch.setattr(recent, "RECENT", 10)
    last = screens.for_game_master(live)["replay"]
    assert len(last["events"]["rows"]) < len(whole["events"]["rows"])
    for one, other in zip(last["fighters"], whole["fighters"], strict=True):
        for track in ("places", "health", "states"):
            assert one[track][-1][1] == other[track][-1][1]
    assert "blessed" in last["fighters"][0]["conditions"][-1][1]


@pytest.mark.parametrize("on_show", [400, 1])
def test_the_players_see_a_monster_hurt_against_its_new_total(live, monkeypatch, on_show):
    monkeypatch.setattr(recent, "RECENT", on_show)
    live.give("hp", who="Bob", hp=100)
    live.give("hurt", who="Bob", amount=60)
    live.order(des.Order("wait", ticks=5))
    live.give("delay", who="Ann", length=1)
    bob = screens.for_the_players(live)["replay"]["fighters"][1]
    assert bob["grades"][bob["health"][-1][1]] == "bloodied"
