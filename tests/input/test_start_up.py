"""What makes start-up quick takes nothing away."""

import subprocess
import sys

FOR_OTHER_WORK = {
    "des.config.day",
    "des.config.compile.day",
    "des.config.descriptions",
    "des.study.days",
    "des.study.character_sheet",
    "des.study.difficulty",
    "des.study.stats",
    "des.study.workers",
}
AGENT = """
import des

class Diary:
    def __del__(self, open=open):
        with open("diary.txt", "w") as file:
            file.write("closed")

class Diarist(des.Agent):
    diary = Diary()

    def choose(self, view):
        return None
"""


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_what_an_agent_holds_is_still_finalized(tmp_path):
    (tmp_path / "diarist.py").write_text(AGENT)
    python(tmp_path, "-m", "des", "run", "mirror", "--set", "red.agent=diarist.py")
    assert "closed" in (tmp_path / "diary.txt").read_text()


def modules_loaded_by(folder, *command):
    script = (
        "import sys\nfrom des.cli.main import main\n"
        f"try: main({list(command)})\nexcept SystemExit: print(*sys.modules)"
    )
    return set(python(folder, "-c", script).splitlines()[-1].split())


def test_check_loads_no_other_command_and_no_large_library(tmp_path):
    loaded = modules_loaded_by(tmp_path, "check", "skirmish")
    assert {name for name in loaded if name.startswith("des.cli.commands.")} == {
        "des.cli.commands.check"
    }
    assert not loaded & {"des.study", "des.importer", "duckdb", "numpy", "rich", "jinja2"}
    assert not loaded & FOR_OTHER_WORK


def test_run_loads_nothing_that_only_days_sheets_or_studies_need(tmp_path):
    loaded = modules_loaded_by(tmp_path, "run", "--seed", "1")
    assert "des.api.run" in loaded
    assert not loaded & {"des.importer", "duckdb", "numpy", *FOR_OTHER_WORK}


def test_a_command_does_not_end_with_a_search_of_all_that_it_made(tmp_path):
    script = (
        "import gc, sys\nfrom des.cli.main import main\nsys.argv[1:] = ['check', 'skirmish']\n"
        "searched = [0]\ngc.callbacks.append(lambda *_: searched.append(gc.get_count()[0]))\n"
        "try: main()\nexcept SystemExit: print(max(searched))"
    )
    assert int(python(tmp_path, "-c", script).split()[-1]) < 10_000


def test_another_study_does_not_load_the_race(tmp_path):
    loaded = modules_loaded_by(tmp_path, "odds", "charge", "-n", "2", "--workers", "1")
    assert "des.show.results" in loaded
    assert not [name for name in loaded if name.startswith("des.") and ".race" in name]
