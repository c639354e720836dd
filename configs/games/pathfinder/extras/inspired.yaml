about: A luck bonus to hit and to damage with weapons.
marks:
  inspired: {told_as: "has +{amount} to hit and damage"}
wraps:
  luck_to_attacks: max(luck_to_attacks, inspired)
