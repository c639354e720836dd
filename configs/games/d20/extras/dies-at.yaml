about: The hit points at which it dies in the game old-school. AD&D has -10.
keys:
  member: {dies_at: 0}
