about: Attacks at a disadvantage, and at -2 to damage.
requires: [advantage]
marks:
  weakened: {harmful: true, damage: -2, changes: {disadvantage: 1}}
