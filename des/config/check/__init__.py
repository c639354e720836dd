"""This package checks a file of any kind without playing it. Start at `files.py`."""
