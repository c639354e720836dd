about: The farthest that a weapon carries with no penalty to hit, in feet.
keys:
  weapon: {medium_range: 2 * weapon.range}
