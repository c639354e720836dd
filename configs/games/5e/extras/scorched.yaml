about: Its armor is red hot, which gives it disadvantage on attack rolls and checks.
requires: [common-terms]
marks:
  scorched: {harmful: true, changes: {disadvantage: 1, check_disadvantage: 1}}
