about: An option. Once a round, a free blow at an enemy who is seen to walk out of reach.
requires: [flyby]
options:
  opportunity_attacks: [false, true]
pools:
  openings: {most: 1, refill: 1}
offers:
  opportunity attack:
    for: opportunity_attacks
    when: enemy leaves reach
    if: not (cannot_attack or missile_in_hand or off_guard > 0 or target.flyby or target.concealment > 0)
    usually: not target.freed_by_damage or enemies == 1
    costs: {openings: 1}
    then: strike
