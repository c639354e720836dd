about: >
  Checked at a side's first loss and at half strength, or alone at half hit points. Who fails runs, and has left the
  field a round later.
terms:
  is_at_half_strength: 2 * allies <= side_size
  is_tested: not first_loss or (is_at_half_strength and not half_lost)
marks:
  first-loss: {quiet: true}
  half-lost: {quiet: true}
  routed:
    flees: true
    forbids: [attack, cast, use, draw]
    every: 1 round
    then: {if: not cannot_move, leave: 1}
rolls:
  morale:
    let: {roll: block.morale_roll, score: block.morale}
    succeeds: roll <= score
    tells: [roll, score]
    else: {gives: routed}
triggers:
  losses:
    for: block.has_morale
    when: ally falls
    once: true
    if: up and not routed and is_tested
    then: [{roll: morale}, {gives: first-loss}, {if: is_at_half_strength, gives: half-lost}]
    quiet: true
  wounds:
    for: block.has_morale
    when: damaged
    if: up and side_size == 1 and 2 * hp <= max_hp and not half_lost
    then: [{roll: morale}, {gives: half-lost}]
    quiet: true
