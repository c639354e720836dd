"""Agents made from tactic files."""
