name: Arrows against spells
about: Two archers and a swordsman catch a cult at its rites. Can an arrow beat the fireball?
distance: 120
rules: {start_jitter: 1d6}

sides:
  rangers:
    players: true
    members:
      Ilsa:
        base: archer
        weapons: [{base: longbow, str_rating: 3}, shortsword]
        ready: true
        orders:
          - {do: attack, with: longbow, target: Morwen, hold_until: target.casting}
      Brand: fighter
      Tam:
        base: archer
        weapons: [{base: shortbow, str_rating: 2}, shortsword]
        orders:
          - {do: attack, with: shortbow, target: Acolyte}
  cult:
    members:
      Morwen: mage
      Zealot: {base: orc, count: 2}
      Acolyte: {base: mage, level: 3, hp: 14, spells: [fireball, magic-missile]}
