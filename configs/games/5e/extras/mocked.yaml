about: Disadvantage on its next attack roll.
requires: [advantage]
marks:
  mocked: {harmful: true, changes: {disadvantage: 1}, ends_on: attack}
