"""Curves and maps: what happens when, and where, over many logged fights."""
