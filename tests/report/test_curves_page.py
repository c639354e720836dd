"""The page of a log of many fights."""

from pathlib import Path

from arena import JAB, brawl, tickfight

import des

NAME = "<img src=x onerror=alert(1)>"


def jabbing():
    """`b` falls to jabs of 1d4, each of which takes 1.5 s."""
    orders = [{"do": "cast", "with": "jab", "target": "b", "repeat": 8}]
    caster = {"spells": [JAB | {"damage": "1d4"}], "orders": orders}
    return brawl({NAME: caster}, {"b": {"hp": 8}}, name=NAME)


def test_the_page_has_every_plot_and_opens_the_fights_that_it_lists(show):
    des.odds(jabbing(), 30, seed=1, workers=1, log="l.jsonl")
    lengths = [fight.events[-1]["tick"] for fight in des.LogReader("l.jsonl")]
    page = show("l.jsonl", viewport={"width": 390, "height": 800})
    assert page.inner_text("h1") == NAME
    assert page.evaluate("[...document.images].filter((one) => one.naturalWidth).length") == 6
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.evaluate("replay.view.fight.last") == sorted(lengths)[14]
    button = page.locator(".day li", has_text="Longest").locator("button")
    assert button.inner_text() == f"Fight {lengths.index(max(lengths))}"
    with page.expect_event("load"):
        button.click()
    assert page.evaluate("replay.view.fight.last") == max(lengths)
    assert 0 <= button.bounding_box()["y"] < 800  # the page has not jumped back to its top


def test_a_large_sweep_is_pooled_and_one_variant_can_be_chosen():
    des.sweep(jabbing(), {"b.hp": list(range(1, 10))}, 2, seed=1, workers=1, log="s.jsonl")
    page = des.write_report("s.jsonl").read_text("utf-8")
    assert "18 fights." in page
    assert "9 variants are pooled" in page
    page = des.write_report("s.jsonl", variant=3).read_text("utf-8")
    assert "2 fights." in page
    assert "b.hp=4" in page
    assert "pooled" not in page
    assert "no fight of variant 9" in tickfight("report", "s.jsonl", "--variant", 9).err


def test_a_cut_off_log_says_so_on_its_page():
    des.odds(jabbing(), 4, seed=1, workers=1, log="l.jsonl")
    Path("l.jsonl").write_bytes(b"".join(Path("l.jsonl").read_bytes().splitlines(True)[:-3]))
    assert "the log is cut off" in tickfight("report", "l.jsonl").err
    page = Path("l.html").read_text("utf-8")
    assert "3 fights." in page
    assert "the log is cut off" in page
