about: Its armor is red hot, which gives it disadvantage on attack rolls and checks.
requires: [common-terms]
marks:
  scorched: {told_as: is under heat metal, harmful: true, changes: {disadvantage: 1, check_disadvantage: 1}}
