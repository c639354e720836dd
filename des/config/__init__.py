"""This package turns a scenario into a plan: resolve, formulas, link, compile and check."""
