about: A reaction. One attack on an enemy who is seen to walk out of reach.
requires: [common-terms, flyby, reactions]
options:
  opportunity_attacks: [true, false]
offers:
  opportunity attack:
    for: opportunity_attacks
    when: enemy leaves reach
    if: >
      not (cannot_attack or sightless or missile_in_hand or target.flyby or target.concealment > seen_through
           or charmed_by_target)
    usually: not target.freed_by_damage or enemies == 1
    costs: {reactions: 1}
    then: strike
