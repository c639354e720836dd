about: Familiar d20 spells, simplified. They grow with the caster's `level`, which is 5 if none is written.

spells:
  ray-of-frost: {level: 0, damage: 1d3, damage_type: cold, range: 30, uses: unlimited}
  acid-splash: {level: 0, damage: 1d3, damage_type: acid, range: 30, attack: touch, uses: unlimited}
  sacred-flame: {level: 0, damage: 1d8, damage_type: radiant, range: 60, save: dex negates, uses: unlimited}
  produce-flame: {level: 0, damage: 1d8, damage_type: fire, range: 30, attack: armor, uses: unlimited}
  vicious-mockery:
    {level: 0, damage: 1d4, damage_type: psychic, range: 60, save: wis negates, condition: cursed, amount: 4,
     duration: 1 round, uses: unlimited}
  guiding-bolt: {level: 1, damage: (3 + spell_level)d6, damage_type: radiant, range: 120, attack: armor}
  inflict-wounds: {level: 1, damage: (2 + spell_level)d10, damage_type: necrotic, range: 5, attack: armor}
  magic-missile: {level: 1, damage: "(min(5, (caster_level + 1) // 2))d4 + min(5, (caster_level + 1) // 2)",
                  damage_type: force, range: 150}
  burning-hands: {level: 1, damage: "(min(5, caster_level))d4", damage_type: fire, cone: 15}
  scorching-ray: {level: 2, damage: (4 if caster_level < 7 else 8)d6, damage_type: fire, range: 35, save: ref negates}
  acid-arrow:
    {level: 2, damage: 2d4, damage_type: acid, range: 400, attack: touch,
     plus: {damage: 2d4, type: acid, after: 1 round}}
  sound-burst:
    {level: 2, damage: 1d8, damage_type: thunder, range: 35, area: 10, save: none,
     plus: {save: fort, condition: stunned, lasts: 1 round}}
  lightning-bolt: {level: 3, damage: "(min(10, caster_level))d6", damage_type: lightning, line: 120, save: half}
  fireball: {level: 3, damage: "(min(10, caster_level))d6", damage_type: fire, range: 600, area: 20}
  searing-light: {level: 3, damage: "(min(5, caster_level // 2))d8", damage_type: radiant, range: 150, attack: touch}
  ice-storm: {level: 4, damage: 3d6, damage_type: bludgeoning, range: 600, area: 20, save: none, plus: 2d6 cold}
  blight: {level: 4, damage: (4 + spell_level)d8, damage_type: necrotic, range: 30, save: con half, spares: [undead, construct]}
  cone-of-cold: {level: 5, damage: "(min(15, caster_level))d6", damage_type: cold, cone: 60}
  holy-smite: {level: 4, damage: "(min(5, caster_level // 2))d8", damage_type: radiant, range: 150, area: 20, save: will half}

  cure-light-wounds: {level: 1, healing: "1d8 + min(5, caster_level)", range: 5}
  cure-moderate-wounds: {level: 2, healing: "2d8 + min(10, caster_level)", range: 5}
  cure-serious-wounds: {level: 3, healing: "3d8 + min(15, caster_level)", range: 5}
  cure-critical-wounds: {level: 4, healing: "4d8 + min(20, caster_level)", range: 5}
  healing-word: {level: 1, healing: (spell_level)d4 + 3, range: 60}

  bless: {level: 1, condition: blessed, range: 0, area: 50, duration: 50 rounds}
  shield: {level: 1, condition: shielded, amount: 4, range: 0, duration: 50 rounds}
  shield-of-faith: {level: 1, condition: shielded, amount: 2, range: 5, duration: 50 rounds}
  mage-armor: {level: 1, condition: mage-armored, amount: 4, range: 5}
  true-strike: {level: 1, condition: sure-striking, range: 0, duration: 2 rounds}
  divine-favor: {level: 1, condition: inspired, range: 0, duration: 10 rounds}
  barkskin: {level: 2, condition: shielded, amount: 2, range: 5}
  displacement: {level: 3, condition: blurred, amount: 6, range: 5, duration: (caster_level) rounds}
  blur: {level: 2, condition: blurred, amount: 3, range: 5, duration: 50 rounds}
  invisibility: {level: 2, condition: invisible, range: 5, duration: 50 rounds}
  prayer: {level: 3, condition: inspired, range: 0, area: 40, duration: (caster_level) rounds}
  haste: {level: 3, condition: haste, range: 35, area: 15, duration: (caster_level) rounds}

  sleep:
    {level: 1, condition: asleep, range: 150, area: 10, save: negates, duration: 10 rounds, up_to_level: 4,
     spares: [undead, construct, elf]}
  daze: {level: 0, condition: dazed, range: 35, save: negates, duration: 1 round, up_to_level: 4, affects: humanoid}
  command: {level: 1, condition: dazed, range: 35, save: negates, duration: 1 round, spares: [undead, construct]}
  doom: {level: 1, condition: shaken, range: 150, save: negates, duration: 50 rounds}
  entangle: {level: 1, range: 400, area: 20, plus: {save: ref, condition: entangled, escape: 13}}
  ray-of-enfeeblement:
    {level: 1, condition: enfeebled, amount: 2, range: 35, attack: touch, duration: (caster_level) rounds}
  deep-slumber:
    {level: 3, condition: asleep, range: 35, area: 10, save: negates, duration: 50 rounds, up_to_level: 10,
     spares: [undead, construct, elf]}
  fear: {level: 4, condition: frightened, cone: 30, save: negates, duration: (caster_level) rounds}
  charm-monster: {level: 4, condition: charmed, range: 35, save: negates}
  hold-monster: {level: 5, condition: held, range: 150, save: negates, duration: (caster_level) rounds, repeats: true}
  grease: {level: 1, condition: prone, range: 35, area: 5, save: ref negates}
  bane: {level: 1, condition: cursed, range: 50, area: 10, save: negates, duration: 50 rounds}
  cause-fear:
    {level: 1, condition: frightened, range: 35, save: negates, duration: 1d4 rounds, up_to_level: 5,
     spares: [undead, construct]}
  charm-person: {level: 1, condition: charmed, range: 35, save: negates, affects: humanoid}
  hold-person: {level: 2, condition: held, range: 150, save: negates, duration: 3 rounds, affects: humanoid}
  counterspell: {level: 3, grants: counterspell, uses: 1}
  blindness: {level: 2, condition: blinded, range: 150, save: fort negates}
  web: {level: 2, range: 150, area: 20, plus: {save: ref, condition: entangled, escape: 15}}
  slow: {level: 3, condition: slow, range: 35, area: 15, save: negates, duration: (caster_level) rounds}
  stinking-cloud:
    {level: 3, condition: nauseated, damage_type: poison, range: 150, area: 20, save: fort negates,
     duration: 1d4+1 rounds}
  confusion: {level: 4, condition: confused, range: 150, area: 15, save: negates, duration: (caster_level) rounds}

  turn-undead:
    {kind: innate, level: 1, condition: turned, range: 30, area: 15, save: negates, duration: 10 rounds,
     affects: undead, uses: 3}
  lay-on-hands: {kind: innate, level: 1, healing: "(max(1, level // 2))d6", range: 5, uses: 3}
  fire-breath: {kind: breath, level: 3, damage: 4d6, damage_type: fire, range: 20, area: 10, uses: 3}
  paralyzing-gaze: {kind: innate, level: 2, condition: held, range: 30, save: negates, duration: 1 round, uses: 3}
