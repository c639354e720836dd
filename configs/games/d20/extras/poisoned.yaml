about: Attacks at a disadvantage.
requires: [advantage]
marks:
  poisoned: {harmful: true, changes: {disadvantage: 1}, type: poison}
