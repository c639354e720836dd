about: It gains nothing from being invisible.
requires: [common-terms]
marks:
  branded: {changes: {revealed: 1}}
