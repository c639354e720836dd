"""The replay says what the log says, in the ruleset's words, and keeps up with the reader."""

import json
import re

import pytest
from arena import JAB, brawl, duel
from every_rule import FIGHTS
from looking import colour_at, on_field, on_lane, written_on
from playwright.sync_api import expect

import des
from des.show.pages.replay import replay

SHOOT = {"do": "attack", "target": "b"}


def played(name):
    return des.run(FIGHTS[name], seed=1)


def test_a_bar_ends_at_its_stop(show):
    waiter = {"orders": [{"do": "wait", "ticks": 50, "until": "b.casting"}]}
    caster = {"spells": [JAB], "orders": [{"do": "wait", "ticks": 10}, {"do": "cast"}]}
    page = show(des.run(duel(waiter, caster, time_limit=60), seed=1))
    page.hover("#playhead", position=on_lane(page, 5, 0))
    expect(page.locator("#tip")).to_contain_text("for 1.0 s (planned: 5.0 s)")
    assert colour_at(page, "#bars", on_lane(page, 33, 0)) == "#f6f7f9"


@pytest.mark.parametrize("instead", [{"do": "abort"}, {"do": "defend"}])
def test_a_grey_cross_gives_the_reason_for_giving_up(show, instead):
    timid = {
        "lines": [{"do": "cast", "if": "hp == max_hp"}],
        "reactions": [{"when": "hit", **instead}],
    }
    jabber = {"spells": [JAB], "orders": [{"do": "cast"}]}
    mage = {"spells": "fireball", "agent": "timid"}
    rules = {"interruption": "never"}
    run = des.run(duel(jabber, mage, agents={"timid": timid}, rules=rules, time_limit=40), seed=1)
    page = show(run)
    page.hover("#playhead", position=on_lane(page, 15, 1))
    expect(page.locator("#tip")).to_contain_text(re.compile(f"Why b gave up: .*{instead['do']}"))
    page.select_option("#kind", "Decisions")
    kinds = [e["event"] for e in run.events if e["event"] in ("action", "choice", "abort")]
    expect(page.locator("#events .kind")).to_have_text(kinds)


def test_after_a_switch_a_bar_names_the_new_target(show):
    archer = {"weapons": ["longbow"], "agent": "shooter", "at": [0, 0]}
    jabber = {"spells": [JAB], "orders": [{"do": "cast", "target": "b"}], "at": [0, 10]}
    east = {"b": {"hp": 1, "at": [40, 0]}, "d": {"at": [90, 0]}}
    agents = {"shooter": {"lines": [{"do": "attack", "target": "nearest enemy"}]}}
    run = des.run(brawl({"a": archer, "c": jabber}, east, agents=agents, time_limit=46), seed=1)
    assert [e["target"] for e in run.events if e["event"] == "switch"] == ["d"]
    page = show(run)
    for tick, target in [(5, "b"), (40, "d")]:
        page.hover("#playhead", position=on_lane(page, tick, 0))
        expect(page.locator("#tip")).to_contain_text(f"a: longbow → {target}")


def test_a_tip_keeps_up_with_play(show, spoiled_shot):
    page = show(spoiled_shot)
    page.select_option("#speed", "30")
    page.evaluate("document.activeElement.blur()")
    page.hover("#tokens", position=on_field(page, 0, 0))
    expect(page.locator("#tip")).to_contain_text("9 of 9 hp")
    page.keyboard.press("Space")
    expect(page.locator("#tip")).to_contain_text("5 of 9 hp")


def test_the_address_and_the_playhead_follow_each_other(show, spoiled_shot):
    page = show(spoiled_shot)
    page.evaluate("location.hash = 'tick=48'")
    expect(page.locator("#time")).to_have_text("4.8 s")
    page.keyboard.press("End")
    expect(page).to_have_url(re.compile("#tick=60$"))


@pytest.mark.parametrize(
    ("ruleset", "tick", "unit"),
    [
        ("combat-time", "1s", "tick"),
        ("tccs", "native", "Initiative"),
        ("phased", "1s", "phase|round"),
    ],
)
def test_every_time_is_in_the_rulesets_unit(show, ruleset, tick, unit):
    page = show(des.run("mirror", seed=1, ruleset=ruleset, tick=tick))
    page.select_option("#kind", "Everything")
    tips = page.evaluate("""() => {
        const { fight } = replay.view;
        const spans = fight.fighters.flatMap(({ spans }) => spans);
        return [
            ...fight.signed.flatMap((event) => describeEvent(fight, event)),
            ...spans.flatMap((span) => describeSpan(fight, span)),
        ].filter(Boolean).join("\\n");
    }""")
    said = "\n".join([tips, *page.locator(".clock, #events, #story").all_inner_texts()])
    lengths = re.findall(
        r"([\d.]+)\s(s|ticks?|Initiatives?|phases?|rounds?)\b", said.replace("\n", ";")
    )
    assert lengths
    assert all(number.isdigit() and re.match(unit, word) for number, word in lengths)


def test_a_length_on_a_clock_that_does_not_divide_the_phase_is_whole():
    caster = {"spells": "fireball", "orders": [{"do": "cast"}]}
    stories = [
        [
            line.text
            for line in des.run(duel(caster, caster), seed=1, ruleset="phased", tick=t).story
        ]
        for t in ("native", "1s", "1.4s")
    ]
    assert stories[0] == stories[1] == stories[2]


def test_a_fall_is_told_after_the_spell_that_dealt_it():
    curse = {"name": "curse", "level": 0, "condition": "cursed", "harmful": True}
    west = {
        name: {"spells": [spell], "orders": [{"do": "cast", "target": "b"}]}
        for name, spell in [("a", curse), ("c", JAB)]
    }
    told = [line.text for line in des.run(brawl(west, {"b": {"hp": 1}}), seed=1).story]
    assert "c's jab hits b for 1. b falls." in told


def test_a_delayed_phase_is_one_longer_bar(show):
    page = show(played("stagger"))
    page.hover("#playhead", position=on_lane(page, 11, 1))
    expect(page.locator("#tip")).to_contain_text("hum from 0 s, for 12 s (planned: 10 s)")
    before, added = (colour_at(page, "#bars", on_lane(page, t, 1, 0.8)) for t in (9, 11))
    assert before != added


def test_a_pushed_token_moves_and_one_that_fled_is_gone(show):
    page = show(played("shove"))
    east = page.evaluate("replay.view.fight.sides[1].colour")
    assert colour_at(page, "#tokens", on_field(page, 15, 0, below=11)) == east
    page = show(played("rout"), "#tick=4")
    assert colour_at(page, "#tokens", on_field(page, 5, 0, below=11)) == "#000000"
    expect(page.locator("#sides")).to_contain_text("east: 0 of 1 up, 1 fled")
    expect(page.locator("#readings")).to_contain_text("east 0")


def test_a_large_token_and_a_cone_cover_their_squares(show):
    breath = {"name": "breath", "level": 0, "damage": 1, "cone": 20}
    ogre = {"size": "large", "at": [0, 0], "spells": [breath], "orders": [{"do": "cast"}]}
    page = show(des.run(duel(ogre, {"at": [20, 0]}, time_limit=20), seed=1))
    west = page.evaluate("replay.view.fight.sides[0].colour")
    assert [colour_at(page, "#tokens", on_field(page, x, 2.5)) for x in (0, 5)] == [west] * 2
    page.fill("#scrubber", "15")
    inside, outside = (colour_at(page, "#tokens", on_field(page, x, 9)) for x in (17, -3))
    assert inside != outside == "#000000"


def test_a_pool_has_a_chart(show):
    page = show(played("poison"))
    page.select_option("#chart-of", "focus")
    for tick, level in [(9, 6), (10, 4), (30, 5)]:
        page.fill("#scrubber", str(tick))
        expect(page.locator("#readings")).to_have_text(f"a {level}")


def test_damage_over_time_leads_back_to_its_trigger(show):
    page = show(played("poison"))
    page.hover("#playhead", position=on_lane(page, 15, 1, 0.18))
    expect(page.locator("#tip")).to_contain_text("Poisoned: b takes 2 poison damage.")


def test_a_reading_sits_on_its_own_line_or_only_in_the_legend(show):
    west = {"a": {"hp": 100}, "b": {"hp": 50}, "c": {"hp": 49}}
    page = show(des.run(brawl(west, {"d": {"hp": 10}}, time_limit=9), seed=1))
    page.select_option("#chart-of", "Hit points by combatant")
    expect(page.locator("#readings li")).to_have_text(["a 100", "b 50", "c 49", "d 10"])
    heights = {text: place[2] for text, place in written_on(page, "#chart-now")}
    assert heights == page.evaluate("({'a 100': replay.chart.y(100), 'd 10': replay.chart.y(10)})")


def test_the_picked_one_of_a_hundred_is_followed(show):
    runner = {"at": [0, -40], "orders": [{"do": "move", "to": [200, -40]}]}
    page = show(des.run(brawl({"a": {"count": 98}}, {"b": {}, "z": runner}, time_limit=90), seed=1))
    page.select_option("#who", "z")
    for _ in range(3):
        page.click("#field-in")
    page.keyboard.press("End")
    expect(page.locator("#lanes-shown")).to_contain_text("–100 of 100")
    page.evaluate("replay.view.redraw()")
    place, field = on_field(page, 200, -40), page.locator("#field").bounding_box()
    assert 0 < place["x"] < field["width"]
    assert 0 < place["y"] < field["height"]


def test_the_parts_draw_a_fight_that_grows(show, spoiled_shot):
    def load(until):
        events = [event for event in spoiled_shot.events if event["tick"] <= until]
        data = json.dumps(replay(spoiled_shot.scenario, events))
        page.evaluate("(data) => replay.view.load(new Fight(JSON.parse(data)))", data)

    page = show(spoiled_shot)
    page.select_option("#who", "a")
    load(15)
    expect(page.locator("#end")).to_have_text("ends at 1.5 s")
    expect(page.locator("#story")).not_to_contain_text("hits a")
    load(30)
    page.keyboard.press("End")
    expect(page.locator("#story")).to_contain_text("jab hits a")
    expect(page.locator("#readings")).to_contain_text("west 5")
    expect(page.locator("#who")).to_have_value("a")
