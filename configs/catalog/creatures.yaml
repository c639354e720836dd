about: Adventurers of about level 4, and monsters in the manner of the d20 System Reference Document.

creatures:
  fighter:
    {level: 4, hp: 36, str: 16, dex: 12, con: 14, save: 3, armor: chainmail, shield: true, weapons: longsword}
  archer:
    {level: 4, hp: 28, str: 16, dex: 16, con: 12, save: 3, armor: leather, weapons: [longbow, shortsword]}
  rogue:
    {level: 4, base_attack: 3, hp: 24, str: 12, dex: 18, save: 3, armor: studded-leather, weapons: [rapier, shortbow]}
  mage:
    level: 5
    base_attack: 2
    hp: 20
    dex: 14
    int: 16
    save: 3
    weapons: dagger
    spells: [fireball, {base: magic-missile, uses: 3}]
  cleric:
    level: 4
    base_attack: 3
    hp: 30
    str: 14
    con: 12
    wis: 16
    save: 4
    armor: scale-mail
    shield: true
    weapons: mace
    spells: [{base: cure-light-wounds, uses: 2}, hold-person]
  knight:
    {level: 6, hp: 52, str: 18, con: 14, save: 4, speed: 20, attacks: 3/2, armor: full-plate, weapons: greatsword}
  guard: {hp: 11, str: 13, save: 1, armor: chain-shirt, weapons: halberd}
  crossbowman: {hp: 9, dex: 13, save: 1, armor: leather, weapons: [heavy-crossbow, dagger]}

  kobold: {hp: 5, str: 8, dex: 13, size: small, natural_armor: 1, armor: leather, weapons: [sling, dagger]}
  goblin: {hp: 6, str: 11, dex: 15, save: 1, size: small, armor: leather, shield: light, weapons: shortsword}
  orc: {hp: 15, str: 17, dex: 11, con: 12, save: 1, armor: studded-leather, weapons: greataxe}
  skeleton: {hp: 8, str: 13, dex: 14, natural_armor: 2, dr: 2, weapons: scimitar}
  wolf: {level: 2, hp: 13, str: 13, dex: 15, save: 3, speed: 50, natural_armor: 2, weapons: bite}
  ogre:
    {level: 4, base_attack: 2, hp: 30, str: 21, dex: 8, con: 15, save: 2, size: large, natural_armor: 5, armor: hide,
     weapons: [{base: greatclub, dice: 2d8, reach: 10}]}
  young-dragon:
    {level: 8, hp: 85, str: 21, con: 17, save: 7, speed: 40, size: large, attacks: 2, natural_armor: 9,
     weapons: [{base: bite, dice: 2d6, reach: 10}], spells: fire-breath}
