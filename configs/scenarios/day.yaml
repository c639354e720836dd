name: The old mine
about: A day of four fights and a short rest, in which wounds and spent spells carry over.
ruleset: rounds
sides:
  party:
    members:
      Brand: {base: fighter, level: 5, items: [potion-of-healing]}
      Wren: {base: rogue, level: 5}
      Oswin: priest
      Morwen: wizard
encounters:
  - name: gate
    distance: 60
    sides: {orcs: {members: {orc: {base: orc, count: 6}}}}
  - name: guardroom
    sides: {brutes: {members: {ogre: {base: ogre, count: 2}}}}
  - rest: short
  - name: gallery
    distance: 40
    sides: {orcs: {members: {orc: {base: orc, count: 4}}}}
  - name: den
    sides: {brutes: {members: {chief: {base: ogre, hp: 55}, orc: {base: orc, count: 3}}}}
