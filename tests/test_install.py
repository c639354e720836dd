import os
import subprocess
import sys
from pathlib import Path

import pytest
from arena import RULESETS, TIMELINES, tickfight

import des

ROOT = Path(__file__).parent.parent


@pytest.mark.skipif(not os.environ.get("CI"), reason="only CI is sure to have a C compiler")
def test_the_tests_run_on_the_installed_and_compiled_package():
    assert Path(des.__file__).parent != ROOT / "des"
    assert "(engine compiled)" in tickfight("--version").out


def test_the_source_plays_the_same_fights_as_the_installed_engine():
    code = (
        "import des, des.engine.referee as referee; assert referee.__file__.endswith('.py')\n"
        f"for name in {RULESETS}: des.run('ambush', seed=2, ruleset=name, log=name + '.jsonl')"
    )
    subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True
    )
    for ruleset in RULESETS:
        des.run("ambush", seed=2, ruleset=ruleset, log="installed.jsonl")
        assert Path("installed.jsonl").read_bytes() == Path(f"{ruleset}.jsonl").read_bytes()


def test_every_public_name_can_be_imported():
    assert [name for name in des.__all__ if not hasattr(des, name)] == []


def test_the_package_names_no_timeline_but_the_default():
    sources = [path for path in (ROOT / "des").rglob("*") if path.suffix in (".py", ".js", ".sql")]
    named = {name for path in sources for name in TIMELINES if name in path.read_text("utf-8")}
    assert named == {"action-times"}
