"""From a scenario to a plan: resolve, formulas, compile and check, in that order."""
