"""What users stored with each release opens whole. Every expected figure is read from the file."""

import csv
import json
import shutil
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
import yaml
from arena import tickfight

import des
from des import outputs
from des.show.plots import figures, svg

RELEASES = sorted(path for path in Path(__file__).with_name("released").iterdir() if path.is_dir())
INPUTS = ["scenario", "ruleset", "catalog", "tactic"]
LOGS = ["log.jsonl", "log.parquet"]
RESULTS = ["odds", "sweep", "balance", "tournament", "tune", "weights"]
SINCE = dict.fromkeys(["tune.json", "weights.json", "outcomes.csv", "fight.table"], "0.2.0")


@pytest.fixture(autouse=True, params=RELEASES, ids=lambda folder: folder.name)
def version(request, tmp_path):
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    return request.param.name


@pytest.fixture
def lines(version):
    return [json.loads(line) for line in Path("log.jsonl").read_bytes().splitlines()]


def needs(name, version):
    if version < SINCE.get(name, version):
        pytest.skip(f"{version} wrote no {name}")


def written(kind):
    return yaml.safe_load(Path(f"{kind}.yaml").read_bytes())


def of(lines, event):
    return [line for line in lines if line["event"] == event]


def holds(read, stored):
    """Nothing that was stored is lost or changed. A later version may have added fields."""
    if isinstance(stored, dict):
        return all(key in read and holds(read[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(read) == len(stored) and all(map(holds, read, stored))
    return read == stored


def test_every_file_is_opened_here(version):
    opened = {*(f"{k}.yaml" for k in INPUTS), *LOGS, *(f"{k}.json" for k in RESULTS), "sweep.csv"}
    opened = {name for name in opened | set(SINCE) if SINCE.get(name, version) <= version}
    assert {path.name for path in Path().iterdir()} == opened


@pytest.mark.parametrize("kind", INPUTS)
def test_each_input_checks(kind):
    flags = ["--ruleset", "ruleset.yaml"] if kind in ("catalog", "tactic") else []
    ran = tickfight("check", f"{kind}.yaml", *flags)
    assert ran.status == 0, ran.err
    assert f"a valid {kind}" in ran.out


def test_the_scenario_plays_with_its_ruleset_catalog_and_tactic(lines):
    scenario = des.load("scenario.yaml")
    assert scenario.name == written("scenario")["name"]
    assert scenario.ruleset == written("ruleset")["name"]
    events = [line for k in range(20) for line in des.run(scenario, seed=1, fight=k).events]

    def cast(lines):
        return {(x["actor"], x["side"], x["agent"], x["x"], x["y"]) for x in of(lines, "join")}

    assert cast(events) == cast(lines)
    actions, catalog = of(events, "action"), written("catalog")
    gear = {*catalog.get("weapons", ()), *catalog.get("spells", ())}
    for creature in catalog["creatures"].values():
        gear |= {weapon["name"] for weapon in creature["weapons"] if isinstance(weapon, dict)}
    assert gear
    assert gear <= {line["ability"] for line in actions}
    assert written("tactic")["lines"][0]["do"] in {line["action"] for line in actions}


@pytest.mark.parametrize("log", LOGS)
def test_a_log_reads_and_is_analysed(log, lines):
    events = [line for line in lines if line["event"] not in ("header", "log_end")]
    ends, reader = of(lines, "fight_end"), des.LogReader(log)
    assert holds([line for fight in reader for line in fight.events], events)
    assert reader.loss == ""

    analysis = des.analyze(log)
    assert (analysis.fights, analysis.events, analysis.notes) == (len(ends), len(events), [])
    wins = Counter()
    for row in analysis.outcomes:
        wins[row["winner"]] += row["fights"]
    assert wins == Counter(end["winner"] for end in ends)
    damage = sum(row["damage"] for table in (analysis.weapons, analysis.spells) for row in table)
    assert damage == sum(line["amount"] for line in of(lines, "damage") if line["ability"])

    assert holds(list(analysis.sql("FROM events")), lines)
    views = {"fights": "fight_end", "combatants": "join", "actions": "action"}
    for view, event in views.items():
        assert len(analysis.sql(f"FROM {view}")) == len(of(lines, event))
    # A phase that is delayed is logged again, and is still one row.
    repeated = [a for a, b in pairwise(lines) if (a["event"], b["event"]) == ("delay", "phase")]
    assert len(analysis.sql("FROM phases")) == len(of(lines, "phase")) - len(repeated)


@pytest.mark.parametrize("log", LOGS)
def test_each_fight_of_a_log_has_its_page(log, lines):
    for end in of(lines, "fight_end"):
        page = des.write_report(log, fight=end["fight"], on_note=pytest.fail).read_text("utf-8")
        assert f"Victory for {end['winner']}" in page


@pytest.mark.parametrize("log", LOGS)
def test_a_log_verifies_or_is_said_to_be_of_another_version(log, version):
    verdict = des.verify(log)
    assert (verdict.difference, verdict.loss) == (None, "")
    assert verdict or f"written by Tickfight {version}, which plays" in str(verdict)


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_reads_plots_and_has_its_page(kind, version):
    needs(f"{kind}.json", version)
    stored, result = json.loads(Path(f"{kind}.json").read_bytes()), des.load_result(f"{kind}.json")
    assert holds(result.to_json(), stored)
    assert stored["name"] in svg(result.plot())
    page = des.write_report(f"{kind}.json").read_text("utf-8")
    assert page.count("<img") == len(figures(result)) > 0
    assert page.count("<td") == sum(len(row) for one in result.tables() for row in one.rows) > 0
    has_events = bool(stored.get("events"))
    assert (f"Fight {stored['typical']['fight']} of seed" in page) == has_events
    assert (f"The typical fight was played by Tickfight {version}" in page) != has_events


def test_the_table_of_a_sweep_is_known_and_agrees_with_its_result():
    assert outputs.kind_at(Path("sweep.csv")) == outputs.result_of("sweep")
    des.load_result("sweep.json").save("again.csv")

    def rows(name):
        return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))

    assert holds(rows("again.csv"), rows("sweep.csv"))


def test_a_table_from_analyze_is_replaced_by_the_same_table(version):
    needs("outcomes.csv", version)
    stored = Path("outcomes.csv").read_bytes()
    ran = tickfight("analyze", "log.jsonl", "--table", "outcomes", "-o", "outcomes.csv")
    assert ran.status == 0, ran.err
    assert Path("outcomes.csv").read_bytes() == stored


def test_a_table_in_mid_fight_opens_and_exports(version):
    needs("fight.table", version)
    _, *steps = (json.loads(line) for line in Path("fight.table").read_bytes().splitlines())
    events = []
    for step in steps:
        events[step["kept"] :] = step["events"]

    with des.LiveFight.open("fight.table") as table:
        assert holds(table.events, events)
        assert table.inputs[0] == steps[0]["input"]
        assert len(table.undone) == 1
        assert {line["actor"] for line in of(events, "join")} == set(table.names)
        assert table.hands["lurker"].hidden
        assert table.story
        table.save_log("table.jsonl")
        Path("download.yaml").write_text(table.scenario_yaml(), encoding="utf-8")
    assert des.analyze("table.jsonl").events == len(events) + 1  # it ends as stopped
    assert des.load("download.yaml").name == written("scenario")["name"]
