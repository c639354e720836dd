about: >
  The weapons of the book, at ten coins to the pound. A `range` is the short range. Two-handed melee weapons and
  crossbows are slow by their `kind`. Flight speeds, and how many are carried to throw, are ours.

weapons:
  unarmed: {kind: unarmed, dice: 1d2, damage_type: bludgeoning}

  dagger: {kind: light, size: small, dice: 1d4, weight: 1, damage_type: [piercing, slashing]}
  silver-dagger: {base: dagger, counts_as: silver}
  handaxe: {kind: light, size: small, dice: 1d6, weight: 3, damage_type: slashing}
  shortsword: {kind: light, size: small, dice: 1d6, weight: 3, damage_type: [piercing, slashing]}

  club: {kind: one-handed, dice: 1d4, weight: 5, damage_type: bludgeoning}
  lance: {about: Its charge on horseback is not played., kind: one-handed, dice: 1d6, weight: 12, damage_type: piercing}
  mace: {kind: one-handed, dice: 1d6, weight: 3, damage_type: bludgeoning}
  spear: {about: Bracing is not played., kind: one-handed, dice: 1d6, weight: 3, damage_type: piercing}
  sword: {kind: one-handed, dice: 1d8, weight: 6, damage_type: slashing}
  torch: {kind: one-handed, dice: 1d4, damage_type: fire}
  warhammer: {kind: one-handed, dice: 1d6, weight: 3, damage_type: bludgeoning}

  battleaxe: {kind: two-handed, dice: 1d8, weight: 5, damage_type: slashing}
  pole-arm:
    {about: Bracing is not played., kind: pole-arm, size: large, dice: 1d10, weight: 15,
     damage_type: [piercing, slashing]}
  staff: {kind: two-handed, size: large, dice: 1d4, weight: 4, damage_type: bludgeoning}
  two-handed-sword: {kind: two-handed, size: large, dice: 1d10, weight: 15, damage_type: slashing}

  # A shot would only wake a sleeper, so the default agent walks up to one instead.
  crossbow:
    {kind: light-crossbow, dice: 1d6, weight: 5, range: 80, ammo: 30, flight_speed: 200, damage_type: piercing,
     usually: &spares-sleepers not (target.asleep and target.reachable)}
  longbow:
    {kind: longbow, size: large, dice: 1d6, weight: 3, range: 70, flight_speed: 200, damage_type: piercing,
     usually: *spares-sleepers}
  shortbow:
    {kind: shortbow, dice: 1d6, weight: 3, range: 50, flight_speed: 150, damage_type: piercing,
     usually: *spares-sleepers}
  sling:
    {kind: sling, size: small, dice: 1d4, weight: 2, range: 40, long_range: 160, flight_speed: 100,
     damage_type: bludgeoning, usually: *spares-sleepers}
  javelin: {kind: thrown, dice: 1d4, weight: 2, range: 30, flight_speed: 70, ammo: 3, damage_type: piercing}
  thrown-dagger: {base: dagger, kind: thrown, range: 10, flight_speed: 50, ammo: 2}
  thrown-silver-dagger: {base: thrown-dagger, counts_as: silver, ammo: 1}
  thrown-handaxe: {base: handaxe, kind: thrown, range: 10, flight_speed: 50, ammo: 1}
  thrown-spear: {base: spear, kind: thrown, range: 20, flight_speed: 60, ammo: 1}

  burning-oil:
    {kind: thrown, damage: 1d8, damage_type: fire, range: 10, middle_range: 30, long_range: 50, flight_speed: 50,
     ammo: 1, plus: {name: burning oil, damage: 1d8, type: fire, after: 1 round}}
  holy-water:
    {kind: thrown, damage: 0, range: 10, middle_range: 30, long_range: 50, flight_speed: 50, ammo: 1,
     plus: [{name: holy water, damage: 1d8, type: holy, affects: undead},
            {name: holy water, damage: 1d8, type: holy, affects: undead, after: 1 round}]}

  # Other games' names for the same things.
  longsword: {base: sword}
  scimitar: {base: sword}
  greatsword: {base: two-handed-sword}
  greataxe: {base: battleaxe}
  quarterstaff: {base: staff}
  glaive: {base: pole-arm}
  halberd: {base: pole-arm}
  light-crossbow: {base: crossbow}
  heavy-crossbow: {base: crossbow, kind: heavy-crossbow}
