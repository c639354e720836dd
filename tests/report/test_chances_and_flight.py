"""Chances and shots in flight, on the page."""

import json
from pathlib import Path

import pytest
from arena import duel as posts
from duels import duel, swordsman

import des
from des.cli.main import main

SUDDEN_DEATH = duel(swordsman(1), swordsman(1))


def test_the_chart_opens_on_the_chances_and_the_story_has_the_turn(show):
    run = des.run(SUDDEN_DEATH, seed=1, chances=True, workers=1)
    page = show(run, f"#tick={run.events[-1]['tick']}")
    assert page.locator("#chart-of").input_value() == "Chance to win"
    for side in ("west", "east"):
        reading = page.locator("#readings li", has_text=side)
        reading.get_by_text("100%" if side == run.winner else "0%", exact=True).wait_for()
    [turn] = run.turning_points
    assert turn.text in page.locator("#story .turn").inner_text()


def test_without_them_it_opens_on_hit_points(show):
    assert show(des.run(SUDDEN_DEATH)).locator("#chart-of").input_value() == "Hit points by side"


def test_a_shot_is_drawn_on_its_way(show):
    archer = {"weapons": ["longbow"], "orders": [{"do": "attack"}]}
    run = des.run(posts(archer, distance=200, rules={"flight": True}, time_limit=60), seed=1)
    ink_half_way = """async (tick) => {
        replay.view.pauseAt(tick);
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        const { tokens } = replay.battlefield;
        const [a, b] = replay.view.fight.fighters.map((one) => tokens.pixelOf(one));
        const [x, y] = [0, 1].map((axis) => (devicePixelRatio * (a[axis] + b[axis])) / 2);
        const { canvas } = tokens.pen;
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        return copy.getImageData(x, y, 1, 1).data[3];
    }"""
    page = show(run)
    assert [page.evaluate(ink_half_way, tick) for tick in (47, 50)] == [0, 255]
    assert "lets fly" in page.locator("#marks").inner_text()


@pytest.mark.parametrize("source", ["fights.jsonl", "odds.json"])
def test_report_finds_the_chances_that_run_does(source, capsys):
    odds = des.odds(SUDDEN_DEATH, 3, seed=1, log="fights.jsonl")
    odds.save("odds.json")
    with pytest.raises(SystemExit):
        main(["report", source, "--fight", "2", "--chances", "--forks", "50", "--json"])
    printed = json.loads(capsys.readouterr().out)
    run = des.run(SUDDEN_DEATH, seed=1, fight=2, chances=True, forks=50).to_dict()
    assert printed["chances"] == run["chances"]
    assert printed["turning_points"] == run["turning_points"]
    assert "Turning point" in Path(printed["page"]).read_text()


def test_a_fight_that_plays_differently_now_is_refused():
    des.run(SUDDEN_DEATH, seed=1, log="one.jsonl")
    header, *rest = Path("one.jsonl").read_text().splitlines(keepends=True)
    other = json.loads(header) | {"scenario": des.load(duel(swordsman(9), swordsman(9))).text}
    Path("one.jsonl").write_text("".join([json.dumps(other), "\n", *rest]))
    with pytest.raises(des.InputError, match="goes another way"):
        des.write_report("one.jsonl", chances=True)


def test_a_log_without_its_agents_code_is_refused():
    Path("still.py").write_text("class Still:\n    def choose(self, view):\n        pass\n")
    des.run(SUDDEN_DEATH, seed=1, log="one.jsonl", set={"west.agent": "still.py"})
    with pytest.raises(des.InputError, match="its code is not stored"):
        des.write_report("one.jsonl", chances=True)
