about: A luck bonus of 1 to hit, to damage and to saves.
marks:
  favored: {told_as: is helped by prayer, changes: {save_modifier: 1}}
wraps:
  luck_to_attacks: max(luck_to_attacks, favored)
