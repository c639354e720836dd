"""The language of formulas and conditions: from text to numbers, or to nodes for the engine."""
