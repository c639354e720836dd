about: One who is smaller and fails to escape its hold is swallowed, and takes this damage each round until it falls.
needs: [grab, escape, swallowed]
keys:
  member: {swallow: 0}
marks:
  swallowed:
    forbids: [move, cast]
    attack: -4
    ends_on: giver falls
    every: 1 round
    then: {harm: target.swallow}
