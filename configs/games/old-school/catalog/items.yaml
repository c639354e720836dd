about: Shared items that stand for a spell have that spell's dice here.

items:
  potion-of-healing:
    {kind: potion, level: 1, healing: 1d6+1, range: 5, usually: &badly-hurt 2 * target.hp < target.max_hp}
  potion-of-greater-healing: {kind: potion, level: 4, healing: 2d6+2, range: 5, usually: *badly-hurt}
  wand-of-magic-missile: {kind: wand, level: 1, damage: 1d6+1, damage_type: force, range: 150, uses: 50}
