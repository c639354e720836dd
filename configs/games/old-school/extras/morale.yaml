about: >
  Each monster checks as its turn begins: after its side's first death, and when half of its side are down or helpless.
  One who fails runs, and has left the field a round later. With a score of 2, it runs at once.
requires: [routed]
options:
  lone_morale: [false, true]      # a monster that is alone checks at half hit points
terms:
  has_lost_half: >
    2 * (allies_down + allies_helpless) >= side_size or (lone_morale and side_size == 1 and 2 * hp <= max_hp)
  is_tested: (allies_down and not first_loss) or (has_lost_half and not half_lost)
marks:
  first-loss: {quiet: true}
  half-lost: {quiet: true}
rolls:
  morale:
    let: {roll: block.morale_roll, score: block.morale + morale_modifier}
    succeeds: roll <= score
    tells: [roll, score]
    else: {gives: routed}
triggers:
  no-fight: {for: block.has_morale and block.morale <= 2, when: start, then: {gives: routed}, quiet: true}
  losses:
    for: block.has_morale
    when: begins a turn
    if: not cannot_act and not routed and is_tested
    then: [{roll: morale}, {if: allies_down, gives: first-loss}, {if: has_lost_half, gives: half-lost}]
    quiet: true
