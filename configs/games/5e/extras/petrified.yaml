about: >
  It counts as dead, as nothing here turns it back. With `petrified_is_dead: false` it stays on the field: it cannot
  act, fails Str and Dex saves, resists all damage and is immune to poison, and its attackers have advantage.
requires: [common-terms]
options:
  petrified_is_dead: [true, false]
marks:
  petrified:
    harmful: true
    lingers: true
    forbids: everything
    changes: {grants_advantage: 1, fails_str_and_dex_saves: 1, immobile: 1}
    immune: [poison, poisoned, disease]
    resist: [weapons, spells, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
             radiant, slashing, thunder]
    triggers:
      stone: {when: start, if: petrified_is_dead, then: kill, quiet: true}
