about: >
  It can neither see nor be seen. So advantage and disadvantage cancel for its attacks and for those against it, and it
  neither makes nor draws opportunity attacks.
requires: [common-terms]
marks:
  in-fog:
    harmful: true
    changes:
      {advantage: 1, disadvantage: 1, grants_advantage: 1, grants_disadvantage: 1, concealment: 1, sightless: 1}
