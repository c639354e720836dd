"""A comparison's page shows two fights at the same second, and users' text as text."""

from arena import tickfight
from duels import duel, swordsman

import des

MARKUP = "</script><img src=x> ' {who} $x$"


def test_the_two_fights_open_where_they_part_and_keep_in_step(show):
    vary = {"a.hp": [1, 9], "tick": ["0.1s", "0.05s"]}
    found = des.compare(duel(swordsman(2), swordsman(2)), vary, 30, seed=1, workers=1)
    page = show(found)
    seconds = "views.map((view) => Math.round(100 * view.time * view.fight.clock.tick) / 100)"
    assert page.evaluate(seconds) == [found.parting.seconds] * 2
    page.locator("#story-1 .row").first.click()
    page.wait_for_function("() => views.every((view) => view.time === 0)")
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("End")
    page.wait_for_function("() => views.every((view) => view.time === view.fight.last)")
    page.click("#to-parting")
    assert page.evaluate(seconds) == [found.parting.seconds] * 2
    assert page.locator("figure img").count() == 6


def test_users_text_stays_text(show):
    name = "it's <b>.jsonl"
    scenario = duel(swordsman(2), swordsman(2), name=MARKUP)
    des.sweep(scenario, {"a.hp": [1, 9], "name": [MARKUP]}, 30, seed=1, workers=1, log=name)
    assert MARKUP in tickfight("compare", name, "-o", "c.json").out
    page = show("c.json", viewport={"width": 360, "height": 700})
    assert page.inner_text("h1") == MARKUP
    assert page.inner_text(".variants p") == f"A: {name}, a.hp=1, name={MARKUP}"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
