"""The event definitions, against the engine that emits the events and the docs drawn from them."""

import json
from pathlib import Path

import jsonschema
import pytest
import structlog
from arena import JAB, RULESETS, brawl, duel
from every_rule import FIGHTS

import des
from des.log import reference
from des.log.database import connect
from des.log.events import COLUMNS, EVENTS, TYPES, fault_in, fields_of
from des.log.writer import encode, header, log_end

ROOT = Path(__file__).parents[2]
CAST = {"do": "cast"}
RARE = [
    duel(
        {"weapons": ["longbow"], "orders": [{"do": "attack"}]}, distance=90, rules={"flight": True}
    ),
    duel({"spells": [JAB | {"damage": 20}], "orders": [CAST]}, {"base": "mage", "orders": [CAST]}),
    duel(
        {
            "orders": [
                {"do": "wait", "until": "nearest.casting"},
                {"do": "attack", "with": "missile"},
            ]
        }
        | {"weapons": [{"base": "longbow", "ammo": 0}]},
        {"spells": [JAB], "orders": [{"do": "wait", "ticks": 2}, CAST]},
    ),
    brawl(
        {"a": {"spells": [JAB], "orders": [CAST | {"target": "b"}]}},
        {
            "b": {"hp": 1},
            "c": {"orders": [{"do": "wait", "ticks": 20}, {"do": "stabilize", "target": "b"}]},
        },
    ),
    brawl(
        {"a": {"spells": [JAB], "orders": [CAST | {"target": "b"}]}},
        {
            "b": {"hp": 1},
            "c": {
                "spells": [{"name": "mend", "level": 3, "healing": 5}],
                "orders": [CAST | {"target": "b"}],
            },
        },
    ),
    duel(
        {"spells": [JAB], "orders": [CAST]},
        {"base": "mage", "agent": "timid"},
        agents={"timid": {"lines": [CAST], "reactions": [{"when": "hit", "do": "abort"}]}},
    ),
]
CLOUD = {"name": "cloud", "area": 5, "on_cast": {"zone": {"mark": "slow", "lasts": "1s"}}}
RARE.append(duel({"spells": [CLOUD], "orders": [CAST]}, distance=30))
RAT = {"sides": {"foes": {"members": {"rat": {"hp": 1}}}}}
DAY = {
    "sides": {"party": {"members": {"a": {"base": "fighter", "current_hp": 20}}}},
    "encounters": [RAT, {"rest": "long"}, RAT],
}


@pytest.fixture(scope="module")
def lines():
    """One line of each shape, from varied fights under every ruleset."""
    written = ["skirmish", "brawl", *(rare | {"time_limit": "2 rounds"} for rare in RARE)]
    scenarios = [des.load(one, ruleset=ruleset) for ruleset in RULESETS for one in written]
    shapes = {}
    for scenario in [*scenarios, *map(des.load, [*FIGHTS.values(), DAY])]:
        events = [line for k in range(3) for line in des.run(scenario, seed=k).events]
        for line in [header(scenario, 1), *events, log_end(3, 0, 2)]:
            shapes[line["event"], *line, *map(type, line.values())] = line
    return list(shapes.values())


def test_every_line_has_just_the_fields_defined_for_it(lines):
    assert {line["event"] for line in lines} == set(EVENTS)
    for line in lines:
        assert set(line) == {field.name for field in fields_of(line["event"])}, line
        assert fault_in(line) == "", line
        assert all(value is None or type(value) is TYPES[name] for name, value in line.items())


def test_the_schema_takes_every_line_and_refuses_wrong_ones(lines):
    jsonschema.Draft202012Validator.check_schema(reference.schema())
    validator = jsonschema.Draft202012Validator(reference.schema())
    for line in lines:
        validator.validate(line)
    attack = next(line for line in lines if line["event"] == "attack")
    for wrong in ({"hit": 1}, {"roll": None}, {"event": "move"}, {"event": "x"}, {"winner": "a"}):
        assert not validator.is_valid(attack | wrong)


def test_no_field_needs_quoting_in_sql():
    assert set(COLUMNS) == set(TYPES)
    names = ", ".join(COLUMNS)
    table = ", ".join(f'{at} AS "{name}"' for at, name in enumerate(COLUMNS))
    query = f"SELECT {names} FROM (SELECT {table}) GROUP BY {names} ORDER BY {names}"
    assert connect().sql(query).fetchall() == [tuple(range(len(COLUMNS)))]


def test_the_page_and_the_schema_are_in_step():
    """If not, run `python -m des.log.reference`."""
    page = (ROOT / "docs" / reference.PAGE).read_text("utf-8")
    assert page == reference.page(page)
    assert json.loads((ROOT / "docs" / reference.SCHEMA).read_bytes()) == reference.schema()


def test_the_sample_opens():
    sample = ROOT / "logs" / "sample.jsonl"
    written = [json.loads(line) for line in sample.read_bytes().splitlines()]
    analysis = des.analyze(sample)
    assert (analysis.fights, analysis.events, analysis.notes) == (1, len(written) - 2, [])
    assert analysis.outcomes[0]["winner"] == written[-2]["winner"]
    assert des.LogReader(sample).fight().events == written[1:-1]


def test_a_host_programs_structlog_settings_change_nothing():
    def drop(*_):
        raise structlog.DropEvent

    structlog.configure(processors=[drop], wrapper_class=structlog.make_filtering_bound_logger(50))
    structlog.contextvars.bind_contextvars(request=1)
    try:
        written = encode([{"event": "dead", "actor": "ゴ\n"}, {"event": "up"}])
    finally:
        structlog.reset_defaults()
        structlog.contextvars.clear_contextvars()
    assert written.decode() == '{"event":"dead","actor":"ゴ\\n"}\n{"event":"up"}\n'
