"""This package compiles a validated scenario into the engine's plan. Start at `build.py`."""
