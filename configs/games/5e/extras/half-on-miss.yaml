about: A spell that does half its damage if its attack misses.
keys:
  spell: {half_on_miss: false}
