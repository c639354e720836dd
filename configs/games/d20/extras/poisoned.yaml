about: Attacks at a disadvantage.
requires: [advantage]
marks:
  poisoned: {changes: {disadvantage: 1}, type: poison}
