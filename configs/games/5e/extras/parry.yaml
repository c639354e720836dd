about: A reaction. So much more AC against a melee blow that it sees, and that would hit without it.
requires: [common-terms, reactions]
keys:
  member: {parry: 0}
offers:
  parry:
    for: parry
    during: any attack
    if: >
      melee and sure_miss < roll < sure_hit and ac <= roll + bonus < ac + parry
      and not (missile_in_hand or sightless or target.concealment > seen_through)
    costs: {reactions: 1}
    adds: {ac: parry, roll: 0}
