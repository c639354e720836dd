about: The farthest that a weapon carries, in feet, in a game that does not go by range increments.
keys:
  weapon: {long_range: 0}
