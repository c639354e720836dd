"""This package says what a combatant could do, to whom, and what it knows. It changes nothing."""
