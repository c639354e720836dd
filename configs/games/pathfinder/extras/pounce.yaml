about: >
  With turns, its charge ends in a full attack, and it rakes. On a timeline, it strikes once and rakes at no cost in
  time, as it closes after a run of 20 ft.
requires: [charged, rake]
keys:
  member: {pounce: false}
marks:
  has-raked: {quiet: true}
triggers:
  pouncing:
    for: pounce and not turn_length
    when: closes
    once: true
    if: (charged or run_up == 3) and not cannot_attack      # the last step is yet to be counted
    quiet: true
    then: [{tell: pounces}, strike, {to: target, if: rake > 0, then: [{roll: raking}, {roll: raking}]}]
  raking-charge:
    for: pounce and turn_length
    when: attacks
    if: rake > 0 and action == 'charge' and target.up and not has_raked
    quiet: true
    then: [{gives: {mark: has-raked, lasts: turn_length}}, {to: target, then: [{roll: raking}, {roll: raking}]}]
wraps:
  charge_is_full_attack: charge_is_full_attack or pounce
