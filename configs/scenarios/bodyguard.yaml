name: A wizard with a bodyguard
about: The wizard needs a few quiet seconds. The bodyguard can stop the orcs, but not the archers who wait for the first word of a spell.
distance: 120

sides:
  tower:
    players: true
    members:
      wizard:
        base: mage
        hp: 28
        agent: cautious-caster
        spells: [{base: fireball, uses: 2}, {base: magic-missile, uses: 4}]
        at: [0, 0]
      Brand: {base: fighter, agent: bodyguard, guards: wizard, at: [10, 0]}
  hunters:
    agent: mage-hunter
    members:
      bowman: {base: archer, count: 2, level: 2, hp: 16, ready: true}
      orc: {base: orc, count: 2}
