about: Once a round, a free attack on an enemy in reach who moves, shoots or stands up. A 5 ft step is safe.
requires: [flyby]
options:
  opportunity_attacks: [true, false]
terms:
  attacks_of_opportunity: 1
  can_seize_opening: not (cannot_attack or missile_in_hand or off_guard > 0)
pools:
  openings: {most: attacks_of_opportunity, refill: attacks_of_opportunity, every: next_turn_in}
offers:
  attack of opportunity:
    for: opportunity_attacks
    when: enemy moves in reach
    if: can_seize_opening and not target.concealment > 0
    costs: {openings: 1}
    then: strike
  opening:
    for: opportunity_attacks
    when: begins an action
    of: enemies
    within: 30
    if: can_seize_opening and target.distance <= reach and (target.shooting or target.action == 'stand')
    costs: {openings: 1}
    then: strike
