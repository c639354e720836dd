"""From orders and tactics as written to the engine's, for one stat block."""
