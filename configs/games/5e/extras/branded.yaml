about: It gains nothing from being invisible.
requires: [common-terms]
marks:
  branded: {harmful: true, changes: {revealed: 1}}
