about: Whoever it has swallowed is free after doing it this much damage.
requires: [swallow]
needs: [swallow]
keys:
  member: {gullet: 0}
marks:
  cutting-free: {stacks: add, quiet: true}
triggers:
  cut-from-within:
    for: gullet
    when: damaged
    if: target.swallowed
    quiet: true
    then:
      to: target
      if: target.cutting_free + damage >= gullet
      then: {removes: [swallowed, cutting-free]}
      else: {gives: {mark: cutting-free, amount: damage}}
