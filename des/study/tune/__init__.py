"""This package searches for a better tactic for one side."""
