about: On a timeline, an attack that would take a bonus action follows another attack at once, and comes once a round.
pools:
  bonus_attacks: {most: 1, per_turn: true}
