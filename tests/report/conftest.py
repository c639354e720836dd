"""Pages open in real Chromium. Any console message, error or request fails the test."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

import des

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture
def complaints():
    found = []
    yield found
    assert found == []


@pytest.fixture
def show(browser, complaints):
    """Open the page of a fight, a result or a file."""
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 1000})

    def show(source, anchor=""):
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
    context.close()
