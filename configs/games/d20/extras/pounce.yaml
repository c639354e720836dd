about: As it closes at the end of a run of 20 ft, it strikes once at no cost in time.
requires: [charged, rake]
keys:
  member: {pounce: false}
triggers:
  pouncing:
    for: pounce
    when: closes
    once: true
    if: (charged or run_up == 3) and not cannot_attack      # the last step is yet to be counted
    quiet: true
    then: [{tell: pounces}, strike, {to: target, if: rake > 0, then: [{roll: raking}, {roll: raking}]}]
