about: The creatures that spells summon, with the numbers of the System Reference Document 5.1.

creatures:
  brown-bear:
    {type: beast, size: large, hp: 34, ac: 11, speed: 40, str: 19, dex: 10, con: 16, int: 2, wis: 13, cha: 7,
     routine: [bite, claws],
     weapons: [{base: bite, attack_bonus: 5, damage: 1d8+4}, {base: claw, name: claws, attack_bonus: 5, damage: 2d6+4}]}
  fey-bear: {base: brown-bear, type: [beast, fey]}
  satyr:
    {type: fey, hp: 31, ac: 14, speed: 40, str: 12, dex: 16, con: 11, int: 12, wis: 10, cha: 14,
     spell_resistance: advantage,
     weapons: [{base: shortsword, attack_bonus: 5, damage: 1d6+3}, {base: shortbow, attack_bonus: 5, damage: 1d6+3}]}
  gargoyle:
    {type: elemental, hp: 52, ac: 15, speed: 30, fly: 60, str: 15, dex: 11, con: 16, int: 6, wis: 11, cha: 7,
     resist: {weapons: half unless magic or adamantine}, immune: [poison, exhaustion, petrified, poisoned],
     routine: [bite, claws],
     weapons: [{base: bite, attack_bonus: 4, damage: 1d6+2}, {base: claw, name: claws, attack_bonus: 4, damage: 1d6+2}]}
  earth-elemental:
    {type: elemental, size: large, hp: 126, ac: 17, str: 20, dex: 8, con: 20, int: 5, wis: 10, cha: 5,
     resist: {weapons: half unless magic}, vulnerable: thunder,
     immune: [poison, exhaustion, paralyzed, petrified, poisoned, unconscious],
     routine: [2 slam], weapons: [{base: slam, attack_bonus: 8, damage: 2d8+5, reach: 10}]}
  giant-wasp:
    {type: beast, hp: 13, ac: 12, speed: 10, fly: 50, str: 10, dex: 14, con: 10, int: 1, wis: 10, cha: 3,
     weapons: [{name: sting, kind: natural, attack_bonus: 4, damage: 1d6+2, damage_type: piercing,
                plus: {save: con, dc: 11, damage: 3d6, type: poison, half: true}}]}
  animated-object:
    {type: construct, size: tiny, hp: 20, ac: 18, fly: 30, str: 4, dex: 18, con: 10, int: 3, wis: 3, cha: 1,
     weapons: [{base: slam, attack_bonus: 8, damage: 1d4+4}]}
  zombie:
    {type: undead, hp: 22, ac: 8, speed: 20, str: 13, dex: 6, con: 16, int: 3, wis: 6, cha: 5, saves: {wis: 0},
     immune: [poison, poisoned], undead_fortitude: true, weapons: [{base: slam, attack_bonus: 3, damage: 1d6+1}]}
