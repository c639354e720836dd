about: >
  At half speed, and it cannot charge. With turns, a 5 ft step from or onto such ground is an ordinary move: it takes
  the move action, and draws attacks of opportunity.
requires: [opportunity-attacks]
marks:
  hampered:
    told_as: is at half speed
    changes: {speed: speed_halved, cannot_charge: 1}
    triggers:
      step-onto:
        when: start
        if: has_just_stepped
        then: &pays {to: me, gives: {mark: paying-for-step, lasts: turn_length}}
        quiet: true
  # The action that a step belongs to begins once the step is over.
  has-just-stepped:
    quiet: true
    triggers:
      step-over: {when: begins an action, then: {to: me, removes: has-just-stepped}, quiet: true}
  began-in-reach: {quiet: true}
triggers:
  step-from:
    for: turn_length
    when: moves
    if: is_free_step
    then: {if: hampered, then: *pays, else: {gives: {mark: has-just-stepped, lasts: turn_length}}}
    quiet: true
  # A step is taken before anyone can answer it, so each enemy notes its reach beforehand.
  note-reach:
    for: turn_length
    when: begins a turn
    of: enemies
    within: 30
    if: target.distance <= reach
    then: {to: me, gives: {mark: began-in-reach, lasts: turn_length}}
    quiet: true
offers:
  attack on a hampered step:
    for: opportunity_attacks and turn_length
    when: begins an action
    of: enemies
    within: 40
    if: began_in_reach and target.paying_for_step and can_seize_opening
    costs: {openings: 1}
    then: strike
wraps:
  halvings: halvings + hampered
