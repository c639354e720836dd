"""This package holds what changes in a fight, as small records that a fork can copy."""
