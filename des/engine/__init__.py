"""This package plays the fight. It does no I/O, and knows no ruleset by name.

Start with `time/process.py`, and then read `referee.py`.
"""
