about: Attacks at a disadvantage.
requires: [advantage]
marks:
  poisoned: {changes: {advantage: -1}, type: poison}
