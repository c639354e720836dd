import json
from pathlib import Path

import pytest

import des
from des.study.workers import batch

VARY = {"b.hp": [6, 9, 12]}
CHECKPOINT = Path("out.json.progress")
pytestmark = pytest.mark.usefixtures("small_batches")


@pytest.fixture
def played(monkeypatch):
    """The fights that have been played. Ctrl-C is pressed in the one after `limit`."""

    class Played(list):
        limit = None

    def start_fight(plan, seed, number, journal):
        if len(numbers) == numbers.limit:
            numbers.limit = None
            raise KeyboardInterrupt
        numbers.append(number)
        return real(plan, seed, number, journal)

    numbers, real = Played(), batch.start_fight
    monkeypatch.setattr(batch, "start_fight", start_fight)
    return numbers


def sweep(scenario, vary=VARY, out="out.json", **options):
    return des.sweep(scenario, vary, 20, measures="seconds", out=out, workers=1, **options)


def tournament(scenario, out="out.json", **options):
    return des.tournament(scenario, "default,brawler,idle", 20, out=out, workers=1, **options)


def stopped(played, study, scenario, **options):
    played.limit = 32
    with pytest.raises(des.Interrupted) as stop:
        study(scenario, **options)
    played.clear()
    return stop.value.result


@pytest.mark.parametrize("study", [sweep, tournament])
def test_it_goes_on_from_where_it_stopped_with_the_same_seed_and_log(scrap, played, study):
    known = stopped(played, study, scrap, log="log.jsonl")
    assert not known.complete
    assert 25 <= known.fights <= 32
    assert Path("log.jsonl").read_text().count('"fight_end"') == known.fights
    assert known.tables()[0].rows
    assert not Path("out.json").exists()

    study(scrap, log="log.jsonl")
    assert len(played) == 60 - known.fights
    assert not CHECKPOINT.exists()
    study(scrap, out="whole.json", log="whole.jsonl", seed=known.seed)
    assert Path("out.json").read_bytes() == Path("whole.json").read_bytes()
    assert Path("log.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: data[:-9],
        lambda data: data + b"\0" * 99,
        lambda data: data.replace(b'"winners":[', b'"winners":[1,', 1),
    ],
)
def test_a_damaged_checkpoint_costs_only_time(scrap, played, harm):
    stopped(played, sweep, scrap, seed=1)
    CHECKPOINT.write_bytes(harm(CHECKPOINT.read_bytes()))
    assert sweep(scrap) == sweep(scrap, out=None, seed=1)


def test_a_log_that_is_asked_for_late_still_has_every_fight(scrap, played):
    stopped(played, sweep, scrap)
    sweep(scrap, log="log.jsonl")
    assert Path("log.jsonl").read_text().count('"fight_end"') == 60


@pytest.mark.parametrize("change", [{"seed": 2}, {"vary": {"b.hp": [6]}}, {"set": {"a.ac": 3}}])
def test_a_checkpoint_of_another_study_is_refused_and_kept(scrap, played, change):
    stopped(played, sweep, scrap, seed=1)
    before = CHECKPOINT.read_bytes()
    with pytest.raises(des.InputError, match="different study"):
        sweep(scrap, **change)
    assert CHECKPOINT.read_bytes() == before
    assert sweep(scrap, overwrite=True, **change).complete


def test_an_edit_to_a_file_on_an_axis_makes_another_study(scrap, played):
    Path("mine.yaml").write_text("extends: brawler")
    vary = {"west.agent": "default,idle,mine.yaml"}
    stopped(played, sweep, scrap, vary=vary)
    Path("mine.yaml").write_text("extends: idle")
    with pytest.raises(des.InputError, match="different study"):
        sweep(scrap, vary)


def test_a_newer_checkpoint_is_refused_by_name(scrap):
    CHECKPOINT.write_text(json.dumps({"format": 9, "version": "7.0", "study": "s", "seed": 1}))
    with pytest.raises(des.InputError, match=r"format '9', of tickfight '7\.0'"):
        sweep(scrap)


@pytest.mark.parametrize("out", ["out.json", "out.csv", "out.parquet"])
def test_a_finished_file_is_replaced_only_by_its_own_study(scrap, out):
    first = sweep(scrap, {"b.hp": [6]}, out)
    assert sweep(scrap, {"b.hp": [6]}, out) == first
    with pytest.raises(des.InputError, match="--overwrite"):
        sweep(scrap, {"b.hp": [7]}, out)
    Path(out).write_text("my notes")
    with pytest.raises(des.InputError, match="Tickfight did not write"):
        sweep(scrap, {"b.hp": [6]}, out, overwrite=True)
    assert Path(out).read_text() == "my notes"


@pytest.mark.parametrize("limit", [10, 45])
def test_a_search_that_is_stopped_shows_the_nearest_so_far(scrap, played, limit):
    played.limit = limit
    with pytest.raises(des.Interrupted) as stop:
        des.balance(scrap, {"b.hp": "1..30"}, {"west": 0.5}, 20, seed=1, workers=1)
    assert "the nearest so far" in stop.value.result.headline()
