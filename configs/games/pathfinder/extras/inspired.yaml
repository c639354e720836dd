about: A luck bonus to hit and to damage with weapons.
marks:
  inspired: {}
wraps:
  luck_to_attacks: max(luck_to_attacks, inspired)
