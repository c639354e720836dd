"""The page, driven as a reader would drive it."""

import pytest
from arena import RULESETS, brawl, duel
from looking import colour_at, on_field, on_lane
from playwright.sync_api import expect

import des
from des.show.palette import phase_colours

HOSTILE = [
    *("</script><b>", "<img src=x onerror=alert(1)>", "<!--<script>", "{{ 7 * 7 }}"),
    *("__proto__", "a'b\"c", "$x$", "ゴブリン"),
]


def test_it_plays_pauses_and_stops_at_the_end(show, spoiled_shot):
    page = show(spoiled_shot)
    page.select_option("#speed", "0.25")
    page.get_by_label("Play", exact=True).click()
    expect(page.locator("#time")).not_to_have_text("0.0 s")
    page.get_by_label("Pause").click()
    expect(page.locator("#play")).to_have_attribute("aria-label", "Play")
    assert 0 < int(page.input_value("#scrubber")) < 60
    page.select_option("#speed", "100")
    page.click("#play")
    expect(page.locator("#time")).to_have_text("6.0 s")
    expect(page.locator("#play")).to_have_attribute("aria-label", "Play")


def test_keys_step_through_the_fight(show, spoiled_shot):
    page = show(spoiled_shot)
    for key, time in [
        ("ArrowRight", "0.5 s"),
        ("ArrowRight", "1.0 s"),
        ("Shift+ArrowRight", "1.1 s"),
        ("n", "2.0 s"),
        ("ArrowLeft", "1.5 s"),
        ("End", "6.0 s"),
        ("p", "2.0 s"),
        ("Home", "0.0 s"),
    ]:
        page.keyboard.press(key)
        expect(page.locator("#time")).to_have_text(time)


def test_the_scrubber_the_lanes_the_field_and_the_story_keep_one_time(show, spoiled_shot):
    page = show(spoiled_shot, "#tick=19")
    archer = on_field(page, 0, 0)
    page.hover("#tokens", position=archer)
    expect(page.locator("#tip")).to_contain_text("9 of 9 hp")
    page.fill("#scrubber", "20")
    expect(page.locator("#story .now").first).to_contain_text("jab")
    page.hover("#tokens", position=archer | {"x": archer["x"] + 1})
    expect(page.locator("#tip")).to_contain_text("5 of 9 hp")

    # `b` sprints from 30 ft to 60 ft between ticks 20 and 30.
    goal = on_field(page, 60, 0, below=11)
    east = page.evaluate("replay.view.fight.sides[1].colour")
    assert colour_at(page, "#tokens", goal) != east
    page.click("#playhead", position=on_lane(page, 33, 1))
    expect(page.locator("#scrubber")).to_have_value("33")
    assert colour_at(page, "#tokens", goal) == east


def test_bars_are_drawn_when_and_as_the_phases_were(show, spoiled_shot):
    page = show(spoiled_shot)
    colours = phase_colours(["draw", "nock", "pull", "aim", "cast"])
    for tick, row, phase in [(1, 0, "draw"), (11, 0, "nock"), (39, 0, "pull"), (41, 0, "aim")]:
        assert colour_at(page, "#bars", on_lane(page, tick, row)) == colours[phase]
    assert colour_at(page, "#bars", on_lane(page, 17, 0, 0.42)) != colours["pull"]  # lost
    page.keyboard.press("End")
    page.keyboard.press("+")
    assert colour_at(page, "#bars", on_lane(page, 31, 0)) == colours["pull"]
    assert on_lane(page, 30, 0)["x"] == page.evaluate("replay.axis.left")


def test_an_interrupt_leads_to_its_cause(show, spoiled_shot):
    page = show(spoiled_shot)
    page.click("#playhead", position=on_lane(page, 20, 0))
    expect(page.locator("#tip")).to_contain_text("jab")
    expect(page.locator("#tip")).to_contain_text("Lost: 0.5 s")
    expect(page.locator("#tip")).to_contain_text("Why b acted")
    expect(page.locator("#events .now .kind")).to_have_text(["interrupt"])


def test_events_are_filtered_and_show_their_reasons(show, spoiled_shot):
    page = show(spoiled_shot)
    page.select_option("#kind", "Decisions")
    reasons = [e["reason"] for e in spoiled_shot.events if e["event"] == "action"]
    expect(page.locator("#events .why")).to_have_text([f"because: {why}" for why in reasons])
    page.select_option("#kind", "phase")
    page.select_option("#who", "a")
    expect(page.locator("#events .row")).to_have_count(5)
    page.fill("#search", "PULL")
    expect(page.locator("#events .when")).to_have_text(["1.5 s", "2.0 s"])
    page.locator("#events .row").last.click()
    expect(page.locator("#time")).to_have_text("2.0 s")


def test_hit_points_add_up_by_side(show):
    run = des.run("skirmish", seed=2)
    sides = {e["actor"]: e["side"] for e in run.events if e["event"] == "join"}
    left = {e.get("target") or e["actor"]: max(0, e["hp"]) for e in run.events if "hp" in e}
    expected = [sum(left[n] for n in sides if sides[n] == side) for side in run.scenario.sides]
    page = show(run)
    page.keyboard.press("End")
    expect(page.locator("#readings .figure")).to_have_text(list(map(str, expected)))


def test_the_map_is_drawn(show):
    page = show(des.run(duel({"at": [0, 0]}, {"at": [0, 5]}, map=[".#~", ".+."]), seed=1))
    expect(page.locator("#ground-legend")).to_contain_text("wallwatercover")
    drawn = [
        colour_at(page, "#ground", on_field(page, *at, below=12))
        for at in ([5, 0], [10, 0], [5, 5])
    ]
    assert drawn == ["#4b5361", "#b4d8f2", "#b9a06a"]


def test_the_field_zooms_in_on_the_picked_combatant(show, spoiled_shot):
    page = show(spoiled_shot)
    page.select_option("#who", "a")
    page.click("#field-in")
    middle = page.locator("#field").evaluate(
        "(f) => ({x: f.clientWidth / 2, y: f.clientHeight / 2 + 12})"
    )
    assert colour_at(page, "#tokens", middle) == page.evaluate("replay.view.fight.sides[0].colour")


def test_the_theme_follows_the_system_and_the_reader(show, spoiled_shot):
    page = show(spoiled_shot)
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".timeline")).to_have_css("background-color", "rgb(24, 28, 35)")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert colour_at(page, "#bars", on_lane(page, 57, 1, 0.2)) == "#181c23"
    page.keyboard.press("t")
    assert colour_at(page, "#bars", on_lane(page, 57, 1, 0.2)) == "#ffffff"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_moment_draws_on_a_narrow_screen(show, ruleset):
    run = des.run("skirmish", seed=5, ruleset=ruleset)
    page = show(run)
    page.set_viewport_size({"width": 360, "height": 700})
    page.evaluate("""() => {
        const { view, view: { fight } } = replay;
        for (const event of fight.signed) {
            describeEvent(fight, event);
            view.seek(event.tick, event);
            view.redraw();
        }
        for (const { spans } of fight.fighters) spans.forEach((span) => describeSpan(fight, span));
    }""")
    page.keyboard.press("End")
    expect(page.locator("#time")).to_have_text(run.story[-1].time.split(", second")[0])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_long_fight_of_many_opens_zoomed_in_and_pages_its_events(show):
    swinger = {"weapons": ["dagger"], "agent": "default", "count": 9}
    run = des.run(brawl({"a": swinger}, {"b": swinger}, time_limit=3000), seed=1)
    page = show(run)
    assert page.evaluate("replay.view.to") < 3000
    page.keyboard.press("End")
    expect(page.locator("#events .row").last).to_contain_text("300.0 s")
    assert page.locator("#events .row").count() <= 100
    assert page.evaluate("replay.view.to") == 3000
    page.locator("#events").get_by_text("Earlier").click()
    expect(page.locator("#events .row").last).not_to_contain_text("fight_end")
    page.locator("#events").get_by_text("Later").click()
    expect(page.locator("#events .row").last).to_contain_text("fight_end")


def test_hostile_names_stay_text(show):
    armed = {"weapons": [{"base": "dagger", "name": HOSTILE[1]}], "agent": "default", "hp": 3}
    west, east = (dict.fromkeys(names, armed) for names in (HOSTILE[:4], HOSTILE[4:]))
    scenario = brawl(west, east, name=HOSTILE[0])
    scenario["sides"] = dict(zip(HOSTILE[:2], scenario["sides"].values(), strict=True))
    page = show(des.run(scenario, seed=1))
    page.hover("#playhead", position=on_lane(page, 5, 0))
    expect(page.locator("#tip")).to_contain_text(f"{HOSTILE[0]}: {HOSTILE[1]}")
    expect(page.locator("h1")).to_have_text(HOSTILE[0])
    expect(page.locator("#who option")).to_have_text(["Everyone", *HOSTILE])
    expect(page.locator("#events .who").first).to_have_text(HOSTILE[0])
    expect(page.locator("#story")).to_contain_text(HOSTILE[1])
    expect(page.locator("img, b:not(#time)")).to_have_count(0)


def test_the_policy_stops_any_other_script(show, spoiled_shot, complaints):
    page = show(spoiled_shot)
    with page.expect_console_message():
        page.evaluate("() => { document.body.append(element('script', '', 'window.ran = 1')); }")
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in complaints.pop()


STUDIES = {
    "odds": lambda fight: des.odds(fight, 20, seed=1, workers=1),
    "sweep": lambda fight: des.sweep(fight, {"a.hp": [5, 20]}, n=20, seed=1, workers=1),
    "balance": lambda fight: des.balance(
        fight, {"a.hp": "1..30"}, {"west": 0.5}, n=40, seed=1, workers=1
    ),
    "tournament": lambda fight: des.tournament(fight, ["default", "idle"], n=10, seed=1, workers=1),
}


@pytest.mark.parametrize("study", STUDIES)
def test_a_saved_study_shows_plots_tables_and_its_typical_fight(show, study):
    armed = {"hp": 10, "ac": 12, "weapons": ["longsword"]}
    sides = {"west": {"members": {"a": armed}}, HOSTILE[1]: {"members": {HOSTILE[0]: armed}}}
    result = STUDIES[study]({"distance": 5, "sides": sides})
    result.save("study.json")
    page = show("study.json")
    expect(page.locator(".headline")).to_have_text(result.headline())
    cells = [cell for table in result.tables() for row in table.rows for cell in row]
    assert page.locator("td").all_text_contents() == cells
    widths = page.locator("img").evaluate_all("(plots) => plots.map((plot) => plot.naturalWidth)")
    assert widths
    assert all(widths)
    page.locator(".replay").evaluate("(replay) => replay.scrollIntoView()")
    page.keyboard.press("End")
    expect(page.locator("#time")).to_have_text(f"{result.typical.seconds:.1f} s")


def test_each_fight_of_a_day_can_be_opened(show):
    def fight(foe):
        return {"name": foe, "sides": {"foes": {"members": {foe: {"hp": 1, "agent": "idle"}}}}}

    party = {"party": {"members": {"Ann": "fighter"}}}
    page = show(des.run({"sides": party, "encounters": [fight("rat"), fight("toad")]}, seed=1))
    expect(page.locator("#story")).to_contain_text("against rat")
    page.get_by_role("button", name="Fight 2 of 2: toad").click()
    expect(page.locator("#story")).to_contain_text("against toad")
    expect(page.locator(".day [aria-pressed=true]")).to_have_text("Fight 2 of 2: toad")
