"""Runs the examples in the README and the docs, each page from top to bottom in a fresh folder.

A fenced block with a `title` is saved under that name, and a plain `python` block is executed. In
a `console` block each command is run, and must print the lines shown under it; `...` is anything.
"""

import re
import shlex
from pathlib import Path

import pytest
from arena import tickfight

ROOT = Path(__file__).parent.parent
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])
BLOCK = re.compile(r'^```(\w+)(?: title="(.+)")?\n((?s:.*?))^```$', re.MULTILINE)


def name(page):
    return str(page.relative_to(ROOT))


def check_session(session):
    for example in re.split(r"^\$ ", session.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        program, *arguments = shlex.split(command, comments=True)
        assert program == "tickfight"
        ran = tickfight(*arguments)
        assert ran.status == (2 if shown and shown[0].startswith("error:") else 0), ran.err
        printed = "".join((ran.out + ran.err).split())
        for line in shown:
            pattern = ".*".join(map(re.escape, "".join(line.split()).split("...")))
            assert re.search(pattern, printed), f"$ {command}\nlacks: {line}\n{ran.out}{ran.err}"


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_examples_run_and_print_what_is_shown(page):
    namespace = {"__name__": "example"}
    for language, title, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(compile(body, name(page), "exec"), namespace)
        elif language == "console":
            check_session(body)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [
        name(page) for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ] == []


def anchors(page):
    headings = re.findall(
        r"^#+ (.+)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE
    )
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_to_a_section_leads_to_just_one(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
    assert [
        f"{path}#{anchor}"
        for path, anchor in links
        if anchors(page.parent / (path or page.name)).count(anchor) != 1
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_sweep_that_is_shown_finds_a_difference(page):
    """A change to the agents can flatten an example, and refreshing its output would hide that."""
    sweeps = re.findall(
        r"^\$ (tickfight sweep .*)\n((?:[^$`].*\n)+)", page.read_text("utf-8"), re.MULTILINE
    )
    assert [command for command, shown in sweeps if not re.search(r"\([+-]\d", shown)] == []
