"""Pages on a phone, by keyboard alone, on paper, and in WebKit."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
import urllib.request
from itertools import pairwise
from pathlib import Path

import pytest
from arena import brawl
from looking import on_field, on_lane, program, written_on
from matplotlib.image import imread
from playwright.sync_api import expect

import des
from des.show.plots import figures

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
GUARDS = [f"Captain Aldric of the {gate} Gate Regiment" for gate in ("North", "South")]


@pytest.fixture(scope="module")
def study():
    """25 rows, of which those with a strong `a` differ from the first."""
    armed = {"hp": 10, "ac": 12, "weapons": ["longsword"]}
    sides = {"west": {"members": {"a": armed}}, "east": {"members": {"b": armed}}}
    axes = {"a.hp": [1, 5, 10, 40, 200], "b.ac": [10, 11, 12, 13, 14]}
    return des.sweep({"distance": 5, "sides": sides}, axes, 40, seed=1, workers=1)


def swipe(page, selector, start, across, down):
    page.locator(selector).scroll_into_view_if_needed()
    box, tools = page.locator(selector).bounding_box(), page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 10, "touchEnd"]):
        x, y = box["x"] + start["x"] + across * step / 10, box["y"] + start["y"] + down * step / 10
        points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_tap_shows_a_tip_that_stays(show, spoiled_shot):
    page = show(spoiled_shot, **PHONE)
    page.tap("#tokens", position=on_field(page, 0, 0))
    expect(page.locator("#tip")).to_contain_text("9 of 9 hp")
    page.tap("#playhead", position=on_lane(page, 20, 0))
    expect(page.locator("#time")).to_have_text("2.0 s")
    expect(page.locator("#tip")).to_contain_text("Lost: 0.5 s")
    expect(page.locator("#tip")).to_be_in_viewport(ratio=1)
    page.tap("text=Timeline")
    expect(page.locator("#tip")).to_be_hidden()


def test_a_finger_scrolls_the_page_or_else_scrubs(show, spoiled_shot):
    page = show(spoiled_shot, **PHONE)
    page.locator("#playhead").scroll_into_view_if_needed()
    before = page.evaluate("scrollY")
    swipe(page, "#playhead", on_lane(page, 30, 1), 3, -120)
    assert page.evaluate("scrollY") > before
    assert page.evaluate("replay.view.time") == 0
    start, end = (on_lane(page, tick, 1) for tick in (10, 40))
    swipe(page, "#playhead", start, end["x"] - start["x"], 0)
    expect(page.locator("#time")).to_have_text("4.0 s")


def test_long_names_stay_apart_and_leave_room_on_a_phone(show):
    armed = {"hp": 112, "weapons": ["dagger"], "agent": "default", "at": [0, 0]}
    west = {GUARDS[0]: armed, GUARDS[1]: armed | {"at": [0, 5]}}
    run = des.run(brawl(west, {"b": {"at": [5, 0]}}, time_limit=30), seed=1)
    page = show(run, "#tick=30", **PHONE)
    page.select_option("#chart-of", "Hit points by combatant")
    names = [text for text, _ in written_on(page, "#bars")][:2]
    assert ["North" in names[0], "South" in names[1]] == [True, True]
    assert {"C1", "C2"} <= {text for text, _ in written_on(page, "#tokens")}
    assert [text for text, _ in written_on(page, "#playhead")][:2] == ["112", "112"]
    expect(page.locator("#readings .figure").first).to_have_text("112")
    widths = page.locator("#events .kind, #story .what").evaluate_all(
        "(cells) => cells.map((cell) => cell.clientWidth / Math.min(20, cell.textContent.length))"
    )
    assert min(widths) > 4  # pixels a letter
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_study_is_whole_and_readable_on_a_phone(show, study):
    page = show(study, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    boxes = page.locator("td:not(:empty)").evaluate_all(
        "(cells) => cells.map((cell) => cell.getBoundingClientRect().toJSON())"
    )
    table = page.locator(".table").bounding_box()
    assert len(boxes) == 25 * 7 - 1
    assert all(
        box["right"] <= 360 and box["bottom"] <= table["y"] + table["height"] for box in boxes
    )
    plot = page.locator("img")
    assert plot.bounding_box()["width"] / plot.evaluate("(image) => image.naturalWidth") > 0.8
    differ = [
        row[-1] for row in study.tables()[0].rows if "points" in row[-1] or "varies" in row[-1]
    ]
    assert differ
    expect(page.locator("tr.marked td:last-child")).to_have_text(differ)


def tab_to(page, name):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == name:
            return
    pytest.fail(f"Tab never reaches {name}")


def test_the_keyboard_alone_reaches_every_row_and_lane(show, spoiled_shot):
    page = show(spoiled_shot)
    tab_to(page, "story")
    for line in spoiled_shot.story:
        page.keyboard.press("ArrowDown")
        expect(page.locator("#story .now .what")).to_have_text([line.text])
        expect(page.locator("#time")).to_have_text(line.time)
    tab_to(page, "lanes")
    for hp in ("5 of 9 hp", "of 1000000 hp"):
        page.keyboard.press("ArrowDown")
        expect(page.locator("#tip")).to_contain_text(hp)
    page.keyboard.press("Escape")
    page.keyboard.press("Home")
    tab_to(page, "events")
    for event in (e for e in spoiled_shot.events if e["event"] not in ("phase", "move")):
        page.keyboard.press("ArrowDown")
        expect(page.locator("#events .now .kind")).to_have_text([event["event"]])
    expect(page.locator("#events .now")).to_be_in_viewport()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_printed_study_has_every_cell_and_its_plot(show, study, theme):
    page = show(study, color_scheme=theme)
    page.pdf(path="study.pdf", format="A4")
    subprocess.run([program("pdftotext"), "-raw", "study.pdf"], check=True)
    printed = "".join(Path("study.txt").read_text("utf-8").split())
    places = [printed.find("".join("".join(row).split())) for row in study.tables()[0].rows]
    assert all(0 <= first < second for first, second in pairwise(places))
    (plot,) = figures(study).values()
    assert "".join(cell.get_text() for cell in plot.axes[0].texts) in printed

    subprocess.run(
        [program("pdftoppm"), *["-png", "-r", "40", "-singlefile", "study.pdf", "page"]], check=True
    )
    red, _, blue = imread("page.png")[..., :3].transpose(2, 0, 1)
    assert (blue - red > 0.2).mean() > 0.02  # the heat map's won cells
    assert (red > 0.9).mean() > 0.5  # on white paper
    expect(page.locator("html")).to_have_attribute("data-theme", theme)


def test_a_printed_fight_has_its_bars_and_its_whole_story(show):
    swinger = {"weapons": ["dagger"], "agent": "default"}
    run = des.run(brawl({"a": swinger}, {"b": swinger}, time_limit=500), seed=1)
    show(run, color_scheme="dark").pdf(path="fight.pdf", format="A4")
    subprocess.run([program("pdftotext"), "fight.pdf"], check=True)
    assert Path("fight.txt").read_text("utf-8").count("'s dagger") == len(run.story) - 4 > 80
    subprocess.run([program("pdftoppm"), "-png", "-r", "40", "fight.pdf", "page"], check=True)
    pages = [imread(page) for page in Path().glob("page-*.png")]
    assert sum((page[..., 0] - page[..., 2] > 0.5).sum() for page in pages) > 1000  # swings


def eventually(question, seconds=60):
    for _ in range(10 * seconds):
        with contextlib.suppress(OSError):
            if answer := question():
                return answer
        time.sleep(0.1)
    pytest.fail("WebKit never got there")


@pytest.fixture(scope="module")
def webkit():
    """Sends a WebDriver command. Playwright can drive only its own build of WebKit."""
    command = [program("xvfb-run"), "--auto-servernum", program("WebKitWebDriver")]
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(path, **body):
        url = f"http://127.0.0.1:{port}/session{path}"
        with direct.open(url, json.dumps(body).encode(), timeout=120) as answer:
            return json.load(answer)["value"]

    with subprocess.Popen([*command, f"--port={port}"], start_new_session=True) as driver:
        try:
            session = eventually(lambda: send("", capabilities={}))["sessionId"]
            yield lambda path, **body: send(f"/{session}/{path}", **body)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


@pytest.mark.parametrize("kind", ["fight", "study"])
def test_a_page_opens_and_plays_in_webkit(webkit, kind, study):
    def ask(script):
        return webkit("execute/sync", script=f"return {script}", args=[])

    source = study if kind == "study" else des.run("skirmish", seed=1, ruleset="cast-bar")
    webkit("url", url=des.write_report(source).resolve().as_uri())
    ask("addEventListener('error', ({ message }) => (window.failure = message))")
    ask("replay.view.change({ speed: 10 })")
    (button,) = webkit("element", using="css selector", value="#play").values()
    webkit(f"element/{button}/click")
    seconds = source.typical.seconds if kind == "study" else source.seconds
    eventually(lambda: ask("document.getElementById('time').textContent") == f"{seconds:.1f} s")
    eventually(lambda: ask("document.querySelector('#story .now.end')"))
    colours = """new Set(new Uint32Array(
        document.getElementById('bars').getContext('2d').getImageData(0, 0, 600, 90).data.buffer
    )).size"""
    assert ask(colours) > 10
    assert ask("[...document.images].map((plot) => plot.naturalWidth > 0)") == [True] * (
        kind == "study"
    )
    assert ask("window.failure ?? ''") == ""
