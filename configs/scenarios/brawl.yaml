name: A three-way brawl
about: Adventurers, orcs and wolves meet in a clearing. Whoever arrives last finds the others bloodied.
distance: 60

sides:
  adventurers:
    players: true
    members:
      Brand: fighter
      Wren: rogue
  orcs:
    agent: brawler
    members:
      ogre: ogre
      orc: {base: orc, count: 2}
  pack:
    agent: focus-fire
    members:
      wolf: {base: wolf, count: 6}
