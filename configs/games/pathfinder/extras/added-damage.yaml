about: What a feature adds to the damage of an evocation, once for each spell.
terms:
  added_damage: 0
