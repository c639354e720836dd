about: Things that are used like spells. An item's `kind` sets its timing.

items:
  potion-of-healing:
    {kind: potion, level: 1, healing: 1d8+1, range: 5, usually: &badly-hurt 2 * target.hp < target.max_hp}
  potion-of-greater-healing: {kind: potion, level: 3, healing: 3d8+5, range: 5, usually: *badly-hurt}
  potion-of-speed: {kind: potion, level: 3, condition: haste, range: 0, duration: 5 rounds}
  wand-of-magic-missile: {kind: wand, level: 1, damage: 1d4+1, damage_type: force, range: 110, uses: 50}
  wand-of-fireball: {kind: wand, base: fireball, uses: 5}
  ring-of-shielding: {kind: ring, base: shield}
  rod-of-thunder: {kind: rod, level: 2, damage: 2d6, damage_type: thunder, range: 60, save: half, uses: 3, weight: 5}
  staff-of-healing: {kind: staff, base: cure-light-wounds, uses: 10, weight: 5}
  scroll-of-fireball: {kind: scroll, base: fireball}
  scroll-of-protection: {kind: protection-scroll, level: 1, condition: shielded, amount: 2, range: 0, area: 10, duration: 10 rounds}
  horn-of-blasting: {kind: misc, level: 3, damage: 3d6, damage_type: thunder, range: 30, area: 10, weight: 1}
  alchemists-fire: {kind: misc, level: 1, damage: 1d6, damage_type: fire, range: 30, attack: touch, weight: 1}
