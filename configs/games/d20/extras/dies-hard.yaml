about: It fights on for a round after its last hit point is gone, and then dies.
keys:
  member: {dies_hard: false}
triggers:
  last-round:
    for: dies_hard
    when: damaged
    if: up and hp <= 0
    quiet: true
    then: {after: 1 round, if: up and hp <= 0, then: kill}
wraps:
  falls_at: -1000000 if dies_hard else falls_at
  dead_at: -1000000 if dies_hard else dead_at
