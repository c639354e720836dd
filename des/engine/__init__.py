"""The fight itself. Start with `process`, then `referee`. No I/O, and no ruleset by name."""
