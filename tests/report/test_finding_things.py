"""A reader finds the turning points, the fighting and the story's words, in either theme."""

import io

import pytest
from arena import brawl
from duels import duel, swordsman
from looking import colour_at, on_field, on_lane, written_on
from PIL import Image
from playwright.sync_api import expect

import des

DARK_CARD = (24, 28, 35)
SWINGER = {"weapons": ["longsword"], "ac": 11, "attack_bonus": 0, "agent": "default"}


@pytest.fixture(scope="module")
def sweep():
    fight = duel(swordsman(2), swordsman(2))
    return des.sweep(fight, {"a.hp": [1, 2, 3, 4]}, n=10, seed=1, workers=1)


def test_a_turning_point_on_the_first_tick_is_drawn_and_reached_in_every_way(show):
    """Whoever goes first is all but sure to win, so initiative moves the chances far from 50%."""
    killer = {"hp": 1, "ac": 0, "weapons": [{"base": "club", "damage": 9}], "agent": "default"}
    fight = brawl({"a": killer}, {"b": killer}, ruleset="rounds")
    run = des.run(fight, seed=1, chances=True, forks=40, workers=1)
    turn = run.turning_points[0]
    assert turn.tick == 0
    page = show(run)
    # Both lines start near 50%, to the left of the first tick.
    lead_in = """(percents) => {
        replay.view.redraw();
        const { chart, axis } = replay;
        const [top, bottom] = percents.map((percent) => chart.y(percent));
        const area = chart.linesPen.context.getImageData(axis.left - 8, top, 1, bottom - top);
        return Math.max(...area.data.filter((_, at) => at % 4 === 3));
    }"""
    assert page.evaluate(lead_in, [75, 25]) > 200
    flag = page.locator("#flags button").first
    assert min(flag.bounding_box()[side] for side in ("width", "height")) >= 24
    flag.focus()
    expect(page.locator("#tip")).to_contain_text(turn.text)
    page.keyboard.press("End")
    for _ in run.turning_points:
        page.keyboard.press("j")
    expect(page.locator("#scrubber")).to_have_value("0")
    page.fill("#search", "turning point")
    expect(page.locator("#events .row")).to_have_count(len(run.turning_points))


def test_the_chance_of_a_draw_has_a_line(show):
    """Both land their blows at once, so a third of these fights end with nobody standing."""
    run = des.run(duel(swordsman(1), swordsman(1)), seed=1, chances=True, forks=40, workers=1)
    percent = round(100 * run.chances[0].draws.rate)
    assert percent > 0
    expect(show(run).locator("#readings li", has_text="draw")).to_have_text(f"draw {percent}%")


def test_a_study_leaves_the_keys_alone_until_its_replay_is_in_sight(show, sweep):
    page = show(sweep, viewport={"width": 1000, "height": 500})
    page.evaluate("""() => {
        window.taken = [];
        addEventListener("keydown", (key) => taken.push(key.defaultPrevented));
    }""")
    page.keyboard.press("End")
    assert page.evaluate("[taken, replay.view.time]") == [[False], 0]
    page = show(sweep, "#tick=3", viewport={"width": 1000, "height": 500})
    expect(page.locator("#field")).to_be_in_viewport()
    page.keyboard.press("Home")
    expect(page.locator("#scrubber")).to_have_value("0")


def test_the_dark_theme_is_remembered_and_shows_a_plots_bands(show, sweep):
    page = show(sweep)
    page.keyboard.press("t")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    plot = Image.open(io.BytesIO(page.locator("figure img").first.screenshot())).convert("RGB")
    counts = sorted(plot.getcolors(1 << 24), reverse=True)
    (_, ground), *bands = counts[:3]  # after the ground, the bands have the most pixels
    assert ground == DARK_CARD
    for _, band in bands:
        assert sum(band) - sum(DARK_CARD) > 60


def test_a_count_that_wraps_names_its_lap(show):
    """The count goes from 100 back to 0, so 130 ticks end on 29."""
    page = show(des.run(brawl({"a": {}}, {"b": {}}, ruleset="combat-time", time_limit=130)))
    expect(page.locator("#end")).to_have_text("ends at tick 29, lap 2")
    expect(page.locator("#story .when").last).to_have_text("tick 29, lap 2")
    labels = [text for text, _ in sorted(written_on(page, "#ruler"), key=lambda one: one[1])]
    assert labels[labels.index("lap 2") + 1] == labels[labels.index("0") + 1]


def test_hits_and_misses_are_told_apart_by_search_and_in_the_dark(show):
    archer = SWINGER | {"weapons": ["shortbow"], "hp": 99, "speed": 0}
    target = {"hp": 12, "ac": 13}
    run = des.run(brawl({"a": archer}, {"b": target}, distance=30), seed=1)
    ticks = {hit: [e["tick"] for e in run.events if e.get("hit") is hit] for hit in (True, False)}
    assert ticks[True]
    assert ticks[False]
    page = show(run, color_scheme="dark")
    for words, kinds in [
        ("miss", ["attack"] * len(ticks[False])),  # though every shot is a `missile`
        ("misses", ["attack"] * len(ticks[False])),
        ("hit", ["attack"] * len(ticks[True])),
        ("b falls", ["down"]),
        ("victory", ["story"]),
    ]:
        page.fill("#search", words)
        expect(page.locator("#events .kind")).to_have_text(kinds)
    assert colour_at(page, "#bars", on_lane(page, ticks[True][0], 0)) == "#e8283c"
    middle_of_miss = on_lane(page, ticks[False][0], 0)
    middle_of_miss["x"] += 0.5
    assert colour_at(page, "#bars", middle_of_miss) not in ("#181c23", "#e9ecf1", "#e8283c")


def test_the_field_stays_on_the_melee_when_one_runs_off(show):
    runner = {"orders": [{"do": "move", "away_from": "a", "distance": 300}], "at": [20, 0]}
    west = {"a": SWINGER | {"hp": 500, "at": [0, 0]}}
    east = {"b": SWINGER | {"hp": 500, "at": [5, 0]}, "runner": runner}
    page = show(des.run(brawl(west, east, time_limit=150), seed=1), "#tick=140")
    size = page.locator("#field").bounding_box()

    def gap_if_both_are_seen():
        page.evaluate("replay.view.redraw()")
        a, b = on_field(page, 0, 0), on_field(page, 5, 0)
        assert all(0 < one["x"] < size["width"] and 0 < one["y"] < size["height"] for one in (a, b))
        return abs(b["x"] - a["x"]) + abs(b["y"] - a["y"])

    assert gap_if_both_are_seen() >= 22
    assert "runner" in dict(written_on(page, "#tokens"))  # at the edge
    for _ in range(4):
        page.click("#field-out")
    whole = gap_if_both_are_seen()
    assert whole < 14
    for _ in range(2):
        page.click("#field-in")
    assert gap_if_both_are_seen() == pytest.approx(4 * whole)
    page.click("#field-reset")
    expect(page.locator("#field-reset")).to_be_hidden()


def test_no_label_covers_a_token_in_a_crowd(show):
    block = {f"post {x}{y}": {"at": [5 * x, 5 * y]} for x in range(5) for y in range(5)}
    page = show(des.run(brawl(block, {"b": {"at": [25, 0]}}, time_limit=5)))
    page.select_option("#who", "post 22")
    left, right, middle = dict(written_on(page, "#tokens"))["post 22"]
    for member in block.values():
        token = on_field(page, *member["at"])
        assert not (left - 8 < token["x"] < right + 8 and abs(token["y"] - middle) < 14)


def test_each_action_of_a_turn_has_a_bar_to_point_at(show):
    fight = brawl({"a": SWINGER}, {"b": {"hp": 99}}, ruleset="rounds", distance=20)
    page = show(des.run(fight | {"time_limit": "2 rounds"}, seed=1))
    bars = page.evaluate("""() => replay.view.fight.fighters[0].spans.slice(0, 2).map(
        (span) => replay.timeline.lanes.bar(span))""")
    for (left, top, width, height), words in zip(bars, ["step", "longsword"], strict=True):
        assert width > 20
        page.hover("#playhead", position={"x": left + width - 2, "y": top + height / 2})
        expect(page.locator("#tip")).to_contain_text(words)
