about: More damage, when two blows of a routine hit with a weapon that `rends`.
needs: rends
keys:
  member: {rend: 0}
marks:
  clawing: {stacks: add, quiet: true}
riders:
  claw-hold: {if: weapon.rends and rend > 0, to: me, gives: clawing}
triggers:
  rending:
    for: rend > 0
    when: hits
    once: true
    if: clawing >= 2
    quiet: true
    then: [{removes: clawing}, {to: target, if: target.up, name: rend, harm: rend - target.damage_reduction, counts_as: natural}]
  claws-let-go: {for: rend > 0, when: [begins an action, fells], if: not mid_routine or not target.up, then: {removes: clawing}, quiet: true}
