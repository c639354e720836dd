about: Its speed is 0. It has disadvantage on attack rolls and Dex saves, and its attackers have advantage.
requires: [common-terms]
marks:
  restrained:
    harmful: true
    forbids: move
    changes: {immobile: 1, disadvantage: 1, grants_advantage: 1, dex_save_disadvantage: 1}
