about: It cannot act or move, and fails Str and Dex saves. Its attackers have advantage.
requires: [common-terms]
marks:
  stunned: {harmful: true, forbids: everything, changes: {immobile: 1, grants_advantage: 1, fails_str_and_dex_saves: 1}}
