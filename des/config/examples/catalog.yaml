# Entries that a `base` can name. A scenario takes them in with `catalog: PATH`.
# An entry may build on another, and one with a bundled name replaces that entry.
about: A few things of my own.

weapons:
  flail: {kind: one-handed, dice: 1d8, weight: 5}
  elven-bow: {base: longbow, bonus: 1, str_rating: 2}

armors:
  mithral-shirt: {base: chain-shirt, max_dex: 6}

spells:
  frost-lance: {level: 2, damage: 3d6, range: 60, save: half}

items:
  troll-draught: {kind: potion, healing: 2d8+2, range: 5}

creatures:
  hobgoblin: {level: 2, hp: 2d8+4, str: 15, dex: 13, armor: scale-mail, shield: light, weapons: flail}
  elf-scout: {base: archer, armor: mithral-shirt, weapons: [elven-bow, rapier], items: troll-draught}
