"""These are the limits of a table. docs/table.md states each of them."""

BODY_BYTES = 200_000  # of one request
COMBATANTS = 200
ADDED_AT_ONCE = 20
MAP_SIDE = 100  # squares, of a map that is drawn at the table
INPUTS = 50_000  # undos and redos included
CONNECTIONS = 200
AMOUNT = 100_000  # hit points, or ticks
