about: What the summoning spells call, with the numbers of the Pathfinder Bestiary.

creatures:
  dog:
    {type: animal, size: small, level: 1, base_attack: 0, hp: 6, speed: 40, str: 13, dex: 13, con: 15, int: 2,
     ac: 13, touch_ac: 12, natural_armor: 1, saves: {fort: 4, ref: 3, will: 1}, cmb: 0, cmd: 11 (15 vs. trip),
     weapons: [{base: bite, attack_bonus: 2, damage: 1d4+1}]}
  wolf:
    {type: animal, level: 2, base_attack: 1, hp: 13, speed: 50, str: 13, dex: 15, con: 15, int: 2,
     ac: 14, touch_ac: 12, natural_armor: 2, saves: {fort: 5, ref: 5, will: 1}, cmb: 2, cmd: 14 (18 vs. trip),
     weapons: [{base: bite, attack_bonus: 2, damage: 1d6+1, plus: trip}]}
  boar:
    {type: animal, level: 2, base_attack: 1, hp: 18, speed: 40, str: 17, con: 17, int: 2, ferocity: true,
     ac: 14, touch_ac: 10, natural_armor: 4, saves: {fort: 6, ref: 3, will: 1}, cmb: 4, cmd: 14,
     weapons: [{name: gore, kind: natural, attack_bonus: 4, damage: 1d8+4, damage_type: piercing}]}
  lion:
    {type: animal, size: large, level: 5, base_attack: 3, hp: 32, speed: 40, str: 21, dex: 17, con: 15, int: 2,
     ac: 15, touch_ac: 12, natural_armor: 3, saves: {fort: 6, ref: 7, will: 2}, initiative_bonus: 7,
     cmb: 9 (+13 grapple), cmd: 22 (26 vs. trip), pounce: true, rake: 1d4+5, routine: [bite, 2 claw],
     weapons: [{base: bite, attack_bonus: 7, damage: 1d8+5, plus: grab}, {base: claw, attack_bonus: 7, damage: 1d4+5}]}
  dire-lion:
    {type: animal, size: large, level: 8, base_attack: 6, hp: 60, speed: 40, str: 25, dex: 15, con: 17, int: 2,
     ac: 15, touch_ac: 11, natural_armor: 4, saves: {fort: 9, ref: 8, will: 3}, initiative_bonus: 6,
     cmb: 14 (+18 grapple), cmd: 26 (30 vs. trip), pounce: true, rake: 1d6+7, routine: [bite, 2 claw],
     weapons: [{base: bite, attack_bonus: 12, damage: 1d8+7, plus: grab},
               {base: claw, attack_bonus: 13, damage: 1d6+7}]}
  bat-swarm:
    {type: [animal, swarm], size: diminutive, level: 3, base_attack: 2, hp: 13, speed: 5, fly: 40, str: 3, dex: 15,
     con: 11, int: 2, ac: 16, touch_ac: 16, saves: {fort: 3, ref: 7, will: 3}, immune: [swarm traits, weapons],
     attacks_of_opportunity: 0,
     weapons: [{name: swarm, kind: natural, sure: true, damage: 1d6,
                plus: [{name: distraction, save: fort, dc: 11, condition: nauseated, lasts: 1 round},
                       {name: wounding, condition: bleed, spares: [undead, construct]}]}]}
