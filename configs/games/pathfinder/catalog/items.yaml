about: An item's caster level is the least that its spell allows.

items:
  potion-of-cure-light-wounds:
    {kind: potion, base: cure-light-wounds, forms: [], usually: &badly-hurt 2 * target.hp < target.max_hp}
  potion-of-cure-moderate-wounds: {kind: potion, base: cure-moderate-wounds, forms: [], usually: *badly-hurt}
  potion-of-cure-serious-wounds: {kind: potion, base: cure-serious-wounds, forms: [], usually: *badly-hurt}
  potion-of-healing: {base: potion-of-cure-light-wounds}
  potion-of-greater-healing: {base: potion-of-cure-serious-wounds}
  wand-of-cure-light-wounds: {kind: wand, base: cure-light-wounds, uses: 50}
  # An item's DC comes from the least score that could cast its spell.
  wand-of-fireball: {kind: wand, base: fireball, dc: 14, uses: 50}
  scroll-of-fireball: {kind: scroll, base: fireball, dc: 14}
  wand-of-magic-missile: {kind: wand, base: magic-missile, uses: 50}
  horn-of-blasting:
    {kind: misc, level: 4, caster_level: 7, damage: 5d6, damage_type: thunder, cone: 40, save: fort half, dc: 16,
     condition: deafened, duration: 2d6 rounds, weight: 1}
  alchemists-fire:
    {kind: misc, level: 0, damage: 1d6, damage_type: fire, range: 50, attack: touch, ignores_resistance: true,
     plus: {damage: 1d6, type: fire, after: 1 round}, weight: 1, left_out: [the splash, the penalty for range]}
