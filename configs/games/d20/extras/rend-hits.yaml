about: A rend that takes this many hits of a routine, with a weapon that `rends_together`.
requires: [rend]
keys:
  member: {rend_hits: 0}
  weapon: {rends_together: false}
marks:
  tearing: {stacks: add, quiet: true}
riders:
  tearing-hold: {if: rends_together and rend_hits > 0, to: me, gives: tearing}
triggers:
  tearing-apart:
    for: rend_hits > 0
    when: hits
    once: true
    if: tearing >= rend_hits
    quiet: true
    then:
      - removes: tearing
      - {to: target, if: target.up, name: rend, harm: rend - target.damage_reduction, counts_as: natural}
  tearing-ends:
    for: rend_hits > 0
    when: [begins an action, fells]
    if: not mid_routine or not target.up
    then: {removes: tearing}
    quiet: true
