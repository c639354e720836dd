about: Its attackers have advantage, and it gains nothing from being invisible.
requires: [common-terms]
marks:
  outlined: {harmful: true, changes: {grants_advantage: 1, revealed: 1}}
