about: The shared monsters, with the subtypes and alignments that smite evil, favored enemy and some spells go by.

creatures:
  kobold: {base: kobold, type: [humanoid, reptilian, lawful, evil]}
  goblin: {base: goblin, type: [humanoid, goblinoid, evil]}
  orc: {base: orc, type: [humanoid, orc, chaotic, evil]}
  skeleton: {base: skeleton, type: [undead, evil]}
  ghoul: {base: ghoul, type: [undead, chaotic, evil]}
  ogre: {base: ogre, type: [humanoid, giant, chaotic, evil]}
  troll: {base: troll, type: [humanoid, giant, chaotic, evil]}
  young-dragon: {base: young-dragon, type: [dragon, fire, chaotic, evil]}
