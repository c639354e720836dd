name: The standard fight
about: Four swordsmen a side in two touching ranks. The benchmarks play it at several sizes.
distance: 5

sides:
  red:
    members:
      red-guard: &swordsman
        count: 4
        hp: 30
        ac: 15
        str: 16
        attack_bonus: 5
        weapons: [{base: longsword, damage: 1d8+3, crit: none}]
  blue:
    members:
      blue-guard: *swordsman
