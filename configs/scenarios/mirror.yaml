name: The mirror
about: The same fighter, archer, mage and cleric on each side, 150 ft apart with bows ready. Only the play differs.
distance: 150

sides:
  red:
    members:
      red-fighter: fighter
      red-archer: {base: archer, ready: true}
      red-mage: mage
      red-cleric: cleric
  blue:
    members:
      blue-fighter: fighter
      blue-archer: {base: archer, ready: true}
      blue-mage: mage
      blue-cleric: cleric
