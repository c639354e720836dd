about: >
  Dice, damage types, properties and ranges are those of the System Reference Document 5.1. Kinds, sizes, weights and
  flight speeds, which only timelines read, are the shared catalog's or ours.

weapons:
  unarmed: {kind: unarmed, dice: 1, damage_type: bludgeoning}

  # Simple melee weapons.
  club: {kind: light, dice: 1d4, weight: 3, damage_type: bludgeoning}
  dagger: {kind: light, size: small, dice: 1d4, weight: 1, damage_type: piercing, finesse: true}
  greatclub: {kind: two-handed, size: large, dice: 1d8, weight: 8, damage_type: bludgeoning}
  handaxe: {kind: light, size: small, dice: 1d6, weight: 3, damage_type: slashing}
  melee-javelin: {kind: one-handed, dice: 1d6, weight: 2, damage_type: piercing}
  light-hammer: {kind: light, size: small, dice: 1d4, weight: 2, damage_type: bludgeoning}
  mace: {kind: one-handed, dice: 1d6, weight: 8, damage_type: bludgeoning}
  quarterstaff: {kind: one-handed, size: large, dice: 1d6, weight: 4, damage_type: bludgeoning}
  sickle: {kind: light, size: small, dice: 1d4, weight: 2, damage_type: slashing}
  spear: {kind: one-handed, size: large, dice: 1d6, weight: 6, damage_type: piercing}

  # Martial melee weapons.
  battleaxe: {kind: one-handed, dice: 1d8, weight: 6, damage_type: slashing}
  flail: {kind: one-handed, dice: 1d8, weight: 5, damage_type: bludgeoning}
  glaive: {kind: pole-arm, size: large, dice: 1d10, weight: 10, damage_type: slashing, heavy_weapon: true}
  greataxe: {kind: two-handed, size: large, dice: 1d12, weight: 12, damage_type: slashing, heavy_weapon: true}
  greatsword: {kind: two-handed, size: large, dice: 2d6, weight: 8, damage_type: slashing, heavy_weapon: true}
  halberd: {kind: pole-arm, size: large, dice: 1d10, weight: 12, damage_type: slashing, heavy_weapon: true}
  lance: {kind: pole-arm, size: large, dice: 1d12, weight: 6, damage_type: piercing, awkward_up_close: true}
  longsword: {kind: one-handed, dice: 1d8, weight: 4, damage_type: slashing}
  maul: {kind: two-handed, size: large, dice: 2d6, weight: 10, damage_type: bludgeoning, heavy_weapon: true}
  morningstar: {kind: one-handed, dice: 1d8, weight: 6, damage_type: piercing}
  pike: {kind: pole-arm, size: large, dice: 1d10, weight: 18, damage_type: piercing, heavy_weapon: true}
  rapier: {kind: one-handed, dice: 1d8, weight: 2, damage_type: piercing, finesse: true}
  scimitar: {kind: light, dice: 1d6, weight: 4, damage_type: slashing, finesse: true}
  shortsword: {kind: light, size: small, dice: 1d6, weight: 2, damage_type: piercing, finesse: true}
  trident: {kind: one-handed, dice: 1d6, weight: 4, damage_type: piercing}
  war-pick: {kind: one-handed, dice: 1d8, weight: 2, damage_type: piercing}
  warhammer: {kind: one-handed, dice: 1d8, weight: 5, damage_type: bludgeoning}
  whip: {kind: one-handed, dice: 1d4, weight: 3, reach: 10, damage_type: slashing, finesse: true}

  # Versatile weapons, in both hands.
  two-handed-quarterstaff: {base: quarterstaff, type: quarterstaff, kind: two-handed, dice: 1d8}
  two-handed-spear: {base: spear, type: spear, kind: two-handed, dice: 1d8}
  two-handed-trident: {base: trident, type: trident, kind: two-handed, dice: 1d8}
  two-handed-battleaxe: {base: battleaxe, type: battleaxe, kind: two-handed, dice: 1d10}
  two-handed-longsword: {base: longsword, type: longsword, kind: two-handed, dice: 1d10}
  two-handed-warhammer: {base: warhammer, type: warhammer, kind: two-handed, dice: 1d10}

  # Ranged weapons. Those of a crossbow's kind have to be loaded, so they shoot once in a turn.
  blowgun:
    {kind: light-crossbow, dice: 1, weight: 1, range: 25, long_range: 100, flight_speed: 100, damage_type: piercing}
  hand-crossbow:
    {kind: light-crossbow, size: small, dice: 1d6, weight: 2, range: 30, long_range: 120, flight_speed: 150,
     damage_type: piercing}
  light-crossbow:
    {kind: light-crossbow, dice: 1d8, weight: 4, range: 80, long_range: 320, flight_speed: 200, damage_type: piercing}
  heavy-crossbow:
    {kind: heavy-crossbow, dice: 1d10, weight: 8, range: 100, long_range: 400, flight_speed: 200, damage_type: piercing,
     heavy_weapon: true}
  shortbow: {kind: shortbow, dice: 1d6, weight: 2, range: 80, long_range: 320, flight_speed: 150, damage_type: piercing}
  longbow:
    {kind: longbow, size: large, dice: 1d8, weight: 3, range: 150, long_range: 600, flight_speed: 200,
     damage_type: piercing, heavy_weapon: true}
  sling: {kind: sling, size: small, dice: 1d4, range: 30, long_range: 120, flight_speed: 100, damage_type: bludgeoning}

  # Thrown weapons.
  dart:
    {kind: thrown, size: small, dice: 1d4, weight: 1/2, range: 20, long_range: 60, flight_speed: 60, ammo: 6,
     damage_type: piercing, finesse: true}
  javelin:
    {kind: thrown, dice: 1d6, weight: 2, range: 30, long_range: 120, flight_speed: 70, ammo: 3, damage_type: piercing}
  thrown-dagger: {base: dagger, kind: thrown, range: 20, long_range: 60, flight_speed: 50, ammo: 2}
  thrown-handaxe: {base: handaxe, kind: thrown, range: 20, long_range: 60, flight_speed: 50, ammo: 1}
  thrown-light-hammer: {base: light-hammer, kind: thrown, range: 20, long_range: 60, flight_speed: 50, ammo: 1}
  thrown-spear: {base: spear, kind: thrown, range: 20, long_range: 60, flight_speed: 60, ammo: 1}
  thrown-trident: {base: trident, kind: thrown, range: 20, long_range: 60, flight_speed: 60, ammo: 1}
