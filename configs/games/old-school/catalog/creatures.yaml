about: The creatures that spells call up.

creatures:
  conjured-snake:
    {type: [animal, snake, enchanted], level: 1, hp: 4, descending_ac: 6, thac0: 19, speed: 30 ft, morale: 7,
     size: small, weapons: [{base: bite, damage: 1d4}]}
  animated-skeleton:
    {type: undead, immune: undead traits, hit_dice: 1, descending_ac: 7, thac0: 19, speed: 20 ft,
     weapons: [{base: shortsword, damage: 1d6}]}
  invisible-stalker:
    {type: enchanted, level: 8, hp: 36, descending_ac: 3, thac0: 12, speed: 40 ft,
     weapons: [{name: blow, kind: natural, damage: 4d4, damage_type: bludgeoning}]}

  conjured-earth-elemental:
    type: [elemental, enchanted]
    level: 16
    hp: 72
    descending_ac: -2
    thac0: 8
    speed: 20 ft
    morale: 10
    size: large
    immune: weapons unless magic
    weapons: [{name: blow, kind: natural, damage: 3d8, plus: {if: dealt and not target.airborne, damage: 1d8}}]
  conjured-air-elemental:
    base: conjured-earth-elemental
    fly: 120
    weapons: [{name: blow, kind: natural, damage: 3d8, plus: {if: dealt and target.airborne, damage: 1d8}}]
  conjured-fire-elemental:
    base: conjured-earth-elemental
    type: [elemental, enchanted, fire]
    speed: 40 ft
    size: huge
    weapons: [{name: blow, kind: natural, damage: 3d8, plus: {if: dealt, affects: cold, damage: 1d8}}]
  conjured-water-elemental:
    base: conjured-earth-elemental
    size: huge
    weapons: [{name: blow, kind: natural, damage: 3d8}]
