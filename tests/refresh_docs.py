"""Once seeded fights have changed, `python tests/refresh_docs.py [PAGE ...]` mends the docs.

Each line that an example shows is replaced by the printed line that is most like it. With the
README, its fight is drawn again too. Then read the diff, as the prose may no longer fit.
"""

import contextlib
import re
import shlex
import shutil
import sys
import tempfile
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path

from arena import tickfight
from playwright.sync_api import sync_playwright
from test_docs import BLOCK, PAGES, ROOT

import des

IMAGES = ROOT / "docs" / "images"
SEEDED = re.compile(r"(\$ tickfight run --seed )\d+")
OPENING = re.compile(
    r"Ilsa's arrow hits Morwen for \d+\. Morwen loses the fireball, [\d.]+ s short\."
)


def first_example():
    """A short fight in which an arrow interrupts the fireball early on, and that wins it."""
    for seed in count(1):
        run = des.run(seed=seed)
        breaks = [line.text for line in run.story if line.kind == "break"]
        if breaks and OPENING.fullmatch(breaks[0]) and run.winner == "rangers" and run.seconds < 16:
            return run


def likeness(shown, printed):
    """Numbers may change, but a row's first cells say which row it is."""
    old, new = (" ".join(line.split()) for line in (shown, printed))
    shapes = (re.sub(r"[\d.,]+", "0", line) for line in (old, new))
    same_start = sum(new.startswith(old[:end]) for end in range(1, len(old) + 1))
    return SequenceMatcher(None, *shapes, autojunk=False).ratio() + min(same_start, 30) / 30


def refreshed(shown, printed):
    if all("..." in line or "".join(line.split()) in "".join(printed.split()) for line in shown):
        return shown
    left = dict(enumerate(printed.splitlines()))
    loose = {at for at, line in enumerate(shown) if not line.strip() or "..." in line}
    picked = {}
    for line in (line for at, line in enumerate(shown) if at not in loose):
        best = max(left, key=lambda at: likeness(line, left[at]))
        picked[best] = left.pop(best)
    in_order = (picked[at] for at in sorted(picked))
    return [line if at in loose else next(in_order) for at, line in enumerate(shown)]


def refresh_example(example):
    command, shown = re.fullmatch(r"((?:.*\\\n)*.*)\n((?s:.*))", example).groups()
    ran = tickfight(*shlex.split(command.replace("\\\n", ""), comments=True)[2:])
    if ran.status and not shown.startswith("error:"):
        sys.exit(f"{command}\nended with status {ran.status}\n{ran.err}")
    return "\n".join([command, *refreshed(shown.splitlines(), ran.out + ran.err), ""])


def refresh_page(page, seed):
    namespace = {"__name__": "example"}

    def refresh_block(block):
        language, title, body = block.groups()
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(body, namespace)
        elif language == "console":
            examples = re.split(r"^(?=\$ )", body, flags=re.MULTILINE)[1:]
            return block[0].replace(body, "".join(map(refresh_example, examples)))
        return block[0]

    text = SEEDED.sub(rf"\g<1>{seed}", page.read_text(encoding="utf-8"))
    page.write_text(BLOCK.sub(refresh_block, text), encoding="utf-8")
    for drawn in IMAGES.glob("*.svg"):  # those that an example draws
        if Path(drawn.name).exists() and f"images/{drawn.name}" in text:
            shutil.copy(drawn.name, drawn)


def draw(run):
    run.picture(IMAGES / "run.svg")
    broken = next(line.tick for line in run.story if line.kind == "break")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 1040})
        page.goto(f"{des.write_report(run).resolve().as_uri()}#tick={broken}")
        page.wait_for_selector("#story .break.now")
        page.screenshot(path=IMAGES / "report.png")


if __name__ == "__main__":
    example = first_example()
    for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            refresh_page(page, example.seed)
            if page.name == "README.md":
                draw(example)
