about: >
  The Core Rulebook's weapons for a Medium wielder, where the shared catalog lacks them or has other numbers. A double
  weapon is its first end. Nonlethal damage counts as lethal. Flight speeds are ours.

weapons:
  # Light.
  gauntlet: {kind: unarmed, dice: 1d3, weight: 1, damage_type: bludgeoning}
  unarmed-strike: {base: unarmed}
  spiked-gauntlet: {kind: light, size: small, dice: 1d4, weight: 1, damage_type: piercing}
  punching-dagger: {kind: light, size: small, dice: 1d4, crit: x3, weight: 1, damage_type: piercing}
  light-mace: {kind: light, size: small, dice: 1d6, weight: 4, damage_type: bludgeoning}
  sickle: {kind: light, size: small, dice: 1d6, weight: 2, damage_type: slashing}
  light-hammer: {kind: light, size: small, dice: 1d4, weight: 2, damage_type: bludgeoning}
  kukri: {kind: light, size: small, dice: 1d4, crit: 18-20/x2, weight: 2, damage_type: slashing}
  light-pick: {kind: light, size: small, dice: 1d4, crit: x4, weight: 3, damage_type: piercing}
  sap: {kind: light, size: small, dice: 1d6, weight: 2, damage_type: bludgeoning}
  starknife: {kind: light, size: small, dice: 1d4, crit: x3, weight: 3, damage_type: piercing}
  short-sword: {base: shortsword}
  armor-spikes: {kind: light, dice: 1d6, damage_type: piercing}
  light-shield: {kind: light, dice: 1d3, weight: 5, damage_type: bludgeoning}
  spiked-light-shield: {base: light-shield, dice: 1d4, damage_type: piercing}
  kama: {kind: light, size: small, dice: 1d6, weight: 2, damage_type: slashing}
  nunchaku: {kind: light, size: small, dice: 1d6, weight: 2, damage_type: bludgeoning}
  sai: {kind: light, size: small, dice: 1d4, weight: 1, damage_type: bludgeoning}
  siangham: {kind: light, size: small, dice: 1d6, weight: 1, damage_type: piercing}

  # One-handed.
  shortspear: {kind: one-handed, dice: 1d6, weight: 3, damage_type: piercing}
  heavy-pick: {kind: one-handed, dice: 1d6, crit: x4, weight: 6, damage_type: piercing}
  heavy-shield: {kind: one-handed, dice: 1d4, weight: 10, damage_type: bludgeoning}
  spiked-heavy-shield: {base: heavy-shield, dice: 1d6, damage_type: piercing}
  dwarven-waraxe: {kind: one-handed, size: large, dice: 1d10, crit: x3, weight: 8, damage_type: slashing}
  whip: {kind: one-handed, dice: 1d3, weight: 2, reach: 15, threatens: false, damage_type: slashing}

  # Two-handed. A pole-arm is one with reach, which the halberd lacks.
  halberd: {base: halberd, kind: two-handed}
  heavy-flail: {kind: two-handed, size: large, dice: 1d10, crit: 19-20/x2, weight: 10, damage_type: bludgeoning}
  scythe: {kind: two-handed, size: large, dice: 2d4, crit: x4, weight: 10, damage_type: [piercing, slashing]}
  guisarme: {kind: pole-arm, size: large, dice: 2d4, crit: x3, weight: 12, damage_type: slashing}
  ranseur: {kind: pole-arm, size: large, dice: 2d4, crit: x3, weight: 12, damage_type: piercing}
  lance: {kind: pole-arm, size: large, dice: 1d8, crit: x3, weight: 10, damage_type: piercing}
  spiked-chain: {kind: two-handed, size: large, dice: 2d4, weight: 10, damage_type: piercing}
  elven-curve-blade: {kind: two-handed, size: large, dice: 1d10, crit: 18-20/x2, weight: 7, damage_type: slashing}
  orc-double-axe: {kind: two-handed, size: large, dice: 1d8, crit: x3, weight: 15, damage_type: slashing}
  dire-flail: {kind: two-handed, size: large, dice: 1d8, weight: 10, damage_type: bludgeoning}
  gnome-hooked-hammer: {kind: two-handed, size: large, dice: 1d8, crit: x3, weight: 6, damage_type: bludgeoning}
  two-bladed-sword: {kind: two-handed, size: large, dice: 1d8, crit: 19-20/x2, weight: 10, damage_type: slashing}
  dwarven-urgrosh: {kind: two-handed, size: large, dice: 1d8, crit: x3, weight: 12, damage_type: slashing}

  # Missiles. A repeating crossbow is played as a plain one.
  short-bow: {base: shortbow}
  composite-shortbow: {base: shortbow, range: 70}
  composite-longbow: {base: longbow, range: 110}
  repeating-light-crossbow: {base: light-crossbow, weight: 6}
  repeating-heavy-crossbow: {base: heavy-crossbow, weight: 12}
  blowgun: {kind: light-crossbow, dice: 1d2, weight: 1, range: 20, flight_speed: 100, damage_type: piercing}
  halfling-sling-staff: {base: sling, size: medium, dice: 1d8, crit: x3, weight: 3, range: 80}
  throwing-axe: {base: thrown-handaxe, crit: x2, weight: 2}
  thrown-club: {base: club, kind: thrown, range: 10, flight_speed: 50, ammo: 1}
  thrown-light-hammer: {base: light-hammer, kind: thrown, range: 20, flight_speed: 50, ammo: 1}
  thrown-shortspear: {base: shortspear, kind: thrown, range: 20, flight_speed: 60, ammo: 1}
  thrown-starknife: {base: starknife, kind: thrown, range: 20, flight_speed: 60, ammo: 1}
  thrown-trident: {base: trident, kind: thrown, range: 10, flight_speed: 50, ammo: 1}
  bolas: {kind: thrown, dice: 1d4, weight: 2, range: 10, flight_speed: 50, ammo: 1, damage_type: bludgeoning}
  shuriken: {kind: thrown, size: small, dice: 1d2, range: 10, flight_speed: 60, ammo: 5, damage_type: piercing}
  net:
    {kind: thrown, damage: 0, touch: true, weight: 6, range: 10, flight_speed: 30, ammo: 1,
     plus: {condition: entangled, escape: 20}}
