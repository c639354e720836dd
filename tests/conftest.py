import gc
import signal

import pytest
from hypothesis import HealthCheck, settings

from des.collecting import collecting_seldom

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def _with_less_searching_for_cycles():
    """Each full search would go through all the imports and all the collected tests."""
    gc.freeze()
    with collecting_seldom():
        yield


@pytest.fixture(autouse=True, scope="session")
def _hearing_ctrl_c():
    """A shell's background job ignores Ctrl-C, and so would the commands that tests send it to."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
