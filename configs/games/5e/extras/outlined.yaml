about: Its attackers have advantage, and it gains nothing from being invisible.
requires: [common-terms]
marks:
  outlined: {changes: {grants_advantage: 1, revealed: 1}}
