about: The farthest that a weapon carries with no penalty to hit, in feet.
keys:
  weapon: {middle_range: 2 * weapon.range}
