about: Disadvantage on attack rolls and checks.
requires: [common-terms]
marks:
  poisoned: {harmful: true, changes: {disadvantage: 1, check_disadvantage: 1}}
