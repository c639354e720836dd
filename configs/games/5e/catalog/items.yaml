about: The shared items that fifth edition has otherwise.

items:
  potion-of-healing:
    {kind: potion, level: 1, healing: 2d4+2, range: 5, usually: &badly-hurt 2 * target.hp < target.max_hp}
  potion-of-greater-healing: {kind: potion, level: 2, healing: 4d4+4, range: 5, usually: *badly-hurt}
  potion-of-superior-healing: {kind: potion, level: 3, healing: 8d4+8, range: 5, usually: *badly-hurt}
  potion-of-supreme-healing: {kind: potion, level: 5, healing: 10d4+20, range: 5, usually: *badly-hurt}
  potion-of-speed: {kind: potion, level: 3, condition: haste, range: 0, duration: 10 rounds}
  wand-of-magic-missile: {kind: wand, base: magic-missile, uses: 7, left_out: spending more charges at once}
  wand-of-fireball: {kind: wand, base: fireball, dc: 15, uses: 7, left_out: spending more charges at once}
  scroll-of-fireball: {kind: scroll, base: fireball, dc: 15}
  staff-of-healing: {kind: staff, base: cure-wounds, uses: 10, weight: 4, left_out: all but cure wounds at level 1}
  alchemists-fire:
    {kind: misc, level: 1, range: 20, attack: armor, damage: 1d4, damage_type: fire, weight: 1,
     left_out: burning for more than one turn}
  horn-of-blasting:
    {kind: misc, level: 3, cone: 30, save: con half, dc: 15, damage: 5d6, damage_type: thunder, condition: deafened,
     duration: 10 rounds, weight: 2, left_out: the chance that it explodes}
  # The shared one is built on the spell shield, which is a reaction in this game.
  ring-of-shielding: {kind: ring, level: 1, condition: shielded, amount: 4, range: 0, duration: 50 rounds}
