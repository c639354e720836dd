"""Rulesets are written in these mechanisms: marks, pools, triggers, offers and rolls."""
