about: "A rider with `if: not has_hit` comes only with the first hit of a routine."
marks:
  has-hit: {quiet: true}
riders:
  noting-a-hit: {to: me, gives: has-hit}
triggers:
  forgetting-a-hit:
    when: [begins an action, fells]
    if: has_hit and (not mid_routine or not target.up)
    then: {removes: has-hit}
    quiet: true
