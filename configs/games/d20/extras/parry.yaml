about: Once a round, so much more AC against a melee blow that would hit without it.
keys:
  member: {parry: 0}
pools:
  parries: {most: 1, refill: 1}
offers:
  parry:
    for: parry
    during: any attack
    if: melee and sure_miss < roll < sure_hit and ac <= roll + bonus < ac + parry
    costs: {parries: 1}
    adds: {ac: parry, roll: 0}
