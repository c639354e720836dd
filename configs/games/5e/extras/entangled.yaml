about: Restrained by a spell, until it breaks free.
requires: [common-terms]
marks:
  entangled:
    harmful: true
    forbids: move
    changes: {immobile: 1, disadvantage: 1, grants_advantage: 1, dex_save_disadvantage: 1}
    type: restrained
