about: >
  Disadvantage, and advantage for its attackers. It makes no opportunity attacks. Spells that need sight still work.
requires: [common-terms]
marks:
  blinded: {harmful: true, changes: {disadvantage: 1, grants_advantage: 1, sightless: 1}}
