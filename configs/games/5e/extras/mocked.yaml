about: Disadvantage on its next attack roll.
requires: [advantage]
marks:
  mocked: {told_as: has disadvantage on the next attack, harmful: true, changes: {disadvantage: 1}, ends_on: attack}
