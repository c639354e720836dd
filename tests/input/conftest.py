from pathlib import Path
from textwrap import dedent

import pytest


@pytest.fixture
def write():
    """Save a file in the scratch folder, and give its path."""

    def save(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        )
        return name

    return save
