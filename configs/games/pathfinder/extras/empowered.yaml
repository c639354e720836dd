about: With turns, one more attack in a full attack, which does not add to that of haste.
marks:
  empowered: {told_as: is under divine power, changes: {extra_attacks: 1}}
