about: Familiar d20 spells, simplified, at the strength of a caster of about level 5.

spells:
  ray-of-frost: {level: 0, damage: 1d3, range: 30, uses: unlimited}
  magic-missile: {level: 1, damage: 3d4+3, range: 150}
  burning-hands: {level: 1, damage: 3d4, range: 10, area: 5}
  scorching-ray: {level: 2, damage: 4d6, range: 35, save: negates}
  lightning-bolt: {level: 3, damage: 5d6, range: 120, save: half}
  fireball: {level: 3, damage: 5d6, range: 600, area: 20}

  cure-light-wounds: {level: 1, healing: 1d8+5, range: 5}
  cure-serious-wounds: {level: 3, healing: 3d8+5, range: 5}
  healing-word: {level: 1, healing: 1d4+3, range: 60}

  bless: {level: 1, condition: blessed, range: 0, area: 50, duration: 50 rounds}
  shield: {level: 1, condition: shielded, amount: 4, range: 0, duration: 50 rounds}
  haste: {level: 3, condition: haste, range: 35, area: 15, duration: 5 rounds}

  sleep: {level: 1, condition: asleep, range: 150, area: 10, save: negates, duration: 10 rounds}
  grease: {level: 1, condition: prone, range: 35, area: 5, save: negates}
  bane: {level: 1, condition: cursed, range: 50, area: 10, save: negates, duration: 50 rounds}
  hold-person: {level: 2, condition: held, range: 150, save: negates, duration: 3 rounds}
  slow: {level: 3, condition: slow, range: 35, area: 15, save: negates, duration: 5 rounds}

  fire-breath: {kind: breath, level: 3, damage: 4d6, range: 20, area: 10, uses: 3}
  paralyzing-gaze: {kind: innate, level: 2, condition: held, range: 30, save: negates, duration: 1 round, uses: 3}
