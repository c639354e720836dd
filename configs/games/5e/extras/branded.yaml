about: It gains nothing from being invisible.
requires: [common-terms]
marks:
  branded: {told_as: is lit by branding smite, harmful: true, changes: {revealed: 1}}
