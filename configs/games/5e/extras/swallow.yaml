about: >
  One who is swallowed is blinded and restrained, and takes this damage as each of the swallower's turns starts, until
  that falls. It has no cover from those outside.
needs: [grab, escape, swallowed]
requires: [common-terms]
keys:
  member: {swallow: 0}
marks:
  swallowed:
    harmful: true
    forbids: move
    changes: {immobile: 1, sightless: 1, disadvantage: 1, grants_advantage: 1, dex_save_disadvantage: 1}
    ends_on: giver falls
    every: 1 round
    then: {harm: target.swallow, type: acid}
