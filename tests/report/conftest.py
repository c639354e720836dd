"""Pages open in real Chromium. Any console message, error or request fails the test."""

import pytest
from arena import JAB, duel
from looking import program
from playwright.sync_api import sync_playwright

import des

DESKTOP = {"viewport": {"width": 1280, "height": 1000}}
# Each new window would otherwise start pages of Chromium's own, which cost more than ours does.
UNWANTED = "InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
FLAGS = ["--disable-background-networking", "--disable-gpu", f"--disable-features={UNWANTED}"]


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def complaints():
    found = []
    yield found
    assert found == []


@pytest.fixture
def show(browser, complaints):
    """Open the page of a fight, a result or a file, on a desktop or on another `device`."""
    contexts = []

    def show(source, anchor="", **device):
        contexts.append(context := browser.new_context(offline=True, **DESKTOP | device))
        address = des.write_report(source).resolve().as_uri()

        def note_request(request):
            if request.url != address and not request.url.startswith("data:"):
                complaints.append(request.url)

        page = context.new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("request", note_request)
        page.goto(address + anchor)
        return page

    yield show
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def spoiled_shot():
    """`a` draws, nocks and pulls from 15. A jab lands on 20, so it pulls 20-40 and aims to 50."""
    archer = {"hp": 9, "weapons": ["longbow"], "orders": [{"do": "attack", "target": "b"}]}
    orders = [
        {"do": "wait", "ticks": 5},
        {"do": "cast", "with": "jab", "target": "a"},
        {"do": "move", "to": [60, 0]},
    ]
    caster = {"spells": [JAB | {"damage": 4}], "orders": orders, "at": [30, 0]}
    rules = {"interruption": "always"}
    return des.run(duel(archer | {"at": [0, 0]}, caster, rules=rules, time_limit=60), seed=1)
