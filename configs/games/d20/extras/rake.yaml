about: The damage of two more claws, each round that it holds on.
requires: [cmb]
needs: [grab, escape, pounce]
keys:
  member: {rake: 0}
rolls:
  raking:
    let: {roll: attack_roll, total: roll + cmb + 2 * size_modifier}
    succeeds: roll != 1 and total >= target.usual_ac + target.against_melee
    then: {name: rake, harm: rake - target.damage_reduction, type: slashing, counts_as: natural}
    else: {to: me, tell: misses with a rake}
