"""This package defines what an agent written in Python sees, and how it answers."""
