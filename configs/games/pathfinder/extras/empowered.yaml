about: With turns, one more attack in a full attack, which does not add to that of haste.
marks:
  empowered: {changes: {extra_attacks: 1}}
