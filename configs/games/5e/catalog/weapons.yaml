about: >
  Dice, damage types, properties and ranges are those of the System Reference Document 5.1. Kinds, weights and flight
  speeds, which only timelines read, are the shared catalog's or ours.

weapons:
  unarmed: {base: unarmed, dice: 1}

  # Simple melee weapons.
  club: {base: club, kind: light, dice: 1d4}
  dagger: {base: dagger, dice: 1d4, damage_type: piercing, finesse: true}
  greatclub: {base: greatclub, dice: 1d8}
  handaxe: {base: handaxe, dice: 1d6}
  melee-javelin: {kind: one-handed, dice: 1d6, weight: 2, damage_type: piercing}
  light-hammer: {kind: light, size: small, dice: 1d4, weight: 2, damage_type: bludgeoning}
  mace: {base: mace, dice: 1d6}
  quarterstaff: {base: quarterstaff, kind: one-handed, dice: 1d6}
  sickle: {kind: light, size: small, dice: 1d4, weight: 2, damage_type: slashing}
  spear: {base: spear, kind: one-handed, dice: 1d6}

  # Martial melee weapons.
  battleaxe: {base: battleaxe, dice: 1d8}
  flail: {base: flail, dice: 1d8}
  glaive: {base: glaive, dice: 1d10, heavy_weapon: true}
  greataxe: {base: greataxe, dice: 1d12, heavy_weapon: true}
  greatsword: {base: greatsword, dice: 2d6, heavy_weapon: true}
  halberd: {base: halberd, dice: 1d10, damage_type: slashing, heavy_weapon: true}
  lance: {kind: pole-arm, size: large, dice: 1d12, weight: 6, damage_type: piercing, awkward_up_close: true}
  longsword: {base: longsword, dice: 1d8}
  maul: {kind: two-handed, size: large, dice: 2d6, weight: 10, damage_type: bludgeoning, heavy_weapon: true}
  morningstar: {base: morningstar, dice: 1d8, damage_type: piercing}
  pike: {kind: pole-arm, size: large, dice: 1d10, weight: 18, damage_type: piercing, heavy_weapon: true}
  rapier: {base: rapier, dice: 1d8, finesse: true}
  scimitar: {base: scimitar, kind: light, dice: 1d6, finesse: true}
  shortsword: {base: shortsword, dice: 1d6, finesse: true}
  trident: {base: trident, dice: 1d6}
  war-pick: {kind: one-handed, dice: 1d8, weight: 2, damage_type: piercing}
  warhammer: {base: warhammer, dice: 1d8}
  whip: {kind: one-handed, dice: 1d4, weight: 3, reach: 10, damage_type: slashing, finesse: true}

  # Versatile weapons, in both hands.
  two-handed-quarterstaff: {base: quarterstaff, type: quarterstaff, kind: two-handed, dice: 1d8}
  two-handed-spear: {base: spear, type: spear, kind: two-handed, dice: 1d8}
  two-handed-trident: {base: trident, type: trident, kind: two-handed, dice: 1d8}
  two-handed-battleaxe: {base: battleaxe, type: battleaxe, kind: two-handed, dice: 1d10}
  two-handed-longsword: {base: longsword, type: longsword, kind: two-handed, dice: 1d10}
  two-handed-warhammer: {base: warhammer, type: warhammer, kind: two-handed, dice: 1d10}

  # Ranged weapons. Those of a crossbow's kind have to be loaded, so they shoot once in a turn.
  blowgun: {kind: light-crossbow, dice: 1, weight: 1, range: 25, long_range: 100, flight_speed: 100,
            damage_type: piercing}
  hand-crossbow: {base: hand-crossbow, dice: 1d6, range: 30, long_range: 120}
  light-crossbow: {base: light-crossbow, dice: 1d8, range: 80, long_range: 320}
  heavy-crossbow: {base: heavy-crossbow, dice: 1d10, range: 100, long_range: 400, heavy_weapon: true}
  shortbow: {base: shortbow, dice: 1d6, range: 80, long_range: 320}
  longbow: {base: longbow, dice: 1d8, range: 150, long_range: 600, heavy_weapon: true}
  sling: {base: sling, dice: 1d4, range: 30, long_range: 120}

  # Thrown weapons.
  dart: {base: dart, dice: 1d4, range: 20, long_range: 60, finesse: true}
  javelin: {base: javelin, dice: 1d6, range: 30, long_range: 120}
  thrown-dagger: {base: thrown-dagger, range: 20, long_range: 60}
  thrown-handaxe: {base: thrown-handaxe, range: 20, long_range: 60}
  thrown-spear: {base: thrown-spear, range: 20, long_range: 60}
  thrown-light-hammer: {base: light-hammer, kind: thrown, range: 20, long_range: 60, flight_speed: 50, ammo: 1}
  thrown-trident: {base: trident, kind: thrown, range: 20, long_range: 60, flight_speed: 60, ammo: 1}
