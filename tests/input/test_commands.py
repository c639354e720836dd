"""`check`, `list`, `new` and `schema`, and how a command ends when it cannot write."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from arena import RULESETS, duel, tickfight

import des
from des.config.contents import TOPICS
from des.config.resolve import library

KINDS = ["scenario", "ruleset", "catalog", "tactic"]
BUNDLED = [
    ("tactic" if kind == "agent" else kind, path)
    for kind in library.FOLDERS
    for path in library.bundled(kind).values()
    if path.suffix != ".py"
]


@pytest.mark.parametrize(("kind", "path"), BUNDLED, ids=[f"{k}-{p.stem}" for k, p in BUNDLED])
def test_a_bundled_file_is_valid_and_fits_its_schema(kind, path):
    checked = des.check(path)
    assert (checked.kind, checked.problems) == (kind, ())
    jsonschema.Draft202012Validator(SCHEMAS[library.format_of(kind)]).validate(as_json(path))


SCHEMAS = {kind: des.schema(kind) for kind in KINDS}


def as_json(path):
    return json.loads(json.dumps(yaml.safe_load(Path(path).read_bytes())))


def test_a_schema_refuses_what_is_wrong_and_offers_names():
    jsonschema.Draft202012Validator.check_schema(SCHEMAS["scenario"])
    validator = jsonschema.Draft202012Validator(SCHEMAS["scenario"])
    assert validator.is_valid(duel({"weapons": "longsword", "orders": {"do": "attack"}}))
    assert not validator.is_valid(duel({}, distanse=5))
    assert not validator.is_valid(duel({"orders": [{"doo": "attack"}]}))
    assert not validator.is_valid(duel({"hp": [1]}))
    assert "longbow" in SCHEMAS["scenario"]["$defs"]["WeaponFile"]["properties"]["base"]["examples"]


class TestCheck:
    def test_goes_on_to_the_next_file_and_answers_in_json(self, write):
        write("bad.yaml", "lines:\n  - do: atack\n")
        ran = tickfight("check", "bad.yaml", "tccs", "gone.yaml", "--json")
        bad, good, gone = json.loads(ran.out)
        assert (ran.status, bad["kind"], good["ok"], gone["kind"]) == (2, "tactic", True, None)
        assert bad["problems"] == [
            {
                "file": "bad.yaml",
                "line": 2,
                "cause": "unknown action 'atack'",
                "fix": "Did you mean 'attack'?",
            }
        ]

    @pytest.mark.parametrize(("parent", "kind"), [("tccs", "ruleset"), ("default", "tactic")])
    def test_tells_a_file_by_what_it_extends(self, parent, kind, write):
        assert (
            des.check(write("f.yaml", f"extends: {parent}\n")).verdict()
            == f"f.yaml: a valid {kind}"
        )

    def test_lists_keys_that_the_ruleset_has_no_use_for(self, write):
        a = {"base": "goblin", "wing": 2, "weapons": {"base": "club", "speed_factor": 3}}
        write("s.json", json.dumps(duel(a, rules={"aim_bonus": "to_hit"})))
        assert des.check("s.json", ruleset="tccs").notes == (
            "tccs has no use for rules.aim_bonus",
            "tccs has no use for a.wing",
        )
        ran = tickfight("check", "s.json", "--ruleset", "combat-time")
        assert (ran.status, ran.out.splitlines()[1:]) == (
            0,
            ["  note: combat-time has no use for `speed_factor`"],
        )

    def test_says_that_a_tactic_written_in_place_is_unused(self, write):
        write("s.json", json.dumps(duel({}, agents={"rush": {"lines": "attack"}})))
        assert "nobody has the agent 'rush'" in des.check("s.json").notes[0]
        assert des.check("s.json", set={"a.agent": "rush"}).notes == ()

    def test_reaches_the_parts_of_a_ruleset_that_a_scenario_does_not(self, write):
        write(
            "r.yaml",
            """
            extends: action-times
            actions:
              heavy-crossbow: {phases: {draw: -1}}
              laser: {does: attack, for: type == 'laser', phases: {warm: {on_hit: start-ovr}}}
            """,
        )
        assert des.check("standard", ruleset="r.yaml").ok
        assert [problem.where.line for problem in des.check("r.yaml").problems] == [3, 4]

    def test_says_what_a_ruleset_has_no_action_for(self, write):
        write("r.yaml", "extends: action-times\nactions: {throw: null}\n")
        assert des.check("r.yaml").notes == ("it has no action for gear of kind sling, thrown",)

    def test_lets_a_lone_tactic_name_the_members_and_gear_of_its_scenario(self, write):
        write("t.yaml", "lines:\n  - {do: cast, with: zap, target: Morwen, if: Xerxes.hp > 1}\n")
        (note,) = des.check("t.yaml").notes
        assert all(name in note for name in ("'zap'", "'Morwen'", "'Xerxes'"))

    def test_works_out_a_line_whatever_gear_it_names(self, write):
        write("t.yaml", "lines:\n  - {do: attack, with: sling, target: neerest enemy}\n")
        assert des.check("t.yaml").problems[0].fix == "Did you mean 'nearest enemy'?"

    def test_runs_no_python(self, write):
        assert des.check(write("a.py", "open('ran', 'w')\n")).ok
        assert des.check(write("b.py", "x = 1\ndef (\n")).problems[0].where.line == 2
        assert not Path("ran").exists()

    @pytest.mark.parametrize(
        ("above", "below", "is_dead"),
        [
            ("{do: wait}", "{do: attack}", True),
            ("{do: defend}", "{do: move, toward: enemy}", True),
            ("{do: attack}", "{do: attack, if: target.hp < 5}", True),
            ("{do: attack, if: hp < 5}", "{do: attack, if: hp < 5}", True),
            ("{do: defend, if: hp < 5}", "{do: attack}", False),
            ("{do: wait, with: longbow}", "{do: attack}", False),
            ("{do: attack}", "{do: move, toward: enemy}", False),
            ("{do: best}", "{do: move, toward: nearest enemy}", False),
            ("{do: best}", "{do: best}", True),
            ("{do: attack, with: melee}", "{do: attack}", False),
            ("{do: attack, if: 1d6 > 3}", "{do: attack, if: 1d6 > 3}", False),
            ("{do: move, toward: enemy}", "{do: move, toward: enemy, if: target.casting}", False),
        ],
    )
    def test_reports_a_line_that_is_never_used(self, above, below, is_dead, write):
        write("t.yaml", f"lines:\n  - {above}\n  - {below}\n")
        for checked in (des.check("t.yaml"), des.check("standard", set={"red.agent": "t.yaml"})):
            found = [
                note.startswith("t.yaml:3: ") and "never used" in note for note in checked.notes
            ]
            assert (checked.ok, found) == (True, [True] * is_dead)

    def test_a_line_that_waits_for_its_slot_shuts_nothing_out(self, write):
        write("t.yaml", "lines:\n  - {do: other, ticks: 1}\n  - {do: attack}\n")
        assert [bool(des.check("t.yaml", ruleset=r).notes) for r in ("tccs", "phased")] == [
            True,
            False,
        ]


class TestList:
    def test_shows_every_topic(self):
        everything = tickfight("list", "--json").json
        assert list(everything) == list(TOPICS)
        assert {entry["name"] for entry in everything["rulesets"]} == set(RULESETS)
        assert "dice 1d8, crit 19-20/x2" in tickfight("list", "Weapon").out
        assert "magic-missile" in tickfight("list").out
        creatures = tickfight("list", "creatures", "--game", "pathfinder").out
        assert "toughness" in creatures
        assert "None" not in creatures
        assert "Did you mean 'spells'?" in tickfight("list", "spels").err

    def test_every_measure_and_fact_that_it_shows_can_be_used(self):
        scenario = des.load("skirmish")
        for entry in des.contents("measures"):
            for who, gear in (("", ""), ("cult.", ""), ("Ilsa.", "Ilsa.longbow.")):
                name = entry.name.replace("[WHO.]", who).replace("[WHO.[GEAR.]]", gear or who)
                assert scenario.measure(name).over >= 1
        words = {"phase": "phase == 'aim'", "action": "action == 'cast'", "slot": "slot == 'move'"}
        names = [
            e.name.removeprefix("[WHO.]").replace("CONDITION", "prone")
            for e in des.contents("facts")
        ]
        orders = [{"do": "attack", "if": words.get(name, name)} for name in names]
        assert len(des.load(duel({"orders": orders})).plan.recruits[0].sheet.script) == len(names)


class TestNew:
    @pytest.mark.parametrize(
        "name", [*KINDS, "skirmish", "tccs", "weapons", "agents/bodyguard", "random"]
    )
    def test_what_it_starts_is_valid_and_runs_as_it_says(self, name):
        said = tickfight("new", name).out
        (file,) = (path for path in Path().iterdir() if path.is_file())
        assert des.check(file).ok
        assert (
            tickfight(*shlex.split(said.partition("Try it: tickfight ")[2]), "--seed", 1).status
            == 0
        )
        if file.suffix == ".yaml":
            link = file.read_text(encoding="utf-8").splitlines()[0].partition("$schema=")[2]
            jsonschema.Draft202012Validator(json.loads(Path(link).read_bytes())).validate(
                as_json(file)
            )

    def test_the_commented_lines_of_the_scenario_work_too(self):
        path = des.new("scenario", "games/first")
        lines = path.read_text(encoding="utf-8").splitlines()
        starts = ("# tick:", "# time_limit:", "# rules:", "# map:", "#   ")
        path.write_text("\n".join(one[2:] if one.startswith(starts) else one for one in lines))
        assert des.load("games/first.yaml").plan.terrain.has_obstacles

    def test_never_overwrites(self, write):
        write("skirmish.yaml", "mine")
        ran = tickfight("new", "skirmish")
        assert (ran.status, Path("skirmish.yaml").read_text()) == (2, "mine")
        assert "Did you mean 'skirmish'?" in tickfight("new", "skirmsh").err


def process(*arguments, prelude="", env=None, **streams):
    code = f"{prelude}\nfrom des.cli.main import main\nmain()"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    env = {k: v for k, v in os.environ.items() if k != "PYTHONUNBUFFERED"} | (env or {})
    return subprocess.run([sys.executable, "-c", code, *arguments], env=env, check=False, **streams)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, and users")
class TestEndingCleanly:
    def test_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        ended = process("list", stdout=writing)
        os.close(writing)
        assert ended.stderr == b""
        assert ended.returncode == 141

    def test_a_full_disk(self):
        with Path("/dev/full").open("wb") as full:
            ended = process("check", "standard", stdout=full)
        assert ended.returncode == 1
        assert ended.stderr == b"error: cannot write the output: No space left on device\n"

    def test_a_read_only_folder(self, tmp_path):
        # Root may write anywhere, so it first reads what it needs and then becomes nobody.
        prelude = (
            "import os, shlex, des, des.cli.main as cli\n"
            "des.new('tactic', 'first'); app = cli.application(); cli.application = lambda _: app\n"
            "import pathlib; text = pathlib.Path('first.yaml').read_bytes()\n"
            "pathlib.Path.read_bytes = lambda path: text\n"
            "os.chmod('.', 0o555)\n"
            "if os.getuid() == 0: os.setuid(65534)"
        )
        ended = process("new", "tactic", prelude=prelude)
        tmp_path.chmod(0o755)
        assert ended.returncode == 1
        assert ended.stderr.startswith(b"error: ")
        assert ended.stderr.endswith(b": Permission denied\n")
        assert sorted(os.listdir()) == [".tickfight", "first.yaml"]  # noqa: PTH208

    def test_a_terminal_that_is_not_utf_8(self, write):
        write(
            "s.json", json.dumps({"sides": {s: {"members": {s: "orc"}} for s in ("ゴブリン", "É")}})
        )
        ended = process("run", "s.json", "--seed", "1", env={"PYTHONIOENCODING": "ascii"})
        assert ended.returncode == 0, ended.stderr
        assert rb"\u30b4" in ended.stdout
