about: Does nothing at all.
lines: []
