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
  - name: The gate
    distance: 60
    sides: {orcs: {members: {orc: {base: orc, count: 8}}}}
  - name: The guardroom
    sides: {brutes: {members: {ogre: {base: ogre, count: 3}}}}
  - rest: short
  - name: The gallery
    distance: 40
    sides: {orcs: {members: {orc: {base: orc, count: 8}}}}
  - name: The den
    sides: {brutes: {members: {troll: troll}}}
