about: Attackers who can see have advantage, and it gains nothing from being invisible.
requires: [common-terms]
marks:
  outlined: {told_as: is outlined by faerie fire,
             harmful: true, changes: {grants_advantage: 1, needs_to_be_seen: 1, revealed: 1}}
