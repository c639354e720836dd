"""This package holds each combatant's process and phases, and settles whose turn it is."""
