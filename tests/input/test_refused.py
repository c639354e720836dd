"""Bad input exits 2 with its place, its cause and the likely fix, and with nothing else."""

import json
from pathlib import Path

import pytest
from arena import duel, tickfight

import des

NO_CODE = "data files cannot run code"
SCENARIO = """\
sides:
  rangers:
    members:
      ilsa:
        base: archer
        {member}
  cult:
    members:
      ogre: {{base: ogre, {other}}}
{top}
"""
MEMBER, TOP = 6, 10  # their lines


def errors(*arguments):
    ran = tickfight(*arguments)
    assert ran.status == 2, ran
    assert "Traceback" not in ran.err
    return [line.removeprefix("error: ") for line in ran.err.splitlines()]


def the_error(file, *options):
    (error,) = errors("check", file, *options)
    return error


def scenario(member="", top="", other=""):
    Path("s.yaml").write_text(
        SCENARIO.format(member=member, top=top, other=other), encoding="utf-8"
    )
    return "s.yaml"


OF_A_MEMBER = [
    ("strenght", "14", "Did you mean 'str'?"),
    ("dexx", "3", "Did you mean 'dex'?"),
    ("hit points", "3", "Did you mean 'hp'?"),
    ("weapons", "longbwo", "Did you mean 'longbow'?"),
    ("spells", "[firebal]", "Did you mean 'fireball'?"),
    ("armor", "lether", "Did you mean 'leather'?"),
    ("size", "larg", "Did you mean 'large'?"),
    ("agent", "mage-huntr", "Did you mean 'mage-hunter'?"),
    ("weapons", "{base: longbow, str_ratng: 2}", "Did you mean 'str_rating'?"),
    ("weapons", "{name: x, damage: 1d8+6 times 2d6}", "cannot read 'times 2d6'"),
    ("weapons", "{name: x, damage: 1d8 2d6}", "cannot read '2d6'"),
    ("weapons", "{name: x, damage: 1d6²}", "cannot read '2'"),
    ("weapons", "{name: x, damage: 4-10}", "Write 3d3+1 or 2d4+2"),
    ("weapons", "{name: x, damage: 1d0}", "of 1 to 1,000 faces"),
    ("weapons", "{name: x, damage: 999999999d6}", "1 to 1,000 dice"),
    ("weapons", "{name: x}", "needs `damage` or `base`"),
    ("hp", "0", "'0' is not allowed. Hit points start at 1"),
    ("count", "-1", "'-1' is not allowed. Use a whole number from 0"),
    ("count", "1000000000", "the limit of 5,000"),
    ("attack_bonus", "+10/5", "'+10/5' is not allowed"),
    ("speed", "1,200", "Write 1200 or 1.200"),
    ("joins", "1.5", "add a unit"),
    ("at", "[3, 5]", "a multiple of 5"),
    ("agent", "evil.py", NO_CODE),
    # Keys that would be dropped in silence.
    ("weapons", "{name: x, damage: 1d6, dice: 1d8}", "`damage` or `dice`, not both"),
    ("weapons", "{base: dagger, range: 10}", "`range` does nothing for a light weapon"),
    ("weapons", "{base: longbow, reach: 10}", "`reach` does nothing for a longbow weapon"),
    ("spells", "{base: magic-missile, dc: 15}", "`dc` does nothing without `save`"),
    ("spells", "{base: fireball, duration: 3 rounds}", "does nothing without `condition`"),
]


@pytest.mark.parametrize(("key", "value", "message"), OF_A_MEMBER)
def test_a_members_mistake_wherever_it_is_written(key, value, message, write):
    write("evil.py", "open('ran', 'w')")
    error = the_error(scenario(f"{key}: {value}"))
    assert error.startswith(f"s.yaml:{MEMBER}: ")
    assert message in error

    write("c.yaml", f"creatures:\n  mine:\n    base: archer\n    {key}: {value}\n")
    error = the_error(scenario(top="catalog: c.yaml"), "--set", "ilsa.base=mine")
    assert error.startswith("c.yaml:4: ")
    assert message in error
    assert the_error("c.yaml") == error
    assert not Path("ran").exists()

    if message != NO_CODE:  # on the command line, it is the user who asks
        error = the_error(scenario(), "--set", f"ilsa.{key}={value}")
        assert error.startswith(f"--set ilsa.{key}=")
        assert message in error


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("{do: attack, if: target.is_castng}", "Did you mean 'casting'?"),
        ("{do: atack}", "Did you mean 'attack'?"),
        ("{doo: attack}", "Did you mean 'do'?"),
        ("{do: attack, with: longbwo}", "Did you mean 'longbow'?"),
        ("{do: attack, target: neerest enemy}", "Did you mean 'nearest enemy'?"),
        ("{do: attack, if: hp = 3}", "Write == to compare"),
        ("{do: attack, if: distance < 10ft}", "no unit"),
        ("{do: attack, if: 'hp > 1 # or so'}", "cannot read the formula"),
        ("{do: attack, if: \"__import__('os')\"}", NO_CODE),
        ("{do: attack, if: 9**9**9}", NO_CODE),
        ("{do: attack, if: '1d6 in (1, 2)'}", "the same dice twice"),
        ("!!python/object:os.system {}", NO_CODE),
    ],
)
def test_an_orders_mistake_wherever_it_is_written(order, message, write):
    write("t.yaml", f"about: mine\nlines:\n  - {order}\n")
    for place, error in [
        (f"s.yaml:{MEMBER}: ", the_error(scenario(f"orders: [{order}]"))),
        ("t.yaml:3: ", the_error(scenario("agent: t.yaml"))),
        ("t.yaml:3: ", the_error("t.yaml")),
        ("--set ilsa.orders=", the_error(scenario(), "--set", f"ilsa.orders=[{order}]")),
    ]:
        assert error.startswith(place)
        assert message in error


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("interuption", "never", "Did you mean 'interruption'?"),
        ("interruption", "allways", "Did you mean 'always'?"),
        ("longbow.aimm", "5", "Did you mean 'aim'?"),
        ("longbow.aim.tick", "5", "Did you mean 'ticks'?"),
        ("longbow.aim.plus.wieght", "5", "Did you mean 'weight'?"),
        ("actions.longbwo.phases.aim", "5", "Did you mean 'longbow'?"),
        ("terms.swing_tme", "5", "Did you mean 'swing_time'?"),
        ("longbow.aim", "dex_bonsu", "Did you mean 'dex_bonus'?"),
        ("longbow.aim", "0.5s", "times are in the ruleset's ticks"),
        ("longbow.aim", "__import__('os')", NO_CODE),
        ("longbow.aim", "9**9**9", NO_CODE),
        ("longbow.aim", "999999999d6", "1 to 1,000 dice"),
        ("longbow.aim.on_hit", "start-ovr", "Did you mean 'start-over'?"),
        ("longbow.hold", "5", "`ticks` or `until`, not both"),
        ("tick", "0", "a tick cannot be '0'"),
    ],
)
def test_a_rules_mistake_wherever_it_is_written(path, value, message, write):
    write("r.yaml", f"extends: action-times\nrules:\n  {path}: {value}\n")
    for error in [
        the_error(scenario(top=f"rules:\n  {path}: {value}")),
        the_error(scenario(top="ruleset: r.yaml")),
        the_error("r.yaml"),
        the_error(scenario(), "--set", f"rules.{path}={value}"),
    ]:
        assert error.startswith((f"s.yaml:{TOP + 1}: ", "r.yaml:3: ", f"--set rules.{path}="))
        assert message in error


@pytest.mark.parametrize(
    ("formula", "message"), [("10 / (dex - 16)", "divides by zero"), ("15 - dex", "-1 ticks")]
)
def test_an_impossible_phase_names_its_formula_and_its_member(formula, message):
    error = the_error(scenario(top=f"rules: {{longbow.draw: {formula}}}"))
    assert error.startswith(f"s.yaml:{TOP}: ")
    assert all(part in error for part in (formula, message, "ilsa"))


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("tick: 0", "Use 0.000001s or more"),
        ("time_limit: soon", "'soon' is not a time"),
        ("ruleset: tcs", "Did you mean 'tccs'?"),
        ("ruleset: gone.yaml", "there is no ruleset file 'gone.yaml'"),
        ("catalog: gone.yaml", "there is no catalog file 'gone.yaml'"),
        ("distnace: 50", "Did you mean 'distance'?"),
        ("until: ilas.shots > 1", "Did you mean 'ilsa'?"),
        ("map: ['..?..']", "unknown square '?'"),
        ("map: ['#.#']", "room for 1, not 2"),
    ],
)
def test_a_mistake_at_the_top(top, message):
    error = the_error(scenario(top=top))
    assert error.startswith(f"s.yaml:{TOP}: ")
    assert message in error


def test_an_order_naming_nobody():
    assert "Did you mean 'ogre'?" in the_error(scenario("orders: {do: attack, target: orge}"))


def test_where_members_stand():
    walled = "map: ['.#~..']"
    assert "'ilsa' and 'ogre' are both at [5, 0]" in the_error(
        scenario("at: [5, 0]", "", "at: [5, 0]")
    )
    assert "'ilsa' at [5, 0] is in a wall" in the_error(scenario("at: [5, 0]", walled))
    assert "'ogre' at [10, 0] is in the water" in the_error(
        scenario("", walled, "at: [10, 0], count: 2")
    )
    assert "'cult' at [0, 5] is off the map" in the_error(
        scenario("", walled), "--set", "cult.at=0,5"
    )
    placed = scenario("at: [0, 0]", "", "at: [5, 0]")
    assert "changes nothing" in the_error(placed, "--set", "distance=50")


def test_one_side_only(write):
    write("s.yaml", "sides:\n  a:\n    members: {x: orc}\n")
    assert the_error("s.yaml").startswith("s.yaml:2: a fight needs two sides")
    assert "two sides" in the_error(scenario("count: 0"))


STARTS = {
    "scenario": SCENARIO.format(member="", top="", other=""),
    "ruleset": "extends: tccs\nround: 10\n",
    "catalog": "weapons:\n  a: club\n",
    "tactic": "lines:\n  - do: attack\n",
}


@pytest.mark.parametrize("kind", STARTS)
@pytest.mark.parametrize(
    ("added", "line", "message"),
    [
        (b"about: a\nAbout: b\n", 2, "'About' is written twice"),
        (
            b"about:\n\t- a\n\t- b\n",
            2,
            "does not allow tabs to indent. Indent with spaces, here and",
        ),
        (b"about: !!python/name:os.system\n", 1, NO_CODE),
        (b"about: \xc9owyn\n", 1, "Save the file as UTF-8"),
        (b"about: a: b\n", 1, "Quote a value that has a colon"),
        (b"about: {ac: 7 [12]}\n", 1, "quote a value that has brackets"),
        (b"about: &loop [*loop]\n", 1, "no finished anchor"),
        (b"---\nabout: more\n", 2, "a second document"),
        (b"```\n", 1, "Remove the ``` lines"),
        (b"abuot: a\n", 1, "Did you mean 'about'?"),
    ],
)
def test_a_fault_in_any_kind_of_file(kind, added, line, message, write):
    error = the_error(write("f.yaml", STARTS[kind].encode() + added))
    assert error.startswith(f"f.yaml:{STARTS[kind].count(chr(10)) + line}: ")
    assert message in error


@pytest.mark.parametrize("key", ["ruleset", "catalog", "rangers.agent"])
def test_an_empty_file_and_one_of_the_wrong_kind(key, write):
    write("f.yaml", "# nothing yet\n")
    assert the_error(scenario(), "--set", f"{key}=f.yaml").startswith("f.yaml:1: the file is empty")
    assert "'s.yaml' is a scenario, where a" in the_error(scenario(), "--set", f"{key}=s.yaml")


def test_a_cycle_is_shown_as_a_chain(write):
    for key in ("round: 1", "lines: []"):
        write("a.yaml", f"extends: b.yaml\n{key}\n")
        write("b.yaml", f"extends: a.yaml\n{key}\n")
        assert the_error("a.yaml").endswith("cycle: a.yaml -> b.yaml -> a.yaml")
    write("c.yaml", "creatures:\n  a: {base: b}\n  b: {base: a}\n")
    used = the_error(scenario(top="catalog: c.yaml"), "--set", "ilsa.base=a")
    assert used == "c.yaml:3: `base` goes round in a cycle: a -> b -> a"
    write(
        "r.yaml",
        "extends: tccs\nactions: {a: {like: a}}\nterms: {initiative_die: x, x: initiative_die}",
    )
    like, term = errors("check", "r.yaml")
    assert like.endswith("cycle: a -> a")
    assert term.endswith("cycle: initiative_die -> x -> initiative_die")


def test_every_mistake_in_one_run_and_none_that_follows_from_another(write):
    write(
        "s.yaml",
        """
        rulset: tccs                                            # 1
        time_limit: soon                                        # 1
        sides:
          a:
            agnt: mage-huntr                                    # 2
            membrs:                                             # 1
              ilsa:
                bse: archer                                     # 1
                weapons: [longbwo, katana]                      # 2
                at: [3, 4]                                      # 1
                orders:
                  - {do: attack, with: longbow, target: ogre}
                  - {doo: attack, with: katana, target: bob}    # 1
                  - {do: attack, target: nobody}                # 1
              bob:
                base: zzzz                                      # 1
                at: [1, 1]                                      # 1
                orders: [{do: cast, with: fireball}]
              carl: {ac: 12}                                    # 1
          b:
            members:
              ogre: {hp: 0, ac: 1, ac: 2}                       # 2
        """,
    )
    lines = enumerate(Path("s.yaml").read_text().splitlines(), start=1)
    expected = [number for number, line in lines if "#" in line for _ in range(int(line[-1]))]
    assert [int(error.split(":")[1]) for error in errors("check", "s.yaml")] == expected


def test_a_missing_ruleset_or_catalog_brings_no_complaints_about_its_names():
    own = "stamina: 3\n        dex: high\n        orders: {do: parry}"
    missing, dex = sorted(errors("check", scenario(own, "ruleset: gone.yaml")))
    assert ("gone.yaml" in missing, "'high' is not a number" in dex) == (True, True)
    assert "gone.yaml" in the_error(scenario("weapons: katana", "catalog: gone.yaml"))


@pytest.mark.parametrize("command", ["analyze", "verify"])
def test_a_log_of_a_newer_format_and_a_file_that_is_no_log(command, write):
    des.run("standard", seed=1, log="old.jsonl")
    header, *lines = Path("old.jsonl").read_bytes().splitlines(keepends=True)
    newer = json.dumps(json.loads(header) | {"format": 99}).encode() + b"\n"
    assert "99" in errors(command, write("new.jsonl", newer + b"".join(lines)))[0]
    assert errors(command, write("notes.jsonl", "dear diary\n"))[0].startswith("notes.jsonl:1: ")


def test_a_flood_of_mistakes_is_cut_short():
    with pytest.raises(des.InputError) as caught:
        des.load(duel({"orders": [{"do": "wait", "ticks": f"x{n}"} for n in range(500)]}))
    assert len(caught.value.problems) == 51
    assert "there may be more" in str(caught.value.problems[-1])
