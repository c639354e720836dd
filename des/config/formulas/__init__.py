"""This package turns formulas and conditions into numbers, or into nodes for the engine."""
