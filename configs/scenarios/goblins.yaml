name: How many goblins?
about: Four adventurers against a horde. Vary goblin.count to find the size of a fair fight.
distance: 60

sides:
  party:
    players: true
    members:
      Brand: fighter
      Ilsa: archer
      Morwen: mage
      Osric: cleric
  horde:
    frontage: 10
    members:
      goblin: {base: goblin, count: 16}
