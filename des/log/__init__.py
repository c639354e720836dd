"""The structured log: writing it, reading it, telling it as a story, and analysing it."""
