"""From a validated scenario to the engine's tables. Start at `build.py`."""
