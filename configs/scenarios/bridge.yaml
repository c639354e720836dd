name: The bridge
about: Three hold a bridge one square wide against ten. Only the front orc can strike, while the halberd and the bow reach over.
map: |
  ........~~~~~~............
  ........~~~~~~............
  ........~~~~~~............
  ..........................
  ........~~~~~~............
  ........~~~~~~............
  ........~~~~~~............

agents:
  hold-the-line:
    about: Strikes whatever it can reach, and never gives up its place.
    lines:
      - {do: stand}
      - {do: attack, with: melee, target: weakest enemy}

sides:
  watch:
    players: true
    members:
      Brand: {base: fighter, agent: hold-the-line, at: [40, 15]}
      halberdier: {base: guard, level: 3, hp: 22, agent: hold-the-line, at: [35, 15]}
      Ilsa: {base: archer, at: [25, 10]}
  warband:
    at: [100, 15]
    frontage: 5
    members:
      orc: {base: orc, count: 10}
